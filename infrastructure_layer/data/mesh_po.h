/* The record of the mesh context. The meshes themselves are resources. */
#pragma once

#include "domain_layer/structure/identity/id.h"

enum { RECENT_MESH_COUNT = 1024 };

typedef struct MeshPo {
    /* Plain meshes by the hash of their parts, so that a thousand nodes with one look share one. Ids may be stale. */
    Id recent[RECENT_MESH_COUNT];
} MeshPo;
