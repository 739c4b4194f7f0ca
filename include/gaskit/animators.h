/* Animators: a state machine, layers, clip sets and montages, defined once and shared.
 *
 * There are three tiers, so that a new weapon is only data:
 * 1. The character has parameters, states and overlays, which call layers by name.
 * 2. Layers hold the logic. They blend roles, such as "Jog", by the character's parameters.
 * 3. A clip set gives each role a clip.
 *
 * An animator never changes. What does is in a gas_animation: see animations.h.
 */
#ifndef GASKIT_ANIMATORS_H
#define GASKIT_ANIMATORS_H

#include "blend_spaces.h"
#include "clips.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Of each list in an animator. There may be sixteen times as many clips and transitions. */
#define GAS_MAX_ANIMATOR_ITEMS 256
#define GAS_MAX_MONTAGE_SECTIONS 32 /* Of one montage. */
/* Of an animator's hands, of its feet, and of the joints that look. */
#define GAS_MAX_IK_ITEMS 16
/* The bounds of a rate of play. A montage that is playing may also be paused, with 0. */
#define GAS_MIN_PLAY_RATE 0.001
#define GAS_MAX_PLAY_RATE 100               /* See GAS_MIN_PLAY_RATE. */
#define GAS_MAX_HALF_LIFE (10 * GAS_SECOND) /* Of any of an animator's smoothing. */

/* Immutable, and usable from any thread. */
typedef struct gas_animator gas_animator;

/* ---- The character ---- */

/* A number by which the game steers the animation, such as speed. */
typedef struct gas_parameter_desc {
    const char *name;
    float initial;
    /* Damps it: in this time it goes half of the way to what it has been set to, and after twelve
     * times as long it is there. Usually 0.05 to 0.2 s, and at most GAS_MAX_HALF_LIFE. */
    gas_time half_life;
    /* Only for gas_define_animator: a formula that it follows, of its actor's tags, attributes,
     * `speed`, `speed_ahead`, `speed_right` and `speed_up`. Nothing else can then set it. */
    const char *value;
} gas_parameter_desc;

/* A state of the machine, which plays one layer. */
typedef struct gas_machine_state_desc {
    const char *name;
    const char *layer; /* By default, the one of the same name. */
} gas_machine_state_desc;

/* With only the parameter given, it holds while that is above 0. */
typedef struct gas_parameter_condition {
    const char *parameter;
    gas_comparison test;
    float value;
} gas_parameter_condition;

/* Of those that can be taken at one instant, the first listed is. */
typedef struct gas_transition_desc {
    const char *from; /* States, separated by commas. By default, all but `to`. */
    const char *to;
    GAS_LIST_OF(gas_parameter_condition) when; /* All must hold. */
    gas_time fade;
    gas_time after;  /* The least time in the state. */
    bool at_end;     /* Not before the state's layer has played through once. */
    bool keep_phase; /* Carries the stride over, as from jogging to crouching. */
    /* In place of a cross-fade, the new state shows at once, and the joints keep their places and
     * velocities. That difference dies away over `fade`. */
    bool inertial;
    /* Only for gas_define_animator: a condition that must hold too. It reads the parameters, and
     * all that their formulas can. */
    const char *condition;
} gas_transition_desc;

/* Overlays go over the state machine's pose in the order listed. Additive clips are added, and
 * others blended in. Give a layer or a slot. */
typedef struct gas_overlay_desc {
    const char *layer;                 /* Such as an aim offset. Its notifies are not reported. */
    const char *slot;                  /* Declares a slot, in which one montage plays at a time. */
    GAS_LIST_OF(gas_mask_branch) mask; /* By default, the whole body. */
    const char *weight;                /* A parameter. By default, the weight is 1. */
    bool in_step;                      /* The layer takes its phase from the current state. */
} gas_overlay_desc;

/* ---- IK, which gas_animation_solve applies. Each `weight` is a parameter; by default, 1 ---- */

/* An arm or a leg. */
typedef struct gas_limb_desc {
    const char *joint;  /* The hand or the foot. */
    const char *middle; /* The elbow or the knee. By default, the parent of `joint`. */
    const char *first;  /* The shoulder or the hip. By default, the parent of `middle`. */
    /* The way that the middle joint points, in model space. An arm that gives one is rolled to it.
     * Otherwise it only says how a straight limb bends: by default, a knee forward and an elbow
     * back. */
    gas_vec3 pole;
} gas_limb_desc;

/* Keeps a hand on a socket: that of the linked clip set, or else the skeleton's. It lets go as a
 * set that has no such socket fades in. */
typedef struct gas_hand_desc {
    gas_limb_desc arm;
    const char *socket;
    const char *weight;
    bool keep_rotation; /* Leaves the wrist as it was animated. */
} gas_hand_desc;

/* Turns the last of `joints`, such as the head, toward what the character looks at. What faces the
 * model's way at rest is that joint's front. */
typedef struct gas_gaze_desc {
    /* Parents first. Each takes its weight's share of the turn that is left, so give the last 1. */
    GAS_LIST_OF(gas_mask_branch) joints;
    /* From where the animation has it face. By default, 70 degrees. It turns back as its target
     * goes behind it, so it never snaps from side to side. */
    float max_angle;
    const char *weight;
} gas_gaze_desc;

/* Raises or lowers each foot by as much as the ground under it is above or below the model's
 * origin, and tilts it to the slope. */
typedef struct gas_feet_desc {
    GAS_LIST_OF(gas_limb_desc) joints;
    const char *pelvis; /* Goes down, or up, with the lowest foot. May be NULL. */
    float reach;        /* How far up and down the ground is sought. By default, 0.5 world units. */
    float max_tilt;     /* By default, 45 degrees. */
    const char *weight;
} gas_feet_desc;

/* ---- Layers and clip sets ---- */

/* One role in a layer, and its place on the layer's axes. */
typedef struct gas_layer_sample {
    const char *role; /* Where no clip set binds it, the clip of the same name. */
    float x, y;
    float rate; /* By default, 1. */
    /* For its layer's `match_speed`: how fast its feet pass over the ground, at that rate. By
     * default, what its place in the layer says. */
    float speed;
} gas_layer_sample;

/* A blend space whose samples share one phase. A cycle takes their weighted mean length. The
 * heaviest sample's notifies are reported, and the others keep their markers in time with its. Of
 * mesh-space additives, it is an aim offset. */
typedef struct gas_layer_desc {
    const char *name;
    GAS_LIST_OF(gas_layer_sample) samples; /* By default, one: the role of the same name. */
    const char *x, *y;                     /* Parameters; either may be NULL. */
    float x_period, y_period;              /* As in gas_blend_space_desc. */
    bool once;                             /* Holds its last frame, and does not loop. */
    /* A parameter that is the character's speed. The layer then plays as fast as keeps its feet
     * from sliding, from a hundredth to a hundred times its own pace. */
    const char *match_speed;
} gas_layer_desc;

/* The clip that plays a role. */
typedef struct gas_clip_binding {
    const char *role;
    const char *clip;
} gas_clip_binding;

/* The clips for one weapon or stance. Unreal calls this a linked layer. */
typedef struct gas_clip_set_desc {
    const char *name;
    GAS_LIST_OF(gas_clip_binding) bindings;
    const char *inherits; /* An earlier set, for the roles that it leaves. By default, the first. */
    const char *animators; /* Only gas_define_clip_set reads this: those that can link it. */
    /* Places on its weapon, such as a grip or a muzzle. Each hides the skeleton's of that name. A
     * set has another's only if it names that in `inherits`. */
    GAS_LIST_OF(gas_socket_desc) sockets;
} gas_clip_set_desc;

/* ---- Montages ---- */

/* A named part of a montage, which can be jumped to or looped. */
typedef struct gas_section_desc {
    const char *name;
    gas_time start;   /* In its clip. */
    const char *next; /* By default, the montage ends. */
    /* By default, the start of the section listed next if that is later in the same clip, and
     * otherwise the clip's end. A section is at least a millisecond long. */
    gas_time end;
    const char *clip; /* By default, the montage's. */
} gas_section_desc;

/* Each clip that it names is also a role, which a clip set may bind to another. Its times are in
 * the clips of the animator's first set, and stretch to the lengths of those that a play has. */
typedef struct gas_montage_desc {
    const char *name;
    const char *clip;                       /* By default, the one of the same name. */
    const char *slot;                       /* By default, the first. */
    GAS_LIST_OF(gas_section_desc) sections; /* By default, one, named "Default". */
    GAS_LIST_OF(gas_notify_desc) notifies;  /* On `clip`, beside those that the clips have. */
    gas_time blend_in, blend_out;           /* The rate does not change these. */
    double rate;                            /* By default, 1. */
    const char *animators; /* Only gas_define_montage reads this: those that can play it. */
    bool reverse;          /* It plays from its end to its start, as at a rate below 0. */

    /* These two matter only in a world; see GAS_MOVE_ROOT_MOTION. */
    bool moves;             /* Starting it starts such a move, if its actor has been placed. */
    const char *warp_until; /* The notify by which a warp has arrived. By default, the end. */

    const char *frees; /* The IK that fades out as it fades in: any of "hands, look, feet". */
} gas_montage_desc;

/* ---- The whole ---- */

/* An item of a list of clips. */
typedef const gas_clip *gas_clip_pointer;

/* All of a character's animation logic. */
typedef struct gas_animator_desc {
    const char *name;
    GAS_LIST_OF(gas_clip_pointer) clips; /* Known by their names. They must outlive the animator. */
    GAS_LIST_OF(gas_parameter_desc) parameters;
    /* It starts in the first. With none, overlays go over a pose that you supply. */
    GAS_LIST_OF(gas_machine_state_desc) states;
    GAS_LIST_OF(gas_transition_desc) transitions;
    GAS_LIST_OF(gas_overlay_desc) overlays;
    GAS_LIST_OF(gas_layer_desc) layers;
    GAS_LIST_OF(gas_clip_set_desc) clip_sets; /* It starts with the first. */
    GAS_LIST_OF(gas_montage_desc) montages;
    gas_reporter reporter;

    /* Only gas_define_animator reads these. */
    const char *skeleton;
    const char *clip_set; /* The first. By default, one that binds nothing. */

    GAS_LIST_OF(gas_hand_desc) hands; /* Solved in this order. */
    gas_gaze_desc look;
    gas_feet_desc feet;
} gas_animator_desc;

/* Returns NULL on failure. */
GAS_API gas_animator *gas_animator_create(const gas_skeleton *skeleton,
                                          const gas_animator_desc *desc, gas_error *error);
/* Takes NULL too. Its animations cannot be used afterwards. */
GAS_API void gas_animator_destroy(gas_animator *animator);

/* The lists of an animator that can be counted and searched. */
typedef enum gas_animator_list {
    GAS_ANIMATOR_CLIPS,
    GAS_ANIMATOR_PARAMETERS,
    GAS_ANIMATOR_STATES,
    GAS_ANIMATOR_LAYERS,
    GAS_ANIMATOR_CLIP_SETS,
    GAS_ANIMATOR_SLOTS,
    GAS_ANIMATOR_MONTAGES
} gas_animator_list;

/* How many items a list has. An item's index is its place in the descriptor. */
GAS_API size_t gas_animator_count(const gas_animator *animator, gas_animator_list list);
/* The index of the item of that name. Otherwise GAS_NO_INDEX, and an error with the nearest name.
 */
GAS_API int gas_animator_find(const gas_animator *animator, gas_animator_list list,
                              const char *name, gas_error *error);
/* The item's name, or "" for an index that is out of range. */
GAS_API const char *gas_animator_name(const gas_animator *animator, gas_animator_list list,
                                      int index);
/* The index of a montage's section. Otherwise GAS_NO_INDEX, and an error with the nearest name. */
GAS_API int gas_find_section(const gas_animator *animator, int montage, const char *name,
                             gas_error *error);
/* The section's name, or "" for an index that is out of range. */
GAS_API const char *gas_section_name(const gas_animator *animator, int montage, int section);

#ifdef __cplusplus
}
#endif
#endif
