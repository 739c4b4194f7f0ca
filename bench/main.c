/* gaskit-bench [--json] [NAME...] */
#include "bench.h"

#include "core/json_writer.h"

#include <stdio.h>
#include <time.h>

static const char *const NAMES[] = {"has_tag",
                                    "actor_has_tag",
                                    "has_any",
                                    "has_all",
                                    "query",
                                    "has_tag_20k",
                                    "select_100k",
                                    "activate",
                                    "activate_1k",
                                    "refuse",
                                    "instant",
                                    "apply_remove",
                                    "formula",
                                    "formula_hit",
                                    "tick_10k",
                                    "tick_100k",
                                    "actor_bytes",
                                    "snapshot",
                                    "restore",
                                    "rollback",
                                    "sample",
                                    "blend",
                                    "local_to_model",
                                    "ik_two_bone",
                                    "ik_aim",
                                    "fabrik",
                                    "record_hitboxes",
                                    "shot_1k",
                                    "hash_histories",
                                    "patrol_10k",
                                    "patrol_world_10k",
                                    "projectile",
                                    "projectile_hits",
                                    "graph_hop",
                                    "graph_idle_10k",
                                    "sim_duel",
                                    "server_1k",
                                    "server_10k",
                                    "two_worlds",
                                    "grow_actors",
                                    "grow_effects",
                                    "grow_modifiers",
                                    "grow_abilities",
                                    "grow_tags_held",
                                    "grow_tags_defined",
                                    "grow_listeners",
                                    "grow_tasks",
                                    "grow_followers",
                                    "grow_watched",
                                    "grow_overlap",
                                    "grow_ray",
                                    "activate_costly",
                                    "cast",
                                    "cast_at_hit",
                                    "cast_graph",
                                    "cast_formulas",
                                    "cast_steps"};

static bool json;
static bool chosen[COUNT(NAMES)];
static bool any_chosen;

static size_t place_of(const char *name) {
    size_t i = 0;
    while (i < COUNT(NAMES) && strcmp(NAMES[i], name) != 0)
        i++;
    return i;
}

bool wanted(const char *name) {
    return !any_chosen || chosen[place_of(name)];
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
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (double)(now.tv_sec % 1000000) * 1e9 + (double)now.tv_nsec;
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
    for (size_t i = 0; i < COUNT(NAMES); i++)
        (void)fprintf(out, " %s", NAMES[i]);
    (void)fputc('\n', out);
    return status;
}

int main(int count, char **words) {
    for (int i = 1; i < count; i++) {
        if (strcmp(words[i], "--help") == 0) return usage(stdout, 0);
        if (strcmp(words[i], "--json") == 0) {
            json = true;
        } else if (place_of(words[i]) < COUNT(NAMES)) {
            any_chosen = chosen[place_of(words[i])] = true;
        } else {
            (void)fprintf(stderr, "gaskit-bench: there is no workload '%s'\n", words[i]);
            return usage(stderr, 2);
        }
    }
    bench_tags();
    bench_selection();
    bench_calls();
    bench_casts();
    bench_formulas();
    bench_worlds();
    bench_growth();
    bench_space();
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
    bench_duels();
#else
    if (wanted("sim_duel"))
        (void)fputs("gaskit-bench: sim_duel is skipped, as it needs libgaskit-content\n", stderr);
#endif
    return 0;
}
