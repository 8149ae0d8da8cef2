/* Any bytes as a model. Half the mutations keep to the binary chunk, where vertices, keys and pictures lie. */
#include "tests/fuzz/exercise.h"

#include <string.h>

enum { JSON_LENGTH_AT = 12, HEADER_BYTES = 28 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    exercise_model(data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    uint32_t json_bytes = 0;
    if (size > HEADER_BYTES)
        memcpy(&json_bytes, data + JSON_LENGTH_AT, sizeof json_bytes);
    const size_t start = HEADER_BYTES + (size_t)json_bytes;
    if (seed % 2 || start >= size)
        return LLVMFuzzerMutate(data, size, max_size);
    LLVMFuzzerMutate(data + start, size - start, size - start);
    return size;
}
