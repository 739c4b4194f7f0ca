/* What a commit spent: reading it, giving it back, and waiving it beforehand. */
#include "abilities/receipts.h"

#include "abilities/payment.h"
#include "effects/secrets.h"

/* ---- Its fields ---- */

static gas_audience audience_of(const gas_defs *defs, const gasi_modifier *part) {
    const gasi_secret secret = gasi_secret_of_term(defs, part->magnitude, (gasi_parties){{0}, {0}});
    const bool for_server =
        secret.audience == GAS_FOR_SERVER || part->attribute->def.audience == GAS_FOR_SERVER;
    return for_server ? GAS_FOR_SERVER : GAS_FOR_OWNER;
}

gasi_layout gasi_link_receipt(gasi_linker *linker, const gasi_ability_def *ability) {
    const uint32_t count = ability->cost ? ability->cost->modifier_count : 0;
    gasi_field *fields = count ? gasi_link_take(linker, count, sizeof *fields) : NULL;
    if (!fields) return (gasi_layout){0};
    for (uint32_t i = 0; i < count; i++) {
        const gasi_modifier *part = &ability->cost->modifiers[i];
        if (!part->attribute) return (gasi_layout){0};
        fields[i] = (gasi_field){gasi_link_text(linker, "spent(%s)", part->attribute->def.name),
                                 .offset = i * (uint32_t)sizeof(double),
                                 .size = sizeof(double),
                                 .type = GAS_FIELD_FLOAT,
                                 .flags = GASI_DERIVED | GASI_UNHASHED,
                                 .audience = (uint8_t)audience_of(linker->defs, part)};
    }
    return (gasi_layout){count * (uint32_t)sizeof(double), count, fields};
}

void gasi_mend_receipt(const gasi_ability_def *def, gasi_run *run) {
    double *spent = gasi_spent_by(run);
    for (uint32_t i = 0; i < def->receipt.count; i++)
        if (!isfinite(spent[i])) spent[i] = 0;
}

/* ---- Reading ---- */

/* `run` may be NULL. */
static double spent_of(gas_world *world, const gasi_run *run, const gasi_attribute_def *attribute) {
    const gasi_ability_def *def = run ? gasi_ability_of(world, &run->record) : NULL;
    for (uint32_t i = 0; def && i < def->receipt.count; i++) {
        if (def->cost->modifiers[i].attribute != attribute) continue;
        gasi_tell_learnt(world, (gas_audience)def->receipt.fields[i].audience,
                         gasi_owner_of(world, &run->record)->handle);
        return gasi_spent_by(run)[i];
    }
    return 0;
}

static double read_spent(const gasi_scope *scope, const gasi_term *term) {
    return spent_of(scope->world, scope->application ? scope->application->run : NULL,
                    term->subject);
}

static bool is_paid_in(const gas_defs *defs, const gasi_def *holder, const gasi_def *attribute) {
    const gas_ability_desc *desc = &((const gasi_ability_def *)holder)->desc;
    for (size_t i = 0; i < desc->cost.count; i++) {
        const gasi_slice name = gasi_slice_of(desc->cost.items[i].attribute);
        if (gasi_defs_find(defs, GAS_KIND_ATTRIBUTE, name, false, NULL) == attribute) return true;
    }
    return false;
}

static void bind_spent(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                       gasi_term_type wanted) {
    (void)wanted;
    const gasi_def *holder = binder->linker->def;
    const gasi_def *attribute = term->subject;
    const char *fault = NULL;
    if (!holder || holder->kind != GAS_KIND_ABILITY || binder->setting->capturing)
        fault = "only an ability's steps and numbers know what it spent; to tell an effect, give "
                "that a caller value, or a trigger of the kind `attribute`";
    else if (!is_paid_in(binder->linker->defs, holder, attribute))
        fault = "that attribute is no part of the ability's `cost`";
    else if (term->side != GASI_SOURCE_SIDE)
        fault = "only the owner pays, so name no other actor";
    if (fault)
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID, "%s", fault);
    else
        gasi_bind_input(binder, term, input);
}

/* It is as secret as its attribute, and changes when that does. */
const gasi_input GASI_SPENT_INPUT = {
    "spent",          "attribute",       GASI_NUMBER_TERM, read_spent, GASI_CHANGES_WITH_ATTRIBUTE,
    GASI_NEEDS_STATE, .bind = bind_spent};

double gas_spent(gas_activation *act, gas_attribute attribute) {
    const gasi_attribute_def *def =
        act ? gasi_use_def(act->world, GAS_KIND_ATTRIBUTE, attribute.id) : NULL;
    return def ? spent_of(act->world, ((gasi_activation *)act)->run, def) : 0;
}

/* ---- Refunds and waivers ---- */

gas_status gas_refund(gas_activation *shown, double share) {
    const gasi_activation *act = gasi_use_owner(shown);
    if (!act || !gasi_use_number(shown->world, share, "the share")) return gasi_act_status(shown);
    gas_world *world = shown->world;
    if (share < 0 || share > 1)
        return gasi_fail(world, GAS_ERROR_INVALID, "the share to refund is not between 0 and 1");
    if (!act->def->cost || !act->run->paid || act->run->refunded)
        return gasi_decline(world, "the run has nothing to refund");
    if (!gasi_begin(world, act->actor)) return gasi_status(world);
    act->run->refunded = true;
    const gasi_effect_def *cost = act->def->cost;
    gasi_application app;
    if (!gasi_start_payment(&app, world, act->actor, act->def, cost, act->run->level))
        return gasi_end(world, GAS_OK);
    for (uint32_t i = 0; i < cost->modifier_count; i++) {
        const double amount = gasi_magnitudes(&app)[i] = gasi_spent_by(act->run)[i] * share;
        if (amount != 0) gasi_execute_change(&app, cost->modifiers[i].attribute, GAS_ADD, amount);
    }
    return gasi_end(world, GAS_OK);
}

gas_status gas_waive_cost(gas_world *world, gas_run run) {
    gasi_run *found = gasi_use_record(world, GASI_RUNS, run.actor, run.serial, "run");
    gasi_actor *owner = gasi_begin_on(world, (gasi_record *)found);
    if (!owner) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_WAIVE_COST, run.actor, .serial = run.serial);
    if (found->waiver == GASI_PAYS) found->waiver = GASI_NEXT_COST_WAIVED;
    return gasi_end(world, GAS_OK);
}
