/* The hero and the orc, two apart, with every stock ability defined. */
#ifndef TEST_STOCK_H
#define TEST_STOCK_H

#include "../support/stage.h"

static inline void face_off(void) {
    open_defs(NULL);
    assert_ok(gas_load_content(defs, SOURCE_ROOT "/tests/abilities/stock.yaml", NULL, NULL));
    start("");
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
    place(hero, 0, 0);
    place(orc, 2, 0);
}

#endif
