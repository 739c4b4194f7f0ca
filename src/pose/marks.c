#include "pose/marks.h"

#include <stdlib.h>

bool gasi_marks_begin(gasi_builder *builder, gasi_marks *marks, size_t notifies) {
    marks->items = gasi_build_keep(builder, 2 * notifies, sizeof *marks->items);
    marks->windows = gasi_build_keep(builder, notifies, sizeof *marks->windows);
    return marks->items && marks->windows;
}

static void push(gasi_marks *marks, const char *name, gas_time time, gasi_mark_kind kind) {
    marks->items[marks->count] = (gasi_mark){.time = time,
                                             .name = name,
                                             .order = marks->count,
                                             .window = (uint8_t)marks->window_count,
                                             .kind = (uint8_t)kind};
    marks->count++;
}

bool gasi_marks_add(gasi_builder *builder, gasi_marks *marks, const gas_notify_desc *notify,
                    gas_time length) {
    /* A clip's length comes from a float, so a notify at its end may miss it by a rounding. */
    const gas_time latest = length + (length >> 22);
    if (!notify->name || !*notify->name)
        return GASI_REFUSE(builder, GAS_ERROR_BAD_NAME, "the notify has no name");
    if (notify->duration > latest - notify->time)
        return GASI_REFUSE(builder, GAS_ERROR_BAD_NUMBER,
                           "notify '%s' must lie within the clip, which is %s s long", notify->name,
                           gasi_format_number(gas_to_seconds(length), 7).text);
    const gas_time begin = notify->time < length ? notify->time : length;
    const gas_time end = notify->duration < length - begin ? begin + notify->duration : length;
    if (begin == end) {
        push(marks, notify->name, begin, GASI_MARK_INSTANT);
        return true;
    }
    if (marks->window_count == GAS_MAX_NOTIFY_WINDOWS)
        return GASI_REFUSE(builder, GAS_ERROR_LIMIT, "the notify windows are past the limit of %d",
                           GAS_MAX_NOTIFY_WINDOWS);
    push(marks, notify->name, begin, GASI_MARK_BEGIN);
    push(marks, notify->name, end, GASI_MARK_END);
    marks->windows[marks->window_count++] = notify->name;
    return true;
}

static int compare_marks(const void *first, const void *second) {
    const gasi_mark *a = first;
    const gasi_mark *b = second;
    if (a->time != b->time) return a->time < b->time ? -1 : 1;
    if (a->kind != b->kind) return a->kind - b->kind;
    return (a->order > b->order) - (a->order < b->order);
}

void gasi_marks_sort(gasi_marks *marks, uint32_t first) {
    uint64_t open = 0;
    qsort(marks->items + first, marks->count - first, sizeof *marks->items, compare_marks);
    for (gasi_mark *mark = marks->items + first; mark < marks->items + marks->count; mark++) {
        if (mark->kind != GASI_MARK_INSTANT) open ^= (uint64_t)1 << mark->window;
        mark->open = open;
    }
}
