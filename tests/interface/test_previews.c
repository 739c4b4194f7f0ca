/* A preview gives what the real call would, and leaves no trace. */
#include "../net/match.h"

static const char CONTENT[] =
    "stock: rpg\n"
    "tags: [Cursed]\n"
    "effects:\n"
    "  Barrier:\n"
    "    duration: infinite\n"
    "    variables: {left: 30}\n"
    "    on_incoming:\n"
    "      stage: absorb\n"
    "      steps:\n"
    "        - {let: {taken: 'min(left, event.amount)'}}\n"
    "        - {set: event.amount, to: event.amount - taken}\n"
    "        - {set: left, to: left - taken}\n"
    "        - {if: left == 0, then: end}\n"
    "  Dodge: {duration: infinite, on_incoming: {stage: avoid, steps: {roll: 0.25, then: block}}}\n"
    "  Fury: {duration: infinite, on_outgoing: {stage: bonus, steps: {set: event.amount, to: event.amount + 8}}}\n"
    "  Spikes: {duration: infinite, triggers: {kind: damaged, steps: {damage: 1, to: event.source}}}\n"
    "  Strike: {chance: 0.5, executions: stock.damage}\n"
    "  Curse: {duration: 3, grants_tags: Cursed, apply_if: '!Cursed'}\n"
    "abilities: {Answer: {trigger: {event: Event.Hit}, native: Noted}}\n";

static void noted(gas_activation *act) {
    note("ran");
    assert_status(gas_preview_effect(act->world, orc, EFFECT("Curse"), NULL, 0, NULL),
                  GAS_ERROR_NOT_ALLOWED);
    gas_end(act);
}

static gas_hit_desc start_fight(void) {
    open_defs(NULL);
    assert_ok(gas_define_body(defs, &(gas_body_desc){"Noted", .activate = noted}));
    start(CONTENT);
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
    gas_set_base(world, hero, ATTRIBUTE("CritChance"), 0.5);
    gas_set_base(world, hero, ATTRIBUTE("CritMultiplier"), 2);
    gas_set_base(world, hero, ATTRIBUTE("Power"), 40);
    gas_set_base(world, orc, ATTRIBUTE("Armour"), 100);
    return (gas_hit_desc){ATTRIBUTE("Damage"), 100, hero};
}

TEST(a_preview_passes_every_stage_with_the_roll_that_it_is_given) {
    const gas_hit_desc blow = start_fight();
    apply(hero, "Fury");
    apply(orc, "Barrier");
    apply(orc, "Dodge");
    assert_ok(gas_fix_roll(world, orc, &(gas_fixed_roll){.value = 0}));
    gas_hit hit;
    assert_ok(gas_preview_hit(world, orc, &blow, GAS_NO_CHANCE_SUCCEEDS, &hit));
    assert_false(hit.blocked);
    assert_near(hit.landed, 54);
    assert_near(hit.absorbed, 30);
    assert_near(hit.dealt, 24);
    assert_ok(gas_preview_hit(world, orc, &blow, 0.3, &hit));
    assert_true(hit.landed == 108 && hit.dealt == 78);
    assert_ok(gas_preview_hit(world, orc, &blow, GAS_EVERY_CHANCE_SUCCEEDS, &hit));
    assert_true(hit.blocked && hit.dealt == 0);
}

TEST(a_preview_leaves_no_trace_and_is_what_then_happens) {
    gas_hit_desc blow = start_fight();
    static const char *const EFFECTS[] = {"Barrier", "Dodge", "Fury", "Spikes"};
    uint64_t seed = 5;
    size_t kills = 0;
    for (int round = 0; round < 200; round++) {
        const char *effect = EFFECTS[pick(&seed, COUNT(EFFECTS))];
        if (!pick(&seed, 4)) apply(pick(&seed, 2) ? hero : orc, effect);
        if (!pick(&seed, 9)) gas_remove_effects(world, orc, NULL);
        gas_revive(world, orc, ATTRIBUTE("Health"), 100);
        gas_set_base(world, hero, ATTRIBUTE("Health"), 100);
        blow.amount = pick(&seed, 150);
        const double roll = pick(&seed, 11) / 10.0;
        gas_take_notices(world);
        const uint64_t hash = gas_world_hash(world);
        const uint32_t stamp = gas_world_stamp(world);

        gas_hit seen_first, dealt;
        assert_ok(gas_preview_hit(world, orc, &blow, roll, &seen_first));
        assert_true(gas_world_hash(world) == hash && !gas_actor_changed_since(world, orc, stamp));
        assert_string_equal(take_log(GAS_NOTICES_ALL), "");

        gas_fix_roll(world, OWNER, &(gas_fixed_roll){.value = roll});
        assert_ok(gas_deal_hit(world, orc, &blow, &dealt));
        gas_free_rolls(world, OWNER);
        assert_true(seen_first.landed == dealt.landed && seen_first.dealt == dealt.dealt &&
                    seen_first.absorbed == dealt.absorbed && seen_first.excess == dealt.excess &&
                    seen_first.killed == dealt.killed && seen_first.blocked == dealt.blocked);
        kills += dealt.killed;
    }
    assert_true(kills > 10);
}

TEST(no_reaction_runs_in_a_preview_and_none_can_ask_for_one) {
    const gas_hit_desc blow = start_fight();
    grant(orc, "Answer");
    assert_ok(gas_preview_hit(world, orc, &blow, 1, NULL));
    assert_notes("");
    gas_deal_hit(world, orc, &blow, NULL);
    assert_contains(take_notes(), "ran");
}

TEST(an_effect_is_previewed_with_its_refusals) {
    start_fight();
    const gas_apply_desc from_hero = {hero};
    gas_outcome outcome;
    assert_ok(gas_preview_effect(world, orc, EFFECT("Strike"), &from_hero, 0, &outcome));
    assert_true(gas_outcome_for(&outcome, ATTRIBUTE("Health")).made == -40);
    assert_status(gas_preview_effect(world, orc, EFFECT("Strike"), &from_hero, 1, &outcome),
                  GAS_REFUSED);
    assert_int_equal(outcome.refusal, GAS_EFFECT_CHANCE);
    assert_contains(gas_world_error(world)->message, "Strike");
    assert_ok(gas_preview_effect(world, orc, EFFECT("Curse"), NULL, 1, &outcome));
    assert_true(!outcome.active_effect.serial && !has(orc, "Cursed"));
    assert_true(value(orc, "Health") == 100 && errors == 0);
}

TEST(a_bad_preview_is_refused) {
    const gas_hit_desc blow = start_fight();
    assert_rejected(gas_preview_hit(world, orc, &blow, 2, NULL), GAS_ERROR_BAD_NUMBER, "a roll");
    assert_rejected(gas_preview_hit(world, orc, NULL, 1, NULL), GAS_ERROR_NULL, "the hit");
    assert_rejected(gas_preview_hit(world, OWNER, &blow, 1, NULL), GAS_ERROR_ZERO_HANDLE, "actor");
    assert_status(gas_preview_hit(NULL, orc, &blow, 1, NULL), GAS_ERROR_NULL);
}

TEST(a_preview_that_runs_out_of_memory_leaves_the_world_sound) {
    gas_hit_desc blow = start_fight();
    counted_memory memory = {0};
    gas_world *other = another_world(&(gas_world_desc){.allocator = counting(&memory)});
    blow.source = gas_actor_copy(other, world, hero);
    const size_t bytes = memory.bytes;
    gas_status status = GAS_ERROR_NO_MEMORY;
    for (size_t allowed = 1; status == GAS_ERROR_NO_MEMORY; allowed++) {
        memory.fail_from = memory.allocations + allowed;
        status = gas_preview_hit(other, blow.source, &blow, 1, NULL);
        assert_true(memory.bytes == bytes && !gas_world_has_failed(other));
    }
    assert_ok(status);
    clean_up_now();
}

TEST(a_client_previews_a_hit_on_a_proxy_up_to_its_landing_and_sends_nothing) {
    const gas_hit_desc blow = start_fight();
    serve(NULL);
    const player *client = join(FAIR, hero);
    gas_hit hit;
    assert_ok(gas_preview_hit(client->world, orc, &blow, 1, &hit));
    assert_true(hit.amount == 50 && hit.dealt == 0);
    assert_ok(
        gas_preview_effect(client->world, orc, EFFECT("Curse"), &(gas_apply_desc){hero}, 1, NULL));
    assert_ok(gas_preview_hit(client->world, hero, &blow, 1, &hit));
    assert_true(hit.killed);
    assert_ok(gas_preview_hit(world, orc, &blow, 1, &hit));
    assert_true(hit.dealt == 50);
    play_for(0.5);
    assert_true(value(orc, "Health") == 100 && value(hero, "Health") == 100);
    assert_agrees(client);
}
