#include "interface/figures.h"

#include <math.h>

static bool take_sign(gasi_slice *text, char first, char last) {
    if (!text->length || *text->text < first || *text->text > last) return false;
    *text = (gasi_slice){text->text + 1, text->length - 1};
    return true;
}

bool gasi_read_figure_style(gasi_slice text, gasi_figure_style *style) {
    text = gasi_trim(text);
    if (!text.length) return false;
    style->has_plus = take_sign(&text, '+', '+');
    style->has_decimals = take_sign(&text, '0', '0' + GASI_MOST_DECIMALS);
    style->decimals = style->has_decimals ? (unsigned)(text.text[-1] - '0') : 0;
    style->is_percentage = take_sign(&text, '%', '%');
    return !text.length;
}

static const double POWERS_OF_TEN[GASI_MOST_DECIMALS + 1] = {1, 10, 100, 1e3, 1e4, 1e5, 1e6};

/* A size in units of its last decimal. */
typedef struct rounded {
    uint64_t units;
    unsigned decimals;
} rounded;

/* Below this a size fits in `units`, with any decimals. */
#define TOO_LARGE_TO_ROUND 1e13

static rounded round_size(double size, gasi_figure_style style) {
    unsigned decimals = style.decimals;
    while (!style.has_decimals && decimals < GASI_MOST_DECIMALS &&
           size * POWERS_OF_TEN[decimals] < 100)
        decimals++;
    /* A half goes up, even one that binary fractions have left a hair short. */
    rounded figure = {(uint64_t)(size * POWERS_OF_TEN[decimals] + 0.500000001), decimals};
    while (!style.has_decimals && figure.decimals && figure.units % 10 == 0)
        figure = (rounded){figure.units / 10, figure.decimals - 1};
    return figure;
}

static void write_rounded(gasi_writer *writer, rounded figure, const char *decimal_mark) {
    const uint64_t one = (uint64_t)POWERS_OF_TEN[figure.decimals];
    const uint64_t whole = figure.units / one;
    gasi_write(writer, "%s", gasi_format_number((double)whole, 15).text);
    /* Adding `one` keeps the fraction's leading zeroes. */
    if (figure.decimals)
        gasi_write(writer, "%s%s", decimal_mark,
                   &gasi_format_number((double)(one + figure.units % one), 12).text[1]);
}

void gasi_write_figure(gasi_writer *writer, double value, gasi_figure_style style,
                       const char *decimal_mark) {
    const double size = fabs(value) * (style.is_percentage ? 100 : 1);
    const bool is_large = size >= TOO_LARGE_TO_ROUND;
    if (isnan(value)) {
        gasi_write(writer, "?");
    } else {
        const rounded figure = is_large ? (rounded){1, 0} : round_size(size, style);
        if (value < 0 && figure.units)
            gasi_write(writer, "-");
        else if (style.has_plus)
            gasi_write(writer, "+");
        if (is_large)
            gasi_write(writer, "%s",
                       isinf(size) ? "\xE2\x88\x9E" : gasi_format_number(size, 15).text);
        else
            write_rounded(writer, figure, decimal_mark);
    }
    if (style.is_percentage) gasi_write(writer, "%%");
}
