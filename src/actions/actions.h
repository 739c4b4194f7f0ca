/* The registry of actions, and the running of steps.
 *
 * An action is a row: its options, and a function that is given their values. Each module defines
 * its own. The freeze compiles a list of steps to a flat array, in which each step says where to go
 * on if it succeeds and if it fails. A frame is one pass through such an array, on behalf of a
 * holder: an active effect, or a run. */
#ifndef GASI_ACTIONS_ACTIONS_H
#define GASI_ACTIONS_ACTIONS_H

#include "world/formulas/link.h"

#include <gaskit/actions.h>
#include <gaskit/events.h>

typedef struct gasi_action gasi_action;
typedef struct gasi_action_call gasi_action_call;
typedef struct gasi_frame gasi_frame;
typedef struct gasi_interception gasi_interception;
typedef struct gasi_step gasi_step;
typedef struct gasi_step_linker gasi_step_linker;

extern const gasi_module GASI_ACTIONS_MODULE;

typedef enum gasi_result { GASI_FAILED, GASI_DONE, GASI_WAITING } gasi_result;

/* ---- Frames ---- */

/* What has happened, or is passing. Formulas read it as `event`. */
typedef struct gasi_passing {
    gas_actor source;
    gas_actor target;
    double amount;
    double old_value;
    double value;
    double level;
    bool cancelled; /* In `finally`: its holder did not reach its own end. */
    gasi_tags tags;
    gas_run run;         /* That it is about, if any. */
    gas_ability ability; /* That it is about or has come of, if any. */
    /* In seconds, of an effect that is passing an interceptor. */
    double duration;
    double period;
    /* Of a hit, as gas_hit has them. */
    double asked;
    double landed;
    double absorbed;
    double dealt;
    double excess;
    bool bare;
    bool secondary;
    bool killed;
} gasi_passing;

/* What steps need to know of the records of one list. */
typedef struct gasi_holder {
    const struct gasi_script *(*script_of)(const gas_world *world, const gasi_record *record);
    /* Sets its source and its target, either of which may be NULL. */
    void (*find_sides)(const gas_world *world, const gasi_record *record, gasi_actor **sides);
    /* Gives `use` a frame, unless its steps are not to run in this world. It may have ended. */
    void (*open_frame)(gas_world *world, gasi_record *record, void (*use)(gasi_frame *, void *),
                       void *user);
    /* These may be NULL. The first says whether it hears nothing for now. */
    bool (*is_dormant)(const gasi_record *record);
    gas_targets (*targets_of)(const gasi_frame *frame); /* None stands for its one target. */
    void (*set_targets)(const gasi_frame *frame, gas_targets targets);
    void (*variable_changed)(const gasi_frame *frame);
    /* Takes that application back when the holder ends. */
    void (*lend)(const gasi_frame *frame, gas_active_effect applied, gas_effect effect);
    void (*keep_applied)(const gasi_frame *frame, gas_effect effect, gas_targets targets);
    void (*end)(const gasi_frame *frame, bool cancelled);
    gas_time (*time_left)(const gasi_frame *frame);      /* Of an effect, or of a run's wait. */
    gasi_record *(*granter_of)(const gasi_frame *frame); /* The effect, if there is one. */
} gasi_holder;

struct gasi_frame {
    gasi_scope scope; /* Its `host` is this frame. */
    gasi_actor *self;
    unsigned list;
    gasi_record *record; /* The holder. NULL if there is none; see effects/free_frames.h. */
    const struct gasi_steps *steps;
    char *locals;
    const gasi_passing *event; /* Never NULL. */
    const gas_context *context;
    gasi_tags ability_tags;            /* Those that a run's ability was granted with. */
    struct gas_activation *activation; /* NULL unless the holder is a run. */
    uint32_t *place; /* Of a pass that can wait: is kept just after the step under way. */
    gasi_interception *interception; /* While an interceptor runs; see effects/interceptions.h. */
    const struct gasi_roll *dice;    /* NULL if they are those of `self`. */
    uint32_t repeats;
    bool over;
    bool left_to_server;     /* On a client: it is over because a step could not be worked out. */
    uint64_t awaited;        /* The serial of the task that its last wait has started. */
    const gasi_def *subject; /* Stands for the holder's definition, where there is no holder. */
};

extern const gasi_passing GASI_NOTHING_PASSING;
extern const gasi_holder GASI_NO_HOLDER;

static inline const gasi_holder *gasi_holder_of(const gasi_frame *frame) {
    return frame->record ? frame->scope.world->defs->lists[frame->list]->holder : &GASI_NO_HOLDER;
}

/* For messages and dice: the effect or ability. With no holder, it is the frame's subject. */
const gasi_def *gasi_def_of_holder(const gasi_frame *frame);

/* ---- Actions ---- */

/* An option as the freeze leaves it. After an action's own come the entries of its map, if it has
 * one; each has a tag and a term. */
typedef struct gasi_argument {
    bool given; /* By the step, or by the option's fallback. */
    gas_type type;
    const gasi_term
        *term; /* Of a number, a bool, a place or an actor. NULL for a run's `targets`. */
    const gasi_def *def;
    const gasi_def *const *defs; /* Of a list of definitions. NULL follows the last. */
    gas_vec3 vector;
    gas_tag tag;
    gasi_tags tags;
    const char *text;
} gasi_argument;

/* What an option's formula has given. A choice is its place. */
typedef union gasi_value {
    double number;     /* Finite. 0 if it was left out, which also makes `actor` NULL. */
    gasi_actor *actor; /* NULL if there is none. */
} gasi_value;

struct gasi_action_call {
    gas_world *world;
    gasi_frame *frame;
    const gasi_step *step;
    const gasi_argument *arguments;
    size_t count;
    gasi_actor *actor;     /* The one that it is acting on, which exists. */
    const gas_target *hit; /* If that is a target of the run's that was hit. */
    double *total;         /* What the step has done, over all its actors. It starts at 0. */
    gasi_value values[GAS_MAX_ACTION_OPTIONS];
};

/* An action's traits. A list of steps may refuse any of the first three. */
enum {
    GASI_WAITS_A_WHILE = 1 << 0,
    GASI_NEEDS_RUN = 1 << 1,
    GASI_NEEDS_EFFECT = 1 << 2,
    GASI_NEEDS_LIST = 1 << 8,  /* It makes no sense alone, so it is no kind of node. */
    GASI_ONLY_STEERS = 1 << 3, /* It changes nothing but locals, and which step is next. */
    GASI_HAS_BODY = 1 << 4,    /* It runs its `steps` itself, through gasi_run_body. */
    GASI_REMEMBERS = 1 << 5, /* It acts on no option's actors, but adds to its step's set itself. */
    /* When an interceptor does it, if that is not as a reaction; see effects/interceptions.h. */
    GASI_ON_RETURN = 1 << 12,
    GASI_FOLLOWS_UP = 1 << 13,
    GASI_ENDS_PASS = 1 << 14,
    GASI_GATHERS = 1 << 16,  /* Its `steps` are waits, which it starts together. */
    GASI_IS_GAMES = 1 << 17, /* It waits for a kind of task of the game's. */
    /* A wait's value is that of its task's result, unless it is one of these. */
    GASI_GIVES_INDEX = 1 << 18,
    GASI_GIVES_TIME = 1 << 19
};

struct gasi_action {
    /* It has no `run`. An option of floats that is a `list` is a map from tags to formulas. */
    gas_action_desc desc;
    gasi_result (*run)(const gasi_action_call *call);
    unsigned traits;
    /* For what its options' types cannot say. It is called before its body is linked. May be NULL.
     */
    void (*link)(gasi_step_linker *in, const gasi_site *site, gasi_step *step);
    /* Emits the step in place of all the usual linking, for flow. May be NULL. */
    void (*expand)(gasi_step_linker *in, const gas_step_desc *desc, const gasi_action *action);
};

typedef struct gasi_action_def {
    gasi_def def;
    gas_action_desc desc;
    const gasi_action *built_in;
    gasi_action games; /* Stands for a row, for an action of the game's. */
} gasi_action_def;

static inline const gasi_action *gasi_action_of(const gasi_action_def *def) {
    return def->built_in ? def->built_in : &def->games;
}

/* Unlike its row, these are known before the check. */
static inline unsigned gasi_traits_of(const gasi_action_def *def) {
    return def->def.implied ? ((const gasi_action *)def->desc.user)->traits : 0;
}

/* One use of an action, as the game's code sees it. */
typedef struct gasi_games_call {
    gas_action shown;
    const gasi_action_call *call;
} gasi_games_call;

gasi_games_call gasi_show_action(const gasi_action_call *call, void *user);

typedef struct gasi_actions {
    const gasi_action *items;
    size_t count;
} gasi_actions;

extern const gasi_actions GASI_FLOW_ACTIONS, GASI_BASIC_ACTIONS, GASI_TEAM_ACTIONS,
    GASI_FINDING_ACTIONS;

/* For a module's `define`. */
gas_status gasi_define_actions(gas_defs *defs, const gasi_actions *actions);
/* For one that follows from another definition. It has all of the row but the descriptor. */
gas_status gasi_define_action_like(gas_defs *defs, gas_action_desc desc, const gasi_action *row);
void gasi_link_actions(gasi_linker *linker);

/* ---- Steps ---- */

/* What a patch needs to know of a step that is none of the older kinds. */
enum { GASI_STEP_FLOW = GAS_STEP_ACTION + 1, GASI_STEP_OTHER_WAIT };

enum { GASI_NO_RECIPIENTS = UINT8_MAX };

/* See abilities/plain_steps.h. */
typedef enum gasi_plain_step {
    GASI_NOT_PLAIN,
    GASI_COMMITS_ALL,
    GASI_WAITS_SECONDS,
    GASI_APPLIES_TO_TARGETS,
    GASI_APPLIES_TO_TARGET,
    GASI_APPLIES_TO_SELF
} gasi_plain_step;

struct gasi_step {
    gasi_result (*run)(const gasi_action_call *call);
    const gasi_argument *arguments;
    uint8_t argument_count;
    uint8_t recipients; /* The option whose actors it acts on, or GASI_NO_RECIPIENTS. */
    bool has_else;
    bool retargets; /* It gives the run new targets. */
    uint8_t plain;  /* A gasi_plain_step. */
    uint32_t next;
    uint32_t otherwise;
    uint32_t body_end;                 /* Its body starts at the step after it. */
    const struct gasi_cell *into;      /* Gets the call's `total`. May be NULL. */
    const struct gasi_cell *sets;      /* Gets its one argument. May be NULL. */
    const struct gasi_cell *reads;     /* Decides it, though no formula names it. May be NULL. */
    const struct gasi_cell *remembers; /* The set that gets whom it acts on. May be NULL. */
    const struct gasi_cell *found;     /* Whom its body acts on by default. May be NULL. */
    const void *linked;                /* For its action's `link`. */
    const gasi_action *action;         /* NULL for a step that flow has added. */
    const gas_step_desc *desc;

    /* What saves, patches and the review know it by. */
    unsigned kind;
    const char *name; /* "wait 2" is the second of its kind. */
    bool to_self;
    gas_effect effect;
    gas_tag tag;
    const gasi_term *seconds;
    const void *node; /* Of a `do`. */
};

typedef struct gasi_steps {
    gasi_step *items;
    uint32_t count;
    uint32_t local_bytes;
    bool reads_event;
} gasi_steps;

/* From `place` on. False if a step is waiting. */
bool gasi_run_list(gasi_frame *frame, const gasi_steps *steps, uint32_t place);
/* The whole list, with fresh locals. */
void gasi_run_pass(gasi_frame *frame, const gasi_steps *steps);
/* One step alone, whatever is to follow it. */
gasi_result gasi_perform_step(gasi_frame *frame, const gasi_step *step);
/* The same, by the rules of a network game if it is in one. */
gasi_result gasi_perform_by_rules(gasi_frame *frame, const gasi_step *step);
/* For an action that has a body. */
void gasi_run_body(const gasi_action_call *call);
/* A number in the frame. NaN, having reported it, if it has no finite answer. */
double gasi_evaluate_in_frame(const gasi_frame *frame, const gasi_term *term);

#endif
