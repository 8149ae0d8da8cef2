/* Instances, tables and the uniforms of the built-in vertex stage. */
#ifndef STRATA_VERTEX_STAGE_VALUE_H
#define STRATA_VERTEX_STAGE_VALUE_H

#include "infrastructure_layer/data/vertex_stage_record.h"

/* The fragment stage has the units below these. */
typedef enum VertexUnit { VERTEX_UNIT_ANCHORS = 16, VERTEX_UNIT_POSES, VERTEX_UNIT_DEFORMATIONS } VertexUnit;

#endif
