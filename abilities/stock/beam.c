/* While the input is held, each pulse pays the cost and hits the first thing along the aim. */
#include "bodies.h"

#define STOP GAS_STEPS(GAS_DO("stop", ""))
#define PULSE                                                                                      \
    {GAS_STEP_ACTION, .name = "commit", .options = GAS_OPTIONS({"commit", "cost"}),                \
     .otherwise = STOP},                                                                           \
        GAS_DO("find", "ray", {"length", "max(range, 0)"}, {"toward", "aim(self)"},                \
               {"condition", "$2"}, {"with_dead", "true"}, {"limit", "1"}, {"into", "target"}),    \
        GAS_DO("apply", "$1")

const gas_body_desc GASI_BEAM = {
    .name = "stock.Beam",
    .description =
        "While the input is held, each pulse pays the cost and applies the effect to the first actor along the aim that meets the condition. The interval is in seconds.",
    .needs_uses = "effect, condition",
    .needs_numbers = "interval, range",
    .steps = GAS_STEPS(
        PULSE,
        {GAS_STEP_ACTION, .name = "repeat", .options = GAS_OPTIONS({"repeat", "forever"}),
         .steps = GAS_STEPS({GAS_STEP_ACTION, .name = "wait_release",
                             .options = GAS_OPTIONS({"wait_release", "max(interval, 0.001)"}),
                             .then = STOP, .otherwise = GAS_STEPS(PULSE)})}),
    .end = gas_cool_down_at_end};
