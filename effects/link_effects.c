/* Defining and linking effects. */
#include "effects/loading.h"

static GASI_SHAPE(MODIFIER, gas_modifier_desc, GASI_TEXT(gas_modifier_desc, attribute),
                  GASI_MAGNITUDE(gas_modifier_desc, magnitude), GASI_TEXT(gas_modifier_desc, group),
                  GASI_TEXT(gas_modifier_desc, if_source), GASI_TEXT(gas_modifier_desc, if_target),
                  GASI_TEXT(gas_modifier_desc, if_spec), GASI_SCALAR_PART(gas_modifier_desc, op),
                  GASI_SCALAR_PART(gas_modifier_desc, channel),
                  GASI_SCALAR_PART(gas_modifier_desc, priority));
GASI_SHAPE(GASI_GRANTED_SHAPE, gas_granted_desc, GASI_TEXT(gas_granted_desc, ability),
           GASI_MAGNITUDE(gas_granted_desc, level), GASI_TEXT(gas_granted_desc, input),
           GASI_SCALAR_PART(gas_granted_desc, on_removal));
static GASI_SHAPE(INTERCEPTOR, gas_interceptor_desc, GASI_TEXT(gas_interceptor_desc, function),
                  GASI_TEXT(gas_interceptor_desc, condition),
                  GASI_SCALAR_PART(gas_interceptor_desc, priority));

#define TEXT(member) GASI_TEXT(gas_effect_desc, member)
static GASI_SHAPE(EFFECT, gas_effect_desc, TEXT(name), TEXT(clock), TEXT(executions), TEXT(tags),
                  TEXT(grants_tags), TEXT(blocks_abilities), TEXT(cues), TEXT(apply_if),
                  TEXT(active_if), TEXT(remove_if), TEXT(requirement), TEXT(removes),
                  TEXT(immune_to), TEXT(immune_to_source), TEXT(stacking.on_overflow),
                  TEXT(on_apply), TEXT(on_expire), TEXT(on_early_removal),
                  GASI_MAGNITUDE(gas_effect_desc, duration),
                  GASI_MAGNITUDE(gas_effect_desc, period), GASI_MAGNITUDE(gas_effect_desc, chance),
                  GASI_PART(gas_effect_desc, modifiers, LIST, &MODIFIER),
                  GASI_PART(gas_effect_desc, grants_abilities, LIST, &GASI_GRANTED_SHAPE),
                  GASI_PART(gas_effect_desc, on_incoming, LIST, &INTERCEPTOR),
                  GASI_PART(gas_effect_desc, on_outgoing, LIST, &INTERCEPTOR),
                  GASI_PART(gas_effect_desc, state, STATE, NULL),
                  GASI_SCALAR_PART(gas_effect_desc, skip_first_tick),
                  GASI_SCALAR_PART(gas_effect_desc, resume),
                  GASI_SCALAR_PART(gas_effect_desc, spends_stacks),
                  GASI_SCALAR_PART(gas_effect_desc, stacking.by),
                  GASI_SCALAR_PART(gas_effect_desc, stacking.limit),
                  GASI_SCALAR_PART(gas_effect_desc, stacking.duration),
                  GASI_SCALAR_PART(gas_effect_desc, stacking.period),
                  GASI_SCALAR_PART(gas_effect_desc, stacking.expiry),
                  GASI_SCALAR_PART(gas_effect_desc, stacking.overflow));

const char *gas_op_name(gas_op op) {
    static const char *const NAMES[] = {"add",      "multiply",  "divide",
                                        "compound", "add_final", "override"};
    return (unsigned)op < GASI_COUNT(NAMES) ? NAMES[op] : "(not an operation)";
}

gas_status gas_define_effect(gas_defs *defs, const gas_effect_desc *desc) {
    const gas_defs_mark mark = gas_defs_mark_now(defs);
    const gasi_effect_def *effect =
        gasi_define(defs, GAS_KIND_EFFECT, sizeof *effect, &EFFECT, desc);
    if (!effect) return gasi_defs_status(defs);
    desc = &effect->desc;
    for (size_t i = 0; i < desc->modifiers.count; i++)
        if (!gasi_define_name(defs, GAS_KIND_GROUP, desc->modifiers.items[i].group))
            return gasi_defs_undo(defs, mark);
    for (size_t i = 0; i < desc->grants_abilities.count; i++)
        if (!gasi_define_name(defs, GAS_KIND_INPUT, desc->grants_abilities.items[i].input))
            return gasi_defs_undo(defs, mark);
    return GAS_OK;
}

gasi_effect_def *gasi_define_generated_effect(gas_defs *defs, const char *name) {
    const gas_effect_desc desc = {.name = name};
    gasi_effect_def *effect = gasi_define(defs, GAS_KIND_EFFECT, sizeof *effect, &EFFECT, &desc);
    if (effect) effect->def.generated = true;
    return effect;
}

static uint64_t link_key(gasi_linker *linker, const gasi_site *key, const gas_modifier_desc *desc,
                         uint64_t attribute) {
    if (!gasi_link_require(linker, GASI_BELOW(key, "channel"),
                           desc->channel >= -GAS_MAX_CHANNEL && desc->channel <= GAS_MAX_CHANNEL,
                           "it is not between -1000 and 1000"))
        return 0;
    const bool override = desc->op == GAS_OVERRIDE;
    const uint64_t group = override ? 0 : gasi_link_id_at(linker, key, GAS_KIND_GROUP, desc->group);
    return attribute << GASI_KEY_ATTRIBUTE_SHIFT |
           (uint64_t)(desc->channel + GAS_MAX_CHANNEL) << GASI_KEY_CHANNEL_SHIFT |
           (group ? group << GASI_KEY_GROUP_SHIFT | desc->op : 0);
}

static void link_modifier(gasi_linker *linker, const gasi_site *key, gasi_effect_def *effect,
                          const gas_modifier_desc *desc, gasi_modifier *modifier) {
    gasi_link_require(linker, key, desc->attribute, "the modifier names no attribute");
    gasi_link_require(linker, key, desc->magnitude.kind || desc->magnitude.value != 0,
                      "the modifier has no magnitude");
    if (!gasi_link_enum(linker, GASI_BELOW(key, "op"), desc->op, GAS_OVERRIDE)) return;
    gasi_attribute_def *attribute = (void *)gasi_link_def_at(linker, GASI_BELOW(key, "attribute"),
                                                             GAS_KIND_ATTRIBUTE, desc->attribute);
    gasi_needs *needs = &effect->needs;
    modifier->attribute = attribute;
    modifier->op = (uint8_t)desc->op;
    modifier->priority = desc->priority;
    modifier->magnitude =
        gasi_link_term(linker, GASI_BELOW(key, gas_op_name(desc->op)), needs, &desc->magnitude);
    modifier->if_source =
        gasi_link_source_condition(linker, GASI_BELOW(key, "if_source"), needs, desc->if_source);
    modifier->if_target = gasi_link_query_at(linker, GASI_BELOW(key, "if_target"), desc->if_target);
    modifier->if_spec = gasi_link_query_at(linker, GASI_BELOW(key, "if_spec"), desc->if_spec);
    modifier->key = link_key(linker, key, desc, attribute ? attribute->def.id : 0);
    if (attribute && modifier->if_spec) attribute->has_if_spec = true;
}

static void link_modifiers(gasi_linker *linker, gasi_effect_def *effect) {
    const gasi_site *key = GASI_TOP("modifiers");
    const size_t count = effect->desc.modifiers.count;
    if (count > GAS_MAX_MODIFIERS) {
        gasi_link_error(linker, key, GAS_ERROR_LIMIT, "they are past the limit of 1,000");
        return;
    }
    gasi_modifier *modifiers = gasi_link_take(linker, count, sizeof *modifiers);
    if (!modifiers) return;
    for (size_t i = 0; i < count; i++)
        link_modifier(linker, GASI_ITEM(key, i), effect, &effect->desc.modifiers.items[i],
                      &modifiers[i]);
    effect->modifiers = modifiers;
    effect->modifier_count = (uint32_t)count;
}

static void link_executions(gasi_linker *linker, gasi_effect_def *effect) {
    const gasi_site *key = GASI_TOP("executions");
    const gasi_def_list functions =
        gasi_link_defs_at(linker, key, GAS_KIND_FUNCTION, effect->desc.executions);
    gasi_link_require(linker, key, !functions.count || !effect->lasting_modifiers,
                      "they run only when an effect is instant or ticks; give it a period");
    gasi_call *calls = gasi_link_take(linker, functions.count, sizeof *calls);
    for (size_t i = 0; calls && i < functions.count; i++)
        calls[effect->execution_count++] = gasi_link_call(
            linker, key, &effect->needs, (const void *)functions.items[i], GASI_USE_RUN);
    effect->executions = calls;
}

static gasi_role link_interceptor(gasi_linker *linker, const gasi_site *key, gasi_needs *needs,
                                  const gas_interceptor_desc *desc, gasi_role_kind kind) {
    gasi_link_require(linker, key, desc->function, "the interceptor names no function");
    gasi_role role = {.key = gasi_role_key(kind, desc->priority)};
    role.call = gasi_link_named_call(linker, GASI_BELOW(key, "function"), needs, desc->function,
                                     GASI_USE_RUN);
    role.condition = gasi_link_query_at(linker, GASI_BELOW(key, "if"), desc->condition);
    return role;
}

static void link_roles(gasi_linker *linker, gasi_effect_def *effect) {
    const gas_effect_desc *desc = &effect->desc;
    gasi_role *roles = gasi_link_take(linker, desc->on_incoming.count + desc->on_outgoing.count + 3,
                                      sizeof *roles);
    if (!roles) return;
    size_t count = 0;
    for (size_t i = 0; i < desc->on_outgoing.count; i++)
        roles[count++] =
            link_interceptor(linker, GASI_ITEM(GASI_TOP("on_outgoing"), i), &effect->needs,
                             &desc->on_outgoing.items[i], GASI_ROLE_OUTGOING);
    for (size_t i = 0; i < desc->on_incoming.count; i++)
        roles[count++] =
            link_interceptor(linker, GASI_ITEM(GASI_TOP("on_incoming"), i), &effect->needs,
                             &desc->on_incoming.items[i], GASI_ROLE_INCOMING);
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

const gasi_granted *gasi_link_granted(gasi_linker *linker, const gasi_site *list, gasi_needs *needs,
                                      const gas_granted_desc *descs, size_t count) {
    gasi_granted *granted = gasi_link_take(linker, count, sizeof *granted);
    for (size_t i = 0; granted && i < count; i++) {
        const gas_granted_desc *desc = &descs[i];
        const gasi_site *key = GASI_ITEM(list, i);
        gasi_link_require(linker, key, desc->ability, "it names no ability");
        gasi_link_enum(linker, GASI_BELOW(key, "on_removal"), desc->on_removal, GAS_REMOVAL_KEEPS);
        granted[i].ability =
            gasi_link_id_at(linker, GASI_BELOW(key, "ability"), GAS_KIND_ABILITY, desc->ability);
        granted[i].input =
            gasi_link_id_at(linker, GASI_BELOW(key, "input"), GAS_KIND_INPUT, desc->input);
        granted[i].level = gasi_link_term(linker, GASI_BELOW(key, "level"), needs, &desc->level);
        granted[i].on_removal = desc->on_removal;
    }
    return granted;
}

static void link_stacking(gasi_linker *linker, gasi_effect_def *effect) {
    const gas_stacking_desc *desc = &effect->desc.stacking;
    const gasi_site *key = GASI_TOP("stacking");
    gasi_link_enum(linker, GASI_BELOW(key, "by"), desc->by, GAS_STACK_BY_SOURCE);
    gasi_link_enum(linker, GASI_BELOW(key, "duration"), desc->duration, GAS_DURATION_REPLACE);
    gasi_link_enum(linker, GASI_BELOW(key, "period"), desc->period, GAS_PERIOD_RESET);
    gasi_link_enum(linker, GASI_BELOW(key, "expiry"), desc->expiry, GAS_EXPIRY_REFRESH);
    gasi_link_enum(linker, GASI_BELOW(key, "overflow"), desc->overflow, GAS_OVERFLOW_CLEAR);
    gasi_link_require(
        linker, key,
        desc->by || !(desc->limit || desc->duration || desc->period || desc->expiry ||
                      desc->overflow || desc->on_overflow),
        "it has settings but no `by`; give GAS_STACK_BY_TARGET or GAS_STACK_BY_SOURCE");
    effect->on_overflow = gasi_link_defs_at(linker, GASI_BELOW(key, "on_overflow"), GAS_KIND_EFFECT,
                                            desc->on_overflow);
    const bool limited = desc->limit && desc->limit < GAS_MAX_STACKS;
    effect->stack_limit = !desc->by ? 1 : limited ? desc->limit : GAS_MAX_STACKS;
}

static void check_instant(gasi_linker *linker, const gasi_effect_def *effect) {
    const gas_effect_desc *desc = &effect->desc;
    const struct {
        const char *key;
        bool given;
    } keys[] = {{"period", desc->period.kind},
                {"stacking", desc->stacking.by},
                {"active_if", desc->active_if},
                {"grants_tags", effect->grants.count},
                {"grants_abilities", desc->grants_abilities.count},
                {"blocks_abilities", effect->blocks.count},
                {"immune_to", desc->immune_to},
                {"immune_to_source", desc->immune_to_source},
                {"on_incoming", desc->on_incoming.count},
                {"on_outgoing", desc->on_outgoing.count},
                {"state", desc->state.size}};
    for (size_t i = 0; i < GASI_COUNT(keys); i++)
        gasi_link_require(linker, GASI_TOP(keys[i].key), !keys[i].given,
                          "an instant effect cannot have this; give it a duration");
}

static void link_numbers(gasi_linker *linker, gasi_effect_def *effect) {
    const gas_effect_desc *desc = &effect->desc;
    gasi_needs *needs = &effect->needs;
    if (desc->duration.kind != GAS_MAGNITUDE_INFINITE)
        effect->duration = gasi_link_term(linker, GASI_TOP("duration"), needs, &desc->duration);
    const gasi_term *period = gasi_link_term(linker, GASI_TOP("period"), needs, &desc->period);
    const gasi_term *chance = gasi_link_term(linker, GASI_TOP("chance"), needs, &desc->chance);
    gasi_link_require(linker, GASI_TOP("chance"),
                      !chance || !chance->constant || (chance->value >= 0 && chance->value <= 1),
                      "it is not between 0 and 1");
    effect->period = period;
    effect->chance = chance;
    effect->requirement = gasi_link_named_call(linker, GASI_TOP("requirement"), needs,
                                               desc->requirement, GASI_USE_TEST);
}

static void link_names(gasi_linker *linker, gasi_effect_def *effect) {
    const gas_effect_desc *desc = &effect->desc;
    effect->clock = gasi_link_id_at(linker, GASI_TOP("clock"), GAS_KIND_CLOCK, desc->clock);
    effect->def.tags = gasi_link_tags_at(linker, GASI_TOP("tags"), desc->tags);
    effect->grants = gasi_link_tags_at(linker, GASI_TOP("grants_tags"), desc->grants_tags);
    effect->blocks =
        gasi_link_tags_at(linker, GASI_TOP("blocks_abilities"), desc->blocks_abilities);
    effect->cues = gasi_link_tags_at(linker, GASI_TOP("cues"), desc->cues);
#define LINK_QUERY(member)                                                                         \
    effect->member = gasi_link_query_at(linker, GASI_TOP(#member), desc->member)
    LINK_QUERY(apply_if);
    LINK_QUERY(active_if);
    LINK_QUERY(remove_if);
    LINK_QUERY(removes);
    LINK_QUERY(immune_to);
    LINK_QUERY(immune_to_source);
#define LINK_EFFECTS(member)                                                                       \
    effect->member = gasi_link_defs_at(linker, GASI_TOP(#member), GAS_KIND_EFFECT, desc->member)
    LINK_EFFECTS(on_apply);
    LINK_EFFECTS(on_expire);
    LINK_EFFECTS(on_early_removal);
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

static bool is_plain(const gasi_effect_def *effect) {
    for (uint32_t i = 0; i < effect->modifier_count; i++) {
        const gasi_modifier *modifier = &effect->modifiers[i];
        if (!modifier->attribute || !modifier->attribute->plain || modifier->if_source ||
            modifier->if_target)
            return false;
    }
    return !effect->lasting && effect->bare && effect->constant && !effect->chance &&
           !effect->requirement.function && !effect->execution_count && !effect->cues.count &&
           !effect->removes && !effect->on_apply.count;
}

void gasi_link_effect(gasi_linker *linker, void *def) {
    gasi_effect_def *effect = def;
    const gas_effect_desc *desc = &effect->desc;
    effect->lasting = desc->duration.kind;
    effect->lasting_modifiers = effect->lasting && !desc->period.kind;
    effect->needs.captured = true;
    gasi_link_enum(linker, GASI_TOP("resume"), desc->resume, GAS_RESUME_TICK);
    link_names(linker, effect);
    link_numbers(linker, effect);
    link_modifiers(linker, effect);
    link_executions(linker, effect);
    link_roles(linker, effect);
    effect->granted = gasi_link_granted(linker, GASI_TOP("grants_abilities"), &effect->needs,
                                        desc->grants_abilities.items, desc->grants_abilities.count);
    link_stacking(linker, effect);
    if (!effect->lasting) check_instant(linker, effect);
    gasi_lay_out_effect(linker, effect);
    effect->plain = is_plain(effect);
}
