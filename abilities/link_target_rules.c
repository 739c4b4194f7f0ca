/* Defining and linking the standing rules of targets, and an ability's own keys for them. */
#include "abilities/target_rules.h"

gas_status gas_define_target_rule(gas_defs *defs, const gas_target_rule_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_TARGET_RULE, sizeof(gasi_target_rule_def),
                               &GASI_TARGET_RULE_KEYS, desc);
}

void gasi_link_target_rule(gasi_linker *linker, void *def) {
    gasi_target_rule_def *rule = def;
    const gas_target_rule_desc *desc = &rule->desc;
    const gasi_setting setting = {"a target rule",
                                  GASI_NEEDS_LEVEL | GASI_NEEDS_STACKS | GASI_NEEDS_CALLERS,
                                  "its source is the actor that picks, and its target the one "
                                  "that is picked",
                                  GASI_TARGET_SIDE, .needs = &(gasi_needs){0}};
    gasi_link_require(linker, NULL, desc->required || desc->redirect,
                      "a target rule needs `requires` or `redirect`");
    rule->abilities = gasi_link_query(linker, &desc->abilities);
    rule->condition = gasi_link_condition(linker, &setting, &desc->condition);
    rule->required = gasi_link_condition(linker, &setting, &desc->required);
    rule->redirect = gasi_link_formula(linker, GASI_AT(desc->redirect), &setting, desc->redirect,
                                       GASI_ACTOR_TERM);
}

static unsigned link_word(gasi_linker *linker, const gasi_site *site, gasi_slice word) {
    static const struct {
        const char *name;
        unsigned bits;
    } WORDS[] = {
        {"enemies", GASI_TARGETS_ENEMIES},   {"allies", GASI_TARGETS_ALLIES | GASI_TARGETS_SELF},
        {"neutrals", GASI_TARGETS_NEUTRALS}, {"self", GASI_TARGETS_SELF},
        {"anyone", GASI_TARGETS_ANYONE},     {"points", GASI_TARGETS_POINTS},
        {"nothing", GASI_TARGETS_NOTHING},   {"dead", GASI_TARGETS_DEAD}};
    for (size_t i = 0; i < GASI_COUNT(WORDS); i++)
        if (gasi_slice_is(word, WORDS[i].name)) return WORDS[i].bits;
    gasi_link_error(linker, site, GAS_ERROR_UNKNOWN_NAME,
                    "'%.*s' is not one of enemies, allies, neutrals, self, anyone, points, nothing "
                    "and dead",
                    GASI_SHOW(word));
    return GASI_TARGETS_ANYONE;
}

static unsigned link_whom(gasi_linker *linker, const gas_ability_desc *desc) {
    const gasi_site *site = GASI_AT(desc->targets);
    unsigned whom = 0;
    for (gasi_slice list = gasi_list_of(desc->targets), word; gasi_list_next(&list, &word);)
        whom |= link_word(linker, site, word);
    gasi_link_require(linker, site, !(whom & GASI_TARGETS_DEAD) || whom & GASI_TARGETS_ANYONE,
                      "`dead` only adds to the others; say whose dead, as in [allies, dead]");
    if (whom || (!desc->range.kind && !desc->needs_sight)) return whom;
    return GASI_TARGETS_ANYONE | GASI_TARGETS_POINTS;
}

static bool is_among_tags(const void *tags, gas_tag range) {
    return gasi_tags_has(*(const gasi_tags *)tags, range);
}

static gasi_def_list rules_for(gasi_linker *linker, const gasi_ability_def *ability) {
    const gasi_registry *all = &linker->defs->kinds[GAS_KIND_TARGET_RULE];
    const gasi_def **rules = all->count ? gasi_link_take(linker, all->count, sizeof(void *)) : NULL;
    size_t count = 0;
    for (uint32_t id = 1; rules && id <= all->count; id++) {
        const gas_query *wanted = ((const gasi_target_rule_def *)all->by_id[id])->abilities;
        if (!wanted || gasi_query_test(wanted, is_among_tags, &ability->def.tags))
            rules[count++] = all->by_id[id];
    }
    return (gasi_def_list){rules, count};
}

void gasi_link_picking(gasi_linker *linker, gasi_ability_def *ability) {
    ability->picking.whom = link_whom(linker, &ability->desc);
    ability->picking.rules = rules_for(linker, ability);
}
