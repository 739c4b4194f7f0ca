#include "world/redirects.h"

enum { MOST_STEPS = 1000 };

gas_status gas_define_redirect(gas_defs *defs, const char *old_name, const char *new_name) {
    return gas_tag_table_redirect(gas_defs_tags(defs), old_name, new_name);
}

gasi_old_name *gasi_start_old_name(gasi_old_name *name, gasi_slice text) {
    name->steps = 0;
    name->length = text.length < sizeof name->text ? text.length : sizeof name->text;
    if (name->length) memcpy(name->text, text.text, name->length);
    return name;
}

static bool replace(gasi_old_name *name, size_t start, size_t end, const char *text) {
    const gasi_slice with = gasi_slice_of(text);
    const size_t length = name->length - (end - start) + with.length;
    if (length > sizeof name->text) return false;
    memmove(name->text + start + with.length, name->text + end, name->length - end);
    memcpy(name->text + start, with.text, with.length);
    name->length = length;
    return true;
}

static bool redirect_part(const gas_defs *defs, gasi_old_name *name, size_t start, size_t end) {
    const gasi_redirect *redirect = gasi_name_map_find(
        &defs->tags->redirects_by_name, (gasi_slice){name->text + start, end - start});
    return redirect && replace(name, start, end, redirect->new_name);
}

/* The place of the last one before `end`, or `end`. */
static size_t last_of(const gasi_old_name *name, size_t start, size_t end, char mark) {
    for (size_t at = end; at-- > start;)
        if (name->text[at] == mark) return at;
    return end;
}

static bool redirect_dotted(const gas_defs *defs, gasi_old_name *name, size_t start, size_t end) {
    const size_t dot = last_of(name, start, end, '.');
    return redirect_part(defs, name, start, end) ||
           (dot < end &&
            (redirect_part(defs, name, start, dot) || redirect_part(defs, name, dot + 1, end)));
}

bool gasi_redirect_name(const gas_defs *defs, gasi_old_name *name) {
    const size_t end = name->length;
    if (!end || !defs->tags->redirects.count || ++name->steps > MOST_STEPS) return false;
    if (redirect_dotted(defs, name, 0, end)) return true;
    const size_t bracket = last_of(name, 1, end, '(');
    if (bracket == end || name->text[end - 1] != ')') return false;
    return name->text[bracket - 1] == ' ' ? redirect_part(defs, name, 0, bracket - 1)
                                          : redirect_dotted(defs, name, bracket + 1, end - 1);
}

const gasi_def *gasi_find_saved_def(const gas_defs *defs, gas_kind kind, gasi_slice text) {
    gasi_old_name name;
    gasi_start_old_name(&name, text);
    const gasi_def *def;
    do
        def = gasi_defs_find(defs, kind, gasi_old_name_slice(&name), false, NULL);
    while (!def && gasi_redirect_name(defs, &name));
    return def;
}

static gasi_redirect *redirect_at(const gas_defs *defs, size_t index) {
    return ((gasi_redirect **)defs->tags->redirects.items)[index];
}

static bool names_definition(const gas_defs *defs, const char *name) {
    for (gas_kind kind = 0; kind < GAS_KIND_COUNT; kind++)
        if (gas_defs_has(defs, kind, name)) return true;
    return gasi_name_map_find(&defs->short_names, gasi_slice_of(name));
}

void gasi_open_redirects(gasi_linker *linker) {
    gas_defs *defs = linker->defs;
    for (size_t i = 0; i < defs->tags->redirects.count; i++) {
        gasi_redirect *redirect = redirect_at(defs, i);
        const gasi_slice target = gasi_slice_of(redirect->new_name);
        if (redirect->dangling && !names_definition(defs, redirect->new_name) &&
            !gasi_name_map_find(&linker->unmet, target) &&
            !gasi_name_map_add(&linker->unmet, &defs->link_arena, target, redirect))
            gasi_link_error(linker, NULL, GAS_ERROR_NO_MEMORY, "out of memory");
    }
}

void gasi_link_member(gasi_linker *linker, gasi_slice name) {
    if (gasi_name_map_find(&linker->unmet, name))
        gasi_name_map_remove(&linker->unmet, &linker->defs->tags->memory, name);
}

void gasi_close_redirects(gasi_linker *linker) {
    gas_tag_table *tags = linker->defs->tags;
    for (size_t i = 0; i < tags->redirects.count; i++) {
        const gasi_redirect *redirect = redirect_at(linker->defs, i);
        if (redirect->dangling &&
            gasi_name_map_find(&linker->unmet, gasi_slice_of(redirect->new_name)))
            gasi_report_chain_end(tags, redirect, false);
    }
    gasi_name_map_free(&linker->unmet, &tags->memory);
}
