/* Projectiles: their paths, and what they meet. */
#include "field.h"

static const char CONTENT[] =
    "stock: combat\n"
    "tags: [Hidden, Lost]\n"
    "volumes: {Bell: {centre: [0, 0, 0], radius: 2}}\n"
    "templates:\n"
    "  Arrow: {touch: {max: 1}, triggers: {kind: touch, steps: {damage: 10, to: event.target}}}\n"
    "  Lance: {extends: Arrow, drops: touch, touch: {radius: 0.25}}\n"
    "  Picky: {extends: Arrow, drops: touch, touch: {where: '!Hidden', max: 1}}\n"
    "  Once: {extends: Arrow, drops: touch, touch: {once: ever}}\n"
    "  Fan: {extends: Arrow, drops: touch, touch: {once: volley, max: 1}}\n"
    "  Seeker:\n"
    "    triggers:\n"
    "      - {kind: arrived, steps: {damage: 10, to: event.target}}\n"
    "      - {kind: halted, steps: {add_tag: Lost, to: source}}\n"
    "  Stone: {stays: true}\n";

/* The time of the first such notice, in seconds. */
static double time_of(gas_notice_kind kind, uint32_t reason) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++)
        if (gas_notice_at(notices, i)->kind == kind && gas_notice_at(notices, i)->reason == reason)
            return gas_to_seconds(gas_notice_at(notices, i)->time);
    return -1;
}

TEST(a_projectile_hits_at_the_instant_that_it_reaches_the_surface) {
    start_field(CONTENT);
    const gas_actor near = foe(10, 0);
    const gas_actor far = foe(12, 0);
    const gas_actor arrow = shoot("Arrow", (gas_move_desc){.speed = 7, .distance = 20});
    advance(1);
    assert_at(arrow, 7, 0, 0);
    advance(2);
    assert_true(fabs(time_of(GAS_NOTICE_CONTACT, GAS_CONTACT_BEGAN) - 9.5 / 7) < 1e-6);
    assert_near(health(near), 90);
    assert_near(health(far), 100);
    assert_false(gas_actor_exists(world, arrow));
}

TEST(no_speed_takes_a_projectile_through_a_target_or_a_thin_wall) {
    start_field(CONTENT);
    const gas_actor before = foe(30, 0);
    const gas_actor behind = foe(41, 0);
    wall_at(40);
    double expected = 100;
    for (int power = 1; power < 10; power++) {
        shoot("Lance", (gas_move_desc){.speed = (float)pow(10, power), .distance = 1000});
        advance(5);
        assert_near(health(before), expected -= 10);
        assert_near(health(behind), 100);
        assert_int_equal(gas_actor_count(world), 4);
    }
}

TEST(a_projectile_passes_allies_the_dead_and_those_that_fail_its_condition) {
    start_field(CONTENT);
    const gas_actor ally = foe(2, 0);
    const gas_actor hidden = foe(6, 0);
    const gas_actor last = foe(8, 0);
    assert_ok(gas_set_team(world, ally, (gas_team){1}));
    kill(foe(4, 0));
    assert_ok(gas_add_tag(world, hidden, TAG("Hidden")));
    shoot("Picky", (gas_move_desc){.speed = 20, .distance = 20});
    advance(1);
    assert_near(health(hero) + health(ally) + health(hidden), 300);
    assert_near(health(last), 90);
}

TEST(of_two_that_are_reached_at_once_the_lower_key_is_hit) {
    start_field(CONTENT);
    const gas_actor first = foe(5, 0);
    const gas_actor second = foe(5, 0);
    shoot("Arrow", (gas_move_desc){.speed = 20, .distance = 20});
    advance(1);
    assert_near(health(first), 90);
    assert_near(health(second), 100);
}

TEST(a_projectile_hits_what_it_starts_in_and_what_it_ends_against) {
    start_field(CONTENT);
    const gas_actor at_start = foe(0, 0);
    const gas_actor at_end = foe(5.75F, 0);
    shoot("Lance", (gas_move_desc){.speed = 20, .distance = 5});
    advance(1);
    assert_near(health(at_start), 90);
    assert_near(health(at_end), 90);
}

TEST(a_projectile_hits_one_who_steps_into_its_way) {
    start_field(CONTENT);
    const gas_actor walker = foe(10, 5);
    shoot("Arrow", (gas_move_desc){.speed = 10, .distance = 20});
    advance(0.9);
    assert_ok(gas_set_position(world, walker, (gas_vec3){10, 0, 0}));
    advance(0.2);
    assert_near(health(walker), 90);
}

TEST(an_arc_rises_to_its_height_clears_a_low_wall_and_lands_on_its_goal) {
    start_field(CONTENT);
    assert_ok(gas_add_wall(world, OWNER, &(gas_wall){{4, 0, -5}, {4, 0, 5}, .height = 2}));
    const gas_actor stone = shoot("Stone", (gas_move_desc){GAS_MOVE_ARC, .time = 2 * GAS_SECOND,
                                                           .goal = {8, 0, 0}, true, .height = 3});
    advance(0.5);
    assert_at(stone, 2, 2.25F, 0);
    advance(0.5);
    assert_at(stone, 4, 3, 0);
    advance(1);
    assert_at(stone, 8, 0, 0);
    assert_false(gas_motion_of(world, stone, NULL));
}

TEST(a_homing_projectile_follows_its_target) {
    start_field(CONTENT);
    const gas_actor runner = foe(10, 0);
    shoot("Seeker", (gas_move_desc){GAS_MOVE_HOMING, .speed = 10, .target = runner});
    advance(0.5);
    assert_ok(gas_set_position(world, runner, (gas_vec3){-5, 0, 0}));
    advance(2);
    /* It goes on for the one beat that it had laid, and then has that much more to come back. */
    assert_true(fabs(time_of(GAS_NOTICE_MOTION, GAS_MOTION_ARRIVED) - (1.45 + 2.0 / 60)) < 1e-5);
    assert_near(health(runner), 90);
}

TEST(a_homing_projectile_is_cut_short_by_its_targets_death_or_by_its_time) {
    start_field(CONTENT);
    const gas_actor dying = foe(10, 0);
    const gas_actor gone = foe(0, 10);
    const gas_actor far = foe(0, -50);
    shoot("Seeker", (gas_move_desc){GAS_MOVE_HOMING, .speed = 10, .target = dying});
    shoot("Seeker", (gas_move_desc){GAS_MOVE_HOMING, .speed = 10, .target = gone});
    shoot("Seeker", (gas_move_desc){GAS_MOVE_HOMING, .speed = 10, .distance = 8, .target = far});
    advance(0.5);
    kill(dying);
    assert_ok(gas_actor_destroy(world, gone));
    advance(0.1);
    assert_int_equal(gas_tag_count(world, hero, TAG("Lost")), 2);
    advance(0.2);
    assert_int_equal(gas_tag_count(world, hero, TAG("Lost")), 3);
    assert_int_equal(gas_actor_count(world), 4);
}

TEST(a_turn_rate_bends_a_homing_path_into_a_circle) {
    start_field(CONTENT);
    const gas_actor behind = foe(-100, 1);
    const gas_actor seeker =
        shoot("Seeker",
              (gas_move_desc){
                  GAS_MOVE_HOMING, {1, 0, 0}, 10, .target = behind, .turn_rate = GAS_DEGREES(90)});
    advance(1);
    const float radius = 10 / GAS_DEGREES(90);
    assert_true(gas_vec3_distance(where(seeker), (gas_vec3){radius, 0, radius}) < 0.15F);
    advance(15);
    assert_near(health(behind), 90);
}

TEST(a_boomerang_hits_both_ways_and_comes_back_to_its_owner) {
    start_field(CONTENT);
    const gas_actor midway = foe(5, 0);
    const gas_actor at_turn = foe(10, 0);
    const gas_move_desc flight = {GAS_MOVE_OUT_AND_BACK, .speed = 10, .distance = 10};
    const gas_actor boomerang = shoot("Lance", flight);
    shoot("Once", flight);
    advance(0.9);
    assert_ok(gas_set_position(world, hero, (gas_vec3){-5, 0, 0}));
    advance(1.5);
    assert_at(boomerang, -4, 0, 0);
    assert_near(health(midway), 70);
    assert_near(health(at_turn), 70);
    advance(0.1);
    assert_false(gas_actor_exists(world, boomerang));
}

TEST(a_boomerang_turns_at_a_wall_and_outlasts_its_owner) {
    start_field(CONTENT);
    wall_at(4);
    const gas_actor stone =
        shoot("Stone", (gas_move_desc){GAS_MOVE_OUT_AND_BACK, .speed = 10, .distance = 10});
    assert_ok(gas_actor_destroy(world, hero));
    advance(0.6);
    assert_at(stone, 2, 0, 0);
    advance(1);
    assert_at(stone, 0, 0, 0);
}

TEST(one_whom_the_volley_has_hit_uses_up_no_pierce) {
    start_field(CONTENT);
    const gas_actor foes[] = {foe(3, 0), foe(5, 0), foe(7, 0), foe(9, 0)};
    const gas_move_desc flight = {.speed = 10, .distance = 20};
    const gas_spawn_desc volley = {{hero}, .move = &flight, .volley = 7};
    gas_spawn(world, TEMPLATE("Fan"), &volley);
    gas_spawn(world, TEMPLATE("Fan"), &volley);
    advance(0.3);
    gas_spawn(world, TEMPLATE("Fan"), &volley);
    shoot("Fan", flight);
    advance(3);
    assert_near(health(foes[0]), 80);
    assert_near(health(foes[1]), 90);
    assert_near(health(foes[2]), 90);
    assert_near(health(foes[3]), 100);
}

TEST(a_projectile_keeps_its_team_and_hits_when_its_owner_has_gone) {
    start_field(CONTENT);
    const gas_actor ally = foe(3, 0);
    const gas_actor enemy = foe(6, 0);
    assert_ok(gas_set_team(world, ally, (gas_team){1}));
    shoot("Arrow", (gas_move_desc){.speed = 10, .distance = 20});
    assert_ok(gas_actor_destroy(world, hero));
    advance(1);
    assert_near(health(ally), 100);
    assert_near(health(enemy), 90);
}

TEST(a_projectile_flies_by_its_own_clock_and_can_be_read_between_beats) {
    start_field(CONTENT);
    const gas_actor arrow = shoot("Arrow", (gas_move_desc){.speed = 10, .distance = 20});
    assert_ok(gas_set_rate(world, arrow, 0.5));
    advance(1.01);
    gas_motion motion;
    assert_true(gas_motion_of(world, arrow, &motion));
    assert_at(arrow, 5, 0, 0);
    assert_true(fabsf(motion.position.x - 5.05F) < 1e-4F && fabsf(motion.velocity.x - 10) < 1e-3F);
}

TEST(nothing_finds_what_has_no_body) {
    start_field(CONTENT);
    put("Stone", 5, 0);
    assert_int_equal(gas_find_actors(world, &(gas_search){{.radius = 1}, {{5, 0, 0}}}, NULL, 0), 0);
    const gas_actor behind = foe(8, 0);
    gas_spawn(world, TEMPLATE("Arrow"),
              &(gas_spawn_desc){.position = {2, 0, 0}, .move = &(gas_move_desc){.speed = 10}});
    advance(1);
    assert_near(health(behind), 90);
}

TEST(no_volume_is_touched_by_what_has_no_body) {
    start_field(CONTENT);
    place(orc, 5, 0);
    assert_ok(gas_add_volume(world, orc, (gas_volume){handle_of(GAS_KIND_VOLUME, "Bell")}));
    shoot("Stone", (gas_move_desc){.speed = 10, .distance = 5});
    advance(1);
    assert_string_equal(take_log(GAS_ON(TOUCHED)), "");
}

TEST(a_wall_that_is_built_in_mid_flight_stops_it) {
    start_field(CONTENT);
    wall_at(-40);
    const gas_actor stone = shoot("Stone", (gas_move_desc){.speed = 10, .distance = 20});
    advance(0.5);
    wall_at(6);
    advance(1);
    assert_at(stone, 6, 0, 0);
}

TEST(the_stock_projectile_flies_with_no_host_past_allies_and_outlives_its_caster) {
    start_field("stock: combat\n"
                "effects: {Sting: {modifiers: {attribute: Damage, add: source.Power}}}\n"
                "abilities:\n"
                "  Shoot: {native: stock.Projectile, uses: {hit: Sting, flight: Fly}}\n"
                "  Fly: {native: stock.Flight, numbers: {speed: 1000, lifetime: 0.05}}\n");
    const gas_actor ally = foe(0, 10);
    const gas_actor first = foe(0, 30);
    const gas_actor second = foe(0, 31);
    const gas_actor far = foe(51, 0);
    gas_set_team(world, ally, (gas_team){1});
    gas_set_base(world, hero, ATTRIBUTE("Power"), 7);
    const size_t actors = gas_actor_count(world);

    /* With no target it goes the way that the caster faces, for 50 m. */
    activate(hero, "Shoot", OWNER);
    activate(hero, "Shoot", second);
    assert_int_equal(gas_actor_count(world), actors + 2);
    gas_actor_destroy(world, hero);
    gas_blob save;
    advance(0.02);
    assert_ok(gas_save_world(world, &save));
    assert_ok(gas_load_world(world, save.data, save.size, NULL));
    gas_blob_free(&save);
    advance(1);
    assert_true(value(ally, "Health") == 100 && value(first, "Health") == 93);
    assert_true(value(second, "Health") == 100 && value(far, "Health") == 100);
    assert_int_equal(gas_actor_count(world) + errors, actors - 1);
}
