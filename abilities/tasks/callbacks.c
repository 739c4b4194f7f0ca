/* Callbacks as the numbers that state holds, and the names that a save holds. */

#include "abilities/loading.h"
#include "abilities/tasks/tasks.h"

enum { NONE, THEN_END, RESUME_STEPS, FIRST_LISTED };

static const char *const OWN_NAMES[FIRST_LISTED] = {"", "\"then_end\"", "\"steps\""};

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

bool gasi_is_task_of_action(const gas_world *world, const gasi_actor *actor,
                            const gasi_task *task) {
    return task->callback == RESUME_STEPS || gasi_node_wait_of(world, actor, task);
}

/* NULL if its run is gone. */
static const gasi_ability_def *ability_of_task(const gasi_place *place) {
    const gasi_run *run = gasi_run_of(place->world, place->actor, (const gasi_task *)place->record);
    return run ? gasi_ability_of(place->world, &run->record) : NULL;
}

static gasi_slice name_callback(const gasi_place *place, uint32_t callback) {
    const gasi_ability_def *def = ability_of_task(place);
    gasi_slice name = gasi_slice_of(callback < FIRST_LISTED ? OWN_NAMES[callback] : "");
    gasi_slice list = gasi_list_of(def ? def->code.callbacks.names : NULL);
    while (callback-- >= FIRST_LISTED && gasi_list_next(&list, &name)) {
    }
    return name;
}

static bool find_callback(const gasi_place *place, gasi_slice name, uint32_t *callback) {
    const gasi_ability_def *def = ability_of_task(place);
    *callback = RESUME_STEPS;
    if (def && gasi_was_stock_callback(def, name)) return true;
    for (*callback = NONE; def && !gasi_slice_is(name, OWN_NAMES[*callback]);) {
        if (++*callback < FIRST_LISTED) continue;
        for (gasi_slice list = gasi_list_of(def->code.callbacks.names), listed;
             gasi_list_next(&list, &listed); ++*callback)
            if (gasi_slices_equal(name, listed)) return true;
        return false;
    }
    return true;
}

static const gasi_def *scope_of_callback(const gasi_place *place) {
    return (const gasi_def *)ability_of_task(place);
}

const gasi_symbols GASI_CALLBACK_SYMBOLS = {"callback", name_callback, find_callback,
                                            scope_of_callback};

gas_callback gasi_callback_at(const gasi_ability_def *def, uint32_t place) {
    if (place >= FIRST_LISTED) return def->code.callbacks.functions.items[place - FIRST_LISTED];
    return place == THEN_END ? then_end : place == RESUME_STEPS ? gasi_resume_steps : NULL;
}
