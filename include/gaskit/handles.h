/* Handles. Each kind has its own type, zero is none, and a bad one gives an error. */
#ifndef GASKIT_HANDLES_H
#define GASKIT_HANDLES_H

#include "base.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Holds all the state of a game; see world.h. */
typedef struct gas_world gas_world;

/* Things in a world. A restore rewinds handles too: one that was made after the snapshot can name
 * a different thing afterwards. Across a restore, keep actors' keys and look them up again. */

/* An actor, with its ability system component. */
typedef struct gas_actor {
    uint64_t id;
} gas_actor;

#define GAS_PRIVATE_DECLARE(name, as) as(name);

#define GAS_INSTANCE_HANDLES(X, with)                                                              \
    X(gas_active_effect, with)  /* A lasting effect on an actor. */                                \
    X(gas_effect_spec, with)    /* An effect that is prepared, to be applied later. */             \
    X(gas_ability_spec, with)   /* An ability that is granted. */                                  \
    X(gas_granted_set, with)    /* An ability set that is granted. */                              \
    X(gas_run, with)            /* One activation of it. */                                        \
    X(gas_task, with)           /* Something that a run waits for. */                              \
    X(gas_graph_instance, with) /* A trigger graph that is running. */                             \
    X(gas_playback, with)       /* A timeline that has been played. */                             \
    X(gas_active_montage, with) /* A montage that is playing, or fading out. */

#define GAS_INSTANCE_HANDLE(name)                                                                  \
    typedef struct name {                                                                          \
        gas_actor actor;                                                                           \
        uint64_t serial;                                                                           \
    } name
GAS_INSTANCE_HANDLES(GAS_PRIVATE_DECLARE, GAS_INSTANCE_HANDLE)

/* Definitions. A handle is good in every world of its definitions. */

#define GAS_KIND_LIST(X)                                                                           \
    X(GAS_KIND_CLOCK, "clock")                                                                     \
    X(GAS_KIND_CONDITION, "condition")                                                             \
    X(GAS_KIND_STORE, "store")                                                                     \
    X(GAS_KIND_LISTENER, "listener")                                                               \
    X(GAS_KIND_CURVE, "curve")                                                                     \
    X(GAS_KIND_FUNCTION, "function")                                                               \
    X(GAS_KIND_ATTRIBUTE_SET, "attribute set")                                                     \
    X(GAS_KIND_ATTRIBUTE, "attribute")                                                             \
    X(GAS_KIND_GROUP, "group")                                                                     \
    X(GAS_KIND_EFFECT, "effect")                                                                   \
    X(GAS_KIND_INPUT, "input")                                                                     \
    X(GAS_KIND_TASK, "task")                                                                       \
    X(GAS_KIND_BODY, "body")                                                                       \
    X(GAS_KIND_ABILITY, "ability")                                                                 \
    X(GAS_KIND_ABILITY_SET, "ability set")                                                         \
    X(GAS_KIND_COMMAND, "command")                                                                 \
    X(GAS_KIND_LABEL, "label")                                                                     \
    X(GAS_KIND_VOLUME, "volume")                                                                   \
    X(GAS_KIND_TIMELINE, "timeline")                                                               \
    X(GAS_KIND_NODE, "node")                                                                       \
    X(GAS_KIND_GRAPH, "graph")                                                                     \
    X(GAS_KIND_PATH, "path")                                                                       \
    X(GAS_KIND_PATROL, "patrol")                                                                   \
    X(GAS_KIND_CAMERA, "camera")                                                                   \
    X(GAS_KIND_SKELETON, "skeleton")                                                               \
    X(GAS_KIND_CLIP, "clip")                                                                       \
    X(GAS_KIND_ANIMATOR, "animator")                                                               \
    X(GAS_KIND_CLIP_SET, "clip set")                                                               \
    X(GAS_KIND_MONTAGE, "montage")                                                                 \
    X(GAS_KIND_HITBOX_SET, "hitbox set")                                                           \
    X(GAS_KIND_FORMULA, "formula") /* Constants too. */                                            \
    X(GAS_KIND_ACTION, "action")                                                                   \
    X(GAS_KIND_HIT_RULE, "rule")                                                                   \
    X(GAS_KIND_TEAM, "team")                                                                       \
    X(GAS_KIND_TARGET_RULE, "target rule")                                                         \
    X(GAS_KIND_TEMPLATE, "template")

#define GAS_KIND_ENUMERATOR(code, text) code,
/* The kinds of definition. */
typedef enum gas_kind { GAS_KIND_LIST(GAS_KIND_ENUMERATOR) GAS_KIND_COUNT } gas_kind;
#undef GAS_KIND_ENUMERATOR

#define GAS_DEFINITION_HANDLES(X, with)                                                            \
    X(gas_clock, with)                                                                             \
    X(gas_condition, with)                                                                         \
    X(gas_store, with)                                                                             \
    X(gas_listener, with)                                                                          \
    X(gas_curve, with)                                                                             \
    X(gas_function, with)                                                                          \
    X(gas_attribute_set, with)                                                                     \
    X(gas_attribute, with)                                                                         \
    X(gas_effect, with)                                                                            \
    X(gas_input, with)                                                                             \
    X(gas_task_kind, with)                                                                         \
    X(gas_ability, with)                                                                           \
    X(gas_ability_set, with)                                                                       \
    X(gas_command, with)                                                                           \
    X(gas_label, with)                                                                             \
    X(gas_volume, with)                                                                            \
    X(gas_timeline, with)                                                                          \
    X(gas_graph, with)                                                                             \
    X(gas_path, with)                                                                              \
    X(gas_patrol_kind, with)                                                                       \
    X(gas_camera_kind, with)                                                                       \
    X(gas_animator_kind, with)                                                                     \
    X(gas_clip_set, with)                                                                          \
    X(gas_montage, with)                                                                           \
    X(gas_hitbox_set, with)                                                                        \
    X(gas_template, with)

#define GAS_DEFINITION_HANDLE(name)                                                                \
    typedef struct name {                                                                          \
        uint64_t id;                                                                               \
    } name
GAS_DEFINITION_HANDLES(GAS_PRIVATE_DECLARE, GAS_DEFINITION_HANDLE)

#ifdef __cplusplus
}
#endif
#endif
