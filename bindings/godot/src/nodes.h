/* The world node and the actor node, and what the files that serve them share. */
#ifndef GODOT_NODES_H
#define GODOT_NODES_H

#include "content.h"
#include "tables.h"

struct gd_world {
    instance base;
    world_settings settings;
    content *content;
    gas_world *state; /* NULL until it has started. */
    bool has_tried;   /* To start. After a failure, only a reload tries again. */
    bool is_2d;
    watch watch;
    double until_look; /* Seconds until the watch is next looked at. */
    variant errors;    /* Of the last load of its content. */
    variant last_error;

    object parent; /* These two are set while it is in the tree. */
    gd_world *next_in_tree;

    gd_actor **actors;
    size_t actor_count;
    gd_actor *by_handle;
    gd_actor *by_body;
    gas_actor *departed; /* Their nodes have been freed, and they are yet to be destroyed. */
    size_t departed_count;
    uint64_t unnamed; /* How many keys it has made up. */

    uint32_t callbacks; /* How many of the library's are under way. Signals wait for them. */
    bool is_signalling;
    uint64_t epoch; /* Counts restores, loads and reloads, which all outdate handles. */

    variant ray_query, shape_query; /* Made at their first use. */
    struct gas_debugger *debugger;
    bool is_held; /* The debugger has paused it. */
    gas_server *server;
    gas_client *client;
    gas_connection connection; /* The client's, as last told. */
    bool was_linked;           /* The client has had the server among Godot's peers. */
};

/* Where a body stands, in world units. */
typedef struct pose {
    gas_vec3 position;
    gas_vec3 facing;
} pose;

struct gd_actor {
    instance base;
    actor_settings settings;
    gd_world *world;  /* NULL until it has found one, and again once that is freed. */
    size_t place;     /* In the world's list. */
    gas_actor handle; /* Zero while it is absent. */
    uint64_t key;     /* 0 for one that the library has made with none. */
    bool is_waiting;  /* For its world to start. */
    bool has_left;    /* By leave(), so it does not join by itself. */

    bool is_made;     /* By the world, for an actor that had no node. */
    variant scene;    /* The root of what was made, which may be this node itself. */
    uint64_t made_of; /* The id of its template, or 0. */
    bool is_unshown;  /* The scene is yet to be added to the tree. */

    object body; /* Its parent, while that is a Node2D or a Node3D in the tree. */
    bool is_body_2d;
    bool is_placed;
    pose seen; /* The body's, and the library's, when the two were last made to agree. */
    pose known;
    variant held; /* From each input that an action has pressed, to that action. */

    UT_hash_handle by_handle;
    UT_hash_handle by_body;
};

/* ---- world.c ---- */

/* Logs it, and gives false. `world` may be NULL. */
bool fail(gd_world *world, const char *message);
/* Starts it if need be. False, with an error, if it cannot be used. */
bool use_world(gd_world *world);
/* The same, with no error for content that has already been reported. */
bool start_world(gd_world *world);
/* Follows each call that may have changed the world: emits the signals, and says whether `status`
 * is a success. `world` is NULL if a script has freed it meanwhile. */
bool settle(gd_world *world, gas_status status);
/* The same, as one of Godot's Error values. */
int64_t settle_as_error(gd_world *world, gas_status status);
/* Calls `visit` for each actor that has a body or takes input. */
void for_each_actor(gd_world *world, void (*visit)(gd_actor *actor));
/* Carries a world that has started over to its files as they are now. It emits nothing. */
gas_status reload_content(gd_world *world, gas_reporter listener);
/* Puts an empty world of the same content in its place. */
bool renew_state(gd_world *world);
/* The world that is, or is a child of, the nearest ancestor that has one. */
gd_world *world_around(value node);
/* These give zero, with an error, for a name that is not defined. The world must be in use. */
uint64_t find_id(gd_world *world, gas_kind kind, string_name wanted);
gas_tag find_tag(gd_world *world, string_name wanted);

/* ---- roster.c: which node stands for which actor ---- */

/* Finds its world if need be. False, with an error, unless it has an actor there. */
bool use_actor(gd_actor *actor);
/* use_actor, and then find_id or find_tag. */
uint64_t id_for(gd_actor *actor, gas_kind kind, string_name wanted);
gas_tag tag_for(gd_actor *actor, string_name wanted);
/* Makes a node for an actor that has none. One that has been destroyed keeps its node until the
 * signal of that. NULL if there is none. */
gd_actor *node_of(gd_world *world, gas_actor actor);
/* That node, or null if the actor is not there now. */
value of_actor(gd_world *world, gas_actor actor);
/* The node of an actor that a client has predicted goes on as that of the server's. */
void hand_over(gd_world *world, gas_actor from, gas_actor to);
/* Adds its scene to the tree, if the world has made one and not yet done so. */
void show(gd_actor *actor);
/* Its actor has gone. A node that the world has made is freed. */
void retire(gd_actor *actor, bool quietly);
void join_waiting(gd_world *world);
void destroy_departed(gd_world *world);
/* Retires the nodes whose actors have gone with no notice, as a misprediction's do. */
void retire_absent(gd_world *world, bool quietly);
/* After a restore or a load: finds each node's actor again, and makes the scenes that are missing.
 * A load warns of the nodes that it leaves with no actor. A rollback does that as a matter of course. */
void match_again(gd_world *world, bool is_load);
void release_actors(gd_world *world);
/* A copy of the list, for a loop in which scripts run. Check each one's `world` before using it. */
gd_actor **roll_of(const gd_world *world, size_t *count);

/* ---- bodies.c ---- */

void take_body(gd_actor *actor);
void drop_body(gd_actor *actor);
/* Tells the library where the body is. */
void place_at_body(gd_actor *actor);
/* The same, unless that could not be rolled back or predicted, or the library has moved it. */
void follow_body(gd_actor *actor);
/* Moves the body, if the library has moved the actor. */
void lead_body(gd_actor *actor);
void put_body_at(gd_actor *actor, gas_vec3 position);
/* The actor of a collider, or of the body that holds it. NULL for scenery. */
gd_actor *actor_of_collider(gd_world *world, value collider);

/* ---- arguments.c: what scripts give and get. Each reader logs why it gives false. ---- */

/* A Vector2 or a Vector3, in Godot's units. A direction is not scaled. */
value of_point(const gd_world *world, gas_vec3 point);
value of_direction(const gd_world *world, gas_vec3 direction);
gas_vec3 as_point(const gd_world *world, value vector);
gas_vec3 as_direction(value vector);
/* The GasActor that it is, or that is its child. NULL, with no error, for anything else. */
gd_actor *actor_in(value node);
/* Null gives zero. */
bool read_actor(gd_world *world, value given, gas_actor *actor);
/* A vector, or where an actor is. */
bool read_point(gd_world *world, value given, gas_vec3 *point);
bool read_direction(gd_world *world, value given, gas_vec3 *direction);
bool read_target(gd_world *world, value given, gas_target *target);
/* Null, a target, or an Array of them. */
bool read_targets(gd_world *world, value given, gas_targets *targets);
bool read_aim(gd_world *world, value given, gas_activate_desc *desc);
/* An Array of the actors among them that still exist. */
value of_targets(gd_world *world, gas_targets targets);
/* Where the first is, or null. */
value point_of_first(gd_world *world, gas_targets targets);
bool read_application(gd_world *world, value options, gas_apply_desc *desc);
bool read_move(gd_world *world, value options, gas_move_desc *move);
/* `around` is where the shape stands by default, and may be zero. */
bool read_search(gd_world *world, value options, gas_actor around, gas_search *search);

/* ---- actors.c ---- */

/* A Dictionary of its attributes' values, an Array of its tags, and its cues. */
value values_of(gd_world *world, gas_actor actor);
value tags_of(gd_world *world, gas_actor actor);
gas_cue *cues_of(gd_world *world, gas_actor actor, size_t *count);

/* ---- signals.c ---- */

void emit_notices(gd_world *world);

/* ---- input.c ---- */

/* Releases the inputs whose actions are no longer down. */
void check_held_inputs(gd_actor *actor);
/* Tells the library which are down, after a restore or a load. */
void restate_held_inputs(gd_actor *actor);

/* ---- saves.c ---- */

/* A jump is a restore or a load, which gives no notices. The first gives what the actors' signals
 * have told so far, or NULL, with an error, if it may not jump now. The second emits the rest. */
value before_jump(gd_world *world);
int64_t after_jump(gd_world *world, value told, gas_status status, bool is_load);

/* ---- physics.c ---- */

void choose_physics(gd_world *world);

/* ---- network.c ---- */

/* In place of gas_advance, for a server or a client. */
gas_status advance_online(gd_world *world, gas_time elapsed);
/* Sends what waits, and emits the signals of the connections. */
void tend_connections(gd_world *world);
/* Tells the server who plays it. */
void assign_player(gd_actor *actor);
bool is_played_here(const gd_actor *actor);
void emit_tick(gd_world *world, gas_time length);

/* ---- debugger.c ---- */

/* Opens or closes it, as the setting says, and answers its page. False while that has it paused. */
bool attend_debugger(gd_world *world);
void close_debugger(gd_world *world);

/* ---- editor.c ---- */

/* Loads the content of a world that is being edited, for its errors and its names. */
void check_in_editor(gd_world *world);
void start_editor(void);
void stop_editor(void);
/* Whether the world is, or would be, in 2D. */
bool wants_2d(const gd_world *world);

#endif
