/* Text for people. Names come from strangers' files, so whatever a terminal would obey is printed as \xNN. */
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* As fprintf, but with every control character escaped, newlines too. */
__attribute__((format(printf, 2, 3))) void terminal_print(FILE *stream, const char *format, ...);

/* The same, and ends the line. */
__attribute__((format(printf, 2, 3))) void terminal_line(FILE *stream, const char *format, ...);

/* Prints "strata: MESSAGE" on standard error. Returns false, so that `return terminal_fail(...)` reads well. */
__attribute__((format(printf, 1, 2))) bool terminal_fail(const char *format, ...);

#endif
