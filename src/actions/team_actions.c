/* The actions that change teams, relations and owners. */
#include "actions/rows.h"
#include "world/teams.h"

static gasi_result set_team(const gasi_action_call *call) {
    const gasi_named_team *named = call->step->linked;
    const gasi_actor *source = call->frame->scope.actors[GASI_SOURCE_SIDE];
    if (named->is_sources && !source) return GASI_FAILED;
    const gas_team team = named->is_sources ? gasi_team_of(call->world, source) : named->team;
    return gasi_done_if(gas_set_team(call->world, call->actor->handle, team) == GAS_OK);
}

static void link_set_team(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gasi_named_team *named = gasi_link_take(in->linker, 1, sizeof *named);
    if (named) *named = gasi_link_team(in->linker, site, step->arguments->text);
    step->linked = named;
}

static gasi_result set_owner(const gasi_action_call *call) {
    return gasi_done_if(!call->actor->proxy && call->values->actor &&
                        gasi_give_owner(call->world, call->actor, call->values->actor));
}

static gasi_result set_relation(const gasi_action_call *call) {
    enum { RELATION, BETWEEN, AND };
    return gasi_done_if(gas_set_relation(call->world,
                                         gas_team_named(call->arguments[BETWEEN].def->name),
                                         gas_team_named(call->arguments[AND].def->name),
                                         (gas_relation)call->values[RELATION].number) == GAS_OK);
}

ACTION_TABLE(
    GASI_TEAM_ACTIONS,
    {{"set_team",
      OPTIONS(OPTION(STRING, "team", ABOUT("A team's name, `source` for the source's, or `none`.")),
              WHOM("of", "target")),
      ABOUT("Gives actors a team of their own, for good.")},
     set_team,
     .link = link_set_team},
    {{"set_owner", OPTIONS(OPTION(ACTOR, "owner", ABOUT("The new owner.")), WHOM("of", "target")),
      ABOUT("Gives actors an owner, and fails if that would make a circle.")},
     .run = set_owner},
    {{"set_relation",
      OPTIONS(OPTION(CHOICE, "relation", .choices = "neutral, ally, enemy",
                     ABOUT("What they now are.")),
              DEFINITION(TEAM, "between", ABOUT("One team.")),
              DEFINITION(TEAM, "and", ABOUT("Another, or the same."))),
      ABOUT("Changes what two teams are to one another.")},
     .run = set_relation});
