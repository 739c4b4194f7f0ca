/* An image is what one audience may know of an actor, as bytes. It is a sorted series of pieces,
 * each a row or a record, so two images can be compared with no knowledge of what they hold. Time
 * passing changes none of it. */
#ifndef GASI_NET_IMAGES_H
#define GASI_NET_IMAGES_H

#include "net/censor.h"

typedef enum gasi_view {
    GASI_PUBLIC_VIEW,
    GASI_FULL_VIEW, /* That, and its effects. */
    /* All that it takes to run the actor, but of the game's own values only those for everyone. */
    GASI_PREDICTORS_VIEW,
    GASI_OWNERS_VIEW
} gasi_view;

/* List n is section GASI_FIRST_LIST_SECTION + n. */
enum {
    GASI_NAMED_CLOCKS_SECTION = 1, /* Of the world's own actor. */
    GASI_ACTOR_SECTION,
    GASI_FIRST_LIST_SECTION,
    GASI_CUES_SECTION = GASI_FIRST_LIST_SECTION + GASI_MAX_LISTS
};

typedef struct gasi_piece {
    uint64_t section; /* UINT64_MAX after the last. */
    uint64_t id;
    gasi_in body;
} gasi_piece;

/* A lasting effect's cues, as an actor's image has them for those who lack the effect. */
typedef struct gasi_shown_cue {
    gas_actor source;
    uint64_t serial;
    double level;
    double magnitude;
    uint32_t effect;
    uint16_t tag;
} gasi_shown_cue;

gasi_piece gasi_next_piece(gasi_in *image);
/* For writing or reading the fields of an actor in this view. */
gasi_coding gasi_coding_for(const gas_world *world, const gasi_actor *actor, gasi_view view);
/* Whether its image may depend on which other actors the readers have. */
bool gasi_may_tell_of_others(const gas_world *world, const gasi_actor *actor);
bool gasi_is_in_view(const gas_defs *defs, unsigned list, gasi_view view);
void gasi_out_image(gasi_out *out, const gas_world *world, const gasi_actor *actor, gasi_view view,
                    const gasi_readers *readers, gasi_arena *scratch);

/* Fills an actor that is empty and in no index, and mends it. `view` is the fullest that the image
 * may be. `cues` gets gasi_shown_cue. If it fails, the actor is still empty. */
gas_status gasi_load_image(gasi_loading *loading, gasi_actor *actor, gasi_in image, gasi_view view,
                           gasi_array *cues);

/* ---- Deltas ---- */

void gasi_out_delta(gasi_out *out, gasi_in from, gasi_in to);
/* Writes the image that the delta makes of `from`. */
void gasi_apply_delta(gasi_out *out, gasi_in from, gasi_in *delta);

#endif
