/* Movers: the record of an actor that is making a move, or that touches others.
 *
 * Its timer wakes it at each beat of the actor's clock. It then sweeps the *leg* that leads to the
 * next beat, and wakes sooner if that meets something. A leg depends only on the state and on the
 * beats, so no slicing of a step can change where or when anything lands.
 *
 * A mover never wakes within a millisecond of starting. So whatever a contact spawns or propels,
 * time goes on. */
#ifndef GASI_SPAWNING_MOVERS_H
#define GASI_SPAWNING_MOVERS_H

#include "actions/triggers.h"
#include "space/clearings.h"
#include "space/sweeps.h"
#include "spawning/templates.h"

/* ---- State ---- */

typedef enum gasi_course {
    GASI_STILL,
    GASI_ON_PATH, /* From `from` at `start`, to `to` at `end`. */
    GASI_HOMING,  /* These two follow `target`, and give up at `end`. */
    GASI_RETURNING
} gasi_course;

/* What the end of a leg means. */
typedef enum gasi_leg_end {
    GASI_GOES_ON,
    GASI_ARRIVES,
    GASI_MEETS_WALL,
    GASI_GIVES_UP
} gasi_leg_end;

typedef struct gasi_move {
    uint8_t course;
    bool returns;
    bool through_walls;
    bool is_overtaken; /* By a teleport. It is halted before the call ends. */
    gas_vec3 from;
    gas_vec3 to;      /* While it follows an actor, where that was last seen. */
    gas_vec3 heading; /* Of length 1. */
    float speed;
    float height;
    float turn_rate;
    float gap;
    gas_time start;
    gas_time end;
    gas_actor target;
    uint64_t effect; /* The serial of the one that lasts as long, or 0. */
    uint64_t newest; /* The last serial that its actor had given when it began. */

    /* Root motion is a chain of straight paths, each up to a beat long. */
    uint64_t leader; /* The serial of the montage that gives them, or 0. */
    float turn;      /* Radians about up, by which the actor turns along this one. */
    bool is_last;
} gasi_move;

/* How animation, which a game need not link, leads a move. */
typedef struct gasi_leader {
    /* The serial of the montage that would lead the actor, or 0. */
    uint64_t (*find)(const gas_world *world, const gasi_actor *actor);
    /* For a move that has just been given that one. */
    void (*begin)(gas_world *world, gasi_actor *actor, gasi_move *move, const gas_move_desc *desc);
    /* Gives the move its next path, from `from` at `start`, which is now, to `end` at the latest.
     * It is no shorter than to `soonest`, unless it is the last. False if the montage is over. */
    bool (*lead)(gas_world *world, gasi_actor *actor, gasi_move *move, gas_time soonest);
} gasi_leader;

/* It began at `since`, and ends when the timer is due. */
typedef struct gasi_leg {
    gas_vec3 from;
    gas_vec3 to;
    gas_time since;
    uint8_t end;
} gasi_leg;

typedef enum gasi_contact_state {
    GASI_INSIDE,
    GASI_SPENT,  /* It is not to be touched again. */
    GASI_UNTOLD, /* These two only while its mover is awake. */
    GASI_LINGERING
} gasi_contact_state;

typedef struct gasi_contact {
    gas_actor actor;
    uint8_t state;
} gasi_contact;

typedef struct gasi_sense {
    uint8_t whom; /* A gas_touchable. */
    uint8_t once;
    bool is_of_move; /* It ends with the move, and is not the template's. */
    gas_shape shape;
    uint32_t left; /* Touches until its life ends, or 0. */
    gas_time armed_at;
    gasi_vec contacts; /* Oldest first. */
} gasi_sense;

/* The one record of GASI_MOVER. Its definition is the action `propel`. */
typedef struct gasi_mover {
    gasi_record record;
    gasi_timer wake;
    gasi_leg leg;
    gasi_move move;
    gasi_sense sense;
    gasi_clearing clearing; /* An index. */
} gasi_mover;

static inline gasi_def *gasi_def_of_movers(const gas_defs *defs) {
    return gasi_name_map_find(&defs->kinds[GAS_KIND_ACTION].by_name, gasi_slice_of("propel"));
}

/* NULL if it has none, or `actor` is NULL. */
static inline gasi_mover *gasi_mover_of(const gas_world *world, const gasi_actor *actor) {
    return actor ? gasi_record_after(world, actor, GASI_MOVER, 0) : NULL;
}

/* NULL in a game with no animation. */
static inline const gasi_leader *gasi_leader_in(const gas_world *world) {
    return world->defs->modules[GASI_MODULE_ANIMATION]->leader;
}

/* ---- courses.c: the geometry of a move ---- */

/* False, with the error set, if it will not do. */
bool gasi_use_move(gas_world *world, const gas_move_desc *desc);
/* For an actor that is placed, and a descriptor that has been checked. */
gasi_move gasi_plan_move(const gas_world *world, const gasi_actor *actor,
                         const gas_move_desc *desc);
void gasi_turn_back(const gas_world *world, const gasi_actor *actor, gasi_move *move, gas_time now);
/* Follows its target, which `elapsed` has given it time to turn to. False if that is lost. */
bool gasi_steer(const gas_world *world, gasi_move *move, gas_vec3 at, gas_time elapsed);
/* Fills in where a leg goes, and how it ends. Gives when it does, which is by `beat`. */
gas_time gasi_lay_leg(const gas_world *world, const gasi_actor *actor, const gasi_move *move,
                      gasi_leg *leg, gas_time beat);
gas_vec3 gasi_point_between(gas_vec3 from, gas_vec3 to, double share);
gas_vec3 gasi_lift_to_arc(const gas_world *world, gas_vec3 point, float height, double share);

/* Where a move that is on a path is, at a time between its start and its end. */
static inline gas_vec3 gasi_point_on_path(const gas_world *world, const gasi_move *move,
                                          gas_time time) {
    const double share = (double)(time - move->start) / (double)(move->end - move->start);
    const gasi_wide from = gasi_widen(move->from);
    const gas_vec3 point =
        gasi_narrow(gasi_wide_step(from, gasi_wide_sub(gasi_widen(move->to), from), share));
    return move->height > 0 ? gasi_lift_to_arc(world, point, move->height, share) : point;
}

/* ---- contacts.c. The hits are nearest first, and those up to `skin` away are touching now. ----
 */

/* Ends the contacts that are over, and adds the new ones untold. Says whether there are any. */
bool gasi_update_contacts(gas_world *world, gasi_actor *actor, gasi_mover *mover,
                          const gas_hits *hits, float skin);
/* The first that would be a new contact, or NULL. */
const gasi_ranked_hit *gasi_first_contact(gas_world *world, const gasi_actor *actor,
                                          const gasi_mover *mover, const gas_hits *hits);
/* A quicker question, for the grid alone, and a mover whose contacts hold. True only if the
 * ball would make no new contact as it goes. */
bool gasi_is_way_clear(gas_world *world, const gasi_actor *actor, const gasi_mover *mover,
                       const gasi_ball *ball, gasi_wide travel);
/* For a timer: tells of each in turn, and runs its reactions before the next. So it frees scratch
 * memory and whatever has ended. Gives the mover, or NULL if that has ended. */
gasi_mover *gasi_tell_contacts(gas_world *world, gasi_mover *mover);
void gasi_end_contacts(gas_world *world, gasi_actor *actor, gasi_mover *mover);
/* True only if, at that point, the grid would leave its contacts as they are. */
bool gasi_do_contacts_hold(gas_world *world, const gasi_actor *actor, const gasi_mover *mover,
                           gas_vec3 at);
/* For a new actor: those whom its volley has touched are spent for it too. */
void gasi_join_volley(gas_world *world, gasi_actor *actor, gasi_mover *mover);
void gasi_index_volley(gas_world *world, const gasi_actor *actor, bool present);

/* ---- movers.c. These need a call that has begun. ---- */

/* Makes it if need be. It must then be given a move, or be started. NULL when out of memory. */
gasi_mover *gasi_open_mover(gas_world *world, gasi_actor *actor);
void gasi_start_mover(gas_world *world, gasi_actor *actor, gasi_mover *mover);
/* `effect` is the serial of the move's effect, which has been applied, or 0. */
void gasi_start_move(gas_world *world, gasi_actor *actor, const gas_move_desc *desc,
                     uint64_t effect);
/* Says whether it was moving. */
bool gasi_halt(gas_world *world, gasi_actor *actor);
/* By radians about up. An actor with no facing faces along x. */
gas_vec3 gasi_turn_facing(const gas_world *world, gas_vec3 facing, float angle);
/* If this montage is leading its move, that goes on afresh from here, or halts. */
void gasi_relay_move(gas_world *world, gasi_actor *actor, uint64_t leader);
/* Its actor is going, so only its contacts are told of their end. */
void gasi_drop_mover(gas_world *world, gasi_actor *actor);
void gasi_wake_mover(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset);
bool gasi_velocity_of_move(const gas_world *world, const gasi_actor *actor, gas_vec3 *velocity);
void gasi_hear_teleport(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                        const gasi_def *subject, bool as_source);

/* ---- calls.c ---- */

/* As gas_propel, within a call. `effect` is an application of the move's effect to the actor that
 * has its spec, or NULL. */
gas_status gasi_propel(gas_world *world, gasi_actor *actor, const gas_move_desc *desc,
                       gasi_application *effect);

/* ---- actions.c, and triggers.c ---- */

/* For any action that starts a move: a length from a formula, and the goal that a place gives.
 * False if that is nowhere. */
float gasi_amount_of_option(const gasi_action_call *call, size_t option);
bool gasi_read_goal(const gasi_action_call *call, size_t option, gas_move_desc *move);

extern const gasi_actions GASI_SPAWNING_ACTIONS;
extern const struct gas_task_kind_desc GASI_MOVE_TASK;
extern const gasi_trigger_kinds GASI_MOVER_TRIGGER_KINDS;

#endif
