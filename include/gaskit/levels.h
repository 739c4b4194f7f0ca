/* What a host tells the graphs of a level, and what they leave for it to read. */
#ifndef GASKIT_LEVELS_H
#define GASKIT_LEVELS_H

#include "notices.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum gas_level_event {
    GAS_LEVEL_STARTUP,
    GAS_LEVEL_LOADED, /* And visible. */
    GAS_LEVEL_BEGINNING,
    GAS_LEVEL_RESET, /* Forgets that the game has ended. */
    GAS_GAME_ENDED
} gas_level_event;

GAS_API const char *gas_level_event_name(gas_level_event event);

/* Starts the graph for the world, and raises the first three events in order. Make the actors that
 * it names first. */
GAS_API gas_graph_instance gas_start_level(gas_world *world, gas_graph graph);
GAS_API gas_status gas_raise_level_event(gas_world *world, gas_level_event event);
/* For a late joiner. */
GAS_API bool gas_level_event_has_happened(const gas_world *world, gas_level_event event);

/* Puts the player where the spawn point is, if that is given and placed, and tells the graphs. */
GAS_API gas_status gas_player_spawned(gas_world *world, gas_actor player, gas_actor spawn_point);
GAS_API gas_status gas_actor_used(gas_world *world, gas_actor used, gas_actor user);

/* Labels are the names of remote events, sound modes, materials and timeline keys. Content declares
 * them by using them; this is for others. */
GAS_API gas_status gas_define_labels(gas_defs *defs, const char *names);
/* Reaches every graph in the world. `instigator` may be zero. */
GAS_API gas_status gas_fire_remote_event(gas_world *world, gas_label name, gas_actor instigator,
                                         double value);

/* ---- For the renderer and the mixer. Each is also a notice when it changes. ---- */

/* Zero is the default. */
GAS_API gas_label gas_sound_mode(const gas_world *world);

/* A wish to have textures in memory: those around a place, of an actor, or of a material. */
typedef struct gas_textures {
    bool has_place;
    gas_vec3 place;
    float radius;
    gas_actor actor;
    gas_label material;
    gas_time left; /* 0 in the notice of a stop. Running out gives no notice. */
} gas_textures;

GAS_API gas_textures gas_textures_of(const gas_notice *notice);
/* Those that are held now. Gives how many there are, and writes as many as fit. */
GAS_API size_t gas_held_textures(const gas_world *world, gas_textures *held, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
