/* gaskit schema */
#include "tool/tool.h"

#include <stdio.h>

int tool_schema(const tool_arguments *arguments) {
    const gas_content_desc desc = {.allow_native = arguments->options[OPTION_ALLOW_NATIVE]};
    gas_blob schema;
    gas_error error;
    gas_defs *defs = tool_create_defs();
    if (!defs) return TOOL_BAD_INPUT;
    const gas_status status = gas_content_schema(defs, &desc, &schema, &error);
    gas_defs_destroy(defs);
    if (status != GAS_OK) return tool_error("%s", error.message);
    (void)fwrite(schema.data, 1, schema.size, stdout);
    gas_blob_free(&schema);
    return TOOL_OK;
}
