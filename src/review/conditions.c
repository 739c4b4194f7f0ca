/* Whether conditions can hold together. A search supposes, tag by tag, that the holder has it or
 * lacks it, and knows that a tag brings its ancestors. It has a budget, past which it says yes.
 * A formula is taken to give whichever answer is wanted. */
#include "world/formulas/link.h"

#include "review/review.h"

enum { MOST_SUPPOSITIONS = 32, BUDGET = 20000 };

typedef enum truth { NO, YES, UNKNOWN } truth;

typedef struct supposition {
    gas_tag range;
    bool has;
} supposition;

typedef struct search {
    const gasi_demands *demands;
    supposition supposed[MOST_SUPPOSITIONS];
    size_t depth;
    size_t spent;
    gas_tag undecided; /* A tag on which the last answer of UNKNOWN depends. */
} search;

static bool lies_within(gas_tag inner, gas_tag outer) {
    return inner.id >= outer.id && inner.id + inner.span <= outer.id + outer.span;
}

static bool is_ruled_out(search *state, gas_tag range) {
    for (size_t list = 0; list < GASI_COUNT(state->demands->absent); list++) {
        const gasi_tags absent = state->demands->absent[list];
        state->spent += absent.count;
        for (size_t i = 0; i < absent.count; i++)
            if (lies_within(range, absent.items[i])) return true;
    }
    return false;
}

static truth has(search *state, gas_tag range) {
    state->spent += 1 + state->depth + state->demands->held.count;
    if (state->spent > BUDGET) return UNKNOWN;
    for (size_t i = 0; i < state->depth; i++) {
        const supposition known = state->supposed[i];
        if (known.has && lies_within(known.range, range)) return YES;
        if (!known.has && lies_within(range, known.range)) return NO;
    }
    if (gasi_tags_has(state->demands->held, range)) return YES;
    if (is_ruled_out(state, range)) return NO;
    state->undecided = range;
    return UNKNOWN;
}

static truth opposite(truth answer) {
    if (answer == UNKNOWN) return UNKNOWN;
    return answer == YES ? NO : YES;
}

static truth evaluate(search *state, const gasi_query_node *node);

static truth evaluate_group(search *state, const gasi_query_node *group) {
    const truth decisive = group->op == GASI_ANY ? YES : NO;
    truth answer = opposite(decisive);
    gas_tag undecided = {0};
    for (const gasi_query_node *child = group + 1; child < group + group->size;
         child += child->size) {
        const truth part = evaluate(state, child);
        if (part == decisive) return decisive;
        if (part != UNKNOWN) continue;
        answer = UNKNOWN;
        undecided = state->undecided;
    }
    state->undecided = undecided;
    return answer;
}

static truth evaluate(search *state, const gasi_query_node *node) {
    const truth answer = node->op >= GASI_TAG ? has(state, (gas_tag){node->id, node->span, 0})
                                              : evaluate_group(state, node);
    return node->negated ? opposite(answer) : answer;
}

static truth evaluate_demands(search *state) {
    const gasi_demands *demands = state->demands;
    const struct {
        const gas_query *query;
        truth wanted;
    } parts[] = {{demands->met[0], YES}, {demands->met[1], YES}, {demands->unmet, NO}};
    gas_tag undecided = {0};
    truth answer = YES;
    for (size_t i = 0; i < GASI_COUNT(parts); i++) {
        if (!parts[i].query || parts[i].query->formula) continue;
        const truth part = evaluate(state, parts[i].query->nodes);
        if (part == opposite(parts[i].wanted)) return NO;
        if (part != UNKNOWN) continue;
        answer = UNKNOWN;
        undecided = state->undecided;
    }
    state->undecided = undecided;
    return answer;
}

static bool finds_a_way(search *state) {
    const truth answer = evaluate_demands(state);
    if (answer != UNKNOWN) return answer == YES;
    if (state->spent > BUDGET || state->depth == MOST_SUPPOSITIONS) return true;

    supposition *next = &state->supposed[state->depth++];
    *next = (supposition){state->undecided, true};
    bool found = finds_a_way(state);
    next->has = false;
    found = found || finds_a_way(state);
    state->depth--;
    return found;
}

bool gasi_can_meet(gasi_demands demands) {
    search state = {.demands = &demands};
    for (size_t i = 0; i < demands.held.count && state.spent <= BUDGET; i++)
        if (is_ruled_out(&state, demands.held.items[i])) return false;
    if (demands.present.id) {
        if (is_ruled_out(&state, demands.present)) return false;
        state.supposed[state.depth++] = (supposition){demands.present, true};
    }
    return finds_a_way(&state);
}

bool gasi_review_query(const gasi_review *review, const gasi_site *site, const gas_query *query) {
    return !gasi_futile_if(review, !gasi_can_meet((gasi_demands){.met = {query}}), site,
                           "no set of tags can meet this condition, as a tag counts as each of its "
                           "parents too; look for an & that should be |, or a stray !");
}

bool gasi_review_filter(const gasi_review *review, const gasi_site *site, const gas_query *query) {
    gasi_futile_if(review, query && !gasi_can_meet((gasi_demands){.unmet = query}), site,
                   "every set of tags meets this condition; look for a | that should be &, or "
                   "leave it out");
    return gasi_review_query(review, site, query);
}

void gasi_review_condition(const gasi_review *review, const void *def) {
    gasi_review_query(review, NULL, ((const gasi_condition_def *)def)->query);
}
