#include <strata/gizmo.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_picture_size.h"
#include "api_layer/library/api_values.h"
#include "application_layer/scene/gizmo_app_service.h"

enum { DEFAULT_SIZE = 80 };

/* The rule that the description breaks, or NULL. */
static const char *desc_fault(const strata_gizmo_desc *desc)
{
    if (!desc || (!desc->nodes && desc->node_count))
        return "desc must not be NULL, nor its nodes unless node_count is 0";
    if (desc->handles & ~(uint32_t)(STRATA_GIZMO_MOVE | STRATA_GIZMO_ROTATE | STRATA_GIZMO_SCALE))
        return "handles must be strata_gizmo_handle values, joined with |";
    if (!api_is_amount(desc->snap_metres) || !api_is_amount(desc->snap_degrees) || !api_is_amount(desc->snap_scale) ||
        !api_is_amount(desc->size))
        return "the snapping steps and the size must be finite, and not negative";
    if (desc->pivot && !dvec3_is_finite(dvec3_from_api(*desc->pivot)))
        return "the pivot must be finite";
    const strata_rect *viewport = &desc->viewport;
    return isfinite(viewport->x) && isfinite(viewport->y) && is_size((strata_vec2){viewport->width, viewport->height})
               ? NULL
               : "the viewport must be finite and have a size, or be all zero for the whole canvas";
}

strata_status strata_gizmo_update(strata_engine *engine, const strata_gizmo_desc *desc, strata_gizmo_state *state)
{
    API_REQUIRE(engine, !desc_fault(desc), desc_fault(desc));
    const Dvec3 pivot = dvec3_from_api(desc->pivot ? *desc->pivot : (strata_dvec3){0});
    GizmoRequest request = {.camera = API_ID(desc->camera),
                            .nodes = desc->nodes ? &desc->nodes->id : NULL,
                            .node_count = desc->node_count,
                            .handles = desc->handles ? desc->handles : GIZMO_MOVE,
                            .local = desc->local,
                            .makes_steps = !desc->no_history,
                            .pivot = desc->pivot ? &pivot : NULL,
                            .snap = {desc->snap_metres, desc->snap_degrees, desc->snap_scale},
                            .screen = {.corner = {desc->viewport.x, desc->viewport.y},
                                       .size = {desc->viewport.width, desc->viewport.height},
                                       .arm = desc->size > 0 ? desc->size : (float)DEFAULT_SIZE}};
    GizmoOutcome outcome;
    API_TRY(engine, gizmo_app_service_update(engine->store, &request, &outcome));
    if (state)
        *state = (strata_gizmo_state){outcome.handle,
                                      outcome.dragging,
                                      outcome.changed,
                                      outcome.finished,
                                      dvec3_to_api(outcome.change.moved),
                                      outcome.change.degrees,
                                      outcome.change.factor};
    return api_finish(engine, RESULT_OK);
}
