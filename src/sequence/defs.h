/* Linked kinds of node, and graphs. A graph's sub-graphs are laid out flat inside it. */
#ifndef GASI_SEQUENCE_DEFS_H
#define GASI_SEQUENCE_DEFS_H

#include "abilities/defs.h"
#include "sequence/directory.h"
#include "sequence/keys.h"

#include <gaskit/graphs.h>

typedef struct gasi_graph_node gasi_graph_node;
typedef struct gasi_node_call gasi_node_call;
typedef struct gasi_graph_scope gasi_graph_scope;
typedef struct gasi_wait gasi_wait;

/* What a row of an actor's GASI_WATCHES leads to. A volume's or a label's id follows it in the key.
 */
typedef enum gasi_topic {
    GASI_TOPIC_ACTOR, /* These lead to the waits of events. */
    GASI_TOPIC_TOUCH,
    GASI_TOPIC_USE,
    GASI_TOPIC_REMOTE,
    GASI_TOPIC_LEVEL,
    GASI_TOPIC_PLAYER,
    GASI_TOPIC_TOUCHERS, /* To actors. */
    GASI_TOPIC_VOLUME,
    GASI_TOPIC_CUT,     /* To playbacks. */
    GASI_TOPIC_NAME,    /* To instances. The low half of an actor's key follows it. */
    GASI_TOPIC_CHILDREN /* To actors. The slot of their parent follows it. */
} gasi_topic;

static inline uint64_t gasi_topic_key(gasi_topic topic, uint32_t id) {
    return (uint64_t)topic << 32 | id;
}

typedef enum gasi_node_role {
    GASI_ACTION,
    GASI_START,
    GASI_EVENT,
    GASI_SUBGRAPH,
    GASI_ENTRY,
    GASI_EXIT,
    GASI_COMMIT,
    GASI_TIMELINE
} gasi_node_role;

enum { GASI_NO_OUTPUT = -1 };

/* A node's state may be a bool for each of these pins, which a save holds by the pin's name. */
typedef enum gasi_marked_pins {
    GASI_NO_MARKS,
    GASI_MARKS_INPUTS,
    GASI_MARKS_OUTPUTS
} gasi_marked_pins;

/* A kind of node that the library has. */
typedef struct gasi_built_node {
    gas_node_kind_desc desc;
    gasi_node_role role;
    gasi_topic topic; /* Of an event... */
    uint64_t notices; /* ...what it needs its actor to listen for... */
    /* ...and its output for a notice, or GASI_NO_OUTPUT. It may change the call's signal. */
    int (*judge)(gasi_node_call *call, gasi_wait *wait, const gas_notice *notice);
    /* Checks more than its options' types can. */
    void (*link)(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node);
    gasi_marked_pins marks;
    bool compares;                  /* No output is the usual one, so a wire must name its own. */
    gas_notice_kinds more_notices;  /* For a kind that has no bit in `notices`. */
    const struct gasi_front *front; /* If it does an action; see nodes/of_actions.h. */
} gasi_built_node;

typedef struct gasi_node_table {
    const gasi_built_node *items;
    size_t count;
} gasi_node_table;

extern const gasi_node_table GASI_EVENT_NODES, GASI_FLOW_NODES, GASI_CONDITION_NODES,
    GASI_DATA_NODES, GASI_ACTION_NODES, GASI_ACTOR_NODES, GASI_HOST_NODES, GASI_TIMELINE_NODES;

typedef struct gasi_node_kind {
    gasi_def def;
    gas_node_kind_desc desc;
    const gasi_built_node *built; /* Zeroes for a kind of the game's. */
    gasi_notice_set notices;      /* That it hears, if it is an event. */
    const gasi_action *action;    /* That it does, or NULL. */
    gasi_directory options;
    gasi_directory inputs;
    gasi_directory outputs;
} gasi_node_kind;

/* A save holds a digest of these, so new ones go last. */
typedef enum gasi_source {
    GASI_LITERAL,
    GASI_NAMED, /* Actors, whose keys are the `id` of the literal's items. */
    GASI_VARIABLE,
    GASI_INSTIGATOR,
    GASI_ORIGINATOR,
    GASI_OWNER,
    GASI_TARGETS,
    GASI_SIGNAL_VALUE,
    GASI_RUN_LEVEL,
    GASI_FORMULA,          /* A number or a bool that is none of the above. */
    GASI_CONDITION_FORMULA /* A condition that reads more than tags. It is the literal's `query`. */
} gasi_source;

/* Where an option's value comes from. The literal always has the type that the option wants. */
typedef struct gasi_operand {
    gasi_source source;
    const struct gasi_variable *variable;
    gas_variant literal;
    const gasi_term *formula; /* Of any option that is a number or a bool, but no literal. */
} gasi_operand;

typedef struct gasi_variable {
    const char *name;
    gas_type type;
    uint32_t offset; /* In an instance... */
    uint32_t found;  /* ...and, if it starts as named actors, of whether it has done so. */
    gasi_operand initial;
    bool is_argument; /* It starts as a literal that `with` gives. */
    bool is_written;  /* By some node. */
} gasi_variable;

typedef struct gasi_wire {
    const gasi_graph_node *to;
    gas_time delay;
    uint32_t input;
    uint32_t from; /* These two are for tracing. */
    uint32_t output;
} gasi_wire;

typedef struct gasi_output {
    gasi_wire *wires;
    size_t count;
} gasi_output;

typedef enum gasi_again { GASI_BESIDE, GASI_RESTART, GASI_IGNORE } gasi_again;

struct gasi_graph_node {
    gasi_def def; /* Has only a name and a kind, for the report of a loop. */
    const gasi_node_kind *kind;
    const gasi_output *outputs;
    uint32_t number; /* In its graph, from 1. */
    uint32_t state;  /* Offsets in an instance, or 0: of its state... */
    uint32_t waits;  /* ...and of the reference to its oldest wait. */
    gasi_again again;
    bool attachable;   /* An `attach` node names it. */
    bool has_formulas; /* Among its options, beyond a lone `$name`. */
    bool is_immediate; /* See head_start.h. */
    gasi_operand *options;
    gasi_operand *more; /* A timeline's groups, or the parts of a log's text. */
    size_t more_count;
    const char *name;
    gasi_directory input_names;
    gasi_directory output_names;
    struct gasi_node_step *step; /* If its kind does an action, and that can have any effect. */
    gasi_graph_node **entries;   /* Of a sub-graph: where each input leads. */
};

typedef struct gasi_node_list {
    const gasi_graph_node **items;
    size_t count;
} gasi_node_list;

typedef enum gasi_survey { GASI_UNMEASURED, GASI_MEASURING, GASI_MEASURED } gasi_survey;

typedef struct gasi_graph_def {
    gasi_def def;
    gas_graph_desc desc;

    /* Of its descriptor alone. A node that is in error has no kind. */
    gasi_directory own_nodes;
    gasi_directory own_variables;
    const gasi_node_kind **kinds;
    struct gasi_graph_def **subgraphs;
    gasi_survey survey;
    uint32_t height;
    uint64_t total_nodes;
    uint64_t total_variables;
    uint64_t total_bytes; /* Of the text of its options, wires and starting values. */
    bool used;            /* As a sub-graph. */
    bool faulty;          /* Its errors have been reported. */

    const char *borrowed; /* A variable that it lacks, and so can run only as a sub-graph. */
    gasi_graph_node *nodes;
    gasi_variable *variables;
    gasi_directory node_names;
    gasi_directory variable_names;
    gasi_node_list events; /* With its starts. */
    gasi_node_list timelines;
    gasi_node_list waiters;
    struct gasi_actor_name *actor_names;
    const gasi_wire *first_wire; /* Of its `start`, if it can have a head start. */
    bool commits;
} gasi_graph_def;

enum { GASI_GRAPH_LAYOUT, GASI_WAIT_LAYOUT };

/* In the order in which they are defined. */
enum { GASI_TASK_GRAPH, GASI_TASK_TIMELINE };

static inline const gasi_def *gasi_sequence_task(const gas_defs *defs, size_t which) {
    return ((const gasi_def *const *)
                defs->all.items)[defs->first_built_in[GASI_MODULE_SEQUENCE] + which];
}

static inline gasi_node_role gasi_role_of(const gasi_graph_node *node) {
    return node->kind->built->role;
}

/* A kind's name as content writes it. */
const char *gasi_short_kind_name(const gasi_node_kind *kind);

/* The module's `define`, `declare` and `link`. */
gas_status gasi_define_nodes(gas_defs *defs);
bool gasi_declare_labels(gas_defs *defs);
void gasi_link_node_kinds(gasi_linker *linker);
void gasi_link_graphs(gasi_linker *linker);
void gasi_link_graph_bodies(gasi_linker *linker);

#endif
