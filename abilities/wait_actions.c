/* The actions that wait. Each starts a task, whose end takes the run on from that step. */
#include "abilities/scripts.h"
#include "abilities/tasks/tasks.h"
#include "actions/places.h"
#include "actions/rows.h"

gasi_result gasi_wait_in_step(const gasi_action_call *call, gas_task task, size_t timeout) {
    if (task.serial && call->arguments[timeout].given) {
        const gas_time length = gasi_nearest_time(call->values[timeout].number);
        gas_with_timeout(call->frame->activation, task, length > 0 ? length : 0);
    }
    return GASI_WAITING;
}

/* ---- For a time ---- */

double gasi_seconds_of_wait(const gasi_frame *frame, const gasi_step *step) {
    if (!step->seconds->constant) gasi_tell_of_term(frame->activation, step->seconds);
    return gasi_evaluate_in_frame(frame, step->seconds);
}

static gasi_result wait_seconds(const gasi_action_call *call) {
    gas_activation *act = call->frame->activation;
    const double seconds = gasi_seconds_of_wait(call->frame, call->step);
    if (isnan(seconds))
        gasi_fail_to_start(act);
    else
        gas_wait_delay(act, gasi_nearest_time(seconds), gasi_resume_steps);
    return GASI_WAITING;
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

/* ---- For input and events ---- */

static gasi_result wait_release(const gasi_action_call *call) {
    return gasi_wait_in_step(call, gas_wait_release(call->frame->activation, gasi_resume_steps), 0);
}

static void link_wait_release(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    (void)in;
    (void)site;
    step->kind = GAS_STEP_WAIT_RELEASE;
}

static gasi_result wait_press(const gasi_action_call *call) {
    return gasi_wait_in_step(call, gas_wait_press(call->frame->activation, gasi_resume_steps), 0);
}

static gasi_result wait_event(const gasi_action_call *call) {
    return gasi_wait_in_step(
        call, gas_wait_event(call->frame->activation, call->arguments->tag, gasi_resume_steps), 1);
}

static void link_wait_event(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    (void)in;
    (void)site;
    step->kind = GAS_STEP_WAIT_EVENT;
    step->tag = step->arguments->tag;
}

/* ---- For targets ---- */

enum { SHAPE, RANGE, RADIUS, CONDITION, LIMIT, WITH_SELF, PATIENCE };

static gasi_result wait_targets(const gasi_action_call *call) {
    const gasi_def *condition = call->arguments[CONDITION].def;
    const gas_targeting targeting = {
        (gas_targeting_shape)call->values[SHAPE].number,
        gasi_size_of_option(call, RANGE),
        gasi_size_of_option(call, RADIUS),
        {condition ? condition->handle : 0},
        (uint32_t)gasi_within(call->values[LIMIT].number, 0, UINT32_MAX),
        call->values[WITH_SELF].number != 0};
    const gas_task task = gas_wait_targets(call->frame->activation, &targeting,
                                           GAS_CONFIRM_BY_PLAYER, gasi_resume_steps);
    return gasi_wait_in_step(call, task, PATIENCE);
}

static void link_wait_targets(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_argument *arguments = step->arguments;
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

#define WAITS (GASI_WAITS_A_WHILE | GASI_NEEDS_RUN)
#define TIMEOUT                                                                                    \
    OPTION(FLOAT, "timeout", OPTIONAL, IN_SECONDS,                                                 \
           ABOUT("After this it takes `else` or, with none, cancels the run."))
ACTION_TABLE(
    GASI_WAIT_ACTIONS,
    {{"wait", OPTIONS(OPTION(FLOAT, "seconds", IN_SECONDS, ABOUT("How long."))),
      ABOUT("Waits, on the owner's clock.")},
     wait_seconds,
     WAITS,
     .link = link_wait},
    {{"stay", ABOUT("Waits until something ends the run.")}, stay, .traits = WAITS},
    {{"wait_release", OPTIONS(TIMEOUT),
      ABOUT(
          "Waits until the ability's input is released. `event.amount` is then how long it was held.")},
     wait_release,
     WAITS,
     .link = link_wait_release},
    {{"wait_press", OPTIONS(TIMEOUT),
      ABOUT(
          "Waits until the ability's input is pressed again. `event.amount` is then how long that took.")},
     wait_press,
     .traits = WAITS},
    {{"wait_event", OPTIONS(OPTION(TAG, "tag", ABOUT("The event's tag, or an ancestor.")), TIMEOUT),
      ABOUT("Waits until the owner gets an event, which is then `event`.")},
     wait_event,
     WAITS,
     .link = link_wait_event},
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
          OPTION(BOOL, "with_self", OPTIONAL, ABOUT("The owner may be among them.")), TIMEOUT),
      ABOUT(
          "Waits until the player confirms, and makes what is then in the shape the run's targets. It fails if the player cancels.")},
     wait_targets,
     WAITS,
     .link = link_wait_targets});
