/* Endpoints that are done in a process of their own, a worker. A play may never end, and a game's
 * C code may crash; a worker can be killed at any moment, and takes nothing with it.
 *
 * The server writes to the worker's input the endpoint's path and the plugin's, each with its
 * terminator, and the body. It then passes on the lines that come back. */
#include "core/paths.h"
#include "tool/edit/process.h"
#include "tool/edit/server.h"

#include <errno.h>
#include <stdlib.h>

/* Only a write shows that the page has gone, so a silent worker gets an empty line this often. */
enum { PATIENCE_MILLISECONDS = 100 };

static bool send_request(const edit_call *call, const edit_process *worker) {
    const char *plugin = call->project->plugin ? call->project->plugin : "";
    char *body = json_dumps(call->body, JSON_COMPACT);
    const bool sent = body && edit_write_to(worker, call->endpoint, strlen(call->endpoint) + 1) &&
                      edit_write_to(worker, plugin, strlen(plugin) + 1) &&
                      edit_write_to(worker, body, strlen(body));
    free(body);
    return sent;
}

/* Only whole lines go, so that an error can follow. False if nobody wants any more of them. */
static bool pass_lines_on(edit_call *call, const edit_process *worker) {
    gasi_buffer lines = {.memory = &call->memory};
    char part[1 << 14];
    bool is_wanted = true;
    for (size_t size = sizeof part;
         is_wanted && !lines.failed && edit_read_from(worker, PATIENCE_MILLISECONDS, part, &size);
         size = sizeof part) {
        gasi_append(&lines, part, size);
        if (!size) is_wanted = edit_send_line(call);
        if (!size || part[size - 1] != '\n' || lines.failed) continue;
        is_wanted = edit_send_text(call, gasi_buffer_text(&lines));
        lines.bytes.count = 0;
    }
    if (lines.failed) edit_fail(call, 500, "out of memory");
    gasi_buffer_free(&lines);
    return is_wanted;
}

void edit_delegate(edit_call *call) {
    edit_process worker;
    edit_lock(call);
    const bool started = edit_start_worker(&worker, call->project->program);
    const int error = errno;
    edit_unlock(call);
    if (!started) {
        edit_fail(call, 500, "%s cannot be started: %s", call->project->program, strerror(error));
        return;
    }
    const bool is_wanted = !send_request(call, &worker) || pass_lines_on(call, &worker);
    char ending[100];
    gasi_writer writer = gasi_writer_on(ending, sizeof ending);
    const bool finished = edit_end_process(&worker, &writer);
    if (!is_wanted)
        edit_fail(call, 503, "gaskit edit has stopped");
    else if (!finished)
        edit_fail(call, 500, "the play has crashed (%s); the terminal of gaskit edit may say why",
                  ending);
}

static bool read_terminated(char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        const int byte = getchar();
        text[i] = (char)byte;
        if (byte <= 0) return byte == 0;
    }
    return false;
}

static void refuse_plugin(edit_call *call) {
    edit_fail(call, 500, "%s cannot be loaded as a plugin; the terminal of gaskit edit says why",
              call->project->plugin);
}

int edit_work(gasi_arena *arena) {
    char endpoint[100];
    char plugin[GASI_LONGEST_PATH];
    FILE *out = edit_become_worker();
    const bool is_named =
        read_terminated(endpoint, sizeof endpoint) && read_terminated(plugin, sizeof plugin);
    edit_endpoint *run = is_named ? edit_find_work(endpoint) : NULL;
    json_t *body = run ? json_loadf(stdin, JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK, NULL) : NULL;
    if (!body) return tool_error("--worker is for the editor's own use");
    edit_project project = {.root = edit_real_path(arena, "."), .plugin = *plugin ? plugin : NULL};
    const bool is_ready = out && project.root && edit_end_with_input();
    /* Only now, since a plugin may print as it is loaded. */
    if (is_ready && project.plugin && tool_open_plugin(plugin) != TOOL_OK) run = refuse_plugin;
    if (is_ready) edit_pipe_call(out, body, &project, run);
    json_decref(body);
    return is_ready ? TOOL_OK : tool_error("the editor's worker cannot start");
}
