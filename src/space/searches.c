#include "space/searches.h"

#include "world/formulas/inputs.h"
#include "world/station.h"
#include "world/tag_counts.h"
#include "world/teams.h"

static bool is_excepted(const gas_world *world, const gas_search *search, const gasi_actor *actor) {
    for (size_t i = 0; i < search->except_count; i++)
        if (gasi_actor_of(world, search->except[i]) == actor) return true;
    return false;
}

static bool is_related(const gas_world *world, const gasi_actor *actor, gas_actor to,
                       gas_relation relation) {
    if (!to.id) return true;
    const gasi_actor *other = gasi_actor_of(world, to);
    return other && gasi_relation_of(world, actor, other) == relation;
}

static bool will_do(gas_world *world, const gas_search *search, const gasi_actor *actor) {
    if (!is_related(world, actor, search->enemies_of, GAS_ENEMY) ||
        !is_related(world, actor, search->allies_of, GAS_ALLY) ||
        is_excepted(world, search, actor) ||
        (!search->includes_dead && world->defs->has_deaths &&
         world->defs->modules[GASI_MODULE_EFFECTS]->has_died(world, actor)))
        return false;
    if (!search->condition) return true;
    const gasi_scope scope = gasi_scope_of_actor(world, actor);
    return gasi_holds_in(&scope, actor, search->condition);
}

static void reverse(gas_hits *hits) {
    for (size_t i = 0; i < hits->count / 2; i++) {
        const gasi_ranked_hit first = hits->items[i];
        hits->items[i] = hits->items[hits->count - 1 - i];
        hits->items[hits->count - 1 - i] = first;
    }
}

gas_hits gasi_choose_actors(gas_hits hits, const gas_search *search, gasi_actor_test *accepts,
                            void *user) {
    gas_world *world = hits.world;
    if (search->farthest_first) reverse(&hits);
    size_t kept = 0;
    for (size_t i = 0; i < hits.count && (!search->limit || kept < search->limit); i++) {
        const gas_target *hit = &hits.items[i].target;
        gasi_actor *actor = gasi_actor_of(world, hit->actor);
        if (!actor || !will_do(world, search, actor) || (accepts && !accepts(actor, user)))
            continue;
        if (search->needs_sight && !gasi_can_see(world, search->place.position, hit->point))
            continue;
        hits.items[kept++] = hits.items[i];
    }
    hits.count = kept;
    return hits;
}

gas_hits gasi_search_actors(gas_world *world, const gas_search *search, gasi_actor_test *accepts,
                            void *user) {
    return gasi_choose_actors(gasi_overlap_shape(world, &search->shape, search->place), search,
                              accepts, user);
}

bool gasi_passes_filter(const gas_world *world, const gasi_actor *seeker, const gasi_actor *actor,
                        const gas_query *filter) {
    if (!gasi_is_formula(filter)) return gasi_passes(world, actor, filter);
    gasi_scope scope = gasi_scope_of_actor(world, actor);
    scope.actors[GASI_SOURCE_SIDE] = (gasi_actor *)seeker;
    /* The server filters a client's list again, but could not add to it. */
    return gasi_is_unknown(&scope, filter->formula) || gasi_holds_in(&scope, actor, filter);
}

/* ---- The public calls ---- */

static bool may_search(gas_world *world, const void *list, size_t capacity) {
    return gasi_use_world(world) && gasi_may_run_rules(world) &&
           (!capacity || gasi_use_pointer(world, list, "the list"));
}

static bool use_search(gas_world *world, const gas_search *search) {
    if (!gasi_use_pointer(world, search, "the search") ||
        (search->except_count && !gasi_use_pointer(world, search->except, "the exceptions")) ||
        (search->condition && !gasi_use_condition(world, search->condition)))
        return false;
    const char *fault = gasi_fault_of_shape(&search->shape, search->place);
    const bool has_kind = (unsigned)search->shape.kind <= GAS_SHAPE_RING;
    if (fault) gasi_fail(world, has_kind ? GAS_ERROR_BAD_NUMBER : GAS_ERROR_INVALID, "%s", fault);
    return !fault;
}

gas_hits gasi_search_for_game(gas_world *world, const gas_search *search) {
    if (!may_search(world, NULL, 0) || !use_search(world, search)) return (gas_hits){0};
    world->rules++;
    const gas_hits hits = gasi_search_actors(world, search, NULL, NULL);
    world->rules--;
    return hits;
}

size_t gas_find_actors(gas_world *world, const gas_search *search, gas_target *found,
                       size_t capacity) {
    if (!may_search(world, found, capacity)) return 0;
    const gas_hits hits = gasi_search_for_game(world, search);
    for (size_t i = 0; i < hits.count && i < capacity; i++)
        found[i] = hits.items[i].target;
    gasi_done_reading(world);
    return hits.count;
}

static bool use_path(gas_world *world, gas_vec3 from, gas_vec3 to, float radius) {
    if (!isfinite(gas_vec3_distance(from, to)))
        gasi_fail(world, GAS_ERROR_BAD_NUMBER,
                  "the two points, or the distance between them, are not finite");
    else if (!(radius >= 0 && isfinite(radius)))
        gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the radius is negative, or not finite");
    else
        return true;
    return false;
}

size_t gas_sweep(gas_world *world, gas_vec3 from, gas_vec3 to, float radius, gas_contact *contacts,
                 size_t capacity) {
    if (!may_search(world, contacts, capacity) || !use_path(world, from, to, radius)) return 0;
    const gas_hits hits = gasi_sweep_sphere(world, from, to, radius, GASI_MEETS_ALL);
    for (size_t i = 0; i < hits.count && i < capacity; i++)
        contacts[i] = (gas_contact){hits.items[i].target, hits.items[i].distance};
    gasi_done_reading(world);
    return hits.count;
}

bool gas_sweep_scenery(gas_world *world, gas_vec3 from, gas_vec3 to, float radius,
                       gas_contact *contact) {
    if (!may_search(world, NULL, 0) || !use_path(world, from, to, radius)) return false;
    const gas_hits hits = gasi_sweep_sphere(world, from, to, radius, GASI_MEETS_SCENERY);
    if (hits.count && contact) *contact = (gas_contact){hits.items->target, hits.items->distance};
    gasi_done_reading(world);
    return hits.count;
}

bool gas_can_see(gas_world *world, gas_vec3 from, gas_vec3 to) {
    if (!may_search(world, NULL, 0) || !use_path(world, from, to, 0)) return false;
    const bool is_clear = gasi_can_see(world, from, to);
    gasi_done_reading(world);
    return is_clear;
}
