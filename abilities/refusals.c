/* Refusals of abilities, as data and as text. */
#include "abilities/payment.h"
#include "abilities/runs.h"
#include "abilities/target_rules.h"

static void write_reasons(gasi_writer *writer, uint32_t refusals) {
#define AS_TEXT(code, text, bit) text,
    static const char *const NAMES[] = {GAS_REFUSAL_LIST(AS_TEXT)};
    const char *separator = "";
    for (size_t bit = 0; bit < GASI_COUNT(NAMES); bit++) {
        if (!(refusals >> bit & 1)) continue;
        gasi_write(writer, "%s%s", separator, NAMES[bit]);
        separator = ", ";
    }
}

size_t gas_refusals_text(uint32_t refusals, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    write_reasons(&writer, refusals);
    return writer.length;
}

void gasi_write_ability_refusal(gasi_writer *writer, const gas_defs *defs,
                                const gasi_refusal *refusal) {
    (void)defs;
    gasi_write(writer, "ability '%s' was refused: ", refusal->def->name);
    write_reasons(writer, refusal->reason);
}

void gasi_announce_cooling(gas_world *world, gasi_actor *actor, const gasi_ability_def *def,
                           uint64_t spec, double level, uint32_t refusals) {
    gas_notice *notice =
        gasi_ability_notice(world, actor, GAS_NOTICE_ABILITY_REFUSED, def, spec, level, refusals);
    if (!notice) return;
    const gas_time left = gasi_cooldown_of(world, actor, def).left;
    notice->amount = left == GAS_FOREVER ? -1 : gas_to_seconds(left);
    gasi_announce(world, actor, notice, &def->def);
}

/* ---- Checking ---- */

static bool is_unsteady_input(const gasi_term *term, void *user) {
    (void)user;
    if (term->op != GASI_OP_INPUT || !term->text.length) return false;
    const gasi_input *input = term->input;
    if (!input->changes || input->changes == GASI_CHANGES_WITH_SCOPE) return false;
    return !input->notices || input->notices & GAS_ON(TAG_COUNT) || input->needs & GASI_NEEDS_TIME;
}

static bool is_targets_input(const gasi_term *term, void *user) {
    (void)user;
    if (term->op != GASI_OP_INPUT || term->input->changes == GASI_CHANGES_WITH_SCOPE) return false;
    if (term->input == &GASI_SIDE_INPUT) return term->side == GASI_TARGET_SIDE;
    return term->input->changes >= GASI_CHANGES_WITH_PLACES ||
           (term->input->changes && term->side == GASI_TARGET_SIDE);
}

/* What paying adds to the attribute, or NULL if it costs none of that. */
static const gasi_term *cost_in(const gasi_ability_def *def, gas_attribute attribute) {
    for (uint32_t i = 0; def->cost && i < def->cost->modifier_count; i++) {
        const gasi_modifier *modifier = &def->cost->modifiers[i];
        if (modifier->attribute->def.handle == attribute.id) return modifier->magnitude;
    }
    return NULL;
}

/* The condition that gives that refusal, or NULL. */
static const gas_query *condition_for(const gasi_ability_def *def, uint32_t reason) {
    if (reason == GAS_REFUSED_MISSING_TAGS)
        return def->requirement ? def->requirement : def->required;
    if (reason == GAS_REFUSED_SOURCE_TAGS) return def->source_required;
    return reason == GAS_REFUSED_TARGET_TAGS ? def->target_required : NULL;
}

enum {
    BY_FORMULAS = GAS_REFUSED_MISSING_TAGS | GAS_REFUSED_SOURCE_TAGS | GAS_REFUSED_TARGET_TAGS |
                  GAS_REFUSED_COST
};

GASI_NOINLINE static void note_what_formulas_read(const gasi_ability_def *def, gas_check *details) {
    for (uint32_t left = details->refusals & BY_FORMULAS; left; left &= left - 1) {
        const uint32_t reason = 1U << gasi_lowest_bit(left);
        const gas_query *condition = condition_for(def, reason);
        const gasi_term *formula = condition ? condition->formula : cost_in(def, details->short_of);
        if (!formula || formula->constant) continue;
        if (gasi_find_term(formula, is_unsteady_input, NULL)) details->unsteady |= reason;
        if (reason == GAS_REFUSED_MISSING_TAGS)
            details->requires_target = gasi_find_term(formula, is_targets_input, NULL);
    }
}

GASI_NOINLINE static uint32_t direct_and_check(gas_world *world, gasi_attempt attempt,
                                               gas_check *details) {
    gasi_direction room;
    gasi_direct_attempt(world, &attempt, &room);
    const uint32_t refusals = gasi_check(world, &attempt, details);
    details->unsteady |= refusals & (GAS_REFUSED_RANGE | GAS_REFUSED_SIGHT);
    if (attempt.def->picking.rules.count) details->unsteady |= refusals & GAS_REFUSED_WRONG_TARGET;
    return refusals;
}

GASI_ALWAYS_INLINE bool check(gas_world *world, gas_ability_spec handle,
                              const gas_activate_desc *desc, gas_check *details,
                              gasi_attempt *attempt) {
    *details = (gas_check){.refusals = GAS_REFUSED_NOT_GRANTED};
    attempt->def = NULL;
    if (!handle.serial) return gasi_use_world(world);
    gasi_ability_spec *spec =
        gasi_use_record(world, GASI_SPECS, handle.actor, handle.serial, "ability spec");
    desc = spec && gasi_may_run_rules(world) ? gasi_use_activate_desc(world, desc) : NULL;
    if (!desc) return false;
    *attempt = (gasi_attempt){gasi_ability_of(world, &spec->record),
                              gasi_owner_of(world, &spec->record), spec, desc, NULL};
    details->refusals = GASI_UNLIKELY(gasi_has_target_rules(attempt->def))
                            ? direct_and_check(world, *attempt, details)
                            : gasi_check(world, attempt, details);
    if (details->refusals & BY_FORMULAS) note_what_formulas_read(attempt->def, details);
    gasi_done_reading(world);
    return true;
}

bool gasi_check_spec(gas_world *world, gas_ability_spec handle, const gas_activate_desc *desc,
                     gas_check *details, gasi_attempt *attempt) {
    return check(world, handle, desc, details, attempt);
}

gas_status gas_check_activation(gas_world *world, gas_ability_spec spec,
                                const gas_activate_desc *desc, gas_check *details) {
    gas_check ours;
    gasi_attempt attempt;
    const bool checked = check(world, spec, desc, &ours, &attempt);
    if (!gasi_use_output(world, checked ? &ours : NULL, details, sizeof *details))
        return gasi_status(world);
    *details = ours;
    return GAS_OK;
}

/* ---- Explaining ---- */

static void explain_condition(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                              const char *who, uint32_t reason) {
    const gas_query *condition = condition_for(attempt->def, reason);
    gasi_write(writer, "the %s does not meet ", who);
    if (!condition->formula) {
        gasi_query_write(writer, world->defs->tags, condition);
        return;
    }
    gasi_application app;
    const gasi_scope scope = gasi_scope_of_requirement(&app, world, attempt, condition);
    gasi_write_term(writer, condition->formula, &scope, scope.captured);
}

static bool is_input(const gasi_term *term, void *user) {
    (void)user;
    return term->op == GASI_OP_INPUT;
}

static void write_cost(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                       const gasi_term *cost) {
    gasi_application app;
    if (!gasi_start(&app, world, attempt->def->cost, attempt->actor, attempt->actor)) return;
    app.spec.level = attempt->spec->level;
    app.spec.ability.id = attempt->def->def.handle;
    gasi_capture(&app, GAS_OF_SOURCE);
    gasi_capture(&app, GAS_OF_TARGET);
    const gasi_scope scope = gasi_scope_of(&app);
    /* Several costs of one attribute are a sum of their negatives. */
    const bool is_one = cost->op == GASI_OP_NEGATE;
    gasi_write(writer, "%s", is_one ? "" : "-(");
    gasi_write_term(writer, is_one ? cost->operands : cost, &scope, scope.captured);
    gasi_write(writer, "%s", is_one ? "" : ")");
}

static void explain_cost(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                         const gas_check *details) {
    const gasi_term *cost = cost_in(attempt->def, details->short_of);
    const char *attribute = gas_attribute_name(world->defs, details->short_of);
    if (!cost) {
        gasi_write(writer, "its can_pay says no");
        return;
    }
    if (!isfinite(details->needed)) {
        gasi_write(writer, "its cost in %s has no finite answer: ", attribute);
        write_cost(writer, world, attempt, cost);
        return;
    }
    gasi_write(writer, "it needs %s %s", GASI_NUMBER(details->needed), attribute);
    if (gasi_find_term(cost, is_input, NULL)) {
        gasi_write(writer, ", which is ");
        write_cost(writer, world, attempt, cost);
    }
    gasi_write(writer, ", and the owner can spend %s", GASI_NUMBER(details->available));
}

static void explain_charges(gasi_writer *writer, gas_time next) {
    gasi_write(writer, "it has no charge left");
    if (next != GAS_FOREVER)
        gasi_write(writer, "; the next comes in %s", GASI_NUMBER(gas_to_seconds(next)));
}

static void explain(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                    const gas_check *details, uint32_t reason) {
    const gas_defs *defs = world->defs;
    const bool by_effect = details->blocking_effect.id;
    if (reason == GAS_REFUSED_NOT_GRANTED)
        gasi_write(writer, "its spec is kept only until its runs finish");
    else if (reason == GAS_REFUSED_MISSING_TAGS)
        explain_condition(writer, world, attempt, "owner", reason);
    else if (reason == GAS_REFUSED_SOURCE_TAGS)
        explain_condition(writer, world, attempt, "source", reason);
    else if (reason == GAS_REFUSED_TARGET_TAGS)
        explain_condition(writer, world, attempt, "target", reason);
    else if (reason == GAS_REFUSED_BLOCKED_BY_TAGS)
        gasi_write(writer, "the owner has %s", gas_tag_name(defs->tags, details->blocking_tag));
    else if (reason == GAS_REFUSED_BLOCKED_BY_ABILITY)
        gasi_write(
            writer, "%s '%s' blocks it", by_effect ? "effect" : "running ability",
            gas_name(defs, by_effect ? details->blocking_effect.id : details->blocking_ability.id));
    else if (reason == GAS_REFUSED_COOLDOWN && details->cooldown_left == GAS_FOREVER)
        gasi_write(writer, "the owner holds one of its cooldown tags, with no end");
    else if (reason == GAS_REFUSED_COOLDOWN && !details->cooldown_left &&
             (attempt->def->cooldown_is_formula || attempt->def->recharge))
        gasi_write(writer, "its %s has no finite answer",
                   attempt->def->cooldown_is_formula ? "cooldown" : "recharge");
    else if (reason == GAS_REFUSED_COOLDOWN)
        gasi_write(writer, "%s left", GASI_NUMBER(gas_to_seconds(details->cooldown_left)));
    else if (reason == GAS_REFUSED_COST && details->next_charge && !details->short_of.id)
        explain_charges(writer, details->next_charge);
    else if (reason == GAS_REFUSED_COST)
        explain_cost(writer, world, attempt, details);
    else if (reason & GASI_TARGET_REFUSALS)
        gasi_explain_target_refusal(writer, world, attempt, details, reason);
    else if (reason == GAS_REFUSED_ALREADY_RUNNING)
        gasi_write(writer, "it runs one at a time");
    else
        gasi_write(writer, "its can_activate says no");
}

void gasi_explain_refusals(gasi_writer *writer, gas_world *world, const gasi_attempt *attempt,
                           const gas_check *details) {
    for (uint32_t left = details->refusals; left; left &= left - 1) {
        const uint32_t reason = 1U << gasi_lowest_bit(left);
        write_reasons(writer, reason);
        gasi_write(writer, ": ");
        explain(writer, world, attempt, details, reason);
        gasi_write(writer, "\n");
    }
    gasi_done_reading(world);
}

size_t gas_explain_activation(gas_world *world, gas_ability_spec spec,
                              const gas_activate_desc *desc, char *buffer, size_t size) {
    gasi_writer writer = gasi_writer_on(buffer, size);
    gas_check details;
    gasi_attempt attempt;
    if (!gasi_check_spec(world, spec, desc, &details, &attempt)) return 0;
    if (!attempt.def) {
        gasi_write(&writer, "not_granted: the actor has no spec of it\n");
        return writer.length;
    }
    gasi_direction room;
    gasi_direct_attempt(world, &attempt, &room);
    gasi_explain_refusals(&writer, world, &attempt, &details);
    return writer.length;
}
