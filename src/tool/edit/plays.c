/* Playing a scenario for the page: once, with a report, or many times. Both run in a worker, and
 * send a line of progress now and then. */
#include "core/numbers.h"
#include "tool/edit/edit.h"

#include <gaskit/simulator.h>

/* About 90,000 events. The page reads them in one go, and typing waits meanwhile. */
#define MOST_REPORT_BYTES ((size_t)8 << 20)
#define PROGRESS_SECONDS 0.1

typedef struct trial {
    edit_call *call;
    gas_defs *defs;
    gas_scenario *scenario;
    gas_report *report; /* NULL once it has been sent. */
    double told_at;
} trial;

/* A worker does one call. The callbacks' own `user` is also the world's, which is the plugin's. */
static trial *under_way;

static void close_trial(trial *it) {
    gas_scenario_destroy(it->scenario);
    gas_defs_destroy(it->defs);
    it->scenario = NULL;
    it->defs = NULL;
    under_way = NULL;
}

static bool load(trial *it, const char *path, bool stand_in) {
    close_trial(it);
    it->call->content.allow_native = stand_in;
    it->defs = edit_create_defs(it->call, false);
    if (it->defs) it->scenario = gas_load_scenario(it->defs, path, &it->call->content, NULL);
    it->told_at = tool_seconds();
    under_way = it;
    if (!it->scenario || gas_defs_freeze(it->defs) != GAS_OK) return false;
    /* The page has the content's warnings from its check. */
    edit_forget_problems(it->call);
    return true;
}

/* A string, since JSON's numbers stop at 2^53. */
static bool read_whole(edit_call *call, const char *key, uint64_t least, uint64_t most,
                       uint64_t *number) {
    const char *text = json_string_value(json_object_get(call->body, key));
    if (text && gasi_parse_whole(text, number) && *number >= least && *number <= most) return true;
    edit_fail(call, 400, "%s is a whole number from %s to %s", key, gasi_format_count(least).text,
              gasi_format_count(most).text);
    return false;
}

static bool is_time_to_tell(trial *it) {
    const double now = tool_seconds();
    if (now - it->told_at < PROGRESS_SECONDS) return false;
    it->told_at = now;
    return true;
}

/* Frees the blob. A string's own line ends are escaped, so any others can go. */
static void write_blob(edit_call *call, const char *key, gas_blob *json) {
    char *text = json->data;
    for (size_t i = 0; i < json->size; i++)
        if (text[i] == '\n') text[i] = ' ';
    gasi_json_raw(&call->reply, key, (gasi_slice){text, json->size});
    gas_blob_free(json);
}

/* ---- One play ---- */

static void write_report(trial *it) {
    gas_blob json;
    if (!it->report) return;
    if (gas_report_json(it->report, &json) == GAS_OK)
        write_blob(it->call, "report", &json);
    else
        it->call->text.failed = true;
    it->report = NULL;
}

/* A report that is full goes at once, as the play may have no end. */
static void tell_of_play(gas_world *world, const gas_notice *notice, const char *actor,
                         const char *source, uint32_t line, void *user) {
    (void)world, (void)actor, (void)source, (void)user;
    trial *it = under_way;
    if (!is_time_to_tell(it)) return;
    gasi_json_number(&it->call->reply, "seconds", gas_to_seconds(notice->time));
    gasi_json_count(&it->call->reply, "line", line);
    if (it->report && gas_report_error(it->report)->status) write_report(it);
    edit_send_line(it->call);
}

static void write_outcome(gasi_json_writer *json, const gas_play_result *result) {
    gasi_json_open_object(json, "outcome");
    gasi_json_count(json, "checks", result->checks);
    gasi_json_count(json, "failures", result->failures);
    gasi_json_bool(json, "fought", result->fought);
    gasi_json_string(json, "winner", result->winner);
    gasi_json_number(json, "seconds", gas_to_seconds(result->fight_time));
    gasi_json_bool(json, "timed_out", result->timed_out);
    gasi_json_close_object(json);
}

static void play(trial *it, uint64_t seed) {
    edit_call *call = it->call;
    gas_error error;
    gas_report *report =
        gas_report_create(&(gas_report_desc){.max_bytes = MOST_REPORT_BYTES}, &error);
    if (!report) {
        edit_fail(call, 500, "%s", error.message);
        return;
    }
    it->report = report;
    const gas_play_desc desc = {.seed = seed,
                                .max_bytes = TOOL_WORLD_BYTES,
                                .reporter = edit_reporter(call),
                                .on_notice = tell_of_play,
                                .report = report,
                                .trace_steps = json_is_true(json_object_get(call->body, "trace"))};
    gas_play_result result;
    gas_play_scenario(it->scenario, &desc, &result, NULL);
    write_outcome(&call->reply, &result);
    write_report(it);
    gas_report_destroy(report);
}

/* {path, unsaved, seed, trace, stand_in} -> {seconds, line, report?}..., {outcome, report,
 * problems}. Content that does not load has only its problems, and `needs_c` if stand-ins would let
 * it. */
void edit_run(edit_call *call) {
    const char *path = edit_path(call, "path");
    uint64_t seed;
    if (!path || !read_whole(call, "seed", 0, UINT64_MAX, &seed)) return;
    trial it = {.call = call};
    const bool stand_in = json_is_true(json_object_get(call->body, "stand_in"));
    const bool loaded = load(&it, path, stand_in);
    if (loaded) play(&it, seed);
    if (call->status == 200) edit_write_problems(call);
    if (!loaded && !stand_in && it.defs && load(&it, path, true))
        gasi_json_bool(&call->reply, "needs_c", true);
    close_trial(&it);
}

/* ---- Many ---- */

static bool tell_of_simulation(uint64_t done, uint64_t runs, void *user) {
    (void)runs, (void)user;
    trial *it = under_way;
    if (!is_time_to_tell(it)) return true;
    gasi_json_count(&it->call->reply, "done", done);
    return edit_send_line(it->call);
}

/* {path, unsaved, runs} -> {done}..., {results, problems}. `results` is as `gaskit sim --json`. */
void edit_simulate(edit_call *call) {
    const char *path = edit_path(call, "path");
    trial it = {.call = call};
    gas_sim_desc desc = {.max_bytes = TOOL_WORLD_BYTES,
                         .reporter = edit_reporter(call),
                         .on_progress = tell_of_simulation};
    if (!path || !read_whole(call, "runs", 1, GAS_MAX_SIM_RUNS, &desc.runs)) return;
    gas_error error = {.status = GAS_OK};
    gas_blob json;
    gas_sim_results *results =
        load(&it, path, false) ? gas_simulate(it.scenario, &desc, &error) : NULL;
    if (results && gas_sim_text(results, GAS_SIM_JSON, &json, &error) == GAS_OK)
        write_blob(call, "results", &json);
    else if (error.status == GAS_ERROR_NO_MEMORY)
        edit_fail(call, 500, "%s", error.message);
    if (call->status == 200) edit_write_problems(call);
    gas_sim_results_destroy(results);
    close_trial(&it);
}
