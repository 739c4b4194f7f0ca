/* The player aims, then confirms or cancels. Only a confirmed blast is paid for. */
#include "bodies.h"

const gas_body_desc GASI_BLAST = {
    .name = "stock.Blast",
    .description =
        "The player aims at an area, and confirms or cancels. A confirmed blast is paid for, and applies the effect to those in it that meet the condition.",
    .needs_uses = "effect, condition",
    .needs_numbers = "range, radius",
    .steps = GAS_STEPS(GAS_DO("wait_targets", "sphere_at_aim", {"range", "max(range, 0)"},
                              {"radius", "max(radius, 0)"}, {"condition", "$2"}),
                       GAS_DO("commit", "all"), GAS_DO("apply", "$1"))};
