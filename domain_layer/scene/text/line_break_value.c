#include "domain_layer/scene/text/line_break_value.h"

#include "domain_layer/structure/container/array.h"

static const uint_least32_t NEWLINES[] = U"\n\r\v\f\x85\u2028\u2029";
static const uint_least32_t SPACES[] = U" \u1680\u2002\u2003\u2004\u2005\u2006\u2008\u2009\u200A\u200B\u205F\u3000";
static const uint_least32_t GLUE[] = U"\u00A0\u2007\u2011\u202F";
static const uint_least32_t JOINERS[] = U"\u2060\uFEFF";
static const uint_least32_t ENDS_A_WORD[] = U"-/\u2010\u2013\u2014";
static const uint_least32_t NEVER_ENDS_A_LINE[] = U"([{\"'‘“〈《「『【〔〖（［｛￥＄";
static const uint_least32_t NEVER_STARTS_A_LINE[] =
    U")]}\"'!,.:;?%/-’”…‥、。々〉》」』】〕〗〜・ー！％），．：；？］｝～"
    U"ぁぃぅぇぉっゃゅょゎゝゞァィゥェォッャュョヮヵヶヽヾ";

/* Han, kana, Hangul syllables and their punctuation, then emoji, then the rarer Han. */
static const struct {
    uint32_t first, last;
} IDEOGRAPHS[] = {{0x2E80, 0xA4CF}, {0xAC00, 0xD7A3},   {0xF900, 0xFAFF},  {0xFE30, 0xFE4F},
                  {0xFF00, 0xFFEF}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};

static bool is_among(const uint_least32_t *set, uint32_t character)
{
    while (*set && *set != character)
        set++;
    return *set != 0;
}

static bool is_ideograph(uint32_t character)
{
    for (size_t i = 0; i < COUNT_OF(IDEOGRAPHS); i++)
        if (character >= IDEOGRAPHS[i].first && character <= IDEOGRAPHS[i].last)
            return true;
    return false;
}

bool line_break_is_forced(uint32_t character)
{
    return is_among(NEWLINES, character);
}

bool line_break_is_space(uint32_t character)
{
    return is_among(SPACES, character);
}

bool line_break_is_allowed(uint32_t before, uint32_t after)
{
    if (line_break_is_space(after))
        return false;
    if (before == ZERO_WIDTH_SPACE)
        return true;
    if (is_among(JOINERS, before) || is_among(JOINERS, after))
        return false;
    if (line_break_is_space(before))
        return true;
    if (after == SOFT_HYPHEN)
        return false;
    if (is_among(GLUE, before) || is_among(GLUE, after) || is_among(NEVER_ENDS_A_LINE, before) ||
        is_among(NEVER_STARTS_A_LINE, after))
        return false;
    if (before == SOFT_HYPHEN)
        return true;
    /* -5 and 1/2 stay whole. */
    if (is_among(ENDS_A_WORD, before))
        return after < '0' || after > '9';
    return is_ideograph(before) || is_ideograph(after);
}
