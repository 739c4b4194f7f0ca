/* The simulator: duels that last a minute, between two bots with seven abilities in all. */
#include "bench.h"

#include <gaskit/simulator.h>

#include <math.h>

enum { DUELS = 300, SECONDS = 60 };

/* Neither can fall in the time. */
static const char CONTENT[] =
    "stock: combat\n"
    "tags: [Busy, Stunned, Burning]\n"
    "attribute_sets: {Resources: {Mana: {base: 100, min: 0, max: 100}}}\n"
    "effects:\n"
    "  Hit: {executions: stock.damage}\n"
    "  Stun: {duration: 2, grants_tags: Stunned}\n"
    "  Sunder: {duration: 10, stacking: {limit: 3}, modifiers: {attribute: Armour, add: -8}}\n"
    "  Fury: {duration: 8, modifiers: [{attribute: Power, multiply: 1.3},\n"
    "                                  {attribute: CritChance, add: 0.2}]}\n"
    "  Burn: {duration: 8, period: 2, tick_on_apply: false, grants_tags: Burning,\n"
    "         modifiers: {attribute: Damage,\n"
    "                     add: {attribute: Power, scale: 0.4, snapshot: true}}}\n"
    "  Ward: {modifiers: {attribute: Shield, add: 120}}\n"
    "  Focus: {duration: infinite, period: 3, modifiers: {attribute: Mana, add: 15}}\n"
    "abilities:\n"
    "  Slash: &swing {owns_tags: Busy, blocked_by: Busy, cancelled_by: Stunned,\n"
    "                 steps: [{wait: 1.2}, {apply: Hit}]}\n"
    "  Cleave: {<<: *swing, cooldown: 6, steps: [{wait: 1.2}, {apply: Hit}, {apply: Sunder}]}\n"
    "  Bash: {blocked_by: [Busy, Stunned], cooldown: 15, steps: {apply: Stun}}\n"
    "  Enrage: {cooldown: 30, steps: {apply: Fury, to: self}}\n"
    "  Fireball: {<<: *swing, cost: {Mana: 10}, steps: [{wait: 1.8}, commit, {apply: Hit}]}\n"
    "  Ignite: {<<: *swing, cost: {Mana: 10}, steps: [{wait: 0.8}, commit, {apply: Burn}]}\n"
    "  Barrier: {blocked_by: Stunned, cost: {Mana: 20}, cooldown: 25,\n"
    "            steps: {apply: Ward, to: self}}\n"
    "scenario:\n"
    "  actors:\n"
    "    knight:\n"
    "      sets: Combat\n"
    "      base: {MaxHealth: 4000, Health: 4000, Power: 26, Armour: 25, CritChance: 0.15}\n"
    "      abilities: [Slash, Cleave, Bash, Enrage]\n"
    "      reaction: {min: 0.1, max: 0.3}\n"
    "      priorities: [{use: Enrage, if_target: stacks(Sunder) >= 2},\n"
    "                   {use: Bash, if_target: Busy}, Cleave, Slash]\n"
    "    mage:\n"
    "      sets: [Combat, Resources]\n"
    "      base: {MaxHealth: 4000, Health: 4000, Power: 50, Armour: 25, CritChance: 0.25}\n"
    "      abilities: [Fireball, Ignite, Barrier]\n"
    "      reaction: {min: 0.1, max: 0.3}\n"
    "      priorities: [{use: Barrier, target: self,\n"
    "                    if: Health < 90% of MaxHealth & Shield == 0},\n"
    "                   {use: Ignite, if_target: '!Burning'}, Fireball]\n"
    "  script: {apply: Focus, actor: mage}\n"
    "  fight: {health: [Health, Shield], time_limit: 60}\n";

static double mean_of(const gas_sim_results *results, gas_sim_subject subject, const char *owner,
                      const char *name, gas_sim_measure measure) {
    gas_statistic statistic;
    require(gas_sim_read(results, gas_sim_find(results, subject, owner, name, measure), &statistic),
            "finding a statistic");
    return statistic.mean;
}

/* The model: a fireball deals its power, doubled a quarter of the time, through 25 armour. */
static uint64_t play_duels(void *scenario) {
    gas_sim_results *results = gas_simulate(scenario, &(gas_sim_desc){DUELS, .threads = 1}, NULL);
    require(results, "simulating");
    const double hits = mean_of(results, GAS_SIM_EFFECT, "mage", "Hit", GAS_SIM_USES);
    const double damage = mean_of(results, GAS_SIM_ABILITY, "mage", "Fireball", GAS_SIM_DAMAGE);
    const double seconds = mean_of(results, GAS_SIM_FIGHT, "", "", GAS_SIM_DURATION);
    require(hits > 15 && fabs(damage / hits - 50 * 1.25 * 100 / 125) < 1, "a fireball's damage");
    const uint64_t played = gas_sim_runs(results) * (uint64_t)seconds;
    gas_sim_results_destroy(results);
    return played;
}

void bench_duels(void) {
    if (!wanted("sim_duel")) return;
    gas_defs *defs = gas_defs_create(NULL, NULL);
    gas_scenario *scenario =
        gas_read_scenario(defs, CONTENT, sizeof CONTENT - 1, "duel.yaml", NULL, NULL);
    require(scenario && gas_defs_freeze(defs) == GAS_OK, "reading the duel");
    run_race(&(race){
        "sim_duel", "us", DUELS, (uint64_t)DUELS * SECONDS, scenario, {{NULL, play_duels}}});
    gas_scenario_destroy(scenario);
    gas_defs_destroy(defs);
}
