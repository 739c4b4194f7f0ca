#include "folder.h"

#include "../world/fight.h"
#include "saving.h"

#include <fcntl.h>
#include <pthread.h>

#if defined(_WIN32)

typedef HANDLE held_file;

/* As a writer does its draft, and most programs a file that they read. */
static held_file hold(const char *path) {
    HANDLE file = CreateFileA(path, GENERIC_READ, FILE_SHARE_READ, NULL, OPEN_EXISTING, 0, NULL);
    assert_true(file != INVALID_HANDLE_VALUE);
    return file;
}

static void let_go(held_file file) {
    assert_true(CloseHandle(file));
}

static void assert_slot_holds(const char *text) {
    gas_blob *read = new_blob();
    assert_ok(gas_read_file("slot", NULL, read, NULL));
    assert_true(read->size == strlen(text) && count_files(false) == 1);
    assert_memory_equal(read->data, text, read->size);
}

static void *let_go_once_there_is_a_draft(void *file) {
    for (int waits = 0; waits < 10000 && access("slot.1.new", F_OK) != 0; waits++)
        Sleep(1);
    Sleep(20);
    CloseHandle(file);
    return NULL;
}

TEST(a_write_waits_for_a_scanner_that_has_the_file_open) {
    enter_folder();
    assert_ok(gas_write_file("slot", "old", 3, NULL));
    pthread_t scanner;
    assert_int_equal(pthread_create(&scanner, NULL, let_go_once_there_is_a_draft, hold("slot")), 0);
    assert_ok(gas_write_file("slot", "newer", 5, NULL));
    assert_int_equal(pthread_join(scanner, NULL), 0);
    assert_slot_holds("newer");
}

TEST(a_file_that_stays_open_is_left_whole_with_no_litter) {
    enter_folder();
    assert_ok(gas_write_file("slot", "old", 3, NULL));
    held_file reader = hold("slot");
    gas_error error;
    assert_status(gas_write_file("slot", "newer", 5, &error), GAS_ERROR_FILE);
    let_go(reader);
    assert_string_equal(error.message, "slot: it cannot be written: Permission denied");
    assert_slot_holds("old");
}

TEST(a_device_is_written_to_and_not_replaced) {
    enter_folder();
    assert_ok(gas_write_file("NUL", "gone", 4, NULL));
    assert_int_equal(count_files(false), 0);
}

#else

#include <sys/file.h>

typedef int held_file;

/* As a writer does its draft. */
static held_file hold(const char *path) {
    const int file = open(path, O_WRONLY);
    assert_int_equal(flock(file, LOCK_EX), 0);
    return file;
}

static void let_go(held_file file) {
    assert_int_equal(close(file), 0);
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

#endif

TEST(a_write_clears_a_pile_of_drafts_but_spares_one_that_is_being_written) {
    enter_folder();
    for (int number = 1; number <= 1000; number++) {
        char name[32];
        (void)snprintf(name, sizeof name, "slot.%d.new", number);
        if (number % 7) assert_int_equal(close(creat(name, 0600)), 0);
    }
    held_file busy = hold("slot.1.new");
    assert_ok(gas_write_file("slot", "new", 3, NULL));
    assert_true(count_files(false) == 2 && access("slot.1.new", F_OK) == 0);
    let_go(busy);
}

enum { WRITERS = 4, ROUNDS = 25, BYTES = 5000 };

typedef struct writer {
    pthread_t thread;
    char bytes[BYTES];
    gas_error error;
} writer;

static void *write_rounds(void *subject) {
    writer *own = subject;
    for (int round = 0; round < ROUNDS; round++)
        if (gas_write_file("slot", own->bytes, BYTES, &own->error) != GAS_OK) break;
    return NULL;
}

TEST(writers_of_one_path_at_one_time_all_succeed_and_leave_a_whole_file) {
    static writer writers[WRITERS];
    enter_folder();
    for (int i = 0; i < WRITERS; i++) {
        memset(writers[i].bytes, 'a' + i, BYTES);
        assert_int_equal(pthread_create(&writers[i].thread, NULL, write_rounds, &writers[i]), 0);
    }
    for (int i = 0; i < WRITERS; i++)
        assert_int_equal(pthread_join(writers[i].thread, NULL), 0);
    for (int i = 0; i < WRITERS; i++)
        assert_string_equal(writers[i].error.message, "");
    gas_blob *read = new_blob();
    assert_ok(gas_read_file("slot", NULL, read, NULL));
    assert_true(read->size == BYTES && count_files(false) == 1);
    assert_memory_equal(read->data, (char *)read->data + 1, BYTES - 1);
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
