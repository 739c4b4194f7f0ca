/* Animators that follow formulas, on a client. */
#include "match.h"

static const char CONTENT[] =
    "tags: [Crouching]\n"
    "attribute_sets: {Stats: {Health: 100, Ammo: {base: 1, audience: owner}}}\n"
    "skeletons: {Rig: {joints: [Root]}}\n"
    "clips: {Idle: {duration: 1}, Low: {duration: 1}}\n"
    "animators:\n"
    "  Biped:\n"
    "    parameters: [Mood, {name: Hurt, value: 100 - Health, half_life: 0.1}]\n"
    "    states: [Idle, Low]\n"
    "    layers: [Idle, Low]\n"
    "    transitions: {to: Low, if: Crouching & Ammo > 0 & Hurt < 1, fade: 0.3, inertial: true}\n"
    "abilities:\n"
    "  Duck: {steps: [{add_tag: Crouching, to: self}, {set_parameter: Mood, to: 3}]}\n";

static const char *state_in(gas_world *side) {
    gas_animation_info info;
    assert_ok(gas_read_animation(side, hero, &info));
    return info.state;
}

IN_ALL_WEATHERS(an_owner_predicts_its_transitions_and_others_are_told_of_them) {
    start(CONTENT);
    gas_set_animator(world, hero, gas_find_animator(defs, "Biped", NULL));
    grant(hero, "Duck");
    serve(NULL);
    player *me = join(sky, hero);
    player *other = join(sky, orc);
    assert_int_equal(ask(me, "Duck", OWNER), 0);
    assert_string_equal(state_in(me->world), "Low");
    assert_true(gas_parameter_of(me->world, hero, "Mood") == 3);
    assert_string_equal(state_in(world), "Idle");
    play_for(2);
    gas_set_base(world, hero, ATTRIBUTE("Health"), 40);
    play_for(3);
    gas_world *const sides[] = {world, me->world, other->world};
    for (size_t i = 0; i < COUNT(sides); i++) {
        assert_string_equal(state_in(sides[i]), "Low");
        assert_true(gas_parameter_of(sides[i], hero, "Hurt") == 60);
    }
}
