#include "sequence/formulas.h"

#include "effects/application.h"
#include "world/tag_counts.h"

/* ---- Inputs ---- */

static const gas_node *node_of(const gasi_scope *scope) {
    return scope->host;
}

static double as_number(const gasi_scope *scope, gas_actor actor) {
    return gasi_actor_as_number(gasi_actor_of(scope->world, actor));
}

static double read_variable(const gasi_scope *scope, const gasi_term *term) {
    const gasi_node_call *call = scope->host;
    const gasi_variable *variable = term->details;
    if (variable->type != GAS_TYPE_ACTOR) return gasi_number_in(call->instance, variable);
    const void *at = (const char *)call->instance + variable->offset;
    return as_number(scope, *(const gas_actor *)at);
}

static double read_signal_value(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    return node_of(scope)->signal.value;
}

static double level_of(const gas_node *node) {
    return node->activation ? node->activation->level : 1;
}

static double read_level(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    return level_of(node_of(scope));
}

static double read_owner(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    return as_number(scope, node_of(scope)->owner);
}

static double read_instigator(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    return as_number(scope, node_of(scope)->signal.instigator);
}

static double read_originator(const gasi_scope *scope, const gasi_term *term) {
    (void)term;
    return as_number(scope, node_of(scope)->signal.originator);
}

/* It is worked out in the ability's own scope, so it is what gas_number would give. */
static double read_ability_number(const gasi_scope *scope, const gasi_term *term) {
    const gasi_activation *act = (const gasi_activation *)node_of(scope)->activation;
    gasi_application application;
    const gasi_scope of_run = gasi_scope_of_run(&application, act, term->details);
    return gasi_evaluate_in(&of_run, term->details);
}

const gasi_input GASI_VARIABLE_INPUT = {"variable", .read = read_variable};
const gasi_input GASI_SIGNAL_VALUE_INPUT = {"value", .type = GASI_NUMBER_TERM,
                                            .read = read_signal_value};
const gasi_input GASI_RUN_LEVEL_INPUT = {"level", .type = GASI_NUMBER_TERM, .read = read_level};
const gasi_input GASI_OWNER_INPUT = {"owner", .type = GASI_ACTOR_TERM, .read = read_owner};
const gasi_input GASI_INSTIGATOR_INPUT = {"instigator", .type = GASI_ACTOR_TERM,
                                          .read = read_instigator};
const gasi_input GASI_ORIGINATOR_INPUT = {"originator", .type = GASI_ACTOR_TERM,
                                          .read = read_originator};
const gasi_input GASI_ABILITY_NUMBER_INPUT = {"number", .type = GASI_NUMBER_TERM,
                                              .read = read_ability_number};

/* The source and the target are those that an `apply` node would take by default, but that in an
 * ability the target is the run's. `tested` is NULL outside a condition option. */
static gasi_scope scope_of(const gasi_node_call *call, gasi_actor *tested) {
    const gas_node *node = &call->shown;
    const gas_actor source = node->activation ? node->owner : node->signal.originator;
    const gas_actor target = node->activation ? node->activation->target : node->signal.instigator;
    return (gasi_scope){node->world,
                        {[GASI_SOURCE_SIDE] = gasi_actor_of(node->world, source),
                         [GASI_TARGET_SIDE] = gasi_actor_of(node->world, target),
                         [GASI_TESTED_SIDE] = tested},
                        .level = level_of(node),
                        .stacks = 1,
                        .host = call};
}

/* ---- Numbers ---- */

GASI_COLD static void report(const gasi_scope *scope, const gasi_operand *option) {
    const gasi_node_call *call = scope->host;
    const gasi_graph_node *node = call->node;
    const char *name = node->kind->options.names[option - node->options];
    char place[200];
    if (call->instance)
        gasi_print(place, sizeof place, "`%s` in node '%s' of graph", name, node->name);
    else
        gasi_print(place, sizeof place, "`%s` in the step `do: %s` of ability", name,
                   gasi_short_kind_name(node->kind));

    const gasi_def *holder = call->instance
                                 ? &gasi_graph_def_of(scope->world, &call->instance->record)->def
                                 : &((const gasi_activation *)call->shown.activation)->def->def;
    gasi_report_no_answer(scope, option->formula, place, holder->name);
}

GASI_NOINLINE static double work_out_formula(gasi_node_call *call, const gasi_operand *option) {
    if (call->answers) return call->answers[option - call->node->options];
    const gasi_scope scope = scope_of(call, NULL);
    double answer = gasi_evaluate_in(&scope, option->formula);
    if (isnan(answer)) {
        report(&scope, option);
        call->unanswered = true;
        return 0;
    }
    if (option->literal.type == GAS_TYPE_INT)
        answer = gasi_operate(GASI_OP_CLAMP, trunc(answer), -GASI_LARGEST_INT, GASI_LARGEST_INT);
    return answer + 0.0; /* Never -0. */
}

double gasi_work_out(gasi_node_call *call, const gasi_operand *option) {
    if (option->source == GASI_FORMULA) return work_out_formula(call, option);

    /* Fast path for a lone `$name`, whose reader needs nothing of a scope but its host. */
    gasi_scope scope;
    scope.host = call;
    const double number = option->formula->read(&scope, option->formula);
    return option->literal.type == GAS_TYPE_INT ? trunc(number) : number;
}

/* An event's options are about the signals that it sends. A timeline's each serve only some inputs,
 * so it asks for what it needs. */
static bool reads_options_at_once(const gasi_node_call *call) {
    const gasi_node_role role = gasi_role_of(call->node);
    return !call->shown.input && role != GASI_EVENT && role != GASI_TIMELINE;
}

bool gasi_work_out_options(gasi_node_call *call) {
    if (!reads_options_at_once(call)) return true;
    const gasi_graph_node *node = call->node;
    const size_t count = node->kind->desc.options.count;
    double *answers = gasi_brief_scratch(call->shown.world, count * sizeof *answers);
    if (!answers) return false;

    for (size_t i = 0; i < count && !call->unanswered; i++)
        if (node->options[i].source == GASI_FORMULA)
            answers[i] = work_out_formula(call, &node->options[i]);
    if (!call->unanswered) {
        call->answers = answers;
        return true;
    }
    const uint32_t failed = gasi_look_up(&node->kind->outputs, gasi_slice_of("failed"));
    if (failed != GASI_UNLISTED) gas_node_fire(&call->shown, failed);
    return false;
}

/* ---- Conditions ---- */

static bool reads_tested_actor(const gasi_term *term, void *user) {
    (void)user;
    return term->op == GASI_OP_INPUT && term->side == GASI_TESTED_SIDE;
}

bool gasi_needs_tested_actor(const gas_query *condition) {
    if (!condition) return false;
    return !condition->formula || gasi_find_term(condition->formula, reads_tested_actor, NULL);
}

bool gasi_meets_option(const gasi_node_call *call, size_t option, gasi_actor *tested) {
    const gas_query *condition = call->node->options[option].literal.query;
    if (!condition) return true;
    if (!tested && gasi_needs_tested_actor(condition)) return false;
    if (!condition->formula) return gasi_matches(call->shown.world, tested, condition);
    const gasi_scope scope = scope_of(call, tested);
    return gasi_holds_in(&scope, tested, condition);
}

/* gas_matches knows only the actor, so the query brings the call with it. */
static double read_bound_query(const gasi_scope *scope, const gasi_term *term) {
    const gasi_scope of_node = scope_of(term->details, scope->actors[GASI_TARGET_SIDE]);
    return gasi_evaluate_in(&of_node, term->operands);
}

const gas_query *gasi_bind_query_to_call(const gasi_node_call *call, const gas_query *query) {
    static const gasi_input BOUND_QUERY = {"condition", .type = GASI_CONDITION_TERM,
                                           .read = read_bound_query};
    gas_world *world = call->shown.world;
    const gasi_term input = {GASI_OP_INPUT,
                             GASI_CONDITION_TERM,
                             .operands = (gasi_term *)query->formula,
                             .text = gasi_slice_of(query->text),
                             .name = gasi_slice_of(query->text),
                             .read = read_bound_query,
                             .capture = GASI_NOT_CAPTURED,
                             .input = &BOUND_QUERY,
                             .details = call};
    gasi_term *term = gasi_scratch_copy(world, &input, sizeof input);
    if (!term) return NULL;
    const gas_query *bound =
        gasi_generate_code(&world->scratch, term, false) == GAS_OK
            ? gasi_query_of_formula(world->defs->tags, &world->scratch, term, query->text)
            : NULL;
    if (!bound) gasi_no_memory(world);
    return bound;
}
