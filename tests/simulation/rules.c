/* Laws that the rules keep for any content. Each plays a small game of its own. */
#include "game.h"

#include <inttypes.h>

/* Gives what is wrong, or NULL. */
typedef const char *law(uint64_t roll);

typedef struct game {
    gas_defs *defs;
    gas_world *world;
    gas_actor hero;
} game;

static gas_defs *open_defs(void) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_define_tags(defs, "Ping, Busy, Spell.Fire, Stance.Bear");
    gas_define_attribute_set(
        defs, &(gas_attribute_set_desc){"Stats", GAS_ATTRIBUTES({"Score"}, {"Power", .base = 8})});
    gas_define_effect(defs, &(gas_effect_desc){"Score", .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                            "Score", GAS_ADD, GAS_VALUE(1)))});
    return defs;
}

static gas_actor make_actor(gas_world *world) {
    const gas_actor actor = gas_actor_create(world, 0);
    gas_add_attributes(world, actor, gas_find_attribute_set(gas_world_defs(world), "Stats", NULL));
    return actor;
}

static game begin(gas_defs *defs) {
    gas_defs_freeze(defs);
    gas_world *world = gas_world_create(
        defs, &(gas_world_desc){.max_chain_depth = 20, .max_chain_count = 50}, NULL);
    return (game){defs, world, make_actor(world)};
}

static const char *end(game g, bool held, const char *fault) {
    gas_world_destroy(g.world);
    gas_defs_destroy(g.defs);
    return held ? NULL : fault;
}

static double score_of(game g, gas_actor actor) {
    return gas_value(g.world, actor, gas_find_attribute(g.defs, "Score", NULL));
}

static gas_status apply(game g, const char *effect, const gas_apply_desc *desc) {
    return gas_apply(g.world, g.hero, gas_find_effect(g.defs, effect, NULL), desc, NULL);
}

/* ---- Reactions ---- */

static const char *only_a_loop_is_cut(uint64_t roll) {
    enum { MOST_NODES = 8 };
    static const char *const NAMES[] = {"0", "1", "2", "3", "4", "5", "6", "7"};
    static const gas_option CALLED[] = {{"name", "go"}};
    static const gas_option SCORES[] = {{"effect", "Score"}, {"to", "$owner"}};
    const uint32_t count = 2 + DIE(MOST_NODES - 1);
    const bool loops = ONE_IN(2);
    gas_node_desc nodes[MOST_NODES];
    gas_wire_desc wires[MOST_NODES];
    for (uint32_t i = 0; i < count; i++) {
        const bool last = i + 1 == count;
        wires[i] = (gas_wire_desc){NAMES[last ? 1 : i + 1]};
        nodes[i] = (gas_node_desc){NAMES[i], "apply", GAS_ARRAY(SCORES),
                                   .then = {&wires[i], !last || loops}};
    }
    nodes[0] = (gas_node_desc){NAMES[0], "remote_event", GAS_ARRAY(CALLED), .then = {wires, 1}};
    gas_defs *defs = open_defs();
    gas_define_graph(defs, &(gas_graph_desc){"Script", .nodes = {nodes, count}});
    const game g = begin(defs);
    gas_actor last = {0};
    for (uint32_t crowd = 1 + DIE(200); crowd; crowd--) {
        last = make_actor(g.world);
        gas_start_graph(g.world, last, gas_find_graph(defs, "Script", NULL), NULL);
    }
    const gas_status status =
        gas_fire_remote_event(g.world, gas_find_label(defs, "go", NULL), g.hero, 0);
    if (loops) return end(g, status == GAS_ERROR_RUNAWAY, "a loop was not cut");
    return end(g, status == GAS_OK && score_of(g, last) == count - 1, "work with no loop was cut");
}

static void send_pings(gas_rule *rule) {
    for (int i = 0; i < (int)rule->level; i++)
        gas_emit_event(rule, rule->target, &(gas_event){gas_rule_uses(rule, 0)->tag});
}

/* Its runs take no time, or end just as the next tick comes. */
static const char *no_trigger_is_lost_to_a_run_that_ends_in_time(uint64_t roll) {
    const double seconds = DIE(2);
    const uint32_t pings = seconds > 0 ? 1 : 1 + DIE(100);
    const gas_instancing instancing = DIE(3);
    gas_defs *defs = open_defs();
    gas_define_function(defs, &(gas_function_desc){"Pings", .run = send_pings, .uses = "Ping"});
    gas_define_effect(
        defs, &(gas_effect_desc){"Volley", GAS_VALUE(2), GAS_VALUE(1), .executions = "Pings"});
    gas_define_ability(
        defs, &(gas_ability_desc){
                  "React", instancing, .retrigger = instancing == GAS_PER_ACTOR && ONE_IN(2),
                  .owns_tags = "Busy", .blocked_by = ONE_IN(2) ? "Busy" : NULL,
                  .trigger = {GAS_TRIGGER_EVENT, "Ping"},
                  .steps = GAS_STEPS({GAS_STEP_APPLY, GAS_TO_SELF, "Score"},
                                     {GAS_STEP_WAIT, .seconds = GAS_VALUE(seconds)})});
    const game g = begin(defs);
    gas_grant(g.world, g.hero, gas_find_ability(defs, "React", NULL), NULL);
    apply(g, "Volley", &(gas_apply_desc){.level = pings});
    gas_advance(g.world, 5 * GAS_SECOND);
    return end(g, score_of(g, g.hero) == 3 * pings, "a trigger was lost");
}

/* ---- Effects ---- */

static const char *a_refresh_lands_and_never_shortens(uint64_t roll) {
    gas_defs *defs = open_defs();
    gas_define_effect(defs, &(gas_effect_desc){"Bear", GAS_VALUE(1), .grants_tags = "Stance.Bear",
                                               .remove_if = ONE_IN(2) ? "Stance" : NULL,
                                               .stacking = {1 + DIE(2), DIE(3)}});
    const game g = begin(defs);
    const gas_effect bear = gas_find_effect(defs, "Bear", NULL);
    bool held = true;
    for (int round = 0; round < 10; round++, roll = FRESH) {
        const gas_time before = gas_time_left(g.world, g.hero, bear);
        const gas_time duration = (1 + DIE(5000)) * GAS_MILLISECOND;
        held = held && apply(g, "Bear", &(gas_apply_desc){.duration = duration}) == GAS_OK &&
               gas_time_left(g.world, g.hero, bear) == (before > duration ? before : duration);
        gas_advance(g.world, DIE(1000) * GAS_MILLISECOND);
    }
    return end(g, held, "a refresh was refused, or shortened the time left");
}

static const char *haste_keeps_every_tick(uint64_t roll) {
    const uint32_t ticks = 1 + DIE(20);
    const double period = (1 + DIE(5)) * 1000.0 / (1000 + DIE(1000));
    gas_defs *defs = open_defs();
    gas_define_effect(
        defs, &(gas_effect_desc){
                  "Burn", GAS_VALUE(ticks * period), GAS_VALUE(period), .skip_first_tick = true,
                  .modifiers = GAS_MODIFIERS(GAS_MODIFIER("Score", GAS_ADD, GAS_VALUE(1)))});
    const game g = begin(defs);
    apply(g, "Burn", NULL);
    gas_advance(g.world, 200 * GAS_SECOND);
    return end(g, score_of(g, g.hero) == ticks, "rounding has cost a tick");
}

static const char *an_abilitys_tags_reach_what_it_applies(uint64_t roll) {
    const bool is_spell = ONE_IN(2);
    const bool warded = ONE_IN(2);
    gas_defs *defs = open_defs();
    gas_define_effect(
        defs, &(gas_effect_desc){"Aura", GAS_INFINITE, .immune_to_source = warded ? "Spell" : NULL,
                                 .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                     "Power", GAS_ADD, GAS_VALUE(1), .if_spec = "Spell"))});
    gas_define_effect(defs,
                      &(gas_effect_desc){"Hit", .modifiers = GAS_MODIFIERS(GAS_MODIFIER(
                                                    "Score", GAS_ADD, GAS_ATTRIBUTE("Power")))});
    gas_define_effect(defs, &(gas_effect_desc){"Lead", .on_apply = "Hit"});
    gas_define_ability(defs, &(gas_ability_desc){"Cast", .tags = is_spell ? "Spell.Fire" : NULL,
                                                 .steps = GAS_STEPS({GAS_STEP_APPLY, GAS_TO_SELF,
                                                                     ONE_IN(2) ? "Hit" : "Lead"})});
    const game g = begin(defs);
    apply(g, "Aura", NULL);
    gas_activate_once(g.world, g.hero, gas_find_ability(defs, "Cast", NULL), 1, NULL, NULL);
    const double expected = is_spell && warded ? 0 : 8 + is_spell;
    return end(g, score_of(g, g.hero) == expected,
               "a bonus or an immunity missed an ability's tags");
}

static const char *a_misspelt_filter_removes_nothing(uint64_t roll) {
    gas_defs *defs = open_defs();
    gas_define_effect(defs, &(gas_effect_desc){"Curse", GAS_INFINITE});
    const game g = begin(defs);
    apply(g, "Curse", NULL);
    gas_effect_filter filter = {.source = g.hero};
    if (ONE_IN(2))
        filter.effect = gas_find_effect(defs, "Cruse", NULL);
    else
        filter.ability = gas_find_ability(defs, "Curse", NULL);
    const uint64_t before = gas_world_hash(g.world);
    const bool failed = gas_remove_effects(g.world, g.hero, &filter) != GAS_OK;
    return end(g, failed && gas_world_hash(g.world) == before, "a failed look-up passed unheard");
}

bool play_rules(uint64_t seed, outcome *result) {
    static law *const LAWS[] = {only_a_loop_is_cut,
                                no_trigger_is_lost_to_a_run_that_ends_in_time,
                                a_refresh_lands_and_never_shortens,
                                haste_keeps_every_tick,
                                an_abilitys_tags_reach_what_it_applies,
                                a_misspelt_filter_removes_nothing};
    enum { ROUNDS = 8 };
    for (size_t turn = 0; turn < ROUNDS * COUNT(LAWS); turn++) {
        const char *fault = LAWS[turn % COUNT(LAWS)](mix(mix(seed) + turn));
        result->operations++;
        if (!fault) continue;
        (void)snprintf(result->failure, sizeof result->failure, "seed %" PRIu64 ", law %zu: %s",
                       seed, turn, fault);
        return false;
    }
    return true;
}
