/* Keeps an effect on the actors nearby that meet a condition, the owner too, until it is ended. */
#include "bodies.h"

const gas_body_desc GASI_AURA = {
    .name = "stock.Aura",
    .description =
        "Keeps an effect on the actors nearby that meet a condition, the owner too, until it is ended. It scans at each interval, in seconds.",
    .needs_uses = "effect, condition",
    .needs_numbers = "radius, interval",
    .steps =
        GAS_STEPS(GAS_DO("commit", "all"),
                  {GAS_STEP_ACTION, .name = "repeat",
                   .options = GAS_OPTIONS({"repeat", "forever"}, {"every", "max(interval, 0.001)"}),
                   .steps = GAS_STEPS(GAS_DO("find", "sphere", {"radius", "max(radius, 0)"},
                                             {"condition", "$2"}, {"with_self", "true"},
                                             {"with_dead", "true"}, {"keep_applied", "$1"}))})};
