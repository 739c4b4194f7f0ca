/* The actions that commit, start, stop, grant and revoke abilities. */
#include "abilities/scripts.h"
#include "abilities/specs.h"
#include "effects/picking_actions.h"

/* ---- commit ---- */

static gasi_result commit(const gasi_action_call *call) {
    static gas_status (*const PARTS[])(gas_activation *) = {gas_commit, gas_commit_cost,
                                                            gas_commit_cooldown};
    gas_activation *act = call->frame->activation;
    if (PARTS[(size_t)call->values->number](act) == GAS_OK) return GASI_DONE;
    if (!call->step->has_else) {
        call->frame->over = true;
        gas_end_cancelled(act);
    }
    return GASI_FAILED;
}

static void link_commit(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    (void)in;
    (void)site;
    step->kind = GAS_STEP_COMMIT;
}

static unsigned parts_committed_by_itself(const gas_step_desc *desc) {
    const unsigned both = GASI_COMMITS_COST | GASI_COMMITS_COOLDOWN;
    if (desc->kind != GAS_STEP_ACTION) return desc->kind == GAS_STEP_COMMIT ? both : 0;
    if (!gasi_slice_is(gasi_slice_of(desc->name), "commit")) return 0;
    const gas_option *part = gasi_find_option(GASI_OPTIONS_OF(desc), GASI_ABILITY_ACTIONS.items, 0);
    const gasi_slice word = gasi_slice_of(part ? part->value : NULL);
    if (gasi_slice_is(word, "cost")) return GASI_COMMITS_COST;
    return gasi_slice_is(word, "cooldown") ? GASI_COMMITS_COOLDOWN : both;
}

unsigned gasi_parts_committed_by(const gas_step_desc *desc) {
    const gasi_step_descs inner[] = {GASI_STEP_DESCS(desc->then), GASI_STEP_DESCS(desc->otherwise),
                                     GASI_STEP_DESCS(desc->steps)};
    unsigned parts = parts_committed_by_itself(desc);
    for (const gasi_step_descs *list = inner; list < inner + GASI_COUNT(inner); list++)
        for (size_t i = 0; i < list->count; i++)
            parts |= gasi_parts_committed_by(&list->items[i]);
    return parts;
}

/* ---- Other abilities ---- */

static gas_ability ability_in(const gasi_action_call *call) {
    return (gas_ability){call->arguments->def->handle};
}

static gasi_result activate(const gasi_action_call *call) {
    const gasi_actor *target = call->values[2].actor;
    const gas_activate_desc desc = {.target = target ? target->handle : (gas_actor){0}};
    return gasi_done_if(
        gas_activate(call->world, call->actor->handle, ability_in(call), &desc, NULL) == GAS_OK);
}

static gasi_result cancel(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gasi_picker *picker = call->step->linked;
    const gasi_def *ability = picker->def;
    const gas_query *tags = picker->tags;
    if (!gasi_begin(world, call->actor)) return GASI_FAILED;
    bool any = false;
    GASI_EACH(gasi_run, run, world, call->actor, GASI_RUNS)
        if (&run->record != call->frame->record && (!ability || run->record.def == ability->id) &&
            (!tags || gasi_ability_spec_matches(world, gasi_spec_of_run(world, run), tags)))
            any = gasi_cancel_run(world, call->actor, run) || any;
    return gasi_done_if(gasi_end(world, GAS_OK) == GAS_OK && any);
}

static void link_cancel(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gasi_link_picker(in, site, step, GAS_KIND_ABILITY, GASI_WHICHEVER);
}

static gasi_result grant(const gasi_action_call *call) {
    const gas_grant_desc desc = {call->arguments[2].given ? call->values[2].number
                                                          : call->frame->scope.level,
                                 .zero_level = true};
    return gasi_done_if(
        gas_grant(call->world, call->actor->handle, ability_in(call), &desc).serial);
}

static gasi_result revoke(const gasi_action_call *call) {
    gas_world *world = call->world;
    const gas_actor actor = call->actor->handle;
    const size_t granted = gas_granted(world, actor, ability_in(call));
    const size_t wanted = call->values[2].number != 0 ? granted : 1;
    bool any = false;
    for (size_t i = 0; i < wanted && !call->actor->dying; i++) {
        const gas_ability_spec spec = gas_find_spec(world, actor, ability_in(call));
        any = (spec.serial && gas_revoke(world, spec) == GAS_OK) || any;
    }
    return gasi_done_if(any);
}

static gasi_result set_level(const gasi_action_call *call) {
    const gas_ability_spec spec = gas_find_spec(call->world, call->actor->handle, ability_in(call));
    return gasi_done_if(spec.serial &&
                        gas_set_spec_level(call->world, spec, call->values[2].number) == GAS_OK);
}

ACTION_TABLE(
    GASI_ABILITY_ACTIONS,
    {{"commit",
      OPTIONS(OPTION(CHOICE, "part", OR("all"), .choices = "all, cost, cooldown",
                     ABOUT("What it commits."))),
      ABOUT(
          "Pays the cost and starts the cooldown. If it cannot, it takes `else` or, with none, cancels the run.")},
     commit,
     GASI_NEEDS_RUN,
     .link = link_commit},
    {{"activate",
      OPTIONS(DEFINITION(ABILITY, "ability", ABOUT("One that the actor has.")), WHOM("by", "self"),
              OPTION(ACTOR, "target", OPTIONAL, ABOUT("The new run's target."))),
      ABOUT("Activates an ability, and fails if that is refused.")},
     .run = activate},
    {{"cancel",
      OPTIONS(OPTION(STRING, "ability", ABOUT("An ability's name, or `any`.")),
              WHOM("of", "target"),
              OPTION(STRING, "tags", OPTIONAL, ABOUT("A query on the abilities' tags."))),
      ABOUT("Cancels runs other than the one that holds the step, and fails if it ends none.")},
     cancel,
     .link = link_cancel},
    {{"grant",
      OPTIONS(DEFINITION(ABILITY, "ability", ABOUT("What to grant.")), WHOM("to", "target"),
              OPTION(FLOAT, "level", OPTIONAL,
                     ABOUT("Its level, if not that of what holds the step."))),
      ABOUT("Grants an ability. An actor that has it already gets a second grant.")},
     .run = grant},
    {{"set_level",
      OPTIONS(DEFINITION(ABILITY, "ability", ABOUT("One that the actor has.")),
              WHOM("of", "target"), OPTION(FLOAT, "to", ABOUT("Its new level."))),
      ABOUT(
          "Changes the level of the oldest grant of an ability, and fails if there is none. A run keeps the level that it started with.")},
     .run = set_level},
    {{"revoke",
      OPTIONS(DEFINITION(ABILITY, "ability", ABOUT("What to revoke.")), WHOM("from", "target"),
              OPTION(BOOL, "all", OPTIONAL, ABOUT("It revokes every grant."))),
      ABOUT("Revokes the oldest grant of an ability, and fails if there is none.")},
     .run = revoke});
