/* The record of the text context. */
#pragma once

typedef struct TextPo {
    char unused;
} TextPo;
