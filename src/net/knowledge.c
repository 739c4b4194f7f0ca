#include "net/knowledge.h"

#include "effects/inputs.h"
#include "effects/scripts.h"
#include "net/side.h"

bool gasi_may_know(const gasi_readers *readers, gasi_secret secret) {
    if (secret.audience != GAS_FOR_OWNER) return secret.audience == GAS_FOR_EVERYONE;
    return readers->standing_of(readers, secret.keeper) == GAS_OWNED;
}

static gas_standing standing_of(const gasi_inquiry *inquiry, gas_actor actor) {
    return inquiry->readers->standing_of(inquiry->readers, actor);
}

/* ---- Inputs ---- */

bool gasi_may_know_caller(const gasi_inquiry *inquiry, const gasi_extra *caller) {
    /* One that was withheld arrives as 0, and nothing else tells it apart. */
    if (gasi_is_client(inquiry->world)) return caller->value != 0;
    const gas_actor target = inquiry->parties.target;
    const gas_audience by_use =
        gasi_audience_of_caller(inquiry->world->defs, inquiry->spec->def, caller->tag);
    return gasi_may_know(inquiry->readers, (gasi_secret){(gas_audience)caller->audience, target}) &&
           gasi_may_know(inquiry->readers, (gasi_secret){by_use, target});
}

static bool may_know_callers_of(const gasi_inquiry *inquiry, gas_tag tag) {
    for (size_t i = 0; inquiry->spec && i < inquiry->spec->extra_count; i++) {
        const gasi_extra *extra = &inquiry->spec->extras[i];
        if (extra->kind == GASI_EXTRA_CALLER && extra->tag == tag.id &&
            !gasi_may_know_caller(inquiry, extra))
            return false;
    }
    return true;
}

static bool has_source(const gasi_inquiry *inquiry, const gasi_term *input) {
    const gas_actor source = inquiry->parties.source;
    if (!source.id || standing_of(inquiry, source) != GAS_ABSENT) return true;
    /* A client cannot tell a source that has gone from a hidden one, but by what it is sent. */
    const bool is_sent = input->capture != GASI_NOT_CAPTURED;
    return inquiry->source_has_gone && (is_sent || !gasi_is_client(inquiry->world));
}

/* Whoever predicts an actor has its effects, even if it has no owner. */
static bool has_effects_read_by(const gasi_inquiry *inquiry, const gasi_term *input) {
    if (input->input->changes != GASI_CHANGES_WITH_EFFECT || input->side > GASI_TARGET_SIDE)
        return false;
    const gasi_parties parties = inquiry->parties;
    const gas_standing standing =
        standing_of(inquiry, input->side == GASI_SOURCE_SIDE ? parties.source : parties.target);
    return standing == GAS_PREDICTED || standing == GAS_LOCAL;
}

bool gasi_may_know_cell(const gasi_inquiry *inquiry, const gasi_cell *cell) {
    if (!cell->secrecy || !inquiry->holder) return true;
    const gas_actor keeper = gasi_owner_of(inquiry->world, inquiry->holder)->handle;
    return gasi_may_know(inquiry->readers,
                         (gasi_secret){gasi_secrecy_of(inquiry->holder, cell), keeper});
}

static bool may_know_variable(const gasi_inquiry *inquiry, const gasi_term *input) {
    if (!inquiry->captured) return true;
    const gasi_secret secret = {gasi_secrecy_of_variable(inquiry->captured, input),
                                inquiry->parties.target};
    return gasi_may_know(inquiry->readers, secret);
}

/* A run's target may be hidden from its owner. */
static bool lacks_target(const gasi_inquiry *inquiry, const gasi_term *input) {
    const gasi_changes_with changes = input->input->changes;
    const bool reads_target =
        changes == GASI_CHANGES_WITH_PLACES || (changes && input->side == GASI_TARGET_SIDE);
    return inquiry->holder && reads_target && inquiry->parties.target.id &&
           standing_of(inquiry, inquiry->parties.target) == GAS_ABSENT;
}

static bool may_know_of_other(const gasi_inquiry *inquiry, const gasi_term *input) {
    const gasi_actor *other = gasi_actor_read_by(inquiry->scope, input);
    if (!other) return true;
    const gasi_parties parties = {other->handle, other->handle};
    return gasi_may_know(inquiry->readers,
                         gasi_secret_of_input(inquiry->world->defs, input, parties));
}

static bool is_withheld_itself(const gasi_inquiry *inquiry, const gasi_term *input) {
    if (input->input == &GASI_CELL_INPUT) return !gasi_may_know_cell(inquiry, input->details);
    if (input->input == &GASI_OWN_VARIABLE_INPUT) return !may_know_variable(inquiry, input);
    if (lacks_target(inquiry, input)) return true;
    if (input->side == GASI_OTHER_SIDE && inquiry->scope) return !may_know_of_other(inquiry, input);
    if (input->input == &GASI_CALLER_INPUT) return !may_know_callers_of(inquiry, input->tag);
    if (gasi_input_tells_of_source(input) && !has_source(inquiry, input)) return true;
    const gasi_secret secret = gasi_secret_of_input(inquiry->world->defs, input, inquiry->parties);
    return !gasi_may_know(inquiry->readers, secret) && !has_effects_read_by(inquiry, input);
}

static bool is_live_drift(const gasi_term *input) {
    return input->input->needs & GASI_NEEDS_TIME && input->capture != GASI_NOT_CAPTURED &&
           !input->snapshot;
}

bool gasi_may_know_drift(const gasi_inquiry *inquiry) {
    GASI_ASSUME(inquiry->spec);
    for (const gasi_term_list *each = inquiry->spec->def->needs.captures; each; each = each->next)
        if (is_live_drift(each->term) && is_withheld_itself(inquiry, each->term)) return false;
    return true;
}

/* All that drifts in one effect is read on one timer, so each would tell of the others. */
static bool is_withheld(const gasi_inquiry *inquiry, const gasi_term *term) {
    if (term->op != GASI_OP_INPUT) return false;
    return is_live_drift(term) ? !gasi_may_know_drift(inquiry) : is_withheld_itself(inquiry, term);
}

bool gasi_may_know_term(const gasi_inquiry *inquiry, const gasi_term *term) {
    if (!term) return true;
    if (is_withheld(inquiry, term)) return false;
    if (!term->operands) return true;
    gasi_inquiry within = *inquiry;
    within.parties = gasi_parties_of_operands(term, inquiry->parties);
    GASI_EACH_OPERAND(operand, term) {
        if (!gasi_may_know_term(&within, operand)) return false;
    }
    return true;
}

/* ---- On a client, where `Stunned & Rage > 5` is known to be false unless it is stunned ---- */

typedef struct answer {
    bool known;
    double value;
} answer;

static const answer UNKNOWN;

static answer answer_to(const gasi_inquiry *inquiry, const gasi_scope *scope,
                        const gasi_term *term);

static answer answer_to_logic(const gasi_inquiry *inquiry, const gasi_scope *scope,
                              const gasi_term *term) {
    const answer first = answer_to(inquiry, scope, term->operands);
    const gasi_term *second = term->operands->next;
    if (term->op == GASI_OP_IF && !first.known) return UNKNOWN;
    if (term->op == GASI_OP_IF)
        return answer_to(inquiry, scope, first.value != 0 ? second : second->next);

    const bool decisive = term->op == GASI_OP_OR;
    if (first.known && (first.value != 0) == decisive) return first;
    const answer last = answer_to(inquiry, scope, second);
    return first.known || (last.value != 0) == decisive ? last : UNKNOWN;
}

static answer answer_to_operation(const gasi_inquiry *inquiry, const gasi_scope *scope,
                                  const gasi_term *term) {
    double values[3] = {0};
    size_t count = 0;
    GASI_EACH_OPERAND(operand, term) {
        const answer part = answer_to(inquiry, scope, operand);
        if (!part.known) return UNKNOWN;
        if (count == 2 && (term->op == GASI_OP_MIN || term->op == GASI_OP_MAX))
            values[0] = gasi_operate(term->op, values[0], values[--count], 0);
        values[count++] = part.value;
    }
    return (answer){true, gasi_operate(term->op, values[0], values[1], values[2])};
}

static answer answer_to(const gasi_inquiry *inquiry, const gasi_scope *scope,
                        const gasi_term *term) {
    if (term->constant) return (answer){true, term->value};
    if (term->op == GASI_OP_AND || term->op == GASI_OP_OR || term->op == GASI_OP_IF)
        return answer_to_logic(inquiry, scope, term);
    if (term->op != GASI_OP_INPUT) return answer_to_operation(inquiry, scope, term);
    if (!gasi_may_know_term(inquiry, term)) return UNKNOWN;
    return (answer){true, term->read ? term->read(scope, term) : scope->captured[term->capture]};
}

bool gasi_can_work_out(const gasi_inquiry *inquiry, const gasi_scope *scope,
                       const gasi_term *term) {
    return gasi_may_know_term(inquiry, term) || answer_to(inquiry, scope, term).known;
}

static gas_standing standing_on_client(const gasi_readers *readers, gas_actor actor) {
    const gasi_side *side = ((const gasi_client_reader *)readers)->side;
    return side->standing_for(side, actor, (gas_peer){0});
}

static gas_actor handle_of(const gasi_actor *actor) {
    return actor ? actor->handle : (gas_actor){0};
}

gasi_inquiry gasi_inquire_on_client(const gasi_scope *scope, gasi_client_reader *client) {
    *client = (gasi_client_reader){{standing_on_client}, (const gasi_side *)scope->world->station};
    const gasi_application *app = scope->application;
    gasi_inquiry inquiry = {
        scope->world,
        &client->readers,
        {handle_of(scope->actors[GASI_SOURCE_SIDE]), handle_of(scope->actors[GASI_TARGET_SIDE])},
        .spec = app ? &app->spec : NULL,
        .captured = scope->captured,
        .scope = scope};
    if (app && !app->sender) {
        inquiry.parties.source = app->spec.source;
        inquiry.source_has_gone = !app->guesses;
    }
    return inquiry;
}

static bool is_cell(const gasi_term *term, void *user) {
    (void)user;
    return term->op == GASI_OP_INPUT && term->input == &GASI_CELL_INPUT;
}

bool gasi_client_cannot_know(const gasi_scope *scope, const gasi_term *term) {
    gasi_client_reader client;
    gasi_inquiry inquiry = gasi_inquire_on_client(scope, &client);
    if (gasi_find_term(term, is_cell, NULL))
        inquiry.holder = ((const gasi_frame *)scope->host)->record;
    return !gasi_can_work_out(&inquiry, scope, term);
}
