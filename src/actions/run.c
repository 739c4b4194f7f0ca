/* Running steps: working out each one's options, and calling its action. */
#include "actions/link.h"
#include "actions/sets.h"
#include "actions/traces.h"
#include "world/station.h"

const gasi_passing GASI_NOTHING_PASSING;

static void end_nothing(const gasi_frame *frame, bool cancelled) {
    (void)frame;
    (void)cancelled;
}

static gas_time never_ends(const gasi_frame *frame) {
    (void)frame;
    return GAS_FOREVER;
}

const gasi_holder GASI_NO_HOLDER = {.end = end_nothing, .time_left = never_ends};

const gasi_def *gasi_def_of_holder(const gasi_frame *frame) {
    static const gasi_def HOST = {"of the host", .kind = GAS_KIND_ACTION};
    if (!frame->record) return frame->subject ? frame->subject : &HOST;
    const gas_defs *defs = frame->scope.world->defs;
    return gasi_def_at(defs, defs->lists[frame->list]->kind, frame->record->def);
}

GASI_COLD static void report_no_answer(const gasi_frame *frame, const gasi_term *term) {
    const gasi_def *holder = gasi_def_of_holder(frame);
    gasi_report_no_answer(&frame->scope, term, gas_kind_name(holder->kind), holder->name);
}

double gasi_evaluate_in_frame(const gasi_frame *frame, const gasi_term *term) {
    const double answer = gasi_evaluate_in(&frame->scope, term);
    if (GASI_UNLIKELY(isnan(answer))) report_no_answer(frame, term);
    return answer;
}

GASI_ALWAYS_INLINE gasi_actor *evaluate_actor(const gasi_frame *frame, const gasi_term *term) {
    gasi_actor *actor = term->input == &GASI_SIDE_INPUT ? frame->scope.actors[term->side]
                                                        : gasi_evaluate_actor(&frame->scope, term);
    return actor && !actor->dying ? actor : NULL;
}

static gasi_result fail(const gasi_action_call *call, const char *why) {
    if (gasi_is_tracing(call->world)) gasi_trace_failure(call->frame, call->step, why);
    return GASI_FAILED;
}

/* A step with a number that has no finite answer fails. */
static gasi_result call_action(gasi_action_call *call) {
    const gasi_argument *argument = call->arguments;
    for (gasi_value *value = call->values, *end = value + call->count; value != end;
         value++, argument++) {
        *value = (gasi_value){0};
        if (!argument->term) continue;
        if (argument->type == GAS_TYPE_ACTOR) {
            value->actor = evaluate_actor(call->frame, argument->term);
        } else if (argument->type != GAS_TYPE_ACTORS && argument->type != GAS_TYPE_VECTOR) {
            value->number = gasi_evaluate_in_frame(call->frame, argument->term);
            if (isnan(value->number)) return fail(call, "a number has no finite answer");
            if (argument->type == GAS_TYPE_INT) value->number = trunc(value->number);
        }
    }
    if (GASI_UNLIKELY(call->step->remembers) && call->actor)
        gasi_put_in_set(call->frame, call->step->remembers, call->actor);
    return gasi_is_tracing(call->world) ? gasi_run_traced(call) : call->step->run(call);
}

/* Each is `target` in its turn. It succeeds if it does for any of them. */
static gasi_result act_on_each(gasi_action_call *call, gas_targets targets) {
    gasi_actor **target = &call->frame->scope.actors[GASI_TARGET_SIDE];
    gasi_actor *first = *target;
    gasi_result result = GASI_FAILED;
    for (const gas_target *each = targets.items; each < targets.items + targets.count; each++) {
        call->actor = *target = gasi_actor_of(call->world, each->actor);
        call->hit = each->kind == GAS_TARGET_HIT ? each : NULL;
        if (call->actor && !call->frame->self->dying && call_action(call) == GASI_DONE)
            result = GASI_DONE;
    }
    *target = first;
    return result;
}

/* All but its values. */
GASI_ALWAYS_INLINE void start_call(gasi_action_call *call, gasi_frame *frame, const gasi_step *step,
                                   double *total) {
    call->total = total;
    call->world = frame->scope.world;
    call->frame = frame;
    call->step = step;
    call->arguments = step->arguments;
    call->count = step->argument_count;
    call->actor = NULL;
    call->hit = NULL;
}

GASI_ALWAYS_INLINE gasi_result act(gasi_frame *frame, const gasi_step *step, double *total) {
    gasi_action_call call;
    start_call(&call, frame, step, total);
    if (step->recipients == GASI_NO_RECIPIENTS) return call_action(&call);

    const gasi_term *whom = step->arguments[step->recipients].term;
    if (whom) {
        call.actor = evaluate_actor(frame, whom);
    } else {
        const gasi_holder *holder = gasi_holder_of(frame);
        const gas_targets targets =
            holder->targets_of ? holder->targets_of(frame) : (gas_targets){0};
        if (targets.count) return act_on_each(&call, targets);
        call.actor = frame->scope.actors[GASI_TARGET_SIDE];
    }
    return call.actor && !call.actor->dying ? call_action(&call)
                                            : fail(&call, "there is nobody to act on");
}

static gasi_result perform(gasi_frame *frame, const gasi_step *step) {
    double total = 0;
    const gasi_result result = act(frame, step, &total);
    if (GASI_UNLIKELY(step->into)) gasi_set_cell(frame, step->into, (gasi_value){total});
    return result;
}

gasi_result gasi_perform_step(gasi_frame *frame, const gasi_step *step) {
    return perform(frame, step);
}

GASI_ALWAYS_INLINE gasi_result take(gasi_frame *frame, const gasi_step *step) {
    const gasi_station *station = frame->scope.world->station;
    return GASI_UNLIKELY(station) && frame->record ? station->steps->take_step(frame, step, perform)
                                                   : perform(frame, step);
}

gasi_result gasi_perform_by_rules(gasi_frame *frame, const gasi_step *step) {
    return take(frame, step);
}

/* Most steps that steer are of one number, and act on nobody. */
static bool is_of_one_number(const gasi_step *step) {
    return step->argument_count == 1 && step->recipients == GASI_NO_RECIPIENTS && !step->into &&
           step->arguments->type == GAS_TYPE_FLOAT && step->arguments->term;
}

/* As `take`, for such a step in a world that neither traces nor is networked. */
GASI_ALWAYS_INLINE gasi_result take_number(gasi_frame *frame, const gasi_step *step) {
    double total = 0;
    gasi_action_call call;
    start_call(&call, frame, step, &total);
    call.values->number = gasi_evaluate_in_frame(frame, step->arguments->term);
    return isnan(call.values->number) ? GASI_FAILED : step->run(&call);
}

/* A run's own steps stop when it ends. Any other pass goes on to its end. */
static bool is_over(const gasi_frame *frame) {
    return frame->over || frame->scope.world->failed ||
           (frame->place && !gasi_is_live(frame->record));
}

/* What follows a wait is not to happen sooner because the wait could not start. */
static bool is_vital(const gasi_step *step) {
    return step->action && step->action->traits & GASI_WAITS_A_WHILE && !step->has_else;
}

static bool run_between(gasi_frame *frame, const gasi_step *steps, uint32_t place, uint32_t end) {
    const bool is_quiet = !frame->scope.world->station && !gasi_is_tracing(frame->scope.world);
    while (place < end && !is_over(frame)) {
        const gasi_step *step = &steps[place];
        if (frame->place) *frame->place = place + 1;
        const gasi_result result =
            is_quiet && is_of_one_number(step) ? take_number(frame, step) : take(frame, step);
        if (result == GASI_WAITING) return false;
        if (result == GASI_FAILED && is_vital(step)) gasi_holder_of(frame)->end(frame, true);
        place = result == GASI_DONE ? step->next : step->otherwise;
    }
    return true;
}

bool gasi_run_list(gasi_frame *frame, const gasi_steps *steps, uint32_t place) {
    frame->steps = steps;
    return run_between(frame, steps->items, place, steps->count) && !frame->left_to_server;
}

void gasi_run_body(const gasi_action_call *call) {
    const gasi_step *steps = call->frame->steps->items;
    run_between(call->frame, steps, (uint32_t)(call->step - steps) + 1, call->step->body_end);
}

void gasi_run_pass(gasi_frame *frame, const gasi_steps *steps) {
    union {
        double number;
        char bytes[GASI_MOST_LOCAL_BYTES];
    } locals;
    if (steps->local_bytes) memset(locals.bytes, 0, steps->local_bytes);
    frame->locals = locals.bytes;
    gasi_run_list(frame, steps, 0);
    frame->locals = NULL;
}
