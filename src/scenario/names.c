#include "scenario/names.h"

#include "content/schema.h"
#include "schema/rows.h"

gasi_named gasi_look_up_name(const gasi_script_reader *reader, const gasi_yaml *node,
                             unsigned kind) {
    gasi_reading *reading = reader->reading;
    gasi_named found = {.node = node};
    const char *name = gasi_read_name(reading, node);
    if (!name) return found;
    /* A hint costs a pass over every name. */
    gas_error error = {GAS_ERROR_UNKNOWN_NAME, ""};
    gas_error *hinted = reading->hints < GASI_MAX_HINTS ? &error : NULL;
    if (kind == GASI_KIND_TAG)
        found.tag = gas_find_tag(reader->defs, name, hinted);
    else
        found.id = gas_defs_find(reader->defs, (gas_kind)kind, name, hinted);
    if (found.id == GAS_NOT_FOUND) found.id = 0;
    if (found.id || found.tag.id) return found;
    reading->hints++;
    if (hinted)
        gasi_complain(reading, node, error.status, "%s", error.message);
    else
        gasi_complain(reading, node, error.status, "'%s' is not defined", name);
    return found;
}

static void describe_name(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_describe_value(schema, &(gasi_key){NAME});
}

/* ---- Tags and definitions ---- */

static gasi_named read_one(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node) {
    const gasi_script_reader *reader = gasi_script_reader_of(reading);
    if (key->type == GASI_KEY_TAG) return gasi_look_up_name(reader, node, GASI_KIND_TAG);
    if (key->type == GASI_KEY_DEFINITION) return gasi_look_up_name(reader, node, key->kind);
    if (key->declares) gasi_read_new_name(reading, node);
    return (gasi_named){.node = node};
}

static void read_named(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                       void *into) {
    if (!key->several) {
        *(gasi_named *)into = read_one(reading, key, node);
        return;
    }
    const size_t count = gasi_item_count(node);
    gasi_named *items = gasi_take(reading, count, sizeof *items);
    if (!items) return;
    for (size_t i = 0; i < count; i++)
        items[i] = read_one(reading, key, gasi_item_at(node, i));
    *(gasi_names *)into = (gasi_names){items, count, sizeof *items};
}

const gasi_keys GASI_NAMED_KEYS = {.what = "a name in a scenario"};
const gasi_form GASI_NAMED_FORM = {&GASI_NAMED_KEYS, false, read_named, describe_name};

/* ---- Actors ---- */

static void read_cast_name(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                           void *into) {
    (void)key;
    const gasi_name_map *cast = &gasi_script_reader_of(reading)->cast_by_name;
    const char *name = gasi_read_name(reading, node);
    if (!name) return;
    const struct gasi_cast_member *found = gasi_name_map_find(cast, gasi_slice_of(name));
    *(const struct gasi_cast_member **)into = found;
    if (found) return;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    if (reading->hints++ < GASI_MAX_HINTS) gasi_nearest_offer_map(&nearest, cast);
    gasi_complain(reading, node, GAS_ERROR_UNKNOWN_NAME, "no actor is named '%s'%s", name,
                  gasi_nearest_hint(&nearest).text);
}

const gasi_keys GASI_CAST_NAME_KEYS = {.what = "an actor's name"};
const gasi_form GASI_CAST_NAME_FORM = {&GASI_CAST_NAME_KEYS, false, read_cast_name, describe_name};
