/* What the commands share. Results go to stdout, and messages to stderr. */
#ifndef GASI_TOOL_H
#define GASI_TOOL_H

#include "core/compiler.h"
#include "tool/system.h"

#include <gaskit/content.h>
#include <gaskit/gaskit.h>
#include <gaskit/scenario.h>

enum { TOOL_OK, TOOL_FAILED, TOOL_BAD_INPUT };

/* For a world. A line's notices wait in memory until it is done. */
#define TOOL_WORLD_BYTES ((size_t)1 << 30)

typedef enum tool_option {
    OPTION_QUERY,
    OPTION_INTERPOLATION,
    OPTION_ALLOW_NATIVE,
    OPTION_PLUGIN,
    OPTION_TOGETHER,
    OPTION_JSON,
    OPTION_SEED,
    OPTION_STEP,
    OPTION_HASH,
    OPTION_SYNC_TEST,
    OPTION_VIA_SAVE,
    OPTION_VIA_NETWORK,
    OPTION_PLAYERS,
    OPTION_LOAD,
    OPTION_DROP_UNKNOWN,
    OPTION_SAVE,
    OPTION_REPORT,
    OPTION_EXPLAIN,
    OPTION_TRACE,
    OPTION_QUIET,
    OPTION_RUNS,
    OPTION_FIRST_SEED,
    OPTION_PART,
    OPTION_THREADS,
    OPTION_CSV,
    OPTION_JSON_RESULTS,
    OPTION_PREFIX,
    OPTION_CLIP,
    OPTION_TIME,
    OPTION_SKELETON,
    OPTION_JOINTS,
    OPTION_PORT,
    OPTION_NO_OPEN,
    OPTION_WORKER,
    OPTION_COUNT
} tool_option;

typedef struct tool_arguments {
    const char *const *operands;
    size_t count;
    const char *options[OPTION_COUNT]; /* NULL where it is not given. */
} tool_arguments;

typedef int tool_command(const tool_arguments *arguments);
tool_command tool_tags, tool_curve, tool_check, tool_run, tool_header, tool_graph, tool_pose;
tool_command tool_sim, tool_merge, tool_schema, tool_edit;

/* Whether a file in a folder is taken for content, by the ending of its name. */
bool tool_is_content(const char *name);
#define TOOL_CONTENT_ENDINGS ".yaml, .yml, .json, .csv, .tsv or .ini"

/* Returns TOOL_BAD_INPUT. */
int tool_error(const char *format, ...) GASI_PRINTF(1, 2);
void tool_print_problem(const gas_problem *problem, void *user);
/* Ends a command's messages with how many problems its files had, if there were several. */
void tool_print_count(void);
/* Loads the game's shared library, which then stays until the command ends. */
int tool_open_plugin(const char *path);
/* Has the plugin, if there is one, add its definitions. False, having said why, if that fails. */
bool tool_define_plugin(gas_defs *defs);

/* They print their problems, up to 100 in all. NULL on failure. */
gas_defs *tool_create_defs(void);
gas_defs *tool_load(const char *const *paths, size_t count, const gas_content_desc *desc);
/* The same, and refuses what can never work or is ignored. */
gas_defs *tool_load_strictly(const char *const *paths, size_t count, const gas_content_desc *desc);
/* Freezes the definitions, which may be NULL. */
gas_scenario *tool_load_scenario(gas_defs *defs, const tool_arguments *arguments);

#endif
