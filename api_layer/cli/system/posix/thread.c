#include "api_layer/cli/system/thread.h"

#include <pthread.h>
#include <stdlib.h>

struct Thread {
    pthread_t id;
};

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;

Thread *thread_start(void *(*run)(void *user), void *user)
{
    Thread *thread = malloc(sizeof *thread);
    if (thread && pthread_create(&thread->id, NULL, run, user) == 0)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread)
{
    if (thread)
        pthread_join(thread->id, NULL);
    free(thread);
}

void thread_lock(void)
{
    pthread_mutex_lock(&mutex);
}

void thread_unlock(void)
{
    pthread_mutex_unlock(&mutex);
}
