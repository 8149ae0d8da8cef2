#include "domain_layer/loop/render/drawn_set.h"

#include "domain_layer/gl/named_object/buffer_entity.h"
#include "domain_layer/gl/named_object/dirty_ranges_value.h"
#include "domain_layer/gl/named_object/table_entity.h"
#include "domain_layer/gl/vbo_manager/geometry_pool_entity.h"
#include "domain_layer/loop/batch/visible_set_service.h"
#include "domain_layer/loop/render/material_rows_entity.h"
#include "domain_layer/loop/render/shaper_entity.h"

static Result upload_instances(Store *store, DrawnSet *set)
{
    const VisibleSet *visible = &set->visible;
    const size_t total = visible->instances.count, bytes = total * sizeof(Instance);
    if (!set->instances.object)
        TRY(buffer_entity_create(store, &(GpuBufferDesc){"instances", .usage = GPU_USAGE_DYNAMIC}, &set->instances));
    if (visible->changes.instances || bytes > buffer_entity_size(store, set->instances))
        return buffer_entity_replace(store, set->instances, visible->instances.items, bytes);
    for (DirtyRanges range = dirty_ranges_value_plan(&visible->changes.patched, sizeof(Instance));
         dirty_ranges_value_next(&range) && range.first < total;)
        buffer_entity_write(store, set->instances, range.first * sizeof(Instance),
                            visible->instances.items + range.first,
                            MIN(range.count, total - range.first) * sizeof(Instance));
    return RESULT_OK;
}

static Result upload_values(Store *store, DrawnSet *set)
{
    VisibleSet *visible = &set->visible;
    const Texel *texels = (const void *)visible->values.items;
    const size_t row = INSTANCE_VALUE_TEXELS;
    if (visible->values.count * row > set->values.capacity) {
        TRY(table_entity_replace(store, &set->values, "instance values", texels, visible->values.count * row));
    } else {
        for (DirtyRanges range = dirty_ranges_value_plan(&visible->changes.values, sizeof(InstanceValues));
             dirty_ranges_value_next(&range);)
            table_entity_write(store, &set->values, range.first * row, texels + range.first * row, range.count * row);
    }
    dirty_set_clear(&visible->changes.values);
    return RESULT_OK;
}

static Result upload(Store *store, DrawnSet *set)
{
    VisibleSet *visible = &set->visible;
    SetChanges *changes = &visible->changes;
    TRY(upload_instances(store, set));
    TRY(upload_values(store, set));
    if (changes->anchors)
        TRY(table_entity_replace(store, &set->anchors, "anchors", visible->anchor_texels.items,
                                 visible->anchor_texels.count));
    if (changes->poses)
        TRY(table_entity_replace(store, &set->poses, "poses", visible->pose_texels.items, visible->pose_texels.count));
    changes->instances = changes->anchors = changes->poses = false;
    dirty_set_clear(&changes->patched);
    TRY(material_rows_entity_upload(store));
    return geometry_pool_entity_upload(store);
}

Result drawn_set_update(Store *store, const Scene *scene, SceneBatches *batches, const Viewpoint *viewpoint,
                        DrawnSet *set)
{
    const Shaper *shaper = shaper_entity_get(store);
    TRY(visible_set_service_update(store, scene, batches, viewpoint, shaper ? shaper->sort_by_lod : NULL,
                                   &set->visible));
    return set->visible.count ? upload(store, set) : RESULT_OK;
}

void drawn_set_bind(Store *store, const DrawnSet *set)
{
    table_entity_bind(store, &set->anchors, VERTEX_UNIT_ANCHORS);
    table_entity_bind(store, &set->poses, VERTEX_UNIT_POSES);
    table_entity_bind(store, &set->values, VERTEX_UNIT_INSTANCE_VALUES);
    table_entity_bind(store, material_rows_entity_table(store), VERTEX_UNIT_MATERIALS);
    table_entity_bind(store, geometry_pool_entity_table(store), VERTEX_UNIT_GEOMETRIES);
}
