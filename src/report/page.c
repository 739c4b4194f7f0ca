/* Putting a report's data into its page. */
#include "report/report.h"

#include "core/problems.h"

/* The lines of page/, before and after the place of the data. The build writes this header. */
#include "report/report_page.h"

static void append_lines(gasi_buffer *page, const char *const *lines, size_t count) {
    for (size_t i = 0; i < count; i++)
        gasi_append_text(page, lines[i]);
}

static void append_data(gasi_buffer *page, const gas_report *report) {
    gasi_append_text(page, "{\"title\":");
    gasi_append_count(page, report->title);
    gasi_append_text(page, ",\"cut\":");
    gasi_append_string(page, report->stopped.message);
    gasi_append_text(page, ",\"end\":");
    gasi_append_number(page, gas_to_seconds(report->now), 15);
    gasi_append_text(page, ",\n\"strings\":[\"\"");
    gasi_append(page, report->strings.json.bytes.items, report->strings.json.bytes.count);
    gasi_append_text(page, "],\n\"records\":[[\"start\"]");
    gasi_append(page, report->records.bytes.items, report->records.bytes.count);
    gasi_append_text(page, "]}");
}

static gasi_buffer assemble(gas_report *report) {
    gasi_buffer page = {.memory = &report->memory};
    append_lines(&page, BEFORE_DATA, GASI_COUNT(BEFORE_DATA));
    append_data(&page, report);
    append_lines(&page, AFTER_DATA, GASI_COUNT(AFTER_DATA));
    return page;
}

gas_status gas_report_page(gas_report *report, gas_blob *page) {
    if (page) *page = (gas_blob){0};
    if (!report) return GAS_ERROR_NULL;
    if (!page) return gasi_set_error(&report->error, GAS_ERROR_NULL, "the blob is null");
    gasi_buffer text = assemble(report);
    return gasi_buffer_to_blob(&text, page) ? GAS_OK : gasi_set_no_memory(&report->error);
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
