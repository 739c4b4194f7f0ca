/* The player aims, then confirms or cancels. Only a confirmed blast is paid for. */
#include "bodies.h"

enum { BLAST, VICTIMS };
enum { RANGE, RADIUS };

static void explode(gas_activation *act, const gas_task_result *aimed) {
    if (aimed->status != GAS_TASK_COMPLETED) gas_end_cancelled(act);
    if (!gas_commit_or_cancel(act)) return;
    gas_apply_to_targets(act, gas_uses(act, BLAST)->effect);
    gas_end(act);
}

static void aim(gas_activation *act) {
    const gas_targeting area = {GAS_SHAPE_SPHERE_AT_AIM, (float)gas_number(act, RANGE),
                                (float)gas_number(act, RADIUS),
                                .filter = gas_uses(act, VICTIMS)->condition};
    gas_wait_targets(act, &area, GAS_CONFIRM_BY_PLAYER, explode);
}

const gas_body_desc GASI_BLAST = {
    .name = "stock.Blast",
    .description =
        "The player aims at an area, and confirms or cancels. A confirmed blast is paid for, and applies the effect to those in it that meet the condition.",
    .needs_uses = "effect, condition",
    .needs_numbers = "range, radius",
    .activate = aim,
    .callbacks = GAS_CALLBACKS(explode)};
