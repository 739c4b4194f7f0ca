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

static gas_time link_key(gasi_linker *linker, const gasi_timeline_def *timeline,
                         const gasi_track *track, size_t index) {
    const gas_timeline_key *key = &track->keys[index];
    const gasi_site *at = GASI_AT(*key);
    const gas_track_kind kind = track->desc->kind;
    gasi_link_require(linker, at,
                      kind == GAS_TRACK_CAMERA || (kind == GAS_TRACK_EVENT) == (key->name != NULL),
                      key->name ? "only an event or a cut has a name" : "an event needs a name");
    gasi_link_require(linker, at, kind != GAS_TRACK_CAMERA || (key->value >= 0 && key->value < 180),
                      "a field of view is below 180 degrees");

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
    gasi_link_require(linker, site, desc->kind != GAS_TRACK_MOVEMENT || desc->group,
                      "a movement track needs a `group`");
    gasi_link_require(linker, site, desc->kind != GAS_TRACK_CAMERA || !timeline->camera,
                      "a timeline has one camera track at most");
    gasi_link_require(linker, GASI_AT(desc->relative),
                      !desc->relative || desc->kind == GAS_TRACK_MOVEMENT,
                      "only a movement is relative");
    for (size_t i = 0; times && groups && i < track->count; i++) {
        times[i] = link_key(linker, timeline, track, i);
        if (desc->kind == GAS_TRACK_CAMERA)
            groups[i] = link_group(linker, GASI_AT(track->keys[i]), timeline, track->keys[i].name);
        if (times[i] > timeline->length) timeline->length = times[i];
        track->faces = track->faces || gas_vec3_length(track->keys[i].facing) > 0;
    }
    if (track->faces) fill_facings(linker, track);
    const gasi_def *label = desc->kind == GAS_TRACK_TOGGLE && named
                                ? gasi_link_def_at(linker, site, GAS_KIND_LABEL, desc->name)
                                : NULL;
    track->label.id = label ? label->handle : 0;
    if (desc->kind == GAS_TRACK_CAMERA) timeline->camera = track;
    timeline->moves = timeline->moves || desc->kind == GAS_TRACK_MOVEMENT;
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
        for (size_t i = 0; track->desc->kind >= GAS_TRACK_TOGGLE && i < track->count; i++) {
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

static void lay_out(gasi_linker *linker, gasi_timeline_def *timeline) {
    static const gasi_field OF_GROUP[] = {
        GASI_PLAIN(gasi_group, actor, ACTOR), GASI_PLAIN(gasi_group, bound, BOOL),
        GASI_PLAIN(gasi_group, origin.x, FLOAT), GASI_PLAIN(gasi_group, origin.y, FLOAT),
        GASI_PLAIN(gasi_group, origin.z, FLOAT)};
    const gasi_directory *groups = &timeline->group_names;
    gasi_field *fields = gasi_link_take(
        linker, groups->count * GASI_COUNT(OF_GROUP) + timeline->desc.tracks.count, sizeof *fields);
    gasi_layout more = {0, 0, fields};
    for (uint32_t group = 0; fields && group < groups->count;
         group++, more.size += sizeof(gasi_group)) {
        for (size_t i = 0; i < GASI_COUNT(OF_GROUP); i++, more.count++) {
            fields[more.count] = OF_GROUP[i];
            fields[more.count].name =
                gasi_link_text(linker, "%.100s.%s", groups->names[group], OF_GROUP[i].name);
            fields[more.count].offset += more.size;
        }
    }
    for (uint32_t i = 0; fields && i < timeline->desc.tracks.count; i++) {
        if (timeline->tracks[i].desc->kind != GAS_TRACK_TOGGLE) continue;
        timeline->tracks[i].shown = (uint32_t)sizeof(gasi_playback) + more.size;
        fields[more.count++] =
            (gasi_field){gasi_link_text(linker, "%.100s.on", timeline->track_names.names[i]),
                         .offset = more.size++, .size = sizeof(bool), .type = GAS_FIELD_BOOL,
                         .flags = GASI_DERIVED};
    }
    timeline->def.layouts[0] = gasi_link_layout(linker, &GASI_PLAYBACK, &more, NULL);
}

void gasi_link_timeline(gasi_linker *linker, void *def) {
    gasi_timeline_def *timeline = def;
    const gas_timeline_desc *desc = &timeline->desc;
    timeline->tracks = gasi_link_take(linker, desc->tracks.count + 1, sizeof *timeline->tracks);
    if (!timeline->tracks ||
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
