/* An image as plain data: its pixels, the bytes of the file that it came from, or both.
 * Documents and the store share this record; whoever holds one holds a reference to each of its blocks. */
#ifndef STRATA_IMAGE_RECORD_H
#define STRATA_IMAGE_RECORD_H

#include "domain_layer/structure/container/block.h"

#include <stdint.h>

typedef enum ImageFormat {
    IMAGE_FORMAT_UNKNOWN,
    IMAGE_FORMAT_PNG,
    IMAGE_FORMAT_JPEG,
    IMAGE_FORMAT_WEBP,
    IMAGE_FORMAT_KTX2 /* recognised, so that it can be named, but never decoded */
} ImageFormat;

enum { IMAGE_PIXEL_BYTES = 4 };

typedef struct ImageRecord {
    uint32_t width, height;
    Block *pixels;      /* RGBA8 with straight alpha, top row first; NULL if it has not been decoded */
    Block *encoded;     /* kept so that export loses no quality; NULL once the pixels differ from it */
    ImageFormat format; /* of `encoded` */
} ImageRecord;

#endif
