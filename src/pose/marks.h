/* Notifies as marks, in the order that playing passes them. */
#ifndef GASI_POSE_MARKS_H
#define GASI_POSE_MARKS_H

#include "pose/builder.h"

#include <gaskit/clips.h>

/* At one time, in this order, so that a window closes before the next one opens. */
typedef enum gasi_mark_kind { GASI_MARK_END, GASI_MARK_INSTANT, GASI_MARK_BEGIN } gasi_mark_kind;

typedef struct gasi_mark {
    gas_time time;
    uint64_t open; /* The windows that are open after it, a bit for each. */
    const char *name;
    uint32_t order;
    uint8_t window;
    uint8_t kind;
} gasi_mark;

typedef struct gasi_marks {
    gasi_mark *items;
    uint32_t count;
    uint32_t window_count;
    const char **windows; /* Their names. */
} gasi_marks;

/* Makes room for this many notifies. */
bool gasi_marks_begin(gasi_builder *builder, gasi_marks *marks, size_t notifies);
/* Adds one on a clip of this length. Its name is borrowed. */
bool gasi_marks_add(gasi_builder *builder, gasi_marks *marks, const gas_notify_desc *notify,
                    gas_time length);
/* Puts those from `first` on in order. */
void gasi_marks_sort(gasi_marks *marks, uint32_t first);

/* The windows that should be open when `next` is the next mark to pass. */
static inline uint64_t gasi_marks_open(const gasi_marks *marks, uint32_t next) {
    return next ? marks->items[next - 1].open : 0;
}

#endif
