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

/* The handles of things in a world that belong to an actor. */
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

/* Each gas_kind, with its name in messages. */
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

/* The handles of definitions. */
#define GAS_DEFINITION_HANDLES(X, with)                                                            \
    X(gas_clock, with)         /* A named clock, such as turns. */                                 \
    X(gas_condition, with)     /* A tag query that the definitions have compiled. */               \
    X(gas_store, with)         /* State of your own, for the world or for each actor. */           \
    X(gas_listener, with)      /* A function that is called for notices. */                        \
    X(gas_curve, with)         /* A number that varies with a level. */                            \
    X(gas_function, with)      /* A rule in C that gives a number. */                              \
    X(gas_attribute_set, with) /* Attributes that an actor gets together. */                       \
    X(gas_attribute, with)     /* A number that an actor has, such as Health. */                   \
    X(gas_effect, with)      /* What changes attributes and grants tags, at once or for a time. */ \
    X(gas_input, with)       /* A button or an action of the player's. */                          \
    X(gas_task_kind, with)   /* A kind of task of your own. */                                     \
    X(gas_ability, with)     /* Something that an actor can do. */                                 \
    X(gas_ability_set, with) /* Abilities and effects that are granted together. */                \
    X(gas_command, with)     /* A change of the game's own that is recorded and sent. */           \
    X(gas_label, with)       /* A name that a graph or a timeline gives to the host. */            \
    X(gas_volume, with)      /* A shape that notices who enters it. */                             \
    X(gas_timeline, with)    /* Tracks of keys that play over time. */                             \
    X(gas_graph, with)       /* A trigger graph. */                                                \
    X(gas_path, with)        /* A spline that is a definition. */                                  \
    X(gas_patrol_kind, with) /* A way to follow a path. */                                         \
    X(gas_camera_kind, with) /* A way to frame targets. */                                         \
    X(gas_animator_kind, with) /* An animator that is a definition. */                             \
    X(gas_clip_set, with)      /* Clips that replace others, as for a weapon. */                   \
    X(gas_montage, with)       /* Clips that an ability plays, in sections. */                     \
    X(gas_hitbox_set, with)    /* Shapes on a skeleton's joints. */                                \
    X(gas_template, with)      /* What a spawned actor starts with. */

#define GAS_DEFINITION_HANDLE(name)                                                                \
    typedef struct name {                                                                          \
        uint64_t id;                                                                               \
    } name
GAS_DEFINITION_HANDLES(GAS_PRIVATE_DECLARE, GAS_DEFINITION_HANDLE)

#ifdef __cplusplus
}
#endif
#endif
