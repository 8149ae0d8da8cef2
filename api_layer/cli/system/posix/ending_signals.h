/* The signals that ask a program to end. */
#pragma once

#include <signal.h>
#include <stddef.h>

static const int ENDINGS[] = {SIGINT, SIGTERM, SIGHUP};
enum { ENDING_COUNT = sizeof ENDINGS / sizeof *ENDINGS };

/* Not those that the process was told to ignore, as under nohup. */
static inline sigset_t ending_signals_heeded(void)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < ENDING_COUNT; i++) {
        struct sigaction action;
        if (sigaction(ENDINGS[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&signals, ENDINGS[i]);
    }
    return signals;
}
