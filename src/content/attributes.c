/* Attribute sets, from content files and from attribute tables. */
#include "content/schema.h"
#include "content/sections.h"
#include "core/numbers.h"
#include "effects/keys.h"

typedef struct pending_attribute {
    struct pending_attribute *next;
    const char *full_name;
    gas_attribute_desc desc;
    const gasi_yaml *table_row; /* These two are where it has been given, or NULL. */
    const gasi_yaml *content_base;
    double table_base;
    bool in_content;
} pending_attribute;

struct gasi_pending_set {
    gasi_pending_set *next;
    const char *name;
    const gasi_yaml *key;
    bool in_content;
    pending_attribute *first;
    pending_attribute *last;
    size_t count;
};

/* Sets and attributes share one map. An attribute's key has a comma, which no name can. */
static void *find_or_add(gasi_loader *loader, const char *key, size_t size, bool *added) {
    void *found = gasi_name_map_find(&loader->sets, gasi_slice_of(key));
    *added = !found;
    if (found) return found;
    found = gasi_take(&loader->reading, 1, size);
    return found && (gasi_name_map_add(&loader->sets, &loader->reading.arena, gasi_slice_of(key),
                                       found) ||
                     gasi_out_of_memory(&loader->reading))
               ? found
               : NULL;
}

static gasi_pending_set *set_named(gasi_loader *loader, const char *name, const gasi_yaml *key) {
    bool added;
    gasi_pending_set *set = find_or_add(loader, name, sizeof *set, &added);
    if (!set || !added) return set;
    *set = (gasi_pending_set){.name = name, .key = key};
    *(loader->first_set ? &loader->last_set->next : &loader->first_set) = set;
    return loader->last_set = set;
}

static pending_attribute *attribute_in(gasi_loader *loader, gasi_pending_set *set,
                                       const char *name) {
    const size_t size = strlen(set->name) + strlen(name) + 3;
    gasi_writer key = gasi_writer_on(gasi_take(&loader->reading, size, 1), size);
    gasi_write(&key, ",%s.%s", set->name, name);
    bool added;
    pending_attribute *attribute =
        key.buffer ? find_or_add(loader, key.buffer, sizeof *attribute, &added) : NULL;
    if (!attribute || !added) return attribute;
    attribute->full_name = key.buffer + 1;
    attribute->desc.name = name;
    set->count++;
    *(set->first ? &set->last->next : &set->first) = attribute;
    return set->last = attribute;
}

/* An attribute needs no value, so one that has lost its colon, or a piece of a number, would pass
 * for a name. */
static void check_lone_name(gasi_reading *reading, const gasi_yaml *key) {
    const char *space = strrchr(key->text, ' ');
    double number;
    if (gasi_is_number(key))
        gasi_complain(reading, key, GAS_ERROR_BAD_NAME,
                      "the number %s stands where an attribute's name should; a number has no "
                      "comma in it",
                      key->text);
    else if (space && gasi_parse_number(gasi_slice_of(space + 1), &number))
        gasi_warn(reading, key,
                  "%s is read as one name with no value; put a colon before the number, or the "
                  "name in quotes",
                  gasi_describe(key).text);
}

static void read_attribute(gasi_loader *loader, gasi_pending_set *set, const gasi_yaml *key,
                           const gasi_yaml *value) {
    const char *name = gasi_read_new_key(&loader->reading, key);
    if (name && !key->quoted && value->type == GASI_NULL) check_lone_name(&loader->reading, key);
    if (name && strchr(name, '.'))
        gasi_complain(&loader->reading, key, GAS_ERROR_BAD_NAME,
                      "an attribute's own name has no dot in it");
    pending_attribute *attribute =
        name && !strchr(name, '.') ? attribute_in(loader, set, name) : NULL;
    if (!attribute) return;
    attribute->in_content = true;
    attribute->content_base = value->type == GASI_SCALAR ? value : gasi_member(value, "base");
    const gasi_key section = {.kind = GAS_KIND_ATTRIBUTE, .keys = &GASI_ATTRIBUTE_KEYS};
    gasi_read_definition(loader, &(gasi_entry){&section, attribute->full_name, key, value},
                         &attribute->desc);
    attribute->desc.name = name;
}

void gasi_read_attribute_set(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gasi_pending_set *set = gasi_expect_map(&loader->reading, value, "an attribute set")
                                ? set_named(loader, name, key)
                                : NULL;
    if (!set) return;
    if (set->in_content) {
        gasi_complain(&loader->reading, key, GAS_ERROR_DUPLICATE,
                      "attribute set '%s' is already defined, at %s:%u", name, set->key->file,
                      (unsigned)set->key->line);
        return;
    }
    set->in_content = true;
    for (size_t i = 0; i < value->count; i++)
        read_attribute(loader, set, gasi_key_at(value, i), gasi_value_at(value, i));
}

void gasi_set_table_base(gasi_loader *loader, const gasi_yaml *row, double base) {
    gasi_reading *reading = &loader->reading;
    const char *name = gasi_declared_name(reading, row, GASI_ROW_NAME);
    const char *dot = name ? strrchr(name, '.') : NULL;
    if (name && !dot)
        gasi_complain(reading, row, GAS_ERROR_BAD_NAME,
                      "a row of an attribute table is named Set.Attribute, not '%s'", name);
    const char *set_name =
        dot ? gasi_arena_text(&reading->arena, name, (size_t)(dot - name)) : NULL;
    if (dot && !set_name) gasi_out_of_memory(reading);
    gasi_pending_set *set = set_name ? set_named(loader, set_name, row) : NULL;
    pending_attribute *attribute = set ? attribute_in(loader, set, dot + 1) : NULL;
    if (!attribute) return;
    if (attribute->table_row)
        gasi_complain(reading, row, GAS_ERROR_DUPLICATE, "'%s' already has a row, at %s:%u", name,
                      attribute->table_row->file, (unsigned)attribute->table_row->line);
    attribute->table_row = row;
    attribute->table_base = base;
}

/* A table may add to what content declares, but a name that is nearly one of those is a slip. */
static void warn_of_slip(gasi_loader *loader, const pending_attribute *row) {
    if (loader->reading.hints++ >= GASI_MAX_HINTS) return;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(row->full_name));
    for (const gasi_pending_set *set = loader->first_set; set; set = set->next)
        for (const pending_attribute *other = set->first; other; other = other->next)
            if (other->in_content && !other->table_row && !other->content_base)
                gasi_nearest_offer(&nearest, other->full_name);
    if (nearest.best && nearest.distance <= 2)
        gasi_warn(&loader->reading, row->table_row, "this row makes a new attribute%s",
                  gasi_nearest_hint(&nearest).text);
}

void gasi_define_sets(gasi_loader *loader) {
    for (const gasi_pending_set *set = loader->first_set; set && !loader->reading.stopped;
         set = set->next) {
        gas_attribute_desc *descs = gasi_take(&loader->reading, set->count, sizeof *descs);
        size_t count = 0;
        for (const pending_attribute *next = set->first; descs && next; next = next->next) {
            descs[count++] = next->desc;
            if (!next->table_row) continue;
            descs[count - 1].base = next->table_base;
            if (!next->in_content) warn_of_slip(loader, next);
            if (next->content_base && next->desc.base != next->table_base)
                gasi_call_futile(&loader->reading, next->content_base,
                                 "the base of '%s' is replaced by the one at %s:%u; give only one",
                                 next->full_name, next->table_row->file,
                                 (unsigned)next->table_row->line);
        }
        gasi_note_place(loader, GAS_KIND_ATTRIBUTE_SET, set->name, set->key, set->key, false);
        if (descs)
            gas_define_attribute_set(
                loader->defs, &(gas_attribute_set_desc){set->name, {descs, count, sizeof *descs}});
    }
}
