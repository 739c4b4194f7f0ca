/* gas_set_inputs_down: the host's word on which inputs are really down. */
#include "../net/match.h"
#include "../save/saving.h"

static void begin(void) {
    start("inputs: [wave]\n"
          "abilities:\n"
          "  Beam: {input: fire, steps: wait_release}\n"
          "  Guard: {input: block, steps: wait_release}\n");
    grant(hero, "Beam");
    grant(hero, "Guard");
}

static bool is_held(const char *ability) {
    gas_spec_info spec;
    assert_ok(gas_read_spec(world, gas_find_spec(world, hero, ABILITY(ability)), &spec));
    return spec.held;
}

TEST(inputs_that_are_not_listed_are_released_once_even_if_no_ability_has_them) {
    begin();
    press(hero, "wave");
    press(hero, "fire");
    press(hero, "fire");
    press(hero, "block");
    assert_ok(gas_set_inputs_down(world, hero, &INPUT("block"), 1));
    assert_string_equal(take_log(GAS_ON(INPUT_RELEASED)), "hero releases wave; hero releases fire");
    assert_int_equal(running(hero, "Beam"), 0);
    assert_int_equal(running(hero, "Guard"), 1);
    assert_ok(gas_set_inputs_down(world, hero, NULL, 0));
    assert_string_equal(take_log(GAS_ON(INPUT_RELEASED)), "hero releases block");
}

TEST(a_listed_input_is_held_but_starts_nothing) {
    begin();
    assert_ok(gas_set_inputs_down(world, hero, &INPUT("fire"), 1));
    assert_true(is_held("Beam"));
    assert_false(is_held("Guard"));
    assert_string_equal(take_log(GAS_ON(INPUT_PRESSED) | GAS_ON(ABILITY_ACTIVATED)), "");
}

TEST(an_input_that_was_down_in_a_save_is_released_after_the_load) {
    begin();
    press(hero, "fire");
    press(hero, "wave");
    assert_ok(gas_set_aim(world, hero, &(gas_target){.actor = orc}));
    gas_blob *save = new_blob();
    assert_ok(gas_save_world(world, save));
    world = another_world(NULL);
    assert_ok(gas_load_world(world, save->data, save->size, NULL));
    assert_ok(gas_set_inputs_down(world, hero, NULL, 0));
    assert_int_equal(running(hero, "Beam"), 0);
    assert_string_equal(take_log(GAS_ON(INPUT_RELEASED)), "hero releases fire; hero releases wave");
}

TEST(a_recording_keeps_the_list_as_a_command) {
    begin();
    assert_ok(gas_start_recording(world, NULL));
    press(hero, "fire");
    press(hero, "block");
    assert_ok(gas_set_inputs_down(world, hero, &INPUT("block"), 1));
    advance(0.1);
    assert_int_equal(gas_recording_of(world).saves, 1);
    gas_blob *bytes = new_blob();
    assert_ok(gas_save_recording(world, bytes));
    gas_world *viewer = another_world(NULL);
    gas_replay *replay = gas_replay_open(viewer, bytes->data, bytes->size, NULL);
    assert_ok(gas_replay_step(replay));
    gas_replay_close(replay);
    assert_ok(gas_world_compare(viewer, world));
}

IN_ALL_WEATHERS(a_client_predicts_the_list_and_sends_it) {
    begin();
    serve(NULL);
    player *me = join(sky, hero);
    gas_press(me->world, hero, INPUT("fire"), NULL);
    gas_press(me->world, hero, INPUT("block"), NULL);
    play_for(1);
    assert_ok(gas_set_inputs_down(me->world, hero, &INPUT("block"), 1));
    assert_int_equal(gas_running(me->world, hero, ABILITY("Beam")), 0);
    play_for(1);
    assert_int_equal(running(hero, "Beam"), 0);
    assert_int_equal(running(hero, "Guard"), 1);
}

TEST(a_bad_list_releases_nothing) {
    static const gas_input NONE[GAS_MAX_INPUTS_DOWN + 1];
    begin();
    press(hero, "fire");
    assert_rejected(gas_set_inputs_down(world, hero, NULL, 1), GAS_ERROR_NULL, "inputs");
    assert_rejected(gas_set_inputs_down(world, hero, NONE, 1), GAS_ERROR_ZERO_HANDLE, "input");
    assert_rejected(gas_set_inputs_down(world, hero, NONE, COUNT(NONE)), GAS_ERROR_LIMIT, "256");
}
