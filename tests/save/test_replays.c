#include "saving.h"

/* What the host knows, and the world does not. */
static double ground;
static double bug;

typedef struct order {
    uint64_t key;
} order;

static void recruit(gas_world *in, gas_actor actor, const void *data, void *user) {
    (void)actor, (void)user;
    gas_grant(in, spawn(in, ((const order *)data)->key), ABILITY("Quake"), NULL);
}

static void quake(gas_activation *act) {
    double height = ground;
    gas_host_answer(act->world, &height, sizeof height);
    const gas_targets hit =
        gas_find_targets(act, &(gas_targeting){GAS_SHAPE_SPHERE_AT_OWNER, .radius = 5});
    for (size_t i = 0; i < hit.count; i++)
        gas_apply_to(act, hit.items[i].actor, EFFECT("Hit"),
                     &(gas_apply_desc){.level = 1 + height + bug}, NULL);
    gas_end(act);
}

static void overlap(gas_world *in, gas_vec3 centre, float radius, gas_hits *hits, void *user) {
    (void)centre, (void)radius, (void)user;
    gas_add_hit(hits, &(gas_target){.actor = gas_actor_find(in, ground > 1 ? ORC : 3)});
}

static void start_game(const char *damage) {
    open_defs(NULL);
    ground = bug = 0;
    gas_define_command(defs, &(gas_command_desc){"Recruit",
                                                 GAS_STATE_WITH(order, GAS_FIELD(order, key, UINT)),
                                                 recruit, NULL});
    gas_define_ability(defs, &(gas_ability_desc){"Quake", .input = "stomp", .activate = quake});
    char content[300];
    (void)snprintf(
        content, sizeof content,
        "curves: {By: {keys: {0: 0, 100: -100}}}\nattribute_sets: {Stats: {Health: 100}}\n"
        "effects: {Hit: {modifiers: {attribute: Health, add: {curve: By, scale: %s}}}}",
        damage);
    start(content);
    grant(hero, "Quake");
    gas_set_physics(world, &(gas_physics){.overlap = overlap});
}

/* The hero stomps in frames 2, 4, 6..., but for `skipped`. */
static const gas_blob *record_game(const gas_record_desc *desc, int skipped) {
    assert_ok(gas_start_recording(world, desc));
    gas_submit(world, OWNER, gas_find_command(defs, "Recruit", NULL), &(order){3});
    for (int frame = 1; frame <= 10; frame++) {
        ground = frame / 4.0;
        if (frame % 2 == 0 && frame != skipped) press(hero, "stomp");
        advance(0.1);
    }
    gas_blob *bytes = new_blob();
    assert_ok(gas_save_recording(world, bytes));
    ground = -50;
    return bytes;
}

static void close_replay(void *replay) {
    gas_replay_close(replay);
}

static gas_replay *open_in(gas_world *in, const gas_blob *bytes, bool ignore_checks) {
    gas_replay *replay =
        gas_replay_open(in, bytes->data, bytes->size, &(gas_replay_desc){ignore_checks});
    assert_non_null(replay);
    after_test(close_replay, replay);
    return replay;
}

static gas_status play_out(gas_replay *replay) {
    gas_status status = GAS_OK;
    while (!gas_replay_has_ended(replay))
        status = gas_replay_step(replay);
    return status;
}

TEST(a_replay_reproduces_the_game_and_its_notices_with_no_host_to_ask) {
    start_game("1");
    gas_take_notices(world);
    const gas_blob *bytes = record_game(NULL, 0);
    const gas_recording_info info = gas_recording_of(world);
    assert_true(info.frames == 10 && info.commands == 16 && info.saves == 1);
    assert_near(value(orc, "Health"), 91);
    char log[8192];
    (void)snprintf(log, sizeof log, "%s", take_log(GAS_NOTICES_ALL));
    gas_world *recorded = world;
    world = another_world(NULL);
    gas_replay *replay = open_in(world, bytes, false);
    assert_ok(play_out(replay));
    assert_true(gas_replay_frames(replay) == 10 && gas_replay_is_checked(replay));
    assert_ok(gas_world_compare(world, recorded));
    assert_string_equal(take_log(GAS_NOTICES_ALL), log);
}

TEST(a_restore_costs_a_save_and_still_replays) {
    start_game("1");
    gas_snapshot *snapshot = gas_snapshot_create(world);
    gas_start_recording(world, NULL);
    advance(1);
    gas_restore(world, snapshot);
    advance(1);
    apply(orc, "Hit");
    advance(1);
    gas_restore(world, snapshot);
    gas_blob *bytes = new_blob();
    assert_ok(gas_save_recording(world, bytes));
    assert_int_equal(gas_recording_of(world).saves, 3);
    gas_world *other = another_world(NULL);
    assert_ok(play_out(open_in(other, bytes, false)));
    assert_ok(gas_world_compare(world, other));
    gas_snapshot_destroy(snapshot);
}

TEST(state_outside_the_world_is_found_at_its_frame_and_with_kept_states_at_its_field) {
    static const char *const EXPECTED[] = {
        "the runs part in frame 2, at 0.2 s: the state is not the recorded one; record with keep_states to find the field",
        "the runs part in frame 2, at 0.2 s: actors[3].attributes[0 Stats.Health].base is 98.5 in the recording, and 97.5 in the replay"};
    for (size_t keep = 0; keep < 2; keep++) {
        start_game("1");
        const gas_blob *bytes = record_game(&(gas_record_desc){.keep_states = keep}, 0);
        bug = 1;
        assert_status(play_out(open_in(another_world(NULL), bytes, false)), GAS_ERROR_MISMATCH);
        assert_string_equal(last_error.message, EXPECTED[keep]);
        clean_up_now();
    }
}

TEST(two_replays_side_by_side_give_the_first_frame_and_field_where_they_part) {
    start_game("1");
    const gas_blob *start_of_both = save_of(world);
    const gas_blob *one = record_game(&(gas_record_desc){.check_every = 4}, 0);
    gas_stop_recording(world);
    assert_ok(load(world, start_of_both));
    const gas_blob *two = record_game(NULL, 6);
    assert_ok(gas_replay_compare(open_in(another_world(NULL), one, false),
                                 open_in(another_world(NULL), one, false)));
    assert_status(gas_replay_compare(open_in(another_world(NULL), one, false),
                                     open_in(another_world(NULL), two, false)),
                  GAS_ERROR_MISMATCH);
    assert_contains(last_error.message,
                    "frame 6, at 0.6 s: actors[1].serial is 4 in the first, and 3 in the second");
}

TEST(the_same_commands_can_be_tried_on_tuned_content) {
    start_game("1");
    const gas_blob *bytes = record_game(NULL, 0);
    start_game("2");
    assert_status(play_out(open_in(world, bytes, false)), GAS_ERROR_MISMATCH);
    assert_contains(last_error.message, "frame 2, at 0.2 s, and the content has changed");
    assert_ok(play_out(open_in(world, bytes, true)));
    assert_near(value(orc, "Health"), 82);
}

TEST(a_recording_that_runs_out_of_memory_says_so_at_once_and_what_came_before_plays) {
    start_game("1");
    counted_memory memory = {0};
    gas_world *other = another_world(&(gas_world_desc){.allocator = counting(&memory)});
    assert_ok(gas_start_recording(other, NULL));
    gas_advance(other, 0);
    memory.fail_from = memory.allocations + 1;
    for (int frame = 0; frame < 1000; frame++) {
        assert_ok(gas_advance(other, GAS_SECOND));
        assert_int_equal(errors, gas_recording_of(other).status != GAS_OK);
    }
    memory.fail_from = 0;
    const gas_recording_info info = gas_recording_of(other);
    assert_status(info.status, GAS_ERROR_NO_MEMORY);
    assert_contains(last_error.message, "the recording ends after frame");
    gas_blob bytes;
    assert_ok(gas_save_recording(other, &bytes));
    gas_replay *replay = open_in(world, &bytes, false);
    assert_ok(play_out(replay));
    assert_true(info.frames > 1 && gas_replay_frames(replay) == info.frames);
    assert_status(gas_stop_recording(other), GAS_ERROR_NO_MEMORY);
    gas_blob_free(&bytes);
    clean_up_now();
    assert_int_equal(memory.bytes, 0);
}

TEST(misuse_of_a_recording_or_a_replay_is_named) {
    start_game("1");
    assert_rejected(gas_save_recording(world, new_blob()), GAS_ERROR_INVALID,
                    "gas_start_recording");
    assert_rejected(gas_submit(world, hero, (gas_command){0}, NULL), GAS_ERROR_ZERO_HANDLE,
                    "command");
    const gas_blob *bytes = record_game(NULL, 0);
    assert_rejected(gas_start_recording(world, NULL), GAS_ERROR_NOT_ALLOWED, "already");
    assert_rejected(gas_reload(world, defs, NULL), GAS_ERROR_NOT_ALLOWED, "recorded");
    assert_rejected(gas_replay_open(world, bytes->data, bytes->size - 1, NULL), GAS_ERROR_BAD_SAVE,
                    "cut short");
    assert_rejected(load(world, bytes), GAS_ERROR_BAD_SAVE, "this is a replay");
}
