/* Attempts that wait their turn in the queue: triggers, passives, and buffered presses. */
#include "abilities/held_triggers.h"
#include "abilities/specs.h"
#include "abilities/target_rules.h"
#include "effects/secrets.h"
#include "world/events.h"
#include "world/queue.h"
#include "world/station.h"
#include "world/tag_counts.h"

/* Anything that can change the verdict on a press. */
#define RETRY_ON                                                                                   \
    (GASI_TAG_NOTICES | GAS_ON(ABILITY_ENDED) | GAS_ON(EFFECT_REMOVED) |                           \
     GAS_ON(EFFECT_INHIBITED) | GAS_ON(ATTRIBUTE_CHANGED) | GAS_ON(EXECUTED))

/* A charge that comes back is a stack of its recharge. */
static uint64_t kinds_to_retry_on(const gasi_ability_def *def) {
    return RETRY_ON | (def->recharge ? GAS_ON(EFFECT_STACKS) : 0);
}

void gasi_index_spec(const gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec) {
    const gasi_ability_def *def = gasi_ability_of(world, &spec->record);
    const uint64_t bits =
        gasi_filter_bits(&def->trigger) | (spec->buffered_until ? kinds_to_retry_on(def) : 0);
    if (bits) actor->listening |= bits | GASI_LISTEN_SPECS;
}

static bool is_still_due(const gas_world *world, const gasi_reaction *reaction) {
    const gasi_ability_def *def = (const gasi_ability_def *)reaction->def;
    return gasi_is_live(reaction->subject) && (def->desc.trigger.kind != GAS_TRIGGER_TAG_PRESENT ||
                                               gasi_has(world, reaction->actor, def->trigger.tag));
}

static void attempt(gas_world *world, const gasi_reaction *reaction) {
    const gas_event *event = reaction->detail;
    gas_activate_desc desc = {.context = event ? event->context : NULL};
    if (event) desc.source = desc.target = event->instigator;
    gasi_try(world, &(gasi_attempt){(const gasi_ability_def *)reaction->def, reaction->actor,
                                    reaction->subject, &desc, event});
}

static void run_released(gas_world *world, const gasi_reaction *reaction) {
    if (is_still_due(world, reaction)) attempt(world, reaction);
}

static void run_trigger(gas_world *world, const gasi_reaction *reaction) {
    static const gasi_reaction_kind RELEASED = {.run = run_released};
    if (is_still_due(world, reaction) && !gasi_hold_trigger(world, reaction, &RELEASED))
        attempt(world, reaction);
}

static void queue_trigger(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec,
                          const gas_event *event) {
    static const gasi_reaction_kind TRIGGER = {.run = run_trigger};
    gasi_queue(world, &TRIGGER, &gasi_ability_of(world, &spec->record)->def, actor, spec, event);
}

void gasi_trigger_on_grant(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec) {
    const gasi_ability_def *def = gasi_ability_of(world, &spec->record);
    const gas_trigger_kind kind = def->desc.trigger.kind;
    if (kind == GAS_TRIGGER_GRANTED ||
        (kind == GAS_TRIGGER_TAG_PRESENT && gasi_has(world, actor, def->trigger.tag)))
        queue_trigger(world, actor, spec, NULL);
}

bool gasi_is_buffered(const gas_world *world, const gasi_actor *actor,
                      const gasi_ability_spec *spec) {
    return spec->buffered_until && gasi_clock_now(world, actor, 0) <= spec->buffered_until;
}

static void drop_retry(gas_world *world, const gasi_reaction *reaction) {
    (void)world;
    ((gasi_ability_spec *)reaction->subject)->retrying = false;
}

/* A refusal here is not announced: the press's own was. */
static void run_retry(gas_world *world, const gasi_reaction *reaction) {
    gasi_ability_spec *spec = reaction->subject;
    spec->retrying = false;
    if (!gasi_is_live(&spec->record) || spec->runs ||
        !gasi_is_buffered(world, reaction->actor, spec))
        return;
    const gas_activate_desc desc = {.target = spec->buffered_target};
    gasi_attempt retry = {(const gasi_ability_def *)reaction->def, reaction->actor, spec, &desc,
                          NULL};
    gasi_direction room;
    gasi_direct_attempt(world, &retry, &room);
    if (!gasi_check(world, &retry, NULL)) gasi_start_run(world, &retry);
}

/* With no server, nothing follows what the game's code has read. */
static gas_audience audience_of_event(const gas_world *world, gas_actor actor) {
    if (world->station && world->station->audience_of_event)
        return world->station->audience_of_event(world, actor);
    return gasi_audience_on(gasi_secret_of_emission(world), actor);
}

/* NULL when out of memory. */
static const gas_event *keep_event(gas_world *world, const gasi_actor *actor,
                                   const gas_event *event) {
    const gas_event *copy = gasi_copy_event(world, &world->scratch, event);
    if (!copy) return NULL;
    const gasi_trigger_event kept = {*copy, audience_of_event(world, actor->handle)};
    return gasi_scratch_copy(world, &kept, sizeof kept);
}

void gasi_tell_specs(gas_world *world, gasi_actor *actor, const gas_notice *notice,
                     gasi_hearer_test *hears) {
    static const gasi_reaction_kind RETRY = {.run = run_retry, .drop = drop_retry};
    const gas_event *kept = NULL;
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        const gasi_ability_def *def = gasi_ability_of(world, &spec->record);
        gas_notice heard;
        if (hears && !hears(world, GASI_SPECS, &spec->record)) continue;
        if (gasi_mask_of_set(&def->trigger.kinds) &&
            gasi_filter_passes(world, &def->trigger, notice, NULL, &heard)) {
            if (notice->kind == GAS_NOTICE_EVENT && !kept)
                kept = keep_event(world, actor, notice->event);
            queue_trigger(world, actor, spec, kept);
        }
        if (gasi_mask_has(kinds_to_retry_on(def), notice->kind) && !spec->retrying &&
            gasi_is_buffered(world, actor, spec)) {
            spec->retrying = true;
            gasi_queue(world, &RETRY, &def->def, actor, spec, NULL);
        }
    }
}
