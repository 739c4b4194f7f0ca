/* The player aims, then confirms or cancels. Only a confirmed blast is paid for. */
#include "bodies.h"

GAS_DECLARE_NEEDS(blast_needs, (gas_effect, hit), (gas_condition, whom), (gas_number_id, range),
                  (gas_number_id, radius));

const gas_body_desc GASI_BLAST = {
    .name = "stock.Blast",
    .description =
        "The player aims at an area, and confirms or cancels. A confirmed blast is paid for, and applies the effect to those in it that meet the condition.",
    .needs = GAS_NEEDS_OF(blast_needs),
    .steps =
        GAS_STEPS(GAS_DO("wait_targets", "sphere_at_aim", {"range", "if(range > 0, range, 1e30)"},
                         {"radius", "max(radius, 0)"}, {"condition", "$whom"}),
                  GAS_DO("commit", "all"), GAS_DO("apply", "$hit"))};
