#include "actor.h"

enum { SWING, PARRY, COMBO, FLINCH, LUNGE };
enum { FIRST, SECOND, LAST };

static actor *make_fighter(void) {
    const gas_skeleton *rig = make_chain(2, ORIGIN);
    const gas_clip_pointer clips[] = {
        make_slide(rig, (gas_clip_desc){"Swing"}, 2, 10, 10),
        make_slide(rig, (gas_clip_desc){"Parry"}, 1, 20, 20),
        make_slide(rig,
                   (gas_clip_desc){"Combo", .notifies = GAS_LIST(gas_notify_desc, {"Hit", S(1)},
                                                                 {"Trail", S(0.5), S(1)})},
                   3, 0, 3),
        make_slide(rig, (gas_clip_desc){"Flinch", .additive = GAS_ADDITIVE_LOCAL}, 1, 100, 100),
        make_slide(rig, (gas_clip_desc){"Lunge", .root_joint = "a"}, 1, 0, 4)};
    return make_actor(
        rig, (gas_animator_desc){
                 .clips = GAS_ARRAY(clips),
                 .overlays = GAS_LIST(gas_overlay_desc, {.slot = "Body"},
                                      {.slot = "Reaction", GAS_LIST(gas_mask_branch, {"b", 1})}),
                 .montages = GAS_LIST(
                     gas_montage_desc,
                     {"Swing", .notifies = GAS_LIST(gas_notify_desc, {"Blade", S(0.5), S(1)}),
                      S(0.25), S(0.25)},
                     {"Parry", .blend_in = S(0.1)},
                     {"Combo", .sections = GAS_LIST(gas_section_desc, {"First", 0, "Second"},
                                                    {"Second", S(1), "Second"}, {"Last", S(2)})},
                     {"Flinch", .slot = "Reaction"}, {"Lunge"})});
}

static gas_montage_play play(actor *one, int montage) {
    const gas_montage_play started = gas_montage_start(OF(one), montage, NULL, NULL);
    assert_true(started.serial);
    return started;
}

static gas_montage_play play_at(actor *one, int montage, gas_montage_play_desc desc) {
    return gas_montage_start(OF(one), montage, &desc, NULL);
}

TEST(a_montage_blends_out_before_its_end_and_completes_at_it) {
    actor *one = make_fighter();
    const gas_montage_play swing = play(one, SWING);
    assert_string_equal(run_to(one, S(0.125)), "0 section Default");
    assert_within(x_of(one, 0), 5, 1e-6);
    assert_int_equal(gas_animation_next_event(OF(one)), S(0.5));
    assert_string_equal(run_to(one, S(1.95)),
                        "0.5 begin Blade, 1.5 end Blade, 1.75 blend_out Swing");
    assert_within(x_of(one, 0), 2, 1e-5);
    assert_status(gas_montage_jump(OF(one), swing, 0, NULL), GAS_REFUSED);
    assert_string_equal(run_to(one, S(9)), "2 completed Swing");
    assert_int_equal(gas_animation_next_event(OF(one)), GAS_FOREVER);
    assert_status(gas_montage_cancel(OF(one), swing, 0, NULL), GAS_ERROR_STALE_HANDLE);
}

TEST(a_replaced_montage_is_interrupted_at_once_and_fades_as_the_new_one_comes_in) {
    actor *one = make_fighter();
    const gas_montage_play swing = play(one, SWING);
    run_to(one, S(1));
    const gas_montage_play parry = play(one, PARRY);
    assert_int_equal(gas_montage_in_slot(OF(one), 0).serial, parry.serial);
    assert_string_equal(run_to(one, S(1.05)),
                        "1 end Blade, 1 interrupted Swing, 1 section Default");
    assert_within(gas_montage_read(OF(one), swing).weight, 0.5, 1e-6);
    assert_within(x_of(one, 0), 15, 1e-5);
    run_to(one, S(1.1));
    assert_within(gas_montage_read(OF(one), swing).weight, 0, 0);
}

TEST(sections_follow_their_successors_and_a_window_spans_them) {
    actor *one = make_fighter();
    const gas_montage_play combo = play(one, COMBO);
    assert_string_equal(
        run_to(one, S(2.25)),
        "0 section First, 0.5 begin Trail, 1 section Second, 1 notify Hit, 1.5 end Trail, 2 section Second, 2 begin Trail, 2 notify Hit");
    assert_within(x_of(one, 0), 1.25, 1e-6);
    assert_ok(gas_montage_jump(OF(one), combo, FIRST, NULL));
    assert_ok(gas_montage_set_next(OF(one), combo, FIRST, LAST, NULL));
    assert_string_equal(
        run_to(one, S(9)),
        "2.25 end Trail, 2.25 section First, 2.75 begin Trail, 3.25 end Trail, 3.25 section Last, 4.25 blend_out Combo, 4.25 completed Combo");
}

TEST(a_rate_moves_the_notifies_and_zero_pauses) {
    actor *one = make_fighter();
    const gas_montage_play swing =
        gas_montage_start(OF(one), SWING, &(gas_montage_play_desc){0.8, .start = S(0.7)}, NULL);
    assert_string_equal(run_to(one, S(1)), "0 section Default, 0 begin Blade, 1 end Blade");
    assert_ok(gas_montage_set_rate(OF(one), swing, 0, NULL));
    assert_string_equal(run_to(one, S(5)), "");
    assert_ok(gas_montage_set_rate(OF(one), swing, 0.5, NULL));
    assert_string_equal(run_to(one, S(5.8)), "5.75 blend_out Swing");
    assert_ok(gas_montage_cancel(OF(one), swing, GAS_OWN_FADE, NULL));
    assert_string_equal(run_to(one, S(9)), "5.8 cancelled Swing");
}

TEST(an_additive_slot_adds_under_its_mask_while_another_slot_plays) {
    actor *one = make_fighter();
    play(one, PARRY);
    play(one, FLINCH);
    run_to(one, S(0.5));
    assert_within(x_of(one, 0), 20, 0);
    assert_within(x_of(one, 1), 120, 0);
}

TEST(root_motion_moves_the_actor_and_not_the_pose) {
    actor *one = make_fighter();
    play(one, LUNGE);
    run_to(one, S(0.25));
    assert_within(x_of(one, 0), 0, 1e-6);
    run_to(one, S(7));
    assert_at(one->place.translation, VEC(4, 0, 0), 1e-5);
}

TEST(a_slot_refuses_a_fifth_play_until_its_events_are_taken) {
    actor *one = make_fighter();
    for (int i = 0; i < 4; i++)
        play(one, SWING);
    assert_refused(gas_montage_start(OF(one), SWING, NULL, &error), GAS_ERROR_LIMIT,
                   "advance first");
    run_to(one, 0);
    play(one, SWING);
    assert_refused(gas_montage_start(OF(one), SWING, &(gas_montage_play_desc){NAN}, &error),
                   GAS_ERROR_BAD_NUMBER, "rate");
    assert_refused(gas_montage_start(OF(one), 9, NULL, &error), GAS_ERROR_INVALID, "no montage 9");
}

static void give_any_command(actor *one, uint64_t *seed) {
    const gas_montage_play current = gas_montage_in_slot(OF(one), 0);
    const int section = (int)pick(seed, 3);
    const uint32_t command = pick(seed, 8);
    if (command < 2) gas_montage_start(OF(one), (int)pick(seed, 5), NULL, NULL);
    if (command == 2) gas_montage_cancel(OF(one), current, GAS_OWN_FADE, NULL);
    if (command == 3) gas_montage_jump(OF(one), current, section, NULL);
    if (command == 4) gas_montage_set_next(OF(one), current, section, (int)pick(seed, 4) - 1, NULL);
    if (command == 5) gas_montage_set_rate(OF(one), current, section * 1.3, NULL);
    if (command == 6) gas_montage_set_rate(OF(one), current, -1 - section * 0.7, NULL);
    if (command == 7) play_at(one, (int)pick(seed, 5), (gas_montage_play_desc){-1, section});
}

TEST(whatever_happens_each_window_ends_and_each_play_has_one_outcome) {
    for (uint64_t round = 0; round < 200; round++, clean_up_now()) {
        uint64_t seed = round;
        actor *one = make_fighter();
        int open[256] = {0}, outcomes[256] = {0};
        gas_time now = 0;
        for (int step = 0; step <= 40; step++) {
            gas_animation_event event;
            if (step < 40)
                give_any_command(one, &seed);
            else
                gas_montage_cancel(OF(one), gas_montage_in_slot(OF(one), 0), 0, NULL);
            now += step < 40 ? pick(&seed, 6) * S(0.25) : S(9);
            while (gas_animation_advance(OF(one), now, &event, NULL)) {
                assert_int_equal(outcomes[event.play.serial], 0);
                open[event.play.serial] += (event.kind == GAS_ANIMATION_WINDOW_BEGIN) -
                                           (event.kind == GAS_ANIMATION_WINDOW_END);
                assert_in_range(open[event.play.serial], 0, event.kind < GAS_MONTAGE_COMPLETED);
                outcomes[event.play.serial] += event.kind >= GAS_MONTAGE_COMPLETED;
                if (step < 39 && !pick(&seed, 4)) give_any_command(one, &seed);
                assert_ok(gas_animation_check(OF(one), gas_animation_size(one->animator), NULL));
            }
        }
        for (uint32_t serial = play(one, SWING).serial; --serial;)
            assert_int_equal(outcomes[serial], 1);
    }
}

/* ---- In reverse ---- */

TEST(in_reverse_a_window_begins_at_its_end_and_the_montage_blends_out_before_its_start) {
    actor *one = make_fighter();
    const gas_montage_play swing = play_at(one, SWING, (gas_montage_play_desc){.rate = -2});
    assert_string_equal(run_to(one, S(0.5)), "0 section Default, 0.25 begin Blade");
    assert_int_equal(gas_montage_read(OF(one), swing).position, S(1));
    assert_within(gas_montage_read(OF(one), swing).rate, -2, 0);
    assert_string_equal(run_to(one, S(0.875)), "0.75 end Blade, 0.75 blend_out Swing");
    assert_within(x_of(one, 0), 5, 1e-5);
    assert_status(gas_montage_set_rate(OF(one), swing, 1, NULL), GAS_REFUSED);
    assert_string_equal(run_to(one, S(9)), "1 completed Swing");
}

TEST(in_reverse_a_loop_goes_round_until_it_is_broken_and_then_leads_back_to_the_first) {
    actor *one = make_fighter();
    const gas_montage_play combo = play_at(one, COMBO, (gas_montage_play_desc){.rate = -1});
    assert_string_equal(run_to(one, S(1.25)), "0 section Second, 0.5 begin Trail, 1 notify Hit, "
                                              "1 end Trail, 1 section Second");
    assert_within(x_of(one, 0), 1.75, 1e-6);
    assert_ok(gas_montage_set_next(OF(one), combo, SECOND, LAST, NULL));
    assert_string_equal(run_to(one, S(9)), "1.5 begin Trail, 2 notify Hit, 2 section First, "
                                           "2.5 end Trail, 3 blend_out Combo, 3 completed Combo");
}

TEST(in_reverse_a_start_is_still_measured_from_the_start_of_the_section) {
    actor *one = make_fighter();
    play_at(one, COMBO, (gas_montage_play_desc){-1, FIRST, S(0.75), .has_section = true});
    assert_string_equal(run_to(one, S(9)), "0 section First, 0 begin Trail, 0.25 end Trail, "
                                           "0.75 blend_out Combo, 0.75 completed Combo");
}

TEST(a_montage_that_is_turned_round_at_a_notify_does_not_send_it_again) {
    for (int pauses = 0; pauses < 2; pauses++) {
        actor *one = make_fighter();
        const gas_montage_play combo = play_at(one, COMBO, (gas_montage_play_desc){.rate = 73.7});
        gas_animation_event event = {.name = ""};
        while (strcmp(event.name, "Hit") != 0)
            assert_true(gas_animation_advance(OF(one), S(1), &event, NULL));
        assert_ok(gas_montage_set_next(OF(one), combo, SECOND, LAST, NULL));
        if (pauses) assert_ok(gas_montage_set_rate(OF(one), combo, 0, NULL));
        if (pauses) assert_string_equal(run_to(one, S(1)), "");
        assert_ok(gas_montage_set_rate(OF(one), combo, -1, NULL));
        assert_null(strstr(run_to(one, S(9)), "Hit"));
        assert_contains(one->log, "section First");
    }
}

/* The notifies of a whole play, and its windows' begins and ends. */
static size_t list_marks(actor *one, double rate, gas_animation_event *events) {
    const gas_time start = gas_animation_now(one->animation);
    size_t count = 0;
    play_at(one, 0, (gas_montage_play_desc){.rate = rate});
    while (gas_animation_advance(OF(one), start + S(20), &events[count], NULL)) {
        events[count].time -= start;
        count += events[count].kind < GAS_ANIMATION_RUNAWAY;
    }
    return count;
}

TEST(a_play_in_reverse_sends_the_mirror_image_of_the_notifies_of_one_forward) {
    static const gas_animation_event_kind MIRRORED[] = {
        [GAS_ANIMATION_NOTIFY] = GAS_ANIMATION_NOTIFY,
        [GAS_ANIMATION_WINDOW_BEGIN] = GAS_ANIMATION_WINDOW_END,
        [GAS_ANIMATION_WINDOW_END] = GAS_ANIMATION_WINDOW_BEGIN};
    size_t total = 0;
    for (uint64_t round = 0; round < 200; round++, clean_up_now()) {
        uint64_t seed = round;
        gas_notify_desc notifies[6];
        gas_section_desc sections[3];
        gas_time length = 0;
        for (size_t i = 0; i < COUNT(notifies); i++) {
            const uint32_t at = pick(&seed, 9);
            notifies[i] = (gas_notify_desc){NAMES[i], at * S(0.25), pick(&seed, 9 - at) * S(0.25)};
        }
        for (size_t i = 0; i < COUNT(sections); i++) {
            const uint32_t start = pick(&seed, 8);
            const gas_time span = (1 + pick(&seed, 8 - start)) * S(0.25);
            sections[i] =
                (gas_section_desc){NAMES[i], start * S(0.25), (const char *[]){"c", 0, "b"}[i],
                                   start * S(0.25) + span};
            length += span;
        }
        const gas_skeleton *rig = make_chain(2, ORIGIN);
        const gas_clip_pointer clip =
            make_slide(rig, (gas_clip_desc){"Any", .notifies = GAS_ARRAY(notifies)}, 2, 0, 1);
        actor *one = make_actor(
            rig,
            (gas_animator_desc){
                .clips = {&clip, 1},
                .overlays = GAS_LIST(gas_overlay_desc, {.slot = "Body"}),
                .montages = GAS_LIST(gas_montage_desc, {"Any", .sections = GAS_ARRAY(sections)})});
        gas_animation_event forward[64], backward[64];
        const size_t count = list_marks(one, 1, forward);
        assert_int_equal(list_marks(one, -1, backward), count);
        for (const gas_animation_event *sent = forward; sent < forward + count; sent++) {
            gas_animation_event *image = backward;
            while (image < backward + count &&
                   (image->name != sent->name || image->time != length - sent->time ||
                    image->kind != MIRRORED[sent->kind]))
                image++;
            assert_true(image < backward + count);
            image->name = NULL;
        }
        total += count;
    }
    assert_true(total > 1000);
}

TEST(in_reverse_the_root_retraces_its_way) {
    actor *one = make_fighter();
    play_at(one, LUNGE, (gas_montage_play_desc){.rate = -0.5});
    run_to(one, S(0.5));
    assert_at(one->place.translation, VEC(-1, 0, 0), 1e-5);
    run_to(one, S(9));
    assert_at(one->place.translation, VEC(-4, 0, 0), 1e-5);
}
