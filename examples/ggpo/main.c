/* Two peers play the dedicated server's game with no server, over a link that delays, reorders and
 * loses. A third world plays the same inputs with no network, to show what should have happened.
 *
 * Usage: ggpo [--desync]    The option changes one peer's world behind its session's back. */
#include "../dedicated/game.h"
#include "../example.h"
#include "session.h"

#include <string.h>

enum { FRAMES = 1200, LEAST_DELAY = 3, JITTER = 4, LOSS_PERCENT = 20, MOST_SHOWN = 4096 };

/* ---- The game ---- */

static const char *const MOVES[] = {"Strike", "Fireball", "Mend"};
enum { MOVE_COUNT = sizeof MOVES / sizeof MOVES[0] };

static gas_world *start_duel(void) {
    gas_world *world = game_create(GAS_ON(ABILITY_ACTIVATED));
    game_add_fighter(world, 1);
    game_add_fighter(world, 2);
    return world;
}

/* It reads nothing but the world and the inputs, and takes the players in one order on both sides.
 */
static void step(gas_world *world, const buttons inputs[2]) {
    for (uint64_t side = 0; side < 2; side++)
        for (int move = 0; move < MOVE_COUNT; move++)
            if (inputs[side] >> move & 1)
                game_cast(world, gas_actor_find(world, 1 + side), MOVES[move],
                          gas_actor_find(world, 2 - side));
    gas_advance(world, GAS_SECOND / 60);
}

/* ---- The players and the link ---- */

static buttons script[FRAMES][2];

static int roll(int limit) {
    static uint32_t dice = 1;
    dice = dice * 1664525 + 1013904223;
    return (int)(dice >> 16) % limit;
}

static void write_script(void) {
    for (int frame = 1; frame < FRAMES; frame++)
        for (int side = 0; side < 2; side++)
            script[frame][side] =
                roll(12) ? script[frame - 1][side] : (buttons)roll(1 << MOVE_COUNT);
}

typedef struct peer {
    session session;
    struct flight {
        message news;
        int due; /* The tick at which it comes; 0 is never. */
    } inbound[LEAST_DELAY + JITTER];
    struct shown {
        uint64_t key;
        int frame;
    } shown[MOST_SHOWN];
    size_t shown_count;
    bool has_stuttered;
} peer;

/* The newest time that it was, or NULL. */
static const struct shown *find_shown(const peer *p, uint64_t key) {
    for (size_t i = p->shown_count; i > 0; i--)
        if (p->shown[i - 1].key == key) return &p->shown[i - 1];
    return NULL;
}

/* Where a game would play a sound. */
static void show(const gas_notice *notice, int frame, void *user) {
    peer *p = user;
    const struct shown *before = find_shown(p, notice->key);
    if (before && frame - before->frame < RING) p->has_stuttered = true;
    if (p->shown_count < MOST_SHOWN)
        p->shown[p->shown_count++] = (struct shown){notice->key, frame};
}

static void run_tick(peer *p, peer *other, int tick) {
    session *s = &p->session;
    for (int i = 0; i < LEAST_DELAY + JITTER; i++)
        if (p->inbound[i].due == tick && !session_receive(s, &p->inbound[i].news))
            expect(false, "the peers' hashes of a confirmed frame are the same");
    if (s->frame < FRAMES) session_advance(s, script[s->frame][s->side]);
    if (roll(100) >= LOSS_PERCENT)
        other->inbound[tick % (LEAST_DELAY + JITTER)] =
            (struct flight){session_message(s), tick + LEAST_DELAY + roll(JITTER)};
}

/* ---- The verdict ---- */

static void compare_with_no_network(const peer peers[2]) {
    gas_world *world = start_duel();
    size_t casts = 0, missed = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        step(world, script[frame]);
        const gas_notices notices = gas_take_notices(world);
        casts += notices.count;
        for (size_t i = 0; i < notices.count; i++)
            for (int side = 0; side < 2; side++)
                missed += !find_shown(&peers[side], gas_notice_at(notices, i)->key);
    }
    game_print_scores(world);
    for (int side = 0; side < 2; side++) {
        const session *s = &peers[side].session;
        printf(
            "peer %d: %d rollbacks, %d frames replayed, %zu casts shown for %zu made, %d repeats "
            "skipped\n",
            side + 1, s->rollbacks, s->frames_replayed, peers[side].shown_count, casts,
            s->repeats_skipped);
        expect(s->agreed == FRAMES, "its hashes agreed with the other's to the last frame");
        expect(s->rollbacks > 0, "it guessed wrong, and rolled back");
        expect(gas_world_compare(s->world, world) == GAS_OK, "it ends as a game with no network");
        expect(s->repeats_skipped && !peers[side].has_stuttered, "no replay showed a cast again");
    }
    expect(casts && !missed, "both showed every cast that was made");
    game_destroy(world);
}

int main(int count, char **arguments) {
    const bool desync = count > 1 && strcmp(arguments[1], "--desync") == 0;
    static peer peers[2];
    write_script();
    for (int side = 0; side < 2; side++)
        peers[side].session = (session){
            .world = start_duel(), .side = side, .step = step, .tell = show, .user = &peers[side]};
    if (desync) {
        gas_world *world = peers[0].session.world;
        gas_add_tag(world, gas_actor_find(world, 2), game_tag(world, WAITING));
    }
    for (int tick = 1; tick < 2 * FRAMES; tick++)
        for (int side = 0; side < 2; side++)
            run_tick(&peers[side], &peers[!side], tick);
    compare_with_no_network(peers);
    for (int side = 0; side < 2; side++) {
        session_close(&peers[side].session);
        game_destroy(peers[side].session.world);
    }
    return 0;
}
