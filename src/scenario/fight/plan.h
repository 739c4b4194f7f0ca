/* A scenario's fight, with its names resolved. Any number of threads may read one. */
#ifndef GASI_FIGHT_PLAN_H
#define GASI_FIGHT_PLAN_H

#include "scenario/fight/criteria.h"

#define GASI_NO_TEAM SIZE_MAX

typedef enum gasi_side { GASI_ENEMY, GASI_ALLY, GASI_SELF } gasi_side;

typedef enum gasi_pick_kind {
    GASI_PICK_FIRST,
    GASI_PICK_RANDOM,
    GASI_PICK_NEAREST,
    GASI_PICK_LOWEST,
    GASI_PICK_HIGHEST
} gasi_pick_kind;

typedef struct gasi_pick {
    gasi_pick_kind kind;
    gas_attribute attribute;
} gasi_pick;

typedef struct gasi_priority {
    const gasi_yaml *node;
    gas_ability ability;
    gasi_side side;
    gasi_pick pick;
    const gasi_criterion *own; /* Either may be NULL. */
    const gasi_criterion *target;
    uint64_t own_kinds; /* The notices after which their answers may differ. */
    uint64_t target_kinds;
    size_t number; /* Among those of all the fighters. */
} gasi_priority;

typedef struct gasi_fighter_plan {
    const gasi_cast_member *member;
    size_t team;
    bool vital;
    gas_time least_reaction;
    gas_time most_reaction;
    const gasi_priority *priorities;
    size_t priority_count;
} gasi_fighter_plan;

/* A named clock, and the world's time that one of its units takes. */
typedef struct gasi_turn {
    gas_clock clock;
    gas_time length;
} gasi_turn;

typedef struct gasi_fight_plan {
    const gasi_yaml *node;
    gasi_fighter_plan *fighters;
    size_t fighter_count;
    size_t priority_count;
    const char **teams;
    size_t team_count;
    gas_attribute *health;
    size_t health_count;
    const gasi_criterion *defeated_if;
    gas_time time_limit;
    bool by_health;      /* At the limit, the healthiest team wins... */
    size_t limit_winner; /* ...or else this one, or GASI_NO_TEAM. */
    gas_time step;
    gasi_turn *turns;
    size_t turn_count;
} gasi_fight_plan;

#endif
