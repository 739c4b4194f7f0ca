/* Work that is given as content: loading it, and a brawl between bots. Each also at ten times the
 * size. */
#include "bench.h"

#include "core/compiler.h"

#include <gaskit/content.h>
#include <gaskit/simulator.h>

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { KITS = 100, BRAWLERS = 20, BRAWL_SECONDS = 5, MOST_TEXT = 1 << 20 };

typedef struct document {
    char *text;
    size_t length;
    size_t size; /* Its kits, or its fighters. */
    gas_defs *defs;
    gas_scenario *scenario;
} document;

static document open_document(size_t size) {
    return (document){allocate(MOST_TEXT, 1), .size = size};
}

GASI_PRINTF(2, 3) static void add(document *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(to->text + to->length, MOST_TEXT - to->length, format, arguments);
    va_end(arguments);
    require(length >= 0 && (size_t)length < MOST_TEXT - to->length, "writing the content");
    to->length += (size_t)length;
}

static void close_document(document *which) {
    gas_scenario_destroy(which->scenario);
    gas_defs_destroy(which->defs);
    free(which->text);
}

/* ---- Loading ---- */

/* A kit is a tag, an effect with a formula and a trigger, and an ability of three steps. */
static document write_kits(size_t kits) {
    document all = open_document(kits);
    add(&all, "stock: combat\ntags:\n");
    for (size_t i = 0; i < kits; i++)
        add(&all, "  - School%zu.Mark%zu\n", i % 20, i);
    add(&all, "effects:\n");
    for (size_t i = 0; i < kits; i++)
        add(&all,
            "  Curse%zu: {duration: 4, period: 1, grants_tags: School%zu.Mark%zu,\n"
            "    modifiers: {attribute: Health, add: -(source.Power * %zu + level)},\n"
            "    triggers: {kind: expired, steps: {damage: 9}}}\n",
            i, i % 20, i, 1 + i % 9);
    add(&all, "abilities:\n");
    for (size_t i = 0; i < kits; i++)
        add(&all,
            "  Spell%zu: {cooldown: 3, blocked_by: School%zu, description: 'Deals {2 * Power}',\n"
            "    steps: [{wait: 0.2}, {damage: 2 * source.Power}, {apply: Curse%zu}]}\n",
            i, i % 20, i);
    return all;
}

/* Gives whether every ability is there. */
static uint64_t load(const document *kits) {
    gas_defs *defs = gas_defs_create(NULL, NULL);
    require(gas_read_content(defs, kits->text, kits->length, "kits.yaml", NULL, NULL) == GAS_OK &&
                gas_defs_freeze(defs) == GAS_OK,
            "loading the kits");
    const bool is_whole = gas_defs_count(defs, GAS_KIND_ABILITY) == kits->size;
    gas_defs_destroy(defs);
    return is_whole;
}

static uint64_t load_usual(void *documents) {
    return load(documents);
}

static uint64_t load_ten_times(void *documents) {
    return load((document *)documents + 1);
}

/* ---- A brawl ---- */

static const char BRAWL_RULES[] =
    "stock: combat\n"
    "tags: State.Busy\n"
    "effects: {Chill: {duration: 2, modifiers: {attribute: Armour, add: -10}}}\n"
    "abilities:\n"
    "  Slash: &attack\n"
    "    {range: 2, targets: enemies, owns_tags: State.Busy, blocked_by: State.Busy, cooldown: 1,\n"
    "     steps: [{damage: 14}, {wait: 0.3}]}\n"
    "  Frost: {<<: *attack, range: 12, needs_sight: true, cooldown: 2,\n"
    "          steps: [{wait: 0.8}, {damage: 14}, {apply: Chill}]}\n";

/* Two teams, mixed, with one fighter to 16 square units and a wall to each ten. */
static document write_brawl(size_t fighters) {
    const size_t side = (size_t)sqrt(16.0 * (double)fighters);
    document brawl = open_document(fighters);
    add(&brawl, "%sscenario:\n  fight: {time_limit: %d}\n  actors:\n", BRAWL_RULES, BRAWL_SECONDS);
    for (size_t i = 0; i < fighters; i++) {
        const char *ability = i % 4 < 2 ? "Slash" : "Frost";
        const uint32_t x = pick(side);
        add(&brawl,
            "    bot%zu: {sets: Combat, base: {MaxHealth: 400, Health: 400}, team: side%zu,\n"
            "      at: [%u, 0, %u], radius: 0.4, speed: 6, abilities: %s, priorities: %s,\n"
            "      pick: nearest, reaction: {min: 0.1, max: 0.3}}\n",
            i, i % 2, x, pick(side), ability, ability);
    }
    add(&brawl, "  script:\n");
    for (size_t i = 0; i < fighters / 10; i++) {
        const uint32_t x = pick(side);
        const uint32_t z = pick(side);
        add(&brawl, "    - {wall: [%u.5, 0, %u], to: [%u.5, 0, %u]}\n", x, z, x, z + 4);
    }
    brawl.defs = gas_defs_create(NULL, NULL);
    brawl.scenario =
        gas_read_scenario(brawl.defs, brawl.text, brawl.length, "brawl.yaml", NULL, NULL);
    require(brawl.scenario && gas_defs_freeze(brawl.defs) == GAS_OK, "reading the brawl");
    return brawl;
}

/* Gives whether it ran its time, in which the first bot must have struck someone. */
static uint64_t play(const document *brawl) {
    gas_sim_results *results =
        gas_simulate(brawl->scenario, &(gas_sim_desc){1, .threads = 1}, NULL);
    gas_statistic damage = {0};
    gas_statistic seconds = {0};
    require(
        results &&
            gas_sim_read(results,
                         gas_sim_find(results, GAS_SIM_ABILITY, "bot0", "Slash", GAS_SIM_DAMAGE),
                         &damage) &&
            gas_sim_read(results, gas_sim_find(results, GAS_SIM_FIGHT, "", "", GAS_SIM_DURATION),
                         &seconds),
        "simulating the brawl");
    gas_sim_results_destroy(results);
    return damage.mean >= 14 && seconds.mean == BRAWL_SECONDS;
}

static uint64_t play_usual(void *documents) {
    return play(documents);
}

static uint64_t play_ten_times(void *documents) {
    return play((document *)documents + 1);
}

static void race_sizes(race which, document (*write)(size_t size), size_t size) {
    if (!wanted(which.name)) return;
    document documents[] = {write(size), write(10 * size)};
    which.subject = documents;
    run_race(&which);
    close_document(&documents[0]);
    close_document(&documents[1]);
}

void bench_content(void) {
    race_sizes((race){"load_kits", "us", 1, 1, NULL, {{NULL, load_usual}, {"x10", load_ten_times}}},
               write_kits, KITS);
    race_sizes((race){"sim_brawl", "us", 1, 1, NULL, {{NULL, play_usual}, {"x10", play_ten_times}}},
               write_brawl, BRAWLERS);
}
