#include "world/loops.h"

/* A victim's own script may go round a few times, as an ability that waits twice does. */
enum { LAPS_FOR_EACH_NEW_REACTION = 4 };

typedef struct standing {
    uint32_t depth; /* Since its last new ancestor: 0 if it is new itself. */
    bool looping;
} standing;

typedef struct sighting {
    const gasi_reaction_kind *kind; /* NULL in an empty place. */
    const gasi_def *def;
    uint64_t actor;
} sighting;

/* It is all in scratch memory, and so lasts for one chain. */
struct gasi_loop_watch {
    standing *standings; /* By place in the queue. */
    size_t standing_capacity;
    size_t judged;
    size_t new_reactions;
    size_t looping_reactions;
    bool too_many;
    sighting *seen; /* A hash set, with linear probing. */
    size_t seen_capacity;
    size_t seen_count;
};

static void do_nothing(gas_world *world, const gasi_reaction *reaction) {
    (void)world, (void)reaction;
}

/* It only marks a place in the queue, so that a chain that is never judged keeps no other record.
 */
static const gasi_reaction_kind BIRTH = {.run = do_nothing, .drop = do_nothing};

void gasi_note_birth(gas_world *world, gasi_actor *actor) {
    gasi_queue(world, &BIRTH, NULL, actor, NULL, NULL);
}

/* ---- What has been seen ---- */

/* Where it is, or the empty place where it would go. */
static sighting *place_of(const gasi_loop_watch *watch, sighting wanted) {
    const uint64_t code = gasi_hash_add((uintptr_t)wanted.kind, (uintptr_t)wanted.def);
    for (uint64_t i = gasi_hash_add(code, wanted.actor);; i++) {
        sighting *at = &watch->seen[i & (watch->seen_capacity - 1)];
        if (!at->kind ||
            (at->kind == wanted.kind && at->def == wanted.def && at->actor == wanted.actor))
            return at;
    }
}

static bool make_room_to_see(gas_world *world, gasi_loop_watch *watch) {
    const sighting *old = watch->seen;
    const size_t old_capacity = watch->seen_capacity;
    if (watch->seen_count + GASI_REACTION_ACTORS < old_capacity / 4 * 3) return true;
    watch->seen_capacity = old_capacity ? 2 * old_capacity : 64;
    watch->seen = gasi_arena_zeroed(&world->scratch, watch->seen_capacity, sizeof(sighting));
    if (!watch->seen) return false;
    for (size_t i = 0; i < old_capacity; i++)
        if (old[i].kind) *place_of(watch, old[i]) = old[i];
    return true;
}

/* Says whether this is the first time. */
static bool see(gasi_loop_watch *watch, sighting seen) {
    sighting *place = place_of(watch, seen);
    if (place->kind) return false;
    *place = seen;
    watch->seen_count++;
    return true;
}

static bool is_new(gas_world *world, gasi_loop_watch *watch, const gasi_reaction *reaction) {
    gas_actor actors[GASI_REACTION_ACTORS] = {{0}};
    if (reaction->actor) actors[0] = reaction->actor->handle;
    if (reaction->kind->list_actors) reaction->kind->list_actors(world, reaction, actors);
    bool first = false;
    for (size_t i = 0; i < GASI_REACTION_ACTORS; i++) {
        if (i && !actors[i].id) continue;
        const bool newborn = place_of(watch, (sighting){&BIRTH, NULL, actors[i].id})->kind;
        if (!newborn && see(watch, (sighting){reaction->kind, reaction->def, actors[i].id}))
            first = true;
    }
    return first && reaction->kind != &BIRTH;
}

/* ---- Judging ---- */

/* Looks at this many of its ancestors. */
static bool has_come_round(const gasi_reaction *queue, const gasi_reaction *reaction,
                           uint32_t ancestors) {
    for (uint32_t place = reaction->parent; place && ancestors; ancestors--) {
        const gasi_reaction *ancestor = &queue[place - 1];
        if (ancestor->kind == reaction->kind && ancestor->def == reaction->def) return true;
        place = ancestor->parent;
    }
    return false;
}

static standing standing_of(gas_world *world, gasi_loop_watch *watch,
                            const gasi_reaction *reaction) {
    if (is_new(world, watch, reaction)) return (standing){0};
    if (reaction->kind == &BIRTH) return (standing){.depth = 1};
    const standing parent =
        reaction->parent ? watch->standings[reaction->parent - 1] : (standing){0};
    const uint32_t depth = parent.depth + 1;
    return (standing){depth, parent.looping || has_come_round(world->queue.items, reaction, depth)};
}

static bool make_room_to_judge(gas_world *world, gasi_loop_watch *watch) {
    if (watch->standing_capacity >= world->queue.count) return true;
    standing *larger = gasi_arena_zeroed(&world->scratch, world->queue.capacity, sizeof *larger);
    if (!larger) return false;
    if (watch->judged) memcpy(larger, watch->standings, watch->judged * sizeof *larger);
    watch->standings = larger;
    watch->standing_capacity = world->queue.capacity;
    return true;
}

/* A reaction counts from when it is queued, so a loop that multiplies is cut before its turn. */
static bool judge_newcomers(gas_world *world, gasi_loop_watch *watch) {
    if (!make_room_to_judge(world, watch)) return false;
    for (; watch->judged < world->queue.count; watch->judged++) {
        if (!make_room_to_see(world, watch)) return false;
        const standing found =
            standing_of(world, watch, (gasi_reaction *)world->queue.items + watch->judged);
        watch->standings[watch->judged] = found;
        watch->new_reactions += !found.depth;
        watch->looping_reactions += found.looping;
    }
    const uint64_t allowed =
        world->desc.max_chain_count + (uint64_t)LAPS_FOR_EACH_NEW_REACTION * watch->new_reactions;
    if (watch->looping_reactions > allowed) watch->too_many = true;
    return true;
}

gasi_verdict gasi_judge_reaction(gas_world *world, gasi_loop_watch **kept) {
    if (!*kept) *kept = gasi_arena_zeroed(&world->scratch, 1, sizeof **kept);
    gasi_loop_watch *watch = *kept;
    if (!watch || !judge_newcomers(world, watch)) {
        gasi_no_memory(world);
        return GASI_MAY_RUN;
    }
    const standing found = watch->standings[world->chain.current - 1];
    if (found.depth >= world->desc.max_chain_depth) return GASI_TOO_DEEP;
    return found.looping && watch->too_many ? GASI_TOO_MANY : GASI_MAY_RUN;
}

/* ---- Breeding ---- */

enum { HELD_FOR_EACH_ACTOR = 10, WIDE = 10 };

static const char *plural_of(unsigned list) {
    return list == GASI_RUNS ? "runs" : "effects";
}

bool gasi_holds_too_many(gas_world *world, const gasi_actor *actor, unsigned list,
                         const gasi_def *def) {
    /* A burst of events may start a run each, and those may all end at once. */
    const uint64_t base = (uint64_t)world->desc.max_chain_count * (list == GASI_RUNS ? WIDE : 1);
    const uint64_t most = base + (uint64_t)HELD_FOR_EACH_ACTOR * world->root.actor_count;
    if (gasi_count(world, actor, list) < most) return false;
    gasi_runaway(world,
                 "%s '%s' was cut: its actor has %u %s, which is all that max_chain_count allows; "
                 "look for something that makes more of itself",
                 gas_kind_name(def->kind), def->name, (unsigned)gasi_count(world, actor, list),
                 plural_of(list));
    return true;
}

bool gasi_is_flooded_by(gas_world *world, const gasi_actor *actor, unsigned list,
                        const gasi_def *def) {
    const uint64_t limit = world->desc.max_chain_count;
    if (world->queue.count - world->chain.current <= WIDE * limit ||
        gasi_count(world, actor, list) <= limit / WIDE)
        return false;
    gasi_runaway(
        world,
        "a trigger of %s '%s' was cut: its actor has %u %s, and more reactions are waiting "
        "than max_chain_count allows; look for something that makes more of itself",
        gas_kind_name(def->kind), def->name, (unsigned)gasi_count(world, actor, list),
        plural_of(list));
    return true;
}

bool gasi_is_overrun_by(gas_world *world, const gasi_def *def) {
    if (world->root.actor_count < (uint64_t)WIDE * world->desc.max_chain_count) return false;
    gasi_runaway(world,
                 "a spawn of %s '%s' by a spawned actor was cut: the world has %u actors, which is "
                 "all that max_chain_count allows; give it a `limit`",
                 gas_kind_name(def->kind), def->name, (unsigned)world->root.actor_count);
    return true;
}
