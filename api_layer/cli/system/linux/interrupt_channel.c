/* Signals are blocked, and wait in the kernel for a descriptor to be read. */
#include "api_layer/cli/system/interrupt.h"

#include "api_layer/cli/system/posix/ending_signals.h"

#include <sys/signalfd.h>
#include <unistd.h>

int interrupt_hold(void)
{
    const sigset_t signals = ending_signals_heeded();
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signalfd(-1, &signals, SFD_NONBLOCK);
}

int interrupt_take(int channel)
{
    struct signalfd_siginfo received;
    return read(channel, &received, sizeof received) == sizeof received ? (int)received.ssi_signo : 0;
}

void interrupt_release(int channel)
{
    close(channel);
    const sigset_t signals = ending_signals_heeded();
    pthread_sigmask(SIG_UNBLOCK, &signals, NULL);
}
