/* Opening a file, telling its format, and keeping includes from repeating or looping. */
#include "content/loader.h"
#include "core/source.h"

typedef struct file_state {
    const char *path;
    bool open;
    gas_interpolation interpolation;
    struct file_state *next; /* With a path that differs only in case. */
} file_state;

/* NULL if the file is not to be read, now or again. */
static file_state *enter(gasi_loader *loader, const char *shown, const gasi_yaml *from,
                         gas_interpolation interpolation) {
    const char *path = gasi_identity_of(loader, shown);
    if (!path) return NULL;
    gasi_reading *reading = &loader->reading;
    file_state *first = gasi_name_map_find(&loader->files, gasi_slice_of(path));
    for (const file_state *seen = first; seen; seen = seen->next) {
        if (strcmp(seen->path, path) != 0) continue;
        if (seen->open)
            gasi_complain(reading, from, GAS_ERROR_LIMIT,
                          "the includes form a cycle: '%s' includes itself", shown);
        else if (seen->interpolation != interpolation)
            gasi_complain(reading, from, GAS_ERROR_DUPLICATE,
                          "'%s' has already been read, with another interpolation", shown);
        return NULL;
    }
    if (loader->depth == GAS_MAX_NESTING) {
        gasi_complain(reading, from, GAS_ERROR_LIMIT,
                      "the includes are past the limit of 64 levels; do they form a cycle?");
        reading->stopped = true;
        return NULL;
    }
    file_state *state = gasi_take(reading, 1, sizeof *state);
    if (!state) return NULL;
    *state = (file_state){path, true, interpolation, first ? first->next : NULL};
    if (first) first->next = state;
    return first ||
                   gasi_name_map_add(&loader->files, &reading->arena, gasi_slice_of(path), state) ||
                   gasi_out_of_memory(reading)
               ? state
               : NULL;
}

bool gasi_fetch_file(gasi_loader *loader, const char *path, gasi_slice *bytes, gas_error *error) {
    gasi_problems own = {0};
    const void *given = NULL;
    if (!loader->desc.read_file) {
        if (gasi_read_file(&loader->reading.arena, path, bytes, &own)) return true;
        *error = own.error;
    } else if (loader->desc.read_file(path, &given, &bytes->length, loader->desc.user) &&
               (given || !bytes->length)) {
        bytes->text = given;
        return true;
    } else {
        gasi_set_error(error, GAS_ERROR_FILE, "%s: there is no such file", path);
    }
    return false;
}

static bool read_bytes(gasi_loader *loader, const char *path, const gasi_yaml *from,
                       gasi_slice *bytes) {
    gas_error error;
    return gasi_fetch_file(loader, path, bytes, &error) ||
           gasi_complain(&loader->reading, from, error.status, "%s%s",
                         from ? "cannot include " : "", error.message);
}

static bool is_no_url(gasi_reading *reading, const char *path, const gasi_yaml *from) {
    return !strstr(path, "://") ||
           gasi_complain(reading, from, GAS_ERROR_FILE, "'%.*s' is a URL, and only files are read",
                         GASI_SHOW(gasi_slice_of(path)));
}

const char *gasi_path_at(gasi_loader *loader, const gasi_yaml *node) {
    if (node->type != GASI_SCALAR || !node->count) {
        gasi_complain(&loader->reading, node, GAS_ERROR_INVALID, "expected a path");
        return NULL;
    }
    if (!is_no_url(&loader->reading, node->text, node)) return NULL;
    return gasi_path_from(loader, node->file, node->text);
}

typedef enum format { YAML, JSON, TAG_LIST, TABLE } format;

static format format_of(const char *path, gasi_slice text) {
    static const struct {
        const char *ending;
        format format;
    } ENDINGS[] = {{".yaml", YAML},    {".yml", YAML},  {".json", JSON},
                   {".ini", TAG_LIST}, {".csv", TABLE}, {".tsv", TABLE}};
    for (size_t i = 0; i < GASI_COUNT(ENDINGS); i++)
        if (gasi_ends_with(gasi_slice_of(path), ENDINGS[i].ending)) return ENDINGS[i].format;
    if (strstr(text.text, "[/Script/GameplayTags")) return TAG_LIST;
    const size_t plain = strcspn(text.text, ":\n");
    const bool delimited = strcspn(text.text, ",;\t") < plain && text.text[plain] != ':';
    return delimited && !strchr("#{[", text.text[0]) ? TABLE : YAML;
}

/* Says whether its definitions can be known. */
static bool read_text(gasi_loader *loader, const char *path, gasi_slice text, bool included,
                      gas_interpolation interpolation) {
    gasi_reading *reading = &loader->reading;
    const format kind = format_of(path, text);
    loader->current = NULL;
    if (kind == TAG_LIST)
        return gas_tag_table_read_ini(gas_defs_tags(loader->defs), text.text, text.length, path) ==
               GAS_OK;
    if (kind == TABLE) {
        gasi_read_csv(loader, text, path, interpolation);
        return true;
    }
    const gasi_yaml *root = (kind == JSON ? gasi_parse_json : gasi_parse_yaml)(
        &reading->arena, text, path, &reading->problems);
    if (root && root->type == GASI_LIST)
        gasi_read_json_table(loader, root, interpolation);
    else if (root)
        gasi_read_document(loader, root, included, interpolation);
    return root;
}

void gasi_load_file(gasi_loader *loader, const char *path, const gasi_slice *bytes,
                    const gasi_yaml *from, gas_interpolation interpolation) {
    gasi_reading *reading = &loader->reading;
    if (!bytes && !is_no_url(reading, path, from)) return;
    /* The caller's own path is opened, and shown, as it was given. */
    const char *whole = from ? gasi_path_from(loader, from->file, path)
                             : gasi_arena_text(&reading->arena, path, strlen(path));
    if (!whole) {
        gasi_out_of_memory(reading);
        return;
    }
    file_state *state = enter(loader, whole, from, interpolation);
    if (!state) return;
    if (loader->desc.on_file) loader->desc.on_file(whole, loader->desc.user);
    gasi_slice text = bytes ? *bytes : gasi_slice_of(NULL);
    loader->depth++;
    const bool read = (bytes || read_bytes(loader, whole, from, &text)) &&
                      gasi_decode_text(&reading->arena, text, whole, &text, &reading->problems) &&
                      read_text(loader, whole, text, from != NULL, interpolation);
    loader->depth--;
    state->open = false;
    if (!read) loader->incomplete = true;
}
