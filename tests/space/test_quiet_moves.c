/* Moves that set nothing off take a short way, which must end where the long one does. */
#include "../support/stage.h"

enum { CROWD = 24, FIRST_KEY = 100 };

static const char CONTENT[] =
    "attribute_sets: {Stats: {Gap: 0}}\n"
    "effects: {Leash: {duration: infinite, modifiers: {attribute: Gap, add: distance}}}\n"
    "paths: {Loop: {closed: true, points: [[0, 0, 0], [9, 0, 1], [7, 1, 12], [-3, 0, 6]]}}\n"
    "patrols: {Round: {path: Loop, speed: 7}}\n";

static gas_vec3 point_near(uint64_t *seed, gas_vec3 point, float reach) {
    const float x = (float)pick(seed, 201) / 100 - 1;
    const float z = (float)pick(seed, 201) / 100 - 1;
    return gas_vec3_add_scaled(point, (gas_vec3){x, 0, z}, reach);
}

/* Gives the seed that is left. */
static uint64_t jostle(gas_world *in, uint64_t seed) {
    const uint64_t key = FIRST_KEY + pick(&seed, CROWD);
    gas_actor actor = gas_actor_find(in, key);
    if (!actor.id) actor = spawn(in, key);
    gas_placement place = gas_placement_of(in, actor);
    place.position = point_near(&seed, place.position, pick(&seed, 30) ? 0.3F : 8);
    const gas_actor other = gas_actor_find(in, FIRST_KEY + pick(&seed, CROWD));
    const uint32_t choice = pick(&seed, 100);
    if (choice < 60) {
        assert_ok(gas_set_position(in, actor, place.position));
    } else if (choice < 90) {
        place.facing = point_near(&seed, place.facing, 1);
        if (choice < 65) place.radius = (float)pick(&seed, 4);
        assert_ok(gas_set_placement(in, actor, place));
    } else if (choice < 97) {
        gas_find_actors(in, &(gas_search){{.radius = 2}, .place = place}, NULL, 0);
    } else if (choice < 99) {
        assert_ok(gas_actor_destroy(in, actor));
        assert_int_not_equal(gas_set_position(in, actor, place.position), GAS_OK);
    } else {
        gas_apply(in, actor, EFFECT("Leash"), &(gas_apply_desc){.source = other}, NULL);
    }
    return seed;
}

/* A world that is being recorded takes the long way. */
TEST(the_hosts_moves_end_the_same_by_either_way) {
    for (uint64_t round = 0; round < setting("GASKIT_ROUNDS", 6); round++) {
        start(CONTENT);
        gas_world *quick = another_world(NULL);
        gas_world *slow = another_world(NULL);
        assert_ok(gas_start_recording(slow, NULL));
        uint64_t seed = round + 1;
        for (int move = 0; move < 2000; move++) {
            jostle(slow, seed);
            seed = jostle(quick, seed);
        }
        assert_ok(gas_world_validate(quick));
        assert_ok(gas_world_compare(quick, slow));
        clean_up_now();
    }
}

static const char WITH_VOLUMES[] = "effects: {Leash: {duration: infinite}}\n"
                                   "volumes:\n"
                                   "  Aura: {radius: 2}\n"
                                   "  Pin: {radius: 0.1, centre: [1, 0, 0]}\n"
                                   "  Beam: {size: [7, 1, 0.5], centre: [3, 0, 0]}\n"
                                   "  Hall: {size: [12, 4, 9], centre: [2, 0, -1]}\n";

/* A few actors, and the world itself, take up volumes and put them down. */
static uint64_t juggle_volume(gas_world *in, uint64_t seed) {
    static const char *const NAMES[] = {"Aura", "Pin", "Beam", "Hall"};
    const gas_volume volume = {handle_of(GAS_KIND_VOLUME, NAMES[pick(&seed, COUNT(NAMES))])};
    const gas_actor holder = gas_actor_find(in, FIRST_KEY - 1 + pick(&seed, 4));
    assert_ok((pick(&seed, 3) ? gas_add_volume : gas_remove_volume)(in, holder, volume));
    return seed;
}

static size_t compare_touches(gas_world *quick, gas_world *slow) {
    const gas_notices ours = gas_take_notices(quick);
    const gas_notices theirs = gas_take_notices(slow);
    assert_int_equal(ours.count, theirs.count);
    for (size_t i = 0; i < ours.count; i++)
        assert_int_equal(gas_notice_at(ours, i)->key, gas_notice_at(theirs, i)->key);
    return ours.count;
}

TEST(a_move_touches_the_same_volumes_by_either_way) {
    const gas_world_desc desc = {.notices = GAS_ON(TOUCHED) | GAS_ON(UNTOUCHED)};
    size_t touches = 0;
    for (uint64_t round = 0; round < setting("GASKIT_ROUNDS", 6); round++) {
        start(WITH_VOLUMES);
        gas_world *quick = another_world(&desc);
        gas_world *slow = another_world(&desc);
        assert_ok(gas_start_recording(slow, NULL));
        uint64_t seed = round + 1;
        for (int move = 1; move < 6000; move++) {
            uint64_t (*const act)(gas_world *, uint64_t) = move % 400 ? jostle : juggle_volume;
            act(slow, seed);
            seed = act(quick, seed);
            touches += compare_touches(quick, slow);
        }
        assert_ok(gas_world_validate(quick));
        assert_ok(gas_world_compare(quick, slow));
        clean_up_now();
    }
    assert_true(touches > 500);
}

TEST(a_small_move_is_still_refused_if_it_is_not_finite) {
    start(CONTENT);
    place(hero, 1, 1);
    place(hero, 1, 2);
    assert_rejected(gas_set_position(world, hero, (gas_vec3){1, NAN, 0}), GAS_ERROR_BAD_NUMBER,
                    "not finite");
    assert_rejected(gas_set_position(world, hero, (gas_vec3){INFINITY, 2, 0}), GAS_ERROR_BAD_NUMBER,
                    "not finite");
    assert_rejected(gas_set_placement(world, hero, (gas_placement){{1, 2, 0}, .facing.z = NAN}),
                    GAS_ERROR_BAD_NUMBER, "not finite");
    assert_near(gas_placement_of(world, hero).position.y, 2);
}

static gas_actor post_guard(gas_world *in, uint64_t number) {
    const gas_actor guard = spawn(in, FIRST_KEY + number);
    assert_ok(gas_set_position(in, guard, (gas_vec3){(float)number, 0, -1}));
    assert_ok(gas_hold(in, guard, (gas_time)(number % 3) * GAS_SECOND / 4));
    assert_ok(gas_start_patrol(in, guard, (gas_patrol_kind){handle_of(GAS_KIND_PATROL, "Round")}));
    return guard;
}

/* The first of the patrols that step together takes the long way, and so does one that is alone. */
TEST(a_guard_in_a_crowd_walks_as_one_alone_does) {
    enum { GUARDS = 6 };
    start(CONTENT);
    gas_world *alone[GUARDS];
    for (uint64_t i = 0; i < GUARDS; i++) {
        post_guard(world, i);
        post_guard(alone[i] = another_world(NULL), i);
    }
    const gas_actor leashed = gas_actor_find(world, FIRST_KEY + 3);
    place(hero, 0, 0);
    apply_from(leashed, hero, "Leash");
    uint64_t seed = 1;
    for (int frame = 0; frame < 300; frame++) {
        const gas_time step = (1 + pick(&seed, 50)) * GAS_MILLISECOND;
        assert_ok(gas_advance(world, step));
        for (uint64_t i = 0; i < GUARDS; i++) {
            assert_ok(gas_advance(alone[i], step));
            const gas_placement expected =
                gas_placement_of(alone[i], gas_actor_find(alone[i], FIRST_KEY + i));
            const gas_placement got = gas_placement_of(world, gas_actor_find(world, FIRST_KEY + i));
            assert_memory_equal(&got, &expected, sizeof got);
        }
        const float gap = gas_vec3_length(gas_placement_of(world, leashed).position);
        assert_true(fabs(value(hero, "Gap") - gap) < 0.001);
    }
    assert_ok(gas_world_validate(world));
}
