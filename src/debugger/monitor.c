#include "debugger/monitor.h"

#include <stdlib.h>

#if defined(_WIN32)

#include <windows.h>

struct gasi_monitor {
    SRWLOCK lock;
    CONDITION_VARIABLE condition;
};

gasi_monitor *gasi_monitor_create(void) {
    gasi_monitor *monitor = malloc(sizeof *monitor);
    if (!monitor) return NULL;
    InitializeSRWLock(&monitor->lock);
    InitializeConditionVariable(&monitor->condition);
    return monitor;
}

void gasi_monitor_destroy(gasi_monitor *monitor) {
    free(monitor);
}

void gasi_monitor_enter(gasi_monitor *monitor) {
    AcquireSRWLockExclusive(&monitor->lock);
}

void gasi_monitor_leave(gasi_monitor *monitor) {
    ReleaseSRWLockExclusive(&monitor->lock);
}

void gasi_monitor_wait(gasi_monitor *monitor, unsigned milliseconds) {
    SleepConditionVariableSRW(&monitor->condition, &monitor->lock, milliseconds, 0);
}

void gasi_monitor_wake_all(gasi_monitor *monitor) {
    WakeAllConditionVariable(&monitor->condition);
}

uint64_t gasi_milliseconds(void) {
    return GetTickCount64();
}

#else

#include <pthread.h>
#include <time.h>

struct gasi_monitor {
    pthread_mutex_t lock;
    pthread_cond_t condition;
};

gasi_monitor *gasi_monitor_create(void) {
    gasi_monitor *monitor = malloc(sizeof *monitor);
    if (monitor && pthread_mutex_init(&monitor->lock, NULL) == 0) {
        if (pthread_cond_init(&monitor->condition, NULL) == 0) return monitor;
        (void)pthread_mutex_destroy(&monitor->lock);
    }
    free(monitor);
    return NULL;
}

void gasi_monitor_destroy(gasi_monitor *monitor) {
    if (!monitor) return;
    (void)pthread_cond_destroy(&monitor->condition);
    (void)pthread_mutex_destroy(&monitor->lock);
    free(monitor);
}

void gasi_monitor_enter(gasi_monitor *monitor) {
    (void)pthread_mutex_lock(&monitor->lock);
}

void gasi_monitor_leave(gasi_monitor *monitor) {
    (void)pthread_mutex_unlock(&monitor->lock);
}

void gasi_monitor_wait(gasi_monitor *monitor, unsigned milliseconds) {
    struct timespec until = {0, 0};
    (void)clock_gettime(CLOCK_REALTIME, &until);
    const long thousandths = until.tv_nsec / 1000000 + (long)milliseconds;
    until.tv_sec += thousandths / 1000;
    until.tv_nsec = thousandths % 1000 * 1000000;
    /* NOLINTNEXTLINE(bugprone-spuriously-wake-up-functions,cert-con36-c,cert-con54-cpp) */
    (void)pthread_cond_timedwait(&monitor->condition, &monitor->lock, &until);
}

void gasi_monitor_wake_all(gasi_monitor *monitor) {
    (void)pthread_cond_broadcast(&monitor->condition);
}

uint64_t gasi_milliseconds(void) {
    struct timespec now = {0, 0};
    (void)clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

#endif
