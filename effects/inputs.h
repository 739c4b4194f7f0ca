/* What formulas can read of attributes, effects, curves and the game's functions. */
#ifndef GASI_EFFECTS_INPUTS_H
#define GASI_EFFECTS_INPUTS_H

#include "effects/defs.h"

extern const gasi_inputs GASI_EFFECTS_INPUTS;
extern const gasi_input GASI_CURRENT_INPUT, GASI_BASE_INPUT, GASI_BONUS_INPUT, GASI_CALLER_INPUT,
    GASI_CURVE_INPUT, GASI_FUNCTION_INPUT;
/* 1 if the actor of its side meets the condition that is its `details`, and otherwise 0. */
extern const gasi_input GASI_VERDICT_INPUT;

/* The attribute that a term reads, or NULL. */
static inline const gasi_attribute_def *gasi_attribute_read_by(const gasi_term *term) {
    return term->op == GASI_OP_INPUT && term->input->changes == GASI_CHANGES_WITH_ATTRIBUTE
               ? term->subject
               : NULL;
}

/* What one of the three inputs of attributes would read, for code that has handles and no formula.
 * NaN if the actor does not exist, or lacks the attribute. */
static inline double gasi_read_attribute_input(gas_world *world, const gasi_input *input,
                                               gas_actor actor, gas_attribute attribute) {
    const gasi_term term = {.side = GASI_SOURCE_SIDE,
                            .in_condition = true,
                            .input = input,
                            .subject = gasi_def_of(world->defs, GAS_KIND_ATTRIBUTE, attribute.id)};
    const gasi_scope scope = gasi_scope_of_actor(world, gasi_actor_of(world, actor));
    return term.subject ? input->read(&scope, &term) : NAN;
}

/* The `bind` of GASI_FUNCTION_INPUT. */
void gasi_bind_function(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                        gasi_term_type wanted);

/* A bound's formula reads its attributes through this. The scope's `host` is NULL, or one of these
 * to ask what the bound was before an attribute changed. */
typedef struct gasi_earlier_value {
    const gasi_attribute_def *attribute;
    double value; /* Infinite if the actor lacked it. */
} gasi_earlier_value;
gasi_input_reader gasi_read_for_bound;

#endif
