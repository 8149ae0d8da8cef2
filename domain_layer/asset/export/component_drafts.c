/* What a node has besides its pose and its mesh. Whatever glTF has no place for is named in a warning. */
#include "domain_layer/asset/export/drafting.h"

#include "domain_layer/scene/animation/morph_entity.h"
#include "domain_layer/scene/camera/camera_entity.h"
#include "domain_layer/scene/scene_graph/name_entity.h"
#include "domain_layer/scene/scene_graph/transform_entity.h"

static void warn_of_loss(const Drafting *drafting, uint32_t slot, const char *what, const char *why)
{
    WARN(drafting->store, "the %s of node '%.200s' is not written: %s", what, name_entity_get(drafting->scene, slot),
         why);
}

static const void *row_of(const Drafting *drafting, Column column, uint32_t slot)
{
    return (drafting->posed ? component_entity_current : component_entity_get)(drafting->scene, column, slot);
}

static DocumentNodeDetails original_details(const Drafting *drafting, uint32_t slot)
{
    const DocumentNode *original = drafting->origins[slot].node;
    return original ? document_node_details(original) : DOCUMENT_NO_DETAILS;
}

/* The centred lens that sees as much. */
static CameraRecord nearest_plain_lens(const CameraRecord *lens)
{
    const CameraView view = camera_value_view(lens, &AFFINE_IDENTITY, 1);
    const float across = fabsf(view.projection.m[0]), up = fabsf(view.projection.m[5]);
    return (CameraRecord){.kind = view.orthographic ? CAMERA_ORTHOGRAPHIC : CAMERA_PERSPECTIVE,
                          .fovy_radians = 2 * atanf(1 / up),
                          .half_height = 1 / up,
                          .aspect = up / across,
                          .near_distance = (float)view.near_distance,
                          .far_distance = (float)view.far_distance};
}

static Result add_camera(Drafting *drafting, uint32_t slot, const CameraRecord *lens, uint32_t *index)
{
    const uint32_t original = original_details(drafting, slot).camera;
    DocumentCamera camera = {.camera = *lens};
    if (original != DOCUMENT_NONE)
        camera.label = drafting->origins[slot].document->cameras[original].label;
    if (lens->kind > CAMERA_ORTHOGRAPHIC) {
        warn_of_loss(drafting, slot, "exact lens", "glTF has only centred ones, and the nearest stands in");
        camera.camera = nearest_plain_lens(lens);
    }
    *index = (uint32_t)drafting->cameras.count;
    return ARRAY_PUSH(drafting->allocator, &drafting->cameras, camera);
}

static Result add_light(Drafting *drafting, uint32_t slot, const LightRecord *record, uint32_t *index)
{
    if (record->kind == LIGHT_HEMISPHERIC) {
        warn_of_loss(drafting, slot, "hemispheric light", "glTF has no such light");
        return RESULT_OK;
    }
    if ((record->casts_shadows != 0) != (record->kind == LIGHT_DIRECTIONAL))
        warn_of_loss(drafting, slot, "shadow setting", "glTF has none, and of its lights only directional ones cast");
    const uint32_t original = original_details(drafting, slot).light;
    DocumentLight light = {.light = *record};
    if (original != DOCUMENT_NONE)
        light.label = drafting->origins[slot].document->lights[original].label;
    *index = (uint32_t)drafting->lights.count;
    return ARRAY_PUSH(drafting->allocator, &drafting->lights, light);
}

static Result add_weights(Drafting *drafting, uint32_t slot, uint32_t count, const float **written)
{
    const Weights weights = drafting->posed ? morph_entity_current(drafting->store, drafting->scene, slot)
                                            : morph_entity_authored(drafting->scene, slot);
    if (!weights.count || !count)
        return RESULT_OK;
    float *all = document_allocate(drafting->document, count, sizeof *all);
    TRY(result_of_allocation(all));
    *written = memcpy(all, weights.values, (weights.count < count ? weights.count : count) * sizeof *all);
    return RESULT_OK;
}

Result component_drafts_add(Drafting *drafting, uint32_t slot, DocumentNode *node)
{
    const Scene *scene = drafting->scene;
    const Attachment *extras = component_entity_attachment(scene, COLUMN_EXTRAS, slot);
    const Attachment *instances = component_entity_attachment(scene, COLUMN_INSTANCES, slot);
    const CameraRecord *lens = row_of(drafting, COLUMN_CAMERA, slot);
    const LightRecord *light = row_of(drafting, COLUMN_LIGHT, slot);
    DocumentNodeDetails details = DOCUMENT_NO_DETAILS;
    details.extras = extras ? block_text(extras->data) : NULL;
    details.xmp = original_details(drafting, slot).xmp;
    details.hidden = drafting->posed ? transform_entity_is_hidden(scene, slot) : node_entity_links(scene, slot)->hidden;
    details.instances = instances ? instances->data : NULL;
    if (lens)
        TRY(add_camera(drafting, slot, lens, &details.camera));
    if (light)
        TRY(add_light(drafting, slot, light, &details.light));
    if (node->mesh != DOCUMENT_NONE)
        TRY(add_weights(drafting, slot, drafting->meshes.items[node->mesh].weight_count, &details.weights));
    if (component_entity_get(scene, COLUMN_LABEL, slot))
        warn_of_loss(drafting, slot, "label", "glTF has no text");

    if (!extras && !instances && !lens && !light && !details.xmp && !details.hidden && !details.weights &&
        !component_entity_get(scene, COLUMN_SKIN, slot))
        return RESULT_OK;
    node->details = document_allocate(drafting->document, 1, sizeof details);
    TRY(result_of_allocation(node->details));
    *node->details = details;
    return RESULT_OK;
}
