/* What things are called: actors that the host has not named, and the lists that a page offers. */
#include "inspect/inspector.h"

#include "sequence/actor_names.h"

#include <stdlib.h>

enum { MOST_LISTED = 10000 };

static int by_key(const void *a, const void *b) {
    const uint64_t first = ((const gasi_keyed_name *)a)->key;
    const uint64_t second = ((const gasi_keyed_name *)b)->key;
    return (first > second) - (first < second);
}

static bool add_names_in(gas_inspector *inspector, gas_kind kind) {
    for (uint32_t id = 1; id <= gas_defs_count(inspector->defs, kind); id++) {
        const gasi_actor_name *use = gasi_actor_names_of(gasi_def_at(inspector->defs, kind, id));
        for (; use; use = use->next) {
            gasi_keyed_name *added =
                gasi_array_push(&inspector->memory, &inspector->keyed_names, sizeof *added);
            if (!added) return false;
            *added = (gasi_keyed_name){use->key, use->name};
        }
    }
    return true;
}

bool gasi_list_keyed_names(gas_inspector *inspector) {
    gasi_array *names = &inspector->keyed_names;
    names->count = 0;
    const bool is_whole =
        add_names_in(inspector, GAS_KIND_GRAPH) && add_names_in(inspector, GAS_KIND_TIMELINE);
    if (names->count) qsort(names->items, names->count, sizeof(gasi_keyed_name), by_key);
    return is_whole;
}

static gasi_name_source source_for(const gas_inspector *inspector, gas_world *world,
                                   gas_actor actor) {
    const gasi_actor *living = gasi_actor_of(world, actor);
    if (living) return (gasi_name_source){actor, living->key, gas_template_of(world, actor)};
    for (size_t i = 0; i < GASI_DEPARTURES && i < inspector->departure_count; i++)
        if (inspector->departures[i].actor.id == actor.id) return inspector->departures[i];
    return (gasi_name_source){.actor = actor};
}

void gasi_note_departure(gas_inspector *inspector, gas_actor dying) {
    const gasi_name_source source = source_for(inspector, inspector->world, dying);
    inspector->departures[inspector->departure_count++ % GASI_DEPARTURES] = source;
}

/* NULL if the definitions have none for that key. */
static const char *name_of_key(const gas_inspector *inspector, uint64_t key) {
    const gasi_array *names = &inspector->keyed_names;
    if (!key || !names->count) return NULL;
    const gasi_keyed_name *found =
        bsearch(&(gasi_keyed_name){key, NULL}, names->items, names->count, sizeof *found, by_key);
    return found ? found->name : NULL;
}

/* A search names every actor, so this does without printf. */
static const char *join_name(gasi_asking *request, const char *word, const char *sign,
                             uint64_t number) {
    const gasi_number_text digits = gasi_format_count(number);
    const char *const parts[] = {word, sign, digits.text};
    size_t length = 0;
    for (size_t i = 0; i < GASI_COUNT(parts); i++)
        for (const char *c = parts[i]; *c && length < sizeof request->actor_name - 1; c++)
            request->actor_name[length++] = *c;
    request->actor_name[length] = '\0';
    return request->actor_name;
}

const char *gasi_name_for_request(gas_world *world, gas_actor actor, void *user) {
    gasi_asking *request = user;
    const gas_world_desc *host = &request->host;
    const char *name =
        host->name_actor ? host->name_actor(world, actor, host->callback_user) : NULL;
    if (name) return name;
    const gasi_name_source source = source_for(request->inspector, world, actor);
    name = name_of_key(request->inspector, source.key);
    if (name) return name;
    if (source.made_from.id)
        return join_name(request, gas_name(world->defs, source.made_from.id), " #",
                         gasi_slot_of(actor));
    if (source.key) return join_name(request, "actor", " ", source.key);
    return join_name(request, "actor", " #", gasi_slot_of(actor));
}

const char *gasi_shown_name(gasi_asking *request, gas_actor actor) {
    return actor.id ? gasi_hosts_name_for(request->world, actor) : "The world";
}

static void put_names_of(gasi_asking *request, const char *key, gas_kind kind) {
    const gas_defs *defs = request->world->defs;
    gasi_json_open_array(&request->json, key);
    for (size_t i = 0; i < gas_defs_count(defs, kind) && i < MOST_LISTED; i++)
        gasi_json_string(&request->json, NULL, gas_name(defs, gas_defs_at(defs, kind, i)));
    gasi_json_close_array(&request->json);
}

bool gasi_answer_names(gasi_asking *request) {
    const gas_tag_table *tags = request->world->defs->tags;
    put_names_of(request, "effects", GAS_KIND_EFFECT);
    put_names_of(request, "abilities", GAS_KIND_ABILITY);
    put_names_of(request, "graphs", GAS_KIND_GRAPH);
    gasi_json_open_array(&request->json, "tags");
    for (size_t i = 0; i < gas_tag_table_count(tags) && i < MOST_LISTED; i++)
        gasi_json_string(&request->json, NULL, gas_tag_name(tags, gas_tag_table_at(tags, i)));
    gasi_json_close_array(&request->json);
    return true;
}
