#include "api_layer/cli/batch/worker_pool.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/clock.h"
#include "api_layer/cli/system/interrupt.h"
#include "api_layer/cli/system/memory.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
    Worker worker;
    const char *model; /* NULL while it is idle */
    double deadline;
} Seat;

typedef struct {
    const Task *task;
    const TextList *models;
    Progress *progress;
    double timeout_seconds;
    Seat *seats;
    struct pollfd *watched; /* one for each seat, then the signals */
    size_t seat_count, next_model;
    bool halted;
    int interruption;
} Pool;

/* Returns whether anybody is at work. */
static bool hand_out_models(Pool *pool)
{
    bool busy = false;
    for (size_t i = 0; i < pool->seat_count; i++) {
        Seat *seat = &pool->seats[i];
        if (!seat->model && !pool->halted && pool->next_model < pool->models->count) {
            pool->halted = !seat->worker.process && !worker_start(&seat->worker, pool->task, pool->models);
            if (!pool->halted) {
                seat->model = pool->models->items[pool->next_model];
                seat->deadline = clock_seconds() + pool->timeout_seconds;
                worker_send(&seat->worker, pool->next_model++);
            }
        }
        pool->watched[i] = (struct pollfd){.fd = seat->model ? seat->worker.socket : -1, .events = POLLIN};
        busy |= seat->model != NULL;
    }
    return busy;
}

static void wait_for_news(Pool *pool)
{
    double deadline = INFINITY;
    for (size_t i = 0; i < pool->seat_count; i++)
        if (pool->seats[i].model)
            deadline = fmin(deadline, pool->seats[i].deadline);
    int milliseconds = isinf(deadline) ? -1 : (int)fmax(0, ceil(1000 * (deadline - clock_seconds())));
    poll(pool->watched, pool->seat_count + 1, milliseconds);
    struct signalfd_siginfo received;
    if (read(pool->watched[pool->seat_count].fd, &received, sizeof received) == sizeof received)
        pool->interruption = (int)received.ssi_signo;
}

/* Returns why the worker gave no answer, as a new string. */
static char *retire_silent_worker(const Pool *pool, Worker *worker, bool overran)
{
    int status = worker_stop(worker, overran);
    if (overran)
        return memory_format("timed out after %g s; raise --timeout to give it longer", pool->timeout_seconds);
    if (WIFSIGNALED(status))
        return memory_format("its worker crashed (%s)", strsignal(WTERMSIG(status)));
    return memory_format("its worker ended with status %d", WEXITSTATUS(status));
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

static void collect(Pool *pool, Seat *seat, bool has_news)
{
    Outcome outcome;
    progress_hide(pool->progress);
    if (has_news && worker_receive(&seat->worker, &outcome)) {
        char *message = worker_relay(&seat->worker);
        pool->halted |= outcome == OUTCOME_HOPELESS;
        progress_record(pool->progress, seat->model, outcome == OUTCOME_DONE ? NULL : cause_in(message, seat->model));
        free(message);
    } else {
        char *cause = retire_silent_worker(pool, &seat->worker, !has_news);
        terminal_fail("%s: %s", seat->model, cause);
        progress_record(pool->progress, seat->model, cause);
        free(cause);
    }
    seat->model = NULL;
}

static bool dismiss_workers(Pool *pool)
{
    bool clean = true;
    progress_hide(pool->progress);
    for (Seat *seat = pool->seats; seat < pool->seats + pool->seat_count; seat++)
        if (seat->worker.process)
            clean &= worker_stop(&seat->worker, seat->model != NULL) == 0;
    return clean;
}

bool worker_pool_run(const Options *options, const Task *task, const TextList *models, Progress *progress)
{
    sigset_t signals = interrupt_block();
    int signal_file = signalfd(-1, &signals, SFD_NONBLOCK);
    if (signal_file < 0)
        return terminal_fail("cannot listen for signals: %s", strerror(errno));
    Pool pool = {.task = task, .models = models, .progress = progress};
    pool.timeout_seconds = number_or(options->timeout, INFINITY);
    pool.seat_count = options->jobs ? options->jobs : 1;
    pool.seats = memory_array(pool.seat_count, sizeof *pool.seats);
    pool.watched = memory_array(pool.seat_count + 1, sizeof *pool.watched);
    pool.watched[pool.seat_count] = (struct pollfd){.fd = signal_file, .events = POLLIN};

    while (!pool.interruption && hand_out_models(&pool)) {
        wait_for_news(&pool);
        double now = clock_seconds();
        for (size_t i = 0; i < pool.seat_count && !pool.interruption; i++)
            if (pool.seats[i].model && (pool.watched[i].revents || now >= pool.seats[i].deadline))
                collect(&pool, &pool.seats[i], pool.watched[i].revents != 0);
    }
    bool clean = dismiss_workers(&pool);
    if (pool.interruption)
        interrupt_obey(pool.interruption);
    free(pool.seats);
    free(pool.watched);
    close(signal_file);
    return clean;
}
