#include "abilities/tasks/callbacks.h"

enum { NONE, THEN_END, RESUME_STEPS, FIRST_LISTED };

static void then_end(gas_activation *act, const gas_task_result *result) {
    if (result->status == GAS_TASK_COMPLETED || result->status == GAS_TASK_FIRED)
        gas_end(act);
    else
        gas_end_cancelled(act);
}

bool gasi_use_callback(gas_world *world, const gasi_ability_def *def, gas_callback callback,
                       uint32_t *place) {
    *place = callback == GAS_THEN_END        ? THEN_END
             : callback == gasi_resume_steps ? RESUME_STEPS
                                             : NONE;
    if (*place || !callback) return true;
    const gas_callbacks *listed = &def->code.callbacks;
    for (uint32_t i = 0; i < listed->functions.count; i++) {
        *place = FIRST_LISTED + i;
        if (listed->functions.items[i] == callback) return true;
    }
    gasi_fail(world, GAS_ERROR_UNLISTED_CALLBACK,
              "ability '%s' gave a task a callback that it has not listed; add it to .callbacks = "
              "GAS_CALLBACKS(%.*s%s...)",
              def->def.name, GASI_SHOW(gasi_slice_of(listed->names)),
              listed->functions.count ? ", " : "");
    return false;
}

gas_callback gasi_callback_at(const gasi_ability_def *def, uint32_t place) {
    if (place >= FIRST_LISTED) return def->code.callbacks.functions.items[place - FIRST_LISTED];
    return place == THEN_END ? then_end : place == RESUME_STEPS ? gasi_resume_steps : NULL;
}
