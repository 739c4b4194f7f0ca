/* One seed. Two worlds get the same calls. One is left alone, and recorded. The other is rolled
 * back, saved, starved of memory and fed damaged saves, and must never be seen to differ. */
#include "keeping.h"
#include "scripts.h"
#include "teams.h"

#include <inttypes.h>

enum { STEPS = 200 };

typedef struct match {
    uint64_t seed;
    unsigned step;
    unsigned patch;
    const gas_defs *defs;
    gas_defs *own_defs;
    gas_world *steady;
    gas_world *shaken;
    referee referee;
    faulty_memory memory;
    outcome *result;
} match;

static void *allocate(size_t size, void *user) {
    faulty_memory *memory = user;
    if (memory->countdown == 1) return NULL;
    memory->countdown -= memory->countdown > 0;
    memory->bytes += size;
    return malloc(size);
}

static void release(void *block, size_t size, void *user) {
    ((faulty_memory *)user)->bytes -= size;
    free(block);
}

gas_allocator allocator_of(faulty_memory *memory) {
    return (gas_allocator){allocate, release, memory};
}

static bool check(match *m, bool holds, const char *what, gas_world *world) {
    if (!holds && !*m->result->failure)
        (void)snprintf(m->result->failure, sizeof m->result->failure,
                       "seed %" PRIu64 ", step %u: %s (%s)", m->seed, m->step, what,
                       world ? gas_world_error(world)->message : "no error");
    return holds;
}

static bool went(gas_status status) {
    return status == GAS_OK || status == GAS_ERROR_RUNAWAY;
}

static gas_world *open_shaken(match *m, size_t max_bytes) {
    return open_world(m->defs, &m->referee,
                      (gas_world_desc){m->seed, GAS_NOTICES_ALL,
                                       .allocator = allocator_of(&m->memory),
                                       .max_bytes = max_bytes});
}

static void cull_if_overgrown(gas_world *world, gas_actor actor) {
    size_t effects = 0;
    for (gas_active_effect effect = {{0}, 0};
         (effect = gas_next_effect(world, actor, NULL, effect)).serial;)
        effects++;
    if (effects > 60 || gas_running(world, actor, (gas_ability){0}) > 60 ||
        gas_granted(world, actor, (gas_ability){0}) > 30 ||
        gas_actor_index(actor) > 3 * (size_t)KEYS)
        gas_actor_destroy(world, actor);
}

void prune(gas_world *world, uint64_t roll) {
    /* Signals can breed, so no graph is left running for long. */
    if (ONE_IN(8)) stop_sequences(world, ONE_IN(2) ? ANY_ACTOR : (gas_actor){0});
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;)
        cull_if_overgrown(world, actor);
}

void play_step(gas_world *world, uint64_t roll) {
    prune(world, FRESH);
    const bool only_commands = ONE_IN(2);
    for (uint64_t i = 1 + DIE(24); i; i--)
        (only_commands ? make_command : make_move)(world, mix(FRESH + i));
    if (ONE_IN(8)) gas_advance_clock(world, ANY(gas_clock, CLOCK), GAS_SECOND / 2);
    if (ONE_IN(8)) gas_advance_actor_clock(world, ANY_ACTOR, ANY(gas_clock, CLOCK), GAS_SECOND);
    gas_advance(world, DIE(8) * GAS_SECOND / 30);
}

static uint64_t digest_notices(gas_world *world, gas_notices notices) {
    uint64_t digest = 0;
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        digest = mix(digest + notice->key + notice->reason + (uint64_t)notice->time);
        if (i % 64 == 0) gas_notice_text(world, notice, (char[80]){0}, 80);
    }
    return digest;
}

static void compare(match *m, const char *when) {
    const gas_notices taken = gas_take_notices(m->steady);
    const uint64_t notices = digest_notices(m->steady, taken);
    check(m, settle_tally(&m->referee, taken), "a `finally` has not run exactly once", NULL);
    m->referee.tallied = has_formulas(m->seed) ? m->steady : NULL;
    check(m, gas_world_validate(m->steady) == GAS_OK, when, m->steady);
    check(m, gas_world_validate(m->shaken) == GAS_OK, when, m->shaken);
    check(m, gas_world_compare(m->steady, m->shaken) == GAS_OK, when, m->steady);
    const char *fault = check_teams(m->shaken);
    check(m, !fault, fault, NULL);
    check(m, notices == digest_notices(m->shaken, gas_take_notices(m->shaken)),
          "the notices differ", NULL);
    m->result->hash = mix(m->result->hash + notices + gas_world_hash(m->steady));
}

/* The future that is thrown away may run out of memory anywhere. */
static void roll_back(match *m, uint64_t roll) {
    gas_snapshot *snapshot = gas_snapshot_create(m->shaken);
    m->memory.countdown = ONE_IN(2) ? 1 + DIE(2) : 0;
    for (uint64_t i = 1 + DIE(3); i; i--)
        play_step(m->shaken, FRESH + i);
    m->memory.countdown = 0;
    check(m, gas_world_has_failed(m->shaken) || gas_world_validate(m->shaken) == GAS_OK,
          "short of memory", m->shaken);
    check(m, gas_restore(m->shaken, snapshot) == GAS_OK, "a restore", m->shaken);
    gas_snapshot_destroy(snapshot);
}

static void starve(match *m, const gas_blob *save, uint64_t roll) {
    gas_world *world = open_shaken(m, 30000 + DIE(150000));
    if (!world) return;
    const bool loaded = gas_load_world(world, save->data, save->size, NULL) == GAS_OK;
    for (uint64_t i = 0; i < 4 && !gas_world_has_failed(world); i++) {
        check(m, gas_world_validate(world) == GAS_OK, "on a tight budget", world);
        play_step(world, FRESH + i);
    }
    if (loaded && gas_load_world(world, save->data, save->size, NULL) == GAS_OK)
        check(m, gas_world_compare(world, m->steady) == GAS_OK, "a load on a tight budget", world);
    gas_world_destroy(world);
}

static void fail_to_load(match *m, const gas_blob *save, uint64_t roll) {
    if (!check(m, save->size, "the save is empty", NULL)) return;
    unsigned char *byte = (unsigned char *)save->data + DIE(save->size);
    *byte ^= 0x10;
    check(m, gas_load_world(m->shaken, save->data, save->size, NULL) == GAS_ERROR_BAD_SAVE,
          "a damaged save", m->shaken);
    *byte ^= 0x10;
    m->memory.countdown = 1 + DIE(60);
    const gas_status status = gas_load_world(m->shaken, save->data, save->size, NULL);
    m->memory.countdown = 0;
    check(m, status == GAS_OK || status == GAS_ERROR_NO_MEMORY, "a load with no memory", m->shaken);
}

static void check_no_fault(match *m, const char *fault) {
    check(m, !fault, fault, NULL);
}

static void go_through_save(match *m, uint64_t roll) {
    gas_blob save;
    if (!check(m, gas_save_world(m->shaken, &save) == GAS_OK, "a save", m->shaken)) return;
    for (size_t i = 0; i < save.size; i++)
        m->result->hash = m->result->hash * 31 + ((unsigned char *)save.data)[i];
    if (ONE_IN(4)) starve(m, &save, FRESH);
    if (ONE_IN(4)) check_no_fault(m, check_idle_patch(m->shaken, &save, m->seed, m->patch));
    for (uint64_t i = 0; i < 4; i++)
        check_no_fault(m, check_altered_save(m->defs, &save, mix(FRESH + i)));
    if (ONE_IN(3)) {
        fail_to_load(m, &save, FRESH);
    } else {
        gas_world_destroy(m->shaken);
        m->shaken = open_shaken(m, 0);
        check(m, gas_load_world(m->shaken, save.data, save.size, NULL) == GAS_OK, "a load",
              m->shaken);
    }
    gas_blob_free(&save);
}

static void carry_actor(match *m, uint64_t roll) {
    gas_blob save;
    if (gas_save_actor(m->steady, any_actor(m->steady, FRESH), &save) != GAS_OK) return;
    const gas_load_desc desc = {.key = 1 + DIE(KEYS)};
    check(m, gas_load_actor(m->steady, save.data, save.size, &desc).id, "loading an actor",
          m->steady);
    gas_snapshot *before = gas_snapshot_create(m->shaken);
    m->memory.countdown = DIE(12);
    const bool loaded = gas_load_actor(m->shaken, save.data, save.size, &desc).id;
    m->memory.countdown = 0;
    if (gas_world_has_failed(m->shaken)) gas_restore(m->shaken, before);
    if (!loaded) gas_load_actor(m->shaken, save.data, save.size, &desc);
    gas_snapshot_destroy(before);
    gas_blob_free(&save);
}

/* In a world with no physics, so that the host's answers can come only from the replay. */
static void check_replay(match *m) {
    gas_blob bytes;
    check(m, gas_save_recording(m->steady, &bytes) == GAS_OK, "saving the recording", m->steady);
    check(m, gas_recording_of(m->steady).saves == 1, "a call has cost the recording a save", NULL);
    gas_stop_recording(m->steady);
    gas_world *world = open_world(m->defs, &m->referee, (gas_world_desc){.seed = 1});
    gas_set_physics(world, NULL);
    gas_replay *replay = gas_replay_open(world, bytes.data, bytes.size, NULL);
    check(m, replay, "opening the replay", world);
    while (!gas_replay_has_ended(replay))
        check(m, gas_replay_step(replay) == GAS_OK, "the replay", world);
    check(m, gas_world_compare(world, m->steady) == GAS_OK, "the replay's end", world);
    gas_replay_close(replay);
    gas_world_destroy(world);
    gas_blob_free(&bytes);
}

static void apply_patch(match *m, uint64_t roll) {
    check_replay(m);
    /* An effect whose definition has gone, or no longer lasts, has no `finally` to run. */
    m->referee.tallied = NULL;
    gas_defs *defs = make_content(m->seed, ++m->patch, NULL);
    check_no_fault(m, check_new_bases(m->defs, defs));
    const gas_load_desc drop = {.drop_unknown = true};
    check(m, went(gas_reload(m->steady, defs, &drop)), "a reload", m->steady);
    m->memory.countdown = DIE(80);
    const gas_status status = gas_reload(m->shaken, defs, ONE_IN(2) ? &drop : NULL);
    m->memory.countdown = 0;
    check(m, went(status) || went(gas_reload(m->shaken, defs, &drop)), "a reload", m->shaken);
    if (*m->result->failure) {
        gas_world_destroy(m->steady);
        gas_world_destroy(m->shaken);
        m->steady = m->shaken = NULL;
    }
    gas_defs_destroy(m->own_defs);
    m->defs = m->own_defs = defs;
    gas_start_recording(m->steady, NULL);
}

/* Takes away one thing that could hold another, and says whether there was any. */
static bool take_away(gas_world *world, gas_actor actor) {
    const gas_granted_set set =
        gas_next_granted_set(world, actor, (gas_ability_set){0}, (gas_granted_set){{0}, 0});
    const gas_ability_spec spec =
        gas_next_spec(world, actor, (gas_ability){0}, (gas_ability_spec){{0}, 0});
    if (set.serial) gas_revoke_set(world, set);
    if (spec.serial && !set.serial) gas_revoke(world, spec);
    return set.serial || spec.serial;
}

static void check_bare(match *m, gas_world *world, gas_actor actor) {
    const gas_tag_table *tags = gas_defs_tags(m->defs);
    uint64_t granted = 0;
    for (size_t i = 0; i < gas_tag_table_count(tags); i++) {
        const gas_tag tag = gas_tag_table_at(tags, i);
        granted += gas_tag_parent(tags, tag).id ? 0 : gas_tag_count(world, actor, tag);
        granted -= gas_loose_tag_count(world, actor, tag);
    }
    check(m, !granted && !gas_next_task(world, actor, (gas_task){{0}, 0}).serial,
          "a tag or a task is left", NULL);
}

/* Follow-ups may bring effects back, so only actors that are rid of them are checked. Validation
 * then finds any timer or memory that outlives the last actor. */
static void close_game(match *m, gas_world *world) {
    m->referee.closing = true;
    stop_sequences(world, (gas_actor){0});
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        for (int rounds = 0; rounds < 100; rounds++) {
            stop_sequences(world, actor);
            gas_remove_effects(world, actor, NULL);
            if (take_away(world, actor) ||
                gas_next_effect(world, actor, NULL, (gas_active_effect){{0}, 0}).serial)
                continue;
            if (gas_actor_exists(world, actor)) check_bare(m, world, actor);
            break;
        }
    }
    m->referee.emptying = true;
    while (gas_actor_count(world))
        gas_actor_destroy(world, gas_actor_next(world, (gas_actor){0}));
    check(m, gas_world_validate(world) == GAS_OK, "at the end", world);
    gas_take_notices(world);
    gas_advance(world, 100 * GAS_SECOND);
    check(m, !gas_take_notices(world).count, "something happened after the end", NULL);
}

static void play_match(match *m) {
    for (uint64_t key = 1; key <= KEYS; key++) {
        spawn_actor(m->steady, key, m->seed + key);
        spawn_actor(m->shaken, key, m->seed + key);
    }
    compare(m, "at the start");
    gas_start_recording(m->steady, NULL);
    for (m->step = 1; m->step <= STEPS && !*m->result->failure; m->step++) {
        const uint64_t roll = mix(mix(m->seed) + m->step);
        if (ONE_IN(8)) roll_back(m, FRESH);
        if (ONE_IN(6)) go_through_save(m, FRESH);
        const uint64_t calls = FRESH;
        play_step(m->steady, calls);
        play_step(m->shaken, calls);
        compare(m, "after a step");
        const char *fault = ONE_IN(8) ? check_keeping(m->steady, FRESH) : NULL;
        check(m, !fault, fault, NULL);
        const uint32_t upheaval = DIE(60);
        if (upheaval > 2 || *m->result->failure) continue;
        (upheaval ? carry_actor : apply_patch)(m, FRESH);
        if (m->steady) compare(m, upheaval ? "after loading an actor" : "after a patch");
    }
    if (*m->result->failure) return;
    check_replay(m);
    close_game(m, m->shaken);
}

bool play_seed(uint64_t seed, const gas_defs *shared, outcome *result) {
    match m = {seed, .own_defs = shared ? NULL : make_content(seed, 0, NULL), .result = result};
    m.defs = shared ? shared : m.own_defs;
    m.steady = open_world(m.defs, &m.referee, (gas_world_desc){seed, .notices = GAS_NOTICES_ALL});
    m.shaken = open_shaken(&m, 0);
    if (check(&m, m.steady && m.shaken, "the content is not valid", NULL)) play_match(&m);
    gas_world_destroy(m.steady);
    gas_world_destroy(m.shaken);
    gas_defs_destroy(m.own_defs);
    check(&m, !m.memory.bytes, "memory has leaked", NULL);
    result->operations += m.referee.operations;
    return !*result->failure;
}
