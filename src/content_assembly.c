/* The calls that load content. A file may hold a scenario, so this is the one place that knows both
 * the reader of content and the reader of scenarios. */
#include <gaskit/gaskit.h>

/* Gives the inline functions of this header an exported copy, for other languages to bind. */
#undef GAS_INLINE
#define GAS_INLINE GAS_API
#include <gaskit/content.h>

#include "scenario/script.h"

#include <gaskit/scenario.h>

static void check_scenario(gasi_loader *loader, const gasi_yaml *scenario) {
    gasi_read_script(&loader->reading, loader->defs, scenario);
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
