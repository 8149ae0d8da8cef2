/* A process that takes one model after another, so that a crash or a hang costs only the model in hand. */
#pragma once

#include "api_layer/cli/system/text_list.h"

#include <stdbool.h>
#include <sys/types.h>

/* OUTCOME_HOPELESS: no other model can do better, as when there is no GL. */
typedef enum { OUTCOME_DONE, OUTCOME_FAILED, OUTCOME_HOPELESS } Outcome;

/* What a worker does, in its own process. `close` is called only after an `open` that succeeded. */
typedef struct {
    bool (*open)(void *user);
    Outcome (*run)(const char *model, void *user);
    void (*close)(void *user);
    void *user;
} Task;

typedef struct {
    pid_t process; /* 0 when there is none */
    int socket;
    int output, messages; /* its standard output and error, held back so that workers' lines never mix */
} Worker;

/* Forks, so the caller must have no GL context and no threads. Reports a failure. */
bool worker_start(Worker *worker, const Task *task, const TextList *models);

void worker_send(const Worker *worker, size_t model_index);

/* Call it once the socket is readable. False means that the worker has died. */
bool worker_receive(const Worker *worker, Outcome *outcome);

/* Prints what the worker has printed since the last call. Returns the last line of its messages, as a new string. */
char *worker_relay(const Worker *worker);

/* Ends it, by signal if it is `busy`, and relays its last words. Returns its status, as waitpid gives it. */
int worker_stop(Worker *worker, bool busy);
