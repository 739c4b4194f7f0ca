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

#define GAS_INSTANCE_HANDLE(name)                                                                  \
    typedef struct name {                                                                          \
        gas_actor actor;                                                                           \
        uint64_t serial;                                                                           \
    } name

GAS_INSTANCE_HANDLE(gas_active_effect);  /* A lasting effect on an actor. */
GAS_INSTANCE_HANDLE(gas_effect_spec);    /* An effect that is prepared, to be applied later. */
GAS_INSTANCE_HANDLE(gas_ability_spec);   /* An ability that is granted. */
GAS_INSTANCE_HANDLE(gas_granted_set);    /* An ability set that is granted. */
GAS_INSTANCE_HANDLE(gas_run);            /* One activation of it. */
GAS_INSTANCE_HANDLE(gas_task);           /* Something that a run waits for. */
GAS_INSTANCE_HANDLE(gas_graph_instance); /* A trigger graph that is running. */
GAS_INSTANCE_HANDLE(gas_playback);       /* A timeline that has been played. */

GAS_INSTANCE_HANDLE(gas_active_montage); /* A montage that is playing, or fading out. */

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
typedef enum gas_kind { GAS_KIND_LIST(GAS_KIND_ENUMERATOR) GAS_KIND_COUNT } gas_kind;
#undef GAS_KIND_ENUMERATOR

#define GAS_DEFINITION_HANDLE(name)                                                                \
    typedef struct name {                                                                          \
        uint64_t id;                                                                               \
    } name

GAS_DEFINITION_HANDLE(gas_clock);
GAS_DEFINITION_HANDLE(gas_condition);
GAS_DEFINITION_HANDLE(gas_store);
GAS_DEFINITION_HANDLE(gas_listener);
GAS_DEFINITION_HANDLE(gas_curve);
GAS_DEFINITION_HANDLE(gas_function);
GAS_DEFINITION_HANDLE(gas_attribute_set);
GAS_DEFINITION_HANDLE(gas_attribute);
GAS_DEFINITION_HANDLE(gas_effect);
GAS_DEFINITION_HANDLE(gas_input);
GAS_DEFINITION_HANDLE(gas_task_kind);
GAS_DEFINITION_HANDLE(gas_ability);
GAS_DEFINITION_HANDLE(gas_ability_set);
GAS_DEFINITION_HANDLE(gas_command);
GAS_DEFINITION_HANDLE(gas_label);
GAS_DEFINITION_HANDLE(gas_volume);
GAS_DEFINITION_HANDLE(gas_timeline);
GAS_DEFINITION_HANDLE(gas_graph);
GAS_DEFINITION_HANDLE(gas_path);
GAS_DEFINITION_HANDLE(gas_patrol_kind);
GAS_DEFINITION_HANDLE(gas_camera_kind);
GAS_DEFINITION_HANDLE(gas_animator_kind);
GAS_DEFINITION_HANDLE(gas_clip_set);
GAS_DEFINITION_HANDLE(gas_montage);
GAS_DEFINITION_HANDLE(gas_hitbox_set);
GAS_DEFINITION_HANDLE(gas_template);

#ifdef __cplusplus
}
#endif
#endif
