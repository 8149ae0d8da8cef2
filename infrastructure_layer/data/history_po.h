/* The record of the history context. */
#pragma once

typedef struct HistoryPo {
    char unused;
} HistoryPo;
