/* Levels: what a host tells their graphs, and what those leave for it to read.
 *
 * A level is a graph that gas_start_level has started, with the graphs that its nodes start and the
 * actors that they spawn. Any number can be loaded, and each hears only its own events. A graph
 * that belongs to no level hears those of a level that was started while no other was loaded. */
#ifndef GASKIT_LEVELS_H
#define GASKIT_LEVELS_H

#include "notices.h"

#ifdef __cplusplus
extern "C" {
#endif

/* What a level's graph can be told. It is the `reason` of a LEVEL notice. */
typedef enum gas_level_event {
    GAS_LEVEL_STARTUP,
    GAS_LEVEL_LOADED, /* And visible. */
    GAS_LEVEL_BEGINNING,
    GAS_LEVEL_RESET, /* See gas_reset_level. */
    GAS_GAME_ENDED,
    GAS_LEVEL_UNLOADED /* Only gas_unload_level raises it. */
} gas_level_event;

/* As content writes it, such as "game_ended". */
GAS_API const char *gas_level_event_name(gas_level_event event);

/* Starts the graph for the world, and raises the first three events for it, in order. Make the
 * actors that it names first. If it is loaded already, this only gives its instance. */
GAS_API gas_graph_instance gas_start_level(gas_world *world, gas_graph level);
/* Gives each of its events its `max` and its `gap` back, lets its finished cut scenes play again,
 * and raises GAS_LEVEL_RESET for it. Variables, switches and actors stay as they are. GAS_REFUSED
 * if it is not loaded. */
GAS_API gas_status gas_reset_level(gas_world *world, gas_graph level);
/* Raises GAS_LEVEL_UNLOADED for it, stops its graphs, puts back the actors that its timelines have
 * moved, destroys those that it has spawned, and lets go of its textures and its sound mode.
 * GAS_REFUSED if it is not loaded. */
GAS_API gas_status gas_unload_level(gas_world *world, gas_graph level);
/* Unloads it if it is loaded, and starts it afresh. */
GAS_API gas_graph_instance gas_restart_level(gas_world *world, gas_graph level);
/* It is loaded until it is unloaded, or its graph ends. A client can ask too. */
GAS_API bool gas_is_level_loaded(const gas_world *world, gas_graph level);
/* The level that has spawned the actor, and will destroy it. Zero if there is none. */
GAS_API gas_graph gas_level_of(gas_world *world, gas_actor actor);
/* Makes the actor belong to no level, as for a player or something that has been picked up. */
GAS_API gas_status gas_outlast_level(gas_world *world, gas_actor actor);

/* Raises it for every graph in the world. A reset resets them all. */
GAS_API gas_status gas_raise_level_event(gas_world *world, gas_level_event event);
/* For a late joiner: whether it has happened to any level. A reset or an unloading of the level
 * that all graphs hear forgets that the game has ended. */
GAS_API bool gas_level_event_has_happened(const gas_world *world, gas_level_event event);

/* Puts the player where the spawn point is, if that is given and placed, and tells the graphs. */
GAS_API gas_status gas_player_spawned(gas_world *world, gas_actor player, gas_actor spawn_point);
/* Says that a player has used something, such as a lever, for the graphs' `used` events. */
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

/* A wish to have textures in memory: those around a place, of an actor, of a material, or of a
 * group. */
typedef struct gas_textures {
    bool has_place;
    gas_vec3 place;
    float radius;
    gas_actor actor;
    gas_label material;
    gas_time left;   /* 0 in the notice of a stop. Running out gives no notice. */
    gas_label group; /* The host's name for a class of textures, such as Characters. */
} gas_textures;

/* Reads a TEXTURES notice. */
GAS_API gas_textures gas_textures_of(const gas_notice *notice);
/* Those that are held now. Gives how many there are, and writes as many as fit. */
GAS_API size_t gas_held_textures(const gas_world *world, gas_textures *held, size_t capacity);

#ifdef __cplusplus
}
#endif
#endif
