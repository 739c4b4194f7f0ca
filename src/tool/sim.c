/* gaskit sim, and gaskit merge */
#include "core/numbers.h"
#include "tool/tool.h"

#include <gaskit/simulator.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct progress {
    double started;
    double shown_at;
    int width;   /* Of the line on the terminal. */
    bool failed; /* An error has been printed. */
} progress;

static void clear_progress(progress *p) {
    if (p->width) (void)fprintf(stderr, "\r%*s\r", p->width, "");
    p->width = 0;
}

static bool show_progress(uint64_t done, uint64_t runs, void *user) {
    progress *p = user;
    const double now = tool_seconds();
    if (now - p->shown_at < 0.1) return true;
    p->shown_at = now;
    clear_progress(p);
    const double share = (double)done / (double)runs;
    p->width = fprintf(stderr, "%3d%%  %" PRIu64 " of %" PRIu64 " runs, about %.0f s to go",
                       (int)(100 * share), done, runs, (now - p->started) * (1 - share) / share);
    return true;
}

static void print_problem(const gas_problem *problem, void *user) {
    progress *p = user;
    clear_progress(p);
    tool_print_problem(problem, NULL);
    p->failed = p->failed || !problem->warning;
}

static int read_format(const tool_arguments *arguments, gas_sim_format *format) {
    const bool json = arguments->options[OPTION_JSON_RESULTS];
    const bool csv = arguments->options[OPTION_CSV];
    *format = json ? GAS_SIM_JSON : csv ? GAS_SIM_CSV : GAS_SIM_TABLE;
    return json && csv ? tool_error("give --json or --csv, not both") : TOOL_OK;
}

static int print_results(const gas_sim_results *results, gas_sim_format format) {
    gas_blob text;
    gas_error error;
    if (gas_sim_text(results, format, &text, &error) != GAS_OK)
        return tool_error("%s", error.message);
    (void)fwrite(text.data, 1, text.size, stdout);
    gas_blob_free(&text);
    return TOOL_OK;
}

/* Narrows the seeds to one of several shares, which differ by one run at most. */
static int take_part(const char *text, gas_sim_desc *desc) {
    char first[24];
    const size_t length = strcspn(text, "/");
    uint64_t part = 0;
    uint64_t parts = 0;
    (void)snprintf(first, sizeof first, "%.*s", (int)length, text);
    if (!text[length] || length >= sizeof first || !gasi_parse_whole(first, &part) ||
        !gasi_parse_whole(text + length + 1, &parts) || !part || part > parts)
        return tool_error("--part is K/N with K from 1 to N, as 2/4, not '%s'", text);
    if (parts > desc->runs) return tool_error("--part has more parts than there are runs");
    const uint64_t each = desc->runs / parts;
    const uint64_t longer = desc->runs % parts;
    desc->first_seed += (part - 1) * each + (part <= longer ? part - 1 : longer);
    desc->runs = each + (part <= longer);
    return TOOL_OK;
}

static int read_options(const tool_arguments *arguments, gas_sim_desc *desc) {
    const char *const *options = arguments->options;
    const char *runs = options[OPTION_RUNS] ? options[OPTION_RUNS] : "1000";
    const char *seed = options[OPTION_FIRST_SEED];
    uint64_t threads = 0;
    if (!gasi_parse_whole(runs, &desc->runs) || !desc->runs || desc->runs > GAS_MAX_SIM_RUNS)
        return tool_error("--runs is a whole number from 1 to 10^15, not '%s'", runs);
    if (seed && (!gasi_parse_whole(seed, &desc->first_seed) ||
                 desc->first_seed > UINT64_MAX - (desc->runs - 1)))
        return tool_error("--seed is a whole number from 0 to 2^64 less the runs, not '%s'", seed);
    if (options[OPTION_THREADS] && (!gasi_parse_whole(options[OPTION_THREADS], &threads) ||
                                    !threads || threads > GAS_MAX_SIM_THREADS))
        return tool_error("--threads is a whole number from 1 to 1024, not '%s'",
                          options[OPTION_THREADS]);
    desc->threads = (uint32_t)threads;
    return options[OPTION_PART] ? take_part(options[OPTION_PART], desc) : TOOL_OK;
}

static int simulate(const gas_scenario *scenario, gas_sim_desc desc, gas_sim_format format) {
    progress p = {.started = tool_seconds()};
    gas_error error;
    p.shown_at = p.started;
    desc.max_bytes = TOOL_WORLD_BYTES;
    desc.reporter = (gas_reporter){print_problem, &p};
    desc.on_progress = tool_is_watched() ? show_progress : NULL;
    desc.user = &p;
    gas_sim_results *results = gas_simulate(scenario, &desc, &error);
    clear_progress(&p);
    if (!results) return p.failed ? TOOL_BAD_INPUT : tool_error("%s", error.message);
    const int status = print_results(results, format);
    gas_sim_results_destroy(results);
    return status;
}

int tool_sim(const tool_arguments *arguments) {
    gas_sim_desc desc = {0};
    gas_sim_format format;
    if (read_format(arguments, &format) != TOOL_OK || read_options(arguments, &desc) != TOOL_OK)
        return TOOL_BAD_INPUT;
    gas_defs *defs = tool_create_defs();
    gas_scenario *scenario = tool_load_scenario(defs, arguments);
    const int status = scenario ? simulate(scenario, desc, format) : TOOL_BAD_INPUT;
    gas_scenario_destroy(scenario);
    gas_defs_destroy(defs);
    return status;
}

static gas_sim_results *read_part(const char *path) {
    gas_blob file;
    gas_error error;
    gas_sim_results *part = gas_read_file(path, NULL, &file, &error) == GAS_OK
                                ? gas_sim_from_json(file.data, file.size, path, NULL, &error)
                                : NULL;
    gas_blob_free(&file);
    if (!part) tool_print_problem(&(gas_problem){.text = error.message}, NULL);
    return part;
}

int tool_merge(const tool_arguments *arguments) {
    gas_sim_format format;
    if (read_format(arguments, &format) != TOOL_OK) return TOOL_BAD_INPUT;
    gas_sim_results *whole = read_part(arguments->operands[0]);
    int status = whole ? TOOL_OK : TOOL_BAD_INPUT;
    for (size_t i = 1; i < arguments->count && status == TOOL_OK; i++) {
        gas_error error;
        gas_sim_results *part = read_part(arguments->operands[i]);
        if (!part)
            status = TOOL_BAD_INPUT;
        else if (gas_sim_merge(whole, part, &error) != GAS_OK)
            status = tool_error("%s cannot join the files before it: %s", arguments->operands[i],
                                error.message);
        gas_sim_results_destroy(part);
    }
    if (status == TOOL_OK) status = print_results(whole, format);
    gas_sim_results_destroy(whole);
    return status;
}
