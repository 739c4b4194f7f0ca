#include "world/link.h"

#include <string.h>

/* False if its member is not in the definition. */
static bool write_site(gasi_writer *path, gasi_linker *linker, const gasi_site *site) {
    if (!site || !(site->member || site->parent || site->name)) return true;
    if (site->member && site->member == linker->made_up)
        return write_site(path, linker, linker->made_up_for);
    if (site->member) {
        const gasi_def *def = linker->def;
        if (!def) return false;
        if (site->member == def + 1 && site->size == def->keys->size) return true;
        const gasi_member_search wanted = {site->member, site->size, &linker->searched};
        return gasi_write_path_to(path, def->keys, def + 1, wanted);
    }
    if (!write_site(path, linker, site->parent)) return false;
    if (site->name)
        gasi_write(path, "%s%s", path->length ? "." : "", site->name);
    else
        gasi_write(path, "[%zu]", site->index);
    return true;
}

/* `place` gives the status, and whether it is a warning or futile. */
static void report_as(gasi_linker *linker, const gasi_site *site, gas_problem place,
                      gasi_slice word, const char *message) {
    char path[1024];
    char word_text[GAS_MAX_NAME_BYTES + 1];
    gasi_writer writer = gasi_writer_on(path, sizeof path);
    if (!write_site(&writer, linker, site)) write_site(&writer, linker, linker->within);
    writer = gasi_writer_on(word_text, sizeof word_text);
    if (word.text) gasi_write(&writer, "%.*s", (int)word.length, word.text);
    const gasi_def *def = linker->def && linker->def->part_of ? linker->def->part_of : linker->def;
    place.kind = def ? gas_kind_name(def->kind) : NULL;
    place.name = def ? def->name : NULL;
    place.key = path;
    place.word = word.text ? word_text : NULL;
    if (site) place.character = site->character;
    gasi_report(linker->problems, place, "%s", message);
}

static void report(gasi_linker *linker, const gasi_site *site, gas_status status, gasi_slice word,
                   const char *message) {
    report_as(linker, site, (gas_problem){.status = status}, word, message);
}

void gasi_link_report(gasi_linker *linker, const gasi_site *site, gas_problem place,
                      const char *format, va_list arguments) {
    char message[1024];
    gasi_print_list(message, sizeof message, format, arguments);
    report_as(linker, site, place, site ? site->word : (gasi_slice){0}, message);
}

void gasi_link_error(gasi_linker *linker, const gasi_site *site, gas_status status,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gasi_link_report(linker, site, (gas_problem){.status = status}, format, arguments);
    va_end(arguments);
}

void gasi_link_advise(gasi_linker *linker, const gasi_site *site, bool holds,
                      const char *complaint) {
    const gas_problem warning = {.status = GAS_ERROR_INVALID, .warning = true};
    if (!holds && !linker->def->warned)
        report_as(linker, site, warning, (gasi_slice){0}, complaint);
}

typedef struct row_check {
    gasi_linker *linker;
    bool is_readable;
} row_check;

static bool report_fault(const gasi_key_fault *fault, void *user) {
    row_check *check = user;
    report(check->linker, GASI_BELOW(NULL, fault->key), fault->status, (gasi_slice){0},
           fault->message);
    check->linker->def->breaks_rows = true;
    if (fault->is_unreadable) check->is_readable = false;
    return true;
}

bool gasi_link_rows(gasi_linker *linker) {
    row_check check = {linker, true};
    for (size_t i = linker->defs->built_in; i < linker->defs->all.count; i++) {
        linker->def = ((gasi_def **)linker->defs->all.items)[i];
        /* A descriptor never changes, so what passed an earlier check passes again. */
        if (linker->def->part_of || (linker->def->warned && !linker->def->breaks_rows)) continue;
        gasi_find_key_faults(linker->def->keys, linker->def + 1, report_fault, &check);
    }
    linker->def = NULL;
    return check.is_readable;
}

bool gasi_defs_linked(const gas_defs *defs, gas_error *error) {
    return (defs && defs->tags->checked) || gasi_defs_frozen(defs, error);
}

void *gasi_allocate_beside(const gas_defs *defs, gas_allocator wanted, size_t size,
                           gasi_memory *memory, gas_error *error) {
    const bool has_own = wanted.allocate || wanted.release;
    if (!gasi_memory_init(memory, has_own ? wanted : defs->tags->memory.allocator, error))
        return NULL;
    void *block = gasi_allocate(memory, size);
    if (!block) gasi_set_no_memory(error);
    return block;
}

void *gasi_link_take(gasi_linker *linker, size_t count, size_t item_size) {
    void *items = gasi_arena_zeroed(linker->arena, count, item_size);
    if (!items) gasi_link_error(linker, NULL, GAS_ERROR_NO_MEMORY, "out of memory");
    return items;
}

const char *gasi_link_text(gasi_linker *linker, const char *format, ...) {
    char text[3 * GAS_MAX_NAME_BYTES];
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(text, sizeof text, format, arguments);
    va_end(arguments);
    const size_t size = strlen(text) + 1;
    char *kept = gasi_link_take(linker, size, 1);
    return kept ? memcpy(kept, text, size) : "";
}

void gasi_link_each(gasi_linker *linker, gas_kind kind, void (*link)(gasi_linker *, void *def)) {
    gasi_def **all = linker->defs->all.items;
    /* Bases go first, so that a mistake in one is first reported as its own. */
    for (unsigned generation = 0; generation <= linker->defs->last_generation; generation++) {
        for (size_t i = 0; i < linker->defs->all.count; i++) {
            if (all[i]->kind != kind || gasi_is_linked_by_another(all[i]) ||
                all[i]->generation != generation)
                continue;
            linker->def = all[i];
            link(linker, all[i]);
        }
    }
    linker->def = NULL;
}

static const gasi_def *find_def(gasi_linker *linker, const gasi_site *site, gas_kind kind,
                                gasi_slice name) {
    gas_error error;
    const bool hint = linker->hints < GASI_MAX_HINTS;
    const gasi_def *def = gasi_defs_find(linker->defs, kind, name, hint, &error);
    if (def) return def;
    linker->hints++;
    report(linker, site, error.status, name, error.message);
    return NULL;
}

static gas_tag find_tag(gasi_linker *linker, const gasi_site *site, gasi_slice name) {
    gas_error error;
    const bool hint = linker->hints < GASI_MAX_HINTS;
    const gas_tag tag = gasi_table_find(linker->defs->tags, name, hint, &error);
    if (linker->given_tags) linker->given_tags[tag.id] = true;
    if (tag.id) return tag;
    linker->hints++;
    report(linker, site, error.status, name, error.message);
    return tag;
}

const void *gasi_link_def_at(gasi_linker *linker, const gasi_site *site, gas_kind kind,
                             const char *name) {
    return name ? find_def(linker, site, kind, gasi_slice_of(name)) : NULL;
}

const void *gasi_link_def(gasi_linker *linker, gas_kind kind, const char *const *name) {
    return gasi_link_def_at(linker, GASI_AT(*name), kind, *name);
}

uint32_t gasi_link_id(gasi_linker *linker, gas_kind kind, const char *const *name) {
    const gasi_def *def = gasi_link_def(linker, kind, name);
    return def ? def->id : 0;
}

gas_tag gasi_link_tag(gasi_linker *linker, const char *const *name) {
    return gasi_link_tag_at(linker, GASI_AT(*name), *name);
}

const gas_query *gasi_link_query(gasi_linker *linker, const char *const *text) {
    return gasi_link_query_at(linker, GASI_AT(*text), *text);
}

gasi_def_list gasi_link_defs(gasi_linker *linker, gas_kind kind, const char *const *names) {
    const gasi_def **items = gasi_link_take(linker, gasi_list_count(*names), sizeof(void *));
    size_t count = 0;
    gasi_slice name;
    for (gasi_slice list = gasi_list_of(*names); items && gasi_list_next(&list, &name);) {
        const gasi_def *def = find_def(linker, GASI_AT(*names), kind, name);
        if (def) items[count++] = def;
    }
    return (gasi_def_list){items, count};
}

gas_tag gasi_link_tag_at(gasi_linker *linker, const gasi_site *site, const char *name) {
    return name ? find_tag(linker, site, gasi_slice_of(name)) : (gas_tag){0};
}

gasi_tags gasi_link_tags(gasi_linker *linker, const char *const *names) {
    const size_t given = gasi_list_count(*names);
    gas_tag *items = given ? gasi_link_take(linker, given, sizeof *items) : NULL;
    if (!items) return (gasi_tags){0};
    uint8_t seen[GAS_MAX_TAGS / 8 + 1];
    memset(seen, 0, linker->defs->tags->count / 8 + 1);
    size_t count = 0;
    gasi_slice name;
    for (gasi_slice list = gasi_list_of(*names); gasi_list_next(&list, &name);) {
        const gas_tag tag = find_tag(linker, GASI_AT(*names), name);
        if (tag.id && !(seen[tag.id / 8] >> tag.id % 8 & 1)) items[count++] = tag;
        seen[tag.id / 8] |= (uint8_t)(1U << tag.id % 8);
    }
    return (gasi_tags){items, count};
}

gasi_tags gasi_join_tags(gasi_linker *linker, gasi_tags first, gasi_tags second) {
    if (!first.count || !second.count) return first.count ? first : second;
    gas_tag *items = gasi_link_take(linker, first.count + second.count, sizeof *items);
    if (!items) return first;
    memcpy(items, first.items, first.count * sizeof *items);
    memcpy(items + first.count, second.items, second.count * sizeof *items);
    return (gasi_tags){items, first.count + second.count};
}

typedef struct query_place {
    gasi_linker *linker;
    const gasi_site *site;
} query_place;

static void report_unknown(void *user, gasi_slice name) {
    const query_place *place = user;
    find_tag(place->linker, place->site, name);
}

const gas_query *gasi_link_query_at(gasi_linker *linker, const gasi_site *site, const char *text) {
    if (!text) return NULL;
    query_place place = {linker, site};
    const gasi_query_listener listener = {report_unknown, &place};
    gas_defs *defs = linker->defs;
    gas_error error = {0};
    const gas_query *query = gasi_query_parse(defs->tags, linker->arena, text, &listener, &error);
    if (error.status != GAS_OK) report(linker, site, error.status, (gasi_slice){0}, error.message);
    return query;
}

static void mark_tags(const gasi_linker *linker, gas_tag range, uint8_t bit) {
    for (unsigned i = 0; i < range.span; i++)
        linker->defs->settling_tags[range.id + i] |= bit;
}

void gasi_follow_tag(gasi_linker *linker, gas_tag range) {
    mark_tags(linker, range, GASI_TAG_IS_FOLLOWED);
}

void gasi_settle_on(gasi_linker *linker, gas_tag range) {
    mark_tags(linker, range, GASI_TAG_SETTLES);
}

void gasi_settle_on_query(gasi_linker *linker, const gas_query *query) {
    for (size_t i = 0; query && i < query->nodes->size; i++)
        if (query->nodes[i].op >= GASI_TAG)
            gasi_settle_on(linker, (gas_tag){query->nodes[i].id, query->nodes[i].span, 0});
}
