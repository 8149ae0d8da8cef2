#include "api_layer/cli/system/interrupt.h"

#include "api_layer/cli/system/posix/ending_signals.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

static pthread_t main_thread;

void interrupt_obey(int signal_number)
{
    sigset_t only;
    sigemptyset(&only);
    sigaddset(&only, signal_number);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    pthread_sigmask(SIG_UNBLOCK, &only, NULL);
    _Exit(128 + signal_number);
}

static void end_on_main_thread(int signal_number)
{
    if (pthread_equal(pthread_self(), main_thread))
        interrupt_obey(signal_number);
    pthread_kill(main_thread, signal_number);
}

void interrupt_route_to_main_thread(void)
{
    main_thread = pthread_self();
    const struct sigaction action = {
        .sa_handler = end_on_main_thread, .sa_mask = ending_signals_heeded(), .sa_flags = SA_RESTART};
    for (size_t i = 0; i < ENDING_COUNT; i++)
        if (sigismember(&action.sa_mask, ENDINGS[i]))
            sigaction(ENDINGS[i], &action, NULL);
}
