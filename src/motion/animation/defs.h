/* Animation's definitions. Each holds the stand-alone object that the link builds, which is NULL if
 * that failed. */
#ifndef GASI_MOTION_ANIMATION_DEFS_H
#define GASI_MOTION_ANIMATION_DEFS_H

#include "pose/animator/animation.h"
#include "pose/hitboxes.h"
#include "world/formulas/link.h"

#include <gaskit/actor_animation.h>

typedef struct gasi_skeleton_def {
    gasi_def def;
    gas_skeleton_desc desc;
    gas_skeleton *built;
    const gas_clip *
        *borrowed;    /* By the clips' ids, with NULL for the rest. NULL if it borrows none. */
    bool lacks_clips; /* One could not be borrowed, which has been reported. */
} gasi_skeleton_def;

/* No row reaches a track's keys, so their hash stands for them in the fingerprint. */
typedef struct gasi_keyed_clip {
    gas_clip_desc desc;
    uint64_t keys_hash;
} gasi_keyed_clip;

typedef struct gasi_clip_def {
    gasi_def def;
    gasi_keyed_clip keyed;
    const gasi_skeleton_def *skeleton;
    const gas_clip *built;
} gasi_clip_def;

/* An animator's formulas. */
typedef struct gasi_drive {
    const gasi_term **values;     /* For each parameter; NULL for one that is set. */
    const gas_query **conditions; /* For each gate. */
    const gasi_input_watch *watches;
    bool reads_speed;
} gasi_drive;

/* NULL if that skeleton has no such clip. */
static inline const gas_clip *gasi_clip_for(const gasi_skeleton_def *skeleton,
                                            const gasi_clip_def *clip) {
    if (clip->skeleton == skeleton) return clip->built;
    return skeleton->borrowed ? skeleton->borrowed[clip->def.id] : NULL;
}

typedef struct gasi_animator_def {
    gasi_def def;
    gas_animator_desc desc;
    const gas_animator *built;
    /* By their indices in it. The first clip set is NULL if it is the one that binds nothing. */
    const gasi_def **clip_sets;
    const gasi_def **montages;
    uint64_t basis; /* A hash of all that it is built from. */
    bool has_root_motion;
    const gasi_drive *drive; /* NULL if it has no formula. */
} gasi_animator_def;

typedef struct gasi_clip_set_def {
    gasi_def def;
    gas_clip_set_desc desc;
    gasi_def_list animators;
} gasi_clip_set_def;

typedef struct gasi_montage_def {
    gasi_def def;
    gas_montage_desc desc;
    gasi_def_list animators;
    const gasi_montage
        *built; /* For any one of them: its sections and rate are the same in each. */
} gasi_montage_def;

typedef struct gasi_hitbox_set_def {
    gasi_def def;
    gas_hitbox_set_desc desc;
    const gasi_skeleton_def *skeleton;
    const gas_hitboxes *built; /* Of one set. */
    uint64_t basis;            /* A hash of its hitboxes' joints. */
} gasi_hitbox_set_def;

/* The name of the tag that an event of this kind sends for a notify. */
typedef struct gasi_notify_name {
    char text[GAS_MAX_NAME_BYTES + 16];
} gasi_notify_name;
gasi_notify_name gasi_name_notify(const char *name, gas_animation_event_kind kind);

/* One for the definition that is being linked, whose problems become that definition's. */
gasi_builder gasi_link_builder(gasi_linker *linker);
/* Reports a builder's problem in the linker's definition. It is a gas_reporter's function. */
void gasi_relay_to_linker(const gas_problem *problem, void *linker);
/* The only definition of the kind, for a key that has been left out. */
const void *gasi_link_only(gasi_linker *linker, const gasi_site *site, gas_kind kind);
/* The skeleton that a member of the descriptor names, or else the only one that borrows no clips.
 */
const gasi_skeleton_def *gasi_link_skeleton(gasi_linker *linker, const char *const *name);
void gasi_link_notifies(gasi_linker *linker, const gas_notify_desc *notifies, size_t count);
/* These take a gasi_link_each. */
void gasi_link_borrowing(gasi_linker *linker, void *def);
void gasi_link_clip_set(gasi_linker *linker, void *def);
void gasi_link_montage(gasi_linker *linker, void *def);
void gasi_link_animator(gasi_linker *linker, void *def);
/* For a timeline: tracks.c. */
void gasi_link_performed_tracks(gasi_linker *linker, void *def);
void gasi_review_performed_tracks(const struct gasi_review *review, const void *def);
void gasi_link_animation(gasi_linker *linker);
/* For an animator that has been built. */
void gasi_link_drive(gasi_linker *linker, gasi_animator_def *animator);

void gasi_review_animation(const struct gasi_review *review, const gasi_def *def);
void gasi_review_montage_node(const struct gasi_node_review *at);

#endif
