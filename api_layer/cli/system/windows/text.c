/* The program's manifest, packaging/windows/strata.manifest, makes its code page UTF-8. So its arguments are UTF-8, and
 * so are the strings of the C library and of Windows' calls that end in A, which this folder relies on. */
#include "api_layer/cli/system/text.h"

#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

enum { LAST_IN_ONE_UNIT = 0xFFFF };

static UINT consoles_code_page;

static void restore_console(void)
{
    SetConsoleOutputCP(consoles_code_page);
}

/* Ctrl+C ends the process without its exit handlers. */
static BOOL WINAPI restore_console_first(DWORD event)
{
    (void)event;
    restore_console();
    return FALSE;
}

/* Pictures pass through the standard streams, so no line ending may be changed in them. */
void text_start(void)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    consoles_code_page = GetConsoleOutputCP();
    if (consoles_code_page != CP_UTF8 && SetConsoleOutputCP(CP_UTF8)) {
        atexit(restore_console);
        SetConsoleCtrlHandler(restore_console_first, TRUE);
    }
    HANDLE messages = GetStdHandle(STD_ERROR_HANDLE);
    DWORD mode;
    if (GetConsoleMode(messages, &mode))
        SetConsoleMode(messages, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

static WORD kinds_of(uint32_t character)
{
    WORD kinds = 0;
    if (character <= LAST_IN_ONE_UNIT)
        GetStringTypeW(CT_CTYPE1, &(wchar_t){(wchar_t)character}, 1, &kinds);
    return kinds;
}

bool text_is_printable(uint32_t character)
{
    const bool is_control = character < ' ' || (character >= 0x7F && character < 0xA0);
    const bool ends_a_line = character == 0x2028 || character == 0x2029;
    return !is_control && !ends_a_line;
}

bool text_is_lower_case_or_space(uint32_t character)
{
    return kinds_of(character) & (C1_LOWER | C1_SPACE);
}

uint32_t text_to_lower_case(uint32_t character)
{
    wchar_t unit = (wchar_t)character;
    return character <= LAST_IN_ONE_UNIT && CharLowerBuffW(&unit, 1) ? unit : character;
}
