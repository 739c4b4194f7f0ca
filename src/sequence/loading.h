/* The sequence module's part in copies, loads and checks. See world/loading.h. */
#ifndef GASI_SEQUENCE_LOADING_H
#define GASI_SEQUENCE_LOADING_H

#include "sequence/state.h"

/* While an actor is being replaced: what its old self touched, and the volumes that it listened to.
 */
typedef struct gasi_replacement {
    const struct gasi_touch_row *touches;
    const struct gasi_touch_row *volumes;
    size_t touch_count;
    size_t volume_count;
} gasi_replacement;

void gasi_mend_sequences(gasi_loading *loading, gasi_actor *actor);
void gasi_orphan_sequence(gas_world *world, gasi_actor *actor, unsigned list, gasi_record *record);
void gasi_refresh_sequences(gasi_loading *loading, gasi_actor *actor);
void gasi_forget_sequences(gas_world *world, gasi_actor *actor);
void gasi_index_sequences(gas_world *world, gasi_actor *actor);
void gasi_adopt_sequences(gas_world *world, gasi_actor *actor);
const char *gasi_validate_sequences(gas_world *world, gasi_actor *actor);

#endif
