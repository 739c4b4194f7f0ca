#include "../support/stage.h"

static gas_targeting targeting;
static gas_confirmation confirmation;

static void found(gas_activation *act, const gas_task_result *result) {
    if (result->status != GAS_TASK_COMPLETED) note("failed");
    for (size_t i = 0; i < result->targets.count; i++) {
        const gas_target *target = &result->targets.items[i];
        note("%d@%g", target->actor.id ? (int)gas_actor_key(act->world, target->actor) : 0,
             target->point.x);
    }
    assert_int_equal(gas_targets_of(act).count, result->targets.count);
    gas_end(act);
}

static void look(gas_activation *act) {
    gas_wait_targets(act, &targeting, confirmation, found);
}

/* Actors 1 to 5 stand 2 apart along x. The third is a friend. */
static void start_line(void) {
    open_defs(NULL);
    gas_define_ability(
        defs, &(gas_ability_desc){"Look", .activate = look, .callbacks = GAS_CALLBACKS(found)});
    start("tags: Friend\nconditions: {Foe: '!Friend'}");
    for (uint64_t key = 5; key >= 1; key--)
        place(key > ORC ? spawn(world, key) : gas_actor_find(world, key), 2 * (float)(key - 1), 0);
    gas_add_tag(world, gas_actor_find(world, 3), TAG("Friend"));
    confirmation = GAS_CONFIRM_AT_ONCE;
}

static const char *targets_for(gas_targeting wanted) {
    targeting = wanted;
    activate(hero, "Look", OWNER);
    return take_notes();
}

TEST(shapes_find_the_nearest_first_and_filter_by_tags) {
    start_line();
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_SPHERE_AT_OWNER, .radius = 5.5F,
                                                    .filter = CONDITION("Foe")}),
                        "2@2 4@6");
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_SPHERE_AT_OWNER, .radius = 9,
                                                    .limit = 2, .include_owner = true}),
                        "1@0 2@2");
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_RAY, 4}), "2@1.5 3@3.5");
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_AIM}), "");
    gas_set_aim(world, hero, &(gas_target){gas_actor_find(world, 5)});
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_AIM, 8}), "5@8");
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_AIM, 7}), "");
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_SPHERE_AT_AIM, 4, 1.5F}),
                        "3@4 2@2 4@6");
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_RAY}), "");
    assert_contains(last_error.message, "a ray needs a range");
}

static void host_ray(gas_world *in, gas_vec3 from, gas_vec3 to, gas_hits *hits, void *user) {
    (void)from, (void)to, (void)user;
    gas_add_hit(hits, &(gas_target){gas_actor_find(in, 4), GAS_TARGET_HIT, .point = {7, 0, 0}});
    gas_add_hit(hits, &(gas_target){.kind = GAS_TARGET_HIT, .point = {5, 0, 0}});
    gas_add_hit(hits, &(gas_target){orc, GAS_TARGET_HIT, 1, {3, 0, 0}});
    gas_add_hit(hits, &(gas_target){orc, GAS_TARGET_HIT, 2, {1, 0, 0}});
    assert_status(gas_add_tag(in, orc, TAG("Friend")), GAS_ERROR_NOT_ALLOWED);
}

TEST(the_hosts_hits_are_sorted_each_actor_counts_once_and_scenery_stops_a_ray) {
    start_line();
    gas_set_physics(world, &(gas_physics){.ray = host_ray});
    assert_string_equal(targets_for((gas_targeting){GAS_SHAPE_RAY, 10}), "2@1 0@5");
}

TEST(the_player_or_the_game_confirms_and_a_given_list_is_still_filtered) {
    start_line();
    const gas_targeting area = {GAS_SHAPE_SPHERE_AT_AIM, .radius = 1, .filter = CONDITION("Foe")};
    confirmation = GAS_CONFIRM_BY_PLAYER;
    assert_string_equal(targets_for(area), "");
    press(hero, "Cancel");
    assert_notes("failed");
    targets_for(area);
    gas_set_aim(world, hero, &(gas_target){.kind = GAS_TARGET_LOCATION, .point = {6, 0, 0}});
    press(hero, "Confirm");
    assert_notes("4@6");
    confirmation = GAS_CONFIRM_BY_GAME;
    targets_for(area);
    press(hero, "Confirm");
    const gas_target given[] = {{gas_actor_find(world, 3)}, {orc}};
    assert_ok(gas_confirm_targets(world, hero, &(gas_targets){given, 2}));
    assert_notes("2@0");
    assert_rejected(gas_confirm_targets(world, hero, NULL), GAS_REFUSED, "no task");
}

TEST(vectors_have_lengths_at_any_scale_and_nothing_has_no_direction) {
    assert_true(gas_vec3_length((gas_vec3){0x3p100F, 0x4p100F, 0}) == 0x5p100F);
    assert_true(gas_vec3_normalize((gas_vec3){0, 1e-40F, 0}).y == 1);
    assert_true(gas_vec3_length(gas_vec3_direction((gas_vec3){1, 2, 3}, (gas_vec3){1, 2, 3})) == 0);
    assert_true(gas_vec3_cross((gas_vec3){1, 0, 0}, (gas_vec3){0, 1, 0}).z == 1);
}
