/* Defining and linking effects. */
#include "core/random.h"
#include "effects/hit_actions.h"
#include "effects/hits.h"
#include "effects/inputs.h"
#include "effects/interceptions.h"
#include "effects/loading.h"
#include "effects/numbers.h"

#include <inttypes.h>

/* An effect while it is being linked. */
typedef struct draft {
    gasi_linker *linker;
    gasi_effect_def *effect;
    gasi_effect_names names;
} draft;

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

/* ---- The places that its formulas stand in. Each `lasts` if it is read after the effect lands.
 * ---- */

static gasi_setting magnitudes_of(const draft *in, bool lasts) {
    const gasi_setting setting = {"an effect",
                                  GASI_NEEDS_OWNER,
                                  "its actors are source and target",
                                  GASI_NO_SIDE,
                                  .capturing = GASI_CAPTURES_ALL,
                                  .lasts = lasts && in->effect->lasting,
                                  .needs = &in->effect->needs};
    return gasi_with_names(setting, &in->names);
}

static const gas_query *link_on_target(const draft *in, const char *const *text, bool lasts) {
    gasi_setting setting = magnitudes_of(in, lasts);
    setting.bare = GASI_TARGET_SIDE;
    setting.capturing = GASI_CAPTURES_SOURCE;
    return gasi_link_condition(in->linker, &setting, text);
}

/* It is tested when the other effect comes, so it needs no following but that of its captures. */
static const gas_query *link_on_other_effect(const draft *in, const char *const *text, bool lasts) {
    gasi_setting setting = magnitudes_of(in, lasts);
    setting.tests_holder = true;
    setting.capturing = GASI_CAPTURES_SOURCE;
    return gasi_link_condition(in->linker, &setting, text);
}

/* The effect keeps whether the condition holds, under the name of its key. */
static const gasi_term *capture_verdict(const draft *in, const gas_query *condition,
                                        const char *text, gasi_scope_side side) {
    gasi_term *term = condition ? gasi_make_term(in->linker, GASI_OP_INPUT, NULL, NULL) : NULL;
    if (!term) return NULL;
    term->input = &GASI_VERDICT_INPUT;
    term->details = condition;
    term->operands = (gasi_term *)condition->formula;
    term->side = (uint8_t)side;
    term->snapshot = true;
    gasi_add_capture(in->linker, &in->effect->needs, term,
                     gasi_link_text(in->linker, "if_%s_%016" PRIx64,
                                    side == GASI_SOURCE_SIDE ? "source" : "target",
                                    gasi_hash_text(0, text)));
    return term;
}

static const gasi_term *link_if_source(const draft *in, const char *const *text) {
    const gasi_setting setting = gasi_with_names(
        (gasi_setting){"if_source", GASI_NEEDS_TARGET | GASI_NEEDS_OWNER,
                       "it is tested before there is a target, so put that part in if_target",
                       GASI_SOURCE_SIDE, .needs = &in->effect->needs},
        &in->names);
    return capture_verdict(in, gasi_link_condition(in->linker, &setting, text), *text,
                           GASI_SOURCE_SIDE);
}

/* ---- Its parts ---- */

static bool is_stacks(const gasi_term *term, void *user) {
    (void)user;
    return term->input == &GASI_STACKS_INPUT;
}

static uint64_t sort_key(gasi_linker *linker, const gas_modifier_desc *desc, uint64_t attribute) {
    const bool override = desc->op == GAS_OVERRIDE;
    const uint64_t group = override ? 0 : gasi_link_id(linker, GAS_KIND_GROUP, &desc->group);
    return attribute << GASI_KEY_ATTRIBUTE_SHIFT |
           (uint64_t)((int64_t)desc->channel + GAS_MAX_CHANNEL) << GASI_KEY_CHANNEL_SHIFT |
           (group ? group << GASI_KEY_GROUP_SHIFT | desc->op : 0);
}

static void link_modifier(const draft *in, const gas_modifier_desc *desc, gasi_modifier *modifier) {
    gasi_linker *linker = in->linker;
    gasi_effect_def *effect = in->effect;
    gasi_link_require(linker, GASI_AT(*desc), desc->magnitude.kind || desc->magnitude.value != 0,
                      "the modifier has no magnitude");
    gasi_link_require(linker, GASI_AT(*desc), desc->attribute || desc->number,
                      "a modifier needs 'attribute' or 'number'");
    gasi_link_require(linker, GASI_AT(desc->of), !desc->of || desc->number,
                      "it picks whose number is modified, so it needs a `number`");
    gasi_attribute_def *attribute =
        desc->number ? gasi_link_number_modifier(linker, effect, desc, modifier)
                     : (void *)gasi_link_def(linker, GAS_KIND_ATTRIBUTE, &desc->attribute);
    const gasi_setting setting = magnitudes_of(in, true);
    modifier->attribute = attribute;
    modifier->op = (uint8_t)desc->op;
    modifier->priority = desc->priority;
    modifier->magnitude = gasi_link_term(linker, &setting, &desc->magnitude);
    modifier->counts_stacks = gasi_find_term(modifier->magnitude, is_stacks, NULL);
    modifier->if_source = link_if_source(in, &desc->if_source);
    modifier->if_target = link_on_target(in, &desc->if_target, true);
    if (effect->lasting_modifiers && gasi_is_formula(modifier->if_target))
        modifier->verdict =
            capture_verdict(in, modifier->if_target, desc->if_target, GASI_TARGET_SIDE);
    modifier->if_spec = gasi_link_query(linker, &desc->if_spec);
    modifier->is_choosy =
        modifier->if_spec || modifier->paid_in || modifier->of.count || modifier->is_for_next_run;
    modifier->key = sort_key(linker, desc, attribute ? attribute->def.id : 0);
    if (attribute && modifier->if_spec) attribute->def.has_if_spec = true;
    modifier->can_be_spent = effect->lasting_modifiers && attribute && attribute->is_pool &&
                             (desc->op == GAS_ADD || desc->op == GAS_ADD_FINAL);
    if (modifier->can_be_spent) effect->fills_pools = true;
    modifier->is_qualified =
        modifier->is_choosy || modifier->can_be_spent || modifier->if_source || modifier->if_target;
}

static void link_modifiers(const draft *in) {
    gasi_linker *linker = in->linker;
    gasi_effect_def *effect = in->effect;
    const size_t count = effect->desc.modifiers.count;
    gasi_modifier *modifiers = gasi_link_take(linker, count, sizeof *modifiers);
    if (!modifiers) return;
    for (size_t i = 0; i < count; i++)
        link_modifier(in, &effect->desc.modifiers.items[i], &modifiers[i]);
    effect->modifiers = modifiers;
    effect->modifier_count = (uint32_t)count;
}

static void link_executions(const draft *in) {
    gasi_linker *linker = in->linker;
    gasi_effect_def *effect = in->effect;
    const gasi_site *site = GASI_AT(effect->desc.executions);
    const gasi_def_list functions =
        gasi_link_defs(linker, GAS_KIND_FUNCTION, &effect->desc.executions);
    gasi_link_require(linker, site, !functions.count || !effect->lasting_modifiers,
                      "they run only when an effect is instant or ticks; give it a period");
    const gasi_setting setting = magnitudes_of(in, true);
    gasi_call *calls = gasi_link_take(linker, functions.count, sizeof *calls);
    for (size_t i = 0; calls && i < functions.count; i++)
        calls[effect->execution_count++] =
            gasi_link_call(linker, site, &setting, (const void *)functions.items[i], GASI_USE_RUN);
    effect->executions = calls;
}

/* For any list of steps that the effect holds. */
static gasi_step_linker steps_of(const draft *in) {
    gasi_setting setting = magnitudes_of(in, false);
    setting.bare = GASI_TARGET_SIDE;
    setting.capturing = GASI_CAPTURES_FOR_STEPS;
    return (gasi_step_linker){in->linker, "an effect", GASI_NEEDS_RUN,
                              gasi_with_unspent(in->linker, setting),
                              .variables = &in->effect->variables};
}

static void link_triggers(const draft *in) {
    const gasi_step_linker steps = steps_of(in);
    in->effect->script.cells.start = offsetof(gasi_effect, numbers);
    in->effect->script.clock = in->effect->clock;
    gasi_link_triggers(&steps, &in->effect->desc.script, &in->effect->script);
}

static gasi_role link_interceptor(const draft *in, const gas_interceptor_desc *desc,
                                  gasi_role_kind kind) {
    const gasi_setting setting = magnitudes_of(in, true);
    gasi_role role = gasi_link_interception(in->linker, desc, kind);
    gasi_link_require(in->linker, GASI_AT(*desc), !desc->function != !desc->steps.count,
                      "an interceptor has either `steps` or a `function`");
    if (desc->steps.count) {
        gasi_step_linker steps = steps_of(in);
        steps.what = "an interceptor";
        steps.intercepts = gasi_intercepted_by(&role);
        gasi_link_intercepting_steps(steps, desc, &role);
        return role;
    }
    role.call = gasi_link_named_call(in->linker, &setting, &desc->function, GASI_USE_RUN);
    if (role.call.function && role.call.function->desc.each_change) role.each_change = true;
    role.condition = link_on_other_effect(in, &desc->condition, true);
    return role;
}

static void follow_condition(const draft *in, const gas_query *condition) {
    if (in->effect->settles_late)
        gasi_follow_query(in->linker, &in->effect->needs, condition);
    else
        gasi_settle_on_query(in->linker, condition);
}

/* Conditions of tags settle with the actor's tags. If one is a formula, they all settle late. */
static void follow_conditions(const draft *in) {
    gasi_effect_def *effect = in->effect;
    const size_t modifiers = effect->lasting_modifiers ? effect->modifier_count : 0;
    effect->settles_late = effect->lasting && (gasi_is_formula(effect->active_if) ||
                                               gasi_is_formula(effect->remove_if));
    for (size_t i = 0; i < modifiers; i++) {
        if (effect->modifiers[i].if_target) effect->follows_target = true;
        if (effect->modifiers[i].verdict) effect->settles_late = true;
    }
    follow_condition(in, effect->active_if);
    follow_condition(in, effect->remove_if);
    for (size_t i = 0; i < modifiers; i++)
        follow_condition(in, effect->modifiers[i].if_target);
}

static void link_roles(const draft *in) {
    gasi_linker *linker = in->linker;
    gasi_effect_def *effect = in->effect;
    const gas_effect_desc *desc = &effect->desc;
    gasi_role *roles = gasi_link_take(
        linker, desc->on_incoming.count + desc->on_outgoing.count + desc->on_activation.count + 4,
        sizeof *roles);
    if (!roles) return;
    size_t count = 0;
    for (size_t i = 0; i < desc->on_outgoing.count; i++)
        roles[count++] = link_interceptor(in, &desc->on_outgoing.items[i], GASI_ROLE_OUTGOING);
    for (size_t i = 0; i < desc->on_incoming.count; i++)
        roles[count++] = link_interceptor(in, &desc->on_incoming.items[i], GASI_ROLE_INCOMING);
    for (size_t i = 0; i < desc->on_activation.count; i++)
        roles[count++] = link_interceptor(in, &desc->on_activation.items[i], GASI_ROLE_ACTIVATIONS);
    const bool conditional = desc->active_if || desc->remove_if || effect->follows_target;
    if (desc->immune_to || desc->immune_to_source)
        roles[count++].key = gasi_role_key(GASI_ROLE_IMMUNITY, 0);
    if (conditional && !effect->settles_late)
        roles[count++].key = gasi_role_key(GASI_ROLE_CONDITIONAL, 0);
    if (effect->blocks.count) roles[count++].key = gasi_role_key(GASI_ROLE_BLOCKER, 0);
    if (effect->team) roles[count++].key = gasi_role_key(GASI_ROLE_TEAM, 0);
    effect->roles = roles;
    effect->role_count = count;
}

const gasi_granted *gasi_link_granted(gasi_linker *linker, const gasi_setting *setting,
                                      const gas_granted_desc *descs, size_t count) {
    gasi_granted *granted = gasi_link_take(linker, count, sizeof *granted);
    for (size_t i = 0; granted && i < count; i++) {
        const gas_granted_desc *desc = &descs[i];
        granted[i].ability = gasi_link_id(linker, GAS_KIND_ABILITY, &desc->ability);
        granted[i].input = gasi_link_id(linker, GAS_KIND_INPUT, &desc->input);
        granted[i].level = gasi_link_term(linker, setting, &desc->level);
        granted[i].on_removal = desc->on_removal;
    }
    return granted;
}

static void link_stacking(const draft *in) {
    gasi_linker *linker = in->linker;
    gasi_effect_def *effect = in->effect;
    const gas_stacking_desc *desc = &effect->desc.stacking;
    const gasi_site *site = GASI_AT(*desc);
    gasi_link_require(
        linker, site, desc->by || !gasi_has_any_key(&GASI_STACKING_KEYS, desc),
        "it has settings but no `by`; give GAS_STACK_BY_TARGET or GAS_STACK_BY_SOURCE");
    effect->on_overflow = gasi_link_defs(linker, GAS_KIND_EFFECT, &desc->on_overflow);
    const bool limited = desc->limit && desc->limit < GAS_MAX_STACKS;
    effect->stack_limit = !desc->by ? 1 : limited ? desc->limit : GAS_MAX_STACKS;

    const gasi_setting on_landing = magnitudes_of(in, false);
    const gasi_setting lasting = magnitudes_of(in, true);
    effect->carry_over = gasi_link_term(linker, &on_landing, &desc->carry_over);
    effect->strength = gasi_link_term(linker, &lasting, &desc->strength);
    const gasi_term *share = effect->carry_over;
    gasi_link_require(linker, GASI_AT(desc->carry_over),
                      !share || !share->constant || share->value >= 0, "it is negative");
    gasi_link_require(linker, GASI_AT(desc->carry_over),
                      !share || desc->duration == GAS_DURATION_REFRESH ||
                          desc->duration == GAS_DURATION_REPLACE,
                      "only `duration: refresh` and `duration: replace` carry time over");
}

static void refuse_for_instant(gasi_linker *linker, const gasi_key *key, const void *desc,
                               const char *cure) {
    if (gasi_has_key(key, desc))
        gasi_link_error(linker, GASI_BELOW(NULL, key->name), GAS_ERROR_INVALID,
                        "an instant effect cannot have this; give it a duration%s", cure);
}

static void check_instant(gasi_linker *linker, const gasi_effect_def *effect) {
    GASI_EACH_KEY(key, &GASI_EFFECT_KEYS)
        if (key->lasting) refuse_for_instant(linker, key, &effect->desc, "");
    GASI_EACH_KEY(key, &GASI_SCRIPT_KEYS)
        refuse_for_instant(
            linker, key, &effect->desc.script,
            ". To take steps once, write `duration: infinite` and `until: {kind: applied, steps: ...}`");
}

static void link_numbers(const draft *in) {
    gasi_linker *linker = in->linker;
    gasi_effect_def *effect = in->effect;
    const gas_effect_desc *desc = &effect->desc;
    const gasi_setting setting = magnitudes_of(in, false);
    if (desc->duration.kind != GAS_MAGNITUDE_INFINITE)
        effect->duration = gasi_link_built_in_number(
            linker, &setting, &in->names.numbers, gasi_link_term(linker, &setting, &desc->duration),
            (gasi_number_use){"duration", .snapshot = true});
    const gasi_setting of_period = magnitudes_of(in, desc->live_period);
    const gasi_term *period = gasi_link_term(linker, &of_period, &desc->period);
    const gasi_term *chance = gasi_link_term(linker, &setting, &desc->chance);
    gasi_link_require(linker, GASI_AT(desc->chance),
                      !chance || !chance->constant || (chance->value >= 0 && chance->value <= 1),
                      "it is not between 0 and 1");
    effect->period = period;
    effect->chance = chance;
    effect->requirement = gasi_link_named_call(linker, &setting, &desc->requirement, GASI_USE_TEST);
}

static void link_names(const draft *in) {
    gasi_linker *linker = in->linker;
    gasi_effect_def *effect = in->effect;
    const gas_effect_desc *desc = &effect->desc;
    effect->clock = gasi_link_id(linker, GAS_KIND_CLOCK, &desc->clock);
    effect->def.tags = gasi_link_tags(linker, &desc->tags);
    effect->grants = gasi_link_tags(linker, &desc->grants_tags);
    effect->blocks = gasi_link_tags(linker, &desc->blocks_abilities);
    effect->cues = gasi_link_tags(linker, &desc->cues);
    const gasi_setting lasting = magnitudes_of(in, true);
    effect->team = gasi_link_effects_team(linker, &lasting, &desc->team);
    effect->apply_if = link_on_target(in, &desc->apply_if, false);
    effect->active_if = link_on_target(in, &desc->active_if, true);
    effect->remove_if = link_on_target(in, &desc->remove_if, true);
    effect->removes = link_on_other_effect(in, &desc->removes, false);
    effect->immune_to = link_on_other_effect(in, &desc->immune_to, true);
    effect->immune_to_source = link_on_other_effect(in, &desc->immune_to_source, true);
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
    gasi_record_layout *layouts = effect->def.layouts;
    const gasi_layout numbers = gasi_link_numbers(linker, effect);
    const uint32_t captures = numbers.count ? effect->needs.capture_count : 0;
    effect->indexed = effect->role_count || effect->needs.watches || effect->script.trigger_count;
    gasi_move_cells(&effect->script.cells, GASI_EFFECT.size + numbers.size);
    const gasi_layout kept = gasi_lay_out_cells(linker, &effect->script.cells, numbers);
    if (effect->lasting)
        layouts[GASI_EFFECT_LAYOUT] =
            gasi_link_layout(linker, &GASI_EFFECT, &kept, state_of(linker, effect));
    layouts[GASI_SPEC_LAYOUT] = gasi_link_layout(
        linker, &GASI_INSTANCE,
        &(gasi_layout){captures * (uint32_t)sizeof(double), captures, numbers.fields}, NULL);
}

static bool may_hit(const gasi_effect_def *effect) {
    for (uint32_t i = 0; i < effect->modifier_count && !effect->lasting_modifiers; i++)
        if (effect->modifiers[i].attribute && effect->modifiers[i].attribute->pool) return true;
    return effect->execution_count || effect->on_apply.count || effect->on_expire.count ||
           effect->on_early_removal.count || effect->script.trigger_count;
}

void gasi_link_effect(gasi_linker *linker, void *def) {
    gasi_effect_def *effect = def;
    const gas_effect_desc *desc = &effect->desc;
    effect->lasting = desc->duration.kind;
    effect->lasting_modifiers = effect->lasting && !desc->period.kind;
    draft in = {linker, .effect = effect};
    gasi_setting alone = magnitudes_of(&in, false);
    alone.needs = &(gasi_needs){0};
    alone.capturing = GASI_CAPTURES_NOTHING;
    gasi_link_named_numbers(linker, alone, &in.names.numbers, desc->named_numbers.items,
                            desc->named_numbers.count);
    gasi_link_variables(linker, effect, magnitudes_of(&in, false), &in.names);
    effect->named_numbers = in.names.numbers;
    link_names(&in);
    link_numbers(&in);
    link_modifiers(&in);
    link_executions(&in);
    follow_conditions(&in);
    link_roles(&in);
    link_triggers(&in);
    const gasi_setting levels = magnitudes_of(&in, true);
    effect->granted = gasi_link_granted(linker, &levels, desc->grants_abilities.items,
                                        desc->grants_abilities.count);
    link_stacking(&in);
    if (!effect->lasting) check_instant(linker, effect);
    gasi_lay_out_effect(linker, effect);
    effect->may_hit = may_hit(effect);
}
