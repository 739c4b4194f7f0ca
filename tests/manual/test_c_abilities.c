#include "manual.h"

#include "c-abilities-1.inc"

TEST(the_flurry_strikes_while_it_is_pressed_and_three_times_at_most) {
    open_defs(&(gas_defs_desc){.strict = true});
    gas_define_body(defs, &FLURRY);
    read_more(STATS);
    load_block("c-abilities-1.yaml");
    start("");
    activate(hero, "Slash", orc);
    advance(0.7);
    assert_true(value(orc, "Health") == 90 && !running(hero, "Slash"));

    activate(hero, "Cleave", orc);
    for (int blow = 1; blow <= 2; blow++) {
        advance(1.7);
        press(hero, "heavy");
        release(hero, "heavy");
    }
    advance(0.8);
    assert_true(value(orc, "Health") == 60 && value(hero, "Mana") == 30 &&
                !running(hero, "Cleave"));
}
