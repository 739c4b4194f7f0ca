/* Defining and linking abilities and ability sets. */
#include "abilities/held_triggers.h"
#include "abilities/payment.h"
#include "abilities/state.h"

gas_status gas_define_ability(gas_defs *defs, const gas_ability_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const gasi_ability_def *ability =
        gasi_define(defs, GAS_KIND_ABILITY, sizeof *ability, &GASI_ABILITY_KEYS, desc);
    if (!ability) return gasi_defs_status(defs);
    return gasi_define_payments(defs, ability) ? GAS_OK : gasi_defs_undo(defs, mark);
}

gas_status gas_define_ability_set(gas_defs *defs, const gas_ability_set_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_ABILITY_SET, sizeof(gasi_ability_set_def),
                               &GASI_ABILITY_SET_KEYS, desc);
}

gas_status gas_define_inputs(gas_defs *defs, const char *names) {
    return gasi_define_names(defs, GAS_KIND_INPUT, names);
}

void gasi_refuse_callers(gasi_linker *linker, const gasi_site *site, const gasi_needs *needs) {
    gasi_link_require(linker, site, !needs->callers, "only an effect can be given caller values");
}

/* Terms are evaluated as part of an effect; this is one that has only a name and tags. */
static const gasi_effect_def *stand_in_effect(gasi_linker *linker, const gasi_def *def) {
    gasi_effect_def *effect = gasi_link_take(linker, 1, sizeof *effect);
    if (!effect) return NULL;
    effect->def.name = def->name;
    effect->def.tags = effect->own_tags = def->tags;
    return effect;
}

static void link_tag_rules(gasi_linker *linker, gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    ability->def.tags = gasi_link_tags(linker, &desc->tags);
    ability->owns = gasi_link_tags(linker, &desc->owns_tags);
    ability->required = gasi_link_query(linker, &desc->required);
    ability->source_required = gasi_link_query(linker, &desc->source_required);
    ability->target_required = gasi_link_query(linker, &desc->target_required);
    const gasi_tags blocked_by = gasi_link_tags(linker, &desc->blocked_by);
    ability->cancelled_by = gasi_link_tags(linker, &desc->cancelled_by);
    ability->blocked_by = gasi_join_tags(linker, blocked_by, ability->cancelled_by);
    for (size_t i = 0; i < ability->cancelled_by.count; i++)
        gasi_settle_on(linker, ability->cancelled_by.items[i]);
    ability->blocks = gasi_link_tags(linker, &desc->blocks);
    ability->cancels = gasi_link_tags(linker, &desc->cancels);
}

static void link_trigger(gasi_linker *linker, gasi_ability_def *ability) {
    const gas_trigger_desc *desc = &ability->desc.trigger;
    const bool tagged = desc->kind != GAS_NO_TRIGGER && desc->kind != GAS_TRIGGER_GRANTED;
    gasi_link_require(linker, GASI_AT(*desc), tagged == (desc->tag != NULL),
                      tagged ? "this kind of trigger needs a tag"
                             : "it has a tag, but its kind takes none");
    ability->trigger.tag = gasi_link_tag(linker, &desc->tag);
    if (desc->kind == GAS_TRIGGER_TAG_PRESENT) gasi_settle_on(linker, ability->trigger.tag);
    if (tagged)
        gasi_add_to_set(&ability->trigger.kinds,
                        desc->kind == GAS_TRIGGER_EVENT ? GAS_NOTICE_EVENT : GAS_NOTICE_TAG_ADDED);
}

static void link_numbers(gasi_linker *linker, gasi_ability_def *ability) {
    const size_t count = ability->desc.numbers.count;
    const gasi_term **numbers = gasi_link_take(linker, count, sizeof(void *));
    gasi_needs needs = {0};
    for (size_t i = 0; numbers && i < count; i++) {
        const gas_magnitude *number = &ability->desc.numbers.items[i];
        gasi_link_require(linker, GASI_AT(*number), number->kind, "the number has no kind");
        numbers[i] = gasi_link_term(linker, &needs, number);
    }
    ability->numbers = numbers;
    gasi_link_steps(linker, ability, &needs);
    gasi_refuse_callers(linker, NULL, &needs);
    if (needs.terms) ability->numbers_effect = stand_in_effect(linker, &ability->def);
}

static gasi_toll toll_of(const gasi_ability_def *ability) {
    const gasi_effect_def *cost = ability->cost;
    const gasi_attribute_def *attribute =
        cost && cost->constant && cost->modifier_count == 1 ? cost->modifiers->attribute : NULL;
    if (!attribute || !attribute->plain || attribute->min.attribute || ability->code.can_pay ||
        ability->code.pay)
        return (gasi_toll){0};
    return (gasi_toll){attribute, cost->modifiers->magnitude->value,
                       gasi_floor_for(attribute->min.value)};
}

void gasi_link_ability(gasi_linker *linker, void *def) {
    gasi_ability_def *ability = def;
    const gas_ability_desc *desc = &ability->desc;
    ability->has_policy = desc->execution || desc->client_may || desc->trigger.kind;
    link_tag_rules(linker, ability);
    link_trigger(linker, ability);
    gasi_link_payments(linker, ability);
    gasi_link_code(linker, ability);
    ability->toll = toll_of(ability);
    ability->rare_checks = ability->code.can_activate || ability->code.can_pay ||
                           !gasi_has_only_plain_keys(&GASI_ABILITY_KEYS, desc);
    link_numbers(linker, ability);
    ability->input = gasi_link_id(linker, GAS_KIND_INPUT, &desc->input);
    ability->input_buffer = gas_seconds_clamped(desc->input_buffer);

    const gas_state_desc *state = &ability->code.state;
    gasi_link_require(linker, GASI_AT(desc->instancing),
                      !state->size || desc->instancing != GAS_NOT_INSTANCED,
                      "an ability that is not instanced cannot have state");
    ability->fresh_state =
        state->initial || !state->size ? state->initial : gasi_link_take(linker, 1, state->size);
    const bool per_actor = desc->instancing == GAS_PER_ACTOR;
    ability->def.layouts[GASI_ABILITY_SPEC_LAYOUT] = gasi_link_layout(
        linker, &GASI_ABILITY_SPEC, desc->trigger.kind ? &GASI_TRIGGER_LINE_SLOT : NULL,
        per_actor ? state : NULL);
    ability->def.layouts[GASI_RUN_LAYOUT] =
        gasi_link_layout(linker, &GASI_RUN, NULL, per_actor ? NULL : state);
}

void gasi_link_ability_set(gasi_linker *linker, void *def) {
    gasi_ability_set_def *set = def;
    gasi_needs needs = {0};
    set->granted =
        gasi_link_granted(linker, &needs, set->desc.abilities.items, set->desc.abilities.count);
    gasi_refuse_callers(linker, GASI_AT(set->desc.abilities), &needs);
    set->levels_effect = stand_in_effect(linker, &set->def);
    set->effects = gasi_link_defs(linker, GAS_KIND_EFFECT, &set->desc.effects);
    set->def.layouts[0] = gasi_link_layout(linker, &GASI_GRANTED_SET, NULL, NULL);
}
