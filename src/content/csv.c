#include "content/csv.h"

#include "core/numbers.h"

/* Spreadsheets leave no-break spaces too. */
static gasi_slice trim(gasi_slice text) {
    for (size_t before = SIZE_MAX; text.length < before;) {
        before = text.length;
        text = gasi_trim(text);
        if (text.length >= 2 && memcmp(text.text, "\xC2\xA0", 2) == 0)
            text = (gasi_slice){text.text + 2, text.length - 2};
        if (gasi_ends_with(text, "\xC2\xA0")) text.length -= 2;
    }
    return text;
}

/* Where the cell's closing quote is, or NULL. */
static const char *closing_quote(const char *at) {
    for (at = strchr(at + 1, '"'); at && at[1] == '"';)
        at = strchr(at + 2, '"');
    return at;
}

static bool read_cell(gasi_csv *csv, gasi_yaml *cell, uint32_t *column) {
    const char stops[] = {csv->delimiter, '\n', '\0'};
    const char *start = csv->at;
    const char *quote = start + strspn(start, " ");
    const char *close = *quote == '"' ? closing_quote(quote) : NULL;
    *cell =
        (gasi_yaml){.type = GASI_SCALAR, .line = csv->line, .column = *column, .file = csv->file};
    /* A stray quote would otherwise swallow the rows up to the next one. */
    if (close && memchr(quote, '\n', (size_t)(close - quote)) &&
        !strchr(stops, close[1 + strspn(close + 1, " ")]))
        close = NULL;
    if (*quote == '"' && !close) {
        if (!csv->quiet)
            gasi_complain(csv->reading, cell, GAS_ERROR_SYNTAX,
                          "the quote that opens here never closes");
        return false;
    }
    const char *rest = close ? close + 1 : start;
    csv->at = rest + strcspn(rest, stops);
    char *text = gasi_take(csv->reading, (size_t)(csv->at - start) + 1, 1);
    if (!text) return false;
    size_t length = 0;
    for (const char *in = close ? quote + 1 : start; in < csv->at; in++) {
        if (in != close) text[length++] = *in;
        if (close && in < close && *in == '"') in++;
        if (*in != '\n') continue;
        csv->line++;
        start = in + 1;
        *column = 1;
    }
    *column += (uint32_t)gasi_count_characters((gasi_slice){start, (size_t)(csv->at - start)}) + 1;
    const gasi_slice trimmed = trim((gasi_slice){text, length});
    text[trimmed.text - text + (ptrdiff_t)trimmed.length] = '\0';
    cell->text = trimmed.text;
    cell->count = (uint32_t)trimmed.length;
    return true;
}

bool gasi_csv_next(gasi_csv *csv) {
    csv->cells.count = 0;
    while (*csv->at && !csv->cells.count) {
        size_t used = 0;
        uint32_t column = 1;
        csv->line++;
        for (bool more = true; more;) {
            gasi_yaml *cell = gasi_array_push(&csv->reading->memory, &csv->cells, sizeof *cell);
            if (!cell) return gasi_out_of_memory(csv->reading);
            if (!read_cell(csv, cell, &column)) return false;
            if (cell->count) used = csv->cells.count;
            more = *csv->at == csv->delimiter;
            csv->at += *csv->at != '\0';
        }
        csv->cells.count = used;
    }
    return csv->cells.count;
}

const gasi_yaml *gasi_cell(const gasi_csv *csv, size_t index) {
    static const gasi_yaml EMPTY = {.type = GASI_SCALAR, .text = ""};
    return index < csv->cells.count ? (const gasi_yaml *)csv->cells.items + index : &EMPTY;
}

void gasi_csv_free(gasi_csv *csv) {
    gasi_array_free(&csv->reading->memory, &csv->cells, sizeof(gasi_yaml));
}

/* ---- Numbers ---- */

static size_t group_mark_length(const char *at, char mark) {
    if (*at == mark || *at == ' ' || *at == '\'') return 1;
    return strncmp(at, "\xC2\xA0", 2) == 0 ? 2 : strncmp(at, "\xE2\x80\xAF", 3) == 0 ? 3 : 0;
}

/* Reads it as having this decimal mark, and the other mark or spaces between thousands. */
static bool read_with(const char *text, char decimal, double *number) {
    static const char DIGITS[] = "0123456789";
    char plain[128];
    gasi_writer writer = gasi_writer_on(plain, sizeof plain);
    const size_t sign = strncmp(text, "\xE2\x88\x92", 3) == 0 ? 3 : *text == '-' || *text == '+';
    gasi_write(&writer, "%s", sign && *text != '+' ? "-" : "");
    text += sign;
    const size_t lead = strspn(text, DIGITS);
    const bool may_group = lead && lead <= 3 && *text != '0';
    gasi_write(&writer, "%.*s", (int)lead, text);
    text += lead;
    for (size_t mark; may_group && (mark = group_mark_length(text, decimal == '.' ? ',' : '.')) &&
                      strspn(text + mark, DIGITS) == 3;
         text += mark + 3)
        gasi_write(&writer, "%.3s", text + mark);
    if (*text == '.' && decimal != '.') return false;
    gasi_write(&writer, "%s%s", *text == decimal ? "." : "", text + (*text == decimal));
    return writer.length < sizeof plain && gasi_parse_number(gasi_slice_of(plain), number);
}

gasi_cell_number gasi_read_cell(const char *text, char delimiter, gasi_marks *marks,
                                double *number) {
    double with_comma;
    const bool as_point = read_with(text, '.', number);
    const bool as_comma = read_with(text, ',', &with_comma);
    if (!as_point && !as_comma) return GASI_NOT_A_NUMBER;
    marks->point = marks->point || !as_comma;
    marks->comma = marks->comma || !as_point;
    if (!as_point) *number = with_comma;
    if (!as_point || !as_comma || *number == with_comma) return GASI_A_NUMBER;
    /* Its mark is the decimal one if the other numbers show that or, where they show nothing, if
     * the delimiter does: semicolons come from the places that write decimal commas. Only "1,500"
     * between commas, among decimal points, is taken as thousands. */
    const bool has_comma = strchr(text, ',');
    const bool shown = has_comma ? marks->comma : marks->point;
    if (has_comma ? marks->point : marks->comma)
        return has_comma && !shown && delimiter == ',' ? GASI_A_NUMBER : GASI_AMBIGUOUS_NUMBER;
    if (has_comma) *number = with_comma;
    return shown || has_comma == (delimiter == ';') ? GASI_A_NUMBER : GASI_AMBIGUOUS_NUMBER;
}
