/* A delta lists the pieces that differ. Each has its section and what to do, its id, and then its
 * body or its edits. A zero ends it. */
#include "net/images.h"

enum { REMOVE, PUT, OVERWRITE, SPLICE, ACTION_BITS = 2 };
/* A run of equal bytes shorter than this costs less to send than to skip. */
enum { SHORTEST_GAP = 3 };

static int compare(const gasi_piece *a, const gasi_piece *b) {
    if (a->section != b->section) return a->section < b->section ? -1 : 1;
    return (a->id > b->id) - (a->id < b->id);
}

static void put_action(gasi_out *out, const gasi_piece *piece, unsigned action) {
    gasi_out_number(out, piece->section << ACTION_BITS | action);
    gasi_out_number(out, piece->id);
}

static void put_counted(gasi_out *out, gasi_in bytes) {
    gasi_out_number(out, gasi_in_left(&bytes));
    gasi_out_rest(out, bytes);
}

static size_t next_difference(const unsigned char *a, const unsigned char *b, size_t at,
                              size_t size) {
    while (at < size && a[at] == b[at])
        at++;
    return at;
}

/* Runs of bytes to skip and bytes to write. The low bit of a count says that another run follows.
 */
static void put_overwrites(gasi_out *out, const unsigned char *old, gasi_in new) {
    const size_t size = gasi_in_left(&new);
    for (size_t done = 0, start = next_difference(old, new.at, 0, size), next; start < size;
         start = next) {
        size_t end = start + 1;
        while ((next = next_difference(old, new.at, end, size)) < size && next - end < SHORTEST_GAP)
            end = next + 1;
        gasi_out_number(out, start - done);
        gasi_out_number(out, (uint64_t)(end - start) << 1 | (next < size));
        gasi_out_bytes(out, new.at + start, end - start);
        done = end;
    }
}

static void put_change(gasi_out *out, gasi_in old, const gasi_piece *piece) {
    const gasi_in new = piece->body;
    const size_t old_size = gasi_in_left(&old);
    const size_t size = gasi_in_left(&new);
    if (size == old_size && (!size || memcmp(old.at, new.at, size) == 0)) return;
    const size_t least = size < old_size ? size : old_size;
    const size_t front = next_difference(old.at, new.at, 0, least);
    size_t back = 0;
    while (back < least - front && old.at[old_size - 1 - back] == new.at[size - 1 - back])
        back++;
    if (size == old_size && size > SHORTEST_GAP) {
        put_action(out, piece, OVERWRITE);
        put_overwrites(out, old.at, new);
    } else if (front + back >= SHORTEST_GAP) {
        put_action(out, piece, SPLICE);
        gasi_out_number(out, front);
        gasi_out_number(out, back);
        put_counted(out, gasi_in_of(new.at + front, size - front - back));
    } else {
        put_action(out, piece, PUT);
        put_counted(out, new);
    }
}

void gasi_out_delta(gasi_out *out, gasi_in from, gasi_in to) {
    gasi_piece old = gasi_next_piece(&from);
    gasi_piece new = gasi_next_piece(&to);
    while (old.section != UINT64_MAX || new.section != UINT64_MAX) {
        const int order = compare(&old, &new);
        if (order < 0) {
            put_action(out, &old, REMOVE);
        } else if (order > 0) {
            put_action(out, &new, PUT);
            put_counted(out, new.body);
        } else {
            put_change(out, old.body, &new);
        }
        if (order <= 0) old = gasi_next_piece(&from);
        if (order >= 0) new = gasi_next_piece(&to);
    }
    gasi_out_number(out, 0);
}

static void overwrite(gasi_out *out, gasi_in old, gasi_in *delta) {
    gasi_out_number(out, gasi_in_left(&old));
    for (uint64_t count = 1; count & 1 && gasi_in_require(delta, !old.bad);) {
        gasi_out_rest(out, gasi_in_bytes(&old, gasi_in_number(delta)));
        count = gasi_in_number(delta);
        gasi_out_rest(out, gasi_in_bytes(delta, count >> 1));
        gasi_in_bytes(&old, count >> 1);
    }
    gasi_in_require(delta, !old.bad);
    gasi_out_rest(out, old);
}

static void splice(gasi_out *out, gasi_in old, gasi_in *delta) {
    const gasi_in front = gasi_in_bytes(&old, gasi_in_at_most(delta, gasi_in_left(&old)));
    const size_t back = (size_t)gasi_in_at_most(delta, gasi_in_left(&old));
    const gasi_in middle = gasi_in_counted(delta);
    gasi_in_bytes(&old, gasi_in_left(&old) - back);
    gasi_out_number(out, gasi_in_left(&front) + gasi_in_left(&middle) + back);
    gasi_out_rest(out, front);
    gasi_out_rest(out, middle);
    gasi_out_rest(out, old);
}

static void put_name(gasi_out *out, const gasi_piece *piece) {
    gasi_out_number(out, piece->section);
    gasi_out_number(out, piece->id);
}

/* Copies the pieces that come before `until`. */
static void keep_pieces(gasi_out *out, gasi_in *from, gasi_piece *old, const gasi_piece *until) {
    for (; old->section != UINT64_MAX && compare(old, until) < 0; *old = gasi_next_piece(from)) {
        put_name(out, old);
        put_counted(out, old->body);
    }
}

void gasi_apply_delta(gasi_out *out, gasi_in from, gasi_in *delta) {
    gasi_piece old = gasi_next_piece(&from);
    gasi_piece last = {0};
    for (uint64_t code;
         (code = gasi_in_at_most(delta, GASI_CUES_SECTION << ACTION_BITS | SPLICE));) {
        const gasi_piece piece = {code >> ACTION_BITS, gasi_in_number(delta), {0}};
        const unsigned action = code & SPLICE;
        keep_pieces(out, &from, &old, &piece);
        const bool known = compare(&old, &piece) == 0;
        if (!gasi_in_require(delta, piece.section && compare(&last, &piece) < 0 &&
                                        (known || action == PUT)))
            return;
        if (action != REMOVE) put_name(out, &piece);
        if (action == PUT) put_counted(out, gasi_in_counted(delta));
        if (action == OVERWRITE) overwrite(out, old.body, delta);
        if (action == SPLICE) splice(out, old.body, delta);
        if (known) old = gasi_next_piece(&from);
        last = piece;
    }
    keep_pieces(out, &from, &old, &(gasi_piece){UINT64_MAX, 0, {0}});
}
