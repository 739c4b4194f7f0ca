/* Bringing what effects and ability sets have granted up to date with a patch. Only what the patch
 * has changed is touched, so whatever play has revoked, levelled, rebound or dispelled stays so. */
#include "abilities/grants.h"
#include "abilities/loading.h"
#include "abilities/runs.h"
#include "abilities/specs.h"
#include "effects/loading.h"
#include "world/outlines.h"
#include "world/redirects.h"

#define UNLISTED UINT32_MAX

/* Stand in an outline for a level that is no constant. Neither is the bits of a finite number. */
#define GRANTERS_LEVEL UINT64_MAX
#define VARYING_LEVEL (UINT64_MAX - 1)

typedef struct granted_list {
    const gasi_def *def;
    const gasi_granted *items;
    size_t count;
} granted_list;

static granted_list list_of(const gasi_def *def) {
    if (def->kind == GAS_KIND_EFFECT) {
        const gasi_effect_def *effect = (const gasi_effect_def *)def;
        return (granted_list){def, effect->granted, effect->desc.grants_abilities.count};
    }
    const gasi_ability_set_def *set = (const gasi_ability_set_def *)def;
    return (granted_list){def, set->granted, set->desc.abilities.count};
}

static uint64_t level_bits(const gasi_term *level) {
    if (!level) return GRANTERS_LEVEL;
    return level->constant ? gasi_read_bits(&level->value, sizeof level->value) : VARYING_LEVEL;
}

void gasi_outline_grants(gasi_writer *writer, const gas_defs *defs, const gasi_def *def) {
    const granted_list list = list_of(def);
    for (size_t i = 0; i < list.count; i++) {
        const gasi_granted *item = &list.items[i];
        gasi_write_fact(writer, "grants", gasi_digest_term(defs, item->level),
                        level_bits(item->level),
                        gasi_name_at(defs, GAS_KIND_ABILITY, item->ability));
        gasi_write_fact(writer, "input", 0, 0, gasi_name_at(defs, GAS_KIND_INPUT, item->input));
    }
    if (def->kind != GAS_KIND_ABILITY_SET) return;
    const gasi_def_list effects = ((const gasi_ability_set_def *)def)->effects;
    gasi_write_fact(writer, "effects", effects.count, 0, NULL);
    for (size_t i = 0; i < effects.count; i++)
        gasi_write_fact(writer, "applies", 0, 0, effects.items[i]->name);
}

/* ---- Each spec's place in its granter's list ---- */

/* Its `def` is NULL if the granter has gone. */
static granted_list list_that_granted(const gas_world *world, const gasi_actor *actor,
                                      const gasi_ability_spec *spec) {
    const gasi_record *effect = gasi_find(world, actor, GASI_EFFECTS, spec->granted_by);
    const gasi_record *set = gasi_find(world, actor, GASI_GRANTED_SETS, spec->granted_by);
    if (effect) return list_of(gasi_def_at(world->defs, GAS_KIND_EFFECT, effect->def));
    if (set) return list_of(gasi_def_at(world->defs, GAS_KIND_ABILITY_SET, set->def));
    return (granted_list){NULL, NULL, 0};
}

void gasi_renumber_grants(const gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        const granted_list list = list_that_granted(world, actor, spec);
        if (list.def && (spec->granted_as >= list.count ||
                         list.items[spec->granted_as].ability != spec->record.def))
            spec->granted_as = UNLISTED;
    }
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS) {
        const granted_list list = list_that_granted(world, actor, spec);
        for (uint32_t i = 0; i < list.count && spec->granted_as == UNLISTED; i++)
            if (list.items[i].ability == spec->record.def &&
                !gasi_find_granted(world, actor, spec->granted_by, i))
                spec->granted_as = i;
    }
}

/* ---- Abilities ---- */

/* For each item of the list, its fact in the outline, or NULL if it is new. NULL when out of
 * memory.
 */
static const gasi_fact **match_items(gasi_loading *loading, granted_list list, gasi_outline *was) {
    if (was->memo) return was->memo;
    const gasi_fact **facts = gasi_take_for_load(loading, list.count, sizeof(void *));
    for (const gasi_fact *fact = NULL; facts && (fact = gasi_next_fact(was, "grants", fact));) {
        const gasi_def *ability =
            gasi_find_saved_def(loading->world->defs, GAS_KIND_ABILITY, fact->name);
        size_t i = 0;
        while (ability && i < list.count && (facts[i] || list.items[i].ability != ability->id))
            i++;
        if (ability && i < list.count) facts[i] = fact;
    }
    was->memo = facts;
    return facts;
}

static bool has_granted_level(const gasi_granter *g, const gasi_ability_spec *spec,
                              const gasi_fact *item) {
    if (item->second == VARYING_LEVEL) return spec->level_worked_out;
    if (item->second == GRANTERS_LEVEL) return spec->level == g->app->spec.level;
    return gasi_read_bits(&spec->level, sizeof spec->level) == item->second;
}

static void update_spec(const gasi_granter *g, size_t index, gasi_ability_spec *spec,
                        const gasi_outline *was, const gasi_fact *item) {
    gas_world *world = g->app->world;
    const gasi_granted *granted = &g->list[index];
    gasi_touch(world, g->app->target);
    if (item->first != gasi_digest_term(world->defs, granted->level) &&
        has_granted_level(g, spec, item))
        gasi_give_granted_level(g, index, spec);
    const gasi_fact *input = gasi_next_fact(was, "input", item);
    const gasi_def *old =
        input ? gasi_find_saved_def(world->defs, GAS_KIND_INPUT, input->name) : NULL;
    const uint32_t own = gasi_ability_of(world, &spec->record)->input;
    const uint32_t now = granted->input ? granted->input : own;
    if (spec->input != (old ? old->id : own) || spec->input == now) return;
    if (spec->held) gasi_let_go(world, g->app->target, spec);
    spec->input = now;
}

static bool is_serial_in_use(const gas_world *world, const gasi_actor *actor, uint64_t serial) {
    for (unsigned list = 0; list < GASI_LIST_COUNT; list++)
        if (world->defs->lists[list]->type == GASI_LIST_RECORDS &&
            gasi_find(world, actor, list, serial))
            return true;
    return false;
}

/* With no outline, an ability that has no spec is either new or revoked. A list's specs were given
 * serials in a row, so one that was revoked has left a gap before the next. At the end of a list a
 * gap proves nothing, but a set that has nothing else must have had this. */
static bool seems_revoked(const gasi_granter *g, size_t index) {
    const gas_world *world = g->app->world;
    const gasi_actor *actor = g->app->target;
    bool any = false;
    for (size_t i = 0; i < g->count; i++) {
        const gasi_ability_spec *spec = gasi_find_granted(world, actor, g->serial, i);
        if (spec && i > index)
            return !is_serial_in_use(world, actor, spec->record.serial - (i - index));
        any = any || spec;
    }
    const gasi_granted_set *set = gasi_find(world, actor, GASI_GRANTED_SETS, g->serial);
    return set && !any && !set->lent.count;
}

static void refresh_abilities(gasi_loading *loading, const gasi_granter *g, const gasi_def *def) {
    gasi_outline *was = gasi_saved_outline(loading, def);
    if (!g->count || (was && was->same)) return;
    const gasi_fact **items = was ? match_items(loading, list_of(def), was) : NULL;
    if (was && !items) gasi_no_memory(loading->world);
    for (size_t i = 0; i < g->count && !loading->world->failed; i++) {
        gasi_ability_spec *spec = gasi_find_granted(loading->world, g->app->target, g->serial, i);
        if (!spec && (items ? !items[i] : !seems_revoked(g, i))) gasi_grant_item(g, i);
        if (spec && items && items[i]) update_spec(g, i, spec, was, items[i]);
        if (spec && !items && !g->keeps_levels) gasi_give_granted_level(g, i, spec);
    }
}

void gasi_refresh_grants(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    gasi_application app;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        if (!gasi_is_active(effect)) continue;
        const gasi_granter g = gasi_effect_as_granter(&app, world, actor, effect);
        refresh_abilities(loading, &g, &app.spec.def->def);
    }
    GASI_EACH(gasi_granted_set, granted, world, actor, GASI_GRANTED_SETS) {
        const gasi_granter g = gasi_set_as_granter(&app, world, actor, granted);
        refresh_abilities(loading, &g,
                          gasi_def_at(world->defs, GAS_KIND_ABILITY_SET, granted->record.def));
    }
}

void gasi_revoke_unlisted(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_ability_spec, spec, world, actor, GASI_SPECS)
        if (spec->granted_as == UNLISTED) gasi_revoke(world, actor, spec, GAS_END_REVOKED);
}

/* ---- The effects of a set ---- */

static size_t count_listed(gasi_def_list effects, size_t end, uint32_t effect) {
    size_t count = 0;
    for (size_t i = 0; i < end; i++)
        count += effects.items[i]->id == effect;
    return count;
}

static size_t count_outlined(const gas_defs *defs, const gasi_outline *was,
                             const gasi_def *effect) {
    size_t count = 0;
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "applies", fact));)
        count += gasi_find_saved_def(defs, GAS_KIND_EFFECT, fact->name) == effect;
    return count;
}

static void take_back_unlisted(gas_world *world, gasi_vec *lent, gasi_def_list effects) {
    for (size_t i = lent->count; i-- && !world->failed;) {
        const gasi_lent *rows = gasi_vec_items(&world->heap, lent);
        const gasi_lent row = rows[i];
        size_t earlier = 0;
        for (size_t other = 0; other < i; other++)
            earlier += rows[other].def == row.def;
        if (earlier < count_listed(effects, effects.count, row.def)) continue;
        gasi_vec_remove(&world->heap, lent, i, sizeof row);
        gasi_take_back(world, row);
    }
}

/* An instant effect came with the grant, and that has passed. New ones go first, so that a bound
 * that one effect takes over from another does not dip. */
void gasi_refresh_set_effects(gasi_loading *loading, gasi_actor *actor) {
    gas_world *world = loading->world;
    GASI_EACH(gasi_granted_set, granted, world, actor, GASI_GRANTED_SETS) {
        const gasi_ability_set_def *def =
            gasi_def_at(world->defs, GAS_KIND_ABILITY_SET, granted->record.def);
        const gasi_outline *was = gasi_saved_outline(loading, &def->def);
        if (was && was->same) continue;
        for (size_t i = 0; was && i < def->effects.count; i++) {
            const gasi_effect_def *effect = (const gasi_effect_def *)def->effects.items[i];
            if (effect->lasting && count_listed(def->effects, i, effect->def.id) >=
                                       count_outlined(world->defs, was, &effect->def))
                gasi_apply_for_set(world, actor, granted, &effect->def);
        }
        take_back_unlisted(world, &granted->lent, def->effects);
    }
}
