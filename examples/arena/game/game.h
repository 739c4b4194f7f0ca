/* The game's rules, with no window. Everything that they remember is in the world, so a snapshot,
 * a save or a recording of the world is one of the whole game. */
#ifndef ARENA_GAME_H
#define ARENA_GAME_H

#include "tags.h"

#include <gaskit/gaskit.h>

#define STEPS_A_SECOND 60
#define STEP (GAS_SECOND / STEPS_A_SECOND)
#define STEP_SECONDS (1.0F / STEPS_A_SECOND)
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#define EACH_ACTOR(actor, world)                                                                   \
    for (gas_actor actor = gas_actor_next(world, (gas_actor){0}); (actor).id;                      \
         (actor) = gas_actor_next(world, actor))

enum button {
    BUTTON_JUMP = 1 << 0,
    BUTTON_ATTACK = 1 << 1,
    BUTTON_SHOOT = 1 << 2,
    BUTTON_DASH = 1 << 3,
    BUTTON_CHANNEL = 1 << 4,
    BUTTON_SPECIAL = 1 << 5
};

/* What a player or a bot does in one step. */
struct controls {
    float move;       /* From -1, left, to 1. */
    uint32_t buttons; /* Those that are down. */
};

/* All that enters the game from outside. */
struct orders {
    struct controls hero;
    bool autopilot; /* A bot plays the hero. */
    bool skip;      /* Ends the cut scene. */
};

/* A store that each fighter has. */
struct motion {
    float across, up; /* Metres a second. */
    struct controls last;
};

struct game {
    const char *content; /* The path of its first file. */
    uint64_t seed;
    gas_defs *defs;
    gas_world *world;
    gas_pose *pose; /* Scratch. */
    gas_tag tags[TAG_COUNT];
    gas_store motion;
    gas_command decide, move;
    gas_error mistake; /* The first call that the world has rejected, if there has been one. */
};

/* ---- game.c ---- */

/* `game` must not move afterwards. Close it whatever the result. */
bool game_open(struct game *game, const char *content, uint64_t seed, gas_error *error);
/* Gives it new definitions from the files, and a new world. It frees nothing that it replaces. */
bool game_load(struct game *game, gas_reporter reporter, gas_error *error);
void game_close(struct game *game);
void game_step(struct game *game, const struct orders *orders);
bool game_has_ended(const struct game *game);
gas_actor hero_of(const struct game *game);
/* A variable of the level's graph. */
gas_variant level_variable(const struct game *game, const char *name);
/* The boss's intro while it plays, and otherwise zero. */
gas_playback intro_of(const struct game *game);

/* ---- actors.c. Those that take a name look it up each time, so that the code reads like the
 * content. A game with crowds would find them once, as with the tags. ---- */

bool has(const struct game *game, gas_actor actor, enum tag tag);
bool is_foe(const struct game *game, gas_actor actor);
bool meets(const struct game *game, gas_actor actor, const char *condition);
float attribute_of(const struct game *game, gas_actor actor, const char *attribute);
/* Zero if it has not been granted. */
gas_ability_spec spec_of(const struct game *game, gas_actor actor, const char *ability);
/* The middle of its body. */
gas_vec3 position_of(const struct game *game, gas_actor actor);
/* 1 for right, and -1 for left. */
float facing_of(const struct game *game, gas_actor actor);
/* 1 for a person. */
float size_of(const struct game *game, gas_actor actor);
/* Where it is shown to stand, which is in the lane of its kind. */
gas_vec3 feet_of(const struct game *game, gas_actor actor);
struct motion motion_of(const struct game *game, gas_actor actor);
/* Says whether one of the actor's tasks waits for the host to do this. */
bool find_request(const struct game *game, gas_actor actor, enum tag tag, gas_task_info *request);

/* ---- ground.c ---- */

#define LEVEL_START (-1.0F)
#define GATE_X 39.0F
#define LEVEL_END 62.0F

float ground_at(float x);
/* How much of a stride along the level the walls and the gate allow. Left is negative. */
float room_for(const struct game *game, gas_actor actor, float stride);

/* ---- The parts of a step, a file each ---- */

struct controls bot_controls(struct game *game, gas_actor actor);
void obey_controls(struct game *game, gas_actor actor, struct controls now);
void move_fighter(struct game *game, gas_actor actor);

/* ---- clips.c ---- */

gas_status define_clips(gas_defs *defs);

#endif
