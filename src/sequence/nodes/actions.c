/* Nodes that use effects, abilities, tags, events and cues. Each acts on the living among `to`, and
 * then fires `out` whatever came of it. Inside an ability they act as the ability. */
#include "sequence/link/scope.h"
#include "sequence/nodes/table.h"
#include "world/station.h"

#include <gaskit/cues.h>

enum { SUBJECT, TO };
enum { OUT, REFUSED };

typedef gas_status action(gas_node *node, gas_actor target);

static void act_on_each(gas_node *node, action *act) {
    const gas_variant to = gas_node_read(node, TO);
    bool refused = false;
    for (size_t i = 0; i < to.count; i++)
        if (gas_actor_exists(node->world, to.actors[i]))
            refused = act(node, to.actors[i]) == GAS_REFUSED || refused;
    gas_node_fire(node, OUT);
    if (refused && gasi_inside(node)->node->output_names.count > REFUSED)
        gas_node_fire(node, REFUSED);
}

/* Defines the `run` of a node that does `name` to each. */
#define ACTION(name)                                                                               \
    static action name;                                                                            \
    static void name##_to_each(gas_node *node) {                                                   \
        act_on_each(node, name);                                                                   \
    }                                                                                              \
    static gas_status name(gas_node *node, gas_actor target)

static gas_actor living(gas_node *node, size_t option) {
    const gas_actor actor = gas_node_read(node, option).actor;
    return gas_actor_exists(node->world, actor) ? actor : (gas_actor){0};
}

static gas_actor source_of(gas_node *node, size_t option) {
    if (gasi_is_given(node, option)) return living(node, option);
    const gas_actor source = node->activation ? node->owner : node->signal.originator;
    return gas_actor_exists(node->world, source) ? source : (gas_actor){0};
}

enum { APPLY_SOURCE = TO + 1, APPLY_LEVEL, APPLY_STACKS, APPLY_CALLER, APPLY_AMOUNT };

/* The run's own target may have a hit, which the effect's context then gets. */
static const gas_context *context_for(gas_activation *act, gas_actor target, gas_context *room) {
    const gas_target *hit = gasi_hit_on((gasi_activation *)act, target);
    if (!hit) return NULL;
    const gas_context *own = gas_context_of(act);
    *room = own ? *own : (gas_context){.causer = 0};
    room->hit = hit;
    return room;
}

ACTION(apply) {
    const gas_effect effect = {gas_node_read(node, SUBJECT).id};
    const gas_caller_value caller = {gas_node_read(node, APPLY_CALLER).tag,
                                     gasi_number_at(node, APPLY_AMOUNT)};
    const double stacks = gasi_number_at(node, APPLY_STACKS);
    if (stacks < 1) return GAS_OK;
    gas_apply_desc desc = {source_of(node, APPLY_SOURCE), gasi_number_at(node, APPLY_LEVEL), true,
                           stacks < INT32_MAX ? (uint32_t)stacks : INT32_MAX,
                           .callers = {&caller, caller.tag.id != 0, sizeof caller}};
    gas_context context;
    if (node->activation) desc.context = context_for(node->activation, target, &context);

    gasi_set_relaying(node->world, caller.tag.id && gasi_is_relayed(node, APPLY_AMOUNT));
    const gas_status status = node->activation
                                  ? gas_apply_to(node->activation, target, effect, &desc, NULL)
                                  : gas_apply(node->world, target, effect, &desc, NULL);
    gasi_set_relaying(node->world, false);
    return status;
}

static void link_apply(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    gasi_link_require(scope->linker, GASI_BELOW(site, "amount"),
                      node->options[APPLY_CALLER].literal.given ||
                          node->options[APPLY_AMOUNT].source == GASI_SIGNAL_VALUE,
                      "an amount needs a `caller`: the tag by which the effect reads it");
}

ACTION(apply_for_run) {
    return node->activation ? gas_apply_for_run(node->activation, target,
                                                (gas_effect){gas_node_read(node, SUBJECT).id})
                            : GAS_REFUSED;
}

ACTION(remove_effect) {
    return gas_remove_effects(node->world, target,
                              &(gas_effect_filter){.effect = {gas_node_read(node, SUBJECT).id}});
}

ACTION(grant) {
    gas_grant(node->world, target, (gas_ability){gas_node_read(node, SUBJECT).id},
              &(gas_grant_desc){gasi_number_at(node, TO + 1), .zero_level = true});
    return GAS_OK;
}

ACTION(revoke) {
    const gas_ability_spec spec =
        gas_find_spec(node->world, target, (gas_ability){gas_node_read(node, SUBJECT).id});
    return spec.serial ? gas_revoke(node->world, spec) : GAS_OK;
}

ACTION(activate) {
    return gas_activate(node->world, target, (gas_ability){gas_node_read(node, SUBJECT).id},
                        &(gas_activate_desc){.target = living(node, TO + 1)}, NULL);
}

ACTION(cancel) {
    gas_cancel(node->world, target, (gas_ability){gas_node_read(node, SUBJECT).id});
    return GAS_OK;
}

ACTION(add_tag) {
    return gas_add_tag(node->world, target, gas_node_read(node, SUBJECT).tag);
}

ACTION(remove_tag) {
    return gas_remove_tag(node->world, target, gas_node_read(node, SUBJECT).tag);
}

ACTION(send) {
    const gas_tag tag = gas_node_read(node, SUBJECT).tag;
    const double magnitude = gasi_number_at(node, TO + 1);
    if (node->activation && !gasi_is_given(node, TO + 2))
        return gas_send_to(node->activation, target, tag, magnitude);
    return gas_send_event(node->world, target,
                          &(gas_event){tag, source_of(node, TO + 2), .magnitude = magnitude});
}

static gas_status play_cue(gas_node *node, gas_actor target) {
    const gas_tag tag = gas_node_read(node, SUBJECT).tag;
    const double magnitude = gasi_number_at(node, TO + 1);
    if (node->activation && !gasi_is_given(node, TO + 2))
        return gas_execute_cue_on(node->activation, target, tag, magnitude);
    return gas_execute_cue(node->world, target,
                           &(gas_cue){tag, source_of(node, TO + 2), 1, .magnitude = magnitude},
                           NULL);
}

ACTION(cue) {
    gasi_set_relaying(node->world, gasi_is_relayed(node, TO + 1));
    const gas_status status = play_cue(node, target);
    gasi_set_relaying(node->world, false);
    return status;
}

/* With nothing on its second output, a refusal cancels the run, as it does in a step. */
static void commit(gas_node *node) {
    const bool handled = gasi_inside(node)->node->outputs[REFUSED].count;
    const bool paid = !node->activation || (handled ? gas_commit(node->activation) == GAS_OK
                                                    : gas_commit_or_cancel(node->activation));
    gas_node_fire(node, !paid);
}

#define AN_EFFECT(about) DEFINITION(EFFECT, "effect", ABOUT(about))
#define AN_ABILITY(about) DEFINITION(ABILITY, "ability", ABOUT(about))
#define A_TAG(about) OPTION(TAG, "tag", ABOUT(about))
#define ON(name) OPTION(ACTORS, name, OR("$instigator"), ABOUT("The actors that it acts on."))
#define SOURCE                                                                                     \
    OPTION(                                                                                        \
        ACTOR, "source", OPTIONAL,                                                                 \
        ABOUT("Who causes it. By default, the signal's originator or, in an ability, the owner."))
#define LEVEL                                                                                      \
    OPTION(FLOAT, "level", OR("$level"),                                                           \
           ABOUT("The level at which its curves are read. Outside an ability, `$level` is 1."))
#define MAGNITUDE OPTION(FLOAT, "magnitude", OR("$value"), ABOUT("The number that it carries."))

NODE_TABLE(
    GASI_ACTION_NODES,
    {.desc = {"gas.apply", NULL, "out, refused",
              OPTIONS(AN_EFFECT("What to apply."), ON("to"), SOURCE, LEVEL,
                      OPTION(INT, "stacks", OR("1"), .least = 1, .most = INT32_MAX,
                             .unit = "stacks", ABOUT("How many to apply at once.")),
                      OPTION(TAG, "caller", OPTIONAL,
                             ABOUT("The tag by which the effect reads `amount`.")),
                      OPTION(FLOAT, "amount", OR("$value"),
                             ABOUT("A caller value. It needs `caller`."))),
              .run = apply_to_each, ABOUT("Applies an effect.")},
     .link = link_apply},
    {.desc =
         {"gas.apply_for_run", NULL, "out, refused", OPTIONS(AN_EFFECT("What to apply."), ON("to")),
          .run = apply_for_run_to_each,
          ABOUT(
              "Applies an effect until the ability's run ends. Outside an ability it is refused.")}},
    {.desc = {"gas.remove", OPTIONS(AN_EFFECT("What to remove."), ON("from")),
              .run = remove_effect_to_each, ABOUT("Removes every active instance of an effect.")}},
    {.desc = {"gas.grant", OPTIONS(AN_ABILITY("What to grant."), ON("to"), LEVEL),
              .run = grant_to_each, ABOUT("Grants an ability.")}},
    {.desc = {"gas.revoke", OPTIONS(AN_ABILITY("What to revoke."), ON("from")),
              .run = revoke_to_each, ABOUT("Takes a granted ability away.")}},
    {.desc = {"gas.activate", NULL, "out, refused",
              OPTIONS(AN_ABILITY("What to activate."), ON("on"),
                      OPTION(ACTOR, "target", OPTIONAL, ABOUT("Whom they use it on."))),
              .run = activate_to_each, ABOUT("Makes actors use an ability that they have.")}},
    {.desc = {"gas.cancel", OPTIONS(AN_ABILITY("What to cancel."), ON("on")), .run = cancel_to_each,
              ABOUT("Cancels the runs of an ability.")}},
    {.desc = {"gas.add_tag", OPTIONS(A_TAG("What to add."), ON("to")), .run = add_tag_to_each,
              ABOUT("Adds one count of a loose tag.")}},
    {.desc = {"gas.remove_tag", OPTIONS(A_TAG("What to remove."), ON("from")),
              .run = remove_tag_to_each, ABOUT("Removes one count of a loose tag.")}},
    {.desc = {"gas.send", OPTIONS(A_TAG("The event's tag."), ON("to"), MAGNITUDE, SOURCE),
              .run = send_to_each, ABOUT("Sends a gameplay event.")}},
    {.desc = {"gas.cue", OPTIONS(A_TAG("The cue's tag."), ON("on"), MAGNITUDE, SOURCE),
              .run = cue_to_each, ABOUT("Plays a cue once.")}},
    {{"gas.commit", NULL, "out, refused", .run = commit,
      ABOUT(
          "Pays the ability's cost and starts its cooldown. It fires one output or the other. With nothing wired to `refused`, a refusal cancels the run.")},
     .role = GASI_COMMIT});
