/* The stock abilities, predicted, with the content that tests them with no network. */
#include "../abilities/stock.h"
#include "match.h"

static player *begin(weather sky, const char *ability) {
    face_off();
    grant(hero, ability);
    serve(NULL);
    /* With room for the worst of the weather, so that no command is late and every number exact. */
    player *me = add_player(sky, hero, &(gas_client_desc){.margin = sky.loss ? GAS_SECOND / 8 : 0});
    play_for(3);
    gas_set_aim(me->world, hero, &(gas_target){orc});
    told(me, 0);
    return me;
}

static void go(player *me) {
    assert_ok(gas_press(me->world, hero, INPUT("go"), &(gas_activate_desc){orc}));
}

/* By the client's world, whose ticks are not quite one a frame. */
static void hold_for(player *me, double seconds) {
    for (const gas_time until = gas_now(me->world) + gas_seconds(seconds);
         gas_now(me->world) < until;)
        frame();
}

static void finish_as_predicted(player *me) {
    play_for(2);
    assert_agrees(me);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    assert_int_equal(times_heard(me, GAS_NOTICE_ABILITY_ACTIVATED),
                     times_served(GAS_NOTICE_ABILITY_ACTIVATED));
}

IN_ALL_WEATHERS(a_sprint_is_predicted_to_its_last_drop) {
    player *me = begin(sky, "Sprint");
    go(me);
    assert_true(sees_tag(me, hero, "Buffed") && seen(me, hero, "Stamina") == 70);
    hold_for(me, 0.75);
    assert_true(!sees_tag(me, hero, "Buffed") && seen(me, hero, "Stamina") == 10);
    finish_as_predicted(me);
}

IN_ALL_WEATHERS(a_dashs_charges_are_predicted) {
    player *me = begin(sky, "Dash");
    for (int i = 0; i < 3; i++) {
        const uint32_t refusals = ask(me, "Dash", OWNER);
        note("%zu%s", gas_dash_charges(me->world, gas_find_spec(me->world, hero, ABILITY("Dash"))),
             refusals ? "" : "!");
        hold_for(me, 0.25);
    }
    assert_notes("1! 0! 0");
    finish_as_predicted(me);
}

IN_ALL_WEATHERS(a_combos_windows_are_the_same_on_both_sides) {
    player *me = begin(sky, "Combo");
    go(me);
    hold_for(me, 0.4);
    go(me);
    hold_for(me, 0.25);
    go(me);
    finish_as_predicted(me);
    assert_near(seen(me, orc, "Health"), 88);
}

IN_ALL_WEATHERS(a_shot_has_the_charge_that_its_player_gave_it) {
    player *me = begin(sky, "Shot");
    const gas_time pressed = gas_now(me->world);
    go(me);
    hold_for(me, 0.25);
    gas_release(me->world, hero, INPUT("go"));
    const double held = gas_to_seconds(gas_now(me->world) - pressed);
    finish_as_predicted(me);
    assert_near(seen(me, orc, "Health"), 100 - 40 * held);
}

IN_ALL_WEATHERS(a_beam_pulses_alike_on_both_sides) {
    player *me = begin(sky, "Beam");
    go(me);
    hold_for(me, 0.6);
    gas_release(me->world, hero, INPUT("go"));
    assert_near(seen(me, hero, "Stamina"), 70);
    finish_as_predicted(me);
    assert_near(seen(me, orc, "Health"), 97);
}

IN_ALL_WEATHERS(a_blast_is_aimed_and_confirmed) {
    player *me = begin(sky, "Blast");
    go(me);
    hold_for(me, 0.3);
    gas_press(me->world, hero, INPUT("Confirm"), NULL);
    assert_near(seen(me, hero, "Stamina"), 50);
    finish_as_predicted(me);
    assert_near(seen(me, orc, "Health"), 90);
}

IN_ALL_WEATHERS(an_aura_reaches_a_proxy_through_the_server) {
    player *me = begin(sky, "Aura");
    gas_add_tag(world, hero, TAG("Friend"));
    gas_add_tag(world, orc, TAG("Friend"));
    play_for(1);
    go(me);
    assert_true(sees_tag(me, hero, "Buffed") && !sees_tag(me, orc, "Buffed"));
    play_for(1);
    assert_true(sees_tag(me, orc, "Buffed"));
    gas_cancel(me->world, hero, ABILITY("Aura"));
    assert_false(sees_tag(me, hero, "Buffed"));
    finish_as_predicted(me);
}

IN_ALL_WEATHERS(thorns_answer_a_blow_that_only_the_server_knew_of) {
    player *me = begin(sky, "Thorns");
    apply_from(orc, hero, "Heavy");
    finish_as_predicted(me);
    assert_true(seen(me, hero, "Health") == 90 && seen(me, orc, "Health") == 90);
}

static const gas_notice *first_heard(const player *me, gas_notice_kind kind, size_t skip) {
    for (size_t i = 0; i < me->heard_count; i++)
        if (me->heard[i].kind == kind && !skip--) return &me->heard[i];
    fail_msg("no %s was heard", gas_notice_kind_name(kind));
    return me->heard;
}

IN_ALL_WEATHERS(a_predicted_projectile_hands_over_to_the_servers) {
    player *me = begin(sky, "Throw");
    go(me);
    take_in_notices(me);
    const gas_actor stand_in = first_heard(me, GAS_NOTICE_ACTOR_CREATED, 0)->actor;
    assert_int_equal(gas_client_standing_of(me->client, stand_in), GAS_LOCAL);
    play_for(1);
    const gas_actor shot = gas_actor_next(world, orc);
    const gas_notice *arrival = first_heard(me, GAS_NOTICE_ACTOR_CREATED, 1);
    assert_true(arrival->actor.id == shot.id && arrival->source.id == stand_in.id);
    assert_true(first_heard(me, GAS_NOTICE_ACTOR_DESTROYED, 0)->actor.id == stand_in.id);
    assert_int_equal(times_heard(me, GAS_NOTICE_ACTOR_CREATED), 2);
    assert_int_equal(times_heard(me, GAS_NOTICE_REQUEST), 1);
    gas_task_info flight;
    gas_read_task(world, gas_next_task(world, shot, (gas_task){0}), &flight);
    gas_answer_request(world, flight.ticket, &(gas_answer){.targets = {&flight.target, 1}});
    finish_as_predicted(me);
    assert_near(seen(me, orc, "Health"), 90);
}

/* The host's physics, on both sides. Its state is the placement, so it rewinds with the world. */
static void fly(const gas_network_step *step) {
    gas_placement body = gas_placement_of(step->world, hero);
    for (size_t i = 0; i < step->notices.count; i++) {
        if (gas_notice_at(step->notices, i)->kind != GAS_NOTICE_REQUEST) continue;
        body.facing.y = (float)gas_notice_at(step->notices, i)->amount;
        gas_add_tag(step->world, hero, TAG("Airborne"));
    }
    if (!gas_has_tag(step->world, hero, TAG("Airborne"))) return;
    body.position.y += body.facing.y * (float)gas_to_seconds(step->length);
    body.facing.y -= 20 * (float)gas_to_seconds(step->length);
    if (body.position.y <= 0) gas_remove_tag(step->world, hero, TAG("Airborne"));
    gas_set_placement(step->world, hero, body);
}

static float heights[600];

static void trace(player *me) {
    heights[gas_now(me->world) / FRAME % COUNT(heights)] =
        gas_placement_of(me->world, hero).position.y;
}

TEST(a_jump_flies_the_same_arc_on_both_sides) {
    open_defs(NULL);
    assert_ok(gas_load_content(defs, SOURCE_ROOT "/tests/abilities/stock.yaml", NULL, NULL));
    start("");
    place(hero, 0, 0);
    grant(hero, "Jump");
    serve(&(gas_server_desc){.step = fly});
    player *me = add_player(FAIR, hero, &(gas_client_desc){.step = fly});
    play_for(2);
    me->play = trace;
    go(me);
    float highest = 0;
    for (int i = 0; i < 70; i++) {
        frame();
        const float height = gas_placement_of(world, hero).position.y;
        assert_true(height == heights[gas_now(world) / FRAME % COUNT(heights)]);
        if (height > highest) highest = height;
    }
    assert_true(highest > 1 && times_heard(me, GAS_NOTICE_REQUEST) == 1);
    finish_as_predicted(me);
    assert_int_equal(running(hero, "Jump"), 0);
}
