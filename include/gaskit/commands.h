/* Commands of the game's own, such as spawning, buying or levelling up. A recording keeps them, and
 * a client may send them to its server. */
#ifndef GASKIT_COMMANDS_H
#define GASKIT_COMMANDS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One thing that the game does to a world, given as data so that it can be recorded and sent. */
typedef struct gas_command_desc {
    const char *name;
    gas_state_desc data; /* Its arguments. */
    /* A reaction. `actor` may be zero, or have been destroyed. */
    void (*run)(gas_world *world, gas_actor actor, const void *data, void *user);
    void *user;
    /* A client may send it for an actor that it owns, and predicts it. The server drops one with a
     * field out of its range or not finite; check the rest in `run`. */
    bool from_clients;
} gas_command_desc;

/* Copies the descriptor. gas_submit does the command. */
GAS_API gas_status gas_define_command(gas_defs *defs, const gas_command_desc *desc);

/* `actor` may be zero. `data` is copied; NULL is its initial value. */
GAS_API gas_status gas_submit(gas_world *world, gas_actor actor, gas_command command,
                              const void *data);

#ifdef __cplusplus
}
#endif
#endif
