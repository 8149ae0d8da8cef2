/* Images and their regions, for the layers above the records. */
#pragma once

#include "infrastructure_layer/data/image_record.h"

static inline ImageRegion image_value_whole(const ImageRecord *image)
{
    return (ImageRegion){.width = image->width, .height = image->height};
}

static inline size_t image_value_bytes(ImageRegion region)
{
    return (size_t)region.width * region.height * IMAGE_PIXEL_BYTES;
}
