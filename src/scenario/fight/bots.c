/* Bots. One looks at its priorities only when something has changed. If any can be used it waits
 * out its reaction, and then uses the first that still can be. Meanwhile it walks toward the target
 * of the first that is out of reach. */
#include "scenario/fight/fight.h"

#include "core/random.h"

typedef struct choice {
    const gasi_priority *priority; /* NULL if there is none. */
    gas_ability_spec spec;
    gas_actor target;
} choice;

static bool overlap(gasi_news a, gasi_news b) {
    return (a.own & b.own) | (a.anyones & b.anyones);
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
    if (!gasi_bot_meets(fight, bot, bot->actor, priority->own)) {
        memo->awaited.own = priority->own_kinds;
        if (priority->polls_own) gasi_look_again_next_step(fight, bot);
        return (gas_actor){0};
    }
    if (!memo->spec.serial) {
        memo->spec = gas_find_spec(world, bot->actor, (gas_ability){priority->ability.id});
        fight->grants[priority->number] |= memo->spec.serial ? GASI_WAS_GRANTED : GASI_WAS_MISSING;
    }
    if (!memo->spec.serial) {
        memo->awaited.own = GASI_SPEC_NOTICES;
        return (gas_actor){0};
    }
    const gas_actor target = gasi_find_target(fight, bot, priority, picking);
    if (target.id || !priority->has_reach) return target;
    memo->chase = gasi_find_chase(fight, bot, priority, last_quarry);
    memo->awaited.anyones = GASI_FIGHT_NOTICES;
    return target;
}

static void forget_what_changed(const gasi_fight *fight, gasi_fighter *bot, gasi_memo *memos) {
    const bool polls = bot->looks_at <= fight->now;
    for (size_t i = 0; i < bot->plan->priorities.count; i++) {
        if (polls || overlap(bot->heard, memos[i].awaited)) memos[i].awaited = (gasi_news){0};
        if (bot->heard.own & GASI_SPEC_NOTICES) memos[i].spec.serial = 0;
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
