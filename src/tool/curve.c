/* gaskit curve */
#include "core/numbers.h"
#include "tool/tool.h"

#include <stdio.h>

int tool_curve(const tool_arguments *arguments) {
    static const char *const NAMES[] = {"linear", "step", "cubic"};
    const char *asked = arguments->options[OPTION_INTERPOLATION];
    gas_content_desc desc = {.allow_native = true};
    while (asked && strcmp(asked, NAMES[desc.interpolation]) != 0)
        if (desc.interpolation++ == GAS_CUBIC)
            return tool_error("--interpolation is linear, step or cubic, not '%s'", asked);
    double x;
    if (!gasi_parse_number(gasi_slice_of(arguments->operands[2]), &x))
        return tool_error("X must be a finite number, not '%s'", arguments->operands[2]);
    gas_defs *defs = tool_load(arguments->operands, 1, &desc);
    if (!defs) return TOOL_BAD_INPUT;
    gas_error error;
    const gas_curve curve = gas_find_curve(defs, arguments->operands[1], &error);
    if (curve.id) puts(gasi_format_number(gas_curve_value(defs, curve, x, NULL), 15).text);
    gas_defs_destroy(defs);
    return curve.id ? TOOL_OK : tool_error("%s: %s", arguments->operands[0], error.message);
}
