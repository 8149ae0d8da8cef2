/* The rows of a scene, for the layers above the repository. */
#pragma once

#include "infrastructure_layer/data/scene_record.h"

static inline size_t attachment_node_count(const Attachment *attachment)
{
    return attachment->nodes ? attachment->nodes->size / sizeof(NodeRef) : 0;
}

static inline NodeRef attachment_node(const Attachment *attachment, size_t index)
{
    return ((const NodeRef *)block_data(attachment->nodes))[index];
}
