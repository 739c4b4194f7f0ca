/* The editor's server, as an endpoint sees it.
 *
 * The page posts a JSON object to api/NAME, and an endpoint writes the members of the object that
 * goes back. Endpoints run on the server's threads, beside one another. The process works in the
 * root, the folder that is being edited, so a path from the page can go to the loader as it is. */
#ifndef GASI_EDIT_H
#define GASI_EDIT_H

#include "core/arena.h"
#include "core/json_writer.h"
#include "tool/tool.h"

#include <jansson.h>
#include <stdio.h>

struct mg_connection;

/* What is being edited. */
typedef struct edit_project {
    const char *root;    /* With every link followed. */
    const char *file;    /* In the root, if the command was given a file and not a folder. */
    const char *page;    /* The folder of the built page. */
    const char *program; /* This command's own path. */
    const char *plugin;  /* Its whole path, or NULL. */
    /* With a `file`: the paths of it and of what it loads, as an object's keys. Under the lock. */
    json_t *loaded;
} edit_project;

typedef struct edit_call {
    json_t *body;
    gasi_json_writer reply; /* Its outer object is opened, closed and sent for the endpoint. */
    /* Reads the body's `unsaved` texts in place of their files, and nothing outside the root. */
    gas_content_desc content;
    gasi_memory memory;
    gasi_arena arena; /* Is freed after the call. */
    edit_project *project;

    /* The rest is the server's own. */
    const char *endpoint;
    struct mg_connection *connection;
    FILE *pipe; /* In a worker, it takes the place of the connection. */
    gasi_buffer text;
    gasi_buffer problems;
    size_t problem_count;
    const char *refusal; /* Why the loader could not have the last file that it asked for. */
    int status;
    bool streaming;
} edit_call;

typedef void edit_endpoint(edit_call *call);
edit_endpoint edit_ask, edit_games;
edit_endpoint edit_files, edit_save;
edit_endpoint edit_check, edit_schema, edit_names;
edit_endpoint edit_run, edit_simulate;

/* Replaces the reply with an error, unless it is one already. The endpoint must write no more. */
void edit_fail(edit_call *call, int status, const char *format, ...) GASI_PRINTF(3, 4);
/* Sends the reply so far as a line, and opens a new object. False once the page has gone, or the
 * server is stopping. */
bool edit_send_line(edit_call *call);
/* The body's path of a content file under the root. NULL, after edit_fail, for anything else. */
const char *edit_path(edit_call *call, const char *key);

/* One lock for the whole server. */
void edit_lock(const edit_call *call);
void edit_unlock(const edit_call *call);

/* Has the plugin's definitions, and reports to edit_reporter. NULL after edit_fail. */
gas_defs *edit_create_defs(edit_call *call, bool strict);
/* Keeps the first 500 problems that it hears. It is for the call's own thread. */
gas_reporter edit_reporter(edit_call *call);
/* Adds them to the reply as `problems`, and forgets them. */
void edit_write_problems(edit_call *call);
void edit_forget_problems(edit_call *call);

#endif
