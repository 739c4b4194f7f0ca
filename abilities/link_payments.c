/* A cost and a cooldown become effects, so that they show, roll back and save as effects do. */
#include "abilities/defs.h"
#include "effects/numbers.h"

gasi_payment_name gasi_name_of_payment(const gasi_ability_def *ability, const char *what) {
    gasi_payment_name name;
    gasi_print(name.text, sizeof name.text, "%s (%s)", ability->def.name, what);
    return name;
}

static bool has_cooldown(const gas_ability_desc *desc) {
    return desc->cooldown.kind || desc->cooldown.value != 0;
}

static bool has_formula(const gas_magnitude *magnitude) {
    return magnitude && (magnitude->kind == GAS_MAGNITUDE_FORMULA || has_formula(magnitude->pre) ||
                         has_formula(magnitude->scale) || has_formula(magnitude->post));
}

static bool define_payment(gas_defs *defs, const gasi_ability_def *ability, const char *what) {
    const gasi_payment_name name = gasi_name_of_payment(ability, what);
    const gasi_def *known =
        gasi_name_map_find(&defs->kinds[GAS_KIND_EFFECT].by_name, gasi_slice_of(name.text));
    return (known && known->generated) || gasi_define_generated_effect(defs, name.text);
}

bool gasi_define_payments(gas_defs *defs, const gasi_ability_def *ability) {
    return (!ability->desc.cost.count || define_payment(defs, ability, "cost")) &&
           (!has_cooldown(&ability->desc) || define_payment(defs, ability, "cooldown"));
}

bool gasi_declare_inherited_payments(gas_defs *defs) {
    for (size_t i = defs->built_in; defs->last_generation && i < defs->all.count; i++) {
        const gasi_def *def = ((gasi_def **)defs->all.items)[i];
        if (def->kind == GAS_KIND_ABILITY && def->generation &&
            !gasi_define_payments(defs, (const gasi_ability_def *)def))
            return false;
    }
    return true;
}

gasi_effect_def *gasi_open_payment(gasi_linker *linker, const gasi_ability_def *ability,
                                   const char *what) {
    gasi_effect_def *effect = (void *)gasi_link_def_at(linker, NULL, GAS_KIND_EFFECT,
                                                       gasi_name_of_payment(ability, what).text);
    if (!effect) return NULL;
    effect->bypass = true;
    effect->stack_limit = 1;
    return effect;
}

gasi_setting gasi_setting_of_payment(const gasi_ability_def *ability, const char *what,
                                     gasi_effect_def *effect) {
    gasi_setting setting = gasi_setting_of_ability(ability, &effect->needs);
    setting.what = what;
    setting.lacks |= GASI_NEEDS_TARGET;
    setting.cure = "it reads only the owner, so that it can be shown before there is a target";
    setting.capturing = GASI_CAPTURES_ALL;
    return setting;
}

/* `if_spec` modifiers see the ability's tags; `removes` and filters do not. */
void gasi_close_payment(gasi_linker *linker, const gasi_ability_def *ability,
                        gasi_effect_def *effect) {
    gasi_lay_out_effect(linker, effect);
    effect->own_tags = ability->def.tags;
}

/* Makes the modifier's magnitude `amount` lower than it was. */
static void subtract(gasi_linker *linker, const gasi_setting *setting, gasi_modifier *modifier,
                     const gas_magnitude *given) {
    gasi_term *amount = (gasi_term *)gasi_link_term(linker, setting, given);
    if (!amount) return;
    if (amount->constant && !modifier->magnitude) {
        modifier->magnitude = gasi_make_number(linker, -amount->value);
        return;
    }
    gasi_term *term = gasi_make_term(linker, GASI_OP_NEGATE, amount, NULL);
    if (term && modifier->magnitude)
        term = gasi_make_term(linker, GASI_OP_ADD, (gasi_term *)modifier->magnitude, term);
    modifier->magnitude = term;
}

/* A cost and a cooldown are worked out once, so they need keep nothing of what modifies them. */
static const gasi_term *modifiable(gasi_linker *linker, const gasi_ability_def *ability,
                                   gasi_setting setting, const gasi_term *base,
                                   gasi_number_use use) {
    setting.capturing = GASI_CAPTURES_NOTHING;
    return gasi_link_built_in_number(linker, &setting, &ability->named_numbers, base, use);
}

static gasi_term *negated(gasi_linker *linker, const gasi_term *term) {
    if (!term) return NULL;
    if (term->constant) return gasi_make_number(linker, -term->value);
    return gasi_make_term(linker, GASI_OP_NEGATE, (gasi_term *)term, NULL);
}

static void finish_change(gasi_linker *linker, const gasi_ability_def *ability,
                          const gasi_setting *setting, gasi_modifier *modifier) {
    const gasi_term *amount = negated(linker, modifier->magnitude);
    const gasi_number_use use = {"cost", modifier->attribute, .has_least = true, .least = 0};
    const gasi_term *modified = modifiable(linker, ability, *setting, amount, use);
    if (modified != amount) modifier->magnitude = negated(linker, modified);
    const gasi_site *site = GASI_AT(ability->desc.cost);
    gasi_binder binder = gasi_binder_for(linker, site, setting, NULL);
    gasi_finish_operand(&binder, (gasi_term *)modifier->magnitude);
}

static void link_cost(gasi_linker *linker, gasi_ability_def *ability) {
    const size_t count = ability->desc.cost.count;
    gasi_effect_def *effect = gasi_open_payment(linker, ability, "cost");
    gasi_modifier *modifiers = gasi_link_take(linker, count, sizeof *modifiers);
    if (!effect || !modifiers) return;
    const gasi_setting setting = gasi_setting_of_payment(ability, "a cost", effect);
    for (size_t i = 0; i < count; i++) {
        const gas_cost_desc *desc = &ability->desc.cost.items[i];
        gasi_link_require(linker, GASI_AT(*desc), desc->amount.kind || desc->amount.value != 0,
                          "the cost has no amount");
        const gasi_attribute_def *attribute =
            gasi_link_def(linker, GAS_KIND_ATTRIBUTE, &desc->attribute);
        uint32_t place = 0;
        while (place < effect->modifier_count && modifiers[place].attribute != attribute)
            place++;
        effect->modifier_count += place == effect->modifier_count;
        modifiers[place].attribute = attribute;
        subtract(linker, &setting, &modifiers[place], &desc->amount);
    }
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        finish_change(linker, ability, &setting, &modifiers[i]);
    effect->modifiers = modifiers;
    gasi_close_payment(linker, ability, effect);
    ability->cost = effect;
}

void gasi_link_payments(gasi_linker *linker, gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    if (desc->cost.count) link_cost(linker, ability);
    ability->cooldown_tags = gasi_link_tags(linker, &desc->cooldown_tags);
    const uint32_t clock = gasi_link_id(linker, GAS_KIND_CLOCK, &desc->cooldown_clock);
    gasi_effect_def *effect =
        has_cooldown(desc) ? gasi_open_payment(linker, ability, "cooldown") : NULL;
    ability->cools = effect || ability->cooldown_tags.count;
    if (!effect) return;
    effect->lasting = true;
    effect->clock = clock;
    effect->grants = ability->cooldown_tags;
    const gasi_setting setting = gasi_setting_of_payment(ability, "a cooldown", effect);
    effect->duration =
        modifiable(linker, ability, setting, gasi_link_term(linker, &setting, &desc->cooldown),
                   (gasi_number_use){.name = "cooldown"});
    gasi_link_pace(linker, &setting, effect, NULL, "cooldown_rate");
    gasi_close_payment(linker, ability, effect);
    ability->cooldown = effect;
    ability->cooldown_is_formula =
        effect->duration && !effect->duration->constant && has_formula(&desc->cooldown);
}
