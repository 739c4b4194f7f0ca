/* A scenario's expectations, and the explanation of each that fails. */
#include "scenario/play.h"

#include <math.h>

typedef struct explanation {
    char text[1600];
} explanation;

static void explain(gasi_play *play, const gasi_yaml *node, const char *finding, explanation *why) {
    const size_t length = strlen(why->text);
    if (length && why->text[length - 1] == '\n') why->text[length - 1] = '\0';
    gasi_complain(&play->reading, node, GAS_ERROR_MISMATCH, "%s%s%s", finding, length ? "\n" : "",
                  why->text);
}

/* ---- Formulas ---- */

/* The actor that a line is about is both the source and the target of its formulas. */
static double expected_of(gas_world *world, gas_actor actor, const gasi_expected_number *expected) {
    return expected->formula ? gasi_evaluate_on(world, expected->formula, actor, actor)
                             : expected->number;
}

/* Starts a line, unless one has just been started. */
static void start_line(gasi_writer *writer) {
    const size_t length = writer->length;
    if (length && length < writer->size && writer->buffer[length - 1] != '\n')
        gasi_write(writer, "\n");
}

/* Adds a line that has the formula with its inputs filled in, unless it is NULL. */
static void show_formula(gasi_writer *writer, gas_world *world, gas_actor actor, const char *lead,
                         const gas_formula *formula) {
    if (!formula) return;
    explanation filled;
    gas_explain_formula(world, formula, &(gas_formula_scope){.source = actor, .target = actor},
                        filled.text, sizeof filled.text);
    start_line(writer);
    gasi_write(writer, "%s%s", lead, filled.text);
}

static gasi_number_text number_or_none(double number) {
    return isfinite(number) ? gasi_format_number(number, 12) : (gasi_number_text){"none"};
}

/* ---- Events and cues ---- */

void gasi_tally_heard(gasi_play *play, const gas_notice *notice) {
    if (!(gas_notice_bit(notice->kind) & GASI_HEARD_NOTICES) ||
        !gasi_name_actor(play->world, notice->actor, play))
        return;
    gasi_heard now = {notice->actor, notice->tag, notice->kind != GAS_NOTICE_EVENT, 1,
                      notice->amount};
    gasi_heard *all = play->heard.items;
    for (size_t i = 0; i < play->heard.count; i++) {
        if (all[i].actor.id != now.actor.id || all[i].tag.id != now.tag.id ||
            all[i].is_cue != now.is_cue)
            continue;
        now.count += all[i].count;
        memmove(&all[i], &all[i + 1], (--play->heard.count - i) * sizeof *all);
        break;
    }
    gasi_heard *last = gasi_array_push(&play->reading.memory, &play->heard, sizeof *last);
    if (last)
        *last = now;
    else
        gasi_out_of_memory(&play->reading);
}

static bool is_heard_by(const gasi_heard *heard, gas_actor actor, gasi_measure what) {
    return heard->actor.id == actor.id && heard->is_cue == (what >= GASI_CUES);
}

static double measure_heard(const gasi_play *play, gas_actor actor, gasi_measure what,
                            gas_tag tag) {
    const gasi_heard *all = play->heard.items;
    double count = 0;
    double amount = NAN;
    for (size_t i = 0; i < play->heard.count; i++) {
        if (!is_heard_by(&all[i], actor, what) || !gas_tag_matches(all[i].tag, tag)) continue;
        count += (double)all[i].count;
        amount = all[i].amount;
    }
    return what == GASI_EVENTS || what == GASI_CUES ? count : amount;
}

static void list_heard(gasi_writer *writer, const gasi_play *play, gas_actor actor,
                       gasi_measure what) {
    const gas_tag_table *tags = gas_defs_tags(gas_world_defs(play->world));
    const gasi_heard *all = play->heard.items;
    for (size_t i = 0; i < play->heard.count; i++)
        if (is_heard_by(&all[i], actor, what))
            gasi_write(writer, "it has had %s x%zu, the last with %s\n",
                       gas_tag_name(tags, all[i].tag), all[i].count, GASI_NUMBER(all[i].amount));
    if (!writer->length)
        gasi_write(writer, "it has had no %s", what >= GASI_CUES ? "cues" : "events");
}

/* ---- Actors ---- */

/* NaN if reading it has given an error, which is then in play->error. */
static double unless_wrong(gasi_play *play, double value) {
    play->error = play->pending;
    play->pending.status = GAS_OK;
    return play->error.status == GAS_OK ? value : NAN;
}

/* NaN if there is none. */
static double measure_variable(gasi_play *play, gas_actor actor,
                               const gasi_expectation *expectation) {
    gas_world *world = play->world;
    const uint64_t holder = expectation->name.id;
    double value = NAN;
    if (expectation->of_run) {
        const gas_run run = gas_next_run(world, actor, (gas_ability){holder}, (gas_run){{0}, 0});
        if (run.serial) value = gas_run_variable(world, run, expectation->variable);
    } else {
        const gas_active_effect effect = gas_next_effect(
            world, actor, &(gas_effect_filter){.effect = {holder}}, (gas_active_effect){{0}, 0});
        if (effect.serial) value = gas_effect_variable(world, effect, expectation->variable);
    }
    return unless_wrong(play, value);
}

/* NaN if the actor lacks what it reads. */
static double measure(gasi_play *play, gas_actor actor, gasi_measure what,
                      const gasi_expectation *expectation) {
    gas_world *world = play->world;
    const gas_ability ability = {expectation->name.id};
    if (what <= GASI_FORMULA) return gasi_evaluate_on(world, expectation->measure, actor, actor);
    if (what == GASI_RUNNING) return (double)gas_running(world, actor, ability);
    if (what == GASI_GRANTED) return (double)gas_granted(world, actor, ability);
    if (what == GASI_CHARGES) return unless_wrong(play, gas_charges_of(world, actor, ability).left);
    if (what == GASI_OWN_VARIABLE) return measure_variable(play, actor, expectation);
    if (what >= GASI_EVENTS) return measure_heard(play, actor, what, expectation->name.tag);
    const gas_time left = gas_cooldown_of(world, actor, ability).left;
    return left == GAS_FOREVER ? -1 : gas_to_seconds(left);
}

static bool is_near(double value, double expected) {
    return isfinite(expected) &&
           fabs(value - expected) <= 1e-9 * (expected != 0 ? fabs(expected) : 1);
}

static bool agrees(gasi_measure what, double value, double expected) {
    return is_near(value, expected) || ((what == GASI_REMAINING || what == GASI_COOLDOWN) &&
                                        fabs(value - expected) <= 2 * gas_to_seconds(1));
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
    explanation line;
    for (gas_active_effect next = {{0}, 0};
         (next = gas_next_effect(world, actor, NULL, next)).serial;) {
        gas_explain_effect(world, next, line.text, sizeof line.text);
        gasi_write(writer, "it has %s\n", line.text);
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
    explanation line;
    for (gas_run next = {{0}, 0};
         (next = gas_next_run(world, actor, (gas_ability){0}, next)).serial;) {
        gas_explain_run(world, next, line.text, sizeof line.text);
        gasi_write(writer, "it is running %s\n", line.text);
    }
    if (!writer->length) gasi_write(writer, "it has no abilities");
}

static void explain_measure(gasi_writer *writer, const gasi_play *play, gas_actor actor,
                            gasi_measure what, const gasi_expectation *expectation) {
    gas_world *world = play->world;
    const gas_attribute attribute = {expectation->name.id};
    if (what == GASI_FORMULA)
        show_formula(writer, world, actor, "", expectation->measure);
    else if (what <= GASI_BASE && !gas_has_attribute(world, actor, attribute))
        gasi_write(writer, "the actor does not have its set");
    else if (what <= GASI_BASE)
        writer->length =
            gas_explain_text(world, actor, attribute, NULL, writer->buffer, writer->size);
    else if (what == GASI_TAG_COUNT)
        list_tags(writer, world, actor);
    else if (what >= GASI_EVENTS)
        list_heard(writer, play, actor, what);
    else if ((what == GASI_CHARGES || what == GASI_OWN_VARIABLE) && play->error.status != GAS_OK)
        gasi_write(writer, "%s", play->error.message);
    else if (what <= GASI_REMAINING || what == GASI_COOLDOWN || what == GASI_CHARGES ||
             (what == GASI_OWN_VARIABLE && !expectation->of_run))
        list_effects(writer, world, actor);
    else
        list_specs(writer, world, actor);
}

static void check_number(gasi_play *play, const gasi_line *line, gasi_measure what,
                         const gasi_expectation *expectation) {
    static const char *const WORDS[GASI_MEASURES] = {
        "value",    "base",    "count", "stacks", "time left",   "value", "runs",       "specs",
        "cooldown", "charges", "value", "events", "last amount", "cues",  "last amount"};
    gas_world *world = play->world;
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const double found = measure(play, actor, what, expectation);
    const double expected = expected_of(world, actor, &expectation->expected);
    if (!gasi_check_fails(play, agrees(what, found, expected))) return;

    explanation why;
    gasi_writer writer = gasi_writer_on(why.text, sizeof why.text);
    explain_measure(&writer, play, actor, what, expectation);
    show_formula(&writer, world, actor, "it expected ", expectation->expected.formula);
    char finding[400];
    gasi_print(finding, sizeof finding, "%s: expected the %s of %.260s to be %s, but found %s",
               line->actor->name, WORDS[what], expectation->name.node->text,
               number_or_none(expected).text, number_or_none(found).text);
    explain(play, expectation->name.node, finding, &why);
}

static bool reads_only_tags(const gas_formula *formula) {
    return gas_formula_notices(formula) == (GAS_ON(TAG_ADDED) | GAS_ON(TAG_REMOVED)) &&
           !gas_formula_changes_unnoticed(formula);
}

static void check_match(gasi_play *play, const gasi_line *line) {
    const gas_actor actor = gasi_actor_for(play, line->actor);
    if (!gasi_check_fails(play, gasi_evaluate_on(play->world, line->condition, actor, actor) != 0))
        return;

    explanation why;
    char finding[400];
    gasi_writer writer = gasi_writer_on(why.text, sizeof why.text);
    if (reads_only_tags(line->condition)) {
        list_tags(&writer, play->world, actor);
        gasi_print(finding, sizeof finding, "%s: expected its tags to match %s, but they do not",
                   line->actor->name, line->matches);
    } else {
        gasi_print(finding, sizeof finding, "%s: expected it to match %s, but it does not",
                   line->actor->name, line->matches);
    }
    show_formula(&writer, play->world, actor, "", line->condition);
    explain(play, gasi_member(line->node, "matches"), finding, &why);
}

static void check_presence(gasi_play *play, const gasi_line *line) {
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const bool exists = gas_actor_exists(play->world, actor);
    if (gasi_member(line->node, "exists") && gasi_check_fails(play, exists == line->exists))
        gasi_complain(&play->reading, line->node, GAS_ERROR_MISMATCH, "%s: expected it %s exist",
                      line->actor->name, exists ? "not to" : "to");
    if (!exists || !gasi_member(line->node, "at")) return;
    const gas_vec3 at = gas_placement_of(play->world, actor).position;
    if (gasi_check_fails(play, gas_vec3_distance(at, line->place) <=
                                   1e-4F * (1 + gas_vec3_length(line->place))))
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
    const bool refused = play->refusals || play->status == GAS_REFUSED;
    const bool ability = line->verb == GASI_ACTIVATE;
    const gasi_expected_verdict *expected = &line->verdict;
    const bool has_reasons = !expected->reasons || expected->reasons == play->refusals;
    if (!gasi_check_fails(play, refused == expected->refused && has_reasons)) return;
    char finding[600];
    gasi_writer writer = gasi_writer_on(finding, sizeof finding);
    if (line->actor) gasi_write(&writer, "%s: ", line->actor->name);
    gasi_write(&writer, "expected %s to be ",
               line->subject.node ? line->subject.node->text : "the confirmation");
    write_verdict(&writer, expected->refused, expected->reasons);
    gasi_write(&writer, ", but it was ");
    write_verdict(&writer, refused, play->refusals);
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

static void check_variable(gasi_play *play, gas_actor owner, gas_graph_instance instance,
                           const gasi_expectation *expectation) {
    gas_world *world = play->world;
    const gasi_yaml *name = expectation->name.node;
    const double expected = expected_of(world, owner, &expectation->expected);
    const gas_variant value = gas_variable(world, instance, name->text);
    const double found = value.type == GAS_TYPE_ACTORS ? (double)value.count : value.number;
    const bool comparable =
        value.given && (value.type <= GAS_TYPE_BOOL || value.type == GAS_TYPE_ACTORS);
    play->pending.status = GAS_OK;
    if (!gasi_check_fails(play, comparable && is_near(found, expected))) return;
    if (!comparable) {
        const char *cause = value.given
                                ? "only a number, a bool or the length of a list can be expected"
                                : gas_world_error(world)->message;
        gasi_complain(&play->reading, name, GAS_ERROR_MISMATCH, "%s",
                      instance.serial ? cause : "the graph is not running");
        return;
    }

    explanation why;
    char finding[400];
    gasi_writer writer = gasi_writer_on(why.text, sizeof why.text);
    show_formula(&writer, world, owner, "it expected ", expectation->expected.formula);
    gasi_print(finding, sizeof finding, "expected %s to be %s, but found %s", name->text,
               number_or_none(expected).text, GASI_NUMBER(found));
    explain(play, name, finding, &why);
}

void gasi_check_level(gasi_play *play, const gasi_line *line) {
    gas_world *world = play->world;
    for (size_t i = 0; i < line->events.count; i++) {
        const gas_level_event event = line->events.items[i].event;
        const bool happened = gas_level_event_has_happened(world, event);
        if (gasi_check_fails(play, happened == line->events.items[i].happened))
            gasi_complain(&play->reading, line->node, GAS_ERROR_MISMATCH,
                          "expected %s %s have happened", gas_level_event_name(event),
                          happened ? "not to" : "to");
    }
    const gasi_yaml *sound = line->sound_mode.node;
    const uint64_t mode = gas_sound_mode(world).id;
    if (sound && gasi_check_fails(play, mode == line->sound_mode.id))
        gasi_complain(&play->reading, sound, GAS_ERROR_MISMATCH,
                      "expected the sound mode %s, but found %s", sound->text,
                      mode ? gas_name(gas_world_defs(world), mode) : "default");
    const gas_actor owner = gasi_actor_for(play, line->actor);
    const gas_graph_instance instance =
        gas_next_graph(world, owner, (gas_graph){line->subject.id}, (gas_graph_instance){{0}, 0});
    for (size_t i = 0; i < line->variables.count; i++)
        check_variable(play, owner, instance, &line->variables.items[i]);
}
