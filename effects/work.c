#include "effects/work.h"
#include "effects/attributes.h"
#include "effects/hits.h"
#include "world/contexts.h"

/* ---- Moved bounds ---- */

/* When a bound moves, the base follows, but only once the whole change is done. */

struct gasi_moved_bound {
    gasi_moved_bound *next;
    gasi_actor *actor;
    const gasi_attribute_def *def; /* NULL once it is settled. */
    double old_max;
    uint32_t depth;
    gasi_spec cause;
};

static void settle(gas_world *world, gasi_moved_bound *moved);

/* It still has to end within its bounds, but no capture follows it there. */
static void cut_cycle(gas_world *world, gasi_moved_bound moved) {
    gasi_work *work = gasi_work_of(world);
    const bool outer = work->captures_held;
    gasi_runaway(world,
                 "attribute '%s' moves its own bound through a live capture; the cycle was cut",
                 moved.def->def.name);
    work->captures_held = true;
    settle(world, &moved);
    work->captures_held = outer;
}

void gasi_bound_moved(gas_world *world, gasi_actor *actor, const gasi_attribute_def *def,
                      double old_max, const gasi_spec *cause) {
    gasi_attribute_row *row = gasi_attribute_of(world, actor, def);
    gasi_work *work = gasi_work_of(world);
    if (!row || row->pending) return;
    if (work->bound_depth > 2 * GAS_MAX_NESTING) {
        cut_cycle(world, (gasi_moved_bound){NULL, actor, def, old_max, work->bound_depth, *cause});
        return;
    }
    gasi_moved_bound *moved = gasi_scratch(world, sizeof *moved);
    if (!moved) return;
    *moved = (gasi_moved_bound){NULL, actor, def, old_max, work->bound_depth + 1, *cause};
    moved->cause.context = gasi_copy_context(world, &world->scratch, cause->context);
    row->pending = true;
    *(work->first_bound ? &work->last_bound->next : &work->first_bound) = moved;
    work->last_bound = moved;
    world->unfinished = true;
}

static double bound_before(const gas_world *world, const gasi_actor *actor, const gasi_bound *bound,
                           gasi_earlier_value earlier) {
    if (bound->formula) return gasi_bound_by_formula(world, actor, bound, &earlier);
    if (gasi_attribute_as_bound(bound) == earlier.attribute) return earlier.value;
    return gasi_bound_of(world, actor, bound);
}

void gasi_tell_bounded(gas_world *world, gasi_actor *actor, const gasi_attribute_def *def,
                       double old, const gasi_spec *cause) {
    for (const gasi_bounded *link = def->bounded; link; link = link->next) {
        const double old_max =
            bound_before(world, actor, &link->attribute->max, (gasi_earlier_value){def, old});
        gasi_bound_moved(world, actor, link->attribute, old_max, cause);
    }
}

static double followed(gas_follow follow, double base, double old_max, double max) {
    if (isinf(old_max) || isinf(max) || old_max == max) return base;
    if (follow == GAS_FOLLOW_DISTANCE) return max - (old_max - base);
    return follow == GAS_FOLLOW_RATIO && old_max != 0 ? base / old_max * max : base;
}

/* Lacking an attribute that it reads is no mistake. */
static void report_unanswered(gas_world *world, const gasi_actor *actor,
                              const gasi_attribute_def *def, const gasi_bound *bound) {
    if (!bound->formula || isfinite(gasi_bound_of(world, actor, bound))) return;
    for (size_t i = 0; i < bound->read_count; i++)
        if (!gasi_attribute_of(world, actor, (const void *)bound->reads[i])) return;
    gasi_fail(world, GAS_ERROR_BAD_NUMBER,
              "a bound of attribute '%s' has no finite answer, so for now it has none: %.*s",
              def->def.name, GASI_SHOW(bound->formula->text));
}

static void move_base(gas_world *world, const gasi_moved_bound *moved,
                      const gasi_attribute_def *def, gasi_attribute_row *row) {
    const double old = row->base;
    const double defined = gasi_clamp(world, moved->actor, def, def->desc.base);
    if (row->as_defined && gasi_work_of(world)->retuning) {
        row->base = defined;
        return;
    }
    const double max = gasi_bound_of(world, moved->actor, &def->max);
    row->base = gasi_clamp(world, moved->actor, def,
                           followed(def->desc.follows_max, old, moved->old_max, max));
    if (row->base != old || row->base != defined) row->as_defined = false;
}

static void settle(gas_world *world, gasi_moved_bound *moved) {
    const gasi_attribute_def *def = moved->def;
    gasi_attribute_row *row = def ? gasi_attribute_of(world, moved->actor, def) : NULL;
    moved->def = NULL;
    if (!row) return;
    gasi_work *work = gasi_work_of(world);
    const uint32_t outer = work->bound_depth;
    work->bound_depth = moved->depth;
    row->pending = false;
    report_unanswered(world, moved->actor, def, &def->min);
    report_unanswered(world, moved->actor, def, &def->max);
    if (!def->desc.meta) move_base(world, moved, def, row);
    gasi_recompute(world, moved->actor, def, row, &moved->cause);
    work->bound_depth = outer;
}

void gasi_settle_bound_now(gas_world *world, const gasi_actor *actor,
                           const gasi_attribute_def *def) {
    gasi_moved_bound *moved = gasi_work_of(world)->first_bound;
    while (moved && (moved->actor != actor || moved->def != def))
        moved = moved->next;
    if (moved) settle(world, moved);
}

void gasi_settle_bounds(gas_world *world) {
    gasi_work *work = gasi_work_of(world);
    while (work->first_bound && !world->failed) {
        gasi_moved_bound *moved = work->first_bound;
        work->first_bound = moved->next;
        settle(world, moved);
    }
}

/* ---- Follow-ups ---- */

/* Effects and hits that follow from others. Each runs, with its own follow-ups, before the next. */

struct gasi_follow_up {
    gasi_follow_up *next;
    gasi_actor *target;
    const gasi_def *parent;
    const gasi_def *def;
    gasi_later_fn *perform;
    void *data;
    gasi_occasion occasion;
    const gasi_attribute_def *emptied; /* If it is a death. */
};

static bool is_inherited(const gasi_extra *extra) {
    return extra->kind == GASI_EXTRA_CALLER || extra->kind == GASI_EXTRA_ABILITY_TAG ||
           extra->kind == GASI_EXTRA_SECONDARY;
}

gasi_spec gasi_inherited_spec(gas_world *world, const gasi_spec *parent,
                              const gasi_effect_def *def) {
    gasi_spec spec = {def, parent->source, parent->level, parent->ability, .stacks = 1};
    spec.context = gasi_copy_context(world, &world->scratch, parent->context);
    gasi_extra *inherited =
        parent->extra_count ? gasi_add_extras(world, &spec, parent->extra_count) : NULL;
    spec.extra_count = 0;
    for (size_t i = 0; inherited && i < parent->extra_count; i++)
        if (is_inherited(&parent->extras[i])) inherited[spec.extra_count++] = parent->extras[i];
    return spec;
}

/* NULL when out of memory. */
static gasi_follow_up *queue_follow_up(gas_world *world, gasi_follow_up follow_up) {
    gasi_work *work = gasi_work_of(world);
    follow_up.occasion = work->occasion;
    gasi_follow_up *made = gasi_scratch_copy(world, &follow_up, sizeof follow_up);
    if (!made) return NULL;
    gasi_follow_ups *queue = &work->follow_ups;
    *(queue->first ? &queue->last->next : &queue->first) = made;
    queue->last = made;
    world->unfinished = true;
    return made;
}

void gasi_follow_by(gas_world *world, const gasi_def *def, gasi_actor *target,
                    gasi_later_fn *perform, void *data) {
    queue_follow_up(world, (gasi_follow_up){NULL, target, def, def, perform, .data = data});
}

static void apply(gas_world *world, gasi_actor *target, void *data) {
    const gasi_spec *spec = data;
    gasi_application app;
    if (!gasi_start(&app, world, spec->def, gasi_actor_of(world, spec->source), target)) return;
    app.spec = *spec;
    gasi_capture(&app, GAS_OF_SOURCE);
    gasi_apply(&app);
}

static gasi_follow_up *queue_effect(gas_world *world, const gasi_spec *parent, gasi_actor *target,
                                    const gasi_effect_def *def) {
    gasi_spec *spec = gasi_scratch(world, sizeof *spec);
    if (!spec) return NULL;
    *spec = gasi_inherited_spec(world, parent, def);
    return queue_follow_up(
        world, (gasi_follow_up){NULL, target, &parent->def->def, &def->def, apply, .data = spec});
}

void gasi_follow_with(gas_world *world, const gasi_spec *parent, gasi_actor *target,
                      const gasi_effect_def *def) {
    queue_effect(world, parent, target, def);
}

void gasi_follow_with_spec(gas_world *world, const gasi_def *parent, gasi_actor *target,
                           gasi_spec *spec) {
    queue_follow_up(world,
                    (gasi_follow_up){NULL, target, parent, &spec->def->def, apply, .data = spec});
}

void gasi_follow_with_death(gasi_application *app, const gasi_attribute_def *pool) {
    gasi_follow_up *death =
        queue_effect(app->world, &app->spec, app->target, (const void *)pool->on_empty);
    if (!death) return;
    death->emptied = pool;
    gasi_attribute_of(app->world, app->target, pool)->emptied = true;
}

static void run(gas_world *world, gasi_work *work, const gasi_follow_up *follow_up) {
    gasi_cascade_step step = {.def = follow_up->def, .actor = follow_up->target};
    if (!gasi_enter_step(world, &work->following, &step)) {
        gasi_runaway(world,
                     "follow-up effects passed %s and were cut: ... -> effect '%s' -> effect '%s'",
                     step.depth == GAS_MAX_FOLLOW_UP_DEPTH ? "the depth of 32" : "max_chain_count",
                     follow_up->parent->name, follow_up->def->name);
        return;
    }
    const gasi_occasion outer = work->occasion;
    const size_t queued = world->queue.count;
    work->occasion = follow_up->occasion;
    follow_up->perform(world, follow_up->target, follow_up->data);
    if (follow_up->occasion.hit) gasi_give_occasion(world, queued, follow_up->occasion.hit);
    work->occasion = outer;
    gasi_leave_step(&work->following);
}

/* An actor that has been revived meanwhile is spared its death. */
static bool is_still_due(const gas_world *world, const gasi_follow_up *follow_up) {
    if (follow_up->target->dying) return false;
    if (!follow_up->emptied) return true;
    gasi_attribute_row *row = gasi_attribute_of(world, follow_up->target, follow_up->emptied);
    if (!row || !row->emptied) return false;
    row->emptied = false;
    return true;
}

void gasi_run_follow_ups(gas_world *world) {
    gasi_work *work = gasi_work_of(world);
    while (work->follow_ups.first && !world->failed) {
        const gasi_follow_up *follow_up = work->follow_ups.first;
        work->follow_ups.first = follow_up->next;
        if (is_still_due(world, follow_up)) run(world, work, follow_up);
    }
}

/* ---- Cascades ---- */

static bool has_come_round(const gasi_cascade_step *step) {
    for (const gasi_cascade_step *outer = step->outer; outer; outer = outer->outer)
        if (outer->def == step->def && outer->actor == step->actor) return true;
    return false;
}

bool gasi_admit_inner_step(const gas_world *world, gasi_cascade *cascade, gasi_cascade_step *step) {
    step->depth = step->outer->depth + 1;
    step->looping = step->outer->looping || has_come_round(step);
    const bool new_victim = step->actor != step->outer->actor && !step->looping;
    if (new_victim && !cascade->cut) cascade->count = 0;
    if (step->depth < GAS_MAX_FOLLOW_UP_DEPTH && ++cascade->count < world->desc.max_chain_count)
        return true;
    cascade->cut = true;
    return false;
}
