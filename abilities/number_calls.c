/* Reading and explaining one number of an ability or an effect, by its name. */
#include "abilities/number_calls.h"

#include "abilities/payment.h"
#include "effects/numbers.h"

static bool is_named(const gas_number_query *query, const char *name) {
    return name && gasi_compare_names(query->name, name) == 0;
}

static gasi_found_number find_cost(const gasi_effect_def *cost, gas_attribute attribute) {
    for (uint32_t i = 0; i < cost->modifier_count; i++)
        if (!attribute.id || cost->modifiers[i].attribute->def.handle == attribute.id)
            return (gasi_found_number){cost, cost->modifiers[i].magnitude, GASI_NEGATED};
    return (gasi_found_number){0};
}

static gasi_found_number find_in_ability(const gasi_ability_def *def,
                                         const gas_number_query *query) {
    for (size_t i = def->number_count; i--;)
        if (is_named(query, def->number_names[i]))
            return (gasi_found_number){def->numbers_effect, def->numbers[i], GASI_AS_IT_IS};
    if (def->picking.range && is_named(query, "range"))
        return (gasi_found_number){def->numbers_effect, def->picking.range, GASI_AS_IT_IS};
    if (def->cost && is_named(query, "cost")) return find_cost(def->cost, query->attribute);
    if (def->cooldown && is_named(query, "cooldown"))
        return (gasi_found_number){def->cooldown, def->cooldown->duration, GASI_AS_IT_IS};
    if (def->cooldown && is_named(query, "cooldown_rate"))
        return (gasi_found_number){def->cooldown, def->cooldown->stretch, GASI_A_RATE};
    if (!def->recharge) return (gasi_found_number){0};
    if (is_named(query, "charges"))
        return (gasi_found_number){def->recharge, def->charges.count, GASI_AS_IT_IS};
    if (def->charges.time && is_named(query, "recharge"))
        return (gasi_found_number){def->recharge, def->charges.time, GASI_AS_IT_IS};
    if (def->charges.time && is_named(query, "recharge_rate"))
        return (gasi_found_number){def->recharge, def->recharge->stretch, GASI_A_RATE};
    return (gasi_found_number){0};
}

static gasi_found_number find_in_effect(const gasi_effect_def *def, const gas_number_query *query) {
    const gasi_numbers *numbers = &def->named_numbers;
    for (size_t i = 0; i < numbers->count; i++)
        if (is_named(query, numbers->items[i].name))
            return (gasi_found_number){def, numbers->terms[i], GASI_AS_IT_IS};
    if (def->duration && is_named(query, "duration"))
        return (gasi_found_number){def, def->duration, GASI_AS_IT_IS};
    return (gasi_found_number){0};
}

gasi_found_number gasi_find_number(const gasi_def *holder, const gas_number_query *query) {
    if (holder->kind == GAS_KIND_EFFECT) return find_in_effect((const void *)holder, query);
    return find_in_ability((const void *)holder, query);
}

static bool is_asked_for(const gasi_term *term, void *query) {
    const gasi_number_use *use = gasi_number_read_by(term);
    return use && is_named(query, use->name);
}

typedef struct inquiry {
    gasi_actor *owner;
    gasi_application app;
    gasi_number_reading reading; /* Its `use` is NULL if nothing modifies the number. */
    double base;
} inquiry;

static void find_base(inquiry *out, const gas_number_query *query, gasi_found_number found) {
    gasi_application *app = &out->app;
    gasi_capture(app, GAS_OF_SOURCE);
    gasi_capture(app, GAS_OF_TARGET);
    const gasi_term *modified = gasi_find_term(found.term, is_asked_for, (void *)query);
    out->reading = (gasi_number_reading){modified ? modified->details : NULL, app};
    if (modified)
        out->base = gasi_evaluate(app, modified->operands);
    else if (found.form == GASI_A_RATE)
        out->base = 1;
    else
        out->base = (found.form == GASI_NEGATED ? -1 : 1) * gasi_evaluate(app, found.term);
}

/* False, with the error set, if there is no such number. Otherwise end with gasi_done_reading. */
static bool inquire(inquiry *out, gas_world *world, const gas_number_query *query) {
    if (!gasi_use_world(world) || !gasi_use_pointer(world, query, "the query")) return false;
    GASI_ASSUME(query);
    if (!gasi_use_pointer(world, query->name, "the number's name") ||
        !gasi_use_number(world, query->level, "the level") ||
        !gasi_use_def_or_none(world, GAS_KIND_ABILITY, query->ability.id) ||
        !gasi_use_def_or_none(world, GAS_KIND_ATTRIBUTE, query->attribute.id))
        return false;
    out->owner = gasi_use_actor(world, query->owner);
    const bool of_effect = query->effect.id;
    const gasi_def *holder = !out->owner ? NULL
                             : of_effect ? gasi_use_def(world, GAS_KIND_EFFECT, query->effect.id)
                                         : gasi_use_def(world, GAS_KIND_ABILITY, query->ability.id);
    if (!holder || !gasi_may_run_rules(world)) return false;

    const gasi_found_number found = gasi_find_number(holder, query);
    if (!found.effect) {
        gasi_fail(world, GAS_ERROR_UNKNOWN_NAME, "%s '%s' has no number '%s'%s",
                  gas_kind_name(holder->kind), holder->name, query->name,
                  query->attribute.id ? " for that attribute" : "");
        return false;
    }
    /* A payment is its owner's own effect. */
    gasi_actor *target = found.effect->bypass ? out->owner : NULL;
    if (!gasi_start(&out->app, world, found.effect, out->owner, target)) return false;
    const gasi_ability_def *ability = gasi_def_of(world->defs, GAS_KIND_ABILITY, query->ability.id);
    out->app.spec.ability = query->ability;
    if (query->level != 0)
        out->app.spec.level = query->level;
    else if (ability)
        out->app.spec.level = gasi_level_of_ability(world, out->owner, ability);
    find_base(out, query, found);
    return true;
}

double gas_read_number(gas_world *world, const gas_number_query *query) {
    inquiry about;
    if (!inquire(&about, world, query)) return 0;
    const double value = about.reading.use
                             ? gasi_modify_number(world, about.owner, &about.reading, about.base)
                             : about.base;
    gasi_done_reading(world);
    return value;
}

gas_status gas_explain_number(gas_world *world, const gas_number_query *query,
                              gas_reason_visitor *visit, void *user) {
    inquiry about;
    if (!gasi_use_world(world)) return gasi_status(world);
    if (!visit) return gasi_fail(world, GAS_ERROR_NULL, "the visitor is null");
    if (!inquire(&about, world, query)) return gasi_status(world);
    return gasi_explain_number(world, about.owner, about.reading.use ? &about.reading : NULL,
                               about.base, visit, user);
}

size_t gas_explain_number_text(gas_world *world, const gas_number_query *query, char *buffer,
                               size_t size) {
    gasi_narrator narrator = {world, gasi_writer_on(buffer, size), query ? query->name : NULL};
    gas_explain_number(world, query, gasi_narrate_reason, &narrator);
    return narrator.writer.length;
}
