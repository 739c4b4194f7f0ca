/* Defining and linking effects. */
#include "effects/loading.h"

const char *gas_op_name(gas_op op) {
    GASI_EACH_KEY(key, &GASI_MODIFIER_KEYS)
        if (key->one_of && key->selects == (unsigned)op) return key->name;
    return "(not an operation)";
}

gas_status gas_define_effect(gas_defs *defs, const gas_effect_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_EFFECT, sizeof(gasi_effect_def), &GASI_EFFECT_KEYS,
                               desc);
}

gasi_effect_def *gasi_define_generated_effect(gas_defs *defs, const char *name) {
    const gas_effect_desc desc = {.name = name};
    gasi_effect_def *effect =
        gasi_define(defs, GAS_KIND_EFFECT, sizeof *effect, &GASI_EFFECT_KEYS, &desc);
    if (effect) effect->def.generated = true;
    return effect;
}

static uint64_t sort_key(gasi_linker *linker, const gas_modifier_desc *desc, uint64_t attribute) {
    const bool override = desc->op == GAS_OVERRIDE;
    const uint64_t group = override ? 0 : gasi_link_id(linker, GAS_KIND_GROUP, &desc->group);
    return attribute << GASI_KEY_ATTRIBUTE_SHIFT |
           (uint64_t)((int64_t)desc->channel + GAS_MAX_CHANNEL) << GASI_KEY_CHANNEL_SHIFT |
           (group ? group << GASI_KEY_GROUP_SHIFT | desc->op : 0);
}

static void link_modifier(gasi_linker *linker, gasi_effect_def *effect,
                          const gas_modifier_desc *desc, gasi_modifier *modifier) {
    gasi_link_require(linker, GASI_AT(*desc), desc->magnitude.kind || desc->magnitude.value != 0,
                      "the modifier has no magnitude");
    gasi_attribute_def *attribute =
        (void *)gasi_link_def(linker, GAS_KIND_ATTRIBUTE, &desc->attribute);
    gasi_needs *needs = &effect->needs;
    modifier->attribute = attribute;
    modifier->op = (uint8_t)desc->op;
    modifier->priority = desc->priority;
    modifier->magnitude = gasi_link_term(linker, needs, &desc->magnitude);
    modifier->if_source = gasi_link_source_condition(linker, needs, &desc->if_source);
    modifier->if_target = gasi_link_query(linker, &desc->if_target);
    modifier->if_spec = gasi_link_query(linker, &desc->if_spec);
    modifier->key = sort_key(linker, desc, attribute ? attribute->def.id : 0);
    if (attribute && modifier->if_spec) attribute->has_if_spec = true;
}

static void link_modifiers(gasi_linker *linker, gasi_effect_def *effect) {
    const size_t count = effect->desc.modifiers.count;
    gasi_modifier *modifiers = gasi_link_take(linker, count, sizeof *modifiers);
    if (!modifiers) return;
    for (size_t i = 0; i < count; i++)
        link_modifier(linker, effect, &effect->desc.modifiers.items[i], &modifiers[i]);
    effect->modifiers = modifiers;
    effect->modifier_count = (uint32_t)count;
}

static void link_executions(gasi_linker *linker, gasi_effect_def *effect) {
    const gasi_site *site = GASI_AT(effect->desc.executions);
    const gasi_def_list functions =
        gasi_link_defs(linker, GAS_KIND_FUNCTION, &effect->desc.executions);
    gasi_link_require(linker, site, !functions.count || !effect->lasting_modifiers,
                      "they run only when an effect is instant or ticks; give it a period");
    gasi_call *calls = gasi_link_take(linker, functions.count, sizeof *calls);
    for (size_t i = 0; calls && i < functions.count; i++)
        calls[effect->execution_count++] = gasi_link_call(
            linker, site, &effect->needs, (const void *)functions.items[i], GASI_USE_RUN);
    effect->executions = calls;
}

static gasi_role link_interceptor(gasi_linker *linker, gasi_needs *needs,
                                  const gas_interceptor_desc *desc, gasi_role_kind kind) {
    gasi_role role = {.key = gasi_role_key(kind, desc->priority)};
    role.call = gasi_link_named_call(linker, needs, &desc->function, GASI_USE_RUN);
    role.condition = gasi_link_query(linker, &desc->condition);
    return role;
}

static void link_roles(gasi_linker *linker, gasi_effect_def *effect) {
    const gas_effect_desc *desc = &effect->desc;
    gasi_role *roles = gasi_link_take(linker, desc->on_incoming.count + desc->on_outgoing.count + 3,
                                      sizeof *roles);
    if (!roles) return;
    size_t count = 0;
    for (size_t i = 0; i < desc->on_outgoing.count; i++)
        roles[count++] = link_interceptor(linker, &effect->needs, &desc->on_outgoing.items[i],
                                          GASI_ROLE_OUTGOING);
    for (size_t i = 0; i < desc->on_incoming.count; i++)
        roles[count++] = link_interceptor(linker, &effect->needs, &desc->on_incoming.items[i],
                                          GASI_ROLE_INCOMING);
    gasi_settle_on_query(linker, effect->active_if);
    gasi_settle_on_query(linker, effect->remove_if);
    for (size_t i = 0; effect->lasting_modifiers && i < effect->modifier_count; i++) {
        gasi_settle_on_query(linker, effect->modifiers[i].if_target);
        if (effect->modifiers[i].if_target) effect->follows_target = true;
    }
    const bool conditional = desc->active_if || desc->remove_if || effect->follows_target;
    if (desc->immune_to || desc->immune_to_source)
        roles[count++].key = gasi_role_key(GASI_ROLE_IMMUNITY, 0);
    if (conditional) roles[count++].key = gasi_role_key(GASI_ROLE_CONDITIONAL, 0);
    if (effect->blocks.count) roles[count++].key = gasi_role_key(GASI_ROLE_BLOCKER, 0);
    effect->roles = roles;
    effect->role_count = count;
}

const gasi_granted *gasi_link_granted(gasi_linker *linker, gasi_needs *needs,
                                      const gas_granted_desc *descs, size_t count) {
    gasi_granted *granted = gasi_link_take(linker, count, sizeof *granted);
    for (size_t i = 0; granted && i < count; i++) {
        const gas_granted_desc *desc = &descs[i];
        granted[i].ability = gasi_link_id(linker, GAS_KIND_ABILITY, &desc->ability);
        granted[i].input = gasi_link_id(linker, GAS_KIND_INPUT, &desc->input);
        granted[i].level = gasi_link_term(linker, needs, &desc->level);
        granted[i].on_removal = desc->on_removal;
    }
    return granted;
}

static void link_stacking(gasi_linker *linker, gasi_effect_def *effect) {
    const gas_stacking_desc *desc = &effect->desc.stacking;
    const gasi_site *site = GASI_AT(*desc);
    gasi_link_require(
        linker, site, desc->by || !gasi_has_any_key(&GASI_STACKING_KEYS, desc),
        "it has settings but no `by`; give GAS_STACK_BY_TARGET or GAS_STACK_BY_SOURCE");
    effect->on_overflow = gasi_link_defs(linker, GAS_KIND_EFFECT, &desc->on_overflow);
    const bool limited = desc->limit && desc->limit < GAS_MAX_STACKS;
    effect->stack_limit = !desc->by ? 1 : limited ? desc->limit : GAS_MAX_STACKS;
}

static void check_instant(gasi_linker *linker, const gasi_effect_def *effect) {
    GASI_EACH_KEY(key, &GASI_EFFECT_KEYS)
        gasi_link_require(linker, GASI_BELOW(NULL, key->name),
                          !key->lasting || !gasi_has_key(key, &effect->desc),
                          "an instant effect cannot have this; give it a duration");
}

static void link_numbers(gasi_linker *linker, gasi_effect_def *effect) {
    const gas_effect_desc *desc = &effect->desc;
    gasi_needs *needs = &effect->needs;
    if (desc->duration.kind != GAS_MAGNITUDE_INFINITE)
        effect->duration = gasi_link_term(linker, needs, &desc->duration);
    const gasi_term *period = gasi_link_term(linker, needs, &desc->period);
    const gasi_term *chance = gasi_link_term(linker, needs, &desc->chance);
    gasi_link_require(linker, GASI_AT(desc->chance),
                      !chance || !chance->constant || (chance->value >= 0 && chance->value <= 1),
                      "it is not between 0 and 1");
    effect->period = period;
    effect->chance = chance;
    effect->requirement = gasi_link_named_call(linker, needs, &desc->requirement, GASI_USE_TEST);
}

static void link_names(gasi_linker *linker, gasi_effect_def *effect) {
    const gas_effect_desc *desc = &effect->desc;
    effect->clock = gasi_link_id(linker, GAS_KIND_CLOCK, &desc->clock);
    effect->def.tags = gasi_link_tags(linker, &desc->tags);
    effect->grants = gasi_link_tags(linker, &desc->grants_tags);
    effect->blocks = gasi_link_tags(linker, &desc->blocks_abilities);
    effect->cues = gasi_link_tags(linker, &desc->cues);
    effect->apply_if = gasi_link_query(linker, &desc->apply_if);
    effect->active_if = gasi_link_query(linker, &desc->active_if);
    effect->remove_if = gasi_link_query(linker, &desc->remove_if);
    effect->removes = gasi_link_query(linker, &desc->removes);
    effect->immune_to = gasi_link_query(linker, &desc->immune_to);
    effect->immune_to_source = gasi_link_query(linker, &desc->immune_to_source);
    effect->on_apply = gasi_link_defs(linker, GAS_KIND_EFFECT, &desc->on_apply);
    effect->on_expire = gasi_link_defs(linker, GAS_KIND_EFFECT, &desc->on_expire);
    effect->on_early_removal = gasi_link_defs(linker, GAS_KIND_EFFECT, &desc->on_early_removal);
}

/* An effect in a file cannot describe a struct, so its interceptor does. */
static const gas_state_desc *state_of(gasi_linker *linker, const gasi_effect_def *effect) {
    const gas_state_desc *state = &effect->desc.state;
    for (size_t i = 0; !effect->desc.state.size && i < effect->role_count; i++) {
        const gasi_function_def *function = effect->roles[i].call.function;
        if (!function || !function->desc.state.size) continue;
        gasi_link_require(
            linker, NULL, !state->size || state == &function->desc.state,
            "two of its interceptors each describe a state, and it can have only one");
        state = &function->desc.state;
    }
    return state;
}

void gasi_lay_out_effect(gasi_linker *linker, gasi_effect_def *effect) {
    effect->own_tags = effect->def.tags;
    effect->def.tags = gasi_join_tags(linker, effect->own_tags, effect->grants);
    effect->number_count = effect->needs.capture_count + effect->modifier_count;
    effect->bare = !effect->apply_if && !effect->remove_if && !effect->needs.callers;
    effect->constant = true;
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        if (!effect->modifiers[i].magnitude || !effect->modifiers[i].magnitude->constant)
            effect->constant = false;
    gasi_record_layout *layouts = effect->def.layouts;
    const gasi_layout numbers = gasi_link_numbers(linker, effect);
    const uint32_t captures = numbers.count ? effect->needs.capture_count : 0;
    if (effect->lasting)
        layouts[GASI_EFFECT_LAYOUT] =
            gasi_link_layout(linker, &GASI_EFFECT, &numbers, state_of(linker, effect));
    layouts[GASI_SPEC_LAYOUT] = gasi_link_layout(
        linker, &GASI_INSTANCE,
        &(gasi_layout){captures * (uint32_t)sizeof(double), captures, numbers.fields}, NULL);
}

/* Whether it may take the fast path of execute.h. */
static bool is_plain(const gasi_effect_def *effect) {
    for (uint32_t i = 0; i < effect->modifier_count; i++) {
        const gasi_attribute_def *attribute = effect->modifiers[i].attribute;
        if (!attribute || !attribute->plain ||
            !gasi_has_only_plain_keys(&GASI_MODIFIER_KEYS, &effect->desc.modifiers.items[i]))
            return false;
    }
    return effect->constant && gasi_has_only_plain_keys(&GASI_EFFECT_KEYS, &effect->desc);
}

void gasi_link_effect(gasi_linker *linker, void *def) {
    gasi_effect_def *effect = def;
    const gas_effect_desc *desc = &effect->desc;
    effect->lasting = desc->duration.kind;
    effect->lasting_modifiers = effect->lasting && !desc->period.kind;
    effect->needs.captured = true;
    link_names(linker, effect);
    link_numbers(linker, effect);
    link_modifiers(linker, effect);
    link_executions(linker, effect);
    link_roles(linker, effect);
    effect->granted = gasi_link_granted(linker, &effect->needs, desc->grants_abilities.items,
                                        desc->grants_abilities.count);
    link_stacking(linker, effect);
    if (!effect->lasting) check_instant(linker, effect);
    gasi_lay_out_effect(linker, effect);
    effect->plain = is_plain(effect);
}
