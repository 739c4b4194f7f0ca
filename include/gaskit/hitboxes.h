/* Hitbox history, for lag compensation: where an actor's hitboxes were, and what a shot hit then.
 *
 * A gas_hitboxes never changes, and is shared by every actor of a kind. Each has a history, which
 * is plain data in memory of yours, with no pointers and no padding.
 */
#ifndef GASKIT_HITBOXES_H
#define GASKIT_HITBOXES_H

#include "skeletons.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_HITBOXES 256      /* In a set, and also the most sets. */
#define GAS_MAX_HITBOX_STEPS 1024 /* That one history keeps. */

/* Sets of hitboxes for one skeleton. Immutable, and usable from any thread. */
typedef struct gas_hitboxes gas_hitboxes;
/* Where one actor's hitboxes were in its last steps. */
typedef struct gas_hitbox_history gas_hitbox_history;

/* The shapes that a hitbox can have. */
typedef enum gas_hitbox_shape {
    GAS_HITBOX_SPHERE,
    GAS_HITBOX_CAPSULE,
    GAS_HITBOX_BOX
} gas_hitbox_shape;

/* In its joint's space. A radius grows with the joint's largest scale. */
typedef struct gas_hitbox_desc {
    const char *joint;
    gas_hitbox_shape shape;
    float radius;       /* On a box, it rounds the edges and adds to the size. */
    gas_vec3 centre;    /* Or one end of a capsule's axis. */
    gas_vec3 end;       /* A capsule's other end. */
    gas_vec3 half_size; /* Of a box. */
    gas_quat rotation;  /* Of a box. Zero is none. */
    const char *name;   /* By default, the joint's. */
} gas_hitbox_desc;

/* The hitboxes of one stance or form. */
typedef struct gas_hitbox_set_desc {
    const char *name;
    GAS_LIST_OF(gas_hitbox_desc) hitboxes;

    /* Only gas_define_hitbox_set reads these. */
    const char *skeleton;
    uint32_t steps; /* How many an actor's history keeps. By default, 32. */
} gas_hitbox_set_desc;

/* For gas_hitboxes_create. */
typedef struct gas_hitboxes_desc {
    const char *name;
    GAS_LIST_OF(gas_hitbox_set_desc) sets; /* A set's index is its place here. */
    size_t steps;                          /* How many a history keeps. By default, 32. */
    gas_reporter reporter;
} gas_hitboxes_desc;

/* Returns NULL on failure. */
GAS_API gas_hitboxes *gas_hitboxes_create(const gas_skeleton *skeleton,
                                          const gas_hitboxes_desc *desc, gas_error *error);
/* Takes NULL too. Its histories cannot be used afterwards. */
GAS_API void gas_hitboxes_destroy(gas_hitboxes *hitboxes);
/* The index of the set of that name. Otherwise GAS_NO_INDEX, and an error. */
GAS_API int gas_hitboxes_find_set(const gas_hitboxes *hitboxes, const char *name, gas_error *error);
/* The set's name, or "" for an index that is out of range. */
GAS_API const char *gas_hitboxes_set_name(const gas_hitboxes *hitboxes, int set);

/* The bytes that gas_hitbox_history_place needs. */
GAS_API size_t gas_hitbox_history_size(const gas_hitboxes *hitboxes);
/* An empty history. `memory` must be aligned to 8 bytes. Returns NULL on failure. */
GAS_API gas_hitbox_history *gas_hitbox_history_place(const gas_hitboxes *hitboxes, void *memory,
                                                     size_t size, gas_error *error);

/* A character's pose at one time, for gas_hitbox_record. */
typedef struct gas_hitbox_step {
    gas_time time; /* Not before the last step's. At the same time, it replaces that step. */
    /* Each joint's matrix after IK, in the space that shots are in: give gas_pose_to_model a root.
     */
    const gas_matrix *joints;
    size_t count;
    int set;
    bool teleported; /* It did not travel here from the last step. */
} gas_hitbox_step;

/* Adds a step. A history that is full forgets its oldest. */
GAS_API gas_status gas_hitbox_record(gas_hitbox_history *history, const gas_hitboxes *hitboxes,
                                     const gas_hitbox_step *step, gas_error *error);

/* A ray or a swept sphere, at some time of a history. */
typedef struct gas_shot {
    gas_time time;
    gas_vec3 from, to;
    float radius; /* Above 0, it sweeps a sphere. */
} gas_shot;

/* What gas_hitbox_cast gives. */
typedef struct gas_hitbox_hit {
    bool hit;
    bool clamped; /* The shot's time was outside the history, and `time` is the nearest in it. */
    gas_time time;
    float distance; /* From the start. It is 0 for a shot that starts inside. */
    gas_vec3 point; /* On the hitbox; or the start, if that is inside. */
    gas_vec3 normal;
    int set, hitbox, joint; /* GAS_NO_INDEX for a miss. */
    const char *name;       /* Of the hitbox; "" for a miss. */
    const char *joint_name;
} gas_hitbox_hit;

/* The first hit. Between two steps the hitboxes are interpolated; but before a teleport or a change
 * of set they stay where they were. An empty history is missed. */
GAS_API gas_status gas_hitbox_cast(const gas_hitbox_history *history, const gas_hitboxes *hitboxes,
                                   const gas_shot *shot, gas_hitbox_hit *hit, gas_error *error);

/* Where a hitbox's joint was, as a shot at that time sees it, for drawing. Returns the set that was
 * in use, or GAS_NO_INDEX if the history is empty or that set has no such hitbox. */
GAS_API int gas_hitbox_joint_at(const gas_hitbox_history *history, const gas_hitboxes *hitboxes,
                                gas_time time, int hitbox, gas_transform *joint);

#ifdef __cplusplus
}
#endif
#endif
