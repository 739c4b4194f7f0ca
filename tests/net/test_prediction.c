#include "match.h"

static const char CONTENT[] =
    "tags: [Stunned, Slowed, Reloading, Casting, Cue.Shot, Cue.Cast, Cue.Glow, Cue.Hit, Cue.Burn]\n"
    "attribute_sets: {Stats: {Mana: {base: 100, min: 0}, Health: 100, Speed: 500}}\n"
    "effects:\n"
    "  Stun: {duration: 1, grants_tags: Stunned}\n"
    "  Slow: {duration: infinite, grants_tags: Slowed,\n"
    "         modifiers: {attribute: Speed, multiply: 0.6}}\n"
    "  Cure: {removes: Slowed}\n"
    "  Haste: {duration: infinite, modifiers: {attribute: Speed, multiply: 1.1}}\n"
    "  Glow: {duration: 0.75, cues: Cue.Glow}\n"
    "  Hit: {modifiers: {attribute: Health, add: -10}, cues: Cue.Hit}\n"
    "  Burn: {duration: 1, cues: Cue.Burn}\n"
    "  Mend: {duration: 1, period: 0.25, tick_on_apply: false,\n"
    "         modifiers: {attribute: Health, add: 1}}\n"
    "abilities:\n"
    "  Shoot: {cooldown: {duration: 0.5, tags: Reloading}, steps: {cue: Cue.Shot}}\n"
    "  Cast: {cost: {Mana: 30}, cooldown: {duration: 2, tags: Reloading}, blocked_by: Stunned,\n"
    "         owns_tags: Casting, steps: [{cue: Cue.Cast}, {apply: Glow, to: self}, {wait: 0.5}]}\n"
    "  Cleanse: {steps: {apply: Cure, to: self}}\n"
    "  Hurry: {steps: {apply: Haste, to: self}}\n"
    "  Rest: {steps: {apply: Mend, to: self}}\n"
    "  Strike: {blocked_by: Stunned, steps: [{apply: Hit}, {apply: Burn}]}\n";

static player *begin(weather sky, const char *ability) {
    start(CONTENT);
    grant(hero, ability);
    serve(NULL);
    return join(sky, hero);
}

TEST(a_client_cannot_move_its_own_time_in_whole_steps_or_in_parts) {
    const player *me = begin(FAIR, "Shoot");
    assert_status(gas_advance(me->world, FRAME), GAS_ERROR_NOT_ALLOWED);
    assert_status(gas_advance_timers(me->world, FRAME), GAS_ERROR_NOT_ALLOWED);
}

static gas_time stop_at;

static void shoot_when_ready(player *me) {
    if (gas_now(me->world) < stop_at && !gas_cooldown_of(me->world, hero, ABILITY("Shoot")).left)
        assert_int_equal(ask(me, "Shoot", OWNER), 0);
}

IN_ALL_WEATHERS(lag_costs_a_cooldown_no_shots) {
    player *me = begin(sky, "Shoot");
    stop_at = gas_now(me->world) + 10 * GAS_SECOND;
    shoot_when_ready(me);
    me->play = shoot_when_ready;
    play_for(11.5);
    const size_t shots = times_served(GAS_NOTICE_CUE_EXECUTED);
    assert_int_equal(times_heard(me, GAS_NOTICE_CUE_EXECUTED), shots);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    assert_in_range(shots, sky.loss ? 19 : 20, 20);
    assert_agrees(me);
}

static void expect_70_mana(player *me) {
    assert_near(seen(me, hero, "Mana"), 70);
}

IN_ALL_WEATHERS(a_cost_shows_at_once_and_never_flickers) {
    player *me = begin(sky, "Cast");
    assert_int_equal(ask(me, "Cast", OWNER), 0);
    expect_70_mana(me);
    assert_near(value(hero, "Mana"), 100);
    me->play = expect_70_mana;
    play_for(3);
    assert_string_equal(told(me, GAS_ON(ATTRIBUTE_CHANGED) | VERDICTS),
                        "hero's Mana goes from 100 to 70?; "
                        "confirmed: hero's Mana goes from 100 to 70");
    assert_agrees(me);
}

IN_ALL_WEATHERS(a_cast_that_the_server_refuses_is_undone) {
    player *me = begin(sky, "Cast");
    apply(hero, "Stun");
    assert_int_equal(ask(me, "Cast", OWNER), 0);
    assert_true(seen(me, hero, "Mana") == 70 && sees_tag(me, hero, "Casting"));
    play_for(0.45);
    assert_near(seen(me, hero, "Mana"), 100);
    assert_int_equal(gas_cooldown_of(me->world, hero, ABILITY("Cast")).left, 0);
    assert_false(sees_tag(me, hero, "Casting") || sees_tag(me, hero, "Reloading"));
    play_for(1);
    assert_int_equal(times_heard(me, GAS_NOTICE_CUE_REMOVED), 1);
    assert_int_equal(times_heard(me, GAS_NOTICE_ABILITY_REFUSED), 1);
    assert_string_equal(told(me, GAS_ON(CUE_EXECUTED) | VERDICTS),
                        "hero plays cue Cue.Cast?; cancelled: hero plays cue Cue.Cast");
    assert_agrees(me);
}

static void expect_600_speed(player *me) {
    assert_near(seen(me, hero, "Speed"), 600);
}

IN_ALL_WEATHERS(the_removal_of_an_effect_is_predicted) {
    player *me = begin(sky, "Cleanse");
    gas_set_base(world, hero, ATTRIBUTE("Speed"), 600);
    apply(hero, "Slow");
    play_for(0.5);
    assert_near(seen(me, hero, "Speed"), 360);
    ask(me, "Cleanse", OWNER);
    expect_600_speed(me);
    me->play = expect_600_speed;
    play_for(1);
    assert_agrees(me);
}

IN_ALL_WEATHERS(a_predicted_multiplier_sums_with_the_servers) {
    player *me = begin(sky, "Hurry");
    apply(hero, "Haste");
    play_for(0.5);
    ask(me, "Hurry", OWNER);
    expect_600_speed(me);
    me->play = expect_600_speed;
    play_for(1);
    assert_near(value(hero, "Speed"), 600);
}

IN_ALL_WEATHERS(a_cooldown_is_told_to_start_once_and_to_end_once) {
    player *me = begin(sky, "Shoot");
    ask(me, "Shoot", OWNER);
    play_for(2);
    assert_int_equal(times_heard(me, GAS_NOTICE_EFFECT_APPLIED), 1);
    assert_int_equal(times_heard(me, GAS_NOTICE_EFFECT_REMOVED), 1);
    assert_string_equal(told(me, GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED) | VERDICTS),
                        "hero gains tag Reloading?; confirmed: hero gains tag Reloading; "
                        "hero loses tag Reloading?; confirmed: hero loses tag Reloading");
}

static void fight_at_random(player *me) {
    static const char *const ABILITIES[] = {"Shoot", "Cast", "Cleanse", "Rest", "Strike"};
    if (!pick(&me->up.dice, 8))
        ask(me, ABILITIES[pick(&me->up.dice, COUNT(ABILITIES))],
            pick(&me->up.dice, 2) ? hero : orc);
}

IN_ALL_WEATHERS(once_input_stops_every_view_is_the_servers) {
    start(CONTENT);
    for (size_t i = 0; i < gas_defs_count(defs, GAS_KIND_ABILITY); i++) {
        gas_grant(world, hero, (gas_ability){gas_defs_at(defs, GAS_KIND_ABILITY, i)}, NULL);
        gas_grant(world, orc, (gas_ability){gas_defs_at(defs, GAS_KIND_ABILITY, i)}, NULL);
    }
    serve(NULL);
    player *all[] = {join(sky, hero), NULL, NULL};
    all[1] = join(sky, orc);
    all[2] = join(sky, OWNER);
    all[0]->play = all[1]->play = fight_at_random;
    for (int round = 0; round < 4; round++) {
        apply(round % 2 ? hero : orc, round < 2 ? "Slow" : "Stun");
        play_for(1);
    }
    all[0]->play = all[1]->play = NULL;
    play_for(3);
    assert_true(value(hero, "Health") != 100 || value(orc, "Health") != 100);
    for (size_t i = 0; i < COUNT(all); i++)
        assert_agrees(all[i]);
}

IN_ALL_WEATHERS(periodic_ticks_are_predicted) {
    player *me = begin(sky, "Rest");
    const gas_time began = gas_now(me->world);
    ask(me, "Rest", OWNER);
    while (seen(me, hero, "Health") == 100)
        frame();
    assert_near(value(hero, "Health"), 100);
    if (!sky.loss) assert_true(gas_now(me->world) - began == GAS_SECOND / 4);
    play_for(2);
    assert_int_equal(times_heard(me, GAS_NOTICE_EXECUTED), 4);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    assert_agrees(me);
}

IN_ALL_WEATHERS(an_effect_on_a_proxy_predicts_its_cues_and_nothing_else) {
    player *me = begin(sky, "Strike");
    player *watcher = join(sky, OWNER);
    ask(me, "Strike", orc);
    assert_near(seen(me, orc, "Health"), 100);
    assert_int_equal(gas_active_cues(me->world, orc, NULL, 0), 1);
    play_for(2.5);
    assert_string_equal(told(me, GAS_NOTICES_CUES | GAS_ON(EXECUTED) | VERDICTS),
                        "orc plays cue Cue.Hit?; orc starts cue Cue.Burn?; "
                        "confirmed: orc plays cue Cue.Hit; confirmed: orc starts cue Cue.Burn; "
                        "orc takes -10 Health by Hit from hero; orc stops cue Cue.Burn");
    assert_string_equal(told(watcher, GAS_NOTICES_CUES | GAS_ON(EXECUTED) | VERDICTS),
                        "orc starts cue Cue.Burn; orc plays cue Cue.Hit; orc stops cue Cue.Burn");
    assert_agrees(me);
}

IN_ALL_WEATHERS(a_cue_guessed_on_a_proxy_stops_if_the_server_refuses) {
    player *me = begin(sky, "Strike");
    apply(hero, "Stun");
    ask(me, "Strike", orc);
    play_for(0.6);
    assert_int_equal(gas_active_cues(me->world, orc, NULL, 0), 0);
    assert_int_equal(times_heard(me, GAS_NOTICE_CUE_REMOVED), 1);
    assert_non_null(strstr(told(me, GAS_NOTICES_CUES | VERDICTS), "cancelled: orc starts cue"));
}

TEST(a_cue_stops_under_the_handle_that_it_started_with) {
    player *me = begin(FAIR, "Cast");
    ask(me, "Cast", OWNER);
    gas_cue predicted;
    gas_cue corrected;
    gas_active_cues(me->world, hero, &predicted, 1);
    apply(hero, "Haste");
    play_for(0.3);
    gas_active_cues(me->world, hero, &corrected, 1);
    assert_true(predicted.active_effect.serial != corrected.active_effect.serial);
    play_for(1);
    assert_string_equal(told(me, GAS_ON(CUE_ADDED) | GAS_ON(CUE_REMOVED)),
                        "hero starts cue Cue.Glow?; hero stops cue Cue.Glow?");
}

TEST(a_command_is_done_at_its_stamp_or_on_arrival_if_it_is_late) {
    player *me = begin(FAIR, "Shoot");
    gas_time stamp = gas_now(me->world);
    ask(me, "Shoot", OWNER);
    play_for(0.3);
    assert_true(gas_now(world) + gas_cooldown_of(world, hero, ABILITY("Shoot")).left ==
                stamp + GAS_SECOND / 2);
    play_for(1);
    me->up.weather.delay = 250 * GAS_MILLISECOND;
    stamp = gas_now(me->world);
    told(me, 0);
    ask(me, "Shoot", OWNER);
    play_for(0.4);
    const gas_time late = gas_now(world) + gas_cooldown_of(world, hero, ABILITY("Shoot")).left -
                          GAS_SECOND / 2 - stamp;
    assert_in_range(late, 150 * GAS_MILLISECOND, 220 * GAS_MILLISECOND);
    play_for(1);
    assert_string_equal(told(me, GAS_ON(CUE_EXECUTED) | VERDICTS),
                        "hero plays cue Cue.Shot?; confirmed: hero plays cue Cue.Shot");
}

TEST(a_change_that_is_no_command_lasts_until_the_next_correction) {
    player *me = begin(FAIR, "Shoot");
    assert_ok(gas_add_tag(me->world, hero, TAG("Stunned")));
    assert_status(gas_add_tag(me->world, orc, TAG("Stunned")), GAS_REFUSED);
    assert_contains(gas_world_error(me->world)->message, "proxy");
    assert_status(gas_actor_destroy(me->world, orc), GAS_REFUSED);
    play_for(0.5);
    assert_string_equal(told(me, GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED) | VERDICTS),
                        "hero gains tag Stunned?; hero loses tag Stunned; "
                        "cancelled: hero gains tag Stunned");
    assert_agrees(me);
}
