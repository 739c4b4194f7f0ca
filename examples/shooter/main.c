/* A scripted duel over a lossy link. It tells what happens, and checks what it claims. */
#include "match.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SECOND = GAS_SECOND / TICK, LAST_TICK = 8 * SECOND };

static const char *const NAMES[PLAYERS] = {"Ana", "Bo"};

static const struct {
    int who, press, release; /* In ticks. */
    const char *input;
} SCRIPT[] = {
    {ANA, 90, 91, "fire"},     {ANA, 120, 121, "burst"},  {ANA, 130, 131, "fire"},
    {ANA, 180, 181, "reload"}, {ANA, 210, 211, "fire"},   {BO, 230, 231, "fire"},
    {BO, 260, 261, "recall"},  {ANA, 280, 281, "reload"}, {ANA, 345, 346, "automatic"},
    {ANA, 350, 413, "fire"},
};

/* What the account has seen. */
typedef struct record {
    moment bo[LAST_TICK + 1]; /* On the server, at each tick. */
    int hits_behind, interrupted, recalled_at, rounds_predicted, rounds_mispredicted;
} record;

static void play(match *playing, int who, int tick) {
    gas_world *world = playing->players[who].world;
    const gas_actor self = soldier_in(world, who), enemy = soldier_in(world, PLAYERS - 1 - who);
    if (!self.id || !enemy.id) return;
    const gas_vec3 seen = gas_placement_of(world, enemy).position;
    gas_set_aim(world, self, &(gas_target){.kind = GAS_TARGET_LOCATION, .point = seen});
    if (who == BO && tick == SECOND)
        gas_submit(world, self, playing->rules.run, &(pace){.speed = 5});
    for (size_t i = 0; i < sizeof SCRIPT / sizeof *SCRIPT; i++) {
        if (SCRIPT[i].who != who) continue;
        const gas_input input = gas_find_input(playing->rules.defs, SCRIPT[i].input, NULL);
        if (SCRIPT[i].press == tick) gas_press(world, self, input, NULL);
        if (SCRIPT[i].release == tick) gas_release(world, self, input);
    }
}

static void hear_server(match *playing, const gas_notice *notice, record *seen) {
    gas_world *world = playing->world;
    if (notice->kind == GAS_NOTICE_CUE_EXECUTED) {
        const float now = gas_placement_of(world, notice->actor).position.x;
        seen->hits_behind +=
            fabsf(now - notice->context->hit->point.x) > 0.4F; /* Past its radius. */
    }
    if (notice->kind != GAS_NOTICE_ABILITY_ENDED) return;
    const char *ability = gas_name(playing->rules.defs, notice->ability.id);
    if (strcmp(ability, "Reload") == 0) seen->interrupted += notice->reason == GAS_END_CANCELLED;
    if (strcmp(ability, "Recall") == 0) seen->recalled_at = (int)(notice->time / TICK);
    const int who = (int)gas_actor_key(world, notice->actor) - 1;
    const moment ana = moment_of(world, soldier_in(world, ANA));
    const moment bo = moment_of(world, soldier_in(world, BO));
    printf("%.2f s  %-3s  %-15s  %-9s  Ana: %3g health, %2g loaded   Bo: %3g, %2g, at %4.1f m\n",
           gas_to_seconds(notice->time), NAMES[who], ability, gas_end_reason_name(notice->reason),
           ana.health, ana.magazine, bo.health, bo.magazine, bo.position.x);
}

static void hear_all(match *playing, record *seen) {
    gas_notices notices = gas_take_notices(playing->world);
    for (size_t i = 0; i < notices.count; i++)
        hear_server(playing, gas_notice_at(notices, i), seen);
    for (int who = 0; who < PLAYERS; who++) {
        notices = gas_take_notices(playing->players[who].world);
        for (size_t i = 0; i < notices.count; i++) {
            const gas_notice *notice = gas_notice_at(notices, i);
            if (notice->about != GAS_NOTICE_EXECUTED) continue;
            if (notice->attribute.id != playing->rules.magazine.id) continue;
            seen->rounds_predicted += notice->kind == GAS_NOTICE_CONFIRMED;
            seen->rounds_mispredicted += notice->kind == GAS_NOTICE_CANCELLED;
        }
    }
}

static bool all_read(match *playing, int who, gas_attribute attribute, double value) {
    bool agreed = gas_value(playing->world, soldier_in(playing->world, who), attribute) == value;
    for (int viewer = 0; viewer < PLAYERS; viewer++) {
        gas_world *world = playing->players[viewer].world;
        const bool secret = viewer != who && attribute.id != playing->rules.score.id;
        agreed &= secret || gas_value(world, soldier_in(world, who), attribute) == value;
    }
    return agreed;
}

static bool claim(bool holds, const char *text) {
    printf("%s %s\n", holds ? "ok    " : "FAILED", text);
    return holds;
}

static bool check(match *playing, const record *seen) {
    const game *rules = &playing->rules;
    const int recalled_at = seen->recalled_at < 3 * SECOND ? 3 * SECOND : seen->recalled_at;
    const moment then = seen->bo[recalled_at - 3 * SECOND], after = seen->bo[recalled_at + 1];
    bool holds =
        claim(seen->hits_behind == 17, "Ana's 17 hits were where she saw Bo, who had moved on.");
    holds &= claim(seen->interrupted == 1 && all_read(playing, ANA, rules->reserve, 3),
                   "Firing interrupted a reload, which cost nothing; the next took 7 rounds.");
    holds &= claim(seen->rounds_predicted == 19 && !seen->rounds_mispredicted &&
                       all_read(playing, ANA, rules->magazine, 1),
                   "The server confirmed each of the 19 rounds that the clients predicted.");
    holds &= claim(after.health == then.health && after.magazine == then.magazine &&
                       gas_vec3_distance(after.position, then.position) < 0.75F,
                   "The recall gave Bo his place, health and magazine of about 3 s before.");
    holds &=
        claim(all_read(playing, ANA, rules->score, 1) && all_read(playing, BO, rules->score, 0),
              "Every machine ends with Ana 1, Bo 0.");
    return holds;
}

int main(void) {
    static match playing;
    static record seen;
    match_open(&playing, 1);
    for (int tick = 1; tick <= LAST_TICK; tick++) {
        match_tick(&playing);
        for (int who = 0; who < PLAYERS; who++)
            play(&playing, who, tick);
        hear_all(&playing, &seen);
        const gas_actor bo = soldier_in(playing.world, BO);
        if (bo.id) seen.bo[tick] = moment_of(playing.world, bo);
    }
    const bool holds = check(&playing, &seen);
    match_close(&playing);
    return holds ? EXIT_SUCCESS : EXIT_FAILURE;
}
