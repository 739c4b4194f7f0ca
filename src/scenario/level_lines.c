/* A scenario's lines about levels: reading them, doing them and checking them. */
#include "scenario/play.h"
#include "scenario/reading.h"

#define LEVEL_EVENTS "startup, loaded, beginning, reset, game_ended"

static void read_expectations(const gasi_script_reader *c, gasi_line *line,
                              const gasi_yaml *graph) {
    const gasi_yaml *events = gasi_member(line->node, "events");
    const gasi_yaml *variables = gasi_member(line->node, "variables");
    const gasi_yaml *sound = gasi_member(line->node, "sound_mode");
    if (graph->type != GASI_NULL || variables)
        line->subject = gasi_look_up_name(c, graph, GAS_KIND_GRAPH);
    for (size_t i = 0; events && gasi_expect_map(c->reading, events, "events") && i < events->count;
         i++) {
        bool happened = false;
        const uint32_t bit = 1U << gasi_choose(c->reading, gasi_key_at(events, i), LEVEL_EVENTS);
        gasi_read_bool(c->reading, gasi_value_at(events, i), &happened);
        line->events_asked |= bit;
        line->events |= happened ? bit : 0;
    }
    if (sound && strcmp(sound->text, "default") != 0)
        line->clock = gasi_look_up_name(c, sound, GAS_KIND_LABEL);
    gasi_named *items = variables && gasi_expect_map(c->reading, variables, "variables")
                            ? gasi_take(c->reading, variables->count, sizeof *items)
                            : NULL;
    for (size_t i = 0; items && i < variables->count; i++) {
        const gasi_yaml *value = gasi_value_at(variables, i);
        bool on = false;
        items[i].node = gasi_key_at(variables, i);
        if (gasi_is_number(value))
            gasi_read_number(c->reading, value, &items[i].number);
        else
            gasi_read_bool(c->reading, value, &on);
        items[i].number += on;
    }
    line->values = (gasi_named_list){items, items ? variables->count : 0};
    if (!events && !variables && !sound)
        gasi_call_futile(
            c->reading, line->node,
            "this `expect_level` checks nothing; give it `events`, `variables` or `sound_mode`");
}

void gasi_read_level_line(const gasi_script_reader *c, gasi_line *line, const gasi_yaml *value) {
    if (line->verb == GASI_LEVEL_EVENT) line->events = gasi_choose(c->reading, value, LEVEL_EVENTS);
    if (line->verb == GASI_MOVE) gasi_read_vector(c->reading, value, &line->place);
    if (line->verb >= GASI_USE && line->verb <= GASI_UNTOUCH)
        line->target = gasi_actor_named(c, value);
    if (line->verb == GASI_SPAWN)
        line->source = gasi_actor_named(c, gasi_member(line->node, "point"));
    if (line->verb == GASI_EXPECT_LEVEL) read_expectations(c, line, value);
}

static gas_status skip(gas_world *world, gas_actor owner, gas_timeline timeline) {
    gas_playback_info info;
    gas_status status = GAS_OK;
    for (gas_playback next = {{0}, 0}; status == GAS_OK &&
                                       (!owner.id || gas_actor_exists(world, owner)) &&
                                       (next = gas_next_playback(world, owner, next)).serial;)
        if (gas_read_playback(world, next, &info) == GAS_OK && info.timeline.id == timeline.id)
            status = gas_control_timeline(world, next, GAS_TIMELINE_SKIP, 0);
    return status;
}

static gas_status spawn(gasi_play *play, const gasi_line *line) {
    gas_world *world = play->world;
    const gas_status status = gas_actor_find(world, line->actor->key).id
                                  ? GAS_OK
                                  : gasi_make_cast_member(play, line->actor);
    if (status != GAS_OK && status != GAS_ERROR_RUNAWAY) return status;
    return gas_player_spawned(world, gas_actor_find(world, line->actor->key),
                              gasi_actor_for(play, line->source));
}

gas_status gasi_perform_level_line(gasi_play *play, const gasi_line *line) {
    gas_world *world = play->world;
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const gas_actor source = gasi_actor_for(play, line->source);
    const gas_actor target = gasi_actor_for(play, line->target);
    const gas_graph graph = {line->subject.id};
    switch (line->verb) {
    case GASI_START_LEVEL:
        return gas_start_level(world, graph).serial ? GAS_OK : gas_world_error(world)->status;
    case GASI_START_GRAPH:
        return gas_start_graph(world, actor, graph, &(gas_start_graph_desc){.instigator = source})
                       .serial
                   ? GAS_OK
                   : gas_world_error(world)->status;
    case GASI_LEVEL_EVENT:
        return gas_raise_level_event(world, (gas_level_event)line->events);
    case GASI_SPAWN:
        return spawn(play, line);
    case GASI_MOVE:
        return gas_set_position(world, actor, line->place);
    case GASI_USE:
        return gas_actor_used(world, target, actor);
    case GASI_REMOTE:
        return gas_fire_remote_event(world, (gas_label){line->subject.id}, source,
                                     line->subject.number);
    case GASI_SKIP:
        return skip(world, actor, (gas_timeline){line->subject.id});
    default:
        return gas_set_touching(world, actor, target, line->verb == GASI_TOUCH);
    }
}

/* Counts a check, and says whether it has failed. */
static bool fails(gasi_play *play, bool holds) {
    play->result.checks++;
    play->result.failures += !holds;
    return !holds;
}

static void check_variable(gasi_play *play, gas_graph_instance instance,
                           const gasi_named *expected) {
    const gas_variant value = gas_variable(play->world, instance, expected->node->text);
    const double found = value.type == GAS_TYPE_ACTORS ? (double)value.count : value.number;
    const bool comparable =
        value.given && (value.type <= GAS_TYPE_BOOL || value.type == GAS_TYPE_ACTORS);
    play->pending.status = GAS_OK;
    if (!fails(play, comparable && gasi_agrees(found, expected->number))) return;
    if (comparable)
        gasi_complain(&play->reading, expected->node, GAS_ERROR_MISMATCH,
                      "expected %s to be %s, but found %s", expected->node->text,
                      GASI_NUMBER(expected->number), GASI_NUMBER(found));
    else
        gasi_complain(&play->reading, expected->node, GAS_ERROR_MISMATCH, "%s",
                      !instance.serial ? "the graph is not running"
                      : value.given
                          ? "only a number, a bool or the length of a list can be expected"
                          : gas_world_error(play->world)->message);
}

void gasi_check_level(gasi_play *play, const gasi_line *line) {
    gas_world *world = play->world;
    for (gas_level_event event = GAS_LEVEL_STARTUP; event <= GAS_GAME_ENDED; event++) {
        const bool happened = gas_level_event_has_happened(world, event);
        if (line->events_asked >> event & 1 && fails(play, happened == (line->events >> event & 1)))
            gasi_complain(&play->reading, line->node, GAS_ERROR_MISMATCH,
                          "expected %s %s have happened", gas_level_event_name(event),
                          happened ? "not to" : "to");
    }
    const gasi_yaml *sound = gasi_member(line->node, "sound_mode");
    const uint64_t mode = gas_sound_mode(world).id;
    if (sound && fails(play, mode == line->clock.id))
        gasi_complain(&play->reading, sound, GAS_ERROR_MISMATCH,
                      "expected the sound mode %s, but found %s", sound->text,
                      mode ? gas_name(gas_world_defs(world), mode) : "default");
    const gas_graph_instance instance =
        gas_next_graph(world, gasi_actor_for(play, line->actor), (gas_graph){line->subject.id},
                       (gas_graph_instance){{0}, 0});
    for (size_t i = 0; i < line->values.count; i++)
        check_variable(play, instance, &line->values.items[i]);
}

void gasi_check_presence(gasi_play *play, const gasi_line *line) {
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
