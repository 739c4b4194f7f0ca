/* Requests that change the game. Each is one public call, made as the host would make it, so a
 * recording has it as a command and a server sends its outcome. */
#include "inspect/inspector.h"

#include "core/numbers.h"

enum { MOST_CALLERS = 16 };

static bool is_done(gasi_asking *request, gas_status status) {
    return status == GAS_OK || gasi_refuse(request, "%s", gas_world_error(request->world)->message);
}

/* It is left zero if it was not given. */
static bool read_other_actor(gasi_asking *request, const char *key, gas_actor *actor) {
    if (!gasi_whole_argument(request, key, UINT64_MAX, &actor->id)) return false;
    return !actor->id || gas_actor_exists(request->world, *actor) ||
           gasi_refuse(request, "the %s is no longer in the game", key);
}

static bool read_actor(gasi_asking *request, gas_actor *actor) {
    *actor = (gas_actor){0};
    return read_other_actor(request, "actor", actor) &&
           (actor->id || gasi_refuse(request, "it needs an actor"));
}

/* Something of an actor's, such as an effect. */
static bool read_instance(gasi_asking *request, gas_actor *actor, uint64_t *serial) {
    *serial = 0;
    return read_actor(request, actor) &&
           gasi_whole_argument(request, "serial", UINT64_MAX, serial) &&
           (*serial || gasi_refuse(request, "it needs a serial"));
}

static bool read_tag(gasi_asking *request, gasi_slice name, gas_tag *tag) {
    char text[GAS_MAX_NAME_BYTES + 2];
    gas_error error;
    if (!name.length) return gasi_refuse(request, "it needs a tag's name");
    gasi_print(text, sizeof text, "%.*s", (int)name.length, name.text);
    *tag = gas_find_tag(request->world->defs, text, &error);
    return tag->id || gasi_refuse(request, "%s", error.message);
}

/* As "Data.Damage=30, Data.Push=2". */
static bool read_callers(gasi_asking *request, gas_caller_value *callers, size_t *count) {
    gasi_slice list = gasi_list_of(gasi_text_argument(request, "callers"));
    for (gasi_slice item; gasi_list_next(&list, &item); ++*count) {
        if (*count == MOST_CALLERS)
            return gasi_refuse(request, "it takes at most %d caller values", MOST_CALLERS);
        const char *sign = item.length ? memchr(item.text, '=', item.length) : NULL;
        const size_t before = sign ? (size_t)(sign - item.text) : 0;
        if (!sign || !gasi_parse_number(gasi_trim((gasi_slice){sign + 1, item.length - before - 1}),
                                        &callers[*count].value))
            return gasi_refuse(request, "'%.*s' is not a caller value, such as Data.Damage=30",
                               GASI_SHOW(item));
        if (!read_tag(request, gasi_trim((gasi_slice){item.text, before}), &callers[*count].tag))
            return false;
    }
    return true;
}

bool gasi_answer_apply(gasi_asking *request) {
    gas_actor actor;
    gas_effect effect;
    gas_caller_value callers[MOST_CALLERS];
    gas_apply_desc desc = {.level = 1, .callers = {callers, 0, sizeof *callers}};
    if (!read_actor(request, &actor) ||
        !gasi_def_argument(request, "name", GAS_KIND_EFFECT, &effect.id) ||
        !read_other_actor(request, "source", &desc.source) ||
        !gasi_number_argument(request, "level", &desc.level) ||
        !read_callers(request, callers, &desc.callers.count))
        return false;
    desc.zero_level = desc.level == 0;
    return is_done(request, gas_apply(request->world, actor, effect, &desc, NULL));
}

bool gasi_answer_remove(gasi_asking *request) {
    gas_active_effect effect;
    return read_instance(request, &effect.actor, &effect.serial) &&
           is_done(request, gas_remove_effect(request->world, effect));
}

bool gasi_answer_grant(gasi_asking *request) {
    gas_actor actor;
    gas_ability ability;
    gas_grant_desc desc = {.level = 1};
    if (!read_actor(request, &actor) ||
        !gasi_def_argument(request, "name", GAS_KIND_ABILITY, &ability.id) ||
        !gasi_number_argument(request, "level", &desc.level))
        return false;
    desc.zero_level = desc.level == 0;
    return gas_grant(request->world, actor, ability, &desc).serial || is_done(request, GAS_REFUSED);
}

bool gasi_answer_revoke(gasi_asking *request) {
    gas_ability_spec spec;
    return read_instance(request, &spec.actor, &spec.serial) &&
           is_done(request, gas_revoke(request->world, spec));
}

bool gasi_answer_activate(gasi_asking *request) {
    gas_actor actor;
    gas_ability ability;
    gas_activate_desc desc = {.context = NULL};
    return read_actor(request, &actor) &&
           gasi_def_argument(request, "name", GAS_KIND_ABILITY, &ability.id) &&
           read_other_actor(request, "target", &desc.target) &&
           is_done(request, gas_activate(request->world, actor, ability, &desc, NULL));
}

bool gasi_answer_cancel(gasi_asking *request) {
    gas_run run;
    return read_instance(request, &run.actor, &run.serial) &&
           is_done(request, gas_cancel_run(request->world, run));
}

bool gasi_answer_tag(gasi_asking *request) {
    gas_actor actor;
    gas_tag tag = {0};
    bool on = true;
    if (!read_actor(request, &actor) ||
        !read_tag(request, gasi_slice_of(gasi_text_argument(request, "name")), &tag) ||
        !gasi_bool_argument(request, "on", &on))
        return false;
    return is_done(request, (on ? gas_add_tag : gas_remove_tag)(request->world, actor, tag));
}

bool gasi_answer_set(gasi_asking *request) {
    gas_actor actor;
    gas_attribute attribute;
    double base = 0;
    if (!gasi_text_argument(request, "value")) return gasi_refuse(request, "it needs a value");
    return read_actor(request, &actor) &&
           gasi_def_argument(request, "name", GAS_KIND_ATTRIBUTE, &attribute.id) &&
           gasi_number_argument(request, "value", &base) &&
           is_done(request, gas_set_base(request->world, actor, attribute, base));
}
