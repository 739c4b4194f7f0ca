/* gaskit graph */
#include "tool/tool.h"

#include <stdio.h>
#include <stdlib.h>

int tool_graph(const tool_arguments *arguments) {
    gas_defs *defs = tool_load(arguments->operands, 1, &(gas_content_desc){.allow_native = true});
    if (!defs) return TOOL_BAD_INPUT;
    gas_error error = {GAS_ERROR_NO_MEMORY, "out of memory"};
    const gas_graph graph = gas_find_graph(defs, arguments->operands[1], &error);
    const size_t size = gas_graph_dot(defs, graph, NULL, 0) + 1;
    char *text = graph.id ? malloc(size) : NULL;
    const bool written = text && gas_graph_dot(defs, graph, text, size) && fputs(text, stdout) >= 0;
    free(text);
    gas_defs_destroy(defs);
    return written ? TOOL_OK : tool_error("%s: %s", arguments->operands[0], error.message);
}
