/* A small game with an action of its own, `say`, which notes a word and perhaps a number. */
#ifndef TEST_ACTIONS_H
#define TEST_ACTIONS_H

#include "../support/stage.h"

#define GAME                                                                                       \
    "tags: [Event.Hit.Hard, Event.Other, State.Wet, State.Calm, Spell.Fire, Data.Amount]\n"        \
    "attribute_sets: {Stats: {Health: 100, Mana: 50, Power: 10, Zero: 0}}\n"

static inline bool say(gas_action *action) {
    const gas_variant number = gas_action_read(action, 1);
    if (number.given)
        note("%s=%g", gas_action_read(action, 0).text, number.number);
    else
        note("%s", gas_action_read(action, 0).text);
    return true;
}

static inline void open_game(void) {
    open_defs(NULL);
    assert_ok(gas_define_action(
        defs, &(gas_action_desc){"say",
                                 GAS_ACTION_OPTIONS({"word", GAS_TYPE_STRING},
                                                    {"n", GAS_TYPE_FLOAT, .fallback = ""}),
                                 say}));
}

#define play(content) (open_game(), start(GAME content))

static inline void hit(gas_actor target, gas_actor source, double amount) {
    assert_ok(
        gas_send_event(world, target, &(gas_event){TAG("Event.Hit"), source, .magnitude = amount}));
}

#endif
