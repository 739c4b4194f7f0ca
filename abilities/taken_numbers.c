/* "The next spell": an effect that has `spends_stacks` gives its modifiers of numbers to the first
 * run that has those numbers. The run keeps what all the modifiers then did to each, so the effect
 * can go at once, and no two runs share it. */
#include "abilities/receipts.h"

#include "effects/active.h"
#include "effects/numbers.h"

/* ---- Saves know a number by its name ---- */

static const gasi_number_use *uses_at(const gasi_place *place) {
    return gasi_ability_of(place->world, place->record)->number_uses;
}

static gasi_slice name_number(const gasi_place *place, uint32_t id) {
    const gasi_number_use *use = uses_at(place);
    while (use && use->number->def.id != id)
        use = use->next;
    return gasi_slice_of(use ? use->name : "");
}

static bool find_number(const gasi_place *place, gasi_slice name, uint32_t *id) {
    const gasi_number_use *use = uses_at(place);
    while (use && !gasi_slice_is(name, use->name))
        use = use->next;
    *id = use ? use->number->def.id : 0;
    return use;
}

const gasi_symbols GASI_NUMBER_SYMBOLS = {"number", name_number, find_number, NULL};

/* ---- Taking them ---- */

/* Whether one of the effect's modifiers counts for that number. */
static bool modifies(const gasi_application *app, const gasi_effect *effect,
                     const gasi_number_use *use) {
    if (use->holder->handle != app->spec.ability.id || use->is_live) return false;
    const gasi_number_reading reading = {use, app};
    const gasi_reader reader = gasi_number_reader(&reading);
    gasi_modifier_rows rows = gasi_modifiers_on(app->world, app->sender, use->number->def.id);
    for (; rows.first < rows.end; rows.first++)
        if (rows.first->effect == effect->instance.record.self &&
            gasi_modifier_counts(app->world, rows.first, &reader))
            return true;
    return false;
}

static void take(const gasi_application *app, gasi_run *run, const gasi_number_use *use) {
    gas_world *world = app->world;
    gasi_run_extras *extras = gasi_edit_extras(world, run);
    if (!extras || gasi_find_taken(world, &extras->taken, use)) return;
    gasi_taken_number *added =
        gasi_insert(world, &extras->taken, extras->taken.count, sizeof *added);
    if (!added) return;
    const gasi_number_shape shape =
        gasi_shape_of_number(world, app->sender, &(gasi_number_reading){use, app});
    *added = (gasi_taken_number){use->number->def.id, use->paid_in ? use->paid_in->def.id : 0,
                                 shape.pre, shape.scale, shape.post};
}

/* Says whether it has any for the run. */
static bool take_from(const gasi_application *app, const gasi_effect *effect, gasi_run *run) {
    bool any = false;
    for (const gasi_number_use *use = gasi_ability_of(app->world, &run->record)->number_uses; use;
         use = use->next) {
        if (!modifies(app, effect, use)) continue;
        take(app, run, use);
        any = true;
    }
    return any;
}

struct gasi_giver {
    gasi_effect *effect;
    gasi_giver *next;
};

gasi_giver *gasi_take_numbers(gas_world *world, gasi_actor *actor, gasi_run *run) {
    const gasi_ability_def *def = gasi_ability_of(world, &run->record);
    gasi_application app = {.spec.ability = {def->def.handle}, .world = world, .sender = actor};
    gasi_giver *givers = NULL;
    gasi_giver **end = &givers;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        if (!gasi_effect_def_of(world, &effect->instance)->desc.spends_stacks ||
            !take_from(&app, effect, run))
            continue;
        *end = gasi_scratch_copy(world, &(gasi_giver){effect, NULL}, sizeof(gasi_giver));
        if (*end) end = &(*end)->next;
    }
    return givers;
}

void gasi_spend_givers(gas_world *world, gasi_actor *actor, const gasi_giver *givers) {
    for (; givers; givers = givers->next)
        gasi_remove_stacks(
            world, actor, givers->effect,
            gasi_effect_def_of(world, &givers->effect->instance)->desc.spends_stacks);
}

void gasi_drop_taken_costs(gas_world *world, gasi_run *run) {
    gasi_vec *taken = &((gasi_run_extras *)gasi_at(&world->heap, run->extras))->taken;
    const gasi_taken_number *rows = gasi_vec_items(&world->heap, taken);
    for (uint32_t i = taken->count; i--;)
        if (rows[i].paid_in) gasi_vec_remove(&world->heap, taken, i, sizeof *rows);
}
