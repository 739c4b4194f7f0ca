/* The ability system component, which every actor has: granting abilities, activating them, input,
 * cooldowns, and the avatar. */
#ifndef GASKIT_COMPONENT_H
#define GASKIT_COMPONENT_H

#include "activation.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Specs: granted abilities ---- */

typedef struct gas_grant_desc {
    double level;                  /* 0 is the default, 1... */
    bool zero_level;               /* ...unless this is set. */
    gas_input input;               /* By default the ability's. */
    uint64_t source_key;           /* The host's key for what gave it. */
    const gas_tag_container *tags; /* Join the ability's own. */
} gas_grant_desc;

/* Each grant makes a new spec. `desc` may be NULL. */
GAS_API gas_ability_spec gas_grant(gas_world *world, gas_actor actor, gas_ability ability,
                                   const gas_grant_desc *desc);
/* Ends its runs, even those that decline to be cancelled. */
GAS_API gas_status gas_revoke(gas_world *world, gas_ability_spec spec);
/* A run keeps the level that it started with. */
GAS_API gas_status gas_set_spec_level(gas_world *world, gas_ability_spec spec, double level);
/* Zero is none. If it was held, it is released. */
GAS_API gas_status gas_set_spec_input(gas_world *world, gas_ability_spec spec, gas_input input);

/* One of its ability's `numbers`, at its level, as a tooltip would show it. */
GAS_API double gas_spec_number(gas_world *world, gas_ability_spec spec, size_t index);

/* The set's abilities take the level and the source's key. Its effects take the level, and the
 * actor is their source. `input` and `tags` are not used. */
GAS_API gas_granted_set gas_grant_set(gas_world *world, gas_actor actor, gas_ability_set set,
                                      const gas_grant_desc *desc);
GAS_API gas_status gas_revoke_set(gas_world *world, gas_granted_set granted);

/* These list, oldest first, those of one definition or, for a zero one, all. Start from a zero
 * `after`, which may have ended since, and stop at a zero serial. */
GAS_API gas_ability_spec gas_next_spec(gas_world *world, gas_actor actor, gas_ability ability,
                                       gas_ability_spec after);
GAS_API gas_run gas_next_run(gas_world *world, gas_actor actor, gas_ability ability, gas_run after);
GAS_API gas_granted_set gas_next_granted_set(gas_world *world, gas_actor actor, gas_ability_set set,
                                             gas_granted_set after);
/* The one that gas_activate would use, or zero. */
GAS_API gas_ability_spec gas_find_spec(gas_world *world, gas_actor actor, gas_ability ability);
/* How many, of one definition or of all. */
GAS_API size_t gas_granted(gas_world *world, gas_actor actor, gas_ability ability);
GAS_API size_t gas_running(gas_world *world, gas_actor actor, gas_ability ability);
/* These never give an error. */
GAS_API bool gas_spec_exists(const gas_world *world, gas_ability_spec spec);
GAS_API bool gas_run_exists(const gas_world *world, gas_run run);

typedef struct gas_spec_info {
    gas_ability ability;
    double level;
    gas_input input;
    uint64_t source_key;
    size_t runs;
    bool held;
    bool lapsing;      /* It is revoked once it is no longer running. */
    const void *state; /* Of a per-actor ability. These last until the world changes. */
    const gas_tag *tags;
    size_t tag_count;
} gas_spec_info;

typedef struct gas_run_info {
    gas_ability ability;
    gas_ability_spec spec;
    double level;
    gas_actor target;
    gas_time elapsed;
    bool committed;
    bool cancellable;
    const void *state; /* Lasts until the world changes. */
} gas_run_info;

/* They zero `info` on failure. */
GAS_API gas_status gas_read_spec(gas_world *world, gas_ability_spec spec, gas_spec_info *info);
GAS_API gas_status gas_read_run(gas_world *world, gas_run run, gas_run_info *info);

/* ---- Activating ---- */

#define GAS_REFUSAL_LIST(X)                                                                        \
    X(NOT_GRANTED, "not_granted", 0)                                                               \
    X(MISSING_TAGS, "missing_tags", 1)                                                             \
    X(BLOCKED_BY_TAGS, "blocked_by_tags", 2)                                                       \
    X(BLOCKED_BY_ABILITY, "blocked_by_ability", 3)                                                 \
    X(SOURCE_TAGS, "source_tags", 4)                                                               \
    X(TARGET_TAGS, "target_tags", 5)                                                               \
    X(COOLDOWN, "cooldown", 6)                                                                     \
    X(COST, "cost", 7)                                                                             \
    X(ALREADY_RUNNING, "already_running", 8)                                                       \
    X(CUSTOM, "custom", 9)                                                                         \
    X(NETWORK, "network", 10)

/* Bits: a refusal gives every reason. */
#define GAS_REFUSAL_ENUMERATOR(code, text, bit) GAS_REFUSED_##code = 1 << (bit),
typedef enum gas_refusal { GAS_REFUSAL_LIST(GAS_REFUSAL_ENUMERATOR) } gas_refusal;
#undef GAS_REFUSAL_ENUMERATOR

/* Writes "cooldown, cost". */
GAS_API size_t gas_refusals_text(uint32_t refusals, char *buffer, size_t size);

typedef struct gas_activate_desc {
    gas_actor target;    /* Give one target... */
    gas_targets targets; /* ...or a list. */
    gas_actor source;    /* For `source_required`. */
    const gas_context *context;
} gas_activate_desc;

typedef struct gas_attempt {
    uint32_t refusals;
    gas_run run; /* It may already have ended. */
} gas_attempt;

/* These give GAS_REFUSED if the rules refuse it, and then change nothing. `desc` and `attempt` may
 * be NULL. The first uses the oldest spec that is not lapsing. */
GAS_API gas_status gas_activate(gas_world *world, gas_actor actor, gas_ability ability,
                                const gas_activate_desc *desc, gas_attempt *attempt);
GAS_API gas_status gas_activate_spec(gas_world *world, gas_ability_spec spec,
                                     const gas_activate_desc *desc, gas_attempt *attempt);
/* Grants it for one run. */
GAS_API gas_status gas_activate_once(gas_world *world, gas_actor actor, gas_ability ability,
                                     double level, const gas_activate_desc *desc,
                                     gas_attempt *attempt);
/* Tries each spec whose tags match, in order of grant. Gives how many started. */
GAS_API size_t gas_activate_tagged(gas_world *world, gas_actor actor, const gas_query *tags,
                                   const gas_activate_desc *desc);

/* Why an activation would be refused now. A field is zero unless it is part of the reason. */
typedef struct gas_check {
    uint32_t refusals;
    gas_tag blocking_tag;
    gas_ability blocking_ability;
    gas_effect blocking_effect;
    gas_time cooldown_left;
    gas_attribute short_of; /* The first that cannot pay. */
    double needed;
    double available;
} gas_check;

/* Changes nothing, and gives GAS_OK whatever the verdict. A zero spec is not granted. */
GAS_API gas_status gas_check_activation(gas_world *world, gas_ability_spec spec,
                                        const gas_activate_desc *desc, gas_check *check);
/* The same as text, a line for each reason. */
GAS_API size_t gas_explain_activation(gas_world *world, gas_ability_spec spec,
                                      const gas_activate_desc *desc, char *buffer, size_t size);

/* ---- Cancelling ---- */

/* Gives GAS_REFUSED if the run declines. */
GAS_API gas_status gas_cancel_run(gas_world *world, gas_run run);
/* These give how many runs they ended. */
GAS_API size_t gas_cancel_all(gas_world *world, gas_actor actor);
GAS_API size_t gas_cancel(gas_world *world, gas_actor actor, gas_ability ability);
GAS_API size_t gas_cancel_tagged(gas_world *world, gas_actor actor, const gas_query *tags);

/* ---- Cooldowns: the ability's own, or any effect that grants one of its cooldown tags ---- */

typedef struct gas_cooldown {
    gas_time left; /* The longest. 0 if it is ready; GAS_FOREVER if a tag is held with no end. */
    gas_time duration;
} gas_cooldown;

GAS_API gas_cooldown gas_cooldown_of(gas_world *world, gas_actor actor, gas_ability ability);
/* 0 resets it. One that is not running is started. */
GAS_API gas_status gas_set_cooldown(gas_world *world, gas_actor actor, gas_ability ability,
                                    gas_time left);
/* Adds to the time left, if it is running; `by` may be negative. */
GAS_API gas_status gas_shift_cooldown(gas_world *world, gas_actor actor, gas_ability ability,
                                      gas_time by);

/* ---- Input ---- */

/* A press goes to confirm or cancel if a task waits for that. Otherwise each spec with the input is
 * marked held, and is told of the press if it is running, or activated if not. That it was
 * refused shows only as an ABILITY_REFUSED notice. `desc` may be NULL. */
GAS_API gas_status gas_press(gas_world *world, gas_actor actor, gas_input input,
                             const gas_activate_desc *desc);
GAS_API gas_status gas_release(gas_world *world, gas_actor actor, gas_input input);

#define GAS_MAX_INPUTS_DOWN 256

/* Says which of the actor's inputs are really down. Call it when presses or releases may have been
 * missed: after a load or a restore, or with none when the window loses the focus. Each other input
 * that the actor holds is released, as by gas_release. A listed one counts as held from now on, but
 * is not pressed, so it starts nothing. `inputs` may be NULL if `count` is 0. */
GAS_API gas_status gas_set_inputs_down(gas_world *world, gas_actor actor, const gas_input *inputs,
                                       size_t count);
/* Inputs that confirm and cancel for this actor, as Confirm and Cancel do. Zero is none. */
GAS_API gas_status gas_set_confirm_inputs(gas_world *world, gas_actor actor, gas_input confirm,
                                          gas_input cancel);

/* ---- The avatar: the host's key for the body that the actor has now. The actor's own key is the
 * owner's, and is the avatar until one is set. ---- */

/* A change cancels the runs that asked for the avatar. 0 is none. */
GAS_API gas_status gas_set_avatar(gas_world *world, gas_actor actor, uint64_t avatar);
GAS_API uint64_t gas_avatar_of(gas_world *world, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
