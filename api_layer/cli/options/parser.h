/* Reads the command line by the table of options, and checks that what it asks for goes together. */
#pragma once

#include "api_layer/cli/options/options.h"

/* Reports wrong usage and returns false. It writes over argv. */
bool options_parse(int argc, char **argv, Options *options);
