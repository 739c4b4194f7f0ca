/* The game's calls that start and cancel runs. */
#include "abilities/check.h"
#include "abilities/policies.h"
#include "abilities/specs.h"
#include "world/contexts.h"
#include "world/queue.h"

static const gas_activate_desc DEFAULTS;

const gas_activate_desc *gasi_use_activate_desc(gas_world *world, const gas_activate_desc *desc) {
    if (!desc) return &DEFAULTS;
    if (desc->target.id && desc->targets.count) {
        gasi_fail(world, GAS_ERROR_INVALID, "an activation takes `target` or `targets`, not both");
        return NULL;
    }
    const bool usable = (!desc->target.id || gasi_use_actor(world, desc->target)) &&
                        (!desc->source.id || gasi_use_actor(world, desc->source)) &&
                        (!desc->targets.count || gasi_use_targets(world, desc->targets)) &&
                        (!desc->context || gasi_use_context(world, desc->context));
    return usable ? desc : NULL;
}

GASI_ALWAYS_INLINE bool begin_attempt(gas_world *world, gasi_actor *actor,
                                      const gasi_ability_def *def) {
    return gasi_may_start(world) &&
           gasi_prepare_record(world, actor, GASI_RUNS, &def->def.layouts[GASI_RUN_LAYOUT]) &&
           gasi_begin(world, actor);
}

GASI_ALWAYS_INLINE gas_status end_attempt(gas_world *world, const gasi_ability_def *def,
                                          gas_attempt result, gas_attempt *out) {
    if (out) {
        out->refusals = result.refusals;
        out->run = result.run;
    }
    const gas_status status = gasi_end(world, result.refusals ? GAS_REFUSED : GAS_OK);
    return status == GAS_REFUSED ? gasi_refuse_ability(world, &def->def, result.refusals) : status;
}

GASI_ALWAYS_INLINE gas_attempt try_to_start(gas_world *world, const gasi_attempt attempt) {
    uint32_t refusals = gasi_check_inline(world, attempt, NULL);
    if (!refusals) {
        const gasi_attempt passed = attempt;
        const uint64_t serial = gasi_start_run(world, &passed);
        if (serial) return (gas_attempt){0, {attempt.actor->handle, serial}};
        if (gasi_starts_elsewhere(world, attempt.def)) return (gas_attempt){0};
        refusals = GAS_REFUSED_NOT_GRANTED;
    }
    gasi_announce_refusal(world, attempt.actor, attempt.def, attempt.spec->record.serial,
                          attempt.spec->level, refusals);
    return (gas_attempt){.refusals = refusals};
}

gas_attempt gasi_try(gas_world *world, const gasi_attempt *attempt) {
    return try_to_start(world, *attempt);
}

GASI_COLD static gas_status refuse_ungranted(gas_world *world, gasi_actor *actor,
                                             const gasi_ability_def *def, gas_attempt *out) {
    gasi_announce_refusal(world, actor, def, 0, 0, GAS_REFUSED_NOT_GRANTED);
    return end_attempt(world, def, (gas_attempt){.refusals = GAS_REFUSED_NOT_GRANTED}, out);
}

/* `spec` is NULL if it is not granted. */
GASI_ALWAYS_INLINE gas_status activate(gas_world *world, gasi_actor *actor,
                                       const gasi_ability_def *def, gasi_ability_spec *spec,
                                       const gas_activate_desc *desc, gas_attempt *out) {
    desc = desc ? gasi_use_activate_desc(world, desc) : &DEFAULTS;
    if (!desc || !begin_attempt(world, actor, def)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ACTIVATE, actor->handle, def->def.handle,
                spec ? spec->record.serial : 0, GASI_ATTEMPT_OF(desc));
    if (!spec) return refuse_ungranted(world, actor, def, out);
    return end_attempt(world, def,
                       try_to_start(world, (gasi_attempt){def, actor, spec, desc, NULL}), out);
}

gas_status gas_activate(gas_world *world, gas_actor actor, gas_ability ability,
                        const gas_activate_desc *desc, gas_attempt *attempt) {
    if (attempt) *attempt = (gas_attempt){.refusals = 0};
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_def *def = owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
    if (!def) return gasi_status(world);
    return activate(world, owner, def, gasi_spec_for(world, owner, def->def.id), desc, attempt);
}

gas_status gas_activate_spec(gas_world *world, gas_ability_spec spec, const gas_activate_desc *desc,
                             gas_attempt *attempt) {
    if (attempt) *attempt = (gas_attempt){.refusals = 0};
    gasi_ability_spec *found = gasi_use_spec(world, spec);
    if (!found) return gasi_status(world);
    return activate(world, gasi_owner_of(world, &found->record),
                    gasi_ability_of(world, &found->record), found, desc, attempt);
}

/* Checks a spec that is not in the world, so that a refusal changes nothing. */
static gas_attempt try_once(gas_world *world, gasi_attempt *attempt, double level) {
    const gasi_record_layout *layout = attempt->def->def.layouts;
    gasi_ability_spec *trial = gasi_scratch(world, layout->all.size);
    if (!trial) return (gas_attempt){.refusals = 0};
    memset(trial, 0, layout->all.size);
    gasi_start_record_state(layout, trial);
    trial->record.def = attempt->def->def.id;
    trial->level = level;
    attempt->spec = trial;
    const uint32_t refusals = gasi_check(world, attempt, NULL);
    if (refusals) gasi_announce_refusal(world, attempt->actor, attempt->def, 0, level, refusals);
    const bool starts = !refusals && !gasi_starts_elsewhere(world, attempt->def);
    attempt->spec = !starts ? NULL : gasi_begin_grant(world, attempt->actor, attempt->def, level);
    if (!attempt->spec) return (gas_attempt){.refusals = refusals};
    attempt->spec->lapsing = true;
    gasi_finish_grant(world, attempt->actor, attempt->spec);
    return (gas_attempt){0, {attempt->actor->handle, gasi_start_run(world, attempt)}};
}

gas_status gas_activate_once(gas_world *world, gas_actor actor, gas_ability ability, double level,
                             const gas_activate_desc *desc, gas_attempt *attempt) {
    if (attempt) *attempt = (gas_attempt){.refusals = 0};
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_def *def = owner ? gasi_use_def(world, GAS_KIND_ABILITY, ability.id) : NULL;
    desc = def && gasi_use_number(world, level, "the level") ? gasi_use_activate_desc(world, desc)
                                                             : NULL;
    if (!desc || !gasi_prepare_record(world, owner, GASI_SPECS, def->def.layouts) ||
        !begin_attempt(world, owner, def))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ACTIVATE_ONCE, actor, ability.id, .level = level,
                GASI_ATTEMPT_OF(desc));
    return end_attempt(
        world, def, try_once(world, &(gasi_attempt){def, owner, NULL, desc, NULL}, level), attempt);
}

typedef struct tagged_spec {
    const gas_world *world;
    const gasi_ability_spec *spec;
} tagged_spec;

static bool spec_has(const void *holder, gas_tag range) {
    const tagged_spec *tagged = holder;
    return gasi_spec_has_any(tagged->world, tagged->spec, (gasi_tags){&range, 1});
}

/* A query cannot be sent, so a client makes a command of each spec. The reactions in between may
 * end any of them, and the actor. */
static size_t ask_for_tagged(gas_world *world, gas_actor actor, const gas_query *tags,
                             const gas_activate_desc *desc) {
    const uint64_t newest = gasi_actor_of(world, actor)->serial;
    size_t started = 0;
    uint64_t serial = 0;
    for (const gasi_actor *owner; (owner = gasi_actor_of(world, actor));) {
        const gasi_ability_spec *spec = gasi_record_after(world, owner, GASI_SPECS, serial);
        if (!spec || spec->record.serial > newest) break;
        serial = spec->record.serial;
        if (gasi_query_test(tags, spec_has, &(tagged_spec){world, spec}))
            started +=
                gas_activate_spec(world, (gas_ability_spec){actor, serial}, desc, NULL) == GAS_OK;
    }
    return started;
}

size_t gas_activate_tagged(gas_world *world, gas_actor actor, const gas_query *tags,
                           const gas_activate_desc *desc) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    desc = owner && gasi_use_query(world, tags) ? gasi_use_activate_desc(world, desc) : NULL;
    if (desc && gasi_is_clients_own_call(world)) return ask_for_tagged(world, actor, tags, desc);
    if (!desc || !gasi_may_start(world) || !gasi_begin(world, owner)) return 0;
    GASI_RECORD(world, GASI_DO_ACTIVATE_TAGGED, actor, .query = tags, GASI_ATTEMPT_OF(desc));
    size_t started = 0;
    GASI_EACH(gasi_ability_spec, spec, world, owner, GASI_SPECS)
        if (gasi_query_test(tags, spec_has, &(tagged_spec){world, spec}))
            started += !gasi_try(world, &(gasi_attempt){gasi_ability_of(world, &spec->record),
                                                        owner, spec, desc, NULL})
                            .refusals;
    gasi_end(world, started ? GAS_OK : GAS_REFUSED);
    return started;
}

gas_status gas_cancel_run(gas_world *world, gas_run run) {
    gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    if (!found) return gasi_status(world);
    if (found->declines) return gasi_decline(world, "the run declines to be cancelled");
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)found);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_CANCEL, run.actor,
                gasi_ability_of(world, &found->record)->def.handle, .serial = run.serial);
    const bool allowed = gasi_may_end(world, found);
    if (allowed) gasi_cancel_run(world, owner, found);
    const gas_status status = gasi_end(world, GAS_OK);
    return allowed || status ? status : gasi_decline(world, "a client may not end this ability");
}

static size_t cancel_all(gas_world *world, gasi_actor *owner, uint32_t ability,
                         const gas_query *tags) {
    if (!gasi_begin(world, owner)) return 0;
    if (tags) GASI_RECORD(world, GASI_DO_CANCEL_TAGGED, owner->handle, .query = tags);
    if (!tags)
        GASI_RECORD(world, GASI_DO_CANCEL, owner->handle,
                    .what = gasi_handle_at(world->defs, GAS_KIND_ABILITY, ability));
    size_t ended = 0;
    GASI_EACH(gasi_run, run, world, owner, GASI_RUNS)
        if ((!ability || run->record.def == ability) && gasi_may_end(world, run) &&
            (!tags ||
             gasi_query_test(tags, spec_has, &(tagged_spec){world, gasi_spec_of_run(world, run)})))
            ended += gasi_cancel_run(world, owner, run);
    gasi_end(world, GAS_OK);
    return ended;
}

size_t gas_cancel(gas_world *world, gas_actor actor, gas_ability ability) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    return owner && gasi_use_def(world, GAS_KIND_ABILITY, ability.id)
               ? cancel_all(world, owner, gasi_id_of(ability.id), NULL)
               : 0;
}

size_t gas_cancel_all(gas_world *world, gas_actor actor) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    return owner ? cancel_all(world, owner, 0, NULL) : 0;
}

static size_t ask_to_cancel_tagged(gas_world *world, gas_actor actor, const gas_query *tags) {
    const uint64_t newest = gasi_actor_of(world, actor)->serial;
    size_t ended = 0;
    uint64_t serial = 0;
    for (const gasi_actor *owner; (owner = gasi_actor_of(world, actor));) {
        const gasi_run *run = gasi_record_after(world, owner, GASI_RUNS, serial);
        if (!run || run->record.serial > newest) break;
        serial = run->record.serial;
        if (gasi_query_test(tags, spec_has, &(tagged_spec){world, gasi_spec_of_run(world, run)}))
            ended += gas_cancel_run(world, (gas_run){actor, serial}) == GAS_OK;
    }
    return ended;
}

size_t gas_cancel_tagged(gas_world *world, gas_actor actor, const gas_query *tags) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_query(world, tags)) return 0;
    return gasi_is_clients_own_call(world) ? ask_to_cancel_tagged(world, actor, tags)
                                           : cancel_all(world, owner, 0, tags);
}
