/* Some cameras, and short ways to look through the hero's viewer. */
#ifndef TEST_VIEWS_H
#define TEST_VIEWS_H

#include "yard.h"

#define CAMERA(name) ((gas_camera_kind){handle_of(GAS_KIND_CAMERA, name)})
#define VOLUME(name) ((gas_volume){handle_of(GAS_KIND_VOLUME, name)})

/* Every camera looks along Z. All three volumes hold (100, 0); see ONLY_IN. */
#define SCENERY                                                                                    \
    "tags: [Boss, Dead, Cue.Stomp.Heavy, Cue.Hurt, Cue.Roar]\n"                                    \
    "volumes:\n"                                                                                   \
    "  A: {centre: [100, 10, 0], radius: 12}\n"                                                    \
    "  B: {centre: [100, -10, 0], radius: 12}\n"                                                   \
    "  C: {centre: [110, 0, 0], radius: 12}\n"                                                     \
    "  Door: {centre: [-100, 0, 0], size: [4, 4, 4]}\n"                                            \
    "  Aura: {radius: 3}\n"

static const char CONTENT[] =
    SCENERY "cameras:\n"
            "  Near:\n"
            "    settings: {distance: 800, height: 2}\n"
            "    dead_if: Dead\n"
            "    volumes:\n"
            "    - {volume: A, settings: {distance: 1200}}\n"
            "    - {volume: B, settings: {distance: 500, height: 0}}\n"
            "    - {volume: C, settings: {distance: 300}, priority: -1}\n"
            "    - {volume: Door, settings: {distance: 50}, blend: 1, stays: true}\n"
            "    - {volume: Aura, settings: {mode: group}, added_by_game: true}\n"
            "    shakes:\n"
            "    - {cue: Cue.Stomp, intensity: 1, duration: 0.5, reach: 100}\n"
            "    - {cue: Cue.Hurt, intensity: 1, duration: 0.5, own: true}\n"
            "  Wide:\n"
            "    settings: {mode: group, field_of_view: 90, distance: 10}\n"
            "    targets: Boss\n"
            "    dead_if: Dead\n"
            "    on_request: true\n"
            "    shakes: {cue: Cue.Roar, intensity: 1, duration: 0.5}\n"
            "  Chase: {settings: {distance: 10, lead: 0.5}}\n"
            "  Lazy: {settings: {distance: 10, smoothing: 5, fade: 1}}\n"
            "timelines:\n"
            "  Intro:\n"
            "    length: 4\n"
            "    groups: {Dolly: , Crane: }\n"
            "    tracks:\n"
            "      Roll: {kind: movement, group: Dolly, keys: {0: [0, 0, -5], 2: [20, 0, -5]}}\n"
            "      Hang: {kind: movement, group: Crane,\n"
            "             keys: {0: {value: [0, 30, 0], facing: [1, 0, 0]}}}\n"
            "      Cuts: {kind: camera, keys: {0: Dolly, 2: {value: Crane, field_of_view: 30},\n"
            "                                  3: {blend: 1}}}\n"
            "graphs:\n"
            "  Show:\n"
            "    nodes:\n"
            "      begin: {kind: entry, then: [join, film, hold.off, widen]}\n"
            "      end: {kind: entry, then: [film.release, hold.on, join.remove]}\n"
            "      join: {kind: register_player, camera: Near}\n"
            "      film: {kind: master_camera, camera: Wide, subject: $instigator, blend: 2}\n"
            "      hold: automatic_camera\n"
            "      widen: {kind: camera_mode, mode: group}\n";

static gas_viewer viewer;

static inline void stand(gas_actor actor, float x, float y) {
    assert_ok(gas_set_position(world, actor, (gas_vec3){x, y, 0}));
}

/* The hero's viewer takes a step of this length, though the world takes none. */
static inline gas_view look(double seconds) {
    const uint64_t hash = gas_world_hash(world);
    const gas_viewer_step step = {gas_seconds(seconds), hero, .notices = gas_take_notices(world),
                                  .aspect = 1};
    if (gas_viewer_advance(&viewer, world, &step) != GAS_OK)
        fail_msg("%s", gas_world_error(world)->message);
    assert_true(gas_world_hash(world) == hash);
    return viewer.camera.view;
}

static inline gas_view play(double seconds) {
    advance(seconds);
    return look(seconds);
}
#define assert_view(view, expected) assert_string_equal(point_text((view).position), expected)
#define assert_changes(expected) assert_string_equal(take_log(GAS_ON(CAMERA)), expected)

/* The hero is a player at the origin, who has had a first look. The orc is at (40, 0). */
static inline void start_with(const char *camera) {
    start(CONTENT);
    viewer = (gas_viewer){.seen = 0};
    stand(hero, 0, 0);
    stand(orc, 40, 0);
    assert_ok(gas_register_player(world, hero, CAMERA(camera)));
    look(0);
}

static inline void set_master(const char *camera, gas_actor subject, double blend) {
    const gas_camera_kind kind = {camera ? CAMERA(camera).id : 0};
    assert_ok(gas_set_master_camera(world, (gas_master_camera){kind, subject, gas_seconds(blend)}));
}

#endif
