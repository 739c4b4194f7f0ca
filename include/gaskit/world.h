/* A world: its actors, time and random numbers. It also holds actors' tags (actor_tags.h) and the
 * game's own state (stores.h).
 *
 * One thread uses a world at a time. A call that fails changes nothing and leaves its cause in
 * gas_world_error; one that returns a value then returns zero. A call that changes the world runs
 * the reactions that it causes before it returns, unless it is itself made from a reaction.
 */
#ifndef GASKIT_WORLD_H
#define GASKIT_WORLD_H

#include "actor_tags.h"
#include "defs.h"
#include "notice_kinds.h"
#include "stores.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For gas_world_create. A number in a comment is the default. `seed` decides every roll. */
typedef struct gas_world_desc {
    uint64_t seed;
    uint64_t notices; /* The kinds that the host will take, as GAS_NOTICES_ALL. None by default. */
    /* Hears each error as it happens, refusals aside. It may read the world. */
    void (*on_error)(gas_world *world, const gas_error *error, void *user);
    /* Names an actor, which may have been destroyed, in logs and explanations. May give NULL. */
    const char *(*name_actor)(gas_world *world, gas_actor actor, void *user);
    void *callback_user; /* For the two above. */
    void *user;          /* For gas_world_user. */
    gas_allocator allocator;
    size_t reserve_bytes; /* Of state, allocated at once. */
    size_t max_bytes;     /* 0 is no limit. */
    /* Where a loop of reactions is cut. Work that reaches new actors is no loop, however wide. */
    uint32_t max_chain_depth; /* Reactions in a row that bring nothing new: 256. */
    uint32_t max_chain_count; /* Reactions that come round again, in one call or timer: 10,000. */
    uint32_t max_notices;     /* How many may go on waiting; see gas_take_notices: 4,096. */
    gas_notice_kinds more_notices; /* The host will take these too. */
    /* An EXECUTED or an EFFECT_REFUSED notice that a formula has decided gets, as its `text`, that
     * formula with its inputs filled in. It is for logs and reports, and changes no play. */
    bool explain_formulas;
    /* The host gets a STEP notice, whatever its mask, for each step that is taken and each trigger
     * that is tested. Nothing in the world hears them and no client is sent them, so they change no
     * play. */
    bool trace_steps;
    /* For debugging: gas_world_validate keeps a copy of the state, and fails if a snapshot would
     * have missed any change since the last time, such as a write through a stale pointer. */
    bool audit_changes;
} gas_world_desc;

/* The definitions must be frozen, and outlive it. `desc` may be NULL. Returns NULL on failure. */
GAS_API gas_world *gas_world_create(const gas_defs *defs, const gas_world_desc *desc,
                                    gas_error *error);
/* Runs no callbacks. Not allowed inside one. */
GAS_API gas_status gas_world_destroy(gas_world *world);

/* Why the last call that failed, or was refused, did. */
GAS_API const gas_error *gas_world_error(gas_world *world);
/* True from running out of memory in mid-change, or from gas_world_abandon_call, until a restore.
 */
GAS_API bool gas_world_has_failed(const gas_world *world);
/* Call this where you catch an exception, or land a longjmp, that has left one of the world's
 * callbacks; never call it inside one. The change that was under way is half made, so the world has
 * failed, and can now be restored or destroyed. Destroy its server or client before a restore.
 * If the call was a load or a sync test, the memory that it had taken is lost. It does nothing to a
 * world that was in no call, or to NULL. */
GAS_API void gas_world_abandon_call(gas_world *world);
/* The definitions that it has now, which gas_reload changes. */
GAS_API const gas_defs *gas_world_defs(const gas_world *world);
/* The `user` of its descriptor. */
GAS_API void *gas_world_user(const gas_world *world);
/* All that it has from its allocator. */
GAS_API size_t gas_world_bytes(const gas_world *world);

/* Why it is being run, for abilities to ask. A gas_client sets it. It is not state: the library
 * acts the same in each, and a restore leaves it alone. */
typedef enum gas_role { GAS_AUTHORITY, GAS_PREDICTING, GAS_REPLAYING } gas_role;
/* GAS_AUTHORITY unless something has set another. */
GAS_API gas_role gas_world_role(const gas_world *world);
/* For a host that predicts or rolls back by its own means. */
GAS_API gas_status gas_set_role(gas_world *world, gas_role role);

/* ---- Actors ---- */

/* `key` is the host's own name for it, such as an entity id; 0 is none. Actors' keys differ. */
GAS_API gas_actor gas_actor_create(gas_world *world, uint64_t key);
/* The key by which content names an actor: gas_actor_create(world, gas_key_named("Door")). It
 * ignores ASCII case. A name that is all digits is that number. */
GAS_API uint64_t gas_key_named(const char *name);
/* Ends its runs and removes its effects, with no follow-up effects. */
GAS_API gas_status gas_actor_destroy(gas_world *world, gas_actor actor);
/* False once it has been destroyed. It never gives an error. */
GAS_API bool gas_actor_exists(const gas_world *world, gas_actor actor);
/* The actor with that key, or zero. It never gives an error. */
GAS_API gas_actor gas_actor_find(const gas_world *world, uint64_t key);
/* Lists the actors: start from zero, and stop at zero. `after` may have been destroyed since. It
 * never gives an error. */
GAS_API gas_actor gas_actor_next(const gas_world *world, gas_actor after);
/* How many actors the world has. */
GAS_API size_t gas_actor_count(const gas_world *world);
/* The key that it was made with, or 0. */
GAS_API uint64_t gas_actor_key(gas_world *world, gas_actor actor);

/* For mirroring actors elsewhere: take a stamp, and later ask which have changed since. Time
 * passing is no change; a restore changes them all. */
GAS_API uint32_t gas_world_stamp(gas_world *world);
/* Whether its state may have changed since gas_world_stamp gave that stamp. */
GAS_API bool gas_actor_changed_since(gas_world *world, gas_actor actor, uint32_t stamp);

/* ---- Time ---- */

#define GAS_MAX_RATE 1000.0 /* The fastest rate of a clock, a timeline or a patrol. */

/* Runs each timer at its own instant, so slicing a step changes nothing but how often ticking tasks
 * tick. The advances are not allowed inside a callback. */
GAS_API gas_status gas_advance(gas_world *world, gas_time step);
/* The world's time. It starts at 0. */
GAS_API gas_time gas_now(const gas_world *world);

/* For a host that goes from one happening to the next, or looks at the world in mid-step. */

/* The world's time at which the next timer is due, or GAS_FOREVER. Named clocks do not count. */
GAS_API gas_time gas_next_timer(const gas_world *world);
/* Whether anything waits for the end of each step, as ticking tasks and patrols do. */
GAS_API bool gas_is_ticking(const gas_world *world);
/* The first part of a step: timers run, and ticking waits for the gas_advance that ends it. */
GAS_API gas_status gas_advance_timers(gas_world *world, gas_time part);

/* Moves a named clock for every actor. Nothing else moves one. One of its units is GAS_SECOND. */
GAS_API gas_status gas_advance_clock(gas_world *world, gas_clock clock, gas_time step);
/* Moves it for one actor alone, as at the start of that one's turn. */
GAS_API gas_status gas_advance_actor_clock(gas_world *world, gas_actor actor, gas_clock clock,
                                           gas_time step);
/* The actor's reading of a named clock or, for a zero one, of its own. */
GAS_API gas_time gas_actor_now(gas_world *world, gas_actor actor, gas_clock clock);

/* The speed of the actor's own clock, for its effects, cooldowns and tasks. At 0 they all hold. */
GAS_API gas_status gas_set_rate(gas_world *world, gas_actor actor, double rate);
/* What gas_set_rate has set. It starts at 1. */
GAS_API double gas_rate_of(gas_world *world, gas_actor actor);

/* Hit-stop: holds the actor's own clock for this much of the world's time, and then lets it go on
 * at its rate. Holds overlap; they do not add up. */
GAS_API gas_status gas_hold(gas_world *world, gas_actor actor, gas_time duration);
/* How much more of the world's time its clock is held for, or 0. */
GAS_API gas_time gas_hold_left(gas_world *world, gas_actor actor);

/* ---- Random numbers. Each actor has a stream of its own, which is part of the state. In a network
 * game, a client predicts those of its own actors that its code rolls too, and cannot work out the
 * rest. ---- */

/* From 0 up to, but not including, 1. */
GAS_API double gas_random(gas_world *world, gas_actor actor);
/* From 0 up to, but not including, `limit`. */
GAS_API uint32_t gas_random_below(gas_world *world, gas_actor actor, uint32_t limit);

/* For gas_fix_roll. */
typedef struct gas_fixed_roll {
    /* From 0 to 1. A chance succeeds if the roll is below it, so 0 passes any but 0, and 1 fails
     * any but 1. gas_random_below gives this share of its limit, rounded down. */
    double value;
    uint32_t times; /* How many rolls it decides. 0 is all, in place of an earlier such one. */
    /* With one of these, it decides only the rolls that that definition makes. */
    gas_effect effect;
    gas_ability ability;
} gas_fixed_roll;

/* For tests and cheats: decides the actor's coming rolls or, for a zero actor, anyone's. The
 * actor's own go first. Then those with `times` do, oldest first, and then one for a definition. It
 * is part of the state, and leaves the streams where they are. A client predicts only its own
 * actors'. */
GAS_API gas_status gas_fix_roll(gas_world *world, gas_actor actor, const gas_fixed_roll *roll);
/* Forgets what has been fixed for the actor or, for a zero actor, all that has been fixed. */
GAS_API gas_status gas_free_rolls(gas_world *world, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
