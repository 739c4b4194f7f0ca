/* The actions that wait for a time, an input, the host, or one another. See waiting.h. */
#include "abilities/waiting.h"
#include "actions/places.h"

/* ---- For a time ---- */

double gasi_seconds_of_wait(const gasi_frame *frame, const gasi_step *step) {
    if (!step->seconds->constant) gasi_tell_of_term(frame->activation, step->seconds);
    return gasi_evaluate_in_frame(frame, step->seconds);
}

static gasi_result wait_seconds(const gasi_action_call *call) {
    gas_activation *act = call->frame->activation;
    const double seconds = gasi_seconds_of_wait(call->frame, call->step);
    return gasi_await(
        call, isnan(seconds) ? gasi_fail_to_start(act)
                             : gas_wait_delay(act, gasi_nearest_time(seconds), gasi_resume_steps));
}

/* A patch works its seconds out again, so they are no argument. */
static void link_wait(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_term *seconds = step->seconds = step->arguments->term;
    step->kind = GAS_STEP_WAIT;
    step->argument_count = 0;
    gasi_link_require(in->linker, GASI_BELOW(site, "wait"),
                      !seconds || !seconds->constant || !isfinite(seconds->value) ||
                          gas_seconds_clamped(seconds->value) >= 0,
                      "it is negative");
}

void gasi_link_older_wait(gasi_step_linker *in, const gas_step_desc *desc, gasi_step *step) {
    gasi_argument *seconds = gasi_link_take(in->linker, 1, sizeof *seconds);
    const gasi_setting setting = gasi_setting_of_steps(in);
    gasi_link_require(in->linker, GASI_BELOW(GASI_AT(*desc), "wait"),
                      desc->seconds.kind || desc->seconds.value != 0, "the step needs its seconds");
    if (seconds) seconds->term = gasi_link_term(in->linker, &setting, &desc->seconds);
    step->arguments = seconds;
}

static gasi_result stay(const gasi_action_call *call) {
    (void)call;
    return GASI_WAITING;
}

static gasi_result wait_clock(const gasi_action_call *call) {
    return gasi_await(call,
                      gas_wait_clock(call->frame->activation, (gas_clock){gasi_handle_in(call, 1)},
                                     gasi_nearest_time(call->values->number), gasi_resume_steps));
}

static gasi_result wait_repeat(const gasi_action_call *call) {
    const gas_time interval = gasi_nearest_time(call->values[0].number);
    const double count = call->arguments[1].given ? call->values[1].number : GAS_ENDLESS;
    if (count < 1) return gasi_await_nothing(call);
    return gasi_await(call, gas_wait_repeat(call->frame->activation,
                                            interval > GAS_MILLISECOND ? interval : GAS_MILLISECOND,
                                            (uint32_t)fmin(count, GAS_ENDLESS), gasi_resume_steps));
}

/* Defines the action of a wait that takes no arguments. */
#define PLAIN_WAIT(name)                                                                           \
    static gasi_result name(const gasi_action_call *call) {                                        \
        return gasi_await(call, gas_##name(call->frame->activation, gasi_resume_steps));           \
    }

PLAIN_WAIT(wait_ticks)

/* ---- For input ---- */

PLAIN_WAIT(wait_release)
PLAIN_WAIT(wait_press)
PLAIN_WAIT(wait_confirm)
PLAIN_WAIT(wait_cancel)

static void link_wait_release(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    (void)in;
    (void)site;
    step->kind = GAS_STEP_WAIT_RELEASE;
}

static gasi_result wait_input(const gasi_action_call *call) {
    return gasi_await(call,
                      gas_wait_input(call->frame->activation, (gas_input){gasi_handle_in(call, 0)},
                                     gasi_resume_steps));
}

/* ---- For targets ---- */

enum { SHAPE, RANGE, RADIUS, CONDITION, LIMIT, WITH_SELF, CONFIRMED };

static gasi_result wait_targets(const gasi_action_call *call) {
    const gasi_def *condition = call->arguments[CONDITION].def;
    const gas_targeting targeting = {
        (gas_targeting_shape)call->values[SHAPE].number,
        gasi_limit_of_option(call, RANGE),
        gasi_size_of_option(call, RADIUS),
        {condition ? condition->handle : 0},
        (uint32_t)gasi_within(call->values[LIMIT].number, 0, UINT32_MAX),
        call->values[WITH_SELF].number != 0};
    return gasi_await(call, gas_wait_targets(call->frame->activation, &targeting,
                                             (gas_confirmation)call->values[CONFIRMED].number,
                                             gasi_resume_steps));
}

static void link_wait_targets(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_argument *arguments = step->arguments;
    step->retargets = true;
    if (!arguments[SHAPE].term) return;
    const gas_targeting_shape shape = (gas_targeting_shape)arguments[SHAPE].term->value;
    const bool is_sphere = shape == GAS_SHAPE_SPHERE_AT_OWNER || shape == GAS_SHAPE_SPHERE_AT_AIM;
    gasi_link_require(in->linker, site, !is_sphere || arguments[RADIUS].given,
                      "a sphere needs `radius`");
    gasi_link_require(in->linker, GASI_BELOW(site, "radius"), is_sphere || !arguments[RADIUS].given,
                      "only a sphere has a `radius`");
    gasi_link_require(in->linker, site, shape != GAS_SHAPE_RAY || arguments[RANGE].given,
                      "a ray needs `range`");
}

/* ---- For the host ---- */

static gasi_result wait_request(const gasi_action_call *call) {
    const gasi_actor *actor = call->values[2].actor;
    const gas_target target = {.actor = actor ? actor->handle : (gas_actor){0}};
    return gasi_await(call, gas_wait_request(call->frame->activation, call->arguments->tag,
                                             call->values[1].number, actor ? &target : NULL,
                                             gasi_resume_steps));
}

/* ---- For one another ---- */

static gasi_result give_up(gas_activation *act, const gas_task *tasks, size_t count,
                           gasi_result result) {
    for (size_t i = 0; i < count; i++)
        gas_cancel_task(act, tasks[i]);
    return result;
}

/* It fails if any of them cannot start. */
static gasi_result wait_for(const gasi_action_call *call) {
    gasi_frame *frame = call->frame;
    gas_activation *act = frame->activation;
    const gasi_step *first = call->step + 1;
    const size_t count = (size_t)(frame->steps->items + call->step->body_end - first);
    gas_task *tasks = gasi_scratch(call->world, count * sizeof *tasks);
    for (size_t i = 0; tasks && i < count; i++) {
        frame->awaited = 0;
        const gasi_result result = gasi_perform_by_rules(frame, first + i);
        gasi_task *task = gasi_find(call->world, frame->self, GASI_TASKS, frame->awaited);
        if (!task) return give_up(act, tasks, i, result == GASI_WAITING ? result : GASI_FAILED);
        gasi_hand_task_to(task, 0);
        tasks[i] = (gas_task){act->actor, frame->awaited};
    }
    if (!tasks) return GASI_FAILED;
    const bool all = call->values->number != 0;
    return gasi_await(call,
                      (all ? gas_wait_all : gas_wait_first)(act, tasks, count, gasi_resume_steps));
}

#define OF_RUN (GASI_WAITS_A_WHILE | GASI_NEEDS_RUN)
ACTION_TABLE(
    GASI_WAIT_ACTIONS,
    {{"wait", OPTIONS(OPTION(FLOAT, "seconds", IN_SECONDS, ABOUT("How long."))),
      ABOUT("Waits, on the owner's clock.")},
     wait_seconds,
     WAITS,
     .link = link_wait},
    {{"stay", ABOUT("Waits until something ends the run.")},
     stay,
     .traits = OF_RUN | GASI_NEEDS_LIST},
    {{"wait_clock",
      OPTIONS(OPTION(FLOAT, "seconds", IN_SECONDS, ABOUT("How long, by that clock.")),
              DEFINITION(CLOCK, "clock", ABOUT("Such as that of turns.")), TIMEOUT),
      ABOUT("Waits, on a named clock.")},
     wait_clock,
     .traits = WAITS},
    {{"wait_repeat",
      OPTIONS(OPTION(FLOAT, "every", IN_SECONDS, ABOUT("The interval. It is at least 1 ms.")),
              OPTION(INT, "count", OPTIONAL, ABOUT("How many, if it is not to go on for ever.")),
              TIMEOUT),
      ABOUT("Fires after each interval. The value counts them from 0.")},
     wait_repeat,
     .traits = FIRES | GASI_GIVES_INDEX},
    {{"wait_ticks", OPTIONS(TIMEOUT),
      ABOUT(
          "Fires at the end of each `gas_advance`, and never completes. The value is the seconds that have passed in it.")},
     wait_ticks,
     .traits = FIRES | GASI_GIVES_TIME},
    {{"wait_release", OPTIONS(TIMEOUT),
      ABOUT(
          "Waits until the ability's input is released. The value, and `event.amount`, is how long it was held or, at a timeout, how long it has waited.")},
     wait_release,
     OF_RUN | GASI_GIVES_TIME,
     .link = link_wait_release},
    {{"wait_press", OPTIONS(TIMEOUT),
      ABOUT(
          "Waits until the ability's input is pressed again. `event.amount` is then how long that took.")},
     wait_press,
     .traits = OF_RUN},
    {{"wait_input", OPTIONS(DEFINITION(INPUT, "input", ABOUT("Any input.")), TIMEOUT),
      ABOUT("Waits until the owner presses an input.")},
     wait_input,
     .traits = OF_RUN},
    {{"wait_confirm", OPTIONS(TIMEOUT),
      ABOUT("Waits until the owner presses its input for confirming.")},
     wait_confirm,
     .traits = OF_RUN},
    {{"wait_cancel", OPTIONS(TIMEOUT),
      ABOUT("Waits until the owner presses its input for cancelling.")},
     wait_cancel,
     .traits = OF_RUN},
    {{"wait_targets",
      OPTIONS(
          OPTION(CHOICE, "shape", OR("aim"), .choices = "aim, sphere_at_owner, sphere_at_aim, ray",
                 ABOUT("What the player aims.")),
          OPTION(
              FLOAT, "range", OPTIONAL, A_SIZE,
              ABOUT(
                  "How far from the owner, if there is a limit. A sphere that is aimed past it is brought back.")),
          OPTION(FLOAT, "radius", OPTIONAL, A_SIZE, ABOUT("Of a sphere.")),
          DEFINITION(CONDITION, "condition", OPTIONAL,
                     ABOUT("A named one that each must meet, as in `find`.")),
          OPTION(INT, "limit", OPTIONAL, ABOUT("The nearest so many. 0 is all.")),
          OPTION(BOOL, "with_self", OPTIONAL, ABOUT("The owner may be among them.")),
          OPTION(CHOICE, "confirmed", OR("by_player"), .choices = "at_once, by_player, by_game",
                 ABOUT("By the input for confirming, or only by `gas_confirm_targets`.")),
          TIMEOUT),
      ABOUT(
          "Waits until the player confirms, and makes what is then in the shape the run's targets. It fails if the player cancels.")},
     wait_targets,
     OF_RUN,
     .link = link_wait_targets},
    {{"wait_request",
      OPTIONS(OPTION(TAG, "tag", ABOUT("What is asked for.")),
              OPTION(FLOAT, "amount", OPTIONAL, ABOUT("A number for the host.")),
              OPTION(ACTOR, "actor", OR("target"), ABOUT("The request's target.")), TIMEOUT),
      ABOUT(
          "Asks the host to do something, by a `REQUEST` notice, and waits. The answer gives the value.")},
     wait_request,
     .traits = OF_RUN},
    {{"wait_for",
      OPTIONS(OPTION(CHOICE, "which", .choices = "first, all", ABOUT("How many of them must end.")),
              TIMEOUT),
      ABOUT(
          "Starts the waits in its `steps` together. It ends as the first does or, with `all`, as the last does or any that fails. The value says which, from 0.")},
     wait_for,
     .traits = OF_RUN | GASI_GIVES_INDEX | GASI_HAS_BODY | GASI_GATHERS | GASI_NEEDS_LIST});
