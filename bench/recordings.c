/* What recording costs: time, in frames where few act, and bytes, for moves. */
#include "busy.h"

enum { ACTORS = 2000, FRAMES = 10, WALKERS = 200, STEPS = 300 };

typedef struct rivals {
    busy_game recorded;
    busy_game unrecorded;
} rivals;

static uint64_t play_frames(busy_game *g) {
    uint64_t casts = 0;
    for (size_t frame = 0; frame < FRAMES; frame++)
        casts += play_busy_frame(g);
    return casts;
}

static uint64_t play_recorded(void *subject) {
    return play_frames(&((rivals *)subject)->recorded);
}

static uint64_t play_unrecorded(void *subject) {
    return play_frames(&((rivals *)subject)->unrecorded);
}

/* The replay checks the hash of each frame. */
static bool replays_to_same_state(const busy_game *g) {
    gas_blob tape;
    gas_world *other = gas_world_create(g->defs, NULL, NULL);
    gas_replay *replay = gas_save_recording(g->world, &tape) == GAS_OK
                             ? gas_replay_open(other, tape.data, tape.size, NULL)
                             : NULL;
    bool same = gas_replay_is_checked(replay);
    while (same && !gas_replay_has_ended(replay))
        same = gas_replay_step(replay) == GAS_OK;
    same = same && gas_world_compare(g->world, other) == GAS_OK;
    gas_replay_close(replay);
    gas_blob_free(&tape);
    gas_world_destroy(other);
    return same;
}

static void bench_frames(void) {
    rivals r = {make_busy_game(ACTORS), make_busy_game(ACTORS)};
    gas_start_recording(r.recorded.world, NULL);
    for (size_t frame = 0; frame < HERTZ; frame++)
        require(play_busy_frame(&r.recorded) == play_busy_frame(&r.unrecorded), "recorded_frame");
    run_race(&(race){"recorded_frame",
                     "us",
                     FRAMES,
                     (uint64_t)FRAMES * ACTORS / 100,
                     &r,
                     {{NULL, play_recorded}, {"unrecorded", play_unrecorded}}});
    require(replays_to_same_state(&r.recorded), "recorded_frame");
    free_busy_game(&r.recorded);
    free_busy_game(&r.unrecorded);
}

/* In metres a frame. */
static float pick_pace(void) {
    return ((float)pick(2001) - 1000) / 10000;
}

/* Walkers keep to the ground, and change course every second. The others pick a new way, in three
 * dimensions, each frame. */
static double bytes_of_move(bool walks) {
    busy_game g = make_busy_game(WALKERS);
    gas_vec3 paces[WALKERS];
    gas_start_recording(g.world, NULL);
    const size_t before = gas_recording_of(g.world).bytes;
    for (size_t frame = 0; frame < STEPS; frame++) {
        for (size_t i = 0; i < WALKERS; i++) {
            if (!walks || frame % HERTZ == 0)
                paces[i] = (gas_vec3){pick_pace(), walks ? 0 : pick_pace(), pick_pace()};
            const gas_vec3 position = gas_placement_of(g.world, g.actors[i]).position;
            gas_set_position(g.world, g.actors[i], gas_vec3_add(position, paces[i]));
        }
        gas_advance(g.world, FRAME);
    }
    const size_t bytes = gas_recording_of(g.world).bytes - before;
    require(replays_to_same_state(&g), "recorded_move");
    free_busy_game(&g);
    return (double)bytes / (WALKERS * STEPS);
}

void bench_recordings(void) {
    if (wanted("recorded_frame")) bench_frames();
    if (!wanted("recorded_move")) return;
    report("recorded_move", NULL, bytes_of_move(true), "B");
    report("recorded_move", "erratic", bytes_of_move(false), "B");
}
