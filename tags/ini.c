/* Unreal's tag lists. A line edits one of a section's arrays, and a later line can take an entry
 * back, so the table hears of nothing until the whole file is read. */
#include "core/punctuation.h"
#include "core/source.h"
#include "tags/table.h"

#include <string.h>

enum { SETTINGS, TAG_LIST, OTHER_SECTION };
enum { TAGS, RESTRICTED_TAGS, REDIRECTS, ARRAY_COUNT };

static const struct {
    const char *key;
    const char *name_field;
    const char *value_field;
} ARRAYS[ARRAY_COUNT] = {{"GameplayTagList", "Tag", "DevComment"},
                         {"RestrictedGameplayTagList", "Tag", "DevComment"},
                         {"GameplayTagRedirects", "OldTagName", "NewTagName"}};

typedef struct entry {
    struct entry *next;
    struct entry *earlier; /* Of the same array and name. */
    gasi_slice name;
    gasi_slice value;
    uint32_t line;
    uint32_t column;
    int section;
    int array;
    bool taken_back;
} entry;

typedef struct same_name {
    entry *latest;
} same_name;

typedef struct reader {
    gas_tag_table *table;
    gasi_arena arena;
    const char *file;
    const char *line_start;
    char *at;
    uint32_t line;
    int section;
    bool recognised;
    bool stopped;
    entry *first;
    entry **last;
    gasi_name_map by_name[OTHER_SECTION][ARRAY_COUNT];
    uint32_t cleared_at[OTHER_SECTION][ARRAY_COUNT];
} reader;

static uint32_t column_of(const reader *r, const char *at) {
    const gasi_slice before = {r->line_start, (size_t)(at - r->line_start)};
    return (uint32_t)gasi_count_characters(before) + 1;
}

static gas_problem here(const reader *r, gas_status status, bool warning) {
    return (gas_problem){.status = status,
                         .warning = warning,
                         .file = r->file,
                         .line = r->line,
                         .column = column_of(r, r->at)};
}

static bool expected(reader *r, const char *what) {
    gasi_report(&r->table->problems, here(r, GAS_ERROR_SYNTAX, false), "expected %s", what);
    return false;
}

static void out_of_memory(reader *r) {
    gasi_report(&r->table->problems, here(r, GAS_ERROR_NO_MEMORY, false), "out of memory");
    r->stopped = true;
}

static char peek(reader *r) {
    r->at += strspn(r->at, " \t");
    return *r->at;
}

static bool take(reader *r, char sign) {
    if (peek(r) != sign) return false;
    r->at++;
    return true;
}

static gasi_slice read_word(reader *r) {
    peek(r);
    const char *start = r->at;
    while ((gasi_fold(*r->at) >= 'a' && gasi_fold(*r->at) <= 'z') ||
           (*r->at >= '0' && *r->at <= '9') || *r->at == '_')
        r->at++;
    return (gasi_slice){start, (size_t)(r->at - start)};
}

/* Unescapes in place, which only shortens it. */
static bool read_quoted(reader *r, gasi_slice *value) {
    char *start = r->at;
    char *out = start;
    for (; *r->at != '"'; r->at++) {
        if (!*r->at) return expected(r, "a closing quote");
        char c = *r->at;
        if (c == '\\' && r->at[1] && strchr("\"\\'nrt", r->at[1])) {
            c = *++r->at;
            if (c >= 'n') c = (char)(c == 'n' ? '\n' : c == 'r' ? '\r' : '\t');
        }
        *out++ = c;
    }
    memset(out, ' ', (size_t)(r->at++ - out));
    *value = (gasi_slice){start, (size_t)(out - start)};
    return true;
}

static bool read_value(reader *r, gasi_slice *value) {
    if (take(r, '"')) return read_quoted(r, value);
    if (strncmp(r->at, "\xE2\x80\x9C", 3) == 0 || strncmp(r->at, "\xE2\x80\x9D", 3) == 0)
        return expected(r, "a straight quote (\"), not a curly one");
    const char *start = r->at;
    for (size_t depth = 0; *r->at && (depth || !strchr(",)", *r->at));) {
        const char c = *r->at++;
        if (c == '(') depth++;
        if (c == ')') depth--;
        if (c == '=' && !depth) return expected(r, "a comma before this field");
        if (c == '"' && depth && !read_quoted(r, value)) return false;
    }
    *value = gasi_trim((gasi_slice){start, (size_t)(r->at - start)});
    return true;
}

/* Reads (Name="value", ...) to the end of the line. */
static bool read_fields(reader *r, entry *e) {
    if (!take(r, '(')) return expected(r, "( after =, as in (Tag=\"A.B\")");
    while (!take(r, ')')) {
        const gasi_slice field = read_word(r);
        gasi_slice value = {0};
        if (!field.length || !take(r, '=')) return expected(r, "a field, as in Tag=\"A.B\"");
        const bool is_name = gasi_slice_is(field, ARRAYS[e->array].name_field);
        if (is_name && e->name.text) return expected(r, "one name a line");
        if (is_name && peek(r)) e->column = column_of(r, r->at);
        if (!read_value(r, &value)) return false;
        if (is_name) e->name = value;
        if (gasi_slice_is(field, ARRAYS[e->array].value_field)) e->value = value;
        if (!take(r, ',') && peek(r) != ')') return expected(r, ", or )");
    }
    if (peek(r) && !strchr(";#", *r->at) && strncmp(r->at, "//", 2) != 0)
        return expected(r, "the end of the line, or a ; comment");
    return e->name.text || expected(r, e->array == REDIRECTS ? "OldTagName=" : "Tag=");
}

static void read_entry(reader *r, int array, char operation) {
    entry read = {.line = r->line, .section = r->section, .array = array};
    if (!read_fields(r, &read)) return;
    gasi_name_map *map = &r->by_name[r->section][array];
    same_name *known = gasi_name_map_find(map, gasi_trim(read.name));
    if (operation == '-') {
        for (; known && known->latest; known->latest = known->latest->earlier)
            known->latest->taken_back = true;
        return;
    }
    if (!known) {
        known = gasi_arena_zeroed(&r->arena, 1, sizeof *known);
        if (known && !gasi_name_map_add(map, &r->arena, gasi_trim(read.name), known)) known = NULL;
    }
    entry *kept = known ? gasi_arena_copy(&r->arena, &read, sizeof read) : NULL;
    if (!kept) {
        out_of_memory(r);
        return;
    }
    kept->earlier = known->latest;
    known->latest = *r->last = kept;
    r->last = &kept->next;
}

static void read_section(reader *r) {
    const gasi_slice name = gasi_trim((gasi_slice){r->at, strcspn(r->at, "]")});
    r->section = gasi_ends_with(name, "GameplayTagsSettings") ? SETTINGS
                 : gasi_ends_with(name, "GameplayTagsList")   ? TAG_LIST
                                                              : OTHER_SECTION;
    r->recognised |= r->section != OTHER_SECTION;
    r->at += strcspn(r->at, "]");
    if (!*r->at) expected(r, "] after the section's name");
}

static void read_line(reader *r) {
    if (take(r, '[')) {
        read_section(r);
        return;
    }
    const char operation = peek(r);
    if (operation && strchr("+-.!", operation)) r->at++;
    const gasi_slice key = read_word(r);
    if (gasi_slice_is(key, "GameplayTagTableList") && operation != '-' && operation != '!')
        gasi_report(&r->table->problems, here(r, GAS_ERROR_FILE, true),
                    "GameplayTagTableList names a binary asset, whose tags are not read; export "
                    "it as CSV and load that too");
    int array = 0;
    while (array < ARRAY_COUNT && !gasi_slice_is(key, ARRAYS[array].key))
        array++;
    if (array == ARRAY_COUNT) {
        if (r->section != OTHER_SECTION && operation != ';' && operation != '#' &&
            (strstr(r->at, "(Tag=") || strstr(r->at, "GameplayTagList")))
            gasi_report(&r->table->problems, here(r, GAS_ERROR_SYNTAX, true),
                        "the line holds a tag, but does not start with +GameplayTagList=, so it is "
                        "passed over");
        return;
    }
    r->recognised = true;
    if (r->section == OTHER_SECTION)
        gasi_report(&r->table->problems, here(r, GAS_ERROR_INVALID, true),
                    "%s is passed over outside [/Script/GameplayTags.GameplayTagsSettings] and "
                    "[/Script/GameplayTags.GameplayTagsList]",
                    ARRAYS[array].key);
    else if (operation == '!')
        r->cleared_at[r->section][array] = r->line;
    else if (take(r, '=') || expected(r, "= after the key"))
        read_entry(r, array, operation);
}

/* A comment saved in a Windows code page is no reason to refuse the tags. */
static void mend_comment(reader *r, const entry *e, gas_problem place) {
    bool mended = false;
    for (size_t i = 0, length = 0; i < e->value.length; i += length ? length : 1) {
        length = gasi_utf8_length((gasi_slice){e->value.text + i, e->value.length - i});
        if (!length) ((char *)e->value.text)[i] = '?';
        mended |= !length;
    }
    place.status = GAS_ERROR_SYNTAX;
    place.warning = true;
    if (mended)
        gasi_report(&r->table->problems, place,
                    "the comment is not UTF-8, so some letters read as ?; save the file as UTF-8");
}

static void check_punctuation(reader *r, const entry *e, gas_problem place) {
    const gasi_stray stray = gasi_find_stray(e->name, GASI_QUOTED_ITEM);
    place.status = GAS_ERROR_BAD_NAME;
    place.warning = !stray.refused;
    if (stray.cause)
        gasi_report(&r->table->problems, place, "the name '%.*s' %s", GASI_SHOW(e->name),
                    stray.cause);
}

static gas_status declare(reader *r, const entry *e) {
    gas_problem place = {.file = r->file, .line = e->line, .column = e->column};
    if (e->array != REDIRECTS) {
        mend_comment(r, e, place);
        const gas_status status = gasi_table_add(r->table, e->name, e->value, place);
        if (status == GAS_OK) check_punctuation(r, e, place);
        return status;
    }
    if (e->value.length && !gasi_slice_is(e->value, "None"))
        return gasi_table_redirect(r->table, e->name, e->value, place);
    place.status = GAS_ERROR_UNKNOWN_NAME;
    place.warning = true;
    gasi_report(&r->table->problems, place, "the redirect of '%.*s' has no new name",
                GASI_SHOW(e->name));
    return GAS_OK;
}

static void read_text(reader *r, gasi_slice text) {
    r->last = &r->first;
    for (char *line = (char *)text.text; line && !r->stopped;) {
        char *end = strchr(line, '\n');
        if (end) *end = '\0';
        r->line_start = r->at = line;
        r->line++;
        read_line(r);
        line = end ? end + 1 : NULL;
    }
    if (!r->recognised && gasi_trim(text).length)
        gasi_report(&r->table->problems,
                    (gas_problem){.status = GAS_ERROR_INVALID, .warning = true, .file = r->file},
                    "it has no gameplay tag section; is it an Unreal tag list?");
    for (const entry *e = r->first; e && !r->stopped; e = e->next) {
        if (e->taken_back || e->line < r->cleared_at[e->section][e->array]) continue;
        const gas_status status = declare(r, e);
        r->stopped = status == GAS_ERROR_NO_MEMORY ||
                     (status == GAS_ERROR_LIMIT && r->table->nodes.count == GAS_MAX_TAGS);
    }
}

/* Reads the file called `name` if `bytes` is NULL. */
static gas_status read_ini(gas_tag_table *table, const gasi_slice *bytes, const char *name) {
    reader r = {.table = table, .arena.memory = &table->memory, .file = name};
    const gasi_table_mark mark = gasi_table_mark_now(table);
    gasi_slice text = bytes ? *bytes : (gasi_slice){0};
    if ((bytes || gasi_read_file(&r.arena, name, &text, &table->problems)) &&
        gasi_decode_text(&r.arena, text, name, &text, &table->problems))
        read_text(&r, text);
    for (int section = 0; section < OTHER_SECTION; section++)
        for (int array = 0; array < ARRAY_COUNT; array++)
            gasi_name_map_free(&r.by_name[section][array], &table->memory);
    gasi_arena_free(&r.arena);
    if (table->problems.count) gasi_table_revert(table, mark);
    return gasi_problems_end(&table->problems);
}

gas_status gas_tag_table_load_ini(gas_tag_table *table, const char *path) {
    const gas_status status = gasi_table_begin_edit(table);
    if (status != GAS_OK) return status;
    if (!path) return gasi_report_only(&table->problems, GAS_ERROR_NULL, "the path is null");
    return read_ini(table, NULL, path);
}

gas_status gas_tag_table_read_ini(gas_tag_table *table, const void *bytes, size_t size,
                                  const char *name) {
    const gas_status status = gasi_table_begin_edit(table);
    if (status != GAS_OK) return status;
    if (!bytes && size)
        return gasi_report_only(&table->problems, GAS_ERROR_NULL, "the bytes are null");
    return read_ini(table, &(gasi_slice){bytes, size}, name ? name : "(memory)");
}
