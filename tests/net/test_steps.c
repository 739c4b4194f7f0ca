/* Steps and triggers on a client: it takes those that it can work out, and leaves the rest to the
 * server. test_twins.c shows that it is sent no secret through them. */
#include "match.h"

static const char CONTENT[] =
    "tags: [Busy, Go, Data.Life]\n"
    "attribute_sets:\n"
    "  Stats: {Health: 100, Mana: 0, Rage: {base: 0, audience: server}}\n"
    "effects:\n"
    "  Gain: {modifiers: {attribute: Mana, add: 1}}\n"
    "  Hurt: {modifiers: {attribute: Health, add: -1}}\n"
    "  Ward:\n"
    "    duration: infinite\n"
    "    variables: {blows: 0}\n"
    "    modifiers: {attribute: Health, add: blows}\n"
    "    triggers: {kind: event, tags: Go, gap: 0.25, max: 3, steps: {set: blows, to: blows + 1}}\n"
    "  Calm: {duration: infinite, triggers: {kind: event, if: Rage < 5, steps: {apply: Hurt}}}\n"
    "volumes: {Aura: {radius: 1}}\n"
    "graphs:\n"
    "  Guard: {nodes: {near: {kind: touch, volume: Aura, on: 2, then: {untouched: hurt}},\n"
    "                  hurt: {kind: apply, effect: Hurt, to: $owner}}}\n"
    "  Vigil: {nodes: {sign: {kind: gameplay_event, tag: Go, on: 2, then: gain},\n"
    "                  gain: {kind: apply, effect: Gain, to: $owner}}}\n"
    "abilities:\n"
    "  Watch: {graph: Vigil, owns_tags: Busy}\n"
    "  Drum: {owns_tags: Busy, finally: {apply: Hurt, to: self},\n"
    "         steps: {repeat: 6, every: 0.1, steps: [{apply: Gain, to: self}, {send: Go, to: self}]}}\n"
    "  Choose: {steps: {if: Rage < 5, then: {apply: Hurt, to: self}, else: {apply: Gain, to: self}}}\n"
    "  Recall: {variables: {mood: 0}, steps: [{set: mood, to: Rage}, {apply: Gain, to: self},\n"
    "           {wait: 0.5}, {if: mood < 5, apply: Hurt, to: self}]}\n"
    "  Count: {steps: {repeat: Rage / 3, every: 0.3, steps: {apply: Gain, to: self}}}\n"
    "  Hum: {input: hum, owns_tags: Busy, until: pressed, finally: {apply: Hurt, to: self},\n"
    "        triggers: {kind: released, max: 1, steps: {apply: Gain, to: self}}}\n"
    "  Stalk: {steps: {wait_event: Go, of: target, then: {apply: Gain, to: self},\n"
    "                  else: {apply: Hurt, to: self}}}\n"
    "  Muse: {execution: local_only, steps: {if: Rage < 5, cue: Go}}\n"
    "  Scheme: {execution: server_only, steps: {wait: 0.5}, finally: {apply: Gain, to: self},\n"
    "           triggers: {kind: event, max: 1, steps: {apply: Hurt, to: self}}}\n";

static player *owner;

static void begin(weather sky) {
    static const char *const ABILITIES[] = {"Drum", "Choose", "Recall", "Count", "Muse", "Scheme"};
    start(CONTENT);
    for (size_t i = 0; i < COUNT(ABILITIES); i++)
        grant(hero, ABILITIES[i]);
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Rage"), 9));
    serve(NULL);
    owner = join(sky, hero);
}

/* Plays until both sides are at rest, with nothing mispredicted on the way. */
static void assert_ends_with(double health, double mana) {
    for (int i = 0; i < 120; i++) {
        frame();
        assert_true(seen(owner, hero, "Mana") <= mana);
        assert_true(seen(owner, hero, "Health") >= fmin(health, 100));
    }
    assert_true(value(hero, "Health") == health && value(hero, "Mana") == mana);
    assert_int_equal(times_heard(owner, GAS_NOTICE_CANCELLED), 0);
    assert_true(seen(owner, hero, "Health") == health && seen(owner, hero, "Mana") == mana);
}

TEST(a_repeat_a_gap_a_count_and_finally_are_predicted_through_corrections) {
    begin(FAIR);
    apply(hero, "Ward");
    play_for(0.5);
    ask(owner, "Drum", hero);
    assert_true(seen(owner, hero, "Mana") == 1 && seen(owner, hero, "Health") == 101);
    play_for(0.31);
    assert_true(seen(owner, hero, "Mana") == 4 && seen(owner, hero, "Health") == 102);
    assert_true(value(hero, "Mana") < 4);
    assert_ends_with(101, 6);
}

TEST(a_release_and_a_second_press_are_predicted) {
    begin(FAIR);
    grant(hero, "Hum");
    play_for(0.5);
    assert_ok(gas_press(owner->world, hero, INPUT("hum"), NULL));
    frame();
    assert_ok(gas_release(owner->world, hero, INPUT("hum")));
    assert_true(seen(owner, hero, "Mana") == 1 && value(hero, "Mana") == 0);
    play_for(0.5);
    assert_ok(gas_press(owner->world, hero, INPUT("hum"), NULL));
    assert_true(!sees_tag(owner, hero, "Busy") && has(hero, "Busy"));
    assert_ends_with(99, 1);
}

TEST(a_branch_on_a_secret_is_left_to_the_server) {
    begin(FAIR);
    ask(owner, "Choose", hero);
    assert_true(seen(owner, hero, "Health") == 100 && seen(owner, hero, "Mana") == 0);
    assert_ends_with(100, 1);
}

TEST(a_variable_that_holds_a_secret_holds_up_only_the_steps_that_read_it) {
    begin(FAIR);
    ask(owner, "Recall", hero);
    assert_true(seen(owner, hero, "Mana") == 1);
    assert_ends_with(100, 1);
}

TEST(a_repeat_whose_count_is_a_secret_goes_round_only_as_the_server_does) {
    begin(FAIR);
    ask(owner, "Count", hero);
    assert_true(seen(owner, hero, "Mana") == 0);
    assert_ends_with(100, 3);
}

TEST(a_trigger_that_tests_a_secret_is_left_to_the_server) {
    begin(FAIR);
    apply(hero, "Calm");
    play_for(0.5);
    ask(owner, "Drum", hero);
    assert_true(seen(owner, hero, "Health") == 100);
    assert_ends_with(99, 6);
}

TEST(a_local_only_ability_goes_by_the_clients_own_world) {
    begin(FAIR);
    ask(owner, "Muse", hero);
    frame();
    assert_int_equal(times_heard(owner, GAS_NOTICE_CUE_EXECUTED), 1);
    assert_int_equal(gas_running(owner->world, hero, ABILITY("Muse")), 0);
}

TEST(the_triggers_and_finally_of_a_server_only_ability_run_only_there) {
    begin(FAIR);
    activate(hero, "Scheme", hero);
    play_for(0.2);
    assert_int_equal(gas_running(owner->world, hero, ABILITY("Scheme")), 1);
    ask(owner, "Drum", hero);
    assert_true(seen(owner, hero, "Health") == 100);
    assert_ends_with(98, 7);
}

TEST(a_wait_that_watches_a_hidden_actor_goes_on_until_the_server_ends_it) {
    begin(FAIR);
    activate(hero, "Stalk", orc);
    assert_ok(gas_server_set_relevant(server, orc, owner->peer, false));
    play_for(0.5);
    assert_false(gas_actor_exists(owner->world, orc));
    assert_int_equal(gas_running(owner->world, hero, ABILITY("Stalk")), 1);
    send(orc, "Go", orc);
    assert_ends_with(100, 1);
}

TEST(a_graph_whose_only_event_is_on_a_hidden_actor_keeps_its_ability_running) {
    begin(FAIR);
    activate(hero, "Watch", hero);
    assert_ok(gas_server_set_relevant(server, orc, owner->peer, false));
    play_for(0.5);
    assert_false(gas_actor_exists(owner->world, orc));
    assert_true(has(hero, "Busy") && sees_tag(owner, hero, "Busy"));
    send(orc, "Go", orc);
    assert_ends_with(100, 1);
    gas_actor_destroy(world, orc);
    play_for(0.5);
    assert_false(has(hero, "Busy") || sees_tag(owner, hero, "Busy"));
}

TEST(nobody_leaves_a_volume_because_its_holder_is_hidden) {
    begin(FAIR);
    place(orc, 0, 0);
    place(hero, 0, 0);
    assert_ok(gas_add_volume(world, orc, (gas_volume){handle_of(GAS_KIND_VOLUME, "Aura")}));
    gas_start_graph(world, hero, (gas_graph){handle_of(GAS_KIND_GRAPH, "Guard")}, NULL);
    assert_ok(gas_server_set_relevant(server, orc, owner->peer, false));
    assert_ends_with(100, 0);
    assert_int_equal(times_heard(owner, GAS_NOTICE_ATTRIBUTE_CHANGED), 0);
    place(hero, 9, 0);
    assert_ends_with(99, 0);
}
