/* Defining and linking abilities and ability sets. */
#include "abilities/costs.h"
#include "abilities/held_triggers.h"
#include "abilities/state.h"

static GASI_SHAPE(COST, gas_cost_desc, GASI_TEXT(gas_cost_desc, attribute),
                  GASI_MAGNITUDE(gas_cost_desc, amount));
GASI_SHAPE(GASI_OPTION_SHAPE, gas_option, GASI_TEXT(gas_option, name),
           GASI_TEXT(gas_option, value));
static GASI_SHAPE(STEP, gas_step_desc, GASI_TEXT(gas_step_desc, name),
                  GASI_MAGNITUDE(gas_step_desc, seconds), GASI_SCALAR_PART(gas_step_desc, kind),
                  GASI_SCALAR_PART(gas_step_desc, to),
                  GASI_PART(gas_step_desc, options, LIST, &GASI_OPTION_SHAPE));

#define TEXT(member) GASI_TEXT(gas_ability_desc, member)
static GASI_SHAPE(ABILITY, gas_ability_desc, TEXT(name), TEXT(tags), TEXT(owns_tags),
                  TEXT(required), TEXT(source_required), TEXT(target_required), TEXT(blocked_by),
                  TEXT(cancelled_by), TEXT(blocks), TEXT(cancels), TEXT(cooldown_tags),
                  TEXT(cooldown_clock), TEXT(trigger.tag), TEXT(input), TEXT(uses), TEXT(native),
                  TEXT(callbacks.names), GASI_PART(gas_ability_desc, cost, LIST, &COST),
                  GASI_MAGNITUDE(gas_ability_desc, cooldown),
                  GASI_PART(gas_ability_desc, numbers, LIST, &GASI_MAGNITUDE_SHAPE),
                  GASI_PART(gas_ability_desc, steps, LIST, &STEP),
                  GASI_PART(gas_ability_desc, callbacks.functions, LIST, &GASI_CALLBACK_SHAPE),
                  GASI_PART(gas_ability_desc, state, STATE, NULL),
                  GASI_SCALAR_PART(gas_ability_desc, instancing),
                  GASI_SCALAR_PART(gas_ability_desc, retrigger),
                  GASI_SCALAR_PART(gas_ability_desc, trigger.kind),
                  GASI_SCALAR_PART(gas_ability_desc, input_buffer), TEXT(graph),
                  GASI_SCALAR_PART(gas_ability_desc, execution),
                  GASI_SCALAR_PART_WITH_ZERO(gas_ability_desc, client_may, GAS_CLIENT_MAY_BOTH));
static GASI_SHAPE(SET, gas_ability_set_desc, GASI_TEXT(gas_ability_set_desc, name),
                  GASI_TEXT(gas_ability_set_desc, effects),
                  GASI_PART(gas_ability_set_desc, abilities, LIST, &GASI_GRANTED_SHAPE));

gas_status gas_define_ability(gas_defs *defs, const gas_ability_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const gasi_ability_def *ability =
        gasi_define(defs, GAS_KIND_ABILITY, sizeof *ability, &ABILITY, desc);
    if (!ability) return gasi_defs_status(defs);
    return gasi_define_name(defs, GAS_KIND_INPUT, ability->desc.input) &&
                   gasi_define_payments(defs, ability)
               ? GAS_OK
               : gasi_defs_undo(defs, mark);
}

gas_status gas_define_ability_set(gas_defs *defs, const gas_ability_set_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const gasi_ability_set_def *set =
        gasi_define(defs, GAS_KIND_ABILITY_SET, sizeof *set, &SET, desc);
    if (!set) return gasi_defs_status(defs);
    for (size_t i = 0; i < set->desc.abilities.count; i++)
        if (!gasi_define_name(defs, GAS_KIND_INPUT, set->desc.abilities.items[i].input))
            return gasi_defs_undo(defs, mark);
    return GAS_OK;
}

gas_status gas_define_inputs(gas_defs *defs, const char *names) {
    return gasi_define_names(defs, GAS_KIND_INPUT, names);
}

void gasi_refuse_callers(gasi_linker *linker, const gasi_site *key, const gasi_needs *needs) {
    gasi_link_require(linker, key, !needs->callers, "only an effect can be given caller values");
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
    ability->def.tags = gasi_link_tags_at(linker, GASI_TOP("tags"), desc->tags);
    ability->owns = gasi_link_tags_at(linker, GASI_TOP("owns_tags"), desc->owns_tags);
    ability->required = gasi_link_query_at(linker, GASI_TOP("requires"), desc->required);
    ability->source_required =
        gasi_link_query_at(linker, GASI_TOP("source_requires"), desc->source_required);
    ability->target_required =
        gasi_link_query_at(linker, GASI_TOP("target_requires"), desc->target_required);
    const gasi_tags blocked_by =
        gasi_link_tags_at(linker, GASI_TOP("blocked_by"), desc->blocked_by);
    ability->cancelled_by = gasi_link_tags_at(linker, GASI_TOP("cancelled_by"), desc->cancelled_by);
    ability->blocked_by = gasi_join_tags(linker, blocked_by, ability->cancelled_by);
    for (size_t i = 0; i < ability->cancelled_by.count; i++)
        gasi_settle_on(linker, ability->cancelled_by.items[i]);
    ability->blocks = gasi_link_tags_at(linker, GASI_TOP("blocks"), desc->blocks);
    ability->cancels = gasi_link_tags_at(linker, GASI_TOP("cancels"), desc->cancels);
}

static void link_trigger(gasi_linker *linker, gasi_ability_def *ability) {
    static const char *const KEYS[] = {"tag", "event", "tag_added", "tag_present", "tag"};
    const gas_trigger_desc *desc = &ability->desc.trigger;
    const gasi_site *key = GASI_TOP("trigger");
    if (!gasi_link_enum(linker, key, desc->kind, GAS_TRIGGER_GRANTED)) return;
    const bool tagged = desc->kind != GAS_NO_TRIGGER && desc->kind != GAS_TRIGGER_GRANTED;
    gasi_link_require(linker, key, tagged == (desc->tag != NULL),
                      tagged ? "this kind of trigger needs a tag"
                             : "it has a tag, but its kind takes none");
    ability->trigger.tag = gasi_link_tag_at(linker, GASI_BELOW(key, KEYS[desc->kind]), desc->tag);
    if (desc->kind == GAS_TRIGGER_TAG_PRESENT) gasi_settle_on(linker, ability->trigger.tag);
    if (tagged)
        ability->trigger.kinds =
            desc->kind == GAS_TRIGGER_EVENT ? GAS_ON(EVENT) : GAS_ON(TAG_ADDED);
}

static void link_numbers(gasi_linker *linker, gasi_ability_def *ability) {
    const size_t count = ability->desc.numbers.count;
    const gasi_term **numbers = gasi_link_take(linker, count, sizeof(void *));
    gasi_needs needs = {0};
    for (size_t i = 0; numbers && i < count; i++) {
        const gasi_site *key = GASI_ITEM(GASI_TOP("numbers"), i);
        gasi_link_require(linker, key, ability->desc.numbers.items[i].kind,
                          "the number has no kind");
        numbers[i] = gasi_link_term(linker, key, &needs, &ability->desc.numbers.items[i]);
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
    gasi_link_enum(linker, GASI_TOP("instancing"), desc->instancing, GAS_NOT_INSTANCED);
    gasi_link_enum(linker, GASI_TOP("execution"), desc->execution, GAS_SERVER_ONLY);
    gasi_link_enum(linker, GASI_TOP("client_may"), desc->client_may, GAS_CLIENT_MAY_BOTH);
    ability->has_policy = desc->execution || desc->client_may || desc->trigger.kind;
    link_tag_rules(linker, ability);
    link_trigger(linker, ability);
    gasi_link_payments(linker, ability);
    gasi_link_code(linker, ability);
    ability->toll = toll_of(ability);
    ability->rare_checks = ability->has_policy || ability->code.can_activate ||
                           ability->code.can_pay || ability->source_required ||
                           ability->target_required;
    link_numbers(linker, ability);
    ability->input = gasi_link_id_at(linker, GASI_TOP("input"), GAS_KIND_INPUT, desc->input);
    ability->input_buffer = gas_seconds_clamped(desc->input_buffer);
    gasi_link_require(linker, GASI_TOP("input_buffer"), ability->input_buffer >= 0,
                      "it is negative, or not a time");

    const gas_state_desc *state = &ability->code.state;
    gasi_link_require(linker, GASI_TOP("instancing"),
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
    set->granted = gasi_link_granted(linker, GASI_TOP("abilities"), &needs,
                                     set->desc.abilities.items, set->desc.abilities.count);
    gasi_refuse_callers(linker, GASI_TOP("abilities"), &needs);
    set->levels_effect = stand_in_effect(linker, &set->def);
    set->effects =
        gasi_link_defs_at(linker, GASI_TOP("effects"), GAS_KIND_EFFECT, set->desc.effects);
    set->def.layouts[0] = gasi_link_layout(linker, &GASI_GRANTED_SET, NULL, NULL);
}
