/* Bots. One looks at its priorities only when something has changed. If any can be used it waits
 * out its reaction, and then uses the first that still can be. Meanwhile it walks toward the target
 * of the first that is out of reach. */
#include "scenario/fight/fight.h"

#include "core/random.h"

#include <gaskit/teams.h>

#include <math.h>

typedef struct choice {
    const gasi_priority *priority; /* NULL if there is none. */
    gas_ability_spec spec;
    gas_actor target;
} choice;

#define OF_REACH ((uint32_t)(GAS_REFUSED_RANGE | GAS_REFUSED_SIGHT))
/* The refusals that another target might not get. */
#define OF_TARGET                                                                                  \
    (OF_REACH | (uint32_t)(GAS_REFUSED_TARGET_TAGS | GAS_REFUSED_CUSTOM | GAS_REFUSED_WRONG_TARGET))

#define OF_SPECS (GAS_ON(ABILITY_GRANTED) | GAS_ON(ABILITY_REVOKED))

static bool overlap(gasi_news a, gasi_news b) {
    return (a.own & b.own) | (a.anyones & b.anyones);
}

/* For what can change with no notice. */
static void look_again_next_step(const gasi_fight *fight, gasi_fighter *bot) {
    bot->looks_at = gasi_next_multiple(fight, fight->plan->step);
}

static bool meets(const gasi_fight *fight, const gasi_fighter *bot, gas_actor tested,
                  const gas_formula *condition) {
    return !condition || gasi_evaluate_on(fight->play->world, condition, bot->actor, tested) != 0;
}

/* Every reason must end, so it is enough to wait for one. */
static uint64_t kinds_that_may_end(const gas_check *check) {
    if (check->refusals & GAS_REFUSED_COOLDOWN && check->cooldown_left != GAS_FOREVER)
        return GAS_ON(EFFECT_REMOVED) | GAS_ON(EFFECT_INHIBITED);
    if (check->refusals & GAS_REFUSED_BLOCKED_BY_TAGS) return GAS_ON(TAG_REMOVED);
    return check->refusals & GAS_REFUSED_ALREADY_RUNNING ? GAS_ON(ABILITY_ENDED) | OF_SPECS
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
    const double reach = priority->range_number
                             ? gas_spec_number(world, spec, priority->range_number - 1)
                             : priority->within;
    if (!(reach > 0)) return;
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
    if (!(check.refusals & ~(of_code | check.unsteady))) look_again_next_step(fight, bot);
    if (check.requires_target)
        check.refusals =
            (check.refusals & ~(uint32_t)GAS_REFUSED_MISSING_TAGS) | GAS_REFUSED_TARGET_TAGS;
    if (check.refusals & ~OF_TARGET)
        memo->awaited = (gasi_news){.own = kinds_that_may_end(&check)};
    else
        memo->awaited.anyones = GASI_FIGHT_NOTICES;
    return check.refusals;
}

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
           meets(fight, bot, other->actor, priority->target);
}

/* Zero if there is none. Unless it is `picking`, any that will do is enough. */
static gas_actor find_target(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                             bool picking) {
    gasi_memo *memo = &fight->memos[priority->number];
    gas_actor best = {0};
    double best_rank = 0;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        const gasi_fighter *other = &fight->fighters[i];
        if (!is_candidate(fight, bot, priority, other)) continue;
        const uint32_t refusals = refusals_of(fight, bot, priority, other->actor);
        if (refusals & ~OF_TARGET) return best;
        if (refusals) continue;
        if (!picking || priority->pick.kind == GASI_PICK_FIRST) return other->actor;
        const double rank = rank_of(fight, bot, priority->pick, other->actor);
        if (best.id && rank >= best_rank) continue;
        best = other->actor;
        best_rank = rank;
    }
    memo->awaited.anyones |= GAS_ON(ACTOR_CREATED) | GAS_ON(TEAM_CHANGED) | priority->target_kinds;
    if (priority->polls_target) look_again_next_step(fight, bot);
    return best;
}

/* For a priority that cannot be used. It closes in while a cooldown runs, but not while anything
 * else holds it back, such as a stun, nor if it has a target in reach already. A taunt may make the
 * quarry another than it would pick. A random pick keeps to the `last`, or it would get nowhere. */
static gasi_chase find_chase(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                             gas_actor last) {
    gasi_chase best = {.quarry = {0}};
    double best_rank = 0;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        const gasi_fighter *other = &fight->fighters[i];
        if (!is_candidate(fight, bot, priority, other)) continue;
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
    }
    return best;
}

/* Zero if it cannot be used, and its memo then says what to wait for. */
static gas_actor consider(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                          bool picking) {
    gas_world *world = fight->play->world;
    gasi_memo *memo = &fight->memos[priority->number];
    const gas_actor last_quarry = memo->chase.quarry;
    memo->chase.quarry.id = 0;
    if (memo->blocker.id && gas_has_tag(world, bot->actor, memo->blocker)) {
        memo->awaited.own = GAS_ON(TAG_REMOVED);
        return (gas_actor){0};
    }
    if (!meets(fight, bot, bot->actor, priority->own)) {
        memo->awaited.own = priority->own_kinds;
        if (priority->polls_own) look_again_next_step(fight, bot);
        return (gas_actor){0};
    }
    if (!memo->spec.serial) {
        memo->spec = gas_find_spec(world, bot->actor, (gas_ability){priority->ability.id});
        fight->grants[priority->number] |= memo->spec.serial ? GASI_WAS_GRANTED : GASI_WAS_MISSING;
    }
    if (!memo->spec.serial) {
        memo->awaited.own = OF_SPECS;
        return (gas_actor){0};
    }
    const gas_actor target = find_target(fight, bot, priority, picking);
    if (target.id || !priority->has_reach) return target;
    memo->chase = find_chase(fight, bot, priority, last_quarry);
    memo->awaited.anyones = GASI_FIGHT_NOTICES;
    return target;
}

static void forget_what_changed(const gasi_fight *fight, gasi_fighter *bot, gasi_memo *memos) {
    const bool polls = bot->looks_at <= fight->now;
    for (size_t i = 0; i < bot->plan->priorities.count; i++) {
        if (polls || overlap(bot->heard, memos[i].awaited)) memos[i].awaited = (gasi_news){0};
        if (bot->heard.own & OF_SPECS) memos[i].spec.serial = 0;
    }
    bot->heard = bot->awaited = (gasi_news){0};
    bot->awake = false;
    if (polls) bot->looks_at = GASI_NEVER;
}

static choice choose(gasi_fight *fight, gasi_fighter *bot, bool picking) {
    const gasi_priority *priorities = bot->plan->priorities.items;
    gasi_memo *memos = &fight->memos[priorities->number];
    forget_what_changed(fight, bot, memos);
    bot->chase.quarry.id = 0;
    for (size_t i = 0; i < bot->plan->priorities.count; i++) {
        gasi_memo *memo = &memos[i];
        const gas_actor target = memo->awaited.own | memo->awaited.anyones
                                     ? (gas_actor){0}
                                     : consider(fight, bot, &priorities[i], picking);
        if (target.id) {
            memo->awaited = (gasi_news){0};
            return (choice){&priorities[i], memo->spec, target};
        }
        if (memo->chase.quarry.id && !bot->chase.quarry.id) bot->chase = memo->chase;
        bot->awaited.own |= memo->awaited.own;
        bot->awaited.anyones |= memo->awaited.anyones;
    }
    return (choice){0};
}

/* A bot that reacts at once need not look first, since it looks as it acts. */
static void look(gasi_fight *fight, gasi_fighter *bot) {
    const gasi_reaction_time *reaction = &bot->plan->reaction;
    if (reaction->most && !choose(fight, bot, false).priority) return;
    const uint64_t spread = (uint64_t)(reaction->most - reaction->least);
    bot->acts_at = fight->now + reaction->least +
                   (spread ? (gas_time)(gasi_random_next(&fight->random) % (spread + 1)) : 0);
}

static void act(gasi_fight *fight, gasi_fighter *bot) {
    bot->acts_at = GASI_NEVER;
    const choice chosen = choose(fight, bot, true);
    if (chosen.priority) gasi_use_priority(fight, bot, chosen.priority, chosen.spec, chosen.target);
}

/* Of those that are due together a random one goes first, so that the file's order gives no edge.
 */
gas_time gasi_run_bots(gasi_fight *fight) {
    gas_time next = GASI_NEVER;
    gasi_fighter *first = NULL;
    uint64_t due = 0;
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        gasi_fighter *bot = &fight->fighters[i];
        if (bot->standing && bot->plan->priorities.count && gasi_follow_through(fight, bot))
            return fight->now;
    }
    for (size_t i = 0; i < fight->plan->fighter_count; i++) {
        gasi_fighter *bot = &fight->fighters[i];
        if (!bot->standing || !bot->plan->priorities.count) continue;
        if (bot->acts_at == GASI_NEVER &&
            (bot->awake || bot->looks_at <= fight->now || overlap(bot->heard, bot->awaited)))
            look(fight, bot);
        const gas_time wanted = bot->acts_at != GASI_NEVER ? bot->acts_at : bot->looks_at;
        const gas_time stride = bot->plan->has_reach ? gasi_next_stride(fight, bot) : GASI_NEVER;
        if (wanted < next) next = wanted;
        if (stride < next) next = stride;
        if (bot->held.id && bot->lets_go_at < next) next = bot->lets_go_at;
        if (bot->acts_at == fight->now && (!due++ || gasi_random_next(&fight->random) % due == 0))
            first = bot;
    }
    if (first) act(fight, first);
    return next;
}

void gasi_warn_of_grants(gasi_reading *reading, const gas_defs *defs, const gasi_fight_plan *plan,
                         const uint8_t *grants) {
    for (size_t i = 0; i < plan->fighter_count; i++) {
        const gasi_fighter_plan *fighter = &plan->fighters[i];
        for (size_t k = 0; k < fighter->priorities.count; k++) {
            const gasi_priority *priority = &fighter->priorities.items[k];
            if (grants[priority->number] == GASI_WAS_MISSING)
                gasi_warn(reading, priority->node,
                          "'%s' never had %s to use; is it missing from its `abilities`?",
                          fighter->member->name, gas_name(defs, priority->ability.id));
        }
    }
}
