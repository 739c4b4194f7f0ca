/* Abilities that an effect or an ability set grants. */
#include "abilities/runs.h"
#include "abilities/specs.h"

#include <math.h>

typedef struct granter {
    gasi_application *app; /* Gives the levels, and the actor as its target. */
    uint64_t serial;
    uint64_t source;
    const gasi_granted *list;
    size_t count;
} granter;

static gasi_ability_spec *find_granted(const granter *g, size_t index) {
    GASI_EACH(gasi_ability_spec, spec, g->app->world, g->app->target, GASI_SPECS)
        if (spec->granted_by == g->serial && spec->granted_as == index) return spec;
    return NULL;
}

static double level_of(const granter *g, size_t index) {
    const gasi_term *term = g->list[index].level;
    const double level = term ? gasi_evaluate(g->app, term) : g->app->spec.level;
    if (isfinite(level)) return level;
    gasi_fail(g->app->world, GAS_ERROR_BAD_NUMBER,
              "'%s' grants an ability at a level that is not finite; its own level was used",
              g->app->spec.def->def.name);
    return g->app->spec.level;
}

static void grant(const granter *g, size_t index) {
    gas_world *world = g->app->world;
    const gasi_granted *granted = &g->list[index];
    gasi_ability_spec *spec = gasi_begin_grant(
        world, g->app->target, gasi_def_at(world->defs, GAS_KIND_ABILITY, granted->ability),
        level_of(g, index));
    if (!spec) return;
    spec->granted_by = g->serial;
    spec->granted_as = (uint32_t)index;
    spec->source = g->source;
    if (granted->input) spec->input = granted->input;
    gasi_finish_grant(world, g->app->target, spec);
    gasi_trigger_on_grant(world, g->app->target, spec);
}

static void update(const granter *g, gasi_granting what) {
    gas_world *world = g->app->world;
    for (size_t i = 0; i < g->count && !world->failed; i++) {
        gasi_ability_spec *spec = find_granted(g, i);
        const gas_on_removal policy = g->list[i].on_removal;
        if (!spec) {
            if (what == GASI_GRANT) grant(g, i);
            continue;
        }
        gasi_touch_record(world, g->app->target, &spec->record);
        if (what != GASI_TAKE_BACK) {
            spec->level = level_of(g, i);
            spec->lapsing = false;
        } else if (policy == GAS_REMOVAL_LETS_FINISH && spec->runs) {
            spec->lapsing = true;
        } else if (policy != GAS_REMOVAL_KEEPS) {
            gasi_revoke(world, g->app->target, spec, GAS_END_REVOKED);
        }
    }
}

void gasi_grant_for_effect(gas_world *world, gasi_actor *actor, gasi_effect *effect,
                           gasi_granting what) {
    gasi_application app;
    gasi_view_effect(&app, world, actor, effect);
    const gasi_effect_def *def = app.spec.def;
    update(&(granter){&app, effect->instance.record.serial, 0, def->granted,
                      def->desc.grants_abilities.count},
           what);
}

static void update_set(gas_world *world, gasi_actor *actor, const gasi_granted_set *granted,
                       double level, uint64_t source, gasi_granting what) {
    const gasi_ability_set_def *def =
        gasi_def_at(world->defs, GAS_KIND_ABILITY_SET, granted->record.def);
    gasi_application app;
    gasi_start(&app, world, def->levels_effect, actor, actor);
    app.spec.level = level;
    update(
        &(granter){&app, granted->record.serial, source, def->granted, def->desc.abilities.count},
        what);
}

static void apply_effects(gas_world *world, gasi_actor *actor, gasi_granted_set *granted,
                          gasi_def_list effects, double level) {
    for (size_t i = 0; i < effects.count; i++) {
        const gas_effect effect = {effects.items[i]->handle};
        gas_outcome outcome;
        gas_apply(world, actor->handle, effect,
                  &(gas_apply_desc){.level = level, .zero_level = true}, &outcome);
        gasi_lend(world, &granted->lent, &outcome, effect);
    }
}

gas_granted_set gas_grant_set_sized(gas_world *world, gas_actor actor, gas_ability_set set,
                                    const gas_grant_desc *desc, size_t size) {
    gas_grant_desc spare;
    double level;
    gasi_actor *owner = gasi_use_actor(world, actor);
    const gasi_ability_set_def *def =
        owner ? gasi_use_def(world, GAS_KIND_ABILITY_SET, set.id) : NULL;
    desc = def ? gasi_use_grant_desc(world, &spare, desc, size, &level) : NULL;
    if (!desc || !gasi_begin(world, owner)) return (gas_granted_set){{0}, 0};
    gasi_granted_set *granted =
        gasi_record_create(world, owner, GASI_GRANTED_SETS, &def->def, def->def.layouts);
    const gas_granted_set handle = {actor, granted ? granted->record.serial : 0};
    if (granted) {
        apply_effects(world, owner, granted, def->effects, level);
        update_set(world, owner, granted, level, desc->source, GASI_GRANT);
    }
    gasi_end(world, GAS_OK);
    return world->failed ? (gas_granted_set){{0}, 0} : handle;
}

gas_status gas_revoke_set(gas_world *world, gas_granted_set granted) {
    gasi_granted_set *found =
        gasi_use_record(world, GASI_GRANTED_SETS, granted.actor, granted.serial, "granted set");
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)found);
    if (!owner) return gasi_status(world);
    gasi_record_end(world, owner, GASI_GRANTED_SETS, &found->record);
    update_set(world, owner, found, 0, 0, GASI_TAKE_BACK);
    gasi_take_all_back(world, &found->lent);
    return gasi_end(world, GAS_OK);
}
