/* Whom a bot would use a priority on, or else would have to come nearer to. The world's check is
 * dear, so it is spared for those who are plainly too far off to matter. */
#include "scenario/fight/fight.h"

#include "core/random.h"

#include <gaskit/teams.h>

#include <math.h>

#define OF_REACH ((uint32_t)(GAS_REFUSED_RANGE | GAS_REFUSED_SIGHT))
/* The refusals that another target might not get. */
#define OF_TARGET                                                                                  \
    (OF_REACH | (uint32_t)(GAS_REFUSED_TARGET_TAGS | GAS_REFUSED_CUSTOM | GAS_REFUSED_WRONG_TARGET))

static const double ROUNDING = 1.0001;

/* ---- Reach ---- */

/* From the priority or the ability's body. Infinite if neither gives one. */
static double reach_of_priority(const gasi_fight *fight, const gasi_priority *priority) {
    const gas_ability_spec spec = fight->memos[priority->number].spec;
    const double reach = priority->range_number
                             ? gas_spec_number(fight->play->world, spec, priority->range_number - 1)
                             : priority->within;
    return reach > 0 ? reach : HUGE_VAL;
}

/* The square of a distance past which any target is refused for its range. */
static double sure_limit(const gasi_fight *fight, const gasi_fighter *bot,
                         const gasi_priority *priority) {
    if (!priority->has_reach || priority->may_be_redirected || !bot->is_placed) return HUGE_VAL;
    const double reach = fmin(priority->range, reach_of_priority(fight, priority));
    return reach * reach * ROUNDING;
}

/* 0 if the other has no place. */
static double squared_distance(const gasi_fighter *bot, const gasi_fighter *other) {
    const double x = (double)bot->last_position.x - other->last_position.x;
    const double y = (double)bot->last_position.y - other->last_position.y;
    const double z = (double)bot->last_position.z - other->last_position.z;
    return other->is_placed ? x * x + y * y + z * z : 0;
}

/* ---- Checks ---- */

/* Every reason must end, so it is enough to wait for one. */
static uint64_t kinds_that_may_end(const gas_check *check) {
    if (check->refusals & GAS_REFUSED_COOLDOWN && check->cooldown_left != GAS_FOREVER)
        return GAS_ON(EFFECT_REMOVED) | GAS_ON(EFFECT_INHIBITED);
    if (check->refusals & GAS_REFUSED_BLOCKED_BY_TAGS) return GAS_ON(TAG_REMOVED);
    return check->refusals & GAS_REFUSED_ALREADY_RUNNING ? GAS_ON(ABILITY_ENDED) | GASI_SPEC_NOTICES
                                                         : GASI_FIGHT_NOTICES;
}

/* The world's check, which knows nothing of `within` or of a body's own range. */
static void check_use(gasi_fight *fight, const gasi_fighter *bot, const gasi_priority *priority,
                      gas_actor target, gas_check *check) {
    gas_world *world = fight->play->world;
    const gas_ability_spec spec = fight->memos[priority->number].spec;
    if (gas_check_activation(world, spec, &(gas_activate_desc){.target = target}, check) !=
        GAS_OK) {
        *check = (gas_check){.refusals = GAS_REFUSED_NOT_GRANTED};
        return;
    }
    if (!priority->has_reach || check->refusals & GAS_REFUSED_RANGE) return;
    const double reach = reach_of_priority(fight, priority);
    if (isinf(reach)) return;
    const double distance = gasi_evaluate_on(world, fight->plan->distance, bot->actor, target);
    if (!(distance > reach)) return;
    check->refusals |= GAS_REFUSED_RANGE;
    check->unsteady |= GAS_REFUSED_RANGE;
    check->target = target;
    check->range = reach;
    check->distance = distance;
}

static uint32_t refusals_of(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                            gas_actor target) {
    gasi_memo *memo = &fight->memos[priority->number];
    gas_check check;
    check_use(fight, bot, priority, target, &check);
    if (!check.refusals) return 0;
    if (check.blocking_tag.id) memo->blocker = check.blocking_tag;
    const uint32_t of_code = GAS_REFUSED_CUSTOM | (check.short_of.id ? 0U : GAS_REFUSED_COST);
    if (!(check.refusals & ~(of_code | check.unsteady))) gasi_look_again_next_step(fight, bot);
    if (check.requires_target)
        check.refusals =
            (check.refusals & ~(uint32_t)GAS_REFUSED_MISSING_TAGS) | GAS_REFUSED_TARGET_TAGS;
    if (check.refusals & ~OF_TARGET)
        memo->awaited = (gasi_news){.own = kinds_that_may_end(&check)};
    else
        memo->awaited.anyones = GASI_FIGHT_NOTICES;
    return check.refusals;
}

/* ---- Picking ---- */

/* The lowest is picked. One that the formula has no answer for comes last. */
static double rank_of(gasi_fight *fight, const gasi_fighter *bot, gasi_pick pick,
                      gas_actor target) {
    gas_world *world = fight->play->world;
    if (pick.kind == GASI_PICK_RANDOM) return gasi_random_unit(&fight->random);
    if (pick.kind == GASI_PICK_NEAREST)
        return gas_vec3_distance(gas_placement_of(world, bot->actor).position,
                                 gas_placement_of(world, target).position);
    const double value = gasi_evaluate_on(world, pick.ranking, bot->actor, target);
    if (isnan(value)) return HUGE_VAL;
    return pick.kind == GASI_PICK_LOWEST ? value : -value;
}

static bool is_on_side(const gasi_fight *fight, const gasi_fighter *bot, const gasi_fighter *other,
                       gasi_side side) {
    if (side == GASI_SELF || other == bot) return other == bot && side != GASI_ENEMY;
    return other->standing && gas_relation_of(fight->play->world, bot->actor, other->actor) ==
                                  (side == GASI_ALLY ? GAS_ALLY : GAS_ENEMY);
}

static bool is_candidate(const gasi_fight *fight, const gasi_fighter *bot,
                         const gasi_priority *priority, const gasi_fighter *other) {
    return is_on_side(fight, bot, other, priority->side) &&
           gasi_bot_meets(fight, bot, other->actor, priority->target);
}

/* The first that only reach holds back tells the memo what to wait for, and so stands for all who
 * are too far off. */
gas_actor gasi_find_target(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                           bool picking) {
    gasi_memo *memo = &fight->memos[priority->number];
    gas_actor best = {0};
    double best_rank = 0;
    double limit = HUGE_VAL;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        const gasi_fighter *other = &fight->fighters[i];
        if ((limit < HUGE_VAL && squared_distance(bot, other) > limit) ||
            !is_candidate(fight, bot, priority, other))
            continue;
        const uint32_t refusals = refusals_of(fight, bot, priority, other->actor);
        if (refusals & ~OF_TARGET) return best;
        if (refusals & GAS_REFUSED_RANGE && !(refusals & ~OF_REACH) && isinf(limit))
            limit = sure_limit(fight, bot, priority);
        if (refusals) continue;
        if (!picking || priority->pick.kind == GASI_PICK_FIRST) return other->actor;
        const double rank = rank_of(fight, bot, priority->pick, other->actor);
        if (best.id && rank >= best_rank) continue;
        best = other->actor;
        best_rank = rank;
    }
    memo->awaited.anyones |= GAS_ON(ACTOR_CREATED) | GAS_ON(TEAM_CHANGED) | priority->target_kinds;
    if (priority->polls_target) gasi_look_again_next_step(fight, bot);
    return best;
}

/* In a melee most bots have a target in reach, and wait only for a cooldown. */
static bool is_nearest_in_reach(gasi_fight *fight, const gasi_fighter *bot,
                                const gasi_priority *priority, double limit) {
    const gasi_fighter *nearest = NULL;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        const gasi_fighter *other = &fight->fighters[i];
        if (squared_distance(bot, other) >= limit || !is_candidate(fight, bot, priority, other))
            continue;
        nearest = other;
        limit = squared_distance(bot, other);
    }
    if (!nearest) return false;
    gas_check check;
    check_use(fight, bot, priority, nearest->actor, &check);
    return !(check.refusals & ~(uint32_t)GAS_REFUSED_COOLDOWN);
}

gasi_chase gasi_find_chase(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                           gas_actor last) {
    gasi_chase best = {.quarry = {0}};
    double best_rank = 0;
    const double limit = sure_limit(fight, bot, priority);
    if (is_nearest_in_reach(fight, bot, priority, limit)) return best;
    double heeded = HUGE_VAL;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        const gasi_fighter *other = &fight->fighters[i];
        if (squared_distance(bot, other) > heeded || !is_candidate(fight, bot, priority, other))
            continue;
        gas_check check;
        check_use(fight, bot, priority, other->actor, &check);
        if (check.refusals & ~(OF_REACH | GAS_REFUSED_COOLDOWN)) continue;
        if (!(check.refusals & OF_REACH)) return (gasi_chase){.quarry = {0}};
        if (isnan(gasi_evaluate_on(fight->play->world, fight->plan->distance, bot->actor,
                                   check.target)))
            continue;
        double rank = (double)i;
        if (priority->pick.kind == GASI_PICK_RANDOM && check.target.id == last.id)
            rank = -1;
        else if (priority->pick.kind != GASI_PICK_FIRST)
            rank = rank_of(fight, bot, priority->pick, other->actor);
        if (best.quarry.id && rank >= best_rank) continue;
        best =
            (gasi_chase){check.target, check.refusals & GAS_REFUSED_RANGE ? check.range : HUGE_VAL,
                         check.refusals & GAS_REFUSED_SIGHT};
        best_rank = rank;
        /* From here on, one matters only if it is in reach, or could be picked in place of this. */
        if (priority->pick.kind == GASI_PICK_FIRST) heeded = limit;
        if (priority->pick.kind == GASI_PICK_NEAREST)
            heeded = fmax(limit, squared_distance(bot, other) * ROUNDING);
    }
    return best;
}
