/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _XOPEN_SOURCE 700
#include "../world/fight.h"
#include "saving.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static size_t count_files(bool remove_them) {
    size_t count = 0;
    DIR *folder = opendir(".");
    for (const struct dirent *entry; folder && (entry = readdir(folder));) {
        count += entry->d_name[0] != '.';
        if (remove_them && entry->d_name[0] != '.') assert_int_equal(remove(entry->d_name), 0);
    }
    assert_true(folder && closedir(folder) == 0);
    return count;
}

static void leave_folder(void *path) {
    count_files(true);
    assert_true(chdir("..") == 0 && rmdir(path) == 0);
}

static void enter_folder(void) {
    static char path[32];
    memcpy(path, "savesXXXXXX", sizeof "savesXXXXXX");
    assert_true(mkdtemp(path) && chdir(path) == 0);
    after_test(leave_folder, path);
}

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

TEST(a_write_keeps_a_link_its_files_permissions_and_what_an_earlier_crash_left) {
    enter_folder();
    assert_ok(gas_write_file("real", "old", 3, NULL));
    assert_ok(gas_write_file("real.1.new", "crash", 5, NULL));
    assert_true(chmod("real", 0600) == 0 && symlink("real", "link") == 0);
    assert_ok(gas_write_file("link", "newer", 5, NULL));
    struct stat info;
    assert_true(lstat("link", &info) == 0 && S_ISLNK(info.st_mode));
    assert_true(stat("real", &info) == 0 && (info.st_mode & 0777) == 0600);
    gas_blob *read = new_blob();
    assert_ok(gas_read_file("real", NULL, read, NULL));
    assert_memory_equal(read->data, "newer", read->size);
    assert_int_equal(count_files(false), 3);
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
