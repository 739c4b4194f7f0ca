/* GasActor's life: which node stands for which of the library's actors.
 *
 * A node that the game has made has a key, from its id. Keys are in saves and are sent to clients,
 * so such a node finds its actor again after a load, and on another machine. An actor that has no
 * node is given one when a script first needs it. */
#include "nodes.h"

#include <inttypes.h>

/** class GasActor extends Node
 * Gives its parent attributes, tags, effects and abilities.
 *
 * Add it as a child of a character, and list what that starts with. It joins the nearest [GasWorld]
 * before its parent is ready, and stays there until it is freed, even outside the tree. If its
 * parent is a [Node2D] or a [Node3D], it follows that, and moves it for a dash or a knock-back.
 *
 * Wherever a method takes an actor, it takes the actor's parent too. A [i]target[/i] may also be a
 * point, the result of [method PhysicsDirectSpaceState3D.intersect_ray], or an [Array] of targets.
 * [codeblock]
 * $GasActor.attribute_changed.connect(func(attribute, value, _old): print(attribute, value))
 * $GasActor.activate("Fireball", $"../Orc")
 * [/codeblock] */

/** setting GasActor.attribute_sets: PackedStringArray = []
 * The sets of attributes that it starts with. This and the next four are read when it joins, unless
 * its world already has an actor of its [member id], as after a load. */

/** setting GasActor.base_values: Dictionary = {} [TYPE_STRING "4:;3:"]
 * From the name of an attribute to the base that it starts with, in place of the content's. */

/** setting GasActor.tags: PackedStringArray = []
 * The tags that it starts with. */

/** setting GasActor.abilities: PackedStringArray = []
 * The abilities that it starts with. */

/** setting GasActor.effects: PackedStringArray = []
 * The effects that it starts with. */

/** setting GasActor.team: String = ""
 * The name of its own team. Members of one team are allies, and those of others are their enemies.
 * See [method get_relation]. */

/** group GasActor.Body */

/** setting GasActor.radius: float = 0.5 [RANGE "0,10,0.01,or_greater"]
 * Of its sphere, in the content's units. */

/** setting GasActor.center_height: float = 0 [RANGE "0,4,0.01,or_greater,suffix:m"]
 * In 3D, how far its [member position] is above its parent's origin. Set it for a character whose
 * origin is at its feet, so that its shots and its sight clear the ground. */

/** setting GasActor.follows_rotation: bool = true
 * Whether it faces as its parent does, which is along X in 2D and along -Z in 3D. Otherwise set
 * [member facing], and the parent is never turned. */

/** group GasActor.Input */

/** setting GasActor.takes_input: bool = false
 * Whether the player's actions press its inputs. An input goes with the action of the [InputMap]
 * that has its name, as it is or in snake_case. Events that the interface has taken are passed
 * over. In a network game only the machine that plays the actor does this. */

/** setting GasActor.input_actions: Dictionary = {} [TYPE_STRING "4:;4/43:"]
 * From the name of an input to another action for it, as for a second player. */

/** setting GasActor.peer_id: int = 0
 * On a server, the multiplayer peer that plays it, and so predicts it. 0 and 1 are the server. */

/** group GasActor.Identity */

/** setting GasActor.id: String = "" [PLACEHOLDER_TEXT "Its parent's path"]
 * What saves, clients and content know it by. It ignores case. By default it is the path to its
 * parent from the world's parent, as [code]Enemies/Orc[/code]. Give one to a node that is added in
 * play and has no lasting name, if it must be found again after a load or by a client. */

/** setting GasActor.world_path: NodePath = "" [NODE_PATH_VALID_TYPES "GasWorld"]
 * Its world. By default that is the nearest [GasWorld] that is an ancestor, or a child of one. */

/** signal GasActor.appeared()
 * Its actor has been created, has been sent by the server, or is back after a load. */

/** signal GasActor.disappeared()
 * Its actor has been destroyed, is no longer sent by the server, or is not in what was loaded. */

/* ---- The world's lists ---- */

static void enlist(gd_world *world, gd_actor *actor) {
    world->actors = grow(world->actors, world->actor_count, sizeof *world->actors);
    actor->world = world;
    actor->place = world->actor_count;
    world->actors[world->actor_count++] = actor;
}

static gd_actor *known_node(const gd_world *world, gas_actor handle) {
    gd_actor *found;
    HASH_FIND(by_handle, world->by_handle, &handle, sizeof handle, found);
    return found;
}

static void bind(gd_actor *actor, gas_actor handle) {
    gd_world *world = actor->world;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): one with a handle is in the table. */
    if (actor->handle.id) HASH_DELETE(by_handle, world->by_handle, actor);
    actor->handle = handle;
    if (handle.id) HASH_ADD(by_handle, world->by_handle, handle, sizeof handle, actor);
}

static void delist(gd_actor *actor) {
    gd_world *world = actor->world;
    drop_body(actor);
    bind(actor, (gas_actor){0});
    gd_actor *last = world->actors[--world->actor_count];
    world->actors[actor->place] = last;
    last->place = actor->place;
    actor->world = NULL;
    actor->is_waiting = actor->is_placed = false;
}

gd_actor **roll_of(const gd_world *world, size_t *count) {
    *count = world->actor_count;
    gd_actor **copy = scratch(*count, sizeof *copy);
    for (size_t i = 0; i < *count; i++)
        copy[i] = world->actors[i];
    return copy;
}

/* ---- Nodes that the world makes ---- */

static void free_made(gd_actor *actor) {
    delist(actor);
    actor->has_left = true;
    CALL(queue_free, &actor->scene);
}

static value scene_for(gd_world *world, uint64_t made_of) {
    const value names = CALL(keys, &world->settings.spawn_scenes);
    for (size_t i = 0, count = made_of ? count_of(names) : 0; i < count; i++) {
        const value listed = item_of(names, i);
        if (find_id(world, GAS_KIND_TEMPLATE, as_name(listed)) == made_of)
            return at(&world->settings.spawn_scenes, listed);
    }
    return NIL;
}

static gd_actor *make_node(gd_world *world, gas_actor handle) {
    const uint64_t made_of = gas_template_of(world->state, handle).id;
    const value packed = scene_for(world, made_of);
    world->callbacks++; /* Its scripts' _init may run. */
    value root = IS_A(PackedScene, packed) ? CALL(instantiate, packed) : NIL;
    world->callbacks--;
    gd_actor *actor = actor_in(root);
    if (!actor && type_of(packed) != TYPE(NIL))
        fail(world, format("spawn_scenes[\"%s\"] must be a scene whose root has a GasActor child",
                           gas_name(world->content->defs, made_of)));
    if (!actor || !world->base.object) {
        CALL(queue_free, root);
        if (!world->base.object) return NULL;
        actor = new_instance(&ACTOR_CLASS);
        root = of_instance(actor);
    }
    enlist(world, actor);
    bind(actor, handle);
    actor->key = gas_actor_key(world->state, handle);
    actor->made_of = made_of;
    actor->is_made = actor->is_unshown = true;
    keep(&actor->scene, root);
    return actor;
}

void show(gd_actor *actor) {
    if (!actor->is_unshown || !actor->world) return;
    actor->is_unshown = false;
    const value world = of_instance(actor->world);
    const value root = copy_of(&actor->scene);
    /* So that its _ready finds it in place. Its parent, the world, has no transform. */
    const gas_placement place = gas_actor_exists(actor->world->state, actor->handle)
                                    ? gas_placement_of(actor->world->state, actor->handle)
                                    : (gas_placement){0};
    if (actor->world->is_2d ? IS_A(Node2D, root) : IS_A(Node3D, root))
        SET(position, root, of_point(actor->world, place.position));
    if (actor->world->parent && !as_bool(CALL(is_node_ready, world)))
        CALL(call_deferred, world, of_name(NAME(add_child)), root);
    else
        CALL(add_child, world, root);
    if (actor->world) EMIT(actor_spawned, actor->world->base.object, of_instance(actor));
}

gd_actor *node_of(gd_world *world, gas_actor actor) {
    gd_actor *known = known_node(world, actor);
    if (known || !world->base.object || !gas_actor_exists(world->state, actor)) return known;
    const uint64_t key = gas_actor_key(world->state, actor);
    for (size_t i = 0; key && i < world->actor_count; i++) {
        gd_actor *absent = world->actors[i];
        if (absent->key != key || gas_actor_exists(world->state, absent->handle)) continue;
        bind(absent, actor);
        absent->known = (pose){0};
        return absent;
    }
    return make_node(world, actor);
}

value of_actor(gd_world *world, gas_actor actor) {
    return gas_actor_exists(world->state, actor) ? of_instance(node_of(world, actor)) : NIL;
}

void hand_over(gd_world *world, gas_actor from, gas_actor to) {
    gd_actor *node = known_node(world, from);
    gd_actor *twin = known_node(world, to);
    if (!node || !node->is_made || (twin && !twin->is_unshown)) return;
    if (twin) free_made(twin);
    bind(node, to);
}

void retire(gd_actor *actor, bool quietly) {
    bind(actor, (gas_actor){0});
    actor->is_placed = false;
    if (!quietly && !actor->is_unshown) EMIT(disappeared, actor->base.object, NULL);
    if (actor->is_made && actor->world) free_made(actor);
}

void retire_absent(gd_world *world, bool quietly) {
    size_t count;
    gd_actor **roll = roll_of(world, &count);
    for (size_t i = 0; i < count; i++)
        if (roll[i]->world == world && roll[i]->handle.id &&
            !gas_actor_exists(world->state, roll[i]->handle))
            retire(roll[i], quietly);
}

/* ---- Joining ---- */

static bool add_each(gd_actor *actor, value names,
                     bool (*add)(gd_actor *actor, string_name listed)) {
    bool all = true;
    for (size_t i = 0, count = count_of(names); i < count && actor->world; i++) {
        const string_name listed = as_name(item_of(names, i));
        if (listed.interned) all &= add(actor, listed);
    }
    return all;
}

/* A base is given with its set, so that it is clamped by the other starting values. */
static bool add_set_with_bases(gd_actor *actor, string_name listed) {
    gd_world *world = actor->world;
    const gas_attribute_set set = {find_id(world, GAS_KIND_ATTRIBUTE_SET, listed)};
    const value bases = &actor->settings.base_values;
    const value names = CALL(keys, bases);
    gas_attribute_value *values = scratch(count_of(names), sizeof *values);
    size_t count = 0;
    for (size_t i = 0; i < count_of(names); i++) {
        gas_error error;
        const gas_attribute attribute = {
            id_named(world->content, GAS_KIND_ATTRIBUTE, as_name(item_of(names, i)), &error)};
        if (attribute.id && gas_set_of(world->content->defs, attribute).id == set.id)
            values[count++] =
                (gas_attribute_value){attribute, as_real(at(bases, item_of(names, i)))};
    }
    return set.id &&
           gas_add_attributes_with(world->state, actor->handle, set, values, count) == GAS_OK;
}

static bool check_base(gd_actor *actor, string_name attribute) {
    const gas_attribute found = {id_for(actor, GAS_KIND_ATTRIBUTE, attribute)};
    if (!found.id || !actor->world) return false;
    return gas_has_attribute(actor->world->state, actor->handle, found) ||
           fail(actor->world, format("base_values has %s, which is in none of its attribute_sets",
                                     text_of(attribute)));
}

static bool grant(gd_actor *actor, string_name ability) {
    return actor_grant(actor, ability, 1, (string_name){NULL});
}

static bool apply(gd_actor *actor, string_name effect) {
    return actor_apply_effect(actor, effect, NIL, empty(TYPE(DICTIONARY)));
}

static void set_up(gd_actor *actor) {
    gd_world *world = actor->world;
    const actor_settings *settings = &actor->settings;
    world->callbacks++; /* No signal is emitted until it is whole. */
    place_at_body(actor);
    if (as_bool(&settings->team)) actor_setting_changed(actor, NAME(team));
    bool all = add_each(actor, copy_of(&settings->attribute_sets), add_set_with_bases);
    all &= add_each(actor, CALL(keys, &settings->base_values), check_base);
    all &= add_each(actor, copy_of(&settings->tags), actor_add_tag);
    all &= add_each(actor, copy_of(&settings->abilities), grant);
    all &= add_each(actor, copy_of(&settings->effects), apply);
    world->callbacks--;
    if (!all)
        log_problem(format("the GasActor of '%s' lacks some of what it should start with",
                           as_text(actor_get_display_name(actor))),
                    NULL, 0, true);
}

/* Empty if it has no name that would last. */
static value id_of(const gd_actor *actor) {
    if (as_bool(&actor->settings.id)) return &actor->settings.id;
    const gd_world *world = actor->world;
    const value self = of_instance(actor);
    if (!world || !world->parent || !as_bool(CALL(is_inside_tree, self))) return of_text("");
    const value parent = CALL(get_parent, self);
    const bool is_at_top =
        as_object(parent) == world->parent || as_object(parent) == world->base.object;
    const value top = as_bool(CALL(is_ancestor_of, of_instance(world), self))
                          ? of_instance(world)
                          : of_object(world->parent);
    const char *path = as_text(CALL(get_path_to, top, is_at_top ? self : parent));
    return of_text(strchr(path, '@') ? "" : path);
}

static uint64_t key_of(gd_actor *actor) {
    gd_world *world = actor->world;
    const value id = id_of(actor);
    uint64_t key = as_bool(id) ? gas_key_named(as_text(id)) : 0;
    if (key || world->client) return key;
    do
        key = gas_key_named(format("@%" PRIu64, ++world->unnamed));
    while (gas_actor_find(world->state, key).id);
    return key;
}

/* Another node may have its key: one that the world has made, or one that is on its way out. */
static bool make_way(gd_actor *actor) {
    gd_world *world = actor->world;
    gd_actor *other = known_node(world, gas_actor_find(world->state, actor->key));
    if (!other) return true;
    if (other->is_made) {
        free_made(other);
        return true;
    }
    if (!as_bool(CALL(is_inside_tree, of_instance(other))) &&
        as_bool(CALL(is_inside_tree, of_instance(actor)))) {
        actor_leave(other);
        return actor->world;
    }
    return fail(world, format("two GasActor nodes have the id '%s'; give one of them another",
                              as_text(id_of(actor))));
}

static bool embody(gd_actor *actor) {
    gd_world *world = actor->world;
    actor->is_waiting = false;
    if (world->departed_count) destroy_departed(world);
    if (!actor->world) return false;
    actor->key = key_of(actor);
    if (!make_way(actor)) {
        actor->key = 0;
        return false;
    }
    take_body(actor);
    gas_actor handle = gas_actor_find(world->state, actor->key);
    const bool is_new = !handle.id && !world->client;
    if (is_new) handle = gas_actor_create(world->state, actor->key);
    if (!handle.id) return world->client;
    bind(actor, handle);
    actor->known = (pose){0};
    if (is_new)
        set_up(actor);
    else
        lead_body(actor);
    if (actor->world) assign_player(actor);
    if (!is_new) EMIT(appeared, actor->base.object, NULL);
    return true;
}

void join_waiting(gd_world *world) {
    size_t count;
    gd_actor **roll = roll_of(world, &count);
    for (size_t i = 0; i < count; i++)
        if (roll[i]->world == world && roll[i]->is_waiting) embody(roll[i]);
}

static gd_world *world_for(const gd_actor *actor) {
    const value self = of_instance(actor);
    if (!as_bool(&actor->settings.world_path)) return world_around(self);
    return instance_in(CALL(get_node_or_null, self, &actor->settings.world_path), &WORLD_CLASS);
}

/* Its signals wait for the next call or step, so that its parent's _ready can connect to them. */
static bool join(gd_actor *actor, gd_world *world) {
    if (!world)
        return fail(NULL, format("the GasActor of '%s' finds no GasWorld; add one to the scene, or "
                                 "set its world_path",
                                 as_text(actor_get_display_name(actor))));
    start_world(world);
    if (actor->world && actor->world != world) actor_leave(actor);
    if (actor->handle.id) return true;
    if (!actor->world) enlist(world, actor);
    actor->has_left = false;
    actor->is_waiting = !world->state;
    return world->state && embody(actor);
}

/** func GasActor.join(world: Variant = null) -> bool
 * Joins that [GasWorld], or its usual one, with all that it should start with. This is needed only
 * outside the tree, and to come back after [method leave] or after being destroyed. */
bool actor_join(gd_actor *self, value world) {
    if (godot.is_editor) return fail(NULL, "a GasActor does not run in the editor");
    if (self->is_made) return fail(self->world, "a GasActor that the world has made cannot join");
    gd_world *chosen = instance_in(world, &WORLD_CLASS);
    if (!chosen && type_of(world) != TYPE(NIL))
        return fail(self->world, format("expected a GasWorld, and got %s", type_name_of(world)));
    if (!chosen) chosen = self->world ? self->world : world_for(self);
    const bool has_joined = join(self, chosen);
    return settle(self->world, has_joined ? GAS_OK : GAS_ERROR_INVALID);
}

bool use_actor(gd_actor *actor) {
    if (godot.is_editor) return fail(NULL, "a GasActor does not run in the editor");
    if (!actor->world && !actor->has_left && !join(actor, world_for(actor)) && !actor->world)
        return false;
    if (actor->world && !use_world(actor->world)) return false;
    if (actor->handle.id) return true;
    const char *why = "has been destroyed, or has left its world";
    if (actor->world && actor->world->client) why = "is not one that the server has sent";
    return fail(actor->world, format("the GasActor of '%s' %s; ask exists() first",
                                     as_text(actor_get_display_name(actor)), why));
}

uint64_t id_for(gd_actor *actor, gas_kind kind, string_name wanted) {
    return use_actor(actor) ? find_id(actor->world, kind, wanted) : 0;
}

gas_tag tag_for(gd_actor *actor, string_name wanted) {
    return use_actor(actor) ? find_tag(actor->world, wanted) : (gas_tag){0};
}

/* ---- Leaving ---- */

/* A node may be freed in mid-change, or along with its whole scene, when no ability should run. So
 * its actor is destroyed as the world's next call begins. */
static void depart(gd_actor *actor) {
    gd_world *world = actor->world;
    if (actor->handle.id && !world->client) {
        world->departed = grow(world->departed, world->departed_count, sizeof *world->departed);
        world->departed[world->departed_count++] = actor->handle;
    }
    delist(actor);
}

void destroy_departed(gd_world *world) {
    while (world->departed_count && !world->callbacks) {
        const gas_actor gone = world->departed[--world->departed_count];
        if (gas_actor_exists(world->state, gone)) gas_actor_destroy(world->state, gone);
    }
}

/** func GasActor.leave() -> void
 * Destroys its actor, as freeing the node does. Its runs end, and its effects are removed. A node
 * that the world has made is freed too. */
void actor_leave(gd_actor *self) {
    gd_world *world = self->world;
    self->has_left = true;
    if (!world) return;
    if (self->handle.id && !world->client && gas_actor_exists(world->state, self->handle))
        settle(world, gas_actor_destroy(world->state, self->handle));
    /* Inside a signal or an ability, the notice of it is yet to come, and will find no node. */
    if (self->world && self->handle.id && !world->client &&
        gas_actor_exists(world->state, self->handle))
        return;
    if (self->world && self->handle.id) retire(self, false);
    if (self->world && self->has_left) delist(self);
}

void release_actors(gd_world *world) {
    while (world->actor_count) {
        gd_actor *actor = world->actors[world->actor_count - 1];
        delist(actor);
        actor->has_left = true;
        object unowned = actor->is_unshown ? as_object(&actor->scene) : NULL;
        if (unowned) godot.object_destroy(unowned);
    }
}

/* ---- After a restore or a load ---- */

static gas_actor actor_again(const gd_actor *actor) {
    gas_world *state = actor->world->state;
    if (actor->key) return gas_actor_find(state, actor->key);
    const bool is_same = gas_actor_exists(state, actor->handle) &&
                         !gas_actor_key(state, actor->handle) &&
                         gas_template_of(state, actor->handle).id == actor->made_of;
    return is_same ? actor->handle : (gas_actor){0};
}

/* The game's own nodes stay in the tree, so nothing else would show that they have no actor. */
static void warn_of_unmatched(gd_actor **roll, const gas_actor *before, size_t count) {
    const value names = empty(TYPE(ARRAY));
    for (size_t i = 0; i < count; i++) {
        if (!before[i].id || roll[i]->handle.id || roll[i]->is_made) continue;
        const value id = id_of(roll[i]);
        append(names, as_bool(id) ? id : actor_get_display_name(roll[i]));
    }
    if (!count_of(names)) return;
    log_problem(format("the save has no actor for these GasActor nodes, which now have none: '%s'. "
                       "A node is matched by its id, or else by its parent's path when it joined. "
                       "Give each a lasting id, or free it, or call its join()",
                       as_text(CALL(join, of_text("', '"), names))),
                NULL, 0, true);
}

void match_again(gd_world *world, bool is_load) {
    size_t count;
    gd_actor **roll = roll_of(world, &count);
    gas_actor *before = scratch(count, sizeof *before);
    gas_actor *after = scratch(count, sizeof *after);
    for (size_t i = 0; i < count; i++) {
        before[i] = roll[i]->handle;
        after[i] = actor_again(roll[i]);
        bind(roll[i], (gas_actor){0});
    }
    for (size_t i = 0; i < count; i++)
        if (!known_node(world, after[i])) bind(roll[i], after[i]);
    if (is_load) warn_of_unmatched(roll, before, count);

    /* Scripts run from here on, and may restore again. */
    const uint64_t epoch = world->epoch;
    for (size_t i = 0; i < count; i++)
        if (roll[i]->world == world) lead_body(roll[i]);
    for (size_t i = 0; i < count && epoch == world->epoch; i++) {
        if (roll[i]->world != world) continue;
        if (before[i].id && !roll[i]->handle.id) retire(roll[i], false);
        if (!before[i].id && roll[i]->handle.id) EMIT(appeared, roll[i]->base.object, NULL);
    }
    if (!count_of(&world->settings.spawn_scenes)) return;
    for (gas_actor next = {0}; (next = gas_actor_next(world->state, next)).id;) {
        gd_actor *node = gas_template_of(world->state, next).id ? node_of(world, next) : NULL;
        if (node) show(node);
    }
}

/* ---- The node ---- */

/** func GasActor.exists() -> bool
 * Whether it has an actor now. It has none once that is destroyed or, on a client, until the server
 * has sent it. This gives no error. */
bool actor_exists(gd_actor *self) {
    gd_world *found = self->world || self->has_left || godot.is_editor ? NULL : world_for(self);
    if (found) join(self, found);
    return self->world && self->handle.id && gas_actor_exists(self->world->state, self->handle);
}

/** property GasActor.world: GasWorld
 * The world that it has joined, or [code]null[/code]. */
value actor_get_world(gd_actor *self) {
    actor_exists(self);
    return of_instance(self->world);
}

/** property GasActor.display_name: String
 * What errors, logs and the debugger call it: its [member id], its template, or its parent's name.
 */
value actor_get_display_name(gd_actor *self) {
    if (as_bool(&self->settings.id)) return &self->settings.id;
    if (self->made_of && self->world) return actor_get_template(self);
    const value node = of_instance(self);
    const value parent = CALL(get_parent, node);
    const bool is_own = !as_object(parent) || instance_in(parent, &WORLD_CLASS);
    return GET(name, is_own ? node : parent);
}

/** property GasActor.template: StringName
 * What it was spawned from, or empty. */
value actor_get_template(gd_actor *self) {
    if (!self->handle.id || !gas_actor_exists(self->world->state, self->handle))
        return self->world ? name_of_id(self->world->content, self->made_of) : NIL;
    return name_of_id(self->world->content, gas_template_of(self->world->state, self->handle).id);
}

void actor_notify(gd_actor *self, int32_t what) {
    if (godot.is_editor) return;
    switch (what) {
    case GODOT_NOTIFICATION_ENTER_TREE:
        if (self->world && self->world->state) take_body(self);
        if (self->is_made) lead_body(self);
        break;
    case GODOT_NOTIFICATION_READY:
        actor_setting_changed(self, NAME(takes_input));
        if (!self->world && !self->has_left) join(self, world_for(self));
        break;
    case GODOT_NOTIFICATION_EXIT_TREE:
        drop_body(self);
        break;
    case GODOT_NOTIFICATION_PREDELETE:
        self->has_left = true;
        if (self->world) depart(self);
        break;
    default:
        break;
    }
}

void actor_setting_changed(gd_actor *self, string_name setting) {
    if (godot.is_editor) return;
    if (same(setting, NAME(takes_input))) {
        CALL(set_process_unhandled_input, of_instance(self), of_bool(self->settings.takes_input));
        check_held_inputs(self);
    }
    if (!self->handle.id) return;
    if (same(setting, NAME(peer_id))) assign_player(self);
    if (same(setting, NAME(radius))) self->is_placed = false;
    if (same(setting, NAME(team)))
        settle(self->world, gas_set_team(self->world->state, self->handle,
                                         gas_team_named(as_text(&self->settings.team))));
}

void actor_dispose(gd_actor *self) {
    keep(&self->scene, NIL);
    keep(&self->held, NIL);
}
