/* Input: presses and releases, which activate the abilities that have the input and wake the tasks
 * that wait for it. */
#ifndef GASKIT_INPUT_H
#define GASKIT_INPUT_H

#include "activation.h"

#ifdef __cplusplus
extern "C" {
#endif

/* For inputs that no definition names. Confirm and Cancel always exist. */
GAS_API gas_status gas_define_inputs(gas_defs *defs, const char *names);

/* A press goes to confirm or cancel if a task waits for that. Otherwise each spec with the input is
 * marked held, and is told of the press if it is running, or activated if not. That it was
 * refused shows only as an ABILITY_REFUSED notice. `desc` may be NULL. */
GAS_API gas_status gas_press(gas_world *world, gas_actor actor, gas_input input,
                             const gas_activate_desc *desc);
/* Lets go of the input. Each spec that has it is no longer held, and the waits for a release
 * complete. */
GAS_API gas_status gas_release(gas_world *world, gas_actor actor, gas_input input);

#define GAS_MAX_INPUTS_DOWN 256 /* Of those given to gas_set_inputs_down. */

/* Says which of the actor's inputs are really down. Call it when presses or releases may have been
 * missed: after a load or a restore, or with none when the window loses the focus. Each other input
 * that the actor holds is released, as by gas_release. A listed one counts as held from now on, but
 * is not pressed, so it starts nothing. `inputs` may be NULL if `count` is 0. */
GAS_API gas_status gas_set_inputs_down(gas_world *world, gas_actor actor, const gas_input *inputs,
                                       size_t count);
/* Inputs that confirm and cancel for this actor, as Confirm and Cancel do. Zero is none. */
GAS_API gas_status gas_set_confirm_inputs(gas_world *world, gas_actor actor, gas_input confirm,
                                          gas_input cancel);

#ifdef __cplusplus
}
#endif
#endif
