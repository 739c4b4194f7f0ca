/* The audit of clips, animators, montages and hitboxes. */
#include "audit.h"

#define AN_ANIMATOR(text)                                                                          \
    "animators: {M: {parameters: [Pace], states: [Idle, Walk], layers: [Idle, Walk], " text "}}"
#define A_LAYER(text) "animators: {M: {parameters: [Pace], states: [Idle], layers: [" text "] }}"
#define WITH_SLOT(text) "animators: {M: {overlays: {slot: Arms}}}, " text ""
#define WITH_MONTAGE(text)                                                                         \
    "animators: {M: {overlays: {slot: Arms}}}, montages: {Walk: {}}, " text ""
#define A_HITBOX(text) "hitbox_sets: {H: {hitboxes: {joint: Hips, radius: 1, " text "}}}"

TEST(a_transition_that_is_never_taken_is_futile) {
    static const finding ROWS[] = {
        {AN_ANIMATOR(
             "transitions: {to: Walk, when: [{parameter: Pace, above: 2}, {parameter: Pace, "
             "at_most: <2~3>}]}"),
         "transitions[0].when", "no value"},
        {AN_ANIMATOR(
             "transitions: {to: Walk, when: [{parameter: Pace, equals: 2}, {parameter: Pace, "
             "differs_from: <2~3>}]}"),
         "transitions[0].when", "no value"},
        {AN_ANIMATOR("transitions: [{to: Walk, after: 1}, {to: Walk, when: Pace, after: <1~0.5>}]"),
         "transitions[1]", "never taken"},
        {AN_ANIMATOR("transitions: {to: Walk, if: 'Wet & !<Wet~Oiled>'}"), "transitions[0].if",
         "no set of tags"},
        {AN_ANIMATOR("transitions: {to: Walk, inertial: true<~, fade: 1>}"),
         "transitions[0].inertial", "give a `fade`"}};
    assert_futile(ROWS);
}

TEST(an_animator_that_moves_no_joint_is_futile) {
    static const finding ROWS[] = {{"animators: {M: {parameters: Pace<~, overlays: {slot: Arms}>}}",
                                    "'M'", "never move a joint"}};
    assert_futile(ROWS);
}

TEST(a_formula_that_nothing_reads_is_doubtful) {
    static const finding ROWS[] = {
        {"animators: {M: {parameters: {name: Pace, value: speed}, states: [Idle, Walk], layers: [Idle, Walk], "
         "transitions: {to: Walk, if: <Wet~Pace == 1>}}}",
         "parameters[0]", "only C could"}};
    assert_doubtful(ROWS);
}

TEST(a_key_that_an_animator_a_clip_or_a_hitbox_ignores_is_futile) {
    static const finding ROWS[] = {
        {A_LAYER("{name: Idle, samples: {role: Idle, speed: 2}<~, match_speed: Pace>}"),
         "layers[0].samples[0].speed", "no `match_speed`"},
        {AN_ANIMATOR("look: {joints: {Hips: <0~1>}}"), "look", "turns no joint"},
        {AN_ANIMATOR("<feet: {pelvis: Hips}~>"), "feet", "places no foot"},
        {WITH_SLOT("montages: {Walk: {<frees: feet~>}}"), "frees", "none of its animators has"},
        {A_LAYER("Idle<, Walk~>"), "layers[1]", "never played"},
        {A_LAYER("{name: Idle, x: Pace<~, samples: [Idle, {role: Walk, x: 1}]>}"), "layers[0].x",
         "nothing to blend"},
        {A_LAYER("{name: Idle, x: Pace, <y~x>_period: 4, samples: [Idle, {role: Walk, x: 1}]}"),
         "layers[0].y_period", "no parameter"},
        {AN_ANIMATOR("overlays: {<slot: Arms~layer: Walk>, in_step: true}"), "overlays[0].in_step",
         "their own time"},
        {"skeletons: {B: {joints: Hips, borrows: Body}, C: {joints: Hips, borrows: B}}, "
         "clips: {D: {skeleton: <C~B>, duration: 1}}",
         "borrows[0]", "borrows nothing"},
        {"clips: {C: {duration: 1, root_turns: true<~, root_joint: Hips>}}", "root_turns",
         "no `root_joint`"},
        {"clips: {C: {duration: 1, root_up: [0, 1, 0]<~, root_joint: Hips>}}", "root_up",
         "no `root_joint`"},
        {A_HITBOX("end: [0, 1, 0]<~, shape: capsule>"), "hitboxes[0].end", "shape: capsule"},
        {A_HITBOX("half_size: [1, 1, 1]<~, shape: box>"), "hitboxes[0].half_size", "shape: box"},
        {A_HITBOX("rotation: {axis: [0, 1, 0], degrees: 9}<~, shape: box>"), "hitboxes[0].rotation",
         "shape: box"}};
    assert_futile(ROWS);
}

TEST(a_montage_that_can_never_start_or_strike_is_futile) {
    static const finding ROWS[] = {
        {WITH_SLOT(
             "montages: {Walk: {sections: {name: Late, start: 1}, notifies: {name: Wet, time: "
             "<0.5~1.5>}}}"),
         "notifies[0]", "never sent"},
        {WITH_MONTAGE(
             "graphs: {G: {nodes: {go: {kind: start, then: a}, a: {kind: play_montage, montage: "
             "Walk, rate: <500~2>}}}}"),
         "nodes.a.rate", "can never start"},
        {WITH_MONTAGE(
             "graphs: {G: {nodes: {go: {kind: start, then: a}, a: {kind: play_montage, montage: "
             "Walk, section: <Defualt~Default>}}}}"),
         "nodes.a.section", "can never start"},
        {WITH_MONTAGE(
             "graphs: {G: {nodes: {go: {kind: level_loaded, then: a}, a: {kind: play_montage, "
             "montage: Walk<~, actor: Boss>}}}}"),
         "nodes.a", "owner is the world"},
        {WITH_MONTAGE(
             "timelines: {T: {<~length: 2, >groups: {Boss: Warden}, tracks: {A: {kind: animation, group: Boss, keys: {1: Walk}}}}}"),
         "tracks.A.keys[0]", "cancelled as it starts"},
        {WITH_MONTAGE("abilities: {A: {native: stock.Montage, uses: [Walk, <~Wet, >Hit]}}"),
         "uses[1]", "never applied"},
        {WITH_MONTAGE("abilities: {A: {native: stock.Montage, uses: [Walk, <Foes~Wet>, Hit]}}"),
         "uses[1]", "only tags and effects"},
        {WITH_MONTAGE("abilities: {A: {native: stock.Montage, uses: [Walk, Wet, <Scaled~Hit>]}}"),
         "uses[2]", "Data.Amount"},
        {WITH_MONTAGE("abilities: {A: {native: stock.Montage, uses: Walk, numbers: <-101~-1>}}"),
         "numbers[0]", "a rate"},
        {WITH_SLOT("clips: {C: {duration: 1<~, root_joint: Hips>}}, montages: {C: {moves: true}}"),
         "moves", "moves nobody"},
        {WITH_SLOT("clips: {C: {duration: 1, root_joint: Hips, root_up: [0, <0, 1~1, 0>]}}, "
                   "montages: {C: {moves: true}}"),
         "moves", "skeleton's `up`"}};
    assert_futile(ROWS);
}

#define A_STEP(text) WITH_MONTAGE("abilities: {A: {steps: {" text "}}}")

TEST(a_step_that_can_never_start_or_follow_a_montage_is_refused) {
    static const finding ROWS[] = {
        {A_STEP("wait_montage: Walk, section: <Defualt~Default>"), "section", "mean 'Default'"},
        {A_STEP("wait_montage: Walk, rate: -<500~2>"), "rate", "0.001 to 100"},
        {A_STEP("wait_montage: Walk, gap: 1<~, to: target>"), "gap", "needs a `to`"},
        {A_STEP("start_montage: Walk, section: <Late~Default>"), "section", "no section 'Late'"},
        {A_STEP("propel: self, path: root_motion<, speed: 1~>"), "speed", "sets the pace"},
        {WITH_SLOT(
             "<~montages: {Walk: {}}, >abilities: {A: {steps: {propel: self, path: root_motion}}}"),
         "path", "no montage"}};
    for (size_t i = 0; i < COUNT(ROWS); i++)
        assert_true(is_found(&ROWS[i], false, true));
}
