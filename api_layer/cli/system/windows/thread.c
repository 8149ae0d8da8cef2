#include "api_layer/cli/system/thread.h"

#include <stdlib.h>
#include <windows.h>

struct Thread {
    void *(*run)(void *user);
    void *user;
    HANDLE handle;
};

static SRWLOCK mutex = SRWLOCK_INIT;

static DWORD WINAPI enter(void *argument)
{
    const Thread *thread = argument;
    thread->run(thread->user);
    return 0;
}

Thread *thread_start(void *(*run)(void *user), void *user)
{
    Thread *thread = malloc(sizeof *thread);
    if (!thread)
        return NULL;
    *thread = (Thread){run, user, NULL};
    if ((thread->handle = CreateThread(NULL, 0, enter, thread, 0, NULL)))
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread)
{
    if (!thread)
        return;
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

void thread_lock(void)
{
    AcquireSRWLockExclusive(&mutex);
}

void thread_unlock(void)
{
    ReleaseSRWLockExclusive(&mutex);
}
