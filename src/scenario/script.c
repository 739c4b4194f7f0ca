/* Reading a scenario. */
#include "scenario/reading.h"

enum { TAG = GASI_KIND_TAG };

gasi_named gasi_look_up_name(const gasi_script_reader *c, const gasi_yaml *node, unsigned kind) {
    gasi_named found = {.node = node};
    const char *name;
    gasi_read_name(c->reading, node, (void *)&name);
    if (!name) return found;
    /* A hint costs a pass over every name. */
    gas_error error = {GAS_ERROR_UNKNOWN_NAME, ""};
    gas_error *hinted = c->reading->hints < GASI_MAX_HINTS ? &error : NULL;
    if (kind == TAG)
        found.tag = gas_find_tag(c->defs, name, hinted);
    else
        found.id = gas_defs_find(c->defs, (gas_kind)kind, name, hinted);
    if (found.id == GAS_NOT_FOUND) found.id = 0;
    if (found.id || found.tag.id) return found;
    c->reading->hints++;
    if (hinted)
        gasi_complain(c->reading, node, error.status, "%s", error.message);
    else
        gasi_complain(c->reading, node, error.status, "'%s' is not defined", name);
    return found;
}

static gasi_named_list look_up_list(const gasi_script_reader *c, const gasi_yaml *list,
                                    unsigned kind) {
    gasi_named *items = gasi_take(c->reading, gasi_item_count(list), sizeof *items);
    for (size_t i = 0; items && i < gasi_item_count(list); i++)
        items[i] = gasi_look_up_name(c, gasi_item_at(list, i), kind);
    return (gasi_named_list){items, items ? gasi_item_count(list) : 0};
}

static gasi_named_list look_up_map(const gasi_script_reader *c, const gasi_yaml *map,
                                   unsigned kind) {
    gasi_named *items = map && gasi_expect_map(c->reading, map, "names and their numbers")
                            ? gasi_take(c->reading, map->count, sizeof *items)
                            : NULL;
    for (size_t i = 0; items && i < map->count; i++) {
        items[i] = gasi_look_up_name(c, gasi_key_at(map, i), kind);
        gasi_read_number(c->reading, gasi_value_at(map, i), &items[i].number);
    }
    return (gasi_named_list){items, items ? map->count : 0};
}

/* ---- Actors ---- */

typedef struct actor_keys {
    const gasi_yaml *sets, *base, *tags, *abilities;
    gas_placement place;
    bool absent;
    gasi_fighter_keys fighter;
} actor_keys;

#define ACTOR_KEY(member) GASI_KEY_OF(actor_keys, member, gasi_read_yaml)
#define FIGHTER_KEY(member) GASI_KEY_AS(#member, actor_keys, fighter.member, gasi_read_yaml)
static GASI_CONTENT_MAP(ACTOR, "an actor", ACTOR_KEY(sets), ACTOR_KEY(base), ACTOR_KEY(tags),
                        ACTOR_KEY(abilities),
                        GASI_KEY_AS("at", actor_keys, place.position, gasi_read_vector),
                        GASI_KEY_AS("facing", actor_keys, place.facing, gasi_read_vector),
                        GASI_KEY_AS("radius", actor_keys, place.radius, gasi_read_float),
                        GASI_KEY_OF(actor_keys, absent, gasi_read_bool), FIGHTER_KEY(team),
                        FIGHTER_KEY(vital), FIGHTER_KEY(reaction), FIGHTER_KEY(pick),
                        FIGHTER_KEY(priorities));

/* It goes by names, because gas_set_of needs frozen definitions. */
bool gasi_lacks_set(const gasi_script_reader *c, const gasi_cast_member *member,
                    uint64_t attribute) {
    const char *name = gas_name(c->defs, attribute);
    bool held = !attribute;
    for (size_t i = 0; !held && i < member->sets.count; i++)
        held = !member->sets.items[i].id ||
               gasi_slice_is((gasi_slice){name, (size_t)(strrchr(name, '.') - name)},
                             gas_name(c->defs, member->sets.items[i].id));
    return !held;
}

static void check_bases(const gasi_script_reader *c, const gasi_cast_member *member) {
    for (const gasi_named *base = member->base.items;
         base < member->base.items + member->base.count; base++)
        if (gasi_lacks_set(c, member, base->id))
            gasi_complain(c->reading, base->node, GAS_ERROR_MISSING,
                          "'%s' is in none of the actor's `sets`", gas_name(c->defs, base->id));
}

static void read_cast(gasi_script_reader *c, const gasi_yaml *actors) {
    gasi_cast_member *cast = actors && gasi_expect_map(c->reading, actors, "actors")
                                 ? gasi_take(c->reading, actors->count, sizeof *cast)
                                 : NULL;
    c->script.cast = cast;
    for (size_t i = 0; cast && i < actors->count; i++) {
        gasi_cast_member *member = &cast[c->script.cast_count];
        actor_keys keys = {0};
        member->node = gasi_key_at(actors, i);
        gasi_read_new_key(c->reading, member->node, (void *)&member->name);
        gasi_read_map(c->reading, gasi_value_at(actors, i), &ACTOR, &keys);
        member->sets = look_up_list(c, keys.sets, GAS_KIND_ATTRIBUTE_SET);
        member->base = look_up_map(c, keys.base, GAS_KIND_ATTRIBUTE);
        member->tags = look_up_list(c, keys.tags, TAG);
        member->abilities = look_up_list(c, keys.abilities, GAS_KIND_ABILITY);
        if (member->base.count) check_bases(c, member);
        if (!member->name) continue;
        member->place = keys.place;
        member->placed = gasi_member(gasi_value_at(actors, i), "at") ||
                         gasi_member(gasi_value_at(actors, i), "facing") || keys.place.radius != 0;
        member->absent = keys.absent;
        member->fighter = keys.fighter;
        member->key = gas_key_named(member->name);
        if (!member->key)
            gasi_complain(c->reading, member->node, GAS_ERROR_BAD_NAME,
                          "a name that is all digits is a key, and no key is 0");
        c->script.cast_count++;
        if (!gasi_name_map_add(&c->by_name, &c->reading->arena, gasi_slice_of(member->name),
                               member))
            gasi_out_of_memory(c->reading);
    }
}

const gasi_cast_member *gasi_actor_named(const gasi_script_reader *c, const gasi_yaml *node) {
    const char *name = NULL;
    if (node) gasi_read_name(c->reading, node, (void *)&name);
    const gasi_cast_member *found =
        name ? gasi_name_map_find(&c->by_name, gasi_slice_of(name)) : NULL;
    if (found || !name) return found;
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    if (c->reading->hints++ < GASI_MAX_HINTS) gasi_nearest_offer_map(&nearest, &c->by_name);
    gasi_complain(c->reading, node, GAS_ERROR_UNKNOWN_NAME, "no actor is named '%s'%s", name,
                  gasi_nearest_hint(&nearest).text);
    return NULL;
}

/* ---- Lines ---- */

enum { NO_NAME = TAG + 1 };

static const struct verb {
    const char *name;
    unsigned kind;
    const char *keys;
} VERBS[] = {{"advance", NO_NAME, "clock, actor"},
             {"rate", NO_NAME, "actor"},
             {"apply", GAS_KIND_EFFECT, "actor, source, level, stacks, caller, refused"},
             {"remove", GAS_KIND_EFFECT, "actor, stacks"},
             {"shift", GAS_KIND_EFFECT, "actor, by"},
             {"set_base", NO_NAME, "actor"},
             {"add_tag", TAG, "actor"},
             {"remove_tag", TAG, "actor"},
             {"grant", GAS_KIND_ABILITY, "actor, level"},
             {"revoke", GAS_KIND_ABILITY, "actor"},
             {"cancel", GAS_KIND_ABILITY, "actor"},
             {"activate", GAS_KIND_ABILITY, "actor, target, source, refused"},
             {"press", GAS_KIND_INPUT, "actor, target"},
             {"release", GAS_KIND_INPUT, "actor"},
             {"send", TAG, "actor, source, magnitude"},
             {"destroy", NO_NAME, ""},
             {"expect", NO_NAME,
              "value, base, tag_count, stacks, remaining, running, granted, matches, at, exists"},
             {"start_level", GAS_KIND_GRAPH, ""},
             {"start_graph", GAS_KIND_GRAPH, "actor, source"},
             {"level_event", NO_NAME, ""},
             {"spawn", NO_NAME, "point"},
             {"move", NO_NAME, "actor"},
             {"use", NO_NAME, "actor"},
             {"touch", NO_NAME, "actor"},
             {"untouch", NO_NAME, "actor"},
             {"remote", GAS_KIND_LABEL, "source, magnitude"},
             {"skip", GAS_KIND_TIMELINE, "actor"},
             {"expect_level", NO_NAME, "actor, events, variables, sound_mode"}};

static void report_verbs(const gasi_script_reader *c, const gasi_yaml *node, size_t given) {
    const char *word =
        node->type == GASI_MAP && node->count ? gasi_key_at(node, 0)->text : node->text;
    char names[400];
    gasi_writer writer = gasi_writer_on(names, sizeof names);
    for (size_t i = 0; i < GASI_COUNT(VERBS); i++)
        gasi_write(&writer, "%s%s", i ? ", " : "", VERBS[i].name);
    const gasi_hint hint = gasi_nearest_choice(word, names);
    if (node->type == GASI_MAP && !given && *hint.text)
        gasi_complain(c->reading, node, GAS_ERROR_UNKNOWN_NAME, "'%s' is no verb%s", word,
                      hint.text);
    else
        gasi_complain(c->reading, node, GAS_ERROR_INVALID,
                      "a script line is a map with exactly one of %s", names);
}

static void check_keys(const gasi_script_reader *c, const gasi_yaml *node,
                       const struct verb *verb) {
    for (size_t i = 0; i < node->count; i++) {
        const gasi_yaml *key = gasi_key_at(node, i);
        bool known = strcmp(key->text, verb->name) == 0;
        for (gasi_slice list = gasi_list_of(verb->keys), item; gasi_list_next(&list, &item);)
            known = known ||
                    (item.length == key->count && memcmp(item.text, key->text, item.length) == 0);
        if (!known)
            gasi_complain(c->reading, key, GAS_ERROR_UNKNOWN_NAME,
                          "`%s` has no key '%.*s' (its keys: %s)%s", verb->name,
                          GASI_SHOW(gasi_slice_of(key->text)), *verb->keys ? verb->keys : "none",
                          gasi_nearest_choice(key->text, verb->keys).text);
    }
}

gas_time gasi_read_time(const gasi_script_reader *c, const gasi_yaml *node, bool signed_time) {
    double seconds;
    gasi_read_number(c->reading, node, &seconds);
    const gas_time time = gas_seconds(seconds);
    if (time == INT64_MIN || (time < 0 && !signed_time))
        gasi_complain(c->reading, node, GAS_ERROR_BAD_NUMBER, "the time is %s",
                      time == INT64_MIN ? "past the limit of 51 years" : "negative");
    return time;
}

static void read_refused(const gasi_script_reader *c, const gasi_yaml *node, gasi_line *line) {
#define AS_CHOICE(code, text, bit) ", " text
    static const char REASONS[] = GAS_REFUSAL_LIST(AS_CHOICE);
    const gasi_slice text = gasi_slice_of(node->text);
    if (line->verb == GASI_APPLY || gasi_slice_is(text, "true") || gasi_slice_is(text, "false")) {
        gasi_read_bool(c->reading, node, &line->refused);
        return;
    }
    for (size_t i = 0; i < gasi_item_count(node); i++)
        line->reasons |= 1U << gasi_choose(c->reading, gasi_item_at(node, i), &REASONS[2]);
    line->refused = line->reasons;
}

static void read_expectations(const gasi_script_reader *c, gasi_line *line) {
    static const struct {
        const char *key;
        unsigned kind;
    } MEASURES[] = {{"value", GAS_KIND_ATTRIBUTE},
                    {"base", GAS_KIND_ATTRIBUTE},
                    {"tag_count", TAG},
                    {"stacks", GAS_KIND_EFFECT},
                    {"remaining", GAS_KIND_EFFECT},
                    {"running", GAS_KIND_ABILITY},
                    {"granted", GAS_KIND_ABILITY}};
    size_t checks = 0;
    for (size_t i = 0; i < GASI_MEASURES; i++) {
        line->expected[i] =
            look_up_map(c, gasi_member(line->node, MEASURES[i].key), MEASURES[i].kind);
        checks += line->expected[i].count;
    }
    const gasi_yaml *matches = gasi_member(line->node, "matches");
    const gasi_yaml *at = gasi_member(line->node, "at");
    const gasi_yaml *exists = gasi_member(line->node, "exists");
    line->exists = true;
    if (at) gasi_read_vector(c->reading, at, &line->place);
    if (exists) gasi_read_bool(c->reading, exists, &line->exists);
    if (!line->exists && (matches || checks || at))
        gasi_complain(c->reading, exists, GAS_ERROR_INVALID,
                      "nothing else can be expected of an actor that does not exist");
    if (!matches && !checks && !at && !exists)
        gasi_call_futile(c->reading, line->node,
                         "this `expect` checks nothing; give it `value`, `matches` or the like");
    if (matches) gasi_read_condition(c->reading, matches, (void *)&line->matches);
    gas_error error;
    gas_query *query =
        line->matches ? gas_query_parse(gas_defs_tags(c->defs), line->matches, &error) : NULL;
    if (line->matches && !query)
        gasi_complain(c->reading, matches, error.status, "%s", error.message);
    gas_query_destroy(query);
}

static void read_actors(const gasi_script_reader *c, gasi_line *line, const gasi_yaml *value) {
    const gasi_verb verb = line->verb;
    const bool needed = verb <= GASI_EXPECT || (verb >= GASI_SPAWN && verb <= GASI_UNTOUCH);
    const gasi_yaml *actor = verb == GASI_DESTROY || verb == GASI_EXPECT || verb == GASI_SPAWN
                                 ? value
                                 : gasi_member(line->node, "actor");
    if (actor && actor->type == GASI_NULL && line->verb == GASI_EXPECT) actor = NULL;
    line->actor = gasi_actor_named(c, actor);
    line->source = gasi_actor_named(c, gasi_member(line->node, "source"));
    line->target = gasi_actor_named(c, gasi_member(line->node, "target"));
    if (line->verb == GASI_ADVANCE) {
        if (actor && !gasi_member(line->node, "clock"))
            gasi_complain(
                c->reading, actor, GAS_ERROR_INVALID,
                "only a named `clock` can advance for one actor; to slow an actor, set its `rate`");
    } else if (!actor && needed) {
        line->actor = c->script.cast;
        if (c->script.cast_count != 1)
            gasi_complain(c->reading, line->node, GAS_ERROR_INVALID,
                          "the line needs an `actor`, since the scenario has %zu",
                          c->script.cast_count);
    }
}

static void read_arguments(const gasi_script_reader *c, gasi_line *line, const gasi_yaml *value) {
    const gasi_yaml *node = line->node;
    const gasi_yaml *given;
    if (line->verb == GASI_ADVANCE) line->time = gasi_read_time(c, value, false);
    if (line->verb == GASI_RATE) gasi_read_number(c->reading, value, &line->subject.number);
    if (line->verb == GASI_RATE &&
        !(line->subject.number >= 0 && line->subject.number <= GAS_MAX_RATE))
        gasi_complain(c->reading, value, GAS_ERROR_BAD_NUMBER, "a rate is between 0 and 1000");
    if (line->verb == GASI_SET_BASE) line->values = look_up_map(c, value, GAS_KIND_ATTRIBUTE);
    if (line->verb == GASI_SHIFT && !gasi_member(node, "by"))
        gasi_complain(c->reading, node, GAS_ERROR_INVALID, "`shift` needs `by`, in seconds");
    if ((given = gasi_member(node, "by"))) line->time = gasi_read_time(c, given, true);
    if ((given = gasi_member(node, "clock")))
        line->clock = gasi_look_up_name(c, given, GAS_KIND_CLOCK);
    if ((given = gasi_member(node, "level"))) gasi_read_number(c->reading, given, &line->level);
    if ((given = gasi_member(node, "magnitude")))
        gasi_read_number(c->reading, given, &line->subject.number);
    if ((given = gasi_member(node, "caller"))) line->values = look_up_map(c, given, TAG);
    if ((given = gasi_member(node, "refused"))) read_refused(c, given, line);
    if ((given = gasi_member(node, "stacks")) &&
        (line->verb != GASI_REMOVE || strcmp(given->text, "all") != 0))
        gasi_read_positive(c->reading, given, &line->stacks);
}

static void read_line(const gasi_script_reader *c, const gasi_yaml *node, gasi_line *line) {
    *line = (gasi_line){.node = node, .level = 1};
    size_t given = 0;
    for (size_t i = 0; i < GASI_COUNT(VERBS); i++) {
        if (!gasi_member(node, VERBS[i].name)) continue;
        line->verb = (gasi_verb)i;
        given++;
    }
    if (given != 1) {
        report_verbs(c, node, given);
        return;
    }
    const struct verb *verb = &VERBS[line->verb];
    const gasi_yaml *value = gasi_member(node, verb->name);
    check_keys(c, node, verb);
    if (verb->kind != NO_NAME) line->subject = gasi_look_up_name(c, value, verb->kind);
    read_actors(c, line, value);
    if (line->verb == GASI_EXPECT)
        read_expectations(c, line);
    else
        read_arguments(c, line, value);
    if (line->verb >= GASI_START_LEVEL) gasi_read_level_line(c, line, value);
}

typedef struct scenario_keys {
    const gasi_yaml *actors, *script, *fight;
} scenario_keys;

static GASI_CONTENT_MAP(SCENARIO, "a scenario", GASI_KEY_OF(scenario_keys, actors, gasi_read_yaml),
                        GASI_KEY_OF(scenario_keys, script, gasi_read_yaml),
                        GASI_KEY_OF(scenario_keys, fight, gasi_read_yaml));

gasi_script gasi_read_script(gasi_reading *reading, const gas_defs *defs,
                             const gasi_yaml *scenario) {
    gasi_script_reader c = {.reading = reading, .defs = defs, .script.node = scenario};
    scenario_keys keys = {0};
    gasi_read_map(reading, scenario, &SCENARIO, &keys);
    read_cast(&c, keys.actors);
    const size_t count = gasi_item_count(keys.script);
    gasi_line *lines = gasi_take(reading, count, sizeof *lines);
    for (size_t i = 0; lines && i < count && !reading->stopped; i++)
        read_line(&c, gasi_item_at(keys.script, i), &lines[i]);
    c.script.lines.items = lines;
    c.script.lines.count = lines ? count : 0;
    c.script.fight = gasi_read_fight(&c, keys.fight);
    gasi_name_map_free(&c.by_name, &reading->memory);
    return c.script;
}
