#include "core/paths.h"
#include "tool/edit/process.h"

#if defined(_WIN32)

#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>

/* A pipe cannot be waited on, only looked at. So it is large, to fill while its reader sleeps. */
enum { PIPE_BYTES = 1 << 20, LOOK_MILLISECONDS = 5, WATCH_MILLISECONDS = 100 };

static void close_if_open(HANDLE handle) {
    if (handle) (void)CloseHandle(handle);
}

/* NULL if there is none, as when the command has no console. */
static HANDLE inheritable_copy(HANDLE handle) {
    HANDLE self = GetCurrentProcess();
    HANDLE copy = NULL;
    if (!handle || handle == INVALID_HANDLE_VALUE) return NULL;
    return DuplicateHandle(self, handle, self, &copy, 0, TRUE, DUPLICATE_SAME_ACCESS) ? copy : NULL;
}

/* `streams` are its input, its output and, unless NULL, its errors. It inherits nothing else, or it
 * could keep a socket of the server's open. NULL on failure. */
static HANDLE spawn_worker(const gasi_wide_path *program, HANDLE streams[3]) {
    wchar_t words[] = L"gaskit edit . --worker";
    uint64_t room[32];
    SIZE_T size = sizeof room;
    STARTUPINFOEXW start = {.StartupInfo = {.cb = sizeof start,
                                            .dwFlags = STARTF_USESTDHANDLES,
                                            .hStdInput = streams[0],
                                            .hStdOutput = streams[1],
                                            .hStdError = streams[2]},
                            .lpAttributeList = (void *)room};
    if (!InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size)) return NULL;
    PROCESS_INFORMATION made = {0};
    if (UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                                  streams, (streams[2] ? 3 : 2) * sizeof *streams, NULL, NULL) &&
        CreateProcessW(program->text, words, NULL, NULL, TRUE, EXTENDED_STARTUPINFO_PRESENT, NULL,
                       NULL, &start.StartupInfo, &made))
        (void)CloseHandle(made.hThread);
    DeleteProcThreadAttributeList(start.lpAttributeList);
    return made.hProcess;
}

bool edit_start_worker(edit_process *process, const char *program) {
    gasi_wide_path wide;
    if (!gasi_widen_path(program, &wide)) return false;
    HANDLE input = NULL;
    HANDLE output = NULL;
    HANDLE streams[3] = {NULL, NULL, inheritable_copy(GetStdHandle(STD_ERROR_HANDLE))};
    const bool has_pipes =
        CreatePipe(&streams[0], &input, NULL, PIPE_BYTES) &&
        CreatePipe(&output, &streams[1], NULL, PIPE_BYTES) &&
        SetHandleInformation(streams[0], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT) &&
        SetHandleInformation(streams[1], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    HANDLE child = has_pipes ? spawn_worker(&wide, streams) : NULL;
    if (!child) gasi_fail_as_windows_did();
    for (size_t i = 0; i < 3; i++)
        close_if_open(streams[i]);
    *process = (edit_process){(intptr_t)child, (intptr_t)input, (intptr_t)output};
    if (child) return true;
    close_if_open(input);
    close_if_open(output);
    return false;
}

bool edit_write_to(const edit_process *process, const char *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        DWORD count = size - done < PIPE_BYTES ? (DWORD)(size - done) : PIPE_BYTES;
        if (!WriteFile((HANDLE)process->input, bytes + done, count, &count, NULL)) return false;
        done += count;
    }
    return true;
}

bool edit_read_from(const edit_process *process, unsigned milliseconds, char *bytes, size_t *size) {
    HANDLE pipe = (HANDLE)process->output;
    const DWORD room = *size < PIPE_BYTES ? (DWORD)*size : PIPE_BYTES;
    const ULONGLONG deadline = GetTickCount64() + milliseconds;
    DWORD count = 0;
    *size = 0;
    while (PeekNamedPipe(pipe, NULL, 0, NULL, &count, NULL)) {
        if (count && !ReadFile(pipe, bytes, count < room ? count : room, &count, NULL)) break;
        *size = count;
        if (count || GetTickCount64() >= deadline) return true;
        Sleep(LOOK_MILLISECONDS);
    }
    /* It closes its output a moment before it has an exit status. */
    return WaitForSingleObject((HANDLE)process->id, milliseconds) == WAIT_TIMEOUT;
}

bool edit_end_process(const edit_process *process, gasi_writer *how) {
    HANDLE child = (HANDLE)process->id;
    DWORD status = 1;
    (void)TerminateProcess(child, 1);
    (void)WaitForSingleObject(child, INFINITE);
    (void)GetExitCodeProcess(child, &status);
    (void)CloseHandle(child);
    (void)CloseHandle((HANDLE)process->input);
    (void)CloseHandle((HANDLE)process->output);
    if (status >> 31)
        gasi_write(how, "exception 0x%lX", status);
    else
        gasi_write(how, "exit status %lu", status);
    return status == 0;
}

FILE *edit_become_worker(void) {
    (void)SetPriorityClass(GetCurrentProcess(), BELOW_NORMAL_PRIORITY_CLASS);
    /* The page tells of a crash, so no dialog need. */
    (void)SetErrorMode(GetErrorMode() | SEM_NOGPFAULTERRORBOX);
    (void)_setmode(_fileno(stdin), _O_BINARY);
    const int output = _dup(_fileno(stdout));
    if (output < 0 || _dup2(_fileno(stderr), _fileno(stdout)) != 0) return NULL;
    return _fdopen(output, "wb");
}

/* It only looks. A read that waited would hold up a plugin's C runtime, which asks about the same
 * handle as it starts. */
static unsigned __stdcall wait_for_end_of_input(void *input) {
    while (PeekNamedPipe(input, NULL, 0, NULL, NULL, NULL))
        Sleep(WATCH_MILLISECONDS);
    (void)TerminateProcess(GetCurrentProcess(), 1);
    return 0;
}

bool edit_end_with_input(void) {
    const uintptr_t thread =
        _beginthreadex(NULL, 0, wait_for_end_of_input, GetStdHandle(STD_INPUT_HANDLE), 0, NULL);
    return thread && CloseHandle((HANDLE)thread);
}

#endif
