/* Making a report, adding to it, and taking back what a restore has undone. */
#include "report/report.h"

#include "world/handles.h"

#define DEFAULT_MAX_BYTES ((size_t)128 << 20)

gas_report *gas_report_create(const gas_report_desc *desc, gas_error *error) {
    const gas_report_desc settings = *GASI_OR_ZEROED(gas_report_desc, desc);
    gasi_memory memory;
    if (!gasi_memory_init(&memory, settings.allocator, error)) return NULL;
    gas_report *report = gasi_allocate_zeroed(&memory, sizeof *report);
    if (report) {
        report->memory = memory;
        report->strings.json.memory = report->records.memory = &report->memory;
        report->stream =
            (gasi_json_writer){.buffer = &report->records, .in_html = true, .has_items = true};
        gasi_json_set_lines(&report->stream, true);
        report->max_bytes = settings.max_bytes ? settings.max_bytes : DEFAULT_MAX_BYTES;
        report->written = GAS_FOREVER;
        report->title = gasi_string_number(&report->strings, settings.title);
    }
    if (report && !report->strings.json.failed) return report;
    gas_report_destroy(report);
    gasi_set_no_memory(error);
    return NULL;
}

void gas_report_destroy(gas_report *report) {
    if (!report) return;
    gasi_memory *memory = &report->memory;
    for (size_t i = 0; i < report->lanes.count; i++)
        gasi_array_free(memory, &((gasi_lane *)report->lanes.items)[i].explained,
                        sizeof(gasi_explained));
    gasi_array_free(memory, &report->lanes, sizeof(gasi_lane));
    gasi_array_free(memory, &report->marks, sizeof(gasi_add_mark));
    gasi_array_free(memory, &report->teams, sizeof(gasi_team_name));
    gasi_strings_free(&report->strings);
    gasi_buffer_free(&report->records);
    gasi_release(memory, report, sizeof *report);
}

const gas_error *gas_report_error(const gas_report *report) {
    static const gas_error NO_REPORT = {GAS_ERROR_NULL, "the report is null"};
    return report ? &report->error : &NO_REPORT;
}

static gas_status use_report(gas_report *report, const void *argument, const char *what) {
    if (!report) return GAS_ERROR_NULL;
    if (!argument) return gasi_set_error(&report->error, GAS_ERROR_NULL, "the %s is null", what);
    if (report->stopped.status) report->error = report->stopped;
    return report->stopped.status;
}

static bool is_sound(const gas_report *report) {
    return !report->records.failed && !report->strings.json.failed;
}

static bool has_room(const gas_report *report) {
    return report->records.bytes.count + report->strings.json.bytes.count <= report->max_bytes;
}

/* Marks what has just been recorded. If that is not whole, takes it back and stops for good. */
static gas_status keep(gas_report *report) {
    gasi_array *stream = &report->records.bytes;
    if (is_sound(report) && stream->count == gasi_last_mark(report).length) return GAS_OK;
    gasi_add_mark *mark = is_sound(report) && has_room(report)
                              ? gasi_array_push(&report->memory, &report->marks, sizeof *mark)
                              : NULL;
    if (mark) {
        *mark = (gasi_add_mark){report->now, stream->count, report->map_bytes};
        return GAS_OK;
    }
    if (has_room(report))
        gasi_set_error(&report->stopped, GAS_ERROR_NO_MEMORY, "the report ran out of memory");
    else
        gasi_set_error(&report->stopped, GAS_ERROR_LIMIT,
                       "the report is past its limit of %zu bytes", report->max_bytes);
    stream->count = gasi_last_mark(report).length;
    report->now = gasi_last_mark(report).time;
    report->error = report->stopped;
    return report->error.status;
}

static void rewind_to(gas_report *report, gas_time time) {
    const gasi_add_mark *marks = report->marks.items;
    while (report->marks.count && marks[report->marks.count - 1].time > time)
        report->marks.count--;
    report->records.bytes.count = gasi_last_mark(report).length;
    report->map_bytes = gasi_last_mark(report).map_bytes;
    report->now = time;
    report->written = GAS_FOREVER;
    gasi_forget_lanes(report, report->records.bytes.count);
}

gas_status gas_report_rewind(gas_report *report, const gas_world *world) {
    const gas_status status = use_report(report, world, "world");
    if (status == GAS_OK) rewind_to(report, gas_now(world));
    return status;
}

/* The notices after these tell of no change to an attribute, a tag or an effect. */
static size_t count_to_last_change(gas_notices notices) {
    size_t count = notices.count;
    for (; count; count--) {
        const gas_notice_kind kind = gas_notice_at(notices, count - 1)->kind;
        if (!(gasi_checked_row_of(kind)->traits & GASI_TRAIT_CHANGES_NOTHING)) break;
    }
    return count;
}

gas_status gas_report_add(gas_report *report, gas_world *world, gas_notices notices) {
    const gas_status status = use_report(report, world, "world");
    if (status != GAS_OK) return status;
    if (notices.count && !notices.first)
        return gasi_set_error(&report->error, GAS_ERROR_NULL, "the notices are null");
    if (!gasi_use_idle(world, "gas_report_add") || !gasi_use_world(world)) {
        report->error = *gas_world_error(world);
        return report->error.status;
    }
    /* Time has gone back unannounced, so nothing that is known of the actors can be trusted. */
    const gas_time from = notices.count ? notices.first->time : gas_now(world);
    if (from < report->now) {
        rewind_to(report, from);
        gasi_forget_lanes(report, 0);
    }
    /* The page would take these for consequences of the last add's notices. */
    if (notices.count && notices.first->time == gasi_last_mark(report).time &&
        report->marks.count) {
        gasi_open_record(report, "next");
        gasi_close_record(report);
    }
    report->lacks_signals = gas_defs_count(world->defs, GAS_KIND_GRAPH) &&
                            !gasi_set_has(&world->wanted, GAS_NOTICE_SIGNAL);
    const size_t settled = count_to_last_change(notices);
    for (size_t i = 0; i < notices.count && is_sound(report) && has_room(report); i++)
        gasi_record_notice(report, world, gas_notice_at(notices, i), i >= settled);
    gasi_record_actors(report, world);
    report->now = gas_now(world);
    return keep(report);
}

gas_status gas_report_note_actor(gas_report *report, gas_actor actor, const char *text) {
    const gas_status status = use_report(report, text, "text");
    if (status != GAS_OK) return status;
    gasi_reach_time(report, report->now);
    gasi_open_record(report, "note");
    gasi_log_string(report, text);
    if (actor.id) gasi_log_actor(report, actor);
    gasi_close_record(report);
    return keep(report);
}

gas_status gas_report_note(gas_report *report, const char *text) {
    return gas_report_note_actor(report, (gas_actor){0}, text);
}
