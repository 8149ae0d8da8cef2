#include "domain_layer/asset/export/scene_draft.h"

#include "domain_layer/asset/export/drafting.h"
#include "domain_layer/asset/import/placement_service.h"
#include "domain_layer/scene/animation/animator_entity.h"
#include "domain_layer/scene/pose/skin_entity.h"
#include "domain_layer/scene/scene_graph/name_entity.h"
#include "domain_layer/scene/scene_graph/node_mesh_entity.h"
#include "domain_layer/scene/scene_graph/world_entity.h"

#include <string.h>

static bool texts_differ(const char *a, const char *b)
{
    return a && b && strcmp(a, b) != 0;
}

/* A file has one place for credits, which the first model takes. */
static void credit(Drafting *drafting, const Document *model)
{
    Document *document = drafting->document;
    if (texts_differ(document->copyright, model->copyright) ||
        texts_differ(document->credit_extras, model->credit_extras) ||
        texts_differ(document->label.xmp, model->label.xmp) ||
        texts_differ(document->label.extras, model->label.extras))
        WARN(drafting->store,
             "the copyright, credits or metadata of model '%.200s' are not written: the file has room for one model's",
             model->label.name ? model->label.name : "");
    document->copyright = document->copyright ? document->copyright : model->copyright;
    document->credit_extras = document->credit_extras ? document->credit_extras : model->credit_extras;
    document->label.xmp = document->label.xmp ? document->label.xmp : model->label.xmp;
    document->label.extras = document->label.extras ? document->label.extras : model->label.extras;
}

static void trace_origins(Drafting *drafting)
{
    Scene *scene = drafting->scene;
    for (uint32_t root = 0; component_entity_seek(scene, COLUMN_SOURCE, &root); root++) {
        const Attachment *source = placement_service_source(scene, root);
        const Document *model = asset_value_document(placement_service_asset(drafting->store, (Node){scene, root}));
        bool exported = false;
        for (uint32_t i = 0; i < attachment_node_count(source); i++) {
            if (drafting_node_of(drafting, attachment_node(source, i)) == DOCUMENT_NONE)
                continue;
            drafting->origins[attachment_node(source, i).slot] = (Origin){model, &model->nodes[i]};
            exported = true;
        }
        if (exported)
            credit(drafting, model);
    }
}

static bool is_animated(const Scene *scene, uint32_t slot)
{
    for (uint32_t root = 0; component_entity_seek(scene, COLUMN_ANIMATOR, &root); root++) {
        const Attachment *animator = animator_entity_get(scene, root);
        for (size_t i = 0; i < attachment_node_count(animator); i++)
            if (attachment_node(animator, i).slot == slot)
                return true;
    }
    return false;
}

/* Importing adds a root. If that is all there is, and it does nothing, it becomes the file's scene again: so loading
 * and saving over and over does not deepen the tree. */
static uint32_t find_dissolvable_root(Node top)
{
    const NodeRow *links = node_entity_links(top.scene, top.slot);
    const uint32_t root = top.slot ? top.slot : links->child_count == 1 ? links->first_child : 0;
    if (!root || !placement_service_source(top.scene, root))
        return 0;
    const Transform *t = transform_entity_authored(top.scene, root);
    const bool still = dvec3_is_zero(t->translation) && t->rotation.x == 0 && t->rotation.y == 0 &&
                       t->rotation.z == 0 && t->scale.x == 1 && t->scale.y == 1 && t->scale.z == 1 &&
                       !transform_has_shear(t);
    const bool bare = !component_entity_mask(top.scene, root) && !node_entity_links(top.scene, root)->hidden &&
                      !component_entity_get(top.scene, COLUMN_LABEL, root);
    return still && bare && !is_animated(top.scene, root) ? root : 0;
}

static Result number_nodes(Drafting *drafting, Node top)
{
    const uint32_t slot_count = scene_entity_slot_count(top.scene);
    TRY(result_of_allocation(drafting->node_of_slot =
                                 document_allocate(drafting->document, slot_count, sizeof(uint32_t))));
    TRY(result_of_allocation(drafting->origins = document_allocate(drafting->document, slot_count, sizeof(Origin))));
    uint32_t count = 0;
    for (uint32_t slot = top.slot ? top.slot : node_entity_next(top.scene, 0, 0); slot;
         slot = node_entity_next(top.scene, top.slot, slot))
        if (slot != drafting->dissolved)
            drafting->node_of_slot[slot] = ++count;
    return ARRAY_RESERVE(drafting->allocator, &drafting->nodes, count);
}

static Result add_node(Drafting *drafting, uint32_t slot)
{
    const Scene *scene = drafting->scene;
    const NodeRow *links = node_entity_links(scene, slot);
    const uint32_t *numbers = drafting->node_of_slot;
    DocumentNode node = {.transform = drafting->posed ? transform_entity_current(scene, slot)
                                                      : *transform_entity_authored(scene, slot),
                         .name = name_entity_get(scene, slot),
                         .parent = numbers[links->parent] - 1,
                         .first_child = numbers[links->first_child] - 1,
                         .next_sibling = numbers[links->parent] ? numbers[links->next_sibling] - 1 : DOCUMENT_NONE,
                         .mesh = DOCUMENT_NONE};
    if (node_mesh_entity_get(scene, slot))
        TRY(resource_drafts_mesh(drafting, slot, &node.mesh));
    TRY(component_drafts_add(drafting, slot, &node));
    return ARRAY_PUSH(drafting->allocator, &drafting->nodes, node);
}

/* `tops` has each node's. Parents come before their children. */
static bool some_skin_spans_trees(const Drafting *drafting, uint32_t *tops)
{
    for (uint32_t i = 0; i < drafting->nodes.count; i++)
        tops[i] = drafting->nodes.items[i].parent == DOCUMENT_NONE ? i : tops[drafting->nodes.items[i].parent];
    for (size_t i = 0; i < drafting->skins.count; i++) {
        const SkinRecord *skin = &drafting->skins.items[i];
        for (uint32_t k = 1; k < skin->joint_count; k++)
            if (tops[skin->joints[k]] != tops[skin->joints[0]])
                return true;
    }
    return false;
}

/* glTF wants a skin's joints to have a common root, so one is added if they lack it. */
static Result list_roots(Drafting *drafting, DocumentScene *scene)
{
    const uint32_t count = (uint32_t)drafting->nodes.count;
    uint32_t *roots = document_allocate(drafting->document, count, sizeof *roots);
    TRY(result_of_allocation(roots));
    const bool needs_common_root = some_skin_spans_trees(drafting, roots);
    scene->roots = roots;
    for (uint32_t i = 0; i < count; i++)
        if (drafting->nodes.items[i].parent == DOCUMENT_NONE)
            roots[scene->root_count++] = i;
    if (!needs_common_root)
        return RESULT_OK;
    for (uint32_t i = 0; i < scene->root_count; i++) {
        drafting->nodes.items[roots[i]].parent = count;
        drafting->nodes.items[roots[i]].next_sibling = i + 1 < scene->root_count ? roots[i + 1] : DOCUMENT_NONE;
    }
    const DocumentNode common = {TRANSFORM_IDENTITY, NULL, DOCUMENT_NONE, roots[0], DOCUMENT_NONE, DOCUMENT_NONE, NULL};
    roots[0] = count;
    scene->root_count = 1;
    return ARRAY_PUSH(drafting->allocator, &drafting->nodes, common);
}

static Result draft(Drafting *drafting, Node top, DocumentScene *scene)
{
    TRY(world_entity_refresh(drafting->store, top.scene));
    TRY(number_nodes(drafting, top));
    trace_origins(drafting);
    for (uint32_t slot = top.slot ? top.slot : node_entity_next(top.scene, 0, 0); slot;
         slot = node_entity_next(top.scene, top.slot, slot))
        if (slot != drafting->dissolved)
            TRY(add_node(drafting, slot));
    for (uint32_t slot = 0; component_entity_seek(top.scene, COLUMN_SKIN, &slot); slot++)
        if (drafting->node_of_slot[slot])
            TRY(rig_drafts_add_skin(drafting, slot));
    TRY(rig_drafts_add_clips(drafting));
    if (!top.slot && component_entity_get(top.scene, COLUMN_LIGHTING, ROOT_SLOT))
        WARN(drafting->store,
             "the environment, exposure and tone map of scene '%.200s' are not written: glTF has no place for them",
             scene_entity_name(top.scene));

    const Attachment *extras = component_entity_attachment(top.scene, COLUMN_EXTRAS, drafting->dissolved);
    scene->label = (DocumentLabel){scene_entity_name(top.scene), extras ? block_text(extras->data) : NULL, NULL};
    return list_roots(drafting, scene);
}

#define LEND(list, counter) (document->list = drafting->list.items, document->counter = (uint32_t)drafting->list.count)

static void lend_lists(const Drafting *drafting, Document *document)
{
    LEND(nodes, node_count);
    LEND(meshes, mesh_count);
    LEND(geometries, geometry_count);
    LEND(materials, material_count);
    LEND(images, image_count);
    LEND(cameras, camera_count);
    LEND(lights, light_count);
    LEND(skins, skin_count);
    LEND(clips, clip_count);
    LEND(variants, variant_count);
}

static void free_lists(Drafting *d)
{
    void *const lists[] = {d->nodes.items,  d->meshes.items,  d->geometries.items, d->materials.items,
                           d->images.items, d->cameras.items, d->lights.items,     d->skins.items,
                           d->clips.items,  d->variants.items};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        allocator_free(d->allocator, lists[i]);
    mutable_hash_map_free(&d->known, d->allocator);
    mutable_hash_map_free(&d->variant_of_name, d->allocator);
}

Result scene_draft_use(Store *store, Node top, bool posed, DocumentUse *use, void *context)
{
    Block *block = document_create(store_allocator(store));
    TRY(result_of_allocation(block));
    Document *document = block_edit(block);
    Drafting drafting = {
        store, store_allocator(store), top.scene, posed, document, .dissolved = find_dissolvable_root(top)};
    DocumentScene scene = {0};
    Result result = draft(&drafting, top, &scene);
    lend_lists(&drafting, document);
    document->scenes = &scene;
    document->scene_count = 1;
    if (result == RESULT_OK)
        result = use(document, context);
    free_lists(&drafting);
    block_release(block);
    return result;
}
