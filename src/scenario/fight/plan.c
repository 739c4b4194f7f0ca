/* Reading a scenario's `fight`, and its actors' teams and priorities. */
#include "scenario/fight/plan.h"

enum { MOST_FIGHTERS = 1000 };

/* ---- Bots ---- */

typedef struct pick_keys {
    const gasi_yaml *lowest, *highest;
} pick_keys;

static GASI_CONTENT_MAP(PICK, "a pick", GASI_KEY_OF(pick_keys, lowest, gasi_read_yaml),
                        GASI_KEY_OF(pick_keys, highest, gasi_read_yaml));

static gasi_pick read_pick(const gasi_script_reader *c, const gasi_yaml *node,
                           gasi_pick otherwise) {
    if (!node) return otherwise;
    const size_t before = c->reading->problems.count;
    pick_keys keys = {0};
    gasi_pick pick = {0};
    if (node->type == GASI_MAP)
        gasi_read_map(c->reading, node, &PICK, &keys);
    else
        pick.kind = gasi_choose(c->reading, node, "first, random, nearest, lowest, highest");
    if (!keys.lowest != !keys.highest)
        return (gasi_pick){
            keys.lowest ? GASI_PICK_LOWEST : GASI_PICK_HIGHEST,
            {gasi_look_up_name(c, keys.lowest ? keys.lowest : keys.highest, GAS_KIND_ATTRIBUTE)
                 .id}};
    if ((node->type == GASI_MAP || pick.kind >= GASI_PICK_LOWEST) &&
        c->reading->problems.count == before)
        gasi_complain(c->reading, node, GAS_ERROR_INVALID,
                      "give one attribute to pick by, as {lowest: Health} or {highest: Power}");
    return pick;
}

typedef struct priority_keys {
    const gasi_yaml *use, *own, *if_target, *pick;
    gasi_side target;
} priority_keys;

static GASI_CONTENT_MAP(PRIORITY, "a priority", GASI_KEY_OF(priority_keys, use, gasi_read_yaml),
                        GASI_KEY_AS("if", priority_keys, own, gasi_read_yaml),
                        GASI_KEY_OF(priority_keys, if_target, gasi_read_yaml),
                        GASI_KEY_OF(priority_keys, pick, gasi_read_yaml),
                        GASI_CHOICE(priority_keys, target, "enemy, ally, self"));

static gasi_priority read_priority(const gasi_script_reader *c, const gasi_yaml *node,
                                   gasi_pick pick) {
    priority_keys keys = {.use = node->type == GASI_MAP ? NULL : node};
    if (!keys.use) gasi_read_map(c->reading, node, &PRIORITY, &keys);
    gasi_priority priority = {node, .side = keys.target};
    if (keys.use)
        priority.ability.id = gasi_look_up_name(c, keys.use, GAS_KIND_ABILITY).id;
    else
        gasi_complain(c->reading, node, GAS_ERROR_INVALID, "a priority needs `use`, an ability");
    priority.pick = read_pick(c, keys.pick, pick);
    if (keys.pick && keys.target == GASI_SELF)
        gasi_call_futile(c->reading, keys.pick,
                         "`pick` is ignored, because the target is the bot itself; leave it out");
    priority.own = gasi_read_criterion(c, keys.own);
    priority.target = gasi_read_criterion(c, keys.if_target);
    priority.own_kinds = gasi_kinds_that_change(priority.own);
    priority.target_kinds = gasi_kinds_that_change(priority.target);
    return priority;
}

typedef struct reaction_keys {
    const gasi_yaml *min, *max;
} reaction_keys;

static GASI_CONTENT_MAP(REACTION, "a reaction", GASI_KEY_OF(reaction_keys, min, gasi_read_yaml),
                        GASI_KEY_OF(reaction_keys, max, gasi_read_yaml));

static void read_reaction(const gasi_script_reader *c, const gasi_yaml *node,
                          gasi_fighter_plan *fighter) {
    if (node->type != GASI_MAP && node->type != GASI_LIST) {
        fighter->least_reaction = fighter->most_reaction = gasi_read_time(c, node, false);
        return;
    }
    reaction_keys keys = {0};
    if (node->type == GASI_MAP) gasi_read_map(c->reading, node, &REACTION, &keys);
    if (keys.min) fighter->least_reaction = gasi_read_time(c, keys.min, false);
    if (keys.max) fighter->most_reaction = gasi_read_time(c, keys.max, false);
    if (!keys.max || fighter->most_reaction < fighter->least_reaction)
        gasi_complain(c->reading, node, GAS_ERROR_INVALID,
                      "a reaction is seconds, or a range that rises, as {min: 0.1, max: 0.3}");
}

static void read_bot(const gasi_script_reader *c, gasi_fight_plan *plan,
                     gasi_fighter_plan *fighter) {
    const gasi_fighter_keys *keys = &fighter->member->fighter;
    const gasi_pick pick = read_pick(c, keys->pick, (gasi_pick){0});
    const size_t count = gasi_item_count(keys->priorities);
    gasi_priority *priorities = gasi_take(c->reading, count, sizeof *priorities);
    for (size_t i = 0; priorities && i < count; i++) {
        priorities[i] = read_priority(c, gasi_item_at(keys->priorities, i), pick);
        priorities[i].number = plan->priority_count++;
    }
    fighter->priorities = priorities;
    fighter->priority_count = priorities ? count : 0;
    const gasi_yaml *of_bots = keys->reaction ? keys->reaction : keys->pick;
    if (of_bots && !count)
        gasi_call_futile(c->reading, of_bots,
                         "it is ignored, because '%s' never acts; give it `priorities`",
                         fighter->member->name);
    if (keys->reaction) read_reaction(c, keys->reaction, fighter);
    if (keys->vital) gasi_read_bool(c->reading, keys->vital, &fighter->vital);
}

/* ---- Teams ---- */

static size_t find_team(const gasi_fight_plan *plan, const char *name) {
    size_t team = 0;
    while (team < plan->team_count && gasi_compare_names(plan->teams[team], name) != 0)
        team++;
    return team;
}

/* A team keeps its node's own text, which lasts as long as the scenario. */
static void read_fighter(const gasi_script_reader *c, gasi_fight_plan *plan,
                         const gasi_cast_member *member) {
    const gasi_yaml *team = member->fighter.team ? member->fighter.team : member->node;
    const char *checked;
    if (member->fighter.team) gasi_read_new_name(c->reading, team, (void *)&checked);
    gasi_fighter_plan *fighter = &plan->fighters[plan->fighter_count++];
    *fighter = (gasi_fighter_plan){member, .team = find_team(plan, team->text)};
    if (fighter->team == plan->team_count) plan->teams[plan->team_count++] = team->text;
    read_bot(c, plan, fighter);
}

static bool fights(const gasi_cast_member *member) {
    return member->fighter.team || member->fighter.priorities;
}

static size_t count_fighters(const gasi_script_reader *c) {
    size_t count = 0;
    for (size_t i = 0; i < c->script.cast_count; i++) {
        const gasi_cast_member *member = &c->script.cast[i];
        const gasi_fighter_keys *keys = &member->fighter;
        count += fights(member);
        if (!fights(member) && (keys->vital || keys->reaction || keys->pick))
            gasi_complain(c->reading, member->node, GAS_ERROR_INVALID,
                          "'%s' takes no part in a fight until it has a `team` or `priorities`",
                          member->name);
    }
    return count;
}

/* ---- The rules ---- */

static void read_health(const gasi_script_reader *c, gasi_fight_plan *plan, const gasi_yaml *node) {
    const size_t count = gasi_item_count(node);
    plan->health = gasi_take(c->reading, count + 1, sizeof *plan->health);
    if (!plan->health) return;
    plan->health_count = count ? count : 1;
    for (size_t i = 0; i < count; i++)
        plan->health[i].id = gasi_look_up_name(c, gasi_item_at(node, i), GAS_KIND_ATTRIBUTE).id;
    gas_error error;
    if (!count) plan->health[0] = gas_find_attribute(c->defs, "Health", &error);
    if (!count && !plan->health[0].id)
        gasi_complain(c->reading, plan->node, GAS_ERROR_MISSING,
                      "no one attribute is named Health; say which takes damage, as "
                      "`fight: {health: Life}`");
}

static void require_health(const gasi_script_reader *c, const gasi_fight_plan *plan,
                           const gasi_cast_member *member) {
    if (gasi_lacks_set(c, member, plan->health[0].id))
        gasi_complain(c->reading, member->node, GAS_ERROR_MISSING,
                      "'%s' can never be defeated, as %s is in none of its `sets`", member->name,
                      gas_name(c->defs, plan->health[0].id));
}

static void read_defeat(const gasi_script_reader *c, gasi_fight_plan *plan, const gasi_yaml *node) {
    plan->defeated_if = gasi_read_criterion(c, node);
    gasi_criterion *spent = node || !plan->health ? NULL : gasi_take(c->reading, 1, sizeof *spent);
    if (!spent) return;
    *spent = (gasi_criterion){GASI_COMPARES, .left = {GASI_OF_ATTRIBUTE, plan->health[0].id, 100},
                              .passes = GASI_LESS | GASI_EQUAL};
    plan->defeated_if = spent;
    for (size_t i = 0; i < plan->fighter_count; i++)
        require_health(c, plan, plan->fighters[i].member);
}

static void read_limit_rule(const gasi_script_reader *c, gasi_fight_plan *plan,
                            const gasi_yaml *node) {
    const gasi_yaml *winner = node->count == 1 ? gasi_member(node, "winner") : NULL;
    plan->by_health = gasi_slice_is(gasi_slice_of(node->text), "most_health");
    if (!winner && !plan->by_health && !gasi_slice_is(gasi_slice_of(node->text), "draw"))
        gasi_complain(c->reading, node, GAS_ERROR_INVALID,
                      "expected draw, most_health or {winner: TEAM}, not %s",
                      gasi_describe(node).text);
    if (!winner) return;
    plan->limit_winner = find_team(plan, winner->text);
    if (plan->limit_winner < plan->team_count) return;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(winner->text));
    for (size_t team = 0; team < plan->team_count; team++)
        gasi_nearest_offer(&nearest, plan->teams[team]);
    gasi_complain(c->reading, winner, GAS_ERROR_UNKNOWN_NAME, "%s is no team%s",
                  gasi_describe(winner).text, gasi_nearest_hint(&nearest).text);
}

static gas_time read_length(const gasi_script_reader *c, const gasi_yaml *node,
                            gas_time otherwise) {
    const gas_time length = node ? gasi_read_time(c, node, false) : otherwise;
    if (length >= 0 && length < GAS_MILLISECOND)
        gasi_complain(c->reading, node, GAS_ERROR_BAD_NUMBER, "the time is under 1 ms");
    return length;
}

static void read_turns(const gasi_script_reader *c, gasi_fight_plan *plan, const gasi_yaml *map) {
    if (!gasi_expect_map(c->reading, map, "clocks and the seconds that a unit takes")) return;
    plan->turns = gasi_take(c->reading, map->count, sizeof *plan->turns);
    for (size_t i = 0; plan->turns && i < map->count; i++) {
        gasi_turn *turn = &plan->turns[plan->turn_count++];
        turn->clock.id = gasi_look_up_name(c, gasi_key_at(map, i), GAS_KIND_CLOCK).id;
        turn->length = read_length(c, gasi_value_at(map, i), 0);
    }
}

typedef struct fight_keys {
    const gasi_yaml *health, *defeated_if, *time_limit, *at_limit, *step, *clocks;
} fight_keys;

#define FIGHT_KEY(member) GASI_KEY_OF(fight_keys, member, gasi_read_yaml)
static GASI_CONTENT_MAP(FIGHT, "a fight", FIGHT_KEY(health), FIGHT_KEY(defeated_if),
                        FIGHT_KEY(time_limit), FIGHT_KEY(at_limit), FIGHT_KEY(step),
                        FIGHT_KEY(clocks));

static void read_rules(const gasi_script_reader *c, gasi_fight_plan *plan, const gasi_yaml *node) {
    fight_keys keys = {0};
    if (node) gasi_read_map(c->reading, node, &FIGHT, &keys);
    read_health(c, plan, keys.health);
    read_defeat(c, plan, keys.defeated_if);
    plan->time_limit = read_length(c, keys.time_limit, 600 * GAS_SECOND);
    plan->step = read_length(c, keys.step, GAS_SECOND / 60);
    plan->limit_winner = GASI_NO_TEAM;
    if (keys.at_limit) read_limit_rule(c, plan, keys.at_limit);
    if (keys.clocks) read_turns(c, plan, keys.clocks);
}

const gasi_fight_plan *gasi_read_fight(const gasi_script_reader *c, const gasi_yaml *node) {
    const size_t count = count_fighters(c);
    gasi_fight_plan *plan = count || node ? gasi_take(c->reading, 1, sizeof *plan) : NULL;
    if (!plan) return NULL;
    plan->node = node ? node : c->script.node;
    if (count > MOST_FIGHTERS) {
        gasi_complain(c->reading, plan->node, GAS_ERROR_LIMIT,
                      "the fight is past the limit of 1,000 fighters");
        return NULL;
    }
    plan->fighters = gasi_take(c->reading, count, sizeof *plan->fighters);
    plan->teams = gasi_take(c->reading, count, sizeof *plan->teams);
    if (!plan->fighters || !plan->teams) return NULL;
    for (size_t i = 0; i < c->script.cast_count; i++)
        if (fights(&c->script.cast[i])) read_fighter(c, plan, &c->script.cast[i]);
    if (plan->team_count < 2)
        gasi_complain(c->reading, plan->node, GAS_ERROR_INVALID,
                      "a fight needs two teams, and this has %zu; give actors a `team`",
                      plan->team_count);
    read_rules(c, plan, node);
    return plan;
}
