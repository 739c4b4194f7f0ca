/* Reading operands, and writing variables. */
#ifndef GASI_SEQUENCE_VARIABLES_H
#define GASI_SEQUENCE_VARIABLES_H

#include "sequence/formulas.h"

gas_variant gasi_read_operand(gasi_node_call *call, const gasi_operand *operand);
/* For a type before GAS_TYPE_ACTORS, and a value that is known to be good. */
void gasi_store_plain(char *at, gas_type type, const gas_variant *value);
/* False, with the error set, if a variable of that type cannot hold it. */
bool gasi_use_variant(gas_world *world, gas_type type, const gas_variant *value);
void gasi_write_variable(gas_world *world, gasi_graph *instance, const gasi_variable *variable,
                         const gas_variant *value);
/* NULL, with the error set, if it has none. */
const gasi_variable *gasi_use_variable(gas_world *world, const gasi_graph_def *graph,
                                       const char *name);
void gasi_write_variant(gasi_writer *writer, gas_world *world, const gas_variant *value);

/* Rows of GASI_ONE_ACTOR. The place is the count if it is not there. */
size_t gasi_place_of_actor(const gas_world *world, const gasi_vec *rows, gas_actor actor);
void gasi_append_actor(gas_world *world, gasi_vec *rows, gas_actor actor);

static inline double gasi_number_at(gas_node *node, size_t option) {
    gasi_node_call *call = (gasi_node_call *)node;
    const gasi_operand *operand = &call->node->options[option];
    return operand->formula ? gasi_work_out(call, operand) : operand->literal.number;
}

static inline void gasi_write_number(gas_node *node, size_t option, double number) {
    gas_node_write(node, option, &(gas_variant){.number = number});
}

/* An option in seconds, kept between 0 and GAS_TIME_MAX. */
gas_time gasi_time_at(gas_node *node, size_t option);

#endif
