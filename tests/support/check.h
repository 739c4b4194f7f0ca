/* What every suite shares: cmocka, a few assertions, seeded numbers, and a failing allocator. */
#ifndef TEST_CHECK_H
#define TEST_CHECK_H

#include <gaskit/gaskit.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* MinGW has a printf of its own, but gcc would check against Microsoft's. */
#if defined(__MINGW32__) && !defined(__clang__)
#define FORMATS(text) __attribute__((format(gnu_printf, text, (text) + 1)))
#else
#define FORMATS(text) __attribute__((format(printf, text, (text) + 1)))
#endif

/* Defines a test. A file's tests run in the order written, from the main in check.c. */
#define TEST(sentence)                                                                             \
    static void sentence(void);                                                                    \
    __attribute__((constructor)) static void add_##sentence(void) {                                \
        add_test(#sentence, sentence);                                                             \
    }                                                                                              \
    static void sentence(void)
void add_test(const char *name, void (*body)(void));
/* Runs after the test under way, last first. */
void after_test(void (*clean_up)(void *), void *subject);

/* Does that early, for a test that plays many games. */
void clean_up_now(void);

#define assert_status(call, expected) assert_string_equal(gas_status_name(call), #expected)
#define assert_ok(call) assert_status(call, GAS_OK)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)
#define assert_near(value, expected) check_near(value, expected, __FILE__, __LINE__)
void check_contains(const char *text, const char *part, const char *file, int line);
void check_near(double value, double expected, const char *file, int line);

/* From 0 up to, but not including, `limit`. */
uint32_t pick(uint64_t *seed, size_t limit);
/* The default, unless the environment variable is set. */
uint64_t setting(const char *variable, uint64_t fallback);

/* Counts, checks the sizes given back, and fails from allocation number `fail_from` on. */
typedef struct counted_memory {
    size_t allocations;
    size_t bytes;
    size_t fail_from; /* 0 is never. */
} counted_memory;
gas_allocator counting(counted_memory *memory);

/* Gathers the text of each problem, one a line. */
typedef struct problem_log {
    char text[16384];
    size_t errors;
    size_t warnings;
} problem_log;
gas_reporter logging(problem_log *log);

/* A path among other people's public files, which are kept outside the project. Skips the test,
 * saying so, if they are absent. */
const char *public_data(const char *name);

#endif
