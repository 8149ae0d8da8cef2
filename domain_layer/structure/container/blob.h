/* Reference-counted bytes: vertices, pixels, a name, or a record that owns other blobs.
 * A blob with several holders is read-only. It remembers its allocator, so it may outlive its maker and cross threads.
 */
#pragma once

#include "domain_layer/structure/compiler.h"
#include "domain_layer/structure/container/allocator.h"

#include <stdatomic.h>
#include <stdbool.h>

typedef struct Blob Blob;

/* Releases what the blob's bytes own, just before they are freed. */
typedef void BlobDestructor(Blob *blob);

struct Blob {
    atomic_size_t references;
    size_t size;
    Allocator allocator;
    BlobDestructor *destructor;
    _Alignas(max_align_t) unsigned char bytes[];
};

/* Each gives a blob with one reference, or NULL when memory runs out. */
Blob *blob_create(const Allocator *allocator, size_t size);
/* The bytes are zeroed, so that the destructor (which may be NULL) can run on a half-filled record. */
Blob *blob_create_record(const Allocator *allocator, size_t size, BlobDestructor *destructor);
Blob *blob_copy(const Allocator *allocator, const void *bytes, size_t size);
/* Holds `length` bytes of text and a terminator. */
Blob *blob_copy_text(const Allocator *allocator, const char *text, size_t length);

/* A draft is an array with room for a blob's header before it, so that it can grow and then become a blob where it
 * lies. NULL is an empty one. This is allocator_resize for drafts. */
void *blob_draft_resize(const Allocator *allocator, void *draft, size_t count, size_t size);
/* What to free, if a draft is given up. */
void *blob_draft_memory(void *draft);
/* Makes a blob of a draft's first `size` bytes. On failure it frees the draft, and gives NULL. */
Blob *blob_adopt(const Allocator *allocator, void *draft, size_t size);

/* Both accept NULL. */
Blob *blob_retain(Blob *blob);
void blob_release(Blob *blob);

/* Makes `*holder` hold `blob` in place of what it held. Either may be NULL. */
void blob_assign(Blob **holder, Blob *blob);

static inline bool blob_is_shared(const Blob *blob)
{
    return atomic_load_explicit(&blob->references, memory_order_acquire) > 1;
}

static inline const void *blob_data(const Blob *blob)
{
    return blob->bytes;
}

/* Only for a blob that is not shared. */
static inline void *blob_edit(Blob *blob)
{
    return blob->bytes;
}

/* A NULL blob reads as "". */
static inline const char *blob_text(const Blob *blob)
{
    return blob ? (const char *)blob->bytes : "";
}
