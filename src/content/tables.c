/* Tables of tags, curves and attributes. The header tells which it is. */
#include "content/csv.h"
#include "content/reader.h"
#include "core/numbers.h"

#include <math.h>

enum { MOST_TITLE_ROWS = 20, NONE = -1 };

typedef enum table_kind { NO_TABLE, CURVES, CONSTANTS, TAGS, ATTRIBUTES } table_kind;

typedef struct header {
    table_kind kind;
    size_t first; /* The column of the rows' names. */
    size_t width;
    ptrdiff_t value; /* The column Tag, BaseValue, or of the constants. */
    ptrdiff_t comment;
    gasi_yaml doubt; /* A cell that is no number, in a row above that is as wide as a header. */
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

/* What tools write above the rows' names. */
static bool is_corner(const char *text) {
    return !*text || strcmp(text, "---") == 0 || is_heading(text, "Name") ||
           is_heading(text, "RowName");
}

/* Whether what looks like the header of curves with one key could be a row, as RunSpeed,600. */
static bool could_be_a_constant(const gasi_csv *csv, const header *found) {
    return found->kind == CURVES && found->width == found->first + 2 &&
           !is_corner(gasi_cell(csv, found->first)->text);
}

/* The first row of text that is as wide as any above the numbers. */
typedef struct headings {
    const char *at;
    uint32_t line_before;
    size_t width;
} headings;

static header go_back_to_constants(gasi_csv *csv, const headings *above) {
    csv->at = above->at;
    csv->line = above->line_before;
    if (!gasi_csv_next(csv)) return (header){.kind = NO_TABLE};
    return (header){.kind = CONSTANTS,
                    .first = above->width - 2,
                    .width = above->width,
                    .value = (ptrdiff_t)above->width - 1};
}

/* Leaves the reader on the header. */
static header find_header(gasi_csv *csv) {
    gasi_yaml doubt = {.text = NULL};
    headings above = {.width = 1};
    size_t widest = 1;
    for (size_t rows = 0; rows <= MOST_TITLE_ROWS; rows++) {
        const headings here = {csv->at, csv->line, 0};
        if (!gasi_csv_next(csv)) break;
        header found = header_of(csv);
        if (above.width == found.width && could_be_a_constant(csv, &found))
            return go_back_to_constants(csv, &above);
        if (found.kind == CURVES && widest >= found.width) found.doubt = doubt;
        if (found.kind) return found;
        if (found.width > above.width) above = (headings){here.at, here.line_before, found.width};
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
    if (t->header.kind == CURVES) return index > t->header.first;
    return t->header.kind != TAGS && (ptrdiff_t)index == t->header.value;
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

static bool number_in(table *t, const gasi_yaml *cell, double *number) {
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

static void define_curve(gasi_loader *loader, const gasi_yaml *row, const gas_curve_key *keys,
                         size_t count, gas_interpolation interpolation) {
    const char *name = gasi_declared_name(&loader->reading, row, GASI_ROW_NAME);
    if (!name) return;
    gasi_note_place(loader, GAS_KIND_CURVE, name, row, row, false);
    gas_define_curve(loader->defs,
                     &(gas_curve_desc){name, {keys, count, sizeof *keys}, interpolation});
}

/* A constant is a curve with one key. */
static void define_constant(gasi_loader *loader, const gasi_yaml *row, double value) {
    define_curve(loader, row, &(gas_curve_key){0, value}, 1, GAS_LINEAR);
}

/* A misspelt BaseValue would make curves of what were meant as attributes. */
static bool check_heading_of_constants(gasi_reading *reading, const gasi_yaml *heading) {
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(heading->text));
    gasi_nearest_offer(&nearest, "BaseValue");
    return !nearest.best ||
           gasi_complain(reading, heading, GAS_ERROR_UNKNOWN_NAME,
                         "a column named '%s' would hold constants, not attributes%s",
                         heading->text, gasi_nearest_hint(&nearest).text);
}

static void define_tag(gasi_loader *loader, const gasi_yaml *tag, const char *comment) {
    loader->current = tag;
    const char *name = gasi_declared_name(&loader->reading, tag, GASI_QUOTED_ITEM);
    if (name) gas_tag_table_add(gas_defs_tags(loader->defs), name, comment);
}

/* `xs` has a key for each column, or NaN where the header has none. */
static void read_curve_row(table *t, const gasi_yaml *row, const double *xs, gas_curve_key *keys) {
    size_t count = 0;
    for (size_t i = t->header.first + 1; i < t->csv.cells.count; i++) {
        const gasi_yaml *cell = gasi_cell(&t->csv, i);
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

/* A row of attributes or of constants. */
static void read_single_value(table *t, const gasi_yaml *row) {
    gasi_reading *reading = &t->loader->reading;
    const gasi_yaml *cell = gasi_cell(&t->csv, (size_t)t->header.value);
    const bool is_constant = t->header.kind == CONSTANTS;
    if (t->csv.cells.count > t->header.width) {
        gasi_complain(
            reading, row, GAS_ERROR_INVALID,
            "the row is longer than the header; is a decimal comma being taken for a delimiter?");
        return;
    }
    if (!cell->count) {
        gasi_complain(reading, row, GAS_ERROR_INVALID, "the row has no %s",
                      is_constant ? "value" : "BaseValue");
        return;
    }
    double value;
    if (!number_in(t, cell, &value)) return;
    if (is_constant)
        define_constant(t->loader, row, value);
    else
        gasi_set_table_base(t->loader, row, value);
}

static void read_row(table *t, const double *xs, gas_curve_key *keys) {
    gasi_reading *reading = &t->loader->reading;
    const gasi_csv *csv = &t->csv;
    const size_t named = t->header.kind == TAGS ? (size_t)t->header.value : t->header.first;
    gasi_yaml *row = gasi_take(reading, 1, sizeof *row);
    if (!row) return;
    *row = *gasi_cell(csv, named);
    if (!row->count)
        gasi_complain(reading, gasi_cell(csv, 0), GAS_ERROR_INVALID, "the row has no %s",
                      t->header.kind == TAGS ? "tag" : "name");
    else if (t->header.kind == CURVES)
        read_curve_row(t, row, xs, keys);
    else if (t->header.kind == TAGS)
        define_tag(t->loader, row,
                   t->header.comment == NONE ? NULL
                                             : gasi_cell(csv, (size_t)t->header.comment)->text);
    else
        read_single_value(t, row);
}

/* Tables that are joined end to end repeat their header. */
static bool repeats_header(const table *t, const gasi_yaml *cells) {
    for (size_t i = 0; i < t->header.width; i++)
        if (strcmp(gasi_cell(&t->csv, i)->text, cells[i].text) != 0) return false;
    return t->csv.cells.count == t->header.width;
}

/* Keys usually start at 0 or 1. The table may be one of constants that has lost its header. */
static void warn_of_missing_header(table *t, double only_key) {
    const gasi_yaml *corner = gasi_cell(&t->csv, t->header.first);
    if (only_key != 0 && only_key != 1)
        gasi_warn(&t->loader->reading, corner,
                  "this row is taken for the header; if %s is a constant, put Name,Value above it",
                  gasi_describe(corner).text);
}

static void read_rows(table *t) {
    gasi_reading *reading = &t->loader->reading;
    const size_t width = t->header.width;
    double *xs = gasi_take(reading, width, sizeof *xs);
    gas_curve_key *keys = gasi_take(reading, width, sizeof *keys);
    gasi_yaml *cells = gasi_take(reading, width, sizeof *cells);
    if (!xs || !keys || !cells) return;
    const size_t before = reading->problems.count;
    for (size_t i = 0; i < width; i++) {
        cells[i] = *gasi_cell(&t->csv, i);
        xs[i] = NAN;
        if (t->header.kind == CURVES && i > t->header.first && cells[i].count)
            number_in(t, &cells[i], &xs[i]);
    }
    if (t->header.kind == CONSTANTS) check_heading_of_constants(reading, &cells[width - 1]);
    if (reading->problems.count > before) return;
    if (could_be_a_constant(&t->csv, &t->header)) warn_of_missing_header(t, xs[width - 1]);
    while (!reading->stopped && gasi_csv_next(&t->csv)) {
        const gasi_yaml *name = gasi_cell(&t->csv, t->header.first);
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
                      "a curve table's keys are plain numbers, not %s; a title is one cell, and "
                      "a table of constants has just two columns",
                      gasi_describe(&t.header.doubt).text);
    } else if (t.header.kind) {
        if (t.header.kind != TAGS) learn_marks(&t, start);
        read_rows(&t);
    } else {
        gasi_complain(
            &loader->reading, &(gasi_yaml){.file = file}, GAS_ERROR_INVALID,
            "it has no header: expected a column Tag, a column BaseValue, Name and Value, "
            "or a corner cell and then numbers, with commas, semicolons or tabs between");
    }
    gasi_csv_free(&t.csv);
}

/* ---- The same tables as Unreal exports them to JSON: a list of maps ---- */

static void read_json_curve(gasi_loader *loader, const gasi_yaml *row, const gasi_yaml *name,
                            gas_interpolation interpolation) {
    gas_curve_key *keys = gasi_take(&loader->reading, row->count, sizeof *keys);
    size_t count = 0;
    for (size_t i = 0; keys && i < row->count; i++) {
        const gasi_yaml *key = gasi_key_at(row, i);
        if (gasi_value_at(row, i) == name || gasi_value_at(row, i)->type == GASI_NULL) continue;
        if (gasi_parse_number(gasi_trim(gasi_slice_of(key->text)), &keys[count].x))
            keys[count++].y = gasi_read_number(&loader->reading, gasi_value_at(row, i));
        else
            gasi_complain(&loader->reading, key, GAS_ERROR_INVALID,
                          "a curve's keys are Name and numbers, not '%.*s'",
                          GASI_SHOW(gasi_slice_of(key->text)));
    }
    if (keys) define_curve(loader, name, keys, count, interpolation);
}

static const gasi_yaml *json_column(const gasi_yaml *row, const char *name) {
    for (size_t i = 0; row->type == GASI_MAP && i < row->count; i++)
        if (is_heading(gasi_key_at(row, i)->text, name)) return gasi_value_at(row, i);
    return NULL;
}

/* Says whether the row is that of a constant: a name, and one column that is not a curve's key. */
static bool read_json_constant(gasi_loader *loader, const gasi_yaml *row, const gasi_yaml *name) {
    if (row->count != 2) return false;
    const size_t column = gasi_value_at(row, 0) == name ? 1 : 0;
    const gasi_yaml *heading = gasi_key_at(row, column);
    double number;
    if (gasi_parse_number(gasi_trim(gasi_slice_of(heading->text)), &number)) return false;
    number = gasi_read_number(&loader->reading, gasi_value_at(row, column));
    if (check_heading_of_constants(&loader->reading, heading))
        define_constant(loader, name, number);
    return true;
}

void gasi_read_json_table(gasi_loader *loader, const gasi_yaml *root,
                          gas_interpolation interpolation) {
    for (size_t i = 0; i < root->count && !loader->reading.stopped; i++) {
        const gasi_yaml *row = root->items[i];
        const gasi_yaml *name = json_column(row, "Name");
        const gasi_yaml *comment = json_column(row, "DevComment");
        const gasi_yaml *base = json_column(row, "BaseValue");
        /* A table of attributes may have other columns, which are ignored. */
        const gasi_yaml *tag = base ? gasi_member(row, "Tag") : json_column(row, "Tag");
        if (tag) {
            define_tag(loader, tag, comment && comment->type == GASI_SCALAR ? comment->text : NULL);
        } else if (!name) {
            gasi_complain(&loader->reading, row, GAS_ERROR_INVALID,
                          "a file that is a list is a table, whose rows are maps with a Name; a "
                          "content file is a map");
        } else if (base) {
            const double value = gasi_read_number(&loader->reading, base);
            gasi_set_table_base(loader, name, value);
        } else if (!read_json_constant(loader, row, name)) {
            read_json_curve(loader, row, name, interpolation);
        }
    }
}
