/* Linking pools, the attributes that hit them, and the standing rules of those. */
#include "effects/hits.h"
#include "effects/interceptions.h"

#include <stdlib.h>

/* ---- Pools ---- */

/* A short name is looked for in the attribute's own set first. */
static gasi_attribute_def *find_pool(gasi_linker *linker, const gasi_attribute_def *attribute,
                                     const char *const *name) {
    const gasi_def *own =
        attribute->set ? gasi_find_attribute_in(linker->defs, attribute->set, gasi_slice_of(*name))
                       : NULL;
    return (void *)(own ? own : gasi_link_def(linker, GAS_KIND_ATTRIBUTE, name));
}

static void link_pool_that_is_hit(gasi_linker *linker, gasi_attribute_def *attribute) {
    const gas_attribute_desc *desc = &attribute->desc;
    const char *const *name = desc->damages ? &desc->damages : &desc->heals;
    gasi_attribute_def *pool = *name ? find_pool(linker, attribute, name) : NULL;
    const gasi_site *site = GASI_AT(*name);
    if (!pool ||
        !gasi_link_require(linker, site, !desc->damages || !desc->heals,
                           "an attribute damages or heals, and not both; make two") ||
        !gasi_link_require(linker, site, !pool->desc.meta,
                           "a pool keeps its value, so it cannot be meta") ||
        !gasi_link_require(linker, site, desc->meta || (pool == attribute && desc->heals),
                           "only a meta attribute makes hits, or a pool that heals itself"))
        return;
    attribute->pool = pool;
    pool->is_pool = true;
    if (desc->damages) pool->is_damaged = true;
}

static void link_pool(gasi_linker *linker, void *def) {
    gasi_attribute_def *attribute = def;
    const gas_attribute_desc *desc = &attribute->desc;
    if (desc->pool && gasi_link_require(linker, GASI_AT(desc->pool), !desc->meta,
                                        "a pool keeps its value, so it cannot be meta"))
        attribute->is_pool = true;
    link_pool_that_is_hit(linker, attribute);
}

static void link_death(gasi_linker *linker, void *def) {
    gasi_attribute_def *pool = def;
    const gasi_effect_def *effect = gasi_link_def(linker, GAS_KIND_EFFECT, &pool->desc.on_empty);
    const gasi_site *site = GASI_AT(pool->desc.on_empty);
    if (effect &&
        gasi_link_require(linker, site, pool->is_damaged,
                          "only a hit empties a pool; give a meta attribute that `damages` it") &&
        gasi_link_require(linker, site, effect->desc.duration.kind,
                          "an actor is dead while it has this effect, so give that a duration"))
        pool->on_empty = &effect->def;
    if (pool->on_empty) linker->defs->has_deaths = true;
}

static const gasi_def *sole_attribute(const gas_defs *defs, bool heals) {
    const gasi_def *found = NULL;
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_ATTRIBUTE].count; id++) {
        const gasi_attribute_def *attribute = gasi_def_at(defs, GAS_KIND_ATTRIBUTE, id);
        if (!(heals ? attribute->desc.heals : attribute->desc.damages)) continue;
        if (found) return NULL;
        found = &attribute->def;
    }
    return found;
}

void gasi_link_pools(gasi_linker *linker) {
    linker->defs->sole_damage = sole_attribute(linker->defs, false);
    linker->defs->sole_healing = sole_attribute(linker->defs, true);
    gasi_link_each(linker, GAS_KIND_ATTRIBUTE, link_pool);
    gasi_link_each(linker, GAS_KIND_ATTRIBUTE, link_death);
}

/* ---- Interceptors ---- */

static bool is_anything_damaged(const gas_defs *defs) {
    for (uint32_t id = 1; id <= defs->kinds[GAS_KIND_ATTRIBUTE].count; id++)
        if (((const gasi_attribute_def *)gasi_def_at(defs, GAS_KIND_ATTRIBUTE, id))->desc.damages)
            return true;
    return false;
}

gasi_role gasi_link_interception(gasi_linker *linker, const gas_interceptor_desc *desc,
                                 gasi_role_kind side) {
    const gasi_attribute_def *attribute =
        gasi_link_def(linker, GAS_KIND_ATTRIBUTE, &desc->attribute);
    if (side == GASI_ROLE_ACTIVATIONS) {
        gasi_link_require(
            linker, GASI_AT(*desc), !desc->function && !desc->attribute && !desc->stage,
            "an interceptor of activations has `steps`, and no function, attribute or stage");
    } else if (desc->stage) {
        gasi_link_require(
            linker, GASI_AT(desc->stage),
            desc->attribute ? !attribute || attribute->pool : is_anything_damaged(linker->defs),
            "only hits have stages; say which pool an attribute `damages` or `heals`");
        side = side == GASI_ROLE_OUTGOING ? GASI_ROLE_OUTGOING_HITS : GASI_ROLE_INCOMING_HITS;
    }
    gasi_link_require(linker, GASI_AT(desc->order), !desc->order || desc->stage,
                      "only the interceptors of a stage are put in order; give it a `stage`");
    return (gasi_role){gasi_role_key(side, desc->priority),
                       .holder = linker->def,
                       .attribute = attribute,
                       .priority = desc->priority,
                       .stage = desc->stage,
                       .order = desc->order,
                       .each_change = desc->attribute || desc->stage};
}

unsigned gasi_intercepted_by(const gasi_role *role) {
    if (role->key >> 32 == GASI_ROLE_ACTIVATIONS) return GASI_AN_ACTIVATION;
    if (role->stage == GAS_STAGE_AFTER) return GASI_WHAT_HAS_LANDED;
    return role->each_change ? GASI_A_CHANGE : GASI_AN_APPLICATION;
}

/* ---- Standing rules ---- */

gas_status gas_define_hit_rule(gas_defs *defs, const gas_hit_rule_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_HIT_RULE, sizeof(gasi_hit_rule_def),
                               &GASI_HIT_RULE_KEYS, desc);
}

static bool has_code(const gasi_hit_rule_def *rule) {
    return rule->desc.interceptor.function || rule->desc.interceptor.steps.count;
}

static void link_replaced(gasi_linker *linker, const gasi_hit_rule_def *rule) {
    const gasi_def_list replaced = gasi_link_defs(linker, GAS_KIND_HIT_RULE, &rule->desc.replaces);
    for (size_t i = 0; i < replaced.count; i++) {
        gasi_link_require(linker, GASI_AT(rule->desc.replaces), replaced.items[i] != &rule->def,
                          "a rule cannot replace itself");
        ((gasi_hit_rule_def *)replaced.items[i])->replaced = true;
    }
}

static void link_rule(gasi_linker *linker, void *def) {
    gasi_hit_rule_def *rule = def;
    const gas_interceptor_desc *desc = &rule->desc.interceptor;
    link_replaced(linker, rule);
    if (!has_code(rule)) {
        gasi_link_require(linker, NULL, rule->desc.replaces,
                          "it does nothing; give it `steps`, a `function`, or what it `replaces`");
        return;
    }
    gasi_link_require(linker, NULL, desc->stage, "a rule needs a `stage`, such as mitigate");
    gasi_link_require(linker, GASI_AT(desc->order), !desc->order,
                      "a rule has no age and no time left; put it in order by `priority`");
    gasi_link_require(linker, NULL, !desc->function || !desc->steps.count,
                      "a rule has either `steps` or a `function`");
    rule->role = gasi_link_interception(linker, desc, GASI_ROLE_INCOMING);
    gasi_setting setting = {"a rule", GASI_NEEDS_OWNER, "its actors are source and target",
                            GASI_TARGET_SIDE, .needs = &(gasi_needs){0}};
    if (desc->steps.count) {
        const gasi_step_linker in = {linker, "a rule", GASI_NEEDS_RUN | GASI_NEEDS_EFFECT, setting,
                                     .intercepts = gasi_intercepted_by(&rule->role)};
        gasi_link_intercepting_steps(in, desc, &rule->role);
        return;
    }
    rule->role.call = gasi_link_named_call(linker, &setting, &desc->function, GASI_USE_RUN);
    setting.tests_holder = true;
    rule->role.condition = gasi_link_condition(linker, &setting, &desc->condition);
}

/* By stage, then by falling priority, and then by name. */
static int in_order(const void *left, const void *right) {
    const gasi_role *first = *(const gasi_role *const *)left;
    const gasi_role *second = *(const gasi_role *const *)right;
    if (first->stage != second->stage) return first->stage < second->stage ? -1 : 1;
    if (first->priority != second->priority) return first->priority > second->priority ? -1 : 1;
    return first->holder->id < second->holder->id ? -1 : 1;
}

static void gather_rules(gasi_linker *linker, void *def) {
    gasi_attribute_def *attribute = def;
    const gasi_registry *all = &linker->defs->kinds[GAS_KIND_HIT_RULE];
    const gasi_role **rules =
        attribute->pool && all->count ? gasi_link_take(linker, all->count, sizeof(void *)) : NULL;
    if (!rules) return;
    for (uint32_t id = 1; id <= all->count; id++) {
        const gasi_hit_rule_def *rule = (const void *)all->by_id[id];
        if (rule->role.stage && !rule->replaced && gasi_role_sees(&rule->role, attribute))
            rules[attribute->rule_count++] = &rule->role;
    }
    qsort(rules, attribute->rule_count, sizeof(void *), in_order);
    attribute->rules = rules;
}

void gasi_link_hit_rules(gasi_linker *linker) {
    gasi_link_each(linker, GAS_KIND_HIT_RULE, link_rule);
    gasi_link_each(linker, GAS_KIND_ATTRIBUTE, gather_rules);
}
