/* The inputs that need only the world, and the working out of a formula in a scope. */
#include "world/formulas/inputs.h"

#include "formula/machine.h"
#include "world/notices.h"
#include "world/station.h"
#include "world/tag_counts.h"
#include "world/teams.h"

GASI_ALWAYS_INLINE double read_input(const gasi_scope *scope, const gasi_term *term) {
    const gasi_attribute_row *row = gasi_plain_row_of(scope, term);
    return row ? row->current : term->read(scope, term);
}

double gasi_run_code(const gasi_instruction *code, const gasi_scope *scope) {
    return gasi_run_machine(code, scope, scope->captured, read_input);
}

bool gasi_holds_in(const gasi_scope *scope, const gasi_actor *tested, const gas_query *condition) {
    if (!condition) return true;
    if (condition->formula) return gasi_evaluate_in(scope, condition->formula) != 0;
    return gasi_matches_without(scope->world, tested, condition,
                                tested == scope->actors[GASI_TARGET_SIDE] ? scope->own
                                                                          : (gasi_tags){0});
}

static bool is_running_down(const gasi_term *term, void *scope) {
    if (term->op != GASI_OP_INPUT || !(term->input->needs & GASI_NEEDS_TIME)) return false;
    const double left = term->read(scope, term);
    return left > 0 && isfinite(left);
}

bool gasi_is_drifting(const gasi_scope *scope, const gasi_term *term) {
    return gasi_find_term(term, is_running_down, (void *)scope);
}

void gasi_explain_term(gasi_writer *writer, const gasi_scope *scope, const gasi_term *term) {
    gasi_write_known_term(writer, term, scope, scope->captured, gasi_is_unknown);
    if (term->op == GASI_OP_INPUT) return;
    if (gasi_is_unknown(scope, term)) {
        gasi_write(writer, " is known only to the server");
        return;
    }
    gasi_write(writer, term->type == GASI_CONDITION_TERM ? " is " : " = ");
    gasi_write_answer(writer, term, gasi_evaluate_in(scope, term));
}

void gasi_report_no_answer(const gasi_scope *scope, const gasi_term *term, const char *kind,
                           const char *name) {
    char text[300];
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    gasi_write_term(&writer, term, scope, scope->captured);
    gasi_fail(scope->world, GAS_ERROR_BAD_NUMBER, "a formula of %s '%s' has no finite answer: %s",
              kind, name, text);
}

gasi_actor *gasi_evaluate_actor(const gasi_scope *scope, const gasi_term *operand) {
    const double slot = gasi_evaluate_in(scope, operand);
    return slot > 0 ? gasi_actor_in(scope->world, (uint32_t)slot) : NULL;
}

/* ---- Captures ---- */

/* The state holds only finite numbers, so these stand for the others. No game comes near them. */
static const double MISSING = -0x1.fedcba9876543p1023;
static const double INFINITE = 0x1.fedcba9876542p1023;

double gasi_capture_oddly(const gasi_scope *scope, const gasi_term *term) {
    const double value = term->input->read(scope, term);
    if (isnan(value)) return MISSING;
    return isinf(value) ? copysign(INFINITE, value) : value;
}

double gasi_read_odd_capture(const gasi_scope *scope, const gasi_term *term) {
    const double kept = scope->captured[term->capture];
    if (kept == MISSING) return NAN;
    return fabs(kept) == INFINITE ? copysign(HUGE_VAL, kept) : kept;
}

/* ---- Rows ---- */

/* One that has been destroyed in this call has given up its slot. */
static double read_side(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = scope->actors[term->side];
    return gasi_actor_as_number(actor && !actor->dying ? actor : NULL);
}

static gasi_tags left_out_by(const gasi_scope *scope, const gasi_term *term) {
    return term->side == GASI_TARGET_SIDE ? scope->own : (gasi_tags){0};
}

static double read_has(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    return actor && gasi_has_without(scope->world, actor, term->tag, left_out_by(scope, term));
}

static double read_holder_has(const gasi_scope *scope, const gasi_term *term) {
    return scope->has(scope->holder, term->tag);
}

static double read_count(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    uint64_t count = actor ? gasi_tag_count(scope->world, actor, term->tag) : 0;
    const gasi_tags own = left_out_by(scope, term);
    for (size_t i = 0; i < own.count && count; i++)
        count -= gas_tag_matches(own.items[i], term->tag);
    return (double)count;
}

static double read_level(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    return scope->level;
}

static double read_stacks(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    return scope->stacks;
}

const gasi_input GASI_SIDE_INPUT = {"actor", .type = GASI_ACTOR_TERM, .read = read_side};
const gasi_input GASI_HOLDER_HAS_INPUT = {"tag", .type = GASI_CONDITION_TERM,
                                          .read = read_holder_has};

const gasi_input GASI_HAS_INPUT = {"has",
                                   "actor, tag",
                                   GASI_CONDITION_TERM,
                                   read_has,
                                   GASI_CHANGES_WITH_TAGS,
                                   GASI_NEEDS_STATE,
                                   .notices = GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED)};
static const gasi_input COUNT = {"count",
                                 "actor, tag",
                                 GASI_NUMBER_TERM,
                                 read_count,
                                 GASI_CHANGES_WITH_TAGS,
                                 GASI_NEEDS_STATE,
                                 .notices = GASI_TAG_NOTICES};
const gasi_input GASI_LEVEL_INPUT = {"level", .type = GASI_NUMBER_TERM, .read = read_level,
                                     .changes = GASI_CHANGES_WITH_SCOPE, .needs = GASI_NEEDS_LEVEL};
const gasi_input GASI_STACKS_INPUT = {"stacks", .type = GASI_NUMBER_TERM, .read = read_stacks,
                                      .changes = GASI_CHANGES_WITH_SCOPE,
                                      .needs = GASI_NEEDS_STACKS};

static const gasi_input *const INPUTS[] = {&GASI_HAS_INPUT,     &COUNT,
                                           &GASI_LEVEL_INPUT,   &GASI_STACKS_INPUT,
                                           &GASI_ON_TEAM_INPUT, &GASI_OWNER_OF_INPUT,
                                           &GASI_OWNS_INPUT,    &GASI_ALLIES_INPUT,
                                           &GASI_ENEMIES_INPUT};
const gasi_inputs GASI_WORLD_INPUTS = {INPUTS, GASI_COUNT(INPUTS)};
