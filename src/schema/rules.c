#include "schema/rules.h"

typedef struct search {
    const void *member;
    gasi_writer path;
} search;

/* A struct starts where its first member does, and it is the member that is meant. */
static gasi_step_on find_member(const gasi_visit *visit, void *user) {
    search *wanted = user;
    if (visit->member != wanted->member || visit->key->keys) return GASI_GO_IN;
    gasi_write_path(&wanted->path, visit);
    return GASI_STOP_WALKING;
}

bool gasi_blame(gasi_verdict *verdict, const void *member, gas_status status, const char *format,
                ...) {
    search wanted = {member, gasi_writer_on(verdict->key, sizeof verdict->key)};
    gasi_walk_toward(verdict->keys, verdict->desc, member, find_member, &wanted);

    verdict->error.status = status;
    gasi_writer writer = gasi_writer_on(verdict->error.message, sizeof verdict->error.message);
    va_list arguments;
    va_start(arguments, format);
    gasi_write_list(&writer, format, arguments);
    va_end(arguments);
    return false;
}

void gasi_give_verdict(const gasi_verdict *verdict, gas_error *error) {
    gasi_set_error(error, verdict->error.status, "%s%s%s", verdict->key, *verdict->key ? ": " : "",
                   verdict->error.message);
}
