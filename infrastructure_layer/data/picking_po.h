/* The record of the picking context. All of it is derived state. */
#pragma once

#include "infrastructure_layer/data/picking_record.h"

typedef struct {
    Id id;
    /* Holds the geometry, with room to spare if its vertices have been moving. Nodes' boxes are made from this. */
    Box envelope;
    PrimitiveTreeRecord at_rest;
} PickedGeometryPo;

typedef struct PickingPo {
    MutableSparseMap geometries; /* resource slot to PickedGeometryPo */
    MutableSparseMap scenes;     /* scene slot to SceneIndexRecord */
    uint64_t resource_epoch;
    uint64_t growth; /* counts the times that an envelope has grown */
} PickingPo;
