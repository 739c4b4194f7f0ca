/* gaskit edit */
#include "serve/serve.h"
#include "tool/edit/server.h"

#include <errno.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

/* A browser keeps unsaved work by port, so the same one is tried each time. */
enum { USUAL_PORT = 7457 };

static bool read_port(const char *text, uint16_t *port) {
    const size_t digits = strspn(text, "0123456789");
    const long number = digits && digits <= 5 && !text[digits] ? strtol(text, NULL, 10) : -1;
    *port = (uint16_t)number;
    return number >= 0 && number <= UINT16_MAX;
}

/* Beside the command in a build folder, or where an install puts it. NULL if it is in neither.
 * It cuts `program` down to its folder. */
static const char *find_page(gasi_arena *arena, char *program) {
    static const char *const PLACES[] = {"editor/page", EDIT_INSTALLED_PAGE};
    *strrchr(program, '/') = '\0';
    const char *found = NULL;
    for (size_t i = 0; i < GASI_COUNT(PLACES) && !found; i++) {
        const char *folder = edit_join(arena, program, PLACES[i]);
        const char *index = folder ? edit_join(arena, folder, "index.html") : NULL;
        if (index && edit_real_path(arena, index)) found = folder;
    }
    return found;
}

static int open_project(gasi_arena *arena, const char *path, edit_project *project) {
    char *root = edit_real_path(arena, path);
    if (!root) return tool_error("%s: %s", path, strerror(errno));
    const tool_file_kind kind = edit_look_at(root).kind;
    if (kind != TOOL_FOLDER) {
        char *slash = strrchr(root, '/');
        project->file = gasi_arena_text(arena, slash + 1, strlen(slash + 1));
        if (!project->file) return tool_error("out of memory");
        if (kind != TOOL_PLAIN_FILE || !tool_is_content(root) || !edit_is_plain_path(project->file))
            return tool_error("%s is not a folder or a content file (" TOOL_CONTENT_ENDINGS ")",
                              path);
        project->loaded = json_pack("{sb}", project->file, true);
        /* The top of a disk keeps its slash. */
        slash[slash == strchr(root, '/')] = '\0';
    }
    project->root = root;
    char *program = tool_program_path();
    if (program) project->program = gasi_arena_text(arena, program, strlen(program));
    project->page = project->program ? find_page(arena, program) : NULL;
    free(program);
    if (!project->page)
        return tool_error("the editor's page has not been built. Run scripts/demo edit, or "
                          "configure with -Deditor=enabled; both need Node.js and npm");
    return tool_enter_folder(root) ? TOOL_OK : tool_error("%s: %s", path, strerror(errno));
}

static int serve(const gasi_server_desc *desc, const tool_arguments *arguments) {
    gas_error error;
    /* Jansson and libsodium set themselves up at first use, which must not be on two threads. */
    json_object_seed(0);
    if (sodium_init() < 0) return tool_error("libsodium cannot start");
    gasi_server *server = gasi_server_start(desc, &error);
    if (!server) return tool_error("%s", error.message);
    tool_catch_interrupt();
    printf("%s\n", gasi_server_address(server));
    (void)fflush(stdout);
    const bool opened =
        !arguments->options[OPTION_NO_OPEN] && tool_open_browser(gasi_server_invite(server));
    (void)fprintf(stderr, "Editing %s. %s Ctrl+C stops.\n", arguments->operands[0],
                  opened ? "If no browser opens, go to that address."
                         : "Open that address in a browser.");
    while (!tool_is_interrupted())
        tool_sleep(100);
    gasi_server_stop(server);
    return TOOL_OK;
}

int tool_edit(const tool_arguments *arguments) {
    const char *port = arguments->options[OPTION_PORT];
    const char *plugin = arguments->options[OPTION_PLUGIN];
    edit_project project = {0};
    gasi_server_desc desc = {
        .port = USUAL_PORT, .or_any_port = !port, .on_request = edit_answer, .user = &project};
    if (port && !read_port(port, &desc.port))
        return tool_error("--port takes a number up to 65535, or 0 for any free port");
    gasi_memory memory;
    gasi_memory_init(&memory, (gas_allocator){0}, NULL);
    gasi_arena arena = {.memory = &memory};
    if (plugin) project.plugin = edit_real_path(&arena, plugin);
    const bool is_worker = arguments->options[OPTION_WORKER];
    int status =
        is_worker ? edit_work(&arena) : open_project(&arena, arguments->operands[0], &project);
    if (status == TOOL_OK && !is_worker) status = serve(&desc, arguments);
    json_decref(project.loaded);
    gasi_arena_free(&arena);
    return status;
}
