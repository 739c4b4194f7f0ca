#include "abilities/specs.h"

#include "abilities/charges.h"
#include "abilities/runs.h"
#include "effects/apply.h"
#include "world/contexts.h"

gasi_ability_spec *gasi_begin_grant(gas_world *world, gasi_actor *actor,
                                    const gasi_ability_def *def, double level) {
    gasi_ability_spec *spec =
        gasi_record_create(world, actor, GASI_SPECS, &def->def, def->def.layouts);
    if (!spec) return NULL;
    spec->level = level;
    spec->input = def->input;
    return spec;
}

void gasi_finish_grant(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec) {
    gasi_index_spec(world, actor, spec);
    gasi_announce_ability(world, actor, GAS_NOTICE_ABILITY_GRANTED,
                          gasi_ability_of(world, &spec->record), spec->record.serial, spec->level,
                          0);
    gasi_tell_of_charges(world, actor, gasi_ability_of(world, &spec->record));
}

void gasi_end_runs_of(gas_world *world, gasi_actor *actor, const gasi_ability_spec *spec,
                      gas_end_reason reason) {
    GASI_EACH(gasi_run, run, world, actor, GASI_RUNS)
        if (run->spec == spec->record.serial) gasi_end_run(world, actor, run, reason);
}

void gasi_revoke(gas_world *world, gasi_actor *actor, gasi_ability_spec *spec,
                 gas_end_reason reason) {
    if (!gasi_is_live(&spec->record)) return;
    gasi_record_end(world, actor, GASI_SPECS, &spec->record);
    if (spec->runs) gasi_end_runs_of(world, actor, spec, reason);
    gasi_announce_ability(world, actor, GAS_NOTICE_ABILITY_REVOKED,
                          gasi_ability_of(world, &spec->record), spec->record.serial, spec->level,
                          0);
    gasi_tell_of_charges(world, actor, gasi_ability_of(world, &spec->record));
}

gasi_ability_spec *gasi_use_spec(gas_world *world, gas_ability_spec spec) {
    return gasi_use_record(world, GASI_SPECS, spec.actor, spec.serial, "ability spec");
}

const gas_grant_desc *gasi_use_grant_desc(gas_world *world, const gas_grant_desc *desc,
                                          double *level) {
    static const gas_grant_desc DEFAULTS;
    if (!desc) desc = &DEFAULTS;
    const bool usable = gasi_use_level(world, desc->level, desc->zero_level, level) &&
                        gasi_use_def_or_none(world, GAS_KIND_INPUT, desc->input.id) &&
                        gasi_use_container(world, desc->tags);
    return usable ? desc : NULL;
}

gas_ability_spec gas_grant(gas_world *world, gas_actor actor, gas_ability ability,
                           const gas_grant_desc *desc) {
    double level;
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_def *def = owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
    desc = def ? gasi_use_grant_desc(world, desc, &level) : NULL;
    if (!desc || !gasi_prepare_record(world, owner, GASI_SPECS, def->def.layouts) ||
        !gasi_begin(world, owner))
        return (gas_ability_spec){{0}, 0};
    GASI_RECORD(world, GASI_DO_GRANT, actor, ability.id, GASI_GRANTING_OF(desc));
    gasi_ability_spec *spec = gasi_begin_grant(world, owner, def, level);
    const gas_ability_spec handle = {actor, spec ? spec->record.serial : 0};
    if (spec) {
        spec->source = desc->source_key;
        if (desc->input.id) spec->input = gasi_id_of(desc->input.id);
        gasi_store_tags(world, &spec->tags, desc->tags);
        gasi_finish_grant(world, owner, spec);
        gasi_trigger_on_grant(world, owner, spec);
    }
    gasi_end(world, GAS_OK);
    return world->failed ? (gas_ability_spec){{0}, 0} : handle;
}

gas_status gas_revoke(gas_world *world, gas_ability_spec spec) {
    gasi_ability_spec *found = gasi_use_spec(world, spec);
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)found);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REVOKE, spec.actor, .serial = spec.serial);
    gasi_revoke(world, owner, found, GAS_END_REVOKED);
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_spec_level(gas_world *world, gas_ability_spec spec, double level) {
    gasi_ability_spec *found = gasi_use_spec(world, spec);
    if (!found || !gasi_use_number(world, level, "the level") ||
        !gasi_begin_on(world, &found->record))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_SPEC_LEVEL, spec.actor, .serial = spec.serial, .level = level);
    found->level = level;
    found->level_worked_out = false;
    gasi_tell_of_charges(world, gasi_owner_of(world, &found->record),
                         gasi_ability_of(world, &found->record));
    return gasi_end(world, GAS_OK);
}

gas_status gas_set_spec_input(gas_world *world, gas_ability_spec spec, gas_input input) {
    gasi_ability_spec *found = gasi_use_spec(world, spec);
    gasi_actor *owner = found && gasi_use_def_or_none(world, GAS_KIND_INPUT, input.id)
                            ? gasi_begin_on(world, &found->record)
                            : NULL;
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SET_SPEC_INPUT, spec.actor, input.id, .serial = spec.serial);
    if (found->held && found->input != gasi_id_of(input.id)) gasi_let_go(world, owner, found);
    found->input = gasi_id_of(input.id);
    return gasi_end(world, GAS_OK);
}

typedef struct tagged_spec {
    const gas_world *world;
    const gasi_ability_spec *spec;
} tagged_spec;

static bool spec_has(const void *holder, gas_tag range) {
    const tagged_spec *tagged = holder;
    return gasi_ability_spec_has_any(tagged->world, tagged->spec, (gasi_tags){&range, 1});
}

bool gasi_ability_spec_matches(const gas_world *world, const gasi_ability_spec *spec,
                               const gas_query *tags) {
    return gasi_query_test(tags, spec_has, &(tagged_spec){world, spec});
}
