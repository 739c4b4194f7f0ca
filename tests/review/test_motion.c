/* The audit of paths, patrols and cameras. */
#include "audit.h"

#define A_PATROL(text) "paths: {Wall: {points: [[0, 0, 0], [9, 0, 0]]}}, patrols: {P: {" text "}}"
#define A_CAMERA(text) "volumes: {V: {radius: 1}}, cameras: {C: {" text "}}"
#define GROUP_CAMERA(text)                                                                         \
    "volumes: {V: {radius: 1}}, cameras: {C: {settings: {mode: group}, " text "}}"

TEST(a_key_that_a_path_or_a_patrol_ignores_is_futile) {
    static const finding ROWS[] = {
        {"paths: {P: {kind: <linear~catmull_rom>, knots: uniform, points: [[0, 0, 0], [1, 0, "
         "0]]}}",
         "knots", "only a catmull_rom"},
        {"paths: {P: {<~kind: bezier, >points: [[0, 0, 0], {position: [1, 0, 0], arrive: [0, "
         "1, 0]}]}}",
         "points[1]", "kind: bezier"},
        {A_PATROL("<~path: Wall, >order: once"), "order", "wanders"},
        {A_PATROL("<~path: Wall, >reversed: true"), "reversed", "wanders"},
        {A_PATROL("<~path: Wall, >point_to_point: true"), "point_to_point", "wanders"},
        {A_PATROL("<path: Wall, ~>wander_radius: 3"), "wander_radius", "no path"},
        {A_PATROL("<path: Wall, ~>up: [0, 1, 0]"), "up", "no path"},
        {A_PATROL("path: Wall, waits: [{point: 0, wait: 1}, {point: <0~1>, wait: 2}]"), "waits[1]",
         "already has a wait"},
        {A_PATROL("<~request: Wet, >retries: 2"), "request", "do nothing without it"},
        {A_PATROL("path: Wall, request: Wet, <point_to_point: true, ~>move_spacing: 1"),
         "move_spacing", "only a curve"},
        {A_PATROL("paused_if: Wet | !<Wet~Oiled>"), "paused_if", "every set of tags meets"}};
    assert_futile(ROWS);
}

TEST(a_camera_that_follows_from_inside_its_target_is_futile) {
    static const finding ROWS[] = {
        {A_CAMERA("settings: {mode: follow<~, distance: 5>}"), "settings", "no distance"},
        {A_CAMERA("<~orthographic: true>"), "settings", "no distance"},
        {A_CAMERA("settings: {mode: group, follows_one: true<~, min_distance: 2>}"), "settings",
         "no distance"},
        {GROUP_CAMERA("volumes: {volume: V, settings: {mode: follow<~, distance: 5>}}"),
         "volumes[0].settings", "no distance"}};
    assert_futile(ROWS);
}

TEST(a_key_that_a_camera_ignores_is_futile) {
    static const finding ROWS[] = {
        {A_CAMERA("settings: {distance: 5, size: 2}<~, orthographic: true>"), "settings.size",
         "only an orthographic"},
        {A_CAMERA("settings: {distance: 5, max_size: 2}<~, orthographic: true>"),
         "settings.max_size", "only an orthographic"},
        {A_CAMERA("settings: {distance: 5, field_of_view: 40}<, orthographic: true~>"),
         "settings.field_of_view", "by its size"},
        {A_CAMERA("settings: {min_distance: 5}<, orthographic: true~>"), "settings.min_distance",
         "by its size"},
        {GROUP_CAMERA("horizontal_field: true<, orthographic: true~>"), "horizontal_field",
         "no field of view"},
        {A_CAMERA("settings: {distance: 5, max_lead: 2<~, lead: 1>}"), "settings.max_lead",
         "no `lead`"},
        {A_CAMERA("settings: {distance: 5, turn_dead_zone: 9<~, turns_with_target: true>}"),
         "settings.turn_dead_zone", "does not turn"},
        {A_CAMERA("settings: {distance: 5, turn_dead_zone: <180~90>, turns_with_target: true}"),
         "settings.turn_dead_zone", "never follows a turn"},
        {A_CAMERA("settings: {distance: 5, arm_recovery: 2<~, arm_radius: 1>}"),
         "settings.arm_recovery", "has no arm"},
        {GROUP_CAMERA("modes: {group: {<~numbers: {blur: 1}>}}"), "modes[0]", "changes nothing"},
        {GROUP_CAMERA("modes: {<group~follow>: {settings: {dead_zone: {up: 1}}}}"), "settings",
         "only for following"},
        {GROUP_CAMERA("modes: {<follow~group>: {settings: {padding: 1}}}"), "settings",
         "only for a group"},
        {GROUP_CAMERA("weight: '<2~if(Wet, 2, 1)>'"), "weight", "same for every target"},
        {GROUP_CAMERA("player_field_of_view: 80<, orthographic: true~>"), "player_field_of_view",
         "no field of view"},
        {GROUP_CAMERA("player_field_of_view: <-~>80"), "player_field_of_view", "never above 0"},
        {GROUP_CAMERA("volumes: {volume: V<~, numbers: {blur: 0}>}"), "volumes[0]",
         "changes nothing"},
        {GROUP_CAMERA("volumes: {volume: V<~, settings: {padding: 0}>}"), "volumes[0]",
         "changes nothing"},
        {GROUP_CAMERA("shakes: {cue: Cue.Hit, duration: 1<~, angle: 2>}"), "shakes[0]",
         "moves nothing"},
        {GROUP_CAMERA("shakes: {cue: Cue.Hit, duration: 1, angle: 2, reach: 5<, own: true~>}"),
         "shakes[0].reach", "the player itself"},
        {GROUP_CAMERA("targets: Wet & !<Wet~Oiled>"), "targets", "no set of tags can meet"},
        {GROUP_CAMERA("dead_if: Wet | !<Wet~Oiled>"), "dead_if", "every set of tags meets"},
        {GROUP_CAMERA("targets: Hurt.Badly, dead_if: <Hurt~Wet>"), "targets", "is left out"}};
    assert_futile(ROWS);
}

TEST(a_raised_camera_with_no_distance_may_be_meant_and_is_a_doubt) {
    static const finding ROWS[] = {
        {A_CAMERA("settings: {height: 1.7<~, distance: 0.01>}"), "settings", "first person"}};
    assert_doubtful(ROWS);
}

TEST(a_camera_that_turns_about_another_axis_than_its_target_is_a_doubt) {
    static const finding ROWS[] = {
        {"up: z, " A_CAMERA("settings: {distance: 5, turns_with_target: true}<~, up: [0, 0, 1]>"),
         "up", "not the game's up"}};
    assert_doubtful(ROWS);
}

#define A_CUT(groups, cuts, with)                                                                  \
    GROUP_CAMERA("")                                                                               \
    ", timelines: {T: {groups: {" groups                                                           \
    "}, tracks: {Cuts: {kind: camera, keys: {0: Eye, 1: }" cuts "}}}}, "                           \
    "graphs: {G: {nodes: {go: {kind: start, then: play}, play: {kind: timeline, timeline: T" with  \
    "}}}}"

TEST(a_cut_that_no_viewer_can_show_is_reported_at_its_node) {
    static const finding FUTILE[] = {
        {A_CUT("Eye: Tower, Me: ", ", viewer: Me", "<~, with: {Me: $instigator}>"), "nodes.play",
         "nobody sees"}};
    assert_futile(FUTILE);
    static const finding DOUBTFUL[] = {
        {A_CUT("Eye: <~Tower>", "", ""), "nodes.play", "has no place"},
        {A_CUT("Eye: ", "", "<~, with: {Eye: Tower}>"), "nodes.play", "has no place"}};
    assert_doubtful(DOUBTFUL);
}
