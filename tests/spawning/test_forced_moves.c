/* Dashes, knock-backs and hooks. */
#include "field.h"

static const char CONTENT[] =
    "stock: combat\n"
    "tags: [Displaced, Stunned, Landed, Cut]\n"
    "effects:\n"
    "  Knocked:\n"
    "    duration: infinite\n"
    "    tags: Displaced\n"
    "    grants_tags: Displaced\n"
    "    triggers:\n"
    "      - {kind: wall, steps: {add_tag: Stunned}}\n"
    "      - {kind: arrived, steps: {add_tag: Landed}}\n"
    "      - {kind: halted, steps: {add_tag: Cut}}\n"
    "  Charging: {duration: infinite, triggers: {kind: touch, steps: {damage: 10, to: event.target}}}\n"
    "  Steadfast: {duration: infinite, immune_to: Displaced}\n"
    "  Cleanse: {removes: Displaced}\n"
    "abilities:\n"
    "  Blink: {steps: [{note_place: start}, {wait: 0.51}, {teleport: start}]}\n";

static gas_status knock(gas_actor actor, float x, float z) {
    return gas_propel(world, actor,
                      &(gas_move_desc){.direction = {x, 0, z},
                                       .distance = 6,
                                       .time = GAS_SECOND,
                                       .effect = EFFECT("Knocked")});
}

TEST(a_forced_move_takes_its_time_and_has_its_effect_meanwhile) {
    start_field(CONTENT);
    assert_ok(knock(hero, 0, 2));
    advance(0.5);
    assert_at(hero, 0, 0, 3);
    assert_true(has(hero, "Displaced"));
    advance(0.5);
    assert_at(hero, 0, 0, 6);
    assert_true(has(hero, "Landed") && !has(hero, "Displaced") && !has(hero, "Cut"));
    assert_near(gas_placement_of(world, hero).facing.x, 1);
    assert_int_equal(gas_next_timer(world), GAS_FOREVER);
}

TEST(a_wall_stops_a_body_at_its_radius_and_lets_it_slide_or_leave) {
    start_field(CONTENT);
    wall_at(3.5F);
    assert_ok(knock(hero, 1, 0));
    advance(0.49);
    assert_false(has(hero, "Stunned"));
    advance(0.02);
    assert_at(hero, 3, 0, 0);
    assert_true(has(hero, "Stunned") && !has(hero, "Landed") && !has(hero, "Displaced"));
    assert_ok(knock(hero, 1, 0));
    advance(1);
    assert_ok(knock(hero, 0, 1));
    advance(1);
    assert_ok(knock(hero, -1, 0));
    advance(1);
    assert_at(hero, -3, 0, 6);
    assert_int_equal(gas_tag_count(world, hero, TAG("Stunned")), 2);
}

TEST(the_newest_move_wins_from_where_the_actor_is_at_that_instant) {
    start_field(CONTENT);
    assert_ok(knock(hero, 1, 0));
    advance(0.505);
    assert_ok(knock(hero, 0, 1));
    assert_int_equal(stacks(hero, "Knocked"), 1);
    advance(2);
    assert_at(hero, 3.03F, 0, 6);
    assert_int_equal(gas_tag_count(world, hero, TAG("Cut")), 1);
    assert_int_equal(gas_tag_count(world, hero, TAG("Landed")), 1);
}

TEST(a_move_whose_effect_is_refused_leaves_the_older_one_going) {
    start_field(CONTENT);
    apply(hero, "Steadfast");
    assert_ok(gas_propel(world, hero, &(gas_move_desc){.speed = 4, .distance = 4}));
    assert_status(knock(hero, 0, 1), GAS_REFUSED);
    advance(1);
    assert_at(hero, 4, 0, 0);
}

TEST(a_move_is_cut_short_by_a_halt_a_teleport_or_the_loss_of_its_effect) {
    start_field(CONTENT);
    assert_ok(knock(hero, 1, 0));
    advance(0.5);
    assert_ok(gas_halt(world, hero));
    assert_ok(gas_halt(world, hero));
    assert_ok(knock(hero, 1, 0));
    activate(hero, "Blink", OWNER);
    advance(2);
    assert_at(hero, 3, 0, 0);
    assert_int_equal(gas_tag_count(world, hero, TAG("Cut")), 2);
    assert_ok(knock(hero, 1, 0));
    advance(0.5);
    apply(hero, "Cleanse");
    advance(1);
    assert_at(hero, 6, 0, 0);
}

TEST(a_hook_stops_where_the_two_bodies_meet) {
    start_field(CONTENT);
    const gas_actor hooked = foe(0, 10);
    assert_ok(
        gas_propel(world, hooked, &(gas_move_desc){.speed = 20, .target = hero, .gap = 0.5F}));
    advance(1);
    assert_at(hooked, 0, 0, 1.5F);
    assert_ok(gas_propel(world, hooked, &(gas_move_desc){.speed = 20, .target = hero, .gap = 2}));
    advance(1);
    assert_at(hooked, 0, 0, 1.5F);
}

TEST(a_charge_touches_each_enemy_on_its_way_once) {
    start_field(CONTENT);
    const gas_actor grazed = foe(3, 0.9F);
    const gas_actor missed = foe(4, 1.1F);
    assert_ok(gas_propel(world, hero,
                         &(gas_move_desc){.speed = 3,
                                          .distance = 8,
                                          .touches = GAS_TOUCH_ENEMIES,
                                          .effect = EFFECT("Charging")}));
    advance(3);
    assert_near(health(grazed), 90);
    assert_near(health(missed), 100);
    assert_int_equal(gas_next_timer(world), GAS_FOREVER);
}

TEST(a_path_goes_with_an_actor_that_the_host_moves_and_is_swept_again) {
    start_field(CONTENT);
    assert_ok(gas_add_wall(world, OWNER, &(gas_wall){{3.55F, 0, 5}, {3.55F, 0, 15}}));
    assert_ok(knock(hero, 1, 0));
    advance(0.25);
    assert_ok(gas_set_position(world, hero, (gas_vec3){1.5F, 0, 2}));
    advance(0.25);
    assert_at(hero, 3, 0, 2);
    assert_ok(gas_set_position(world, hero, (gas_vec3){3, 0, 10}));
    advance(1);
    assert_at(hero, 3.05F, 0, 10);
    assert_true(has(hero, "Stunned"));
}

/* A floor that everything rests on, and a cliff at x = 4. */
static void sweep_level(gas_world *in, gas_vec3 from, gas_vec3 to, float radius, gas_hits *hits,
                        void *user) {
    (void)in;
    (void)user;
    gas_add_hit(hits, &(gas_target){.kind = GAS_TARGET_HIT,
                                    .point = {from.x, -radius, from.z},
                                    .normal = {0, 1, 0}});
    if (to.x + radius >= 4)
        gas_add_hit(
            hits,
            &(gas_target){.kind = GAS_TARGET_HIT, .point = {4, 0, from.z}, .normal = {-1, 0, 0}});
}

TEST(the_hosts_scenery_stops_a_move_but_the_floor_under_it_does_not) {
    start_field(CONTENT);
    assert_ok(gas_set_physics(world, &(gas_physics){.sweep = sweep_level}));
    assert_ok(knock(hero, 1, 0));
    advance(1);
    assert_at(hero, 3.5F, 0, 0);
    assert_true(has(hero, "Stunned"));
}

static void knock_up(gas_actor actor) {
    const gas_move_desc arc = {GAS_MOVE_ARC, .direction = {1, 0, 0}, .distance = 6,
                               .time = GAS_SECOND, .height = 3};
    assert_ok(gas_propel(world, actor, &arc));
}

TEST(an_arc_that_is_cut_short_leaves_nobody_in_the_air) {
    start_field(CONTENT);
    knock_up(hero);
    advance(0.5);
    assert_at(hero, 3, 3, 0);
    knock_up(hero);
    assert_at(hero, 3, 3, 0);
    advance(1);
    assert_at(hero, 9, 0, 0);

    knock_up(hero);
    advance(0.5);
    assert_ok(knock(hero, 0, 1));
    advance(1);
    assert_at(hero, 12, 0, 6);

    assert_ok(gas_add_wall(world, OWNER, &(gas_wall){{15, 0, 0}, {15, 0, 9}, .height = 0}));
    knock_up(hero);
    advance(1);
    assert_at(hero, 14.5F, 0, 6);
}

static const char BOLT[] =
    "stock: combat\n"
    "templates: {Bolt: {touch: {radius: 0.25}, triggers: {kind: touch, steps: {damage: 1, to: event.target}}}}\n";

TEST(a_bolt_that_overtakes_a_runner_touches_it_once) {
    static const float SPEEDS[] = {7, 8, 10, 20, 40};
    static const gas_time FRAMES[] = {GAS_SECOND / 20, GAS_SECOND / 30, GAS_SECOND / 50, 0};
    start_field(BOLT);
    uint64_t seed = 1;
    for (size_t round = 0; round < 60; round++) {
        const gas_time frame = FRAMES[round % COUNT(FRAMES)];
        const gas_actor runner = foe(2 + (float)pick(&seed, 100) / 100, 0);
        const gas_move_desc run = {.direction = {1, 0, 0}, .speed = 6, .time = 5 * GAS_SECOND};
        gas_move_desc flight = run;
        flight.speed = SPEEDS[round % COUNT(SPEEDS)];
        shoot("Bolt", flight);
        if (!frame) assert_ok(gas_propel(world, runner, &run));
        for (gas_time time = 0; frame && time < run.time; time += frame) {
            const gas_vec3 stride = {run.speed * (float)gas_to_seconds(frame), 0, 0};
            assert_ok(gas_set_position(world, runner, gas_vec3_add(where(runner), stride)));
            assert_ok(gas_advance(world, frame));
        }
        advance(6);
        assert_near(health(runner), 99);
        assert_ok(gas_actor_destroy(world, runner));
    }
}

TEST(a_size_that_works_out_at_nothing_is_not_taken_for_no_limit) {
    start_field(
        "stock: combat\n"
        "templates: {Bolt: {touch: {max: 1}, triggers: {kind: touch, steps: {damage: 1, to: event.target}}}}\n"
        "abilities:\n"
        "  Aim: {steps: [{wait_targets: aim, range: Health - 101, confirmed: at_once}, {damage: 1}]}\n"
        "  Box: {steps: {find: box, length: 30, width: 30, height: Health - 101, each: {damage: 1}}}\n"
        "  Seek: {steps: {spawn: Bolt, to: target, path: homing, turn: 90, turn_rate: Health - 100,\n"
        "                 speed: 10, time: 3}}\n");
    const gas_actor bird = foe(0, 0);
    assert_ok(gas_set_position(world, bird, (gas_vec3){6, 8, 0}));
    assert_ok(gas_set_aim(world, hero, &(gas_target){.actor = bird}));
    static const char *const ABILITIES[] = {"Aim", "Box", "Seek"};
    for (size_t i = 0; i < COUNT(ABILITIES); i++) {
        grant(hero, ABILITIES[i]);
        assert_int_equal(activate(hero, ABILITIES[i], bird), 0);
        advance(3);
        assert_near(health(bird), 100);
    }
}
