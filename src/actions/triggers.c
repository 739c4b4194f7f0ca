#include "actions/triggers.h"

#include "actions/traces.h"
#include "world/component.h"
#include "world/loops.h"
#include "world/random.h"
#include "world/station.h"
#include "world/teams.h"
#include "world/timers.h"

#include <gaskit/abilities.h>
#include <gaskit/hits.h>

#include <float.h>

/* A trigger that has been heard, and waits its turn. */
typedef struct heard {
    const gasi_trigger *trigger;
    unsigned list;
    gasi_passing event;
} heard;

static const gasi_holder *holder_in(const gas_world *world, unsigned list) {
    return world->defs->lists[list]->holder;
}

static gas_vec3 position_of(const gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = actor ? gasi_component_of(world, actor) : NULL;
    return component ? component->placement.position : (gas_vec3){0, 0, 0};
}

/* ---- Firing ---- */

static bool has_moved(const gasi_frame *frame, const gasi_trigger *trigger, gasi_passing *event) {
    const gasi_actor *actor = frame->scope.actors[trigger->on];
    if (!actor) return false;
    GASI_ASSUME(trigger->last);
    gas_vec3 *last = gasi_cell_in(frame, trigger->last);
    const gas_vec3 now = position_of(frame->scope.world, actor);
    const gas_vec3 before = *last;
    *last = now;
    event->source = event->target = actor->handle;
    event->amount = fminf(gas_vec3_distance(before, now), FLT_MAX);
    return now.x != before.x || now.y != before.y || now.z != before.z;
}

static bool meets_condition(const gasi_frame *frame, const gasi_trigger *trigger) {
    const bool holds =
        !trigger->condition || gasi_evaluate_in(&frame->scope, trigger->condition) != 0;
    if (trigger->kind->cause != GASI_BY_CONDITION) return holds;
    GASI_ASSUME(trigger->last);
    double *held = gasi_cell_in(frame, trigger->last);
    const bool has_come_true = holds && *held == 0;
    *held = holds;
    return has_come_true;
}

/* Tests `max`, `gap` and `chance`, and counts the firing if they allow it. */
static gas_trace take_turn(const gasi_frame *frame, const gasi_trigger *trigger, double *roll) {
    gas_world *world = frame->scope.world;
    double *fired = trigger->fired ? gasi_cell_in(frame, trigger->fired) : NULL;
    gas_time *ready_at = trigger->ready_at ? gasi_cell_in(frame, trigger->ready_at) : NULL;
    const gas_time now = ready_at ? gasi_clock_now(world, frame->self, trigger->clock) : 0;
    if (fired && *fired >= trigger->desc->max) return GAS_TRACE_AT_MAX;
    if (ready_at && now < *ready_at) return GAS_TRACE_IN_GAP;
    if (trigger->chance) {
        const double chance = gasi_evaluate_in_frame(frame, trigger->chance);
        const gasi_roll dice = {frame->self, gasi_def_of_holder(frame), frame->self, false};
        *roll = gasi_roll_unit(world, &dice);
        if (!(*roll < chance)) return GAS_TRACE_UNLUCKY;
    }
    if (fired) ++*fired;
    if (ready_at) *ready_at = now + gasi_nearest_time(gasi_evaluate_in_frame(frame, trigger->gap));
    return GAS_TRACE_FIRED;
}

static void fire(gasi_frame *frame, void *user) {
    heard *what = user;
    const gasi_trigger *trigger = what->trigger;
    gas_world *world = frame->scope.world;
    frame->event = &what->event;
    if (gasi_is_client(world) && !world->station->steps->foresees_trigger(frame, trigger)) return;
    if (trigger->last || trigger->fired || trigger->ready_at) gasi_touch(world, frame->self);
    if (trigger->kind->cause == GASI_BY_MOVING && !has_moved(frame, trigger, &what->event)) return;
    double roll = NAN;
    const gas_trace outcome =
        meets_condition(frame, trigger) ? take_turn(frame, trigger, &roll) : GAS_TRACE_IF_FAILS;
    /* A condition that is waited for is tested at each change, which would only be noise. */
    if (gasi_is_tracing(world) &&
        (outcome != GAS_TRACE_IF_FAILS || trigger->kind->cause != GASI_BY_CONDITION))
        gasi_trace_trigger(frame, trigger, outcome, roll);
    if (outcome != GAS_TRACE_FIRED) return;
    *gasi_firing_in(world) = (gasi_firing){frame->record, .trigger = trigger};
    gasi_run_pass(frame, &trigger->steps);
    if (trigger->ends_holder && !world->failed) gasi_holder_of(frame)->end(frame, true);
    *gasi_firing_in(world) = (gasi_firing){0};
}

/* A firing that is cut is lost. What the trigger follows is still noted, or it would fire at some
 * later change, or a patch, that has nothing to do with it. */
static void pass_by(gasi_frame *frame, void *user) {
    heard *what = user;
    const gasi_trigger *trigger = what->trigger;
    gas_world *world = frame->scope.world;
    if (gasi_is_client(world) && !world->station->steps->foresees_trigger(frame, trigger)) return;
    gasi_touch(world, frame->self);
    if (trigger->kind->cause == GASI_BY_MOVING)
        has_moved(frame, trigger, &what->event);
    else
        meets_condition(frame, trigger);
}

static void drop(gas_world *world, const gasi_reaction *reaction) {
    heard *what = (heard *)reaction->detail;
    if (what->trigger->last && gasi_is_live(reaction->subject))
        holder_in(world, what->list)->open_frame(world, reaction->subject, pass_by, what);
}

static void react(gas_world *world, const gasi_reaction *reaction) {
    heard *what = (heard *)reaction->detail;
    const gasi_trigger_kind *kind = what->trigger->kind;
    gasi_record *record = reaction->subject;
    /* The last tick may come from the same call that ends the effect. */
    if (gasi_is_live(record) || kind->outlives_holder || kind->cause == GASI_BY_TICK)
        holder_in(world, what->list)->open_frame(world, record, fire, what);
}

/* Whether the running reaction is the trigger's, or has come of it. */
static bool has_led_here(const gas_world *world, const gasi_record *record,
                         const gasi_trigger *trigger) {
    const gasi_reaction *queue = world->queue.items;
    for (size_t place = world->chain.current; place; place = queue[place - 1].parent) {
        const gasi_reaction *reaction = &queue[place - 1];
        if (reaction->kind->run == react && reaction->subject == record &&
            ((const heard *)reaction->detail)->trigger == trigger)
            return true;
    }
    return false;
}

static const gasi_def *def_of_holder(const gas_world *world, unsigned list,
                                     const gasi_record *record) {
    return gasi_def_at(world->defs, world->defs->lists[list]->kind, record->def);
}

static bool is_flooding(gas_world *world, unsigned list, const gasi_record *record) {
    return GASI_UNLIKELY(world->queue.count > world->desc.max_chain_count) &&
           gasi_is_flooded_by(world, gasi_owner_of(world, record), list,
                              def_of_holder(world, list, record));
}

static void queue(gas_world *world, unsigned list, gasi_record *record, const gasi_trigger *trigger,
                  const gasi_passing *event) {
    static const gasi_reaction_kind TRIGGER = {.run = react, .drop = drop};
    static const gasi_reaction_kind FINALLY = {.run = react, .drop = react};
    const gasi_trigger_cause cause = trigger->kind->cause;
    const gasi_firing *firing = gasi_firing_in(world);
    const bool is_own_doing = firing->record == record && firing->trigger == trigger;
    /* These two must keep up with what they follow, whoever has changed it. */
    if (is_own_doing && cause != GASI_BY_CONDITION && cause != GASI_BY_MOVING) return;
    if (event->secondary && !event->killed && has_led_here(world, record, trigger)) return;
    if (cause != GASI_BY_ANY_END && is_flooding(world, list, record)) return;
    const heard *kept = gasi_scratch_copy(world, &(heard){trigger, list, *event}, sizeof *kept);
    if (kept)
        gasi_queue(world, cause == GASI_BY_ANY_END ? &FINALLY : &TRIGGER,
                   def_of_holder(world, list, record), gasi_owner_of(world, record), record, kept);
}

void gasi_raise_triggers(gas_world *world, unsigned list, gasi_record *record,
                         gasi_trigger_cause cause, const gasi_passing *event) {
    const gasi_script *script = holder_in(world, list)->script_of(world, record);
    for (uint32_t i = 0; gasi_has_trigger(script, cause) && i < script->trigger_count; i++)
        if (script->triggers[i].kind->cause == cause)
            queue(world, list, record, &script->triggers[i], event);
}

/* ---- Conditions and moves ---- */

static bool is_dormant(const gas_world *world, unsigned list, const gasi_record *record) {
    const gasi_holder *holder = holder_in(world, list);
    return holder->is_dormant && holder->is_dormant(record);
}

void gasi_test_trigger_conditions(gas_world *world, unsigned list, gasi_record *record) {
    if (!is_dormant(world, list, record))
        gasi_raise_triggers(world, list, record, GASI_BY_CONDITION, &GASI_NOTHING_PASSING);
}

void gasi_follow_trigger(gas_world *world, unsigned list, gasi_record *record, uint32_t trigger,
                         uint32_t topic) {
    (void)topic;
    const gasi_trigger *which =
        &holder_in(world, list)->script_of(world, record)->triggers[trigger];
    if (which->kind->cause != GASI_BY_NOTICE && !is_dormant(world, list, record))
        queue(world, list, record, which, &GASI_NOTHING_PASSING);
}

void gasi_test_conditions_on(gas_world *world, gasi_actor *actor) {
    for (gasi_index_row row = {0};
         gasi_index_next(world, actor, GASI_DEPENDENTS, &row, UINT64_MAX);) {
        const unsigned list = gasi_list_of_follower(row);
        gasi_record *record = gasi_at(&world->heap, row.record);
        if (row.detail == list || gasi_owner_of(world, record) == actor) continue;
        const gasi_trigger *trigger = &holder_in(world, list)
                                           ->script_of(world, record)
                                           ->triggers[gasi_trigger_of_follower(row)];
        if (trigger->kind->cause == GASI_BY_CONDITION && !is_dormant(world, list, record))
            queue(world, list, record, trigger, &GASI_NOTHING_PASSING);
    }
}

void gasi_index_triggers(gas_world *world, unsigned list, const gasi_record *record, bool present) {
    const gasi_script *script = holder_in(world, list)->script_of(world, record);
    gasi_actor *sides[GASI_SIDES] = {0};
    holder_in(world, list)->find_sides(world, record, sides);
    for (uint32_t i = 0; i < script->trigger_count; i++) {
        const gasi_trigger *trigger = &script->triggers[i];
        gasi_set_following(world, trigger->watches, sides, gasi_trigger_in_list(list, i), record,
                           present);
        if (present && trigger->kind->cause == GASI_BY_NOTICE && sides[trigger->on])
            gasi_listen_for(world, sides[trigger->on], &trigger->filter);
    }
}

void gasi_note_places(gas_world *world, unsigned list, gasi_record *record, unsigned whose) {
    const gasi_script *script = holder_in(world, list)->script_of(world, record);
    gasi_actor *sides[GASI_SIDES] = {0};
    holder_in(world, list)->find_sides(world, record, sides);
    for (uint32_t i = 0; i < script->trigger_count; i++) {
        const gasi_trigger *each = &script->triggers[i];
        if (each->kind->cause == GASI_BY_MOVING && whose >> each->on & 1)
            *(gas_vec3 *)(void *)((char *)record + each->last->offset) =
                position_of(world, sides[each->on]);
    }
}

/* ---- Notices ---- */

static bool was_cut_short(const gas_notice *notice) {
    if (notice->kind == GAS_NOTICE_EFFECT_REMOVED) return notice->reason != GAS_EXPIRED;
    return notice->kind == GAS_NOTICE_ABILITY_ENDED && notice->reason != GAS_END_FINISHED;
}

gasi_passing gasi_passing_of(gas_world *world, const gas_notice *notice, const gasi_def *subject) {
    const gas_tag_container *more = notice->kind == GAS_NOTICE_EVENT ? notice->event->tags : NULL;
    if (notice->kind == GAS_NOTICE_HIT) more = notice->hit->tags;
    gasi_tags own = subject ? subject->tags : (gasi_tags){0};
    if (gasi_firing_in(world)->announced.count) own = gasi_firing_in(world)->announced;
    gas_tag *tags = gasi_scratch(world, (1 + own.count + (more ? more->count : 0)) * sizeof *tags);
    size_t count = 0;
    if (tags && notice->tag.id) tags[count++] = notice->tag;
    for (size_t i = 0; tags && i < own.count; i++)
        tags[count++] = own.items[i];
    for (size_t i = 0; tags && more && i < more->count; i++)
        tags[count++] = gas_tags_at(more, i);
    const bool is_change = gasi_holds(notice, GASI_HOLDS_OLD_VALUE) &&
                           !gasi_holds(notice, GASI_HOLDS_AMOUNT) &&
                           notice->kind != GAS_NOTICE_TEAM_CHANGED;
    const bool is_of_run = notice->kind == GAS_NOTICE_ABILITY_ACTIVATED ||
                           notice->kind == GAS_NOTICE_ABILITY_COMMITTED ||
                           notice->kind == GAS_NOTICE_ABILITY_ENDED;
    return (gasi_passing){.source = notice->source.id ? notice->source : notice->actor,
                          .target = notice->actor,
                          .amount = is_change ? notice->value - notice->old_value : notice->amount,
                          .old_value = notice->old_value,
                          .value = notice->value,
                          .level = notice->level,
                          .cancelled = was_cut_short(notice),
                          .ability = notice->ability,
                          .run = is_of_run ? notice->run : (gas_run){{0}, 0},
                          .tags = {tags, count}};
}

static bool event_has(const void *event, gas_tag range) {
    return gasi_tags_has(((const gasi_passing *)event)->tags, range);
}

static bool is_about_itself(unsigned list, const gasi_record *record, const gasi_actor *owner,
                            const gas_notice *notice) {
    const uint64_t of_runs =
        GAS_ON(ABILITY_ACTIVATED) | GAS_ON(ABILITY_COMMITTED) | GAS_ON(ABILITY_ENDED);
    const uint64_t of_effects = GAS_ON(EFFECT_APPLIED) | GAS_ON(EFFECT_REMOVED);
    return gasi_mask_has(list == GASI_RUNS ? of_runs : of_effects, notice->kind) &&
           notice->run.actor.id == owner->handle.id && notice->run.serial == record->serial;
}

/* Moves `row` on to the next trigger that waits for a notice of the actor's. NULL after the last.
 */
static const gasi_trigger *next_listening(const gas_world *world, const gasi_actor *actor,
                                          gasi_index_row *row) {
    if (!gasi_index_next(world, actor, GASI_DEPENDENTS, row,
                         (uint64_t)(GASI_NOTICE_TOPIC + 1) << 32))
        return NULL;
    const gasi_holder *holder = holder_in(world, gasi_list_of_follower(*row));
    return &holder->script_of(world, gasi_at(&world->heap, row->record))
                ->triggers[gasi_trigger_of_follower(*row)];
}

static gas_actor target_of_run(const gas_world *world, gas_run run) {
    const gasi_record *record = gasi_record_of(world, GASI_RUNS, run.actor, run.serial);
    gasi_actor *sides[GASI_SIDES] = {0};
    if (record) holder_in(world, GASI_RUNS)->find_sides(world, record, sides);
    return sides[GASI_TARGET_SIDE] ? sides[GASI_TARGET_SIDE]->handle : (gas_actor){0};
}

/* What an actor has had to do with a notice. */
typedef enum part { AS_ACTOR, AS_SOURCE, AS_OWNER } part;

static void tell(gas_world *world, const gasi_actor *actor, const gas_notice *notice,
                 const gasi_def *subject, part played) {
    /* A dying actor sheds its tags, which is not what a trigger on them means. */
    if (actor->dying && gasi_mask_has(GASI_TAG_NOTICES, notice->kind)) return;
    gasi_index_row row = {.key = (uint64_t)GASI_NOTICE_TOPIC << 32};
    for (const gasi_trigger *trigger; (trigger = next_listening(world, actor, &row));) {
        const unsigned list = gasi_list_of_follower(row);
        gasi_record *record = gasi_at(&world->heap, row.record);
        gas_notice seen;
        if (trigger->filter.as_source != (played != AS_ACTOR) ||
            (played == AS_OWNER && !trigger->kind->credits_owners) ||
            !gasi_filter_passes(world, &trigger->filter, notice, subject, &seen) ||
            is_dormant(world, list, record) ||
            is_about_itself(list, record, gasi_owner_of(world, record), notice))
            continue;
        if (trigger->kind->takes && !trigger->kind->takes(world, record, &seen)) continue;
        if (is_flooding(world, list, record)) return;
        gasi_passing event = gasi_passing_of(world, &seen, subject);
        if ((trigger->kind->judge && !trigger->kind->judge(trigger, &seen, &event)) ||
            (trigger->tags && !gasi_query_test(trigger->tags, event_has, &event)))
            continue;
        if (event.run.serial && notice->kind != GAS_NOTICE_ABILITY_ENDED)
            event.target = target_of_run(world, event.run);
        gasi_tell_heard(world, notice);
        queue(world, list, record, trigger, &event);
    }
}

void gasi_tell_triggers(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                        const gasi_def *subject, bool as_source) {
    tell(world, actor, notice, subject, as_source ? AS_SOURCE : AS_ACTOR);
}

void gasi_credit_owners(gas_world *world, const gas_notice *notice, const gasi_def *subject) {
    const gasi_actor *source = gasi_actor_of(world, notice->source);
    const gasi_actor *owner = source ? gasi_master_of(world, source) : NULL;
    for (uint32_t left = world->root.actor_count; left && owner && owner != source; left--) {
        if (owner->handle.id != notice->actor.id) tell(world, owner, notice, subject, AS_OWNER);
        owner = gasi_master_of(world, owner);
    }
}

void gasi_listen_for_triggers(gas_world *world, gasi_actor *actor) {
    gasi_index_row row = {.key = (uint64_t)GASI_NOTICE_TOPIC << 32};
    for (const gasi_trigger *trigger; (trigger = next_listening(world, actor, &row));)
        gasi_listen_for(world, actor, &trigger->filter);
}
