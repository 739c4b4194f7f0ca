/* What both programs need from the system. */
#ifndef BRAWL_PROCESS_H
#define BRAWL_PROCESS_H

#include <gaskit/base.h>

#include <stdio.h>
#include <stdlib.h>

#if defined(_WIN32)

#include <windows.h>

static inline gas_time real_time(void) {
    LARGE_INTEGER now;
    LARGE_INTEGER each_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&each_second);
    return now.QuadPart / each_second.QuadPart * GAS_SECOND +
           now.QuadPart % each_second.QuadPart * GAS_SECOND / each_second.QuadPart;
}

static inline void sleep_a_little(void) {
    Sleep(5);
}

#else

#include <time.h>

static inline gas_time real_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * GAS_SECOND + now.tv_nsec * GAS_SECOND / 1000000000;
}

static inline void sleep_a_little(void) {
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
}

#endif

/* Sleeps a little. Gives the real time since `last`, and moves that on. */
static inline gas_time wait_for_frame(gas_time *last) {
    sleep_a_little();
    const gas_time elapsed = real_time() - *last;
    *last += elapsed;
    return elapsed;
}

/* Exits unless the argument is a number from `least` to 65,535. */
static inline uint16_t number_from(const char *argument, long least) {
    char *end;
    const long number = strtol(argument, &end, 10);
    if (end != argument && !*end && number >= least && number <= UINT16_MAX)
        return (uint16_t)number;
    (void)fprintf(stderr, "'%s' is not a number from %ld to 65535\n", argument, least);
    exit(2);
}

#endif
