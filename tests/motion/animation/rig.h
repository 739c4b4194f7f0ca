/* A character of two joints, on the stage. Each clip holds Root at its own X. */
#ifndef TEST_RIG_H
#define TEST_RIG_H

#include "../../support/stage.h"

#define MONTAGE(name) ((gas_montage){handle_of(GAS_KIND_MONTAGE, name)})
#define ANIMATOR(name) ((gas_animator_kind){handle_of(GAS_KIND_ANIMATOR, name)})
#define CLIP_SET(name) ((gas_clip_set){handle_of(GAS_KIND_CLIP_SET, name)})
#define HITBOXES(name) ((gas_hitbox_set){handle_of(GAS_KIND_HITBOX_SET, name)})

/* The content, with each of pairs of texts replaced by the next. They end with NULL. */
const char *rig_with(const char *const *changes);
#define RIG_WITH(...) rig_with((const char *const[]){__VA_ARGS__, NULL})
/* The hero has the animator. */
void start_rig(void);

gas_active_montage play(const char *montage);
gas_montage_info info_of(gas_active_montage montage);
gas_animation_info animation_of(gas_actor actor);
float root_x(gas_world *in, gas_actor actor);
/* Records the actor's hitboxes with both joints at a point. */
void record_at(gas_actor actor, const char *set, gas_vec3 point, bool teleported);
/* Along Z, through this X. */
gas_cast_hit shoot_through(gas_world *in, float x, double ago);
/* Takes the notices, and gives those of these kinds as "1.75 Swing blends out, 2 ...". */
const char *timed_log(uint64_t kinds);
#define assert_montages(expected) assert_string_equal(timed_log(GAS_ON(MONTAGE)), expected)
#define assert_events(expected) assert_string_equal(timed_log(GAS_ON(EVENT)), expected)

#endif
