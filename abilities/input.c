/* Presses and releases. */
#include "abilities/policies.h"
#include "abilities/specs.h"
#include "abilities/tasks/tasks.h"
#include "world/queue.h"

static void announce(gas_world *world, gasi_actor *actor, gas_notice_kind kind, uint32_t input) {
    gas_notice *notice = gasi_notice(world, actor, kind);
    if (!notice) return;
    notice->input.id = gasi_handle_at(world->defs, GAS_KIND_INPUT, input);
    gasi_announce(world, actor, notice, NULL);
}

/* Says whether a task takes the press as `role`, which is Confirm or Cancel. */
static bool taken_as(gas_world *world, gasi_actor *actor, uint32_t input, gasi_built_in role) {
    const gasi_component *component = gasi_component_of(world, actor);
    const uint32_t standard = gasi_built_in_def(world->defs, role)->id;
    const uint32_t bound = !component             ? 0
                           : role == GASI_CONFIRM ? component->confirm
                                                  : component->cancel;
    if (input != standard && input != bound) return false;
    GASI_EACH(gasi_task, task, world, actor, GASI_TASKS) {
        if (task->ending || !(task->awaits >> role & 1)) continue;
        announce(world, actor, GAS_NOTICE_INPUT_PRESSED, standard);
        /* No spec gets this press, so none may think that its next one was taken. */
        GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
            spec->told = false;
        return true;
    }
    return false;
}

static void press_spec(gas_world *world, const gasi_attempt *attempt) {
    gasi_ability_spec *spec = attempt->spec;
    const gas_time now = gasi_clock_now(world, attempt->actor, 0);
    const bool told = spec->told;
    spec->told = false;
    if (!spec->held) spec->pressed_at = now;
    spec->held = true;
    gasi_touch_record(world, attempt->actor, &spec->record);
    const bool used = spec->runs ? told : !gasi_try(world, attempt).refusals;
    if (used || !attempt->def->input_buffer || !gasi_may_buffer(world, attempt)) return;
    spec->buffered_until = now + attempt->def->input_buffer;
    spec->buffered_target = gasi_first_target(attempt->desc);
    gasi_index_spec(world, attempt->actor, spec);
}

gas_status gas_press_sized(gas_world *world, gas_actor actor, gas_input input,
                           const gas_activate_desc *desc, size_t size) {
    gas_activate_desc spare;
    gasi_actor *owner = gasi_use_actor(world, actor);
    desc = owner && gasi_use_def(world, GAS_KIND_INPUT, input.id)
               ? gasi_use_activate_desc(world, &spare, desc, size)
               : NULL;
    if (!desc || !gasi_may_start(world) || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_JOURNAL(world, GASI_DO_PRESS, actor, input.id, GASI_ATTEMPT_OF(desc));
    const uint32_t id = gasi_id_of(input.id);
    if (taken_as(world, owner, id, GASI_CONFIRM) || taken_as(world, owner, id, GASI_CANCEL))
        return gasi_end(world, GAS_OK);
    announce(world, owner, GAS_NOTICE_INPUT_PRESSED, id);
    GASI_EACH(gasi_ability_spec, spec, world, owner, GASI_SPECS)
        if (spec->input == id)
            press_spec(world, &(gasi_attempt){gasi_ability_of(world, &spec->record), owner, spec,
                                              desc, NULL});
    return gasi_end(world, GAS_OK);
}

static void release(gas_world *world, gasi_actor *actor, uint32_t input) {
    announce(world, actor, GAS_NOTICE_INPUT_RELEASED, input);
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        if (spec->input != input) continue;
        spec->held = false;
        gasi_touch_record(world, actor, &spec->record);
    }
}

gas_status gas_release(gas_world *world, gas_actor actor, gas_input input) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_def(world, GAS_KIND_INPUT, input.id) || !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_JOURNAL(world, GASI_DO_RELEASE, actor, .what = input.id);
    release(world, owner, gasi_id_of(input.id));
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_confirm_inputs(gas_world *world, gas_actor actor, gas_input confirm,
                                  gas_input cancel) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_def_or_none(world, GAS_KIND_INPUT, confirm.id) ||
        !gasi_use_def_or_none(world, GAS_KIND_INPUT, cancel.id) || !gasi_begin(world, owner))
        return gasi_status(world);
    gasi_component *component = gasi_edit_component(world, owner);
    if (component) {
        component->confirm = gasi_id_of(confirm.id);
        component->cancel = gasi_id_of(cancel.id);
    }
    return gasi_end(world, GAS_OK);
}
