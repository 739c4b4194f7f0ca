/* How much of a notice each client may know. Its `amount` is the one number that can come from
 * something other than what the notice is about, and so be more of a secret. */
#include "abilities/defs.h"
#include "effects/attributes.h"
#include "effects/hits.h"
#include "effects/scripts.h"
#include "net/foresight.h"
#include "net/lineage.h"
#include "net/server/server.h"
#include "sequence/state.h"

/* What a server-only ability asks of the host is a part of its state. */
static bool is_servers_own_request(const gas_world *world, const gas_notice *notice) {
    if (!gasi_holds(notice, GASI_HOLDS_TICKET)) return false;
    const gasi_ability_def *ability =
        gasi_def_of(world->defs, GAS_KIND_ABILITY, notice->ability.id);
    if (ability) return ability->desc.execution == GAS_SERVER_ONLY;
    const gasi_record *wait = gasi_record_of(world, GASI_WAITS, notice->actor, notice->task.serial);
    return wait &&
           gasi_root_under(world, gasi_owner_of(world, wait), GASI_WAITS, wait, GAS_SERVER_ONLY);
}

gas_audience gasi_audience_of_notice(const gas_world *world, const gas_notice *notice) {
    const gas_defs *defs = world->defs;
    if (is_servers_own_request(world, notice)) return GAS_FOR_SERVER;
    if (gasi_has_trait(notice->kind, GASI_TRAIT_APPLICATION))
        return gasi_audience_of_effect(gasi_def_of(defs, GAS_KIND_EFFECT, notice->effect.id));
    if (!gasi_holds(notice, GASI_HOLDS_ATTRIBUTE)) return GAS_FOR_EVERYONE;
    const gasi_def *attribute = gasi_def_of(defs, GAS_KIND_ATTRIBUTE, notice->attribute.id);
    if (!gasi_holds(notice, GASI_HOLDS_HIT)) return attribute->audience;
    const gasi_def *pool = gasi_def_of(defs, GAS_KIND_ATTRIBUTE, notice->hit->pool.id);
    return pool->audience > attribute->audience ? pool->audience : attribute->audience;
}

/* ---- What the game's code knows in the chain under way ---- */

static gasi_knowledge knowledge_of(const gas_world *world) {
    const gasi_knowledge *read = &gasi_server_of(world)->read;
    return read->chain == world->chain.number ? *read
                                              : (gasi_knowledge){.chain = world->chain.number};
}

static void learn(gas_world *world, gasi_secret secret, bool in_rule) {
    if (!world->depth || !secret.audience) return;
    gasi_knowledge *read = &gasi_server_of(world)->read;
    *read = knowledge_of(world);
    gasi_secret *known = in_rule ? &read->by_rules : &read->by_reactions;
    *known = gasi_join_secrets(*known, secret);
}

void gasi_note_learnt(gas_world *world, gas_audience audience, gas_actor keeper) {
    learn(world, (gasi_secret){audience, keeper}, world->rules);
}

void gasi_note_read(gas_world *world, const gasi_def *def, gas_actor actor) {
    gasi_note_learnt(world, gasi_audience_of_state(def), actor);
}

/* Of what is worked out while a hit is under way, or follows from one. It is as secret as all that
 * the hit's interceptors have read. */
static gasi_secret secret_of_hit(const gas_world *world) {
    const gasi_hit *hit = gasi_work_of(world)->occasion.hit;
    if (!hit) return (gasi_secret){GAS_FOR_EVERYONE, {0}};
    const gasi_knowledge read = knowledge_of(world);
    const gasi_secret secret = gasi_join_secrets(gasi_secret_of_hit(world, hit), read.by_rules);
    return hit->is_direct ? gasi_join_secrets(secret, read.by_reactions) : secret;
}

void gasi_note_heard(gas_world *world, const gas_notice *notice) {
    if (gasi_holds(notice, GASI_HOLDS_EVENT))
        learn(world, gasi_disclose(world, notice).of_amount, false);
    if (gasi_holds(notice, GASI_HOLDS_HIT)) learn(world, secret_of_hit(world), false);
    if (gasi_holds(notice, GASI_HOLDS_ATTRIBUTE))
        learn(world, (gasi_secret){gasi_audience_of_notice(world, notice), notice->actor}, false);
}

gasi_foresight gasi_note_roll(gas_world *world, const gasi_roll *roll) {
    if (gasi_is_running_server_only_code(world))
        gasi_note_learnt(world, GAS_FOR_SERVER, (gas_actor){0});
    return gasi_foresee_roll(world, roll);
}

gasi_secret gasi_secret_of_chain(const gas_world *world) {
    const gasi_knowledge read = knowledge_of(world);
    const gasi_secret secret = gasi_join_secrets(read.by_reactions, secret_of_hit(world));
    return world->rules ? gasi_join_secrets(secret, read.by_rules) : secret;
}

gas_audience gasi_audience_of_chain(const gas_world *world, gas_actor actor) {
    return gasi_audience_on(knowledge_of(world).by_reactions, actor);
}

/* Of the caller values that the library has passed on to an effect on the actor. */
static gasi_secret secret_of_callers(const gas_world *world, const gasi_spec *spec,
                                     gas_actor actor) {
    if (world->station->relaying) return knowledge_of(world).by_reactions;
    gasi_secret secret = {GAS_FOR_EVERYONE, {0}};
    for (const gasi_extra *extra = spec->extras; extra && extra < spec->extras + spec->extra_count;
         extra++)
        if (extra->kind == GASI_EXTRA_CALLER)
            secret = gasi_join_secrets(secret, (gasi_secret){(gas_audience)extra->audience, actor});
    return secret;
}

/* A notice of a change does not say which instance of the effect has made it. */
static gasi_secret secret_of_all_callers(const gas_world *world, const gasi_effect_def *def,
                                         gas_actor handle) {
    gasi_secret secret = secret_of_callers(world, &(gasi_spec){.def = def}, handle);
    const gasi_actor *actor = gasi_actor_of(world, handle);
    if (!actor || !def->lasting) return secret;
    GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS) {
        if (effect->instance.record.def != def->def.id || !effect->instance.extras) continue;
        gasi_spec spec;
        gas_context view;
        gasi_view_spec(world, &effect->instance, &spec, &view);
        secret = gasi_join_secrets(secret, secret_of_callers(world, &spec, handle));
    }
    return secret;
}

static bool is_variable(const gasi_term *term, void *user) {
    (void)user;
    return term->op == GASI_OP_INPUT && term->input == &GASI_OWN_VARIABLE_INPUT;
}

static bool amounts_read_variables(const gasi_effect_def *def) {
    for (uint32_t i = 0; def->variables.count && i < def->modifier_count; i++)
        if (gasi_find_term(def->modifiers[i].magnitude, is_variable, NULL)) return true;
    return def->variables.count && def->execution_count;
}

/* Of their first values, and of what any instance of the effect on the target holds now. */
static gasi_secret secret_of_variables(const gas_world *world, const gasi_effect_def *def,
                                       gasi_parties parties) {
    gasi_secret secret = {GAS_FOR_EVERYONE, {0}};
    if (!amounts_read_variables(def)) return secret;
    const gasi_actor *actor = gasi_actor_of(world, parties.target);
    for (const gasi_term_list *each = def->needs.captures; each; each = each->next) {
        if (!is_variable(each->term, NULL)) continue;
        secret = gasi_join_secrets(secret, gasi_secret_of_term(world->defs, each->term, parties));
        if (!actor) continue;
        GASI_EACH(gasi_effect, effect, world, actor, GASI_EFFECTS)
            if (effect->instance.record.def == def->def.id)
                secret = gasi_join_secrets(
                    secret, (gasi_secret){gasi_secrecy_of_variable(effect->numbers, each->term),
                                          parties.target});
    }
    return secret;
}

gasi_secret gasi_secret_of_amount(const gas_world *world, const gasi_effect_def *effect,
                                  const gasi_attribute_def *attribute, gasi_parties parties) {
    const gasi_secret kept = gasi_join_secrets(secret_of_all_callers(world, effect, parties.target),
                                               secret_of_variables(world, effect, parties));
    return gasi_join_secrets(gasi_secret_of_change(world, effect, attribute, parties), kept);
}

/* Events are how the game's code talks to itself, so one is as secret as what that code knows. */
static gasi_secret secret_of_event(const gas_world *world) {
    const bool is_emitted = gasi_work_of(world)->emitter;
    if (!is_emitted && gasi_is_running_server_only_code(world))
        return (gasi_secret){.audience = GAS_FOR_SERVER};
    const gasi_knowledge read = knowledge_of(world);
    if (!is_emitted) return read.by_reactions;
    const gasi_secret secret = gasi_join_secrets(gasi_secret_of_emission(world), read.by_rules);
    const gasi_rule *rule = gasi_work_of(world)->emitter->rule;
    if (!rule->app) return secret;
    return gasi_join_secrets(secret,
                             secret_of_callers(world, &rule->app->spec, rule->shown.target));
}

gas_audience gasi_audience_of_event(const gas_world *world, gas_actor actor) {
    return gasi_audience_on(secret_of_event(world), actor);
}

/* ---- Amounts ---- */

/* Those who may not know what was asked for may still know what came of it. */
static gasi_disclosure disclose_change(const gas_world *world, const gasi_effect_def *effect,
                                       const gas_notice *notice) {
    const gasi_attribute_def *attribute =
        gasi_def_of(world->defs, GAS_KIND_ATTRIBUTE, notice->attribute.id);
    const gasi_parties parties = {notice->source, notice->actor};
    if (!effect)
        return (gasi_disclosure){
            .of_amount = gasi_join_secrets(secret_of_hit(world), knowledge_of(world).by_reactions),
            .stand_in = notice->value - notice->old_value};
    const gasi_secret made_from = gasi_join_secrets(
        gasi_secret_of_amount(world, effect, attribute, parties), secret_of_hit(world));
    return (gasi_disclosure){.of_amount = made_from,
                             .stand_in = notice->value - notice->old_value,
                             .needs_source = gasi_amounts_read_source(effect)};
}

/* An executed cue carries the amount of its effect's first change. */
static gasi_disclosure disclose_executed_cue(const gas_world *world, const gas_notice *notice) {
    const gasi_application *app = gasi_work_of(world)->cued;
    if (!app->executed) return (gasi_disclosure){.stand_in = 0};
    const gasi_first_change *first = &app->first_change;
    const gasi_attribute_def *attribute = first->attribute;
    gasi_disclosure told = {.of_stand_in = {attribute->def.audience, first->actor->handle}};
    told.of_amount = told.of_stand_in;
    if (attribute->desc.meta) return told;

    const gasi_parties parties = {notice->source, notice->actor};
    told.of_amount = gasi_join_secrets(
        told.of_amount, gasi_secret_of_change(world, app->spec.def, attribute, parties));
    told.of_amount =
        gasi_join_secrets(told.of_amount, secret_of_callers(world, &app->spec, notice->actor));
    told.of_amount =
        gasi_join_secrets(told.of_amount, secret_of_variables(world, app->spec.def, parties));
    told.needs_source = gasi_amounts_read_source(app->spec.def);
    if (first->op == GAS_ADD || first->op == GAS_ADD_FINAL)
        told.stand_in = gasi_attribute_of(world, first->actor, attribute)->base - first->old_base;
    return told;
}

/* A lasting one carries its first modifier's magnitude. */
static gasi_disclosure disclose_lasting_cue(const gas_world *world, const gasi_effect_def *effect,
                                            const gas_notice *notice) {
    if (!effect->modifier_count) return (gasi_disclosure){.stand_in = 0};
    const gasi_modifier *first = effect->modifiers;
    const gasi_parties parties = {notice->source, notice->actor};
    const gasi_application *app = gasi_work_of(world)->cued;
    gasi_secret made_from =
        gasi_join_secrets(gasi_secret_of_term(world->defs, first->magnitude, parties),
                          secret_of_callers(world, &app->spec, notice->actor));
    /* The effect may have ended, and so be on no list. */
    for (const gasi_term_list *each = effect->needs.captures; each; each = each->next)
        if (is_variable(each->term, NULL) && amounts_read_variables(effect))
            made_from = gasi_join_secrets(
                made_from,
                (gasi_secret){gasi_secrecy_of_variable(app->numbers, each->term), notice->actor});
    return (gasi_disclosure){
        .of_amount = gasi_join_secrets((gasi_secret){first->attribute->def.audience, notice->actor},
                                       made_from),
        .needs_source = gasi_term_reads_source(first->magnitude)};
}

gasi_disclosure gasi_disclose(const gas_world *world, const gas_notice *notice) {
    const gasi_effect_def *effect = gasi_def_of(world->defs, GAS_KIND_EFFECT, notice->effect.id);
    const gas_notice_kind kind = notice->kind;
    if (gasi_holds(notice, GASI_HOLDS_EVENT))
        return (gasi_disclosure){.of_amount = secret_of_event(world)};
    if (kind == GAS_NOTICE_EXECUTED) return disclose_change(world, effect, notice);
    if (effect && kind == GAS_NOTICE_CUE_EXECUTED) return disclose_executed_cue(world, notice);
    if (effect && (kind == GAS_NOTICE_CUE_ADDED || kind == GAS_NOTICE_CUE_REMOVED))
        return disclose_lasting_cue(world, effect, notice);
    if (world->station->relaying &&
        (kind == GAS_NOTICE_CUE_EXECUTED || kind == GAS_NOTICE_REMOTE_EVENT))
        return (gasi_disclosure){.of_amount = knowledge_of(world).by_reactions};
    return (gasi_disclosure){.stand_in = 0};
}
