#if defined(__linux__)
/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
#define _GNU_SOURCE
#elif defined(__APPLE__)
#define _DARWIN_C_SOURCE
#endif

#include "simulator/threads.h"

#include <gaskit/simulator.h>

#if defined(_WIN32)
#include <process.h>
#include <windows.h>
#else
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <unistd.h>
#endif

/* What a main thread has on Linux. Some systems give others far less. */
enum { STACK_BYTES = 8 << 20 };

typedef struct thread {
    void (*work)(void *item);
    void *item;
#if defined(_WIN32)
    HANDLE handle;
#else
    pthread_t handle;
#endif
} thread;

#if defined(_WIN32)

uint64_t gasi_add_to_counter(gasi_counter *counter, uint64_t amount) {
    return (uint64_t)InterlockedExchangeAdd64(counter, (long long)amount);
}

size_t gasi_count_cores(void) {
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

static unsigned __stdcall enter(void *argument) {
    const thread *self = argument;
    self->work(self->item);
    return 0;
}

static bool start(thread *made) {
    made->handle = (HANDLE)_beginthreadex(NULL, STACK_BYTES, enter, made,
                                          STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return made->handle;
}

static void join(const thread *made) {
    WaitForSingleObject(made->handle, INFINITE);
    CloseHandle(made->handle);
}

#else

uint64_t gasi_add_to_counter(gasi_counter *counter, uint64_t amount) {
    return atomic_fetch_add(counter, amount);
}

size_t gasi_count_cores(void) {
#if defined(__linux__)
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) return (size_t)CPU_COUNT(&allowed);
#endif
    const long online = sysconf(_SC_NPROCESSORS_ONLN);
    return online > 0 ? (size_t)online : 1;
}

static void *enter(void *argument) {
    const thread *self = argument;
    self->work(self->item);
    return NULL;
}

static bool start(thread *made) {
    pthread_attr_t settings;
    if (pthread_attr_init(&settings) != 0) return false;
    (void)pthread_attr_setstacksize(&settings, STACK_BYTES);
    const bool started = pthread_create(&made->handle, &settings, enter, made) == 0;
    (void)pthread_attr_destroy(&settings);
    return started;
}

static void join(const thread *made) {
    (void)pthread_join(made->handle, NULL);
}

#endif

void gasi_work_together(void (*work)(void *item), void *const *items, size_t count) {
    thread threads[GAS_MAX_SIM_THREADS];
    size_t started = 0;
    for (size_t i = 1; i < count && i < GAS_MAX_SIM_THREADS; i++) {
        threads[started] = (thread){.work = work, .item = items[i]};
        started += start(&threads[started]);
    }
    work(items[0]);
    while (started)
        join(&threads[--started]);
}
