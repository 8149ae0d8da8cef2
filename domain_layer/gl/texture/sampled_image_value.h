/* An image as a shader reads it: the pair to bind to a texture unit. */
#ifndef STRATA_SAMPLED_IMAGE_VALUE_H
#define STRATA_SAMPLED_IMAGE_VALUE_H

#include "domain_layer/gl/named_object/gl_value.h"
#include "infrastructure_layer/data/material_record.h"

typedef struct SampledImage {
    GlTexture texture;
    GlSampler sampler;
} SampledImage;

#endif
