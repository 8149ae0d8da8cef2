/* Turns the text of an option's value into its field of Options. */
#pragma once

#include "api_layer/cli/options/option_table.h"

/* Reports a value that does not fit and returns false. `text` is NULL for an option that takes no value. */
bool option_value_store(const OptionSpec *option, const char *text, Options *options);

/* Reads six finite numbers, between commas or spaces, of which the last three are not all zero. */
bool option_value_read_ray(const char *text, double ray[6]);
