/* How much of a notice each client may know. Its `amount` is the one number that can come from
 * something other than what the notice is about, and so be more of a secret. */
#include "abilities/defs.h"
#include "effects/attributes.h"
#include "effects/work.h"
#include "net/foresight.h"
#include "net/lineage.h"
#include "net/server/server.h"
#include "sequence/state.h"

/* What a server-only ability asks of the host is a part of its state. */
static bool is_servers_own_request(const gas_world *world, const gas_notice *notice) {
    if (notice->kind != GAS_NOTICE_REQUEST && notice->kind != GAS_NOTICE_REQUEST_DROPPED)
        return false;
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
    if (notice->kind == GAS_NOTICE_EFFECT_APPLIED || notice->kind == GAS_NOTICE_EFFECT_REFUSED)
        return gasi_audience_of_effect(gasi_def_of(defs, GAS_KIND_EFFECT, notice->effect.id));
    if (notice->kind != GAS_NOTICE_EXECUTED && notice->kind != GAS_NOTICE_ATTRIBUTE_CHANGED)
        return GAS_FOR_EVERYONE;
    const gasi_def *attribute = gasi_def_of(defs, GAS_KIND_ATTRIBUTE, notice->attribute.id);
    return attribute->audience;
}

void gasi_note_read(gas_world *world, const gasi_def *def, gas_actor actor) {
    gas_server *server = gasi_server_of(world);
    if (!world->depth) return;
    if (server->read.chain != world->chain.number) {
        server->read.chain = world->chain.number;
        server->read.by_reactions = server->read.by_rules = (gasi_secret){GAS_FOR_EVERYONE, {0}};
    }
    gasi_secret *read = world->rules ? &server->read.by_rules : &server->read.by_reactions;
    *read = gasi_join_secrets(*read, (gasi_secret){gasi_audience_of_state(def), actor});
}

/* Events are how the game's code talks to itself, so one is as secret as what that code knows. */
static gasi_secret secret_of_event(const gas_world *world) {
    const gas_server *server = gasi_server_of(world);
    const bool is_emitted = gasi_work_of(world)->emitter;
    if (!is_emitted && gasi_is_running_server_only_code(world))
        return (gasi_secret){.audience = GAS_FOR_SERVER};
    const gasi_secret secret = gasi_secret_of_emission(world);
    if (server->read.chain != world->chain.number) return secret;
    return gasi_join_secrets(secret,
                             is_emitted ? server->read.by_rules : server->read.by_reactions);
}

/* Those who may not know what was asked for may still know what came of it. */
static gasi_disclosure disclose_change(const gas_world *world, const gasi_effect_def *effect,
                                       const gas_notice *notice) {
    const gasi_attribute_def *attribute =
        gasi_def_of(world->defs, GAS_KIND_ATTRIBUTE, notice->attribute.id);
    const gasi_parties parties = {notice->source, notice->actor};
    return (gasi_disclosure){.of_amount = gasi_secret_of_change(world, effect, attribute, parties),
                             .stand_in = notice->value - notice->old_value};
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
    return (gasi_disclosure){.of_amount = gasi_join_secrets(
                                 (gasi_secret){first->attribute->def.audience, notice->actor},
                                 gasi_secret_of_term(world->defs, first->magnitude, parties))};
}

gasi_disclosure gasi_disclose(const gas_world *world, const gas_notice *notice) {
    const gasi_effect_def *effect = gasi_def_of(world->defs, GAS_KIND_EFFECT, notice->effect.id);
    const gas_notice_kind kind = notice->kind;
    if (kind == GAS_NOTICE_EVENT) return (gasi_disclosure){.of_amount = secret_of_event(world)};
    if (effect && kind == GAS_NOTICE_EXECUTED) return disclose_change(world, effect, notice);
    if (effect && kind == GAS_NOTICE_CUE_EXECUTED) return disclose_executed_cue(world, notice);
    if (effect && (kind == GAS_NOTICE_CUE_ADDED || kind == GAS_NOTICE_CUE_REMOVED))
        return disclose_lasting_cue(world, effect, notice);
    return (gasi_disclosure){.stand_in = 0};
}
