/* Windows has no fork, so a worker is this program started again, with the same command line. A variable of its
 * environment tells it so. It reads texts from its standard input: the task's state, and then models and answers. */
#include "api_layer/cli/system/worker.h"

#include "api_layer/cli/output/terminal.h"
#include "api_layer/cli/system/memory.h"
#include "api_layer/cli/system/windows/failure.h"
#include "api_layer/cli/system/windows/stop.h"

#include <math.h>
#include <stdlib.h>

/* A worker's message wakes the main process at once. Its death, or Ctrl+C, is seen within this time. */
static const double LONGEST_WAIT_SECONDS = 0.05;
enum { GRACE_MILLISECONDS = 3000 };
static const char VARIABLE[] = "STRATA_WORKER";

struct Worker {
    const Task *task;
    const TextList *models;
    const char *model; /* NULL while it is idle */
    HANDLE process;
    HANDLE job;              /* closing it ends the worker, as the death of the main process does */
    HANDLE stop;             /* an event that asks it to end */
    HANDLE orders, replies;  /* pipes */
    HANDLE output, messages; /* files, held back so that workers' lines never mix */
};

/* What a worker sends; a question's text follows. */
typedef struct {
    enum { MESSAGE_OUTCOME, MESSAGE_QUESTION } kind;
    Outcome outcome;
} Message;

static HANDLE news;         /* an event that all workers share */
static HANDLE pipe_to_main; /* NULL in the main process */
static size_t own_number;

static bool receive(HANDLE pipe, void *bytes, size_t size)
{
    DWORD count = 0;
    for (size_t done = 0; done < size; done += count)
        if (!ReadFile(pipe, (char *)bytes + done, (DWORD)(size - done), &count, NULL))
            return false;
    return true;
}

static void transmit(HANDLE pipe, const void *bytes, size_t size)
{
    WriteFile(pipe, bytes, (DWORD)size, &(DWORD){0}, NULL);
}

static void send_text(HANDLE pipe, const char *text)
{
    const size_t size = strlen(text) + 1;
    transmit(pipe, &size, sizeof size);
    transmit(pipe, text, size);
}

/* A new string, or NULL if the other side has gone. */
static char *receive_text(HANDLE pipe)
{
    size_t size;
    char *text = receive(pipe, &size, sizeof size) ? memory_array(size, 1) : NULL;
    if (text && receive(pipe, text, size))
        return text;
    free(text);
    return NULL;
}

static char *receive_order(void)
{
    return receive_text(GetStdHandle(STD_INPUT_HANDLE));
}

static void reply(Message message)
{
    fflush(NULL);
    transmit(pipe_to_main, &message, sizeof message);
    SetEvent(news);
}

bool worker_is_this_process(void)
{
    return pipe_to_main;
}

size_t worker_number(void)
{
    return own_number;
}

char *worker_ask(const Task *task, const char *model, const char *question)
{
    if (!pipe_to_main)
        return task->answer(model, question, task->user);
    reply((Message){.kind = MESSAGE_QUESTION});
    send_text(pipe_to_main, question);
    char *answer = receive_order();
    if (!answer)
        _Exit(EXIT_FAILURE);
    return answer;
}

static DWORD WINAPI await_stop(void *event)
{
    if (WaitForSingleObject(event, INFINITE) == WAIT_OBJECT_0)
        stop_as_if_interrupted();
    return 0;
}

void worker_serve_if_asked(const Task *task)
{
    const char *asked = getenv(VARIABLE);
    size_t state_count = 0;
    HANDLE stop;
    if (!asked || sscanf(asked, "%p %p %p %zu %zu", &pipe_to_main, &news, &stop, &own_number, &state_count) != 5)
        return;
    CloseHandle(CreateThread(NULL, 0, await_stop, stop, 0, NULL));
    SetHandleInformation(pipe_to_main, HANDLE_FLAG_INHERIT, 0);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); /* A crash must wait for no click. */
    TextList state = {0};
    for (char *text; state.count < state_count && (text = receive_order()); free(text))
        text_list_add(&state, text);
    task->restore(&state, task->user);
    text_list_clear(&state);
    const bool opened = task->open(task->user);
    for (char *model; (model = receive_order()); free(model))
        reply((Message){.outcome = opened ? task->run(model, task->user) : OUTCOME_FATAL});
    if (opened)
        task->close(task->user);
    exit(EXIT_SUCCESS);
}

static void close_handles(const HANDLE *handles, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (handles[i])
            CloseHandle(handles[i]);
}

static void free_worker(Worker *worker)
{
    const HANDLE all[] = {worker->process, worker->job,    worker->stop,    worker->orders,
                          worker->replies, worker->output, worker->messages};
    close_handles(all, sizeof all / sizeof *all);
    free(worker);
}

static bool create_temporary_file(HANDLE *file)
{
    wchar_t folder[MAX_PATH + 1], path[MAX_PATH];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"str", 0, path))
        return false;
    HANDLE made = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    *file = made == INVALID_HANDLE_VALUE ? NULL : made;
    return *file;
}

/* The handles are open to inheritance only meanwhile, or a later worker would keep this one's pipes open. */
static bool create_process(Worker *worker, HANDLE its_orders, HANDLE its_replies)
{
    enum { LONGEST_PATH = 32768 };
    static wchar_t program[LONGEST_PATH];
    const HANDLE inherited[] = {its_orders, its_replies, worker->output, worker->messages, news, worker->stop};
    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; i++)
        SetHandleInformation(inherited[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    STARTUPINFOW start = {sizeof start, .dwFlags = STARTF_USESTDHANDLES, .hStdInput = its_orders,
                          .hStdOutput = worker->output, .hStdError = worker->messages};
    PROCESS_INFORMATION made;
    wchar_t *command_line = memory_require(_wcsdup(GetCommandLineW()));
    const bool started = GetModuleFileNameW(NULL, program, LONGEST_PATH) &&
                         CreateProcessW(program, command_line, NULL, NULL, TRUE, 0, NULL, NULL, &start, &made);
    free(command_line);
    if (!started)
        return false;
    for (size_t i = 0; i < sizeof inherited / sizeof *inherited; i++)
        SetHandleInformation(inherited[i], HANDLE_FLAG_INHERIT, 0);
    CloseHandle(made.hThread);
    worker->process = made.hProcess;
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {.BasicLimitInformation.LimitFlags =
                                                       JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    SetInformationJobObject(worker->job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(worker->job, worker->process);
    return true;
}

Worker *worker_start(const Task *task, const TextList *models, size_t number, int interrupts)
{
    enum { PIPE_BYTES = 1 << 16 };
    (void)interrupts;
    Worker *worker = memory_array(1, sizeof *worker);
    *worker =
        (Worker){task, models, .job = CreateJobObjectW(NULL, NULL), .stop = CreateEventW(NULL, TRUE, FALSE, NULL)};
    news = news ? news : CreateEventW(NULL, FALSE, FALSE, NULL);
    TextList state = task->save(task->user);
    HANDLE its[2] = {0};
    bool started = news && worker->stop && CreatePipe(&its[0], &worker->orders, NULL, PIPE_BYTES) &&
                   CreatePipe(&worker->replies, &its[1], NULL, 0) && create_temporary_file(&worker->output) &&
                   create_temporary_file(&worker->messages);
    if (started) {
        char *asked = memory_format("%p %p %p %zu %zu", its[1], news, worker->stop, number, state.count);
        started = SetEnvironmentVariableA(VARIABLE, asked) && create_process(worker, its[0], its[1]);
        free(asked);
    }
    if (!started)
        terminal_fail("cannot start a worker process: %s", failure_of_last_call().text);
    close_handles(its, 2);
    for (size_t i = 0; started && i < state.count; i++)
        send_text(worker->orders, state.items[i]);
    text_list_clear(&state);
    if (!started)
        free_worker(worker);
    return started ? worker : NULL;
}

void worker_send(Worker *worker, size_t model_index)
{
    worker->model = worker->models->items[model_index];
    send_text(worker->orders, worker->model);
}

void worker_wait(Worker *const *workers, size_t count, int interrupts, double seconds)
{
    (void)workers, (void)count, (void)interrupts;
    WaitForSingleObject(news, (DWORD)ceil(1000 * fmax(0, fmin(seconds, LONGEST_WAIT_SECONDS))));
}

WorkerState worker_receive(Worker *worker, Outcome *outcome)
{
    Message message;
    DWORD waiting = 0;
    if (PeekNamedPipe(worker->replies, NULL, 0, NULL, &waiting, NULL) && !waiting)
        return WORKER_BUSY;
    const bool heard = receive(worker->replies, &message, sizeof message);
    char *question = heard && message.kind == MESSAGE_QUESTION ? receive_text(worker->replies) : NULL;
    if (question) {
        char *answer = worker->task->answer(worker->model, question, worker->task->user);
        send_text(worker->orders, answer);
        free(answer);
        free(question);
        return WORKER_BUSY;
    }
    const bool alive = heard && message.kind == MESSAGE_OUTCOME;
    worker->model = NULL;
    *outcome = alive ? message.outcome : OUTCOME_FAILED;
    return alive ? WORKER_DONE : WORKER_DEAD;
}

/* Gives the messages that it held, as a new string. The worker shares the file's position, and is waiting, so it goes
 * on from the start of an empty file. */
static char *drain(HANDLE file, FILE *stream)
{
    char bytes[BUFSIZ], *text = memory_copy("");
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    for (DWORD size; ReadFile(file, bytes, sizeof bytes, &size, NULL) && size;) {
        fwrite(bytes, 1, size, stream);
        if (stream == stderr)
            memory_append(&text, bytes, size);
    }
    fflush(stream);
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    SetEndOfFile(file);
    return text;
}

char *worker_relay(const Worker *worker)
{
    char *messages = drain(worker->messages, stderr);
    free(drain(worker->output, stdout));
    messages[strlen(messages) - (*messages != '\0')] = '\0';
    const char *newline = strrchr(messages, '\n'), *last = newline ? newline + 1 : messages;
    return memmove(messages, last, strlen(last) + 1);
}

bool worker_stop(Worker *worker, char ending[ENDING_BYTES])
{
    const DWORD first_exception = 0x80000000;
    CloseHandle(worker->orders);
    worker->orders = NULL;
    /* It gets a moment to remove its drafts. */
    if (worker->model && SetEvent(worker->stop) &&
        WaitForSingleObject(worker->process, GRACE_MILLISECONDS) != WAIT_OBJECT_0)
        TerminateProcess(worker->process, EXIT_FAILURE);
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(worker->process, INFINITE);
    GetExitCodeProcess(worker->process, &status);
    free(worker_relay(worker));
    free_worker(worker);
    snprintf(ending, ENDING_BYTES, status >= first_exception ? "crashed (exception 0x%08lX)" : "ended with status %lu",
             status);
    return status == 0;
}
