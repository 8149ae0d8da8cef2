/* Splits the command line into options and operands, by GNU's conventions: they may be mixed, `--` ends the options,
 * letters may share a word, and a name may be cut short while only one begins so. MSVC has no getopt_long to do this.
 */
#pragma once

#include "api_layer/cli/options/option_table.h"

typedef struct {
    char **next, **end;
    const char *word, *letters; /* the word of letters that is being read, and those that are left of it */
    char **operands;            /* those passed so far, gathered at the front of argv */
    size_t operand_count;
} Arguments;

typedef struct {
    const OptionSpec *option; /* NULL if there is no such option */
    const char *text;         /* its value; or the whole word, if there is no such option */
    bool misused;             /* it lacks its value, or has one and takes none */
} Argument;

Arguments arguments_begin(int argc, char **argv);

/* False when there are no more options. */
bool arguments_next(Arguments *arguments, Argument *argument);
