/* The actions on charges, and on what a run pays. */
#include "abilities/charges.h"
#include "abilities/receipts.h"
#include "actions/rows.h"

static gasi_result add_charges(const gasi_action_call *call) {
    const gas_ability ability = {call->arguments->def->handle};
    const gas_actor actor = call->actor->handle;
    const double count = fmax(INT32_MIN, fmin(call->values[2].number, INT32_MAX));
    const gas_charges before = gas_charges_of(call->world, actor, ability);
    const bool changes = count > 0 ? before.left < before.most : count < 0 && before.left;
    return gasi_done_if(changes &&
                        gas_add_charges(call->world, actor, ability, (int32_t)count) == GAS_OK);
}

static void link_add_charges(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_ability_def *ability = (const gasi_ability_def *)step->arguments->def;
    gasi_link_require(in->linker, site,
                      !ability || gasi_has_charges(in->linker->defs, &ability->desc),
                      "that ability has no charges; give it `charges`");
}

static gasi_result refund(const gasi_action_call *call) {
    const double share = fmax(0, fmin(call->values->number, 1));
    return gasi_done_if(gas_refund(call->frame->activation, share) == GAS_OK);
}

/* The run that the event is about, or else the one that holds the step. Zero if it has ended. */
static gas_run run_meant_by(const gasi_action_call *call) {
    const gasi_frame *frame = call->frame;
    gas_run run = frame->event->run;
    if (!run.serial && frame->activation) run = frame->activation->run;
    const bool is_here =
        gas_run_exists(call->world, run) && !gasi_actor_of(call->world, run.actor)->proxy;
    return is_here ? run : (gas_run){{0}, 0};
}

static gasi_result waive(const gasi_action_call *call) {
    const gas_run run = run_meant_by(call);
    return gasi_done_if(run.serial && gas_waive_cost(call->world, run) == GAS_OK);
}

static gasi_result echo(const gasi_action_call *call) {
    const gas_run run = run_meant_by(call);
    const double times = fmin(call->values->number, GAS_MAX_ECHOES + 1);
    return gasi_done_if(run.serial && times >= 1 &&
                        gas_echo(call->world, run, (uint32_t)times) == GAS_OK);
}

ACTION_TABLE(
    GASI_PAYMENT_ACTIONS,
    {{"add_charges",
      OPTIONS(DEFINITION(ABILITY, "ability", ABOUT("One that has charges.")), WHOM("to", "self"),
              OPTION(INT, "count", OR("1"), ABOUT("How many. A negative count takes them."))),
      ABOUT("Restores charges, and fails if that changes nothing.")},
     .run = add_charges,
     .link = link_add_charges},
    {{"refund", OPTIONS(OPTION(FLOAT, "share", OR("1"), ABOUT("How much of it, from 0 to 1."))),
      ABOUT("Gives back what the run's last commit spent, and fails if it has done so already.")},
     refund,
     .traits = GASI_NEEDS_RUN},
    {{"waive",
      ABOUT(
          "Makes a run's next commit take nothing from attributes. That is the event's run, or else the one that holds the step.")},
     .run = waive},
    {{"echo", OPTIONS(OPTION(INT, "times", OR("1"), ABOUT("How many more times."))),
      ABOUT(
          "Makes a run, when it finishes, repeat what followed its commit and pay nothing. That is the event's run, or else the one that holds the step.")},
     .run = echo});
