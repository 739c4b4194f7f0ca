#include "abilities/retiming.h"

#include "abilities/payment.h"
#include "abilities/specs.h"
#include "abilities/tasks/tasks.h"
#include "effects/active.h"
#include "effects/work.h"
#include "world/journal.h"

static bool spec_passes(const gas_world *world, const gasi_ability_spec *spec,
                        gasi_ability_filter filter) {
    return (!filter.ability || spec->record.def == filter.ability->def.id) &&
           (!filter.tags || gasi_ability_spec_matches(world, spec, filter.tags));
}

static gasi_actor *use_actor_and_tags(gas_world *world, gas_actor actor, const gas_query *tags) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    return owner && (!tags || gasi_use_query(world, tags)) ? owner : NULL;
}

/* ---- Cooldowns ---- */

static bool ability_has(const void *def, gas_tag range) {
    return gasi_tags_has(((const gasi_def *)def)->tags, range);
}

static bool ability_passes(const gasi_ability_def *def, gasi_ability_filter filter) {
    return (!filter.ability || def == filter.ability) &&
           (!filter.tags || gasi_query_test(filter.tags, ability_has, def));
}

/* It is ranked as the longest of the effects that cool it. One that is ready is the newest. */
static void offer_cooldown(gasi_picks *picks, const gas_world *world, const gasi_actor *actor,
                           const gasi_ability_def *def, bool with_ready) {
    for (size_t i = 0; i < picks->count; i++)
        if (picks->items[i].item == def) return;
    gasi_candidate candidate = {def, UINT64_MAX, 0, 0};
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const gas_time left = gasi_time_left(world, actor, &effect->expiry);
        if (gasi_cools(world, effect, def) && gasi_longer(left, candidate.left) == left)
            candidate = (gasi_candidate){def, effect->instance.record.serial, left,
                                         effect->instance.stacks};
    }
    if (candidate.stacks || (with_ready && def->cooldown)) gasi_offer_pick(picks, candidate);
}

gasi_picks gasi_pick_cooldowns(gas_world *world, const gasi_actor *actor,
                               gasi_ability_filter filter, bool with_ready, gas_pick_order order,
                               size_t limit) {
    const size_t most =
        gasi_count(world, actor, GASI_SPECS) + gasi_count(world, actor, GASI_EFFECTS) + 1;
    gasi_picks picks = gasi_begin_picks(world, order, most);
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec_passes(world, spec, filter))
            offer_cooldown(&picks, world, actor, gasi_ability_of(world, &spec->record), with_ready);

    /* A cooldown outlasts its grant, and an ability that is named need not have one. */
    GASI_EACH(gasi_instance, effect, world, actor, GASI_EFFECTS) {
        if (!effect->ability || !gasi_effect_def_of(world, effect)->bypass ||
            gasi_spec_for(world, actor, effect->ability))
            continue;
        const gasi_ability_def *def = gasi_def_at(world->defs, GAS_KIND_ABILITY, effect->ability);
        if (ability_passes(def, filter)) offer_cooldown(&picks, world, actor, def, false);
    }
    if (filter.ability && !filter.tags)
        offer_cooldown(&picks, world, actor, filter.ability, with_ready);
    gasi_finish_picks(&picks, limit);
    return picks;
}

static bool cools_any(const gas_world *world, const gasi_effect *effect, gasi_picks abilities) {
    for (size_t i = 0; i < abilities.count; i++)
        if (gasi_cools(world, effect, abilities.items[i].item)) return true;
    return false;
}

static bool has_cooling_effect(const gas_world *world, const gasi_actor *actor,
                               const gasi_ability_def *def) {
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS)
        if (gasi_cools(world, effect, def)) return true;
    return false;
}

/* Unlike one expiry, a reset ends all of its stacks. */
static void retime_cooling(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                           gas_retiming how, gas_time time) {
    const gas_time had = gasi_time_left(world, actor, &effect->expiry);
    const gas_time left = gasi_retimed(had, how, time);
    if (!left && how != GAS_RETIME_BY) {
        gasi_remove_effect(world, actor, effect, GAS_EXPIRED);
        return;
    }
    gasi_set_time_left(world, actor, effect, left);
    gasi_finish_work(world);
}

/* It goes by effects, so that one which several abilities share is changed once. */
void gasi_retime_cooldowns(gas_world *world, gasi_actor *actor, gasi_picks abilities,
                           gas_retiming how, gas_time time) {
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS)
        if (cools_any(world, effect, abilities)) retime_cooling(world, actor, effect, how, time);
    for (size_t i = 0; gasi_starts_cooldowns(how, time) && i < abilities.count; i++) {
        const gasi_ability_def *def = abilities.items[i].item;
        if (def->cooldown && !has_cooling_effect(world, actor, def))
            gasi_start_cooldown(world, actor, def, 1, time);
    }
}

static const gasi_ability_def *use_ability(gas_world *world, gas_actor actor, gas_ability ability,
                                           gasi_actor **owner) {
    *owner = gasi_use_actor(world, actor);
    return *owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
}

static void retime_one(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                       gas_retiming how, gas_time time) {
    gasi_pick only = {.item = (void *)def};
    gasi_retime_cooldowns(world, actor, (gasi_picks){.items = &only, .count = 1}, how, time);
}

gas_cooldown gas_cooldown_of(gas_world *world, gas_actor actor, gas_ability ability) {
    gasi_actor *owner;
    const gasi_ability_def *def = use_ability(world, actor, ability, &owner);
    return def ? gasi_cooldown_of(world, owner, def) : (gas_cooldown){0, 0};
}

gas_status gas_set_cooldown(gas_world *world, gas_actor actor, gas_ability ability, gas_time left) {
    gasi_actor *owner;
    const gasi_ability_def *def = use_ability(world, actor, ability, &owner);
    if (!def || !gasi_use_duration(world, left, "the time left")) return gasi_status(world);
    if (left && !def->cooldown)
        return gasi_fail(world, GAS_ERROR_INVALID, "ability '%s' has no cooldown to set",
                         def->def.name);
    if (!gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_COOLDOWN, actor, ability.id, .time = left);
    retime_one(world, owner, def, GAS_RETIME_TO, left);
    return gasi_end(world, GAS_OK);
}

gas_status gas_shift_cooldown(gas_world *world, gas_actor actor, gas_ability ability, gas_time by) {
    gasi_actor *owner;
    const gasi_ability_def *def = use_ability(world, actor, ability, &owner);
    if (!def || !gasi_use_shift(world, by) || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SHIFT_COOLDOWN, actor, ability.id, .time = by);
    retime_one(world, owner, def, GAS_RETIME_BY, by);
    return gasi_end(world, GAS_OK);
}

size_t gas_pick_cooldowns(gas_world *world, gas_actor actor, const gas_query *tags,
                          gas_pick_order order, gas_ability *picked, size_t limit) {
    const gasi_actor *owner = use_actor_and_tags(world, actor, tags);
    if (!owner || !gasi_use_picking(world, order, picked, limit)) return 0;
    const gasi_picks picks =
        gasi_pick_cooldowns(world, owner, (gasi_ability_filter){NULL, tags}, false, order, limit);
    for (size_t i = 0; i < picks.count; i++)
        picked[i].id = ((const gasi_def *)picks.items[i].item)->handle;
    gasi_done_reading(world);
    return picks.count;
}

size_t gas_retime_cooldowns(gas_world *world, gas_actor actor, const gas_query *tags,
                            gas_retiming how, gas_time time) {
    gasi_actor *owner = use_actor_and_tags(world, actor, tags);
    if (!owner || !gasi_use_retiming(world, how, time) || !gasi_begin(world, owner)) return 0;
    GASI_RECORD(world, GASI_DO_RETIME_COOLDOWNS, actor, .query = tags, .count = how, .time = time);
    const gasi_picks picks =
        gasi_pick_cooldowns(world, owner, (gasi_ability_filter){NULL, tags},
                            gasi_starts_cooldowns(how, time), GAS_OLDEST_FIRST, SIZE_MAX);
    gasi_retime_cooldowns(world, owner, picks, how, time);
    gasi_end(world, GAS_OK);
    return picks.count;
}

/* ---- Waits ---- */

/* Other kinds of task use their timer for their own ends. */
static bool waits_for_time(const gas_world *world, const gasi_task *task, const gasi_run *run) {
    if (task->run != run->record.serial || task->wake.phase == GASI_STOPPED) return false;
    const gasi_def *kind = &gasi_kind_of(world, task)->def;
    return kind == gasi_built_in_def(world->defs, GASI_TASK_DELAY) ||
           kind == gasi_built_in_def(world->defs, GASI_TASK_REPEAT);
}

gas_time gasi_wait_left(const gas_world *world, const gasi_actor *actor, const gasi_run *run) {
    gas_time first = GAS_FOREVER;
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS)
        if (waits_for_time(world, task, run))
            first =
                gasi_retimed(first, GAS_RETIME_AT_MOST, gasi_time_left(world, actor, &task->wake));
    return first;
}

gasi_picks gasi_pick_waits(gas_world *world, const gasi_actor *actor, gasi_ability_filter filter,
                           gas_pick_order order, size_t limit) {
    gasi_picks picks = gasi_begin_picks(world, order, gasi_count(world, actor, GASI_RUNS));
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS) {
        const gas_time left = gasi_wait_left(world, actor, run);
        if (left != GAS_FOREVER && spec_passes(world, gasi_spec_of_run(world, run), filter))
            gasi_offer_pick(&picks, (gasi_candidate){run, run->record.serial, left, 1});
    }
    gasi_finish_picks(&picks, limit);
    return picks;
}

void gasi_retime_run(gas_world *world, gasi_actor *actor, const gasi_run *run, gas_retiming how,
                     gas_time time) {
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        if (!waits_for_time(world, task, run)) continue;
        const gas_time had = gasi_time_left(world, actor, &task->wake);
        const gas_time left = gasi_retimed(had, how, time);
        if (left == had) continue;
        const uint32_t clock = task->wake.clock;
        gasi_task_call call = gasi_call_of(world, actor, task);
        gasi_touch(world, actor);
        gas_task_sleep(&call.shown, (gas_clock){gasi_handle_at(world->defs, GAS_KIND_CLOCK, clock)},
                       left);
        /* A repeat counts its next interval from when this one was due. */
        if (!left) task->wake.due = gasi_clock_now(world, actor, clock);
    }
}

size_t gas_pick_waits(gas_world *world, gas_actor actor, const gas_query *tags,
                      gas_pick_order order, gas_run *picked, size_t limit) {
    const gasi_actor *owner = use_actor_and_tags(world, actor, tags);
    if (!owner || !gasi_use_picking(world, order, picked, limit)) return 0;
    const gasi_picks picks =
        gasi_pick_waits(world, owner, (gasi_ability_filter){NULL, tags}, order, limit);
    for (size_t i = 0; i < picks.count; i++)
        picked[i] = (gas_run){actor, picks.items[i].serial};
    gasi_done_reading(world);
    return picks.count;
}

gas_time gas_wait_left(gas_world *world, gas_run run) {
    const gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    return found ? gasi_wait_left(world, gasi_owner_of(world, &found->record), found) : GAS_FOREVER;
}

gas_status gas_retime_wait(gas_world *world, gas_run run, gas_retiming how, gas_time time) {
    gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    if (!found || !gasi_use_retiming(world, how, time)) return gasi_status(world);
    if (gas_wait_left(world, run) == GAS_FOREVER)
        return gasi_decline(world, "the run is not waiting for time to pass");
    gasi_actor *owner = gasi_begin_on(world, &found->record);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_RETIME_WAIT, run.actor, .serial = run.serial, .count = how,
                .time = time);
    gasi_retime_run(world, owner, found, how, time);
    return gasi_end(world, GAS_OK);
}
