/* Defining and linking timelines. */
#include "sequence/link/scope.h"
#include "sequence/timelines/timeline.h"

#include <stdlib.h>

#define PLAIN(member, ...) GASI_PLAIN(gasi_playback, member, __VA_ARGS__)
GASI_LAYOUT(GASI_PLAYBACK, gasi_playback, PLAIN(motion, UINT, GASI_WITHIN(0, GASI_PAUSED)),
            PLAIN(at, TIME, GASI_WITHIN(0, GAS_TIME_MAX)),
            PLAIN(since, TIME, GASI_WITHIN(0, 2 * GAS_TIME_MAX)),
            PLAIN(rate, FLOAT, GASI_WITHIN(0.001, GAS_MAX_RATE)), PLAIN(backward, BOOL),
            PLAIN(loop, BOOL), PLAIN(skippable, BOOL),
            GASI_SPECIAL(gasi_playback, timer, TIMER, GASI_PRIVATE),
            GASI_SPECIAL(gasi_playback, step, TIMER, .flags = GASI_EACH_STEP, GASI_PRIVATE),
            PLAIN(signal.originator, ACTOR), PLAIN(signal.instigator, ACTOR),
            PLAIN(signal.value, FLOAT, GASI_PRIVATE), PLAIN(instance, UINT, GASI_PRIVATE),
            PLAIN(task, UINT, GASI_PRIVATE), PLAIN(cut, UINT),
            GASI_SPECIAL(gasi_playback, cut_order, LOCAL), GASI_AUDIENCE(gasi_playback, audience));

gas_status gas_define_timeline(gas_defs *defs, const gas_timeline_desc *desc) {
    return gasi_add_definition(defs, GAS_KIND_TIMELINE, sizeof(gasi_timeline_def),
                               &GASI_TIMELINE_KEYS, desc);
}

/* From 1, or 0. */
static uint32_t link_group(gasi_linker *linker, const gasi_site *site,
                           const gasi_timeline_def *timeline, const char *name) {
    if (!name) return 0;
    return 1 + gasi_link_listed(linker, site, &timeline->group_names, gasi_slice_of(name),
                                "the timeline", "group");
}

static bool names_groups(gas_track_kind kind) {
    return kind == GAS_TRACK_CAMERA || kind == GAS_TRACK_LOOK_AT;
}

static gas_time link_key(gasi_linker *linker, const gasi_timeline_def *timeline,
                         const gasi_track *track, size_t index) {
    const gas_timeline_key *key = &track->keys[index];
    const gasi_site *at = GASI_AT(*key);
    const gas_track_kind kind = track->desc->kind;
    gasi_link_require(linker, at,
                      names_groups(kind) || kind == GAS_TRACK_ANIMATION ||
                          (kind == GAS_TRACK_EVENT) == (key->name != NULL),
                      key->name ? "only an event, a cut, a look-at or an animation has a name"
                                : "an event needs a name");
    gasi_link_require(linker, at, kind != GAS_TRACK_CAMERA || (key->value >= 0 && key->value < 180),
                      "a field of view is below 180 degrees");

    gasi_link_require(linker, at, !key->section || (kind == GAS_TRACK_ANIMATION && key->name),
                      "only a key that starts a montage has a `section`");
    gasi_link_require(linker, at,
                      kind != GAS_TRACK_ANIMATION || (key->value >= 0 && key->value <= 100),
                      "a montage's rate is from 0.001 to 100");

    const gas_time time = gas_seconds(key->time);
    if (time < 0) return 0; /* Its row has refused it. */
    gasi_link_require(linker, at,
                      !(timeline->desc.length > 0) || key->time <= timeline->desc.length,
                      "the key is past the timeline's length");
    gasi_link_require(linker, at,
                      !index || time > track->times[index - 1] ||
                          (kind == GAS_TRACK_EVENT && time == track->times[index - 1]),
                      "the key is not later than the one before it");
    return time;
}

/* A key that has no facing keeps the one before it; the first ones take the first that is given. */
static void fill_facings(gasi_linker *linker, gasi_track *track) {
    gas_timeline_key *keys = gasi_link_take(linker, track->count, sizeof *keys);
    if (!keys) return;
    const gas_timeline_key *facing = track->keys;
    while (!(gas_vec3_length(facing->facing) > 0))
        facing++;
    for (size_t i = 0; i < track->count; i++) {
        if (gas_vec3_length(track->keys[i].facing) > 0) facing = &track->keys[i];
        keys[i] = track->keys[i];
        keys[i].facing = facing->facing;
    }
    track->keys = keys;
}

static gas_label link_label(gasi_linker *linker, const gasi_site *site, const char *name) {
    const gasi_def *label = name ? gasi_link_def_at(linker, site, GAS_KIND_LABEL, name) : NULL;
    return (gas_label){label ? label->handle : 0};
}

static void link_material(gasi_linker *linker, gasi_track *track) {
    const gas_timeline_track *desc = track->desc;
    const char *parameter = gasi_parameter_of_track(desc);
    if (!parameter ||
        !gasi_link_require(linker, GASI_AT(*desc), desc->kind <= GAS_TRACK_COLOUR,
                           "only a float, a vector or a colour has a `material` or a `parameter`"))
        return;
    gasi_link_require(linker, GASI_AT(*desc), desc->material || desc->group,
                      "a `parameter` needs a `material`, or a `group` whose materials have it");
    track->material = link_label(linker, GASI_AT(desc->material), desc->material);
    track->label = link_label(linker, GASI_AT(desc->parameter), parameter);
}

/* For the tracks that say where a group is, and which way it faces. */
static void link_placing(gasi_linker *linker, gasi_timeline_def *timeline, gasi_track *track) {
    const gas_timeline_track *desc = track->desc;
    const bool is_rail = desc->kind == GAS_TRACK_RAIL;
    gasi_link_require(linker, GASI_AT(desc->relative), !desc->relative || gasi_is_mover(desc->kind),
                      "only a movement or a rail is relative");
    gasi_link_require(linker, GASI_AT(desc->keeps_facing),
                      !desc->keeps_facing || (is_rail && !track->faces),
                      "only a rail whose keys have no `facing` takes this");
    if (gasi_link_require(linker, GASI_AT(*desc), is_rail == (desc->path != NULL),
                          is_rail ? "a rail needs a `path`" : "only a rail has a `path`"))
        track->rail.path = gasi_link_def(linker, GAS_KIND_PATH, &desc->path);
    if (gasi_is_performed(desc) || (!gasi_is_mover(desc->kind) && desc->kind != GAS_TRACK_LOOK_AT))
        return;
    gasi_link_require(linker, GASI_AT(*desc), desc->group,
                      "a movement, a rail or a look-at needs a `group`");
    if (!track->group) return;
    gasi_group_tracks *tracks = &timeline->by_group[track->group - 1];
    track->up = gasi_widen(gas_up(linker->defs));
    timeline->moves = true;
    if (desc->kind == GAS_TRACK_LOOK_AT) {
        tracks->looker = track;
        return;
    }
    tracks->mover = track;
    if (track->faces || (is_rail && !desc->keeps_facing)) tracks->facer = track;
}

static void link_performance(gasi_linker *linker, gasi_timeline_def *timeline, gasi_track *track) {
    const gas_timeline_track *desc = track->desc;
    if (!gasi_is_performed(desc) ||
        !gasi_link_require(linker, GASI_AT(desc->head),
                           !desc->head || desc->kind == GAS_TRACK_LOOK_AT,
                           "only a look-at turns a head"))
        return;
    gasi_link_require(linker, GASI_AT(*desc), desc->group,
                      "an animation or a look-at needs a `group`");
    timeline->moves = true;
    if (desc->head) return;
    track->montages = gasi_link_take(linker, track->count, sizeof(void *));
    for (size_t i = 0; track->montages && i < track->count; i++) {
        const gas_timeline_key *key = &desc->keys.items[i];
        if (key->name)
            track->montages[i] =
                gasi_link_def_at(linker, GASI_AT(*key), GAS_KIND_MONTAGE, key->name);
    }
}

static void link_track(gasi_linker *linker, gasi_timeline_def *timeline, size_t index) {
    const gas_timeline_track *desc = &timeline->desc.tracks.items[index];
    const gasi_site *site = GASI_AT(*desc);
    gas_time *times = gasi_link_take(linker, desc->keys.count, sizeof *times);
    uint32_t *groups = gasi_link_take(linker, desc->keys.count, sizeof *groups);
    gasi_track *track = &timeline->tracks[index];
    *track = (gasi_track){desc,
                          desc->keys.items,
                          times,
                          groups,
                          times && groups ? desc->keys.count : 0,
                          .group = link_group(linker, GASI_AT(desc->group), timeline, desc->group)};
    track->viewer = link_group(linker, GASI_AT(desc->viewer), timeline, desc->viewer);
    gasi_link_require(linker, GASI_AT(desc->viewer),
                      !desc->viewer || desc->kind == GAS_TRACK_CAMERA,
                      "only a camera track has a viewer");
    const bool named = gasi_link_member_name(linker, site, desc->name);
    gasi_link_require(linker, site, desc->kind != GAS_TRACK_CAMERA || !timeline->camera,
                      "a timeline has one camera track at most");
    for (size_t i = 0; times && groups && i < track->count; i++) {
        times[i] = link_key(linker, timeline, track, i);
        if (names_groups(desc->kind))
            groups[i] = link_group(linker, GASI_AT(track->keys[i]), timeline, track->keys[i].name);
        if (times[i] > timeline->length) timeline->length = times[i];
        track->faces = track->faces || gas_vec3_length(track->keys[i].facing) > 0;
    }
    if (track->faces) fill_facings(linker, track);
    link_placing(linker, timeline, track);
    link_material(linker, track);
    link_performance(linker, timeline, track);
    timeline->moves = timeline->moves || track->label.id;
    if (desc->kind == GAS_TRACK_TOGGLE && named)
        track->label = link_label(linker, site, desc->name);
    if (desc->kind == GAS_TRACK_CAMERA) timeline->camera = track;
    timeline->toggles = timeline->toggles || desc->kind == GAS_TRACK_TOGGLE;
}

static int by_time(const void *left, const void *right) {
    const gas_time a = *(const gas_time *)left;
    const gas_time b = *(const gas_time *)right;
    return (a > b) - (a < b);
}

static int by_time_and_order(const void *left, const void *right) {
    const int order = by_time(left, right);
    return order                                                                            ? order
           : ((const gasi_event_key *)left)->order < ((const gasi_event_key *)right)->order ? -1
                                                                                            : 1;
}

static int by_label(const void *left, const void *right) {
    const uint64_t a = ((const gasi_event_key *)left)->label.id;
    const uint64_t b = ((const gasi_event_key *)right)->label.id;
    return (a > b) - (a < b);
}

static void name_events(gasi_linker *linker, gasi_timeline_def *timeline) {
    gasi_event_key *events = timeline->events;
    qsort(events, timeline->event_count, sizeof *events, by_label);
    for (size_t i = 0; i < timeline->event_count; i++) {
        if (!i || events[i].label.id != events[i - 1].label.id)
            gasi_add_listing(&timeline->event_names, gas_name(linker->defs, events[i].label.id));
        events[i].output = timeline->event_names.count - 1;
    }
    gasi_close_directory(&timeline->event_names);
    qsort(events, timeline->event_count, sizeof *events, by_time_and_order);
}

static void list_marks(gasi_linker *linker, gasi_timeline_def *timeline) {
    size_t keys = 0;
    for (size_t i = 0; i < timeline->desc.tracks.count; i++)
        keys += timeline->tracks[i].count;
    timeline->events = gasi_link_take(linker, keys + 1, sizeof *timeline->events);
    timeline->marks = gasi_link_take(linker, keys + 2, sizeof *timeline->marks);
    if (!timeline->events || !timeline->marks ||
        !gasi_open_directory(linker, &timeline->event_names, keys))
        return;
    timeline->marks[1] = timeline->length;
    timeline->mark_count = 2;
    for (const gasi_track *track = timeline->tracks;
         track < timeline->tracks + timeline->desc.tracks.count; track++) {
        for (size_t i = 0; gasi_is_stepped(track->desc->kind) && i < track->count; i++) {
            const gas_timeline_key *key = &track->desc->keys.items[i];
            const gasi_def *label =
                track->desc->kind == GAS_TRACK_EVENT
                    ? gasi_link_def_at(linker, GASI_AT(*key), GAS_KIND_LABEL, key->name)
                    : NULL;
            timeline->marks[timeline->mark_count++] = track->times[i];
            if (!label) continue;
            timeline->events[timeline->event_count] = (gasi_event_key){
                track->times[i], track, {label->handle}, 0, (uint32_t)timeline->event_count};
            timeline->event_count++;
        }
    }
    qsort(timeline->marks, timeline->mark_count, sizeof *timeline->marks, by_time);
    name_events(linker, timeline);
}

/* ---- A playback's record ---- */

typedef struct plan {
    gasi_linker *linker;
    gasi_field *fields;
    gasi_layout layout;
} plan;

/* Adds a struct whose fields are named "owner.field". Gives its offset in a playback. */
static uint32_t add_part(plan *p, const char *owner, const gasi_layout *part) {
    const uint32_t offset = p->layout.size;
    for (size_t i = 0; i < part->count; i++) {
        gasi_field *field = &p->fields[p->layout.count++];
        *field = part->fields[i];
        field->name = gasi_link_text(p->linker, "%.100s.%s", owner, field->name);
        field->offset += offset;
    }
    p->layout.size += part->size;
    return (uint32_t)sizeof(gasi_playback) + offset;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): it is the name of a member. */
#define VECTOR_OF(type, member, ...)                                                               \
    GASI_PLAIN(type, member.x, __VA_ARGS__), GASI_PLAIN(type, member.y, __VA_ARGS__),              \
        GASI_PLAIN(type, member.z, __VA_ARGS__)
/* NOLINTEND(bugprone-macro-parentheses) */

static GASI_LAYOUT(GROUP, gasi_group, GASI_PLAIN(gasi_group, actor, ACTOR),
                   GASI_PLAIN(gasi_group, bound, BOOL), VECTOR_OF(gasi_group, origin, FLOAT));
static GASI_LAYOUT(FORMER, gasi_former, GASI_PLAIN(gasi_former, actor, ACTOR),
                   GASI_PLAIN(gasi_former, group, UINT), VECTOR_OF(gasi_former, origin, FLOAT),
                   VECTOR_OF(gasi_former, left_at, FLOAT));
static GASI_LAYOUT(FORMERS, gasi_vec,
                   {"origins", &FORMER, .size = sizeof(gasi_vec), .type = GASI_FIELD_ROWS,
                    .flags = GASI_DERIVED, GASI_PRIVATE});
static GASI_LAYOUT(TRAVELLED, gas_time,
                   {"to", .size = sizeof(gas_time), .type = GAS_FIELD_TIME,
                    GASI_WITHIN(0, GAS_TIME_MAX + 1), .flags = GASI_DERIVED, GASI_PRIVATE});
#define PERFORMED(member, ...)                                                                     \
    GASI_PLAIN(gasi_performance, member, __VA_ARGS__, .flags = GASI_DERIVED, GASI_PRIVATE)
static GASI_LAYOUT(PERFORMANCE, gasi_performance, PERFORMED(montage, UINT), PERFORMED(key, UINT),
                   PERFORMED(way, INT), PERFORMED(has_jumped, BOOL));
static GASI_LAYOUT(LOOK, gasi_look, GASI_PLAIN(gasi_look, key, UINT, .flags = GASI_DERIVED),
                   VECTOR_OF(gasi_look, facing, FLOAT, .flags = GASI_DERIVED));
static GASI_LAYOUT(TOGGLE, bool,
                   {"on", .size = sizeof(bool), .type = GAS_FIELD_BOOL, .flags = GASI_DERIVED});

/* The parts go from the widest alignment to the narrowest. */
static void lay_out(gasi_linker *linker, gasi_timeline_def *timeline) {
    const gasi_directory *groups = &timeline->group_names;
    const size_t count = timeline->desc.tracks.count;
    const char **names = timeline->track_names.names;
    plan p = {linker, .fields = gasi_link_take(linker,
                                               (size_t)groups->count * GROUP.count +
                                                   count * (LOOK.count + PERFORMANCE.count) + 2,
                                               sizeof(gasi_field))};
    if (!p.fields) return;
    p.layout.fields = p.fields;
    for (uint32_t group = 0; group < groups->count; group++)
        add_part(&p, groups->names[group], &GROUP);
    for (size_t i = 0; i < count && !timeline->travelled; i++)
        if (gasi_is_mover(timeline->tracks[i].desc->kind))
            timeline->travelled = add_part(&p, "$travelled", &TRAVELLED);
    for (size_t i = 0; i < count; i++)
        if (gasi_is_performed(timeline->tracks[i].desc))
            timeline->tracks[i].performance =
                add_part(&p, gasi_link_text(linker, "%s.performed", names[i]), &PERFORMANCE);
    for (size_t i = 0; i < count && !timeline->former; i++)
        if (timeline->tracks[i].desc->relative)
            timeline->former = add_part(&p, "$former", &FORMERS);
    for (size_t i = 0; i < count; i++)
        if (timeline->tracks[i].desc->kind == GAS_TRACK_LOOK_AT)
            timeline->tracks[i].look = add_part(&p, names[i], &LOOK);
    for (size_t i = 0; i < count; i++)
        if (timeline->tracks[i].desc->kind == GAS_TRACK_TOGGLE)
            timeline->tracks[i].shown = add_part(&p, names[i], &TOGGLE);
    timeline->def.layouts[0] = gasi_link_layout(linker, &GASI_PLAYBACK, &p.layout, NULL);
}

void gasi_link_timeline(gasi_linker *linker, void *def) {
    gasi_timeline_def *timeline = def;
    const gas_timeline_desc *desc = &timeline->desc;
    timeline->tracks = gasi_link_take(linker, desc->tracks.count + 1, sizeof *timeline->tracks);
    timeline->by_group = gasi_link_take(linker, desc->groups.count + 1, sizeof *timeline->by_group);
    if (!timeline->tracks || !timeline->by_group ||
        !gasi_open_directory(linker, &timeline->group_names, desc->groups.count) ||
        !gasi_open_directory(linker, &timeline->track_names, desc->tracks.count))
        return;
    for (size_t i = 0; i < desc->groups.count; i++) {
        const gas_timeline_group *group = &desc->groups.items[i];
        gasi_add_listing(&timeline->group_names, group->name);
        const gasi_site *site = GASI_AT(*group);
        gasi_link_member_name(linker, site, group->name);
        gasi_link_require(
            linker, site,
            !group->actor || group->actor[0] != '$' || strcmp(group->actor, "$owner") == 0,
            "a group's own actor is a name or $owner; bind a variable with the node's `with`");
    }
    for (size_t i = 0; i < desc->tracks.count; i++)
        gasi_add_listing(&timeline->track_names, desc->tracks.items[i].name);
    gasi_link_directory(linker, GASI_AT(desc->groups), &timeline->group_names);
    gasi_link_directory(linker, GASI_AT(desc->tracks), &timeline->track_names);
    const size_t errors = linker->defs->tags->problems.count;
    for (size_t i = 0; i < desc->tracks.count; i++)
        link_track(linker, timeline, i);
    if (desc->length != 0) timeline->length = gas_seconds(desc->length);
    /* A wrong key or length would leave it too short as well. */
    const bool is_blamed = timeline->def.breaks_rows || linker->defs->tags->problems.count > errors;
    gasi_link_require(linker, GASI_AT(desc->length),
                      timeline->length >= GAS_MILLISECOND || is_blamed,
                      "a timeline lasts from 1 ms to 51 years");
    list_marks(linker, timeline);
    lay_out(linker, timeline);
}
