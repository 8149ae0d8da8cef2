/* The ways through a scene's history, and how far they reach. */
#pragma once

#include <stddef.h>

typedef enum { HISTORY_UNDO, HISTORY_REDO } HistoryStep;

typedef struct {
    size_t undo_count, redo_count, limit;
} HistoryReach;
