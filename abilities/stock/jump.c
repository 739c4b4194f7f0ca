/* Asks the host to launch the avatar, and ends on landing. The host holds the airborne tag on the
 * actor while it is off the ground, and may answer the request as failed. */
#include "bodies.h"

enum { LANDING, LAUNCH, AIRBORNE };
enum { SPEED };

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
const gas_task_kind_desc GASI_LANDING = {.name = "stock.landing", .start = start_landing};

static void jump(gas_activation *act) {
    const launch given = {gas_uses(act, LAUNCH)->tag, gas_uses(act, AIRBORNE)->tag,
                          gas_number(act, SPEED)};
    if (gas_commit_or_cancel(act))
        gas_start_task(act, gas_uses(act, LANDING)->task, &given, GAS_THEN_END);
}

const gas_body_desc GASI_JUMP = {
    .name = "stock.Jump",
    .description =
        "Asks the host to launch the avatar, by a request with the first tag. It ends on landing, when the host removes the second.",
    .uses = "stock.landing",
    .needs_uses = "tag, tag",
    .needs_numbers = "speed",
    .activate = jump};
