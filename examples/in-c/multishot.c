/* Multishot: 5 arrows over 40 degrees. Those that one call spawns are a volley, so the arrow's
 * template can say that a target is hit once by them all. */
#include "in-c.h"

GAS_DECLARE_NEEDS(needs, (gas_template, arrow), (gas_number_id, arrows), (gas_number_id, spread));

static void loose(gas_activation *act) {
    const needs *my = act->needs;
    if (!gas_commit_or_cancel(act)) return;
    const int arrows = (int)gas_number(act, my->arrows);
    for (int i = 0; i < arrows; i++) {
        const double across = arrows > 1 ? (double)i / (arrows - 1) - 0.5 : 0;
        const float turn = GAS_DEGREES(gas_number(act, my->spread) * across);
        gas_launch(act, my->arrow, &(gas_move_desc){.speed = 20, .distance = 15, .turn = turn});
    }
}

const gas_body_desc MULTISHOT = {"Fan", .routine = {.function = loose},
                                 .needs = GAS_NEEDS_OF(needs)};
