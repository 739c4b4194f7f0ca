/* Worlds, actors and replays of the simulated game. It mends the size and the checksum first, or no
 * input would get past them. With GASKIT_SEEDS set to a folder, it writes its seeds there. */
#include "fuzz.h"

#include "../simulation/game.h"
#include "../support/reseal.h"

enum { SEED = 7, KIND_AT = 10, SIZE_AT = 12, SMALLEST = 32, MOST_FRAMES = 20 };

static void write_seed(const char *folder, char kind, uint64_t step, gas_blob *bytes) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%c%u", folder, kind, (unsigned)step);
    gas_write_file(path, bytes->data, bytes->size, NULL);
    gas_blob_free(bytes);
}

static void write_seeds(const gas_defs *defs, const char *folder) {
    referee user = {0};
    gas_world *world = open_world(defs, &user, (gas_world_desc){.seed = SEED});
    gas_blob bytes;
    for (uint64_t step = 1; step <= 200; step++) {
        spawn_actor(world, 1 + step % KEYS, step);
        gas_start_recording(world, &(gas_record_desc){.keep_states = step % 3 == 0});
        play_step(world, mix(step));
        if (step % 10 == 0 && gas_save_recording(world, &bytes) == GAS_OK)
            write_seed(folder, 'R', step, &bytes);
        if (step % 10 == 1 && gas_save_world(world, &bytes) == GAS_OK)
            write_seed(folder, 'W', step, &bytes);
        if (step % 3 == 0 && gas_save_actor(world, any_actor(world, step), &bytes) == GAS_OK)
            write_seed(folder, 'A', step, &bytes);
        gas_stop_recording(world);
    }
    gas_world_destroy(world);
}

/* A replay's steps may be of any length, so it ends with the budget for notices. */
static bool play_replay(gas_world *world, const unsigned char *bytes, size_t size) {
    gas_replay *replay =
        gas_replay_open(world, bytes, size, &(gas_replay_desc){.ignore_checks = size % 2});
    while (!gas_replay_has_ended(replay) && gas_replay_frames(replay) < MOST_FRAMES)
        gas_replay_step(replay);
    gas_replay_close(replay);
    return replay;
}

static bool load(gas_world *world, const unsigned char *bytes, size_t size) {
    const gas_load_desc drop = {.drop_unknown = true};
    if (bytes[KIND_AT] == 'R') return play_replay(world, bytes, size);
    if (bytes[KIND_AT] == 'A') return gas_load_actor(world, bytes, size, &drop).id;
    const gas_status status = gas_load_world(world, bytes, size, &drop);
    return status == GAS_OK || status == GAS_ERROR_RUNAWAY;
}

int LLVMFuzzerTestOneInput(const uint8_t *given, size_t size) {
    static gas_defs *patches[2];
    for (unsigned patch = 0; patch < COUNT(patches) && !patches[1]; patch++) {
        patches[patch] = make_content(SEED, 3 * patch, NULL);
        if (!patch && getenv("GASKIT_SEEDS")) write_seeds(patches[0], getenv("GASKIT_SEEDS"));
    }
    if (size < SMALLEST) return 0;
    unsigned char *bytes = memcpy(malloc(size), given, size);
    for (size_t i = 0; i < sizeof(uint64_t); i++)
        bytes[SIZE_AT + i] = (unsigned char)((uint64_t)size >> 8 * i);
    reseal(bytes, size);
    referee user = {0};
    const gas_defs *defs = patches[given[size - 1] % 4 == 0];
    gas_world *world =
        open_world(defs, &user, (gas_world_desc){.notices = GAS_NOTICES_ALL, .max_bytes = 4 << 20});
    spawn_actor(world, 1, 1);
    const uint64_t before = gas_world_hash(world);
    if (load(world, bytes, size)) {
        play_step(world, 1);
        /* A changed value is believed until it is next worked out, which a reload does. */
        const bool reloaded =
            gas_reload(world, defs, &(gas_load_desc){.drop_unknown = true}) == GAS_OK;
        require(!reloaded || gas_world_validate(world) == GAS_OK, gas_world_error(world)->message);
    } else if (!gas_world_has_failed(world)) {
        require(gas_world_hash(world) == before && gas_world_validate(world) == GAS_OK,
                "a refused load changes nothing");
    }
    gas_world_destroy(world);
    free(bytes);
    return 0;
}
