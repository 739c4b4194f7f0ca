#include "tool/tool.h"

int tool_pose(const tool_arguments *arguments) {
    return tool_error("%s cannot be read", arguments->operands[0]);
}
