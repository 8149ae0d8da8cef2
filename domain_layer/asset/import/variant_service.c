#include "domain_layer/asset/import/variant_service.h"

#include "domain_layer/scene/scene_graph/node_mesh_entity.h"
#include "domain_layer/scene/scene_graph/version_entity.h"
#include "domain_layer/structure/diagnostics/name_list.h"

#include <string.h>

static Result refuse(Store *store, const Document *document, const char *name)
{
    NameList names = {.wanted = name};
    for (uint32_t i = 0; i < document->variant_count; i++)
        name_list_add(&names, document_value_variant_name(document, i), NULL);
    return FAIL(store, RESULT_NOT_FOUND, "the model has no variant called '%s'; it has %s", name,
                name_list_spell(&names));
}

/* The whole subtree is walked, so that clones within it follow. Models placed below it have other names, and do not. */
static Result switch_meshes(Store *store, Node root, const Block *variant_names, uint32_t variant)
{
    for (uint32_t slot = root.slot; slot; slot = node_entity_next(root.scene, root.slot, slot)) {
        const MeshRow *row = node_mesh_entity_get(root.scene, slot);
        if (row && row->variant != variant && mesh_entity_at(store, row->mesh)->variant_names == variant_names)
            TRY(node_mesh_entity_set(store, root.scene, slot, (MeshRow){row->mesh, variant}));
    }
    return RESULT_OK;
}

Result variant_service_choose(Store *store, Node root, const char *name)
{
    const AssetRecord *asset = placement_service_asset(store, root);
    if (!asset)
        return FAIL(store, RESULT_INVALID_ARGUMENT, "this node is not a model's root: use the node that placing gave");
    const Document *document = asset_value_document(asset);
    uint32_t index = 0;
    while (name && index < document->variant_count && strcmp(document_value_variant_name(document, index), name) != 0)
        index++;
    if (name && index == document->variant_count)
        return refuse(store, document, name);

    SceneVersion before = version_entity_take(root.scene);
    return version_entity_settle(store, root.scene, &before,
                                 switch_meshes(store, root, asset->variant_names, name ? index + 1 : 0));
}

const char *variant_service_current(Store *store, Node root)
{
    const AssetRecord *asset = placement_service_asset(store, root);
    for (uint32_t slot = root.slot; asset && slot; slot = node_entity_next(root.scene, root.slot, slot)) {
        const MeshRow *row = node_mesh_entity_get(root.scene, slot);
        if (row && row->variant && mesh_entity_at(store, row->mesh)->variant_names == asset->variant_names)
            return document_value_variant_name(asset_value_document(asset), row->variant - 1);
    }
    return NULL;
}
