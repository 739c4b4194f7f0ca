/* A load: read every file, define, check, and take it all back if anything was wrong. */
#include "content/loader.h"

bool gasi_complain(gasi_reading *reading, const gasi_yaml *node, gas_status status,
                   const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    if (!node || !node->broken)
        gasi_report_list(&reading->problems, gasi_place_of(node, status), format, arguments);
    va_end(arguments);
    return false;
}

void gasi_warn(gasi_reading *reading, const gasi_yaml *node, const char *format, ...) {
    gas_problem place = gasi_place_of(node, GAS_ERROR_INVALID);
    place.warning = true;
    va_list arguments;
    va_start(arguments, format);
    gasi_report_list(&reading->problems, place, format, arguments);
    va_end(arguments);
}

void gasi_call_futile(gasi_reading *reading, const gasi_yaml *node, const char *format, ...) {
    gas_problem place = gasi_place_of(node, GAS_ERROR_INVALID);
    place.futile = true;
    va_list arguments;
    va_start(arguments, format);
    gasi_report_list(&reading->problems, place, format, arguments);
    va_end(arguments);
}

bool gasi_out_of_memory(gasi_reading *reading) {
    if (!reading->stopped) gasi_complain(reading, NULL, GAS_ERROR_NO_MEMORY, "out of memory");
    reading->stopped = true;
    return false;
}

void *gasi_take(gasi_reading *reading, size_t count, size_t item_size) {
    void *items = gasi_arena_zeroed(&reading->arena, count, item_size);
    if (!items) gasi_out_of_memory(reading);
    return items;
}

void gasi_loader_destroy(gasi_loader *loader) {
    if (!loader) return;
    gasi_memory *memory = &loader->reading.memory;
    for (size_t i = 0; i < GASI_COUNT(loader->places); i++)
        gasi_name_map_free(&loader->places[i], memory);
    gasi_name_map_free(&loader->said, memory);
    gasi_name_map_free(&loader->files, memory);
    gasi_name_map_free(&loader->sets, memory);
    gasi_name_map_free(&loader->claims, memory);
    gasi_array_free(memory, &loader->scenarios, sizeof(void *));
    gasi_arena_free(&loader->reading.arena);
    gasi_release(memory, loader, sizeof *loader);
}

static gasi_loader *create_loader(gas_defs *defs, const gas_content_desc *desc, gas_error *error) {
    const gas_content_desc settings = *GASI_OR_ZEROED(gas_content_desc, desc);
    gasi_memory memory;
    if ((unsigned)settings.interpolation > GAS_CUBIC) {
        gasi_set_error(error, GAS_ERROR_INVALID, "the interpolation is not a gas_interpolation");
        return NULL;
    }
    if (!gasi_memory_init(&memory, settings.allocator, error)) return NULL;
    gasi_loader *loader = gasi_allocate_zeroed(&memory, sizeof *loader);
    if (!loader) {
        gasi_set_no_memory(error);
        return NULL;
    }
    loader->reading.memory = memory;
    loader->reading.arena.memory = &loader->reading.memory;
    loader->reading.problems.strict = gas_defs_is_strict(defs);
    loader->defs = defs;
    loader->desc = settings;
    return loader;
}

static void check(gasi_loader *loader, gasi_scenario_checker *check_scenario) {
    gasi_define_sets(loader);
    if (loader->reading.stopped || loader->incomplete) return;
    loader->current = NULL;
    loader->checking = true;
    loader->misread = loader->reading.problems.count;
    gas_defs_check(loader->defs);
    for (size_t i = 0; i < loader->scenarios.count && !loader->reading.stopped; i++)
        check_scenario(loader, ((const gasi_yaml **)loader->scenarios.items)[i]);
}

static gas_status use_arguments(gas_defs *defs, const char *const *paths, size_t count,
                                const gasi_slice *bytes, gas_error *error) {
    if (bytes && bytes->length && !bytes->text)
        return gasi_set_error(error, GAS_ERROR_NULL, "the bytes are null");
    if (!defs) return gasi_set_error(error, GAS_ERROR_NULL, "the definitions are null");
    for (size_t i = 0; i < count; i++)
        if (!paths || !paths[i])
            return gasi_set_error(error, GAS_ERROR_NULL, "a file's name is null");
    if (gas_define_tags(defs, "") == GAS_OK) return GAS_OK;
    return gasi_set_error(error, gas_defs_error(defs)->status, "%s", gas_defs_error(defs)->message);
}

gas_status gasi_load(gas_defs *defs, const char *const *paths, size_t count,
                     const gasi_slice *bytes, const gas_content_desc *desc,
                     gasi_scenario_checker *check_scenario, gasi_loader **scenario,
                     gas_error *error) {
    gas_error cause;
    gasi_loader *loader = use_arguments(defs, paths, count, bytes, &cause) == GAS_OK
                              ? create_loader(defs, desc, &cause)
                              : NULL;
    if (!loader) return gasi_set_error(error, cause.status, "%s", cause.message);
    gasi_problems *problems = &loader->reading.problems;
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    problems->reporter = gas_defs_set_reporter(defs, (gas_reporter){gasi_relay_problem, loader});
    const bool allowed_native = gas_defs_allow_native(defs, false);
    gas_defs_allow_native(defs, allowed_native || loader->desc.allow_native);
    for (size_t i = 0; i < count && !loader->reading.stopped; i++)
        gasi_load_file(loader, paths[i], bytes, NULL, loader->desc.interpolation);
    check(loader, check_scenario);
    if (scenario && !loader->scenario && !problems->count)
        gasi_report(problems, (gas_problem){.status = GAS_ERROR_MISSING, .file = paths[0]},
                    "it has no `scenario` to play");
    const gas_status status = gasi_problems_end(problems);
    if (status != GAS_OK) {
        gas_defs_revert(defs, mark);
        gas_defs_allow_native(defs, allowed_native);
        if (error) *error = problems->error;
    }
    gas_defs_set_reporter(defs, problems->reporter);
    if (scenario && status == GAS_OK)
        *scenario = loader;
    else
        gasi_loader_destroy(loader);
    return status;
}
