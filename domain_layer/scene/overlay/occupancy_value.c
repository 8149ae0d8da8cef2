#include "domain_layer/scene/overlay/occupancy_value.h"

#include <string.h>

/* From `first` up to `end`. */
typedef struct {
    uint32_t first, end;
} Cells;

void occupancy_value_begin(Occupancy *occupancy, Rect area, float scale)
{
    occupancy->area = area;
    occupancy->cell = fmaxf(scale, fmaxf(area.width, area.height) / (float)OCCUPANCY_SIDE);
    memset(occupancy->rows, 0, sizeof occupancy->rows);
}

/* Those whose centres lie in the span, so that two rectangles which only touch have none in common. */
static Cells cells_of(const Occupancy *occupancy, float start, float length)
{
    return (Cells){(uint32_t)scalar_clamp(roundf(start / occupancy->cell), 0, OCCUPANCY_SIDE),
                   (uint32_t)scalar_clamp(roundf((start + length) / occupancy->cell), 0, OCCUPANCY_SIDE)};
}

static uint64_t bits_below(uint32_t column, uint32_t word)
{
    const uint32_t start = word * OCCUPANCY_WORD_BITS;
    return column <= start                         ? 0
           : column - start >= OCCUPANCY_WORD_BITS ? UINT64_MAX
                                                   : (UINT64_C(1) << (column - start)) - 1;
}

static uint64_t bits_of(Cells columns, uint32_t word)
{
    return bits_below(columns.end, word) & ~bits_below(columns.first, word);
}

bool occupancy_value_is_free(const Occupancy *occupancy, Rect rect)
{
    const Cells columns = cells_of(occupancy, rect.x - occupancy->area.x, rect.width);
    const Cells rows = cells_of(occupancy, rect.y - occupancy->area.y, rect.height);
    for (uint32_t word = columns.first / OCCUPANCY_WORD_BITS; word * OCCUPANCY_WORD_BITS < columns.end; word++)
        for (uint32_t row = rows.first; row < rows.end; row++)
            if (occupancy->rows[row][word] & bits_of(columns, word))
                return false;
    return true;
}

void occupancy_value_take(Occupancy *occupancy, Rect rect)
{
    const Cells columns = cells_of(occupancy, rect.x - occupancy->area.x, rect.width);
    const Cells rows = cells_of(occupancy, rect.y - occupancy->area.y, rect.height);
    for (uint32_t word = columns.first / OCCUPANCY_WORD_BITS; word * OCCUPANCY_WORD_BITS < columns.end; word++)
        for (uint32_t row = rows.first; row < rows.end; row++)
            occupancy->rows[row][word] |= bits_of(columns, word);
}
