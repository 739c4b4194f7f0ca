/* A fight under way. It is a host of the world, which it steps from one happening to the next. */
#ifndef GASI_FIGHT_FIGHT_H
#define GASI_FIGHT_FIGHT_H

#include "scenario/fight/ledger.h"
#include "scenario/fight/plan.h"
#include "scenario/play.h"

/* All that can change what the rules let a bot do, or goes in the ledger. */
#define GASI_FIGHT_NOTICES                                                                         \
    (GAS_ON(ACTOR_CREATED) | GAS_ON(ACTOR_DESTROYED) | GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED) |   \
     GAS_ON(ATTRIBUTE_CHANGED) | GAS_ON(EXECUTED) | GAS_ON(EFFECT_APPLIED) |                       \
     GAS_ON(EFFECT_REMOVED) | GAS_ON(EFFECT_STACKS) | GAS_ON(EFFECT_INHIBITED) |                   \
     GAS_ON(EFFECT_RESUMED) | GAS_ON(ABILITY_GRANTED) | GAS_ON(ABILITY_REVOKED) |                  \
     GAS_ON(ABILITY_ACTIVATED) | GAS_ON(ABILITY_ENDED) | GAS_ON(TEAM_CHANGED))

#define GASI_SPEC_NOTICES (GAS_ON(ABILITY_GRANTED) | GAS_ON(ABILITY_REVOKED))

/* Later than any time of a world. */
#define GASI_NEVER INT64_MAX

/* Sets of kinds of notice: those of one fighter, and those of any. */
typedef struct gasi_news {
    uint64_t own;
    uint64_t anyones;
} gasi_news;

/* Whom a bot would have to come nearer to, for one of its priorities. */
typedef struct gasi_chase {
    gas_actor quarry; /* Zero if there is none. */
    double reach;     /* Infinite if it is near enough, and only lacks sight. */
    bool lacks_sight;
} gasi_chase;

typedef struct gasi_legs {
    bool are_walking;
    gas_time since;  /* Its last stride, or when it set out, on its own clock. */
    bool has_corner; /* That it is making for. */
    gas_vec3 corner;
    gas_time rethinks_at;
} gasi_legs;

/* What a bot last learnt of one of its priorities. It spares most calls on the world. */
typedef struct gasi_memo {
    gas_ability_spec spec;
    gas_tag blocker;   /* The last that blocked it, which is quicker to test than all its rules. */
    gasi_news awaited; /* Unless it is empty, the priority cannot be used until some of it comes. */
    gasi_chase chase;
} gasi_memo;

typedef struct gasi_fighter {
    const gasi_fighter_plan *plan;
    size_t index;
    gas_actor actor; /* Zero until it has been spawned. */
    bool standing;   /* It is there, and neither it nor its team has been defeated. */
    bool defeated;
    bool changed; /* In what its defeat depends on, since it was last tested. */
    gas_time defeated_at;
    double first_health;

    bool awake;        /* It must look, whatever it has heard. */
    gasi_news heard;   /* Since it last looked. */
    gasi_news awaited; /* By any of its priorities. */
    gas_time acts_at;
    gas_time looks_at; /* When what can change with no notice, such as C code, is asked again. */
    gas_time acted_at;
    uint32_t acts; /* At that instant. */
    gas_actor aim;
    gas_input held;
    gas_time lets_go_at;
    gas_task last_task; /* The newest that it has looked at. */
    gasi_chase chase;   /* Of its first priority that has one. */
    gasi_legs legs;
    gas_vec3 last_position; /* As of the last call of gasi_walk_bots, as is the next. */
    bool is_placed;

    gasi_figures figures;
    double damage_taken;
} gasi_fighter;

/* Bits for each priority, kept from fight to fight. */
enum { GASI_WAS_GRANTED = 1, GASI_WAS_MISSING = 2 };

typedef struct gasi_fight {
    gasi_play *play;
    const gasi_fight_plan *plan;
    gasi_arena arena;
    gasi_fighter *fighters;
    size_t *left; /* The fighters of each team. It is 0 once a vital one has fallen. */
    size_t teams_left;
    gasi_array by_index; /* For each index of an actor, a fighter that may be it. */
    gasi_memo *memos;    /* These have an item for each priority. */
    uint8_t *grants;
    uint64_t kinds;        /* The notices that it hears. */
    bool polls_defeat;     /* A fighter may be defeated with no notice, so each step is a test. */
    uint64_t defeat_kinds; /* The notices after which a fighter may be defeated. */
    uint64_t random;       /* The bots' own, so that they leave the actors' luck alone. */
    gas_time start;
    gas_time now;
    bool changed;  /* Some fighter has. */
    size_t winner; /* Or GASI_NO_TEAM. */
    gasi_ledger ledger;
    bool has_places; /* Some fighter was placed as it joined. */
    gas_time walked_at;
    gasi_array walls; /* Room for one holder's. */
} gasi_fight;

/* Sets the play's `fight`, which can then be played any number of times. Reports its failure. */
void gasi_open_fight(gasi_play *play);
void gasi_close_fight(gasi_play *play);
/* In the play's world, once its script has run. It fills in the play's result. */
void gasi_play_fight(gasi_fight *fight);
/* Takes in what a call on the world has just caused. */
void gasi_follow_call(gasi_fight *fight, gas_status status);

static inline gasi_fighter *gasi_fighter_of(const gasi_fight *fight, gas_actor actor) {
    const size_t index = gas_actor_index(actor);
    gasi_fighter *found =
        index < fight->by_index.count ? ((gasi_fighter **)fight->by_index.items)[index] : NULL;
    return found && found->actor.id == actor.id ? found : NULL;
}

/* The first multiple of `length` into the fight that is later than now. */
static inline gas_time gasi_next_multiple(const gasi_fight *fight, gas_time length) {
    return fight->now + length - (fight->now - fight->start) % length;
}

static inline bool gasi_is_placed(const gasi_fight *fight, const gasi_fighter *fighter) {
    return gasi_evaluate_on(fight->play->world, fight->plan->distance, fighter->actor,
                            fighter->actor) == 0;
}

/* ---- Who is standing ---- */

/* Finds the actors of fighters that have appeared. */
void gasi_muster(gasi_fight *fight);
/* Has every fighter tested at the next judgement. */
void gasi_doubt_everyone(gasi_fight *fight);
/* Takes out those that are defeated, and then their teams. */
void gasi_judge_defeats(gasi_fight *fight);
/* Among the teams that are left. */
size_t gasi_find_winner(const gasi_fight *fight);

/* ---- Bots ---- */

/* Lets those that are awake look for something to do, and one whose time has come do it. Gives now
 * if one had its turn, and otherwise the next time at which one needs to. */
gas_time gasi_run_bots(gasi_fight *fight);
/* Of each ability that a bot looked for and never had. `grants` is a fight's, or the union. */
void gasi_warn_of_grants(gasi_reading *reading, const gas_defs *defs, const gasi_fight_plan *plan,
                         const uint8_t *grants);

/* For what can change with no notice. */
static inline void gasi_look_again_next_step(const gasi_fight *fight, gasi_fighter *bot) {
    bot->looks_at = gasi_next_multiple(fight, fight->plan->step);
}

static inline bool gasi_bot_meets(const gasi_fight *fight, const gasi_fighter *bot,
                                  gas_actor tested, const gas_formula *condition) {
    return !condition || gasi_evaluate_on(fight->play->world, condition, bot->actor, tested) != 0;
}

/* ---- Picks ---- */

/* Zero if there is none. Unless it is `picking`, any that will do is enough. */
gas_actor gasi_find_target(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                           bool picking);
/* For a priority that cannot be used. It closes in while a cooldown runs, but not while anything
 * else holds it back, such as a stun, nor if it has a target in reach already. A taunt may make the
 * quarry another than it would pick. A random pick keeps to the `last`, or it would get nowhere. */
gasi_chase gasi_find_chase(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                           gas_actor last);

/* ---- Hands ---- */

void gasi_use_priority(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                       gas_ability_spec spec, gas_actor target);
/* Lets go of an input that it has held long enough, or else confirms a run that waits for that.
 * Says whether it did either. */
bool gasi_follow_through(gasi_fight *fight, gasi_fighter *bot);

/* ---- Walking ---- */

/* Starts or stops its legs, and gives when they next move, or GASI_NEVER. */
gas_time gasi_next_stride(gasi_fight *fight, gasi_fighter *bot);
/* At each step, moves those that are walking. Whenever anyone has moved, it wakes the bots that
 * mind. */
void gasi_walk_bots(gasi_fight *fight);
/* The point, at the other's height. */
gas_vec3 gasi_level_with(const gasi_fight *fight, gas_vec3 point, gas_vec3 other);

/* ---- Routes, for a body of some radius. Actors are in nobody's way. ---- */

/* How far it can go before a wall or scenery stops it. Infinite if nothing does. */
float gasi_way_to_wall(gasi_fight *fight, gas_vec3 from, gas_vec3 to, float radius);
bool gasi_has_clear_way(gasi_fight *fight, gas_vec3 from, gas_vec3 to, float radius);
/* The first corner of the shortest way round the walls. False if there is no way. */
bool gasi_find_corner(gasi_fight *fight, gas_placement from, gas_vec3 to, gas_vec3 *first);

#endif
