#include <strata/stroke.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/resource/geometry_app_service.h"
#include "application_layer/resource/shaping_app_service.h"

strata_status strata_geometry_set_stroke(strata_engine *engine, strata_geometry geometry, const strata_stroke *stroke)
{
    const strata_stroke given = stroke ? *stroke : (strata_stroke){0};
    API_REQUIRE(engine,
                api_is_amount(given.width) && api_is_amount(given.dash_metres) && api_is_amount(given.gap_metres) &&
                    isfinite(given.dash_offset_metres),
                "a stroke's width, dash and gap must be finite and 0 or more, and its dash offset finite");
    API_REQUIRE(engine,
                (unsigned)given.unit <= STRATA_STROKE_METRES && (unsigned)given.join <= STRATA_JOIN_BEVEL &&
                    (unsigned)given.cap <= STRATA_CAP_SQUARE,
                "a stroke's unit, join and cap must each be a value of its enumeration");
    const Stroke record = {stroke ? (StrokeUnit)(given.unit + 1) : STROKE_NONE,
                           (StrokeJoin)given.join,
                           (StrokeCap)given.cap,
                           given.width,
                           given.dash_metres,
                           given.gap_metres,
                           given.dash_offset_metres};
    return API_RUN(engine, shaping_app_service_set_stroke(engine->store, API_ID(geometry), &record));
}

strata_status strata_geometry_get_stroke(strata_engine *engine, strata_geometry geometry, strata_stroke *stroke)
{
    const Geometry *record;
    const char *name;
    API_REQUIRE(engine, stroke, "stroke must not be NULL");
    API_TRY(engine, geometry_app_service_get(engine->store, API_ID(geometry), &record, &name));
    const Stroke *own = &record->stroke;
    *stroke = (strata_stroke){.width = record->topology == TOPOLOGY_POINTS ? record->point_size : 1};
    if (own->unit)
        *stroke = (strata_stroke){own->width,
                                  (strata_stroke_unit)(own->unit - 1),
                                  (strata_stroke_join)own->join,
                                  (strata_stroke_cap)own->cap,
                                  own->dash,
                                  own->gap,
                                  own->dash_offset};
    return STRATA_OK;
}
