/* A scenario with its names resolved. */
#ifndef GASI_SCENARIO_SCRIPT_H
#define GASI_SCENARIO_SCRIPT_H

#include "content/loader.h"

/* A name that has been looked up, and the number that the file gives it. */
typedef struct gasi_named {
    const gasi_yaml *node;
    uint64_t id;
    gas_tag tag;
    double number;
} gasi_named;

typedef struct gasi_named_list {
    const gasi_named *items;
    size_t count;
} gasi_named_list;

/* An actor's keys that are about a fight. */
typedef struct gasi_fighter_keys {
    const gasi_yaml *team, *vital, *reaction, *pick, *priorities;
} gasi_fighter_keys;

typedef struct gasi_cast_member {
    const gasi_yaml *node;
    const char *name;
    uint64_t key;
    gasi_named_list sets;
    gasi_named_list base;
    gasi_named_list tags;
    gasi_named_list abilities;
    gas_placement place;
    bool placed;
    bool absent; /* Until a line or a graph spawns it. */
    gasi_fighter_keys fighter;
} gasi_cast_member;

typedef enum gasi_verb {
    GASI_ADVANCE,
    GASI_RATE,
    GASI_APPLY,
    GASI_REMOVE,
    GASI_SHIFT,
    GASI_SET_BASE,
    GASI_ADD_TAG,
    GASI_REMOVE_TAG,
    GASI_GRANT,
    GASI_REVOKE,
    GASI_CANCEL,
    GASI_ACTIVATE,
    GASI_PRESS,
    GASI_RELEASE,
    GASI_SEND,
    GASI_DESTROY,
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
} gasi_verb;

typedef enum gasi_measure {
    GASI_VALUE,
    GASI_BASE,
    GASI_TAG_COUNT,
    GASI_STACKS,
    GASI_REMAINING,
    GASI_RUNNING,
    GASI_GRANTED,
    GASI_MEASURES
} gasi_measure;

typedef struct gasi_line {
    const gasi_yaml *node;
    gasi_verb verb;
    gasi_named subject;
    const gasi_cast_member *actor;
    const gasi_cast_member *source;
    const gasi_cast_member *target;
    gasi_named clock; /* Or the sound mode that is expected. */
    gas_time time;
    double level;
    uint32_t stacks;
    gasi_named_list values; /* Caller values, bases or variables. */
    gas_vec3 place;
    uint32_t events; /* A level event; or bits of those that are expected to have happened... */
    uint32_t events_asked; /* ...among these. */
    bool exists;
    bool refused;
    uint32_t reasons; /* 0 is any. */
    gasi_named_list expected[GASI_MEASURES];
    const char *matches;
} gasi_line;

typedef struct gasi_script {
    const gasi_yaml *node;
    const gasi_cast_member *cast;
    size_t cast_count;
    GAS_LIST_OF(gasi_line) lines;
    const struct gasi_fight_plan *fight; /* NULL if there is none. */
} gasi_script;

/* The definitions must be checked or frozen. Good only if nothing was reported. */
gasi_script gasi_read_script(gasi_reading *reading, const gas_defs *defs,
                             const gasi_yaml *scenario);

#endif
