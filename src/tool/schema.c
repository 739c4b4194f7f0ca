/* gaskit schema */
#include "tool/tool.h"

#include <stdio.h>

int tool_schema(const tool_arguments *arguments) {
    const gas_content_desc desc = {.allow_native = arguments->options[OPTION_ALLOW_NATIVE]};
    gas_blob schema;
    gas_error error;
    if (gas_content_schema(NULL, &desc, &schema, &error) != GAS_OK)
        return tool_error("%s", error.message);
    (void)fwrite(schema.data, 1, schema.size, stdout);
    gas_blob_free(&schema);
    return TOOL_OK;
}
