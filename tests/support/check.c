#include "check.h"

static struct CMUnitTest tests[256];
static void (*bodies[COUNT(tests)])(void);
static size_t test_count;

static struct {
    void (*clean_up)(void *);
    void *subject;
} clean_ups[256];
static size_t clean_up_count;

void after_test(void (*clean_up)(void *), void *subject) {
    assert_true(clean_up_count < COUNT(clean_ups));
    clean_ups[clean_up_count].clean_up = clean_up;
    clean_ups[clean_up_count++].subject = subject;
}

void clean_up_now(void) {
    while (clean_up_count) {
        clean_up_count--;
        clean_ups[clean_up_count].clean_up(clean_ups[clean_up_count].subject);
    }
}

/* A test that failed has left its things behind. */
static void run_one(void **state) {
    clean_up_now();
    (*(void (**)(void)) * state)();
    clean_up_now();
}

void add_test(const char *name, void (*body)(void)) {
    if (test_count == COUNT(tests)) abort();
    bodies[test_count] = body;
    tests[test_count] = (struct CMUnitTest){name, run_one, .initial_state = &bodies[test_count]};
    test_count++;
}

/* An argument keeps only the tests that match it, with * as a wildcard. */
int main(int argc, char **argv) {
    if (argc > 1) cmocka_set_test_filter(argv[1]);
    return !test_count || _cmocka_run_group_tests(argv[0], tests, test_count, NULL, NULL) != 0;
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (!strstr(text, part)) _assert_string_equal(text, part, file, line);
}

void check_near(double value, double expected, const char *file, int line) {
    if (fabs(value - expected) <= 1e-9 * (1 + fabs(expected))) return;
    char message[96];
    (void)snprintf(message, sizeof message, "%.17g is not %.17g", value, expected);
    _assert_true(0, message, file, line);
}

uint32_t pick(uint64_t *seed, size_t limit) {
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((*seed >> 32) * limit >> 32);
}

uint64_t setting(const char *variable, uint64_t fallback) {
    const char *text = getenv(variable);
    return text ? strtoull(text, NULL, 10) : fallback;
}

enum { SIZE_HEADER = 16 };

static void *counted_allocate(size_t size, void *user) {
    counted_memory *memory = user;
    if (++memory->allocations >= memory->fail_from && memory->fail_from) return NULL;
    char *block = malloc(SIZE_HEADER + size);
    if (!block) abort();
    memcpy(block, &size, sizeof size);
    memory->bytes += size;
    return memset(block + SIZE_HEADER, 0xA5, size);
}

static void counted_release(void *block, size_t size, void *user) {
    char *start = (char *)block - SIZE_HEADER;
    assert_memory_equal(start, &size, sizeof size);
    ((counted_memory *)user)->bytes -= size;
    free(start);
}

gas_allocator counting(counted_memory *memory) {
    return (gas_allocator){counted_allocate, counted_release, memory};
}

static void log_problem(const gas_problem *problem, void *user) {
    problem_log *log = user;
    const size_t length = strlen(log->text);
    (void)snprintf(log->text + length, sizeof log->text - length, "%s\n", problem->text);
    log->warnings += problem->warning;
    log->errors += !problem->warning;
}

gas_reporter logging(problem_log *log) {
    return (gas_reporter){log_problem, log};
}

const char *public_data(const char *name) {
    static char path[1024];
    const char *folder = getenv("GASKIT_DATA");
    (void)snprintf(path, sizeof path, "%s/%s", folder ? folder : "$GASKIT_DATA", name);
    FILE *file = fopen(path, "rb");
    if (file) {
        (void)fclose(file);
        return path;
    }
    printf("# skipped: %s is absent; GASKIT_DATA names the folder of public files\n", name);
    skip();
    return path;
}
