/* A predicted graph that acts on someone else's actor leaves the acting to the server. */
#include "match.h"

static const char CONTENT[] =
    "skeletons: {Rig: {joints: [Root]}}\n"
    "clips: {Idle: {duration: 1}}\n"
    "animators: {Biped: {states: Idle, layers: Idle, overlays: {slot: Body}}}\n"
    "montages: {Flinch: {animators: Biped, clip: Idle}}\n"
    "timelines:\n"
    "  Rise: {groups: {Victim: },\n"
    "         tracks: {Up: {kind: movement, group: Victim, keys: {0: [0, 1, 0], 1: [0, 4, 0]}}}}\n"
    "paths: {Away: {points: [[0, 0, 0], [10, 0, 0]]}}\n"
    "patrols: {Flight: {path: Away, speed: 10, order: once}}\n"
    "graphs:\n"
    "  Hook: {nodes: {go: {kind: start, then: act},\n"
    "                 act: {kind: teleport, actors: $instigator, at: [7, 0, 0]}}}\n"
    "  Lift: {nodes: {go: {kind: start, then: act},\n"
    "                 act: {kind: timeline, timeline: Rise, with: {Victim: $instigator}}}}\n"
    "  Fear: {nodes: {go: {kind: start, then: act}, fail: {kind: exit, failed: true},\n"
    "                 act: {kind: patrol, patrol: Flight, actor: $instigator,\n"
    "                       then: {interrupted: fail}}}}\n"
    "  Taunt: {nodes: {go: {kind: start, then: act}, fail: {kind: exit, failed: true},\n"
    "                  act: {kind: play_montage, montage: Flinch, actor: $instigator,\n"
    "                        then: {interrupted: fail}}}}\n"
    "abilities:\n"
    "  Hook: {graph: Hook}\n"
    "  Lift: {graph: Lift}\n"
    "  Fear: {graph: Fear}\n"
    "  Taunt: {graph: Taunt}\n";

static gas_vec3 place_of_orc(gas_world *side) {
    return gas_placement_of(side, orc).position;
}

/* The orc stays put until the server has heard, and ends up at `goal`, with nothing taken back. */
static player *cast_on_orc(weather sky, const char *ability, gas_vec3 goal) {
    open_defs(NULL);
    start(CONTENT);
    gas_set_animator(world, orc, gas_find_animator(defs, "Biped", NULL));
    gas_set_position(world, orc, (gas_vec3){0, 0, 0});
    grant(hero, ability);
    serve(NULL);
    player *me = join(sky, hero);
    assert_int_equal(ask(me, ability, orc), 0);
    frame();
    assert_near(gas_vec3_length(place_of_orc(me->world)), 0);
    play_for(3);
    assert_near(gas_vec3_distance(place_of_orc(world), goal), 0);
    assert_agrees(me);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    return me;
}

IN_ALL_WEATHERS(a_teleport_moves_a_proxy_when_the_server_says_so) {
    player *me = cast_on_orc(sky, "Hook", (gas_vec3){7, 0, 0});
    assert_int_equal(times_heard(me, GAS_NOTICE_TELEPORTED), 1);
    assert_null(strchr(told(me, GAS_ON(TELEPORTED)), '?'));
}

IN_ALL_WEATHERS(a_timeline_moves_a_proxy_when_the_server_says_so) {
    cast_on_orc(sky, "Lift", (gas_vec3){0, 4, 0});
}

IN_ALL_WEATHERS(a_patrol_node_waits_for_the_server_to_walk_a_proxy) {
    player *me = cast_on_orc(sky, "Fear", (gas_vec3){10, 0, 0});
    assert_int_equal(times_heard(me, GAS_NOTICE_ABILITY_ENDED), 1);
}

IN_ALL_WEATHERS(a_montage_node_waits_for_the_server_to_animate_a_proxy) {
    player *me = cast_on_orc(sky, "Taunt", (gas_vec3){0, 0, 0});
    assert_int_equal(times_heard(me, GAS_NOTICE_MONTAGE), times_served(GAS_NOTICE_MONTAGE));
    assert_int_equal(times_heard(me, GAS_NOTICE_ABILITY_ENDED), 1);
}
