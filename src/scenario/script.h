/* A scenario as it is played: its cast, its lines and its fight, with every name looked up. keys.c
 * says which key of a file fills each member. */
#ifndef GASI_SCENARIO_SCRIPT_H
#define GASI_SCENARIO_SCRIPT_H

#include "scenario/fight/plan.h"
#include "scenario/poses.h"

#include <gaskit/actions.h>

typedef struct gasi_cast_member {
    const gasi_yaml *node; /* Of its name. */
    const gasi_yaml *map;  /* Of its keys. */
    const char *name;
    uint64_t key;
    gasi_names sets;
    gasi_amounts base;
    gasi_names tags;
    gasi_names abilities;
    gas_placement place;
    const struct gasi_cast_member *owner;
    gasi_named spawned_from; /* A template. */
    gasi_named camera;
    bool placed;
    bool absent;
    gasi_fighter_plan fighter; /* As its keys give it. The fight has a finished copy. */
} gasi_cast_member;

/* Whether it may become an actor that steps spawn, which has no key. */
static inline bool gasi_awaits_spawn(const gasi_cast_member *member) {
    return member->absent && member->spawned_from.id;
}

/* The calls of the host that no action makes, and the checks. */
typedef enum gasi_verb {
    GASI_ADVANCE,
    GASI_RATE,
    GASI_FIX_ROLL,
    GASI_SET_BASE,
    GASI_ACTIVATE,
    GASI_PRESS,
    GASI_RELEASE,
    GASI_AIM,
    GASI_CONFIRM,
    GASI_FACE,
    GASI_EXPECT,
    GASI_START_LEVEL,
    GASI_START_GRAPH,
    GASI_LEVEL_EVENT,
    GASI_SPAWN,
    GASI_MOVE,
    GASI_USE,
    GASI_TOUCH,
    GASI_UNTOUCH,
    GASI_REMOTE,
    GASI_SKIP,
    GASI_EXPECT_LEVEL,
    GASI_EXPECT_VIEW,
    GASI_EXPECT_POSE,
    GASI_VERB_COUNT,
    GASI_ACTION_LINE = GASI_VERB_COUNT /* Any action; see action_lines.h. */
} gasi_verb;

/* A number that a file gives as itself, or as a formula. */
typedef struct gasi_expected_number {
    double number;
    const gas_formula *formula; /* NULL for a plain number. */
} gasi_expected_number;

/* An entry of a map such as {Health: MaxHealth / 2}. */
typedef struct gasi_expectation {
    gasi_named name; /* For GASI_FORMULA, only its node. */
    gasi_expected_number expected;
    const gas_formula *measure; /* What finds the number. NULL if no formula can. */
    const char *variable;       /* Of the effect or the ability that `name` is... */
    bool of_run;                /* ...and which. */
} gasi_expectation;

typedef GAS_LIST_OF(gasi_expectation) gasi_expectations;

typedef struct gasi_expected_verdict {
    bool refused;
    uint32_t reasons; /* Bits of gas_refusal. 0 is any. */
} gasi_expected_verdict;

typedef struct gasi_expected_event {
    gas_level_event event;
    bool happened;
} gasi_expected_event;

/* What a line aims at, or faces: an actor, a point or nothing. */
typedef struct gasi_spot {
    const gasi_cast_member *actor;
    gas_vec3 point;
    bool is_point;
} gasi_spot;

/* Only the members that the line has keys for are checked. */
typedef struct gasi_expected_view {
    gas_vec3 facing;
    double field_of_view;
    double size;
    double within;
    gasi_names sees, misses; /* Each `id` is a place in the cast. */
    bool cut, blocked, shaking;
} gasi_expected_view;

/* A verb fills only the members that it has keys for. */
typedef struct gasi_line {
    const gasi_yaml *node;
    gasi_verb verb;
    gasi_named subject; /* The effect, ability, tag or the like that follows the verb. */
    const gasi_cast_member *actor;
    const gasi_cast_member *source;
    const gasi_cast_member *target;
    gasi_named clock;
    gasi_named ability; /* Whose rolls are fixed. An effect is the `subject`. */
    gas_time time;
    double number; /* A rate, a magnitude, or a roll, which is below 0 to free them. */
    uint32_t times;
    gasi_amounts values; /* Bases. */
    gas_vec3 place;
    gasi_spot spot;
    gas_level_event event;
    const gas_step *step; /* Of an action. */
    bool needs_no_source;

    /* What is expected. */
    bool has_verdict;
    gasi_expected_verdict verdict;
    gasi_expectations expected[GASI_MEASURES];
    gasi_expectations variables;
    const char *matches;
    const gas_formula *condition; /* That, compiled. */
    bool exists;
    GAS_LIST_OF(gasi_expected_event) events;
    gasi_named sound_mode;
    gasi_expected_view view;
    gasi_expected_pose pose;
} gasi_line;

/* Whether it is something that a player does. */
static inline bool gasi_is_command(const gasi_line *line) {
    return line->verb >= GASI_ACTIVATE && line->verb <= GASI_CONFIRM;
}

typedef struct gasi_script {
    const gasi_yaml *node;
    const gasi_cast_member *cast;
    size_t cast_count;
    GAS_LIST_OF(gasi_line) lines;
    const gasi_fight_plan *fight; /* NULL if there is none. */
    bool watches;                 /* It expects something of a view. */
    bool listens;                 /* It expects something of events or cues, or awaits a spawn. */
} gasi_script;

/* The definitions must be checked or frozen. Good only if nothing was reported. */
gasi_script gasi_read_script(gasi_reading *reading, const gasi_loader *loader,
                             const gasi_yaml *scenario);
/* Warns of each name in a graph or a timeline that only nearly is one of the cast's. */
void gasi_check_cast(gasi_loader *loader, const gasi_script *script);
/* For a line that names no actor. It complains unless the scenario has exactly one. */
void gasi_take_only_actor(const gasi_script_reader *reader, gasi_line *line);
/* The node that names the team which it starts on: its own, its owner's, or a bot's name. NULL if
 * it has none. */
const gasi_yaml *gasi_team_name_of(const gasi_cast_member *member);
/* False if a name that it would need has been complained of, or if its sets are a template's. */
bool gasi_lacks_set(const gas_defs *defs, const gasi_cast_member *member, uint64_t attribute);

/* All that reading a scenario, or describing one in a schema, needs. It ends with NULL. */
extern const gasi_form *const GASI_SCENARIO_FORMS[];

#endif
