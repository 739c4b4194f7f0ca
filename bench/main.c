/* gaskit-bench [--json] [NAME...] */
#include "bench.h"

#include "core/json_writer.h"

#include <stdio.h>
#include <time.h>

#if defined(_WIN32)
#include <windows.h>
#endif

enum { MOST_WORKLOADS = 256 };

/* The workloads, which a first pass learns from the names that they ask about. */
static const char *names[MOST_WORKLOADS];
static size_t name_count;
static bool is_listing = true;
static bool chosen[MOST_WORKLOADS];
static bool any_chosen;
static bool json;

static size_t place_of(const char *name) {
    size_t i = 0;
    while (i < name_count && strcmp(names[i], name) != 0)
        i++;
    return i;
}

bool wanted(const char *name) {
    if (!is_listing) return !any_chosen || chosen[place_of(name)];
    require(name_count + 1 < MOST_WORKLOADS, "listing the workloads");
    if (place_of(name) == name_count) names[name_count++] = name;
    return false;
}

void require(bool holds, const char *what) {
    if (holds) return;
    (void)fprintf(stderr, "gaskit-bench: %s went wrong\n", what);
    exit(1);
}

void *allocate(size_t count, size_t size) {
    void *items = calloc(count, size);
    require(items, "an allocation");
    return items;
}

uint32_t pick(size_t limit) {
    static uint64_t seed = 1;
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((seed >> 32) * limit >> 32);
}

static void print_json(const char *label, double value, const char *unit) {
    char line[256];
    gasi_writer writer = gasi_writer_on(line, sizeof line);
    gasi_json_writer object = {.writer = &writer, .style = GASI_JSON_SPACED};
    gasi_json_open_object(&object, NULL);
    gasi_json_string(&object, "name", label);
    gasi_json_raw(&object, "value", gasi_slice_of(gasi_format_number(value, 5).text));
    gasi_json_string(&object, "unit", unit);
    gasi_json_close_object(&object);
    puts(line);
}

static void print_row(const char *name, const char *baseline, double value, const char *unit,
                      double ours) {
    char label[64];
    (void)snprintf(label, sizeof label, "%s%s%s", name, baseline ? "/" : "",
                   baseline ? baseline : "");
    if (json)
        print_json(label, value, unit);
    else if (ours > 0)
        printf("  %-20s %10.2f %-2s  %.2f times as long\n", label, value, unit, value / ours);
    else
        printf("%-22s %10.2f %s\n", label, value, unit);
    (void)fflush(stdout);
}

void report(const char *name, const char *part, double value, const char *unit) {
    print_row(name, part, value, unit, 0);
}

double nanoseconds(void) {
#if defined(_WIN32)
    /* The C library that MinGW uses has no timespec_get. */
    LARGE_INTEGER now;
    LARGE_INTEGER each_second;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&each_second);
    return (double)now.QuadPart * 1e9 / (double)each_second.QuadPart;
#else
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 1000000) * 1e9 + (double)now.tv_nsec;
#endif
}

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median_of(double *samples) {
    qsort(samples, BATCHES, sizeof *samples, ascending);
    return samples[BATCHES / 2];
}

void run_race(const race *which) {
    if (!wanted(which->name)) return;
    double times[COUNT(which->contenders)][BATCHES + 1];
    const double scale = (double)which->operations * (strcmp(which->unit, "us") == 0 ? 1000 : 1);
    size_t count = 0;
    while (count < COUNT(which->contenders) && which->contenders[count].batch)
        count++;
    /* The first batch warms the caches, and is left out. */
    for (size_t batch = 0; batch <= BATCHES; batch++) {
        for (size_t i = 0; i < count; i++) {
            const double start = nanoseconds();
            const uint64_t result = which->contenders[i].batch(which->subject);
            times[i][batch] = (nanoseconds() - start) / scale;
            require(result == which->expected, which->name);
        }
    }
    for (size_t i = 0; i < count; i++)
        print_row(which->name, which->contenders[i].baseline, median_of(times[i] + 1), which->unit,
                  i ? median_of(times[0] + 1) : 0);
}

static int usage(FILE *out, int status) {
    (void)fputs("Usage: gaskit-bench [--json] [NAME...]\nNames:", out);
    for (size_t i = 0; i < name_count; i++)
        (void)fprintf(out, " %s", names[i]);
    (void)fputc('\n', out);
    return status;
}

static void run_workloads(void) {
    bench_tags();
    bench_selection();
    bench_calls();
    bench_casts();
    bench_formulas();
    bench_worlds();
    bench_saves();
    bench_recordings();
    bench_large_snapshots();
    bench_growth();
    bench_space();
    bench_horde();
#ifdef BENCH_HAS_THREADS
    bench_threads();
#else
    if (wanted("two_worlds"))
        (void)fputs("gaskit-bench: two_worlds is skipped, as it needs POSIX threads\n", stderr);
#endif
    bench_poses();
    bench_hitboxes();
    bench_patrols();
    bench_projectiles();
    bench_graphs();
    bench_network();
#ifdef BENCH_HAS_CONTENT
    bench_content();
    bench_duels();
    bench_skirmish();
#else
    if (!is_listing && !any_chosen)
        (void)fputs("gaskit-bench: the workloads that need libgaskit-content are left out\n",
                    stderr);
#endif
}

int main(int count, char **words) {
    run_workloads();
    is_listing = false;
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--help") == 0) return usage(stdout, 0);
        if (strcmp(words[i], "--json") == 0) {
            json = true;
        } else if (place_of(words[i]) < name_count) {
            any_chosen = chosen[place_of(words[i])] = true;
        } else {
            (void)fprintf(stderr, "gaskit-bench: there is no workload '%s'\n", words[i]);
            return usage(stderr, 2);
        }
    }
    run_workloads();
    return 0;
}
