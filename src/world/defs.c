/* Making definitions and adding to them. */
#include "world/defs.h"

static void seat(gas_defs *defs, const gasi_module *module) {
    defs->modules[module->place] = module;
    for (size_t i = 0; i < module->list_count; i++)
        defs->lists[module->lists[i].number] = &module->lists[i];
}

void gasi_join(gas_defs *defs, const gasi_module *module) {
    if (defs->modules[module->place] == module) return;
    seat(defs, module);
    module->join(defs);
}

static gas_status enrol(gas_defs *defs, const gasi_module *const *modules) {
    for (size_t i = 0; i < GASI_MODULE_COUNT; i++) {
        const gasi_module *module = modules[i];
        seat(defs, module);
        defs->first_built_in[module->place] = defs->all.count;
        const gas_status status = module->define ? module->define(defs) : GAS_OK;
        if (status != GAS_OK) return status;
    }
    defs->built_in = defs->all.count;
    return GAS_OK;
}

gas_defs *gasi_defs_create(const gasi_module *const *modules, const gas_defs_desc *desc,
                           gas_error *error) {
    gas_defs_desc settings = {0};
    desc = GASI_OR_ZEROED(gas_defs_desc, desc);
    const gas_tag_table_desc table_desc = {.allocator = desc->allocator};
    gas_tag_table *tags = gas_tag_table_create(&table_desc, error);
    if (!tags) return NULL;
    gas_defs *defs = gasi_arena_zeroed(&tags->arena, 1, sizeof *defs);
    if (!defs) {
        gas_tag_table_destroy(tags);
        gasi_set_no_memory(error);
        return NULL;
    }
    tags->lent = true;
    defs->tags = tags;
    defs->link_arena.memory = &tags->memory;
    gas_error *cause = &tags->problems.error;
    if (gasi_copy_keys(&tags->arena, &GASI_DEFS_KEYS, &settings, desc, cause) != GAS_OK ||
        enrol(defs, modules) != GAS_OK) {
        if (error) *error = *cause;
        gas_defs_destroy(defs);
        return NULL;
    }
    defs->context = settings.context;
    tags->problems.reporter = settings.reporter;
    tags->problems.strict = settings.strict;
    return defs;
}

void gas_defs_destroy(gas_defs *defs) {
    if (!defs) return;
    gasi_memory *memory = &defs->tags->memory;
    for (size_t kind = 0; kind < GAS_KIND_COUNT; kind++)
        gasi_name_map_free(&defs->kinds[kind].by_name, memory);
    gasi_name_map_free(&defs->short_names, memory);
    gasi_array_free(memory, &defs->all, sizeof(void *));
    gasi_arena_free(&defs->link_arena);
    gasi_table_free(defs->tags);
}

const gas_error *gas_defs_error(const gas_defs *defs) {
    static const gas_error NO_DEFS = {GAS_ERROR_NULL, "the definitions are null"};
    return defs ? gas_tag_table_error(defs->tags) : &NO_DEFS;
}

gas_status gasi_defs_status(const gas_defs *defs) {
    return gas_defs_error(defs)->status;
}

bool gas_defs_allow_native(gas_defs *defs, bool allow) {
    const bool before = defs && defs->allows_native;
    if (defs && !defs->frozen) defs->allows_native = allow;
    return before;
}

bool gas_defs_is_strict(const gas_defs *defs) {
    return defs && defs->tags->problems.strict;
}

gas_tag_table *gas_defs_tags(const gas_defs *defs) {
    return defs ? defs->tags : NULL;
}

gas_reporter gas_defs_set_reporter(gas_defs *defs, gas_reporter reporter) {
    return gas_tag_table_set_reporter(gas_defs_tags(defs), reporter);
}

gas_status gas_define_tags(gas_defs *defs, const char *names) {
    gas_tag_table *table = gas_defs_tags(defs);
    const gas_status status = gasi_table_begin_edit(table);
    if (status != GAS_OK) return status;
    if (!names) return gasi_report_only(&table->problems, GAS_ERROR_NULL, "the tags are null");
    const gasi_table_mark mark = gasi_table_mark_now(table);
    gasi_slice name;
    for (gasi_slice list = gasi_list_of(names); gasi_list_next(&list, &name);)
        gasi_table_add(table, name, (gasi_slice){0}, (gas_problem){0});
    if (table->problems.count) gasi_table_revert(table, mark);
    return gasi_problems_end(&table->problems);
}

static gas_status name_def(gas_defs *defs, gasi_def *def, const char *given, gas_error *error) {
    const char *what = gas_kind_name(def->kind);
    gasi_name name;
    if (!given) return gasi_set_error(error, GAS_ERROR_NULL, "the %s has no name", what);
    if (gasi_name_read(&name, gasi_slice_of(given), what, error) != GAS_OK) return error->status;
    gasi_registry *registry = &defs->kinds[def->kind];
    if (gasi_name_map_find(&registry->by_name, gasi_name_slice(&name)))
        return gasi_set_error(error, GAS_ERROR_DUPLICATE,
                              "it is already defined; names ignore case");
    const unsigned limit = def->kind == GAS_KIND_CLOCK ? GAS_MAX_CLOCKS : GAS_MAX_DEFINITIONS;
    if (registry->count == limit)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "it is past the limit of %u of its kind",
                              limit);
    gasi_arena *arena = &defs->tags->arena;
    def->name = gasi_arena_text(arena, name.text, name.length);
    if (!def->name ||
        !gasi_array_reserve(arena->memory, &defs->all, defs->all.count + 1, sizeof(void *)) ||
        !gasi_name_map_add(&registry->by_name, arena, gasi_slice_of(def->name), def))
        return gasi_set_no_memory(error);
    ((gasi_def **)defs->all.items)[defs->all.count++] = def;
    registry->count++;
    return GAS_OK;
}

static gasi_def *add_def(gas_defs *defs, gas_kind kind, size_t size, const gasi_keys *keys,
                         const void *given, gas_error *error) {
    if (!given) {
        gasi_set_error(error, GAS_ERROR_NULL, "the %s's descriptor is null", gas_kind_name(kind));
        return NULL;
    }
    gasi_arena *arena = &defs->tags->arena;
    gasi_def *def = gasi_arena_zeroed(arena, 1, size);
    if (!def) {
        gasi_set_no_memory(error);
        return NULL;
    }
    *def = (gasi_def){.keys = keys,
                      .kind = kind,
                      .linked_offset = (uint32_t)(sizeof *def + keys->size),
                      .size = (uint32_t)size};
    if (gasi_copy_keys(arena, keys, def + 1, given, error) != GAS_OK) return NULL;
    return name_def(defs, def, *(const char *const *)given, error) == GAS_OK ? def : NULL;
}

static gasi_step_on declare_name(const gasi_visit *visit, void *defs) {
    const gasi_key *key = visit->key;
    if (key->type != GASI_KEY_DEFINITION || !key->declares) return GASI_GO_IN;
    return gasi_define_name(defs, key->kind, *(const char *const *)visit->member)
               ? GASI_GO_IN
               : GASI_STOP_WALKING;
}

void *gasi_define(gas_defs *defs, gas_kind kind, size_t size, const gasi_keys *keys,
                  const void *given) {
    if (gasi_table_begin_edit(gas_defs_tags(defs)) != GAS_OK) return NULL;
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    gas_error error;
    gasi_def *def = add_def(defs, kind, size, keys, given, &error);
    if (!def) {
        const char *name = given ? *(const char *const *)given : NULL;
        const bool named = name && error.status != GAS_ERROR_BAD_NAME;
        const gas_problem place = {
            .status = error.status, .kind = named ? gas_kind_name(kind) : NULL, .name = name};
        gasi_report(&defs->tags->problems, place, "%s", error.message);
        return NULL;
    }
    if (gasi_walk_desc(keys, def + 1, declare_name, defs)) return def;
    gasi_defs_undo(defs, mark);
    return NULL;
}

gas_status gasi_add_definition(gas_defs *defs, gas_kind kind, size_t size, const gasi_keys *keys,
                               const void *given) {
    return gasi_define(defs, kind, size, keys, given) ? GAS_OK : gasi_defs_status(defs);
}

static bool define_bare(gas_defs *defs, gas_kind kind, const char *name) {
    return gasi_define(defs, kind, sizeof(gasi_def) + sizeof name, &GASI_NAME_KEYS,
                       &(gasi_name_desc){name});
}

bool gasi_define_name(gas_defs *defs, gas_kind kind, const char *name) {
    return !name || gas_defs_has(defs, kind, name) || define_bare(defs, kind, name);
}

gas_status gasi_define_names(gas_defs *defs, gas_kind kind, const char *names) {
    const gas_status status = gasi_table_begin_edit(gas_defs_tags(defs));
    if (status != GAS_OK) return status;
    if (!names)
        return gasi_report_only(&defs->tags->problems, GAS_ERROR_NULL, "the %ss are null",
                                gas_kind_name(kind));
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    for (gasi_slice list = gasi_list_of(names), item; gasi_list_next(&list, &item);) {
        gasi_name name;
        gas_error error;
        if (gasi_name_read(&name, item, gas_kind_name(kind), &error) != GAS_OK)
            gasi_report_only(&defs->tags->problems, error.status, "%s", error.message);
        else if (gasi_define_name(defs, kind, name.text))
            continue;
        return gasi_defs_undo(defs, mark);
    }
    return GAS_OK;
}

gas_status gas_define_clock(gas_defs *defs, const char *name) {
    return define_bare(defs, GAS_KIND_CLOCK, name) ? GAS_OK : gasi_defs_status(defs);
}

bool gas_defs_has(const gas_defs *defs, gas_kind kind, const char *name) {
    gasi_name clean;
    return defs && (unsigned)kind < GAS_KIND_COUNT &&
           gasi_name_read(&clean, gasi_slice_of(name), "", NULL) == GAS_OK &&
           gasi_name_map_find(&defs->kinds[kind].by_name, gasi_name_slice(&clean));
}

const void *gas_next_descriptor(const gas_defs *defs, gas_kind kind, size_t *cursor) {
    while (defs && cursor && *cursor < defs->all.count) {
        const gasi_def *def = ((gasi_def **)defs->all.items)[(*cursor)++];
        if (def->kind == kind) return def + 1;
    }
    return NULL;
}

gas_defs_mark gas_defs_mark_now(const gas_defs *defs) {
    if (!defs) return (gas_defs_mark){{0}};
    const gasi_table_mark tags = gasi_table_mark_now(defs->tags);
    return (gas_defs_mark){{defs->all.count, tags.nodes, tags.redirects, tags.edits}};
}

gas_status gasi_defs_undo(gas_defs *defs, gas_defs_mark mark) {
    const size_t *counts = mark.private_counts;
    while (defs->all.count > counts[0] && defs->all.count > defs->built_in) {
        const gasi_def *def = ((gasi_def **)defs->all.items)[--defs->all.count];
        gasi_registry *registry = &defs->kinds[def->kind];
        gasi_name_map_remove(&registry->by_name, &defs->tags->memory, gasi_slice_of(def->name));
        registry->count--;
    }
    gasi_table_revert(defs->tags, (gasi_table_mark){counts[1], counts[2], counts[3]});
    return gasi_defs_status(defs);
}

gas_status gas_defs_revert(gas_defs *defs, gas_defs_mark mark) {
    const gas_status status = gasi_table_begin_edit(gas_defs_tags(defs));
    if (status == GAS_OK) gasi_defs_undo(defs, mark);
    return status;
}
