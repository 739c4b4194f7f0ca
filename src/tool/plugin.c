/* --plugin: the game's own C, from a shared library. */
#include "core/paths.h"
#include "tool/tool.h"

#include <errno.h>
#include <stdlib.h>

#define ENTRY "gas_define_plugin"

static struct {
    const char *path;
    gas_status (*define)(gas_defs *defs);
} plugin;

int tool_open_plugin(const char *path) {
    /* Given a bare name, the system would search its own folders and not this one. */
    char *whole_path = gasi_real_path(path);
    if (!whole_path) return tool_error("%s: %s", path, strerror(errno));
    char reason[GASI_LONGEST_PATH];
    void *library = tool_load_library(whole_path, reason, sizeof reason);
    free(whole_path);
    if (!library) return tool_error("%s cannot be loaded as a plugin: %s", path, reason);
    tool_function *entry = tool_find_function(library, ENTRY);
    if (!entry)
        return tool_error("%s has no function " ENTRY "; define it with GAS_PLUGIN in front", path);
    plugin.path = path;
    plugin.define = (gas_status(*)(gas_defs *))entry;
    return TOOL_OK;
}

bool tool_define_plugin(gas_defs *defs) {
    const gas_status status = plugin.define ? plugin.define(defs) : GAS_OK;
    if (status == GAS_OK) return true;
    tool_error("%s: " ENTRY " has failed: %s", plugin.path, gas_status_text(status));
    return false;
}
