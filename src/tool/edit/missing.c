/* gaskit edit, in a build without civetweb. */
#include "tool/tool.h"

#if !defined(EDIT_INSTALLED_PAGE)

int tool_edit(const tool_arguments *arguments) {
    (void)arguments;
    return tool_error("this gaskit was built without the editor. Run scripts/demo edit, or "
                      "configure with -Deditor=enabled; both need civetweb, Node.js and npm");
}

#endif
