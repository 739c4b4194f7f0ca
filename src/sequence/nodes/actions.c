/* The nodes that are fronts for actions; see of_actions.h. Each acts on the living among its
 * actors, and then fires `out` whatever came of it. Inside an ability they act as the ability. */
#include "abilities/plain_steps.h"
#include "sequence/nodes/of_actions.h"
#include "sequence/nodes/table.h"

enum { SUBJECT, TO, APPLY_SOURCE, APPLY_LEVEL, APPLY_STACKS, APPLY_CALLER, APPLY_AMOUNT };
enum { OUT, REFUSED };

static void act(gas_node *node) {
    const bool refused = gasi_take_node_step(node).failed;
    gas_node_fire(node, OUT);
    if (refused && gasi_inside(node)->node->output_names.count > REFUSED)
        gas_node_fire(node, REFUSED);
}

static const gasi_effect_def *effect_of(const gasi_graph_scope *scope,
                                        const gasi_graph_node *node) {
    return gasi_def_of(scope->linker->defs, GAS_KIND_EFFECT, node->options[SUBJECT].literal.id);
}

/* Here no stacks are no refusal. */
static void apply(gas_node *node) {
    if (gasi_number_at(node, APPLY_STACKS) < 1)
        gas_node_fire(node, OUT);
    else
        act(node);
}

/* What these two keep back would stop a step from loading. In a node, it is only reviewed. */
static bool suits_apply(const gasi_graph_scope *scope, const gasi_graph_node *node, size_t option) {
    const gasi_effect_def *effect = effect_of(scope, node);
    return option != APPLY_STACKS || (effect && effect->desc.stacking.by);
}

static bool suits_remove(const gasi_graph_scope *scope, const gasi_graph_node *node,
                         size_t option) {
    const gasi_effect_def *effect = effect_of(scope, node);
    return option != SUBJECT || (effect && (effect->def.generated || effect->desc.duration.kind));
}

static void link_apply(gasi_graph_scope *scope, const gasi_site *site, gasi_graph_node *node) {
    const gasi_operand *caller = &node->options[APPLY_CALLER];
    const gasi_operand *amount = &node->options[APPLY_AMOUNT];
    gasi_link_require(scope->linker, GASI_BELOW(site, "amount"),
                      caller->literal.given || amount->source == GASI_SIGNAL_VALUE,
                      "an amount needs a `caller`: the tag by which the effect reads it");
    if (!node->step) return;
    node->step->tells_hit = true;
    if (caller->literal.given) gasi_add_node_entry(scope, node, caller, amount);
}

static bool is_refused(gas_node *commit) {
    if (gasi_may_be_plain(commit->world)) return gas_commit(commit->activation) != GAS_OK;
    return gasi_take_node_step(commit).failed;
}

/* With nothing on its second output, a refusal cancels the run, as it does in a step. */
static void commit(gas_node *node) {
    const bool refused = node->activation && is_refused(node);
    if (refused && !gasi_inside(node)->node->outputs[REFUSED].count)
        gas_end_cancelled(node->activation);
    gas_node_fire(node, refused ? REFUSED : OUT);
}

#define FRONT(name, ...) .front = (&(const gasi_front){.action = (name), .options = __VA_ARGS__})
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
              .run = apply, ABOUT("Applies an effect.")},
     .link = link_apply,
     FRONT("apply", "effect, to, source, level, stacks, -, -, for_run", .passes_on = suits_apply)},
    {.desc =
         {"gas.apply_for_run", NULL, "out, refused", OPTIONS(AN_EFFECT("What to apply."), ON("to")),
          .run = act,
          ABOUT(
              "Applies an effect until the ability's run ends. Outside an ability it is refused.")},
     FRONT("apply", "effect, to, for_run", .sets = "for_run")},
    {.desc = {"gas.remove", OPTIONS(AN_EFFECT("What to remove."), ON("from")), .run = act,
              ABOUT("Removes the active instances of an effect.")},
     FRONT("remove", "effect, from", .passes_on = suits_remove)},
    {.desc = {"gas.grant", OPTIONS(AN_ABILITY("What to grant."), ON("to"), LEVEL), .run = act,
              ABOUT("Grants an ability.")},
     FRONT("grant", "ability, to, level")},
    {.desc = {"gas.revoke", OPTIONS(AN_ABILITY("What to revoke."), ON("from")), .run = act,
              ABOUT("Takes a granted ability away.")},
     FRONT("revoke", "ability, from")},
    {.desc = {"gas.activate", NULL, "out, refused",
              OPTIONS(AN_ABILITY("What to activate."), ON("on"),
                      OPTION(ACTOR, "target", OPTIONAL, ABOUT("Whom they use it on."))),
              .run = act, ABOUT("Makes actors use an ability that they have.")},
     FRONT("activate", "ability, by, target")},
    {.desc = {"gas.cancel", OPTIONS(AN_ABILITY("What to cancel."), ON("on")), .run = act,
              ABOUT("Cancels the runs of an ability.")},
     FRONT("cancel", "ability, of", .is_apart = true)},
    {.desc = {"gas.add_tag", OPTIONS(A_TAG("What to add."), ON("to")), .run = act,
              ABOUT("Adds one count of a loose tag.")},
     FRONT("add_tag", "tag, to")},
    {.desc = {"gas.remove_tag", OPTIONS(A_TAG("What to remove."), ON("from")), .run = act,
              ABOUT("Removes one count of a loose tag.")},
     FRONT("remove_tag", "tag, from")},
    {.desc = {"gas.send", OPTIONS(A_TAG("The event's tag."), ON("to"), MAGNITUDE, SOURCE),
              .run = act, ABOUT("Sends a gameplay event.")},
     FRONT("send", "tag, to, amount, source")},
    {.desc = {"gas.cue", OPTIONS(A_TAG("The cue's tag."), ON("on"), MAGNITUDE, SOURCE), .run = act,
              ABOUT("Plays a cue once.")},
     FRONT("cue", "tag, to, amount, source")},
    {.desc = {"gas.destroy",
              OPTIONS(OPTION(ACTORS, "actors", OR("$instigator"), ABOUT("Whom to destroy."))),
              .run = act, ABOUT("Destroys actors.")},
     FRONT("destroy", "actors")},
    {{"gas.commit", NULL, "out, refused", .run = commit,
      ABOUT(
          "Pays the ability's cost and starts its cooldown. It fires one output or the other. With nothing wired to `refused`, a refusal cancels the run.")},
     .role = GASI_COMMIT,
     FRONT("commit", "")});
