#include "domain_layer/loop/render/kept_view_entity.h"

#include "domain_layer/repo/render_repo.h"

Result kept_view_entity_get(Store *store, uint32_t number, KeptView **kept)
{
    RenderPo *po = render_repo_get(store);
    TRY(ARRAY_RESERVE(store_allocator(store), &po->kept_views, (size_t)number + 1));
    while (po->kept_views.count <= number) {
        KeptView *added = allocator_allocate_zeroed(store_allocator(store), 1, sizeof *added);
        TRY(result_of_allocation(added));
        po->kept_views.items[po->kept_views.count++] = added;
    }
    *kept = po->kept_views.items[number];
    return RESULT_OK;
}

Arena *kept_view_entity_fresh_arena(Store *store)
{
    Arena *arena = &render_repo_get(store)->arena;
    arena_reset(arena);
    return arena;
}

static void free_set(const Allocator *allocator, VisibleSet *set)
{
    ARRAY_FREE(allocator, &set->spans);
    ARRAY_FREE(allocator, &set->next_spans);
    ARRAY_FREE(allocator, &set->instance_of_member);
    ARRAY_FREE(allocator, &set->anchors);
    ARRAY_FREE(allocator, &set->poses);
    ARRAY_FREE(allocator, &set->instances);
    ARRAY_FREE(allocator, &set->runs);
    ARRAY_FREE(allocator, &set->blended_runs);
    ARRAY_FREE(allocator, &set->anchor_texels);
    ARRAY_FREE(allocator, &set->pose_texels);
    ARRAY_FREE(allocator, &set->sort_room);
    ARRAY_FREE(allocator, &set->changes.patched);
}

void kept_view_entity_shutdown(Store *store)
{
    RenderPo *po = render_repo_get(store);
    const Allocator *allocator = store_allocator(store);
    for (size_t i = 0; i < po->kept_views.count; i++) {
        KeptView *kept = po->kept_views.items[i];
        free_set(allocator, &kept->seen.visible);
        free_set(allocator, &kept->outlined.visible);
        for (size_t k = 0; k < COUNT_OF(kept->casters); k++)
            free_set(allocator, &kept->casters[k].visible);
        ARRAY_FREE(allocator, &kept->run_of_batch);
        dirty_set_free(&kept->outlined_nodes, allocator);
        allocator_free(allocator, kept);
    }
    ARRAY_FREE(allocator, &po->kept_views);
    arena_free(&po->arena, allocator);
}
