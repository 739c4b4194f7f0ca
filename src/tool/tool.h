/* What the commands share. Results go to stdout, and messages to stderr. */
#ifndef GASI_TOOL_H
#define GASI_TOOL_H

#include "core/compiler.h"

#include <gaskit/content.h>
#include <gaskit/gaskit.h>

enum { TOOL_OK, TOOL_FAILED, TOOL_BAD_INPUT };

typedef enum tool_option {
    OPTION_QUERY,
    OPTION_INTERPOLATION,
    OPTION_ALLOW_NATIVE,
    OPTION_TOGETHER,
    OPTION_JSON,
    OPTION_SEED,
    OPTION_STEP,
    OPTION_HASH,
    OPTION_SYNC_TEST,
    OPTION_VIA_SAVE,
    OPTION_LOAD,
    OPTION_DROP_UNKNOWN,
    OPTION_SAVE,
    OPTION_QUIET,
    OPTION_PREFIX,
    OPTION_CLIP,
    OPTION_TIME,
    OPTION_COUNT
} tool_option;

typedef struct tool_arguments {
    const char *const *operands;
    size_t count;
    const char *options[OPTION_COUNT]; /* NULL where it is not given. */
} tool_arguments;

typedef int tool_command(const tool_arguments *arguments);
tool_command tool_tags, tool_curve, tool_check, tool_run, tool_header, tool_graph, tool_pose;

/* Returns TOOL_BAD_INPUT. */
int tool_error(const char *format, ...) GASI_PRINTF(1, 2);
void tool_print_problem(const gas_problem *problem, void *user);
/* They print their problems. NULL on failure. */
gas_defs *tool_create_defs(void);
gas_defs *tool_load(const char *const *paths, size_t count, const gas_content_desc *desc);

#endif
