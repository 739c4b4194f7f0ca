/* The top-level keys of a content file. Definitions are made in the order of these rows. */
#include "content/sections.h"

#include "content/heirs.h"
#include "motion/cameras/keys.h"
#include "motion/patrols/keys.h"
#include "pose/keys.h"
#include "schema/inherit.h"
#include "schema/rows.h"
#include "sequence/keys.h"
#include "spawning/keys.h"
#include "world/keys.h"

#include <gaskit/shapes.h>

#include <gaskit/actor_patrols.h>
#include <gaskit/teams.h>
#include <gaskit/templates.h>

typedef struct include {
    const char *path;
    gas_interpolation interpolation;
} include;

#define DESC include
static const gasi_key INCLUDE_ROWS[] = {
    {KEY(0, path), TEXT, REQUIRED, SHORTHAND,
     .about = "The file, from where this one really is, with links followed."},
    {KEY(0, interpolation), INTERPOLATION, .fallback = "that of the load",
     .about = "Of the curves in a table."}};
static const gasi_keys INCLUDE = {TABLE("an include", INCLUDE_ROWS)};
#undef DESC

typedef struct named_text {
    const char *name;
    const char *text;
} named_text;

#define DESC named_text
static const gasi_key REDIRECT_ROWS[] = {{ENTRY_NAME(0)}, {C_KEY(0, text), NAME, SHORTHAND}};
static const gasi_keys REDIRECT = {TABLE("a new name", REDIRECT_ROWS), .example = "{Old: New}"};
static const gasi_key DROP_ROWS[] = {{ENTRY_NAME(0)},
                                     {C_KEY(0, text), NAME, .several = true, SHORTHAND}};
static const gasi_keys DROP = {TABLE("a list of names", DROP_ROWS), .example = "{effects: [Burn]}"};
#undef DESC

#define DESC gasi_named_formula_desc
static const gasi_key CONSTANT_ROWS[] = {{ENTRY_NAME(0)}, {C_KEY(0, value), NUMBER, SHORTHAND}};
static const gasi_keys CONSTANT = {TABLE("a constant", CONSTANT_ROWS), .example = "{CritBonus: 2}"};
#undef DESC

const gasi_keys GASI_SCENARIO_SECTION = {.what = "a scenario"};

#define SECTION(spelling, of, table) FILE_KEY(spelling), LIST(table), .kind = GAS_KIND_##of
static const gasi_key FILE_ROWS[] = {
    {FILE_KEY("include"), LIST(INCLUDE), .about = "Other files to load. Each is read once."},
    {FILE_KEY("extends"), TEXT, .about = "A file that this one patches."},
    {FILE_KEY("drops"), LIST(DROP), .only_with = "extends",
     .about = "What to leave out of that file, as {effects: [Burn]}."},
    {FILE_KEY("stock"), CHOICE("combat, rpg"), .several = true,
     .about =
         "Ready-made content: `combat` is the stock damage rules, and `rpg` adds types of damage and life steal to them."},
    {FILE_KEY("up"), CHOICE("y, z"),
     .about = "The axis that points up. A 2D game on the xy plane says `z`."},
    {FILE_KEY("tags"), TAGS, .about = "Declares tags, and their parents."},
    {FILE_KEY("clocks"), DEFINITIONS(CLOCK),
     .about = "Declares clocks that the game advances by hand, such as Turn."},
    {FILE_KEY("inputs"), DEFINITIONS(INPUT), .about = "Declares inputs that no ability names."},
    {FILE_KEY("redirects"), LIST(REDIRECT),
     .about =
         "`Old: New`. An old tag stands for the new one everywhere, and any other name only in saves."},
    {SECTION("teams", TEAM, GASI_TEAM_KEYS),
     .about = "Teams that content can name, and what they are to one another."},
    {SECTION("constants", FORMULA, CONSTANT), .about = "Numbers that any formula can use by name."},
    {SECTION("formulas", FORMULA, GASI_NAMED_FORMULA_KEYS),
     .about = "Formulas that any other can use by name."},
    {SECTION("conditions", CONDITION, GASI_CONDITION_KEYS),
     .about = "Conditions with names, for tasks, targeting and formulas."},
    {SECTION("curves", CURVE, GASI_CURVE_KEYS), .about = "Numbers that vary with a level."},
    {SECTION("attribute_sets", ATTRIBUTE_SET, GASI_ATTRIBUTE_SET_KEYS),
     .about =
         "Attributes that an actor gets together. Write `Set.Name` where several sets have a name."},
    {SECTION("effects", EFFECT, GASI_EFFECT_KEYS),
     .about = "Changes to attributes and tags, instant or lasting."},
    {SECTION("rules", HIT_RULE, GASI_HIT_RULE_KEYS),
     .about = "Interceptors of hits that hold for every actor, such as armour."},
    {SECTION("abilities", ABILITY, GASI_ABILITY_KEYS), .about = "What actors can do."},
    {SECTION("target_rules", TARGET_RULE, GASI_TARGET_RULE_KEYS),
     .about = "Whom any ability may pick, or must, as for stealth and taunts."},
    {SECTION("ability_sets", ABILITY_SET, GASI_ABILITY_SET_KEYS),
     .about = "Abilities and effects that are granted as one, such as a weapon's kit."},
    {SECTION("templates", TEMPLATE, GASI_TEMPLATE_KEYS),
     .about = "What can be spawned: projectiles, pools, mines and summons."},
    {SECTION("volumes", VOLUME, GASI_VOLUME_KEYS),
     .about = "Spheres and boxes, for triggers and cameras."},
    {SECTION("timelines", TIMELINE, GASI_TIMELINE_KEYS),
     .about = "Tracks of keys in time, for doors and cutscenes."},
    {SECTION("graphs", GRAPH, GASI_GRAPH_KEYS),
     .about = "Trigger graphs: events, conditions and actions joined by wires."},
    {SECTION("paths", PATH, GASI_PATH_KEYS), .about = "Splines through points."},
    {SECTION("patrols", PATROL, GASI_PATROL_KEYS),
     .about = "Ways of walking a path, or of wandering."},
    {SECTION("cameras", CAMERA, GASI_CAMERA_KEYS),
     .about = "Cameras that follow one actor or frame a group."},
    {SECTION("skeletons", SKELETON, GASI_SKELETON_KEYS), .about = "Joints and sockets."},
    {SECTION("clips", CLIP, GASI_CLIP_KEYS), .about = "Animations of a skeleton."},
    {SECTION("animators", ANIMATOR, GASI_ANIMATOR_KEYS),
     .about = "State machines and layers that blend clips."},
    {SECTION("clip_sets", CLIP_SET, GASI_CLIP_SET_KEYS),
     .about = "The clips that fill an animator's roles, as for one weapon."},
    {SECTION("montages", MONTAGE, GASI_MONTAGE_KEYS),
     .about = "Clips that abilities play over an animator."},
    {SECTION("hitbox_sets", HITBOX_SET, GASI_HITBOX_SET_KEYS),
     .about = "Shapes on a skeleton's joints, for shots."},
    {FILE_KEY("scenario"), STRUCT(GASI_SCENARIO_SECTION),
     .about = "Actors, and a script or a fight, for `gaskit run` and `gaskit sim`."}};
const gasi_keys GASI_FILE_KEYS = {"a content file", .rows = FILE_ROWS,
                                  .count = GASI_COUNT(FILE_ROWS)};

static const gasi_key *section_named(const char *name) {
    return gasi_find_key(&GASI_FILE_KEYS, name, &(size_t){0});
}

/* ---- Other files, and names that need only declaring ---- */

static void read_includes(gasi_loader *loader, const gasi_yaml *list, gas_interpolation inherited) {
    for (size_t i = 0; i < gasi_item_count(list) && !loader->reading.stopped; i++) {
        const gasi_yaml *item = gasi_item_at(list, i);
        const gasi_yaml *path = item->type == GASI_MAP ? gasi_member(item, "path") : item;
        include given = {NULL, inherited};
        gasi_read_struct(&loader->reading, section_named("include"), item, &given);
        if (given.path) gasi_load_file(loader, given.path, NULL, path, given.interpolation);
    }
}

static void read_stock(gasi_loader *loader, const gasi_yaml *list) {
    enum { COMBAT, RPG };
    for (size_t i = 0; i < gasi_item_count(list); i++) {
        loader->current = gasi_item_at(list, i);
        unsigned stock = COMBAT;
        gasi_read_plain_value(&loader->reading, section_named("stock"), loader->current, &stock);
        if (!gas_defs_has(loader->defs, GAS_KIND_FUNCTION, "stock.damage"))
            gas_define_stock_combat(loader->defs);
        if (stock == RPG && !gas_defs_has(loader->defs, GAS_KIND_HIT_RULE, "stock.life_steal"))
            gas_define_stock_rpg(loader->defs);
    }
}

static void read_up(gasi_loader *loader, const gasi_yaml *node) {
    unsigned axis = GAS_Y_UP;
    if (!node) return;
    loader->current = node;
    gasi_read_plain_value(&loader->reading, section_named("up"), node, &axis);
    gas_define_up(loader->defs, (gas_up_axis)axis);
}

/* Several files may each declare one clock, as they may one tag. */
static gas_status declare_clock(gas_defs *defs, const char *name) {
    return gas_defs_has(defs, GAS_KIND_CLOCK, name) ? GAS_OK : gas_define_clock(defs, name);
}

static void declare_each(gasi_loader *loader, const gasi_yaml *list,
                         gas_status (*declare)(gas_defs *, const char *)) {
    for (size_t i = 0; i < gasi_item_count(list) && !loader->reading.stopped; i++) {
        loader->current = gasi_item_at(list, i);
        const char *name = gasi_read_new_name(&loader->reading, loader->current);
        if (name) declare(loader->defs, name);
    }
}

/* ---- Definitions ---- */

bool gasi_read_definition(gasi_loader *loader, const gasi_entry *entry, void *desc) {
    const size_t before = loader->reading.problems.count;
    const gasi_keys *keys = entry->section->keys;
    const bool extends = gasi_is_extensible(keys) && gasi_member(entry->value, "extends");
    loader->reading.heir = extends ? entry->value : NULL;
    gasi_read_struct(&loader->reading, entry->section, entry->value, desc);
    loader->reading.heir = NULL;
    if (extends)
        *gasi_extending_of(keys, desc).gives =
            gasi_list_given_keys(&loader->reading, keys, entry->value);
    const bool is_sound = loader->reading.problems.count == before && !loader->reading.stopped &&
                          !entry->value->spoiled;
    *(const char **)desc = entry->name;
    gasi_note_place(loader, entry->section->kind, entry->name, entry->key, entry->value, !is_sound);
    return is_sound;
}

static void define_redirect(gasi_loader *loader, const gasi_entry *entry) {
    named_text redirect = {entry->name, NULL};
    gasi_read_struct(&loader->reading, entry->section, entry->value, &redirect);
    gasi_note_place(loader, GASI_KIND_REDIRECT, entry->name, entry->key, entry->value, false);
    if (redirect.text)
        gas_tag_table_redirect(gas_defs_tags(loader->defs), entry->name, redirect.text);
}

static void define_condition(gasi_loader *loader, const gasi_entry *entry) {
    gasi_condition_desc desc = {0};
    gasi_read_definition(loader, entry, &desc);
    gas_define_condition(loader->defs, desc.name, desc.query);
}

/* One that is misread is left empty, and so faulty, and its uses are then passed over. */
static void define_formula(gasi_loader *loader, const gasi_entry *entry) {
    gasi_named_formula_desc desc = {0};
    const gasi_yaml *value = entry->value;
    if (entry->section->keys == &CONSTANT && value->type == GASI_SCALAR && !gasi_is_number(value)) {
        gasi_complain(&loader->reading, value, GAS_ERROR_INVALID,
                      "a constant is a plain number, not %s; define it under `formulas`",
                      gasi_describe(value).text);
        gasi_note_place(loader, GAS_KIND_FORMULA, entry->name, entry->key, value, true);
        desc = (gasi_named_formula_desc){entry->name, .text = ""};
    } else if (!gasi_read_definition(loader, entry, &desc)) {
        desc.text = "";
    }
    if (desc.text)
        gas_define_formula(loader->defs, desc.name, desc.text);
    else
        gas_define_constant(loader->defs, desc.name, desc.value);
}

/* One that is misread is still defined, so that its uses are not blamed too. */
#define PLAIN_DEFINER(kind)                                                                        \
    static void define_##kind(gasi_loader *loader, const gasi_entry *entry) {                      \
        gas_##kind##_desc desc = {0};                                                              \
        gasi_read_definition(loader, entry, &desc);                                                \
        gas_define_##kind(loader->defs, &desc);                                                    \
    }
PLAIN_DEFINER(curve)
PLAIN_DEFINER(team)
PLAIN_DEFINER(effect)
PLAIN_DEFINER(hit_rule)
PLAIN_DEFINER(ability)
PLAIN_DEFINER(target_rule)
PLAIN_DEFINER(ability_set)
PLAIN_DEFINER(template)
PLAIN_DEFINER(volume)
PLAIN_DEFINER(timeline)
PLAIN_DEFINER(graph)
PLAIN_DEFINER(patrol)

static gasi_definer *const DEFINERS[GAS_KIND_COUNT] = {
    [GAS_KIND_TARGET_RULE] = define_target_rule,
    [GAS_KIND_TEAM] = define_team,
    [GAS_KIND_CONDITION] = define_condition,
    [GAS_KIND_FORMULA] = define_formula,
    [GAS_KIND_CURVE] = define_curve,
    [GAS_KIND_ATTRIBUTE_SET] = gasi_read_attribute_set,
    [GAS_KIND_EFFECT] = define_effect,
    [GAS_KIND_HIT_RULE] = define_hit_rule,
    [GAS_KIND_ABILITY] = define_ability,
    [GAS_KIND_ABILITY_SET] = define_ability_set,
    [GAS_KIND_TEMPLATE] = define_template,
    [GAS_KIND_VOLUME] = define_volume,
    [GAS_KIND_TIMELINE] = define_timeline,
    [GAS_KIND_GRAPH] = define_graph,
    [GAS_KIND_PATH] = gasi_read_path,
    [GAS_KIND_PATROL] = define_patrol,
    [GAS_KIND_CAMERA] = gasi_read_camera,
    [GAS_KIND_SKELETON] = gasi_read_skeleton,
    [GAS_KIND_CLIP] = gasi_read_clip,
    [GAS_KIND_ANIMATOR] = gasi_read_animator,
    [GAS_KIND_CLIP_SET] = gasi_read_clip_set,
    [GAS_KIND_MONTAGE] = gasi_read_montage,
    [GAS_KIND_HITBOX_SET] = gasi_read_hitbox_set};

static void define_each(gasi_loader *loader, const gasi_yaml *root, const gasi_key *section,
                        gasi_definer *define) {
    const gasi_yaml *map = gasi_member(root, section->name);
    if (!map || !gasi_expect_map(&loader->reading, map, section->name)) return;
    for (size_t i = 0; i < map->count && !loader->reading.stopped; i++) {
        gasi_entry entry = {section, NULL, gasi_key_at(map, i), gasi_value_at(map, i)};
        /* A redirect is the way to be rid of a name with a slip in it. */
        if (define == define_redirect && entry.key->quoted)
            entry.name = gasi_read_name(&loader->reading, entry.key);
        else
            entry.name = gasi_read_new_key(&loader->reading, entry.key);
        if (entry.name && gasi_claim(loader, section->name, entry.name)) define(loader, &entry);
    }
}

static void keep_scenario(gasi_loader *loader, const gasi_yaml *scenario) {
    const gasi_yaml **kept =
        gasi_array_push(&loader->reading.memory, &loader->scenarios, sizeof(void *));
    if (kept)
        *kept = scenario;
    else
        gasi_out_of_memory(&loader->reading);
}

void gasi_read_document(gasi_loader *loader, const gasi_yaml *root, bool included,
                        gas_interpolation interpolation) {
    gasi_read_keys(&loader->reading, &GASI_FILE_KEYS, root, &(char){0});
    read_includes(loader, gasi_member(root, "include"), interpolation);
    read_stock(loader, gasi_member(root, "stock"));
    read_up(loader, gasi_member(root, "up"));
    declare_each(loader, gasi_member(root, "tags"), gas_define_tags);
    declare_each(loader, gasi_member(root, "clocks"), declare_clock);
    declare_each(loader, gasi_member(root, "inputs"), gas_define_inputs);
    define_each(loader, root, section_named("redirects"), define_redirect);
    GASI_EACH_KEY(section, &GASI_FILE_KEYS)
        if (DEFINERS[section->kind]) define_each(loader, root, section, DEFINERS[section->kind]);
    loader->last_scenario = NULL;
    if (gasi_member(root, "extends"))
        gasi_extend(loader, gasi_member(root, "extends"), gasi_member(root, "drops"),
                    interpolation);
    if (gasi_member(root, "scenario")) {
        loader->last_scenario = gasi_member(root, "scenario");
        keep_scenario(loader, loader->last_scenario);
    }
    if (!included && loader->last_scenario) loader->scenario = loader->last_scenario;
}
