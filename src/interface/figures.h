/* Numbers as a player reads them. */
#ifndef GASI_INTERFACE_FIGURES_H
#define GASI_INTERFACE_FIGURES_H

#include "core/text.h"

enum { GASI_MOST_DECIMALS = 6 };

/* What follows the colon in {slow:+1%}. Zero is the default. */
typedef struct gasi_figure_style {
    bool has_plus;
    bool has_decimals; /* Otherwise it has three significant digits, or all the whole ones. */
    unsigned decimals;
    bool is_percentage;
} gasi_figure_style;

/* False if the text is no style. */
bool gasi_read_figure_style(gasi_slice text, gasi_figure_style *style);
void gasi_write_figure(gasi_writer *writer, double value, gasi_figure_style style,
                       const char *decimal_mark);

#endif
