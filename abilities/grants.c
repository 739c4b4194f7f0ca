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
    bool keeps_levels;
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
        if (what == GASI_GRANT && g->keeps_levels) continue;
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
                      def->desc.grants_abilities.count, false},
           what);
}

static void update_set(gas_world *world, gasi_actor *actor, const gasi_granted_set *granted,
                       gasi_granting what) {
    const gasi_ability_set_def *def =
        gasi_def_at(world->defs, GAS_KIND_ABILITY_SET, granted->record.def);
    gasi_application app;
    gasi_start(&app, world, def->levels_effect, actor, actor);
    app.spec.level = granted->level;
    update(&(granter){&app, granted->record.serial, granted->source, def->granted,
                      def->desc.abilities.count, true},
           what);
}

/* The list that granted the spec. False if its granter has gone. */
static bool find_granter(gasi_application *app, const gasi_ability_spec *spec, granter *g) {
    const gas_defs *defs = app->world->defs;
    const gasi_record *effect = gasi_find(app->world, app->target, GASI_EFFECTS, spec->granted_by);
    const gasi_record *set =
        gasi_find(app->world, app->target, GASI_GRANTED_SETS, spec->granted_by);
    *g = (granter){.app = app, .serial = spec->granted_by};
    if (effect) {
        const gasi_effect_def *def = gasi_def_at(defs, GAS_KIND_EFFECT, effect->def);
        g->list = def->granted;
        g->count = def->desc.grants_abilities.count;
    } else if (set) {
        const gasi_ability_set_def *def = gasi_def_at(defs, GAS_KIND_ABILITY_SET, set->def);
        g->list = def->granted;
        g->count = def->desc.abilities.count;
    }
    return effect || set;
}

void gasi_refresh_grants(gas_world *world, gasi_actor *actor) {
    gasi_application app = {.world = world, .target = actor};
    granter g;
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (find_granter(&app, spec, &g) &&
            (spec->granted_as >= g.count || g.list[spec->granted_as].ability != spec->record.def))
            spec->granted_as = UINT32_MAX;
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        if (spec->granted_as != UINT32_MAX || !find_granter(&app, spec, &g)) continue;
        for (uint32_t i = 0; i < g.count && spec->granted_as == UINT32_MAX; i++)
            if (g.list[i].ability == spec->record.def && !find_granted(&g, i)) spec->granted_as = i;
        if (spec->granted_as == UINT32_MAX) gasi_revoke(world, actor, spec, GAS_END_REVOKED);
    }
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS)
        if (gasi_is_active(effect)) gasi_grant_for_effect(world, actor, effect, GASI_GRANT);
    GASI_EACH(gasi_granted_set, granted, world, actor, GASI_GRANTED_SETS)
        update_set(world, actor, granted, GASI_GRANT);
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
    GASI_RECORD(world, GASI_DO_GRANT_SET, actor, set.id, GASI_GRANTING_OF(desc));
    gasi_granted_set *granted =
        gasi_record_create(world, owner, GASI_GRANTED_SETS, &def->def, def->def.layouts);
    const gas_granted_set handle = {actor, granted ? granted->record.serial : 0};
    if (granted) {
        granted->level = level;
        granted->source = desc->source_key;
        apply_effects(world, owner, granted, def->effects, level);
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
