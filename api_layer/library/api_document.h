/* The public side of reading, which document.h and asset.h share. A strata_document is the Blob of a Document. */
#pragma once

#include <strata/document.h>

#include "api_layer/library/api_values.h"
#include "application_layer/asset/asset_app_service.h"

#define READ_DESC_RULE                                                                                              \
    "the descriptor must give a path or bytes, and bytes if it gives a size; its up must be a strata_up_axis, and " \
    "its unit 0 or from 1e-12 to 1e12"

static inline bool is_read_desc(const strata_read_desc *desc)
{
    return desc && (desc->bytes || (desc->path && !desc->size)) && (unsigned)desc->up <= STRATA_UP_MINUS_Z &&
           (desc->unit_metres == 0 || axis_unit_is_sound(desc->unit_metres));
}

static inline ReadOrder read_order_from_api(const strata_read_desc *desc)
{
    const strata_limits *limits = &desc->limits;
    return (ReadOrder){.request = {.path = desc->path,
                                   .bytes = desc->bytes,
                                   .size = desc->size,
                                   .root = desc->root_folder,
                                   .strict = desc->strict,
                                   .allow_missing = desc->allow_missing,
                                   .allow_undecodable = desc->allow_undecodable,
                                   .allow_shaders = desc->allow_shaders,
                                   .skip_pixels = desc->skip_pixels,
                                   .files_only = desc->files_only,
                                   .up = (Axis)desc->up,
                                   .unit_metres = desc->unit_metres,
                                   .limits = {[LIMIT_FILE_BYTES] = limits->max_file_bytes,
                                              [LIMIT_JSON_DEPTH] = limits->max_json_depth,
                                              [LIMIT_NODES] = limits->max_nodes,
                                              [LIMIT_VERTICES] = limits->max_vertices,
                                              [LIMIT_PIXELS] = limits->max_pixels,
                                              [LIMIT_DECOMPRESSED_BYTES] = limits->max_decompressed_bytes,
                                              [LIMIT_INSTANCES] = limits->max_instances,
                                              [LIMIT_MEMORY] = limits->max_memory},
                                   .read_file = desc->read_file,
                                   .progress = desc->progress,
                                   .user = desc->user},
                       .allocator = allocator_from_api(desc->allocator),
                       .thread_count = desc->thread_count};
}

/* The document is constant, but its count of references is not. */
static inline Blob *document_blob_from_api(const strata_document *document)
{
    return (Blob *)document;
}
