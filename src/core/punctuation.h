/* Punctuation that has strayed into a name, in a file that people type.
 *
 * Much punctuation belongs in names: "Hunter's Mark", "Fireball (cooldown)", "Power Word: Shield".
 * So a name is judged where it is declared, by its marks and by how deliberately it was written. A
 * full-width mark counts as its ASCII twin. */
#ifndef GASI_PUNCTUATION_H
#define GASI_PUNCTUATION_H

#include "core/text.h"

/* From the least sign that the marks are meant, to the most. */
typedef enum gasi_intent {
    GASI_BARE_ITEM,   /* In YAML, with no quotes. */
    GASI_BARE_KEY,    /* Likewise, with its definition after it. */
    GASI_QUOTED_ITEM, /* In quotes, or in a format where quotes show nothing: JSON, CSV or ini. */
    GASI_ROW_NAME,    /* In such a format, with its definition after it. */
    GASI_QUOTED_KEY   /* In YAML, in quotes, with its definition after it. */
} gasi_intent;

typedef struct gasi_stray {
    const char *cause; /* As "ends with a semicolon". NULL if nothing is amiss. */
    bool refused;      /* Otherwise it could be meant, and gets a warning. */
} gasi_stray;

gasi_stray gasi_find_stray(gasi_slice name, gasi_intent intent);

#endif
