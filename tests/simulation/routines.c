#include "routines.h"

/* Says whether the routine goes on. */
static bool do_something(gas_activation *act) {
    gas_world *world = act->world;
    const uint64_t roll = roll_in(world);
    if (is_closing(world)) return false;
    if (ONE_IN(3)) make_move(world, FRESH);
    use_run(act, FRESH);
    if (ONE_IN(3)) gas_remember(act, ANY_ACTOR);
    if (ONE_IN(9)) gas_forget(act);
    if (ONE_IN(4)) gas_retarget(act, &(gas_search){{GAS_SHAPE_SPHERE, 9}, .limit = 2});
    if (ONE_IN(6)) gas_wait_hit(act, ANY_ACTOR, DIE(GAS_DIED + 1), GAS_THEN_END);
    return !ONE_IN(5);
}

static gas_task wait_a_while(gas_activation *act) {
    const uint64_t roll = roll_in(act->world);
    return gas_with_timeout(act, wait_for_anything(act, FRESH), GAS_SECONDS(0.15) * DIE(6));
}

static void wander(gas_activation *act) {
    GAS_BEGIN(act);
    while (do_something(act)) {
        GAS_AWAIT(first, wait_a_while(act));
        if (act->result->status == GAS_TASK_FIRED && gas_task_exists(act->world, act->result->task))
            GAS_AWAIT(again, act->result->task);
    }
    GAS_END_OF(wander, first, again);
}

const gas_routine WANDER = GAS_ROUTINE(wander);
