/* A geometry's joints, weights and morph targets, packed as deforming.glsl reads them. */
#pragma once

#include "domain_layer/resource/geometry/geometry_value.h"
#include "infrastructure_layer/data/vertex_stage_record.h"

DeformationLayout deformation_value_layout(const GeometryRecord *geometry);

/* `texels` are zeroed, and as many as the layout asks for each vertex. */
void deformation_value_pack(const GeometryRecord *geometry, DeformationLayout layout, Texel *texels);
