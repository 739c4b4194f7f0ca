/* Volumes in a world, and touches. A touch belongs to the toucher, and the holder has an index of
 * them. */
#ifndef GASI_SEQUENCE_VOLUMES_VOLUMES_H
#define GASI_SEQUENCE_VOLUMES_VOLUMES_H

#include "sequence/state.h"
#include "space/grid.h"

typedef struct gasi_volume_def {
    gasi_def def;
    gas_volume_desc desc;
    gasi_box box; /* Before its holder moves and turns it. */
    bool turns;   /* With its holder, and that makes a difference. */
    double reach; /* From its centre, with a margin for rounding. */
} gasi_volume_def;

typedef struct gasi_volume {
    gasi_record record;
    uint32_t filed; /* An index: its entry in the grid. */
    bool added;     /* By the host. */
} gasi_volume;

typedef struct gasi_touch_row {
    gas_actor actor;
    uint32_t volume; /* 0 if the host reported it. */
} gasi_touch_row;

extern const gasi_layout GASI_VOLUME, GASI_TOUCH_ROW;

void gasi_link_volumes(gasi_linker *linker);

/* NULL if the holder does not have it. */
gasi_volume *gasi_held_volume(const gas_world *world, const gasi_actor *holder, uint32_t id);
/* From the position of a holder that has this facing. A sphere has only the box's centre. */
gasi_box gasi_box_of_volume(const gas_defs *defs, const gasi_volume_def *def, gas_vec3 facing);
/* Where it is now. False if its holder is not placed. */
bool gasi_ball_of_volume(const gas_world *world, const gasi_volume *volume, gasi_ball *ball);
bool gasi_is_inside(const gas_world *world, const gasi_volume *volume, const gasi_actor *actor);
/* The actor could move at least this far without gasi_is_inside changing. */
double gasi_distance_to_surface(const gas_world *world, const gasi_volume *volume,
                                const gasi_actor *actor);
/* For an actor that is outside, having come by `way` as the volume sees it. `distance` gets how far
 * along that they met. */
bool gasi_has_crossed(const gas_world *world, const gasi_volume *volume, const gasi_actor *actor,
                      gasi_wide way, double *distance);

/* Makes it or takes it away, as it is needed or not. `id` may be 0. */
void gasi_update_volume(gas_world *world, gasi_actor *holder, uint32_t id);
void gasi_index_volume(gas_world *world, gasi_actor *holder, gasi_volume *volume, bool present);

/* ---- Touches ---- */

bool gasi_is_touching(const gas_world *world, const gasi_actor *toucher, gasi_touch_row touch);
/* Says whether the index has changed. */
bool gasi_index_touch(gas_world *world, const gasi_actor *toucher, gasi_touch_row touch,
                      bool present);
void gasi_announce_touch(gas_world *world, const gasi_actor *toucher, gasi_touch_row touch,
                         bool touching);
/* These begin and end touches until they are as the places say. The volume may be gone. `from` is
 * where the actor has come straight from, or NULL. */
void gasi_update_toucher(gas_world *world, gasi_actor *toucher, const gas_vec3 *from);
void gasi_update_touchers(gas_world *world, gasi_actor *holder, uint32_t volume,
                          const gas_vec3 *from);

/* The module's parts of `moved` and `destroy`. */
void gasi_move_volumes(gas_world *world, gasi_actor *actor, const gas_vec3 *from);
void gasi_end_touches(gas_world *world, gasi_actor *actor);

#endif
