/* What the editor asks of the operating system to have work done in another process. */
#ifndef GASI_EDIT_PROCESS_H
#define GASI_EDIT_PROCESS_H

#include "core/text.h"

#include <stdio.h>

/* The system's handles of a process, and of pipes to its standard input and from its output. */
typedef struct edit_process {
    intptr_t id;
    intptr_t input;
    intptr_t output;
} edit_process;

/* Runs `program edit . --worker`, in this process's folder and with its standard error. No other
 * thread may start a process meanwhile, as that one would get the pipes too. False, with errno set,
 * on failure. */
bool edit_start_worker(edit_process *process, const char *program);
/* False if it has stopped reading. */
bool edit_write_to(const edit_process *process, const char *bytes, size_t size);
/* Waits up to that long for some output, and says how much has come, which may be 0. False once the
 * process has ended and all has been read. */
bool edit_read_from(const edit_process *process, unsigned milliseconds, char *bytes, size_t *size);
/* Kills it, if it is still running. False, with how it ended, unless it had exited with 0. */
bool edit_end_process(const edit_process *process, gasi_writer *how);

/* ---- In the worker ---- */

/* Lowers its priority, and gives a stream of its standard output, or NULL. Whatever else is printed
 * from then on goes to the standard error. */
FILE *edit_become_worker(void);
/* Has it end when its standard input does, so that it cannot outlive the server. */
bool edit_end_with_input(void);

#endif
