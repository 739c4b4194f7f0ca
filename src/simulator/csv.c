/* Results for a spreadsheet: a row for each statistic. */
#include "simulator/results.h"

#include <math.h>

static bool starts_formula(const char *text) {
    static const char *const STARTS[] = {"=", "+", "-", "@", "\t", "\r",
                                         /* The full-width forms of the first four. */
                                         "\xEF\xBC\x9D", "\xEF\xBC\x8B", "\xEF\xBC\x8D",
                                         "\xEF\xBC\xA0"};
    text += strspn(text, " ");
    for (size_t i = 0; i < GASI_COUNT(STARTS); i++)
        if (strncmp(text, STARTS[i], strlen(STARTS[i])) == 0) return true;
    return false;
}

/* Whether a spreadsheet would take it for a formula, a number, a date or a truth value, as it does
 * even inside quotes, or would take its own apostrophe for the mark of text. */
static bool is_misread(const char *name) {
    const bool is_numeric =
        strpbrk(name, "0123456789") && !name[strspn(name, "0123456789.,-+/:%$()eE ")];
    return starts_formula(name) || is_numeric || name[0] == '\'' ||
           gasi_slice_is(gasi_slice_of(name), "true") ||
           gasi_slice_is(gasi_slice_of(name), "false");
}

/* Where decimal commas are the custom, a spreadsheet splits rows on semicolons. The quotes do not
 * then start a cell, so they protect nothing, and what follows a semicolon starts one. */
static void append_number(gasi_buffer *text, double number) {
    /* Adding zero turns -0 into 0. */
    gasi_append_text(text, isfinite(number) ? GASI_NUMBER(number + 0.0) : "null");
}

static void append_name(gasi_buffer *text, const char *name) {
    gasi_append_text(text, is_misread(name) ? ",\"'" : ",\"");
    for (; *name; name++) {
        if (*name == '"') gasi_append_text(text, "\"");
        gasi_append(text, name, 1);
        if (*name == ';' && starts_formula(name + 1)) gasi_append_text(text, "'");
    }
    gasi_append_text(text, "\"");
}

static void append_row(gasi_buffer *text, const gas_statistic *row) {
    const double numbers[] = {row->mean,      row->low,   row->high,
                              row->deviation, row->least, row->most};
    const uint64_t seeds[] = {row->least_seed, row->most_seed};
    gasi_append_text(text, gas_sim_subject_name(row->subject));
    append_name(text, row->owner);
    append_name(text, row->name);
    gasi_append_text(text, ",");
    gasi_append_text(text, gas_sim_measure_name(row->measure));
    gasi_append_text(text, ",");
    gasi_append_count(text, row->count);
    for (size_t i = 0; i < GASI_COUNT(numbers); i++) {
        gasi_append_text(text, ",");
        if (!isnan(numbers[i])) append_number(text, numbers[i]);
    }
    for (size_t i = 0; i < GASI_COUNT(seeds); i++) {
        gasi_append_text(text, ",");
        if (gasi_is_time(row->measure) && row->count) gasi_append_count(text, seeds[i]);
    }
    gasi_append_text(text, "\n");
}

static bool is_ascii(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return !*text;
}

void gasi_write_sim_csv(gasi_buffer *text, const gas_sim_results *results) {
    gas_statistic row;
    bool plain = true;
    for (size_t i = 0; plain && gas_sim_read(results, i, &row); i++)
        plain = is_ascii(row.owner) && is_ascii(row.name);
    /* Excel reads UTF-8 only after this mark. */
    if (!plain) gasi_append_text(text, "\xEF\xBB\xBF");
    gasi_append_text(text, "subject,owner,name,measure,count,mean,low,high,deviation,least,most,"
                           "least_seed,most_seed\n");
    for (size_t i = 0; gas_sim_read(results, i, &row); i++)
        append_row(text, &row);
}
