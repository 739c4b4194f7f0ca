/* The audit of graphs, their nodes, volumes and timelines. */
#include "audit.h"

#define NODES(text) "graphs: {G: {variables: {n: int, on: bool}, nodes: {" text "}}}"
#define A_NODE(text)                                                                               \
    "graphs: {G: {variables: {n: int, on: bool}, nodes: {go: {kind: start, then: a}, a: {" text    \
    "}}}}"
#define WITH_TIMELINE(text) "timelines: {T: {length: 2}}, graphs: {G: {nodes: {" text "}}}"
#define WITH_PATROL(text) "patrols: {P: {}}, graphs: {G: {nodes: {" text "}}}"
#define A_TRACK(text)                                                                              \
    "timelines: {T: {groups: {Lens: }, tracks: {Zoom: {kind: float, group: Lens, keys: "           \
    "{1: 1}}, A: {" text "}}}}"

TEST(a_node_that_no_signal_can_reach_is_futile) {
    static const finding ROWS[] = {
        {NODES("go: {kind: start<~, then: a>}, a: {kind: log, text: Hi, then: b}, b: end_game"),
         "nodes.a", "no wire leads to it"},
        {NODES("go: {kind: start<~, then: a>}, a: {kind: delay, seconds: 1, then: a}"), "nodes.a",
         "no event leads to"},
        {NODES("go: {kind: start, then: [a.x<~, a.y>]}, a: {kind: wait_for_all, inputs: [x, y]}"),
         "nodes.a.inputs", "no wire leads to a.y"},
        {NODES(
             "go: {kind: start, then: [a.x<~, b>]}, a: {kind: wait_for_all, inputs: [x, y], then: "
             "b}, b: {kind: delay, seconds: 1, then: a.y}"),
         "nodes.a", "no event leads to"},
        {NODES("go: {kind: start, then: a<.stop~>}, a: {kind: delay, seconds: 1}"), "nodes.a",
         "no wire leads to a.start"},
        {NODES("go: {kind: start, then: a<.stop~>}, a: {kind: wait, seconds: 1}"), "nodes.a",
         "no wire leads to a.start"},
        {NODES("go: {kind: start, then: [a<~, a.open>]}, a: {kind: gate, open: false}"),
         "nodes.a.open", "nothing opens it"},
        {NODES("a: {kind: used<~, on: Door>}"), "nodes.a", "give it `on`"},
        {NODES("a: {kind: used, on: [<~Door>]}"), "nodes.a", "give it `on`"},
        {NODES(
             "go: {kind: start, then: a.<disable~enable>}, a: {kind: game_ended, enabled: false}"),
         "nodes.a.enabled", "nothing enables it"},
        {"graphs: {G: {nodes: {go: {kind: start<~, then: a>}, a: {kind: subgraph, graph: "
         "H}}}, H: {nodes: {in: entry}}}",
         "nodes.a", "sub-graph never runs"}};
    assert_futile(ROWS);
}

TEST(an_event_that_can_never_fire_is_futile) {
    static const finding ROWS[] = {
        {NODES("a: {kind: <level_loaded~player_spawned>, filter: Wet}"), "nodes.a.filter",
         "no instigator"},
        {NODES("a: {kind: player_spawned, filter: Wet & !<Wet~Oiled>}"), "nodes.a.filter",
         "no set of tags can meet"},
        {NODES("a: {kind: player_spawned, max: <1~2>, gap: 5}"), "nodes.a.gap", "fires only once"},
        {NODES("a: {kind: threshold, on: Boss, attribute: Mana, limit: <0~1>}"), "nodes.a.limit",
         "from crossing"},
        {NODES("a: {kind: threshold, on: Boss, attribute: Mana, limit: <101~100>}"),
         "nodes.a.limit", "from crossing"},
        {NODES("a: {kind: threshold, on: Boss, attribute: <Damage~Health>, limit: 5}"),
         "nodes.a.attribute", "never changes"},
        {NODES("a: {kind: death, on: Boss, attribute: <Max~>Health}"), "nodes.a.attribute",
         "never falls to 0"}};
    assert_futile(ROWS);
}

TEST(a_formula_is_futile_only_if_it_is_so_whatever_it_reads) {
    static const finding ROWS[] = {
        {NODES("a: {kind: level_loaded, filter: <Mana~$value> / 2 == 1}"), "nodes.a.filter",
         "no instigator"},
        {NODES("go: {kind: level_loaded, then: a}, a: {kind: has_tags, query: <Mana~$value> == 1}"),
         "nodes.a.of", "acts on nobody"},
        {NODES("a: {kind: threshold, on: Boss, attribute: Mana, limit: 0 * <2~originator.Mana>}"),
         "nodes.a.limit", "from crossing"},
        {NODES("go: {kind: start, then: a}, a: {kind: gate, open: <2~$value> == 1}"),
         "nodes.a.open", "nothing opens it"},
        {A_NODE("kind: math, op: divide, b: 1 - <1~$value>"), "nodes.a.b", "divides by zero"}};
    assert_futile(ROWS);
}

TEST(an_action_that_has_nobody_to_act_on_is_futile) {
    static const finding ROWS[] = {
        {NODES("go: {kind: level_loaded, then: a}, a: {kind: apply, effect: Hit<~, to: Boss>}"),
         "nodes.a.to", "acts on nobody"},
        {NODES("go: {kind: <game_ended~player_spawned>, then: wait}, wait: {kind: delay, seconds: "
               "1, then: a}, a: destroy"),
         "nodes.a.actors", "acts on nobody"},
        {WITH_PATROL(
             "go: {kind: level_loaded, then: b}, b: {kind: spawn, then: a}, a: {kind: patrol, "
             "patrol: P<~, actor: $instigator>}"),
         "nodes.a", "a level's owner is the world"},
        {WITH_PATROL(
             "go: {kind: level_startup, then: a}, a: {kind: patrol, patrol: P<~, actor: $owner>}"),
         "nodes.a", "a level's owner is the world"}};
    assert_futile(ROWS);
}

TEST(an_option_that_the_node_ignores_is_futile) {
    static const finding ROWS[] = {
        {A_NODE("kind: apply, effect: Scaled<~, caller: Data.Amount>"), "nodes.a.effect",
         "Data.Amount"},
        {A_NODE("kind: apply, effect: Slow, stacks: <3~1>"), "nodes.a.stacks", "only one stack"},
        {A_NODE("kind: apply, effect: Slow<, amount: $value~>"), "nodes.a.amount", "no `caller`"},
        {A_NODE("kind: remove, effect: <Hit~Slow>"), "nodes.a.effect", "never there"},
        {A_NODE("kind: spawn, count: <0~2>"), "nodes.a.count", "spawns nothing"},
        {A_NODE("kind: spawn, radius: 1<~, near: Boss>"), "nodes.a.radius", "not placed"},
        {A_NODE("kind: stream_textures, actors: Boss, radius: 5<~, at: [0, 0, 0]>"),
         "nodes.a.radius", "no centre"},
        {A_NODE("kind: switch, outputs: 2, value: $n<~, mode: ranged, limits: 1>"), "nodes.a.value",
         "mode: ranged"},
        {A_NODE("kind: switch, outputs: 2, repeats: false<~, mode: random>"), "nodes.a.repeats",
         "mode: random"},
        {A_NODE("kind: switch, outputs: 2, loop: false<, mode: ranged, limits: 1~>"),
         "nodes.a.loop", "takes no turns"},
        {A_NODE("kind: switch, outputs: 2, mode: random, loop: false<~, repeats: false>"),
         "nodes.a.loop", "never runs out"},
        {A_NODE("kind: toggle, starts_on: true<, variable: $on~>"), "nodes.a.starts_on",
         "the variable says"},
        {NODES("b: {kind: game_ended, then: a}, a: {kind: toggle, starts_on: true<, event: b~>}"),
         "nodes.a.starts_on", "the event says"},
        {NODES("go: {kind: start, then: a}, a: {kind: do_n, times: <0~1>, then: b}, b: end_game"),
         "nodes.a.times", "never fires"},
        {"graphs: {G: {variables: {n: int}, nodes: {a: {kind: subgraph, graph: H}}}, H: "
         "{nodes: {go: {kind: start, then: say}, say: {kind: log, text: \"{n}\", then: out}, "
         "out: {kind: exit<, failed: true~>}}}}",
         "nodes.out.failed", "only an output"},
        {A_NODE("kind: has_tags, query: Wet & !<Wet~Oiled>"), "nodes.a.query",
         "no set of tags can meet"},
        {A_NODE("kind: math, op: <divide~add>, b: 0"), "nodes.a.b", "divides by zero"},
        {A_NODE("kind: random, from: 0.2, to: <0.8~1.8>, whole: true"), "nodes.a.to",
         "no whole number"},
        {A_NODE("kind: random, into: $n, whole: <false~true>"), "nodes.a.whole", "int variable"},
        {A_NODE("kind: read_list, list: Boss, pick: last<, index: 0~>"), "nodes.a.pick",
         "`index` says"},
        {A_NODE("kind: camera_mode, mode: group, blend: <-~>1"), "nodes.a.blend", "negative"},
        {WITH_TIMELINE(
             "go: {kind: start, then: [a, a.skip]}, a: {kind: timeline, timeline: T<~, skippable: "
             "true>}"),
         "nodes.a", "skippable"},
        {WITH_TIMELINE(
             "go: {kind: start, then: [a<~, a.seek>]}, a: {kind: timeline, timeline: T, seek_to: "
             "1}"),
         "nodes.a.seek_to", "a.seek"},
        {WITH_TIMELINE(
             "go: {kind: start, then: a}, a: {kind: timeline, timeline: T, loop: <true~false>, "
             "then: b}, b: end_game"),
         "nodes.a.loop", "neither end"}};
    assert_futile(ROWS);
}

TEST(a_key_that_a_track_or_a_volume_ignores_is_futile) {
    static const finding ROWS[] = {
        {A_TRACK("kind: <toggle~event>, fires_on_seek: true, keys: {1: on}"),
         "tracks.A.fires_on_seek", "only events fire"},
        {A_TRACK("kind: toggle, interpolation: <cubic~step>, keys: {1: on}"),
         "tracks.A.interpolation", "at an instant"},
        {A_TRACK("kind: camera, keys: {1: {<~value: Lens, >field_of_view: 40}}"), "field_of_view",
         "gives the camera back"},
        {"timelines: {T: {groups: {Door: }, tracks: {A: {kind: float, <~group: Door, >keys: "
         "{1: 1}}}}}",
         "groups.Door", "no track"},
        {"volumes: {V: {<radius: 1~size: [1, 2, 3]>, rotation: {axis: [0, 1, 0], degrees: "
         "45}}}",
         "rotation", "is a sphere"}};
    assert_futile(ROWS);
}

TEST(what_may_be_a_slip_in_a_graph_is_a_doubt) {
    static const finding ROWS[] = {
        {WITH_PATROL(
             "go: {kind: start, then: b}, b: {kind: spawn, then: a}, a: {kind: patrol, patrol: "
             "P<~, actor: $instigator>}"),
         "nodes.a", "just spawned"},
        {NODES(
             "go: {kind: player_spawned, then: a}, a: {kind: find, radius: 1<~, at: $instigator>}"),
         "nodes.a", "its `at` is the owner by default"},
        {NODES("go: {kind: <player_spawned~start>, then: a}, a: wait_release"), "nodes.a",
         "unless its graph is an ability's"},
        {NODES("a: {kind: damaged, on: Boss, attribute: <Damage~Health>}"), "nodes.a.attribute",
         "hears a loss"},
        {"graphs: {G: {nodes: {a: {kind: subgraph, graph: H}}}, H: {nodes: {go: {kind: start, "
         "then: out}, out: {kind: exit<, failed: true~>}}}}",
         "nodes.out.failed", "only an output"},
        {A_NODE("kind: destroy, actors: <~$>instigator"), "nodes.a.actors",
         "did you mean $instigator?"},
        {"abilities: {A: {steps: {do: destroy, actors: <~$>owner}}}", "steps[0].actors",
         "did you mean $owner?"}};
    assert_doubtful(ROWS);
}

TEST(a_graph_that_can_work_passes_in_silence) {
    assert_sound(
        NODES("in: {kind: entry, then: a}, a: {kind: apply, effect: Hit, then: out}, out: exit"));
    assert_sound(
        NODES("go: {kind: level_loaded, then: b}, b: {kind: for_each, list: [X, Y], then: a}, a: "
              "destroy"));
    assert_sound(NODES("go: {kind: level_loaded, then: b}, b: {kind: mine, then: a}, a: destroy"));
    assert_sound(
        NODES("go: {kind: start, then: b}, b: {kind: toggle, event: a}, a: {kind: game_ended, "
              "enabled: false}"));
    assert_sound(NODES("go: {kind: start, then: b}, b: {kind: attach, event: a}, a: used"));
    assert_sound(WITH_PATROL("go: {kind: start, then: a}, a: {kind: patrol, patrol: P}"));
    assert_sound(
        "graphs: {G: {variables: {who: actor, what: tag}, nodes: {a: {kind: subgraph, graph: "
        "H, then: b}, b: end_game}}, H: {nodes: {use: {kind: used, on: $who, then: hurt}, "
        "hurt: {kind: apply, effect: Scaled, caller: $what, then: out}, out: exit}}}");
}

#define LENS_AND_BOSS(text)                                                                                            \
    "timelines: {T: {length: 2, groups: {Lens: , Boss: }, tracks: {B: {kind: float, group: Boss, keys: {0: 1}}, " text \
    "}}}"

TEST(a_track_a_volume_or_a_node_of_a_level_that_does_nothing_is_futile) {
    static const finding ROWS[] = {
        {LENS_AND_BOSS("A: {kind: look_at, group: Lens, keys: {0: <Lens~Boss>}}"),
         "tracks.A.keys[0]", "its own position"},
        {LENS_AND_BOSS("A: {kind: look_at, group: Lens, keys: {0: <~Boss>}}"), "tracks.A",
         "never looks"},
        {LENS_AND_BOSS(
             "A: {kind: look_at, group: Lens, keys: {0: Boss, 1: {<~value: Boss, >offset: [0, 1, 0]}}}"),
         "tracks.A.keys[1]", "offset is ignored"},
        {"paths: {P: {<~points: [[0, 0, 0], [1, 0, 0]]>}}, " LENS_AND_BOSS(
             "A: {kind: rail, group: Lens, path: P, keys: {0: 0}}"),
         "tracks.A.path", "no points"},
        {"volumes: {V: {radius: 1, ignores_turns: true<~, centre: [1, 0, 0]>}}", "ignores_turns",
         "no turn changes"},
        {NODES("go: {kind: start, then: a.reset}, a: {kind: game_ended<~, max: 1>}"), "nodes.a",
         "`reset` does nothing"},
        {"graphs: {G: {variables: {n: int}, nodes: {go: {kind: start, then: a}, a: {kind: start_graph, graph: H}, b: {kind: subgraph, graph: H}}}, "
         "H: {<~variables: {n: int}, >nodes: {go: {kind: start, then: s}, s: {kind: set, variable: $n, to: 1}}}}",
         "nodes.a.graph", "no variable 'n'"},
        {"graphs: {G: {actors: [Door], nodes: {a: {kind: used, on: <Portal~Door>}}}}", "nodes.a.on",
         "named 'Portal'"}};
    assert_futile(ROWS);
}

TEST(one_that_only_the_host_can_make_use_of_is_doubted) {
    static const finding ROWS[] = {
        {LENS_AND_BOSS(
             "A: {kind: movement, group: Lens, keys: {0: [0, 0, 0]}}, C: {kind: movement, group: <Lens~Boss>, keys: {0: [1, 0, 0]}}"),
         "tracks.A", "later track 'C'"},
        {"paths: {P: {points: [[0, 0, 0], [9, 0, 0]]}}, " LENS_AND_BOSS(
             "A: {kind: rail, group: Lens, path: P, keys: {0: 0, 1: <9~1>}}"),
         "tracks.A.keys[1]", "past an end"},
        {LENS_AND_BOSS("A: {kind: movement, group: Lens, keys: {0: [0, 0, 0]}}") ", " A_NODE(
             "kind: timeline, timeline: T<~, with: {Lens: Drone}>"),
         "nodes.a", "'Lens', which has no actor"},
        {NODES("l: {kind: level_loaded, then: {unloaded: {to: a<, delay: 1~>}}}, a: end_game"),
         "nodes.l", "is lost"},
        {"graphs: {G: {nodes: {go: {kind: start, then: a}, a: {kind: start_graph, graph: H}}}, H: {nodes: {in: <entry~start>}}}",
         "nodes.a.graph", "no event"}};
    assert_doubtful(ROWS);
}

#define SPAWNS_WARDEN "go: {kind: start, then: s}, s: {kind: spawn, name: Warden}, "

TEST(an_actors_name_that_is_nearly_a_known_one_is_doubted) {
    static const finding ROWS[] = {
        {NODES(SPAWNS_WARDEN "a: {kind: death, on: [Hero, <Wardne~Warden>]}"), "nodes.a.on",
         "did you mean 'Warden'?"},
        {NODES(
             SPAWNS_WARDEN
             "b: {kind: start, then: a}, a: {kind: move_to, actor: Hero, speed: 1, to: <Wardn~Warden>}"),
         "nodes.a.to", "did you mean 'Warden'?"},
        {NODES(
             "a: {kind: used, on: Lever}, b: {kind: death, on: Lever}, c: {kind: used, on: <Levr~Lever>}"),
         "nodes.c.on", "did you mean 'Lever'?"},
        {"graphs: {G: {actors: Lever}, H: {variables: {l: {type: actor, value: <Levr~Lever>}}}}",
         "variables.l.value", "did you mean 'Lever'?"},
        {"graphs: {G: {actors: Lever}}, timelines: {T: {groups: {L: <Levr~Lever>}, tracks: {A: {kind: float, group: L, keys: {1: 1}}}}}",
         "groups.L", "did you mean 'Lever'?"},
        {NODES("a: {kind: used, on: <Levr~Lever>}") ", scenario: {actors: {Lever: {}}}",
         "nodes.a.on", "scenario has no actor named 'Levr'"}};
    assert_doubtful(ROWS);
    assert_sound(NODES(SPAWNS_WARDEN "a: {kind: death, on: [Warden2, Warden_3, WardenB, Portal]}"));
}
