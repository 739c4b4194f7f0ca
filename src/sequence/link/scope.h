/* Linking one graph. A scope is the graph itself, one use of a sub-graph, or one step. */
#ifndef GASI_SEQUENCE_LINK_SCOPE_H
#define GASI_SEQUENCE_LINK_SCOPE_H

#include "sequence/defs.h"

struct gasi_graph_scope {
    gasi_linker *linker;
    gasi_graph_def *root; /* These two are NULL in a step. */
    gasi_graph_def *graph;
    gasi_graph_scope *parent;
    const char *prefix;     /* Of its names, as "wave/". */
    gasi_graph_node *nodes; /* These follow the descriptor's order. */
    const gasi_variable **variables;
    const gasi_ability_def *ability; /* Of a step; otherwise NULL. */
};

/* The game's kind of that name, or else the library's. NULL if there is none. */
const gasi_node_kind *gasi_find_node_kind(const gas_defs *defs, const char *name);
const gasi_node_kind *gasi_link_node_kind(gasi_linker *linker, const gasi_site *site,
                                          const char *name);

/* NULL if it is not given. */
const char *gasi_option_text(const gas_option *options, size_t count, const char *name);
/* What follows "with." in an option's name, or NULL. */
const char *gasi_with_name(const gas_option *option);

/* Reports "`subject` has no `what` 'name'", with a hint, and gives GASI_UNLISTED. */
uint32_t gasi_link_listed(gasi_linker *linker, const gasi_site *site,
                          const gasi_directory *directory, gasi_slice name, const char *subject,
                          const char *what);
/* For the name of a node, a variable, a track or a group. */
bool gasi_link_member_name(gasi_linker *linker, const gasi_site *site, const char *name);
/* For a name in an option that nothing has to declare, so that no look-up would find a slip. */
void gasi_link_punctuation(gasi_linker *linker, const gasi_site *site, gasi_slice name);
/* Closes it, and reports a repeated name under `site`. */
void gasi_link_directory(gasi_linker *linker, const gasi_site *site, gasi_directory *directory);

/* ---- Operands ---- */

gasi_operand gasi_link_literal(gasi_graph_scope *scope, const gasi_site *site,
                               const gas_option_desc *wanted, const char *text);
gasi_operand gasi_link_operand(gasi_graph_scope *scope, const gasi_site *site,
                               const gas_option_desc *wanted, const char *text);
/* A variable or a part of the signal, by its name with no "$". It keeps its own type.
 * `advice` ends the error if no name is near. */
gasi_operand gasi_link_reference(gasi_graph_scope *scope, const gasi_site *site, gasi_slice name,
                                 const char *advice);
/* The same, but it reports nothing. Its literal is not `given` if there is no such name. */
gasi_operand gasi_find_reference(const gasi_graph_scope *scope, gasi_slice name);
/* The value of a constant formula, which is held to the option's range as a literal is. */
double gasi_link_constant(gasi_graph_scope *scope, const gasi_site *site,
                          const gas_option_desc *wanted, const gasi_term *formula);
bool gasi_is_reserved_name(gasi_slice name);
const char *gasi_type_name(gas_type type);

/* ---- Formulas ---- */

/* Whether the option is a number or a bool, and its text neither a literal nor a lone `$name`. */
bool gasi_is_formula_text(const gasi_graph_scope *scope, const gas_option_desc *wanted,
                          const char *text);
/* For a word that is no literal: the name that it may be a slip for, or "". */
gasi_hint gasi_hint_at_formula(const gasi_graph_scope *scope, gasi_slice word);
/* Gives a literal if the formula is constant. */
gasi_operand gasi_link_option_formula(gasi_graph_scope *scope, const gasi_site *site,
                                      const gas_option_desc *wanted, const char *text);
/* Makes a formula of a reference to a number or a bool. */
void gasi_give_reference_its_term(gasi_linker *linker, gasi_operand *reference);
/* NULL after a mistake. */
const gas_query *gasi_link_option_condition(gasi_graph_scope *scope, const gasi_site *site,
                                            const char *text);

/* ---- The steps of linking a graph ---- */

void gasi_link_options(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node,
                       const gas_option *options, size_t count);
/* Gives the node the names in `more` as further pins. */
void gasi_extend_pins(gasi_linker *linker, const gasi_site *site, gasi_directory *pins,
                      const gasi_directory *more);
/* Binds the groups of a timeline node. */
void gasi_link_groups(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node,
                      const gas_node_desc *desc);
void gasi_link_wires(gasi_graph_scope *scope, gasi_graph_node *node, const gas_node_desc *desc);
void gasi_flatten_graph(gasi_linker *linker, gasi_graph_def *graph);
void gasi_lay_out_graph(gasi_linker *linker, gasi_graph_def *graph);

#endif
