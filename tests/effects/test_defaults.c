/* What effects do when nobody has thought about the corner. */
#include "../support/stage.h"

static void stun_for(const char *effect, gas_time duration) {
    assert_ok(gas_apply(world, orc, EFFECT(effect), &(gas_apply_desc){.duration = duration}, NULL));
}

static gas_time left(const char *effect) {
    return gas_time_left(world, orc, EFFECT(effect));
}

TEST(a_refresh_never_shortens_the_time_left_and_a_replacement_does) {
    start("effects:\n  Stun: {duration: 1, stacking: {limit: 1}}\n"
          "  Daze: {duration: 1, stacking: {limit: 1, duration: replace}}\n");
    const gas_time durations[] = {5 * GAS_SECOND, GAS_SECOND, 6 * GAS_SECOND, GAS_FOREVER,
                                  GAS_SECOND};
    const gas_time refreshed[] = {5 * GAS_SECOND, 4 * GAS_SECOND + GAS_SECOND / 2, 6 * GAS_SECOND,
                                  GAS_FOREVER, GAS_FOREVER};
    for (size_t i = 0; i < COUNT(durations); i++) {
        stun_for("Stun", durations[i]);
        stun_for("Daze", durations[i]);
        assert_true(left("Stun") == refreshed[i] && left("Daze") == durations[i]);
        advance(0.5);
    }
}

TEST(a_stance_that_any_other_stance_removes_can_be_refreshed) {
    start(
        "tags: [Stance.Bear, Stance.Cat]\neffects:\n"
        "  Bear: {duration: 10, grants_tags: Stance.Bear, remove_if: Stance, stacking: {by: source}}\n");
    apply(orc, "Bear");
    advance(5);
    assert_int_equal(apply(orc, "Bear").refusal, GAS_EFFECT_ACCEPTED);
    assert_true(left("Bear") == 10 * GAS_SECOND);
    assert_int_equal(apply_from(hero, orc, "Bear").refusal, GAS_EFFECT_REMOVE_IF);
    gas_add_tag(world, orc, TAG("Stance.Cat"));
    assert_int_equal(apply(orc, "Bear").refusal, GAS_EFFECT_REMOVE_IF);
}

static void hasten(gas_rule *rule) {
    const double tempo = value(rule->source, "Tempo");
    rule->duration = (gas_time)((double)rule->duration * tempo);
    rule->period = gas_seconds(gas_to_seconds(rule->period) * tempo);
}

TEST(haste_never_costs_the_last_tick) {
    open_defs(NULL);
    gas_define_function(defs, &(gas_function_desc){"Hasten", .run = hasten});
    start(
        "attribute_sets: {Stats: {Ticks: 0, Tempo: 1}}\neffects:\n"
        "  Burn: {duration: {attribute: Tempo, scale: 21}, period: {attribute: Tempo, scale: 3},\n"
        "    tick_on_apply: false, modifiers: &tick {attribute: Ticks, add: 1}}\n"
        "  Plain: {duration: 21, period: 3, tick_on_apply: false, modifiers: *tick}\n"
        "  Short: {duration: 20.999, period: 3, tick_on_apply: false, modifiers: *tick}\n"
        "  Haste: {duration: infinite, on_outgoing: Hasten}\n");
    apply(orc, "Haste");
    for (int haste = 0; haste < 100; haste++) {
        const gas_actor victims[] = {spawn(world, 0), spawn(world, 0), spawn(world, 0)};
        gas_set_base(world, hero, ATTRIBUTE("Tempo"), 100.0 / (100 + haste));
        gas_set_base(world, orc, ATTRIBUTE("Tempo"), 100.0 / (100 + haste));
        apply_from(hero, victims[0], "Burn");
        apply_from(orc, victims[1], "Plain");
        apply_from(orc, victims[2], "Short");
        advance(30);
        note("%g%g%g", value(victims[0], "Ticks"), value(victims[1], "Ticks"),
             value(victims[2], "Ticks"));
        assert_notes("776");
    }
}

#define SPELLS                                                                                      \
    "tags: [Spell.Fire, Melee, Fly]\nattribute_sets: {Stats: {Health: 1000, Power: 40}}\n"          \
    "effects:\n"                                                                                    \
    "  Ember: {duration: infinite, modifiers: {attribute: Power, multiply: 1.5, if_spec: Spell}}\n" \
    "  Shield: {duration: infinite, immune_to_source: Spell}\n"                                     \
    "  Hurt: {modifiers: {attribute: Health, add: {attribute: Power, scale: -1}}}\n"                \
    "  Fuse: {duration: 1, on_expire: Hurt}\n"                                                      \
    "graphs: {Strike: {nodes: {go: {kind: start, then: hit}, hit: {kind: apply, effect: Hurt}}}}\n" \
    "abilities:\n"                                                                                  \
    "  Slash: {tags: Melee, steps: {apply: Hurt}}\n"                                                \
    "  Trap: {steps: {apply: Fuse}}\n"                                                              \
    "  Bolt: {tags: Spell.Fire, steps: {apply: Hurt}}\n"                                            \
    "  Bomb: {tags: Spell.Fire, steps: {apply: Fuse}}\n"                                            \
    "  Rite: {tags: Spell.Fire, graph: Strike}\n"                                                   \
    "  Throw: {tags: Spell.Fire, native: stock.Projectile, uses: [Hurt, Flight]}\n"                 \
    "  Flight: {native: stock.Flight, uses: Fly, numbers: [20, 2]}\n"

static double damage_by(const char *ability) {
    const double before = value(orc, "Health");
    activate(hero, ability, orc);
    const gas_actor shot = gas_actor_next(world, orc);
    gas_task_info flight;
    if (shot.id) {
        gas_read_task(world, gas_next_task(world, shot, (gas_task){0}), &flight);
        gas_answer_request(world, flight.ticket, &(gas_answer){.targets = {&flight.target, 1}});
    }
    advance(1);
    return before - value(orc, "Health");
}

static void note_each_way_to_hit(void) {
    const char *abilities[] = {"Slash", "Bolt", "Bomb", "Rite", "Throw", "Trap"};
    gas_tag_container enchanted = {0};
    gas_tags_add(gas_defs_tags(defs), &enchanted, TAG("Spell.Fire"));

    gas_grant(world, hero, ABILITY("Trap"), &(gas_grant_desc){.tags = &enchanted});
    gas_tags_free(&enchanted);
    for (size_t i = 0; i < COUNT(abilities); i++)
        note("%g", damage_by(abilities[i]));
}

TEST(a_bonus_for_spells_counts_for_whatever_a_spell_applies) {
    start(SPELLS);
    apply(hero, "Ember");
    note_each_way_to_hit();
    assert_notes("40 60 60 60 60 60");
}

TEST(immunity_to_spells_stops_whatever_a_spell_applies) {
    start(SPELLS);
    apply(orc, "Shield");
    note_each_way_to_hit();
    assert_notes("40 0 0 0 0 0");
}
