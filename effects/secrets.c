#include "effects/secrets.h"

#include "effects/active.h"
#include "effects/hits.h"
#include "effects/inputs.h"

static const gasi_secret NO_SECRET;

gasi_secret gasi_join_secrets(gasi_secret first, gasi_secret second) {
    if (first.audience != second.audience) return first.audience > second.audience ? first : second;
    if (first.audience == GAS_FOR_OWNER && first.keeper.id != second.keeper.id)
        return (gasi_secret){.audience = GAS_FOR_SERVER};
    return first;
}

gas_audience gasi_audience_on(gasi_secret secret, gas_actor actor) {
    return gasi_join_secrets(secret, (gasi_secret){secret.audience, actor}).audience;
}

static void add(gasi_secret *sum, gasi_secret more) {
    *sum = gasi_join_secrets(*sum, more);
}

static gas_audience narrower(gas_audience first, gas_audience second) {
    return first > second ? first : second;
}

gas_audience gasi_audience_of_state(const gasi_def *def) {
    const gasi_layout *layout = &def->layouts->all;
    gas_audience audience = def->audience;
    for (size_t i = 0; i < layout->count; i++)
        if (layout->fields[i].flags & GASI_GAMES)
            audience = narrower(audience, (gas_audience)layout->fields[i].audience);
    return audience;
}

static gas_audience audience_of_uses(const gas_defs *defs, gasi_uses uses) {
    gas_audience audience = GAS_FOR_EVERYONE;
    for (const gas_used *used = uses.items; used && used < uses.items + uses.count; used++) {
        const gasi_def *attribute = gasi_def_of(defs, GAS_KIND_ATTRIBUTE, used->attribute.id);
        const gasi_def *store = gasi_def_of(defs, GAS_KIND_STORE, used->store.id);
        if (attribute) audience = narrower(audience, attribute->audience);
        if (store) audience = narrower(audience, gasi_audience_of_state(store));
    }
    return audience;
}

/* A function may read what it `uses` on either side. */
static gasi_secret secret_of_function(const gas_defs *defs, const gasi_function_def *function,
                                      gasi_parties parties) {
    const gas_audience used = audience_of_uses(defs, function->uses);
    return gasi_join_secrets((gasi_secret){used, parties.source},
                             (gasi_secret){used, parties.target});
}

gasi_secret gasi_secret_of_call(const gas_defs *defs, const gasi_call *call, gasi_parties parties) {
    if (!call->function) return NO_SECRET;
    gasi_secret secret = secret_of_function(defs, call->function, parties);
    for (size_t i = 0; i < call->input_count; i++)
        add(&secret, gasi_secret_of_term(defs, call->inputs[i], parties));
    return secret;
}

/* The stacks and times of an actor's effects are for its owner. */
static gas_audience audience_of_input(const gasi_term *input) {
    const gasi_attribute_def *attribute = gasi_attribute_read_by(input);
    if (attribute) return attribute->def.audience;
    return input->input->changes == GASI_CHANGES_WITH_EFFECT ? GAS_FOR_OWNER : GAS_FOR_EVERYONE;
}

gasi_secret gasi_secret_of_input(const gas_defs *defs, const gasi_term *input,
                                 gasi_parties parties) {
    if (input->input == &GASI_FUNCTION_INPUT)
        return secret_of_function(defs, input->subject, parties);
    const gas_audience audience = audience_of_input(input);
    const gasi_secret of_source = {audience, parties.source};
    const gasi_secret of_target = {audience, parties.target};
    if (input->side == GASI_SOURCE_SIDE) return of_source;
    return input->side == GASI_TARGET_SIDE ? of_target : gasi_join_secrets(of_source, of_target);
}

gasi_parties gasi_parties_of_operands(const gasi_term *term, gasi_parties parties) {
    if (term->op != GASI_OP_INPUT || term->input->changes != GASI_CHANGES_WITH_EFFECT ||
        term->side > GASI_TARGET_SIDE)
        return parties;
    const gas_actor holder = term->side == GASI_SOURCE_SIDE ? parties.source : parties.target;
    return (gasi_parties){holder, holder};
}

gasi_secret gasi_secret_of_term(const gas_defs *defs, const gasi_term *term, gasi_parties parties) {
    if (!term || term->constant) return NO_SECRET;
    gasi_secret secret =
        term->op == GASI_OP_INPUT ? gasi_secret_of_input(defs, term, parties) : NO_SECRET;
    GASI_EACH_OPERAND(operand, term)
    add(&secret, gasi_secret_of_term(defs, operand, gasi_parties_of_operands(term, parties)));
    return secret;
}

/* ---- What tells of the source, which a client may not have ---- */

static bool uses_state(const gasi_function_def *function) {
    for (size_t i = 0; i < function->uses.count; i++)
        if (function->uses.items[i].attribute.id || function->uses.items[i].store.id) return true;
    return false;
}

bool gasi_input_tells_of_source(const gasi_term *input) {
    if (input->input == &GASI_FUNCTION_INPUT) return uses_state(input->subject);
    if (input->input == &GASI_SIDE_INPUT || input->input == &GASI_VERDICT_INPUT)
        return input->side == GASI_SOURCE_SIDE;
    return gasi_input_reads_source(input);
}

static bool is_of_source(const gasi_term *term, void *user) {
    (void)user;
    return term->op == GASI_OP_INPUT && gasi_input_tells_of_source(term);
}

bool gasi_term_reads_source(const gasi_term *term) {
    return gasi_find_term(term, is_of_source, NULL);
}

static bool call_reads_source(const gasi_call *call) {
    for (size_t i = 0; i < call->input_count; i++)
        if (gasi_term_reads_source(call->inputs[i])) return true;
    return uses_state(call->function);
}

bool gasi_amounts_read_source(const gasi_effect_def *effect) {
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        if (gasi_term_reads_source(effect->modifiers[i].magnitude)) return true;
    for (size_t i = 0; i < effect->execution_count; i++)
        if (call_reads_source(&effect->executions[i])) return true;
    return false;
}

/* ---- Changes and emissions ---- */

static gasi_secret secret_of_amounts(const gas_defs *defs, const gasi_effect_def *effect,
                                     gasi_parties parties) {
    gasi_secret secret = NO_SECRET;
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        add(&secret, gasi_secret_of_term(defs, effect->modifiers[i].magnitude, parties));
    for (size_t i = 0; i < effect->execution_count; i++)
        add(&secret, gasi_secret_of_call(defs, &effect->executions[i], parties));
    return secret;
}

static gasi_secret secret_of_interceptors(const gas_world *world, gas_actor handle,
                                          gasi_role_kind side) {
    const gasi_actor *actor = gasi_actor_of(world, handle);
    gasi_secret secret = NO_SECRET;
    gasi_index_row row = gasi_first_role(side);
    for (const gasi_effect *effect; actor && (effect = gasi_next_role(world, actor, &row));) {
        const gasi_effect_def *def = gasi_effect_def_of(world, &effect->instance);
        add(&secret, gasi_secret_of_call(world->defs, &def->roles[row.detail].call,
                                         (gasi_parties){effect->instance.source, handle}));
        add(&secret, (gasi_secret){gasi_audience_of_state(&def->def), handle});
    }
    return secret;
}

gasi_secret gasi_secret_of_change(const gas_world *world, const gasi_effect_def *effect,
                                  const gasi_attribute_def *attribute, gasi_parties parties) {
    gasi_secret secret = gasi_secret_of_emission(world);
    add(&secret, secret_of_amounts(world->defs, effect, parties));
    add(&secret, secret_of_interceptors(world, parties.source, GASI_ROLE_OUTGOING));
    add(&secret, secret_of_interceptors(world, parties.target, GASI_ROLE_INCOMING));
    add(&secret, gasi_secret_of_call(world->defs, &attribute->before_execute, parties));
    add(&secret, gasi_secret_of_call(world->defs, &attribute->before_change, parties));
    return secret;
}

gasi_secret gasi_secret_of_hit(const gas_world *world, const gasi_hit *hit) {
    const gasi_attribute_def *attribute = hit->attribute;
    const gasi_parties parties = {hit->shown.source, hit->shown.target};
    gasi_secret secret = {attribute->def.audience, parties.target};
    add(&secret, secret_of_interceptors(world, parties.source, GASI_ROLE_OUTGOING_HITS));
    add(&secret, secret_of_interceptors(world, parties.target, GASI_ROLE_INCOMING_HITS));
    for (size_t i = 0; i < attribute->rule_count; i++)
        add(&secret, gasi_secret_of_call(world->defs, &attribute->rules[i]->call, parties));
    return secret;
}

static gasi_secret secret_of_emitter(const gas_defs *defs, const gasi_emitter *emitter) {
    if (!emitter) return NO_SECRET;
    const gasi_rule *rule = emitter->rule;
    const gasi_parties parties = {rule->shown.source, rule->shown.target};
    gasi_secret secret = NO_SECRET;
    if (rule->shown.interceptor.serial) {
        const gas_actor holder = rule->shown.interceptor.actor;
        secret =
            gasi_secret_of_call(defs, rule->call, (gasi_parties){rule->own->spec.source, holder});
        add(&secret, (gasi_secret){gasi_audience_of_state(&rule->own->spec.def->def), holder});
    } else {
        secret = gasi_secret_of_call(defs, rule->call, parties);
    }
    for (size_t i = 0; i < rule->shown.change_count; i++) {
        const gasi_attribute_def *changed =
            gasi_def_of(defs, GAS_KIND_ATTRIBUTE, rule->shown.changes[i].attribute.id);
        if (!changed) continue;
        add(&secret, (gasi_secret){changed->def.audience, parties.target});
        /* What a meta attribute is given is all that there is to know of it. */
        if (changed->desc.meta && rule->power != GASI_MAY_INTERCEPT) continue;
        add(&secret, secret_of_amounts(defs, rule->app->spec.def, parties));
        add(&secret, secret_of_emitter(defs, emitter->outer));
    }
    return secret;
}

gasi_secret gasi_secret_of_rule(const gas_world *world, const gasi_rule *rule) {
    return secret_of_emitter(world->defs, &(gasi_emitter){rule, NULL});
}

gasi_secret gasi_secret_of_emission(const gas_world *world) {
    return secret_of_emitter(world->defs, gasi_work_of(world)->emitter);
}

/* ---- Caller values and whole effects ---- */

static bool is_caller(const gasi_term *term, void *tag) {
    return term->input == &GASI_CALLER_INPUT && term->tag.id == *(uint16_t *)tag;
}

/* The widest audience among the attributes that the effect gives it to. False if there are none. */
static bool find_use_of_caller(const gasi_effect_def *effect, uint16_t tag, gas_audience *widest) {
    bool found = false;
    for (uint32_t i = 0; effect->needs.callers && i < effect->modifier_count; i++) {
        const gasi_modifier *modifier = &effect->modifiers[i];
        if (!gasi_find_term(modifier->magnitude, is_caller, &tag)) continue;
        if (!found || modifier->attribute->def.audience < *widest)
            *widest = modifier->attribute->def.audience;
        found = true;
    }
    return found;
}

static bool is_used_by(const gasi_function_def *function, uint16_t tag) {
    for (size_t i = 0; i < function->uses.count; i++)
        if (function->uses.items[i].tag.id == tag) return true;
    return false;
}

gas_audience gasi_audience_of_caller(const gas_defs *defs, const gasi_effect_def *effect,
                                     uint16_t tag) {
    gas_audience audience = GAS_FOR_EVERYONE;
    if (find_use_of_caller(effect, tag, &audience)) return audience;
    for (size_t i = 0; i < effect->execution_count; i++)
        if (is_used_by(effect->executions[i].function, tag))
            return audience_of_uses(defs, effect->executions[i].function->uses);
    /* A condition shows no more of it than its verdict. */
    for (const gasi_term_list *each = effect->needs.callers; each; each = each->next)
        if (each->term->tag.id == tag && !each->term->in_condition) return GAS_FOR_EVERYONE;
    /* It has come from the effect that this one followed, or is for one that is to follow. */
    gas_audience narrowest = GAS_FOR_EVERYONE;
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_EFFECT].count; id++)
        if (find_use_of_caller(gasi_def_at(defs, GAS_KIND_EFFECT, id), tag, &audience))
            narrowest = narrower(narrowest, audience);
    return narrowest;
}

gas_audience gasi_audience_of_effect(const gasi_effect_def *effect) {
    if (effect->lasting || effect->execution_count || !effect->modifier_count)
        return GAS_FOR_EVERYONE;
    gas_audience widest = GAS_FOR_SERVER;
    for (uint32_t i = 0; i < effect->modifier_count; i++)
        if (effect->modifiers[i].attribute->def.audience < widest)
            widest = effect->modifiers[i].attribute->def.audience;
    return widest;
}
