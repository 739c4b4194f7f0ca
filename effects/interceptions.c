#include "effects/interceptions.h"

#include "actions/rows.h"
#include "actions/traces.h"
#include "effects/active.h"
#include "effects/hits.h"
#include "effects/scripts.h"
#include "world/queue.h"
#include "world/random.h"

/* ---- Steps that are put off ---- */

/* It has its own copy of all that the step may look at. */
struct gasi_put_off {
    gasi_put_off *next;
    gasi_action_call call;
    gasi_frame frame;
    gasi_application view;
    gasi_passing event;
    double total;
};

static gasi_put_off *keep_call(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gasi_frame *frame = call->frame;
    gasi_put_off *kept = gasi_scratch(world, sizeof *kept + frame->steps->local_bytes);
    if (!kept) return NULL;
    kept->next = NULL;
    kept->call = *call;
    kept->call.frame = &kept->frame;
    kept->total = 0;
    kept->call.total = &kept->total;
    kept->frame = *frame;
    kept->frame.scope.host = &kept->frame;
    kept->frame.locals = (char *)(kept + 1);
    if (frame->steps->local_bytes) memcpy(kept + 1, frame->locals, frame->steps->local_bytes);
    kept->event = *frame->event;
    kept->frame.event = &kept->event;
    return kept;
}

/* For one that outlasts the change. A standing rule's view is of an effect that will have passed.
 */
static void detach(gasi_put_off *kept) {
    gasi_frame *frame = &kept->frame;
    const gasi_application *view = frame->scope.application;
    kept->view = (gasi_application){view->spec, view->world, view->target, view->sender,
                                    .numbers = frame->record ? view->numbers : NULL};
    if (!frame->record)
        kept->view.spec = gasi_inherited_spec(view->world, &view->spec, &GASI_NO_EFFECT);
    frame->context = kept->view.spec.context;
    frame->scope.application = &kept->view;
    frame->scope.captured = kept->view.numbers;
    frame->interception = NULL;
    frame->dice = NULL;
}

static void perform(gasi_put_off *kept) {
    gasi_action_call *call = &kept->call;
    for (size_t i = 0; i < call->count; i++)
        if (call->arguments[i].type == GAS_TYPE_ACTOR && call->values[i].actor &&
            call->values[i].actor->dying)
            call->values[i].actor = NULL;
    if (!call->actor || !call->actor->dying) call->step->action->run(call);
}

/* It ends a call of its own, which must not run the follow-ups that wait behind it. */
static void follow_up(gas_world *world, gasi_actor *target, void *data) {
    (void)target;
    gasi_work *work = gasi_work_of(world);
    const gasi_follow_ups waiting = work->follow_ups;
    work->follow_ups.first = NULL;
    perform(data);
    gasi_finish_work(world);
    work->follow_ups = waiting;
}

static void react(gas_world *world, const gasi_reaction *reaction) {
    (void)world;
    perform((gasi_put_off *)reaction->detail);
}

static gasi_result put_off(const gasi_action_call *call) {
    static const gasi_reaction_kind REACTION = {.run = react};
    const gasi_frame *frame = call->frame;
    const unsigned traits = call->step->action->traits;
    gasi_put_off *kept = keep_call(call);
    if (!kept) return GASI_FAILED;
    if (traits & GASI_ON_RETURN) {
        gasi_interception *passing = frame->interception;
        *(passing->first ? &passing->last->next : &passing->first) = kept;
        passing->last = kept;
        if (traits & GASI_ENDS_PASS) call->frame->over = true;
        return GASI_DONE;
    }
    detach(kept);
    if (traits & GASI_FOLLOWS_UP)
        gasi_follow_by(call->world, gasi_def_of_holder(frame),
                       call->actor ? call->actor : frame->self, follow_up, kept);
    else
        gasi_queue(call->world, &REACTION, gasi_def_of_holder(frame), frame->self, NULL, kept);
    return GASI_DONE;
}

/* A `change` of a meta attribute is a hit inside this one, so these count as emissions do. */
GASI_NOINLINE static void do_on_return(gas_world *world, const gasi_role *role,
                                       const gasi_interception *passing) {
    gasi_cascade *emitting = &gasi_work_of(world)->emitting;
    for (gasi_put_off *next = passing->first; next && !world->failed; next = next->next) {
        gasi_cascade_step step = {.def = role->holder, .actor = next->call.actor};
        if (!gasi_enter_step(world, emitting, &step)) {
            gasi_runaway(world, "interceptors kept changing attributes, and were cut at %s '%s'",
                         gas_kind_name(role->holder->kind), role->holder->name);
            return;
        }
        perform(next);
        gasi_leave_step(emitting);
    }
}

/* ---- Running them ---- */

static bool event_has(const void *event, gas_tag range) {
    return gasi_tags_has(((const gasi_passing *)event)->tags, range);
}

static void show_passing(gasi_frame *frame, gasi_interception *passing) {
    frame->event = &passing->event;
    frame->interception = passing;
    frame->scope.has = event_has;
    frame->scope.holder = &passing->event;
}

GASI_ALWAYS_INLINE bool run_in(gasi_frame *frame, const gasi_role *role) {
    if (role->guard && gasi_evaluate_in(&frame->scope, role->guard) == 0) {
        if (gasi_is_tracing(frame->scope.world)) gasi_trace_guard(frame, role->guard);
        return false;
    }
    gasi_run_pass(frame, &role->steps);
    gasi_count_chain(frame->scope.world);
    if (frame->interception->first) do_on_return(frame->scope.world, role, frame->interception);
    return true;
}

void gasi_open_rule_frame(gasi_rule_frame *shared, gasi_application *app) {
    gasi_frame *frame = &shared->frame;
    *frame = (gasi_frame){gasi_scope_of(app), app->target, GASI_EFFECTS,
                          .context = app->spec.context, .dice = &shared->dice};
    frame->scope.host = frame;
    show_passing(frame, &shared->passing);
    shared->passing.app = app;
    shared->extra_count = app->spec.extra_count;
}

/* It rolls as the hit's effect would, so that a client can predict the roll. */
bool gasi_run_standing_rule(gasi_rule_frame *shared, const gasi_role *role) {
    gasi_interception *passing = &shared->passing;
    const gasi_application *app = passing->app;
    const gasi_def *cause = &app->spec.def->def;
    shared->dice =
        (gasi_roll){app->sender ? app->sender : app->target, cause->handle ? cause : role->holder,
                    app->target, gasi_reaches_proxies(app)};
    shared->frame.subject = role->holder;
    shared->frame.repeats = 0;
    shared->frame.over = shared->frame.left_to_server = false;
    passing->blocked = false;
    passing->redirect = NULL;
    passing->first = NULL;
    return run_in(&shared->frame, role);
}

bool gasi_run_intercepting_steps(gas_world *world, gasi_effect *effect, const gasi_role *role,
                                 gasi_interception *passing) {
    gasi_actor *owner = gasi_owner_of(world, &effect->instance.record);
    gasi_application own;
    gasi_view_effect(&own, world, owner, effect);
    gasi_frame frame;
    if (!gasi_frame_of_effect(&frame, &own, effect)) return false;
    show_passing(&frame, passing);
    if (!run_in(&frame, role)) return false;
    gasi_remove_stacks(world, owner, effect, passing->spent);
    return true;
}

/* ---- Linking them ---- */

static void refuse_step(const gasi_step_linker *in, const gasi_step *step, const char *why) {
    gasi_link_error(in->linker, GASI_AT(*step->desc), GAS_ERROR_INVALID, "%s cannot `%s`%s",
                    in->what, step->action->desc.name, why);
}

static void link_put_off(const gasi_step_linker *in, gasi_step *step) {
    const unsigned traits = step->action->traits;
    if (traits & GASI_ENDS_PASS && in->refuses & GASI_NEEDS_EFFECT)
        refuse_step(in, step, ", since it has no end; write `stop`");
    else if (traits & GASI_HAS_BODY)
        refuse_step(in, step, ", since that would run steps later; do it in a trigger");
    else if (step->into)
        refuse_step(in, step, " with `into`, since it is done only afterwards; do it in a trigger");
    else if (step->desc->then.count || step->desc->otherwise.count)
        refuse_step(
            in, step,
            " with `then` or `else`, since it is done only afterwards; put an `if` step round it, or do it in a trigger");
    step->run = put_off;
}

/* One that has no stage sees a hit before it lands. */
static unsigned event_parts_of(unsigned intercepts, gas_stage stage) {
    if (intercepts == GASI_AN_ACTIVATION) return 0;
    if (intercepts == GASI_AN_APPLICATION) return GASI_EVENT_TIMES;
    if (stage == GAS_STAGE_AFTER) return GASI_EVENT_WHOLE_HIT;
    return GASI_EVENT_HIT | (stage >= GAS_STAGE_ABSORB ? GASI_EVENT_LANDING : 0);
}

void gasi_link_intercepting_steps(gasi_step_linker in, const gas_interceptor_desc *desc,
                                  gasi_role *role) {
    in.event_lacks = ~event_parts_of(in.intercepts, role->stage);
    gasi_step_linker guard = in;
    guard.outer.tests_holder = true;
    role->guard = gasi_link_step_formula(&guard, GASI_AT(desc->condition), desc->condition,
                                         GASI_CONDITION_TERM);
    role->steps = gasi_link_pass(in, GASI_STEP_DESCS(desc->steps));
    for (uint32_t i = 0; i < role->steps.count; i++) {
        gasi_step *step = &role->steps.items[i];
        if (step->action && !(step->action->traits & GASI_ONLY_STEERS)) link_put_off(&in, step);
    }
}

/* ---- The actions that only an interceptor has ---- */

static gasi_result block(const gasi_action_call *call) {
    call->frame->interception->blocked = true;
    return GASI_DONE;
}

static gasi_result redirect(const gasi_action_call *call) {
    if (!call->values->actor) return GASI_FAILED;
    call->frame->interception->redirect = call->values->actor;
    return GASI_DONE;
}

static gasi_result mark(const gasi_action_call *call) {
    gasi_interception *passing = call->frame->interception;
    const gasi_tags marks = call->arguments->tags;
    for (size_t i = 0; i < marks.count; i++)
        gasi_mark_passing(passing->app, marks.items[i]);
    passing->event.tags = gasi_tags_of_spec(call->world, &passing->app->spec);
    return GASI_DONE;
}

static gasi_result spend(const gasi_action_call *call) {
    uint32_t *spent = &call->frame->interception->spent;
    *spent = (uint32_t)fmin(*spent + fmax(call->values->number, 0), UINT32_MAX);
    return GASI_DONE;
}

static bool require_interceptor(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    if (!in->intercepts)
        gasi_link_error(in->linker, site, GAS_ERROR_INVALID,
                        "%s cannot `%s`, since nothing is passing; put the step in `on_incoming`, "
                        "`on_outgoing` or a rule",
                        in->what, step->action->desc.name);
    return in->intercepts;
}

static void link_verdict(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    if (require_interceptor(in, site, step))
        gasi_link_require(in->linker, site, !(in->intercepts & GASI_WHAT_HAS_LANDED),
                          "by the stage `after` the hit has landed; give an earlier stage");
}

static void link_mark(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    if (require_interceptor(in, site, step))
        gasi_link_require(in->linker, site, !(in->intercepts & GASI_AN_ACTIVATION),
                          "an activation takes no marks; apply an effect that grants a tag");
}

static void link_spend(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    require_interceptor(in, site, step);
}

ACTION_TABLE(
    GASI_INTERCEPTING_ACTIONS,
    {{"block", ABOUT("In an interceptor, stops what is passing. The steps after it still run.")},
     block,
     GASI_ONLY_STEERS | GASI_NEEDS_LIST,
     .link = link_verdict},
    {{"redirect", OPTIONS(OPTION(ACTOR, "actor", ABOUT("Its new target."))),
      ABOUT(
          "In an interceptor, sends what is passing to another actor, and fails if there is none.")},
     redirect,
     GASI_ONLY_STEERS | GASI_NEEDS_LIST,
     .link = link_verdict},
    {{"mark", OPTIONS(OPTION(TAG, "tags", .list = true, ABOUT("What to add."))),
      ABOUT("In an interceptor, adds tags to what is passing.")},
     mark,
     GASI_ONLY_STEERS | GASI_NEEDS_LIST,
     .link = link_mark},
    {{"spend", OPTIONS(OPTION(INT, "stacks", OR("1"), ABOUT("How many."))),
      ABOUT("In an interceptor, removes stacks of its own effect as it returns.")},
     spend,
     GASI_ONLY_STEERS | GASI_NEEDS_EFFECT,
     .link = link_spend});
