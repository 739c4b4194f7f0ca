/* What a patch to a graph or a timeline does to a game under way. */
#include "patching.h"

#define NODES(nodes) "graphs: {G: {nodes: {" nodes "}}}\n"
#define PRIZE "prize: {kind: add_tag, tag: Prize, to: $owner"
#define ON(tag, then)                                                                              \
    "on_" tag ": {kind: gameplay_event, on: $owner, tag: " tag ", then: " then "}, "
#define CHEST(name, kind) ON("Go", name) name ": {kind: " kind ", then: prize}, " PRIZE "}"
#define OPEN_TWICE "start G, send Go, patch, send Go"

TEST(a_node_that_holds_progress_never_starts_afresh_under_a_new_name) {
    CHECK_PATCHES(
        {NODES(CHEST("<once|only>", "do_n")), OPEN_TWICE, REFUSED,
         "field 'only.count' is new, and may be the old 'once.count'; add a redirect"},
        {NODES(CHEST("<once|only>", "gate, closes_after: 1")), OPEN_TWICE, REFUSED,
         "'once.switched'"},
        {NODES(CHEST("<once|only>", "throttle, seconds: 9")), OPEN_TWICE, REFUSED, "'once.passed'"},
        {NODES(CHEST("<once|only>", "switch, outputs: out, loop: false")), OPEN_TWICE, REFUSED,
         "'once.out.marked'"},
        {NODES(CHEST("<once|only>", "do_n")) "<|redirects: {once: only}>", OPEN_TWICE, AS_OLD},
        {NODES(CHEST("<once|only>", "do_n")), "start G, patch, send Go, send Go", AS_NEW},
        {NODES(CHEST("once", "<gate, closes_after: 1|do_n>")), OPEN_TWICE, REFUSED,
         "node 'once' is now of another kind"});
}

TEST(a_node_that_is_only_removed_added_or_tuned_loses_nothing) {
    CHECK_PATCHES({NODES(ON("Go", "<once|prize>") "<once: {kind: do_n, then: prize}, |>" PRIZE "}"),
                   OPEN_TWICE, AS_NEW},
                  {NODES(CHEST("once", "do_n") "<|, other: do_n>"), OPEN_TWICE, AS_NEW},
                  {NODES(CHEST("once", "do_n, times: <1|2>")), OPEN_TWICE ", send Go", AS_NEW});
}

#define START(then) "s: {kind: start, then: " then "}, "
#define MID_WAIT "start G, wait 0.5, patch"

TEST(a_delay_takes_its_new_length) {
    CHECK_PATCHES({NODES(START("d") "d: {kind: delay, seconds: <9|2>, then: prize}, " PRIZE "}"),
                   MID_WAIT, AS_NEW},
                  {NODES(START("d") "d: {kind: delay, seconds: <1|2>, then: prize}, " PRIZE "}"),
                   MID_WAIT, AS_NEW},
                  {NODES(START("d") ON("Stop", "d.pause") ON(
                       "Go", "d") "d: {kind: delay, seconds: <1|2>, then: prize}, " PRIZE "}"),
                   "start G, wait 0.5, send Stop, patch, wait 1, send Go", AS_NEW},
                  {NODES(START("{to: prize, delay: <9|2>}") PRIZE "}"), MID_WAIT, AS_NEW});
}

#define DELAY "d: {kind: delay, seconds: 1"

TEST(a_deed_that_is_wired_to_the_other_side_of_a_wait_is_refused_by_name) {
    CHECK_PATCHES(
        {NODES(START("<prize|d>") PRIZE "<, then: d|>}, " DELAY "<|, then: prize>}"), MID_WAIT,
         REFUSED, "graph 'G' would repeat or skip 'prize' if it went on from node 'd'"},
        {NODES(START("<d|prize>") PRIZE "<|, then: d>}, " DELAY "<, then: prize|>}"), MID_WAIT,
         REFUSED, "skip 'prize'"},
        {NODES(START("[<prize, |>d]") PRIZE "}, " DELAY "<|, then: prize>}"), MID_WAIT, REFUSED,
         "skip 'prize'"},
        {NODES(START("[prize, d]") PRIZE "}, " DELAY "<|, then: prize>}"), MID_WAIT, AS_NEW},
        {NODES(START("<d|wind_up>") "<|wind_up: {kind: delay, seconds: 3, then: d}, >" DELAY
                                    ", then: prize}, " PRIZE "}"),
         MID_WAIT, AS_OLD});
}

#define CAST "abilities: {A: {cost: {Mana: 30}, graph: G}}"
#define MID_CAST "use A, wait 0.5, patch"

TEST(an_ability_whose_graph_gains_or_loses_its_commit_pays_once_or_is_refused) {
    CHECK_PATCHES(
        {NODES(START("d") DELAY "<|, then: c>}<|, c: commit>") CAST, MID_CAST, REFUSED,
         "skip 'commit'"},
        {NODES(START("d") DELAY "<, then: c|>}<, c: commit|>") CAST, MID_CAST, REFUSED,
         "skip 'commit'"},
        {NODES(START("<d|c>") DELAY "}<|, c: {kind: commit, then: d}>") CAST, MID_CAST, AS_NEW},
        {NODES(START("<c|d>") DELAY "}<, c: {kind: commit, then: d}|>") CAST, MID_CAST, AS_NEW});
}

TEST(a_run_that_waits_for_an_event_does_not_pay_again_at_a_new_commit) {
    CHECK_PATCHES({NODES(ON("Go", "<prize|c>") PRIZE "}<|, c: {kind: commit, then: prize}>") CAST,
                   MID_CAST, REFUSED, "skip 'commit' if it went on from node 'on_Go'"});
}

TEST(a_variable_that_nothing_writes_takes_its_new_starting_value) {
    CHECK_PATCHES({"graphs: {G: {variables: {most: {type: int, value: <1|2>}}, nodes: {" CHEST(
                       "once", "do_n, times: $most") "}}}",
                   OPEN_TWICE ", send Go", AS_NEW});
}

#define SCENE(length, keys)                                                                        \
    "timelines: {T: {length: " length ", tracks: {cues: {kind: event, keys: {" keys                \
    "}}}}}\n" NODES(START("t") ON(                                                                 \
        "Go", "t") "t: {kind: timeline, timeline: T, then: {win: prize, glow: lit}}, " PRIZE       \
                   "}, lit: {kind: add_tag, tag: Lit, to: $owner}")
#define PLAY_OUT "start G, wait 2.5, patch, wait 9"

TEST(an_event_that_a_patch_moves_past_a_playback_fires_once) {
    CHECK_PATCHES(
        {SCENE("5", "1: glow, <3|4>: win"), "start G, wait 2.5, patch", AS_NEW},
        {SCENE("5", "1: glow, <2|4>: win"), PLAY_OUT, SHOWS, "Lit 1; Prize 1;"},
        {SCENE("5", "<2: glow, 4: win|1: win, 2: glow>"), PLAY_OUT, REFUSED, "timeline 'T'"},
        {SCENE("5", "<2|0.5>: glow, <4|1>: win"), PLAY_OUT, SHOWS, "Lit 1; Prize 1;"},
        {SCENE("<5|1>", "<2|0.5>: glow, <4|1>: win"), PLAY_OUT, SHOWS, "Lit 1; Prize 1;"},
        {SCENE("<2|5>", "1: glow, <2|4>: win"), "start G, wait 2.5, patch, send Go, wait 9", SHOWS,
         "Lit 1; Prize 1;"});
}
