/* Making a ClipSet: done once for a model, however often it is placed. */
#pragma once

#include "infrastructure_layer/data/clip_set_record.h"

/* Copies the clips, and shares their keys. The caller releases `*set`. */
Result clip_set_value_create(const Allocator *allocator, const ClipRecord *clips, uint32_t clip_count, Block **set);

static inline const ClipSet *animator_value_set(const AnimatorRecord *animator)
{
    return block_data(animator->set);
}
