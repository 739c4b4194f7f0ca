/* Saves that have been edited, and given a checksum to match. */
#include "saving.h"

static const char GAME[] =
    "tags: [Lit, Go]\n"
    "attribute_sets: {Stats: {Max: 100, Health: {base: 100, min: 0, max: Max}}}\n"
    "effects:\n"
    "  E: {duration: 9, active_if: Lit, stacking: {limit: 2}, grants_abilities: {ability: A, on_removal: finish},\n"
    "      modifiers: {attribute: Max, add: {attribute: Health, read: base, scale: 0.1}}}\n"
    "  F: {duration: 5, period: 1, grants_tags: Lit, modifiers: {attribute: Health, add: -1}}\n"
    "abilities: {A: {cooldown: 3, steps: [{wait: 1}, {apply: F}]}, B: {graph: G}}\n"
    "ability_sets: {Kit: {abilities: B, effects: E}}\n"
    "timelines: {T: {length: 2, tracks: {e: {kind: event, keys: {0.25: x, 1: y}}}}}\n"
    "graphs: {G: {nodes: {s: {kind: start, then: [d, t]}, d: {kind: delay, seconds: 1},\n"
    "    t: {kind: timeline, timeline: T}, e: {kind: gameplay_event, on: $owner, tag: Go}}}}\n";

static void play_a_little(void) {
    start(GAME);
    gas_actor_destroy(world, orc);
    apply(hero, "F");
    gas_grant_set(world, hero, (gas_ability_set){handle_of(GAS_KIND_ABILITY_SET, "Kit")}, NULL);
    activate(hero, "A", hero);
    activate(hero, "B", hero);
    advance(0.5);
}

/* Gives how many of them loaded. */
static size_t flip_each_bit(gas_blob *save, bool of_actor) {
    unsigned char *bytes = save->data;
    gas_snapshot *before = gas_snapshot_create(world);
    size_t loaded = 0;
    for (size_t bit = 28 * (size_t)8; bit < (save->size - 4) * 8; bit++) {
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
        reseal(bytes, save->size);
        loaded += of_actor ? gas_load_actor(world, bytes, save->size, NULL).id != 0
                           : load(world, save) == GAS_OK;
        if (gas_world_validate(world) != GAS_OK)
            fail_msg("bit %zu: %s", bit, gas_world_error(world)->message);
        assert_ok(gas_restore(world, before));
        bytes[bit / 8] ^= (unsigned char)(1 << bit % 8);
    }
    gas_snapshot_destroy(before);
    return loaded;
}

TEST(no_altered_world_loads_as_an_invalid_one) {
    play_a_little();
    assert_true(flip_each_bit(save_of(world), false) > 1000);
}

/* Only then are its outlines read. */
TEST(no_altered_world_loads_as_an_invalid_one_under_other_content) {
    char patched[sizeof GAME + 16];
    play_a_little();
    gas_blob *save = save_of(world);
    (void)snprintf(patched, sizeof patched, "%sclocks: Added", GAME);
    open_defs(NULL);
    start(patched);
    assert_true(flip_each_bit(save, false) > 1000);
}

TEST(no_altered_actor_makes_its_world_invalid) {
    play_a_little();
    gas_blob *save = new_blob();
    assert_ok(gas_save_actor(world, hero, save));
    assert_true(flip_each_bit(save, true) > 1000);
}
