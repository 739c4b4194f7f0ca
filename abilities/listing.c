/* Listing and reading specs, runs and granted sets. */
#include "abilities/specs.h"
#include "actions/traces.h"

#include <gaskit/explain.h>

static const gasi_actor *use_list(gas_world *world, gas_actor actor, unsigned list, uint64_t def) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    return owner && gasi_use_def_or_none(world, world->defs->lists[list]->kind, def) ? owner : NULL;
}

GASI_ALWAYS_INLINE uint64_t next_serial(gas_world *world, gas_actor actor, unsigned list,
                                        uint64_t def, uint64_t serial) {
    const gasi_actor *owner = use_list(world, actor, list, def);
    if (!owner || serial >= owner->serial || !gasi_count(world, owner, list)) return 0;
    for (const gasi_record *next; (next = gasi_record_after(world, owner, list, serial));) {
        serial = next->serial;
        if (!def || next->def == gasi_id_of(def)) return serial;
    }
    return 0;
}

static gas_actor if_found(gas_actor actor, uint64_t serial) {
    return serial ? actor : (gas_actor){0};
}

gas_ability_spec gas_next_spec(gas_world *world, gas_actor actor, gas_ability ability,
                               gas_ability_spec after) {
    const uint64_t serial = next_serial(world, actor, GASI_SPECS, ability.id, after.serial);
    return (gas_ability_spec){if_found(actor, serial), serial};
}

gas_run gas_next_run(gas_world *world, gas_actor actor, gas_ability ability, gas_run after) {
    const uint64_t serial = next_serial(world, actor, GASI_RUNS, ability.id, after.serial);
    return (gas_run){if_found(actor, serial), serial};
}

gas_granted_set gas_next_granted_set(gas_world *world, gas_actor actor, gas_ability_set set,
                                     gas_granted_set after) {
    const uint64_t serial = next_serial(world, actor, GASI_GRANTED_SETS, set.id, after.serial);
    return (gas_granted_set){if_found(actor, serial), serial};
}

gas_task gas_next_task(gas_world *world, gas_actor actor, gas_task after) {
    const uint64_t serial = next_serial(world, actor, GASI_TASKS, 0, after.serial);
    return (gas_task){if_found(actor, serial), serial};
}

gas_ability_spec gas_find_spec(gas_world *world, gas_actor actor, gas_ability ability) {
    const gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_def *def = owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
    const gasi_ability_spec *spec = def ? gasi_spec_for(world, owner, def->id) : NULL;
    return spec ? (gas_ability_spec){actor, spec->record.serial} : (gas_ability_spec){{0}, 0};
}

static size_t count_of(gas_world *world, gas_actor actor, unsigned list, gas_ability ability) {
    const gasi_actor *owner = use_list(world, actor, list, ability.id);
    size_t count = 0;
    for (size_t i = 0; owner && i < gasi_count(world, owner, list); i++)
        count += !ability.id ||
                 ((gasi_entry *)gasi_rows(world, owner, list))[i].def == gasi_id_of(ability.id);
    return count;
}

size_t gas_granted(gas_world *world, gas_actor actor, gas_ability ability) {
    return count_of(world, actor, GASI_SPECS, ability);
}

size_t gas_running(gas_world *world, gas_actor actor, gas_ability ability) {
    return count_of(world, actor, GASI_RUNS, ability);
}

bool gas_spec_exists(const gas_world *world, gas_ability_spec spec) {
    return gasi_record_of(world, GASI_SPECS, spec.actor, spec.serial);
}

bool gas_run_exists(const gas_world *world, gas_run run) {
    return gasi_record_of(world, GASI_RUNS, run.actor, run.serial);
}

/* The serial of what granted it, if that is in this list. Otherwise 0. */
static uint64_t granter_in(const gas_world *world, const gasi_ability_spec *spec, unsigned list) {
    const gasi_actor *owner = gasi_owner_of(world, &spec->record);
    return gasi_find(world, owner, list, spec->granted_by) ? spec->granted_by : 0;
}

gas_status gas_read_spec(gas_world *world, gas_ability_spec spec, gas_spec_info *info) {
    const gasi_ability_spec *found = gasi_use_spec(world, spec);
    if (!gasi_use_output(world, found, info, sizeof *info)) return gasi_status(world);
    const gasi_def *def = &gasi_ability_of(world, &found->record)->def;
    const gasi_tags tags = gasi_extra_tags(world, found);
    const uint64_t effect = granter_in(world, found, GASI_EFFECTS);
    const uint64_t set = granter_in(world, found, GASI_GRANTED_SETS);
    const gas_spec_info ours = {
        .ability = {def->handle},
        .level = found->level,
        .input = {gasi_handle_at(world->defs, GAS_KIND_INPUT, found->input)},
        .source_key = found->source,
        .runs = found->runs,
        .held = found->held,
        .lapsing = found->lapsing,
        .state = gasi_state_of(def->layouts, &found->record),
        .tags = tags.items,
        .tag_count = tags.count,
        .granting_effect = {if_found(spec.actor, effect), effect},
        .granting_set = {if_found(spec.actor, set), set}};
    *info = ours;
    return GAS_OK;
}

gas_status gas_read_run(gas_world *world, gas_run run, gas_run_info *info) {
    const gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    if (!gasi_use_output(world, found, info, sizeof *info)) return gasi_status(world);
    const gasi_def *def = &gasi_ability_of(world, &found->record)->def;
    const void *own_state = gasi_state_of(&def->layouts[GASI_RUN_LAYOUT], &found->record);
    const gas_run_info ours = {
        .ability = {def->handle},
        .spec = {run.actor, found->spec},
        .level = found->level,
        .target = found->target,
        .elapsed = gasi_clock_now(world, gasi_owner_of(world, &found->record), 0) - found->started,
        .committed = found->committed,
        .cancellable = !found->declines,
        .state = own_state ? own_state
                           : gasi_state_of(def->layouts, &gasi_spec_of_run(world, found)->record)};
    *info = ours;
    return GAS_OK;
}

size_t gas_explain_run(gas_world *world, gas_run run, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    const gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    if (!found) return 0;
    const gasi_ability_def *def = gasi_ability_of(world, &found->record);
    gasi_write(&writer, "%s", def->def.name);
    gasi_write_variables(&writer, world, GASI_RUNS, &found->record);
    if (!found->step || found->step > def->body.count) return writer.length;
    const gasi_step *step = &def->body.items[found->step - 1];
    /* A step that the compiler has added, such as a loop's wait, has no words. */
    gasi_writer words = gasi_writer_on(NULL, 0);
    gasi_write_step(&words, step, NULL);
    if (words.length) gasi_write(&writer, ", at ");
    gasi_write_step(&writer, step, NULL);
    return writer.length;
}
