/* What the parts of the editor's server share, and an endpoint has no need of. */
#ifndef GASI_EDIT_SERVER_H
#define GASI_EDIT_SERVER_H

#include "tool/edit/edit.h"
#include "tool/system.h"

#define EDIT_MOST_FILE_BYTES ((size_t)8 << 20)

/* Answers a request for the page or an endpoint; `project` is the edit_project. */
int edit_answer(struct mg_connection *connection, const char *path, void *project);
/* Reads the request's body, runs the endpoint and sends its reply. Returns the status. */
int edit_serve_call(struct mg_connection *connection, edit_project *project, const char *endpoint,
                    edit_endpoint *run);
/* As edit_send_line, for whole lines that are ready. */
bool edit_send_text(edit_call *call, gasi_slice lines);

/* Has a worker do the call, until it is done or the page has gone. */
edit_endpoint edit_delegate;
/* `gaskit edit . --worker`: does the one call that comes on the standard input. */
int edit_work(gasi_arena *arena);
/* NULL unless that endpoint is for a worker. */
edit_endpoint *edit_find_work(const char *path);
/* As edit_serve_call, in a worker. */
void edit_pipe_call(FILE *pipe, json_t *body, edit_project *project, edit_endpoint *run);

/* "folder/name", or the name alone if the folder is "". NULL when out of memory. */
const char *edit_join(gasi_arena *arena, const char *folder, const char *name);
/* As gasi_real_path, in the arena. */
char *edit_real_path(gasi_arena *arena, const char *path);
/* As tool_look_at, but a link is a TOOL_DEVICE, whatever it leads to. */
tool_file edit_look_at(const char *path);
/* Whether it is a path down from a folder, with `/` between names and none of them hidden. */
bool edit_is_plain_path(const char *path);
/* The text of a JSON string that is a plain path of a content file. NULL after edit_fail. */
const char *edit_path_in(edit_call *call, const json_t *value);
/* Where a file really is, from the root. NULL if it is not under the root, or not there at all. */
const char *edit_resolve(edit_call *call, const char *path);
/* For gas_content_desc.read_file; `user` is the call. */
bool edit_read_for_loader(const char *path, const void **bytes, size_t *size, void *user);

#endif
