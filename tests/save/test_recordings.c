/* What a recording costs, and what is left of one that fails. */
#include "folder.h"

#include "saving.h"

typedef struct gun {
    int32_t ammo;
    double luck;
    gas_actor last_hit;
} gun;

typedef struct map {
    uint8_t cells[1 << 20];
} map;

static gun *gun_of(gas_actor actor) {
    return gas_store_edit(world, actor, STORE("Gun"));
}

static void fire(gas_world *in, gas_actor actor, const void *data, void *user) {
    (void)data, (void)user;
    gun *own = gas_store_edit(in, actor, STORE("Gun"));
    gas_set_base(in, actor, ATTRIBUTE("Health"), own->ammo + own->luck);
    own->ammo = 0;
}

static gas_status start_reload(gas_task_call *task, const void *arguments) {
    (void)arguments;
    return gas_task_sleep(task, (gas_clock){0}, GAS_SECOND);
}

static void finish_reload(gas_task_call *task) {
    ((gun *)gas_store_edit(task->world, task->actor, STORE("Gun")))->ammo = 30;
}

static void reload(gas_activation *act) {
    gas_start_task(act, (gas_task_kind){handle_of(GAS_KIND_TASK, "Reloading")}, NULL, NULL);
}

static void start_game(void) {
    const gas_state_desc state =
        GAS_STATE_WITH(gun, GAS_FIELD_WITHIN(gun, ammo, INT, 0, 30), GAS_FIELD(gun, luck, FLOAT),
                       GAS_FIELD(gun, last_hit, ACTOR));
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Gun", state});
    gas_define_store(defs, &(gas_store_desc){"Map", GAS_STATE(map), .per_world = true});
    gas_define_effect(defs, &(gas_effect_desc){"Hex", .duration = GAS_INFINITE, .state = state});
    gas_define_task_kind(
        defs, &(gas_task_kind_desc){"Reloading", .start = start_reload, .wake = finish_reload});
    gas_define_ability(defs, &(gas_ability_desc){"Reload", .activate = reload});
    gas_define_command(defs, &(gas_command_desc){"Fire", state, fire, NULL});
    start("tags: [Wet, Cold]\nattribute_sets: {Stats: {Health: 100}}\n"
          "effects: {Lava: {modifiers: {attribute: Health, add: -0.001}}}\n"
          "graphs: {Sign: {variables: {Text: string, Place: vector, Mark: tag,\n"
          "                            Who: actor, Crowd: actors, Count: int},\n"
          "                nodes: {Wait: {kind: entry}}}}");
}

static void shoot(gas_actor actor) {
    assert_ok(gas_submit(world, actor, gas_find_command(defs, "Fire", NULL), NULL));
}

static void play_frames(gas_world *in, int count) {
    for (int frame = 0; frame < count; frame++) {
        assert_ok(gas_apply(in, hero, EFFECT("Lava"), NULL, NULL));
        assert_ok(gas_advance(in, GAS_SECOND / 60));
    }
}

/* Gives how many frames it had. */
static size_t play_to_end(gas_replay *replay) {
    assert_true(gas_replay_is_checked(replay));
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    const size_t frames = gas_replay_frames(replay);
    gas_replay_close(replay);
    return frames;
}

static size_t replay_into(gas_world *other) {
    gas_blob *bytes = new_blob();
    assert_ok(gas_save_recording(world, bytes));
    return play_to_end(gas_replay_open(other, bytes->data, bytes->size, NULL));
}

static void assert_replays_with_saves(size_t saves) {
    gas_world *other = another_world(NULL);
    replay_into(other);
    assert_ok(gas_world_compare(world, other));
    assert_int_equal(gas_recording_of(world).saves, saves);
}

static size_t frames_in_file(void) {
    return play_to_end(gas_replay_open_path(another_world(NULL), "match", NULL));
}

/* ---- Commands ---- */

TEST(a_call_costs_a_few_bytes_however_large_the_world) {
    start_game();
    for (uint64_t key = 10; key < 300; key++)
        spawn(world, key);
    assert_ok(gas_start_recording(world, NULL));
    const size_t start = gas_recording_of(world).bytes;
    play_frames(world, 100);
    assert_in_range(gas_recording_of(world).bytes - start, 100, 100 * 40);
    assert_replays_with_saves(1);
}

/* The simulation makes all the others. */
TEST(rarer_calls_and_arguments_replay_with_their_notices) {
    start_game();
    gas_take_notices(world);
    assert_ok(gas_start_recording(world, NULL));
    const gas_actor goblin = gas_actor_create(world, 3);
    assert_ok(gas_add_attributes_with(world, goblin, SET("Stats"),
                                      &(gas_attribute_value){ATTRIBUTE("Health"), 7}, 1));
    assert_ok(gas_execute_cue(world, goblin, &(gas_cue){TAG("Wet"), hero, 2, 3}, NULL));
    assert_ok(gas_suggest_camera_mode(world, hero, GAS_CAMERA_GROUP, GAS_SECOND));
    assert_ok(gas_advance_timers(world, GAS_SECOND));
    gas_tag_container cold = {0};
    gas_tags_add(gas_defs_tags(defs), &cold, TAG("Cold"));
    const gas_effect_spec hex = gas_make_effect_spec(
        world, hero, EFFECT("Hex"), &(gas_apply_desc){.zero_level = true, .tags = &cold});
    const gas_target hit = {goblin, GAS_TARGET_HIT, 4, {1, 2, 3}, {0, 0, 1}};
    assert_ok(gas_apply_effect_spec(world, goblin, hex, &hit, NULL));
    assert_ok(gas_apply_effect_spec(world, orc, hex, NULL, NULL));
    apply(orc, "Hex");
    assert_ok(gas_remove_effects(world, orc, &(gas_effect_filter){.tags = QUERY("Cold & !Wet")}));
    assert_int_equal(stacks(orc, "Hex"), 1);
    assert_replays_with_saves(1);
    char log[4096];
    (void)snprintf(log, sizeof log, "%s", take_log(GAS_NOTICES_ALL));
    gas_world *other = another_world(NULL);
    replay_into(other);
    world = other;
    assert_string_equal(take_log(GAS_NOTICES_ALL), log);
}

TEST(a_graphs_variables_are_kept_whatever_their_other_members_hold) {
    start_game();
    const gas_variant junk = {.number = NAN, .vector = {NAN, 0, 0}, .text = NULL};
    gas_variable_value values[] = {{"Text", junk}, {"Place", junk}, {"Mark", junk},
                                   {"Who", junk},  {"Crowd", junk}, {"Count", junk}};
    values[0].value.text = "\nKeep out";
    values[1].value.vector = (gas_vec3){1, 2, 3};
    values[2].value.tag = TAG("Cold");
    values[3].value.actors = values[4].value.actors = (gas_actor[]){orc, hero};
    values[3].value.count = values[4].value.count = 2;
    values[5].value.number = -4;
    const gas_graph sign = gas_find_graph(defs, "Sign", NULL);
    assert_ok(gas_start_recording(world, NULL));
    assert_true(gas_start_graph(world, hero, sign,
                                &(gas_start_graph_desc){.variables = {values, COUNT(values), 0}})
                    .serial);
    const gas_graph_instance blank = gas_start_graph(world, OWNER, sign, NULL);
    for (size_t i = 0; i < COUNT(values); i++)
        assert_ok(gas_set_variable(world, blank, values[i].name, &values[i].value));
    assert_replays_with_saves(1);
}

TEST(loading_or_copying_one_actor_is_a_command) {
    start_game();
    gun_of(orc)->ammo = 5;
    gas_blob *template = new_blob();
    assert_ok(gas_save_actor(world, orc, template));
    gun_of(orc)->ammo = 7;
    assert_ok(gas_start_recording(world, NULL));
    assert_true(
        gas_load_actor(world, template->data, template->size, &(gas_load_desc){.key = 9}).id);
    assert_true(gas_load_actor(world, template->data, template->size, NULL).id);
    gun_of(orc)->ammo = 7;
    gas_world *prefabs = another_world(NULL);
    const gas_actor goblin = spawn(prefabs, 0);
    gas_apply(prefabs, goblin, EFFECT("Hex"), &(gas_apply_desc){gas_actor_create(prefabs, 0)},
              NULL);
    assert_true(gas_actor_copy(world, prefabs, goblin).id);
    assert_replays_with_saves(1);
}

/* ---- Writes to state ---- */

TEST(what_the_host_writes_to_a_store_is_there_for_the_next_command) {
    start_game();
    assert_ok(gas_start_recording(world, NULL));
    gun *own = gun_of(hero);
    for (int round = 0; round < 3; round++) {
        own->ammo = 30;
        own->luck = gas_random(world, hero);
        own->last_hit = gas_actor_create(world, 0);
        shoot(hero);
    }
    assert_near(value(hero, "Health"), 30 + own->luck);
    assert_replays_with_saves(1);
}

TEST(the_host_may_put_back_what_a_timer_has_written) {
    start_game();
    activate(hero, "Reload", OWNER);
    assert_int_equal(gun_of(hero)->ammo, 0);
    assert_ok(gas_start_recording(world, NULL));
    advance(1);
    assert_int_equal(gun_of(hero)->ammo, 30);
    gun_of(hero)->ammo = 0;
    advance(1);
    assert_replays_with_saves(1);
}

TEST(a_write_through_a_pointer_from_before_the_recording_is_kept) {
    start_game();
    gun *own = gun_of(hero);
    assert_ok(gas_start_recording(world, NULL));
    for (int frame = 0; frame < 30; frame++) {
        own->ammo = frame;
        play_frames(world, 1);
    }
    own->luck = 1;
    assert_replays_with_saves(1);
}

TEST(what_the_host_writes_to_an_effect_or_after_a_restore_is_kept) {
    start_game();
    const gas_active_effect hex = apply(hero, "Hex").active_effect;
    gas_snapshot *snapshot = gas_snapshot_create(world);
    assert_ok(gas_start_recording(world, NULL));
    gun *state = gas_effect_state(world, hex);
    state->luck = gas_random(world, hero);
    play_frames(world, 1);
    assert_ok(gas_restore(world, snapshot));
    gas_snapshot_destroy(snapshot);
    gun_of(hero)->ammo = 3;
    shoot(hero);
    ((gun *)gas_effect_state(world, hex))->ammo = 4;
    assert_replays_with_saves(2);
}

TEST(a_write_to_a_large_store_costs_only_what_has_changed) {
    start_game();
    assert_ok(gas_start_recording(world, &(gas_record_desc){.check_every = 10}));
    for (size_t frame = 0; frame < 20; frame++) {
        map *level = gas_store_edit(world, OWNER, STORE("Map"));
        level->cells[frame] = level->cells[sizeof level->cells - 1 - frame] = 1;
        play_frames(world, 1);
    }
    assert_in_range(gas_recording_of(world).bytes, 1, 2000);
    assert_replays_with_saves(1);
}

/* ---- Failures ---- */

TEST(a_number_that_could_not_be_replayed_cuts_the_recording_short_by_name) {
    for (int by_command = 0; by_command < 2; by_command++) {
        start_game();
        assert_ok(gas_start_recording(world, NULL));
        play_frames(world, 5);
        if (by_command)
            gas_submit(world, hero, gas_find_command(defs, "Fire", NULL), &(gun){.ammo = 31});
        else
            gun_of(hero)->ammo = 31;
        play_frames(world, 5);
        assert_int_equal(errors, 1);
        assert_contains(last_error.message, "the recording ends after frame 5: ");
        assert_contains(last_error.message, by_command ? "command 'Fire': field 'state.ammo' is 31"
                                                       : "store 'Gun': field 'state.ammo' is 31");
        assert_int_equal(replay_into(another_world(NULL)), 5);
        clean_up_now();
    }
}

TEST(a_recording_that_could_not_be_played_does_not_start_and_spares_the_old_file) {
    enter_folder();
    start_game();
    const gas_record_desc to_file = {.path = "match"};
    assert_ok(gas_start_recording(world, &to_file));
    play_frames(world, 3);
    assert_rejected(gas_save_recording(world, new_blob()), GAS_ERROR_INVALID, "is in match");
    assert_ok(gas_stop_recording(world));
    assert_rejected(gas_start_recording(world, &(gas_record_desc){.path = "none/match"}),
                    GAS_ERROR_FILE, "none/match: it cannot be written");
    assert_rejected(gas_replay_open_path(world, "none", NULL), GAS_ERROR_FILE, "none: No such");
    gun_of(hero)->ammo = 31;
    assert_rejected(gas_start_recording(world, &to_file), GAS_ERROR_BAD_NUMBER, "state.ammo");
    assert_int_equal(frames_in_file(), 3);
}

TEST(a_recording_in_memory_ends_at_its_limit_and_what_came_before_plays) {
    start_game();
    gas_store_edit(world, OWNER, STORE("Map"));
    gas_snapshot *snapshot = gas_snapshot_create(world);
    assert_ok(gas_start_recording(world, &(gas_record_desc){.check_every = 100}));
    for (int frame = 0; frame < 260; frame++) {
        play_frames(world, 1);
        assert_ok(gas_restore(world, snapshot));
    }
    gas_snapshot_destroy(snapshot);
    assert_int_equal(errors, 1);
    assert_contains(last_error.message, "after frame 255: the replay would be past the limit");
    assert_int_equal(replay_into(another_world(NULL)), 255);
}

/* ---- Files ---- */

TEST(a_streamed_recording_is_made_and_played_in_flat_memory) {
    enter_folder();
    start_game();
    counted_memory memory = {0};
    gas_world *other = another_world(&(gas_world_desc){.allocator = counting(&memory)});
    assert_ok(load(other, save_of(world)));
    assert_ok(gas_start_recording(other, &(gas_record_desc){.path = "match"}));
    play_frames(other, 10);
    size_t early = memory.bytes;
    play_frames(other, 2000);
    assert_int_equal(memory.bytes, early);
    /* Nor does a frame that never ends wait in memory. */
    for (int call = 0; call < 40000; call++)
        gas_random(other, hero);
    assert_in_range(memory.bytes, early, early + 200000);
    assert_ok(gas_stop_recording(other));
    const uint64_t hash = gas_world_hash(other);

    gas_replay *replay = gas_replay_open_path(other, "match", NULL);
    for (int frame = 0; frame < 2000; frame++) {
        assert_ok(gas_replay_step(replay));
        if (frame == 10) early = memory.bytes;
    }
    assert_int_equal(memory.bytes, early);
    assert_int_equal(play_to_end(replay), 2010);
    assert_true(gas_world_hash(other) == hash);
    clean_up_now();
}

static void record_25_frames(void) {
    start_game();
    gas_start_recording(world, &(gas_record_desc){.path = "match"});
    play_frames(world, 25);
}

TEST(every_frame_that_ended_before_a_kill_plays) {
    work_and_be_killed(__func__, record_25_frames);
    start_game();
    assert_int_equal(frames_in_file(), 25);
}

/* Windows has no limit on the size of files to stand for one. */
#if !defined(_WIN32)
TEST(a_full_disk_is_heard_at_once_and_what_was_written_plays) {
    enter_folder();
    start_game();
    assert_ok(gas_start_recording(world, &(gas_record_desc){.path = "match"}));
    struct rlimit limit;
    assert_true(getrlimit(RLIMIT_FSIZE, &limit) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){3000, limit.rlim_max});
    size_t frames = 0;
    for (; !errors && frames < 1000; frames++)
        gas_advance(world, GAS_SECOND);
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_contains(last_error.message, "match: it cannot be written: File too large");
    play_frames(world, 5);
    assert_true(errors == 1 && gas_recording_of(world).frames == frames - 1);
    assert_status(gas_stop_recording(world), GAS_ERROR_FILE);
    assert_int_equal(frames_in_file(), frames - 1);
}
#endif

TEST(a_stream_that_ends_at_any_byte_plays_its_whole_frames_and_damage_is_named) {
    enter_folder();
    start_game();
    assert_ok(gas_start_recording(world, &(gas_record_desc){.path = "match"}));
    size_t ends[4] = {gas_recording_of(world).bytes};
    for (size_t frame = 1; frame < COUNT(ends); frame++) {
        play_frames(world, 1);
        ends[frame] = gas_recording_of(world).bytes;
    }
    gas_blob *bytes = new_blob();
    assert_ok(gas_read_file("match", NULL, bytes, NULL));
    assert_int_equal(bytes->size, ends[3]);
    gas_world *other = another_world(NULL);
    for (size_t size = ends[0], frames = 0; size <= ends[3]; size++) {
        frames += size == ends[frames + 1];
        assert_int_equal(play_to_end(gas_replay_open(other, bytes->data, size, NULL)), frames);
    }
    ((char *)bytes->data)[ends[3] - 9] ^= 1;
    gas_replay *replay = gas_replay_open(other, bytes->data, bytes->size, NULL);
    while (!gas_replay_has_ended(replay))
        gas_replay_step(replay);
    assert_int_equal(gas_replay_frames(replay), 2);
    assert_contains(last_error.message, "its checksum is wrong");
    gas_replay_close(replay);
}

TEST(caller_values_that_a_short_stride_leaves_out_replay_as_zero) {
    start_game();
    assert_ok(gas_start_recording(world, NULL));
    const gas_caller_value beyond = {TAG("Wet"), 9};
    const gas_apply_desc only_tags = {.callers = {&beyond, 1, sizeof beyond.tag}};
    assert_ok(gas_apply(world, orc, EFFECT("Hex"), &only_tags, NULL));
    assert_replays_with_saves(1);
}
