#include "api_layer/cli/system/worker.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/interrupt.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/system/posix/worker_kit.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

/* How long a worker that was told to end may take over the save that it is in. */
enum { GRACE_MILLISECONDS = 3000 };

struct Worker {
    const Task *task;
    const TextList *models;
    const char *model; /* NULL while it is idle */
    pid_t process;
    int socket;
    int output, messages; /* its standard output and error, held back so that workers' lines never mix */
};

/* What a worker sends; a question's text follows. What it gets is a model's index, or an answer's text. */
typedef struct {
    enum { MESSAGE_OUTCOME, MESSAGE_QUESTION } kind;
    Outcome outcome;
} Message;

/* -1 in the main process. */
static int socket_to_main = -1;
static size_t own_number;

static bool receive(int socket, void *bytes, size_t size)
{
    return !size || recv(socket, bytes, size, MSG_WAITALL) == (ssize_t)size;
}

static void send_text(int socket, const char *text)
{
    const size_t length = strlen(text);
    send(socket, &length, sizeof length, MSG_NOSIGNAL);
    send(socket, text, length, MSG_NOSIGNAL);
}

/* A new string, or NULL if the other side has gone. */
static char *receive_text(int socket)
{
    size_t length;
    char *text = receive(socket, &length, sizeof length) ? memory_array(length + 1, 1) : NULL;
    if (text && receive(socket, text, length))
        return text;
    free(text);
    return NULL;
}

bool worker_is_this_process(void)
{
    return socket_to_main >= 0;
}

size_t worker_number(void)
{
    return own_number;
}

void worker_serve_if_asked(const Task *task)
{
    (void)task;
}

char *worker_ask(const Task *task, const char *model, const char *question)
{
    if (socket_to_main < 0)
        return task->answer(model, question, task->user);
    send(socket_to_main, &(Message){.kind = MESSAGE_QUESTION}, sizeof(Message), MSG_NOSIGNAL);
    send_text(socket_to_main, question);
    char *answer = receive_text(socket_to_main);
    if (!answer)
        _Exit(EXIT_FAILURE); /* The run is over. */
    return answer;
}

static _Noreturn void serve(const Task *task, const TextList *models)
{
    bool opened = task->open(task->user);
    for (size_t index; receive(socket_to_main, &index, sizeof index);) {
        const Message message = {.outcome = opened ? task->run(models->items[index], task->user) : OUTCOME_FATAL};
        fflush(NULL);
        send(socket_to_main, &message, sizeof message, MSG_NOSIGNAL);
    }
    if (opened)
        task->close(task->user);
    exit(EXIT_SUCCESS);
}

static void free_worker(Worker *worker)
{
    close(worker->socket);
    close(worker->output);
    close(worker->messages);
    free(worker);
}

Worker *worker_start(const Task *task, const TextList *models, size_t number, int interrupts)
{
    int ends[2] = {-1, -1};
    Worker *worker = memory_array(1, sizeof *worker);
    *worker =
        (Worker){task, models, .process = -1, .output = worker_kit_open_file(), .messages = worker_kit_open_file()};
    fflush(NULL);
    if (worker->output >= 0 && worker->messages >= 0 && socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0)
        worker->process = fork();
    worker->socket = ends[0];
    if (worker->process == 0) {
        interrupt_release(interrupts);
        worker_kit_end_with_parent();
        dup2(worker->output, STDOUT_FILENO);
        dup2(worker->messages, STDERR_FILENO);
        free_worker(worker);
        socket_to_main = ends[1];
        own_number = number;
        serve(task, models);
    }
    bool started = worker->process > 0 || terminal_fail("cannot start a worker process: %s", strerror(errno));
    close(ends[1]);
    if (!started)
        free_worker(worker);
    return started ? worker : NULL;
}

void worker_send(Worker *worker, size_t model_index)
{
    worker->model = worker->models->items[model_index];
    send(worker->socket, &model_index, sizeof model_index, MSG_NOSIGNAL);
}

void worker_wait(Worker *const *workers, size_t count, int interrupts, double seconds)
{
    struct pollfd *watched = memory_array(count + 1, sizeof *watched);
    for (size_t i = 0; i < count; i++)
        watched[i] = (struct pollfd){.fd = workers[i] && workers[i]->model ? workers[i]->socket : -1, .events = POLLIN};
    watched[count] = (struct pollfd){.fd = interrupts, .events = POLLIN};
    poll(watched, (nfds_t)count + 1, isinf(seconds) ? -1 : (int)fmax(0, ceil(1000 * seconds)));
    free(watched);
}

WorkerState worker_receive(Worker *worker, Outcome *outcome)
{
    Message message;
    if (poll(&(struct pollfd){.fd = worker->socket, .events = POLLIN}, 1, 0) <= 0)
        return WORKER_BUSY;
    const bool heard = receive(worker->socket, &message, sizeof message);
    char *question = heard && message.kind == MESSAGE_QUESTION ? receive_text(worker->socket) : NULL;
    if (question) {
        char *answer = worker->task->answer(worker->model, question, worker->task->user);
        send_text(worker->socket, answer);
        free(answer);
        free(question);
        return WORKER_BUSY;
    }
    const bool alive = heard && message.kind == MESSAGE_OUTCOME;
    worker->model = NULL;
    *outcome = alive ? message.outcome : OUTCOME_FAILED;
    return alive ? WORKER_DONE : WORKER_DEAD;
}

/* The worker shares the file's position, and is waiting, so it goes on from the start of an empty file. */
static void drain(int file, FILE *stream)
{
    char bytes[BUFSIZ];
    lseek(file, 0, SEEK_SET);
    for (ssize_t size; (size = read(file, bytes, sizeof bytes)) > 0;)
        fwrite(bytes, 1, (size_t)size, stream);
    fflush(stream);
    if (ftruncate(file, 0) == 0)
        lseek(file, 0, SEEK_SET);
}

static char *last_line(int file)
{
    char tail[BUFSIZ];
    off_t start = lseek(file, 0, SEEK_END) - (off_t)sizeof tail + 1;
    ssize_t size = pread(file, tail, sizeof tail - 1, start > 0 ? start : 0);
    tail[size > 0 ? size - 1 : 0] = '\0';
    const char *newline = strrchr(tail, '\n');
    return memory_copy(newline ? newline + 1 : tail);
}

char *worker_relay(const Worker *worker)
{
    char *last_message = last_line(worker->messages);
    drain(worker->messages, stderr);
    drain(worker->output, stdout);
    return last_message;
}

bool worker_stop(Worker *worker, char ending[ENDING_BYTES])
{
    shutdown(worker->socket, SHUT_WR);
    if (worker->model) {
        kill(worker->process, SIGTERM);
        if (poll(&(struct pollfd){.fd = worker->socket}, 1, GRACE_MILLISECONDS) <= 0)
            kill(worker->process, SIGKILL);
    }
    int status = 0;
    waitpid(worker->process, &status, 0);
    free(worker_relay(worker));
    free_worker(worker);
    if (WIFSIGNALED(status))
        snprintf(ending, ENDING_BYTES, "crashed (%s)", strsignal(WTERMSIG(status)));
    else
        snprintf(ending, ENDING_BYTES, "ended with status %d", WEXITSTATUS(status));
    return status == 0;
}
