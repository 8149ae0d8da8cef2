/* Runs the test files of one folder as one Check suite. The build writes each suite's main. */
#pragma once

#include <check.h>

typedef struct {
    const char *name;
    void (*add_tests)(TCase *tests);
} SuiteCase;

/* Gives the exit status. */
int suite_run(const char *name, const SuiteCase *cases, size_t count);
