/* Abilities: defining them, granting them, activating and cancelling them, and their cooldowns.
 * activation.h has what their C functions can do, and input.h how a press activates them. */
#ifndef GASKIT_ABILITIES_H
#define GASKIT_ABILITIES_H

#include "declarations.h"
#include "input.h"
#include "routines.h"
#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Defining ---- */

/* How many runs of an ability one grant may have at once, and how long their state lasts. */
typedef enum gas_instancing {
    GAS_PER_ACTOR,     /* State kept between runs; one run at a time. */
    GAS_PER_EXECUTION, /* Fresh state; any number at once. */
    GAS_NOT_INSTANCED  /* No state; any number at once. It may still use tasks. */
} gas_instancing;

/* Where an ability runs, if its actor has an owner in a network game. */
typedef enum gas_execution {
    GAS_LOCAL_PREDICTED,  /* At once on the owner's client, and on the server, which decides. */
    GAS_LOCAL_ONLY,       /* On the owner's client alone. */
    GAS_SERVER_INITIATED, /* The server starts it, and the owner's client then runs it too. */
    GAS_SERVER_ONLY       /* The owner's client sees the run, and has none of its code or state. */
} gas_execution;

/* What the owner's client may ask for. Ending is cancelling by any call, retriggering, or releasing
 * a press that the server's host made. */
typedef enum gas_security {
    /* Both, unless it has a trigger. Then neither, unless it or its grant has an input: with one,
     * a client may start it, and may end it too if it is not a passive (GRANTED or TAG_PRESENT). */
    GAS_CLIENT_MAY_DEFAULT,
    GAS_CLIENT_MAY_START,
    GAS_CLIENT_MAY_END,
    GAS_CLIENT_MAY_NEITHER,
    GAS_CLIENT_MAY_BOTH
} gas_security;

/* One part of a cost: how much a commit takes from an attribute of the owner's. */
typedef struct gas_cost_desc {
    const char *attribute;
    gas_magnitude amount;
} gas_cost_desc;

/* Uses that are regained one at a time. Both numbers follow their inputs: a change of `recharge`
 * alters the pace of the one under way, and never gives or takes a charge. */
typedef struct gas_charges_desc {
    gas_magnitude count; /* The most that it holds, rounded down. */
    /* Seconds to regain one. With zero or less, none is ever missing. With GAS_INFINITE, only
     * gas_add_charges restores them. */
    gas_magnitude recharge;
    const char *clock; /* By default the owner's own. */
} gas_charges_desc;

/* What activates an ability with no call or press. */
typedef enum gas_trigger_kind {
    GAS_NO_TRIGGER,
    GAS_TRIGGER_EVENT, /* Its target is the event's instigator. */
    GAS_TRIGGER_TAG_ADDED,
    GAS_TRIGGER_TAG_PRESENT, /* Also when granted, if the tag is held; cancelled when it goes. */
    GAS_TRIGGER_GRANTED      /* A passive. */
} gas_trigger_kind;

/* Makes an ability activate itself. `tag` is the event's, or the one that the owner gains. */
typedef struct gas_trigger_desc {
    gas_trigger_kind kind;
    const char *tag;
} gas_trigger_desc;

/* State holds a callback's place in this list, never its address. */
typedef struct gas_callbacks {
    const char *names;
    GAS_LIST_OF(gas_callback) functions;
} gas_callbacks;

/* Gives one of the needs of an ability's code: {"hit", "Scorch"}. */
typedef struct gas_named_use {
    const char *name;
    const char *value;
} gas_named_use;

/* The list of what an ability gives to the needs of its code. */
#define GAS_NAMED_USES(...) GAS_LIST(gas_named_use, __VA_ARGS__)
/* The functions that an ability's tasks may call. Saves store them by these names. */
#define GAS_CALLBACKS(...)                                                                         \
    { #__VA_ARGS__, GAS_LIST(gas_callback, __VA_ARGS__) }
/* The list of an ability's costs: GAS_COSTS({"Mana", GAS_VALUE(30)}). */
#define GAS_COSTS(...) GAS_LIST(gas_cost_desc, __VA_ARGS__)
/* The list of the numbers that an ability's code reads by their place. */
#define GAS_NUMBERS(...) GAS_LIST(gas_magnitude, __VA_ARGS__)

/* An ability: when it may start, what it costs, and what it does. Only `name` is needed. A member
 * that holds several names separates them with commas. */
typedef struct gas_ability_desc {
    const char *name;
    gas_instancing instancing;
    bool retrigger; /* Per actor: a new activation ends the run under way. */

    const char *tags;      /* What it is. */
    const char *owns_tags; /* Put on the owner while it runs. */
    /* Conditions. The last two are tested only when there is a source, or a target. */
    const char *required;
    const char *source_required;
    const char *target_required;
    /* The owner's tags, any of which counts. The second also blocks. */
    const char *blocked_by;
    const char *cancelled_by;
    /* Other abilities' tags. */
    const char *blocks;
    const char *cancels;

    GAS_LIST_OF(gas_cost_desc) cost;
    gas_magnitude cooldown;    /* In seconds. Zero or less is none. */
    const char *cooldown_tags; /* Holding one, from any source, refuses it. */
    const char *cooldown_clock;

    gas_trigger_desc trigger;
    const char *input;   /* Unless the grant gives another. Naming an input declares it. */
    double input_buffer; /* A press that cannot start it is tried again, on its first target, for
                            this many seconds. */

    /* What its code needs, in order: names of tags and definitions, and numbers. `named_uses` and
     * `named_numbers` give the same by name, and come before these. */
    const char *uses;
    GAS_LIST_OF(gas_magnitude) numbers;

    /* Give one of `steps`, `graph`, `native`, `routine` and `activate`; with none it commits and
     * ends. Steps run in order, and a graph as gas_wait_graph runs it, after a commit if they have
     * none. Then it ends. */
    GAS_LIST_OF(gas_step_desc) steps;
    const char *graph;
    const char *native; /* A body, which gives all the C code, the needs and the state. */

    void (*activate)(gas_activation *act);
    void (*end)(gas_activation *act, gas_end_reason reason); /* Once for each run. */
    bool (*can_activate)(gas_activation *act);               /* A rule. */
    bool (*can_pay)(gas_activation *act); /* A rule, for a cost of the game's own... */
    void (*pay)(gas_activation *act);     /* ...which a commit then takes. */
    gas_callbacks callbacks;
    gas_state_desc state;
    void *user;

    /* These are the ability's own, whatever its body. */
    gas_execution execution;
    gas_security client_may;
    /* For its code and its formulas. gas_number counts those that its code does not need last. */
    GAS_LIST_OF(gas_named_number) named_numbers;
    gas_script_desc script;
    /* A commit spends one when it would start a cooldown. With none left, the refusal is COST. */
    gas_charges_desc charges;

    /* It has every key of this other ability that it leaves zero, and its code. What files write as
     * a map, such as its cost, is merged key by key. The other may be defined later. */
    const char *extends;
    const char *drops; /* Keys not to take, as files spell them: "cost.Mana, cooldown.tags". */
    const char *gives; /* As in gas_effect_desc. */

    /* With any of these three it needs a target. If an activation gives none, that is the owner's
     * aim. See docs/teams.md. */
    /* In world units, from centre to centre. Its formulas read this as `range`, and effects can
     * modify it as the number "range". */
    gas_magnitude range;
    /* What it may be used on, out of "enemies, allies, neutrals, self, anyone, points". With
     * "nothing" it can do without a target, and with "dead" those actors may be dead. An actor is
     * its own ally. By default it is "anyone, points". */
    const char *targets;
    bool needs_sight; /* No wall or scenery lies between the two centres. */

    gas_routine routine;  /* In place of `activate`: one function that waits in line. */
    gas_needs_desc needs; /* The struct that its functions find at `act->needs`. */
    GAS_LIST_OF(gas_named_use) named_uses;

    gas_display_desc display; /* What a player is shown of it. */
} gas_ability_desc;

/* Copies the descriptor. The names in it are checked at the freeze, so they may be defined later.
 */
GAS_API gas_status gas_define_ability(gas_defs *defs, const gas_ability_desc *desc);

/* Holds for every activation that is aimed at an actor, unless an event has triggered it: stealth,
 * or a taunt. In its formulas `source` picks, and `target` is picked. An area picks nobody. */
typedef struct gas_target_rule_desc {
    const char *name;
    const char *required; /* A condition. A pick that fails it is GAS_REFUSED_WRONG_TARGET. */
    /* A formula for an actor, who becomes the only target if the ability may pick that one. Of
     * several such rules, the first by name wins. Redirects come before all the checks. */
    const char *redirect;
    const char *condition; /* The rule holds only if this does. NULL is always. */
    const char *abilities; /* A query on an ability's own tags. NULL is all abilities. */
} gas_target_rule_desc;

/* Copies the descriptor. The rule then holds in every world of these definitions. */
GAS_API gas_status gas_define_target_rule(gas_defs *defs, const gas_target_rule_desc *desc);

/* C code or steps with a name, which any number of abilities can take as their `native`. */
typedef struct gas_body_desc {
    const char *name;
    /* For code that goes by place, and has no `needs`: the kind of each name that an ability must
     * give in `uses`, as "effect, tag", and the name of each number, as "radius, interval". */
    const char *needs_uses;
    const char *needs_numbers;
    const char *uses; /* The body's own. They come first, and the ability's follow. */

    void (*activate)(gas_activation *act);
    void (*end)(gas_activation *act, gas_end_reason reason);
    bool (*can_activate)(gas_activation *act);
    bool (*can_pay)(gas_activation *act);
    void (*pay)(gas_activation *act);
    gas_callbacks callbacks;
    gas_state_desc state;
    void *user;

    const char *description; /* For an editor's help, through gas_content_schema. */
    /* An ability that gives no `charges` has them all the same: its first two numbers are their
     * count and their recharge. */
    bool has_charges;

    /* It has one of `activate`, `routine` and `steps`. The next two are as in gas_ability_desc. */
    gas_routine routine;
    gas_needs_desc needs;
    /* Their formulas read the numbers of `needs` by name, and an option such as "$hit" is its use
     * of that name. As with C code, nothing is committed unless a step does so. */
    GAS_LIST_OF(gas_step_desc) steps;
} gas_body_desc;

/* Copies the descriptor. Define a body before loading the content that names it. */
GAS_API gas_status gas_define_body(gas_defs *defs, const gas_body_desc *desc);

/* Granted and revoked as one: a weapon's kit. */
typedef struct gas_ability_set_desc {
    const char *name;
    GAS_LIST_OF(gas_granted_desc) abilities;
    const char *effects; /* Applied with it; those that last are removed with it. */
} gas_ability_set_desc;

/* Copies the descriptor. gas_grant_set gives the set to an actor. */
GAS_API gas_status gas_define_ability_set(gas_defs *defs, const gas_ability_set_desc *desc);

/* ---- Specs: granted abilities ---- */

/* What makes one grant of an ability differ from another. */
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
/* Revokes its abilities, and removes the lasting effects that came with them. */
GAS_API gas_status gas_revoke_set(gas_world *world, gas_granted_set granted);

/* Lists an actor's specs, oldest first: those of one ability or, for a zero one, all. Start from a
 * zero `after`, which may have ended since, and stop at a zero serial. */
GAS_API gas_ability_spec gas_next_spec(gas_world *world, gas_actor actor, gas_ability ability,
                                       gas_ability_spec after);
/* Lists its runs, as gas_next_spec lists its specs. */
GAS_API gas_run gas_next_run(gas_world *world, gas_actor actor, gas_ability ability, gas_run after);
/* Lists its granted sets, as gas_next_spec lists its specs. */
GAS_API gas_granted_set gas_next_granted_set(gas_world *world, gas_actor actor, gas_ability_set set,
                                             gas_granted_set after);
/* The one that gas_activate would use, or zero. */
GAS_API gas_ability_spec gas_find_spec(gas_world *world, gas_actor actor, gas_ability ability);
/* How many specs the actor has, of one ability or, for a zero one, of all. */
GAS_API size_t gas_granted(gas_world *world, gas_actor actor, gas_ability ability);
/* How many runs the actor has, of one ability or, for a zero one, of all. */
GAS_API size_t gas_running(gas_world *world, gas_actor actor, gas_ability ability);
/* False once it has been revoked. It never gives an error. */
GAS_API bool gas_spec_exists(const gas_world *world, gas_ability_spec spec);
/* False once it has ended. It never gives an error. */
GAS_API bool gas_run_exists(const gas_world *world, gas_run run);

/* What gas_read_spec gives. */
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
    /* What granted it. Each is zero unless that was one, and has not ended. */
    gas_active_effect granting_effect;
    gas_granted_set granting_set;
} gas_spec_info;

/* What gas_read_run gives. */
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

/* Tells of a granted ability. It zeroes `info` on failure. */
GAS_API gas_status gas_read_spec(gas_world *world, gas_ability_spec spec, gas_spec_info *info);
/* Tells of a run that has not ended. It zeroes `info` on failure. */
GAS_API gas_status gas_read_run(gas_world *world, gas_run run, gas_run_info *info);

/* ---- Activating ---- */

/* Each reason to refuse an activation, with its name in text. */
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
    X(NETWORK, "network", 10)                                                                      \
    X(NO_TARGET, "no_target", 11)                                                                  \
    X(WRONG_TARGET, "wrong_target", 12)                                                            \
    X(RANGE, "range", 13)                                                                          \
    X(SIGHT, "sight", 14)

/* Bits: a refusal gives every reason. */
#define GAS_REFUSAL_ENUMERATOR(code, text, bit) GAS_REFUSED_##code = 1 << (bit),
/* The reasons for refusing an activation, as bits. */
typedef enum gas_refusal { GAS_REFUSAL_LIST(GAS_REFUSAL_ENUMERATOR) } gas_refusal;
#undef GAS_REFUSAL_ENUMERATOR

/* Writes "cooldown, cost". */
GAS_API size_t gas_refusals_text(uint32_t refusals, char *buffer, size_t size);

/* What came of trying to activate: the gas_refusal bits, or else the run. */
typedef struct gas_attempt {
    uint32_t refusals;
    gas_run run; /* It may already have ended. */
} gas_attempt;

/* Tries to start a run of the actor's oldest spec of the ability that is not lapsing. It gives
 * GAS_REFUSED if the rules refuse it, and then changes nothing. `desc` and `attempt` may be NULL.
 */
GAS_API gas_status gas_activate(gas_world *world, gas_actor actor, gas_ability ability,
                                const gas_activate_desc *desc, gas_attempt *attempt);
/* As gas_activate, for one particular grant. */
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
    /* For a bot that waits. These refusals are by a formula that reads a count, a base,
     * `remaining`, `distance` or a function of the game's, or by range or sight, so they may end
     * while values, tags and stacks stay. */
    uint32_t unsteady;
    bool requires_target; /* The unmet `requires` reads the target, so another may do. */
    gas_time next_charge; /* If it has no charge: the time until it has, or GAS_FOREVER. */
    /* The first target that it may not pick or cannot reach, after the aim and any redirect. */
    gas_actor target;
    double range;    /* If that is too far: the ability's... */
    double distance; /* ...and how far it is, which is infinite if only one of them is placed. */
} gas_check;

/* Changes nothing, and gives GAS_OK whatever the verdict. A zero spec is not granted. */
GAS_API gas_status gas_check_activation(gas_world *world, gas_ability_spec spec,
                                        const gas_activate_desc *desc, gas_check *check);
/* The same as text, a line for each reason. A formula is shown with its inputs filled in. */
GAS_API size_t gas_explain_activation(gas_world *world, gas_ability_spec spec,
                                      const gas_activate_desc *desc, char *buffer, size_t size);

/* ---- Changing a run. A listener for ABILITY_ACTIVATED is in time for any. ---- */

#define GAS_MAX_ECHOES 255 /* That one run has waiting. */

/* Its next commit takes nothing from attributes. That still spends a charge, starts the cooldown
 * and calls `pay`. For an owner who could not have afforded to start, modify the number "cost". */
GAS_API gas_status gas_waive_cost(gas_world *world, gas_run run);
/* When it finishes, it goes on instead, this many times, from the step after its commit. Any other
 * body is started again. Its commits then pass and do nothing, so gas_spent stays as it was. A run
 * that is cancelled, or has not paid, does not echo. Gives GAS_REFUSED during an echo. */
GAS_API gas_status gas_echo(gas_world *world, gas_run run, uint32_t times);

/* ---- Cancelling ---- */

/* Gives GAS_REFUSED if the run declines. */
GAS_API gas_status gas_cancel_run(gas_world *world, gas_run run);
/* Cancels each of the actor's runs that does not decline, and gives how many it ended. */
GAS_API size_t gas_cancel_all(gas_world *world, gas_actor actor);
/* As gas_cancel_all, for the runs of one ability. */
GAS_API size_t gas_cancel(gas_world *world, gas_actor actor, gas_ability ability);
/* As gas_cancel_all, for the runs of abilities whose tags match. */
GAS_API size_t gas_cancel_tagged(gas_world *world, gas_actor actor, const gas_query *tags);

/* ---- Cooldowns: the ability's own, or any effect that grants one of its cooldown tags ---- */

/* What gas_cooldown_of gives. A bar shows `left` over `duration`. */
typedef struct gas_cooldown {
    gas_time left; /* The longest. 0 if it is ready; GAS_FOREVER if a tag is held with no end. */
    gas_time duration;
} gas_cooldown;

/* How long until the actor can use the ability again, on the cooldown's clock. */
GAS_API gas_cooldown gas_cooldown_of(gas_world *world, gas_actor actor, gas_ability ability);
/* 0 resets it. One that is not running is started. */
GAS_API gas_status gas_set_cooldown(gas_world *world, gas_actor actor, gas_ability ability,
                                    gas_time left);
/* Adds to the time left, if it is running; `by` may be negative. */
GAS_API gas_status gas_shift_cooldown(gas_world *world, gas_actor actor, gas_ability ability,
                                      gas_time by);

/* ---- Charges. Like a cooldown, they are the actor's, so revoking and granting refills none. ----
 */

/* What gas_charges_of gives. */
typedef struct gas_charges {
    uint32_t left;
    uint32_t most;
    gas_time next;     /* Until it has one more. 0 if it is full; GAS_FOREVER if none will come. */
    gas_time recharge; /* The whole time that one takes, at the present pace. 0 if it is full. */
} gas_charges;

/* These go by the level of the spec that gas_activate would use. An ability that has no charges is
 * an error, and gives zeroes. */
GAS_API gas_charges gas_charges_of(gas_world *world, gas_actor actor, gas_ability ability);
/* Restores up to `count`, or takes them if that is negative. The next one comes when it would have.
 */
GAS_API gas_status gas_add_charges(gas_world *world, gas_actor actor, gas_ability ability,
                                   int32_t count);

#ifdef __cplusplus
}
#endif
#endif
