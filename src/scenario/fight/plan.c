/* Making the plan of a fight from the keys of its actors and its `fight`: teams, defaults, and the
 * rules that span keys. */
#include "content/schema.h"
#include "core/numbers.h"
#include "scenario/keys.h"

#include <math.h>

enum { MOST_FIGHTERS = 1000 };

/* ---- Bots ---- */

static void read_priority(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                          void *into) {
    gasi_priority *priority = into;
    gasi_read_struct(reading, key, node, priority);
    priority->node = node;
    priority->own_kinds = gas_formula_notices(priority->own);
    priority->target_kinds = gas_formula_notices(priority->target);
    priority->polls_own = gas_formula_changes_unnoticed(priority->own);
    priority->polls_target = gas_formula_changes_unnoticed(priority->target);
    static const char *const OF_OTHERS[] = {"pick", "within"};
    for (size_t i = 0; priority->side == GASI_SELF && i < GASI_COUNT(OF_OTHERS); i++)
        if (gasi_member(node, OF_OTHERS[i]))
            gasi_call_futile(reading, gasi_member(node, OF_OTHERS[i]),
                             "`%s` is ignored, because the target is the bot itself; leave it out",
                             OF_OTHERS[i]);
}

const gasi_form GASI_PRIORITY_FORM = {&GASI_PRIORITY_KEYS, false, read_priority,
                                      gasi_describe_struct};

/* A lone number is both ends of the range. */
static void read_reaction(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                          void *into) {
    gasi_reaction_time *reaction = into;
    const size_t before = reading->problems.count;
    if (node->type != GASI_LIST) gasi_read_struct(reading, key, node, reaction);
    if (reading->problems.count != before) return;
    if (node->type == GASI_SCALAR) reaction->least = reaction->most;
    if (node->type == GASI_LIST || reaction->most < reaction->least)
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "a reaction is seconds, or a range that rises, as {min: 0.1, max: 0.3}");
}

const gasi_form GASI_REACTION_FORM = {&GASI_REACTION_KEYS, false, read_reaction,
                                      gasi_describe_struct};

/* Every descriptor starts with its name. NULL if there is none. */
static const void *find_descriptor(const gas_defs *defs, gas_kind kind, const char *name) {
    size_t cursor = 0;
    for (const char *const *desc; name && (desc = gas_next_descriptor(defs, kind, &cursor));)
        if (gasi_compare_names(*desc, name) == 0) return desc;
    return NULL;
}

/* Among the body's numbers, from 1, or else 0. */
static size_t place_of_range(const gas_body_desc *body) {
    size_t numbers = 0;
    for (size_t i = 0; i < body->needs.members.count; i++) {
        const gas_need *need = &body->needs.members.items[i];
        if (strcmp(need->type, "gas_number_id") != 0) continue;
        numbers++;
        if (gasi_compare_names(need->name, "range") == 0) return numbers;
    }
    const char *words = body->needs_numbers;
    for (size_t place = 1; words && *words; place++) {
        words += strspn(words, ", ");
        const size_t length = strcspn(words, ", ");
        if (gasi_slice_is((gasi_slice){words, length}, "range")) return place;
        words += length;
    }
    return 0;
}

static bool has_redirects(const gas_defs *defs) {
    size_t cursor = 0;
    for (const gas_target_rule_desc *rule;
         (rule = gas_next_descriptor(defs, GAS_KIND_TARGET_RULE, &cursor));)
        if (rule->redirect) return true;
    return false;
}

static double plain_range_of(const gas_ability_desc *ability) {
    const gas_magnitude *range = &ability->range;
    const bool is_plain =
        range->kind == GAS_MAGNITUDE_VALUE && !range->scale && !range->pre && !range->post;
    return is_plain ? range->value : HUGE_VAL;
}

/* The `range` of the first step that waits for targets, if that is a plain number, and otherwise 0.
 */
static double range_of_aiming(const gas_ability_desc *ability) {
    for (size_t i = 0; i < ability->steps.count; i++) {
        const gas_step_desc *step = &ability->steps.items[i];
        if (!gasi_slice_is(gasi_slice_of(step->name), "wait_targets")) continue;
        for (size_t k = 0; k < step->options.count; k++) {
            const gas_option *option = &step->options.items[k];
            double range;
            if (gasi_slice_is(gasi_slice_of(option->name), "range") &&
                gasi_parse_number(gasi_slice_of(option->value), &range))
                return range;
        }
    }
    return 0;
}

static void find_reach(const gas_defs *defs, gasi_priority *priority) {
    const gas_ability_desc *ability =
        priority->ability.id
            ? find_descriptor(defs, GAS_KIND_ABILITY, gas_name(defs, priority->ability.id))
            : NULL;
    if (!ability || priority->side == GASI_SELF) return;
    const gas_body_desc *body = find_descriptor(defs, GAS_KIND_BODY, ability->native);
    if (body && priority->within == 0) priority->range_number = place_of_range(body);
    if (priority->within == 0) priority->within = range_of_aiming(ability);
    priority->range = plain_range_of(ability);
    priority->may_be_redirected = has_redirects(defs);
    priority->has_reach = ability->range.kind || ability->needs_sight || priority->within > 0 ||
                          priority->range_number;
}

static void finish_bot(const gasi_script_reader *reader, gasi_fight_plan *plan,
                       gasi_fighter_plan *bot) {
    gasi_priority *priorities = (gasi_priority *)bot->priorities.items;
    for (size_t i = 0; i < bot->priorities.count; i++) {
        priorities[i].number = plan->priority_count++;
        plan->notices |= priorities[i].own_kinds | priorities[i].target_kinds;
        if (!gasi_member(priorities[i].node, "pick")) priorities[i].pick = bot->pick;
        find_reach(reader->defs, &priorities[i]);
        if (priorities[i].has_reach) plan->has_reach = bot->has_reach = true;
    }
    const gasi_yaml *speed = gasi_member(bot->member->map, "speed");
    if (speed && !bot->has_reach)
        gasi_call_futile(reader->reading, speed,
                         "it is ignored, because '%s' never needs to walk; give one of its "
                         "abilities a `range`, or a priority `within`",
                         bot->member->name);
    if (bot->priorities.count) return;
    const gasi_yaml *ignored = gasi_member(bot->member->map, "reaction");
    if (!ignored) ignored = gasi_member(bot->member->map, "pick");
    if (ignored)
        gasi_call_futile(reader->reading, ignored,
                         "it is ignored, because '%s' never acts; give it `priorities`",
                         bot->member->name);
}

/* ---- Teams ---- */

static bool fights(const gasi_cast_member *member) {
    return member->fighter.team_name.node || gasi_member(member->map, "priorities");
}

/* `team_count` if there is none. */
static size_t find_team(const gasi_fight_plan *plan, const char *name) {
    size_t team = 0;
    while (team < plan->team_count && gasi_compare_names(plan->teams[team], name) != 0)
        team++;
    return team;
}

/* A team keeps its node's own text, which lasts as long as the scenario. */
static void add_fighter(const gasi_script_reader *reader, gasi_fight_plan *plan,
                        const gasi_cast_member *member) {
    gasi_fighter_plan *fighter = &plan->fighters[plan->fighter_count++];
    *fighter = member->fighter;
    fighter->member = member;
    const gasi_yaml *team = gasi_team_name_of(member);
    fighter->team = find_team(plan, team->text);
    if (fighter->team == plan->team_count) plan->teams[plan->team_count++] = team->text;
    finish_bot(reader, plan, fighter);
}

/* ---- The rules ---- */

static void default_health(const gasi_script_reader *reader, gasi_fight_plan *plan) {
    gasi_named *health = gasi_take(reader->reading, 1, sizeof *health);
    if (!health) return;
    gas_error error;
    health->id = gas_find_attribute(reader->defs, "Health", &error).id;
    plan->health = (gasi_names){health, 1, sizeof *health};
    if (!health->id)
        gasi_complain(reader->reading, plan->node, GAS_ERROR_MISSING,
                      "no one attribute is named Health; say which takes damage, as "
                      "`fight: {health: Life}`");
}

static void default_defeat(const gasi_script_reader *reader, gasi_fight_plan *plan) {
    const uint64_t health = plan->health.count ? plan->health.items[0].id : 0;
    if (!health) return;
    plan->fatal_attribute = health;
    char text[2 * GAS_MAX_NAME_BYTES + 20];
    gasi_print(text, sizeof text, "target.\"%s\" <= 0", gas_name(reader->defs, health));
    plan->defeated_if = gasi_compile_formula(reader, plan->node,
                                             (gas_formula_desc){.text = text, .condition = true});
    for (size_t i = 0; i < plan->fighter_count; i++) {
        const gasi_cast_member *member = plan->fighters[i].member;
        if (gasi_lacks_set(reader->defs, member, health))
            gasi_complain(reader->reading, member->node, GAS_ERROR_MISSING,
                          "'%s' can never be defeated, as %s is in none of its `sets`",
                          member->name, gas_name(reader->defs, health));
    }
}

static void find_limit_winner(gasi_reading *reading, gasi_fight_plan *plan) {
    const gasi_yaml *winner = plan->at_limit.winner.node;
    plan->limit_winner = winner ? find_team(plan, winner->text) : GASI_NO_TEAM;
    if (!winner || plan->limit_winner < plan->team_count) return;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(winner->text));
    for (size_t team = 0; team < plan->team_count; team++)
        gasi_nearest_offer(&nearest, plan->teams[team]);
    gasi_complain(reading, winner, GAS_ERROR_UNKNOWN_NAME, "%s is no team%s",
                  gasi_describe(winner).text, gasi_nearest_hint(&nearest).text);
}

static void read_rules(const gasi_script_reader *reader, gasi_fight_plan *plan,
                       const gasi_yaml *node) {
    plan->time_limit = 600 * GAS_SECOND;
    plan->step = GAS_SECOND / 60;
    if (node) gasi_read_keys(reader->reading, &GASI_FIGHT_KEYS, node, plan);
    if (!plan->health.count) default_health(reader, plan);
    if (!gasi_member(node, "defeated_if")) default_defeat(reader, plan);
    plan->notices |= gas_formula_notices(plan->defeated_if);
    plan->distance =
        gasi_compile_formula(reader, plan->node, (gas_formula_desc){.text = "this.distance"});
    find_limit_winner(reader->reading, plan);
}

/* Its teams are then only for the script's sake. */
static bool is_only_a_test(const gasi_script *script) {
    for (size_t i = 0; i < script->cast_count; i++)
        if (gasi_member(script->cast[i].map, "priorities")) return false;
    if (script->watches) return true;
    for (size_t i = 0; i < script->lines.count; i++)
        if (script->lines.items[i].verb == GASI_EXPECT ||
            script->lines.items[i].verb == GASI_EXPECT_POSE ||
            script->lines.items[i].verdict.refused)
            return true;
    return false;
}

const gasi_fight_plan *gasi_read_fight(const gasi_script_reader *reader, const gasi_yaml *node) {
    gasi_reading *reading = reader->reading;
    const gasi_script *script = reader->script;
    if (!node && is_only_a_test(script)) return NULL;
    size_t count = 0;
    for (size_t i = 0; i < script->cast_count; i++)
        count += fights(&script->cast[i]);
    gasi_fight_plan *plan = count || node ? gasi_take(reading, 1, sizeof *plan) : NULL;
    if (!plan) return NULL;
    plan->node = node ? node : script->node;
    if (count > MOST_FIGHTERS) {
        gasi_complain(reading, plan->node, GAS_ERROR_LIMIT,
                      "the fight is past the limit of 1,000 fighters");
        return NULL;
    }
    plan->fighters = gasi_take(reading, count, sizeof *plan->fighters);
    plan->teams = gasi_take(reading, count, sizeof *plan->teams);
    if (!plan->fighters || !plan->teams) return NULL;
    for (size_t i = 0; i < script->cast_count; i++)
        if (fights(&script->cast[i])) add_fighter(reader, plan, &script->cast[i]);
    if (plan->team_count < 2)
        gasi_complain(reading, plan->node, GAS_ERROR_INVALID,
                      "a fight needs two teams, and this has %zu; give actors a `team`",
                      plan->team_count);
    read_rules(reader, plan, node);
    return plan;
}
