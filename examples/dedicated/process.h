/* What both programs need from the system, which here is POSIX. */
#ifndef BRAWL_PROCESS_H
#define BRAWL_PROCESS_H

#include <gaskit/base.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static inline gas_time real_time(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * GAS_SECOND + now.tv_nsec * GAS_SECOND / 1000000000;
}

/* Sleeps a little. Gives the real time since `last`, and moves that on. */
static inline gas_time wait_for_frame(gas_time *last) {
    nanosleep(&(struct timespec){.tv_nsec = 5000000}, NULL);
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
