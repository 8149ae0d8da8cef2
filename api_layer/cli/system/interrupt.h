/* Ctrl+C, and its kin, end the command at once, except in the middle of a save: that would leave a partial file. */
#pragma once

#include <pthread.h>
#include <signal.h>
#include <stdbool.h>

typedef struct {
    sigset_t signals;
    pthread_mutex_t saving; /* hold it to put the end off */
    pthread_t listener;
} InterruptGuard;

/* Blocks the signals that ask a program to end, but not those that it was told to ignore, as under nohup. */
sigset_t interrupt_block(void);

/* Ends the process by that signal, so that a shell sees what happened. */
_Noreturn void interrupt_obey(int signal_number);

/* Call it before any other thread starts, since threads inherit what is blocked. Reports a failure. */
bool interrupt_guard_start(InterruptGuard *guard);
void interrupt_guard_stop(InterruptGuard *guard);
