/* Cast bars, the bar of buffs, and what an effect is made of. */
#include "../net/match.h"

static const char CONTENT[] =
    "tags: [Spell, Magic, Slowed, Extra]\n"
    "clocks: [Turn]\n"
    "attribute_sets: {Stats: {Health: 100, Speed: 6}}\n"
    "effects:\n"
    "  Slow:\n"
    "    title: Slowed\n"
    "    duration: 4\n"
    "    tags: Magic\n"
    "    grants_tags: Slowed\n"
    "    stacking: {limit: 3}\n"
    "    modifiers:\n"
    "      - {attribute: Speed, add: -level}\n"
    "      - {number: cooldown, multiply: 1.5, of: Cast, if_target: Health > 1}\n"
    "  Regrow: {icon: leaf, duration: 9, period: 1, modifiers: {attribute: Health, add: 2}}\n"
    "  Hidden: {duration: 9}\n"
    "abilities:\n"
    "  Cast: {title: Cast, tags: Spell, cooldown: 9, steps: {wait: 2}}\n"
    "  Drain: {steps: {wait_repeat: 0.5, count: 4}}\n"
    "  Endless: {steps: {wait_repeat: 0.5}}\n"
    "  Limited: {steps: {wait_repeat: 0.5, timeout: 4}}\n"
    "  Ponder: {steps: {wait_clock: 3, clock: Turn}}\n"
    "  Passive: {trigger: granted, steps: {wait: 50}}\n";

static void assert_cast(gas_cast cast, const char *ability, double elapsed, double left) {
    assert_string_equal(gas_name(defs, cast.ability.id), ability);
    assert_near(gas_to_seconds(cast.elapsed), elapsed);
    assert_near(gas_to_seconds(cast.left), left);
    assert_near(cast.progress, elapsed / (elapsed + left));
}

TEST(a_cast_follows_its_wait_through_pushback_and_haste) {
    start(CONTENT);
    advance(7);
    activate(hero, "Cast", orc);
    advance(0.5);
    const gas_cast cast = gas_cast_of(world, hero, NULL);
    assert_cast(cast, "Cast", 0.5, 1.5);
    assert_false(cast.channel);
    assert_ok(gas_retime_wait(world, cast.run, GAS_RETIME_BY, GAS_SECOND));
    assert_ok(gas_set_rate(world, hero, 2));
    advance(0.5);
    assert_cast(gas_cast_of_run(world, cast.run), "Cast", 1.5, 1.5);
    advance(0.75);
    assert_int_equal(gas_cast_of(world, hero, NULL).run.serial, 0);
    assert_rejected(gas_cast_of_run(world, cast.run), GAS_ERROR_STALE_HANDLE, "run");
}

TEST(a_repeat_that_has_an_end_is_one_channel) {
    start(CONTENT);
    activate(hero, "Drain", orc);
    activate(orc, "Limited", hero);
    advance(1.25);
    assert_cast(gas_cast_of(world, hero, NULL), "Drain", 1.25, 0.75);
    assert_cast(gas_cast_of(world, orc, NULL), "Limited", 1.25, 2.75);
    assert_true(gas_cast_of(world, hero, NULL).channel);
}

TEST(the_cast_is_the_newest_that_is_no_passive_and_has_an_end) {
    start(CONTENT);
    grant(hero, "Passive");
    activate(hero, "Endless", orc);
    assert_int_equal(gas_cast_of(world, hero, NULL).run.serial, 0);
    activate(hero, "Cast", orc);
    activate(hero, "Ponder", orc);
    advance(1);
    gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
    assert_cast(gas_cast_of(world, hero, NULL), "Ponder", 0, 2);
    assert_cast(gas_cast_of(world, hero, QUERY("Spell")), "Cast", 1, 1);
}

TEST(a_client_has_the_cast_and_the_buffs_of_its_own_actor) {
    start(CONTENT);
    grant(hero, "Cast");
    apply(hero, "Regrow");
    serve(NULL);
    player *client = join(FAIR, hero);
    assert_int_equal(ask(client, "Cast", orc), 0);
    assert_cast(gas_cast_of(client->world, hero, NULL), "Cast", 0, 2);
    play_for(1);
    assert_true(fabs(gas_cast_of(client->world, hero, NULL).progress - 0.5) < 0.05);
    assert_int_equal(gas_list_buffs(client->world, hero, NULL, NULL, 0), 1);
}

TEST(buffs_are_the_effects_that_are_shown_and_keep_their_places) {
    start(CONTENT);
    const gas_active_effect slow = apply(hero, "Slow").active_effect;
    apply(hero, "Hidden");
    activate(hero, "Cast", orc);
    const gas_active_effect regrow = apply(hero, "Regrow").active_effect;
    advance(3);
    apply(hero, "Slow");
    gas_active_effect buffs[2] = {0};
    assert_int_equal(gas_list_buffs(world, hero, NULL, buffs, 1), 2);
    assert_true(buffs[0].serial == slow.serial && !buffs[1].serial);
    assert_int_equal(gas_list_buffs(world, hero, NULL, buffs, 2), 2);
    assert_true(buffs[1].serial == regrow.serial);
    assert_int_equal(
        gas_list_buffs(world, hero, &(gas_effect_filter){.tags = QUERY("!Magic")}, buffs, 2), 1);
    assert_true(buffs[0].serial == regrow.serial);
    assert_rejected(gas_list_buffs(world, hero, NULL, NULL, 2), GAS_ERROR_NULL, "the list");
}

TEST(an_effect_lists_its_tags_and_modifiers) {
    start(CONTENT);
    gas_tag_container extra = {0};
    assert_ok(gas_tags_add(gas_defs_tags(defs), &extra, TAG("Extra")));
    gas_outcome outcome;
    assert_ok(gas_apply(world, hero, EFFECT("Slow"),
                        &(gas_apply_desc){.level = 1.5, .stacks = 2, .tags = &extra}, &outcome));
    const gas_subject running = {.running = outcome.active_effect};
    gas_effect_tag tags[3];
    assert_int_equal(gas_list_effect_tags(world, &running, tags, 3), 3);
    assert_true(tags[0].tag.id == TAG("Magic").id && !tags[0].granted);
    assert_true(tags[1].tag.id == TAG("Extra").id && !tags[1].granted);
    assert_true(tags[2].tag.id == TAG("Slowed").id && tags[2].granted);

    gas_modifier_info list[2];
    assert_int_equal(gas_list_modifiers(world, &running, list, 2), 2);
    assert_true(list[0].attribute.id == ATTRIBUTE("Speed").id && list[0].op == GAS_ADD);
    assert_true(list[0].magnitude == -3 && list[0].lasts && !list[0].conditional);
    assert_string_equal(list[1].number, "cooldown");
    assert_true(list[1].magnitude == 2 && list[1].conditional && !list[1].attribute.id);

    const gas_subject imagined = {.effect = EFFECT("Slow"), .level = 2, .stacks = 3};
    assert_int_equal(gas_list_modifiers(world, &imagined, list, 1), 2);
    assert_true(list[0].magnitude == -6);
    assert_int_equal(gas_list_effect_tags(world, &imagined, NULL, 0), 2);
    gas_list_modifiers(world, &(gas_subject){.effect = EFFECT("Regrow")}, list, 2);
    assert_true(list[0].magnitude == 2 && !list[0].lasts);
    assert_rejected(gas_list_modifiers(world, &(gas_subject){ABILITY("Cast")}, list, 2),
                    GAS_ERROR_INVALID, "is no effect");
}
