/* A scenario's fight, with its names resolved. Any number of threads may read one. */
#ifndef GASI_FIGHT_PLAN_H
#define GASI_FIGHT_PLAN_H

#include "scenario/formulas.h"

#define GASI_NO_TEAM SIZE_MAX
#define GASI_USUAL_SPEED 5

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
    const gas_formula *ranking; /* For the lowest and the highest. */
} gasi_pick;

typedef struct gasi_priority {
    const gasi_yaml *node;
    gasi_named ability;
    gasi_side side;
    gasi_pick pick;
    const gas_formula *own; /* Either may be NULL. */
    const gas_formula *target;
    uint64_t own_kinds; /* The notices after which their answers may differ. */
    uint64_t target_kinds;
    bool polls_own; /* Its answer may also differ with no notice. */
    bool polls_target;
    gas_time hold; /* 0 activates it, and presses nothing. */
    double within; /* 0 is no limit. */
    /* From 1, the place among its numbers of the one that its body calls "range", or else 0. */
    size_t range_number;
    double range;   /* The ability's, if that is a plain number, and otherwise infinite. */
    bool has_reach; /* It may be held back by distance or sight. */
    bool may_be_redirected;
    size_t number; /* Among those of all the fighters. */
} gasi_priority;

typedef struct gasi_reaction_time {
    gas_time least;
    gas_time most;
} gasi_reaction_time;

typedef struct gasi_fighter_plan {
    const struct gasi_cast_member *member;
    gasi_named team_name;
    size_t team; /* Its place among the fight's teams. */
    bool vital;
    gasi_reaction_time reaction;
    gasi_pick pick; /* For the priorities that have none. */
    GAS_LIST_OF(gasi_priority) priorities;
    const gas_formula *speed; /* NULL for GASI_USUAL_SPEED. */
    bool has_reach;           /* Some priority has. */
} gasi_fighter_plan;

/* A named clock, and the world's time that one of its units takes. */
typedef struct gasi_fight_clock {
    gasi_named clock;
    gas_time length;
} gasi_fight_clock;

/* Who wins at the time limit. With neither, it is a draw. */
typedef struct gasi_limit_rule {
    bool by_health;
    gasi_named winner;
} gasi_limit_rule;

typedef struct gasi_fight_plan {
    const gasi_yaml *node;
    gasi_fighter_plan *fighters;
    size_t fighter_count;
    size_t priority_count;
    const char **teams;
    size_t team_count;
    gasi_names health;
    const gas_formula *defeated_if;
    uint64_t fatal_attribute; /* All that it reads, if it is the default. Otherwise 0. */
    uint64_t notices;         /* The kinds that its conditions wait for. */
    gas_time time_limit;
    gasi_limit_rule at_limit;
    size_t limit_winner; /* The team that it names, or GASI_NO_TEAM. */
    gas_time step;
    bool has_reach;              /* Some fighter has. */
    const gas_formula *distance; /* It has no answer unless both actors are placed. */
    GAS_LIST_OF(gasi_fight_clock) clocks;
} gasi_fight_plan;

/* After the cast. `node` may be NULL. Gives NULL if the scenario has no fight. */
const gasi_fight_plan *gasi_read_fight(const gasi_script_reader *reader, const gasi_yaml *node);
extern const gasi_form GASI_PRIORITY_FORM, GASI_REACTION_FORM;

#endif
