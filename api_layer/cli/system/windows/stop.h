/* What Ctrl+C does, for a process that is asked to stop in another way. */
#pragma once

/* Ends the process, or, while interrupts are held, leaves one to be taken. Any thread may call it. */
void stop_as_if_interrupted(void);
