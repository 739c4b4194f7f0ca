/* Tables of tags, curves and attributes. The header tells which it is. */
#include "content/csv.h"
#include "content/values.h"
#include "core/numbers.h"

#include <math.h>

enum { MOST_TITLE_ROWS = 20, NONE = -1 };

typedef enum table_kind { NO_TABLE, CURVES, TAGS, ATTRIBUTES } table_kind;

typedef struct header {
    table_kind kind;
    size_t first; /* The column of the rows' names. */
    size_t width;
    ptrdiff_t value; /* The column Tag, or BaseValue. */
    ptrdiff_t comment;
    gasi_node doubt; /* A cell that is no number, in a row above that is as wide as a header. */
} header;

typedef struct table {
    gasi_loader *loader;
    gasi_csv csv;
    header header;
    gasi_marks marks;
    gas_interpolation interpolation;
} table;

/* "Base value" is BaseValue. */
static bool is_heading(const char *text, const char *name) {
    for (; *text; text++)
        if (*text != ' ' && *text != '_' && gasi_fold(*text) != gasi_fold(*name++)) return false;
    return !*name;
}

static ptrdiff_t column_named(const gasi_csv *csv, const char *name) {
    for (size_t i = 0; i < csv->cells.count; i++)
        if (is_heading(gasi_cell(csv, i)->text, name)) return (ptrdiff_t)i;
    return NONE;
}

static bool looks_numeric(const gasi_csv *csv, size_t index) {
    double number;
    return gasi_read_cell(gasi_cell(csv, index)->text, csv->delimiter, &(gasi_marks){0}, &number) !=
           GASI_NOT_A_NUMBER;
}

static header header_of(const gasi_csv *csv) {
    header found = {.width = csv->cells.count,
                    .value = column_named(csv, "Tag"),
                    .comment = column_named(csv, "DevComment")};
    while (!gasi_cell(csv, found.first)->count)
        found.first++;
    /* Its corner may be empty, or a number. */
    if (found.first && (looks_numeric(csv, found.first) ||
                        column_named(csv, "BaseValue") == (ptrdiff_t)found.first))
        found.first--;
    if (found.value != NONE &&
        (found.width == found.first + 1 || !looks_numeric(csv, found.width - 1))) {
        found.kind = TAGS;
    } else if ((found.value = column_named(csv, "BaseValue")) != NONE) {
        found.kind = ATTRIBUTES;
        if (column_named(csv, "Name") != NONE) found.first = (size_t)column_named(csv, "Name");
    } else if (found.width > found.first + 1 && looks_numeric(csv, found.first + 1)) {
        found.kind = CURVES;
    }
    return found;
}

/* Leaves the reader on the header. */
static header find_header(gasi_csv *csv) {
    gasi_node doubt = {.text = NULL};
    size_t widest = 1;
    for (size_t rows = 0; rows <= MOST_TITLE_ROWS && gasi_csv_next(csv); rows++) {
        header found = header_of(csv);
        if (found.kind == CURVES && widest >= found.width) found.doubt = doubt;
        if (found.kind) return found;
        if (found.width <= widest || found.width == found.first + 1) continue;
        widest = found.width;
        doubt = *gasi_cell(csv, found.first + 1);
    }
    return (header){.kind = NO_TABLE};
}

/* The one that gives the widest header. A comma is tried last, since it can be part of a number. */
static char guess_delimiter(gasi_csv start) {
    char best = ',';
    size_t best_width = 0;
    for (const char *delimiter = "\t;,"; *delimiter; delimiter++) {
        gasi_csv trial = start;
        trial.delimiter = *delimiter;
        trial.quiet = true;
        const header found = find_header(&trial);
        size_t width = found.kind ? found.width : 0;
        for (size_t i = found.first + 1; found.kind == CURVES && i < found.width; i++)
            if (gasi_cell(&trial, i)->count && !looks_numeric(&trial, i)) width = 1;
        if (width > best_width) best = *delimiter;
        if (width > best_width) best_width = width;
        gasi_csv_free(&trial);
    }
    return best;
}

static bool is_numeric_column(const table *t, size_t index) {
    return t->header.kind == CURVES
               ? index > t->header.first
               : t->header.kind == ATTRIBUTES && (ptrdiff_t)index == t->header.value;
}

static void learn_marks(table *t, gasi_csv trial) {
    trial.quiet = true;
    find_header(&trial);
    do {
        double number;
        for (size_t i = 0; i < trial.cells.count; i++)
            if (is_numeric_column(t, i))
                gasi_read_cell(gasi_cell(&trial, i)->text, trial.delimiter, &t->marks, &number);
    } while (gasi_csv_next(&trial));
    gasi_csv_free(&trial);
}

static bool number_in(table *t, const gasi_node *cell, double *number) {
    const gasi_cell_number verdict =
        gasi_read_cell(cell->text, t->csv.delimiter, &t->marks, number);
    if (verdict == GASI_AMBIGUOUS_NUMBER)
        gasi_complain(&t->loader->reading, cell, GAS_ERROR_INVALID,
                      "'%s' could have a decimal mark or a mark of thousands; save the numbers "
                      "without thousands marks, and with a digit more or less after a decimal mark",
                      cell->text);
    if (verdict == GASI_NOT_A_NUMBER)
        gasi_complain(&t->loader->reading, cell, GAS_ERROR_INVALID,
                      "expected a plain number, not %s", gasi_describe(cell).text);
    return verdict == GASI_A_NUMBER;
}

static void define_curve(gasi_loader *loader, const gasi_node *row, const gas_curve_key *keys,
                         size_t count, gas_interpolation interpolation) {
    const char *name;
    gasi_read_name(&loader->reading, row, (void *)&name);
    if (!name) return;
    gasi_note_place(loader, GAS_KIND_CURVE, name, row, row);
    gas_define_curve(loader->defs,
                     &(gas_curve_desc){name, {keys, count, sizeof *keys}, interpolation});
}

static void define_tag(gasi_loader *loader, const gasi_node *tag, const char *comment) {
    const char *name;
    loader->current = tag;
    gasi_read_name(&loader->reading, tag, (void *)&name);
    if (name) gas_tag_table_add(gas_defs_tags(loader->defs), name, comment);
}

/* `xs` has a key for each column, or NaN where the header has none. */
static void read_curve_row(table *t, const gasi_node *row, const double *xs, gas_curve_key *keys) {
    size_t count = 0;
    for (size_t i = t->header.first + 1; i < t->csv.cells.count; i++) {
        const gasi_node *cell = gasi_cell(&t->csv, i);
        if (!cell->count) continue;
        if (i >= t->header.width || isnan(xs[i])) {
            gasi_complain(&t->loader->reading, cell, GAS_ERROR_INVALID,
                          "this value has no key above it; is a title being taken for the header, "
                          "or a decimal comma for a delimiter?");
            break;
        }
        keys[count].x = xs[i];
        if (!number_in(t, cell, &keys[count++].y)) keys[count - 1].y = 0;
    }
    if (count)
        define_curve(t->loader, row, keys, count, t->interpolation);
    else if (t->csv.cells.count == t->header.first + 1)
        gasi_warn(&t->loader->reading, row, "row %s has no values, so it is no curve",
                  gasi_describe(row).text);
}

static void read_row(table *t, const double *xs, gas_curve_key *keys) {
    gasi_reading *reading = &t->loader->reading;
    const gasi_csv *csv = &t->csv;
    const size_t named = t->header.kind == TAGS ? (size_t)t->header.value : t->header.first;
    gasi_node *row = gasi_take(reading, 1, sizeof *row);
    if (!row) return;
    *row = *gasi_cell(csv, named);
    double base;
    if (!row->count)
        gasi_complain(reading, gasi_cell(csv, 0), GAS_ERROR_INVALID, "the row has no %s",
                      t->header.kind == TAGS ? "tag" : "name");
    else if (t->header.kind == CURVES)
        read_curve_row(t, row, xs, keys);
    else if (t->header.kind == TAGS)
        define_tag(t->loader, row,
                   t->header.comment == NONE ? NULL
                                             : gasi_cell(csv, (size_t)t->header.comment)->text);
    else if (csv->cells.count > t->header.width)
        gasi_complain(
            reading, row, GAS_ERROR_INVALID,
            "the row is longer than the header; is a decimal comma being taken for a delimiter?");
    else if (!gasi_cell(csv, (size_t)t->header.value)->count)
        gasi_complain(reading, row, GAS_ERROR_INVALID, "the row has no BaseValue");
    else if (number_in(t, gasi_cell(csv, (size_t)t->header.value), &base))
        gasi_set_table_base(t->loader, row, base);
}

/* Tables that are joined end to end repeat their header. */
static bool repeats_header(const table *t, const gasi_node *cells) {
    for (size_t i = 0; i < t->header.width; i++)
        if (strcmp(gasi_cell(&t->csv, i)->text, cells[i].text) != 0) return false;
    return t->csv.cells.count == t->header.width;
}

static void read_rows(table *t) {
    gasi_reading *reading = &t->loader->reading;
    const size_t width = t->header.width;
    double *xs = gasi_take(reading, width, sizeof *xs);
    gas_curve_key *keys = gasi_take(reading, width, sizeof *keys);
    gasi_node *cells = gasi_take(reading, width, sizeof *cells);
    if (!xs || !keys || !cells) return;
    const size_t before = reading->problems.count;
    for (size_t i = 0; i < width; i++) {
        cells[i] = *gasi_cell(&t->csv, i);
        xs[i] = NAN;
        if (t->header.kind == CURVES && i > t->header.first && cells[i].count)
            number_in(t, &cells[i], &xs[i]);
    }
    if (reading->problems.count > before) return;
    while (!reading->stopped && gasi_csv_next(&t->csv)) {
        const gasi_node *name = gasi_cell(&t->csv, t->header.first);
        if (repeats_header(t, cells)) continue;
        if (t->header.kind == CURVES && name->count &&
            strcmp(name->text, cells[t->header.first].text) == 0)
            gasi_complain(reading, name, GAS_ERROR_INVALID,
                          "this looks like a second header, with other keys; give each table a "
                          "file of its own");
        else
            read_row(t, xs, keys);
    }
}

void gasi_read_csv(gasi_loader *loader, gasi_slice text, const char *file,
                   gas_interpolation interpolation) {
    gasi_csv start = {.reading = &loader->reading, .file = file, .at = text.text};
    /* Excel's own way to name the delimiter. */
    if (strncmp(text.text, "sep=", 4) == 0 && text.length > 5 && text.text[4] != '\n' &&
        text.text[5] == '\n')
        start =
            (gasi_csv){&loader->reading, file, text.text + 6, .line = 1, .delimiter = text.text[4]};
    else
        start.delimiter = guess_delimiter(start);
    table t = {loader, start, .interpolation = interpolation};
    t.header = find_header(&t.csv);
    if (t.header.doubt.text) {
        gasi_complain(&loader->reading, &t.header.doubt, GAS_ERROR_INVALID,
                      "a curve table's keys are plain numbers, not %s; if this row is a title, "
                      "make it one cell",
                      gasi_describe(&t.header.doubt).text);
    } else if (t.header.kind) {
        if (t.header.kind != TAGS) learn_marks(&t, start);
        read_rows(&t);
    } else {
        gasi_complain(&loader->reading, &(gasi_node){.file = file}, GAS_ERROR_INVALID,
                      "it has no header: expected a column Tag, a column BaseValue, or a row of a "
                      "corner cell and then numbers, with commas, semicolons or tabs between");
    }
    gasi_csv_free(&t.csv);
}

/* ---- The same tables as Unreal exports them to JSON: a list of maps ---- */

static void read_json_curve(gasi_loader *loader, const gasi_node *row, const gasi_node *name,
                            gas_interpolation interpolation) {
    gas_curve_key *keys = gasi_take(&loader->reading, row->count, sizeof *keys);
    size_t count = 0;
    for (size_t i = 0; keys && i < row->count; i++) {
        const gasi_node *key = gasi_key_at(row, i);
        if (gasi_value_at(row, i) == name || gasi_value_at(row, i)->type == GASI_NULL) continue;
        if (gasi_parse_number(gasi_trim(gasi_slice_of(key->text)), &keys[count].x))
            gasi_read_number(&loader->reading, gasi_value_at(row, i), &keys[count++].y);
        else
            gasi_complain(&loader->reading, key, GAS_ERROR_INVALID,
                          "a curve's keys are Name and numbers, not '%.*s'",
                          GASI_SHOW(gasi_slice_of(key->text)));
    }
    if (keys) define_curve(loader, name, keys, count, interpolation);
}

void gasi_read_json_table(gasi_loader *loader, const gasi_node *root,
                          gas_interpolation interpolation) {
    for (size_t i = 0; i < root->count && !loader->reading.stopped; i++) {
        const gasi_node *row = root->items[i];
        const gasi_node *name = gasi_member(row, "Name");
        const gasi_node *comment = gasi_member(row, "DevComment");
        double base;
        if (gasi_member(row, "Tag")) {
            define_tag(loader, gasi_member(row, "Tag"),
                       comment && comment->type == GASI_SCALAR ? comment->text : NULL);
        } else if (!name) {
            gasi_complain(&loader->reading, row, GAS_ERROR_INVALID,
                          "a file that is a list is a table, whose rows are maps with a Name; a "
                          "content file is a map");
        } else if (gasi_member(row, "BaseValue")) {
            gasi_read_number(&loader->reading, gasi_member(row, "BaseValue"), &base);
            gasi_set_table_base(loader, name, base);
        } else {
            read_json_curve(loader, row, name, interpolation);
        }
    }
}
