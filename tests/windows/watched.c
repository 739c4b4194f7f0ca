/* A game that stays open to the debugger until its input ends. */
#include <gaskit/debugger.h>
#include <gaskit/gaskit.h>

#include <stdio.h>

int main(void) {
    gas_error error;
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_defs_freeze(defs);
    gas_world *world = gas_world_create(defs, NULL, NULL);
    gas_debugger *debugger =
        gas_debugger_open(world, &(gas_inspector_desc){.name = "Watched"}, &error);
    puts(debugger ? "open" : error.message);
    (void)fflush(stdout);
    while (debugger && getchar() != EOF)
        gas_debugger_frame(debugger);
    gas_debugger_close(debugger);
    gas_world_destroy(world);
    gas_defs_destroy(defs);
    return 0;
}
