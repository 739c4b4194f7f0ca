/* What must hold of a game that is saved, recorded, or has one actor carried about. Each check
 * plays on a copy of the world. */
#include "keeping.h"

typedef struct gauge {
    int32_t level;
} gauge;

void define_gauge(gas_defs *defs) {
    gas_define_store(
        defs, &(gas_store_desc){
                  "Gauge", GAS_STATE_WITH(gauge, GAS_FIELD_WITHIN(gauge, level, INT, 0, 9)), true});
}

static gas_world *open_beside(gas_world *world, referee *user, faulty_memory *memory) {
    return open_world(gas_world_defs(world), user,
                      (gas_world_desc){.seed = 5, .allocator = allocator_of(memory)});
}

/* ---- Saves and recordings ---- */

static const char *check_save(gas_world *world, gas_world *spare, uint64_t roll) {
    gauge *own =
        gas_store_edit(world, (gas_actor){0}, gas_find_store(gas_world_defs(world), "Gauge", NULL));
    own->level = (int32_t)DIE(14) - 2;
    gas_blob save;
    const bool saved = gas_save_world(world, &save) == GAS_OK;
    const bool loaded = saved && gas_load_world(spare, save.data, save.size, NULL) == GAS_OK;
    gas_blob_free(&save);
    if (!saved && own->level >= 0 && own->level <= 9) return "a sound world was not saved";
    return saved && !loaded ? "a save that succeeded could not be loaded" : NULL;
}

static const char *check_cut_recording(gas_world *world, gas_world *spare, faulty_memory *memory,
                                       uint64_t roll) {
    if (gas_start_recording(world, NULL) != GAS_OK) return "a recording did not start";
    play_step(world, FRESH);
    memory->countdown = 1 + DIE(12);
    for (uint64_t i = 0; i < 6 && !gas_recording_of(world).status && !gas_world_has_failed(world);
         i++)
        play_step(world, FRESH + i);
    memory->countdown = 0;
    gas_blob bytes;
    if (gas_save_recording(world, &bytes) != GAS_OK) return "a recording was lost whole";
    const size_t recorded = gas_recording_of(world).frames;
    gas_replay *replay = gas_replay_open(spare, bytes.data, bytes.size, NULL);
    bool plays = replay;
    while (!gas_replay_has_ended(replay))
        plays = gas_replay_step(replay) == GAS_OK;
    plays = plays && gas_replay_frames(replay) == recorded;
    gas_replay_close(replay);
    gas_blob_free(&bytes);
    return plays ? NULL : "what was recorded before a failure does not play";
}

/* ---- Loans: each that an effect counts has a lender ---- */

typedef struct ledger {
    gas_world *world;
    gas_actor holder; /* Of the row that is being walked. */
    uint64_t counted;
    uint64_t held;
} ledger;

static bool ends_with(const char *text, const char *ending) {
    return strlen(text) >= strlen(ending) && !strcmp(text + strlen(text) - strlen(ending), ending);
}

/* From "actor 3, generation 1". */
static gas_actor read_handle(const char *text) {
    const char *generation = strrchr(text, ' ');
    if (!generation) return (gas_actor){0};
    return (gas_actor){(uint64_t)strtoull(generation, NULL, 10) << 32 |
                       strtoull(strchr(text, ' '), NULL, 10)};
}

static void add_to_ledger(const char *path, const char *value, void *user) {
    ledger *sums = user;
    if (ends_with(path, ".loans")) sums->counted += strtoull(value, NULL, 10);
    if (!strstr(path, ".lent[")) return;
    if (ends_with(path, ".effect")) sums->holder = read_handle(value);
    if (ends_with(path, ".effect.serial"))
        sums->held += gas_effect_exists(
            sums->world, (gas_active_effect){sums->holder, strtoull(value, NULL, 10)});
}

static bool has_stranded_loans(gas_world *world) {
    ledger sums = {.world = world};
    gas_world_walk(world, add_to_ledger, &sums);
    return sums.counted > sums.held;
}

/* ---- One actor ---- */

static gas_actor carry(gas_world *into, gas_world *from, gas_actor actor, uint64_t roll) {
    if (ONE_IN(2)) return gas_actor_copy(into, from, actor);
    gas_blob save;
    gas_save_actor(from, actor, &save);
    const gas_actor loaded = gas_load_actor(into, save.data, save.size, NULL);
    gas_blob_free(&save);
    return loaded;
}

static const char *check_loans(gas_world *world, gas_world *past, uint64_t roll) {
    for (uint64_t i = 0; i < 3; i++)
        play_step(world, FRESH + i);
    for (uint64_t key = 1; key <= KEYS; key++) {
        const gas_actor actor = gas_actor_find(past, key);
        if (actor.id && mix(FRESH + key) % 2) carry(world, past, actor, FRESH + key);
    }
    gas_advance(world, 0);
    if (gas_world_validate(world) != GAS_OK) return "carried actors have left an invalid world";
    return has_stranded_loans(world) ? "a loan has no lender" : NULL;
}

/* A recording keeps a copy as a load. */
static const char *check_copy(gas_world *world, gas_world *spare, gas_world *past, uint64_t roll) {
    play_step(world, FRESH);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    gas_restore(spare, snapshot);
    gas_snapshot_destroy(snapshot);
    const gas_actor actor = any_actor(past, FRESH);
    gas_blob save;
    if (gas_save_actor(past, actor, &save) != GAS_OK) return NULL;
    gas_load_actor(spare, save.data, save.size, NULL);
    gas_blob_free(&save);
    gas_actor_copy(world, past, actor);
    return gas_world_compare(world, spare) == GAS_OK ? NULL : "a copy and a load differ";
}

static const char *check_dice(gas_world *world, gas_world *spare, gas_actor actor) {
    gas_blob save;
    gas_save_actor(world, actor, &save);
    const gas_actor one = gas_load_actor(spare, save.data, save.size, &(gas_load_desc){.key = 90});
    const gas_actor two = gas_load_actor(spare, save.data, save.size, &(gas_load_desc){.key = 91});
    gas_blob_free(&save);
    if (!gas_actor_exists(spare, one) || !gas_actor_exists(spare, two)) return NULL;
    return gas_random(spare, one) == gas_random(spare, two) ? "two copies roll alike" : NULL;
}

static const char *check_items(gas_world *world, gas_world *spare, gas_actor actor, uint64_t roll) {
    const gas_actor item = gas_actor_create(world, 0);
    const gas_apply_desc desc = {
        item,
        .callers = GAS_LIST(gas_caller_value, {gas_find_tag(gas_world_defs(world), "C", NULL), 1})};
    const uint64_t serial =
        gas_make_effect_spec(world, actor, ANY(gas_effect, EFFECT), &desc).serial;
    if (!gas_effect_spec_exists(world, (gas_effect_spec){actor, serial}) ||
        !gas_actor_exists(world, item) || gas_granted(world, item, (gas_ability){0}))
        return NULL;
    const gas_effect_spec spec = {carry(spare, world, actor, FRESH), serial};
    gas_effect_info info;
    if (gas_read_effect_spec(spare, spec, &info) != GAS_OK) return NULL;
    return gas_actor_exists(spare, info.source) ? NULL : "an item has stayed behind";
}

static const char *check_one(gas_world *original, gas_world *world, gas_world *spare,
                             faulty_memory *memory, uint64_t roll) {
    const gas_actor actor = gas_actor_find(world, 1 + DIE(KEYS));
    const uint32_t which = DIE(7);
    if (which == 0) return check_save(world, spare, FRESH);
    if (which == 1) return check_cut_recording(world, spare, memory, FRESH);
    if (which == 4) return check_copy(world, spare, original, FRESH);
    if (which >= 5 || !actor.id) return check_loans(world, original, FRESH);
    /* An arrival has reactions, which could roll or take anything away. */
    ((referee *)gas_world_user(spare))->closing = true;
    return which == 2 ? check_dice(world, spare, actor) : check_items(world, spare, actor, FRESH);
}

const char *check_keeping(gas_world *original, uint64_t roll) {
    referee user = {0};
    faulty_memory memory = {0};
    gas_world *world = open_beside(original, &user, &memory);
    gas_world *spare = open_beside(original, &user, &memory);
    gas_snapshot *snapshot = gas_snapshot_create(original);
    gas_restore(world, snapshot);
    gas_snapshot_destroy(snapshot);
    const char *fault = check_one(original, world, spare, &memory, FRESH);
    gas_world_destroy(world);
    gas_world_destroy(spare);
    return !fault && memory.bytes ? "keeping a game has leaked memory" : fault;
}
