/* Finding an actor's effects: by a filter, and then in an order. */
#include "effects/picking.h"

#include "effects/active.h"
#include "effects/periods.h"
#include "world/journal.h"

#include <stdlib.h>

/* ---- Orders ---- */

gasi_picks gasi_begin_picks(gas_world *world, gas_pick_order order, size_t most) {
    return (gasi_picks){gasi_brief_scratch(world, most * sizeof(gasi_pick)), 0, order};
}

/* As an unsigned number, GAS_FOREVER is the longest time. */
static uint64_t rank_of(gasi_candidate candidate, gas_pick_order order) {
    switch (order) {
    case GAS_NEWEST_FIRST:
        return ~candidate.serial;
    case GAS_LEAST_TIME_FIRST:
        return (uint64_t)candidate.left;
    case GAS_MOST_TIME_FIRST:
        return ~(uint64_t)candidate.left;
    case GAS_FEWEST_STACKS_FIRST:
        return candidate.stacks;
    case GAS_MOST_STACKS_FIRST:
        return ~(uint64_t)candidate.stacks;
    default:
        return candidate.serial;
    }
}

/* Abilities that share a cooldown tie in everything, so its place among the offers counts too. */
void gasi_offer_pick(gasi_picks *picks, gasi_candidate candidate) {
    if (!picks->items) return;
    picks->items[picks->count] = (gasi_pick){
        (void *)candidate.item, rank_of(candidate, picks->order), candidate.serial, picks->count};
    picks->count++;
}

static int by_rank(const void *a, const void *b) {
    const gasi_pick *first = a;
    const gasi_pick *second = b;
    if (first->rank != second->rank) return first->rank < second->rank ? -1 : 1;
    if (first->serial != second->serial) return first->serial < second->serial ? -1 : 1;
    return (first->place > second->place) - (first->place < second->place);
}

void gasi_finish_picks(gasi_picks *picks, size_t limit) {
    if (picks->count > 1) qsort(picks->items, picks->count, sizeof *picks->items, by_rank);
    if (picks->count > limit) picks->count = limit;
}

bool gasi_use_picking(gas_world *world, gas_pick_order order, const void *picked, size_t limit) {
    if ((unsigned)order <= GAS_MOST_STACKS_FIRST)
        return !limit || gasi_use_pointer(world, picked, "the list to fill");
    gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_pick_order", (int)order);
    return false;
}

/* ---- Times ---- */

gas_time gasi_retimed(gas_time left, gas_retiming how, gas_time time) {
    if (how == GAS_RETIME_TO) return time;
    if (how == GAS_RETIME_AT_LEAST) return gasi_longer(left, time);
    if (how == GAS_RETIME_AT_MOST) return gasi_longer(left, time) == left ? time : left;
    if (left == GAS_FOREVER) return left;
    if (how == GAS_RETIME_TIMES) return gasi_scale_length(left, gas_to_seconds(time));
    if (left + time > GAS_TIME_MAX) return GAS_TIME_MAX;
    return left + time > 0 ? left + time : 0;
}

bool gasi_use_retiming(gas_world *world, gas_retiming how, gas_time time) {
    if (how == GAS_RETIME_BY) return gasi_use_shift(world, time);
    if ((unsigned)how <= GAS_RETIME_TIMES) return gasi_use_duration(world, time, "the time left");
    gasi_fail(world, GAS_ERROR_INVALID, "%d is not a gas_retiming", (int)how);
    return false;
}

/* ---- Filters ---- */

static gasi_actor *use_filter(gas_world *world, gas_actor actor, gas_effect_filter *filter,
                              const gas_effect_filter *given) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner) return NULL;
    *filter = *GASI_OR_ZEROED(gas_effect_filter, given);
    const bool usable = gasi_use_def_or_none(world, GAS_KIND_EFFECT, filter->effect.id) &&
                        gasi_use_def_or_none(world, GAS_KIND_ABILITY, filter->ability.id) &&
                        (!filter->tags || gasi_use_query(world, filter->tags));
    return usable ? owner : NULL;
}

static bool is_blank(const gas_effect_filter *filter) {
    return !filter->effect.id && !filter->tags && !filter->source.id && !filter->ability.id;
}

static bool passes(const gas_world *world, const gasi_instance *instance,
                   const gas_effect_filter *filter) {
    if (is_blank(filter)) return true;
    gasi_spec spec;
    gas_context view;
    gasi_view_spec(world, instance, &spec, &view);
    return (!filter->effect.id || filter->effect.id == spec.def->def.handle) &&
           (!filter->source.id || filter->source.id == spec.source.id) &&
           (!filter->ability.id || filter->ability.id == spec.ability.id) &&
           (!filter->tags || gasi_spec_matches(&spec, filter->tags));
}

gas_active_effect gas_next_effect(gas_world *world, gas_actor actor, const gas_effect_filter *given,
                                  gas_active_effect after) {
    gas_effect_filter filter;
    const gasi_actor *owner = use_filter(world, actor, &filter, given);
    uint64_t serial = after.serial;
    for (const gasi_instance *next;
         owner && (next = gasi_record_after(world, owner, GASI_EFFECTS, serial));) {
        serial = next->record.serial;
        if (passes(world, next, &filter)) return (gas_active_effect){actor, serial};
    }
    return (gas_active_effect){{0}, 0};
}

gas_status gas_remove_effects(gas_world *world, gas_actor actor, const gas_effect_filter *given) {
    gas_effect_filter filter;
    gasi_actor *owner = use_filter(world, actor, &filter, given);
    if (owner && given && is_blank(&filter))
        return gasi_fail(world, GAS_ERROR_ZERO_HANDLE,
                         "every field of the filter is zero; was a name not found? To remove all "
                         "the effects, give NULL");
    if (!owner || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REMOVE_EFFECTS, actor, filter.effect.id, .query = filter.tags,
                .source = filter.source, .other = filter.ability.id, .flag = given);
    GASI_EACH(gasi_effect, effect, world, owner, GASI_EFFECTS)
        if (passes(world, &effect->instance, &filter))
            gasi_remove_effect(world, owner, effect, GAS_REMOVED_EARLY);
    return gasi_end(world, GAS_OK);
}

gasi_picks gasi_pick_effects(gas_world *world, const gasi_actor *actor,
                             const gas_effect_filter *filter, gas_pick_order order, size_t limit) {
    gasi_picks picks = gasi_begin_picks(world, order, gasi_count(world, actor, GASI_EFFECTS));
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const gasi_instance *instance = &effect->instance;
        const gasi_effect_def *def = gasi_effect_def_of(world, instance);
        const bool needs_naming = def->bypass || def->ending;
        if ((needs_naming && !filter->effect.id) || !passes(world, instance, filter)) continue;
        gasi_offer_pick(&picks, (gasi_candidate){effect, instance->record.serial,
                                                 gasi_time_left(world, actor, &effect->expiry),
                                                 instance->stacks});
    }
    gasi_finish_picks(&picks, limit);
    return picks;
}

size_t gas_pick_effects(gas_world *world, gas_actor actor, const gas_effect_filter *given,
                        gas_pick_order order, gas_active_effect *picked, size_t limit) {
    gas_effect_filter filter;
    const gasi_actor *owner = use_filter(world, actor, &filter, given);
    if (!owner || !gasi_use_picking(world, order, picked, limit)) return 0;
    const gasi_picks picks = gasi_pick_effects(world, owner, &filter, order, limit);
    for (size_t i = 0; i < picks.count; i++)
        picked[i] = gasi_handle_of_effect(owner, picks.items[i].item);
    gasi_done_reading(world);
    return picks.count;
}
