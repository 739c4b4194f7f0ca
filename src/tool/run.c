/* gaskit run */
#include "core/json_writer.h"
#include "core/numbers.h"
#include "tool/tool.h"

#include <gaskit/scenario.h>

#include <inttypes.h>
#include <stdio.h>

typedef struct line_text {
    char text[5 * GAS_MAX_NAME_BYTES];
} line_text;

/* Room for a notice's line, its formula and its six names, with every byte escaped. */
typedef struct json_text {
    char text[6 * (2 * sizeof(line_text) + (size_t)7 * GAS_MAX_NAME_BYTES)];
} json_text;

static void print_text(gas_world *world, const gas_notice *notice, const char *actor,
                       const char *source, uint32_t line, void *user) {
    (void)actor, (void)source, (void)line, (void)user;
    line_text text;
    gas_notice_text(world, notice, text.text, sizeof text.text);
    printf("%8.3f  %s\n", gas_to_seconds(notice->time), text.text);
    const bool may_have_formula =
        notice->kind == GAS_NOTICE_EXECUTED || notice->kind == GAS_NOTICE_EFFECT_REFUSED;
    if (may_have_formula && notice->text) printf("%12s%s\n", "", notice->text);
}

/* The library's object, with the scenario's line added. */
static void print_json(gas_world *world, const gas_notice *notice, const char *actor,
                       const char *source, uint32_t line, void *user) {
    (void)actor, (void)source, (void)user;
    json_text text;
    gasi_writer writer = gasi_writer_on(text.text, sizeof text.text);
    /* Writing goes on over its closing brace. */
    writer.length = gas_notice_json(world, notice, text.text, sizeof text.text) - 1;
    gasi_json_writer json = {.writer = &writer, .has_items = true};
    gasi_json_count(&json, "line", line);
    gasi_json_close_object(&json);
    puts(text.text);
}

static bool is_same_file(const char *path, const char *other) {
    return strcmp(path, other) == 0 || tool_is_same_file(tool_look_at(path), tool_look_at(other));
}

static int read_network_options(const char *const *options, gas_play_desc *desc) {
    const char *players = options[OPTION_PLAYERS];
    desc->via_network = options[OPTION_VIA_NETWORK];
    if (!desc->via_network) return players ? tool_error("--players needs --via-network") : TOOL_OK;
    if (options[OPTION_STEP] || desc->sync_test || desc->via_save || desc->load)
        return tool_error("--via-network cannot go with --step, --sync-test, --via-save or --load");
    uint64_t count = 0;
    if (players &&
        (!gasi_parse_whole(players, &count) || !count || count > GAS_MAX_SCENARIO_PLAYERS))
        return tool_error("--players is a whole number from 1 to %d, not '%s'",
                          GAS_MAX_SCENARIO_PLAYERS, players);
    desc->players = (uint32_t)count;
    return TOOL_OK;
}

static int read_options(const tool_arguments *arguments, gas_play_desc *desc) {
    const char *const *options = arguments->options;
    const char *seed = options[OPTION_SEED];
    const char *step = options[OPTION_STEP];
    *desc = (gas_play_desc){.sync_test = options[OPTION_SYNC_TEST],
                            .max_bytes = TOOL_WORLD_BYTES,
                            .reporter = {tool_print_problem, NULL},
                            .via_save = options[OPTION_VIA_SAVE],
                            .load = options[OPTION_LOAD],
                            .drop_unknown = options[OPTION_DROP_UNKNOWN],
                            .save = options[OPTION_SAVE],
                            .explain_formulas = options[OPTION_EXPLAIN],
                            .trace_steps = options[OPTION_TRACE]};
    if (desc->load && seed)
        return tool_error("--seed cannot go with --load: a save has its own random numbers");
    if (read_network_options(options, desc) != TOOL_OK) return TOOL_BAD_INPUT;
    if (desc->drop_unknown && !desc->load) return tool_error("--drop-unknown needs --load");
    if (desc->save && is_same_file(desc->save, arguments->operands[0]))
        return tool_error("--save would write over the scenario itself");
    const char *kept[] = {arguments->operands[0], desc->load, desc->save};
    for (size_t i = 0; options[OPTION_REPORT] && i < GASI_COUNT(kept); i++)
        if (kept[i] && is_same_file(options[OPTION_REPORT], kept[i]))
            return tool_error("--report would write over %s",
                              i ? "the save" : "the scenario itself");
    if (!options[OPTION_QUIET]) desc->on_notice = options[OPTION_JSON] ? print_json : print_text;
    if (seed && !gasi_parse_whole(seed, &desc->seed))
        return tool_error("--seed is a whole number from 0 to 2^64 - 1, not '%s'", seed);
    double seconds = 0;
    if (step && gasi_parse_number(gasi_slice_of(step), &seconds)) desc->step = gas_seconds(seconds);
    return step && desc->step <= 0
               ? tool_error("--step is a number of seconds above 0, not '%s'", step)
               : TOOL_OK;
}

static void print_outcome(const gas_play_result *result) {
    printf("the fight is %s%s after %.3f s%s\n", result->winner ? "won by " : "a draw",
           result->winner ? result->winner : "", gas_to_seconds(result->fight_time),
           result->timed_out ? ", at the time limit" : "");
}

static void print_summary(const gas_play_result *result, bool passed) {
    char hash[17];
    (void)snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);
    json_text text;
    gasi_writer writer = gasi_writer_on(text.text, sizeof text.text);
    gasi_json_writer json = {.writer = &writer};
    gasi_json_open_object(&json, NULL);
    gasi_json_string(&json, "kind", "summary");
    gasi_json_bool(&json, "passed", passed);
    gasi_json_count(&json, "checks", result->checks);
    gasi_json_count(&json, "failures", result->failures);
    gasi_json_string(&json, "hash", hash);
    if (result->frames) {
        gasi_json_open_object(&json, "network");
        gasi_json_count(&json, "commands", result->commands);
        gasi_json_count(&json, "frames", result->frames);
        gasi_json_count(&json, "forecasts", result->forecasts);
        gasi_json_count(&json, "wrong_forecasts", result->wrong_forecasts);
        gasi_json_close_object(&json);
    }
    if (result->fought) {
        gasi_json_open_object(&json, "fight");
        gasi_json_string(&json, "winner", result->winner);
        gasi_json_real(&json, "duration", gas_to_seconds(result->fight_time));
        gasi_json_bool(&json, "timed_out", result->timed_out);
        gasi_json_close_object(&json);
    }
    gasi_json_close_object(&json);
    puts(text.text);
}

static int play(const gas_scenario *scenario, const gas_play_desc *desc,
                const tool_arguments *arguments) {
    gas_play_result result;
    const gas_status status = gas_play_scenario(scenario, desc, &result, NULL);
    if (status != GAS_OK && !result.failures) return TOOL_BAD_INPUT;
    if (result.fought && !arguments->options[OPTION_JSON]) print_outcome(&result);
    if (arguments->options[OPTION_JSON]) {
        print_summary(&result, status == GAS_OK);
    } else if (arguments->options[OPTION_HASH]) {
        printf("%016" PRIx64 "\n", result.hash);
    }
    (void)fflush(stdout);
    if (result.failures)
        (void)fprintf(stderr, "%s: %zu of %zu checks failed\n", arguments->operands[0],
                      result.failures, result.checks);
    return result.failures ? TOOL_FAILED : TOOL_OK;
}

/* The page is written whatever becomes of the play, as it is most wanted when that fails. */
static int play_and_report(const gas_scenario *scenario, gas_play_desc desc,
                           const tool_arguments *arguments) {
    const char *path = arguments->operands[0];
    const char *file = strrchr(path, '/') ? strrchr(path, '/') + 1 : path;
    line_text title;
    gasi_writer writer = gasi_writer_on(title.text, sizeof title.text);
    gasi_write(&writer, "%s", file);
    if (!desc.load) gasi_write(&writer, ", seed %" PRIu64, desc.seed);
    gas_error error;
    desc.report = gas_report_create(&(gas_report_desc){.title = title.text}, &error);
    if (!desc.report) return tool_error("%s", error.message);
    int status = play(scenario, &desc, arguments);
    if (gas_report_error(desc.report)->status)
        (void)fprintf(stderr, "gaskit: warning: %s, so the page is cut short\n",
                      gas_report_error(desc.report)->message);
    if (gas_report_write(desc.report, arguments->options[OPTION_REPORT]) != GAS_OK)
        status = tool_error("%s", gas_report_error(desc.report)->message);
    gas_report_destroy(desc.report);
    return status;
}

int tool_run(const tool_arguments *arguments) {
    gas_play_desc desc;
    if (read_options(arguments, &desc) != TOOL_OK) return TOOL_BAD_INPUT;
    gas_defs *defs = tool_create_defs();
    gas_scenario *scenario = tool_load_scenario(defs, arguments);
    const int status = !scenario ? TOOL_BAD_INPUT
                       : arguments->options[OPTION_REPORT]
                           ? play_and_report(scenario, desc, arguments)
                           : play(scenario, &desc, arguments);
    gas_scenario_destroy(scenario);
    gas_defs_destroy(defs);
    return status;
}
