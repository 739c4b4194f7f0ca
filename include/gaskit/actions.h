/* Actions, the steps that name them, and the triggers that run steps.
 *
 * An action is one thing that content can do, such as `apply`. Abilities, triggers and interceptors
 * are lists of steps, and each step names an action and gives its options. docs/actions.md lists
 * the library's own. */
#ifndef GASKIT_ACTIONS_H
#define GASKIT_ACTIONS_H

#include "magnitudes.h"
#include "options.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_ACTION_OPTIONS 24 /* In one step. */
#define GAS_MAX_LOCALS 64   /* In one list of steps. A set counts twice, and a place four times. */
#define GAS_MAX_TRIGGERS 64 /* Of one effect or ability. */
#define GAS_MAX_REPEATS 10000 /* With no wait in between. */

/* ---- Steps ---- */

/* What a gas_step_desc does. GAS_STEP_ACTION reaches every action; the others are short forms. */
typedef enum gas_step_kind {
    GAS_STEP_COMMIT, /* Failure cancels the run. */
    GAS_STEP_WAIT,
    GAS_STEP_WAIT_RELEASE,
    GAS_STEP_WAIT_EVENT,
    GAS_STEP_APPLY,
    GAS_STEP_SEND,
    GAS_STEP_CUE,
    GAS_STEP_DO,    /* A kind of graph node that has no state and does not wait. */
    GAS_STEP_ACTION /* Any action, by its name; see GAS_DO. */
} gas_step_kind;

/* By default a cue goes to the owner, and an effect or an event to the targets. */
typedef enum gas_recipient { GAS_TO_DEFAULT, GAS_TO_TARGET, GAS_TO_SELF } gas_recipient;

/* One setting of a node or an action, as text. gas_node_desc says how a node's is written. An
 * action's numbers, conditions and actors are formulas. */
typedef struct gas_option {
    const char *name;
    const char *value;
} gas_option;

/* The list of a step's options. */
#define GAS_OPTIONS(...) GAS_LIST(gas_option, __VA_ARGS__)

/* One step of an ability, a trigger or an interceptor. GAS_DO writes most. */
typedef struct gas_step_desc {
    gas_step_kind kind;
    gas_recipient to;
    const char *name; /* The effect, the tag, the kind of node or the action. */
    gas_magnitude seconds;
    GAS_LIST_OF(gas_option) options;             /* Of that node or action. */
    GAS_LIST_OF(struct gas_step_desc) then;      /* What follows if it succeeds... */
    GAS_LIST_OF(struct gas_step_desc) otherwise; /* ...and if it fails. */
    GAS_LIST_OF(struct gas_step_desc) steps; /* What `repeat` repeats, or `find` takes for each. */
} gas_step_desc;

/* A list of steps. */
#define GAS_STEPS(...) GAS_LIST(gas_step_desc, __VA_ARGS__)
/* An action, the value of its first option, and any others:
 * GAS_DO("apply", "Burn", {"to", "event.source"}, {"stacks", "1 + level"}) */
#define GAS_DO(action, ...)                                                                        \
    {                                                                                              \
        .kind = GAS_STEP_ACTION, .name = (action),                                                 \
        .options = GAS_PRIVATE_OPTIONS(action, __VA_ARGS__, {0})                                   \
    }
#define GAS_PRIVATE_OPTIONS(action, first, ...) GAS_OPTIONS({(action), (first)}, __VA_ARGS__)

/* ---- Triggers ---- */

/* Steps that an effect or a run takes whenever something happens. They are reactions, and cannot
 * wait. */
typedef struct gas_trigger {
    const char *kind; /* What happens, as "event" or "tick". NULL is "condition". */
    const char *on;   /* To whom: "self", which is the default, "source" or "target". */
    /* Filters, each optional. The first is a tag query, on the tags of what has happened. */
    const char *tags;
    const char *attribute;
    const char *effect;
    const char *ability;
    /* Formulas, each optional. */
    const char *condition;
    const char *chance; /* From 0 to 1. */
    const char *gap;    /* The seconds after it fires in which it cannot fire again. */
    uint32_t max;       /* How often it can fire in all. 0 is no limit. */
    GAS_LIST_OF(gas_step_desc) steps;
    bool secondary; /* A trigger on hits also fires for those that a reaction has made. */
} gas_trigger;

/* The list of the triggers of an effect or an ability. */
#define GAS_TRIGGERS(...) GAS_LIST(gas_trigger, __VA_ARGS__)

/* What an effect or a run keeps, and what it does in answer to things. */
typedef struct gas_script_desc {
    GAS_LIST_OF(gas_named_number) variables; /* With the values that they start with. */
    GAS_LIST_OF(gas_trigger) triggers;
    GAS_LIST_OF(gas_trigger) until; /* Each of these also ends the effect, or cancels the run. */
    GAS_LIST_OF(gas_step_desc) finally; /* Runs once, however it ends. */
} gas_script_desc;

/* One of an active effect's `variables`, by its name. 0, with an error, if there is none. */
GAS_API double gas_effect_variable(gas_world *world, gas_active_effect effect, const char *name);
/* One of a run's `variables`, by its name. 0, with an error, if there is none. */
GAS_API double gas_run_variable(gas_world *world, gas_run run, const char *name);
/* As the `set` action: the modifiers, conditions and triggers that read it follow. */
GAS_API gas_status gas_set_effect_variable(gas_world *world, gas_active_effect effect,
                                           const char *name, double value);
/* As gas_set_effect_variable, for a run. */
GAS_API gas_status gas_set_run_variable(gas_world *world, gas_run run, const char *name,
                                        double value);

/* ---- A step that the host takes, for a console, a cheat menu or a test ---- */

/* Immutable, and usable from any thread, in any world of its definitions. */
typedef struct gas_step gas_step;

/* For gas_step_create. */
typedef struct gas_host_step_desc {
    /* Any action that does not wait and needs no effect or run, with any steps below it. */
    gas_step_desc step;
    /* Names of actors that its formulas may use beside `self`, `source` and `target`, as
     * "hero, boss". It finds each by gas_key_named when it is taken. */
    const char *actors;
    gas_reporter reporter;   /* Hears every mistake, with its `key` and `character`. */
    gas_allocator allocator; /* Zero is the definitions'. */
} gas_host_step_desc;

/* Whom a step's formulas mean. */
typedef struct gas_step_scope {
    gas_actor self;   /* May be zero, for a step that is about nobody. */
    gas_actor source; /* Zero is `self`. It may have been destroyed. */
    gas_actor target; /* Zero is `self`. */
    bool from_nobody; /* A zero `source` is nobody, and not `self`. */
} gas_step_scope;

/* Compiles it for definitions that have been checked or frozen. The descriptor is copied. Gives
 * NULL on failure. Destroy it before the definitions. */
GAS_API gas_step *gas_step_create(const gas_defs *defs, const gas_host_step_desc *desc,
                                  gas_error *error);
/* Does nothing for NULL. */
GAS_API void gas_step_destroy(gas_step *step);
/* Takes it, at level 1, and then its `then` or its `otherwise`. Gives GAS_REFUSED if the action
 * fails or its `if` does not hold, and the error if a step has raised one. `scope` may be NULL.
 * This call is no command, so a recording stores a whole save after it, and a client cannot send
 * it. */
GAS_API gas_status gas_take_step(gas_world *world, const gas_step *step,
                                 const gas_step_scope *scope);

/* ---- Actions of the game's own ---- */

/* One use of an action. It lasts until the action's function returns. */
typedef struct gas_action {
    gas_world *world;
    gas_actor self;   /* Who has the effect or the run. */
    gas_actor source; /* These two are the effect's or the run's, and may be zero. */
    gas_actor target;
    gas_actor actor; /* The one that it is acting on, if it has an option of GAS_TYPE_ACTORS. */
    double level;
    void *user;
    gas_active_effect effect; /* Whose step it is. At most one of these two is not zero. */
    gas_run run;
} gas_action;

/* An action of the game's own, which content can then use as a step and as a node. */
typedef struct gas_action_desc {
    const char *name;
    /* A step gives the first after the action's name. Each is a float, an int, a bool, a string, a
     * tag, a definition, a choice, an actor, or a vector, which takes any place and is not `given`
     * if that is nowhere. With one of GAS_TYPE_ACTORS, `run` is called for each of those actors
     * that exists. */
    GAS_LIST_OF(gas_option_desc) options;
    /* A reaction, which may call anything. It says whether it has succeeded, for `then` and `else`.
     */
    bool (*run)(gas_action *action);
    void *user;
    const char *description; /* For an editor's help. */
} gas_action_desc;

/* The list of the options that an action takes. */
#define GAS_ACTION_OPTIONS(...) GAS_LIST(gas_option_desc, __VA_ARGS__)

/* Copies the descriptor. Define an action before loading the content that names it. */
GAS_API gas_status gas_define_action(gas_defs *defs, const gas_action_desc *desc);
/* An option's value, by its place in the action's list. */
GAS_API gas_variant gas_action_read(gas_action *action, size_t option);

#ifdef __cplusplus
}
#endif
#endif
