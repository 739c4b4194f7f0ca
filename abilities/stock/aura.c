/* Keeps an effect on the actors nearby that meet a condition, the owner too, until it is ended. */
#include "bodies.h"

GAS_DECLARE_NEEDS(aura_needs, (gas_effect, effect), (gas_condition, whom), (gas_number_id, radius),
                  (gas_number_id, interval));

const gas_body_desc GASI_AURA = {
    .name = "stock.Aura",
    .description =
        "Keeps an effect on the actors nearby that meet a condition, the owner too, until it is ended. It scans at each interval, in seconds.",
    .needs = GAS_NEEDS_OF(aura_needs),
    .steps = GAS_STEPS(
        GAS_DO("commit", "all"),
        {GAS_STEP_ACTION, .name = "repeat",
         .options = GAS_OPTIONS({"repeat", "forever"}, {"every", "max(interval, 0.001)"}),
         .steps = GAS_STEPS(GAS_DO("find", "sphere", {"radius", "max(radius, 0)"},
                                   {"condition", "$whom"}, {"with_self", "true"},
                                   {"with_dead", "true"}, {"keep_applied", "$effect"}))})};
