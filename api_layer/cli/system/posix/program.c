#include "api_layer/cli/system/program.h"

#include "api_layer/cli/system/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it. */

struct Program {
    pid_t process;
    int input; /* a socket, since a write to a pipe that nobody reads would end this process */
};

/* The signals that this process holds back are not held back from the new one. Returns 0 or an errno. */
static int spawn(const char *const *arguments, int input, pid_t *process)
{
    posix_spawn_file_actions_t actions;
    posix_spawnattr_t attributes;
    sigset_t none;
    sigemptyset(&none);
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int error = posix_spawnp(process, arguments[0], &actions, &attributes, (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

Program *program_start(const char *const *arguments)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return NULL;
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    Program *program = memory_array(1, sizeof *program);
    program->input = ends[0];
    const int error = spawn(arguments, ends[1], &program->process);
    close(ends[1]);
    if (!error)
        return program;
    close(ends[0]);
    free(program);
    errno = error;
    return NULL;
}

bool program_write(Program *program, const void *bytes, size_t size)
{
    for (const char *at = bytes, *end = at + size; at < end;) {
        const ssize_t sent = send(program->input, at, (size_t)(end - at), MSG_NOSIGNAL);
        if (sent < 0)
            return false;
        at += sent;
    }
    return true;
}

bool program_finish(Program *program)
{
    int status = -1;
    close(program->input);
    waitpid(program->process, &status, 0);
    free(program);
    return status == 0;
}
