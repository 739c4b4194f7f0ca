/* Reading a request, and answering it.
 *
 * A request is a verb on its first line, and then a line of `key=value` for each argument. A value
 * runs to the end of its line, so nothing is escaped. Every answer ends with the game's state. */
#include "inspect/inspector.h"

#include "core/names.h"
#include "core/numbers.h"

#include <inttypes.h>

enum { MOST_STEPS = 100000 };

/* ---- Arguments ---- */

bool gasi_refuse(gasi_asking *request, const char *format, ...) {
    if (request->error.status != GAS_OK) return false;
    va_list arguments;
    va_start(arguments, format);
    gasi_print_list(request->error.message, sizeof request->error.message, format, arguments);
    va_end(arguments);
    request->error.status = GAS_REFUSED;
    return false;
}

const char *gasi_text_argument(const gasi_asking *request, const char *key) {
    for (size_t i = 0; i < request->argument_count; i++)
        if (strcmp(request->arguments[i].key, key) == 0) return request->arguments[i].value;
    return NULL;
}

bool gasi_whole_argument(gasi_asking *request, const char *key, uint64_t most, uint64_t *value) {
    const char *text = gasi_text_argument(request, key);
    if (!text || (gasi_parse_whole(text, value) && *value <= most)) return true;
    return gasi_refuse(request, "%s must be a whole number from 0 to %" PRIu64 ", not '%.*s'", key,
                       most, GASI_SHOW(gasi_slice_of(text)));
}

bool gasi_number_argument(gasi_asking *request, const char *key, double *value) {
    const char *text = gasi_text_argument(request, key);
    if (!text || gasi_parse_number(gasi_trim(gasi_slice_of(text)), value)) return true;
    return gasi_refuse(request, "%s must be a number, not '%.*s'", key,
                       GASI_SHOW(gasi_slice_of(text)));
}

bool gasi_bool_argument(gasi_asking *request, const char *key, bool *value) {
    const char *text = gasi_text_argument(request, key);
    if (!text || gasi_parse_bool(gasi_slice_of(text), value)) return true;
    return gasi_refuse(request, "%s must be true or false, not '%.*s'", key,
                       GASI_SHOW(gasi_slice_of(text)));
}

bool gasi_def_argument(gasi_asking *request, const char *key, gas_kind kind, uint64_t *handle) {
    const char *name = gasi_text_argument(request, key);
    if (!name)
        return gasi_refuse(request, "it needs the %s's name, as %s", gas_kind_name(kind), key);
    gas_error error = {GAS_OK, ""};
    *handle = gas_defs_find(request->world->defs, kind, name, &error);
    return error.status == GAS_OK || gasi_refuse(request, "%s", error.message);
}

void gasi_put_id(gasi_asking *request, const char *key, uint64_t id) {
    gasi_json_string(&request->json, key, gasi_format_count(id).text);
}

void gasi_put_time(gasi_asking *request, const char *key, gas_time time) {
    if (time != GAS_FOREVER) gasi_json_rounded(&request->json, key, gas_to_seconds(time));
}

/* ---- The verbs that need no file of their own ---- */

static bool put_view(gasi_asking *request) {
    gas_actor actor = {0};
    uint64_t after = 0;
    if (!gasi_whole_argument(request, "actor", UINT64_MAX, &actor.id) ||
        !gasi_whole_argument(request, "after", UINT64_MAX, &after))
        return false;
    gasi_json_count(&request->json, "frame", request->frame);
    gasi_put_time(request, "time", request->world->now);
    if (request->world->failed) return true;
    if (gasi_text_argument(request, "count") && !gasi_put_actor_list(request)) return false;
    if (gasi_text_argument(request, "actor") && !gasi_put_whole_actor(request, actor)) return false;
    if (gasi_text_argument(request, "after")) gasi_put_log(request, actor, after);
    return true;
}

static bool answer_view(gasi_asking *request) {
    uint64_t frame = request->frame;
    if (!gasi_whole_argument(request, "frame", UINT64_MAX, &frame)) return false;
    if (frame >= request->frame) return put_view(request);
    if (!gasi_open_past(request, frame)) return false;
    const bool is_written = put_view(request);
    gas_world_destroy(request->world);
    request->world = request->inspector->world;
    return is_written;
}

static bool answer_pause(gasi_asking *request) {
    request->inspector->paused = true;
    request->inspector->steps = 0;
    return true;
}

static bool answer_step(gasi_asking *request) {
    gas_inspector *inspector = request->inspector;
    uint64_t frames = 1;
    if (!gasi_whole_argument(request, "frames", MOST_STEPS, &frames)) return false;
    inspector->paused = true;
    frames += inspector->steps;
    inspector->steps = frames < MOST_STEPS ? (uint32_t)frames : MOST_STEPS;
    return true;
}

static bool answer_resume(gasi_asking *request) {
    request->inspector->paused = false;
    request->inspector->steps = 0;
    return true;
}

typedef struct verb {
    const char *name;
    const char *keys;
    gasi_privilege privilege;
    bool (*answer)(gasi_asking *request); /* NULL for the one that detaches. */
} verb;

static const verb VERBS[] = {
    {"view", "frame, actor, attribute, after, find, from, count", GASI_LOOK, answer_view},
    {"names", "", GASI_LOOK, gasi_answer_names},
    {"history", "on", GASI_LOOK, gasi_answer_history},
    {"break", "ability, graph, node, actor, on", GASI_LOOK, gasi_answer_break},
    {"pause", "", GASI_PAUSE, answer_pause},
    {"step", "frames", GASI_PAUSE, answer_step},
    {"resume", "", GASI_LOOK, answer_resume},
    {"apply", "actor, name, level, source, callers", GASI_CHANGE, gasi_answer_apply},
    {"remove", "actor, serial", GASI_CHANGE, gasi_answer_remove},
    {"grant", "actor, name, level", GASI_CHANGE, gasi_answer_grant},
    {"revoke", "actor, serial", GASI_CHANGE, gasi_answer_revoke},
    {"activate", "actor, name, target", GASI_CHANGE, gasi_answer_activate},
    {"cancel", "actor, serial", GASI_CHANGE, gasi_answer_cancel},
    {"tag", "actor, name, on", GASI_CHANGE, gasi_answer_tag},
    {"set", "actor, name, value", GASI_CHANGE, gasi_answer_set},
    {"reload", "", GASI_RELOAD, gasi_answer_reload},
    {"detach", "", GASI_LOOK, NULL}};

/* ---- Reading ---- */

/* Ends the line in place, and gives it. `*rest` is NULL after the last. */
static char *take_line(char **rest) {
    char *line = *rest;
    char *end = line + strcspn(line, "\n");
    *rest = *end ? end + 1 : NULL;
    if (end > line && end[-1] == '\r') end--;
    *end = '\0';
    return line;
}

static const verb *find_verb(gasi_asking *request, const char *name) {
    for (size_t i = 0; i < GASI_COUNT(VERBS); i++)
        if (strcmp(VERBS[i].name, name) == 0) return &VERBS[i];
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    for (size_t i = 0; i < GASI_COUNT(VERBS); i++)
        gasi_nearest_offer(&nearest, VERBS[i].name);
    gasi_refuse(request, "no request is named '%.*s'%s", GASI_SHOW(nearest.wanted),
                gasi_nearest_hint(&nearest).text);
    return NULL;
}

static bool takes_key(const verb *asked, const char *key) {
    gasi_slice keys = gasi_list_of(asked->keys);
    for (gasi_slice known; gasi_list_next(&keys, &known);)
        if (gasi_slices_equal(known, gasi_slice_of(key))) return true;
    return false;
}

/* No verb has more keys than a request has room for, and none is given twice. */
static bool read_argument(gasi_asking *request, const verb *asked, char *line) {
    char *sign = strchr(line, '=');
    if (!sign)
        return gasi_refuse(request, "'%.*s' is not key=value", GASI_SHOW(gasi_slice_of(line)));
    *sign = '\0';
    if (!takes_key(asked, line))
        return gasi_refuse(request, "%s has no key '%.*s'; it has %s", asked->name,
                           GASI_SHOW(gasi_slice_of(line)), *asked->keys ? asked->keys : "none");
    if (gasi_text_argument(request, line)) return gasi_refuse(request, "%s is given twice", line);
    request->arguments[request->argument_count].key = line;
    request->arguments[request->argument_count++].value = sign + 1;
    return true;
}

/* The arguments point into `copy`. NULL if it is refused. */
static const verb *read_request(gasi_asking *request, gasi_slice text, char *copy) {
    if (text.length > GAS_MAX_REQUEST_BYTES) {
        gasi_refuse(request, "the request is over %d bytes", GAS_MAX_REQUEST_BYTES);
        return NULL;
    }
    if (!text.text || memchr(text.text, '\0', text.length)) {
        gasi_refuse(request, "the request is not text");
        return NULL;
    }
    memcpy(copy, text.text, text.length);
    copy[text.length] = '\0';
    const verb *asked = find_verb(request, take_line(&copy));
    while (asked && copy) {
        char *line = take_line(&copy);
        if (*line && !read_argument(request, asked, line)) return NULL;
    }
    return asked;
}

/* ---- Answering ---- */

static void put_game(gasi_asking *request) {
    const gas_inspector *inspector = request->inspector;
    const gas_world *world = inspector->world;
    gasi_json_writer *json = &request->json;
    gasi_json_open_object(json, "game");
    gasi_json_string(json, "name", inspector->name);
    gasi_json_count(json, "session", inspector->session);
    gasi_put_id(request, "content", gas_defs_fingerprint(world->defs));
    gasi_json_count(json, "frame", inspector->frame);
    gasi_json_count(json, "actors", gas_actor_count(world));
    gasi_json_bool(json, "paused", inspector->paused);
    gasi_json_bool(json, "failed", world->failed);
    gasi_json_open_object(json, "cannot");
    static const char *const PRIVILEGES[] = {
        [GASI_PAUSE] = "pause", [GASI_CHANGE] = "change", [GASI_RELOAD] = "reload"};
    for (unsigned privilege = GASI_PAUSE; privilege <= GASI_RELOAD; privilege++) {
        const char *objection = gasi_objection_to(inspector, (gasi_privilege)privilege);
        if (objection) gasi_json_string(json, PRIVILEGES[privilege], objection);
    }
    gasi_json_close_object(json);
    gasi_put_history(request);
    gasi_put_breakpoints(request);
    gasi_json_close_object(json);
}

/* A designer's slip is no mistake of the game's, so for this while the host hears of no error, and
 * afterwards its last one is as it was. */
static void answer_quietly(gasi_asking *request, const verb *asked) {
    gas_world *world = request->world;
    const gas_error error = world->error;
    const gasi_refusal refusal = world->refusal;
    const gas_defs *defs = world->defs;
    request->host = world->desc;
    world->desc.on_error = NULL;
    world->desc.name_actor = gasi_name_for_request;
    world->desc.callback_user = request;
    request->inspector->answering = true;
    if (asked->answer(request)) put_game(request);
    request->inspector->answering = false;
    world->desc = request->host;
    world->error = error;
    world->refusal = refusal;
    /* A refusal's text is written late, from definitions that a reload has now destroyed. */
    if (world->defs != defs) world->refusal.write = NULL;
}

static void answer(gasi_asking *request, const verb *asked) {
    gas_inspector *inspector = request->inspector;
    if (!asked->answer) {
        gas_inspector_detach(inspector);
    } else if (!gasi_attach(inspector)) {
        inspector->reply.failed = true;
    } else {
        const char *objection = gasi_objection_to(inspector, asked->privilege);
        if (objection)
            gasi_refuse(request, "cannot %s: %s", asked->name, objection);
        else
            answer_quietly(request, asked);
    }
}

static void start_reply(gasi_asking *request) {
    gasi_buffer *reply = &request->inspector->reply;
    reply->bytes.count = 0;
    reply->failed = false;
    request->json = (gasi_json_writer){.buffer = reply};
    gasi_json_open_object(&request->json, NULL);
}

const char *gas_inspector_ask(gas_inspector *inspector, const char *request, size_t length) {
    if (!inspector) return "{\"error\":\"the inspector is null\"}";
    if (!inspector->world) return "{\"error\":\"the world has been destroyed\"}";
    if (inspector->answering || !gasi_is_idle(inspector->world))
        return "{\"error\":\"a request is not allowed inside a callback\"}";
    char copy[GAS_MAX_REQUEST_BYTES + 1];
    gasi_asking asking = {inspector, inspector->world, .frame = inspector->frame};
    start_reply(&asking);
    const verb *asked = read_request(&asking, (gasi_slice){request, length}, copy);
    if (asked) answer(&asking, asked);
    if (asking.error.status != GAS_OK) {
        start_reply(&asking);
        gasi_json_string(&asking.json, "error", asking.error.message);
    }
    gasi_json_close_object(&asking.json);
    gasi_append(&inspector->reply, "", 1);
    if (inspector->reply.failed) return "{\"error\":\"out of memory\"}";
    return inspector->reply.bytes.items;
}
