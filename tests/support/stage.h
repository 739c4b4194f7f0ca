/* A world with two actors, and short ways to say things to it by name. It ends with the test. */
#ifndef TEST_STAGE_H
#define TEST_STAGE_H

#include "check.h"

#include <gaskit/scenario.h>

enum { HERO = 1, ORC };

extern gas_defs *defs;
extern gas_world *world;
extern gas_actor hero;
extern gas_actor orc;
extern problem_log problems; /* What the definitions have reported. */
extern size_t errors;        /* How many the world has. */
extern gas_error last_error;

/* Makes empty definitions, for C code to be defined in. `desc` may be NULL. */
void open_defs(const gas_defs_desc *desc);
/* Loads YAML, freezes, and makes the world. Hero and orc have the set Stats, if there is one. */
void start(const char *content);
/* Another world of the same definitions, with no actors. `desc` may be NULL. */
gas_world *another_world(const gas_world_desc *desc);
gas_actor spawn(gas_world *in, uint64_t key);

uint64_t handle_of(gas_kind kind, const char *name);
gas_tag TAG(const char *name);
#define ATTRIBUTE(name) ((gas_attribute){handle_of(GAS_KIND_ATTRIBUTE, name)})
#define SET(name) ((gas_attribute_set){handle_of(GAS_KIND_ATTRIBUTE_SET, name)})
#define EFFECT(name) ((gas_effect){handle_of(GAS_KIND_EFFECT, name)})
#define ABILITY(name) ((gas_ability){handle_of(GAS_KIND_ABILITY, name)})
#define INPUT(name) ((gas_input){handle_of(GAS_KIND_INPUT, name)})
#define CLOCK(name) ((gas_clock){handle_of(GAS_KIND_CLOCK, name)})
#define CONDITION(name) ((gas_condition){handle_of(GAS_KIND_CONDITION, name)})
#define LISTENER(name) ((gas_listener){handle_of(GAS_KIND_LISTENER, name)})
#define STORE(name) ((gas_store){handle_of(GAS_KIND_STORE, name)})
#define OWNER ((gas_actor){0})
const gas_query *QUERY(const char *text);

void advance(double seconds);
double value(gas_actor actor, const char *attribute);
double base(gas_actor actor, const char *attribute);
bool has(gas_actor actor, const char *tag);
uint64_t stacks(gas_actor actor, const char *effect);
size_t running(gas_actor actor, const char *ability);
/* These give a refusal, and fail the test on an error. */
gas_outcome apply(gas_actor target, const char *effect);
gas_outcome apply_from(gas_actor source, gas_actor target, const char *effect);
/* Grants it first, if need be. */
uint32_t activate(gas_actor actor, const char *ability, gas_actor target);
gas_ability_spec grant(gas_actor actor, const char *ability);
void press(gas_actor actor, const char *input);
void release(gas_actor actor, const char *input);
void send(gas_actor actor, const char *tag, gas_actor instigator);
void place(gas_actor actor, float x, float y);

/* Callbacks note words, which a test then checks and clears. */
void note(const char *format, ...) FORMATS(1);
const char *take_notes(void);
#define assert_notes(expected) assert_string_equal(take_notes(), expected)
/* Takes the notices, and gives those of these kinds as text, with "; " between. */
const char *take_log(uint64_t kinds);

/* The call fails with that status and those words, and changes nothing. */
#define assert_rejected(call, expected, words)                                                     \
    do {                                                                                           \
        const uint64_t hash_before = gas_world_hash(world);                                        \
        (void)(call);                                                                              \
        assert_status(gas_world_error(world)->status, expected);                                   \
        assert_contains(gas_world_error(world)->message, words);                                   \
        assert_true(gas_world_hash(world) == hash_before);                                         \
    } while (0)

#endif
