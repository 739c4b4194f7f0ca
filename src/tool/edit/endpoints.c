/* Which request goes where: to an endpoint, or to a file of the page. */
#include "serve/serve.h"
#include "tool/edit/server.h"

static const struct {
    const char *path;
    edit_endpoint *run;
} ENDPOINTS[] = {
    {"api/ask", edit_ask},       {"api/games", edit_games}, {"api/check", edit_check},
    {"api/files", edit_files},   {"api/names", edit_names}, {"api/save", edit_save},
    {"api/schema", edit_schema},
};

/* These are done in a worker. */
static const struct {
    const char *path;
    edit_endpoint *run;
} WORK[] = {{"api/run", edit_run}, {"api/simulate", edit_simulate}};

edit_endpoint *edit_find_work(const char *path) {
    for (size_t i = 0; i < GASI_COUNT(WORK); i++)
        if (strcmp(path, WORK[i].path) == 0) return WORK[i].run;
    return NULL;
}

static int send_page_file(struct mg_connection *connection, const char *folder, const char *name) {
    char path[4096];
    gas_blob file;
    if (!edit_is_plain_path(name) ||
        gasi_print(path, sizeof path, "%s/%s", folder, name) >= sizeof path ||
        gas_read_file(path, NULL, &file, NULL) != GAS_OK)
        return gasi_send_text(connection, 404, "The editor has no such page.\n");
    gasi_send_head(connection, 200, mg_get_builtin_mime_type(name), file.size);
    mg_write(connection, file.data, file.size);
    gas_blob_free(&file);
    return 200;
}

int edit_answer(struct mg_connection *connection, const char *path, void *project) {
    const char *method = mg_get_request_info(connection)->request_method;
    if (strcmp(method, "GET") == 0)
        return send_page_file(connection, ((const edit_project *)project)->page,
                              *path ? path : "index.html");
    if (strcmp(method, "POST") != 0)
        return gasi_send_text(connection, 405, "The editor takes only GET and POST.\n");
    for (size_t i = 0; i < GASI_COUNT(ENDPOINTS); i++)
        if (strcmp(path, ENDPOINTS[i].path) == 0)
            return edit_serve_call(connection, project, path, ENDPOINTS[i].run);
    if (edit_find_work(path)) return edit_serve_call(connection, project, path, edit_delegate);
    return gasi_send_text(connection, 404, "The editor has no such endpoint.\n");
}
