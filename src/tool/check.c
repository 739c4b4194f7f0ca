/* gaskit check */
#include "core/arena.h"
#include "core/text.h"
#include "tool/tool.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct file {
    const char *path;
    tool_file identity;
    bool included; /* By another of the files, and so checked as part of that one. */
} file;

typedef struct checker {
    gasi_memory memory;
    gasi_arena arena;
    gasi_array files;
    const file *loading;
} checker;

bool tool_is_content(const char *name) {
    static const char *const ENDINGS[] = {".yaml", ".yml", ".json", ".csv", ".tsv", ".ini"};
    for (size_t i = 0; i < GASI_COUNT(ENDINGS); i++)
        if (gasi_ends_with(gasi_slice_of(name), ENDINGS[i])) return true;
    return false;
}

static int add_path(checker *c, const char *path, bool named);

typedef struct listing {
    checker *checker;
    const char *folder;
    int status;
} listing;

static bool add_entry(const char *name, void *user) {
    listing *list = user;
    if (name[0] == '.') return true;
    const size_t size = strlen(list->folder) + strlen(name) + 2;
    const bool has_slash = strchr(TOOL_SEPARATORS, list->folder[strlen(list->folder) - 1]);
    gasi_writer inner = gasi_writer_on(gasi_arena_take(&list->checker->arena, size), size);
    gasi_write(&inner, "%s%s%s", list->folder, has_slash ? "" : "/", name);
    list->status =
        inner.buffer ? add_path(list->checker, inner.buffer, false) : tool_error("out of memory");
    return list->status == TOOL_OK;
}

static int add_folder(checker *c, const char *path) {
    listing list = {c, path, TOOL_OK};
    if (tool_list_folder(path, add_entry, &list)) return list.status;
    return tool_error("%s: the folder cannot be read", path);
}

/* Links to folders are not followed inside a folder, since they can loop. */
static int add_path(checker *c, const char *path, bool named) {
    const file found = {.path = path, .identity = tool_look_at(path)};
    if (found.identity.kind == TOOL_FOLDER && (named || !found.identity.is_link))
        return add_folder(c, path);
    if (!named && !(found.identity.kind == TOOL_PLAIN_FILE && tool_is_content(path)))
        return TOOL_OK;
    file *added = gasi_array_push(&c->memory, &c->files, sizeof found);
    if (added) *added = found;
    return added ? TOOL_OK : tool_error("out of memory");
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const file *)a)->path, ((const file *)b)->path);
}

static void mark_included(const char *path, void *user) {
    const checker *c = user;
    const tool_file identity = tool_look_at(path);
    for (file *f = c->files.items; f < (file *)c->files.items + c->files.count; f++)
        if (f != c->loading && tool_is_same_file(f->identity, identity)) f->included = true;
}

static void find_included(checker *c) {
    const gas_content_desc desc = {.on_file = mark_included, .user = c};
    for (const file *f = c->files.items; f < (file *)c->files.items + c->files.count; f++) {
        gas_defs *defs =
            f->included || f->identity.kind != TOOL_PLAIN_FILE ? NULL : gas_defs_create(NULL, NULL);
        c->loading = f;
        if (defs) gas_load_content(defs, f->path, &desc, NULL);
        gas_defs_destroy(defs);
    }
}

static int check(const char *const *paths, size_t count, const gas_content_desc *desc) {
    gas_defs *defs = tool_load_strictly(paths, count, desc);
    for (size_t i = 0; defs && i < count; i++)
        printf("%s: ok%s\n", paths[i],
               desc->allow_native ? ", but for any C code and its options" : "");
    gas_defs_destroy(defs);
    return defs ? TOOL_OK : TOOL_BAD_INPUT;
}

static int check_files(checker *c, const tool_arguments *arguments) {
    const gas_content_desc desc = {.allow_native = arguments->options[OPTION_ALLOW_NATIVE]};
    const bool together = arguments->options[OPTION_TOGETHER];
    if (!c->files.count)
        return tool_error("there are no content files in %s", arguments->operands[0]);
    const char **paths = gasi_arena_zeroed(&c->arena, c->files.count, sizeof(void *));
    if (!paths) return tool_error("out of memory");
    if (c->files.count > 1) find_included(c);
    size_t count = 0;
    for (const file *f = c->files.items; f < (file *)c->files.items + c->files.count; f++)
        if (!f->included) paths[count++] = f->path;
    int status = together ? check(paths, count, &desc) : TOOL_OK;
    for (size_t i = 0; !together && i < count; i++)
        if (check(&paths[i], 1, &desc) != TOOL_OK) status = TOOL_BAD_INPUT;
    return status;
}

int tool_check(const tool_arguments *arguments) {
    checker c = {.arena.memory = &c.memory};
    gasi_memory_init(&c.memory, (gas_allocator){0}, NULL);
    int status = TOOL_OK;
    for (size_t i = 0; i < arguments->count && status == TOOL_OK; i++) {
        const size_t first = c.files.count;
        status = add_path(&c, arguments->operands[i], true);
        if (c.files.count > first)
            qsort((file *)c.files.items + first, c.files.count - first, sizeof(file), by_path);
    }
    if (status == TOOL_OK) status = check_files(&c, arguments);
    gasi_array_free(&c.memory, &c.files, sizeof(file));
    gasi_arena_free(&c.arena);
    return status;
}
