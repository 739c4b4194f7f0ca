/* Joining and splitting stacks, when a patch has changed how an effect stacks. */
#include "effects/active.h"
#include "effects/attributes.h"
#include "effects/loading.h"
#include "effects/work.h"
#include "world/actors.h"
#include "world/outlines.h"
#include "world/tag_counts.h"

enum { MOST_STACKS_TO_SPLIT = 1000 };

static void limit_stacks(const gasi_effect_def *def, gasi_effect *effect, uint64_t stacks,
                         uint64_t surplus) {
    effect->instance.stacks = stacks < def->stack_limit ? (uint32_t)stacks : def->stack_limit;
    surplus += stacks - effect->instance.stacks;
    effect->surplus = surplus < UINT32_MAX ? (uint32_t)surplus : UINT32_MAX;
}

/* ---- Splitting ---- */

/* Each lender has an instance of its own, even one that came when the stack was full. */
static uint32_t count_parts(const gasi_effect_def *def, const gasi_effect *effect) {
    if (def->desc.stacking.by) return 1;
    return effect->loans > effect->instance.stacks ? effect->loans : effect->instance.stacks;
}

void gasi_fit_stacks(gasi_loading *loading, gasi_effect *effect) {
    const gasi_effect_def *def = gasi_effect_def_of(loading->world, &effect->instance);
    const uint32_t parts = loading->other_content ? count_parts(def, effect) : 1;
    if (parts > 1 && parts <= MOST_STACKS_TO_SPLIT) {
        loading->changed = true;
        return;
    }
    if (parts > 1)
        gasi_note_loss(loading, "set drop_unknown to keep one",
                       "effect '%s' no longer stacks, and has over 1,000 stacks", def->def.name);
    limit_stacks(def, effect, effect->instance.stacks, effect->surplus);
}

static void copy_timer(gas_world *world, gasi_actor *actor, gasi_effect *part, gasi_timer *timer,
                       const gasi_timer *original) {
    gasi_timer_init(timer, GASI_EFFECTS, &part->instance.record, original->clock);
    if (original->phase != GASI_STOPPED)
        gasi_timer_set(world, actor, timer, original->due, original->phase, part->expiry.order);
}

/* It is no new application, so nothing follows it and it has no first tick. */
static void add_part(const gasi_application *whole, const gasi_effect *original, bool lent) {
    gas_world *world = whole->world;
    gasi_actor *actor = whole->target;
    const gasi_effect_def *def = whole->spec.def;
    gasi_effect *part = gasi_record_create(world, actor, GASI_EFFECTS, &def->def, def->def.layouts);
    if (!part) return;
    memcpy(part->numbers, original->numbers,
           def->def.layouts->all.size - offsetof(gasi_effect, numbers));
    gasi_store_spec(world, &part->instance, &whole->spec);
    part->instance.stacks = 1;
    part->instance.duration = original->instance.duration;
    part->instance.duration_given = original->instance.duration_given;
    part->instance.inhibited = original->instance.inhibited;
    part->loans = lent;
    part->period = original->period;
    part->expiry.order = ++world->root.order;
    copy_timer(world, actor, part, &part->expiry, &original->expiry);
    copy_timer(world, actor, part, &part->tick, &original->tick);

    gasi_application app;
    gasi_view_effect(&app, world, actor, part);
    gasi_index_effect(world, actor, part, true);
    if (def->lasting_modifiers) gasi_index_modifiers(app.world, app.target, def, part);
    gasi_grant_tags(world, actor, gasi_own_tags(def, part), 1);
}

/* Values are worked out only once all the parts are there, so that no bound dips. */
static void split(gasi_loading *loading, gasi_actor *actor, gasi_effect *effect, uint32_t parts) {
    gas_world *world = loading->world;
    const uint64_t first = actor->serial + 1;
    const uint32_t lent_parts = effect->loans ? effect->loans - 1 : 0;
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    for (uint32_t i = 0; i + 1 < parts && !world->failed; i++)
        add_part(&app, effect, i < lent_parts);
    gasi_name_parts(loading, gasi_handle_of_effect(actor, effect), first, lent_parts);
    if (loading->out_of_memory) gasi_no_memory(world);
    effect->instance.stacks = 1;
    effect->surplus = 0;
    effect->loans -= lent_parts;
    gasi_update_modifiers(&app, effect);

    for (uint32_t i = 0; i + 1 < parts && !world->failed; i++) {
        gasi_effect *part = gasi_find(world, actor, GASI_EFFECTS, first + i);
        if (!part || !gasi_is_active(part)) continue;
        gasi_view_effect(&app, world, actor, part);
        gasi_set_abilities_and_cues(&app, part, true);
    }
}

void gasi_split_stacks(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_work_of(world)->retuning = true;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const uint32_t parts = count_parts(gasi_effect_def_of(world, &effect->instance), effect);
        if (parts > 1 && parts <= MOST_STACKS_TO_SPLIT && !world->failed)
            split(loading, actor, effect, parts);
    }
}

/* ---- Joining ---- */

/* The oldest effect that `effect` would have joined, had it been applied under this content. */
static gasi_effect *stack_for(const gas_world *world, const gasi_actor *actor,
                              const gasi_effect *effect) {
    const gasi_instance *instance = &effect->instance;
    const bool by_source =
        gasi_effect_def_of(world, instance)->desc.stacking.by == GAS_STACK_BY_SOURCE;
    /* Sources that stayed behind all look alike. */
    if (by_source && instance->source.id == GASI_GONE_ACTOR.id) return NULL;
    GASI_EACH(gasi_effect, older, world, actor, GASI_EFFECTS) {
        if (older == effect) break;
        if (older->instance.record.def == instance->record.def &&
            (!by_source || older->instance.source.id == instance->source.id))
            return older;
    }
    return NULL;
}

static void join(gasi_loading *loading, gasi_actor *actor, gasi_effect *stack, gasi_effect *other) {
    const gas_world *world = loading->world;
    limit_stacks(gasi_effect_def_of(world, &stack->instance), stack,
                 (uint64_t)stack->instance.stacks + other->instance.stacks,
                 (uint64_t)stack->surplus + other->surplus);
    stack->loans += other->loans;
    const gas_time left = gasi_time_left(world, actor, &stack->expiry);
    if (gasi_longer(left, gasi_time_left(world, actor, &other->expiry)) != left) {
        stack->expiry.due = other->expiry.due;
        stack->expiry.phase = other->expiry.phase;
        stack->instance.duration = other->instance.duration;
        stack->instance.duration_given = other->instance.duration_given;
    }
    gasi_drop_record(loading, actor, GASI_EFFECTS, &other->instance.record, NULL);
    gasi_name_heir(loading, gasi_handle_of_effect(actor, other), stack->instance.record.serial);
}

void gasi_join_stacks(gasi_loading *loading, gasi_actor *actor) {
    const gas_world *world = loading->world;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
        const gas_stack_by by = def->desc.stacking.by;
        const gasi_outline *was = gasi_saved_outline(loading, &def->def);
        if (!by || (was && (was->same || gasi_fact_of(was, "stacking").first == by))) continue;
        gasi_effect *stack = stack_for(world, actor, effect);
        if (stack) join(loading, actor, stack, effect);
        if (loading->out_of_memory) return;
    }
}
