/* Ctrl+C, and its kin, end the command at once. The library holds them back from a thread that is saving until it has
 * removed its partial file, so they must reach no other thread. One thread saves at a time. */
#pragma once

/* Call it on the main thread. From then on, other threads pass these signals on to it. */
void interrupt_route_to_main_thread(void);

/* Another thread calls these around a save of its own. In between, the signals are passed to it instead. */
void interrupt_borrow(void);
void interrupt_give_back(void);

/* Holds them back, while there are workers to stop first. Returns the channel that they then arrive on, or -1. */
int interrupt_hold(void);

/* The signal that has arrived on that channel, or 0. */
int interrupt_take(int channel);

/* Closes the channel and lets them through again. */
void interrupt_release(int channel);

/* Ends the process by that signal, so that a shell sees what happened. */
_Noreturn void interrupt_obey(int signal_number);
