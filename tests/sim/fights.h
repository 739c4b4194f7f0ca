/* Loading a fight from text, playing or simulating it, and reading what came of it. */
#ifndef TEST_FIGHTS_H
#define TEST_FIGHTS_H

#include "../support/stage.h"

#include <gaskit/simulator.h>

/* Content that most of the fights share. It takes four lines, and goes on with `abilities`. */
#define ARMS                                                                                       \
    "tags: [Busy, Stunned, Wet, Wet.Soaked]\n"                                                     \
    "attribute_sets: {Stats: {Health: {base: 10, min: 0}, Max: 10, Mana: 0}}\n"                    \
    "effects: {Hit: &hit {modifiers: {attribute: Health, add: -1}}, Maybe: {<<: *hit, chance: "    \
    "0.5}, Mend: {modifiers: {attribute: Health, add: 2}}, Mark: {duration: 2.5, stacking: {}}}\n" \
    "abilities:\n"
#define JAB "  Jab: {cooldown: 1, steps: {apply: Hit}}\n"
#define SWING "  Swing: {steps: [{wait: 1}, {apply: Maybe}]}\n"

/* Notes each activation as "time:actor:ability". */
static inline void note_use(gas_world *in, const gas_notice *notice, const char *actor,
                            const char *source, uint32_t line, void *user) {
    (void)source, (void)line, (void)user;
    if (notice->kind == GAS_NOTICE_ABILITY_ACTIVATED)
        note("%g:%s:%s", gas_to_seconds(notice->time), actor,
             gas_name(gas_world_defs(in), notice->ability.id));
}

static inline void end_scenario(void *scenario) {
    gas_scenario_destroy(scenario);
}

static inline void end_results(void *results) {
    gas_sim_results_destroy(results);
}

/* NULL if it has errors. */
static inline gas_scenario *try_fight(const char *text, const gas_content_desc *desc) {
    if (!defs) open_defs(NULL);
    gas_scenario *scenario = gas_read_scenario(defs, text, strlen(text), "f.yaml", desc, NULL);
    if (scenario) after_test(end_scenario, scenario);
    if (scenario) assert_ok(gas_defs_freeze(defs));
    return scenario;
}

static inline gas_scenario *load_fight(const char *text) {
    gas_scenario *scenario = try_fight(text, NULL);
    assert_string_equal(problems.text, "");
    return scenario;
}

static inline gas_sim_results *simulate(const gas_scenario *scenario, gas_sim_desc desc) {
    gas_error error = {GAS_OK, ""};
    desc.reporter = logging(&problems);
    gas_sim_results *results = gas_simulate(scenario, &desc, &error);
    assert_string_equal(error.message, "");
    after_test(end_results, results);
    return results;
}

static inline gas_statistic statistic_of(const gas_sim_results *results, gas_sim_subject subject,
                                         const char *owner, const char *name,
                                         gas_sim_measure measure) {
    gas_statistic statistic;
    assert_true(
        gas_sim_read(results, gas_sim_find(results, subject, owner, name, measure), &statistic));
    return statistic;
}

#define STATISTIC(results, subject, owner, name, measure)                                          \
    statistic_of(results, GAS_SIM_##subject, owner, name, GAS_SIM_##measure)
#define MEAN(...) STATISTIC(__VA_ARGS__).mean

/* Terminated. It lasts until the end of the test. */
static inline char *text_of(const gas_sim_results *results, gas_sim_format format) {
    gas_blob blob;
    assert_ok(gas_sim_text(results, format, &blob, NULL));
    char *text = memcpy(calloc(blob.size + 1, 1), blob.data, blob.size);
    gas_blob_free(&blob);
    after_test(free, text);
    return text;
}

#endif
