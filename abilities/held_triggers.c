#include "abilities/held_triggers.h"

#include "abilities/tasks/tasks.h"
#include "world/station.h"
#include "world/tag_counts.h"

typedef struct held_trigger {
    struct held_trigger *next;
    gasi_reaction reaction;
    uint64_t chain; /* The number of the one that its `parent` is in. */
} held_trigger;

/* The held triggers of one spec. They and the spec stay readable while the world is not idle. */
struct gasi_trigger_line {
    gasi_trigger_line *next;
    gasi_actor *actor;
    gasi_ability_spec *spec;
    held_trigger *first;
    held_trigger *last;
    uint64_t key;    /* Of the chain that it began in. */
    bool has_waited; /* For its actor's timers, if there was need. */
};

const gasi_layout GASI_TRIGGER_LINE_SLOT = {sizeof(gasi_trigger_line *), 0, NULL};

static gasi_trigger_line **line_of(gasi_ability_spec *spec) {
    return (gasi_trigger_line **)(void *)(spec + 1);
}

static gasi_held_triggers *held_in(const gas_world *world) {
    return world->module_scratch[GASI_MODULE_ABILITIES];
}

static void add_line(gasi_trigger_lines *lines, gasi_trigger_line *line) {
    line->next = NULL;
    if (lines->first)
        lines->last->next = line;
    else
        lines->first = line;
    lines->last = line;
}

/* ---- Holding ---- */

/* A retrigger would end it before it has done anything. */
static bool has_just_begun(const gas_world *world, const gasi_actor *actor,
                           const gasi_ability_spec *spec) {
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run->spec == spec->record.serial)
            return run->started == gasi_clock_now(world, actor, 0);
    return false;
}

static bool is_blocked_by_owned_tags(const gas_world *world, const gasi_actor *actor,
                                     const gasi_ability_def *def) {
    const bool lacks_tags = !gasi_passes(world, actor, def->required);
    if (!lacks_tags && !gasi_has_any(world, actor, def->blocked_by)) return false;
    GASI_EACH(gasi_record, run, world, actor, GASI_RUNS) {
        const gasi_tags owned = gasi_ability_of(world, run)->owns;
        if (gasi_tags_has_any(owned, def->blocked_by) ||
            (lacks_tags && gasi_matches_without(world, actor, def->required, owned)))
            return true;
    }
    return false;
}

static bool is_run_in_the_way(const gas_world *world, const gasi_actor *actor,
                              const gasi_ability_spec *spec) {
    const gasi_ability_def *def = gasi_ability_of(world, &spec->record);
    if (spec->runs && def->desc.instancing == GAS_PER_ACTOR &&
        (gasi_must_wait(world, actor, spec) || has_just_begun(world, actor, spec)))
        return true;
    gas_check blocker = {0};
    if (actor->listening & GASI_LISTEN_BLOCKERS) gasi_is_blocked(world, actor, spec, &blocker);
    return blocker.blocking_ability.id || is_blocked_by_owned_tags(world, actor, def);
}

static gasi_trigger_line *open_line(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec) {
    gasi_trigger_line *line = gasi_scratch(world, sizeof *line);
    if (!line) return NULL;
    *line = (gasi_trigger_line){.actor = actor, .spec = spec, .key = world->chain.key};
    add_line(&held_in(world)->this_chain, line);
    world->holding = true;
    return *line_of(spec) = line;
}

bool gasi_hold_trigger(gas_world *world, const gasi_reaction *trigger,
                       const gasi_reaction_kind *retry) {
    gasi_ability_spec *spec = trigger->subject;
    gasi_trigger_line *line = *line_of(spec);
    if (!line && !is_run_in_the_way(world, trigger->actor, spec)) return false;
    if (!line) line = open_line(world, trigger->actor, spec);
    held_trigger *held = line ? gasi_scratch(world, sizeof *held) : NULL;
    if (!held) return true;
    *held = (held_trigger){NULL, *trigger, world->chain.number};
    held->reaction.kind = retry;
    if (line->first)
        line->last->next = held;
    else
        line->first = held;
    line->last = held;
    return true;
}

/* ---- Releasing ---- */

/* It keeps its own cause, so that many in one line are not taken for a loop. */
static void release_first(gas_world *world, gasi_trigger_line *line) {
    held_trigger *held = line->first;
    line->first = held->next;
    if (held->chain != world->chain.number) {
        held->reaction.parent = 0;
        held->reaction.depth = 1;
    }
    gasi_queue_as_it_is(world, held->reaction);
    if (line->first)
        add_line(&held_in(world)->this_chain, line);
    else
        *line_of(line->spec) = NULL;
}

/* Such a timer runs only while an input drifts, which may be a secret. Waiting for it would show
 * that in the keys of notices, and upset a client's prediction. */
static bool only_reads_again(const gas_world *world, const gasi_record *record,
                             const gasi_timer *timer) {
    if (timer->list == GASI_EFFECTS) {
        const gasi_effect *effect = (const gasi_effect *)record;
        return timer == &effect->tick && !effect->period;
    }
    if (timer->list != GASI_TASKS) return false;
    const gasi_task *task = (const gasi_task *)record;
    const gasi_condition_def *condition = gasi_condition_awaited_by(world, task);
    return condition && condition->needs.drifts && timer == &task->wake;
}

static bool must_wait_for_timers(const gas_world *world, gasi_trigger_line *line) {
    if (line->has_waited) return false;
    line->has_waited = true;
    return gasi_instant_goes_on(world) && gasi_has_timer_due(world, line->actor, only_reads_again);
}

bool gasi_release_triggers(gas_world *world) {
    gasi_held_triggers *held = held_in(world);
    gasi_trigger_line *line = held->this_chain.first;
    held->this_chain.first = NULL;
    for (gasi_trigger_line *next; line; line = next) {
        next = line->next;
        if (must_wait_for_timers(world, line))
            add_line(&held->this_instant, line);
        else
            release_first(world, line);
    }
    line = held->this_instant.first;
    if (line && !gasi_has_reactions(world) && !gasi_instant_goes_on(world)) {
        /* In a chain of its own, since which timer came last depends on other actors. */
        held->this_instant.first = line->next;
        gasi_open_chain(world, gasi_hash_add(line->key, line->spec->record.serial));
        if (world->station) world->station->begin_timer(world, GASI_SPECS, &line->spec->record);
        release_first(world, line);
    }
    return held->this_chain.first || held->this_instant.first;
}
