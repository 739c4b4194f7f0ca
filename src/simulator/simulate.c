/* Sharing seeds among threads, and gathering what they found. */
#include "core/random.h"
#include "simulator/threads.h"
#include "simulator/totals.h"

#include <inttypes.h>

enum { DEFAULT_RUNS = 1000, LARGEST_BATCH = 32, LEAST_BATCHES_EACH = 100 };

typedef struct simulation {
    const gasi_loader *loader;
    gas_sim_desc desc;
    gasi_reading reading;
    gasi_script script;
    void **workers;
    size_t worker_count;
    uint64_t batch;
    gasi_counter taken; /* Runs. They go in order, so all before a failure are played. */
    gasi_counter done;
    gasi_counter stopping; /* How many have asked to. */
    bool stopped_by_caller;
} simulation;

/* A worker's first error, or its first warning. */
typedef struct finding {
    gas_problem place; /* Its status is GAS_OK if there is none. */
    uint64_t seed;
    gas_error words;
} finding;

typedef struct worker {
    simulation *sim;
    gasi_play play;
    gasi_array tallies;
    finding error;
    finding warning;
    uint64_t warned_runs;
    bool warned; /* In this run. */
} worker;

static void keep_problem(const gas_problem *problem, void *user) {
    worker *w = user;
    finding *kept = problem->warning ? &w->warning : &w->error;
    w->warned = w->warned || problem->warning;
    if (kept->place.status) return;
    kept->place = (gas_problem){problem->status, problem->warning, problem->file, problem->line,
                                .column = problem->column};
    kept->seed = w->play.desc.seed;
    gasi_set_error(&kept->words, problem->status, "%s", problem->message);
}

static bool play_seed(worker *w, uint64_t seed) {
    gasi_play *play = &w->play;
    play->desc.seed = seed;
    play->pending.status = GAS_OK;
    w->warned = false;
    gasi_arena_reset(&play->reading.arena);
    if (gasi_play_once(play, w->sim->loader) == GAS_OK) gasi_tally_fight(&w->tallies, play->fight);
    w->warned_runs += w->warned;
    return !play->reading.problems.count;
}

static void tell_progress(simulation *sim) {
    if (!sim->desc.on_progress ||
        sim->desc.on_progress(gasi_read_counter(&sim->done), sim->desc.runs, sim->desc.user))
        return;
    sim->stopped_by_caller = true;
    gasi_add_to_counter(&sim->stopping, 1);
}

static void work(void *item) {
    worker *w = item;
    simulation *sim = w->sim;
    const uint64_t runs = sim->desc.runs;
    for (uint64_t first; !gasi_read_counter(&sim->stopping) &&
                         (first = gasi_add_to_counter(&sim->taken, sim->batch)) < runs;) {
        const uint64_t count = runs - first < sim->batch ? runs - first : sim->batch;
        for (uint64_t i = 0; i < count; i++) {
            if (play_seed(w, sim->desc.first_seed + first + i)) continue;
            gasi_add_to_counter(&sim->stopping, 1);
            return;
        }
        if (gasi_add_to_counter(&sim->done, count) + count < runs && w == sim->workers[0])
            tell_progress(sim);
    }
}

static void hire_workers(simulation *sim) {
    const gas_sim_desc *desc = &sim->desc;
    uint64_t count = desc->threads ? desc->threads : gasi_count_cores();
    if (count > GAS_MAX_SIM_THREADS) count = GAS_MAX_SIM_THREADS;
    if (count > desc->runs) count = desc->runs;
    sim->batch = desc->runs / count / LEAST_BATCHES_EACH + 1;
    if (sim->batch > LARGEST_BATCH) sim->batch = LARGEST_BATCH;
    sim->workers = gasi_take(&sim->reading, (size_t)count, sizeof(void *));
    while (!sim->reading.stopped && sim->worker_count < count) {
        worker *w = gasi_take(&sim->reading, 1, sizeof *w);
        if (!w) return;
        sim->workers[sim->worker_count++] = w;
        w->sim = sim;
        w->play.script = sim->script;
        w->play.unchecked = true;
        w->play.desc = (gas_play_desc){.max_bytes = desc->max_bytes,
                                       .reporter = {keep_problem, w},
                                       .prepare = desc->prepare,
                                       .user = desc->user};
        gasi_open_play(&w->play, sim->loader);
        gasi_open_fight(&w->play);
        if (w->play.reading.stopped) gasi_out_of_memory(&sim->reading);
    }
}

static void dismiss_workers(simulation *sim) {
    for (size_t i = 0; i < sim->worker_count; i++) {
        worker *w = sim->workers[i];
        gasi_array_free(&w->play.reading.memory, &w->tallies, sizeof(gasi_tally));
        gasi_close_fight(&w->play);
        gasi_arena_free(&w->play.reading.arena);
    }
}

static const finding *earlier(const finding *a, const finding *b) {
    return b->place.status && (!a->place.status || b->seed < a->seed) ? b : a;
}

static void report_findings(simulation *sim) {
    const worker *first = sim->workers[0];
    const finding *error = &first->error;
    const finding *warning = &first->warning;
    uint64_t warned_runs = first->warned_runs;
    for (size_t i = 1; i < sim->worker_count; i++) {
        const worker *w = sim->workers[i];
        error = earlier(error, &w->error);
        warning = earlier(warning, &w->warning);
        warned_runs += w->warned_runs;
        for (size_t k = 0; k < sim->script.fight->priority_count; k++)
            first->play.fight->grants[k] |= w->play.fight->grants[k];
    }
    gasi_problems *problems = &sim->reading.problems;
    if (error->place.status)
        gasi_report(problems, error->place, "with seed %" PRIu64 ", %s", error->seed,
                    error->words.message);
    else if (sim->stopped_by_caller)
        gasi_set_error(&problems->error, GAS_REFUSED, "on_progress stopped the simulation");
    else if (warning->place.status)
        gasi_report(problems, warning->place,
                    "with seed %" PRIu64 ", %s (%" PRIu64 " of %" PRIu64 " runs had warnings)",
                    warning->seed, warning->words.message, warned_runs, sim->desc.runs);
    if (!problems->error.status)
        gasi_warn_of_grants(&sim->reading, sim->loader->defs, sim->script.fight,
                            first->play.fight->grants);
}

/* Of what it says, and not of where: comments and spaces change nothing. */
static uint64_t hash_node(uint64_t hash, const gasi_yaml *node) {
    hash = gasi_hash_text(gasi_hash_add(hash, (uint64_t)node->count << 8 | node->type), node->text);
    const size_t count = node->type == GASI_MAP    ? 2 * (size_t)node->count
                         : node->type == GASI_LIST ? node->count
                                                   : 0;
    for (size_t i = 0; i < count; i++)
        hash = hash_node(hash, node->items[i]);
    return hash;
}

static gas_sim_results *gather(simulation *sim) {
    const gasi_loader *loader = sim->loader;
    const gas_sim_desc *desc = &sim->desc;
    gas_sim_results *results = gasi_results_create(sim->reading.memory.allocator, NULL);
    bool whole =
        results &&
        gasi_add_seeds(results, (gasi_seeds){desc->first_seed, desc->first_seed + desc->runs - 1});
    for (size_t i = 0; whole && i < sim->worker_count; i++) {
        const worker *w = sim->workers[i];
        whole = gasi_name_tallies(&w->tallies, w->play.fight, loader->defs, results);
        gasi_sort_results(results);
    }
    if (!whole) {
        gasi_out_of_memory(&sim->reading);
        gas_sim_results_destroy(results);
        return NULL;
    }
    results->runs = desc->runs;
    results->fingerprint = hash_node(
        gasi_hash_text(gas_defs_fingerprint(loader->defs), gas_version()), loader->scenario);
    return results;
}

static gas_status read_desc(gas_sim_desc *desc, const gas_sim_desc *given, gas_error *error) {
    *desc = *GASI_OR_ZEROED(gas_sim_desc, given);
    if (!desc->runs) desc->runs = DEFAULT_RUNS;
    if (desc->runs > GAS_MAX_SIM_RUNS)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "the runs are past the limit of 10^15");
    if (desc->runs - 1 > UINT64_MAX - desc->first_seed)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "the last seed would be past 2^64 - 1");
    if (desc->threads > GAS_MAX_SIM_THREADS)
        return gasi_set_error(error, GAS_ERROR_LIMIT, "the threads are past the limit of 1,024");
    return GAS_OK;
}

static gas_sim_results *simulate(simulation *sim) {
    gasi_reading *reading = &sim->reading;
    /* Its warnings were given when it was loaded. */
    sim->script = gasi_read_script(reading, sim->loader, sim->loader->scenario);
    reading->problems.reporter = sim->desc.reporter;
    if (!reading->problems.count && !sim->script.fight)
        gasi_complain(reading, sim->script.node, GAS_ERROR_MISSING,
                      "the scenario has no fight to simulate; give its actors a `team` and "
                      "`priorities`");
    if (!reading->problems.count) hire_workers(sim);
    if (reading->problems.count) return NULL;
    gasi_work_together(work, sim->workers, sim->worker_count);
    if (!gasi_read_counter(&sim->stopping)) tell_progress(sim);
    report_findings(sim);
    return reading->problems.error.status ? NULL : gather(sim);
}

gas_sim_results *gas_simulate(const gas_scenario *scenario, const gas_sim_desc *desc,
                              gas_error *error) {
    simulation sim = {.loader = gasi_scenario_loader(scenario)};
    if (!scenario) gasi_set_error(error, GAS_ERROR_NULL, "the scenario is null");
    if (!scenario || read_desc(&sim.desc, desc, error) != GAS_OK) return NULL;
    sim.reading.memory.allocator = sim.loader->reading.memory.allocator;
    sim.reading.arena.memory = &sim.reading.memory;
    gas_sim_results *results = simulate(&sim);
    dismiss_workers(&sim);
    gasi_arena_free(&sim.reading.arena);
    if (!results && error) *error = sim.reading.problems.error;
    return results;
}
