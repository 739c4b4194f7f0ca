/* The actions that steer a list of steps, and those that keep numbers. */
#include "actions/places.h"
#include "actions/rows.h"
#include "actions/traces.h"
#include "world/random.h"

/* ---- if ---- */

/* Its condition is the guard that any step may have. */
static void expand_if(gasi_step_linker *in, const gas_step_desc *desc, const gasi_action *action) {
    (void)action;
    gasi_link_require(in->linker, GASI_AT(*desc), desc->then.count || desc->otherwise.count,
                      "`if` needs `then` or `else`, or an action beside it");
}

static double roll_unit(const gasi_frame *frame) {
    const gasi_roll dice = {frame->self, gasi_def_of_holder(frame), frame->self, false};
    gas_world *world = frame->scope.world;
    const double unit = gasi_roll_unit(world, frame->dice ? frame->dice : &dice);
    if (gasi_is_tracing(world)) gasi_trace_roll(world, unit);
    return unit;
}

static gasi_result roll(const gasi_action_call *call) {
    return gasi_done_if(roll_unit(call->frame) < call->values->number);
}

enum { RANDOM_NAME, RANDOM_FROM, RANDOM_TO, RANDOM_WHOLE };

/* A fixed roll may be 1, and the width of the range may be past the largest number. */
static gasi_result random_number(const gasi_action_call *call) {
    const bool whole = call->values[RANDOM_WHOLE].number != 0;
    const double from = call->values[RANDOM_FROM].number;
    const double to = call->values[RANDOM_TO].number;
    const double low = whole ? ceil(from) : from;
    const double high = whole ? floor(to) : to;
    if (low > high) return GASI_FAILED;
    const double half = roll_unit(call->frame) * (high / 2 - low / 2 + (whole ? 0.5 : 0));
    const double number = low + half + half;
    *call->total = fmin(whole ? floor(number) : number, high);
    return GASI_DONE;
}

static void link_random(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_term *from = step->arguments[RANDOM_FROM].term;
    const gasi_term *to = step->arguments[RANDOM_TO].term;
    gasi_link_require(in->linker, site,
                      !from || !to || !from->constant || !to->constant || from->value <= to->value,
                      "`from` is above `to`");
    step->into = gasi_declare_local(in, site, step->arguments[RANDOM_NAME].text, GASI_NUMBER_CELL);
    if (step->into && step->into->variable) step->kind = GAS_STEP_ACTION;
}

static gasi_result end(const gasi_action_call *call) {
    call->frame->over = true;
    gasi_holder_of(call->frame)->end(call->frame, call->values->number != 0);
    return GASI_DONE;
}

static gasi_result stop(const gasi_action_call *call) {
    call->frame->over = true;
    return GASI_DONE;
}

static gasi_result go_on(const gasi_action_call *call) {
    (void)call;
    return GASI_DONE;
}

/* ---- let and set ---- */

static gasi_result store(const gasi_action_call *call) {
    gasi_set_cell(call->frame, call->step->linked, *call->values);
    return GASI_DONE;
}

static gasi_result store_place(const gasi_action_call *call) {
    gasi_keep_place(call, 0, call->step->linked);
    return GASI_DONE;
}

static gasi_cell_type cell_type_for(const gasi_term *term) {
    if (term && term->type == GASI_PLACE_TERM) return GASI_PLACE_CELL;
    if (term && term->type == GASI_ACTOR_TERM) return GASI_ACTOR_CELL;
    return term && term->type == GASI_CONDITION_TERM ? GASI_CONDITION_CELL : GASI_NUMBER_CELL;
}

static void store_in(gasi_step_linker *in, uint32_t place, const gasi_cell *cell) {
    gasi_step *step = gasi_step_at(in, place);
    step->linked = step->sets = cell;
    if (cell && cell->type == GASI_PLACE_CELL) step->run = store_place;
    if (cell && cell->variable) step->kind = GAS_STEP_ACTION;
}

static void expand_let(gasi_step_linker *in, const gas_step_desc *desc, const gasi_action *action) {
    for (size_t i = 0; i < desc->options.count; i++) {
        const gas_option *given = &desc->options.items[i];
        const char *name = gasi_entry_of_option(given, action->desc.name);
        const gasi_site *site = GASI_BELOW(GASI_AT(*desc), given->name);
        if (!name) continue;
        const uint32_t place = gasi_emit_step(in, desc, store);
        gasi_give_formula(in, place, site, given->value, GASI_ANY_TERM);
        const gasi_argument *value = gasi_step_at(in, place)->arguments;
        store_in(in, place,
                 gasi_declare_local(in, site, name, cell_type_for(value ? value->term : NULL)));
    }
}

static double *member_of_event(const gasi_action_call *call) {
    const size_t *offset = call->step->linked;
    return (double *)(void *)((char *)call->frame->event + *offset);
}

/* An endless duration stays so, and no formula of it would have an answer. */
static gasi_result has_end(const gasi_action_call *call) {
    return gasi_done_if(isfinite(*member_of_event(call)));
}

static gasi_result edit_event(const gasi_action_call *call) {
    *member_of_event(call) = call->values->number;
    return GASI_DONE;
}

static void expand_edit(gasi_step_linker *in, const gas_step_desc *desc, const gas_option *name,
                        const gas_option *to) {
    size_t *offset = gasi_link_take(in->linker, 1, sizeof *offset);
    if (!offset) return;
    *offset = gasi_link_event_member(in, GASI_BELOW(GASI_AT(*desc), name->name), name->value);
    const bool may_be_endless = *offset == offsetof(gasi_passing, duration);
    const uint32_t test = may_be_endless ? gasi_emit_step(in, desc, has_end) : UINT32_MAX;
    const uint32_t place = gasi_emit_step(in, desc, edit_event);
    gasi_give_formula(in, place, GASI_BELOW(GASI_AT(*desc), to->name), to->value, GASI_NUMBER_TERM);
    gasi_step_at(in, test)->linked = gasi_step_at(in, place)->linked = offset;
    gasi_step_at(in, test)->otherwise = in->steps.count;
}

static void expand_set(gasi_step_linker *in, const gas_step_desc *desc, const gasi_action *action) {
    const gas_option *name = gasi_find_option(GASI_OPTIONS_OF(desc), action, 0);
    const gas_option *to = gasi_find_option(GASI_OPTIONS_OF(desc), action, 1);
    if (strncmp(name->value, "event.", strlen("event.")) == 0) {
        expand_edit(in, desc, name, to);
        return;
    }
    const gasi_site *site = GASI_BELOW(GASI_AT(*desc), name->name);
    const gasi_cell *cell = gasi_link_cell(in, site, name->value);
    if (!cell ||
        !gasi_link_require(in->linker, site, cell->type <= GASI_PLACE_CELL && !cell->hidden,
                           "that is not for `set` to change"))
        return;
    const uint32_t place = gasi_emit_step(in, desc, store);
    gasi_give_formula(in, place, GASI_BELOW(GASI_AT(*desc), to->name), to->value,
                      gasi_term_type_of(cell));
    store_in(in, place, cell);
}

/* ---- repeat ----
 *
 *     start       fails to the end if the count is below 1
 *     while       fails to the end
 *     the steps
 *     again       fails to the end after the last
 *     wait        for `every`
 *     a jump back to the while
 */

typedef struct loop {
    const gasi_cell *index;
    const gasi_cell *count; /* NULL if it is endless. */
} loop;

static double *number_in(const gasi_action_call *call, const gasi_cell *cell) {
    return gasi_cell_in(call->frame, cell);
}

static gasi_result start_loop(const gasi_action_call *call) {
    const loop *cells = call->step->linked;
    *number_in(call, cells->index) = 0;
    if (!cells->count) return GASI_DONE;
    *number_in(call, cells->count) = floor(call->values->number);
    return gasi_done_if(call->values->number >= 1);
}

static gasi_result go_again(const gasi_action_call *call) {
    const loop *cells = call->step->linked;
    const double index = ++*number_in(call, cells->index);
    if (cells->count && index >= *number_in(call, cells->count)) return GASI_FAILED;
    gasi_frame *frame = call->frame;
    if (++frame->repeats < GAS_MAX_REPEATS) return GASI_DONE;
    const gasi_def *holder = gasi_def_of_holder(frame);
    gasi_runaway(call->world, "a `repeat` of %s '%s' went round %d times with no wait, and was cut",
                 gas_kind_name(holder->kind), holder->name, GAS_MAX_REPEATS);
    frame->over = true;
    if (frame->place) gasi_holder_of(frame)->end(frame, true);
    return GASI_FAILED;
}

static const gasi_cell *add_counter(gasi_step_linker *in, const char *what) {
    const char *name = gasi_link_text(in->linker, "%s of repeat %u", what, (unsigned)in->loops);
    gasi_cell *cell = gasi_add_cell(in->linker, in->locals, name, GASI_NUMBER_CELL);
    if (cell) cell->hidden = true;
    return cell;
}

/* Its problems are those of `every`. */
static void emit_wait(gasi_step_linker *in, const gas_step_desc *desc, const gas_option *every) {
    if (!every ||
        !gasi_link_require(in->linker, GASI_BELOW(GASI_AT(*desc), every->name),
                           !(in->refuses & GASI_WAITS_A_WHILE) && !in->in_body,
                           "only an ability's own steps can wait; use an effect that has a period"))
        return;
    const gasi_action *wait =
        gasi_action_of(gasi_link_def_at(in->linker, NULL, GAS_KIND_ACTION, "wait"));
    const uint32_t place = gasi_emit_step(in, desc, wait->run);
    gasi_give_formula(in, place, GASI_BELOW(GASI_AT(*desc), every->name), every->value,
                      GASI_NUMBER_TERM);
    if (gasi_step_at(in, place)->arguments) wait->link(in, GASI_AT(*desc), gasi_step_at(in, place));
    in->waits++;
}

static void expand_repeat(gasi_step_linker *in, const gas_step_desc *desc,
                          const gasi_action *action) {
    const gas_option *count = gasi_find_option(GASI_OPTIONS_OF(desc), action, 0);
    const gas_option *condition = gasi_find_option(GASI_OPTIONS_OF(desc), action, 2);
    const bool endless = gasi_slice_is(gasi_slice_of(count->value), "forever");
    loop *cells = gasi_link_take(in->linker, 1, sizeof *cells);
    if (!cells ||
        !gasi_link_require(in->linker, GASI_AT(*desc), desc->steps.count, "`repeat` needs `steps`"))
        return;
    in->loops++;
    *cells = (loop){add_counter(in, "index"), endless ? NULL : add_counter(in, "count")};

    const uint32_t start = gasi_emit_step(in, desc, start_loop);
    if (!endless)
        gasi_give_formula(in, start, GASI_BELOW(GASI_AT(*desc), count->name), count->value,
                          GASI_NUMBER_TERM);
    const gasi_cell *outer = in->index;
    const uint32_t waits = in->waits;
    in->index = cells->index;
    const uint32_t test = gasi_emit_test(in, desc, condition);
    gasi_link_steps(in, GASI_STEP_DESCS(desc->steps));
    const uint32_t again = gasi_emit_step(in, desc, go_again);
    emit_wait(in, desc, gasi_find_option(GASI_OPTIONS_OF(desc), action, 1));
    const uint32_t jump = gasi_emit_jump(in, desc);
    in->index = outer;

    gasi_step_at(in, jump)->next = start + 1;
    gasi_step_at(in, start)->linked = gasi_step_at(in, again)->linked = cells;
    gasi_step_at(in, start)->sets = gasi_step_at(in, again)->reads = cells->count;
    const uint32_t exits[] = {start, test, again};
    for (size_t i = 0; i < GASI_COUNT(exits); i++)
        gasi_step_at(in, exits[i])->otherwise = in->steps.count;
    gasi_link_require(
        in->linker, GASI_AT(*desc), !endless || in->waits > waits,
        "it would repeat for ever in no time; give it a count, `every`, or a step that waits");
}

ACTION_TABLE(
    GASI_FLOW_ACTIONS,
    {{"if", OPTIONS(OPTION(BOOL, "condition", ABOUT("What decides."))),
      ABOUT("Takes `then` if a condition holds, and otherwise `else`.")},
     .traits = GASI_ONLY_STEERS | GASI_NEEDS_LIST,
     .expand = expand_if},
    {{"roll", OPTIONS(OPTION(FLOAT, "chance", .most = 1, ABOUT("From 0 to 1."))),
      ABOUT("Succeeds by chance, from the stream of `self`.")},
     roll,
     .traits = GASI_ONLY_STEERS},
    {{"random",
      OPTIONS(OPTION(STRING, "name", ABOUT("A local or variable that gets it.")),
              OPTION(FLOAT, "from", OR("0"), ABOUT("The least.")),
              OPTION(FLOAT, "to", OR("1"), ABOUT("The most.")),
              OPTION(BOOL, "whole", OPTIONAL, ABOUT("It is a whole number, as from a die."))),
      ABOUT(
          "Picks a number evenly, from the stream of `self`. With none in the range, it fails and gives 0.")},
     random_number,
     GASI_ONLY_STEERS | GASI_NEEDS_LIST,
     .link = link_random},
    {{"repeat",
      OPTIONS(OPTION(STRING, "count", ABOUT("How often, as a formula, or `forever`.")),
              OPTION(FLOAT, "every", OPTIONAL, IN_SECONDS,
                     ABOUT("The wait between one round and the next.")),
              OPTION(BOOL, "while", OPTIONAL, ABOUT("Is tested before each round."))),
      ABOUT("Runs its `steps` again and again. In them, `index` counts from 0.")},
     .traits = GASI_ONLY_STEERS | GASI_HAS_BODY | GASI_NEEDS_LIST,
     .expand = expand_repeat},
    {{"let",
      OPTIONS(OPTION(FLOAT, "let", .list = true,
                     ABOUT("Names, each with a number, a condition, an actor or a place."))),
      ABOUT("Gives values to locals, which last until the end of this pass through the steps.")},
     .traits = GASI_ONLY_STEERS | GASI_NEEDS_LIST,
     .expand = expand_let},
    {{"set",
      OPTIONS(
          OPTION(
              STRING, "name",
              ABOUT(
                  "A variable or a local. In an interceptor, also event.amount, event.duration or event.period.")),
          OPTION(FLOAT, "to", ABOUT("Its new value."))),
      ABOUT("Changes a variable or a local.")},
     .traits = GASI_ONLY_STEERS | GASI_NEEDS_LIST,
     .expand = expand_set},
    {{"go_on",
      ABOUT(
          "Does nothing. As an `else`, it lets a run go on after a wait or a commit has failed. An empty `else` is the same.")},
     go_on,
     .traits = GASI_ONLY_STEERS | GASI_NEEDS_LIST},
    {{"stop",
      ABOUT("Skips the rest of these steps. If they are an ability's own, the run then finishes.")},
     stop,
     .traits = GASI_ONLY_STEERS | GASI_NEEDS_LIST},
    {{"end",
      OPTIONS(OPTION(CHOICE, "how", OR("finished"), .choices = "finished, cancelled",
                     ABOUT("How a run ends."))),
      ABOUT("Ends the run, or removes the effect, and skips the rest of these steps.")},
     end,
     .traits = GASI_ON_RETURN | GASI_ENDS_PASS | GASI_NEEDS_LIST});
