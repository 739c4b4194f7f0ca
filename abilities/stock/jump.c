/* Asks the host to launch the avatar, and ends on landing. The host holds the airborne tag on the
 * actor while it is off the ground, and need answer the request only if it fails. */
#include "bodies.h"

GAS_DECLARE_NEEDS(jump_needs, (gas_tag, request), (gas_tag, airborne), (gas_number_id, speed));

typedef struct launch {
    gas_tag request;
    gas_tag airborne;
    double speed;
} launch;

static gas_status start_landing(gas_task_call *task, const void *arguments) {
    const launch *given = arguments;
    const gas_status status =
        gas_task_watch(task, &(gas_watch){GAS_ON(TAG_REMOVED), .tag = given->airborne});
    return status == GAS_OK ? gas_task_request(task, given->request, given->speed, NULL) : status;
}

/* With no `hear`, the first notice that it watches completes it. */
const gas_task_kind_desc GASI_LANDING = {
    .name = "stock.landing", .start = start_landing, .outlasts_answer = true};

static void jump(gas_activation *act) {
    const jump_needs *my = act->needs;
    const launch given = {my->request, my->airborne, gas_number(act, my->speed)};
    const gas_task_kind landing = gas_uses(act, 0)->task; /* The body's own use. */
    if (gas_commit_or_cancel(act)) gas_start_task(act, landing, &given, GAS_THEN_END);
}

const gas_body_desc GASI_JUMP = {
    .name = "stock.Jump",
    .description =
        "Asks the host to launch the avatar, by a `request` with that tag. It ends on landing, when the host removes the tag `airborne`.",
    .uses = "stock.landing",
    .needs = GAS_NEEDS_OF(jump_needs),
    .activate = jump};
