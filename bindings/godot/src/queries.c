/* What scripts ask of a GasWorld as a whole: its actors, its names, and what is where. */
#include "nodes.h"

/* A search has room for this many at first, and is made again if it finds more. */
enum { USUAL_MOST = 64 };

/** func GasWorld.get_actors() -> Array[GasActor]
 * All of them. One that has no node is given one. */
value world_get_actors(gd_world *self) {
    if (!use_world(self)) return NIL;
    const value list = empty(TYPE(ARRAY));
    for (gas_actor next = {0}; (next = gas_actor_next(self->state, next)).id;) {
        const scope opened = open_scope();
        append(list, of_actor(self, next));
        close_scope(opened);
    }
    return list;
}

/** func GasWorld.find_actor(id: String) -> GasActor
 * The one with that [member GasActor.id], or [code]null[/code]. */
value world_find_actor(gd_world *self, value id) {
    if (!use_world(self)) return NIL;
    return of_actor(self, gas_actor_find(self->state, gas_key_named(as_text(id))));
}

/** func GasWorld.find_actors(search: Dictionary) -> Array[GasActor]
 * The living actors in a shape, nearest first.
 *
 * The shape stands [code]at[/code] a point or an actor, and may have a [code]facing[/code]. With a
 * [code]radius[/code] it is a sphere, which an [code]angle[/code] in degrees makes a cone and an
 * [code]inner_radius[/code] a ring. With a [code]length[/code] and a [code]width[/code] it is a
 * line. The other keys are [code]enemies_of[/code], [code]allies_of[/code], [code]condition[/code]
 * (one that content names), [code]limit[/code], [code]needs_sight[/code] and
 * [code]includes_dead[/code].
 * [codeblock]
 * var foes := world.find_actors({at = hero, radius = 5, enemies_of = hero})
 * [/codeblock] */
value world_find_actors(gd_world *self, value search) {
    gas_search read;
    if (!use_world(self) || !read_search(self, search, (gas_actor){0}, &read)) return NIL;
    gas_target *found;
    size_t count = USUAL_MOST;
    for (size_t room = 0; count > room;) {
        room = count;
        found = scratch(room, sizeof *found);
        count = gas_find_actors(self->state, &read, found, room);
    }
    return of_targets(self, (gas_targets){found, count});
}

/** func GasWorld.can_see(from: Variant, to: Variant) -> bool
 * Whether no scenery lies between two points or actors. */
bool world_can_see(gd_world *self, value from, value to) {
    gas_vec3 start;
    gas_vec3 end;
    return use_world(self) && read_point(self, from, &start) && read_point(self, to, &end) &&
           gas_can_see(self->state, start, end);
}

/** func GasWorld.sweep(from: Variant, to: Variant, radius: float = 0) -> Array[Dictionary]
 * What a sphere, or a ray, meets on its way, up to the first piece of scenery. Each contact has an
 * [code]actor[/code], which is [code]null[/code] for scenery, a [code]position[/code], a
 * [code]normal[/code], and the [code]distance[/code] that it had gone. */
value world_sweep(gd_world *self, value from, value to, double radius) {
    gas_vec3 start;
    gas_vec3 end;
    if (!use_world(self) || !read_point(self, from, &start) || !read_point(self, to, &end))
        return NIL;
    gas_contact *contacts;
    size_t count = USUAL_MOST;
    for (size_t room = 0; count > room;) {
        room = count;
        contacts = scratch(room, sizeof *contacts);
        count = gas_sweep(self->state, start, end, (float)radius, contacts, room);
    }
    const value list = empty(TYPE(ARRAY));
    for (size_t i = 0; i < count; i++) {
        const value contact = empty(TYPE(DICTIONARY));
        PUT(actor, contact, of_actor(self, contacts[i].hit.actor));
        PUT(position, contact, of_point(self, contacts[i].hit.point));
        PUT(normal, contact, of_direction(self, contacts[i].hit.normal));
        PUT(distance, contact, of_real(contacts[i].distance));
        append(list, contact);
    }
    return list;
}

/** func GasWorld.spawn(template: StringName, at: Variant, owner: Variant = null,
 * move: Dictionary = {}) -> GasActor
 * Makes an actor from a template, such as a pickup or a trap. [param move] is its flight, as for
 * [method GasActor.propel]. See [member spawn_scenes]. */
value world_spawn(gd_world *self, string_name from, value place, value owner, value move) {
    const gas_template found = {use_world(self) ? find_id(self, GAS_KIND_TEMPLATE, from) : 0};
    gas_move_desc flight;
    gas_spawn_desc desc = {.move = as_bool(move) ? &flight : NULL};
    if (!found.id || !read_point(self, place, &desc.position) ||
        !read_actor(self, owner, &desc.life.source) || !read_move(self, move, &flight))
        return NIL;
    const gas_actor spawned = gas_spawn(self->state, found, &desc);
    settle(self, GAS_OK);
    return of_actor(self, spawned);
}

/** func GasWorld.get_names(kind: Gas.Kind) -> Array[StringName]
 * All that its content defines of one kind, sorted. */
value world_get_names(gd_world *self, int64_t kind) {
    if (!use_world(self)) return NIL;
    if (kind >= 0 && kind < GAS_KIND_COUNT) return names_of_kind(self->content, (gas_kind)kind);
    fail(self, "get_names needs one of Gas.Kind");
    return NIL;
}

/** func GasWorld.get_tag_names() -> Array[StringName]
 * All the tags that its content defines, sorted. */
value world_get_tag_names(gd_world *self) {
    return use_world(self) ? names_of_kind(self->content, TAGS_KIND) : NIL;
}
