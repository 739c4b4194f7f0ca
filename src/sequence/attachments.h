/* Actors that go where a parent goes. The child has the row, and the world's GASI_WATCHES lists
 * each parent's children, so it does not matter which of the two a load or a client has first. */
#ifndef GASI_SEQUENCE_ATTACHMENTS_H
#define GASI_SEQUENCE_ATTACHMENTS_H

#include "sequence/state.h"

extern const gasi_layout GASI_ATTACHMENT_ROW;
extern const gasi_actions GASI_ATTACHMENT_ACTIONS;

/* The actor has been placed: it keeps that place on its parent, and its children follow. */
void gasi_move_attached(gas_world *world, gasi_actor *actor, bool has_jumped);
/* The actor itself, if it has no parent. */
const gasi_actor *gasi_topmost_parent(const gas_world *world, const gasi_actor *actor);
/* It is being destroyed. */
void gasi_end_attachments(gas_world *world, gasi_actor *actor);
/* For an actor that has been loaded or copied, or is being replaced. */
void gasi_index_attachment(gas_world *world, gasi_actor *actor, bool present);
/* For one that has come alone, and perhaps without its parent. */
void gasi_adopt_attachment(gas_world *world, gasi_actor *actor);

#endif
