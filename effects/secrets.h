/* Who may know a number that an effect has worked out. It is as secret as all that it was made
 * from: the inputs of its formulas, and the inputs and `uses` of its functions.
 * This is worked out from the definitions when it is asked for, so it costs a game with no server
 * next to nothing. */
#ifndef GASI_EFFECTS_SECRETS_H
#define GASI_EFFECTS_SECRETS_H

#include "effects/rules.h"

/* Zero is no secret. */
typedef struct gasi_secret {
    gas_audience audience;
    gas_actor keeper; /* Whose owner may know it, if it is for an owner. */
} gasi_secret;

/* For a number that is made from both. */
gasi_secret gasi_join_secrets(gasi_secret first, gasi_secret second);

/* Its audience, where the owner is that of this actor. */
gas_audience gasi_audience_on(gasi_secret secret, gas_actor actor);

/* The two sides of an effect. */
typedef struct gasi_parties {
    gas_actor source;
    gas_actor target;
} gasi_parties;

/* `term` may be NULL. */
gasi_secret gasi_secret_of_term(const gas_defs *defs, const gasi_term *term, gasi_parties parties);
/* The count in `charges(target, A)` is about that actor alone, whoever the formula's source is. */
gasi_parties gasi_parties_of_operands(const gasi_term *term, gasi_parties parties);
gasi_secret gasi_secret_of_call(const gas_defs *defs, const gasi_call *call, gasi_parties parties);
/* Of one input, leaving out its operands. */
gasi_secret gasi_secret_of_input(const gas_defs *defs, const gasi_term *input,
                                 gasi_parties parties);

/* Whether they read anything of the source. The first leaves out the input's operands. */
bool gasi_input_tells_of_source(const gasi_term *input);
bool gasi_term_reads_source(const gasi_term *term);
bool gasi_amounts_read_source(const gasi_effect_def *effect);

/* Of the amount that the effect is asking to change an attribute by, now. */
gasi_secret gasi_secret_of_change(const gas_world *world, const gasi_effect_def *effect,
                                  const gasi_attribute_def *attribute, gasi_parties parties);
/* Of a hit's amounts, as far as the definitions tell. */
gasi_secret gasi_secret_of_hit(const gas_world *world, const gasi_hit *hit);
/* Of whatever the rule has worked out. */
gasi_secret gasi_secret_of_rule(const gas_world *world, const gasi_rule *rule);
/* Of the event or the modifier that a rule has emitted, while that is being sent or made. At any
 * other time it is no secret. */
gasi_secret gasi_secret_of_emission(const gas_world *world);

/* The narrowest audience of an attribute, or of any of the game's state in a store or an effect. */
gas_audience gasi_audience_of_state(const gasi_def *def);
/* The audience of the attributes that a caller value is an amount of. */
gas_audience gasi_audience_of_caller(const gas_defs *defs, const gasi_effect_def *effect,
                                     uint16_t tag);
/* An instant effect that changes nothing but secrets is one itself. */
gas_audience gasi_audience_of_effect(const gasi_effect_def *effect);

#endif
