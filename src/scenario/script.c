/* Reading a scenario. The rows of keys.c fill the cast and the lines; what is here picks a line's
 * table by its verb, and holds the rules that span keys. */
#include "content/schema.h"
#include "content/sections.h"
#include "core/numbers.h"
#include "scenario/action_lines.h"
#include "scenario/keys.h"
#include "scenario/views.h"

/* ---- Actors ---- */

/* It goes by names, because gas_set_of needs frozen definitions. */
bool gasi_lacks_set(const gas_defs *defs, const gasi_cast_member *member, uint64_t attribute) {
    if (!attribute || member->spawned_from.node) return false;
    const char *name = gas_name(defs, attribute);
    const gasi_slice set = {name, (size_t)(strrchr(name, '.') - name)};
    for (size_t i = 0; i < member->sets.count; i++) {
        const uint64_t held = member->sets.items[i].id;
        if (!held || gasi_slice_is(set, gas_name(defs, held))) return false;
    }
    return true;
}

const gasi_yaml *gasi_team_name_of(const gasi_cast_member *member) {
    const gasi_yaml *bot = NULL;
    for (; member; member = member->owner) {
        if (member->fighter.team_name.node) return member->fighter.team_name.node;
        if (gasi_member(member->map, "priorities")) bot = member->node;
    }
    return bot;
}

static void refuse_keys_of_template(gasi_reading *reading, const gasi_yaml *actor) {
    static const char *const KEYS[][2] = {
        {"radius", "body"}, {"sets", "sets"}, {"base", "attributes"}};
    for (size_t i = 0; i < GASI_COUNT(KEYS); i++)
        if (gasi_member(actor, KEYS[i][0]))
            gasi_complain(reading, gasi_member(actor, KEYS[i][0]), GAS_ERROR_INVALID,
                          "an actor that has a `template` takes this from the template's `%s`",
                          KEYS[i][1]);
}

static void read_actor(const gasi_script_reader *reader, gasi_cast_member *member) {
    member->name = gasi_read_new_key(reader->reading, member->node);
    gasi_read_keys(reader->reading, &GASI_ACTOR_KEYS, member->map, member);
    member->placed = gasi_member(member->map, "at") || gasi_member(member->map, "facing") ||
                     member->place.radius != 0;
    if (member->spawned_from.node) refuse_keys_of_template(reader->reading, member->map);
    for (size_t i = 0; i < member->base.count; i++) {
        const gasi_named *attribute = &member->base.items[i].name;
        if (gasi_lacks_set(reader->defs, member, attribute->id))
            gasi_complain(reader->reading, attribute->node, GAS_ERROR_MISSING,
                          "'%s' is in none of the actor's `sets`",
                          gas_name(reader->defs, attribute->id));
    }
}

static void read_cast(gasi_script_reader *reader, const gasi_yaml *actors, gasi_script *script) {
    gasi_reading *reading = reader->reading;
    if (!actors || !gasi_expect_map(reading, actors, "actors")) return;
    gasi_cast_member *cast = gasi_take(reading, actors->count, sizeof *cast);
    script->cast = cast;
    for (size_t i = 0; cast && i < actors->count; i++) {
        gasi_cast_member *member = &cast[script->cast_count];
        *member = (gasi_cast_member){gasi_key_at(actors, i), .map = gasi_value_at(actors, i)};
        read_actor(reader, member);
        if (!member->name) continue;
        member->key = gas_key_named(member->name);
        if (!member->key)
            gasi_complain(reading, member->node, GAS_ERROR_BAD_NAME,
                          "a name that is all digits is a key, and no key is 0");
        script->cast_count++;
        if (!gasi_name_map_add(&reader->cast_by_name, &reading->arena, gasi_slice_of(member->name),
                               member))
            gasi_out_of_memory(reading);
    }
}

/* For formulas, which find an actor by its key. */
static void write_cast_names(gasi_writer *writer, const gasi_script *script) {
    for (size_t i = 0; i < script->cast_count; i++)
        if (!gasi_awaits_spawn(&script->cast[i]))
            gasi_write(writer, "%s%s", writer->length ? ", " : "", script->cast[i].name);
}

static const char *list_cast(gasi_reading *reading, const gasi_script *script) {
    gasi_writer writer = gasi_writer_on(NULL, 0);
    write_cast_names(&writer, script);
    char *names = gasi_take(reading, writer.length + 1, 1);
    if (!names) return NULL;
    writer = gasi_writer_on(names, writer.length + 1);
    write_cast_names(&writer, script);
    return names;
}

/* ---- Expectations ---- */

/* True, false, or the reasons. */
static void read_verdict(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                         void *into) {
    gasi_expected_verdict *verdict = into;
    const gasi_slice text = gasi_slice_of(node->text);
    if (gasi_slice_is(text, "true") || gasi_slice_is(text, "false")) {
        gasi_read_bool(reading, node, &verdict->refused);
        return;
    }
    for (size_t i = 0; i < gasi_item_count(node); i++) {
        unsigned bit = 0;
        gasi_read_plain_value(reading, gasi_shorthand_of(key->keys), gasi_item_at(node, i), &bit);
        verdict->reasons |= 1U << bit;
        verdict->refused = true;
    }
}

/* A formula that may name the scenario's actors. */
static const gas_formula *compile_number(const gasi_script_reader *reader, const gasi_yaml *node) {
    if (node->type == GASI_SCALAR)
        return gasi_compile_formula(
            reader, node, (gas_formula_desc){.text = node->text, .actors = reader->cast_names});
    gasi_complain(reader->reading, node, GAS_ERROR_INVALID,
                  "expected a number or a formula, not %s", gasi_describe(node).text);
    return NULL;
}

static void read_expected_number(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                                 void *into) {
    (void)key;
    gasi_expected_number *expected = into;
    if (!gasi_parse_scalar(node, &expected->number))
        expected->formula = compile_number(gasi_script_reader_of(reading), node);
}

static void describe_expected_number(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    GASI_SCHEMA_TEXT(schema, "type", "[\"number\", \"string\"]");
}

/* A bool counts as 0 or 1. */
static void read_variable(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                          void *into) {
    gasi_expected_number *expected = &((gasi_expectation *)into)->expected;
    bool is_on = false;
    if (!node->quoted && gasi_parse_bool(gasi_slice_of(node->text), &is_on))
        expected->number = is_on;
    else
        read_expected_number(reading, key, node, expected);
}

static void describe_shorthand_or_bool(gasi_schema *schema, const gasi_keys *keys) {
    gasi_begin_alternatives(schema);
    gasi_describe_struct(schema, keys);
    gasi_next_alternative(schema);
    gasi_describe_value(schema, &(gasi_key){.type = GASI_KEY_BOOL});
    gasi_end_alternatives(schema);
}

/* "Barrier.left" is the variable `left` of the effect Barrier or, failing that, of the ability. */
static void find_holder(const gasi_script_reader *reader, gasi_expectation *expectation) {
    gasi_reading *reading = reader->reading;
    const gasi_yaml *node = expectation->name.node;
    const char *dot = node ? strrchr(node->text, '.') : NULL;
    char *holder = dot ? gasi_take(reading, (size_t)(dot - node->text) + 1, 1) : NULL;
    if (node && !dot)
        gasi_complain(reading, node, GAS_ERROR_INVALID,
                      "put its effect or ability in front, as in `Barrier.left`");
    if (!holder) return;
    memcpy(holder, node->text, (size_t)(dot - node->text));
    expectation->variable = dot + 1;
    const bool is_ability = !gas_defs_has(reader->defs, GAS_KIND_EFFECT, holder) &&
                            gas_defs_has(reader->defs, GAS_KIND_ABILITY, holder);
    gasi_yaml shortened = *node;
    shortened.text = holder;
    expectation->of_run = is_ability;
    expectation->name.id =
        gasi_look_up_name(reader, &shortened, is_ability ? GAS_KIND_ABILITY : GAS_KIND_EFFECT).id;
}

static void compile_expectations(const gasi_script_reader *reader, gasi_line *line) {
    for (gasi_measure what = GASI_VALUE; what <= GASI_FORMULA; what++) {
        for (size_t i = 0; i < line->expected[what].count; i++) {
            gasi_expectation *each = (gasi_expectation *)&line->expected[what].items[i];
            each->measure = what == GASI_FORMULA ? compile_number(reader, each->name.node)
                                                 : gasi_compile_measure(reader, what, &each->name);
        }
    }
    const gasi_expectations *variables = &line->expected[GASI_OWN_VARIABLE];
    for (size_t i = 0; i < variables->count; i++)
        find_holder(reader, (gasi_expectation *)&variables->items[i]);
    const gas_formula_desc desc = {
        .text = line->matches, .condition = true, .actors = reader->cast_names};
    line->condition = gasi_compile_formula(reader, gasi_member(line->node, "matches"), desc);
}

static void finish_expect(const gasi_script_reader *reader, gasi_line *line, bool is_sound) {
    compile_expectations(reader, line);
    if (!is_sound) return;
    const gasi_yaml *exists = gasi_member(line->node, "exists");
    bool checks_more = line->matches || gasi_member(line->node, "at");
    for (size_t i = 0; i < GASI_MEASURES; i++)
        checks_more = checks_more || line->expected[i].count;
    if (exists && !line->exists && checks_more)
        gasi_complain(reader->reading, exists, GAS_ERROR_INVALID,
                      "nothing else can be expected of an actor that does not exist");
    if (!exists && !checks_more)
        gasi_call_futile(reader->reading, line->node,
                         "this `expect` checks nothing; give it `value`, `matches` or the like");
}

static void finish_expect_level(const gasi_script_reader *reader, gasi_line *line, bool is_sound) {
    /* It is no gasi_word, as those ignore case, and a mode may be named Default. */
    const gasi_yaml *sound = line->sound_mode.node;
    if (sound && strcmp(sound->text, "default") != 0)
        line->sound_mode = gasi_look_up_name(reader, sound, GAS_KIND_LABEL);
    const gasi_yaml *variables = gasi_member(line->node, "variables");
    if (variables && !line->subject.node)
        gasi_complain(reader->reading, line->node, GAS_ERROR_INVALID,
                      "`variables` need their graph, as in `expect_level: Crypt`");
    if (is_sound && !sound && !variables && !gasi_member(line->node, "events"))
        gasi_call_futile(
            reader->reading, line->node,
            "this `expect_level` checks nothing; give it `events`, `variables` or `sound_mode`");
}

static bool expects_notices(const gasi_script *script) {
    for (size_t i = 0; i < script->cast_count; i++)
        if (gasi_awaits_spawn(&script->cast[i])) return true;
    for (size_t i = 0; i < script->lines.count; i++)
        for (gasi_measure what = GASI_EVENTS; what < GASI_MEASURES; what++)
            if (script->lines.items[i].expected[what].count) return true;
    return false;
}

/* ---- Lines ---- */

static const gasi_key POINT = {"point", .type = GASI_KEY_VECTOR, .size = sizeof(gas_vec3)};

static void read_spot(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                      void *into) {
    gasi_spot *spot = into;
    spot->is_point = node->type == GASI_LIST;
    if (spot->is_point)
        gasi_read_plain_value(reading, &POINT, node, &spot->point);
    else
        GASI_CAST_NAME_FORM.read(reading, key, node, &spot->actor);
}

static void describe_spot(gasi_schema *schema, const gasi_keys *keys) {
    gasi_begin_alternatives(schema);
    GASI_CAST_NAME_FORM.describe(schema, keys);
    gasi_next_alternative(schema);
    gasi_describe_value(schema, &POINT);
    gasi_end_alternatives(schema);
}

static void finish_fix_roll(gasi_reading *reading, const gasi_line *line) {
    if (line->subject.node && line->ability.node)
        gasi_complain(reading, line->node, GAS_ERROR_INVALID,
                      "a roll is an effect's or an ability's, not both");
    if (line->number < 0 && (line->times || line->subject.node || line->ability.node))
        gasi_complain(reading, line->node, GAS_ERROR_INVALID,
                      "`random` frees all of an actor's rolls, so it takes only `actor`");
}

static const gasi_key *key_of_verb(size_t verb) {
    return GASI_VERBS[verb].keys.rows;
}

static void write_verbs(gasi_writer *writer) {
    for (size_t verb = 0; verb < GASI_VERB_COUNT; verb++)
        gasi_write(writer, "%s%s", verb ? ", " : "", key_of_verb(verb)->name);
}

/* Rightly or wrongly, by whichever key its verb has for that. */
static bool names_its_actor(const gasi_line *line) {
    GASI_EACH_KEY(key, &GASI_VERBS[line->verb].keys) {
        if (key->offset != offsetof(gasi_line, actor)) continue;
        const gasi_yaml *name = gasi_member(line->node, key->name);
        return name && (name->type != GASI_NULL || !key->may_be_blank);
    }
    return false;
}

void gasi_take_only_actor(const gasi_script_reader *reader, gasi_line *line) {
    line->actor = reader->script->cast;
    if (reader->script->cast_count != 1)
        gasi_complain(reader->reading, line->node, GAS_ERROR_INVALID,
                      "the line needs an `actor`, since the scenario has %zu",
                      reader->script->cast_count);
}

static void read_line(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                      void *into) {
    (void)key;
    const gasi_script_reader *reader = gasi_script_reader_of(reading);
    gasi_line *line = into;
    *line = (gasi_line){.node = node};
    size_t given = 0;
    for (size_t verb = 0; verb < GASI_VERB_COUNT; verb++) {
        if (!gasi_member(node, key_of_verb(verb)->name)) continue;
        line->verb = (gasi_verb)verb;
        given++;
    }
    if (given != 1) {
        char verbs[400];
        gasi_writer writer = gasi_writer_on(verbs, sizeof verbs);
        write_verbs(&writer);
        if (given || !gasi_read_action_line(reader, line, verbs))
            gasi_complain(reading, node, GAS_ERROR_INVALID,
                          "a script line is a map with exactly one verb: an action, such as "
                          "apply, or one of %s",
                          verbs);
        return;
    }
    line->has_verdict = line->verb == GASI_ACTIVATE || line->verb == GASI_CONFIRM;
    const gasi_verb_row *verb = &GASI_VERBS[line->verb];
    const bool is_sound = gasi_read_keys(reading, &verb->keys, node, line);
    if (verb->needs_actor && !names_its_actor(line)) gasi_take_only_actor(reader, line);
    if (line->spot.actor) line->target = line->spot.actor;
    if (line->verb == GASI_FIX_ROLL) finish_fix_roll(reading, line);
    if (line->verb == GASI_EXPECT) finish_expect(reader, line, is_sound);
    if (line->verb == GASI_EXPECT_LEVEL) finish_expect_level(reader, line, is_sound);
    if (line->verb == GASI_EXPECT_VIEW) gasi_finish_expect_view(reader, line, is_sound);
    if (line->verb == GASI_EXPECT_POSE) gasi_finish_expect_pose(reader, line, is_sound);
}

static void require_verb(gasi_json_writer *json, const char *name, size_t verb) {
    gasi_json_open_object(json, name);
    gasi_json_set_lines(json, false);
    gasi_json_open_array(json, "required");
    gasi_json_string(json, NULL, key_of_verb(verb)->name);
    gasi_json_close_array(json);
    gasi_json_close_object(json);
}

/* An editor then completes verbs only in a line that has none yet. Such a line is an action's. */
static void offer_verbs(gasi_schema *schema) {
    gasi_json_writer *json = &schema->json;
    gasi_json_open_object(json, NULL);
    gasi_json_open_object(json, "if");
    gasi_json_open_array(json, "anyOf");
    for (size_t verb = 0; verb < GASI_VERB_COUNT; verb++)
        require_verb(json, NULL, verb);
    gasi_json_close_array(json);
    gasi_json_close_object(json);
    gasi_json_open_object(json, "else");
    gasi_json_open_object(json, "properties");
    for (size_t verb = 0; verb < GASI_VERB_COUNT; verb++)
        gasi_describe_key(schema, key_of_verb(verb));
    gasi_json_close_object(json);
    gasi_describe_action_lines(schema);
    gasi_json_close_object(json);
    gasi_json_close_object(json);
}

static void describe_line(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_json_writer *json = &schema->json;
    gasi_json_string(json, "type", "object");
    char verbs[600];
    gasi_writer writer = gasi_writer_on(verbs, sizeof verbs);
    write_verbs(&writer);
    gasi_describe_one_of(schema, verbs, false);

    gasi_json_open_array(json, "allOf");
    for (size_t verb = 0; verb < GASI_VERB_COUNT; verb++) {
        gasi_json_open_object(json, NULL);
        require_verb(json, "if", verb);
        gasi_json_open_object(json, "then");
        gasi_refer_to(schema, &GASI_VERBS[verb].keys);
        gasi_json_close_object(json);
        gasi_json_close_object(json);
    }
    offer_verbs(schema);
    gasi_json_close_array(json);
}

/* ---- The whole ---- */

static void describe_scenario(gasi_schema *schema, const gasi_keys *section) {
    (void)section;
    gasi_describe_map(schema, &GASI_SCENARIO_KEYS);
}

static const gasi_form SCENARIO_FORM = {&GASI_SCENARIO_SECTION, .describe = describe_scenario};
static const gasi_form LINE_FORM = {&GASI_LINE_KEYS, false, read_line, describe_line};
static const gasi_form SPOT_FORM = {&GASI_SPOT_KEYS, false, read_spot, describe_spot};
static const gasi_form VERDICT_FORM = {&GASI_VERDICT_KEYS, false, read_verdict,
                                       describe_shorthand_or_bool};
static const gasi_form NUMBER_FORM = {&GASI_EXPECTED_NUMBER_KEYS, false, read_expected_number,
                                      describe_expected_number};
static const gasi_form VARIABLE_FORM = {&GASI_EXPECTED_VARIABLE_KEYS, false, read_variable,
                                        describe_shorthand_or_bool};

const gasi_form *const GASI_SCENARIO_FORMS[] = {&SCENARIO_FORM,         &LINE_FORM,
                                                &VERDICT_FORM,          &VARIABLE_FORM,
                                                &GASI_NAMED_FORM,       &GASI_CAST_NAME_FORM,
                                                &NUMBER_FORM,           &GASI_FIGHT_CONDITION_FORM,
                                                &GASI_RANKING_FORM,     &GASI_PRIORITY_FORM,
                                                &GASI_REACTION_FORM,    &SPOT_FORM,
                                                &GASI_JOINT_PLACE_FORM, NULL};

gasi_script gasi_read_script(gasi_reading *reading, const gasi_loader *loader,
                             const gasi_yaml *scenario) {
    gasi_script script = {.node = scenario};
    gasi_script_reader reader = {reading, loader->defs, .script = &script};
    reading->origin = loader;
    reading->own_forms = GASI_SCENARIO_FORMS;
    reading->form_context = &reader;

    gasi_read_keys(reading, &GASI_SCENARIO_KEYS, scenario, &script);
    read_cast(&reader, gasi_member(scenario, "actors"), &script);
    reader.cast_names = list_cast(reading, &script);
    const gasi_key *key = gasi_find_key(&GASI_SCENARIO_KEYS, "script", &(size_t){0});
    const gasi_yaml *lines = gasi_member(scenario, key->name);
    if (lines) gasi_read_member(reading, key, lines, &script.lines);
    for (size_t i = 0; i < script.lines.count; i++)
        if (script.lines.items[i].verb == GASI_EXPECT_VIEW) script.watches = true;
    script.listens = expects_notices(&script);
    script.fight = gasi_read_fight(&reader, gasi_member(scenario, "fight"));

    reading->own_forms = NULL;
    reading->form_context = NULL;
    gasi_name_map_free(&reader.cast_by_name, &reading->memory);
    return script;
}
