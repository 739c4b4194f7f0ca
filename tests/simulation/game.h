/* A game made of dice: its content, and every call that its host or its callbacks make. It needs
 * only libgaskit and standard C, so that it runs on every platform. */
#ifndef SIMULATION_GAME_H
#define SIMULATION_GAME_H

#include <gaskit/gaskit.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static inline uint64_t mix(uint64_t bits) {
    bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15U + 1;
    bits = (bits ^ bits >> 29) * 0xD1342543DE82EF95U;
    return bits ^ bits >> 32;
}

/* Each use is a different function of `roll`, with no side effect. So no result depends on the
 * order in which a compiler evaluates arguments. */
#define FRESH mix(roll + __COUNTER__ * (uint64_t)0x632BE59BD9B4E019U)
#define DIE(sides) ((uint32_t)(FRESH % (sides)))
#define ONE_IN(sides) (DIE(sides) == 0)
#define ONE_OF(array) ((array)[DIE(COUNT(array))])

enum { KEYS = 6, KEPT = 4 };

/* The world's user pointer. */
typedef struct referee {
    uint64_t operations;
    bool closing;  /* Callbacks do nothing, so that the game can end. */
    bool emptying; /* Steps spawn nothing, so that the last actor can be destroyed. */
    bool has_held; /* An effect has been held off for switching too often. */
    bool probing;  /* See probes.h. */
    /* See scripts.h. */
    gas_world *tallied;
    uint64_t tally;
    bool tallied_twice; /* In any world. */
} referee;

/* The world's store "Table": what callbacks roll with, and handles that go stale. */
typedef struct table {
    uint64_t roll;
    gas_actor actors[KEPT];
    gas_task instances[KEPT]; /* Of any kind. */
} table;

typedef struct cargo {
    int32_t weight;
    gas_actor owner;
} cargo;

/* Later patches tune, add, remove and rename things. `allocator` may be NULL. */
gas_defs *make_content(uint64_t seed, unsigned patch, const gas_allocator *allocator);
/* The same, with one more tag that nothing uses. */
gas_defs *make_idle_patch(uint64_t seed, unsigned patch);
/* The C code that the content names. */
void define_code(gas_defs *defs, uint64_t seed, unsigned patch);

uint64_t any_def(gas_world *world, gas_kind kind, uint64_t roll);
gas_tag any_tag(gas_world *world, uint64_t roll);
/* Mostly one that lives. */
gas_actor any_actor(gas_world *world, uint64_t roll);
#define ANY(type, kind) ((type){any_def(world, GAS_KIND_##kind, FRESH)})
#define ANY_TAG any_tag(world, FRESH)
#define ANY_ACTOR any_actor(world, FRESH)

/* For callbacks. */
uint64_t roll_in(gas_world *world);
/* One call of the API, with arguments that may be stale or wrong. */
void make_move(gas_world *world, uint64_t roll);
/* One that a recording holds as a command. */
void make_command(gas_world *world, uint64_t roll);
void spawn_actor(gas_world *world, uint64_t key, uint64_t roll);

/* Each module above abilities has its content, its random call, and its tasks. */
void define_sequences(gas_defs *defs, uint64_t seed, unsigned patch);
void change_sequences(gas_world *world, gas_actor actor, uint64_t roll);
void command_level(gas_world *world, gas_actor actor, uint64_t roll);
gas_task wait_for_sequence(gas_activation *act, gas_callback then, uint64_t roll);
void stop_sequences(gas_world *world, gas_actor owner);
void define_patrols(gas_defs *defs, uint64_t seed, unsigned patch);
void change_patrols(gas_world *world, gas_actor actor, uint64_t roll);
gas_task wait_for_patrol(gas_activation *act, gas_callback then, uint64_t roll);
void define_animation(gas_defs *defs, uint64_t seed, unsigned patch);
void change_animation(gas_world *world, gas_actor actor, uint64_t roll);
gas_task wait_for_montage(gas_activation *act, gas_callback then, uint64_t roll);

/* Each gives what is wrong, or NULL. `save` is of `world`, or of `defs`. */
const char *check_idle_patch(gas_world *world, const gas_blob *save, uint64_t seed, unsigned patch);
const char *check_new_bases(const gas_defs *old, const gas_defs *now);
const char *check_altered_save(const gas_defs *defs, const gas_blob *save, uint64_t roll);

typedef struct faulty_memory {
    size_t bytes;
    size_t countdown; /* Allocations fail from the one that brings it to 1. 0 is never. */
} faulty_memory;

gas_allocator allocator_of(faulty_memory *memory);

/* What one seed has played. */
typedef struct outcome {
    uint64_t operations;
    uint64_t hash; /* Of every step's state, notices and save. */
    char failure[700];
} outcome;

/* `shared` is the content of patch 0, or NULL to make it. */
bool play_seed(uint64_t seed, const gas_defs *shared, outcome *result);
/* The same content, with a server and clients. */
bool play_online(uint64_t seed, outcome *result);
/* Content of its own, on a default server that is loaded and restored, with a client that lies. */
bool play_served(uint64_t seed, outcome *result);
/* Small content of its own, which strict definitions must accept only if it can work. */
bool play_reviewed(uint64_t seed, outcome *result);
/* Small games of their own, each for one law of reactions or effects. */
bool play_rules(uint64_t seed, outcome *result);
/* Whether the seed's content has network policies, and values that not everyone may know. */
bool keeps_secrets(uint64_t seed);
gas_audience audience_of_power(uint64_t seed);
/* Keeps a game of dice from growing without bound. */
void prune(gas_world *world, uint64_t roll);
/* A frame of the host's. */
void play_step(gas_world *world, uint64_t roll);
gas_world *open_world(const gas_defs *defs, referee *user, gas_world_desc desc);

#endif
