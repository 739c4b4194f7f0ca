#include "pose/markers.h"

#include <math.h>

static const char *name_after(const gasi_markers *markers, size_t first, size_t count) {
    return markers->names[(first + count) % markers->count];
}

static int compare_from(const gasi_markers *a, size_t a_first, const gasi_markers *b,
                        size_t b_first) {
    int order = 0;
    for (size_t i = 0; i < a->count && !order; i++)
        order = gasi_compare_names(name_after(a, a_first, i), name_after(b, b_first, i));
    return order;
}

/* Loops that start with different markers agree on the one from which their names sort first. */
bool gasi_build_markers(gasi_builder *builder, gasi_markers *markers, const gas_clip_desc *desc,
                        gas_time duration) {
    const gas_marker_desc *given = desc->markers.items;
    if (!desc->markers.count) return true;
    markers->names = gasi_build_keep(builder, desc->markers.count, sizeof *markers->names);
    markers->phases = gasi_build_keep(builder, desc->markers.count, sizeof *markers->phases);
    if (!markers->names || !markers->phases) return false;
    for (size_t i = 0; i < desc->markers.count; i++) {
        GASI_BUILD_AT(builder, given[i]);
        if (given[i].time >= duration || (i && given[i].time <= given[i - 1].time))
            return GASI_REFUSE(builder, GAS_ERROR_BAD_NUMBER,
                               "marker '%s' must be later than the one before, and before the "
                               "clip's end at %s s",
                               given[i].name, gasi_format_number(gas_to_seconds(duration), 7).text);
        markers->names[i] = gasi_build_text(builder, given[i].name);
        markers->phases[i] = (double)given[i].time / (double)duration;
        if (!markers->names[i]) return false;
    }
    markers->count = desc->markers.count;
    for (size_t i = 1; i < markers->count; i++)
        if (compare_from(markers, i, markers, markers->first) < 0) markers->first = i;
    return true;
}

bool gasi_markers_match(const gasi_markers *a, const gasi_markers *b, bool once) {
    return a->count == b->count && !compare_from(a, once ? 0 : a->first, b, once ? 0 : b->first);
}

/* Stretch `index` ends at the marker of that index. In a loop, the first and the last are the same
 * stretch, a lap apart. */
typedef struct stretch {
    double start, end;
} stretch;

static stretch stretch_at(const gasi_markers *markers, bool once, size_t index) {
    const double *phases = markers->phases;
    const size_t count = markers->count;
    if (index == 0) return (stretch){once ? 0 : phases[count - 1] - 1, phases[0]};
    if (index == count) return (stretch){phases[count - 1], once ? 1 : phases[0] + 1};
    return (stretch){phases[index - 1], phases[index]};
}

double gasi_gait_at(const gasi_markers *markers, bool once, double phase) {
    if (!markers->count) return phase;
    const double lap = once ? 0 : floor(phase);
    size_t index = 0;
    while (index < markers->count && markers->phases[index] <= phase - lap)
        index++;
    const stretch in = stretch_at(markers, once, index);
    const double passed = (double)index + (phase - lap - in.start) / (in.end - in.start);
    if (once) return passed / (double)(markers->count + 1);
    return lap + (passed - 1 - (double)markers->first) / (double)markers->count;
}

double gasi_phase_at(const gasi_markers *markers, bool once, double gait) {
    if (!markers->count) return gait;
    const double count = (double)markers->count;
    double passed = once ? gait * (count + 1) : gait * count + (double)markers->first;
    const double lap = once ? 0 : floor(passed / count);
    if (!once) passed += 1 - lap * count;
    const double index = fmax(0, fmin(floor(passed), count));
    const stretch in = stretch_at(markers, once, (size_t)index);
    return lap + in.start + (passed - index) * (in.end - in.start);
}
