#include "abilities/input_triggers.h"

#include "world/timers.h"

static const gasi_trigger_kind KINDS[] = {{"pressed",
                                           "This ability's input has been pressed again.",
                                           GASI_BY_PRESS, .traits = GASI_NEEDS_RUN},
                                          {"released", "This ability's input has been released.",
                                           GASI_BY_RELEASE, .traits = GASI_NEEDS_RUN}};
const gasi_trigger_kinds GASI_INPUT_TRIGGER_KINDS = {KINDS, GASI_COUNT(KINDS)};

static void raise_on_run(gas_world *world, const gasi_actor *actor, gasi_run *run,
                         gasi_trigger_cause cause, gas_time elapsed) {
    const gasi_passing event = {actor->handle, actor->handle, gas_to_seconds(elapsed),
                                .level = run->level};
    gasi_raise_triggers(world, GASI_RUNS, &run->record, cause, &event);
}

bool gasi_raise_press(gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec) {
    if (!gasi_has_trigger(&gasi_ability_of(world, &spec->record)->script, GASI_BY_PRESS))
        return false;
    const gas_time now = gasi_clock_now(world, actor, 0);
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run->spec == spec->record.serial)
            raise_on_run(world, actor, run, GASI_BY_PRESS, now - run->started);
    return true;
}

void gasi_raise_release(gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec) {
    if (!gasi_has_trigger(&gasi_ability_of(world, &spec->record)->script, GASI_BY_RELEASE)) return;
    const gas_time held = gasi_clock_now(world, actor, 0) - spec->pressed_at;
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run->spec == spec->record.serial)
            raise_on_run(world, actor, run, GASI_BY_RELEASE, held);
}

void gasi_raise_early_release(gas_world *world, gasi_actor *actor, gasi_run *run) {
    raise_on_run(world, actor, run, GASI_BY_RELEASE, 0);
}
