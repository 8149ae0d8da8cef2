/* An asset: a document, and what it became in one engine. It never changes once made. */
#pragma once

#include "domain_layer/structure/identity/id.h"
#include "infrastructure_layer/data/document_record.h"

typedef struct {
    Block *document;
    Block *clips;         /* a ClipSet, or NULL */
    Block *variant_names; /* the block that its meshes share, or NULL */
    /* Each is indexed as the document's list is, and has zero for what nothing needs. They point into `resources`. */
    Id *images, *geometries, *materials, *meshes;
    size_t resource_count;
    Id resources[];
} AssetRecord;

/* On the root of a placed copy, whose attachment lists the nodes in the document's order. */
typedef struct {
    Id asset;
    Block *hold;    /* keeps the asset alive */
    uint32_t scene; /* of the document */
} PlacementRecord;
