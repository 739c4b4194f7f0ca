#include "schema/rules.h"

bool gasi_blame(gasi_verdict *verdict, const void *member, gas_status status, const char *format,
                ...) {
    gasi_writer key = gasi_writer_on(verdict->key, sizeof verdict->key);
    gasi_write_path_to(&key, verdict->keys, verdict->desc, (gasi_member_search){.member = member});

    verdict->error.status = status;
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(verdict->error.message, sizeof verdict->error.message, format, arguments);
    va_end(arguments);
    return false;
}

void gasi_give_verdict(const gasi_verdict *verdict, gas_error *error) {
    gasi_set_error(error, verdict->error.status, "%s%s%s", verdict->key, *verdict->key ? ": " : "",
                   verdict->error.message);
}
