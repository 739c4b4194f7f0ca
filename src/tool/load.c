/* Loading files for a command. */
#include "tool/tool.h"

#include <stdio.h>

/* A message can quote a file, whose control characters must not reach the terminal. */
void tool_print_problem(const gas_problem *problem, void *user) {
    (void)user;
    char line[4096];
    size_t length = 0;
    for (const char *c = problem->text; *c && length < sizeof line; c++)
        line[length++] = (char)((unsigned char)*c < ' ' && *c != '\n' ? '?' : *c);
    (void)fflush(stdout);
    (void)fprintf(stderr, "%.*s\n", (int)length, line);
}

gas_defs *tool_create_defs(void) {
    gas_error error;
    gas_defs *defs =
        gas_defs_create(&(gas_defs_desc){.reporter = {tool_print_problem, NULL}}, &error);
    if (!defs) tool_error("%s", error.message);
    return defs;
}

gas_defs *tool_load(const char *const *paths, size_t count, const gas_content_desc *desc) {
    gas_defs *defs = tool_create_defs();
    if (defs && gas_load_content_files(defs, paths, count, desc, NULL) == GAS_OK &&
        gas_defs_freeze(defs) == GAS_OK)
        return defs;
    gas_defs_destroy(defs);
    return NULL;
}

gas_scenario *tool_load_scenario(gas_defs *defs, const tool_arguments *arguments) {
    const gas_content_desc desc = {.allow_native = arguments->options[OPTION_ALLOW_NATIVE]};
    gas_scenario *scenario =
        defs ? gas_load_scenario(defs, arguments->operands[0], &desc, NULL) : NULL;
    if (scenario && gas_defs_freeze(defs) == GAS_OK) return scenario;
    gas_scenario_destroy(scenario);
    return NULL;
}
