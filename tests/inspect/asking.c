#include "asking.h"

#include <jansson.h>

gas_inspector *inspector;
static json_t *last_answer;

static void end_inspector(void *subject) {
    gas_inspector_destroy(subject);
    json_decref(last_answer);
    last_answer = NULL;
}

void inspect(gas_world *subject, const gas_inspector_desc *desc) {
    inspector = gas_inspector_create(
        subject, desc ? desc : &(gas_inspector_desc){"Test", .allow_control = true}, NULL);
    assert_non_null(inspector);
    after_test(end_inspector, inspector);
}

void start_inspecting(const gas_inspector_desc *desc) {
    start(GAME);
    gas_start_graph(world, OWNER, (gas_graph){handle_of(GAS_KIND_GRAPH, "Gate")}, NULL);
    gas_take_notices(world);
    inspect(world, desc);
}

const char *refusal_of(const char *format, ...) {
    static char text[2 * GAS_MAX_REQUEST_BYTES];
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    const char *reply = gas_inspector_ask(inspector, text, (size_t)length);
    json_decref(last_answer);
    last_answer = json_loads(reply, JSON_REJECT_DUPLICATES, NULL);
    if (!last_answer) fail_msg("not JSON: %s", reply);
    const char *error = json_string_value(json_object_get(last_answer, "error"));
    return error ? error : "";
}

static void add_value(char *text, size_t size, const json_t *value) {
    char *dumped = value ? json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(10)) : NULL;
    for (char *c = dumped; c && *c; c++)
        if (*c == '"') *c = '\'';
    const char *shown = json_is_string(value) ? json_string_value(value) : dumped;
    const size_t used = strlen(text);
    (void)snprintf(text + used, size - used, "%s%s", used ? ", " : "", shown ? shown : "none");
    free(dumped);
}

static void add_part(char *text, size_t size, const json_t *value, const char *path) {
    if (!*path || !value) {
        add_value(text, size, value);
        return;
    }
    const size_t length = strcspn(path, ".");
    const char *rest = path + length + (path[length] == '.');
    if (*path == '*') {
        for (size_t i = 0; i < json_array_size(value); i++)
            add_part(text, size, json_array_get(value, i), rest);
    } else if (json_is_array(value)) {
        add_part(text, size, json_array_get(value, strtoul(path, NULL, 10)), rest);
    } else {
        add_part(text, size, json_object_getn(value, path, length), rest);
    }
}

const char *answer(const char *path) {
    static char text[32768];
    text[0] = '\0';
    add_part(text, sizeof text, last_answer, path);
    return text;
}

size_t run_frames(size_t frames) {
    size_t steps = 0;
    for (size_t i = 0; i < frames; i++) {
        if (!gas_inspector_frame(inspector)) continue;
        assert_ok(gas_advance(world, TICK));
        steps++;
    }
    return steps;
}

void pull_lever(void) {
    assert_ok(
        gas_fire_remote_event(world, (gas_label){handle_of(GAS_KIND_LABEL, "Pull")}, hero, 0));
}
