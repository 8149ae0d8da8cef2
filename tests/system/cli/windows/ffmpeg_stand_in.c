/* Stands in for ffmpeg.exe, which Debian does not have. Its output holds its arguments, a line each, then an empty
 * line, and then all of its standard input. Like ffmpeg, it takes its command line in UTF-16. */
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

int wmain(int count, wchar_t **arguments)
{
    FILE *output = _wfopen(arguments[count - 1] + wcslen(L"file:"), L"wb");
    if (!output)
        return 1;
    char bytes[BUFSIZ];
    for (int i = 1; i < count; i++) {
        WideCharToMultiByte(CP_UTF8, 0, arguments[i], -1, bytes, sizeof bytes, NULL, NULL);
        fprintf(output, "%s\n", bytes);
    }
    fputc('\n', output);
    _setmode(_fileno(stdin), _O_BINARY);
    for (size_t size; (size = fread(bytes, 1, sizeof bytes, stdin));)
        fwrite(bytes, 1, size, output);
    return fclose(output) != 0;
}
