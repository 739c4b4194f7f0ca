/* A scenario's expectations, and the explanation of each that fails. */
#include "scenario/play.h"

#include <math.h>

typedef struct explanation {
    char text[1600];
} explanation;

static void fail(gasi_play *play, const gasi_yaml *node, const char *finding, explanation *why) {
    const size_t length = strlen(why->text);
    if (length && why->text[length - 1] == '\n') why->text[length - 1] = '\0';
    play->result.failures++;
    gasi_complain(&play->reading, node, GAS_ERROR_MISMATCH, "%s%s%s", finding, length ? "\n" : "",
                  why->text);
}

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

bool gasi_agrees(double value, double expected) {
    return fabs(value - expected) <= 1e-9 * (expected != 0 ? fabs(expected) : 1);
}

static bool agrees(gasi_measure what, double value, double expected) {
    return gasi_agrees(value, expected) ||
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
                         const gasi_named *expected) {
    static const char *const WORDS[] = {"value",     "base", "count", "stacks",
                                        "time left", "runs", "specs"};
    gas_world *world = play->world;
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const double value = measure(world, actor, what, expected);
    play->result.checks++;
    if (agrees(what, value, expected->number)) return;
    explanation why;
    gasi_writer writer = gasi_writer_on(why.text, sizeof why.text);
    if (isnan(value))
        gasi_write(&writer, "the actor does not have its set");
    else if (what <= GASI_BASE)
        gas_explain_text(world, actor, (gas_attribute){expected->id}, NULL, why.text,
                         sizeof why.text);
    else
        (what == GASI_TAG_COUNT   ? list_tags
         : what <= GASI_REMAINING ? list_effects
                                  : list_specs)(&writer, world, actor);
    char finding[400];
    writer = gasi_writer_on(finding, sizeof finding);
    gasi_write(&writer, "%s: expected the %s of %s to be %s, but found %s", line->actor->name,
               WORDS[what], expected->node->text, GASI_NUMBER(expected->number),
               isnan(value) ? "none" : GASI_NUMBER(value));
    fail(play, expected->node, finding, &why);
}

static void check_match(gasi_play *play, const gasi_line *line) {
    const gas_actor actor = gasi_actor_for(play, line->actor);
    gas_query *query =
        gas_query_parse(gas_defs_tags(gas_world_defs(play->world)), line->matches, NULL);
    const bool matches =
        query ? gas_matches(play->world, actor, query) : !gasi_out_of_memory(&play->reading);
    gas_query_destroy(query);
    play->result.checks++;
    if (matches) return;
    explanation why;
    char finding[400];
    gasi_writer writer = gasi_writer_on(why.text, sizeof why.text);
    list_tags(&writer, play->world, actor);
    writer = gasi_writer_on(finding, sizeof finding);
    gasi_write(&writer, "%s: expected its tags to match %s, but they do not", line->actor->name,
               line->matches);
    fail(play, gasi_member(line->node, "matches"), finding, &why);
}

void gasi_check_expectations(gasi_play *play, const gasi_line *line) {
    gasi_check_presence(play, line);
    if (!gas_actor_exists(play->world, gasi_actor_for(play, line->actor))) return;
    for (gasi_measure what = GASI_VALUE; what < GASI_MEASURES; what++)
        for (size_t i = 0; i < line->expected[what].count; i++)
            check_number(play, line, what, &line->expected[what].items[i]);
    if (line->matches) check_match(play, line);
}

static void write_verdict(gasi_writer *writer, bool refused, uint32_t reasons) {
    char text[160];
    gas_refusals_text(reasons, text, sizeof text);
    gasi_write(writer, "%s%s%s%s", refused ? "refused" : "accepted", reasons ? " [" : "", text,
               reasons ? "]" : "");
}

void gasi_check_verdict(gasi_play *play, const gasi_line *line) {
    const bool refused = play->refusals;
    const bool ability = line->verb == GASI_ACTIVATE;
    play->result.checks++;
    if (refused == line->refused && (!line->reasons || line->reasons == play->refusals)) return;
    char finding[600];
    gasi_writer writer = gasi_writer_on(finding, sizeof finding);
    gasi_write(&writer, "%s: expected %s to be ", line->actor->name, line->subject.node->text);
    write_verdict(&writer, line->refused, line->reasons);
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
    fail(play, line->node, finding, &why);
}
