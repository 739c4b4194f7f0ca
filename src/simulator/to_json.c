/* Results for a program, and for a merge: each statistic has its exact tally beside it. Whatever
 * can be past 2^53 is a string, as many readers would round it. */
#include "simulator/results.h"

#include "core/json_writer.h"

#include <inttypes.h>

static void write_seed(gasi_json_writer *json, const char *key, uint64_t seed) {
    gasi_json_string(json, key, gasi_format_count(seed).text);
}

/* Hexadecimal, with no leading word of zeroes. */
static void write_words(gasi_json_writer *json, const char *key, const uint64_t *words,
                        size_t count) {
    char digits[16 * GASI_SUM_WORDS + 1];
    gasi_writer writer = gasi_writer_on(digits, sizeof digits);
    while (count--)
        if (writer.length || words[count] || !count)
            gasi_write(&writer, "%016" PRIx64, words[count]);
    gasi_json_string(json, key, digits);
}

static void write_tally(gasi_json_writer *json, const gasi_tally *tally) {
    gasi_json_open_object(json, "tally");
    gasi_json_count(json, "count", tally->count);
    write_words(json, "sum", tally->sum.words, GASI_SUM_WORDS);
    write_words(json, "squares", tally->squares.words, GASI_SUM_WORDS);
    gasi_json_number(json, "least", tally->least);
    gasi_json_number(json, "most", tally->most);
    write_seed(json, "least_seed", tally->least_seed);
    write_seed(json, "most_seed", tally->most_seed);
    gasi_json_close_object(json);
}

static void write_statistic(gasi_json_writer *json, const gas_statistic *statistic) {
    gasi_json_string(json, "subject", gas_sim_subject_name(statistic->subject));
    gasi_json_string(json, "owner", statistic->owner);
    gasi_json_string(json, "name", statistic->name);
    gasi_json_string(json, "measure", gas_sim_measure_name(statistic->measure));
    gasi_json_count(json, "count", statistic->count);
    gasi_json_number(json, "mean", statistic->mean);
    gasi_json_number(json, "low", statistic->low);
    gasi_json_number(json, "high", statistic->high);
    gasi_json_number(json, "deviation", statistic->deviation);
    gasi_json_number(json, "least", statistic->least);
    gasi_json_number(json, "most", statistic->most);
    if (!gasi_is_time(statistic->measure) || !statistic->count) return;
    write_seed(json, "least_seed", statistic->least_seed);
    write_seed(json, "most_seed", statistic->most_seed);
}

void gasi_write_sim_json(gasi_buffer *text, const gas_sim_results *results) {
    gasi_json_writer json = {.buffer = text, .style = GASI_JSON_SPACED};
    gasi_json_open_object(&json, NULL);
    gasi_json_string(&json, "format", GASI_SIM_FORMAT);
    write_words(&json, "fingerprint", &results->fingerprint, 1);
    gasi_json_count(&json, "runs", results->runs);

    const gasi_seeds *seeds = results->seeds.items;
    gasi_json_open_array(&json, "seeds");
    for (size_t i = 0; i < results->seeds.count; i++) {
        gasi_json_open_object(&json, NULL);
        write_seed(&json, "first", seeds[i].first);
        write_seed(&json, "last", seeds[i].last);
        gasi_json_close_object(&json);
    }
    gasi_json_close_array(&json);

    const gasi_sim_entry *entries = results->entries.items;
    gas_statistic statistic;
    gasi_json_open_array(&json, "statistics");
    gasi_json_set_lines(&json, true);
    for (size_t i = 0; gas_sim_read(results, i, &statistic); i++) {
        gasi_json_open_object(&json, NULL);
        write_statistic(&json, &statistic);
        write_tally(&json, &entries[i].tally);
        gasi_json_close_object(&json);
    }
    gasi_json_close_array(&json);
    gasi_json_close_object(&json);
    gasi_append_text(text, "\n");
}
