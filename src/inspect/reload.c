/* Hot reload. The game does it, since only it knows its files, its code and its handles. A reload
 * that fails is an answer with the problems in it, and no refusal of the request. */
#include "inspect/inspector.h"

enum { MOST_PROBLEMS = 100 };

typedef struct reloading {
    gasi_json_writer *json;
    size_t problems;
} reloading;

static void put_problem(const gas_problem *problem, void *user) {
    reloading *reload = user;
    gasi_json_writer *json = reload->json;
    if (reload->problems++ >= MOST_PROBLEMS) return;
    gasi_json_open_object(json, NULL);
    gasi_json_bool(json, "warning", problem->warning);
    gasi_json_string(json, "message", problem->message);
    gasi_json_string(json, "text", problem->text);
    if (problem->file) {
        gasi_json_string(json, "file", problem->file);
        gasi_json_count(json, "line", problem->line);
        gasi_json_count(json, "column", problem->column);
    }
    gasi_json_close_object(json);
}

/* The definitions that the game has kept must not report to a request that is over. */
static void withdraw_reporter(const gas_defs *defs, const reloading *reload) {
    gas_tag_table *table = gas_defs_tags(defs);
    const gas_reporter theirs = gas_tag_table_set_reporter(table, (gas_reporter){NULL, NULL});
    if (theirs.user != reload) gas_tag_table_set_reporter(table, theirs);
}

bool gasi_answer_reload(gasi_asking *request) {
    const gas_inspector_desc *desc = &request->inspector->desc;
    gas_world *world = request->world;
    gasi_json_writer *json = &request->json;
    const uint64_t before = gas_defs_fingerprint(world->defs);
    reloading reload = {json, 0};
    gas_error error = {GAS_OK, ""};
    gasi_json_open_object(json, "reload");
    gasi_json_open_array(json, "problems");
    const gas_status status =
        desc->reload(world, (gas_reporter){put_problem, &reload}, &error, desc->user);
    withdraw_reporter(world->defs, &reload);
    gasi_json_close_array(json);
    gasi_json_bool(json, "changed", gas_defs_fingerprint(world->defs) != before);
    error.message[sizeof error.message - 1] = '\0';
    if (status != GAS_OK)
        gasi_json_string(json, "failure", *error.message ? error.message : gas_status_text(status));
    gasi_json_close_object(json);
    return true;
}
