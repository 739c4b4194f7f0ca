/* Random graphs, volumes and timelines, and the calls that use them. */
#include "waits.h"

#define WHO "$instigator"
#define SWITCHES                                                                                   \
    { "enable", "disable", "toggle" }

/* A graph's first node is one of the first four, which can be attached to actors. */
static const pattern PATTERNS[] = {
    {"touch", SWITCHES, {"touched", "untouched"}, {{"volume", "V0"}}},
    {"touch",
     SWITCHES,
     {"touched", "untouched"},
     {{"volume", "V1"}, {"on", "$owner"}, {"gap", "0.2"}}},
    {"touch", SWITCHES, {"touched", "untouched"}, {{"on", "1, 2, 3"}, {"filter", "!A"}}},
    {"death", SWITCHES, {"out"}, {{"tag", "B"}, {"attribute", "Health"}, {"on", "4"}}},
    {"start", {NULL}, {"out"}},
    {"start", {NULL}, {"out"}},
    {"level_loaded", SWITCHES, {"loaded", "reset", "unloaded"}},
    {"player_spawned", SWITCHES, {"out"}},
    {"remote_event", SWITCHES, {"out"}, {{"name", "Ping"}}},
    {"used", {"enable", "toggle", "reset"}, {"out"}, {{"on", "$list"}, {"max", "3"}}},
    {"damaged", SWITCHES, {"out"}, {{"on", "$owner"}}},
    {"gameplay_event", SWITCHES, {"out"}, {{"on", "1, 2"}, {"tag", "A"}}},
    {"tag_changed", SWITCHES, {"added", "removed"}, {{"on", "3"}, {"tag", "$tag"}}},
    {"threshold",
     SWITCHES,
     {"below", "reached"},
     {{"on", "2"}, {"attribute", "Mana"}, {"limit", "40"}}},
    {"gate", {"in", "toggle"}, {"out"}, {{"closes_after", "2"}}},
    {"delay",
     {"start", "start", "stop", "pause"},
     {"finished", "aborted"},
     {{"seconds", "0.3"}, {"again", "ignore"}}},
    {"delay", {"start", "pause"}, {"finished"}, {{"seconds", "$value"}, {"again", "restart"}}},
    {"switch",
     {"in", "reset"},
     {"1", "2", "3"},
     {{"outputs", "3"}, {"mode", "random"}, {"repeats", "false"}}},
    {"throttle", {"in"}, {"out", "blocked"}, {{"seconds", "0.4"}}},
    {"wait_for_all", {"a", "b", "reset"}, {"out"}, {{"inputs", "a, b"}}},
    {"for_each", {"in"}, {"done"}, {{"list", "$list"}}},
    {"toggle", {"toggle", "on"}, {"on", "off"}, {{"event", "n0"}, {"variable", "$flag"}}},
    {"entry", {"in"}, {"out"}},
    {"exit", {"in"}, {NULL}},
    {"fire_remote_event", {"in"}, {"out"}, {{"name", "Ping"}}},
    {"counter", {"in", "reset"}, {"equal", "less"}, {{"to", "3"}, {"variable", "$count"}}},
    {"math", {"in"}, {"out", "failed"}, {{"op", "divide"}, {"b", "$count"}, {"into", "$real"}}},
    {"change_list", {"add", "add", "remove", "clear"}, {"out"}, {{"list", "$list"}}},
    {"read_list",
     {"in"},
     {"out", "failed"},
     {{"list", "$list"}, {"pick", "random"}, {"into", "$who"}}},
    {"log", {"in"}, {"out"}, {{"text", "{count} {words} {list}"}}},
    {"apply", {"in"}, {"out", "refused"}, {{"effect", "E1"}, {"caller", "C"}}},
    {"activate", {"in"}, {"out", "refused"}, {{"ability", "Go1"}}},
    {"send", {"in"}, {"out"}, {{"tag", "A.x"}, {"to", "$targets"}}},
    {"commit", {"in"}, {"out", "refused"}},
    {"attach", {"attach", "attach", "detach"}, {"out"}, {{"event", "n0"}}},
    {"spawn", {"in"}, {"spawned", "failed"}, {{"name", "5"}, {"near", WHO}, {"sets", "Vitals"}}},
    {"destroy", {"in"}, {"out"}, {{"actors", "$who"}}},
    {"teleport", {"in"}, {"out"}, {{"at", "$place"}}},
    {"stream_textures",
     {"start", "stop"},
     {"out"},
     {{"actors", WHO}, {"groups", "Ping"}, {"seconds", "1"}}},
    {"stream_textures",
     {"start", "stop"},
     {"out"},
     {{"actors", WHO}, {"materials", "Ping"}, {"seconds", "1"}}},
    {"sound_mode", {"start", "stop"}, {"out"}, {{"mode", "Ping"}}},
    {"request",
     {"start", "stop"},
     {"done", "failed"},
     {{"tag", "C"}, {"timeout", "1"}, {"again", "restart"}}},
    {"timeline",
     {"play", "reverse", "pause", "seek"},
     {"completed", "Beat"},
     {{"timeline", "T0"}, {"with.Body", WHO}}},
    {"timeline",
     {"play", "turn", "stop", "skip"},
     {"reversed"},
     {{"timeline", "T1"}, {"rewind", "true"}, {"skippable", "true"}}},
    {"move_to",
     {"start", "start", "stop"},
     {"done", "failed"},
     {{"actor", WHO}, {"to", "$place"}, {"speed", "4"}}},
    {"attach_to", {"in"}, {"done", "failed"}, {{"parent", "2"}, {"offset", "$place"}}},
    {"detach", {"in"}, {"done", "failed"}},
    {"start_graph", {"in"}, {"done", "failed"}, {{"graph", "G1"}, {"on", WHO}}},
    {"stop_graph", {"in"}, {"done", "failed"}, {{"graph", "G0"}}},
    {"start_level", {"in"}, {"done", "failed"}, {{"level", "G1"}}},
    {"unload_level", {"in"}, {"done", "failed"}, {{"level", "G0"}}},
    {"Meddle", {"in"}, {"out"}},
    {"subgraph", {"in"}, {"out"}, {{"graph", "Inner"}, {"with.total", "$count"}}}};

static void meddle(gas_node *node) {
    gas_world *world = node->world;
    const uint64_t roll = roll_in(world);
    ((cargo *)node->state)->owner = node->signal.instigator;
    if (!((referee *)gas_world_user(world))->closing) make_move(world, FRESH);
    if (ONE_IN(3)) gas_node_wait(node, DIE(3) * GAS_SECOND / 4);
}

static void go_on(gas_node *node, const gas_task_result *result) {
    if (result->status != GAS_TASK_CANCELLED) gas_node_fire(node, 0);
}

static const char *any_pin(const char *const *pins, size_t most, uint64_t roll) {
    size_t count = 0;
    while (count < most && pins[count])
        count++;
    return count ? pins[DIE(count)] : NULL;
}

enum { NODES = 12, WIRES = 2 };

/* A patch changes a few nodes. */
static const pattern *pattern_at(uint64_t seed, unsigned patch, size_t node, bool has_actions) {
    uint64_t roll = mix(seed + node);
    if (mix(roll + patch) % 8 == 0) roll += patch;
    if (has_actions && node && mix(roll) % 2) return any_action_node(mix(roll + 1));
    return &PATTERNS[DIE(node ? COUNT(PATTERNS) : 4)];
}

/* Delays are long, so that signals breed slowly. */
static void define_graph(gas_defs *defs, const char *name, uint64_t seed, unsigned patch,
                         bool has_actions) {
    char names[NODES][8];
    char targets[NODES][WIRES][24];
    gas_wire_desc wires[NODES][WIRES];
    gas_node_desc nodes[NODES];
    const size_t count = NODES - mix(seed + patch) % 4 / 3;
    for (size_t i = 0; i < count; i++) {
        const pattern *own = pattern_at(seed, patch, i, has_actions);
        (void)snprintf(names[i], sizeof names[i], "n%zu", i);
        nodes[i] = (gas_node_desc){names[i], own->kind, {own->options, 0, 0}, {wires[i], 0, 0}};
        while (nodes[i].options.count < COUNT(own->options) &&
               own->options[nodes[i].options.count].name)
            nodes[i].options.count++;
        for (size_t wire = 0; wire < WIRES && own->outputs[0]; wire++) {
            const uint64_t roll = mix(seed * 31 + i * WIRES + wire);
            const size_t to = DIE(count);
            const char *input = any_pin(pattern_at(seed, patch, to, has_actions)->inputs, 4, FRESH);
            if (!input) continue;
            (void)snprintf(targets[i][wire], sizeof targets[i][wire], "n%zu.%s", to, input);
            wires[i][nodes[i].then.count++] = (gas_wire_desc){
                targets[i][wire], any_pin(own->outputs, 3, FRESH), ONE_IN(4) ? 1 + DIE(2) : 0};
        }
    }
    gas_define_graph(
        defs,
        &(gas_graph_desc){
            name,
            {nodes, count, 0},
            GAS_VARIABLES({"count", GAS_TYPE_INT}, {"real", GAS_TYPE_FLOAT, .value = "1.5"},
                          {"flag", GAS_TYPE_BOOL}, {"place", GAS_TYPE_VECTOR, .value = "2, 1, 0"},
                          {"words", GAS_TYPE_STRING, .value = "hello"},
                          {"tag", GAS_TYPE_TAG, .value = "B"}, {"who", GAS_TYPE_ACTOR},
                          {"list", GAS_TYPE_ACTORS, .value = "1, 6"})});
}

static void define_timeline(gas_defs *defs, const char *name, uint64_t roll) {
    const double end = 0.3 + 0.2 * DIE(5);
    const gas_timeline_track tracks[] = {
        {"Beats", GAS_TRACK_EVENT, .fires_on_seek = true,
         .keys =
             GAS_TIMELINE_KEYS({0, .name = "Beat"}, {0.25, .name = "Ping"}, {end, .name = "Beat"})},
        {"Lamp", GAS_TRACK_TOGGLE, .keys = GAS_TIMELINE_KEYS({0.1, 1}, {0.2, 0})},
        {"Cuts", GAS_TRACK_CAMERA,
         .keys = GAS_TIMELINE_KEYS({0, .name = "Body"}, {0.15, .name = ONE_IN(2) ? "Body" : NULL}),
         .viewer = ONE_IN(3) ? "Body" : NULL},
        {"Walk", GAS_TRACK_MOVEMENT, ONE_IN(2), .group = "Body",
         GAS_TIMELINE_KEYS({0, .interpolation = DIE(3)},
                           {0.1, .vector = {1, 1, 0}, .interpolation = DIE(3)},
                           {end, .vector = {4, 0, 0}, .facing = {0, 0, (float)DIE(2)}})},
        {"Glow", GAS_TRACK_FLOAT, .group = ONE_IN(2) ? "Body" : NULL,
         GAS_TIMELINE_KEYS({0, 1}, {end, 3}), .material = "Ping"},
        {"Aim", GAS_TRACK_LOOK_AT, .group = "Body",
         GAS_TIMELINE_KEYS({0.05, .name = "Other", .blend = 0.1}, {0.25, .blend = 0.1})}};
    gas_define_timeline(
        defs, &(gas_timeline_desc){name,
                                   0,
                                   {tracks, 1 + DIE(COUNT(tracks)), 0},
                                   GAS_TIMELINE_GROUPS({"Body", "$owner"}, {"Other", "3"})});
}

/* It has the tracks that need paths and animation. */
static void define_scene(gas_defs *defs, uint64_t roll) {
    const gas_timeline_track tracks[] = {
        {"Acting", GAS_TRACK_ANIMATION, .group = "Body",
         GAS_TIMELINE_KEYS({0, 0.5 * DIE(4), .name = "Swing"},
                           {0.2 + 0.1 * DIE(3), .name = "Reload"}, {1.2})},
        {"Dolly", GAS_TRACK_RAIL, ONE_IN(2), .group = "Other",
         GAS_TIMELINE_KEYS({0, .interpolation = DIE(3)}, {1, 1}), .path = "Rail"},
        {"Glare", GAS_TRACK_LOOK_AT, .group = "Body",
         GAS_TIMELINE_KEYS({0.1, .name = "Other", .blend = 0.2}), .head = true}};
    const gas_spline_point points[] = {{{0, 1, 0}}, {{4, 1, (float)DIE(3)}}, {{8, 1, 0}}};
    gas_define_path(defs, &(gas_path_desc){"Rail", GAS_ARRAY(points), .closed = ONE_IN(2)});
    gas_define_timeline(
        defs, &(gas_timeline_desc){
                  "Scene",
                  0,
                  {tracks, 1 + DIE(COUNT(tracks)), 0},
                  GAS_TIMELINE_GROUPS({"Body", "$owner"}, {"Other", ONE_IN(2) ? "3" : NULL})});
}

void define_sequences(gas_defs *defs, uint64_t seed, unsigned patch) {
    const uint64_t roll = mix(seed * 7 + patch);
    gas_define_volume(
        defs, &(gas_volume_desc){"V0", {(float)DIE(8), 1, 0}, .size = {3, 2, 2}, {0, 0, 0.3F, 1}});
    gas_define_volume(defs,
                      &(gas_volume_desc){"V1", {(float)DIE(2), 0, 0}, .radius = 1 + (float)DIE(3)});
    if (!ONE_IN(4)) gas_define_volume(defs, &(gas_volume_desc){"V2", .radius = 0.1F});
    define_timeline(defs, "T0", FRESH);
    define_timeline(defs, "T1", FRESH);
    if (!ONE_IN(4)) define_timeline(defs, "T2", FRESH);
    define_scene(defs, FRESH);
    gas_define_node_kind(
        defs, &(gas_node_kind_desc){"Meddle", .run = meddle, go_on,
                                    .state = GAS_STATE_WITH(cargo, GAS_FIELD(cargo, weight, INT),
                                                            GAS_FIELD(cargo, owner, ACTOR))});
    gas_define_graph(
        defs,
        &(gas_graph_desc){"Inner",
                          GAS_NODES({"in", "entry", .then = GAS_WIRES({"add"})},
                                    {"add", "math",
                                     GAS_OPTIONS({"a", "$total"}, {"b", "1.5"}, {"into", "$total"}),
                                     GAS_WIRES({"out", .delay = 0.5})},
                                    {"out", "exit"}),
                          GAS_VARIABLES({"total", GAS_TYPE_INT, .external = true})});
    const bool has_actions = seed >= FIRST_SEED_WITH_WAITS;
    define_graph(defs, "G0", mix(seed), patch, has_actions);
    define_graph(defs, "G1", mix(seed + 1), patch, has_actions);
    if (!ONE_IN(4)) define_graph(defs, "G2", mix(seed + 2), patch, has_actions);
}

static const gas_graph_instance NO_GRAPH;
static const gas_playback NO_PLAYBACK;

static gas_playback_desc any_playback(uint64_t roll) {
    return (gas_playback_desc){DIE(4) * 0.7, DIE(3) * GAS_SECOND / 8, ONE_IN(3), ONE_IN(4),
                               ONE_IN(2)};
}

void change_sequences(gas_world *world, gas_actor actor, uint64_t roll) {
    static const char *const VARIABLES[] = {"count", "real", "place", "words",
                                            "tag",   "who",  "list",  "none"};
    const gas_actor owner = ONE_IN(3) ? (gas_actor){0} : actor;
    const gas_graph_instance first = gas_next_graph(world, owner, (gas_graph){0}, NO_GRAPH);
    const gas_graph_instance second = gas_next_graph(world, owner, (gas_graph){0}, first);
    const gas_playback playback = gas_next_playback(world, owner, NO_PLAYBACK);
    const gas_playback_desc play = any_playback(FRESH);
    const gas_actor two[] = {ANY_ACTOR, actor};
    const char entry[] = {'n', (char)('0' + DIE(10)), '\0'};
    const uint32_t move = DIE(14);
    if (move <= 3 && !second.serial)
        gas_start_graph(world, owner, ANY(gas_graph, GRAPH),
                        &(gas_start_graph_desc){ANY_ACTOR, DIE(4) * 0.25});
    if (move == 4 && ONE_IN(2)) gas_stop_graph(world, first);
    if (move == 5) gas_enter_graph(world, first, entry, (gas_signal){actor, ANY_ACTOR, 0.5});
    if (move == 6)
        gas_set_variable(world, first, ONE_OF(VARIABLES),
                         &(gas_variant){.number = DIE(5),
                                        {(float)DIE(9), 0, 0},
                                        "text",
                                        ANY_TAG,
                                        actor,
                                        .actors = two,
                                        .count = DIE(3)});
    if (move == 7 && !gas_next_playback(world, owner, playback).serial)
        gas_play_timeline(world, owner, ANY(gas_timeline, TIMELINE), &play);
    if (move == 8 || move == 9)
        gas_control_timeline(world, playback, DIE(8), DIE(9) * GAS_SECOND / 8);
    if (move == 10) gas_add_volume(world, owner, ANY(gas_volume, VOLUME));
    if (move == 11) gas_remove_volume(world, owner, ANY(gas_volume, VOLUME));
    if (move == 12) gas_read_track(world, playback, DIE(4));
    if (move == 13) gas_current_cut(world, &(gas_cut){.key = 0});
}

void command_level(gas_world *world, gas_actor actor, uint64_t roll) {
    const uint32_t move = DIE(14);
    const gas_graph level = ANY(gas_graph, GRAPH);
    if (move == 7 || move == 8) (move == 7 ? gas_start_level : gas_restart_level)(world, level);
    if (move == 9) (ONE_IN(2) ? gas_reset_level : gas_unload_level)(world, level);
    if (move == 10 || move == 11)
        gas_attach(world, actor, ANY_ACTOR,
                   &(gas_attach_desc){{1, 0, (float)DIE(2)}, ONE_IN(2), ONE_IN(3)});
    if (move == 12) (ONE_IN(2) ? gas_detach : gas_outlast_level)(world, actor);
    if (move == 13)
        gas_teleport(world, actor,
                     (gas_placement){{(float)DIE(9), 1, 0}, {1, 0, (float)DIE(3)}, 0.5F});
    if (move == 0) gas_raise_level_event(world, DIE(6));
    if (move == 1) gas_fire_remote_event(world, ANY(gas_label, LABEL), actor, DIE(3) * 0.25);
    if (move == 2) gas_player_spawned(world, actor, ANY_ACTOR);
    if (move == 3) gas_actor_used(world, ANY_ACTOR, actor);
    if (move == 4 || move == 5) gas_set_touching(world, actor, ANY_ACTOR, move == 4);
    if (move == 6)
        gas_answer_request(world,
                           gas_next_node_request(world, ONE_IN(2) ? actor : (gas_actor){0},
                                                 (gas_ticket){.check = 0})
                               .ticket,
                           &(gas_answer){.failed = ONE_IN(3)});
}

gas_task wait_for_sequence(gas_activation *act, gas_callback then, uint64_t roll) {
    gas_world *world = act->world;
    const gas_playback_desc play = any_playback(FRESH);
    return ONE_IN(2) ? gas_wait_graph(act, ANY(gas_graph, GRAPH), then)
                     : gas_wait_timeline(act, ANY(gas_timeline, TIMELINE), &play, then);
}

void stop_sequences(gas_world *world, gas_actor owner) {
    gas_graph_instance instance = NO_GRAPH;
    gas_playback playback = NO_PLAYBACK;
    for (int left = 100;
         left && (instance = gas_next_graph(world, owner, (gas_graph){0}, instance)).serial; left--)
        gas_stop_graph(world, instance);
    for (int left = 100; left && (playback = gas_next_playback(world, owner, playback)).serial;
         left--)
        gas_control_timeline(world, playback, GAS_TIMELINE_STOP, 0);
}
