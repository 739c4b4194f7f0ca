/* Worlds on separate threads, over one set of definitions, play as one does alone. It is meant to
 * be run under ThreadSanitizer too. */
#include "game.h"

#include <pthread.h>

enum { THREADS = 3, SEEDS = 2 };

typedef struct job {
    uint64_t seed;
    const gas_defs *defs;
    outcome result;
} job;

static void *play(void *subject) {
    job *work = subject;
    play_seed(work->seed, work->defs, &work->result);
    return NULL;
}

static bool plays_alike(uint64_t seed) {
    gas_defs *defs = make_content(seed, 0, NULL);
    job jobs[THREADS + 1];
    pthread_t threads[THREADS];
    for (size_t i = 0; i < COUNT(jobs); i++)
        jobs[i] = (job){seed, defs};
    size_t started = 0;
    while (started < THREADS && pthread_create(&threads[started], NULL, play, &jobs[started]) == 0)
        started++;
    play(&jobs[THREADS]);
    bool alike = started == THREADS;
    for (size_t i = 0; i < started; i++)
        alike = pthread_join(threads[i], NULL) == 0 && alike && !*jobs[i].result.failure &&
                jobs[i].result.hash == jobs[THREADS].result.hash;
    gas_defs_destroy(defs);
    return alike;
}

int main(void) {
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        if (plays_alike(seed)) continue;
        (void)fprintf(stderr, "seed %u plays differently on other threads\n", (unsigned)seed);
        return 1;
    }
    return 0;
}
