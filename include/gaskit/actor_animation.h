/* An actor's animation, as part of a world's state. It runs on the actor's own clock.
 *
 * What happens in it comes as ANIMATION and MONTAGE notices, each at its own instant, and notifies
 * also as gameplay events to the actor. What a call causes comes before the outermost call returns.
 * Names that these calls give out last as long as the definitions.
 *
 * These bodies are always defined. A number that is left out is 0, which is the default.
 *
 *     native         uses                                   numbers
 *     stock.Animate  animator
 *     stock.Equip    clip set                               seconds of fade
 *     stock.Montage  montage; then notifies' tags, each     rate; the reach within which each
 *                    followed by effects for the targets    such notify finds the targets
 */
#ifndef GASKIT_ACTOR_ANIMATION_H
#define GASKIT_ACTOR_ANIMATION_H

#include "animation_defs.h"
#include "animations.h"
#include "poses.h"
#include "tasks.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Starts it in its first state. A zero handle takes the animation away. Either cancels the actor's
 * montages and ends its notify windows; but giving the one that it has does nothing. */
GAS_API gas_status gas_set_animator(gas_world *world, gas_actor actor, gas_animator_kind animator);
/* Zero if it has none. The calls below give GAS_ERROR_MISSING for such an actor. */
GAS_API gas_animator_kind gas_animator_of(gas_world *world, gas_actor actor);

/* ---- The state machine and its layers ---- */

/* A damped one sets out for the value. One that follows a formula gives GAS_ERROR_INVALID. */
GAS_API gas_status gas_set_parameter(gas_world *world, gas_actor actor, const char *name,
                                     float value);
/* Of a damped one, where it has got to. */
GAS_API float gas_parameter_of(gas_world *world, gas_actor actor, const char *name);
/* From its start, whatever the transitions say. */
GAS_API gas_status gas_enter_state(gas_world *world, gas_actor actor, const char *name,
                                   gas_time fade);
/* Cross-fades every layer, and keeps their phases. A zero set is the animator's first. */
GAS_API gas_status gas_link_clip_set(gas_world *world, gas_actor actor, gas_clip_set set,
                                     gas_time fade);
/* Its share of the pose, for fading something else along with it, such as a grip. */
GAS_API float gas_clip_set_weight(gas_world *world, gas_actor actor, gas_clip_set set);

/* What gas_read_animation gives. */
typedef struct gas_animation_info {
    gas_animator_kind animator;
    const gas_skeleton *skeleton;
    const char *state; /* "" if the animator has none. */
    float phase;       /* Of the state's layer, from 0 to 1. */
    gas_clip_set linked;
    gas_time next_event_in; /* GAS_FOREVER if nothing will happen unless it is told to. */
} gas_animation_info;

/* Tells where the actor's state machine is. */
GAS_API gas_status gas_read_animation(gas_world *world, gas_actor actor, gas_animation_info *info);

/* ---- Montages ---- */

/* How to play a montage. Zeroed, it plays from the start at its own rate. */
typedef struct gas_start_montage_desc {
    double rate; /* Multiplies the montage's own. By default, 1. Below 0 plays it in reverse. */
    /* To start in. By default the first or, in reverse, the one that it would otherwise end with.
     */
    const char *section;
    gas_time start; /* How far from that section's start. In reverse, 0 is the section's end. */
    /* These two are for gas_wait_montage. */
    bool hear_notifies; /* The task fires for each notify, and each end of a window, too. */
    bool outlives_task; /* It plays on if the task is cancelled or its run ends. */
} gas_start_montage_desc;

/* Interrupts what plays in its slot. `desc` may be NULL. Returns zero on failure. */
GAS_API gas_active_montage gas_start_montage(gas_world *world, gas_actor actor, gas_montage montage,
                                             const gas_start_montage_desc *desc);

/* Play montage and wait. It fires at the blend-out, unless the callback is GAS_THEN_END. Then it
 * completes, or fails if the montage is interrupted or cancelled. `index` is the
 * gas_animation_event_kind that says which, and `notice` is set. If the task ends any other way, as
 * when its ability is cancelled, it cancels the montage. */
GAS_API gas_task gas_wait_montage(gas_activation *act, gas_montage montage,
                                  const gas_start_montage_desc *desc, gas_callback callback);

/* For these four, one that has had its outcome is a stale handle. `fade` may be GAS_OWN_FADE. */
GAS_API gas_status gas_cancel_montage(gas_world *world, gas_active_montage montage, gas_time fade);
/* 0 pauses it. A change of sign turns it round, and gives GAS_REFUSED once it is blending out. */
GAS_API gas_status gas_set_montage_rate(gas_world *world, gas_active_montage montage, double rate);
/* Goes to the start of that section. GAS_REFUSED once it is blending out. */
GAS_API gas_status gas_jump_to_section(gas_world *world, gas_active_montage montage,
                                       const char *section);
/* Says what follows a section in this play; NULL ends the montage there. GAS_REFUSED once it is
 * blending out. */
GAS_API gas_status gas_set_next_section(gas_world *world, gas_active_montage montage,
                                        const char *section, const char *next);

/* Give `rate`, `section` and `position` to gas_start_montage to join a montage late. */
typedef struct gas_montage_info {
    gas_montage montage;
    const char *slot;
    const char *section;
    const char *next_section; /* NULL if this is its last. */
    gas_time position;        /* From the start of the section. */
    double rate;
    float weight;
    bool playing; /* It has had no outcome. */
    bool blending_out;
    gas_task task; /* The one that started it, or zero. */
} gas_montage_info;

/* Oldest first, with those that are fading out: start from a zero `after`, and stop at a zero
 * serial. */
GAS_API gas_active_montage gas_next_montage(gas_world *world, gas_actor actor,
                                            gas_active_montage after);
/* The actor's one that has had no outcome, or zero. */
GAS_API gas_active_montage gas_playing_montage(gas_world *world, gas_actor actor,
                                               gas_montage montage);
/* Tells of a montage that is playing or fading out. */
GAS_API gas_status gas_read_montage(gas_world *world, gas_active_montage montage,
                                    gas_montage_info *info);

/* ---- Looking ---- */

/* What an actor looks at. */
typedef struct gas_look_desc {
    gas_actor target; /* It follows this actor, while that exists and is placed. May be zero. */
    gas_vec3 point;   /* In the world; or, with a target, how far from its position. */
    gas_time fade;    /* From wherever it was looking. */
} gas_look_desc;

/* Turns the joints of its animator's `look` toward something. GAS_REFUSED if that has none. */
GAS_API gas_status gas_look_at(gas_world *world, gas_actor actor, const gas_look_desc *desc);
/* Lets those joints go back to the animation, over `fade`. */
GAS_API gas_status gas_look_away(gas_world *world, gas_actor actor, gas_time fade);

/* ---- The pose ---- */

/* As it is now, with its animator's IK. `pose` is of the animator's skeleton. Feet find the ground
 * by the `ray` of gas_physics, and on walls. */
GAS_API gas_status gas_pose_actor(gas_world *world, gas_actor actor, gas_pose *pose);
/* Its animation as it is now, for gas_animation_evaluate, in memory as gas_animation_place takes
 * it. It writes nothing to the world, so many threads may call it between steps. NULL on failure.
 */
GAS_API gas_animation *gas_copy_animation(const gas_world *world, gas_actor actor, void *memory,
                                          size_t size, gas_error *error);
/* The rest of what gas_animation_solve needs, but for `ground`, which it leaves NULL. Many threads
 * may call it too. */
GAS_API gas_status gas_read_surroundings(const gas_world *world, gas_actor actor,
                                         gas_surroundings *around, gas_error *error);
/* As gas_animation_socket, in a pose that gas_pose_actor has given. */
GAS_API gas_status gas_actor_socket(gas_world *world, gas_actor actor, const gas_pose *pose,
                                    const char *name, gas_matrix *matrix);
/* From its model's space to the world's: gas_model_to_world at its placement. */
GAS_API gas_transform gas_actor_transform(gas_world *world, gas_actor actor);
/* How its clips have moved it since the last call: compose its transform with this. A montage
 * counts in full until its outcome, whatever its fades; but not if it is making a move. */
GAS_API gas_transform gas_take_root_motion(gas_world *world, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
