/* A client that plays by itself. When the match is over it prints what it sees, and leaves. */
#include "game.h"
#include "process.h"

#include <gaskit/enet.h>

static const char USAGE[] = "Usage: bot PORT [ADDRESS]\n";

/* The next one alive, going round. Zero if there is none. */
static gas_actor choose_enemy(gas_world *world, gas_actor self) {
    gas_actor other = self;
    while ((other = gas_actor_next(world, other)).id != self.id)
        if (other.id && game_value(world, other, "Health") > 0) return other;
    return (gas_actor){0};
}

/* These are the calls of a game with no network. They act at once, and the client sends them. */
static void fight(gas_world *world, gas_actor self) {
    if (game_value(world, self, "Health") < 40) game_cast(world, self, "Mend", self);
    const gas_actor enemy = choose_enemy(world, self);
    if (!enemy.id) return;
    game_cast(world, self, "Fireball", enemy);
    game_cast(world, self, "Strike", enemy);
}

typedef struct casts {
    unsigned confirmed, cancelled;
} casts;

/* A real client would start its sounds on a predicted notice, and stop them on a CANCELLED. */
static void count_verdicts(gas_world *world, casts *tally) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->about != GAS_NOTICE_ABILITY_ACTIVATED) continue;
        tally->confirmed += notice->kind == GAS_NOTICE_CONFIRMED;
        tally->cancelled += notice->kind == GAS_NOTICE_CANCELLED;
    }
}

/* False if the connection ends before the match does. */
static bool play(gas_client *client, gas_enet_dialer *dialer) {
    gas_world *world = gas_client_world(client);
    casts tally = {0};
    for (gas_time last = real_time();; gas_enet_dialer_send(dialer)) {
        const gas_time elapsed = wait_for_frame(&last);
        gas_enet_dialer_receive(dialer);
        gas_client_advance(client, elapsed);
        count_verdicts(world, &tally);

        gas_connection_info info;
        gas_client_read(client, &info);
        if (info.connection != GAS_JOINING && info.connection != GAS_JOINED) {
            (void)fprintf(stderr, "%s: %s\n", gas_connection_name(info.connection), info.why);
            return false;
        }
        gas_actor self;
        if (!gas_client_owned(client, &self, 1)) continue;
        if (gas_has_tag(world, self, game_tag(world, OVER))) break;
        fight(world, self);
    }
    printf("predicted casts: %u confirmed, %u cancelled\n", tally.confirmed, tally.cancelled);
    game_print_scores(world);
    return true;
}

int main(int count, char **arguments) {
    if (count < 2 || count > 3) {
        (void)fputs(USAGE, stderr);
        return 2;
    }
    const gas_enet_dialer_desc where = {.port = number_from(arguments[1], 1),
                                        .address = arguments[2]};
    gas_world *world =
        game_create(GAS_ON(ABILITY_ACTIVATED) | GAS_ON(CONFIRMED) | GAS_ON(CANCELLED));
    gas_client *client = gas_client_create(world, NULL);
    gas_error error;
    gas_enet_dialer *dialer = gas_enet_dialer_create(client, &where, &error);
    if (!dialer) (void)fprintf(stderr, "%s\n", error.message);
    const bool played = dialer && play(client, dialer);
    gas_enet_dialer_destroy(dialer);
    game_destroy(world);
    return !played;
}
