/* Saves, snapshots and hashes.
 *
 * A restore or a load gives no notices, yet a health bar that is connected to a signal must follow
 * it. So what the actors' signals have told is noted first, and the difference is emitted after. */
#include "structs.h"

/** signal GasWorld.restored()
 * It has been restored or loaded. Its actors have already emitted what that has changed of their
 * attributes, tags and cues. */

/* ---- Telling the difference ---- */

enum { TOLD_NODE, TOLD_VALUES, TOLD_TAGS, TOLD_CUES };

static bool is_followed(const gd_actor *actor) {
    object node = actor->base.object;
    return IS_HEARD(attribute_changed, node) || IS_HEARD(tag_added, node) ||
           IS_HEARD(tag_removed, node) || IS_HEARD(cue_added, node) || IS_HEARD(cue_removed, node);
}

static value picture_of(gd_actor *actor) {
    const bool exists = actor->handle.id && gas_actor_exists(actor->world->state, actor->handle);
    const value picture = empty(TYPE(ARRAY));
    append(picture, of_instance(actor));
    append(picture, exists ? values_of(actor->world, actor->handle) : empty(TYPE(DICTIONARY)));
    append(picture, exists ? tags_of(actor->world, actor->handle) : empty(TYPE(ARRAY)));
    const value names = empty(TYPE(ARRAY));
    size_t count = 0;
    const gas_cue *cues = exists ? cues_of(actor->world, actor->handle, &count) : NULL;
    for (size_t i = 0; i < count; i++)
        append(names, name_of_tag(actor->world->content, cues[i].tag));
    append(picture, names);
    return picture;
}

/* Takes one of it out of the list, and says whether there was one. */
static bool take_from(value list, value item) {
    const bool has = as_bool(CALL(has, list, item));
    if (has) CALL(erase, list, item);
    return has;
}

static void emit_cue_differences(gd_actor *actor, value old) {
    gd_world *world = actor->world;
    const value added = empty(TYPE(ARRAY));
    size_t count = 0;
    const gas_cue *cues = actor->handle.id ? cues_of(world, actor->handle, &count) : NULL;
    for (size_t i = 0; i < count; i++) {
        const value cue = name_of_tag(world->content, cues[i].tag);
        if (take_from(old, cue)) continue;
        append(added, cue);
        append(added, of_actor(world, cues[i].source));
        append(added, of_real(cues[i].magnitude));
    }
    for (size_t i = 0; i < count_of(old); i++)
        EMIT(cue_removed, actor->base.object, item_of(old, i));
    for (size_t i = 0; i < count_of(added); i += 3)
        EMIT(cue_added, actor->base.object, item_of(added, i), item_of(added, i + 1),
             item_of(added, i + 2));
}

static void emit_differences(value old) {
    gd_actor *actor = instance_in(item_of(old, TOLD_NODE), &ACTOR_CLASS);
    if (!actor || !actor->world) return;
    const value now = picture_of(actor);
    emit_cue_differences(actor, item_of(old, TOLD_CUES));

    const value old_tags = item_of(old, TOLD_TAGS);
    const value tags = item_of(now, TOLD_TAGS);
    for (size_t i = 0; i < count_of(old_tags); i++)
        if (!take_from(tags, item_of(old_tags, i)))
            EMIT(tag_removed, actor->base.object, item_of(old_tags, i));
    for (size_t i = 0; i < count_of(tags); i++)
        EMIT(tag_added, actor->base.object, item_of(tags, i));

    const value values = item_of(now, TOLD_VALUES);
    const value names = CALL(keys, values);
    for (size_t i = 0; i < count_of(names); i++) {
        const value attribute = item_of(names, i);
        const double was = as_real(at(item_of(old, TOLD_VALUES), attribute));
        if (as_real(at(values, attribute)) != was)
            EMIT(attribute_changed, actor->base.object, attribute, at(values, attribute),
                 of_real(was));
    }
}

/* Brings the world up to date, so that it has all that the game has done. */
static bool use_whole(gd_world *world) {
    if (!use_world(world)) return false;
    if (world->callbacks)
        return fail(world, "a GasWorld cannot be saved, loaded or restored inside an ability, a "
                           "command or the signal ticked; use call_deferred");
    for_each_actor(world, follow_body);
    return world->base.object;
}

value before_jump(gd_world *world) {
    if (!use_whole(world)) return NULL;
    emit_notices(world);
    const value told = empty(TYPE(ARRAY));
    for (size_t i = 0; i < world->actor_count; i++) {
        const scope opened = open_scope();
        if (is_followed(world->actors[i])) append(told, picture_of(world->actors[i]));
        close_scope(opened);
    }
    return told;
}

int64_t after_jump(gd_world *world, value told, gas_status status, bool is_load) {
    if (status != GAS_OK) return settle_as_error(world, status);
    /* A load of changed content gives notices, which would say again what the difference does. */
    gas_take_notices(world->state);
    const bool was_signalling = world->is_signalling;
    const uint64_t epoch = ++world->epoch;
    world->is_signalling = true;
    match_again(world, is_load);
    for (size_t i = 0, count = count_of(told); i < count && epoch == world->epoch; i++) {
        const scope opened = open_scope();
        emit_differences(item_of(told, i));
        close_scope(opened);
    }
    world->is_signalling = was_signalling;
    EMIT(restored, world->base.object, NULL);
    return settle_as_error(world, GAS_OK);
}

/* ---- Saves ---- */

static value bytes_of(gas_blob *blob) {
    const value bytes = of_bytes(blob->data, blob->size);
    gas_blob_free(blob);
    return bytes;
}

static void warn_of_loss(const gas_problem *problem, void *user) {
    (void)user;
    if (problem->warning) log_problem(problem->text, NULL, 0, true);
}

static gas_load_desc load_desc(bool drop_unknown) {
    return (gas_load_desc){.drop_unknown = drop_unknown, .reporter = {warn_of_loss, NULL}};
}

/** func GasWorld.save_to_bytes() -> PackedByteArray
 * Its whole state, with abilities in mid-cast. The bytes open on any platform, in C and in C#, and
 * after a patch of the content. They are empty on failure. Nodes are not in them: see
 * [member GasActor.id]. */
value world_save_to_bytes(gd_world *self) {
    gas_blob save = {0};
    if (use_whole(self)) gas_save_world(self->state, &save);
    return bytes_of(&save);
}

/** func GasWorld.load_from_bytes(bytes: PackedByteArray, drop_unknown: bool = false) -> Error
 * Replaces its whole state, or else changes nothing. Each [GasActor] takes the saved actor of its
 * [member GasActor.id], and its parent is put where that was. A warning names the nodes that have no
 * saved actor, and each of those emits [signal GasActor.disappeared]. Inputs that are no longer down are
 * released. Something in the save that the content no longer has fails the load, unless
 * [param drop_unknown] is set. */
int64_t world_load_from_bytes(gd_world *self, value bytes, bool drop_unknown) {
    const value told = before_jump(self);
    if (!told) return GODOT_ERR_BUSY;
    size_t size;
    const void *save = as_bytes(bytes, &size);
    const gas_load_desc desc = load_desc(drop_unknown);
    const int64_t result =
        after_jump(self, told, gas_load_world(self->state, save, size, &desc), true);
    if (result == GODOT_OK) for_each_actor(self, restate_held_inputs);
    settle(self, GAS_OK);
    return result;
}

/** func GasWorld.save_to_file(path: String) -> Error
 * Writes [method save_to_bytes] to a path such as [code]user://slot1.gsave[/code]. Whatever goes
 * wrong, the file has either all of its old bytes or all of the new. */
int64_t world_save_to_file(gd_world *self, value path) {
    if (!use_whole(self)) return GODOT_ERR_BUSY;
    const bool is_relative = as_bool(CALL(is_relative_path, path));
    const value whole = is_relative ? CALL(path_join, of_text("res://"), path) : path;
    const value own = CALL(globalize_path, SINGLETON(ProjectSettings), whole);
    return settle_as_error(self, gas_save_to_path(self->state, as_text(own)));
}

/** func GasWorld.load_from_file(path: String, drop_unknown: bool = false) -> Error
 * Reads a file for [method load_from_bytes]. */
int64_t world_load_from_file(gd_world *self, value path, bool drop_unknown) {
    const value bytes = bytes_at(path);
    if (type_of(bytes) != TYPE(NIL)) return world_load_from_bytes(self, bytes, drop_unknown);
    fail(self, format("%s: there is no such file, or it cannot be read", as_text(path)));
    return GODOT_ERR_FILE_NOT_FOUND;
}

/** func GasActor.save_to_bytes() -> PackedByteArray
 * This actor alone, with its effects, cooldowns and runs, as to carry it to another world. */
value actor_save_to_bytes(gd_actor *self) {
    gas_blob save = {0};
    if (use_actor(self) && use_whole(self->world) && self->world)
        gas_save_actor(self->world->state, self->handle, &save);
    return bytes_of(&save);
}

/** func GasActor.load_from_bytes(bytes: PackedByteArray, drop_unknown: bool = false) -> Error
 * Replaces this actor with a saved one, which takes this one's [member id]. */
int64_t actor_load_from_bytes(gd_actor *self, value bytes, bool drop_unknown) {
    if (!use_actor(self)) return GODOT_ERR_DOES_NOT_EXIST;
    gd_world *world = self->world;
    if (!self->key) {
        fail(world, "a spawned actor has no id, so it cannot be replaced by a saved one");
        return GODOT_FAILED;
    }
    const value told = before_jump(world);
    if (!told) return GODOT_ERR_BUSY;
    size_t size;
    const void *save = as_bytes(bytes, &size);
    gas_load_desc desc = load_desc(drop_unknown);
    desc.key = self->key;
    const bool is_loaded = gas_load_actor(world->state, save, size, &desc).id;
    const int64_t result =
        after_jump(world, told, is_loaded ? GAS_OK : gas_world_error(world->state)->status, true);
    if (is_loaded) restate_held_inputs(self);
    settle(world, GAS_OK);
    return result;
}

/* ---- Snapshots ---- */

/** class GasSnapshot extends RefCounted [abstract]
 * A world's whole state, in memory, for rolling back.
 *
 * [method GasWorld.take_snapshot] makes one. It is of no use once the content has been reloaded. */

void snapshot_dispose(gd_snapshot *self) {
    if (self->state) gas_snapshot_destroy(self->state);
    release_content(self->content);
}

static gd_snapshot *use_snapshot(gd_world *world, value given) {
    gd_snapshot *snapshot = instance_in(given, &SNAPSHOT_CLASS);
    if (snapshot && snapshot->state && snapshot->content == world->content) return snapshot;
    fail(world, snapshot ? "the GasSnapshot is of another GasWorld, or from before a reload"
                         : format("expected a GasSnapshot, and got %s", type_name_of(given)));
    return NULL;
}

/** func GasWorld.take_snapshot(reuse: Variant = null) -> GasSnapshot
 * Copies its state. Given an older snapshot to reuse, it copies only the actors that have changed,
 * and gives that one back. */
value world_take_snapshot(gd_world *self, value reuse) {
    if (!use_whole(self)) return NIL;
    if (type_of(reuse) == TYPE(NIL) || (type_of(reuse) == TYPE(OBJECT) && !as_object(reuse))) {
        gd_snapshot *made = new_instance(&SNAPSHOT_CLASS);
        made->state = gas_snapshot_create(self->state);
        made->content = self->content;
        made->content->users++;
        return made->state ? of_instance(made) : NIL;
    }
    const gd_snapshot *old = use_snapshot(self, reuse);
    return old && gas_snapshot_take(self->state, old->state) == GAS_OK ? reuse : NIL;
}

/** func GasWorld.restore(snapshot: Variant) -> Error
 * Goes back to a [GasSnapshot]. Parents are put where their actors were, and the scenes of
 * [member spawn_scenes] are added and freed to match. */
int64_t world_restore(gd_world *self, value snapshot) {
    const value told = before_jump(self);
    if (!told) return GODOT_ERR_BUSY;
    const gd_snapshot *found = use_snapshot(self, snapshot);
    if (!found) return GODOT_ERR_INVALID_PARAMETER;
    return after_jump(self, told, gas_restore(self->state, found->state), false);
}

/** func GasWorld.get_state_hash() -> int
 * A hash of its whole state. The same calls give the same one on every machine, and in C. */
int64_t world_get_state_hash(gd_world *self) {
    return use_whole(self) ? (int64_t)gas_world_hash(self->state) : 0;
}

static void run_step(gas_world *state, void *step) {
    (void)state;
    CALL(call, step);
}

/** func GasWorld.sync_test(step: Callable) -> Error
 * Calls [param step], rolls back, and calls it again. If the two end differently, then some state
 * lives outside the world, such as in an autoload or in [method @GlobalScope.randf], and the error
 * names the first field that differs. Signals wait until it is over.
 * [codeblock]
 * world.sync_test(func():
 *     hero.activate("Fireball", orc)
 *     world.advance(1.0))
 * [/codeblock] */
int64_t world_sync_test(gd_world *self, value step) {
    if (!use_whole(self)) return GODOT_ERR_BUSY;
    if (!as_bool(CALL(is_valid, step))) {
        fail(self, "sync_test needs a Callable that can be called");
        return GODOT_ERR_INVALID_PARAMETER;
    }
    emit_notices(self);
    self->callbacks++;
    const gas_status status = gas_sync_test(self->state, run_step, (void *)step);
    self->callbacks--;
    for_each_actor(self, lead_body);
    const int64_t result = settle_as_error(self, status);
    if (!self->is_signalling) retire_absent(self, false);
    return result;
}
