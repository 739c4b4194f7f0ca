/* Interceptors that can never see what they wait for. C code can execute any change and add any
 * tag, so these are only doubts. */
#include "review/review.h"

enum { IS_EXECUTED = 1, IS_MODIFIED = 2, IS_EMITTED = 4 };

static void note_emitter(const gas_defs *defs, uint8_t *changes,
                         const gasi_function_def *function) {
    for (size_t i = 0; i < function->uses.count; i++) {
        const gasi_def *used =
            gasi_def_of(defs, GAS_KIND_ATTRIBUTE, function->uses.items[i].attribute.id);
        if (used) changes[used->id] |= IS_EMITTED;
    }
}

bool gasi_survey_changes(gasi_review *review) {
    const gas_defs *defs = review->linker->defs;
    uint8_t *changes =
        gasi_link_take(review->linker, defs->kinds[GAS_KIND_ATTRIBUTE].count + 1U, 1);
    if (!changes) return false;
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_EFFECT].count; id++) {
        const gasi_effect_def *effect = gasi_def_at(defs, GAS_KIND_EFFECT, id);
        for (uint32_t i = 0; i < effect->modifier_count; i++) {
            const gasi_modifier *modifier = &effect->modifiers[i];
            if (!modifier->number)
                changes[modifier->attribute->def.id] |=
                    effect->lasting && !effect->period ? IS_MODIFIED : IS_EXECUTED;
        }
        for (uint32_t i = 0; i < effect->execution_count; i++)
            note_emitter(defs, changes, effect->executions[i].function);
    }
    review->changes = changes;
    return true;
}

static const gasi_def *what_damages(const gas_defs *defs, const gasi_attribute_def *pool) {
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_ATTRIBUTE].count; id++) {
        const gasi_attribute_def *other = gasi_def_at(defs, GAS_KIND_ATTRIBUTE, id);
        if (other->desc.damages && other->pool == pool) return &other->def;
    }
    return NULL;
}

static void review_attribute(const gasi_review *review, const gasi_site *site,
                             const gasi_attribute_def *attribute) {
    const unsigned changes = review->changes[attribute->def.id];
    if (attribute->pool || attribute->is_changed_by_steps || changes & (IS_EXECUTED | IS_EMITTED))
        return;
    const gasi_def *damage =
        attribute->is_damaged ? what_damages(review->linker->defs, attribute) : NULL;
    if (damage)
        gasi_doubt_if(review, true, site,
                      "it sees no hit on %s, since those are changes of %s; name that one",
                      attribute->def.name, damage->name);
    else
        gasi_doubt_if(
            review, changes & IS_MODIFIED, site,
            "it sees only executed changes, and only lasting modifiers change %s; leave `attribute` out, to see their effects as they are applied",
            attribute->def.name);
}

/* It is shown whole effects, with their modifiers, and not what an execution or a step deals. */
static void review_whole_effects(const gasi_review *review, const gasi_site *site,
                                 const gasi_function_def *function) {
    for (size_t i = 0; i < function->uses.count; i++) {
        const gasi_attribute_def *used = gasi_def_of(review->linker->defs, GAS_KIND_ATTRIBUTE,
                                                     function->uses.items[i].attribute.id);
        if (used && used->desc.meta && !(review->changes[used->def.id] & IS_EXECUTED))
            gasi_doubt_if(
                review, true, site,
                "function '%s' uses %s, but sees only effects' modifiers, and none has one of that; give the interceptor `attribute: %s`",
                function->def.name, used->def.name, used->def.name);
    }
}

static bool is_ever_given(const gasi_linker *linker, gas_tag range) {
    for (uint32_t id = range.id; id < (uint32_t)range.id + range.span; id++)
        if (linker->given_tags[id]) return true;
    return false;
}

/* Zero unless the whole condition is one tag. */
static gas_tag tag_awaited_by(const gasi_role *role) {
    const gasi_term *guard = role->guard;
    if (guard && guard->op == GASI_OP_INPUT && guard->type == GASI_CONDITION_TERM &&
        !guard->operands)
        return guard->tag;
    const gas_query *query = role->condition;
    if (!query || gasi_is_formula(query) || query->nodes->op < GASI_TAG) return (gas_tag){0};
    return (gas_tag){query->nodes->id, query->nodes->span, 0};
}

void gasi_review_sight(const gasi_review *review, const gas_interceptor_desc *desc,
                       const gasi_role *role) {
    if (role->attribute) review_attribute(review, GASI_AT(desc->attribute), role->attribute);
    if (role->call.function && !role->each_change)
        review_whole_effects(review, GASI_AT(desc->function), role->call.function);
    const gas_tag tag = tag_awaited_by(role);
    if (tag.id)
        gasi_doubt_if(
            review, !is_ever_given(review->linker, tag), GASI_AT(desc->condition),
            "no effect, ability or step has the tag %s, so it never holds; add that to the `tags` of what it should catch",
            gasi_reviewed_tag_name(review, tag));
}
