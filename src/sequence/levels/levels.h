/* Levels. The world keeps a list of those that are loaded, and each instance and each spawned actor
 * knows the level that it belongs to. A level goes by the id of its graph. */
#ifndef GASI_SEQUENCE_LEVELS_LEVELS_H
#define GASI_SEQUENCE_LEVELS_LEVELS_H

#include "sequence/signals.h"

/* The one row of the hidden actor's GASI_LEVEL, which is made when first needed. */
typedef struct gasi_levels {
    uint32_t happened; /* A bit for each gas_level_event. */
    uint32_t sound_mode;
    uint32_t sound_level; /* That has set it, or 0. */
    gasi_vec textures;
    gasi_vec loaded;
    bool lists_loaded; /* False only in a save of 1.0.0, until that is mended. */
} gasi_levels;

extern const gasi_layout GASI_LEVELS_ROW, GASI_HOME_ROW, GASI_TEXTURE_ROW;
extern const gasi_actions GASI_LEVEL_ACTIONS;

/* Never NULL: zeroes until the first change. */
const gasi_levels *gasi_levels_of(const gas_world *world);
/* NULL when out of memory. */
gasi_levels *gasi_edit_levels(gas_world *world);

static inline uint32_t gasi_level_of_node(const gasi_node_call *call) {
    return call->instance ? call->instance->level : 0;
}

/* ---- levels.c ---- */

/* The parts of gas_start_level. Each is a command, so that its reactions run before the next. */
gas_graph_instance gasi_open_level(gas_world *world, gas_graph level, bool is_main);
gas_status gasi_tell_level(gas_world *world, gas_graph level, gas_level_event event);

/* Whether a LEVEL notice is for that instance. */
bool gasi_hears_level(const gas_world *world, const gasi_graph *instance, const gas_notice *notice);
/* The node has spawned the actor, which now belongs to its level, if it has one. */
void gasi_claim_for_level(const gasi_node_call *call, gas_actor spawned);
/* The instance is ending. If it is a level's own, that is no longer loaded. */
void gasi_unlist_level(gas_world *world, const gasi_graph *instance);
void gasi_mend_levels(gasi_loading *loading, gasi_actor *actor);

/* ---- renderer.c. `level` is the one that asks, or 0. ---- */

/* Each replaces any wish for the same textures. A `left` of 0 only takes that away. It sorts them.
 */
void gasi_hold_textures(gas_world *world, gas_textures *wishes, size_t count, uint32_t level);
void gasi_set_sound_mode(gas_world *world, uint32_t label, uint32_t level);
/* Takes back whatever that level was the last to ask for. */
void gasi_release_renderer(gas_world *world, uint32_t level);

#endif
