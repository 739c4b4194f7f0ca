/* Nodes that do an action of the registry.
 *
 * Each action has a kind of node, "action.NAME". A few of the library's own kinds are fronts for
 * one too, with other names and defaults for its options. Either way the node holds one linked
 * step. What the graph works out for it, such as a variable or a named actor, reaches the step as a
 * local that the node fills in first. So an action knows nothing of graphs. */
#ifndef GASI_SEQUENCE_NODES_OF_ACTIONS_H
#define GASI_SEQUENCE_NODES_OF_ACTIONS_H

#include "actions/cells.h"
#include "sequence/link/scope.h"
#include "sequence/signals.h"

/* What makes one of the library's kinds of node a front for an action. The kind also gets those of
 * the action's options that it does not name here. */
typedef struct gasi_front {
    const char *action;
    /* The action's option that each of the kind's own gives, in order, or "-" for none. Any after
     * those are hidden. */
    const char *options;
    const char *sets; /* A bool of the action's that it sets, or NULL. It then needs a run. */
    bool is_apart;    /* It never acts as its ability's run. */
    /* Whether the step is to be given that option of the kind's, by its place. Without the first
     * there is no step. May be NULL. */
    bool (*passes_on)(const gasi_graph_scope *scope, const gasi_graph_node *node, size_t option);
} gasi_front;

/* Something that the graph works out for the step. */
typedef struct gasi_feed {
    gasi_operand operand;
    const gasi_operand *option; /* Stands for `operand`, if it is one of the node's own. */
    const gasi_cell *cell;      /* NULL for a tag or a text, which replaces... */
    uint8_t argument;           /* ...this of the step's. */
    struct gasi_feed *next;
} gasi_feed;

typedef struct gasi_node_step {
    gasi_steps steps; /* The action's, and then any that it runs itself. */
    gasi_feed *feeds;
    const gasi_operand *recipients; /* NULL if the step finds its own. */
    const gasi_cell *recipient;     /* Holds each in turn... */
    bool recipient_is_target;       /* ...and so does `target`. */
    const gasi_cell *made;          /* Gets an actor that is to be the instigator, or NULL. */
    bool spawns;                    /* That actor is a new one. */
    bool replaces_arguments;
    bool needs_run;
    bool is_plain;  /* It only applies an effect to one actor; see abilities/plain_steps.h. */
    bool tells_hit; /* A recipient that the run has hit is acted on in the context of that hit. */
} gasi_node_step;

/* ---- Kinds: link/action_kinds.c ---- */

#define GASI_ACTION_PREFIX "action."

/* The module's `action_defined`. */
gas_status gasi_define_node_of_action(gas_defs *defs, const gasi_def *action);
gas_status gasi_define_front(gas_defs *defs, const gasi_built_node *built, const char *category);
/* Gives the kind its `action`, if it does one. */
void gasi_link_kind_to_action(const gas_defs *defs, gasi_node_kind *kind);
/* The place among the action's options of one of the kind's, or GASI_UNLISTED. */
uint32_t gasi_place_in_action(const gasi_node_kind *kind, size_t option);

/* ---- Linking: link/action_nodes.c ---- */

/* Whether the action is to read that option's text, and not the graph. */
bool gasi_is_left_to_action(const gasi_node_kind *kind, size_t option, const char *text);
/* Whether the option is a place, and its text the name of an actor. The graph then looks that up.
 */
bool gasi_names_actor_as_place(const gasi_node_kind *kind, size_t option, const char *text);
/* After its options, if those had no mistake. */
void gasi_link_node_step(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node,
                         const gas_option *options, size_t count);
/* Gives the step one more entry of its map. Both are options of the node. */
void gasi_add_node_entry(gasi_graph_scope *scope, gasi_graph_node *node, const gasi_operand *tag,
                         const gasi_operand *number);

/* ---- Running: nodes/of_actions.c ---- */

typedef struct gasi_node_outcome {
    size_t done; /* For how many actors it has succeeded... */
    size_t failed;
    size_t waiting;
    gas_actor *turns; /* Those that the action has run its `steps` for, in scratch memory. */
    size_t turn_count;
    size_t turn_room;
} gasi_node_outcome;

/* Takes the node's step for each of its recipients, and fires nothing. */
gasi_node_outcome gasi_take_node_step(gas_node *node);
/* The `run` of a kind whose action does not wait, and the `run` and `resume` of one that does. */
void gasi_run_action_node(gas_node *node);
void gasi_start_waiting_node(gas_node *node);
void gasi_resume_waiting_node(gas_node *node, const gas_task_result *result);
/* The node whose step the frame is taking. NULL for any other frame, and in an ability. */
const gasi_node_call *gasi_node_of_frame(const gasi_frame *frame);
/* The one step that a node gives an action as its `steps`. */
gasi_result gasi_note_turn(const gasi_action_call *call);

#endif
