/* Results for a program, and for a merge: each statistic has its exact tally beside it. Whatever
 * can be past 2^53 is a string, as many readers would round it. */
#include "simulator/results.h"

#include "core/numbers.h"

#include <inttypes.h>

static void append_key(gasi_buffer *text, const char *key) {
    const char *bytes = text->bytes.items;
    const bool is_first = text->failed || bytes[text->bytes.count - 1] == '{';
    gasi_append_text(text, is_first ? "\"" : ", \"");
    gasi_append_text(text, key);
    gasi_append_text(text, "\": ");
}

static void put_string(gasi_buffer *text, const char *key, const char *string) {
    append_key(text, key);
    gasi_append_string(text, string);
}

/* To as few digits as give the same number back. */
static void put_number(gasi_buffer *text, const char *key, double number) {
    double read = 0;
    gasi_parse_number(gasi_slice_of(gasi_format_number(number, 15).text), &read);
    append_key(text, key);
    gasi_append_number(text, number, read == number ? 15 : 17);
}

static void put_count(gasi_buffer *text, const char *key, uint64_t count) {
    append_key(text, key);
    gasi_append_count(text, count);
}

static void put_seed(gasi_buffer *text, const char *key, uint64_t seed) {
    append_key(text, key);
    gasi_append_text(text, "\"");
    gasi_append_count(text, seed);
    gasi_append_text(text, "\"");
}

/* Hexadecimal, with no leading word of zeroes. */
static void put_words(gasi_buffer *text, const char *key, const uint64_t *words, size_t count) {
    char digits[16 * GASI_SUM_WORDS + 1];
    gasi_writer writer = gasi_writer_on(digits, sizeof digits);
    while (count--)
        if (writer.length || words[count] || !count)
            gasi_write(&writer, "%016" PRIx64, words[count]);
    put_string(text, key, digits);
}

static void put_tally(gasi_buffer *text, const gasi_tally *tally) {
    append_key(text, "tally");
    gasi_append_text(text, "{");
    put_count(text, "count", tally->count);
    put_words(text, "sum", tally->sum.words, GASI_SUM_WORDS);
    put_words(text, "squares", tally->squares.words, GASI_SUM_WORDS);
    put_number(text, "least", tally->least);
    put_number(text, "most", tally->most);
    put_seed(text, "least_seed", tally->least_seed);
    put_seed(text, "most_seed", tally->most_seed);
    gasi_append_text(text, "}");
}

static void put_statistic(gasi_buffer *text, const gas_statistic *statistic) {
    put_string(text, "subject", gas_sim_subject_name(statistic->subject));
    put_string(text, "owner", statistic->owner);
    put_string(text, "name", statistic->name);
    put_string(text, "measure", gas_sim_measure_name(statistic->measure));
    put_count(text, "count", statistic->count);
    put_number(text, "mean", statistic->mean);
    put_number(text, "low", statistic->low);
    put_number(text, "high", statistic->high);
    put_number(text, "deviation", statistic->deviation);
    put_number(text, "least", statistic->least);
    put_number(text, "most", statistic->most);
    if (!gasi_is_time(statistic->measure) || !statistic->count) return;
    put_seed(text, "least_seed", statistic->least_seed);
    put_seed(text, "most_seed", statistic->most_seed);
}

void gasi_write_sim_json(gasi_buffer *text, const gas_sim_results *results) {
    const gasi_seeds *seeds = results->seeds.items;
    gasi_append_text(text, "{");
    put_string(text, "format", GASI_SIM_FORMAT);
    put_words(text, "fingerprint", &results->fingerprint, 1);
    put_count(text, "runs", results->runs);
    gasi_append_text(text, ", \"seeds\": [");
    for (size_t i = 0; i < results->seeds.count; i++) {
        gasi_append_text(text, i ? ", {" : "{");
        put_seed(text, "first", seeds[i].first);
        put_seed(text, "last", seeds[i].last);
        gasi_append_text(text, "}");
    }
    gasi_append_text(text, "], \"statistics\": [");
    gas_statistic statistic;
    for (size_t i = 0; gas_sim_read(results, i, &statistic); i++) {
        gasi_append_text(text, i ? ",\n  {" : "\n  {");
        put_statistic(text, &statistic);
        put_tally(text, &((const gasi_sim_entry *)results->entries.items)[i].tally);
        gasi_append_text(text, "}");
    }
    gasi_append_text(text, "\n]}\n");
}
