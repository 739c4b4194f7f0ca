/* Montages, timelines, the level, the camera, and shots at what a player saw. */
#include "match.h"

static const char CONTENT[] =
    "skeletons: {Rig: {joints: [Root]}}\n"
    "clips:\n"
    "  Idle: {duration: 1, notifies: {name: Breath, time: 0.5}}\n"
    "  Long: {tracks: {joint: Root, translation: {0: [0, 0, 0], 2: [2, 0, 0]}}}\n"
    "animators: {Biped: {states: Idle, layers: Idle, overlays: {slot: Body}}}\n"
    "montages:\n"
    "  Swing: {animators: Biped, clip: Long, blend_in: 0, notifies: {name: Hit, time: 0.5}}\n"
    "hitbox_sets: {Ball: {steps: 64, hitboxes: {joint: Root, radius: 0.1}}}\n"
    "attribute_sets: {Stats: {Health: 100}}\n"
    "effects: {Cut: {modifiers: {attribute: Health, add: -30}}}\n"
    "timelines:\n"
    "  Intro: {length: 8, groups: {Eye: }, tracks: {Beats: {kind: event, keys: {6: Roar}},\n"
    "                              Cuts: {kind: camera, keys: {1: Eye}}}}\n"
    "  Scope: {groups: {Eye: , Me: $owner}, tracks: {Go: {kind: movement, group: Eye, keys: {0: [1, 2, 3]}},\n"
    "          Cuts: {kind: camera, viewer: Me, keys: {0: Eye, 2: }}}}\n"
    "cameras: {Near: {}, Wide: {on_request: true}}\n"
    "paths: {Wall: {points: [[1, 2, 3], [90, 2, 3]]}}\n"
    "patrols: {Round: {path: Wall, speed: 10}}\n"
    "abilities:\n"
    "  Slash: {native: stock.Montage, uses: [Swing, Hit, Cut]}\n"
    "  Ritual: {native: stock.Montage, uses: Swing, execution: server_only}\n"
    "  Peek: {steps: {wait_timeline: Scope}}\n"
    "  Snipe: {native: Snipe, uses: Cut}\n";

#define MONTAGE(name) ((gas_montage){handle_of(GAS_KIND_MONTAGE, name)})
#define CAMERA(name) ((gas_camera_kind){handle_of(GAS_KIND_CAMERA, name)})

static void snipe(gas_activation *act) {
    const gas_vec3 at = gas_targets_of(act).items[0].point;
    gas_cast_hit hit;
    gas_cast_shot(act->world,
                  &(gas_cast_desc){gas_lag_of(act->world, act->actor), {at.x, 0, -9}, {at.x, 0, 9}},
                  &hit);
    gas_apply_to(act, hit.target.actor, gas_uses(act, 0)->effect, NULL, NULL);
    gas_end(act);
}

static void begin(const gas_server_desc *desc) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){"Snipe", .activate = snipe});
    start(CONTENT);
    gas_set_animator(world, hero, gas_find_animator(defs, "Biped", NULL));
    grant(hero, "Slash"), grant(hero, "Ritual"), grant(hero, "Snipe");
    serve(desc);
}

static double swing_position(gas_world *side) {
    gas_montage_info info;
    assert_ok(gas_read_montage(side, gas_playing_montage(side, hero, MONTAGE("Swing")), &info));
    return gas_to_seconds(info.position);
}

static float root_x(gas_world *side) {
    gas_animation_info info;
    gas_read_animation(side, hero, &info);
    gas_pose *pose = gas_pose_create(info.skeleton, NULL);
    assert_ok(gas_pose_actor(side, hero, pose));
    const float x = gas_pose_get(pose, 0).translation.x;
    gas_pose_destroy(pose);
    return x;
}

TEST(a_patrols_notice_keeps_its_position) {
    begin(NULL);
    player *me = join(FAIR, hero);
    assert_ok(
        gas_start_patrol(world, hero, (gas_patrol_kind){handle_of(GAS_KIND_PATROL, "Round")}));
    play_for(1);
    size_t arrivals = 0;
    for (const gas_notice *notice = me->heard; notice < me->heard + me->heard_count; notice++) {
        if (notice->kind != GAS_NOTICE_PATROL || notice->reason != GAS_PATROL_ARRIVED) continue;
        assert_near(gas_vec3_distance(notice->position, (gas_vec3){1, 2, 3}), 0);
        arrivals++;
    }
    assert_int_equal(arrivals, 1);
}

IN_ALL_WEATHERS(a_montage_is_predicted_by_its_owner_and_shown_to_the_others) {
    begin(NULL);
    player *me = join(sky, hero);
    player *other = join(sky, orc);
    ask(me, "Slash", orc);
    assert_near(swing_position(me->world), 0);
    play_for(1);
    assert_true(swing_position(me->world) > swing_position(world));
    assert_true(swing_position(other->world) < swing_position(world) &&
                swing_position(other->world) > 0.5);
    play_for(2);
    assert_int_equal(times_heard(me, GAS_NOTICE_MONTAGE), times_served(GAS_NOTICE_MONTAGE));
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    assert_string_equal(
        told(other, GAS_ON(MONTAGE)),
        "hero plays Swing; hero's Swing enters section Default; "
        "hero's Swing reaches Hit; hero's Swing blends out; hero's Swing completes");
    assert_near(seen(other, orc, "Health"), 70);
}

TEST(a_proxys_pose_moves_smoothly_between_frames_and_past_its_notifies) {
    begin(&(gas_server_desc){.send_every = 7});
    player *other = join(FAIR, orc);
    activate(hero, "Slash", OWNER);
    play_for(0.3);
    for (int i = 0; i < 60; i++) {
        const float before = root_x(other->world);
        frame();
        assert_float_equal(root_x(other->world) - before, 1.0F / 60, 0.002F);
    }
}

TEST(an_owner_sees_the_montage_of_a_server_only_ability) {
    begin(NULL);
    player *me = join(FAIR, hero);
    ask(me, "Ritual", OWNER);
    play_for(1);
    assert_true(swing_position(me->world) > 0.5);
    play_for(2);
    assert_false(gas_playing_montage(me->world, hero, MONTAGE("Swing")).serial);
    assert_int_equal(times_heard(me, GAS_NOTICE_MONTAGE), times_served(GAS_NOTICE_MONTAGE));
}

IN_ALL_WEATHERS(a_late_joiner_has_the_levels_events_and_a_timeline_in_mid_play) {
    begin(NULL);
    gas_raise_level_event(world, GAS_LEVEL_BEGINNING);
    const gas_time began = gas_now(world);
    const gas_playback intro =
        gas_play_timeline(world, OWNER, gas_find_timeline(defs, "Intro", NULL), NULL);
    play_for(2);
    player *me = join(sky, hero);
    gas_playback_info info;
    gas_cut cut;
    assert_ok(gas_read_playback(me->world, intro, &info));
    assert_in_range(info.position, gas_client_confirmed_time(me->client) - began,
                    gas_now(world) - began);
    assert_true(gas_level_event_has_happened(me->world, GAS_LEVEL_BEGINNING) &&
                gas_current_cut(me->world, &cut) && cut.playback.serial == intro.serial);
    gas_raise_level_event(world, GAS_GAME_ENDED);
    play_for(6);
    assert_int_equal(times_heard(me, GAS_NOTICE_LEVEL), 1);
    assert_int_equal(times_heard(me, GAS_NOTICE_TIMELINE_KEY), 1);
    assert_false(gas_current_cut(me->world, &cut));
}

IN_ALL_WEATHERS(the_master_camera_is_shared_and_a_player_may_ask_for_it) {
    begin(NULL);
    gas_register_player(world, hero, CAMERA("Near"));
    gas_register_player(world, orc, CAMERA("Near"));
    gas_set_automatic_camera(world, false);
    player *me = join(sky, hero);
    player *other = join(sky, orc);
    assert_true(gas_registered_players(other->world, NULL, 0) == 2 &&
                !gas_is_camera_automatic(other->world));
    assert_ok(gas_ask_master_camera(me->world, hero, CAMERA("Wide"), GAS_SECOND));
    play_for(1);
    const gas_master_camera master = gas_master_camera_of(other->world);
    assert_true(master.camera.id == CAMERA("Wide").id && master.subject.id == hero.id);
    assert_string_equal(told(me, GAS_ON(CAMERA)),
                        "hero asks for Wide as the master camera?; the master camera is Wide?");
}

IN_ALL_WEATHERS(a_cut_for_one_player_is_predicted_and_shown_to_no_other) {
    begin(NULL);
    grant(hero, "Peek");
    player *me = join(sky, hero);
    player *other = join(sky, orc);
    ask(me, "Peek", OWNER);
    for (int i = 0; i < 100; i++, frame())
        assert_true(gas_current_cut_for(me->world, hero, NULL) &&
                    !gas_current_cut_for(other->world, orc, NULL));
    assert_true(gas_current_cut_for(world, hero, NULL));
    play_for(1);
    assert_false(gas_current_cut_for(me->world, hero, NULL));
}

/* The orc runs at 10 m/s, and its hitbox is 0.2 m across. */
static void run_past(const gas_network_step *step) {
    gas_transform at = gas_transform_identity();
    at.translation.x = 10 * (float)gas_to_seconds(gas_now(step->world));
    const gas_matrix joint = gas_matrix_from_transform(at);
    gas_set_position(step->world, orc, at.translation);
    gas_record_hitboxes(step->world, orc, gas_find_hitbox_set(defs, "Ball", NULL), &joint, 1,
                        false);
}

static double health_after_a_shot(weather sky, gas_time max_lag, gas_time view_delay) {
    begin(&(gas_server_desc){.step = run_past, .max_lag = max_lag});
    player *me = join(sky, hero);
    gas_target aim = {.kind = GAS_TARGET_LOCATION,
                      .point = gas_placement_of(me->world, orc).position};
    aim.point.x -= 10 * (float)gas_to_seconds(view_delay);
    assert_ok(gas_client_set_view_delay(me->client, view_delay));
    gas_activate(me->world, hero, ABILITY("Snipe"), &(gas_activate_desc){.targets = {&aim, 1}},
                 NULL);
    play_for(1);
    const double health = value(orc, "Health");
    clean_up_now();
    return health;
}

IN_ALL_WEATHERS(a_shot_hits_what_its_player_saw) {
    assert_near(health_after_a_shot(sky, 0, 0), 70);
    assert_near(health_after_a_shot(sky, 0, GAS_SECOND / 10), 70);
    assert_near(health_after_a_shot(sky, FRAME, 0), 100);
}
