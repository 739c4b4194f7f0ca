/* While the input is held, each pulse pays the cost and hits the first thing along the aim. */
#include "bodies.h"

GAS_DECLARE_NEEDS(beam_needs, (gas_effect, hit), (gas_condition, whom), (gas_number_id, interval),
                  (gas_number_id, range));

#define STOP GAS_STEPS(GAS_DO("stop", ""))
#define PULSE                                                                                      \
    {GAS_STEP_ACTION, .name = "commit", .options = GAS_OPTIONS({"commit", "cost"}),                \
     .otherwise = STOP},                                                                           \
        GAS_DO("find", "ray", {"length", "max(range, 0)"}, {"toward", "aim(self)"},                \
               {"condition", "$whom"}, {"with_dead", "true"}, {"limit", "1"}, {"into", "target"}), \
        GAS_DO("apply", "$hit")

const gas_body_desc GASI_BEAM = {
    .name = "stock.Beam",
    .description =
        "While the input is held, each pulse pays the cost and applies the effect to the first actor along the aim that meets the condition. The interval is in seconds.",
    .needs = GAS_NEEDS_OF(beam_needs),
    .steps = GAS_STEPS(
        PULSE,
        {GAS_STEP_ACTION, .name = "repeat", .options = GAS_OPTIONS({"repeat", "forever"}),
         .steps = GAS_STEPS({GAS_STEP_ACTION, .name = "wait_release",
                             .options = GAS_OPTIONS({"wait_release", "max(interval, 0.001)"}),
                             .then = STOP, .otherwise = GAS_STEPS(PULSE)})}),
    .end = gas_cool_down_at_end};
