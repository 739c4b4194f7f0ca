/* Putting a report's data into its page. */
#include "report/report.h"

#include "core/problems.h"
#include "world/notice_kinds.h"

/* The lines of page/, before and after the place of the data. The build writes this header. */
#include "report/report_page.h"

static void append_lines(gasi_buffer *page, const char *const *lines, size_t count) {
    for (size_t i = 0; i < count; i++)
        gasi_append_text(page, lines[i]);
}

static const char *kind_of_track(uint32_t track) {
    if (track == GASI_HOLDS_ATTRIBUTE) return "attribute";
    if (track == GASI_HOLDS_ABILITY) return "ability";
    if (track == GASI_HOLDS_EFFECT) return "effect";
    return track == GASI_HOLDS_TAG ? "tag" : NULL;
}

/* What the page does with each kind of notice. It knows none of them by name. */
static void write_kinds(gasi_json_writer *json) {
    gasi_json_open_object(json, "kinds");
    for (gas_notice_kind kind = 0; kind < GAS_NOTICE_KIND_COUNT; kind++) {
        const gasi_notice_row *row = gasi_row_of(kind);
        gasi_json_open_object(json, row->name);
        if (row->track) gasi_json_string(json, "track", kind_of_track(row->track));
        if (row->mark) gasi_json_string(json, "mark", row->mark);
        if (row->traits & GASI_TRAIT_MINOR) gasi_json_bool(json, "minor", true);
        gasi_json_close_object(json);
    }
    gasi_json_close_object(json);
}

static void write_teams(gasi_json_writer *json, const gas_report *report) {
    const gasi_team_name *teams = report->teams.items;
    gasi_json_open_array(json, "teams");
    for (size_t i = 0; i < report->teams.count; i++) {
        gasi_json_open_array(json, NULL);
        gasi_json_count(json, NULL, teams[i].team);
        gasi_json_count(json, NULL, teams[i].name);
        gasi_json_close_array(json);
    }
    gasi_json_close_array(json);
}

static void append_data(gasi_buffer *page, const gas_report *report) {
    gasi_json_writer json = {.buffer = page, .in_html = true};
    gasi_json_open_object(&json, NULL);
    gasi_json_set_lines(&json, true);
    gasi_json_count(&json, "title", report->title);
    gasi_json_string(&json, "cut", report->stopped.message);
    gasi_json_rounded(&json, "end", gas_to_seconds(report->now));
    gasi_json_string(&json, "up", report->is_z_up ? "z" : "y");
    gasi_json_bool(&json, "lacks_signals", report->lacks_signals);
    write_kinds(&json);
    write_teams(&json, report);

    gasi_json_open_array(&json, "strings");
    gasi_json_string(&json, NULL, "");
    gasi_json_splice(&json, gasi_buffer_text(&report->strings.json));
    gasi_json_close_array(&json);

    gasi_json_open_array(&json, "records");
    gasi_json_open_array(&json, NULL);
    gasi_json_string(&json, NULL, "start");
    gasi_json_close_array(&json);
    gasi_json_splice(&json, gasi_buffer_text(&report->records));
    gasi_json_close_array(&json);
    gasi_json_close_object(&json);
}

static gasi_buffer assemble(gas_report *report) {
    gasi_buffer page = {.memory = &report->memory};
    append_lines(&page, BEFORE_DATA, GASI_COUNT(BEFORE_DATA));
    append_data(&page, report);
    append_lines(&page, AFTER_DATA, GASI_COUNT(AFTER_DATA));
    return page;
}

/* A string's own line ends are escaped, so these are all between values. */
static gasi_buffer data_on_one_line(gas_report *report) {
    gasi_buffer data = {.memory = &report->memory};
    append_data(&data, report);
    char *bytes = data.bytes.items;
    for (size_t i = 0; i < data.bytes.count; i++)
        if (bytes[i] == '\n') bytes[i] = ' ';
    return data;
}

/* Has `make` put the text together. */
static gas_status give(gas_report *report, gasi_buffer (*make)(gas_report *report),
                       gas_blob *blob) {
    if (blob) *blob = (gas_blob){0};
    if (!report) return GAS_ERROR_NULL;
    if (!blob) return gasi_set_error(&report->error, GAS_ERROR_NULL, "the blob is null");
    gasi_buffer text = make(report);
    return gasi_buffer_to_blob(&text, blob) ? GAS_OK : gasi_set_no_memory(&report->error);
}

gas_status gas_report_page(gas_report *report, gas_blob *page) {
    return give(report, assemble, page);
}

gas_status gas_report_json(gas_report *report, gas_blob *json) {
    return give(report, data_on_one_line, json);
}

gas_status gas_report_write(gas_report *report, const char *path) {
    if (!report) return GAS_ERROR_NULL;
    gasi_buffer text = assemble(report);
    const gas_status status =
        text.failed ? gasi_set_no_memory(&report->error)
                    : gas_write_file(path, text.bytes.items, text.bytes.count, &report->error);
    gasi_buffer_free(&text);
    return status;
}
