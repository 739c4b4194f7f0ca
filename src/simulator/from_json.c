/* Reading results back. Only the tallies count: the rest is worked out from them again. */
#include "simulator/results.h"

#include "content/reader.h"
#include "core/numbers.h"
#include "core/source.h"

typedef void value_reader(gasi_reading *reading, const gasi_yaml *node, void *field);

/* Runs the reader on a member that must be there. */
static void get(gasi_reading *reading, const gasi_yaml *map, const char *key, value_reader *read,
                void *field) {
    const gasi_yaml *node = gasi_member(map, key);
    if (node)
        read(reading, node, field);
    else
        gasi_complain(reading, map, GAS_ERROR_MISSING, "expected a map with `%s`", key);
}

static void read_number(gasi_reading *reading, const gasi_yaml *node, void *field) {
    *(double *)field = gasi_read_number(reading, node);
}

static void read_whole(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (!gasi_parse_whole(node->text, field))
        gasi_complain(reading, node, GAS_ERROR_BAD_NUMBER,
                      "expected a whole number from 0 to 2^64 - 1, not %s",
                      gasi_describe(node).text);
}

static void read_words(gasi_reading *reading, const gasi_yaml *node, uint64_t *words,
                       size_t count) {
    static const char DIGITS[] = "0123456789abcdef";
    const size_t length = strspn(node->text, DIGITS);
    if (!length || length > 16 * count || node->text[length]) {
        gasi_complain(reading, node, GAS_ERROR_BAD_NUMBER,
                      "expected up to %zu hexadecimal digits, not %s", 16 * count,
                      gasi_describe(node).text);
        return;
    }
    for (size_t i = 0; i < length; i++)
        words[i / 16] |= (uint64_t)(strchr(DIGITS, node->text[length - 1 - i]) - DIGITS)
                         << i % 16 * 4;
}

static void read_sum(gasi_reading *reading, const gasi_yaml *node, void *field) {
    read_words(reading, node, ((gasi_sum *)field)->words, GASI_SUM_WORDS);
}

static void read_fingerprint(gasi_reading *reading, const gasi_yaml *node, void *field) {
    read_words(reading, node, field, 1);
}

static void read_tally(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_tally *tally = field;
    get(reading, node, "count", read_whole, &tally->count);
    get(reading, node, "sum", read_sum, &tally->sum);
    get(reading, node, "squares", read_sum, &tally->squares);
    get(reading, node, "least", read_number, &tally->least);
    get(reading, node, "most", read_number, &tally->most);
    get(reading, node, "least_seed", read_whole, &tally->least_seed);
    get(reading, node, "most_seed", read_whole, &tally->most_seed);
}

#define AS_CHOICE(code, text) ", " text

static void read_subject(gasi_reading *reading, const gasi_yaml *node, void *field) {
    static const char CHOICES[] = GAS_SIM_SUBJECT_LIST(AS_CHOICE);
    gasi_read_plain_value(reading, &(gasi_key){.type = GASI_KEY_CHOICE, .choices = &CHOICES[2]},
                          node, field);
}

static void read_measure(gasi_reading *reading, const gasi_yaml *node, void *field) {
    static const char CHOICES[] = GAS_SIM_MEASURE_LIST(AS_CHOICE);
    gasi_read_plain_value(reading, &(gasi_key){.type = GASI_KEY_CHOICE, .choices = &CHOICES[2]},
                          node, field);
}

static void read_label(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->type != GASI_SCALAR || node->count) gasi_read_name(reading, node);
    *(const char **)field = node->text;
}

static bool is_possible(const gasi_sim_entry *entry, uint64_t runs) {
    const gasi_tally *tally = &entry->tally;
    const double sum = gasi_sum_value(&tally->sum);
    const double count = (double)tally->count;
    const bool is_share = gasi_is_rate(entry->key.measure) || entry->key.measure == GAS_SIM_UPTIME;
    return tally->count <= runs && tally->least >= 0 && tally->least <= tally->most &&
           tally->most <= (is_share ? 1 : GASI_LARGEST_FIGURE) &&
           sum <= tally->most * count * (1 + 1e-9) &&
           sum + 1e-9 >= tally->least * count * (1 - 1e-9);
}

static void read_statistics(gasi_reading *reading, const gasi_yaml *list, void *field) {
    gas_sim_results *results = field;
    for (size_t i = 0; i < gasi_item_count(list) && !reading->problems.count; i++) {
        const gasi_yaml *node = gasi_item_at(list, i);
        gasi_sim_entry entry = {.key = {.owner = "", .name = ""}};
        get(reading, node, "subject", read_subject, &entry.key.subject);
        get(reading, node, "owner", read_label, (void *)&entry.key.owner);
        get(reading, node, "name", read_label, (void *)&entry.key.name);
        get(reading, node, "measure", read_measure, &entry.key.measure);
        get(reading, node, "tally", read_tally, &entry.tally);
        if (reading->problems.count) return;
        const gasi_sim_entry *before = results->entries.items;
        if (!is_possible(&entry, results->runs))
            gasi_complain(reading, node, GAS_ERROR_INVALID, "no runs could give this tally");
        else if (i && gasi_compare_keys(&before[i - 1].key, &entry.key) >= 0)
            gasi_complain(reading, node, GAS_ERROR_INVALID,
                          "the statistic is repeated, or out of order");
        else if (!gasi_add_entry(results, entry.key, &entry.tally))
            gasi_out_of_memory(reading);
    }
}

static void read_seeds(gasi_reading *reading, const gasi_yaml *list, void *field) {
    gas_sim_results *results = field;
    gasi_seeds seeds = {0};
    for (size_t i = 0; i < gasi_item_count(list) && !reading->problems.count; i++) {
        const gasi_yaml *node = gasi_item_at(list, i);
        const uint64_t before = seeds.last;
        get(reading, node, "first", read_whole, &seeds.first);
        get(reading, node, "last", read_whole, &seeds.last);
        if (reading->problems.count) return;
        if (seeds.last < seeds.first || (i && seeds.first <= before) ||
            seeds.last - seeds.first >= GAS_MAX_SIM_RUNS - results->runs)
            gasi_complain(reading, node, GAS_ERROR_INVALID,
                          "the seeds must rise, and be no more than 10^15");
        else if (!gasi_add_seeds(results, seeds))
            gasi_out_of_memory(reading);
        results->runs += seeds.last - seeds.first + 1;
    }
    if (!gasi_item_count(list))
        gasi_complain(reading, list, GAS_ERROR_INVALID, "there are no seeds");
}

static void read_results(gasi_reading *reading, const gasi_yaml *root, gas_sim_results *results) {
    const gasi_yaml *format = gasi_member(root, "format");
    if (!format || strcmp(format->text, GASI_SIM_FORMAT) != 0) {
        gasi_complain(reading, format ? format : root, GAS_ERROR_INVALID,
                      "these are not results that this version of `gaskit sim --json` writes");
        return;
    }
    get(reading, root, "fingerprint", read_fingerprint, &results->fingerprint);
    get(reading, root, "seeds", read_seeds, results);
    get(reading, root, "statistics", read_statistics, results);
    gasi_sort_results(results);
}

gas_sim_results *gas_sim_from_json(const void *bytes, size_t length, const char *name,
                                   const gas_allocator *allocator, gas_error *error) {
    if (length && !bytes) {
        gasi_set_error(error, GAS_ERROR_NULL, "the bytes are null");
        return NULL;
    }
    gas_sim_results *results =
        gasi_results_create(allocator ? *allocator : (gas_allocator){0}, error);
    if (!results) return NULL;
    gasi_reading reading = {.memory.allocator = results->memory.allocator,
                            .arena.memory = &reading.memory};
    gasi_slice text;
    name = name ? name : "results";
    const gasi_yaml *root =
        gasi_decode_text(&reading.arena, (gasi_slice){bytes ? bytes : "", length}, name, &text,
                         &reading.problems)
            ? gasi_parse_json(&reading.arena, text, name, &reading.problems)
            : NULL;
    if (root) read_results(&reading, root, results);
    gasi_arena_free(&reading.arena);
    if (gasi_problems_end(&reading.problems) == GAS_OK) return results;
    if (error) *error = reading.problems.error;
    gas_sim_results_destroy(results);
    return NULL;
}
