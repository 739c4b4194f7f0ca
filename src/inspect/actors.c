/* Actors as JSON: a window on the list of them, and all that one has. */
#include "inspect/inspector.h"

#include "actions/traces.h"
#include "report/notice_text.h"
#include "report/report.h"

enum { MOST_ROWS = 500, MOST_WORDS = 8, MOST_HELD = 500 };

/* ---- The list ---- */

/* An actor must match each word: by having it as a tag, or in its name. */
typedef struct search {
    gasi_slice words[MOST_WORDS];
    gas_tag tags[MOST_WORDS];
    size_t count;
} search;

static gas_tag tag_named(const gas_defs *defs, gasi_slice word) {
    char name[GAS_MAX_NAME_BYTES + 1];
    if (word.length >= sizeof name) return (gas_tag){0};
    memcpy(name, word.text, word.length);
    name[word.length] = '\0';
    return gas_find_tag(defs, name, NULL);
}

static bool read_search(gasi_asking *request, search *wanted) {
    const char *text = gasi_text_argument(request, "find");
    while (text && *(text += strspn(text, " \t"))) {
        if (wanted->count == MOST_WORDS)
            return gasi_refuse(request, "a search has at most %d words", MOST_WORDS);
        const gasi_slice word = {text, strcspn(text, " \t")};
        wanted->words[wanted->count] = word;
        wanted->tags[wanted->count++] = tag_named(request->world->defs, word);
        text += word.length;
    }
    return true;
}

/* It ignores ASCII case. The word is not empty. */
static bool has_word(const char *text, gasi_slice word) {
    for (; *text; text++) {
        size_t same = 0;
        while (same < word.length && gasi_fold(text[same]) == gasi_fold(word.text[same]))
            same++;
        if (same == word.length) return true;
    }
    return false;
}

static bool is_found(gasi_asking *request, const search *wanted, gas_actor actor) {
    const char *name = NULL;
    for (size_t i = 0; i < wanted->count; i++) {
        if (wanted->tags[i].id && gas_has_tag(request->world, actor, wanted->tags[i])) continue;
        if (!name) name = gasi_shown_name(request, actor);
        if (!has_word(name, wanted->words[i])) return false;
    }
    return true;
}

static void put_identity(gasi_asking *request, gas_actor actor) {
    gasi_put_id(request, "id", actor.id);
    gasi_json_string(&request->json, "name", gasi_shown_name(request, actor));
}

bool gasi_put_actor_list(gasi_asking *request) {
    gas_world *world = request->world;
    gasi_json_writer *json = &request->json;
    search wanted = {.count = 0};
    uint64_t from = 0;
    uint64_t count = 0;
    if (!read_search(request, &wanted) ||
        !gasi_whole_argument(request, "from", UINT32_MAX, &from) ||
        !gasi_whole_argument(request, "count", MOST_ROWS, &count))
        return false;
    gasi_json_open_object(json, "actors");
    gasi_json_count(json, "from", from);
    gasi_json_open_array(json, "rows");
    uint64_t found = 0;
    /* With no search the total is known, so the rest need not be looked at. */
    const uint64_t enough = wanted.count ? UINT64_MAX : from + count;
    for (uint32_t slot = 1; slot <= world->slot_count && found < enough; slot++) {
        if (!gasi_is_slot_alive(world, slot)) continue;
        if (wanted.count && !is_found(request, &wanted, gasi_actor_in(world, slot)->handle))
            continue;
        if (found++ - from >= count) continue;
        gasi_json_open_object(json, NULL);
        put_identity(request, gasi_actor_in(world, slot)->handle);
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
    gasi_json_count(json, "total", wanted.count ? found : gas_actor_count(world));
    gasi_json_close_object(json);
    return true;
}

/* ---- Attributes ---- */

static void put_reason(const gas_reason *reason, void *user) {
    gasi_asking *request = user;
    const gas_defs *defs = request->world->defs;
    gasi_json_writer *json = &request->json;
    gasi_json_open_object(json, NULL);
    gasi_json_string(json, "kind", gasi_reason_kind_name(reason->kind));
    gasi_json_rounded(json, "value", reason->value);
    gasi_json_count(json, "verdict", reason->verdict);
    if (reason->kind == GAS_REASON_CHANNEL) gasi_json_number(json, "channel", reason->channel);
    if (reason->bound.id) gasi_json_string(json, "bound", gas_attribute_name(defs, reason->bound));
    if (reason->kind == GAS_REASON_MODIFIER) {
        gasi_json_string(json, "effect", gas_name(defs, reason->effect.id));
        gasi_json_string(json, "operation", gas_op_name(reason->op));
        if (reason->source.id)
            gasi_json_string(json, "source", gasi_shown_name(request, reason->source));
        gasi_json_count(json, "stacks", reason->stacks);
        gasi_json_string(json, "group", reason->group);
    }
    if (*reason->formula) gasi_json_string(json, "formula", reason->formula);
    gasi_json_close_object(json);
}

/* The one that is explained is the one asked for, if the actor has it, and otherwise its first. */
static void put_attributes(gasi_asking *request, gas_actor actor) {
    gas_world *world = request->world;
    gasi_json_writer *json = &request->json;
    const gasi_slice asked = gasi_slice_of(gasi_text_argument(request, "attribute"));
    gas_attribute explained = {0};
    gas_attribute attribute;
    gasi_json_open_array(json, "attributes");
    for (size_t i = 0; (attribute = gas_attribute_at(world, actor, i)).id; i++) {
        const char *name = gas_attribute_name(world->defs, attribute);
        if (!i || gasi_slice_is(asked, name)) explained = attribute;
        gasi_json_open_object(json, NULL);
        gasi_json_string(json, "name", name);
        gasi_json_rounded(json, "value", gas_value(world, actor, attribute));
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
    if (!explained.id) return;
    gasi_json_string(json, "explained", gas_attribute_name(world->defs, explained));
    gasi_json_open_array(json, "why");
    gas_explain(world, actor, explained, NULL, put_reason, request);
    gasi_json_close_array(json);
}

/* ---- What it holds ---- */

static void put_tags(gasi_asking *request, gas_actor actor) {
    gas_world *world = request->world;
    gasi_json_writer *json = &request->json;
    gas_tag_container tags = {0};
    if (gas_actor_tags(world, actor, &tags) != GAS_OK) json->buffer->failed = true;
    gasi_json_open_array(json, "tags");
    for (size_t i = 0; i < gas_tags_count(&tags) && i < MOST_HELD; i++) {
        const gas_tag tag = gas_tags_at(&tags, i);
        gasi_json_open_object(json, NULL);
        gasi_json_string(json, "name", gas_tag_name(world->defs->tags, tag));
        gasi_json_count(json, "count", gas_tag_count(world, actor, tag));
        gasi_json_count(json, "loose", gas_loose_tag_count(world, actor, tag));
        gasi_json_close_object(json);
    }
    gasi_json_close_array(json);
    gas_tags_free(&tags);
}

static void open_held(gasi_asking *request, uint64_t serial, uint64_t definition, double level) {
    gasi_json_open_object(&request->json, NULL);
    gasi_put_id(request, "serial", serial);
    gasi_json_string(&request->json, "name", gas_name(request->world->defs, definition));
    gasi_json_rounded(&request->json, "level", level);
}

static void put_effect(gasi_asking *request, gas_active_effect effect) {
    gasi_json_writer *json = &request->json;
    gas_effect_info info;
    char text[GASI_LONGEST_LINE];
    if (gas_read_effect(request->world, effect, &info) != GAS_OK) return;
    open_held(request, effect.serial, info.effect.id, info.level);
    gasi_json_count(json, "stacks", info.stacks);
    gasi_json_bool(json, "inhibited", info.inhibited);
    gasi_put_time(request, "left", info.time_left);
    if (info.source.id && info.source.id != effect.actor.id)
        gasi_json_string(json, "source", gasi_shown_name(request, info.source));
    gasi_writer variables = gasi_writer_on(text, sizeof text);
    gasi_write_variables(&variables, request->world, GASI_EFFECTS,
                         gasi_record_of(request->world, GASI_EFFECTS, effect.actor, effect.serial));
    gasi_json_string(json, "variables", text + strspn(text, ", "));
    gasi_json_close_object(json);
}

static void put_ability(gasi_asking *request, gas_ability_spec spec) {
    /* These say nothing of an ability that has not been given a target. */
    const uint32_t of_target = GAS_REFUSED_NO_TARGET | GAS_REFUSED_TARGET_TAGS |
                               GAS_REFUSED_SOURCE_TAGS | GAS_REFUSED_WRONG_TARGET |
                               GAS_REFUSED_RANGE | GAS_REFUSED_SIGHT;
    gas_spec_info info;
    gas_check check;
    if (gas_read_spec(request->world, spec, &info) != GAS_OK) return;
    open_held(request, spec.serial, info.ability.id, info.level);
    if (gas_check_activation(request->world, spec, NULL, &check) == GAS_OK &&
        check.refusals & ~of_target) {
        char text[GASI_LONGEST_LINE];
        gas_explain_activation(request->world, spec, NULL, text, sizeof text);
        gasi_json_string(&request->json, "refused", text);
    }
    gasi_json_close_object(&request->json);
}

static void put_run(gasi_asking *request, gas_run run) {
    gas_run_info info;
    char text[GASI_LONGEST_LINE];
    if (gas_read_run(request->world, run, &info) != GAS_OK) return;
    open_held(request, run.serial, info.ability.id, info.level);
    gasi_put_time(request, "elapsed", info.elapsed);
    gasi_json_bool(&request->json, "committed", info.committed);
    if (info.target.id)
        gasi_json_string(&request->json, "target", gasi_shown_name(request, info.target));
    gas_explain_run(request->world, run, text, sizeof text);
    gasi_json_string(&request->json, "text", text);
    gasi_json_close_object(&request->json);
}

static void put_holdings(gasi_asking *request, gas_actor actor) {
    gas_world *world = request->world;
    const gas_ability any = {0};
    gas_active_effect effect = {{0}, 0};
    gasi_json_open_array(&request->json, "effects");
    for (size_t i = 0;
         i < MOST_HELD && (effect = gas_next_effect(world, actor, NULL, effect)).serial; i++)
        put_effect(request, effect);
    gasi_json_close_array(&request->json);

    gas_ability_spec spec = {{0}, 0};
    gasi_json_open_array(&request->json, "abilities");
    for (size_t i = 0; i < MOST_HELD && (spec = gas_next_spec(world, actor, any, spec)).serial; i++)
        put_ability(request, spec);
    gasi_json_close_array(&request->json);

    gas_run run = {{0}, 0};
    gasi_json_open_array(&request->json, "runs");
    for (size_t i = 0; i < MOST_HELD && (run = gas_next_run(world, actor, any, run)).serial; i++)
        put_run(request, run);
    gasi_json_close_array(&request->json);
}

static void put_standing(gasi_asking *request, gas_actor actor) {
    gas_world *world = request->world;
    gasi_json_writer *json = &request->json;
    const char *team = gasi_name_of_team(world->defs, gas_team_of(world, actor));
    if (*team) gasi_json_string(json, "team", team);
    const gas_actor owner = gas_owner_of(world, actor);
    if (owner.id) gasi_json_string(json, "owner", gasi_shown_name(request, owner));
    const gas_vec3 at = gas_placement_of(world, actor).position;
    gasi_json_open_array(json, "position");
    gasi_json_rounded(json, NULL, at.x);
    gasi_json_rounded(json, NULL, at.y);
    gasi_json_rounded(json, NULL, at.z);
    gasi_json_close_array(json);
}

bool gasi_put_whole_actor(gasi_asking *request, gas_actor actor) {
    const bool exists = !actor.id || gas_actor_exists(request->world, actor);
    gasi_json_open_object(&request->json, "actor");
    put_identity(request, actor);
    gasi_json_bool(&request->json, "exists", exists);
    if (actor.id && exists) {
        put_standing(request, actor);
        put_attributes(request, actor);
        put_tags(request, actor);
        put_holdings(request, actor);
    }
    if (exists) gasi_put_graphs(request, actor);
    gasi_put_signals(request, actor);
    gasi_json_close_object(&request->json);
    return true;
}
