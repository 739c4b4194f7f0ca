#include "tool/edit/process.h"

#if !defined(_WIN32)

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

static bool open_pipe(int ends[2]) {
    return pipe(ends) == 0 && fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 &&
           fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

static void close_if_open(int descriptor) {
    if (descriptor >= 0) (void)close(descriptor);
}

/* Gives an error's number, or 0. */
static int spawn_worker(pid_t *child, const char *program, int input, int output) {
    char *const words[] = {(char *)program, (char[]){"edit"}, (char[]){"."}, (char[]){"--worker"},
                           NULL};
    posix_spawn_file_actions_t files;
    int error = posix_spawn_file_actions_init(&files);
    if (error) return error;
    error = posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    if (!error) error = posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    if (!error) error = posix_spawn(child, program, &files, NULL, words, environ);
    posix_spawn_file_actions_destroy(&files);
    return error;
}

bool edit_start_worker(edit_process *process, const char *program) {
    int input[2] = {-1, -1};
    int output[2] = {-1, -1};
    pid_t child = 0;
    const int error = open_pipe(input) && open_pipe(output)
                          ? spawn_worker(&child, program, input[0], output[1])
                          : errno;
    close_if_open(input[0]);
    close_if_open(output[1]);
    *process = (edit_process){child, input[1], output[0]};
    if (child && !error) return true;
    close_if_open(input[1]);
    close_if_open(output[0]);
    errno = error;
    return false;
}

/* civetweb has had SIGPIPE ignored. */
bool edit_write_to(const edit_process *process, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = write((int)process->input, bytes + done, size - done);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

bool edit_read_from(const edit_process *process, unsigned milliseconds, char *bytes, size_t *size) {
    const size_t room = *size;
    *size = 0;
    struct pollfd wanted = {.fd = (int)process->output, .events = POLLIN};
    if (poll(&wanted, 1, (int)milliseconds) <= 0) return true;
    const ssize_t count = read(wanted.fd, bytes, room);
    if (count > 0) *size = (size_t)count;
    return count > 0 || (count < 0 && errno == EINTR);
}

bool edit_end_process(const edit_process *process, gasi_writer *how) {
    int status = 0;
    (void)kill((pid_t)process->id, SIGKILL);
    while (waitpid((pid_t)process->id, &status, 0) < 0 && errno == EINTR) {
    }
    (void)close((int)process->input);
    (void)close((int)process->output);
    if (WIFSIGNALED(status))
        gasi_write(how, "%s", strsignal(WTERMSIG(status)));
    else
        gasi_write(how, "exit status %d", WEXITSTATUS(status));
    return status == 0;
}

FILE *edit_become_worker(void) {
    enum { NICENESS = 5 };
    (void)setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
    const int output = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    return output >= 0 && dup2(STDERR_FILENO, STDOUT_FILENO) >= 0 ? fdopen(output, "wb") : NULL;
}

static void *wait_for_end_of_input(void *unused) {
    (void)unused;
    char byte;
    ssize_t count;
    do
        count = read(STDIN_FILENO, &byte, 1);
    while (count > 0 || (count < 0 && errno == EINTR));
    _exit(1);
}

bool edit_end_with_input(void) {
    pthread_t thread;
    return pthread_create(&thread, NULL, wait_for_end_of_input, NULL) == 0 &&
           pthread_detach(thread) == 0;
}

#endif
