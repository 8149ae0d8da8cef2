#include "api_layer/cli/system/interrupt.h"

#include "api_layer/cli/output/terminal.h"

#include <stdlib.h>
#include <string.h>

/* The signal that sends the listener home. */
#define DISMISS SIGRTMIN

sigset_t interrupt_block(void)
{
    static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < sizeof ENDINGS / sizeof *ENDINGS; i++) {
        struct sigaction action;
        if (sigaction(ENDINGS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, ENDINGS[i]);
    }
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    return signals;
}

void interrupt_obey(int signal_number)
{
    sigset_t all;
    sigfillset(&all);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    pthread_sigmask(SIG_UNBLOCK, &all, NULL);
    _Exit(128 + signal_number);
}

static void *listen_for_signals(void *user)
{
    InterruptGuard *guard = user;
    int signal_number;
    if (sigwait(&guard->signals, &signal_number) != 0 || signal_number == DISMISS)
        return NULL;
    pthread_mutex_lock(&guard->saving);
    interrupt_obey(signal_number);
}

bool interrupt_guard_start(InterruptGuard *guard)
{
    *guard = (InterruptGuard){.signals = interrupt_block(), .saving = PTHREAD_MUTEX_INITIALIZER};
    sigaddset(&guard->signals, DISMISS);
    pthread_sigmask(SIG_BLOCK, &guard->signals, NULL);
    int error = pthread_create(&guard->listener, NULL, listen_for_signals, guard);
    return !error || terminal_fail("cannot start a thread: %s", strerror(error));
}

void interrupt_guard_stop(InterruptGuard *guard)
{
    pthread_kill(guard->listener, DISMISS);
    pthread_join(guard->listener, NULL);
}
