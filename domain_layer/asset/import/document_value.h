/* Documents and requests to read one, for the layers above the records. */
#pragma once

#include "infrastructure_layer/data/asset_record.h"
#include "infrastructure_layer/data/read_record.h"

static inline const Document *asset_value_document(const AssetRecord *asset)
{
    return block_data(asset->document);
}

static inline const char *document_value_variant_name(const Document *document, size_t index)
{
    return document->variants[index].name ? document->variants[index].name : "";
}

typedef struct {
    uint64_t vertices, triangles;
} MeshSize;

MeshSize document_value_mesh_size(const Document *document, const DocumentMesh *mesh);
