/* Results for a person: a table for each subject, with a column for each of its measures. */
#include "core/rounding.h"
#include "simulator/results.h"

#include <inttypes.h>
#include <math.h>
#include <utf8proc.h>

enum { NAME_COLUMNS = 2, MEASURES = GAS_SIM_UPTIME + 1, COLUMNS = NAME_COLUMNS + MEASURES };

typedef struct cell {
    char text[GAS_MAX_NAME_BYTES + 1];
} cell;

/* The statistics from `first` up to `end`, which have one subject. */
typedef struct table {
    gasi_buffer *text;
    const gas_sim_results *results;
    gas_sim_subject subject;
    size_t first;
    size_t end;
    size_t widths[COLUMNS];  /* 0 for a column that it does not have. */
    double scales[MEASURES]; /* The largest mean of each. */
} table;

/* A point and a fixed count of decimals, whatever the locale. */
static void write_fixed(gasi_writer *writer, double number, int decimals) {
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    if (!(number >= 0 && number < 1e12)) {
        gasi_write(writer, "%s", gasi_format_number(number, 4).text);
        return;
    }
    const uint64_t scaled = (uint64_t)gasi_nearest_whole(number * (double)unit);
    gasi_write(writer, "%" PRIu64, scaled / unit);
    if (decimals) gasi_write(writer, ".%0*" PRIu64, decimals, scaled % unit);
}

static void write_statistic(gasi_writer *writer, const gas_statistic *statistic, double scale) {
    const bool is_rate = gasi_is_rate(statistic->measure);
    const bool is_share = is_rate || statistic->measure == GAS_SIM_UPTIME;
    const double factor = is_share ? 100 : 1;
    const int decimals = is_share ? 1 : scale >= 10000 ? 0 : scale >= 100 ? 1 : scale >= 1 ? 2 : 4;
    if (!statistic->count ||
        (!is_rate && !gasi_is_time(statistic->measure) && statistic->most == 0)) {
        gasi_write(writer, "-");
        return;
    }
    write_fixed(writer, statistic->mean * factor, decimals);
    gasi_write(writer, "%s", is_share ? "%" : "");
    if (isnan(statistic->low)) return;
    gasi_write(writer, " [");
    write_fixed(writer, statistic->low * factor, decimals);
    gasi_write(writer, ", ");
    write_fixed(writer, statistic->high * factor, decimals);
    gasi_write(writer, "]");
}

static void write_heading(gasi_writer *writer, gas_sim_subject subject, size_t column) {
    static const char *const NAMES[][NAME_COLUMNS] = {
        {"", ""}, {"Team", ""}, {"Actor", ""}, {"Actor", "Ability"}, {"Source", "Effect"}};
    static const char *const HEADINGS[MEASURES] = {
        "Duration (s)", "Draws",        "Time-outs", "Wins",   "Time to kill (s)",
        "Survives",     "Falls at (s)", "Uses",      "Damage", "A second",
        "Taken",        "Healing",      "Uptime"};
    gasi_write(writer, "%s",
               column < NAME_COLUMNS ? NAMES[subject][column] : HEADINGS[column - NAME_COLUMNS]);
}

/* `row` is NULL for the heading. A name may have come from a file, and must not steer a terminal.
 */
static cell cell_of(const table *t, const gasi_sim_key *row, size_t column) {
    cell result;
    gas_statistic statistic;
    gasi_writer writer = gasi_writer_on(result.text, sizeof result.text);
    const gas_sim_measure measure = (gas_sim_measure)(column - NAME_COLUMNS);
    if (!row)
        write_heading(&writer, t->subject, column);
    else if (column < NAME_COLUMNS)
        gasi_write(&writer, "%s",
                   column                       ? row->name
                   : *row->owner || !*row->name ? row->owner
                                                : "(others)");
    else if (gas_sim_read(t->results,
                          gas_sim_find(t->results, t->subject, row->owner, row->name, measure),
                          &statistic))
        write_statistic(&writer, &statistic, t->scales[measure]);
    for (char *c = result.text; *c; c++)
        if ((unsigned char)*c < ' ') *c = '?';
    return result;
}

/* In a terminal's columns: two for a Korean syllable, and none for a combining accent. */
static size_t width_of(const cell *shown) {
    const utf8proc_uint8_t *rest = (const utf8proc_uint8_t *)shown->text;
    size_t width = 0;
    while (*rest) {
        utf8proc_int32_t character;
        const utf8proc_ssize_t length = utf8proc_iterate(rest, -1, &character);
        if (length <= 0) break;
        width += (size_t)utf8proc_charwidth(character);
        rest += length;
    }
    return width;
}

static const gasi_sim_key *key_at(const gas_sim_results *results, size_t index) {
    return &((const gasi_sim_entry *)results->entries.items)[index].key;
}

static bool starts_row(const table *t, size_t index) {
    if (index == t->first) return true;
    gasi_sim_key before = *key_at(t->results, index - 1);
    before.measure = key_at(t->results, index)->measure;
    return gasi_compare_keys(&before, key_at(t->results, index)) != 0;
}

static void widen(table *t, const gasi_sim_key *row, size_t column) {
    const cell shown = cell_of(t, row, column);
    if (width_of(&shown) > t->widths[column]) t->widths[column] = width_of(&shown);
}

/* A column of nothing but zeroes is left out, unless it is a rate. */
static void lay_out(table *t) {
    gas_statistic statistic;
    for (size_t i = t->first; i < t->end && gas_sim_read(t->results, i, &statistic); i++) {
        if (statistic.mean > t->scales[statistic.measure])
            t->scales[statistic.measure] = statistic.mean;
        if (statistic.mean > 0 || gasi_is_rate(statistic.measure) ||
            gasi_is_time(statistic.measure))
            widen(t, NULL, NAME_COLUMNS + statistic.measure);
    }
    for (size_t column = 0; column < COLUMNS; column++) {
        if (column < NAME_COLUMNS) widen(t, NULL, column);
        for (size_t i = t->first; t->widths[column] && i < t->end; i++)
            if (starts_row(t, i)) widen(t, key_at(t->results, i), column);
    }
}

static void append_row(const table *t, const gasi_sim_key *row) {
    size_t owed = 0;
    for (size_t column = 0; column < COLUMNS; column++) {
        if (!t->widths[column]) continue;
        const cell shown = cell_of(t, row, column);
        for (; owed; owed--)
            gasi_append_text(t->text, " ");
        gasi_append_text(t->text, shown.text);
        owed = t->widths[column] - width_of(&shown) + 2;
    }
    gasi_append_text(t->text, "\n");
}

static void append_heading(gasi_buffer *text, const gas_sim_results *results) {
    const gasi_seeds *seeds = results->seeds.items;
    gasi_append_count(text, results->runs);
    gasi_append_text(text, results->runs == 1 ? " run, of seed " : " runs, of seeds ");
    for (size_t i = 0; i < results->seeds.count; i++) {
        gasi_append_text(text, i ? ", " : "");
        gasi_append_count(text, seeds[i].first);
        if (seeds[i].last == seeds[i].first) continue;
        gasi_append_text(text, " to ");
        gasi_append_count(text, seeds[i].last);
    }
    gasi_append_text(text, ". Each figure is a mean, with its 95% interval.\n");
}

static void append_extremes(gasi_buffer *text, const gas_sim_results *results) {
    gas_statistic duration;
    if (!gas_sim_read(results, gas_sim_find(results, GAS_SIM_FIGHT, "", "", GAS_SIM_DURATION),
                      &duration) ||
        !(duration.least < duration.most))
        return;
    cell line;
    gasi_writer writer = gasi_writer_on(line.text, sizeof line.text);
    gasi_write(&writer, "\nThe shortest fight took ");
    write_fixed(&writer, duration.least, 2);
    gasi_write(&writer, " s (seed %" PRIu64 "), and the longest ", duration.least_seed);
    write_fixed(&writer, duration.most, 2);
    gasi_write(&writer, " s (seed %" PRIu64 ").\n", duration.most_seed);
    gasi_append_text(text, line.text);
}

void gasi_write_sim_table(gasi_buffer *text, const gas_sim_results *results) {
    append_heading(text, results);
    for (size_t first = 0; first < results->entries.count;) {
        table t = {text, results, key_at(results, first)->subject, first, .end = first};
        while (t.end < results->entries.count && key_at(results, t.end)->subject == t.subject)
            t.end++;
        lay_out(&t);
        gasi_append_text(text, "\n");
        append_row(&t, NULL);
        for (; first < t.end; first++)
            if (starts_row(&t, first)) append_row(&t, key_at(results, first));
    }
    append_extremes(text, results);
}
