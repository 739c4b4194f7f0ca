#include "core/problems.h"

#include <string.h>

gas_status gasi_set_error(gas_error *error, gas_status status, const char *format, ...) {
    if (!error) return status;
    error->status = status;
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    return status;
}

gas_status gasi_set_no_memory(gas_error *error) {
    return gasi_set_error(error, GAS_ERROR_NO_MEMORY, "out of memory");
}

static void write_place(gasi_writer *writer, const gas_problem *problem) {
    if (problem->file) {
        gasi_write(writer, "%s:", problem->file);
        if (problem->line) gasi_write(writer, "%u:", (unsigned)problem->line);
        if (problem->column) gasi_write(writer, "%u:", (unsigned)problem->column);
        gasi_write(writer, " ");
    }
    if (problem->warning) gasi_write(writer, "warning: ");
    if (problem->kind) {
        gasi_write(writer, "%s '%.*s'", problem->kind, GASI_SHOW(gasi_slice_of(problem->name)));
        if (problem->key[0]) gasi_write(writer, ", %s", problem->key);
        if (!problem->file && problem->character)
            gasi_write(writer, ", character %u", (unsigned)problem->character);
        gasi_write(writer, ": ");
    } else if (!problem->file && problem->character) {
        gasi_write(writer, "character %u: ", (unsigned)problem->character);
    }
}

gas_status gasi_report_list(gasi_problems *problems, gas_problem place, const char *format,
                            va_list arguments) {
    char message[2048];
    char text[4096];
    gasi_print_list(message, sizeof message, format, arguments);
    if (!place.key) place.key = "";
    if (place.futile) place.warning = !problems->strict;
    gasi_writer writer = gasi_writer_on(text, sizeof text);
    write_place(&writer, &place);
    gasi_write(&writer, "%s", message);
    place.message = message;
    place.text = text;
    if (!place.warning && problems->count++ == 0)
        gasi_set_error(&problems->error, place.status, "%s", text);
    if (problems->reporter.report) problems->reporter.report(&place, problems->reporter.user);
    return place.status;
}

gas_status gasi_report(gasi_problems *problems, gas_problem place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    gasi_report_list(problems, place, format, arguments);
    va_end(arguments);
    return place.status;
}

gas_status gasi_report_only(gasi_problems *problems, gas_status status, const char *format, ...) {
    gasi_problems_begin(problems);
    va_list arguments;
    va_start(arguments, format);
    gasi_report_list(problems, (gas_problem){.status = status}, format, arguments);
    va_end(arguments);
    return status;
}

gas_status gasi_problems_end(gasi_problems *problems) {
    if (!problems->count) return GAS_OK;
    if (problems->count > 1) {
        char *message = problems->error.message;
        gasi_writer writer = {message, sizeof problems->error.message, strlen(message)};
        gasi_write(&writer, " (and %zu more)", problems->count - 1);
    }
    return problems->error.status;
}
