/* One step of one of a viewer's two cameras, fed from the world. */
#ifndef GASI_MOTION_CAMERAS_FEED_H
#define GASI_MOTION_CAMERAS_FEED_H

#include "motion/cameras/state.h"

#include <gaskit/viewers.h>

typedef struct gasi_feed {
    gas_world *world;
    const gasi_camera_def *def;
    gas_camera *camera;
    gas_viewer_memory *memory;
    gas_actor subject; /* The main target that it should have. */
    gas_time elapsed;  /* The world's, since the last step; below 0 after a rollback. */
    gas_notices notices;
    const gas_viewer_step *step;
    gas_camera_target targets[GAS_MAX_CAMERA_TARGETS];
    size_t count;
} gasi_feed;

/* A formula of the camera's, about an actor. It gives `fallback` if the formula is NULL, the actor
 * is gone, or there is no finite answer. */
double gasi_number_about(const gas_world *world, const gasi_term *formula, gas_actor actor,
                         double fallback);

/* Passes over an actor that is gone, dead, not placed, there already, or past the limit. */
void gasi_feed_actor(gasi_feed *feed, gas_actor actor);
/* The subject, and then the registered players. */
void gasi_feed_players(gasi_feed *feed);
/* Those that the definition selects. They come last, as they may be a crowd. */
void gasi_feed_selection(gasi_feed *feed);
/* After the targets: chooses the main one, and enters and leaves volumes as that has. */
void gasi_feed_main_target(gasi_feed *feed);

#endif
