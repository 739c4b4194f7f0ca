/* The actions that pick running effects, and remove, copy or change them.
 *
 * Each picks first, and then goes through what it has picked. One of those may have been ended by
 * the turn of another, and is then passed over. A client sees no effects on an actor that it does
 * not predict, so there it picks none. */
#include "effects/picking_actions.h"

#include "effects/active.h"
#include "effects/apply.h"
#include "effects/copying.h"
#include "effects/scripts.h"
#include "effects/work.h"
#include "world/loops.h"

enum { APPLIED_BY = GASI_PICKING_OPTIONS, INTO, OWN_OPTIONS };

/* ---- Linking, for abilities too ---- */

static gasi_which which_is(const char *text, gasi_which last) {
    static const char *const WORDS[] = {"any", "this", "granter", "picked"};
    for (unsigned which = 0; which <= last; which++)
        if (strcmp(text, WORDS[which]) == 0) return (gasi_which)which;
    return GASI_NAMED;
}

static const gas_option *option_given(const gasi_step *step, size_t place) {
    return gasi_find_option(GASI_OPTIONS_OF(step->desc), step->action, place);
}

static void refuse_search(gasi_step_linker *in, const gasi_site *site, const gasi_step *step,
                          size_t place) {
    const gas_option *given = option_given(step, place);
    if (given)
        gasi_link_error(in->linker, GASI_BELOW(site, given->name), GAS_ERROR_INVALID,
                        "`%s` is one thing already, so leave `%s` out", step->arguments->text,
                        given->name);
}

static const gasi_def *link_name(gasi_linker *linker, const gasi_site *site, gas_kind kind,
                                 const char *name) {
    if (gas_defs_has(linker->defs, kind, name) ||
        !gasi_table_find(linker->defs->tags, gasi_slice_of(name), false, NULL).id)
        return gasi_link_def_at(linker, site, kind, name);
    gasi_link_error(linker, site, GAS_ERROR_UNKNOWN_NAME,
                    "%s '%s' is not defined; for the tag, write `any`, and `tags: %s`",
                    gas_kind_name(kind), name, name);
    return NULL;
}

/* In a step of the host's, a definition that is named as one of the words takes it over. */
gasi_picker *gasi_link_picker(gasi_step_linker *in, const gasi_site *site, gasi_step *step,
                              gas_kind kind, gasi_which last) {
    const gasi_argument *arguments = step->arguments;
    gasi_picker *picker = gasi_link_take(in->linker, 1, sizeof *picker);
    if (!picker) return NULL;
    step->linked = picker;
    const bool is_name = in->takes_names || (in->may_be_futile &&
                                             gas_defs_has(in->linker->defs, kind, arguments->text));
    picker->which = is_name ? GASI_NAMED : which_is(arguments->text, last);
    if (picker->which == GASI_NAMED)
        picker->def = link_name(in->linker, GASI_BELOW(site, option_given(step, 0)->name), kind,
                                arguments->text);
    picker->tags =
        gasi_link_query_at(in->linker, GASI_BELOW(site, "tags"), arguments[GASI_WITH_TAGS].text);
    if (picker->which == GASI_WHICHEVER || picker->which == GASI_NAMED) return picker;
    for (size_t place = GASI_WHOSE; place < GASI_PICKING_OPTIONS; place++)
        refuse_search(in, site, step, place);
    if (step->recipients == GASI_WHOSE) step->recipients = GASI_NO_RECIPIENTS;
    return picker;
}

void gasi_link_change(gasi_step_linker *in, const gasi_site *site, const gasi_step *step,
                      gasi_picker *picker, size_t first) {
    size_t given = 0;
    for (size_t i = 0; picker && i < GASI_CHANGE_OPTIONS; i++) {
        const gasi_argument *argument = &step->arguments[first + i];
        if (!argument->given) continue;
        given++;
        picker->change = (gas_retiming)i;
        const gasi_term *term = argument->term;
        gasi_link_require(in->linker, GASI_BELOW(site, option_given(step, first + i)->name),
                          i == GAS_RETIME_BY || !term || !term->constant || term->value >= 0,
                          "it is negative; to take some away, write `by`");
    }
    gasi_link_require(in->linker, site, given == 1 || !picker,
                      "give exactly one of to, by, at_least, at_most and times");
}

size_t gasi_limit_in(const gasi_action_call *call) {
    const double limit = call->values[GASI_UP_TO].number;
    if (!call->arguments[GASI_UP_TO].given || limit >= INT32_MAX) return SIZE_MAX;
    return limit > 0 ? (size_t)limit : 0;
}

gas_time gasi_time_in(const gasi_action_call *call, size_t first) {
    const gas_retiming change = ((const gasi_picker *)call->step->linked)->change;
    const double seconds = call->values[first + change].number;
    return change == GAS_RETIME_BY ? gas_seconds_clamped(seconds) : gasi_nearest_time(seconds);
}

/* ---- Picking effects ---- */

enum { HOLDER, SERIAL, SOURCE, STACKS, REMAINING, LEVEL, PICKED_CELLS };

/* No formula can spell the first two. */
static const char *const PICKED_NAMES[PICKED_CELLS] = {"picked, on",       "picked, as",
                                                       "picked.source",    "picked.stacks",
                                                       "picked.remaining", "picked.level"};

/* NULL if no `pick` has made them, unless it is to `declare` them. */
static const gasi_cell **link_picked(gasi_step_linker *in, bool declare) {
    const gasi_cell **cells = gasi_link_take(in->linker, PICKED_CELLS, sizeof(void *));
    for (size_t i = 0; cells && i < PICKED_CELLS; i++) {
        const gasi_cell_type type = i == HOLDER || i == SOURCE ? GASI_ACTOR_CELL : GASI_NUMBER_CELL;
        cells[i] = gasi_find_cell(in->locals, gasi_slice_of(PICKED_NAMES[i]));
        if (!cells[i] && declare)
            cells[i] = gasi_add_cell(in->linker, in->locals, PICKED_NAMES[i], type);
        if (!cells[i]) return NULL;
    }
    return cells;
}

static gasi_picker *link_effects(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gasi_picker *picker = gasi_link_picker(in, site, step, GAS_KIND_EFFECT, GASI_PICKED);
    if (!picker) return NULL;
    const gasi_site *which = GASI_BELOW(site, option_given(step, 0)->name);
    const gasi_effect_def *def = (const gasi_effect_def *)picker->def;
    gasi_link_require(in->linker, which,
                      !def || def->def.generated || def->desc.duration.kind || in->may_be_futile,
                      "the effect is instant, so it is never running");
    gasi_link_require(in->linker, which,
                      picker->which != GASI_THIS || !(in->refuses & GASI_NEEDS_EFFECT),
                      "only an effect's steps have `this` effect; name one, or write `granter`");
    gasi_link_require(in->linker, which,
                      picker->which != GASI_GRANTER || !(in->refuses & GASI_NEEDS_RUN),
                      "only an ability has a `granter`; an effect is `this`");
    if (picker->which == GASI_PICKED) {
        picker->picked = link_picked(in, false);
        gasi_link_require(in->linker, which, picker->picked && in->in_body,
                          "only the `steps` of a `pick` have a `picked` effect");
    }
    if (picker->which != GASI_WHICHEVER && picker->which != GASI_NAMED)
        refuse_search(in, site, step, APPLIED_BY);
    if (step->arguments[INTO].given)
        step->into = gasi_declare_local(in, GASI_BELOW(site, "into"), step->arguments[INTO].text,
                                        GASI_NUMBER_CELL);
    return picker;
}

/* NULL if it has gone. `this` is there even once it has ended. */
static gasi_record *only_effect(const gasi_frame *frame, const gasi_picker *picker) {
    if (picker->which == GASI_THIS) return frame->record;
    if (picker->which == GASI_GRANTER) return gasi_holder_of(frame)->granter_of(frame);
    const gas_actor *holder = gasi_cell_in(frame, picker->picked[HOLDER]);
    const double *serial = gasi_cell_in(frame, picker->picked[SERIAL]);
    return gasi_record_of(frame->scope.world, GASI_EFFECTS, *holder, (uint64_t)*serial);
}

static gasi_picks pick_effects(const gasi_action_call *call) {
    const gasi_picker *picker = call->step->linked;
    if (picker->which != GASI_WHICHEVER && picker->which != GASI_NAMED) {
        gasi_picks one = gasi_begin_picks(call->world, GAS_OLDEST_FIRST, 1);
        const gasi_record *effect = only_effect(call->frame, picker);
        if (effect) gasi_offer_pick(&one, (gasi_candidate){.item = effect});
        return one;
    }
    const gasi_actor *holder =
        call->step->recipients == GASI_WHOSE ? call->actor : call->values[GASI_WHOSE].actor;
    gas_effect_filter filter = {{picker->def ? picker->def->handle : 0}, .tags = picker->tags};
    if (call->arguments[APPLIED_BY].given) filter.source = gasi_source_in(call, APPLIED_BY);
    if (!holder || holder->proxy || (call->arguments[APPLIED_BY].given && !filter.source.id))
        return (gasi_picks){0};
    if (call->step->into || call->step->action->traits & GASI_HAS_BODY)
        gasi_tell_learnt(call->world, GAS_FOR_OWNER, holder->handle);
    return gasi_pick_effects(call->world, holder, &filter,
                             (gas_pick_order)call->values[GASI_IN_ORDER].number,
                             gasi_limit_in(call));
}

/* Says whether it has succeeded, and adds to what the step has done. */
typedef bool effect_editor(const gasi_action_call *call, gasi_actor *holder, gasi_effect *effect);

static gasi_result edit_each(const gasi_action_call *call, effect_editor *edit,
                             bool even_if_ended) {
    gas_world *world = call->world;
    gasi_frame *frame = call->frame;
    const gasi_picks picks = pick_effects(call);
    gasi_work *work = gasi_work_of(world);
    const gas_actor outer = work->remover;
    bool any = false;
    work->lacked_room = false;
    for (size_t i = 0; i < picks.count && !work->lacked_room; i++) {
        gasi_effect *effect = picks.items[i].item;
        gasi_record *record = &effect->instance.record;
        const bool is_there = gasi_is_live(record) || (even_if_ended && record == frame->record);
        if (!is_there || !gasi_begin(world, NULL)) continue;
        work->remover = frame->scope.application->spec.source;
        any = edit(call, gasi_owner_of(world, record), effect) || any;
        work->remover = outer;
        gasi_end(world, GAS_OK);
        if (record == frame->record) frame->scope.stacks = effect->instance.stacks;
    }
    return gasi_done_if(any);
}

/* ---- remove, change_stacks and change_time ---- */

static bool remove_one(const gasi_action_call *call, gasi_actor *holder, gasi_effect *effect) {
    const double had = effect->instance.stacks;
    const double asked =
        call->arguments[OWN_OPTIONS].given ? call->values[OWN_OPTIONS].number : had;
    if (asked < 1) return false;
    const double taken = asked < had ? asked : had;
    gasi_remove_stacks(call->world, holder, effect, (uint32_t)taken);
    *call->total += taken;
    return true;
}

static gasi_result remove_effects(const gasi_action_call *call) {
    return edit_each(call, remove_one, false);
}

static void link_remove(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    link_effects(in, site, step);
}

static double changed(double had, gas_retiming change, double number) {
    if (change == GAS_RETIME_BY) return had + trunc(number);
    if (change == GAS_RETIME_TIMES) return had * number;
    if (change == GAS_RETIME_AT_LEAST) return had > number ? had : number;
    if (change == GAS_RETIME_AT_MOST) return had < number ? had : number;
    return number;
}

static bool restack_one(const gasi_action_call *call, gasi_actor *holder, gasi_effect *effect) {
    const gas_retiming change = ((const gasi_picker *)call->step->linked)->change;
    const double had = effect->instance.stacks;
    const double limit = gasi_effect_def_of(call->world, &effect->instance)->stack_limit;
    double stacks = trunc(changed(had, change, call->values[OWN_OPTIONS + change].number));
    if (stacks > limit) stacks = limit;
    if (stacks < 0) stacks = 0;
    gasi_set_stacks(call->world, holder, effect, (uint32_t)stacks);
    *call->total += stacks - had;
    return true;
}

static gasi_result change_stacks(const gasi_action_call *call) {
    return edit_each(call, restack_one, false);
}

static bool retime_one(const gasi_action_call *call, gasi_actor *holder, gasi_effect *effect) {
    const gas_retiming change = ((const gasi_picker *)call->step->linked)->change;
    const gas_time had = gasi_time_left(call->world, holder, &effect->expiry);
    const gas_time left = gasi_retimed(had, change, gasi_time_in(call, OWN_OPTIONS));
    if (left != had) gasi_set_time_left(call->world, holder, effect, left);
    if (had != GAS_FOREVER) *call->total += gas_to_seconds(left - had);
    return true;
}

static gasi_result change_time(const gasi_action_call *call) {
    return edit_each(call, retime_one, false);
}

static void link_change(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gasi_link_change(in, site, step, link_effects(in, site, step), OWN_OPTIONS);
}

/* ---- copy and transfer ---- */

enum { RECEIVER = OWN_OPTIONS, FRESH, NEW_SOURCE };

static bool copy_to(const gasi_action_call *call, gasi_effect *effect, gasi_actor *receiver,
                    bool moves) {
    gasi_actor *source = call->values[NEW_SOURCE].actor;
    if (!receiver || (call->arguments[NEW_SOURCE].given && !source)) return false;
    const uint32_t fresh = ((const gasi_picker *)call->step->linked)->fresh;
    gasi_copy copy = {.original = effect, .fresh = fresh, .moves = moves};
    gasi_application app;
    gas_outcome outcome;
    if (gasi_copy_effect(&app, call->world, &copy, source, receiver, &GASI_APPLY_DEFAULTS,
                         &outcome))
        return false;
    ++*call->total;
    return true;
}

static bool copy_one(const gasi_action_call *call, gasi_actor *holder, gasi_effect *effect) {
    (void)holder;
    return copy_to(call, effect, call->actor, false);
}

static bool transfer_one(const gasi_action_call *call, gasi_actor *holder, gasi_effect *effect) {
    (void)holder;
    return copy_to(call, effect, call->values[RECEIVER].actor, true);
}

/* Otherwise each of the copies that have filled an actor would go on sorting all the others. */
static bool is_breeding_in_vain(const gasi_action_call *call) {
    const gasi_frame *frame = call->frame;
    return call->actor && frame->record && frame->list == GASI_EFFECTS &&
           gasi_is_crowded(call->world, call->actor, GASI_EFFECTS) &&
           gasi_holds_too_many(call->world, call->actor, GASI_EFFECTS, gasi_def_of_holder(frame));
}

static gasi_result copy(const gasi_action_call *call) {
    if (is_breeding_in_vain(call)) return gasi_done_if(false);
    return edit_each(call, copy_one, true);
}

static gasi_result transfer(const gasi_action_call *call) {
    return edit_each(call, transfer_one, true);
}

#define FRESH_WORDS "stacks, time, level, captures, variables"

static void link_copy(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    static const gas_fresh BITS[] = {GAS_FRESH_STACKS, GAS_FRESH_TIME, GAS_FRESH_LEVEL,
                                     GAS_FRESH_CAPTURES, GAS_FRESH_VARIABLES};
    gasi_picker *picker = link_effects(in, site, step);
    gasi_slice list = gasi_list_of(step->arguments[FRESH].text);
    for (gasi_slice word; picker && gasi_list_next(&list, &word);) {
        const char *text = gasi_link_text(in->linker, "%.*s", GASI_SHOW(word));
        unsigned place;
        if (gasi_find_choice(&(gasi_key){.choices = FRESH_WORDS}, text, &place))
            picker->fresh |= BITS[place];
        else
            gasi_link_error(in->linker, GASI_BELOW(site, "fresh"), GAS_ERROR_INVALID,
                            "expected any of " FRESH_WORDS ", not '%s'", text);
    }
}

/* ---- pick ---- */

/* A local is finite, so one with no end has the longest time that there is. */
static void show_picked(const gasi_frame *frame, const gasi_cell **cells,
                        const gasi_effect *effect) {
    const gas_world *world = frame->scope.world;
    const gasi_instance *instance = &effect->instance;
    const gas_time left =
        gasi_retimed(gasi_time_left_of(world, effect), GAS_RETIME_AT_MOST, GAS_TIME_MAX);
    const gasi_value values[PICKED_CELLS] = {
        [HOLDER].actor = gasi_owner_of(world, &instance->record),
        [SERIAL].number = (double)instance->record.serial,
        [SOURCE].actor = gasi_actor_of(world, instance->source),
        [STACKS].number = instance->stacks,
        [REMAINING].number = gas_to_seconds(left),
        [LEVEL].number = instance->level};
    for (size_t i = 0; i < PICKED_CELLS; i++)
        gasi_set_cell(frame, cells[i], values[i]);
}

/* It may be inside another, whose locals it puts back. */
static gasi_result pick(const gasi_action_call *call) {
    const gasi_cell **cells = ((const gasi_picker *)call->step->linked)->picked;
    const gasi_picks picks = pick_effects(call);
    uint64_t outer[PICKED_CELLS];
    for (size_t i = 0; i < PICKED_CELLS; i++)
        memcpy(&outer[i], gasi_cell_in(call->frame, cells[i]), sizeof *outer);
    bool any = false;
    for (size_t i = 0; i < picks.count && !call->frame->over; i++) {
        const gasi_effect *effect = picks.items[i].item;
        if (!gasi_is_live(&effect->instance.record)) continue;
        show_picked(call->frame, cells, effect);
        gasi_run_body(call);
        ++*call->total;
        any = true;
    }
    for (size_t i = 0; i < PICKED_CELLS; i++)
        memcpy(gasi_cell_in(call->frame, cells[i]), &outer[i], sizeof *outer);
    return gasi_done_if(any);
}

static void link_pick(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gasi_picker *picker = link_effects(in, site, step);
    if (picker) picker->picked = link_picked(in, true);
}

/* ---- The rows ---- */

#define EFFECTS(whose, into)                                                                       \
    OPTION(STRING, "effect", ABOUT("An effect's name, `any`, `this`, `granter` or `picked`.")),    \
        whose,                                                                                     \
        OPTION(STRING, "tags", OPTIONAL, ABOUT("A query on their own, extra and granted tags.")),  \
        ORDER_AND_LIMIT,                                                                           \
        OPTION(ACTOR, "applied_by", OPTIONAL, ABOUT("Only those with this source.")),              \
        OPTION(STRING, "into", OPTIONAL, ABOUT("A local or variable that gets " into "."))
#define COPYING                                                                                    \
    OPTION(STRING, "fresh", OPTIONAL, .list = true,                                                \
           ABOUT("What it does not keep: any of " FRESH_WORDS ".")),                               \
        OPTION(ACTOR, "source", OPTIONAL, ABOUT("Whom it is from, if not the original's source."))

ACTION_TABLE(
    GASI_EFFECT_PICKING_ACTIONS,
    {{"remove",
      OPTIONS(EFFECTS(WHOM("from", "target"), "how many stacks it took in all"),
              OPTION(INT, "stacks", OPTIONAL, ABOUT("How many to take from each, if not all."))),
      ABOUT("Removes running effects early, and fails if it takes nothing.")},
     remove_effects,
     .link = link_remove},
    {{"change_stacks",
      OPTIONS(EFFECTS(WHOM("of", "target"), "the change in all"), CHANGES(.unit = "stacks")),
      ABOUT("Changes the stacks of running effects, up to their limits. The timers stay.")},
     change_stacks,
     .link = link_change},
    {{"change_time",
      OPTIONS(EFFECTS(WHOM("of", "target"), "the change in all"), CHANGES(IN_SECONDS)),
      ABOUT("Changes the time left of running effects. With none left, one expires.")},
     change_time,
     .link = link_change},
    {{"copy",
      OPTIONS(EFFECTS(OPTION(ACTOR, "from", OR("self"), ABOUT("Who has them.")),
                      "how many copies landed"),
              WHOM("to", "target"), COPYING),
      ABOUT("Applies copies of running effects, and fails if none lands.")},
     copy,
     .link = link_copy},
    {{"transfer",
      OPTIONS(EFFECTS(WHOM("from", "target"), "how many it moved"),
              OPTION(ACTOR, "to", OR("self"), ABOUT("Who gets them.")), COPYING),
      ABOUT("Moves running effects, and fails if none lands. One that is refused stays.")},
     transfer,
     .link = link_copy},
    {{"pick", OPTIONS(EFFECTS(WHOM("of", "target"), "how many it picked")),
      ABOUT("Runs its `steps` for each running effect that it picks, and fails if there is none.")},
     pick,
     GASI_HAS_BODY,
     .link = link_pick});
