/* A scenario's expectations, and the explanation of each that fails. */
#include "scenario/play.h"

#include <math.h>

typedef struct explanation {
    char text[1600];
} explanation;

/* Counts a check, and says whether it has failed. */
static bool fails(gasi_play *play, bool holds) {
    play->result.checks++;
    play->result.failures += !holds;
    return !holds;
}

static void explain(gasi_play *play, const gasi_yaml *node, const char *finding, explanation *why) {
    const size_t length = strlen(why->text);
    if (length && why->text[length - 1] == '\n') why->text[length - 1] = '\0';
    gasi_complain(&play->reading, node, GAS_ERROR_MISMATCH, "%s%s%s", finding, length ? "\n" : "",
                  why->text);
}

/* ---- Actors ---- */

static double measure(gas_world *world, gas_actor actor, gasi_measure what,
                      const gasi_named *name) {
    const gas_attribute attribute = {name->id};
    if (what <= GASI_BASE && !gas_has_attribute(world, actor, attribute)) return NAN;
    if (what <= GASI_BASE)
        return (what == GASI_VALUE ? gas_value : gas_base)(world, actor, attribute);
    if (what == GASI_TAG_COUNT) return (double)gas_tag_count(world, actor, name->tag);
    if (what == GASI_STACKS) return (double)gas_stacks(world, actor, (gas_effect){name->id});
    if (what != GASI_REMAINING)
        return (double)(what == GASI_RUNNING ? gas_running : gas_granted)(world, actor,
                                                                          (gas_ability){name->id});
    const gas_time left = gas_time_left(world, actor, (gas_effect){name->id});
    return left == GAS_FOREVER ? -1 : gas_to_seconds(left);
}

static bool is_near(double value, double expected) {
    return fabs(value - expected) <= 1e-9 * (expected != 0 ? fabs(expected) : 1);
}

static bool agrees(gasi_measure what, double value, double expected) {
    return is_near(value, expected) ||
           (what == GASI_REMAINING && fabs(value - expected) <= 2 * gas_to_seconds(1));
}

static void list_tags(gasi_writer *writer, gas_world *world, gas_actor actor) {
    gas_tag_container tags = {0};
    gas_actor_tags(world, actor, &tags);
    gasi_write(writer, "it holds %s", tags.count ? "" : "no tags");
    for (size_t i = 0; i < tags.count; i++)
        gasi_write(writer, "%s%s", i ? ", " : "",
                   gas_tag_name(gas_defs_tags(gas_world_defs(world)), gas_tags_at(&tags, i)));
    gas_tags_free(&tags);
}

static void list_effects(gasi_writer *writer, gas_world *world, gas_actor actor) {
    gas_effect_info info;
    for (gas_active_effect next = {{0}, 0};
         (next = gas_next_effect(world, actor, NULL, next)).serial;) {
        gas_read_effect(world, next, &info);
        gasi_write(writer, "it has %s x%u%s", gas_name(gas_world_defs(world), info.effect.id),
                   (unsigned)info.stacks, info.inhibited ? ", inhibited" : "");
        if (info.time_left != GAS_FOREVER)
            gasi_write(writer, ", with %s left", GASI_NUMBER(gas_to_seconds(info.time_left)));
        gasi_write(writer, "\n");
    }
    if (!writer->length) gasi_write(writer, "it has no effects");
}

static void list_specs(gasi_writer *writer, gas_world *world, gas_actor actor) {
    gas_spec_info info;
    for (gas_ability_spec next = {{0}, 0};
         (next = gas_next_spec(world, actor, (gas_ability){0}, next)).serial;) {
        gas_read_spec(world, next, &info);
        gasi_write(writer, "it has %s, with %zu running\n",
                   gas_name(gas_world_defs(world), info.ability.id), info.runs);
    }
    if (!writer->length) gasi_write(writer, "it has no abilities");
}

static void check_number(gasi_play *play, const gasi_line *line, gasi_measure what,
                         const gasi_amount *expected) {
    static const char *const WORDS[] = {"value",     "base", "count", "stacks",
                                        "time left", "runs", "specs"};
    gas_world *world = play->world;
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const double value = measure(world, actor, what, &expected->name);
    if (!fails(play, agrees(what, value, expected->number))) return;
    explanation why;
    gasi_writer writer = gasi_writer_on(why.text, sizeof why.text);
    if (isnan(value))
        gasi_write(&writer, "the actor does not have its set");
    else if (what <= GASI_BASE)
        gas_explain_text(world, actor, (gas_attribute){expected->name.id}, NULL, why.text,
                         sizeof why.text);
    else
        (what == GASI_TAG_COUNT   ? list_tags
         : what <= GASI_REMAINING ? list_effects
                                  : list_specs)(&writer, world, actor);
    char finding[400];
    gasi_print(finding, sizeof finding, "%s: expected the %s of %s to be %s, but found %s",
               line->actor->name, WORDS[what], expected->name.node->text,
               GASI_NUMBER(expected->number), isnan(value) ? "none" : GASI_NUMBER(value));
    explain(play, expected->name.node, finding, &why);
}

static void check_match(gasi_play *play, const gasi_line *line) {
    const gas_actor actor = gasi_actor_for(play, line->actor);
    gas_query *query =
        gas_query_parse(gas_defs_tags(gas_world_defs(play->world)), line->matches, NULL);
    const bool matches =
        query ? gas_matches(play->world, actor, query) : !gasi_out_of_memory(&play->reading);
    gas_query_destroy(query);
    if (!fails(play, matches)) return;
    explanation why;
    char finding[400];
    gasi_writer writer = gasi_writer_on(why.text, sizeof why.text);
    list_tags(&writer, play->world, actor);
    gasi_print(finding, sizeof finding, "%s: expected its tags to match %s, but they do not",
               line->actor->name, line->matches);
    explain(play, gasi_member(line->node, "matches"), finding, &why);
}

static void check_presence(gasi_play *play, const gasi_line *line) {
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const bool exists = gas_actor_exists(play->world, actor);
    if (gasi_member(line->node, "exists") && fails(play, exists == line->exists))
        gasi_complain(&play->reading, line->node, GAS_ERROR_MISMATCH, "%s: expected it %s exist",
                      line->actor->name, exists ? "not to" : "to");
    if (!exists || !gasi_member(line->node, "at")) return;
    const gas_vec3 at = gas_placement_of(play->world, actor).position;
    if (fails(play,
              gas_vec3_distance(at, line->place) <= 1e-4F * (1 + gas_vec3_length(line->place))))
        gasi_complain(&play->reading, gasi_member(line->node, "at"), GAS_ERROR_MISMATCH,
                      "%s: it is at [%s, %s, %s]", line->actor->name,
                      gasi_format_number(at.x, 7).text, gasi_format_number(at.y, 7).text,
                      gasi_format_number(at.z, 7).text);
}

void gasi_check_expectations(gasi_play *play, const gasi_line *line) {
    check_presence(play, line);
    if (!gas_actor_exists(play->world, gasi_actor_for(play, line->actor))) return;
    for (gasi_measure what = GASI_VALUE; what < GASI_MEASURES; what++)
        for (size_t i = 0; i < line->expected[what].count; i++)
            check_number(play, line, what, &line->expected[what].items[i]);
    if (line->matches) check_match(play, line);
}

/* ---- Verdicts ---- */

static void write_verdict(gasi_writer *writer, bool refused, uint32_t reasons) {
    char text[160];
    gas_refusals_text(reasons, text, sizeof text);
    gasi_write(writer, "%s%s%s%s", refused ? "refused" : "accepted", reasons ? " [" : "", text,
               reasons ? "]" : "");
}

void gasi_check_verdict(gasi_play *play, const gasi_line *line) {
    const bool refused = play->refusals;
    const bool ability = line->verb == GASI_ACTIVATE;
    const gasi_expected_verdict *expected = &line->verdict;
    const bool has_reasons = !expected->reasons || expected->reasons == play->refusals;
    if (!fails(play, refused == expected->refused && has_reasons)) return;
    char finding[600];
    gasi_writer writer = gasi_writer_on(finding, sizeof finding);
    gasi_write(&writer, "%s: expected %s to be ", line->actor->name, line->subject.node->text);
    write_verdict(&writer, expected->refused, expected->reasons);
    gasi_write(&writer, ", but it was ");
    write_verdict(&writer, refused, ability ? play->refusals : 0);
    explanation why;
    writer = gasi_writer_on(why.text, sizeof why.text);
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const gas_activate_desc desc = {.target = gasi_actor_for(play, line->target),
                                    .source = gasi_actor_for(play, line->source)};
    if (refused && ability && gas_actor_exists(play->world, actor))
        gas_explain_activation(play->world,
                               gas_find_spec(play->world, actor, (gas_ability){line->subject.id}),
                               &desc, why.text, sizeof why.text);
    else if (refused)
        gasi_write(&writer, "%s", play->error.message);
    explain(play, line->node, finding, &why);
}

/* ---- Levels ---- */

static void check_variable(gasi_play *play, gas_graph_instance instance,
                           const gasi_amount *expected) {
    const gas_variant value = gas_variable(play->world, instance, expected->name.node->text);
    const double found = value.type == GAS_TYPE_ACTORS ? (double)value.count : value.number;
    const bool comparable =
        value.given && (value.type <= GAS_TYPE_BOOL || value.type == GAS_TYPE_ACTORS);
    play->pending.status = GAS_OK;
    if (!fails(play, comparable && is_near(found, expected->number))) return;
    if (comparable)
        gasi_complain(&play->reading, expected->name.node, GAS_ERROR_MISMATCH,
                      "expected %s to be %s, but found %s", expected->name.node->text,
                      GASI_NUMBER(expected->number), GASI_NUMBER(found));
    else
        gasi_complain(&play->reading, expected->name.node, GAS_ERROR_MISMATCH, "%s",
                      !instance.serial ? "the graph is not running"
                      : value.given
                          ? "only a number, a bool or the length of a list can be expected"
                          : gas_world_error(play->world)->message);
}

void gasi_check_level(gasi_play *play, const gasi_line *line) {
    gas_world *world = play->world;
    for (size_t i = 0; i < line->events.count; i++) {
        const gas_level_event event = line->events.items[i].event;
        const bool happened = gas_level_event_has_happened(world, event);
        if (fails(play, happened == line->events.items[i].happened))
            gasi_complain(&play->reading, line->node, GAS_ERROR_MISMATCH,
                          "expected %s %s have happened", gas_level_event_name(event),
                          happened ? "not to" : "to");
    }
    const gasi_yaml *sound = line->sound_mode.node;
    const uint64_t mode = gas_sound_mode(world).id;
    if (sound && fails(play, mode == line->sound_mode.id))
        gasi_complain(&play->reading, sound, GAS_ERROR_MISMATCH,
                      "expected the sound mode %s, but found %s", sound->text,
                      mode ? gas_name(gas_world_defs(world), mode) : "default");
    const gas_graph_instance instance =
        gas_next_graph(world, gasi_actor_for(play, line->actor), (gas_graph){line->subject.id},
                       (gas_graph_instance){{0}, 0});
    for (size_t i = 0; i < line->values.count; i++)
        check_variable(play, instance, &line->values.items[i]);
}
