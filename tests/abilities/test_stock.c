#include "stock.h"

static void start_stock(const char *ability) {
    face_off();
    gas_set_aim(world, hero, &(gas_target){orc});
    if (ability) grant(hero, ability);
}

static void press_at_orc(void) {
    gas_press(world, hero, INPUT("go"),
              &(gas_activate_desc){gas_actor_exists(world, orc) ? orc : OWNER});
}

TEST(a_jump_asks_the_host_to_launch_and_ends_on_landing) {
    start_stock("Jump");
    press_at_orc();
    assert_string_equal(take_log(GAS_ON(REQUEST)), "hero's Jump asks the host for Launch");
    gas_add_tag(world, hero, TAG("Airborne"));
    advance(1);
    assert_int_equal(running(hero, "Jump"), 1);
    gas_remove_tag(world, hero, TAG("Airborne"));
    assert_string_equal(take_log(GAS_ON(ABILITY_ENDED)), "hero's Jump ends: finished");
}

TEST(a_sprint_drains_stamina_until_there_is_none_and_then_cools_down) {
    start_stock("Sprint");
    press_at_orc();
    advance(0.74);
    assert_true(has(hero, "Buffed") && value(hero, "Stamina") == 10);
    advance(0.01);
    assert_true(!has(hero, "Buffed") &&
                gas_cooldown_of(world, hero, ABILITY("Sprint")).left == GAS_SECOND);
}

TEST(a_dash_has_charges_that_come_back_one_at_a_time) {
    start_stock("Dash");
    const gas_ability_spec dash = gas_find_spec(world, hero, ABILITY("Dash"));
    for (int second = 0; second < 10; second++) {
        if (second < 3) activate(hero, "Dash", OWNER);
        note("%zu%s", gas_dash_charges(world, dash), has(hero, "Buffed") ? "!" : "");
        advance(1);
    }
    assert_notes("1! 0! 0 1 1 1 2 2 2 2");
}

TEST(a_combo_goes_on_for_a_press_in_its_window_or_its_buffer) {
    start_stock("Combo");
    press_at_orc();
    advance(0.4);
    press_at_orc();
    advance(0.25);
    press_at_orc();
    advance(1);
    assert_near(value(orc, "Health"), 88);
    press_at_orc();
    advance(0.1);
    press_at_orc();
    advance(1);
    assert_true(value(orc, "Health") == 87 && !running(hero, "Combo"));
}

TEST(a_shot_charges_while_held_and_fires_itself_when_full) {
    start_stock("Shot");
    press_at_orc();
    advance(0.25);
    release(hero, "go");
    assert_near(value(orc, "Health"), 90);
    press_at_orc();
    advance(3);
    assert_near(value(orc, "Health"), 50);
}

TEST(a_beam_hits_what_is_in_line_at_each_pulse) {
    start_stock("Beam");
    press_at_orc();
    advance(0.3);
    gas_set_aim(world, hero, NULL);
    place(orc, 2, 5);
    advance(0.3);
    release(hero, "go");
    advance(1);
    assert_true(value(orc, "Health") == 98 && value(hero, "Stamina") == 70);
}

TEST(a_projectile_hits_with_its_casters_power_after_the_caster_is_gone) {
    start_stock("Throw");
    press_at_orc();
    const gas_actor shot = gas_actor_next(world, orc);
    gas_set_base(world, hero, ATTRIBUTE("Power"), 99);
    gas_actor_destroy(world, hero);
    gas_task_info flight;
    gas_read_task(world, gas_next_task(world, shot, (gas_task){0}), &flight);
    assert_true(flight.amount == 20 && flight.target.actor.id == orc.id);
    assert_ok(
        gas_answer_request(world, flight.ticket, &(gas_answer){.targets = {&flight.target, 1}}));
    assert_true(value(orc, "Health") == 90 && gas_actor_count(world) == 1);
}

TEST(a_blast_is_paid_for_only_when_confirmed) {
    start_stock("Blast");
    press_at_orc();
    press(hero, "Cancel");
    press_at_orc();
    press(hero, "Confirm");
    assert_true(value(orc, "Health") == 90 && value(hero, "Health") == 100 &&
                value(hero, "Stamina") == 50);
}

TEST(an_aura_applies_and_lifts_as_actors_come_and_go_and_two_do_not_flicker) {
    start_stock("Aura");
    const gas_actor bard = spawn(world, 0);
    place(bard, 4, 0);
    gas_add_tag(world, orc, TAG("Friend"));
    press_at_orc();
    activate(bard, "Aura", OWNER);
    gas_take_notices(world);
    place(orc, 6, 0);
    advance(1);
    assert_string_equal(take_log(GAS_ON(TAG_REMOVED)), "");
    assert_true(has(orc, "Buffed") && !has(hero, "Buffed"));
    place(orc, 9, 0);
    advance(0.25);
    assert_false(has(orc, "Buffed"));
}

TEST(two_thorns_facing_each_other_answer_one_blow_once) {
    start_stock("Thorns");
    apply_from(orc, hero, "Heavy");
    assert_near(value(orc, "Health"), 90);
    grant(orc, "Thorns");
    const gas_apply_desc scratch = {orc, .callers = GAS_CALLERS({TAG("Data.Damage"), 0.125})};
    assert_ok(gas_apply(world, hero, EFFECT("Strike"), &scratch, NULL));
    assert_true(value(hero, "Health") == 89.875 && value(orc, "Health") == 89.875);
    assert_int_equal(running(hero, "Thorns") + running(orc, "Thorns"), 0);
}

TEST(damage_meets_critical_hits_armour_the_shield_and_then_kills_once) {
    start_stock(NULL);
    gas_set_base(world, hero, ATTRIBUTE("Power"), 80);
    gas_set_base(world, hero, ATTRIBUTE("CritChance"), 1);
    gas_set_base(world, orc, ATTRIBUTE("Armour"), 100);
    gas_set_base(world, orc, ATTRIBUTE("Shield"), 30);
    apply_from(hero, orc, "Strike");
    assert_true(value(orc, "Shield") == 0 && value(orc, "Health") == 50 &&
                value(orc, "Damage") == 0);
    gas_take_notices(world);
    const gas_outcome kill = apply_from(hero, orc, "Strike");
    apply_from(hero, orc, "Heavy");
    assert_true(gas_outcome_for(&kill, ATTRIBUTE("Health")).reached_minimum &&
                has(orc, "State.Dead"));
    assert_string_equal(take_log(GAS_ON(EVENT)),
                        "orc gets event Event.Critical from hero; orc gets event Event.Hit from "
                        "hero; orc gets event Event.Death from hero");
}

enum { MOMENTS = 12 };

static void play_moment(gas_world *in, void *user) {
    const int moment = *(int *)user;
    if (moment % 4 == 0) press_at_orc();
    if (moment == 2) gas_apply(in, hero, EFFECT("Light"), &(gas_apply_desc){orc}, NULL);
    if (moment == 5) gas_press(in, hero, INPUT("Confirm"), NULL);
    if (moment == 9) gas_release(in, hero, INPUT("go"));
    gas_advance(in, GAS_SECONDS(0.1));
}

static void interrupt(int way) {
    if (way == 2) gas_actor_destroy(world, orc);
    advance(way == 2 ? 0.6 : 0);
    if (way == 1)
        gas_actor_destroy(world, hero);
    else
        gas_cancel_all(world, hero);
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
        if (actor.id == hero.id || actor.id == orc.id)
            assert_false(has(actor, "Busy") || has(actor, "Buffed") ||
                         gas_next_task(world, actor, (gas_task){0}).serial);
    /* Only cooldowns, recharges and projectiles may be left, and then nothing happens any more. */
    advance(6);
    gas_take_notices(world);
    advance(100);
    assert_true(gas_take_notices(world).count == 0 && gas_actor_count(world) == (way ? 1 : 2) &&
                errors == 0);
}

TEST(each_passes_the_sync_test_and_leaves_nothing_behind_whenever_and_however_it_is_stopped) {
    const char *names[] = {"Jump", "Sprint", "Dash",  "Combo", "Shot",
                           "Beam", "Throw",  "Blast", "Aura",  "Thorns"};
    for (size_t i = 0; i < COUNT(names); i++) {
        start_stock(names[i]);
        gas_add_tag(world, strcmp(names[i], "Aura") == 0 ? orc : hero, TAG("Friend"));
        gas_snapshot *snapshot = gas_snapshot_create(world);
        for (int moment = 0; moment < MOMENTS; moment++) {
            assert_ok(gas_sync_test(world, play_moment, &moment));
            gas_snapshot_take(world, snapshot);
            for (int way = 0; way < 3; way++) {
                interrupt(way);
                gas_restore(world, snapshot);
            }
        }
        gas_snapshot_destroy(snapshot);
        clean_up_now();
    }
}
