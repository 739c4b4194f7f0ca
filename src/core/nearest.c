/* The name that a mistaken one was probably meant to be. A wrong guess misleads, so a name is
 * offered only if a slip of the fingers could have made the mistake from it. */
#include "core/names.h"
#include "core/punctuation.h"

#include <string.h>

enum { LONGEST_COMPARED = 127, MOST_EDITS = 3, FAR = MOST_EDITS + 2 };

/* Characters, with ASCII in lower case. */
typedef struct letters {
    uint32_t at[LONGEST_COMPARED];
    size_t count;
} letters;

/* False if there are too many. */
static bool read_letters(letters *read, gasi_slice text) {
    for (read->count = 0; text.length && read->count < LONGEST_COMPARED; read->count++) {
        const uint32_t character = gasi_take_character(&text);
        read->at[read->count] = character < 0x80 ? (uint32_t)gasi_fold((char)character) : character;
    }
    return !text.length;
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

/* A swap of neighbours counts as one edit. Anything past `limit` gives FAR. */
static size_t count_edits(const letters *a, const letters *b, size_t limit) {
    uint8_t rows[3][LONGEST_COMPARED + 1] = {{0}};
    for (size_t j = 0; j <= b->count; j++)
        rows[0][j] = (uint8_t)j;
    for (size_t i = 1; i <= a->count; i++) {
        uint8_t *row = rows[i % 3];
        const uint8_t *above = rows[(i + 2) % 3];
        const uint8_t *two_above = rows[(i + 1) % 3];
        size_t least = row[0] = (uint8_t)i;
        for (size_t j = 1; j <= b->count; j++) {
            size_t cost = (size_t)above[j - 1] + (a->at[i - 1] != b->at[j - 1]);
            cost = smaller(cost, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a->at[i - 1] == b->at[j - 2] && a->at[i - 2] == b->at[j - 1])
                cost = smaller(cost, two_above[j - 2] + 1U);
            row[j] = (uint8_t)cost;
            least = smaller(least, cost);
        }
        if (least > limit) return FAR;
    }
    const size_t edits = rows[a->count % 3][b->count];
    return edits <= limit ? edits : FAR;
}

/* Shared parents say nothing of how alike two names are: Skill.Fire is not near Skill.Ice. */
static void drop_shared_parents(gasi_slice *a, gasi_slice *b) {
    const size_t length = smaller(a->length, b->length);
    size_t shared = 0;
    for (size_t i = 0; i < length && gasi_fold(a->text[i]) == gasi_fold(b->text[i]); i++)
        if (a->text[i] == '.') shared = i + 1;
    *a = (gasi_slice){a->text + shared, a->length - shared};
    *b = (gasi_slice){b->text + shared, b->length - shared};
}

/* The edits between them, or FAR. One is allowed for every four characters, and a word of four or
 * more may lack a short ending, as Stun for Stunned. */
static size_t distance_between(gasi_slice wanted, gasi_slice name) {
    drop_shared_parents(&wanted, &name);
    letters a, b;
    if (!read_letters(&a, wanted) || !read_letters(&b, name)) return FAR;
    const size_t shorter = smaller(a.count, b.count);
    const size_t longer = a.count + b.count - shorter;
    if (longer - shorter > MOST_EDITS) return FAR;
    if (shorter >= 4 && memcmp(a.at, b.at, shorter * sizeof *a.at) == 0) return longer - shorter;
    const size_t limit = longer == 3 ? 1 : smaller(longer / 4, MOST_EDITS);
    return longer - shorter > limit ? FAR : count_edits(&a, &b, limit);
}

gasi_nearest gasi_nearest_to(gasi_slice wanted) {
    return (gasi_nearest){wanted, NULL, FAR};
}

void gasi_nearest_offer(gasi_nearest *nearest, const char *name) {
    if (!nearest->distance) return;
    size_t distance = distance_between(nearest->wanted, gasi_slice_of(name));
    /* People often leave the parents out, which counts as one more edit. */
    const char *dot = strrchr(name, '.');
    if (dot && distance > 1)
        distance = smaller(distance, distance_between(nearest->wanted, gasi_slice_of(dot + 1)) + 1);
    if (distance >= nearest->distance) return;
    nearest->best = name;
    nearest->distance = distance;
}

gasi_hint gasi_nearest_hint(const gasi_nearest *nearest) {
    gasi_hint hint;
    gasi_writer writer = gasi_writer_on(hint.text, sizeof hint.text);
    if (nearest->best) {
        gasi_write(&writer, "; did you mean '%.*s'?", GASI_SHOW(gasi_slice_of(nearest->best)));
        return hint;
    }
    const gasi_stray stray = gasi_find_stray(nearest->wanted, GASI_BARE_ITEM);
    if (stray.refused) gasi_write(&writer, "; it %s", stray.cause);
    return hint;
}
