/* What formulas read of teams, relations and owners. */
#include "world/formulas/link.h"
#include "world/teams.h"

/* ---- Of one actor ---- */

static double read_team(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    return actor ? gasi_team_of(scope->world, actor).id : 0;
}

static double read_on_team(const gasi_scope *scope, const gasi_term *term) {
    return read_team(scope, term) == term->value;
}

static void bind_on_team(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                         gasi_term_type wanted) {
    (void)wanted;
    term->value = gas_team_named(((const gasi_def *)term->subject)->name).id;
    gasi_bind_input(binder, term, input);
}

static double read_owner(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    return gasi_actor_as_number(actor ? gasi_master_of(scope->world, actor) : NULL);
}

const gasi_input GASI_TEAM_INPUT = {"team", .type = GASI_NUMBER_TERM, .read = read_team,
                                    .changes = GASI_CHANGES_WITH_TEAM, .needs = GASI_NEEDS_STATE};
const gasi_input GASI_ON_TEAM_INPUT = {
    "on_team",           "actor, team",          GASI_CONDITION_TERM,
    read_on_team,        GASI_CHANGES_WITH_TEAM, GASI_NEEDS_STATE,
    .bind = bind_on_team};
const gasi_input GASI_OWNER_OF_INPUT = {"owner_of",
                                        "actor",
                                        GASI_ACTOR_TERM,
                                        read_owner,
                                        GASI_CHANGES_WITH_TEAM,
                                        GASI_NEEDS_STATE,
                                        .bind = gasi_bind_found_actor};

/* ---- Of two. None holds if either is gone. ---- */

static bool find_pair(const gasi_scope *scope, const gasi_term *term, const gasi_actor *pair[2]) {
    pair[0] = gasi_evaluate_actor(scope, term->operands);
    pair[1] = gasi_evaluate_actor(scope, term->operands->next);
    return pair[0] && pair[1];
}

static double read_owns(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *pair[2];
    return find_pair(scope, term, pair) && gasi_is_owned_by(scope->world, pair[1], pair[0]);
}

static double read_allies(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *pair[2];
    return find_pair(scope, term, pair) &&
           gasi_relation_of(scope->world, pair[0], pair[1]) == GAS_ALLY;
}

static double read_enemies(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *pair[2];
    return find_pair(scope, term, pair) &&
           gasi_relation_of(scope->world, pair[0], pair[1]) == GAS_ENEMY;
}

/* Only the source and the target are followed. */
static void bind_pair(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                      gasi_term_type wanted) {
    (void)wanted;
    const bool is_of_sides = term->operands->input == &GASI_SIDE_INPUT &&
                             term->operands->next->input == &GASI_SIDE_INPUT;
    if (binder->setting->lasts && !is_of_sides)
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "%s follows '%.*s', so that can be only of source and target",
                            binder->setting->what, GASI_SHOW(term->text));
    else
        gasi_bind_input(binder, term, input);
}

#define OF_PAIR(name, parameters, read)                                                            \
    {                                                                                              \
        name, parameters, GASI_CONDITION_TERM, read, GASI_CHANGES_WITH_RELATIONS,                  \
            GASI_NEEDS_STATE, .bind = bind_pair                                                    \
    }
const gasi_input GASI_OWNS_INPUT = OF_PAIR("owns", "owning_actor, owned_actor", read_owns);
const gasi_input GASI_ALLIES_INPUT = OF_PAIR("allies", "one_actor, other_actor", read_allies);
const gasi_input GASI_ENEMIES_INPUT = OF_PAIR("enemies", "one_actor, other_actor", read_enemies);
