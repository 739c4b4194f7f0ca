/* gaskit tags */
#include "tool/tool.h"

#include <stdio.h>

static int print_tags(const gas_tag_table *table, const char *text) {
    gas_error error;
    gas_query *query = text ? gas_query_parse(table, text, &error) : NULL;
    if (text && !query) return tool_error("--query: %s", error.message);
    for (size_t i = 0; i < gas_tag_table_count(table); i++) {
        const gas_tag tag = gas_tag_table_at(table, i);
        gas_tag_container alone = {0};
        gas_tags_add(table, &alone, tag);
        if (!query || gas_query_matches(query, &alone)) puts(gas_tag_name(table, tag));
    }
    gas_query_destroy(query);
    return TOOL_OK;
}

int tool_tags(const tool_arguments *arguments) {
    gas_defs *defs =
        tool_load(arguments->operands, arguments->count, &(gas_content_desc){.allow_native = true});
    const int status =
        defs ? print_tags(gas_defs_tags(defs), arguments->options[OPTION_QUERY]) : TOOL_BAD_INPUT;
    gas_defs_destroy(defs);
    return status;
}
