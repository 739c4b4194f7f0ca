/* Flights and forced moves on a client. */
#include "match.h"

static const char CONTENT[] =
    "stock: combat\n"
    "effects: {Strike: {executions: stock.damage}}\n"
    "templates:\n"
    "  Arrow:\n"
    "    touch: {radius: 0.1, max: 1, once: volley, applies: Strike}\n"
    "    triggers:\n"
    "      kind: touch\n"
    "      steps: {propel: event.target, away_from: self, distance: 2, time: 0.2}\n"
    "  Wolf: {body: 0.5, limit: 1, attributes: {Power: source.Power / 2}}\n"
    "  Blade: {}\n"
    "abilities:\n"
    "  Shoot: {steps: {repeat: 3, steps: {spawn: Arrow, speed: 20, distance: 20}}}\n"
    "  Throw: {steps: {spawn: Blade, path: out_and_back, speed: 20, distance: 10}}\n"
    "  Howl: {steps: {spawn: Wolf}}\n"
    "  Dash: {steps: {propel: self, speed: 10, distance: 8}}\n"
    "  Shove: {steps: {propel: target, away_from: self, speed: 10, distance: 3}}\n";

static player *me;

static void begin(weather sky, float orc_at) {
    static const char *const ABILITIES[] = {"Shoot", "Throw", "Howl", "Dash", "Shove"};
    start(CONTENT);
    for (size_t i = 0; i < COUNT(ABILITIES); i++)
        grant(hero, ABILITIES[i]);
    const gas_actor both[] = {hero, orc};
    for (uint32_t i = 0; i < COUNT(both); i++) {
        gas_add_attributes(world, both[i], SET("Combat"));
        gas_set_team(world, both[i], (gas_team){i + 1});
        gas_set_placement(world, both[i], (gas_placement){{i ? orc_at : 0, 0, 0}, {1, 0, 0}, 0.5F});
    }
    serve(NULL);
    /* With room for the worst of the weather, so that no command is late. */
    me = add_player(sky, hero, &(gas_client_desc){.margin = sky.loss ? GAS_SECOND / 8 : 0});
    play_for(3);
    told(me, 0);
}

/* Gives how many there are, and the last. */
static size_t find_spawned(gas_world *in, gas_actor *last) {
    size_t count = 0;
    for (gas_actor each = {0}; (each = gas_actor_next(in, each)).id;) {
        if (!gas_template_of(in, each).id) continue;
        *last = each;
        count++;
    }
    return count;
}

static double x_of(gas_world *in, gas_actor actor) {
    gas_motion motion;
    gas_motion_of(in, actor, &motion);
    return motion.position.x;
}

static double seconds_since(gas_time then) {
    return gas_to_seconds(gas_now(me->world) - then);
}

static void assert_settles_with_no_misprediction(void) {
    play_for(2);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    assert_agrees(me);
}

IN_ALL_WEATHERS(a_predicted_flight_is_where_it_should_be_in_every_frame) {
    begin(sky, 50);
    const gas_time thrown = gas_now(me->world);
    ask(me, "Throw", OWNER);
    while (seconds_since(thrown) < 0.9) {
        const double age = seconds_since(thrown);
        gas_actor blade = {0};
        assert_int_equal(find_spawned(me->world, &blade), 1);
        assert_true(fabs(x_of(me->world, blade) - (10 - fabs(10 - 20 * age))) < 0.01);
        frame();
    }
    assert_settles_with_no_misprediction();
    assert_int_equal(times_heard(me, GAS_NOTICE_SPAWNED), 1);
    assert_int_equal(times_heard(me, GAS_NOTICE_MOTION), 3);
}

IN_ALL_WEATHERS(a_predicted_volley_touches_a_proxy_once_and_the_server_deals_the_hit) {
    begin(sky, 1);
    /* The nearest is reached before the server's arrows take over, and the farthest long after. */
    for (int shot = 0; shot < 4; shot++) {
        const float distance = 1 + 5 * (float)shot;
        gas_set_position(world, orc, (gas_vec3){distance, 0, 0});
        play_for(0.5);
        told(me, 0);
        ask(me, "Shoot", OWNER);
        play_for(2);
        assert_near(seen(me, orc, "Health"), 90 - 10 * shot);
        assert_true(fabs(x_of(me->world, orc) - (distance + 2)) < 1e-3);
        assert_int_equal(times_heard(me, GAS_NOTICE_CONTACT), 2);
        assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    }
}

IN_ALL_WEATHERS(a_predicted_dash_never_jumps_and_stops_at_the_servers_wall) {
    begin(sky, 50);
    assert_ok(gas_add_wall(world, OWNER, &(gas_wall){{6.5F, 0, -1}, {6.5F, 0, 1}}));
    play_for(0.5);
    const gas_time began = gas_now(me->world);
    ask(me, "Dash", OWNER);
    while (seconds_since(began) < 1) {
        assert_true(fabs(x_of(me->world, hero) - fmin(10 * seconds_since(began), 6)) < 0.01);
        frame();
    }
    assert_settles_with_no_misprediction();
}

IN_ALL_WEATHERS(a_knock_back_from_the_server_overrules_a_predicted_dash) {
    begin(sky, 50);
    ask(me, "Dash", OWNER);
    play_for(0.5);
    assert_ok(gas_propel(world, hero, &(gas_move_desc){.direction = {0, 0, 1}, 10, 3}));
    play_for(2);
    assert_near(gas_placement_of(me->world, hero).position.z, 3);
    assert_true(x_of(me->world, hero) < 6);
    assert_agrees(me);
}

TEST(a_client_leaves_the_shove_of_a_proxy_to_the_server) {
    begin(FAIR, 2);
    ask(me, "Shove", orc);
    frame();
    assert_near(x_of(me->world, orc), 2);
    assert_settles_with_no_misprediction();
    assert_near(x_of(me->world, orc), 5);
}

IN_ALL_WEATHERS(a_predicted_summon_replaces_the_last_and_others_see_what_it_is) {
    begin(sky, 50);
    const player *other = join(FAIR, OWNER);
    gas_actor wolf = {0};
    for (int howl = 0; howl < 2; howl++) {
        ask(me, "Howl", OWNER);
        for (int i = 0; i < 60; i++, frame())
            assert_int_equal(find_spawned(me->world, &wolf), 1);
    }
    assert_settles_with_no_misprediction();
    assert_int_equal(find_spawned(other->world, &wolf), 1);
    assert_near(seen(other, wolf, "Power"), 5);
}

static void look_for_orc(const char *path, const char *value, void *found) {
    *(bool *)found |= strcmp(value, "77") == 0 || strstr(path, "contacts[");
}

static void check_rewound(gas_world *in, void *found) {
    gas_world_walk(in, look_for_orc, found);
}

TEST(a_move_tells_a_client_neither_where_a_hidden_actor_is_nor_that_it_is_touched) {
    static bool found;
    begin(FAIR, 77);
    const gas_actor chaser = spawn(world, 9);
    place(chaser, 70, 0);
    const player *other =
        add_player(FAIR, chaser, &(gas_client_desc){.rewound = check_rewound, .user = &found});
    assert_ok(gas_server_set_relevant(server, orc, other->peer, false));
    play_for(1);
    const gas_move_desc chase = {GAS_MOVE_HOMING, .speed = 2, .target = orc};
    assert_ok(gas_propel(world, chaser, &chase));
    play_for(1);
    assert_ok(
        gas_propel(world, chaser,
                   &(gas_move_desc){.speed = 3.1F, .distance = 9, .touches = GAS_TOUCH_ANYONE}));
    play_for(3.5);
    assert_int_equal(times_served(GAS_NOTICE_CONTACT), 2);
    assert_false(found);
    assert_true(fabs(x_of(other->world, chaser) - 81) < 0.1);
}
