/* Loading files for a command. */
#include "tool/tool.h"

#include <stdio.h>

/* Warnings may not take every line, or they could hide why the files were refused. */
enum { MOST_PRINTED = 100, KEPT_FOR_ERRORS = 10 };

/* Of all the files that the command loads. */
static struct {
    size_t errors;
    size_t warnings;
    size_t printed;
} problems;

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

static void count_problem(const gas_problem *problem, void *user) {
    if (problem->warning)
        problems.warnings++;
    else
        problems.errors++;
    if (problems.printed == MOST_PRINTED) return;
    if (problem->warning && problems.warnings > MOST_PRINTED - KEPT_FOR_ERRORS) return;
    problems.printed++;
    tool_print_problem(problem, user);
}

void tool_print_count(void) {
    const size_t total = problems.errors + problems.warnings;
    if (total < 2) return;
    (void)fflush(stdout);
    (void)fprintf(stderr, "gaskit: %zu problems: %zu error%s and %zu warning%s", total,
                  problems.errors, problems.errors == 1 ? "" : "s", problems.warnings,
                  problems.warnings == 1 ? "" : "s");
    if (problems.printed < total)
        (void)fprintf(stderr, "; %zu more than are shown", total - problems.printed);
    (void)fputc('\n', stderr);
}

static gas_defs *create_defs(bool strict) {
    gas_error error;
    gas_defs *defs = gas_defs_create(
        &(gas_defs_desc){.reporter = {count_problem, NULL}, .strict = strict}, &error);
    if (!defs) tool_error("%s", error.message);
    if (!defs || tool_define_plugin(defs)) return defs;
    gas_defs_destroy(defs);
    return NULL;
}

gas_defs *tool_create_defs(void) {
    return create_defs(false);
}

/* Takes the definitions, which may be NULL. */
static gas_defs *load_into(gas_defs *defs, const char *const *paths, size_t count,
                           const gas_content_desc *desc) {
    if (defs && gas_load_content_files(defs, paths, count, desc, NULL) == GAS_OK &&
        gas_defs_freeze(defs) == GAS_OK)
        return defs;
    gas_defs_destroy(defs);
    return NULL;
}

gas_defs *tool_load(const char *const *paths, size_t count, const gas_content_desc *desc) {
    return load_into(create_defs(false), paths, count, desc);
}

gas_defs *tool_load_strictly(const char *const *paths, size_t count, const gas_content_desc *desc) {
    return load_into(create_defs(true), paths, count, desc);
}

gas_scenario *tool_load_scenario(gas_defs *defs, const tool_arguments *arguments) {
    const gas_content_desc desc = {.allow_native = arguments->options[OPTION_ALLOW_NATIVE]};
    gas_scenario *scenario =
        defs ? gas_load_scenario(defs, arguments->operands[0], &desc, NULL) : NULL;
    if (scenario && gas_defs_freeze(defs) == GAS_OK) return scenario;
    gas_scenario_destroy(scenario);
    return NULL;
}
