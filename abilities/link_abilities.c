/* Defining and linking abilities and ability sets. */
#include "abilities/charges.h"
#include "abilities/held_triggers.h"
#include "abilities/link_needs.h"
#include "abilities/receipts.h"
#include "abilities/state.h"
#include "abilities/target_rules.h"
#include "effects/numbers.h"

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

gasi_setting gasi_setting_of_ability(const gasi_ability_def *ability, gasi_needs *needs) {
    const gasi_setting setting = {"an ability", GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS,
                                  "for those of an effect, write stacks(owner, Effect)",
                                  GASI_SOURCE_SIDE, .needs = needs};
    return gasi_with_numbers(setting, &ability->named_numbers);
}

/* Terms are evaluated as part of an effect; this is one that has only a name and tags. */
static const gasi_effect_def *stand_in_effect(gasi_linker *linker, const gasi_def *def) {
    gasi_effect_def *effect = gasi_link_take(linker, 1, sizeof *effect);
    if (!effect) return NULL;
    effect->def.name = def->name;
    effect->def.tags = effect->own_tags = def->tags;
    return effect;
}

static void link_requirements(gasi_linker *linker, gasi_ability_def *ability,
                              gasi_setting setting) {
    const gas_ability_desc *desc = &ability->desc;
    const gas_query *required = gasi_link_condition(linker, &setting, &desc->required);
    *(gasi_is_formula(required) ? &ability->requirement : &ability->required) = required;
    setting.bare = GASI_TARGET_SIDE;
    ability->target_required = gasi_link_condition(linker, &setting, &desc->target_required);
    /* Here alone the source is the one that the activation names, and not the owner. */
    setting.bare = GASI_SOURCE_SIDE;
    setting.has_owner_apart = true;
    ability->source_required = gasi_link_condition(linker, &setting, &desc->source_required);
}

static void link_tag_rules(gasi_linker *linker, gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    ability->def.tags = gasi_link_tags(linker, &desc->tags);
    ability->owns = gasi_link_tags(linker, &desc->owns_tags);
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

static const gasi_term *link_range(gasi_linker *linker, const gasi_setting *setting,
                                   const gas_ability_desc *desc) {
    for (size_t i = 0; i < desc->named_numbers.count; i++)
        gasi_link_require(linker, GASI_AT(desc->named_numbers.items[i]),
                          !gasi_slice_is(gasi_slice_of(desc->named_numbers.items[i].name), "range"),
                          "the ability's own `range` has that name; leave one of them out");
    const gasi_term *range = gasi_link_term(linker, setting, &desc->range);
    gasi_link_require(linker, GASI_AT(desc->range), !range || !range->constant || range->value >= 0,
                      "it is negative");
    return gasi_link_modifiable(linker, setting, range, (gasi_number_use){.name = "range"});
}

static void link_numbers(gasi_linker *linker, gasi_ability_def *ability, gasi_needs *needs) {
    const gas_ability_desc *desc = &ability->desc;
    gasi_numbers *named = &ability->named_numbers;
    if (desc->range.kind) named->range = &desc->range;
    gasi_link_named_numbers(linker, gasi_setting_of_ability(ability, needs), named,
                            desc->named_numbers.items, desc->named_numbers.count);
    const gasi_setting setting = gasi_setting_of_ability(ability, needs);
    gasi_link_numbers_of(linker, ability, &setting);
    if (named->range) ability->picking.range = link_range(linker, &setting, desc);
}

void gasi_link_ability(gasi_linker *linker, void *def) {
    gasi_ability_def *ability = def;
    const gas_ability_desc *desc = &ability->desc;
    ability->has_policy = desc->execution || desc->client_may || desc->trigger.kind;
    gasi_needs needs = {0};
    linker->number_uses = NULL;
    ability->code_needs = gasi_needs_of(linker, desc);
    link_numbers(linker, ability, &needs);
    const gasi_setting setting = gasi_setting_of_ability(ability, &needs);
    link_tag_rules(linker, ability);
    gasi_link_picking(linker, ability);
    link_requirements(linker, ability, setting);
    link_trigger(linker, ability);
    gasi_link_payments(linker, ability);
    gasi_link_charges(linker, ability);
    ability->receipt = gasi_link_receipt(linker, ability);
    gasi_link_code(linker, ability);
    gasi_link_uses_of(linker, ability);
    ability->rare_checks = ability->recharge || ability->picking.rules.count ||
                           ability->cooldown_is_formula || ability->requirement ||
                           ability->code.can_activate || ability->code.can_pay ||
                           !gasi_has_only_plain_keys(&GASI_ABILITY_KEYS, desc);
    gasi_link_script(linker, ability, &setting);
    ability->numbers_effect = stand_in_effect(linker, &ability->def);
    ability->number_uses = linker->number_uses;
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
    gasi_add_secrecies(linker, &ability->script.cells);
    const gasi_layout cells = gasi_lay_out_cells(linker, &ability->script.cells, ability->receipt);
    ability->def.layouts[GASI_RUN_LAYOUT] =
        gasi_link_layout(linker, &GASI_RUN, &cells, per_actor ? NULL : state);
}

void gasi_link_ability_set(gasi_linker *linker, void *def) {
    gasi_ability_set_def *set = def;
    const gasi_setting setting = {"an ability set", GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS,
                                  .bare = GASI_TARGET_SIDE, .needs = &(gasi_needs){0}};
    set->granted =
        gasi_link_granted(linker, &setting, set->desc.abilities.items, set->desc.abilities.count);
    set->levels_effect = stand_in_effect(linker, &set->def);
    set->effects = gasi_link_defs(linker, GAS_KIND_EFFECT, &set->desc.effects);
    set->def.layouts[0] = gasi_link_layout(linker, &GASI_GRANTED_SET, NULL, NULL);
}
