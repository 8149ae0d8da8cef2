/* What a worker process needs, where Linux offers more than POSIX. */
#pragma once

/* The descriptor of an empty file that no folder lists, or -1. */
int worker_kit_open_file(void);

/* Has this process told to end when its parent does. */
void worker_kit_end_with_parent(void);
