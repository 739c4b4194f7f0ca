/* gaskit header. A name appears only as an escaped string and as a plain identifier, so no name can
 * become code. */
#include "core/names.h"
#include "core/random.h"
#include "tool/tool.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>

typedef struct group {
    const char *word; /* Names its finder too, and mostly its handle type. */
    gas_kind kind;    /* GAS_KIND_COUNT is tags. */
} group;

static const group GROUPS[] = {{"tag", GAS_KIND_COUNT},
                               {"clock", GAS_KIND_CLOCK},
                               {"condition", GAS_KIND_CONDITION},
                               {"formula", GAS_KIND_FORMULA},
                               {"curve", GAS_KIND_CURVE},
                               {"attribute_set", GAS_KIND_ATTRIBUTE_SET},
                               {"attribute", GAS_KIND_ATTRIBUTE},
                               {"effect", GAS_KIND_EFFECT},
                               {"input", GAS_KIND_INPUT},
                               {"ability", GAS_KIND_ABILITY},
                               {"ability_set", GAS_KIND_ABILITY_SET},
                               {"label", GAS_KIND_LABEL},
                               {"volume", GAS_KIND_VOLUME},
                               {"timeline", GAS_KIND_TIMELINE},
                               {"graph", GAS_KIND_GRAPH},
                               {"path", GAS_KIND_PATH},
                               {"patrol", GAS_KIND_PATROL},
                               {"camera", GAS_KIND_CAMERA},
                               {"animator", GAS_KIND_ANIMATOR},
                               {"clip_set", GAS_KIND_CLIP_SET},
                               {"montage", GAS_KIND_MONTAGE},
                               {"template", GAS_KIND_TEMPLATE}};

typedef struct entry {
    struct entry *next;
    const group *group;
    const char *name;
    const char *identifier;
    size_t length; /* Of the part of it that is used. */
} entry;

typedef struct listing {
    gasi_memory memory;
    gasi_arena arena;
    gasi_name_map taken;
    entry *first;
    entry **last;
} listing;

/* C++ reserves names with two underscores in a row. */
static void write_identifier(gasi_writer *writer, const char *name) {
    bool gap = true;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        const bool kept = isalnum(*c) || *c > 127;
        if (kept && gap) gasi_write(writer, "_");
        if (*c > 127)
            gasi_write(writer, "x%02x", *c);
        else if (kept)
            gasi_write(writer, "%c", tolower(*c));
        gap = !kept;
    }
}

/* Names that would share an identifier all get their hash after it. Adding a name then breaks the
 * build of code that used the plain one, and never changes what it means. */
static bool add(listing *list, const group *of, const char *name) {
    char text[4 * GAS_MAX_NAME_BYTES];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write(&writer, "%s", of->word);
    write_identifier(&writer, name);
    const gasi_slice plain = {text, writer.length};
    gasi_write(&writer, "_%016" PRIx64, gasi_hash_text(gasi_hash_text(0, of->word), name));
    entry *first = gasi_name_map_find(&list->taken, plain);
    const entry made = {NULL, of, name, gasi_arena_text(&list->arena, text, writer.length),
                        first ? writer.length : plain.length};
    entry *added = made.identifier ? gasi_arena_copy(&list->arena, &made, sizeof made) : NULL;
    if (!added) return false;
    *list->last = added;
    list->last = &added->next;
    if (first) first->length = strlen(first->identifier);
    return first || gasi_name_map_add(&list->taken, &list->arena,
                                      (gasi_slice){added->identifier, plain.length}, added);
}

static bool list_names(listing *list, const gas_defs *defs) {
    const gas_tag_table *tags = gas_defs_tags(defs);
    for (const group *of = GROUPS; of < GROUPS + GASI_COUNT(GROUPS); of++) {
        const bool is_tag = of->kind == GAS_KIND_COUNT;
        for (size_t i = 0;
             i < (is_tag ? gas_tag_table_count(tags) : gas_defs_count(defs, of->kind)); i++)
            if (!add(list, of,
                     is_tag ? gas_tag_name(tags, gas_tag_table_at(tags, i))
                            : gas_name(defs, gas_defs_at(defs, of->kind, i))))
                return false;
    }
    return true;
}

static void print_macro(const char *prefix, const char *identifier, size_t length) {
    for (const char *c = prefix; *c; c++)
        putchar(toupper(*c));
    putchar('_');
    for (const char *c = identifier; c < identifier + length; c++)
        putchar(toupper(*c));
}

/* Question marks could make a trigraph. */
static void print_string(const char *text) {
    putchar('"');
    for (const unsigned char *c = (const unsigned char *)text; *c; c++)
        printf(*c > 126 || strchr("\"\\?", *c) ? "\\%03o" : "%c", *c);
    putchar('"');
}

/* The plain names of these types belong to the parts that need no world. */
static const char *type_suffix(gas_kind kind) {
    const bool taken =
        kind == GAS_KIND_PATROL || kind == GAS_KIND_CAMERA || kind == GAS_KIND_ANIMATOR;
    return taken ? "_kind" : "";
}

/* A constant or a named formula is used by its name, in the text of another formula. */
static bool has_handle(const entry *named) {
    return named->group->kind != GAS_KIND_FORMULA;
}

static void print_finder(const listing *list, const char *prefix) {
    printf("\n/* Include gaskit first to get this part: a handle for each name. */\n#ifdef "
           "GASKIT_DEFS_H\ntypedef struct %s_names {\n",
           prefix);
    for (const entry *e = list->first; e; e = e->next)
        if (has_handle(e))
            printf("    gas_%s%s %.*s;\n", e->group->word, type_suffix(e->group->kind),
                   (int)e->length, e->identifier);
    printf(
        "} %s_names;\n\n/* False, with the error, if the frozen definitions lack one of them. */\n"
        "static inline bool %s_find_names(const gas_defs *defs, %s_names *names, gas_error *error) "
        "{\n",
        prefix, prefix, prefix);
    for (const entry *e = list->first; e; e = e->next) {
        if (!has_handle(e)) continue;
        printf("    if (!(names->%.*s = gas_find_%s(defs, ", (int)e->length, e->identifier,
               e->group->word);
        print_macro(prefix, e->identifier, e->length);
        printf(", error)).id) return false;\n");
    }
    printf("    return true;\n}\n#endif\n");
}

static void print_header(const listing *list, const char *prefix) {
    printf("/* Written by `gaskit header`. Do not edit. */\n");
    for (int line = 0; line < 2; line++) {
        printf("%s", line ? "\n#define " : "#ifndef ");
        print_macro(prefix, "names_h", strlen("names_h"));
    }
    putchar('\n');
    const group *last = GROUPS + GASI_COUNT(GROUPS);
    for (const entry *e = list->first; e; last = e->group, e = e->next) {
        printf("%s#define ", e->group == last ? "" : "\n");
        print_macro(prefix, e->identifier, e->length);
        putchar(' ');
        print_string(e->name);
        putchar('\n');
    }
    print_finder(list, prefix);
    printf("\n#endif\n");
}

static bool is_identifier(const char *text) {
    if (!isalpha((unsigned char)*text)) return false;
    while (isalnum((unsigned char)*text) || *text == '_')
        text++;
    return !*text;
}

int tool_header(const tool_arguments *arguments) {
    const char *prefix =
        arguments->options[OPTION_PREFIX] ? arguments->options[OPTION_PREFIX] : "game";
    if (!is_identifier(prefix))
        return tool_error("--prefix is a C identifier that starts with a letter, not '%s'", prefix);
    gas_defs *defs =
        tool_load(arguments->operands, arguments->count, &(gas_content_desc){.allow_native = true});
    if (!defs) return TOOL_BAD_INPUT;
    listing list = {.arena.memory = &list.memory, .last = &list.first};
    gasi_memory_init(&list.memory, (gas_allocator){0}, NULL);
    const bool listed = list_names(&list, defs);
    if (listed) print_header(&list, prefix);
    gasi_name_map_free(&list.taken, &list.memory);
    gasi_arena_free(&list.arena);
    gas_defs_destroy(defs);
    return listed ? TOOL_OK : tool_error("out of memory");
}
