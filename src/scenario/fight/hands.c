/* What a bot does once it has chosen, with the calls that a player's input would make: it aims,
 * activates or presses, confirms, and lets go. */
#include "scenario/fight/fight.h"

#include <gaskit/targeting.h>

enum { MOST_ACTS_AT_ONCE = 1000 };

/* False, having stopped the play, if it has acted too often. */
static bool count_act(gasi_fight *fight, gasi_fighter *bot, const gasi_yaml *node,
                      uint64_t ability) {
    gasi_play *play = fight->play;
    bot->acts = bot->acted_at == fight->now ? bot->acts + 1 : 1;
    bot->acted_at = fight->now;
    bot->awake = true;
    if (bot->acts <= MOST_ACTS_AT_ONCE) return true;
    gasi_complain(&play->reading, node, GAS_ERROR_LIMIT,
                  "'%s' has acted 1,000 times with no time passing; give %s a cooldown, or the "
                  "actor a `reaction`",
                  bot->plan->member->name, gas_name(gas_world_defs(play->world), ability));
    play->reading.stopped = true;
    return false;
}

static void take_aim(gasi_fight *fight, gasi_fighter *bot, gas_actor target) {
    gas_world *world = fight->play->world;
    if (bot->aim.id != target.id)
        gasi_follow_call(fight, gas_set_aim(world, bot->actor, &(gas_target){.actor = target}));
    bot->aim = target;
    if (fight->has_places && target.id != bot->actor.id &&
        gasi_evaluate_on(world, fight->plan->distance, bot->actor, target) > 0)
        gasi_follow_call(fight,
                         gasi_face(world, bot->actor, gas_placement_of(world, target).position));
}

static void release(gasi_fight *fight, const gasi_fighter *bot, gas_input input) {
    if (gas_actor_exists(fight->play->world, bot->actor))
        gasi_follow_call(fight, gas_release(fight->play->world, bot->actor, input));
}

static void let_go(gasi_fight *fight, gasi_fighter *bot) {
    release(fight, bot, bot->held);
    bot->held.id = 0;
}

static void press_and_hold(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                           gas_ability_spec spec, const gas_activate_desc *desc) {
    gasi_play *play = fight->play;
    gas_spec_info info;
    gas_read_spec(play->world, spec, &info);
    if (!info.input.id) {
        gasi_complain(&play->reading, priority->node, GAS_ERROR_MISSING,
                      "%s has no input for '%s' to hold; give it an `input`",
                      gas_name(gas_world_defs(play->world), priority->ability.id),
                      bot->plan->member->name);
        play->reading.stopped = true;
        return;
    }
    bot->held = info.input;
    bot->lets_go_at = fight->now + priority->hold;
    gasi_follow_call(fight, gas_press(play->world, bot->actor, info.input, desc));
}

void gasi_use_priority(gasi_fight *fight, gasi_fighter *bot, const gasi_priority *priority,
                       gas_ability_spec spec, gas_actor target) {
    gasi_play *play = fight->play;
    const gas_activate_desc desc = {.target = target};
    if (!count_act(fight, bot, priority->node, priority->ability.id)) return;
    play->at = priority->node;
    if (priority->hold && bot->held.id) {
        /* It has one hand. It chooses again, since letting go may change anything. */
        let_go(fight, bot);
        bot->acts_at = fight->now;
    } else {
        take_aim(fight, bot, target);
        /* So may turning. */
        const bool can =
            gas_spec_exists(play->world, spec) && gas_actor_exists(play->world, target);
        if (can && priority->hold) press_and_hold(fight, bot, priority, spec, &desc);
        if (can && !priority->hold)
            gasi_follow_call(fight, gas_activate_spec(play->world, spec, &desc, NULL));
    }
    play->at = fight->plan->node;
}

static void confirm(gasi_fight *fight, gasi_fighter *bot, const gas_task_info *wait) {
    gas_world *world = fight->play->world;
    gas_run_info run;
    gas_read_run(world, wait->run, &run);
    if (!count_act(fight, bot, bot->plan->member->node, run.ability.id)) return;
    if (!wait->awaits_confirm) {
        gasi_follow_call(fight, gas_confirm_targets(world, bot->actor, NULL));
        return;
    }
    const gas_input input = gas_find_input(gas_world_defs(world), "Confirm", NULL);
    gasi_follow_call(fight, gas_press(world, bot->actor, input, NULL));
    release(fight, bot, input);
}

/* No notice tells that a run has begun to wait, so it looks at each new task. */
bool gasi_follow_through(gasi_fight *fight, gasi_fighter *bot) {
    const gasi_play *play = fight->play;
    if (bot->held.id && bot->lets_go_at <= fight->now) {
        let_go(fight, bot);
        return true;
    }
    gas_task_info info;
    for (gas_task next; (next = gas_next_task(play->world, bot->actor, bot->last_task)).serial;) {
        bot->last_task = next;
        gas_read_task(play->world, next, &info);
        if (!info.awaits_confirm && info.kind.id != play->wait_for_targets.id) continue;
        confirm(fight, bot, &info);
        return true;
    }
    return false;
}
