/* GNU ld sorts a section called .pdata even in a partial link, and leaves its relocations where they were. That spoils
 * the table by which Windows unwinds the stack, which longjmp needs. Under this name only the last link sorts it. */
SECTIONS { .pdata.strata : { *(.pdata) } } INSERT BEFORE .pdata;
