/* Continuations: an ability's waits and callbacks, as the numbers that state holds, and the names
 * that a save holds. */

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
        *place = FIRST_LISTED + def->wait_count + i;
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
    if (callback < FIRST_LISTED) return gasi_slice_of(OWN_NAMES[callback]);
    const bool is_listed = def && callback - FIRST_LISTED < def->continuation_count;
    return gasi_slice_of(is_listed ? def->continuations[callback - FIRST_LISTED] : "");
}

static bool find_callback(const gasi_place *place, gasi_slice name, uint32_t *callback) {
    const gasi_ability_def *def = ability_of_task(place);
    *callback = NONE;
    if (!def) return true;
    if (gasi_was_stock_callback(def, name)) {
        *callback = RESUME_STEPS;
        return true;
    }
    for (; *callback < FIRST_LISTED + def->continuation_count; ++*callback) {
        if (gasi_slices_equal(name, name_callback(place, *callback))) return true;
    }
    return false;
}

static const gasi_def *scope_of_callback(const gasi_place *place) {
    return (const gasi_def *)ability_of_task(place);
}

const gasi_symbols GASI_CALLBACK_SYMBOLS = {"callback", name_callback, find_callback,
                                            scope_of_callback};

gas_callback gasi_callback_at(const gasi_ability_def *def, uint32_t place) {
    static const gas_callback OWN[FIRST_LISTED] = {NULL, then_end, gasi_resume_steps};
    if (place < FIRST_LISTED) return OWN[place];
    if (place - FIRST_LISTED < def->wait_count) return gasi_resume_routine;
    return def->code.callbacks.functions.items[place - FIRST_LISTED - def->wait_count];
}

void gasi_continue(gasi_activation *act, uint32_t place, gas_task_result *result) {
    if (place >= FIRST_LISTED) {
        result->continuation = place - FIRST_LISTED;
        result->continuation_name = act->def->continuations[result->continuation];
    }
    if (place) gasi_callback_at(act->def, place)(&act->shown, result);
}

/* ---- Choosing one by its place or its name ---- */

/* NULL, with the error set, unless it is a task of the run that has not ended. */
static gasi_task *use_own_task(const gasi_activation *act, gas_task handle, const char *name) {
    gas_world *world = act->shown.world;
    gasi_task *task = gasi_record_of(world, GASI_TASKS, handle.actor, handle.serial);
    const bool is_own =
        task && handle.actor.id == act->shown.actor.id && task->run == act->run->record.serial;
    if (is_own) return task;
    gasi_fail(world, task ? GAS_ERROR_INVALID : GAS_ERROR_STALE_HANDLE,
              "ability '%s' waits at '%s' for a task that %s", act->def->def.name, name,
              task ? "belongs to another run"
                   : "has ended, or never began; ask gas_task_exists first");
    return NULL;
}

gas_task gas_continue_at(gas_activation *shown, gas_task task, size_t continuation) {
    gasi_activation *act = gasi_use_run(shown, "waiting");
    if (!act) return (gas_task){{0}, 0};
    const gasi_ability_def *def = act->def;
    if (continuation >= def->continuation_count) {
        gasi_fail(
            shown->world, GAS_ERROR_UNLISTED_CALLBACK,
            "ability '%s' lists %u waits and callbacks, so none at index %zu; give a function "
            "that waits in line as .routine = GAS_ROUTINE(function)",
            def->def.name, (unsigned)def->continuation_count, continuation);
        return gasi_fail_to_start(shown);
    }
    gasi_task *found = use_own_task(act, task, def->continuations[continuation]);
    if (!found) return gasi_fail_to_start(shown);
    found->callback = FIRST_LISTED + (uint32_t)continuation;
    gasi_touch(shown->world, act->actor);
    act->continued = found;
    return task;
}

gas_task gas_continue_named(gas_activation *shown, gas_task task, const char *name) {
    const gasi_activation *act = gasi_use_run(shown, "waiting");
    if (!act) return (gas_task){{0}, 0};
    if (!gasi_use_pointer(shown->world, name, "the name")) return gasi_fail_to_start(shown);
    const gasi_ability_def *def = act->def;
    for (size_t i = 0; i < def->continuation_count; i++)
        if (strcmp(name, def->continuations[i]) == 0) return gas_continue_at(shown, task, i);

    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    for (size_t i = 0; i < def->continuation_count; i++)
        gasi_nearest_offer(&nearest, def->continuations[i]);
    gasi_fail(shown->world, GAS_ERROR_UNLISTED_CALLBACK,
              "ability '%s' lists no wait or callback named '%.*s'%s", def->def.name,
              GASI_SHOW(gasi_slice_of(name)), gasi_nearest_hint(&nearest).text);
    return gasi_fail_to_start(shown);
}
