/* What render says about a picture: a line of JSON under --json, and otherwise only what --explain asked. */
#pragma once

#include "api_layer/cli/render/objects.h"
#include "api_layer/cli/render/picture.h"

#include <stdio.h>

typedef struct {
    const Setup *setup;
    NodeTable *nodes;
    const char *output; /* NULL when no picture is saved */
    uint64_t frame;
    const Objects *objects; /* under --json */
    unsigned pass;
    const char *variant; /* or NULL */
    double depth_scale;
    size_t explained_node;
    strata_explanation explanation;
} FrameReport;

/* Prints what --explain asked; or under --json gives the line, as a new string, to be printed once the picture is
 * saved. */
char *frame_report_begin(const FrameReport *report);

/* Accepts NULL. */
void frame_report_print(const char *line);

/* Where words go: standard output, unless a picture or JSON goes there. */
FILE *frame_report_stream(const Options *options);
