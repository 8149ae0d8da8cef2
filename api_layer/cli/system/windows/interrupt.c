/* Windows removes the library's partial files itself when a process ends, so only a batch and a draft of the command's
 * own have anything to do first. */
#include "api_layer/cli/system/interrupt.h"

#include "api_layer/cli/system/windows/stop.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <windows.h>

static atomic_int arrived, holders;

static BOOL WINAPI note_arrival(DWORD event)
{
    arrived = SIGINT;
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

void stop_as_if_interrupted(void)
{
    arrived = SIGINT;
    if (!holders)
        TerminateProcess(GetCurrentProcess(), STATUS_CONTROL_C_EXIT);
}

void interrupt_route_to_main_thread(void)
{
}

void interrupt_borrow(void)
{
}

void interrupt_give_back(void)
{
}

int interrupt_hold(void)
{
    holders++;
    return SetConsoleCtrlHandler(note_arrival, TRUE) ? 0 : -1;
}

int interrupt_take(int channel)
{
    (void)channel;
    return atomic_exchange(&arrived, 0);
}

void interrupt_release(int channel)
{
    (void)channel;
    SetConsoleCtrlHandler(note_arrival, FALSE);
    holders--;
}

void interrupt_obey(int signal_number)
{
    (void)signal_number;
    exit((int)STATUS_CONTROL_C_EXIT);
}
