/* The library's own word on content: its problems, and its schema. */
#include "tool/edit/server.h"

enum { MOST_PROBLEMS = 500 };

/* The loader takes any file that it is refused for a missing one. */
static void write_message(edit_call *call, gasi_json_writer *json, const gas_problem *problem) {
    const char *missing = call->refusal ? strstr(problem->message, "there is no such file") : NULL;
    if (!missing) {
        gasi_json_string(json, "message", problem->message);
        return;
    }
    char message[1024];
    gasi_print(message, sizeof message, "%.*s%s", (int)(missing - problem->message),
               problem->message, call->refusal);
    gasi_json_string(json, "message", message);
}

static void keep_problem(const gas_problem *problem, void *user) {
    edit_call *call = user;
    if (call->problem_count == MOST_PROBLEMS) return;
    const char *resolved = problem->file ? edit_resolve(call, problem->file) : NULL;
    gasi_json_writer json = {.buffer = &call->problems, .has_items = call->problem_count++ > 0};
    gasi_json_open_object(&json, NULL);
    gasi_json_string(&json, "path", resolved ? resolved : problem->file);
    gasi_json_count(&json, "line", problem->line);
    gasi_json_count(&json, "column", problem->column);
    gasi_json_count(&json, "character", problem->character);
    gasi_json_bool(&json, "warning", problem->warning);
    gasi_json_bool(&json, "futile", problem->futile);
    gasi_json_string(&json, "kind", problem->kind);
    gasi_json_string(&json, "name", problem->name);
    gasi_json_string(&json, "key", problem->key);
    gasi_json_string(&json, "word", problem->word);
    write_message(call, &json, problem);
    gasi_json_close_object(&json);
}

gas_reporter edit_reporter(edit_call *call) {
    return (gas_reporter){keep_problem, call};
}

void edit_write_problems(edit_call *call) {
    gasi_json_open_array(&call->reply, "problems");
    if (call->problem_count) gasi_json_splice(&call->reply, gasi_buffer_text(&call->problems));
    gasi_json_close_array(&call->reply);
    call->text.failed |= call->problems.failed;
    edit_forget_problems(call);
}

void edit_forget_problems(edit_call *call) {
    call->problems.bytes.count = 0;
    call->problem_count = 0;
}

gas_defs *edit_create_defs(edit_call *call, bool strict) {
    gas_error error;
    gas_defs *defs = gas_defs_create(
        &(gas_defs_desc){.reporter = edit_reporter(call), .strict = strict}, &error);
    if (!defs) {
        edit_fail(call, 500, "%s", error.message);
        return NULL;
    }
    /* No other command defines a plugin on two threads at once, so it need not expect that. */
    edit_lock(call);
    const bool defined = tool_define_plugin(defs);
    edit_unlock(call);
    if (defined) return defs;
    edit_fail(call, 500, "the plugin has failed to define its code: %s",
              gas_defs_error(defs)->message);
    gas_defs_destroy(defs);
    return NULL;
}

/* {paths, unsaved, native} -> {problems}. Loads the files as one game, as `gaskit check` does, and
 * with `native` as --allow-native does. */
void edit_check(edit_call *call) {
    const json_t *list = json_object_get(call->body, "paths");
    const size_t count = json_array_size(list);
    const char **paths = gasi_arena_zeroed(&call->arena, count + 1, sizeof(void *));
    if (!count || !paths) {
        edit_fail(call, 400, "the request needs a list of paths");
        return;
    }
    for (size_t i = 0; i < count; i++) {
        paths[i] = edit_path_in(call, json_array_get(list, i));
        if (!paths[i]) return;
    }
    call->content.allow_native = json_is_true(json_object_get(call->body, "native"));
    gas_defs *defs = edit_create_defs(call, true);
    if (!defs) return;
    if (gas_load_content_files(defs, paths, count, &call->content, NULL) == GAS_OK)
        gas_defs_freeze(defs);
    edit_write_problems(call);
    gas_defs_destroy(defs);
}

/* {} -> {schema} */
void edit_schema(edit_call *call) {
    gas_blob schema;
    gas_error error;
    gas_defs *defs = edit_create_defs(call, false);
    if (!defs) return;
    if (gas_content_schema(defs, NULL, &schema, &error) == GAS_OK) {
        gasi_json_raw(&call->reply, "schema", (gasi_slice){schema.data, schema.size});
        gas_blob_free(&schema);
    } else {
        edit_fail(call, 500, "%s", error.message);
    }
    gas_defs_destroy(defs);
}
