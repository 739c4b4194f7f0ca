/* What writing and reading share about a field: how it lies in memory, and which values are sure to
 * fit it. */
#ifndef GASI_SAVE_SHORTCUTS_H
#define GASI_SAVE_SHORTCUTS_H

#include "core/bytes.h"
#include "core/fields.h"

/* How the loop of a writer or a reader takes one value. Anything unusual about the value sends it
 * the general way after all, which gives the same result. */
typedef enum gasi_handling {
    GASI_GENERALLY,
    GASI_AS_BOOL,
    GASI_AS_UINT8,
    GASI_AS_UINT16,
    GASI_AS_UINT32,
    GASI_AS_UINT64,
    GASI_AS_INT32,
    GASI_AS_INT64,
    GASI_AS_FLOAT,
    GASI_AS_DOUBLE,
    GASI_AS_ID,
    GASI_AS_TAG_ID,
    GASI_AS_ACTOR,
    GASI_AS_TIMER,
    GASI_AS_BOX,
    GASI_AS_ROWS
} gasi_handling;

/* A number is sure to fit if `bits - least <= span`, where the bits of a signed one are widened,
 * and those of a float are doubled so as to lose its sign. One that is not sure may still fit. */
typedef struct gasi_shortcut {
    uint64_t least;
    uint64_t span;
    gasi_handling handling;
} gasi_shortcut;

gasi_shortcut gasi_shortcut_for(const gasi_field *field);

static inline bool gasi_surely_fits(const gasi_shortcut *shortcut, uint64_t bits) {
    return bits - shortcut->least <= shortcut->span;
}

/* The most bytes that one takes: a timer's. */
enum { GASI_LONGEST_SHORTCUT = 4 * GASI_LONGEST_NUMBER };

#endif
