#include "net/censor.h"

#include "abilities/tasks/tasks.h"
#include "effects/numbers.h"
#include "effects/scripts.h"
#include "motion/patrols/state.h"
#include "net/lineage.h"
#include "net/steps.h"
#include "sequence/timelines/timeline.h"
#include "sequence/volumes/volumes.h"
#include "spawning/movers.h"

#include <stdlib.h>

static bool may_know_own(const gasi_censor *censor, gas_audience audience) {
    return gasi_may_know(censor->readers, (gasi_secret){audience, censor->actor->handle});
}

bool gasi_may_know_row(const gasi_censor *censor, unsigned list, const void *row) {
    if (list == GASI_ATTRIBUTES) {
        const gasi_def *attribute = gasi_def_at(censor->world->defs, GAS_KIND_ATTRIBUTE,
                                                ((const gasi_attribute_row *)row)->attribute);
        return may_know_own(censor, attribute->audience);
    }
    if (list != GASI_TOUCHES) return true;
    const gas_actor touched = ((const gasi_touch_row *)row)->actor;
    return censor->readers->standing_of(censor->readers, touched) != GAS_ABSENT;
}

/* ---- Waits for a formula ---- */

/* Its timer runs only while an input drifts, and starts again whenever one changes. */
static bool wakes_in_secret(const gasi_censor *censor, unsigned list, const gasi_record *record) {
    if (list != GASI_TASKS) return false;
    const gasi_task *task = (const gasi_task *)record;
    const gasi_condition_def *condition = gasi_condition_awaited_by(censor->world, task);
    if (!condition) return false;
    const gasi_inquiry inquiry = {censor->world, censor->readers,
                                  .parties = {censor->actor->handle, task->watched}};
    return censor->readers->standing_of(censor->readers, task->watched) == GAS_ABSENT ||
           !gasi_may_know_term(&inquiry, condition->query->formula);
}

/* ---- Ages. They only order timers, so any numbers in the same order will do. ---- */

/* Beside those in its timers. NULL if it has none. */
static uint64_t *age_in(unsigned list, gasi_record *record) {
    if (list == GASI_TASKS) return &((gasi_task *)record)->order;
    if (list == GASI_WAITS) return &((gasi_wait *)record)->order;
    return list == GASI_PATROLS ? &((gasi_patrolling *)record)->order : NULL;
}

typedef void age_visitor(gasi_censor *censor, uint64_t *age);

static void visit_ages(gasi_censor *censor, unsigned list, gasi_record *record,
                       age_visitor *visit) {
    const gasi_layout *special = &gasi_layout_of(censor->world, list, record->def)->special;
    const gasi_timer *hidden =
        wakes_in_secret(censor, list, record) ? &((gasi_task *)record)->wake : NULL;
    for (size_t i = 0; i < special->count; i++) {
        gasi_timer *timer = (void *)((char *)record + special->fields[i].offset);
        if (special->fields[i].type == GASI_FIELD_TIMER && timer->phase != GASI_STOPPED &&
            timer != hidden)
            visit(censor, &timer->order);
    }
    if (age_in(list, record)) visit(censor, age_in(list, record));
}

/* A mover's age is made from the time, which is no secret. */
static bool has_ranked_ages(const gas_world *world, unsigned list) {
    return world->defs->lists[list]->fire && list != GASI_EFFECTS && list != GASI_MOVER;
}

static void visit_all_ages(gasi_censor *censor, age_visitor *visit) {
    const gas_world *world = censor->world;
    censor->age_count = 0;
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++) {
        if (!has_ranked_ages(world, list)) continue;
        GASI_EACH(gasi_record, record, world, censor->actor, list)
            if (!gasi_root_under(world, censor->actor, list, record, GAS_SERVER_ONLY))
                visit_ages(censor, list, record, visit);
    }
}

/* NOLINTNEXTLINE(readability-non-const-parameter): it is an age_visitor. */
static void note_age(gasi_censor *censor, uint64_t *age) {
    if (censor->ages) censor->ages[censor->age_count] = *age;
    censor->age_count++;
}

static int in_order(const void *left, const void *right) {
    const uint64_t first = *(const uint64_t *)left;
    const uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

bool gasi_gather_ages(gasi_censor *censor) {
    visit_all_ages(censor, note_age);
    if (!censor->age_count) return true;
    censor->ages = gasi_arena_take(censor->arena, censor->age_count * sizeof *censor->ages);
    if (!censor->ages) return false;
    visit_all_ages(censor, note_age);
    qsort(censor->ages, censor->age_count, sizeof *censor->ages, in_order);
    return true;
}

static void rank_age(gasi_censor *censor, uint64_t *age) {
    size_t low = 0;
    for (size_t high = censor->age_count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (censor->ages[middle] < *age)
            low = middle + 1;
        else
            high = middle;
    }
    *age = low + 1;
}

/* ---- Effects and their specs ---- */

typedef struct effect_inquiry {
    gasi_inquiry inquiry;
    gasi_spec spec;
    gas_context view;
} effect_inquiry;

static const gasi_inquiry *inquire(effect_inquiry *about, const gasi_censor *censor,
                                   const gasi_instance *instance) {
    gasi_view_spec(censor->world, instance, &about->spec, &about->view);
    about->inquiry =
        (gasi_inquiry){censor->world,
                       censor->readers,
                       {instance->source, censor->actor->handle},
                       &about->spec,
                       .source_has_gone = !gasi_actor_of(censor->world, instance->source)};
    return &about->inquiry;
}

/* Its functions are called again whenever a live capture changes, so their results tell when. */
static bool computes_on_secret_changes(const gasi_inquiry *inquiry) {
    const gasi_needs *needs = &inquiry->spec->def->needs;
    for (const gasi_term_list *each = needs->captures; each && needs->computed; each = each->next)
        if (!each->term->snapshot && !gasi_may_know_term(inquiry, each->term)) return true;
    return false;
}

/* Whether all that a modifier's magnitude was made from is known. */
static bool may_know_making(const gasi_censor *censor, const gasi_inquiry *inquiry,
                            uint32_t index) {
    const gasi_spec *spec = inquiry->spec;
    for (size_t i = 0; i < spec->extra_count; i++) {
        const gasi_extra *extra = &spec->extras[i];
        if (extra->kind == GASI_EXTRA_PINNED && extra->modifier == index &&
            !may_know_own(censor, (gas_audience)extra->audience))
            return false;
    }
    const gasi_term *term = spec->def->modifiers[index].magnitude;
    return term->constant ||
           (gasi_may_know_term(inquiry, term) && !computes_on_secret_changes(inquiry));
}

/* Whether the attribute would be different if the modifier's row were so. */
static bool would_differ(const gasi_censor *censor, const gasi_attribute_def *def,
                         gasi_modifier_row *row, gasi_modifier_row supposed) {
    const gasi_attribute_row *held = gasi_attribute_of(censor->world, censor->actor, def);
    if (!held) return false;
    gasi_attribute_row attribute = *held;
    const gasi_modifier_row actual = *row;
    *row = supposed;
    const double value = gasi_aggregate(censor->world, censor->actor, def, &attribute, NULL);
    *row = actual;
    return value != held->current;
}

/* NULL unless it is a lasting modifier of an attribute that the readers know. */
static gasi_modifier_row *row_in_view(const gasi_censor *censor, const gasi_effect *effect,
                                      uint32_t index) {
    const gasi_def *attribute =
        &gasi_effect_def_of(censor->world, &effect->instance)->modifiers[index].attribute->def;
    if (!may_know_own(censor, attribute->audience)) return NULL;
    gasi_modifier_rows rows = gasi_modifiers_on(censor->world, censor->actor, attribute->id);
    for (; rows.first < rows.end; rows.first++)
        if (rows.first->effect == effect->instance.record.self && rows.first->index == index)
            return rows.first;
    return NULL;
}

/* Whether the attribute would be different if the modifier were a little more, and if it were a
 * little less. Then whoever knows the attribute knows the modifier too, and needs it to predict. */
static bool shows_in_attribute(const gasi_censor *censor, const gasi_attribute_def *attribute,
                               gasi_modifier_row *row) {
    if (!row) return false;
    const double nudge = 1e-6 * (1 + fabs(row->value));
    gasi_modifier_row more = *row;
    gasi_modifier_row less = *row;
    more.value += nudge;
    less.value -= nudge;
    return would_differ(censor, attribute, row, more) && would_differ(censor, attribute, row, less);
}

static bool may_know_magnitude(const gasi_censor *censor, const gasi_inquiry *inquiry,
                               const gasi_effect *effect, uint32_t index) {
    const gasi_attribute_def *attribute = inquiry->spec->def->modifiers[index].attribute;
    if (!may_know_own(censor, attribute->def.audience)) return false;
    return may_know_making(censor, inquiry, index) ||
           shows_in_attribute(censor, attribute, row_in_view(censor, effect, index));
}

/* A number that is NaN is worked out on arrival, as for a save that lacks it. */
static void hide_captures(const gasi_inquiry *inquiry, double *numbers) {
    for (const gasi_term_list *each = inquiry->spec->def->needs.captures; each; each = each->next)
        if (each->term->input != &GASI_OWN_VARIABLE_INPUT &&
            !gasi_may_know_term(inquiry, each->term))
            numbers[each->term->capture] = NAN;
}

/* In place of a lasting modifier's hidden verdicts: whether it makes a difference that shows. */
static void tell_verdicts(const gasi_censor *censor, gasi_effect *effect, uint32_t index) {
    const gasi_modifier *modifier =
        &gasi_effect_def_of(censor->world, &effect->instance)->modifiers[index];
    const gasi_term *const verdicts[] = {modifier->if_source, modifier->verdict};
    for (size_t i = 0; i < GASI_COUNT(verdicts); i++) {
        if (!verdicts[i] || !isnan(effect->numbers[verdicts[i]->capture])) continue;
        gasi_modifier_row *row = row_in_view(censor, effect, index);
        gasi_modifier_row off = row ? *row : (gasi_modifier_row){0};
        off.flags |= GASI_OFF_TARGET;
        effect->numbers[verdicts[i]->capture] =
            row && would_differ(censor, modifier->attribute, row, off);
    }
}

static void censor_effect(const gasi_censor *censor, gasi_effect *effect) {
    effect_inquiry about;
    const gasi_inquiry *inquiry = inquire(&about, censor, &effect->instance);
    const gasi_effect_def *def = about.spec.def;
    about.inquiry.captured = effect->numbers;
    gasi_censor_cells(censor->world, censor->readers, GASI_EFFECTS, &effect->instance.record,
                      inquiry);
    hide_captures(inquiry, effect->numbers);
    for (uint32_t i = 0; i < def->modifier_count; i++) {
        if (def->lasting_modifiers) tell_verdicts(censor, effect, i);
        if (!may_know_magnitude(censor, inquiry, effect, i))
            effect->numbers[def->needs.capture_count + i] = NAN;
    }
    if (gasi_ticks_to_follow_time(def) && !gasi_may_know_drift(inquiry))
        effect->tick.phase = GASI_STOPPED;
    /* Its serial is in the same order as its age, and unlike a rank it never changes. */
    effect->expiry.order = effect->tick.order = effect->instance.record.serial;
}

static void censor_spec(const gasi_censor *censor, gasi_instance *kept) {
    effect_inquiry about;
    hide_captures(inquire(&about, censor, kept), (double *)(kept + 1));
}

double gasi_censor_cue(const gasi_censor *censor, const gasi_effect *effect) {
    effect_inquiry about;
    const gasi_inquiry *inquiry = inquire(&about, censor, &effect->instance);
    const gasi_effect_def *def = about.spec.def;
    about.inquiry.captured = effect->numbers;
    if (def->modifier_count && !may_know_magnitude(censor, inquiry, effect, 0)) return 0;
    return gasi_cue_magnitude(def, effect);
}

/* The record is the censored copy. What has been spent of a magnitude is withheld along with it. */
static bool may_know_extra(const gasi_censor *censor, const gasi_extra *extra) {
    const gasi_instance *instance = (const gasi_instance *)censor->record;
    if (extra->kind == GASI_EXTRA_SPENT && censor->list == GASI_EFFECTS) {
        const uint32_t first = gasi_effect_def_of(censor->world, instance)->needs.capture_count;
        return !isnan(((const gasi_effect *)instance)->numbers[first + extra->modifier]);
    }
    effect_inquiry about;
    return extra->kind != GASI_EXTRA_CALLER ||
           gasi_may_know_caller(inquire(&about, censor, instance), extra);
}

static const void *censor_extra(const gasi_censor *censor, const gasi_extra *extra) {
    if (may_know_extra(censor, extra)) return extra;
    return gasi_arena_copy(
        censor->arena,
        &(gasi_extra){.kind = extra->kind, .tag = extra->tag, .modifier = extra->modifier},
        sizeof *extra);
}

/* ---- Runs ---- */

/* What it has lent stays, so that a client that cancels it can take that back. */
static void reduce_run(const gasi_censor *censor, gasi_run *run) {
    const gasi_run_extras *extras = run->extras ? gasi_at(&censor->world->heap, run->extras) : NULL;
    if (extras && !extras->lent.count) run->extras = 0;
    run->target.id = 0;
    run->step = run->tasks = 0;
    run->needs_avatar = false;
}

static const void *censor_run_extras(const gasi_censor *censor, const gasi_run_extras *extras) {
    gasi_run_extras shown = *extras;
    if (censor->reduced) shown = (gasi_run_extras){.lent = extras->lent};
    if (!may_know_own(censor, (gas_audience)extras->audience)) shown.magnitude = 0;
    return gasi_arena_copy(censor->arena, &shown, sizeof shown);
}

static bool is_taken_number(const gasi_censor *censor, const void *part) {
    const gasi_heap *heap = &censor->world->heap;
    const gasi_run *run = (const gasi_run *)censor->record;
    if (!run->extras) return false;
    const gasi_run_extras *extras = gasi_at(heap, run->extras);
    const gasi_taken_number *rows = gasi_vec_items(heap, &extras->taken);
    for (size_t i = 0; i < extras->taken.count; i++)
        if (part == &rows[i]) return true;
    return false;
}

/* One that is a secret is sent as if nothing modified it. */
static const void *censor_taken_number(const gasi_censor *censor, const gasi_taken_number *taken) {
    const gasi_number_use *use = gasi_ability_of(censor->world, censor->record)->number_uses;
    while (use->number->def.id != taken->number)
        use = use->next;
    if (may_know_own(censor, use->number->def.audience)) return taken;
    const gasi_taken_number shown = {taken->number, taken->paid_in, .scale = 1};
    return gasi_arena_copy(censor->arena, &shown, sizeof shown);
}

/* ---- Signals that are waiting ---- */

static bool has_secret_signal(const gasi_censor *censor, unsigned list, const gasi_record *record) {
    if (list == GASI_WAITS)
        return !may_know_own(censor, (gas_audience)((const gasi_wait *)record)->audience);
    return list == GASI_PLAYBACKS &&
           !may_know_own(censor, (gas_audience)((const gasi_playback *)record)->audience);
}

static gas_signal *signal_in(unsigned list, gasi_record *record) {
    return list == GASI_WAITS ? &((gasi_wait *)record)->signal : &((gasi_playback *)record)->signal;
}

/* ---- Movers ---- */

static bool lacks(const gasi_censor *censor, gas_actor actor) {
    return actor.id && censor->readers->standing_of(censor->readers, actor) == GAS_ABSENT;
}

/* Such a move holds where that actor is now. */
static bool follows_hidden_actor(const gasi_censor *censor, unsigned list,
                                 const gasi_record *record) {
    if (list != GASI_MOVER) return false;
    const gasi_move *move = &((const gasi_mover *)record)->move;
    return move->course != GASI_ON_PATH && gasi_actor_of(censor->world, move->target) &&
           lacks(censor, move->target);
}

/* ---- Any record ---- */

const gasi_record *gasi_censor_record(gasi_censor *censor, unsigned list, const gasi_record *record,
                                      bool reduced) {
    const gas_world *world = censor->world;
    censor->list = list;
    censor->record = record;
    censor->reduced = reduced;
    const bool is_ranked = censor->ages && !reduced && has_ranked_ages(world, list);
    const bool is_reduced_run = reduced && list == GASI_RUNS;
    const bool hides_signal = has_secret_signal(censor, list, record);
    const bool has_cells = list == GASI_RUNS && gasi_ability_of(world, record)->script.cells.count;
    const bool hides_goal = follows_hidden_actor(censor, list, record);
    if (!is_ranked && !has_cells && !is_reduced_run && !hides_signal && !hides_goal &&
        list != GASI_EFFECTS && list != GASI_EFFECT_SPECS)
        return record;

    gasi_record *copy =
        gasi_arena_copy(censor->arena, record, gasi_layout_of(world, list, record->def)->all.size);
    censor->record = copy;
    if (!copy) return NULL;
    if (is_ranked) visit_ages(censor, list, copy, rank_age);
    if (wakes_in_secret(censor, list, copy)) ((gasi_task *)copy)->wake.phase = GASI_STOPPED;
    if (has_cells) gasi_censor_cells(world, censor->readers, list, copy, NULL);
    if (is_reduced_run) reduce_run(censor, (gasi_run *)copy);
    if (hides_signal) signal_in(list, copy)->value = 0;
    if (hides_goal) ((gasi_mover *)copy)->move.to = ((gasi_mover *)copy)->move.from;
    if (list == GASI_EFFECTS) censor_effect(censor, (gasi_effect *)copy);
    if (list == GASI_EFFECT_SPECS) censor_spec(censor, (gasi_instance *)copy);
    return copy;
}

const void *gasi_censor_part(const gasi_censor *censor, const void *holder, const void *part) {
    if (censor->list == GASI_RUNS && holder == &((const gasi_run *)censor->record)->extras)
        return censor_run_extras(censor, part);
    if (censor->list == GASI_RUNS && is_taken_number(censor, part))
        return censor_taken_number(censor, part);
    if (censor->list != GASI_EFFECTS && censor->list != GASI_EFFECT_SPECS) return part;
    const gasi_extras *extras =
        gasi_at(&censor->world->heap, ((const gasi_instance *)censor->record)->extras);
    return holder == &extras->items ? censor_extra(censor, part) : part;
}

/* A spec keeps the tags that its source had, which are not for those who lack that actor. */
static bool is_tag_of_hidden_source(const gasi_censor *censor, const gasi_extra *extra) {
    const gas_actor source = ((const gasi_instance *)censor->record)->source;
    return extra->kind == GASI_EXTRA_SOURCE_TAG && gasi_actor_of(censor->world, source) &&
           censor->readers->standing_of(censor->readers, source) == GAS_ABSENT;
}

bool gasi_is_left_out(const gasi_censor *censor, const void *holder, const void *part) {
    if (censor->list == GASI_MOVER) return lacks(censor, ((const gasi_contact *)part)->actor);
    if (censor->list != GASI_EFFECTS && censor->list != GASI_EFFECT_SPECS) return false;
    const gasi_instance *instance = (const gasi_instance *)censor->record;
    if (!instance->extras) return false;
    const gasi_extras *extras = gasi_at(&censor->world->heap, instance->extras);
    if (holder == &extras->items) return is_tag_of_hidden_source(censor, part);
    if (holder != &instance->extras || extras->context) return false;

    /* A box that held only those would not be there without them. */
    const gasi_extra *items = gasi_vec_items(&censor->world->heap, &extras->items);
    for (size_t i = 0; i < extras->items.count; i++)
        if (!is_tag_of_hidden_source(censor, &items[i])) return false;
    return true;
}
