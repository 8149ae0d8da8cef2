/* The self-pipe trick: a handler notes the signal, and writes to a pipe to wake whoever polls it. */
#include "api_layer/cli/system/interrupt.h"

#include "api_layer/cli/system/posix/ending_signals.h"

#include <errno.h>
#include <fcntl.h>
#include <stdatomic.h>
#include <unistd.h>

static atomic_int arrived;
static int ends[2];
static unsigned holders;
static struct sigaction displaced[ENDING_COUNT];

static void note_arrival(int signal_number)
{
    const int cause = errno;
    arrived = signal_number;
    if (write(ends[1], "", 1) < 0)
        errno = cause;
}

int interrupt_hold(void)
{
    if (!holders && pipe(ends) != 0)
        return -1;
    if (holders++)
        return ends[0];
    for (size_t i = 0; i < 2; i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    const struct sigaction action = {
        .sa_handler = note_arrival, .sa_mask = ending_signals_heeded(), .sa_flags = SA_RESTART};
    for (size_t i = 0; i < ENDING_COUNT; i++)
        sigaction(ENDINGS[i], sigismember(&action.sa_mask, ENDINGS[i]) ? &action : NULL, &displaced[i]);
    return ends[0];
}

int interrupt_take(int channel)
{
    char byte;
    return read(channel, &byte, 1) == 1 ? atomic_exchange(&arrived, 0) : 0;
}

void interrupt_release(int channel)
{
    if (channel < 0 || --holders)
        return;
    for (size_t i = 0; i < ENDING_COUNT; i++)
        sigaction(ENDINGS[i], &displaced[i], NULL);
    close(ends[0]);
    close(ends[1]);
    const int untaken = atomic_exchange(&arrived, 0);
    if (untaken)
        raise(untaken);
}
