/* Any bytes as a model. Most mutations change one number, so that the JSON stays whole and the reader is reached. */
#include "tests/fuzz/exercise.h"
#include "tests/support/random.h"

#include <ctype.h>
#include <string.h>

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
    static const char *const VALUES[] = {
        "0",          "1",    "2",     "3",     "4",    "5",    "8",    "12",   "16",   "-1",   "0.5",  "255", "65536",
        "4294967295", "3e38", "-3e38", "1e-40", "5120", "5121", "5122", "5123", "5125", "5126", "null", "[]",  "{}"};
    Random random = {seed};
    size_t start = random_below(&random, (uint32_t)size);
    while (start < size && !(start && isdigit(data[start]) && strchr(" :,[", data[start - 1])))
        start++;
    size_t end = start;
    while (end < size && (isdigit(data[end]) || data[end] == '.'))
        end++;
    const char *value = VALUES[random_below(&random, sizeof VALUES / sizeof *VALUES)];
    const size_t length = strlen(value), new_size = size - (end - start) + length;
    if (start == size || new_size > max_size || random_below(&random, 3) == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++)
        data[start + i] = (uint8_t)value[i];
    return new_size;
}
