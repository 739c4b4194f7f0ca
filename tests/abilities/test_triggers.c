#include "../support/stage.h"

static void heard(gas_activation *act, const gas_task_result *result) {
    note("wait(%s)", (const char *)act->user);
    assert_true(result->event->instigator.id == orc.id);
}

static void listen_for_hits(gas_activation *act) {
    note("body(%s)", (const char *)act->user);
    gas_wait_event(act, TAG("Hit"), heard);
}

static void define_listening(const char *name, gas_trigger_kind trigger) {
    gas_define_ability(defs, &(gas_ability_desc){name, GAS_PER_EXECUTION,
                                                 .trigger = {trigger, trigger ? "Hit" : NULL},
                                                 .activate = listen_for_hits,
                                                 .callbacks = GAS_CALLBACKS(heard),
                                                 .user = (void *)name});
}

TEST(waits_wake_oldest_first_then_triggers_in_order_of_grant_and_a_new_wait_does_not_hear_it) {
    open_defs(NULL);
    define_listening("A", GAS_TRIGGER_EVENT);
    define_listening("B", GAS_TRIGGER_EVENT);
    define_listening("C", GAS_NO_TRIGGER);
    define_listening("D", GAS_NO_TRIGGER);
    start("tags: [Hit.Crit, Miss]");
    grant(hero, "B");
    grant(hero, "A");
    activate(hero, "D", OWNER);
    activate(hero, "C", OWNER);
    take_notes();
    send(hero, "Miss", orc);
    send(hero, "Hit.Crit", orc);
    assert_notes("wait(D) wait(C) body(B) body(A)");
}

static void read_payload(gas_activation *act, const gas_task_result *result) {
    (void)result;
    const gas_event *event = gas_trigger_event(act);
    note("%g %d %d %u %d", event->magnitude, act->target.id == orc.id,
         gas_tags_has(event->tags, TAG("Fire")), event->targets.items[0].part,
         (int)gas_context_of(act)->causer);
}

static void read_later(gas_activation *act) {
    gas_wait_delay(act, GAS_SECOND, read_payload);
}

TEST(an_event_trigger_keeps_the_payload_targets_the_instigator_and_is_checked_in_its_turn) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){
                                 "Late", .owns_tags = "Fire", .trigger = {GAS_TRIGGER_EVENT, "Hit"},
                                 .activate = read_later, .callbacks = GAS_CALLBACKS(read_payload)});
    start("tags: [Hit, Fire]\nabilities: {Second: {trigger: {event: Hit}, blocked_by: Fire}}");
    grant(hero, "Late");
    grant(hero, "Second");
    gas_tag_container tags = {0};
    gas_tags_add(gas_defs_tags(defs), &tags, TAG("Fire"));
    gas_send_event(world, hero,
                   &(gas_event){TAG("Hit"), orc, .magnitude = 4, .tags = &tags,
                                .targets = {&(gas_target){.part = 6}, 1},
                                .context = &(gas_context){.causer = 8}});
    advance(1);
    assert_notes("4 1 1 6 8");
    assert_string_equal(take_log(GAS_ON(ABILITY_REFUSED)),
                        "hero cannot use Second: blocked_by_tags");
}

static void flick(gas_activation *act) {
    gas_add_tag(act->world, act->actor, TAG("Wet.Rain"));
    gas_remove_tag(act->world, act->actor, TAG("Wet.Rain"));
    gas_end(act);
}

TEST(a_tag_trigger_fires_when_it_appears_and_tag_present_also_on_grant_and_lapses) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Flick", .activate = flick});
    start("tags: [Wet.Rain, Wet.Sea]\n"
          "abilities:\n"
          "  Added: {instancing: per_execution, trigger: {tag_added: Wet}, steps: {wait: 9}}\n"
          "  Present: {trigger: {tag_present: Wet}, steps: {wait: 9}}");
    gas_add_tag(world, hero, TAG("Wet.Sea"));
    grant(hero, "Added");
    grant(hero, "Present");
    activate(hero, "Flick", OWNER);
    assert_true(running(hero, "Added") == 0 && running(hero, "Present") == 1);
    gas_remove_tag(world, hero, TAG("Wet.Sea"));
    gas_take_notices(world);
    activate(hero, "Flick", OWNER);
    assert_string_equal(take_log(GAS_ON(ABILITY_ACTIVATED)),
                        "hero activates Flick; hero activates Added");
}

static void told(gas_activation *act, const gas_task_result *result) {
    note("%s:%g", gas_name(defs, result->notice ? result->notice->input.id : 0),
         gas_to_seconds(result->time));
    (void)act;
}

static void hold(gas_activation *act) {
    gas_wait_press(act, told);
    gas_wait_release(act, told);
}

static void ask(gas_activation *act) {
    const gas_task confirm = gas_wait_confirm(act, told);
    const gas_task cancel = gas_wait_cancel(act, told);
    gas_wait_first(act, GAS_TASKS(confirm, cancel), GAS_THEN_END);
}

static void start_inputs(void) {
    open_defs(NULL);
    gas_define_ability(defs, &(gas_ability_desc){"Hold", .input = "fire", .activate = hold,
                                                 .callbacks = GAS_CALLBACKS(told)});
    gas_define_ability(
        defs, &(gas_ability_desc){"Ask", .activate = ask, .callbacks = GAS_CALLBACKS(told)});
    start("tags: Stunned\n"
          "abilities: {Jab: {input: jab, input_buffer: 0.25, blocked_by: Stunned, cooldown: 1, "
          "steps: {wait: 0.5}}}");
}

TEST(a_press_activates_or_tells_and_a_release_gives_the_time_held) {
    start_inputs();
    grant(hero, "Hold");
    press(hero, "fire");
    advance(1.5);
    release(hero, "fire");
    press(hero, "fire");
    activate(orc, "Hold", OWNER);
    assert_notes("fire:1.5 fire:0 :0");
    assert_int_equal(running(hero, "Hold"), 1);
}

TEST(rebinding_a_held_spec_releases_it_alone) {
    start_inputs();
    const gas_ability_spec first = grant(hero, "Hold");
    grant(hero, "Hold");
    press(hero, "fire");
    advance(2);
    gas_set_spec_input(world, first, INPUT("jab"));
    assert_notes(":2");
}

TEST(a_press_goes_to_confirm_or_cancel_only_while_a_task_waits_for_it) {
    start_inputs();
    grant(hero, "Hold");
    gas_set_confirm_inputs(world, hero, INPUT("fire"), (gas_input){0});
    activate(hero, "Ask", OWNER);
    press(hero, "fire");
    assert_int_equal(running(hero, "Hold") + running(hero, "Ask"), 0);
    activate(hero, "Ask", OWNER);
    press(hero, "Cancel");
    press(hero, "fire");
    assert_notes("Confirm:0 Cancel:0");
    assert_int_equal(running(hero, "Hold"), 1);
}

TEST(a_buffered_press_starts_the_moment_that_it_can_and_only_within_its_time) {
    start_inputs();
    grant(hero, "Jab");
    press(hero, "jab");
    advance(0.7);
    press(hero, "jab");
    advance(1);
    assert_int_equal(running(hero, "Jab"), 0);
    press(hero, "jab");
    advance(0.8);
    press(hero, "jab");
    advance(0.3);
    assert_true(gas_cooldown_of(world, hero, ABILITY("Jab")).left == GAS_SECONDS(0.9));
    advance(5);
    assert_true(gas_cooldown_of(world, hero, ABILITY("Jab")).left == 0);
}

TEST(steps_skip_a_missing_target_go_on_after_a_refusal_and_wait_for_events) {
    start("tags: [Go, Done, Cue, Never]\n"
          "effects: {Picky: {apply_if: Never}, Mark: {}}\n"
          "abilities: {Chain: {steps: [{apply: Picky}, {apply: Mark}, {wait_event: Go}, "
          "{apply: Mark}, {send: Done}, {cue: Cue}, {send: Done, to: self}]}}");
    activate(hero, "Chain", orc);
    gas_actor_destroy(world, orc);
    send(hero, "Go", OWNER);
    assert_string_equal(
        take_log(GAS_ON(EFFECT_APPLIED) | GAS_ON(EVENT) | GAS_NOTICES_CUES | GAS_ON(ABILITY_ENDED)),
        "orc gets Mark from hero; hero gets event Go; hero plays cue Cue; hero gets event Done; "
        "hero's Chain ends: finished");
}

static void wait_to_be_confirmed(gas_activation *act) {
    gas_wait_press(act, NULL);
    gas_wait_confirm(act, NULL);
}

TEST(a_press_that_went_to_confirm_does_not_swallow_the_next) {
    open_defs(NULL);
    assert_ok(
        gas_define_ability(defs, &(gas_ability_desc){"Aim", .input = "Confirm", .input_buffer = 1,
                                                     .activate = wait_to_be_confirmed}));
    start("");
    activate(hero, "Aim", orc);
    press(hero, "Confirm");
    press(hero, "Confirm");
    assert_int_equal(gas_cancel(world, hero, ABILITY("Aim")), 1);
    assert_int_equal(running(hero, "Aim"), 1);
}
