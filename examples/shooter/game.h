/* The rules, which are the same on the server and on the clients. */
#ifndef SHOOTER_GAME_H
#define SHOOTER_GAME_H

#include <gaskit/gaskit.h>

/* Every world has one as its gas_world_user. */
typedef struct game {
    gas_defs *defs;
    gas_attribute health, magazine, reserve, score;
    gas_store soldier;
    gas_command run;
    gas_hitbox_set standing;
} game;

static inline const game *rules_of(const gas_world *world) {
    return gas_world_user(world);
}

/* The data of the command Run. */
typedef struct pace {
    float speed; /* Metres a second, along X. */
} pace;

/* What a recall restores. */
typedef struct moment {
    gas_vec3 position;
    float health, magazine;
} moment;

void define_rifle(gas_defs *defs);
void define_soldier(gas_defs *defs);
gas_actor spawn_soldier(gas_world *world, uint64_t key, gas_vec3 position);
void move_soldiers(const gas_network_step *step);
moment moment_of(gas_world *world, gas_actor actor);

#endif
