/* Paths are UTF-8, whatever the system's own encoding, and may be long. */
#include "folder.h"

#include "../world/fight.h"
#include "saving.h"

/* Each name is also given as the system has it, so that the library cannot agree with itself on a
 * wrong one. */
#if defined(_WIN32)
typedef wchar_t letter;
#define NATIVE(text) L"" text
#define make_folder _wmkdir
#define remove_folder _wrmdir
#define remove_file _wunlink
#define change_folder _wchdir
#else
typedef char letter;
#define NATIVE(text) text
#define make_folder(path) mkdir(path, 0700)
#define remove_folder rmdir
#define remove_file unlink
#define change_folder chdir
#endif

#define HOME "홍길동의 저장 🎮"

static void enter_folder_with_home(void) {
    enter_folder();
    assert_int_equal(make_folder(NATIVE(HOME)), 0);
}

static void remove_home(const letter *only_file) {
    assert_int_equal(remove_file(only_file), 0);
    assert_int_equal(remove_folder(NATIVE(HOME)), 0);
}

TEST(a_save_with_a_korean_path_is_replaced_and_loaded) {
    enter_folder_with_home();
    start_fight();
    assert_ok(gas_save_to_path(world, HOME "/첫째.gsave"));
    play_frames(world, 0, 20);
    assert_ok(gas_save_to_path(world, HOME "/첫째.gsave"));
    const uint64_t saved = gas_world_hash(world);
    play_frames(world, 20, 40);
    assert_ok(gas_load_from_path(world, HOME "/첫째.gsave", NULL));
    assert_true(gas_world_hash(world) == saved);
    assert_rejected(gas_load_from_path(world, HOME "/둘째.gsave", NULL), GAS_ERROR_FILE,
                    HOME "/둘째.gsave: No such file");
    remove_home(NATIVE(HOME "/첫째.gsave"));
}

TEST(a_recording_with_a_korean_path_plays) {
    enter_folder_with_home();
    start_fight();
    assert_ok(gas_start_recording(world, &(gas_record_desc){.path = HOME "/경기"}));
    for (int frame = 0; frame < 20; frame++)
        assert_ok(gas_advance(world, GAS_SECOND));
    assert_ok(gas_stop_recording(world));
    const uint64_t recorded = gas_world_hash(world);
    gas_replay *replay = gas_replay_open_path(world, HOME "/경기", NULL);
    assert_true(replay && gas_world_hash(world) != recorded);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    gas_replay_close(replay);
    assert_true(gas_world_hash(world) == recorded);
    remove_home(NATIVE(HOME "/경기"));
}

TEST(a_plain_name_is_found_from_inside_a_korean_folder) {
    enter_folder_with_home();
    assert_int_equal(change_folder(NATIVE(HOME)), 0);
    const gas_status first = gas_write_file("slot", "old", 3, NULL);
    const gas_status second = gas_write_file("slot", "new", 3, NULL);
    assert_int_equal(chdir(".."), 0);
    assert_true(first == GAS_OK && second == GAS_OK);
    remove_home(NATIVE(HOME "/slot"));
}

TEST(a_path_past_the_limit_is_refused) {
    char path[5000];
    for (size_t i = 0; i < sizeof path; i++)
        path[i] = i % 2 ? '/' : 'a';
    path[sizeof path - 1] = '\0';
    gas_blob blob;
    assert_status(gas_write_file(path, "new", 3, NULL), GAS_ERROR_FILE);
    assert_status(gas_read_file(path, NULL, &blob, NULL), GAS_ERROR_FILE);
}
