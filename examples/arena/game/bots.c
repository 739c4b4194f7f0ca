/* Bots work the same controls as the player. They remember nothing, and roll on their actors' own
 * streams, so they rewind with the world. */
#include "game.h"

#include <math.h>

#define STROLL 0.4F
#define SPELL_RANGE 9.0F
/* A move too small to go anywhere, which only turns. */
#define TURN 0.001F

struct bot {
    struct game *game;
    gas_actor actor;
    gas_actor enemy; /* The nearest, or zero. */
    float gap;       /* From the bot to the enemy, along the level. */
    uint32_t held;
    struct controls chosen;
};

static bool on_a_whim(const struct bot *bot, double times_a_second) {
    return gas_random(bot->game->world, bot->actor) < times_a_second / STEPS_A_SECOND;
}

static void tap(struct bot *bot, enum button button, double times_a_second) {
    if (!(bot->held & button) && on_a_whim(bot, times_a_second)) bot->chosen.buttons |= button;
}

/* Starts an ability when it is ready, and then holds its button for about so many seconds. */
static void hold(struct bot *bot, enum button button, const char *ability, double eagerness,
                 double seconds) {
    const gas_ability_spec spec = spec_of(bot->game, bot->actor, ability);
    gas_check check;
    gas_check_activation(bot->game->world, spec, NULL, &check);
    if (!check.refusals) tap(bot, button, eagerness);
    if ((check.refusals & GAS_REFUSED_ALREADY_RUNNING) && (bot->held & button) &&
        !on_a_whim(bot, 1 / seconds))
        bot->chosen.buttons |= button;
}

static void close_in(struct bot *bot, float gap, float distance) {
    bot->chosen.move = copysignf(fabsf(gap) > distance ? 1 : TURN, gap);
}

/* From close by there is no time to see the wave, so the sign is the foot that is about to fall. */
static bool is_about_to_stamp(const struct game *game, gas_actor actor) {
    const gas_active_montage stamp =
        gas_playing_montage(game->world, actor, gas_find_montage(game->defs, "Stamp", NULL));
    if (!stamp.serial) return false;
    gas_montage_info info;
    gas_read_montage(game->world, stamp, &info);
    return info.position > GAS_SECONDS(0.5) && info.position < GAS_SECONDS(0.7);
}

static void jump_over_waves(struct bot *bot) {
    if (bot->enemy.id && fabsf(bot->gap) < 3 && is_about_to_stamp(bot->game, bot->enemy))
        tap(bot, BUTTON_JUMP, 15);
    const float x = position_of(bot->game, bot->actor).x;
    EACH_ACTOR(shot, bot->game->world) {
        if (fabsf(position_of(bot->game, shot).x - x) < 3 && has(bot->game, shot, SHOT_WAVE))
            tap(bot, BUTTON_JUMP, 15);
    }
}

static void play_hero(struct bot *bot) {
    if (!bot->enemy.id) {
        bot->chosen.move = level_variable(bot->game, "won").number != 0 ? 0 : 1;
        return;
    }
    const float distance = fabsf(bot->gap);
    const bool flying = has(bot->game, bot->enemy, KIND_WISP);
    const float reach = flying ? 5 : 0.7F + size_of(bot->game, bot->enemy);
    close_in(bot, bot->gap, reach);
    jump_over_waves(bot);
    if (distance < 4 && has(bot->game, bot->enemy, STATE_WINDING_UP)) tap(bot, BUTTON_DASH, 1.5);
    if (distance > SPELL_RANGE) return;
    if (distance <= reach && !flying) tap(bot, BUTTON_ATTACK, 12);
    if (distance > 3 || flying) tap(bot, BUTTON_SHOOT, 3);
    hold(bot, BUTTON_CHANNEL, "Beam", distance > 3 ? 0.5 : 0, 1);
    hold(bot, BUTTON_SPECIAL, "Meteor", 0.4, 0.5);
}

/* She keeps behind the hero, near enough for her aura. */
static void play_mage(struct bot *bot) {
    const float hero = position_of(bot->game, hero_of(bot->game)).x;
    const float x = position_of(bot->game, bot->actor).x;
    jump_over_waves(bot);
    if (!bot->enemy.id || fabsf(bot->gap) > SPELL_RANGE) {
        close_in(bot, hero - x, 2.5F);
        return;
    }
    close_in(bot, bot->gap, 6.5F);
    const float danger = attribute_of(bot->game, bot->enemy, "Reach") + 0.5F;
    const float away = -copysignf(1, bot->gap);
    if (fabsf(bot->gap) < danger && !has(bot->game, bot->enemy, KIND_WISP) &&
        room_for(bot->game, bot->actor, away) == away) {
        bot->chosen.move = away;
        return;
    }
    tap(bot, BUTTON_SHOOT, 1);
    hold(bot, BUTTON_CHANNEL, "Beam", 0.15, 1);
}

/* The patrol says where to go and when to wait. The guard's own legs take it there. */
static void walk_the_beat(struct bot *bot) {
    gas_patrol_info patrol;
    gas_read_patrol(bot->game->world, bot->actor, &patrol);
    if (!patrol.moving) return;
    const float gap = patrol.goal.x - position_of(bot->game, bot->actor).x;
    bot->chosen.move = copysignf(STROLL, gap);
    if (fabsf(gap) < 0.1F) gas_answer_request(bot->game->world, patrol.ticket, NULL);
}

static void play_foe(struct bot *bot) {
    if (!has(bot->game, bot->actor, STATE_ALERT)) {
        if (has(bot->game, bot->actor, KIND_GUARD)) walk_the_beat(bot);
        return;
    }
    if (!bot->enemy.id) return;
    const float reach = attribute_of(bot->game, bot->actor, "Reach"), distance = fabsf(bot->gap);
    close_in(bot, bot->gap, reach - 0.6F);
    tap(bot, BUTTON_ATTACK, 5);
    tap(bot, BUTTON_SHOOT, 2);
    tap(bot, BUTTON_SPECIAL, distance > reach ? 1.5 : 0.2);
}

struct controls bot_controls(struct game *game, gas_actor actor) {
    const gas_search everywhere = {{GAS_SHAPE_SPHERE, .radius = LEVEL_END - LEVEL_START},
                                   gas_placement_of(game->world, actor),
                                   .enemies_of = actor};
    gas_target nearest = {0};
    gas_find_actors(game->world, &everywhere, &nearest, 1);
    struct bot bot = {.game = game,
                      .actor = actor,
                      .enemy = nearest.actor,
                      .held = motion_of(game, actor).last.buttons};
    if (bot.enemy.id) bot.gap = nearest.point.x - position_of(game, actor).x;
    if (has(game, actor, KIND_HERO))
        play_hero(&bot);
    else if (has(game, actor, KIND_MAGE))
        play_mage(&bot);
    else
        play_foe(&bot);
    return bot.chosen;
}
