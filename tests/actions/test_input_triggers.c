/* The triggers `pressed` and `released`. */
#include "actions.h"

#define LISTENING(keys)                                                                            \
    "abilities:\n"                                                                                 \
    "  Other: {input: other, steps: stay}\n"                                                       \
    "  A: {input: go, " keys ",\n"                                                                 \
    "    triggers: [{kind: pressed, steps: {say: pressed, n: event.amount}},\n"                    \
    "               {kind: released, steps: {say: released, n: event.amount}}]}\n"

TEST(a_run_hears_its_own_input_while_it_does_other_things) {
    play(LISTENING("steps: {repeat: 2, every: 5, steps: {say: round}}"));
    grant(hero, "A");
    grant(orc, "A");
    grant(hero, "Other");
    press(hero, "go");
    advance(1);
    release(hero, "go");
    assert_notes("round released=1");
    release(hero, "go");
    press(hero, "other");
    release(hero, "other");
    release(orc, "go");
    assert_notes("");
    advance(2);
    press(hero, "go");
    advance(0.5);
    release(hero, "go");
    advance(2);
    assert_notes("pressed=3 released=0.5 round");
}

TEST(the_press_that_turns_a_toggle_off_is_not_buffered_to_turn_it_on_again) {
    play("abilities: {A: {input: go, input_buffer: 1, until: pressed, finally: {say: off}}}");
    grant(hero, "A");
    press(hero, "go");
    assert_int_equal(running(hero, "A"), 1);
    press(hero, "go");
    advance(2);
    assert_notes("off");
    assert_int_equal(running(hero, "A"), 0);
}

TEST(a_tap_that_was_buffered_pays_and_then_is_released) {
    play(LISTENING("input_buffer: 1, blocked_by: State.Wet, cost: {Mana: 5}, until: released,\n"
                   "  steps: [{say: mana, n: Mana}, stay]"));
    grant(hero, "A");
    assert_ok(gas_add_tag(world, hero, TAG("State.Wet")));
    press(hero, "go");
    release(hero, "go");
    assert_ok(gas_remove_tag(world, hero, TAG("State.Wet")));
    assert_notes("mana=45 released=0");
    assert_int_equal(running(hero, "A"), 0);
}

TEST(binding_a_held_ability_to_another_input_releases_it) {
    play(LISTENING("steps: stay"));
    const gas_ability_spec spec = grant(hero, "A");
    press(hero, "go");
    advance(2);
    assert_ok(gas_set_spec_input(world, spec, INPUT("other")));
    press(hero, "go");
    assert_notes("released=2");
    press(hero, "other");
    assert_notes("pressed=2");
}

TEST(each_run_of_the_ability_hears_the_press) {
    play(LISTENING("instancing: per_execution, steps: stay"));
    grant(hero, "A");
    press(hero, "go");
    advance(1);
    activate(hero, "A", orc);
    press(hero, "go");
    assert_notes("pressed=1 pressed=0");
}

TEST(a_save_keeps_how_long_the_input_has_been_held) {
    play(LISTENING("steps: stay"));
    grant(hero, "A");
    press(hero, "go");
    advance(1);
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    release(hero, "go");
    const gas_status status = gas_load_world(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    assert_ok(status);
    advance(1);
    release(hero, "go");
    assert_notes("released=1 released=2");
}
