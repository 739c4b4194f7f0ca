/* --plugin: the game's own C, from a shared library. */
#include "tool/tool.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>

#define ENTRY "gas_define_plugin"

static struct {
    const char *path;
    gas_status (*define)(gas_defs *defs);
} plugin;

int tool_open_plugin(const char *path) {
    /* Given a bare name, dlopen would search the system's folders and not this one. */
    char *whole_path = realpath(path, NULL);
    if (!whole_path) return tool_error("%s: %s", path, strerror(errno));
    void *library = dlopen(whole_path, RTLD_NOW | RTLD_LOCAL);
    free(whole_path);
    if (!library) return tool_error("%s cannot be loaded as a plugin: %s", path, dlerror());
    void *entry = dlsym(library, ENTRY);
    if (!entry)
        return tool_error("%s has no function " ENTRY "; define it with GAS_PLUGIN in front", path);
    plugin.path = path;
    /* ISO C has no cast from an object's pointer to a function's. */
    memcpy((void *)&plugin.define, (void *)&entry, sizeof entry);
    return TOOL_OK;
}

bool tool_define_plugin(gas_defs *defs) {
    const gas_status status = plugin.define ? plugin.define(defs) : GAS_OK;
    if (status == GAS_OK) return true;
    tool_error("%s: " ENTRY " has failed: %s", plugin.path, gas_status_text(status));
    return false;
}
