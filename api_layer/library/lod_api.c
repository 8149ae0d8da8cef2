#include <strata/lod.h>

#include "api_layer/library/api_boundary.h"
#include "api_layer/library/api_values.h"
#include "application_layer/resource/geometry_app_service.h"
#include "application_layer/resource/lod_app_service.h"

_Static_assert((int)STRATA_MAX_LODS == LOD_LIMIT, "the limits agree");

#define ERROR_RULE "error_pixels must be finite, and 0 or more"

strata_status strata_geometry_generate_lods(strata_engine *engine, strata_geometry geometry, float error_pixels)
{
    API_REQUIRE(engine, api_is_amount(error_pixels), ERROR_RULE);
    return API_RUN(engine,
                   lod_app_service_generate(engine->store, API_ID(geometry), error_pixels > 0 ? error_pixels : 1));
}

strata_status strata_node_generate_lods(strata_engine *engine, strata_node node, float error_pixels)
{
    API_REQUIRE(engine, api_is_amount(error_pixels), ERROR_RULE);
    return API_RUN(engine,
                   lod_app_service_generate_under(engine->store, API_ID(node), error_pixels > 0 ? error_pixels : 1));
}

strata_status strata_geometry_set_lods(strata_engine *engine, strata_geometry geometry, const strata_lod *lods,
                                       size_t count)
{
    API_REQUIRE(engine, !count || (lods && count <= LOD_LIMIT), "lods must not be NULL, nor more than 8");
    Lod converted[LOD_LIMIT] = {0};
    for (size_t i = 0; i < count; i++)
        converted[i] = (Lod){lods[i].below_pixels, lods[i].indices, lods[i].index_count};
    return API_RUN(engine, lod_app_service_set(engine->store, API_ID(geometry), converted, count));
}

strata_status strata_geometry_list_lods(strata_engine *engine, strata_geometry geometry, strata_lod *lods,
                                        size_t capacity, size_t *count)
{
    const Geometry *record;
    const char *name;
    API_REQUIRE_LIST(engine, lods, capacity, count);
    API_TRY(engine, geometry_app_service_get(engine->store, API_ID(geometry), &record, &name));
    *count = record->lods ? geometry_lods(record)->count : 0;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        const Lod lod = lods_at(geometry_lods(record), i);
        lods[i] = (strata_lod){lod.below_pixels, lod.indices, lod.index_count};
    }
    return STRATA_OK;
}
