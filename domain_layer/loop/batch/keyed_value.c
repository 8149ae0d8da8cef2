#include "domain_layer/loop/batch/keyed_value.h"

#include <string.h>

enum { DIGIT_BITS = 8, DIGIT_COUNT = 1 << DIGIT_BITS, FEW = 32 };

static void sort_by_insertion(Keyed *entries, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        const Keyed entry = entries[i];
        size_t place = i;
        for (; place && entries[place - 1].key > entry.key; place--)
            entries[place] = entries[place - 1];
        entries[place] = entry;
    }
}

static void sort_by_digit(const Keyed *from, Keyed *to, size_t count, unsigned shift)
{
    size_t starts[DIGIT_COUNT + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift) % DIGIT_COUNT + 1]++;
    for (size_t digit = 1; digit < DIGIT_COUNT; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) % DIGIT_COUNT]++] = from[i];
}

const Keyed *keyed_value_sort(Keyed *room, size_t count)
{
    if (count <= FEW) {
        sort_by_insertion(room, count);
        return room;
    }
    uint64_t differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= room[i].key ^ room[0].key;
    Keyed *sorted = room;
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGIT_COUNT == 0)
            continue;
        Keyed *other = sorted == room ? room + count : room;
        sort_by_digit(sorted, other, count, shift);
        sorted = other;
    }
    return sorted;
}

uint32_t keyed_value_from_float(float number)
{
    const uint32_t sign = UINT32_C(1) << 31;
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}
