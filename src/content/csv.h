/* Rows of cells, as spreadsheets save them. */
#ifndef GASI_CONTENT_CSV_H
#define GASI_CONTENT_CSV_H

#include "content/loader.h"

typedef struct gasi_csv {
    gasi_reading *reading;
    const char *file;
    const char *at;
    uint32_t line;
    char delimiter;
    bool quiet;       /* Only a guess at the delimiter is being tried. */
    gasi_array cells; /* Of the last row, as nodes, without the empty ones at its end. */
} gasi_csv;

/* Passes over empty rows. False at the end. */
bool gasi_csv_next(gasi_csv *csv);
/* An empty one past the end of the row. It lasts until the next row. */
const gasi_yaml *gasi_cell(const gasi_csv *csv, size_t index);
void gasi_csv_free(gasi_csv *csv);

/* Which decimal marks a table's numbers have shown that they use. */
typedef struct gasi_marks {
    bool point;
    bool comma;
} gasi_marks;

typedef enum gasi_cell_number {
    GASI_NOT_A_NUMBER,
    GASI_A_NUMBER,
    GASI_AMBIGUOUS_NUMBER
} gasi_cell_number;

/* Takes either decimal mark, and marks of thousands. `marks` settles such numbers as 1,500, and
 * learns from the others. */
gasi_cell_number gasi_read_cell(const char *text, char delimiter, gasi_marks *marks,
                                double *number);

#endif
