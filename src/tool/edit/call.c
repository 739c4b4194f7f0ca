/* One call of an endpoint: its body, its reply, and its failure. */
#include "serve/serve.h"
#include "tool/edit/server.h"

enum { MOST_BODY_BYTES = 64 << 20 };

static void open_reply(edit_call *call) {
    call->text.bytes.count = 0;
    call->text.failed = false;
    call->reply = (gasi_json_writer){.buffer = &call->text};
    gasi_json_open_object(&call->reply, NULL);
}

static gasi_slice close_reply(edit_call *call) {
    gasi_json_close_object(&call->reply);
    gasi_append_text(&call->text, "\n");
    if (!call->text.failed) return gasi_buffer_text(&call->text);
    call->status = 500;
    return gasi_slice_of("{\"error\":\"out of memory\",\"status\":500}\n");
}

void edit_fail(edit_call *call, int status, const char *format, ...) {
    if (call->status != 200) return;
    char message[1024];
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(message, sizeof message, format, arguments);
    va_end(arguments);
    call->status = status;
    open_reply(call);
    gasi_json_string(&call->reply, "error", message);
    gasi_json_count(&call->reply, "status", (uint64_t)status);
}

bool edit_send_text(edit_call *call, gasi_slice lines) {
    if (call->pipe)
        return fwrite(lines.text, 1, lines.length, call->pipe) == lines.length &&
               fflush(call->pipe) == 0;
    if (!call->streaming)
        gasi_send_head(call->connection, 200, "application/x-ndjson", GASI_CHUNKED);
    call->streaming = true;
    return mg_send_chunk(call->connection, lines.text, (unsigned)lines.length) > 0 &&
           !tool_is_interrupted();
}

bool edit_send_line(edit_call *call) {
    const bool is_wanted = edit_send_text(call, close_reply(call));
    open_reply(call);
    return is_wanted;
}

/* A worker has only the one call. */
void edit_lock(const edit_call *call) {
    if (call->connection) mg_lock_context(mg_get_context(call->connection));
}

void edit_unlock(const edit_call *call) {
    if (call->connection) mg_unlock_context(mg_get_context(call->connection));
}

static size_t read_some(void *buffer, size_t size, void *connection) {
    const int count = mg_read(connection, buffer, size);
    return count < 0 ? (size_t)-1 : (size_t)count;
}

static bool read_body(edit_call *call) {
    const long long size = mg_get_request_info(call->connection)->content_length;
    if (size < 0 || size > MOST_BODY_BYTES) {
        edit_fail(call, 413, "a request needs a Content-Length, of at most 64 MiB");
        return false;
    }
    json_error_t error;
    call->body = json_load_callback(read_some, call->connection, JSON_ALLOW_NUL, &error);
    if (json_is_object(call->body)) return true;
    edit_fail(call, 400, "the request is not a JSON object%s%s", call->body ? "" : ": ",
              call->body ? "" : error.text);
    return false;
}

static void send_reply(edit_call *call) {
    const gasi_slice text = close_reply(call);
    if (call->streaming) {
        mg_send_chunk(call->connection, text.text, (unsigned)text.length);
        mg_send_chunk(call->connection, "", 0);
        return;
    }
    gasi_send_head(call->connection, call->status, "application/json", text.length);
    mg_write(call->connection, text.text, text.length);
}

typedef struct work {
    edit_call *call;
    edit_endpoint *run;
} work;

static void *read_and_run(void *user) {
    const work *given = user;
    if (read_body(given->call)) given->run(given->call);
    /* Freeing a deep body takes as much stack as reading it. */
    json_decref(given->call->body);
    return NULL;
}

static void open_call(edit_call *call, edit_project *project) {
    *call = (edit_call){.content = {.allow_native = !project->plugin,
                                    .read_file = edit_read_for_loader,
                                    .user = call},
                        .arena.memory = &call->memory,
                        .project = project,
                        .text.memory = &call->memory,
                        .problems.memory = &call->memory,
                        .status = 200};
    gasi_memory_init(&call->memory, (gas_allocator){0}, NULL);
    open_reply(call);
}

static void close_call(edit_call *call) {
    gasi_buffer_free(&call->text);
    gasi_buffer_free(&call->problems);
    gasi_arena_free(&call->arena);
}

int edit_serve_call(struct mg_connection *connection, edit_project *project, const char *endpoint,
                    edit_endpoint *run) {
    edit_call call;
    open_call(&call, project);
    call.endpoint = endpoint;
    call.connection = connection;
    /* civetweb's own threads may have as little as 100 KB, which nested content overruns. */
    if (!tool_run_with_full_stack(read_and_run, &(work){&call, run}))
        edit_fail(&call, 500, "the system will not start another thread");
    send_reply(&call);
    close_call(&call);
    return call.status;
}

void edit_pipe_call(FILE *pipe, json_t *body, edit_project *project, edit_endpoint *run) {
    edit_call call;
    open_call(&call, project);
    call.pipe = pipe;
    call.body = body;
    run(&call);
    edit_send_line(&call);
    close_call(&call);
}
