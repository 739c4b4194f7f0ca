/* Abilities that an effect or an ability set grants. */
#include "abilities/grants.h"

#include "abilities/runs.h"
#include "abilities/specs.h"

#include <math.h>

gasi_ability_spec *gasi_find_granted(const gas_world *world, const gasi_actor *actor,
                                     uint64_t granter, size_t index) {
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec->granted_by == granter && spec->granted_as == index) return spec;
    return NULL;
}

static double level_to_grant(const gasi_granter *g, size_t index) {
    const gasi_term *term = g->list[index].level;
    const double level = term ? gasi_evaluate(g->app, term) : g->app->spec.level;
    if (isfinite(level)) return level;
    gasi_fail(g->app->world, GAS_ERROR_BAD_NUMBER,
              "'%s' grants an ability at a level that is not finite; its own level was used",
              g->app->spec.def->def.name);
    return g->app->spec.level;
}

static bool has_formula(const gasi_granted *granted) {
    return granted->level && !granted->level->constant;
}

void gasi_give_granted_level(const gasi_granter *g, size_t index, gasi_ability_spec *spec) {
    spec->level = level_to_grant(g, index);
    spec->level_worked_out = has_formula(&g->list[index]);
}

void gasi_grant_item(const gasi_granter *g, size_t index) {
    gas_world *world = g->app->world;
    const gasi_granted *granted = &g->list[index];
    gasi_ability_spec *spec = gasi_begin_grant(
        world, g->app->target, gasi_def_at(world->defs, GAS_KIND_ABILITY, granted->ability),
        level_to_grant(g, index));
    if (!spec) return;
    spec->granted_by = g->serial;
    spec->granted_as = (uint32_t)index;
    spec->source = g->source;
    spec->level_worked_out = has_formula(granted);
    if (granted->input) spec->input = granted->input;
    gasi_finish_grant(world, g->app->target, spec);
    gasi_trigger_on_grant(world, g->app->target, spec);
}

static void update(const gasi_granter *g, gasi_granting what) {
    gas_world *world = g->app->world;
    for (size_t i = 0; i < g->count && !world->failed; i++) {
        gasi_ability_spec *spec = gasi_find_granted(world, g->app->target, g->serial, i);
        const gas_on_removal policy = g->list[i].on_removal;
        if (!spec) {
            if (what == GASI_GRANT) gasi_grant_item(g, i);
            continue;
        }
        if (what == GASI_GRANT && g->keeps_levels) continue;
        if (what == GASI_UPDATE_LEVELS && gasi_is_unknown_to(g->app, g->list[i].level)) continue;
        gasi_touch(world, g->app->target);
        if (what != GASI_TAKE_BACK) {
            gasi_give_granted_level(g, i, spec);
            spec->lapsing = false;
        } else if (policy == GAS_REMOVAL_LETS_FINISH && spec->runs) {
            spec->lapsing = true;
        } else if (policy != GAS_REMOVAL_KEEPS) {
            gasi_revoke(world, g->app->target, spec, GAS_END_REVOKED);
        }
    }
}

gasi_granter gasi_effect_as_granter(gasi_application *app, gas_world *world, gasi_actor *actor,
                                    gasi_effect *effect) {
    gasi_view_effect(app, world, actor, effect);
    const gasi_effect_def *def = app->spec.def;
    return (gasi_granter){app, effect->instance.record.serial, .list = def->granted,
                          .count = def->desc.grants_abilities.count};
}

gasi_granter gasi_set_as_granter(gasi_application *app, gas_world *world, gasi_actor *actor,
                                 const gasi_granted_set *granted) {
    const gasi_ability_set_def *def =
        gasi_def_at(world->defs, GAS_KIND_ABILITY_SET, granted->record.def);
    gasi_start(app, world, def->levels_effect, actor, actor);
    app->spec.level = granted->level;
    return (gasi_granter){app,          granted->record.serial,    granted->source,
                          def->granted, def->desc.abilities.count, .keeps_levels = true};
}

void gasi_grant_for_effect(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                           gasi_granting what) {
    gasi_application app;
    const gasi_granter g = gasi_effect_as_granter(&app, world, actor, effect);
    update(&g, what);
}

static void update_set(gas_world *world, gasi_actor *actor, const gasi_granted_set *granted,
                       gasi_granting what) {
    gasi_application app;
    const gasi_granter g = gasi_set_as_granter(&app, world, actor, granted);
    update(&g, what);
}

void gasi_apply_for_set(gas_world *world, gasi_actor *actor, gasi_granted_set *granted,
                        const gasi_def *effect) {
    const gas_effect handle = {effect->handle};
    gas_outcome outcome;
    gas_apply(world, actor->handle, handle,
              &(gas_apply_desc){.level = granted->level, .zero_level = true}, &outcome);
    gasi_lend(world, &granted->lent, outcome.active_effect, handle);
}

gas_granted_set gas_grant_set(gas_world *world, gas_actor actor, gas_ability_set set,
                              const gas_grant_desc *desc) {
    double level;
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_set_def *def =
        owner ? gasi_use_def(world, GAS_KIND_ABILITY_SET, set.id) : NULL;
    desc = def ? gasi_use_grant_desc(world, desc, &level) : NULL;
    if (!desc || !gasi_begin(world, owner)) return (gas_granted_set){{0}, 0};
    GASI_RECORD(world, GASI_DO_GRANT_SET, actor, set.id, GASI_GRANTING_OF(desc));
    gasi_granted_set *granted =
        gasi_record_create(world, owner, GASI_GRANTED_SETS, &def->def, def->def.layouts);
    const gas_granted_set handle = {actor, granted ? granted->record.serial : 0};
    if (granted) {
        granted->level = level;
        granted->source = desc->source_key;
        for (size_t i = 0; i < def->effects.count; i++)
            gasi_apply_for_set(world, owner, granted, def->effects.items[i]);
        update_set(world, owner, granted, GASI_GRANT);
    }
    gasi_end(world, GAS_OK);
    return world->failed ? (gas_granted_set){{0}, 0} : handle;
}

gas_status gas_revoke_set(gas_world *world, gas_granted_set granted) {
    gasi_granted_set *found =
        gasi_use_record(world, GASI_GRANTED_SETS, granted.actor, granted.serial, "granted set");
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)found);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_REVOKE_SET, granted.actor, .serial = granted.serial);
    gasi_record_end(world, owner, GASI_GRANTED_SETS, &found->record);
    update_set(world, owner, found, GASI_TAKE_BACK);
    gasi_take_all_back(world, &found->lent);
    return gasi_end(world, GAS_OK);
}
