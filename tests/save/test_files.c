#include "folder.h"

#include "../world/fight.h"
#include "saving.h"

#include <fcntl.h>
#include <sys/file.h>

TEST(a_write_that_fills_the_disk_leaves_the_previous_save_and_no_litter) {
    enter_folder();
    start_fight();
    assert_ok(gas_save_to_path(world, "slot"));
    const uint64_t saved = gas_world_hash(world);
    play_frames(world, 0, 55);
    struct rlimit limit;
    assert_true(getrlimit(RLIMIT_FSIZE, &limit) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, limit.rlim_max});
    const gas_status status = gas_save_to_path(world, "slot");
    setrlimit(RLIMIT_FSIZE, &limit);
    assert_status(status, GAS_ERROR_FILE);
    assert_string_equal(last_error.message, "slot: it cannot be written: File too large");
    assert_int_equal(count_files(false), 1);
    assert_ok(gas_load_from_path(world, "slot", NULL));
    assert_true(gas_world_hash(world) == saved);
}

TEST(a_write_keeps_a_link_and_its_files_permissions) {
    enter_folder();
    assert_ok(gas_write_file("real", "old", 3, NULL));
    assert_true(chmod("real", 0600) == 0 && symlink("real", "link") == 0);
    assert_ok(gas_write_file("link", "newer", 5, NULL));
    struct stat info;
    assert_true(lstat("link", &info) == 0 && S_ISLNK(info.st_mode));
    assert_true(stat("real", &info) == 0 && (info.st_mode & 0777) == 0600);
    gas_blob *read = new_blob();
    assert_ok(gas_read_file("real", NULL, read, NULL));
    assert_memory_equal(read->data, "newer", read->size);
    assert_int_equal(count_files(false), 2);
}

static void be_killed_in_mid_save(void) {
    const pid_t child = fork();
    if (!child) {
        (void)signal(SIGXFSZ, SIG_DFL);
        setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100});
        gas_save_to_path(world, "slot");
        _exit(0);
    }
    int ending = 0;
    assert_true(waitpid(child, &ending, 0) == child && WIFSIGNALED(ending));
}

TEST(killed_saves_leave_one_draft_at_most_and_the_next_save_removes_it) {
    enter_folder();
    start_fight();
    assert_ok(gas_save_to_path(world, "slot"));
    for (int kills = 0; kills < 5; kills++) {
        be_killed_in_mid_save();
        assert_int_equal(count_files(false), 2);
    }
    assert_ok(gas_load_from_path(world, "slot", NULL));
    assert_ok(gas_save_to_path(world, "slot"));
    assert_int_equal(count_files(false), 1);
}

TEST(a_write_clears_a_pile_of_drafts_but_spares_one_that_is_being_written) {
    enter_folder();
    for (int number = 1; number <= 1000; number++) {
        char name[32];
        (void)snprintf(name, sizeof name, "slot.%d.new", number);
        if (number % 7) assert_int_equal(close(creat(name, 0600)), 0);
    }
    const int busy = open("slot.1.new", O_WRONLY);
    assert_int_equal(flock(busy, LOCK_EX), 0);
    assert_ok(gas_write_file("slot", "new", 3, NULL));
    assert_true(count_files(false) == 2 && access("slot.1.new", F_OK) == 0);
    assert_int_equal(close(busy), 0);
}

TEST(writers_of_one_path_at_one_time_all_succeed_and_leave_a_whole_file) {
    enum { WRITERS = 4, ROUNDS = 25, SIZE = 5000 };
    enter_folder();
    for (int writer = 0; writer < WRITERS; writer++) {
        if (fork()) continue;
        char bytes[SIZE];
        memset(bytes, 'a' + writer, sizeof bytes);
        for (int round = 0; round < ROUNDS; round++)
            if (gas_write_file("slot", bytes, sizeof bytes, NULL) != GAS_OK) _exit(1);
        _exit(0);
    }
    for (int ending; wait(&ending) > 0;)
        assert_int_equal(ending, 0);
    gas_blob *read = new_blob();
    assert_ok(gas_read_file("slot", NULL, read, NULL));
    assert_true(read->size == SIZE && count_files(false) == 1);
    assert_memory_equal(read->data, (char *)read->data + 1, SIZE - 1);
}

TEST(a_path_that_will_not_do_is_named_with_the_cause) {
    enter_folder();
    start_fight();
    assert_int_equal(mkdir("folder", 0700), 0);
    assert_rejected(gas_save_to_path(world, "none/slot"), GAS_ERROR_FILE,
                    "none/slot: it cannot be written: No such file");
    assert_rejected(gas_save_to_path(world, "folder"), GAS_ERROR_FILE, "Is a directory");
    assert_rejected(gas_save_to_path(world, NULL), GAS_ERROR_NULL, "path");
    assert_rejected(gas_load_from_path(world, "gone", NULL), GAS_ERROR_FILE, "gone: No such file");
}
