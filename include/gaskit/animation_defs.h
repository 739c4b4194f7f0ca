/* Skeletons, clips, animators, clip sets, montages and hitbox sets as definitions.
 *
 * They take the descriptors that the stand-alone objects do, and the freeze builds those objects.
 * Where there is only one skeleton, or one animator, a descriptor need not name it. A descriptor's
 * allocator and reporter are not used.
 *
 * A notify declares the tag of its name, and arrives as that gameplay event. A window named
 * "Swing.Trail" declares and sends "Swing.Trail.Begin" and "Swing.Trail.End".
 */
#ifndef GASKIT_ANIMATION_DEFS_H
#define GASKIT_ANIMATION_DEFS_H

#include "animators.h"
#include "defs.h"
#include "hitboxes.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Copies the descriptor. The freeze builds the skeleton. */
GAS_API gas_status gas_define_skeleton(gas_defs *defs, const gas_skeleton_desc *desc);

/* Copies the descriptor, with its keys. The freeze builds the clip. */
GAS_API gas_status gas_define_clip(gas_defs *defs, const gas_clip_desc *desc);

/* Leave `clips`, `clip_sets` and `montages` empty. It has every clip of its skeleton, and the clip
 * sets and montages that name it, so a weapon is added with no change to it. */
GAS_API gas_status gas_define_animator(gas_defs *defs, const gas_animator_desc *desc);

/* `inherits` may name any other set of its animators. */
GAS_API gas_status gas_define_clip_set(gas_defs *defs, const gas_clip_set_desc *desc);

/* Copies the descriptor. It joins the animators that it names. */
GAS_API gas_status gas_define_montage(gas_defs *defs, const gas_montage_desc *desc);

/* Copies the descriptor. gas_record_hitboxes takes its handle. */
GAS_API gas_status gas_define_hitbox_set(gas_defs *defs, const gas_hitbox_set_desc *desc);

/* What the freeze has built. It lasts as long as the definitions. NULL on failure. */
GAS_API const gas_skeleton *gas_defs_skeleton(const gas_defs *defs, const char *name,
                                              gas_error *error);
/* The clip that the freeze has built. It lasts as long as the definitions. NULL on failure. */
GAS_API const gas_clip *gas_defs_clip(const gas_defs *defs, const char *name, gas_error *error);
/* A clip as that skeleton plays it, whether it is its own or one that it borrows. */
GAS_API const gas_clip *gas_defs_clip_for(const gas_defs *defs, const char *skeleton,
                                          const char *name, gas_error *error);
/* The animator that the freeze has built. It lasts as long as the definitions. NULL on failure. */
GAS_API const gas_animator *gas_defs_animator(const gas_defs *defs, gas_animator_kind animator,
                                              gas_error *error);

#ifdef __cplusplus
}
#endif
#endif
