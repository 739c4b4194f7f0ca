/* GasWorld: starting it, stepping it, and reloading its content. */
#include "nodes.h"

#include <stdlib.h>

#define SECONDS_BETWEEN_LOOKS 0.5

/** class GasWorld extends Node
 * Runs the abilities, effects and attributes of the [GasActor] nodes around it.
 *
 * Add one to a scene, and list its [member content_files]. It serves every [GasActor] below its
 * parent, so as an autoload it serves the whole game. It steps with physics, and so it follows
 * [member SceneTree.paused] and [member Engine.time_scale].
 *
 * Definitions go by name, which ignores case. A call that fails changes nothing, logs why, and
 * gives [code]false[/code], zero or [code]null[/code]. Signals are emitted in order, once the
 * change that caused them is whole and before the call that made it returns. A handler may call
 * anything. Use a world and its actors from one thread. */

/** enum GasWorld.Space = SPACE_AUTO, SPACE_2D, SPACE_3D
 * It is 2D if the world's parent is a [CanvasItem], and otherwise 3D.
 *
 * Points are [Vector2], and the ground is the screen.
 *
 * Points are [Vector3], and Y is up. */

/** setting GasWorld.content_files: PackedStringArray = [] \
 * [TYPE_STRING "4/44:*.yaml,*.yml,*.json,*.csv,*.tsv,*.ini"]
 * The files that define its tags, attributes, effects and abilities. An export takes them, and what
 * they include, if they are set in a scene. After changing this in play, call [method reload]. */

/** setting GasWorld.scripts: Array = [] [TYPE_STRING "24/17:Script"]
 * Scripts that extend [GasAbility] or [GasCommand]. Content knows each by its
 * [code]class_name[/code] or, with none, by its file's name in PascalCase. */

/** setting GasWorld.spawn_scenes: Dictionary = {} [TYPE_STRING "4:;24/17:PackedScene"]
 * From the name of a template to the scene that shows it. The scene's root needs a [GasActor]
 * child. The world adds one as its own child for each such actor, and frees it when the actor
 * goes. Any other actor that has no node gets a bare [GasActor]. */

/** setting GasWorld.seed: int = 0
 * Of its random numbers. It is read when the world starts. */

/** setting GasWorld.auto_advance: bool = true
 * Whether it advances in each physics frame. Otherwise call [method advance]. */

/** group GasWorld.Space */

/** setting GasWorld.space: GasWorld.Space = 0 [ENUM "Auto,2D,3D"]
 * Whether the game is 2D or 3D. It is read when the world starts. */

/** setting GasWorld.unit_size: float = 1 [RANGE "0.001,256,0.001,or_greater"]
 * How many of Godot's units, such as pixels, make one of the content's. Points are always in
 * Godot's units, and distances and speeds in the content's. */

/** setting GasWorld.use_physics: bool = false
 * Whether Godot's physics answers overlaps, rays and sweeps. An actor is then its parent's
 * collision shapes, and those of that parent's [Area2D] or [Area3D] children. Any other body is
 * scenery, which stops shots and dashes, and blocks sight. Otherwise each actor is a sphere of its
 * [member GasActor.radius], which gives the same result on every machine and rolls back. */

/** setting GasWorld.collision_mask: int = 4294967295 [LAYERS_3D_PHYSICS]
 * The physics layers that it sees, with [member use_physics]. */

/** group GasWorld.Debugging */

/** setting GasWorld.hot_reload: bool = true
 * Whether it calls [method reload] when one of its files or scripts has been saved. It looks twice
 * a second, and only in a game that the editor's program runs, with no network. */

/** setting GasWorld.inspect: bool = false
 * Whether the page of [code]gaskit edit[/code] may attach to it, to watch, pause and change it. It
 * then listens on loopback, for this user alone. A release build ignores this. See
 * [method is_held]. */

/** signal GasWorld.ticked(delta: float)
 * The world has advanced by one tick. A client emits it again for each tick that it replays, so
 * move predicted actors here, by their [member GasActor.position]. */

/** signal GasWorld.reloaded()
 * Its content has been loaded again. */

/* ---- Errors and names ---- */

bool fail(gd_world *world, const char *message) {
    if (world) keep(&world->last_error, of_text(message));
    log_problem(message, NULL, 0, false);
    return false;
}

static void on_error(gas_world *state, const gas_error *error, void *world) {
    (void)state;
    fail(world, error->message);
}

static const char *name_actor(gas_world *state, gas_actor actor, void *user) {
    gd_world *world = user;
    const gd_actor *node;
    HASH_FIND(by_handle, world->by_handle, &actor, sizeof actor, node);
    if (node) return as_text(actor_get_display_name((gd_actor *)node));
    const uint64_t made_of = gas_actor_exists(state, actor) ? gas_template_of(state, actor).id : 0;
    return made_of ? gas_name(gas_world_defs(state), made_of) : NULL;
}

uint64_t find_id(gd_world *world, gas_kind kind, string_name wanted) {
    gas_error error;
    const uint64_t id = id_named(world->content, kind, wanted, &error);
    if (!id) fail(world, error.message);
    return id;
}

gas_tag find_tag(gd_world *world, string_name wanted) {
    gas_error error;
    const gas_tag tag = tag_named(world->content, wanted, &error);
    if (!tag.id) fail(world, error.message);
    return tag;
}

bool settle(gd_world *world, gas_status status) {
    if (world) emit_notices(world);
    return status == GAS_OK;
}

int64_t settle_as_error(gd_world *world, gas_status status) {
    if (settle(world, status)) return GODOT_OK;
    if (status == GAS_ERROR_FILE) return GODOT_ERR_FILE_CANT_OPEN;
    if (status == GAS_ERROR_BAD_SAVE) return GODOT_ERR_FILE_CORRUPT;
    if (status == GAS_ERROR_NO_MEMORY) return GODOT_ERR_OUT_OF_MEMORY;
    return status == GAS_ERROR_NOT_ALLOWED ? GODOT_ERR_BUSY : GODOT_FAILED;
}

/** property GasWorld.last_error: String
 * The last error that it has logged. A refusal by the game's rules is no error. */
value world_get_last_error(gd_world *self) {
    return &self->last_error;
}

/* ---- Starting and reloading ---- */

bool wants_2d(const gd_world *world) {
    if (world->settings.space != WORLD_SPACE_AUTO) return world->settings.space == WORLD_SPACE_2D;
    const value self = of_instance(world);
    return IS_A(CanvasItem, CALL(get_parent, self));
}

static content *load(gd_world *world, gas_reporter listener) {
    keep(&world->errors, empty(TYPE(ARRAY)));
    /* A script's _init runs in here, and must not step or reload the world. */
    world->callbacks++;
    content *loaded = load_content(&(content_source){
        copy_of(&world->settings.content_files), copy_of(&world->settings.scripts), world->is_2d,
        &world->watch, copy_of(&world->errors), listener});
    world->callbacks--;
    if (!loaded) keep(&world->last_error, item_of(&world->errors, 0));
    return loaded;
}

bool renew_state(gd_world *world) {
    gas_error error;
    gas_world *fresh = gas_world_create(world->content->defs,
                                        &(gas_world_desc){.seed = (uint64_t)world->settings.seed,
                                                          .notices = GAS_NOTICES_ALL,
                                                          .on_error = on_error,
                                                          .name_actor = name_actor,
                                                          .callback_user = world,
                                                          .user = world},
                                        &error);
    if (!fresh) return fail(world, error.message);
    close_debugger(world);
    if (world->state) gas_world_destroy(world->state);
    world->state = fresh;
    world->departed_count = 0;
    world->epoch++;
    choose_physics(world);
    return true;
}

static bool start(gd_world *world) {
    world->has_tried = true;
    world->is_2d = wants_2d(world);
    release_content(world->content);
    world->content = load(world, (gas_reporter){0});
    if (!world->content || !renew_state(world)) return false;
    join_waiting(world);
    return true;
}

bool start_world(gd_world *world) {
    return world->state || (!world->has_tried && !godot.is_editor && start(world));
}

bool use_world(gd_world *world) {
    if (!start_world(world))
        return fail(world, godot.is_editor
                               ? "a GasWorld does not run in the editor"
                               : format("the GasWorld has not started, as its content has an "
                                        "error: %s",
                                        as_text(CALL(front, &world->errors))));
    if (world->departed_count) destroy_departed(world);
    return true;
}

gas_status reload_content(gd_world *world, gas_reporter listener) {
    content *fresh = load(world, listener);
    if (!fresh) return GAS_ERROR_INVALID;
    /* The patch may set off abilities, which must find their names in the new content. */
    content *old = world->content;
    world->content = fresh;
    const gas_status status =
        gas_reload(world->state, fresh->defs, &(gas_load_desc){.reporter = listener});
    const bool has_moved = gas_world_defs(world->state) == fresh->defs;
    world->content = has_moved ? fresh : old;
    release_content(has_moved ? old : fresh);
    world->epoch += has_moved;
    return status;
}

/** func GasWorld.reload() -> Error
 * Loads [member content_files] and [member scripts] again, and carries the game over to them, in
 * mid-cast if need be. If they have an error, or the game could not go on rightly with them, it
 * stays as it was. A server or a client cannot reload. */
int64_t world_reload(gd_world *self) {
    if (self->callbacks || godot.is_editor) {
        fail(self, "a GasWorld cannot reload inside an ability, or in the editor");
        return GODOT_ERR_BUSY;
    }
    emit_notices(self);
    const gas_status status = self->state ? reload_content(self, (gas_reporter){0})
                                          : (start(self) ? GAS_OK : GAS_ERROR_INVALID);
    const int64_t result = settle_as_error(self, status);
    if (status == GAS_OK) EMIT(reloaded, self->base.object, NULL);
    return result;
}

static void look_for_changes(gd_world *world, double elapsed) {
    world->until_look -= elapsed;
    if (world->until_look > 0) return;
    world->until_look = SECONDS_BETWEEN_LOOKS;
    if (world->server || world->client || !has_changed(&world->watch)) return;
    if (godot.is_editor)
        check_in_editor(world);
    else
        world_reload(world);
}

/* ---- Stepping ---- */

void for_each_actor(gd_world *world, void (*visit)(gd_actor *actor)) {
    for (size_t i = 0; i < world->actor_count; i++) {
        if (!world->actors[i]->body && !world->actors[i]->settings.takes_input) continue;
        const scope opened = open_scope();
        visit(world->actors[i]);
        close_scope(opened);
    }
}

static void prepare(gd_actor *actor) {
    follow_body(actor);
    if (actor->settings.takes_input) check_held_inputs(actor);
}

void emit_tick(gd_world *world, gas_time length) {
    world->callbacks++;
    EMIT(ticked, world->base.object, of_real(gas_to_seconds(length)));
    world->callbacks--;
}

/** func GasWorld.advance(seconds: float) -> bool
 * Tells the world where the actors' parents are, runs all that is due in that time, moves the
 * parents of those that it has moved, and emits the signals. Each timer runs at its own instant,
 * however long the step. See [member auto_advance]. */
bool world_advance(gd_world *self, double seconds) {
    if (!use_world(self)) return false;
    if ((self->settings.inspect || self->debugger) && !attend_debugger(self)) return true;
    const gas_time length = gas_seconds(seconds);
    const bool is_online = self->server || self->client;
    if (!self->callbacks) for_each_actor(self, prepare);
    const gas_status status =
        is_online ? advance_online(self, length) : gas_advance(self->state, length);
    if (!is_online && status == GAS_OK) emit_tick(self, length);
    if (self->callbacks) return status == GAS_OK;
    for_each_actor(self, lead_body);
    emit_notices(self);
    if (is_online) tend_connections(self);
    return status == GAS_OK;
}

/** func GasWorld.advance_clock(clock: StringName, units: float = 1) -> bool
 * Advances a clock that content names, such as one of turns. */
bool world_advance_clock(gd_world *self, string_name clock, double units) {
    const gas_clock found = {use_world(self) ? find_id(self, GAS_KIND_CLOCK, clock) : 0};
    return found.id && settle(self, gas_advance_clock(self->state, found, gas_seconds(units)));
}

/** property GasWorld.time: float
 * The seconds that it has advanced by. */
double world_get_time(gd_world *self) {
    return self->state ? gas_to_seconds(gas_now(self->state)) : 0;
}

/* ---- In the tree ---- */

static gd_world *worlds_in_tree;

gd_world *world_around(value node) {
    for (; as_object(node); node = CALL(get_parent, node)) {
        gd_world *world = instance_in(node, &WORLD_CLASS);
        if (world) return world;
        for (world = worlds_in_tree; world; world = world->next_in_tree)
            if (world->parent == as_object(node)) return world;
    }
    return NULL;
}

static void enter_tree(gd_world *world) {
    const value self = of_instance(world);
    world->parent = as_object(CALL(get_parent, self));
    world->next_in_tree = worlds_in_tree;
    worlds_in_tree = world;
    CALL(set_physics_process_internal, self, of_bool(!godot.is_editor));
    CALL(set_process_internal, self, CALL(has_feature, SINGLETON(OS), of_text("editor")));
    if (godot.is_editor) check_in_editor(world);
}

static void exit_tree(gd_world *world) {
    gd_world **link = &worlds_in_tree;
    while (*link && *link != world)
        link = &(*link)->next_in_tree;
    if (*link) *link = world->next_in_tree;
    world->parent = NULL;
}

void world_notify(gd_world *self, int32_t what) {
    switch (what) {
    case GODOT_NOTIFICATION_ENTER_TREE:
        enter_tree(self);
        break;
    case GODOT_NOTIFICATION_READY:
        start_world(self);
        break;
    case GODOT_NOTIFICATION_INTERNAL_PHYSICS_PROCESS:
        if (self->settings.auto_advance && self->state)
            world_advance(self, as_real(CALL(get_physics_process_delta_time, of_instance(self))));
        break;
    case GODOT_NOTIFICATION_INTERNAL_PROCESS:
        if (self->settings.hot_reload || godot.is_editor)
            look_for_changes(self, as_real(CALL(get_process_delta_time, of_instance(self))));
        break;
    case GODOT_NOTIFICATION_EXIT_TREE:
        exit_tree(self);
        break;
    case GODOT_NOTIFICATION_PREDELETE:
        exit_tree(self);
        release_actors(self);
        break;
    default:
        break;
    }
}

void world_setting_changed(gd_world *self, string_name setting) {
    const double size = self->settings.unit_size;
    if (!(size >= 1e-6 && size <= 1e6)) {
        fail(self, format("unit_size is %g, and must be from 0.000001 to 1,000,000", size));
        self->settings.unit_size = 1;
    }
    if (self->state && same(setting, NAME(use_physics))) choose_physics(self);
    if (!godot.is_editor || !self->parent) return;
    if (same(setting, NAME(content_files)) || same(setting, NAME(scripts)) ||
        same(setting, NAME(space)))
        check_in_editor(self);
}

void world_dispose(gd_world *self) {
    close_debugger(self);
    if (self->state) gas_world_destroy(self->state);
    release_content(self->content);
    clear_watch(&self->watch);
    variant *const kept[] = {&self->errors, &self->last_error, &self->ray_query,
                             &self->shape_query};
    for (size_t i = 0; i < COUNT(kept); i++)
        keep(kept[i], NIL);
    free(self->actors);
    free(self->departed);
}
