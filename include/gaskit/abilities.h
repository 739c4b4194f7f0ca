/* Defining abilities. activation.h has what their C functions can do, and component.h how a game
 * grants and activates them. */
#ifndef GASKIT_ABILITIES_H
#define GASKIT_ABILITIES_H

#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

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

typedef struct gas_cost_desc {
    const char *attribute;
    gas_magnitude amount;
} gas_cost_desc;

typedef enum gas_trigger_kind {
    GAS_NO_TRIGGER,
    GAS_TRIGGER_EVENT, /* Its target is the event's instigator. */
    GAS_TRIGGER_TAG_ADDED,
    GAS_TRIGGER_TAG_PRESENT, /* Also when granted, if the tag is held; cancelled when it goes. */
    GAS_TRIGGER_GRANTED      /* A passive. */
} gas_trigger_kind;

typedef struct gas_trigger_desc {
    gas_trigger_kind kind;
    const char *tag;
} gas_trigger_desc;

typedef enum gas_step_kind {
    GAS_STEP_COMMIT, /* Failure cancels the run. */
    GAS_STEP_WAIT,
    GAS_STEP_WAIT_RELEASE,
    GAS_STEP_WAIT_EVENT,
    GAS_STEP_APPLY,
    GAS_STEP_SEND,
    GAS_STEP_CUE,
    GAS_STEP_DO /* A kind of graph node that has no state and does not wait. */
} gas_step_kind;

/* By default a cue goes to the owner, and an effect or an event to the targets. */
typedef enum gas_recipient { GAS_TO_DEFAULT, GAS_TO_TARGET, GAS_TO_SELF } gas_recipient;

/* One setting of a node. gas_node_desc says how a value is written. */
typedef struct gas_option {
    const char *name;
    const char *value;
} gas_option;

#define GAS_OPTIONS(...) GAS_LIST(gas_option, __VA_ARGS__)

typedef struct gas_step_desc {
    gas_step_kind kind;
    gas_recipient to;
    const char *name; /* The effect, the tag or the kind of node. */
    gas_magnitude seconds;
    GAS_LIST_OF(gas_option) options; /* Of that node. */
} gas_step_desc;

/* State holds a callback's place in this list, never its address. */
typedef struct gas_callbacks {
    const char *names;
    GAS_LIST_OF(gas_callback) functions;
} gas_callbacks;

#define GAS_CALLBACKS(...)                                                                         \
    { #__VA_ARGS__, GAS_LIST(gas_callback, __VA_ARGS__) }
#define GAS_COSTS(...) GAS_LIST(gas_cost_desc, __VA_ARGS__)
#define GAS_STEPS(...) GAS_LIST(gas_step_desc, __VA_ARGS__)
#define GAS_NUMBERS(...) GAS_LIST(gas_magnitude, __VA_ARGS__)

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

    const char *uses;                   /* Names of tags and definitions, for gas_uses. */
    GAS_LIST_OF(gas_magnitude) numbers; /* For gas_number. */

    /* Give one of `steps`, `graph`, `native` and `activate`; with none it commits and ends. Steps
     * run in order, and a graph as gas_wait_graph runs it, after a commit if they have none. Then
     * it ends. */
    GAS_LIST_OF(gas_step_desc) steps;
    const char *graph;
    const char *native; /* A body, which gives all the fields below. */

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
} gas_ability_desc;

GAS_API gas_status gas_define_ability(gas_defs *defs, const gas_ability_desc *desc);

/* C code with a name, which any number of abilities can take as their `native`. */
typedef struct gas_body_desc {
    const char *name;
    /* What such an ability must give: the kind of each name in its `uses`, as "effect, tag", and a
     * word for each of its `numbers`, as "radius, interval". */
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
} gas_body_desc;

GAS_API gas_status gas_define_body(gas_defs *defs, const gas_body_desc *desc);

/* Granted and revoked as one: a weapon's kit. */
typedef struct gas_ability_set_desc {
    const char *name;
    GAS_LIST_OF(gas_granted_desc) abilities;
    const char *effects; /* Applied with it; those that last are removed with it. */
} gas_ability_set_desc;

GAS_API gas_status gas_define_ability_set(gas_defs *defs, const gas_ability_set_desc *desc);

/* For inputs that no definition names. Confirm and Cancel always exist. */
GAS_API gas_status gas_define_inputs(gas_defs *defs, const char *names);

#ifdef __cplusplus
}
#endif
#endif
