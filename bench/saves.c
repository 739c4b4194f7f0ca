/* Hashing, saving, loading and reloading busy actors. Each figure is for one actor. */
#include "busy.h"

enum { ACTORS = 500, CARRIED = 50 };

typedef struct archive {
    busy_game game;
    gas_blob save;
    gas_blob actor_save;
    uint64_t hash;
    gas_defs *patched;
} archive;

/* Each actor is marked as changed first, so none of the last hash is of use. */
static uint64_t hash_all(void *subject) {
    const archive *a = subject;
    for (size_t i = 0; i < ACTORS; i++)
        gas_store_edit(a->game.world, a->game.actors[i], a->game.bag);
    return gas_world_hash(a->game.world) == a->hash;
}

static bool is_same(gas_blob *blob, const gas_blob *model) {
    const bool same = blob->size == model->size && memcmp(blob->data, model->data, blob->size) == 0;
    gas_blob_free(blob);
    return same;
}

static uint64_t save_all(void *subject) {
    const archive *a = subject;
    gas_blob save;
    return gas_save_world(a->game.world, &save) == GAS_OK && is_same(&save, &a->save);
}

static uint64_t load_all(void *subject) {
    const archive *a = subject;
    return gas_load_world(a->game.world, a->save.data, a->save.size, NULL) == GAS_OK;
}

static uint64_t save_one(void *subject) {
    const archive *a = subject;
    uint64_t same = 0;
    for (size_t i = 0; i < CARRIED; i++) {
        gas_blob save;
        same += gas_save_actor(a->game.world, a->game.actors[0], &save) == GAS_OK &&
                is_same(&save, &a->actor_save);
    }
    return same;
}

static uint64_t load_one(void *subject) {
    const archive *a = subject;
    uint64_t loaded = 0;
    for (size_t i = 0; i < CARRIED; i++)
        loaded += gas_load_actor(a->game.world, a->actor_save.data, a->actor_save.size, NULL).id ==
                  a->game.actors[0].id;
    gas_take_notices(a->game.world);
    return loaded;
}

static double speed_of_last(const archive *a) {
    gas_world *world = a->game.world;
    return gas_value(world, a->game.actors[ACTORS - 1],
                     gas_find_attribute(gas_world_defs(world), "Speed", NULL));
}

/* To content in which one buff is larger, and back. */
static uint64_t reload_all(void *subject) {
    const archive *a = subject;
    const double before = speed_of_last(a);
    const bool is_tuned =
        gas_reload(a->game.world, a->patched, NULL) == GAS_OK && speed_of_last(a) > before;
    const bool is_back =
        gas_reload(a->game.world, a->game.defs, NULL) == GAS_OK && speed_of_last(a) == before;
    gas_take_notices(a->game.world);
    return is_tuned && is_back;
}

void bench_saves(void) {
    if (!wanted("hash") && !wanted("save") && !wanted("load") && !wanted("save_actor") &&
        !wanted("load_actor") && !wanted("reload"))
        return;
    archive a = {make_busy_game(ACTORS), .patched = define_busy_game(3)};
    gas_world *world = a.game.world;
    for (size_t frame = 0; frame < HERTZ; frame++)
        play_busy_frame(&a.game);
    a.hash = gas_world_hash(world);
    require(gas_save_world(world, &a.save) == GAS_OK &&
                gas_save_actor(world, a.game.actors[0], &a.actor_save) == GAS_OK,
            "a save");
    run_race(&(race){"hash", "ns", ACTORS, 1, &a, {{NULL, hash_all}}});
    run_race(&(race){"save", "ns", ACTORS, 1, &a, {{NULL, save_all}}});
    run_race(&(race){"load", "ns", ACTORS, 1, &a, {{NULL, load_all}}});
    require(gas_world_hash(world) == a.hash, "a load");
    run_race(&(race){"save_actor", "ns", CARRIED, CARRIED, &a, {{NULL, save_one}}});
    const uint64_t actor_hash = gas_actor_hash(world, a.game.actors[0]);
    run_race(&(race){"load_actor", "ns", CARRIED, CARRIED, &a, {{NULL, load_one}}});
    require(gas_actor_hash(world, a.game.actors[0]) == actor_hash, "load_actor");
    run_race(&(race){"reload", "ns", (size_t)2 * ACTORS, 1, &a, {{NULL, reload_all}}});
    gas_blob_free(&a.save);
    gas_blob_free(&a.actor_save);
    free_busy_game(&a.game);
    gas_defs_destroy(a.patched);
}
