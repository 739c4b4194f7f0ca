/* Cast bars. A cast has no state of its own: it is read off the timers of a run's tasks. */
#include "abilities/specs.h"
#include "abilities/tasks/tasks.h"
#include "effects/picking.h"

#include <gaskit/interface.h>

static bool is_of_kind(const gas_world *world, const gasi_task *task, gasi_built_in kind) {
    return &gasi_kind_of(world, task)->def == gasi_built_in_def(world->defs, kind);
}

/* GAS_FOREVER unless it is a delay, or a repeat that has a count or a time-out. */
static gas_time time_to_end(gas_world *world, gasi_actor *actor, gasi_task *task) {
    const bool repeats = is_of_kind(world, task, GASI_TASK_REPEAT);
    if (!repeats && !is_of_kind(world, task, GASI_TASK_DELAY)) return GAS_FOREVER;
    gas_time left = gasi_time_left(world, actor, &task->wake);
    if (left == GAS_FOREVER || task->wake.clock) return left;
    if (repeats) {
        const gas_time rest = gasi_repeat_goes_on_for(gasi_call_of(world, actor, task).shown.state);
        left = rest == GAS_FOREVER ? rest : gasi_retimed(left, GAS_RETIME_BY, rest);
    }
    return gasi_retimed(left, GAS_RETIME_AT_MOST, gasi_time_left(world, actor, &task->timeout));
}

static gas_cast cast_of(gas_world *world, gasi_actor *actor, const gasi_run *run) {
    gas_cast cast = {.left = 0};
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        if (task->run != run->record.serial) continue;
        const gas_time left = time_to_end(world, actor, task);
        if (left == GAS_FOREVER || (cast.run.serial && cast.left <= left)) continue;
        const gas_time elapsed =
            task->wake.clock ? 0 : gasi_clock_now(world, actor, 0) - task->started;
        cast = (gas_cast){.run = {actor->handle, run->record.serial},
                          .ability = {gasi_ability_of(world, &run->record)->def.handle},
                          .elapsed = elapsed > 0 ? elapsed : 0,
                          .left = left,
                          .channel = is_of_kind(world, task, GASI_TASK_REPEAT)};
        cast.progress = left ? (double)cast.elapsed / (double)(cast.elapsed + left) : 1;
    }
    return cast;
}

static bool is_wanted(const gas_world *world, const gasi_run *run, const gas_query *tags) {
    if (tags) return gasi_ability_spec_matches(world, gasi_spec_of_run(world, run), tags);
    const gas_trigger_kind trigger = gasi_ability_of(world, &run->record)->desc.trigger.kind;
    return trigger != GAS_TRIGGER_GRANTED && trigger != GAS_TRIGGER_TAG_PRESENT;
}

gas_cast gas_cast_of(gas_world *world, gas_actor actor, const gas_query *tags) {
    gas_cast newest = {.left = 0};
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || (tags && !gasi_use_query(world, tags))) return newest;
    GASI_EACH(gasi_run, run, world, owner, GASI_RUNS) {
        if (!is_wanted(world, run, tags)) continue;
        const gas_cast cast = cast_of(world, owner, run);
        if (cast.run.serial) newest = cast;
    }
    return newest;
}

gas_cast gas_cast_of_run(gas_world *world, gas_run run) {
    const gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    if (!found) return (gas_cast){.left = 0};
    return cast_of(world, gasi_owner_of(world, &found->record), found);
}
