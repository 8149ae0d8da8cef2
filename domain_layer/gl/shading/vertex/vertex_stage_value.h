/* Instances, tables and the uniforms of the built-in vertex stage. */
#pragma once

#include "infrastructure_layer/data/vertex_stage_record.h"

/* The fragment stage has the units below these. */
typedef enum VertexUnit { VERTEX_UNIT_ANCHORS = 16, VERTEX_UNIT_POSES, VERTEX_UNIT_DEFORMATIONS } VertexUnit;
