/* Steps and triggers in a network game.
 *
 * What a holder keeps has a secrecy: the audience of the formula that last set it. The server
 * withholds a value by that, and tells the client that it has. A client leaves to the server each
 * step and trigger that reads anything which it lacks. Which steps the server takes is no secret.
 */
#ifndef GASI_NET_STEPS_H
#define GASI_NET_STEPS_H

#include "actions/triggers.h"
#include "net/knowledge.h"

/* The hooks of a server's station... */
gasi_result gasi_serve_step(gasi_frame *frame, const gasi_step *step, gasi_step_taker *take);
gas_audience gasi_secrecy_on_server(const gasi_scope *scope, const gasi_term *term,
                                    gas_actor keeper);
bool gasi_serve_formula(gasi_frame *frame, const gasi_term *term);
/* ...and of a client's. */
gasi_result gasi_predict_step(gasi_frame *frame, const gasi_step *step, gasi_step_taker *take);
gas_audience gasi_secrecy_on_client(const gasi_scope *scope, const gasi_term *term,
                                    gas_actor keeper);
bool gasi_client_foresees_trigger(const gasi_frame *frame, const gasi_trigger *trigger);
bool gasi_client_leaves_to_server(gasi_frame *frame, const gasi_term *term);

/* `copy` is of an effect or a run. Takes from its cells what the readers may not know. */
void gasi_censor_cells(const gas_world *world, const gasi_readers *readers, unsigned list,
                       gasi_record *copy, const gasi_inquiry *of_effect);

#endif
