/* Linking an ability's charges, and the formulas that read them. */
#include "abilities/charges.h"
#include "abilities/link_needs.h"
#include "effects/numbers.h"

static bool has_own_charges(const gas_ability_desc *desc) {
    const gas_charges_desc *charges = &desc->charges;
    return charges->count.kind || charges->count.value != 0 || charges->recharge.kind ||
           charges->recharge.value != 0 || charges->clock;
}

bool gasi_has_charges(const gas_defs *defs, const gas_ability_desc *desc) {
    const gasi_body_def *body = gasi_body_named_by(defs, desc);
    return has_own_charges(desc) || (body && body->desc.has_charges);
}

bool gasi_declare_recharges(gas_defs *defs) {
    for (size_t i = 0; i < defs->all.count; i++) {
        const gasi_ability_def *ability = ((gasi_ability_def **)defs->all.items)[i];
        if (ability->def.kind != GAS_KIND_ABILITY || !gasi_has_charges(defs, &ability->desc))
            continue;
        const gasi_payment_name name = gasi_name_of_payment(ability, "recharge");
        const gasi_def *known =
            gasi_name_map_find(&defs->kinds[GAS_KIND_EFFECT].by_name, gasi_slice_of(name.text));
        if (known && known->implied) continue;
        gasi_effect_def *effect = gasi_define_generated_effect(defs, name.text);
        if (!effect) return false;
        effect->def.implied = true;
        effect->desc.stacking = (gas_stacking_desc){
            GAS_STACK_BY_TARGET, .duration = GAS_DURATION_KEEP, .expiry = GAS_EXPIRY_DROP_ONE};
    }
    return true;
}

/* ---- The count and the time ---- */

typedef enum part { COUNT, RECHARGE } part;

/* From the ability's key, or else from the number that its body takes in this place. */
static const gasi_term *link_part(gasi_linker *linker, const gasi_ability_def *ability,
                                  const gasi_setting *setting, const gasi_numbers *own,
                                  part which) {
    const gas_ability_desc *desc = &ability->desc;
    const gasi_term *term = NULL;
    if (has_own_charges(desc)) {
        const gas_magnitude *given =
            which == COUNT ? &desc->charges.count : &desc->charges.recharge;
        gasi_link_require(linker, GASI_AT(desc->charges), given->kind || given->value != 0,
                          which == COUNT ? "it needs a `count`"
                                         : "it needs a `recharge`, which may be `infinite`");
        term = gasi_link_term(linker, setting, given);
    } else {
        const gasi_given_number given =
            gasi_number_at(desc, gasi_needs_of(linker, desc).numbers, which);
        term = gasi_link_given_number(linker, desc, setting, given);
        if (given.named)
            term =
                gasi_link_modifiable(linker, setting, term, (gasi_number_use){.name = given.name});
    }
    const gasi_number_use use = {.name = which == COUNT ? "charges" : "recharge", .is_live = true};
    return gasi_link_built_in_number(linker, setting, own, term, use);
}

static void link_count_now(gasi_linker *linker, gasi_ability_def *ability) {
    const gas_ability_desc *desc = &ability->desc;
    gasi_numbers own = {desc->named_numbers.items, desc->named_numbers.count,
                        .bare = GASI_SOURCE_SIDE};
    for (size_t i = 0; i < own.count; i++)
        if (!own.items[i].name) own.count = 0;
    gasi_needs needs = {0};
    const gasi_setting plain = {"a count of charges",
                                GASI_NEEDS_TARGET | GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS |
                                    GASI_NEEDS_TIME,
                                "it reads only the owner, and nothing that changes as time passes",
                                GASI_SOURCE_SIDE,
                                .lasts = true,
                                .needs = &needs};
    const gasi_setting setting = gasi_with_numbers(plain, &own);
    ability->charges.count = link_part(linker, ability, &setting, &own, COUNT);
    ability->charges.watches = needs.watches;
}

/* A formula that reads the charges follows what their count reads, so that is linked when it is
 * first needed, which may be in the middle of another definition. */
static void link_count(gasi_linker *linker, gasi_ability_def *ability) {
    if (ability->charges.linking != GASI_UNCHECKED) return;
    const gasi_linker outer = *linker;
    linker->def = &ability->def;
    linker->within = NULL;
    linker->expansion = NULL;
    linker->nesting = 0;
    ability->charges.linking = GASI_BEING_CHECKED;
    link_count_now(linker, ability);
    ability->charges.linking = GASI_SOUND;
    linker->def = outer.def;
    linker->within = outer.within;
    linker->expansion = outer.expansion;
    linker->nesting = outer.nesting;
}

static void link_time(gasi_linker *linker, gasi_ability_def *ability, gasi_effect_def *effect) {
    gasi_setting setting = gasi_setting_of_payment(ability, "a recharge", effect);
    setting.lasts = true;
    ability->charges.time = link_part(linker, ability, &setting, &ability->named_numbers, RECHARGE);
    effect->duration = gasi_make_number(linker, 1);
    gasi_link_pace(linker, &setting, effect, ability->charges.time, "recharge_rate");
}

void gasi_link_charges(gasi_linker *linker, gasi_ability_def *ability) {
    gasi_effect_def *effect = gasi_has_charges(linker->defs, &ability->desc)
                                  ? gasi_open_payment(linker, ability, "recharge")
                                  : NULL;
    if (!effect) return;
    link_count(linker, ability);
    effect->lasting = true;
    effect->stack_limit = GAS_MAX_STACKS;
    effect->clock = gasi_link_id(linker, GAS_KIND_CLOCK, &ability->desc.charges.clock);
    if (ability->desc.charges.recharge.kind != GAS_MAGNITUDE_INFINITE)
        link_time(linker, ability, effect);
    gasi_close_payment(linker, ability, effect);
    ability->recharge = effect;
}

/* ---- charges(actor, Ability) ---- */

static void follow_count(const gasi_binder *binder, const gasi_term *term,
                         const gasi_ability_def *ability) {
    gasi_needs *needs = binder->setting->needs;
    for (const gasi_input_watch *each = ability->charges.watches; each; each = each->next) {
        gasi_input_watch *added = gasi_link_take(binder->linker, 1, sizeof *added);
        if (!added) return;
        *added = (gasi_input_watch){each->topic, each->side < GASI_SIDES ? term->side : each->side,
                                    needs->watches};
        needs->watches = added;
    }
}

void gasi_bind_charges(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                       gasi_term_type wanted) {
    (void)wanted;
    gasi_linker *linker = binder->linker;
    gasi_ability_def *ability = (gasi_ability_def *)term->subject;
    const char *fault = NULL;
    if (!gasi_has_charges(linker->defs, &ability->desc))
        fault = "has no charges; give it `charges`";
    else if (ability->charges.linking == GASI_BEING_CHECKED)
        fault = "works its count of charges out from itself; take it out of the cycle";
    if (fault) {
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID, "ability '%s' %s",
                            ability->def.name, fault);
        return;
    }
    link_count(linker, ability);
    const gasi_payment_name name = gasi_name_of_payment(ability, "recharge");
    term->subject =
        gasi_defs_find(linker->defs, GAS_KIND_EFFECT, gasi_slice_of(name.text), false, NULL);
    term->details = ability;
    gasi_bind_input(binder, term, input);
    if (!term->snapshot && (binder->setting->lasts || term->capture != GASI_NOT_CAPTURED))
        follow_count(binder, term, ability);
    /* The count is its last operand, for whatever looks through a formula for secrets. */
    *(term->operands ? &term->operands->next : &term->operands) =
        (gasi_term *)ability->charges.count;
}
