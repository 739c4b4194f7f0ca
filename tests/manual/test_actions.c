#include "manual.h"

#include "actions-1.inc"

TEST(the_grudge_hits_back_at_every_third_blow) {
    load_block("actions-1.yaml");
    start("");
    apply_from(hero, hero, "Grudge");
    for (int blow = 0; blow < 7; blow++)
        assert_ok(gas_send_event(world, hero, &(gas_event){TAG("Event.Hit"), .instigator = orc}));
    assert_near(value(orc, "Health"), 92);
}

TEST(the_drain_pays_as_it_goes_and_cools_down_when_it_is_cut_short) {
    load_block("actions-1.yaml");
    start("");
    assert_int_equal(activate(hero, "Drain", orc), 0);
    advance(3);
    assert_near(value(orc, "Health"), 88);
    assert_near(value(hero, "Mana"), 5);
    assert_int_equal(activate(hero, "Drain", orc), GAS_REFUSED_COOLDOWN);
}

TEST(the_siphon_hits_four_times_and_heals_if_its_target_then_dies) {
    load_block("actions-2.yaml");
    start("{}");
    assert_ok(gas_add_attributes(world, hero, SET("Combat")));
    assert_ok(gas_add_attributes(world, orc, SET("Combat")));
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Health"), 60));
    assert_int_equal(activate(hero, "Siphon", orc), 0);
    advance(3);
    assert_near(value(orc, "Health"), 100 - (5 + 6 + 7 + 8));
    assert_ok(gas_add_tag(world, orc, TAG("State.Dead")));
    assert_near(value(hero, "Health"), 80);
}

TEST(the_herald_is_defined) {
    open_defs(NULL);
    assert_ok(define_herald(defs));
    start(STATS);
}

static FILE *unheard;
static char awaited[200];

static void hear(gas_world *in, const gas_notice *notice, const char *actor, const char *source,
                 uint32_t place, void *user) {
    (void)actor;
    (void)source;
    (void)place;
    (void)user;
    char line[200];
    gas_notice_text(in, notice, line, sizeof line);
    awaited[strcspn(awaited, "\r\n")] = '\0';
    if (strcmp(line, awaited) == 0 && !fgets(awaited, sizeof awaited, unheard)) awaited[0] = '\0';
}

TEST(the_trace_reads_as_it_is_printed) {
    static const char TEXT[] =
        "stock: combat\n"
        "attribute_sets: {Stats: {Mana: 50}}\n"
        "effects:\n"
        "  Guard: {duration: 9, triggers: {kind: damaged, chance: 50%, steps: end},\n"
        "    on_incoming: {stage: mitigate, steps: {set: event.amount, to: event.amount / 2}}}\n"
        "abilities: {Hit: {steps: {damage: Mana / 10 * level}}}\n"
        "scenario:\n"
        "  actors: {hero: {sets: Stats, abilities: Hit}, orc: {sets: Combat}}\n"
        "  script: [{fix_roll: 0.75}, {apply: Guard, actor: orc}, {activate: Hit, actor: hero, target: orc}]\n";
    open_defs(NULL);
    gas_scenario *scenario = gas_read_scenario(defs, TEXT, strlen(TEXT), "s.yaml", NULL, NULL);
    assert_ok(gas_defs_freeze(defs));
    unheard = fopen("actions-1.text", "rb");
    assert_non_null(unheard);
    assert_non_null(fgets(awaited, sizeof awaited, unheard));
    const gas_play_desc desc = {.on_notice = hear, .trace_steps = true};
    assert_ok(gas_play_scenario(scenario, &desc, NULL, NULL));
    gas_scenario_destroy(scenario);
    assert_int_equal(fclose(unheard), 0);
    assert_string_equal(awaited, "");
}
