#include "core/checks.h"

#include <math.h>

void gasi_refuse(gasi_checker *checker, gas_status status, const char *name, const char *format,
                 ...) {
    if (checker->status != GAS_OK) return;
    char message[sizeof checker->error->message];
    gasi_writer writer = gasi_writer_on(message, sizeof message);
    if (checker->list) gasi_write(&writer, "%s[%zu].", checker->list, checker->index);
    gasi_write(&writer, "%s ", name);
    va_list arguments;
    va_start(arguments, format);
    gasi_write_list(&writer, format, arguments);
    va_end(arguments);
    gasi_set_error(checker->error, status, "%s", message);
    checker->status = status;
}

void gasi_check_range(gasi_checker *checker, const char *name, double value, double low,
                      double high) {
    if (value >= low && value <= high) return;
    gasi_refuse(checker, GAS_ERROR_BAD_NUMBER, name, "is %s; it must be from %s to %s",
                isfinite(value) ? gasi_format_number(value, 6).text : "not finite",
                gasi_format_number(low, 6).text, gasi_format_number(high, 6).text);
}

void gasi_check_length(gasi_checker *checker, const char *name, float value) {
    gasi_check_range(checker, name, value, 0, GAS_MAX_COORDINATE);
}

static bool in_range(float coordinate) {
    return fabsf(coordinate) <= GAS_MAX_COORDINATE;
}

void gasi_check_vector(gasi_checker *checker, const char *name, gas_vec3 value) {
    if (in_range(value.x) && in_range(value.y) && in_range(value.z)) return;
    gasi_refuse(checker, GAS_ERROR_BAD_NUMBER, name, "%s",
                isfinite(value.x) && isfinite(value.y) && isfinite(value.z)
                    ? "has a coordinate past the limit of 1e12"
                    : "is not finite");
}

void gasi_check_rotation(gasi_checker *checker, const char *name, gas_quat value) {
    gasi_check_vector(checker, name, (gas_vec3){value.x, value.y, value.z});
    gasi_check_vector(checker, name, (gas_vec3){value.w, 0, 0});
}

void gasi_check_time(gasi_checker *checker, const char *name, gas_time value) {
    if (value < 0 || value > GAS_TIME_MAX)
        gasi_refuse(checker, GAS_ERROR_BAD_NUMBER, name, "must be a time from 0 to GAS_TIME_MAX");
}

void gasi_check_choice(gasi_checker *checker, const char *name, int value, int last) {
    if (value < 0 || value > last)
        gasi_refuse(checker, GAS_ERROR_INVALID, name, "is %d, which is not one of its choices",
                    value);
}

void gasi_check_given(gasi_checker *checker, const char *name, const void *pointer) {
    if (!pointer) gasi_refuse(checker, GAS_ERROR_NULL, name, "is null");
}

void gasi_check_list(gasi_checker *checker, const char *name, const void *items, size_t count,
                     size_t most) {
    if (count > most)
        gasi_refuse(checker, GAS_ERROR_LIMIT, name, "has %zu items, past the limit of %zu", count,
                    most);
    if (count && !items) gasi_refuse(checker, GAS_ERROR_NULL, name, "has a count but no items");
}

void gasi_check_item(gasi_checker *checker, const char *list, size_t index) {
    checker->list = list;
    checker->index = index;
}
