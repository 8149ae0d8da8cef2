#include "api_layer/cli/batch/worker_pool.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/clock.h"
#include "api_layer/cli/system/interrupt.h"
#include "api_layer/cli/system/memory.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a worker has in hand. */
typedef struct {
    const char *model; /* NULL while it is idle */
    double deadline;
} Job;

typedef struct {
    const Task *task;
    const TextList *models;
    Progress *progress;
    double timeout_seconds;
    Worker **workers; /* each NULL until it is needed */
    Job *jobs;        /* one for each worker */
    size_t size, next_model;
    bool halted;
    int interrupts;
} Pool;

/* Returns whether any worker is busy, and the soonest deadline. */
static bool hand_out_models(Pool *pool, double *deadline)
{
    bool busy = false;
    *deadline = INFINITY;
    for (size_t i = 0; i < pool->size; i++) {
        Job *job = &pool->jobs[i];
        if (!job->model && !pool->halted && pool->next_model < pool->models->count) {
            if (!pool->workers[i])
                pool->workers[i] = worker_start(pool->task, pool->models, i, pool->interrupts);
            pool->halted = !pool->workers[i];
            if (!pool->halted) {
                *job = (Job){pool->models->items[pool->next_model], clock_seconds() + pool->timeout_seconds};
                worker_send(pool->workers[i], pool->next_model++);
            }
        }
        busy |= job->model != NULL;
        *deadline = fmin(*deadline, job->model ? job->deadline : INFINITY);
    }
    return busy;
}

/* What follows "strata: MODEL: ". */
static const char *cause_in(const char *message, const char *model)
{
    const char *const prefixes[] = {"strata", model};
    for (size_t i = 0; i < sizeof prefixes / sizeof *prefixes; i++) {
        size_t length = strlen(prefixes[i]);
        if (strncmp(message, prefixes[i], length) == 0 && strncmp(message + length, ": ", 2) == 0)
            message += length + 2;
    }
    return message;
}

/* Records the job if it has ended: with an outcome, with the worker's death or at its deadline. */
static void collect(Pool *pool, Worker **worker, Job *job)
{
    Outcome outcome;
    const WorkerState state = worker_receive(*worker, &outcome);
    if (state == WORKER_BUSY && clock_seconds() < job->deadline)
        return;
    progress_hide(pool->progress);
    char *message, ending[ENDING_BYTES];
    if (state == WORKER_DONE) {
        message = worker_relay(*worker);
        pool->halted |= outcome == OUTCOME_FATAL;
    } else {
        worker_stop(*worker, ending);
        *worker = NULL;
        outcome = OUTCOME_FAILED;
        message = state == WORKER_DEAD
                      ? memory_format("its worker %s", ending)
                      : memory_format("timed out after %g s; raise --timeout to give it longer", pool->timeout_seconds);
        terminal_fail("%s: %s", job->model, message);
    }
    progress_record(pool->progress, job->model, outcome == OUTCOME_DONE ? NULL : cause_in(message, job->model));
    free(message);
    job->model = NULL;
}

bool worker_pool_run(const Options *options, const Task *task, const TextList *models, Progress *progress)
{
    Pool pool = {task, models, progress, number_or(options->timeout, INFINITY), .interrupts = interrupt_hold()};
    if (pool.interrupts < 0)
        return terminal_fail("cannot listen for signals: %s", strerror(errno));
    pool.size = options->jobs ? (size_t)options->jobs : 1;
    pool.workers = memory_array(pool.size, sizeof(Worker *));
    pool.jobs = memory_array(pool.size, sizeof *pool.jobs);

    int interruption = 0;
    for (double deadline; !interruption && hand_out_models(&pool, &deadline);) {
        worker_wait(pool.workers, pool.size, pool.interrupts, deadline - clock_seconds());
        interruption = interrupt_take(pool.interrupts);
        for (size_t i = 0; i < pool.size && !interruption; i++)
            if (pool.jobs[i].model)
                collect(&pool, &pool.workers[i], &pool.jobs[i]);
    }
    bool clean = true;
    progress_hide(progress);
    for (size_t i = 0; i < pool.size; i++)
        clean &= !pool.workers[i] || worker_stop(pool.workers[i], (char[ENDING_BYTES]){0});
    if (interruption)
        interrupt_obey(interruption);
    free(pool.workers);
    free(pool.jobs);
    interrupt_release(pool.interrupts);
    return clean;
}
