/* The fields of records. */
#include "report/report.h"

#include "core/numbers.h"

void gasi_open_record(gas_report *report, const char *kind) {
    gasi_json_open_array(&report->stream, NULL);
    gasi_json_string(&report->stream, NULL, kind);
}

void gasi_close_record(gas_report *report) {
    gasi_json_close_array(&report->stream);
}

void gasi_log_count(gas_report *report, uint64_t count) {
    gasi_json_count(&report->stream, NULL, count);
}

void gasi_log_number(gas_report *report, double number) {
    gasi_json_rounded(&report->stream, NULL, number);
}

void gasi_log_digits(gas_report *report, double number, int digits) {
    if (number == 0 || !isfinite(number))
        gasi_log_count(report, 0);
    else
        gasi_json_raw(&report->stream, NULL,
                      gasi_slice_of(gasi_format_number(number, digits).text));
}

void gasi_log_vector(gas_report *report, gasi_wide vector, int digits) {
    gasi_log_digits(report, vector.x, digits);
    gasi_log_digits(report, vector.y, digits);
    gasi_log_digits(report, vector.z, digits);
}

void gasi_log_string(gas_report *report, const char *text) {
    gasi_log_count(report, gasi_string_number(&report->strings, text));
}

/* Its index, under as much of its generation as a JavaScript number holds. */
void gasi_log_actor(gas_report *report, gas_actor actor) {
    gasi_log_count(report, (actor.id >> 33 & 0xFFFFF) << 32 | gas_actor_index(actor));
}

void gasi_reach_time(gas_report *report, gas_time time) {
    if (time == report->written) return;
    report->written = time;
    gasi_open_record(report, "time");
    gasi_log_number(report, gas_to_seconds(time));
    gasi_close_record(report);
}
