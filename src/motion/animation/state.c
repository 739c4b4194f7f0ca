/* The field tables of animation, and the names that its indices stand for in a save. */
#include "motion/animation/state.h"

#include "math/limits.h"
#include "world/loading.h"

static const gasi_animator_def *animator_at(const gasi_place *place) {
    return gasi_def_at(place->world->defs, GAS_KIND_ANIMATOR, place->record->def);
}

static const gasi_roster *sections_at(const gasi_place *place) {
    const gasi_montage_def *def =
        gasi_def_at(place->world->defs, GAS_KIND_MONTAGE, place->record->def);
    return &def->built->section_names;
}

static gasi_slice name_in(const gasi_roster *names, uint32_t index) {
    return gasi_slice_of(gasi_roster_name(names, (int)index));
}

/* Where a list is empty, its index 0 has no name. */
static bool find_in(const gasi_roster *names, gasi_slice name, uint32_t *index) {
    const int found = gasi_roster_find(names, name, NULL);
    *index = found < 0 ? 0 : (uint32_t)found;
    return found >= 0 || !name.length;
}

#define SYMBOLS(list, what)                                                                        \
    static gasi_slice name_##list(const gasi_place *place, uint32_t index) {                       \
        return name_in(GASI_LISTED(animator_at(place)->built, list), index);                       \
    }                                                                                              \
    static bool find_##list(const gasi_place *place, gasi_slice name, uint32_t *index) {           \
        return find_in(GASI_LISTED(animator_at(place)->built, list), name, index);                 \
    }                                                                                              \
    static const gasi_symbols list##_BY_NAME = {what, name_##list, find_##list, NULL}
SYMBOLS(CLIPS, "clip");
SYMBOLS(PARAMETERS, "parameter");
SYMBOLS(STATES, "state");
SYMBOLS(LAYERS, "layer");

/* The set that binds nothing stands for the first, whatever a patch makes that. */
static gasi_slice name_set(const gasi_place *place, uint32_t index) {
    const gasi_def *set = animator_at(place)->clip_sets[index];
    return gasi_slice_of(set ? set->name : "");
}

static bool find_set(const gasi_place *place, gasi_slice name, uint32_t *index) {
    return find_in(GASI_LISTED(animator_at(place)->built, CLIP_SETS), name, index);
}

static gasi_slice name_section(const gasi_place *place, uint32_t index) {
    return name_in(sections_at(place), index);
}

static bool find_section(const gasi_place *place, gasi_slice name, uint32_t *index) {
    return find_in(sections_at(place), name, index);
}

static gasi_slice name_successor(const gasi_place *place, uint32_t number) {
    return number ? name_section(place, number - 1) : gasi_slice_of("");
}

static bool find_successor(const gasi_place *place, gasi_slice name, uint32_t *number) {
    const bool found = find_section(place, name, number);
    *number += found && name.length;
    return found;
}

static const gasi_symbols SETS_BY_NAME = {"clip set", name_set, find_set, NULL};
static const gasi_symbols SECTIONS_BY_NAME = {"section", name_section, find_section, NULL};
static const gasi_symbols SUCCESSORS_BY_NAME = {"section", name_successor, find_successor, NULL};

#define SPAN(record, member) GASI_PLAIN(record, member, TIME, GASI_WITHIN(0, GAS_TIME_MAX))
#define CYCLE(record)                                                                              \
    GASI_PLAIN(record, cycle.origin, TIME, GASI_WITHIN(-GAS_TIME_MAX, GAS_TIME_MAX)),              \
        SPAN(record, cycle.period)
#define VITAL .flags = GASI_VITAL
#define PASSING .flags = (GASI_VITAL | GASI_DERIVED)

static GASI_LAYOUT(STATE, gasi_fade_row, GASI_SYMBOL(gasi_fade_row, index, &STATES_BY_NAME, VITAL),
                   SPAN(gasi_fade_row, since), SPAN(gasi_fade_row, fade), CYCLE(gasi_fade_row));
static GASI_LAYOUT(SET, gasi_fade_row, GASI_SYMBOL(gasi_fade_row, index, &SETS_BY_NAME, VITAL),
                   SPAN(gasi_fade_row, since), SPAN(gasi_fade_row, fade));
static GASI_LAYOUT(PARAMETER, gasi_parameter_row,
                   GASI_SYMBOL(gasi_parameter_row, parameter, &PARAMETERS_BY_NAME, VITAL),
                   GASI_PLAIN(gasi_parameter_row, value, FLOAT));
static GASI_LAYOUT(OVERLAY, gasi_overlay_row,
                   GASI_SYMBOL(gasi_overlay_row, layer, &LAYERS_BY_NAME, PASSING),
                   CYCLE(gasi_overlay_row));
static GASI_LAYOUT(EASING, gasi_easing_row,
                   GASI_SYMBOL(gasi_easing_row, parameter, &PARAMETERS_BY_NAME, PASSING),
                   SPAN(gasi_easing_row, easing.since), SPAN(gasi_easing_row, easing.read_at),
                   GASI_PLAIN(gasi_easing_row, easing.from, FLOAT),
                   GASI_PLAIN(gasi_easing_row, easing.to, FLOAT));
static GASI_LAYOUT(GATES, uint64_t,
                   {.name = "open", .size = sizeof(uint64_t), .type = GAS_FIELD_UINT});
/* NOLINTBEGIN(bugprone-macro-parentheses): it is the name of a member. */
#define MEMORY(member)                                                                             \
    GASI_PLAIN(gasi_inertia, member.cycle.origin, TIME, GASI_WITHIN(-GAS_TIME_MAX, GAS_TIME_MAX)), \
        SPAN(gasi_inertia, member.cycle.period), GASI_PLAIN(gasi_inertia, member.point.x, FLOAT),  \
        GASI_PLAIN(gasi_inertia, member.point.y, FLOAT),                                           \
        GASI_SYMBOL(gasi_inertia, member.leader, &CLIPS_BY_NAME, .flags = GASI_DERIVED)
/* NOLINTEND(bugprone-macro-parentheses) */
static GASI_LAYOUT(INERTIA, gasi_inertia, MEMORY(start), MEMORY(left));
#define POINT(member) GASI_PLAIN(gasi_gaze_row, point.member, FLOAT)
static GASI_LAYOUT(GAZE, gasi_gaze_row, GASI_PLAIN(gasi_gaze_row, target, ACTOR), POINT(x),
                   POINT(y), POINT(z), SPAN(gasi_gaze_row, since), SPAN(gasi_gaze_row, fade),
                   GASI_PLAIN(gasi_gaze_row, kind, UINT, GASI_WITHIN(0, GASI_AT_ACTOR)));
#define MOVED(member) GASI_PLAIN(gasi_stride_row, moved.member, FLOAT)
static GASI_LAYOUT(STRIDE, gasi_stride_row, SPAN(gasi_stride_row, at), SPAN(gasi_stride_row, span),
                   MOVED(x), MOVED(y), MOVED(z));
static GASI_LAYOUT(WINDOW, uint16_t,
                   {.name = "end", .size = sizeof(uint16_t), .type = GASI_FIELD_TAG_ID, PASSING});

#define MACHINE(member) GASI_PLAIN(gasi_animated, machine.member, UINT)
#define MOTION(member) GASI_PLAIN(gasi_animated, motion.member, FLOAT)
GASI_LAYOUT(GASI_ANIMATED, gasi_animated, GASI_ROWS(gasi_animated, parameters, &PARAMETER),
            GASI_ROWS(gasi_animated, states, &STATE, GASI_WITHIN(0, GASI_STACK_DEPTH)),
            GASI_ROWS(gasi_animated, sets, &SET, GASI_WITHIN(0, GASI_STACK_DEPTH)),
            GASI_ROWS(gasi_animated, overlays, &OVERLAY),
            GASI_ROWS(gasi_animated, windows, &WINDOW),
            GASI_SYMBOL(gasi_animated, machine.clip, &CLIPS_BY_NAME, .flags = GASI_DERIVED),
            MACHINE(next_mark), MACHINE(open), MACHINE(hops), MACHINE(finished), MACHINE(fresh),
            MACHINE(stuck), MOTION(translation.x), MOTION(translation.y), MOTION(translation.z),
            MOTION(rotation.x), MOTION(rotation.y), MOTION(rotation.z), MOTION(rotation.w),
            SPAN(gasi_animated, now), GASI_SPECIAL(gasi_animated, timer, TIMER, GASI_PRIVATE),
            GASI_PLAIN(gasi_animated, basis, UINT),
            GASI_ROWS(gasi_animated, extras.easings, &EASING),
            GASI_ROWS(gasi_animated, extras.gates, &GATES, GASI_PRIVATE),
            GASI_ROWS(gasi_animated, extras.inertias, &INERTIA, GASI_WITHIN(0, GASI_STACK_DEPTH)),
            GASI_ROWS(gasi_animated, extras.gazes, &GAZE, GASI_WITHIN(0, GAS_MAX_GAZE_TARGETS)),
            GASI_ROWS(gasi_animated, extras.stride, &STRIDE, GASI_WITHIN(0, 1), GASI_PRIVATE));

static GASI_LAYOUT(SUCCESSOR, gasi_successor_row,
                   GASI_SYMBOL(gasi_successor_row, section, &SUCCESSORS_BY_NAME, VITAL),
                   GASI_SYMBOL(gasi_successor_row, next, &SUCCESSORS_BY_NAME, VITAL));

#define WITHIN(member, least, most) GASI_PLAIN(gasi_warp, member, FLOAT, GASI_WITHIN(least, most))
/* NOLINTBEGIN(bugprone-macro-parentheses): it is the name of a member. */
#define WARP_VECTOR(member, most)                                                                  \
    WITHIN(member.x, -most, most), WITHIN(member.y, -most, most), WITHIN(member.z, -most, most)
/* NOLINTEND(bugprone-macro-parentheses) */
static GASI_LAYOUT(WARP, gasi_warp, WARP_VECTOR(origin, GAS_MAX_COORDINATE),
                   WARP_VECTOR(goal, GAS_MAX_COORDINATE), WARP_VECTOR(aim, 2),
                   WITHIN(reach, 0, GAS_MAX_COORDINATE), WITHIN(turn, -4, 4),
                   SPAN(gasi_warp, turned_at), SPAN(gasi_warp, until),
                   GASI_PLAIN(gasi_warp, has_goal, BOOL), GASI_PLAIN(gasi_warp, glides, BOOL));

#define FLAG(member) GASI_PLAIN(gasi_playing, play.member, UINT, GASI_WITHIN(0, 1))
#define PLAY(member, type) GASI_PLAIN(gasi_playing, play.member, type)
GASI_LAYOUT(GASI_MONTAGE_FIELDS, gasi_playing,
            GASI_SYMBOL(gasi_playing, play.section, &SECTIONS_BY_NAME, VITAL), PLAY(stage, UINT),
            PLAY(outcome, UINT), SPAN(gasi_playing, play.anchor_time),
            SPAN(gasi_playing, play.anchor_position), PLAY(rate, FLOAT),
            SPAN(gasi_playing, play.fade_start), SPAN(gasi_playing, play.fade_length),
            PLAY(fade_from, FLOAT), PLAY(fade_to, FLOAT), PLAY(next_mark, UINT), PLAY(open, UINT),
            FLAG(reversed), FLAG(drives), GASI_BOX(gasi_playing, warp, &WARP, GASI_PRIVATE),
            GASI_ID(gasi_playing, clip_set, CLIP_SET, VITAL),
            GASI_ROWS(gasi_playing, successors, &SUCCESSOR),
            GASI_ROWS(gasi_playing, windows, &WINDOW),
            GASI_PLAIN(gasi_playing, task, UINT, GASI_PRIVATE),
            GASI_PLAIN(gasi_playing, outlives_task, BOOL),
            GASI_PLAIN(gasi_playing, ticket.task, INSTANCE, GASI_PRIVATE),
            GASI_SPECIAL(gasi_playing, ticket.check, LOCAL, GASI_PRIVATE));
