/* Places in formulas.
 *
 * A formula's value is a number, and a place is six. So an input that gives a place writes it to
 * its scope's `place`, and answers GASI_A_PLACE, or NaN if it is nowhere. An actor, whose value is
 * its slot, will do wherever a place is wanted. */
#ifndef GASI_SPACE_PLACES_H
#define GASI_SPACE_PLACES_H

#include "space/shapes.h"
#include "world/formulas/inputs.h"

enum { GASI_A_PLACE = -1 };

extern const gasi_inputs GASI_SPACE_INPUTS;

/* `term` gives a place or an actor. False if that is nowhere. Otherwise the place is finite. */
bool gasi_locate(const gasi_scope *scope, const gasi_term *term, gas_placement *place);
/* For the reader of an input that gives one. */
double gasi_give_place(const gasi_scope *scope, gas_placement place);
/* The same for what `looker` is pointing at, which faces away from it. `looker` may be NULL. */
double gasi_give_aim(const gasi_scope *scope, const gasi_actor *looker, const gas_target *aim);
/* What the host says that it is aiming at. NULL if nothing, or for NULL. */
const gas_target *gasi_aim_of(const gas_world *world, const gasi_actor *actor);

/* The `bind` of an input whose changes nothing tells of. */
void gasi_bind_unfollowed(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                          gasi_term_type wanted);

/* It keeps its facing if the point is where it is. */
gas_placement gasi_facing_toward(gas_placement place, gas_vec3 point);
/* A unit vector, turned about the up axis. A positive angle is to the right. */
gas_vec3 gasi_turn(const gas_defs *defs, gas_vec3 facing, double degrees);

#endif
