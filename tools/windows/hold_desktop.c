/* Starts Wine's desktop, prints a line, and then keeps the desktop open until Wine is stopped. */
#include <stdio.h>
#include <windows.h>

int main(void)
{
    GetDesktopWindow();
    puts("ready");
    fflush(stdout);
    Sleep(INFINITE);
}
