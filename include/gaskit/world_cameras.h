/* Cameras as definitions, and what all players share: the master camera, the registered players
 * and the automatic-camera switch. Those are state. A player's own view is not: see viewers.h.
 */
#ifndef GASKIT_WORLD_CAMERAS_H
#define GASKIT_WORLD_CAMERAS_H

#include "cameras.h"
#include "notices.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Definitions ---- */

/* Applies while the main target touches a trigger volume. See gas_camera_volume. */
typedef struct gas_camera_override {
    const char *volume;
    const gas_camera_settings *settings;
    const char *zeroes;
    gas_time blend;
    int32_t priority;
    bool stays;
    /* The game adds the volume itself, as to a holder. Otherwise it is put in the world when a
     * player is registered with this camera, or this camera becomes the master. */
    bool added_by_game;
    GAS_LIST_OF(gas_camera_number) numbers;
} gas_camera_override;

/* Starts when this cue, or a descendant, is executed or added. See gas_shake_desc. The master
 * camera's shakes take the place of a player's for the same cue, with its subject as the player. */
typedef struct gas_cue_shake {
    const char *cue;
    float intensity;
    gas_time duration;
    gas_shake_falloff falloff;
    float angle;
    float frequency;
    float reach; /* It fades to nothing at this distance from the player. 0 is no fade. */
    bool own;    /* Only for a cue on the player. */
} gas_cue_shake;

/* A camera that players can be registered with, or that can be the master. */
typedef struct gas_camera_desc {
    const char *name;
    const gas_camera_settings *settings; /* It may be NULL. */
    const char *targets; /* A condition: actors to frame, beside the registered players. */
    const char *dead_if; /* A condition: actors to leave out. */
    GAS_LIST_OF(gas_camera_override) volumes;
    GAS_LIST_OF(gas_cue_shake) shakes;
    bool on_request; /* A player who asks for it as the master gets it, if there is none. */
    /* See gas_camera_rig_desc. */
    bool orthographic;
    bool horizontal_field;
    gas_vec3 own_forward;
    gas_vec3 own_up;
    gas_vec3 up;
    GAS_LIST_OF(gas_mode_override) modes;
    GAS_LIST_OF(gas_camera_number) numbers;
    /* Formulas, each optional. One that has no finite answer is as if it were not given. */
    const char *weight; /* About each target: its pull on the middle of the picture. */
    /* About the viewer's player: a field of view in degrees, unless it comes to 0, and what to
     * multiply shakes by. See gas_camera_step. */
    const char *player_field_of_view;
    const char *player_shake_strength;
} gas_camera_desc;

/* Copies the descriptor. The freeze builds its rig. */
GAS_API gas_status gas_define_camera(gas_defs *defs, const gas_camera_desc *desc);
/* What the freeze has built. It lasts as long as the definitions. NULL on failure. */
GAS_API const gas_camera_rig *gas_defs_camera_rig(const gas_defs *defs, gas_camera_kind camera,
                                                  gas_error *error);

/* The reason of a CAMERA notice. A call that changes nothing gives none. */
typedef enum gas_camera_change {
    GAS_CAMERA_REGISTERED,   /* actor, camera */
    GAS_CAMERA_UNREGISTERED, /* likewise */
    GAS_CAMERA_MASTER,       /* camera, or zero; source, its subject; amount, the blend */
    GAS_CAMERA_ASKED,        /* actor, camera */
    GAS_CAMERA_AUTOMATIC,    /* value, 0 or 1 */
    GAS_CAMERA_MODE          /* actor, or none for all; value, the mode; amount, the blend */
} gas_camera_change;

/* ---- Players. Every camera frames them all. ---- */

/* `camera` is the player's own; zero takes the player off the list, as being destroyed does. There
 * may be GAS_MAX_CAMERA_TARGETS of them. */
GAS_API gas_status gas_register_player(gas_world *world, gas_actor player, gas_camera_kind camera);
/* Zero for an actor that is not registered. */
GAS_API gas_camera_kind gas_camera_of(gas_world *world, gas_actor player);
/* In order of registration. Gives how many there are, and writes as many as fit. */
GAS_API size_t gas_registered_players(gas_world *world, gas_actor *players, size_t capacity);

/* ---- The master camera. While there is one, every viewer shows it. ---- */

/* A camera that every player is shown. */
typedef struct gas_master_camera {
    gas_camera_kind camera; /* Zero is none. */
    gas_actor subject;      /* Its main target, if any. The master ends when that is destroyed. */
    gas_time blend;         /* Of this change. 0 is a cut. */
} gas_master_camera;

/* The server's call. It replaces any other. */
GAS_API gas_status gas_set_master_camera(gas_world *world, gas_master_camera master);
/* Its `camera` is zero if there is none. */
GAS_API gas_master_camera gas_master_camera_of(gas_world *world);
/* A client's call. The server's listeners hear GAS_CAMERA_ASKED, and decide, unless the camera is
 * `on_request`. GAS_REFUSED for an actor that is not registered. */
GAS_API gas_status gas_ask_master_camera(gas_world *world, gas_actor player, gas_camera_kind camera,
                                         gas_time blend);

/* It starts on. While it is off, players' own cameras hold still, for the host to take over. */
GAS_API gas_status gas_set_automatic_camera(gas_world *world, bool on);
/* What gas_set_automatic_camera has set. */
GAS_API bool gas_is_camera_automatic(gas_world *world);

/* Tells a player's viewer, or with a zero actor every viewer, to change its own mode. That is a
 * notice and no state, so the player can change it back. */
GAS_API gas_status gas_suggest_camera_mode(gas_world *world, gas_actor player, gas_camera_mode mode,
                                           gas_time blend);

#ifdef __cplusplus
}
#endif
#endif
