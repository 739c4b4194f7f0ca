/* Presses and releases. */
#include "abilities/input_triggers.h"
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

static gasi_input_down *inputs_down(const gas_world *world, const gasi_component *component) {
    return gasi_vec_items(&world->heap, &component->down);
}

/* The count of those that are down, if it is not among them. */
static size_t place_among_down(const gas_world *world, const gasi_component *component,
                               uint32_t input) {
    size_t place = 0;
    while (place < component->down.count && inputs_down(world, component)[place].input != input)
        place++;
    return place;
}

static void note_down(gas_world *world, gasi_actor *actor, uint32_t input) {
    gasi_component *component = gasi_edit_component(world, actor);
    if (!component || place_among_down(world, component, input) < component->down.count) return;
    gasi_input_down *added =
        gasi_insert(world, &component->down, component->down.count, sizeof *added);
    if (added) added->input = input;
}

static void note_up(gas_world *world, gasi_actor *actor, uint32_t input) {
    if (!gasi_component_of(world, actor)) return;
    gasi_component *component = gasi_edit_component(world, actor);
    const size_t place = place_among_down(world, component, input);
    if (place < component->down.count)
        gasi_vec_remove(&world->heap, &component->down, place, sizeof(gasi_input_down));
}

static void hold_spec(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec,
                      bool pressed_by_host) {
    if (!spec->held) {
        spec->pressed_at = gasi_clock_now(world, actor, 0);
        spec->pressed_by_host = pressed_by_host;
    }
    spec->held = true;
    gasi_touch(world, actor);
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
    hold_spec(world, attempt->actor, spec, !gasi_client_is_asking(world));
    const bool used = spec->runs ? gasi_raise_press(world, attempt->actor, spec) || told
                                 : !gasi_try(world, attempt).refusals;
    if (used || !attempt->def->input_buffer || !gasi_may_buffer(world, attempt)) return;
    spec->buffered_until = now + attempt->def->input_buffer;
    spec->buffered_target = gasi_first_target(attempt->desc);
    gasi_index_spec(world, attempt->actor, spec);
}

gas_status gas_press(gas_world *world, gas_actor actor, gas_input input,
                     const gas_activate_desc *desc) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    desc = owner && gasi_use_def(world, GAS_KIND_INPUT, input.id)
               ? gasi_use_activate_desc(world, desc)
               : NULL;
    if (!desc || !gasi_may_start(world) || !gasi_begin(world, owner)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_PRESS, actor, input.id, GASI_ATTEMPT_OF(desc));
    const uint32_t id = gasi_id_of(input.id);
    note_down(world, owner, id);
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
    note_up(world, actor, input);
    announce(world, actor, GAS_NOTICE_INPUT_RELEASED, input);
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        if (spec->input != input || !gasi_may_release(world, spec)) continue;
        if (spec->held) gasi_raise_release(world, actor, spec);
        spec->held = false;
        gasi_touch(world, actor);
    }
}

gas_status gas_release(gas_world *world, gas_actor actor, gas_input input) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_def(world, GAS_KIND_INPUT, input.id) || !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_RELEASE, actor, .what = input.id);
    release(world, owner, gasi_id_of(input.id));
    return gasi_end(world, GAS_OK);
}

static bool use_inputs(gas_world *world, const gas_input *inputs, size_t count) {
    if (count > GAS_MAX_INPUTS_DOWN) {
        gasi_fail(world, GAS_ERROR_LIMIT, "the inputs that are down are past the limit of %d",
                  GAS_MAX_INPUTS_DOWN);
        return false;
    }
    if (count && !gasi_use_pointer(world, inputs, "the list of inputs")) return false;
    for (size_t i = 0; i < count; i++)
        if (!gasi_use_def(world, GAS_KIND_INPUT, inputs[i].id)) return false;
    return true;
}

static bool is_listed(const gas_input *inputs, size_t count, uint32_t input) {
    for (size_t i = 0; i < count; i++)
        if (gasi_id_of(inputs[i].id) == input) return true;
    return false;
}

/* In the order pressed. A save of 1.0.0 has only its specs' word for what is held. */
static void release_unlisted(gas_world *world, gasi_actor *actor, const gas_input *inputs,
                             size_t count) {
    const gasi_component *component = gasi_component_of(world, actor);
    for (size_t place = 0; component && place < component->down.count;) {
        const uint32_t input = inputs_down(world, component)[place].input;
        if (is_listed(inputs, count, input))
            place++;
        else
            release(world, actor, input);
    }
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec->held && !is_listed(inputs, count, spec->input) && gasi_may_release(world, spec))
            release(world, actor, spec->input);
}

bool gasi_holds_any_input(const gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = gasi_component_of(world, actor);
    if (component && component->down.count) return true;
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec->held) return true;
    return false;
}

gas_status gas_set_inputs_down(gas_world *world, gas_actor actor, const gas_input *inputs,
                               size_t count) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !use_inputs(world, inputs, count) || !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_INPUTS_DOWN, actor, .inputs = {inputs, count, 0});
    release_unlisted(world, owner, inputs, count);
    for (size_t i = 0; i < count; i++)
        note_down(world, owner, gasi_id_of(inputs[i].id));
    GASI_EACH(gasi_ability_spec, spec, world, owner, GASI_SPECS)
        if (is_listed(inputs, count, spec->input)) hold_spec(world, owner, spec, false);
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_confirm_inputs(gas_world *world, gas_actor actor, gas_input confirm,
                                  gas_input cancel) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_def_or_none(world, GAS_KIND_INPUT, confirm.id) ||
        !gasi_use_def_or_none(world, GAS_KIND_INPUT, cancel.id) || !gasi_begin(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_CONFIRM_INPUTS, actor, confirm.id, .other = cancel.id);
    gasi_component *component = gasi_edit_component(world, owner);
    if (component) {
        component->confirm = gasi_id_of(confirm.id);
        component->cancel = gasi_id_of(cancel.id);
    }
    return gasi_end(world, GAS_OK);
}
