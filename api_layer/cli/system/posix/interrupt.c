#include "api_layer/cli/system/interrupt.h"

#include "api_layer/cli/system/posix/ending_signals.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

static pthread_t main_thread, borrower;
static atomic_bool is_borrowed;
/* A signal may be on its way to a thread that stops listening, so each change of the listener looks here. */
static atomic_int arrived;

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

static void end_on_listener(int signal_number)
{
    arrived = signal_number;
    const pthread_t listener = is_borrowed ? borrower : main_thread;
    if (pthread_equal(pthread_self(), listener))
        interrupt_obey(signal_number);
    pthread_kill(listener, signal_number);
}

static void change_listener(bool borrowed)
{
    is_borrowed = borrowed;
    if (arrived)
        interrupt_obey(arrived);
}

void interrupt_borrow(void)
{
    borrower = pthread_self();
    change_listener(true);
}

void interrupt_give_back(void)
{
    change_listener(false);
}

void interrupt_route_to_main_thread(void)
{
    main_thread = pthread_self();
    const struct sigaction action = {
        .sa_handler = end_on_listener, .sa_mask = ending_signals_heeded(), .sa_flags = SA_RESTART};
    for (size_t i = 0; i < ENDING_COUNT; i++)
        if (sigismember(&action.sa_mask, ENDINGS[i]))
            sigaction(ENDINGS[i], &action, NULL);
}
