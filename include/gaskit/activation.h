/* Writing an ability: what its C functions are given, and what they can do.
 *
 * The body, the end callback and task callbacks are reactions. They run one at a time, and may call
 * anything. A run goes on, after its callback returns, until something ends it.
 */
#ifndef GASKIT_ACTIVATION_H
#define GASKIT_ACTIVATION_H

#include "effects.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What the game may give an attempt to activate an ability. Every field is optional. */
typedef struct gas_activate_desc {
    gas_actor target;    /* Give one target... */
    gas_targets targets; /* ...or a list. */
    gas_actor source;    /* For `source_required`. */
    const gas_context *context;
} gas_activate_desc;

/* A run, as its callback sees it. It lasts until the callback returns; keep `run` instead. */
typedef struct gas_activation {
    gas_world *world;
    gas_actor actor;  /* The owner. */
    gas_actor target; /* The first of its targets, or none. May have been destroyed. */
    double level;
    void *state; /* NULL if it has none. A rule may only read it. */
    void *user;
    gas_ability ability;
    gas_ability_spec spec;
    gas_run run;       /* Zero in can_activate, and in can_pay before the run. */
    const void *needs; /* Its struct of needs, filled in. NULL if it has none. */
    const struct gas_task_result
        *result; /* In a routine, what its last wait gave. Otherwise NULL. */
} gas_activation;

/* Why a run has ended. It is the `reason` of an ABILITY_ENDED notice. */
typedef enum gas_end_reason {
    GAS_END_FINISHED,
    GAS_END_CANCELLED,
    GAS_END_RETRIGGERED,
    GAS_END_REVOKED,
    GAS_END_ACTOR_DESTROYED,
    GAS_END_FAILED /* A task could not start, or its chain of reactions was cut. */
} gas_end_reason;

/* As "finished" or "actor_destroyed". The text is static. */
GAS_API const char *gas_end_reason_name(gas_end_reason reason);

/* The name at `index` in the ability's `uses`: gas_uses(act, BURN)->effect. With `needs`, the
 * compiler and the freeze check what here is found only in play. */
GAS_API const gas_used *gas_uses(gas_activation *act, size_t index);
/* One of its `numbers`, now, with the owner as the source. `index` is a gas_number_id of its needs,
 * or a place in its list. */
GAS_API double gas_number(gas_activation *act, size_t index);

/* The same, as a time. One past GAS_TIME_MAX gives GAS_TIME_MAX. */
GAS_API gas_time gas_number_as_time(gas_activation *act, size_t index);
/* The owner's own clock. */
GAS_API gas_time gas_owner_now(const gas_activation *act);

/* ---- Committing and ending ---- */

/* Checks cost and cooldown again, and pays both or neither. GAS_REFUSED does not end the run. Each
 * call pays, and a charge goes with the cooldown. A commit works in the end callback too, for a
 * cooldown that starts when the run is over. */
GAS_API gas_status gas_commit(gas_activation *act);
/* As gas_commit, for the cost alone. */
GAS_API gas_status gas_commit_cost(gas_activation *act);
/* As gas_commit, for the cooldown and the charge alone. */
GAS_API gas_status gas_commit_cooldown(gas_activation *act);
/* An end callback that does just that. */
GAS_API void gas_cool_down_at_end(gas_activation *act, gas_end_reason reason);
/* Commits, or else cancels the run. Says whether it goes on. */
GAS_API bool gas_commit_or_cancel(gas_activation *act);

/* What the last commit of its cost took from that attribute: 0 before one, or if it was waived. */
GAS_API double gas_spent(gas_activation *act, gas_attribute attribute);
/* Gives back a share of that, from 0 to 1, for every attribute. It works once for each commit, and
 * otherwise gives GAS_REFUSED. gas_spent stays as it is. It works in the end callback too. */
GAS_API gas_status gas_refund(gas_activation *act, double share);

/* Ends the run as finished. That stops its tasks, and lifts its tags, blocks and effects for the
 * run. On a run that has ended it does nothing. */
GAS_API gas_status gas_end(gas_activation *act);
/* As gas_end, but the run ends as cancelled. */
GAS_API gas_status gas_end_cancelled(gas_activation *act);
/* Whether the run is over. Ask after a call that may have ended it, such as a stun of its own
 * owner. */
GAS_API bool gas_has_ended(const gas_activation *act);
/* While it declines, only revoking it or destroying its actor can end it from outside. */
GAS_API gas_status gas_set_cancellable(gas_activation *act, bool cancellable);

/* ---- Effects. They take the run's owner as source, and its level, ability and context. ---- */

/* Applies it to the owner. GAS_REFUSED if the rules refuse it. */
GAS_API gas_status gas_apply_to_self(gas_activation *act, gas_effect effect);
/* To each target that is a living actor, with its hit. Gives how many accepted it. */
GAS_API size_t gas_apply_to_targets(gas_activation *act, gas_effect effect);
/* The same, with one caller value. */
GAS_API size_t gas_apply_to_targets_with(gas_activation *act, gas_effect effect, gas_tag caller,
                                         double value);
/* A field that `desc` sets replaces the run's. A zero or destroyed target gives GAS_REFUSED. */
GAS_API gas_status gas_apply_to(gas_activation *act, gas_actor target, gas_effect effect,
                                const gas_apply_desc *desc, gas_outcome *outcome);
/* This application is taken back when the run ends. Others' stacks stay. */
GAS_API gas_status gas_apply_for_run(gas_activation *act, gas_actor target, gas_effect effect);
/* Applies it for the run to those of `targets` that lack it, and lifts it from all the others that
 * the run gave it to. */
GAS_API gas_status gas_keep_applied(gas_activation *act, gas_effect effect, gas_targets targets);
/* A spec that `owner` keeps, as gas_make_effect_spec makes it. */
GAS_API gas_effect_spec gas_prepare_effect_spec(gas_activation *act, gas_actor owner,
                                                gas_effect effect);

/* Deals a hit from the owner, as the step `damage` does, and gives what the target's pool lost.
 * `type` is a tag for the hit, or zero. A zero or destroyed target takes nothing. The game must
 * have just one attribute that `damages` a pool; gas_deal_hit can name one of several. */
GAS_API double gas_damage(gas_activation *act, gas_actor target, double amount, gas_tag type);
/* The same for the one that `heals`. Gives what the pool gained. */
GAS_API double gas_heal(gas_activation *act, gas_actor target, double amount, gas_tag type);

/* An event from the owner. A zero or destroyed target gives GAS_REFUSED. */
GAS_API gas_status gas_send_to(gas_activation *act, gas_actor target, gas_tag tag,
                               double magnitude);
/* A cue on `actor`, with the owner as its source. Likewise. */
GAS_API gas_status gas_execute_cue_on(gas_activation *act, gas_actor actor, gas_tag tag,
                                      double magnitude);

/* ---- Whom it remembers: a set of any size that the run keeps, so as to strike each once ---- */

/* A list of actors. */
typedef struct gas_actors {
    const gas_actor *items;
    size_t count;
} gas_actors;

/* Says whether the actor is new to the set. A zero or destroyed one is left out. */
GAS_API bool gas_remember(gas_activation *act, gas_actor actor);
/* Oldest first. Some may have been destroyed. The list lasts until the callback returns. */
GAS_API gas_actors gas_remembered(gas_activation *act);
/* Empties the set. An echo starts with an empty one too. */
GAS_API gas_status gas_forget(gas_activation *act);

/* ---- What it was started with. Pointers last until the callback returns. ---- */

/* The run's targets, in the order given. Some may have been destroyed. */
GAS_API gas_targets gas_targets_of(gas_activation *act);
/* Replaces them, and copies the list. `act->target` becomes the first. */
GAS_API gas_status gas_set_targets(gas_activation *act, gas_targets targets);
/* The event that triggered it, or NULL. */
GAS_API const gas_event *gas_trigger_event(gas_activation *act);
/* May be NULL. */
GAS_API const gas_context *gas_context_of(gas_activation *act);
/* Whether the input of the run's spec is down. */
GAS_API bool gas_is_held(const gas_activation *act);
/* The key of the owner's avatar. Having asked, the run is cancelled if the avatar changes. */
GAS_API uint64_t gas_owner_avatar(gas_activation *act);

#ifdef __cplusplus
}
#endif
#endif
