/* The calls that load content. A file may hold a scenario, so this is the one place that knows both
 * the reader of content and the reader of scenarios. */
#include <gaskit/gaskit.h>

/* Gives the inline functions of this header an exported copy, for other languages to bind. */
#undef GAS_INLINE
#define GAS_INLINE GAS_API
#include <gaskit/content.h>

#include "content/schema.h"
#include "content/sections.h"
#include "scenario/script.h"

#include <gaskit/scenario.h>

static void check_scenario(gasi_loader *loader, const gasi_yaml *scenario) {
    const gasi_script script = gasi_read_script(&loader->reading, loader, scenario);
    gasi_check_cast(loader, &script);
}

gas_status gas_load_content_files(gas_defs *defs, const char *const *paths, size_t count,
                                  const gas_content_desc *desc, gas_error *error) {
    return gasi_load(defs, paths, count, NULL, desc, check_scenario, NULL, error);
}

gas_status gas_read_content(gas_defs *defs, const void *bytes, size_t length, const char *name,
                            const gas_content_desc *desc, gas_error *error) {
    return gasi_load(defs, &name, 1, &(gasi_slice){bytes, length}, desc, check_scenario, NULL,
                     error);
}

gas_scenario *gas_load_scenario(gas_defs *defs, const char *path, const gas_content_desc *desc,
                                gas_error *error) {
    gasi_loader *loader = NULL;
    gasi_load(defs, &path, 1, NULL, desc, check_scenario, &loader, error);
    return (gas_scenario *)(void *)loader;
}

gas_scenario *gas_read_scenario(gas_defs *defs, const void *bytes, size_t length, const char *name,
                                const gas_content_desc *desc, gas_error *error) {
    gasi_loader *loader = NULL;
    gasi_load(defs, &name, 1, &(gasi_slice){bytes, length}, desc, check_scenario, &loader, error);
    return (gas_scenario *)(void *)loader;
}

static gas_defs *create_stock_defs(gas_allocator allocator, gas_error *error) {
    gas_defs *stock = gas_defs_create(&(gas_defs_desc){.allocator = allocator}, error);
    if (!stock) return NULL;
    if (gas_define_stock_combat(stock) == GAS_OK && gas_define_stock_abilities(stock) == GAS_OK)
        return stock;
    if (error) *error = *gas_defs_error(stock);
    gas_defs_destroy(stock);
    return NULL;
}

gas_status gas_content_schema(const gas_defs *defs, const gas_content_desc *desc, gas_blob *schema,
                              gas_error *error) {
    if (!schema) return gasi_set_error(error, GAS_ERROR_NULL, "the blob is null");
    *schema = (gas_blob){0};
    desc = GASI_OR_ZEROED(gas_content_desc, desc);
    gas_error cause;
    gasi_memory memory;
    gas_defs *stock = gasi_memory_init(&memory, desc->allocator, &cause)
                          ? create_stock_defs(desc->allocator, &cause)
                          : NULL;
    if (!stock) return gasi_set_error(error, cause.status, "%s", cause.message);

    gasi_buffer text = {.memory = &memory};
    gasi_write_schema(&(gasi_schema){{.buffer = &text, .style = GASI_JSON_INDENTED},
                                     stock,
                                     defs,
                                     desc->allow_native,
                                     .own_forms = GASI_SCENARIO_FORMS},
                      &GASI_FILE_KEYS);
    gas_defs_destroy(stock);
    gasi_append_text(&text, "\n");
    return gasi_buffer_to_blob(&text, schema) ? GAS_OK : gasi_set_no_memory(error);
}
