#include "domain_layer/structure/container/block.h"

#include <stdint.h>
#include <string.h>

Block *block_create(const Allocator *allocator, size_t size)
{
    Block *block = size <= PTRDIFF_MAX ? allocator_allocate(allocator, 1, sizeof *block + size) : NULL;
    if (!block)
        return NULL;
    atomic_init(&block->references, 1);
    block->size = size;
    block->allocator = *allocator;
    block->destructor = NULL;
    return block;
}

Block *block_create_record(const Allocator *allocator, size_t size, BlockDestructor *destructor)
{
    Block *block = block_create(allocator, size);
    if (!block)
        return NULL;
    memset(block->bytes, 0, size);
    block->destructor = destructor;
    return block;
}

Block *block_copy(const Allocator *allocator, const void *bytes, size_t size)
{
    Block *block = block_create(allocator, size);
    if (block && size)
        memcpy(block->bytes, bytes, size);
    return block;
}

Block *block_copy_text(const Allocator *allocator, const char *text, size_t length)
{
    Block *block = block_create(allocator, length + 1);
    if (!block)
        return NULL;
    memcpy(block->bytes, text, length);
    block->bytes[length] = '\0';
    return block;
}

Block *block_retain(Block *block)
{
    if (block)
        atomic_fetch_add_explicit(&block->references, 1, memory_order_relaxed);
    return block;
}

void block_release(Block *block)
{
    if (!block || atomic_fetch_sub_explicit(&block->references, 1, memory_order_acq_rel) > 1)
        return;
    if (block->destructor)
        block->destructor(block);
    const Allocator allocator = block->allocator;
    allocator_free(&allocator, block);
}

void block_assign(Block **holder, Block *block)
{
    Block *old = *holder;
    *holder = block_retain(block);
    block_release(old);
}
