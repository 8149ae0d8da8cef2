/* The option table, written out for people and for their shell. */
#pragma once

#include "api_layer/cli/options/options.h"

#include <stdio.h>

/* One command's options and examples, or the list of commands for COMMAND_NONE. */
void help_print(FILE *stream, Command command);

void help_print_manual(const char *version);
void help_print_completion(void);
