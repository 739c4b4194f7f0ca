/* The top-level keys of a content file, and the small definitions among them. */
#include "content/values.h"
#include "core/numbers.h"

typedef struct include {
    const gasi_yaml *path;
    gas_interpolation interpolation;
} include;

static GASI_CONTENT_MAP(INCLUDE, "an include", GASI_KEY_OF(include, path, gasi_read_yaml),
                        GASI_CHOICE(include, interpolation, GASI_INTERPOLATIONS));

static void read_include(gasi_loader *loader, const gasi_yaml *node, gas_interpolation inherited) {
    include given = {node->type == GASI_MAP ? NULL : node, inherited};
    if (!given.path) gasi_read_map(&loader->reading, node, &INCLUDE, &given);
    if (given.path && given.path->type == GASI_SCALAR && given.path->count)
        gasi_load_file(loader, given.path->text, NULL, given.path, given.interpolation);
    else
        gasi_complain(&loader->reading, node, GAS_ERROR_INVALID,
                      "an include is a path, or {path, interpolation}");
}

static void read_stock(gasi_loader *loader, const gasi_yaml *node) {
    gasi_choose(&loader->reading, node, "combat");
    loader->current = node;
    if (!gas_defs_has(loader->defs, GAS_KIND_FUNCTION, "stock.damage"))
        gas_define_stock_combat(loader->defs);
}

/* Several files may each declare one clock, as they may one tag. */
static gas_status declare_clock(gas_defs *defs, const char *name) {
    return gas_defs_has(defs, GAS_KIND_CLOCK, name) ? GAS_OK : gas_define_clock(defs, name);
}

static void declare_each(gasi_loader *loader, const gasi_yaml *list,
                         gas_status (*declare)(gas_defs *, const char *)) {
    for (size_t i = 0; i < gasi_item_count(list) && !loader->reading.stopped; i++) {
        const char *name;
        loader->current = gasi_item_at(list, i);
        gasi_read_new_name(&loader->reading, loader->current, (void *)&name);
        if (name) declare(loader->defs, name);
    }
}

static void read_redirect(gasi_loader *loader, const char *name, const gasi_yaml *key,
                          const gasi_yaml *value) {
    const char *target;
    gasi_read_name(&loader->reading, value, (void *)&target);
    gasi_note_place(loader, GASI_KIND_REDIRECT, name, key, value);
    if (target) gas_tag_table_redirect(gas_defs_tags(loader->defs), name, target);
}

static void read_named_condition(gasi_loader *loader, const char *name, const gasi_yaml *key,
                                 const gasi_yaml *value) {
    const char *text = "";
    gasi_read_condition(&loader->reading, value, (void *)&text);
    gasi_note_place(loader, GAS_KIND_CONDITION, name, key, value);
    gas_define_condition(loader->defs, name, text);
}

static void read_curve_keys(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_curve_desc *curve = field;
    gas_curve_key *keys = gasi_expect_map(reading, node, "a curve's keys, such as {1: 10, 3: 20}")
                              ? gasi_take(reading, node->count, sizeof *keys)
                              : NULL;
    if (!keys) return;
    curve->keys.items = keys;
    curve->keys.count = 0;
    for (size_t i = 0; i < node->count; i++) {
        const gasi_yaml *x = gasi_key_at(node, i);
        gas_curve_key *key = &keys[curve->keys.count];
        gasi_read_number(reading, gasi_value_at(node, i), &key->y);
        if (gasi_parse_number(gasi_trim(gasi_slice_of(x->text)), &key->x))
            curve->keys.count++;
        else
            gasi_complain(reading, x, GAS_ERROR_INVALID, "a curve's key is a number, not %s",
                          gasi_describe(x).text);
    }
}

static GASI_CONTENT_MAP(CURVE, "a curve", {"keys", 0, read_curve_keys, NULL},
                        GASI_CHOICE(gas_curve_desc, interpolation, GASI_INTERPOLATIONS));

static void read_curve(gasi_loader *loader, const char *name, const gasi_yaml *key,
                       const gasi_yaml *value) {
    static const gas_curve_key HARMLESS[] = {{0, 1}};
    gas_curve_desc curve = {.name = name};
    const size_t before = loader->reading.problems.count;
    gasi_read_map(&loader->reading, value, &CURVE, &curve);
    if (loader->reading.problems.count > before)
        curve = (gas_curve_desc){name, .keys = GAS_ARRAY(HARMLESS)};
    gasi_note_place(loader, GAS_KIND_CURVE, name, key, value);
    gas_define_curve(loader->defs, &curve);
}

static void define_each(gasi_loader *loader, const gasi_yaml *map, const char *what,
                        gasi_definer *define) {
    if (!map || !gasi_expect_map(&loader->reading, map, what)) return;
    for (size_t i = 0; i < map->count && !loader->reading.stopped; i++) {
        const char *name;
        /* A redirect is the way to be rid of a name with a slip in it. */
        const bool is_old_name = define == read_redirect && gasi_key_at(map, i)->quoted;
        gasi_value_reader *read = is_old_name ? gasi_read_name : gasi_read_new_key;
        read(&loader->reading, gasi_key_at(map, i), (void *)&name);
        if (name && gasi_claim(loader, what, name))
            define(loader, name, gasi_key_at(map, i), gasi_value_at(map, i));
    }
}

typedef struct sections {
    const gasi_yaml *include, *extends, *drops, *stock, *tags, *redirects, *clocks, *inputs,
        *conditions, *curves, *attribute_sets, *effects, *abilities, *ability_sets, *volumes,
        *timelines, *graphs, *paths, *patrols, *cameras, *skeletons, *clips, *animators, *clip_sets,
        *montages, *hitbox_sets, *scenario;
} sections;

#define SECTION(member) GASI_KEY_OF(sections, member, gasi_read_yaml)
static GASI_CONTENT_MAP(SECTIONS, "a content file", SECTION(include), SECTION(extends),
                        SECTION(drops), SECTION(stock), SECTION(tags), SECTION(redirects),
                        SECTION(clocks), SECTION(inputs), SECTION(conditions), SECTION(curves),
                        SECTION(attribute_sets), SECTION(effects), SECTION(abilities),
                        SECTION(ability_sets), SECTION(volumes), SECTION(timelines),
                        SECTION(graphs), SECTION(paths), SECTION(patrols), SECTION(cameras),
                        SECTION(skeletons), SECTION(clips), SECTION(animators), SECTION(clip_sets),
                        SECTION(montages), SECTION(hitbox_sets), SECTION(scenario));

void gasi_read_document(gasi_loader *loader, const gasi_yaml *root, bool included,
                        gas_interpolation interpolation) {
    gasi_reading *reading = &loader->reading;
    sections file = {0};
    gasi_read_map(reading, root, &SECTIONS, &file);
    for (size_t i = 0; i < gasi_item_count(file.include) && !reading->stopped; i++)
        read_include(loader, gasi_item_at(file.include, i), interpolation);
    for (size_t i = 0; i < gasi_item_count(file.stock); i++)
        read_stock(loader, gasi_item_at(file.stock, i));
    declare_each(loader, file.tags, gas_define_tags);
    declare_each(loader, file.clocks, declare_clock);
    declare_each(loader, file.inputs, gas_define_inputs);
    define_each(loader, file.redirects, "redirects", read_redirect);
    define_each(loader, file.conditions, "conditions", read_named_condition);
    define_each(loader, file.curves, "curves", read_curve);
    define_each(loader, file.attribute_sets, "attribute_sets", gasi_read_attribute_set);
    define_each(loader, file.effects, "effects", gasi_read_effect);
    define_each(loader, file.abilities, "abilities", gasi_read_ability);
    define_each(loader, file.ability_sets, "ability_sets", gasi_read_ability_set);
    define_each(loader, file.volumes, "volumes", gasi_read_volume);
    define_each(loader, file.timelines, "timelines", gasi_read_timeline);
    define_each(loader, file.graphs, "graphs", gasi_read_graph);
    define_each(loader, file.paths, "paths", gasi_read_path);
    define_each(loader, file.patrols, "patrols", gasi_read_patrol);
    define_each(loader, file.cameras, "cameras", gasi_read_camera);
    define_each(loader, file.skeletons, "skeletons", gasi_read_skeleton);
    define_each(loader, file.clips, "clips", gasi_read_clip);
    define_each(loader, file.animators, "animators", gasi_read_animator);
    define_each(loader, file.clip_sets, "clip_sets", gasi_read_clip_set);
    define_each(loader, file.montages, "montages", gasi_read_montage);
    define_each(loader, file.hitbox_sets, "hitbox_sets", gasi_read_hitbox_set);
    if (file.extends)
        gasi_extend(loader, file.extends, file.drops, interpolation);
    else if (file.drops)
        gasi_complain(reading, file.drops, GAS_ERROR_INVALID,
                      "`drops` needs a file that this one `extends`");
    if (!file.scenario) return;
    if (!included) loader->scenario = file.scenario;
    const gasi_yaml **kept = gasi_array_push(&reading->memory, &loader->scenarios, sizeof(void *));
    if (kept)
        *kept = file.scenario;
    else
        gasi_out_of_memory(reading);
}
