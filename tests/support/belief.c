#include "belief.h"

#include <stdio.h>
#include <stdlib.h>

static void find_fault(belief *mind, const char *what, const char *text) {
    if (!*mind->fault) (void)snprintf(mind->fault, sizeof mind->fault, "%s: %s", what, text);
}

static believed *find(const belief *mind, believed like) {
    for (size_t i = 0; i < mind->count; i++) {
        believed *item = &mind->items[i];
        if (item->kind == like.kind && item->actor == like.actor && item->what == like.what &&
            item->serial == like.serial)
            return item;
    }
    return NULL;
}

static void add(belief *mind, believed item) {
    if (mind->count == mind->capacity) {
        mind->capacity = 2 * mind->capacity + 64;
        believed *larger = realloc(mind->items, mind->capacity * sizeof *larger);
        if (!larger) abort();
        mind->items = larger;
    }
    mind->items[mind->count++] = item;
}

/* Says whether it was there. */
static bool take_out(belief *mind, believed like) {
    believed *item = find(mind, like);
    if (item) *item = mind->items[--mind->count];
    return item;
}

static void forget_actor(belief *mind, gas_actor actor) {
    for (size_t i = mind->count; i--;)
        if (mind->items[i].actor == actor.id) mind->items[i] = mind->items[--mind->count];
}

/* Gives what is wrong with it, or NULL. */
static const char *take_in(belief *mind, const gas_notice *n) {
    const believed actor = {GAS_NOTICE_ACTOR_CREATED, n->actor.id, 0, 0, 0};
    const believed waiting = {GAS_NOTICE_CONFIRMED, 0, n->key, 0, 0};
    const believed tag = {GAS_NOTICE_TAG_ADDED, n->actor.id, n->tag.id, 0, n->value};
    const believed cue = {GAS_NOTICE_CUE_ADDED, n->actor.id, n->tag.id, n->active_effect.serial, 0};
    if (n->predicted) add(mind, waiting);
    switch (n->kind) {
    case GAS_NOTICE_CONFIRMED:
    case GAS_NOTICE_CANCELLED:
        return take_out(mind, waiting) ? NULL : "a verdict on nothing that was predicted";
    case GAS_NOTICE_ACTOR_CREATED:
        if (find(mind, actor)) return "an actor came twice";
        add(mind, actor);
        return NULL;
    case GAS_NOTICE_ACTOR_DESTROYED:
        if (!find(mind, actor)) return "an actor went that had not come";
        forget_actor(mind, n->actor);
        return NULL;
    case GAS_NOTICE_TAG_ADDED:
    case GAS_NOTICE_TAG_COUNT:
    case GAS_NOTICE_TAG_REMOVED:
        if ((find(mind, tag) ? find(mind, tag)->value : 0) != n->old_value)
            return "a tag's count changed from what it was not";
        take_out(mind, tag);
        if (n->value != 0) add(mind, tag);
        return NULL;
    case GAS_NOTICE_CUE_ADDED:
        add(mind, cue);
        return NULL;
    case GAS_NOTICE_CUE_REMOVED:
        return take_out(mind, cue) ? NULL : "a cue stopped that had not started";
    default:
        return NULL;
    }
}

void believe(belief *mind, gas_world *world, gas_notices notices) {
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        const char *fault = take_in(mind, notice);
        char text[200];
        if (fault) gas_notice_text(world, notice, text, sizeof text);
        if (fault) find_fault(mind, fault, text);
    }
}

static size_t count_of(const belief *mind, gas_notice_kind kind, const gas_actor *actor) {
    size_t count = 0;
    for (size_t i = 0; i < mind->count; i++)
        count += mind->items[i].kind == kind && (!actor || mind->items[i].actor == actor->id);
    return count;
}

static void check_actor(belief *mind, gas_world *world, gas_actor actor) {
    const gas_tag_table *table = gas_defs_tags(gas_world_defs(world));
    if (!count_of(mind, GAS_NOTICE_ACTOR_CREATED, &actor))
        find_fault(mind, "an actor came", "the host was not told");
    if (gas_active_cues(world, actor, NULL, 0) != count_of(mind, GAS_NOTICE_CUE_ADDED, &actor))
        find_fault(mind, "an actor's cues", "the host was told of others");
    for (size_t i = 0; i < gas_tag_table_count(table); i++) {
        const gas_tag tag = gas_tag_table_at(table, i);
        const believed like = {GAS_NOTICE_TAG_ADDED, actor.id, tag.id, 0, 0};
        if (gas_has_tag_exact(world, actor, tag) != (find(mind, like) != NULL))
            find_fault(mind, "the host is wrong about a tag", gas_tag_name(table, tag));
    }
}

bool is_borne_out(belief *mind, gas_world *world) {
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
        check_actor(mind, world, actor);
    if (count_of(mind, GAS_NOTICE_ACTOR_CREATED, NULL) != gas_actor_count(world))
        find_fault(mind, "an actor went", "the host was not told");
    return !*mind->fault;
}

size_t predictions_waiting(const belief *mind) {
    return count_of(mind, GAS_NOTICE_CONFIRMED, NULL);
}

void forget_belief(belief *mind) {
    free(mind->items);
    *mind = (belief){0};
}
