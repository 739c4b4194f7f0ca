/* Formulas on a client: it predicts what it has the inputs of, and leaves the rest to the server.
 * test_twins.c shows that it is not sent the others. */
#include "match.h"

#include <gaskit/explain.h>
#include <gaskit/formulas.h>
#include <gaskit/replays.h>

static const char CONTENT[] =
    "tags: [Mark, Stunned, Raging, Done, Cue.Any, Data.Rage, Event.Poke]\n"
    "constants: {Half: 0.5}\n"
    "formulas: {Might: source.Power * Half}\n"
    "attribute_sets:\n"
    "  Stats:\n"
    "    {Health: 100, Mana: 100, Power: 10, Speed: 5, Rage: {base: 0, audience: server},\n"
    "     Gold: {base: 1, audience: owner}, Guard: {base: 1000, max: 2 * Power + Gold},\n"
    "     OfTarget: 0, OfSource: 0, OfItsEffects: 0, OfSecret: 0}\n"
    "conditions: {Angry: Rage > 5, Calm: Rage < 5, Fading: 'remaining(Bleed) < 0.5',\n"
    "             Weak: 'Health < source.Health'}\n"
    "effects:\n"
    "  Bleed: {duration: 2, grants_tags: Mark, stacking: {by: target, limit: 5, expiry: drop_one}}\n"
    "  Slow: {duration: 0.45, grants_tags: Stunned, modifiers: {attribute: Speed, add: -1}}\n"
    "  Paced: {duration: infinite, modifiers: [\n"
    "    {attribute: OfTarget, add: 'target.Speed + 10 * count(target, Mark) + "
    "100 * stacks(target, Bleed) + remaining(target, Bleed) + if(has(target, Stunned), 7, 0) + "
    "snapshot(target.Health) + Tide(target)'}]}\n"
    "  Bond: {duration: infinite, modifiers: [\n"
    "    {attribute: OfSource, add: 'Might + snapshot(source.Power) + distance + "
    "if(has(source, Raging), 3, 0)', if_source: Raging},\n"
    "    {attribute: OfItsEffects, add: '10 * stacks(source, Bleed) + remaining(source, Bleed)'},\n"
    "    {attribute: OfSecret, add: source.Rage + target.Rage},\n"
    "    {attribute: Mana, add: target.Speed}]}\n"
    "  Fury: {duration: infinite, active_if: '!Stunned & Rage > 5', grants_tags: Raging}\n"
    "  Grudge: {duration: infinite, remove_if: 'Rage < 5 & Speed > 0', grants_tags: Mark}\n"
    "  Edge: {duration: infinite, modifiers: [\n"
    "    {attribute: Power, add: 1, if_target: 'Speed > 0 & stacks(source, Bleed) > 0'},\n"
    "    {attribute: Power, add: 2, if_source: Rage > 5}]}\n"
    "  Feud: {duration: infinite, active_if: 'Speed > 0 & caller.Data.Rage > 5', grants_tags: Done,\n"
    "         modifiers: {attribute: Rage, add: caller.Data.Rage}}\n"
    "  Legacy: {duration: infinite, modifiers: {attribute: Mana, add: source.Power * target.Speed}}\n"
    "  Soothe: {apply_if: Rage < 5, modifiers: {attribute: Health, add: 1}}\n"
    "  Shine: {duration: 1, active_if: source.Power > 5, cues: Cue.Any}\n"
    "  Tidal: {duration: infinite, modifiers: {attribute: Mana, add: Tide(source)}}\n"
    "abilities:\n"
    "  Stumble: {steps: {apply: Slow, to: self}}\n"
    "  Rend: {cost: {Mana: '2 + stacks(Bleed)'}, cooldown: 0.1 + Speed / 100, requires: Health > 50,\n"
    "         steps: [commit, {apply: Bleed, to: self}]}\n"
    "  Roar: {requires: '!Stunned & Rage > 5', owns_tags: Raging, steps: {wait: 1}}\n"
    "  Vent: {cost: {Rage: 5}, owns_tags: Raging, steps: [commit, {wait: 1}]}\n"
    "  Bribe: {cost: {Mana: 1000 / (1 + Rage)}, owns_tags: Raging, steps: [commit, {wait: 1}]}\n"
    "  Flinch: {trigger: {tag_added: Stunned}, requires: Rage < 5, owns_tags: Done, steps: {wait: 1}}\n"
    "  Settle: {steps: {apply: Soothe, to: self}}\n"
    "  Light: {steps: {apply: Shine}}\n"
    "  AwaitCalm: {native: Await, uses: Calm, owns_tags: Raging}\n"
    "  AwaitFading: {native: Await, uses: Fading, owns_tags: Raging}\n"
    "  Taunt: {native: Look, uses: Angry}\n"
    "  Prey: {native: Look, uses: Weak}\n"
    "  Tell: {native: Tell}\n";

static player *owner;
static size_t found_on_client;
static const char *told_formula;

static double tide(gas_rule *rule) {
    const gas_actor actor = gas_rule_actor(rule, 0);
    return actor.id ? *(const int32_t *)gas_store_read(rule->world, actor, STORE("Tide")) : 0;
}

static double hoard(gas_rule *rule) {
    return gas_value(rule->world, rule->source, gas_rule_uses(rule, 0)->attribute);
}

static void set_tide(gas_world *in, gas_actor actor, int32_t level) {
    *(int32_t *)gas_store_edit(in, actor, STORE("Tide")) = level;
    assert_ok(
        gas_function_changed(in, (gas_function){handle_of(GAS_KIND_FUNCTION, "Tide")}, actor));
}

/* Both sides walk the hero, and turn its tide. */
static void step(const gas_network_step *step) {
    const gas_time tick = gas_now(step->world) / FRAME;
    if (!gas_actor_exists(step->world, hero)) return;
    gas_set_position(step->world, hero, (gas_vec3){(float)(tick % 50), 0, 0});
    if (tick % 7 == 0) set_tide(step->world, hero, (int32_t)tick);
}

static void finish(gas_activation *act, const gas_task_result *result) {
    (void)result;
    gas_end(act);
}

static void await(gas_activation *act) {
    gas_wait_condition(act, OWNER, gas_uses(act, 0)->condition, finish);
}

static void look(gas_activation *act) {
    const gas_targeting around = {GAS_SHAPE_SPHERE_AT_OWNER, .radius = 100,
                                  .filter = gas_uses(act, 0)->condition};
    if (act->world != world) found_on_client = gas_find_targets(act, &around).count;
    gas_end(act);
}

static void tell(gas_activation *act) {
    gas_formula *formula = gas_formula_create(defs, &(gas_formula_desc){told_formula}, NULL);
    const gas_formula_scope scope = {act->actor, act->actor};
    gas_send_to(act, act->target, TAG("Event.Poke"), gas_evaluate(act->world, formula, &scope));
    gas_formula_destroy(formula);
    gas_end(act);
}

static void define_game(const char *content) {
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Tide", GAS_STATE(int32_t)});
    gas_define_function(defs,
                        &(gas_function_desc){"Tide", tide, .parameters = "actor", .varies = true});
    gas_define_function(defs, &(gas_function_desc){"Hoard", hoard, .uses = "Gold"});
    gas_define_body(
        defs,
        &(gas_body_desc){.name = "Await", .activate = await, .callbacks = GAS_CALLBACKS(finish)});
    gas_define_body(defs, &(gas_body_desc){.name = "Look", .activate = look});
    gas_define_body(defs, &(gas_body_desc){.name = "Tell", .activate = tell});
    start(content);
}

static void begin(weather sky) {
    static const char *const ABILITIES[] = {"Stumble",     "Rend",   "Roar",  "Vent",
                                            "Bribe",       "Settle", "Light", "AwaitCalm",
                                            "AwaitFading", "Taunt",  "Prey"};
    define_game(CONTENT);
    for (size_t i = 0; i < COUNT(ABILITIES); i++)
        grant(hero, ABILITIES[i]);
    place(orc, 0, 4);
    serve(&(gas_server_desc){.step = step});
    owner = add_player(sky, hero, &(gas_client_desc){.step = step});
    play_for(2);
    assert_int_equal(gas_client_connection(owner->client), GAS_JOINED);
}

static void set_rage(gas_actor actor, double rage) {
    assert_ok(gas_set_base(world, actor, ATTRIBUTE("Rage"), rage));
}

/* Until the client has all that the server has done, and has heard nothing. */
static void catch_up(void) {
    const gas_time now = gas_now(world);
    while (gas_client_confirmed_time(owner->client) <= now)
        frame();
    owner->heard_count = 0;
}

/* ---- What the client shows in each frame, against what the server has at each tick ---- */

enum { TICKS = 1024, FRAMES = 70 };

typedef enum timing {
    FORESEEN, /* What the server will have at the client's time. */
    AS_SENT   /* What it had in the last frame that came. */
} timing;

static void assert_follows(const char *attribute, timing when) {
    double served[TICKS] = {0};
    double shown[FRAMES];
    gas_time ticks[FRAMES];
    const gas_time first = gas_now(world) / FRAME + 1;
    for (size_t i = 0; i < FRAMES || gas_now(world) / FRAME < ticks[FRAMES - 1]; i++) {
        frame();
        assert_true(gas_now(world) / FRAME < TICKS);
        served[gas_now(world) / FRAME] = value(hero, attribute);
        if (i >= FRAMES) continue;
        shown[i] = seen(owner, hero, attribute);
        ticks[i] =
            (when == FORESEEN ? gas_now(owner->world) : gas_client_confirmed_time(owner->client)) /
            FRAME;
    }
    assert_true(ticks[FRAMES / 2] >= first);
    for (size_t i = 0; i < FRAMES; i++)
        if (ticks[i] >= first && shown[i] != served[ticks[i]])
            fail_msg("%s is %g at tick %d, and not %g", attribute, shown[i], (int)ticks[i],
                     served[ticks[i]]);
    assert_int_equal(times_heard(owner, GAS_NOTICE_CANCELLED), 0);
}

static void bond_with(gas_actor source) {
    set_rage(source, 40);
    assert_ok(gas_add_tag(world, source, TAG("Raging")));
    for (int i = 0; i < 5; i++)
        apply(source, "Bleed");
    apply_from(source, hero, "Bond");
    catch_up();
}

IN_ALL_WEATHERS(every_input_of_the_clients_own_actor_is_foreseen) {
    begin(sky);
    bond_with(hero);
    apply(hero, "Paced");
    apply(hero, "Slow");
    catch_up();
    assert_follows("OfTarget", FORESEEN);
    assert_follows("OfItsEffects", FORESEEN);
    assert_follows("OfSource", FORESEEN);
    assert_follows("OfSecret", AS_SENT);
}

IN_ALL_WEATHERS(what_a_proxy_carries_is_foreseen_and_the_rest_stays_as_sent) {
    begin(sky);
    bond_with(orc);
    assert_follows("OfSource", FORESEEN);
    assert_follows("OfItsEffects", AS_SENT);
    ask(owner, "Stumble", OWNER);
    assert_near(seen(owner, hero, "Mana"), 104);
    assert_near(seen(owner, hero, "OfSecret"), 40);
    assert_true(seen(owner, hero, "OfItsEffects") > 30);
}

IN_ALL_WEATHERS(what_comes_from_a_hidden_source_stays_as_sent_and_is_foreseen_once_it_shows) {
    begin(sky);
    bond_with(orc);
    assert_ok(gas_server_set_relevant(server, orc, owner->peer, false));
    catch_up();
    assert_follows("OfSource", AS_SENT);
    assert_follows("OfItsEffects", AS_SENT);
    assert_ok(gas_server_set_relevant(server, orc, owner->peer, true));
    catch_up();
    assert_follows("OfSource", FORESEEN);
}

TEST(what_was_captured_of_a_destroyed_source_is_still_used_to_predict) {
    begin(FAIR);
    apply_from(orc, hero, "Legacy");
    assert_ok(gas_actor_destroy(world, orc));
    catch_up();
    ask(owner, "Stumble", OWNER);
    assert_near(seen(owner, hero, "Mana"), 140);
}

TEST(a_client_can_say_that_a_function_has_changed_for_a_proxy) {
    begin(FAIR);
    apply_from(orc, hero, "Tidal");
    catch_up();
    set_tide(owner->world, orc, 3);
    assert_near(seen(owner, hero, "Mana"), 103);
}

IN_ALL_WEATHERS(costs_cooldowns_bounds_and_waits_by_formula_are_predicted) {
    begin(sky);
    assert_int_equal(ask(owner, "Rend", OWNER), 0);
    assert_int_equal(ask(owner, "Rend", OWNER), GAS_REFUSED_COOLDOWN);
    play_for(0.2);
    assert_int_equal(ask(owner, "Rend", OWNER), 0);
    assert_near(seen(owner, hero, "Mana"), 95);
    ask(owner, "AwaitFading", OWNER);
    play_for(1.3);
    assert_true(sees_tag(owner, hero, "Raging"));
    play_for(0.5);
    assert_false(sees_tag(owner, hero, "Raging"));
    assert_near(value(hero, "Mana"), 95);
    assert_near(seen(owner, hero, "Guard"), 21);
    if (!sky.loss) assert_int_equal(times_heard(owner, GAS_NOTICE_CANCELLED), 0);
}

/* ---- Verdicts ---- */

/* Each stumble makes the client test again the conditions that read its speed. */
static void assert_keeps_tag(const char *tag) {
    ask(owner, "Stumble", OWNER);
    for (int i = 0; i < 45; i++) {
        assert_true(sees_tag(owner, hero, tag));
        frame();
    }
}

IN_ALL_WEATHERS(lasting_conditions_on_secrets_keep_the_servers_verdict) {
    begin(sky);
    set_rage(hero, 9);
    apply(hero, "Grudge");
    gas_apply(world, hero, EFFECT("Feud"),
              &(gas_apply_desc){.callers = GAS_CALLERS({TAG("Data.Rage"), 9})}, NULL);
    catch_up();
    assert_keeps_tag("Mark");
    assert_keeps_tag("Done");
}

TEST(a_verdict_that_does_not_hang_on_the_secret_is_predicted) {
    begin(FAIR);
    set_rage(hero, 9);
    apply(hero, "Fury");
    catch_up();
    assert_true(sees_tag(owner, hero, "Raging"));
    ask(owner, "Stumble", OWNER);
    assert_false(sees_tag(owner, hero, "Raging"));
    play_for(1);
    assert_true(sees_tag(owner, hero, "Raging"));
}

IN_ALL_WEATHERS(modifiers_with_secret_conditions_keep_the_servers_verdict) {
    begin(sky);
    set_rage(orc, 9);
    apply(orc, "Bleed");
    apply(orc, "Bleed");
    apply_from(orc, hero, "Edge");
    catch_up();
    assert_near(seen(owner, hero, "Power"), 13);
    ask(owner, "Stumble", OWNER);
    assert_follows("Power", AS_SENT);
}

TEST(an_effect_whose_apply_if_reads_a_secret_waits_for_the_server) {
    begin(FAIR);
    set_rage(hero, 9);
    ask(owner, "Settle", OWNER);
    assert_near(seen(owner, hero, "Health"), 100);
    set_rage(hero, 1);
    play_for(0.5);
    assert_near(seen(owner, hero, "Health"), 101);
}

TEST(the_cue_of_an_effect_whose_active_if_reads_its_source_is_predicted_on_a_proxy) {
    begin(FAIR);
    ask(owner, "Light", orc);
    assert_int_equal(gas_active_cues(owner->world, orc, NULL, 0), 1);
}

/* ---- Abilities ---- */

IN_ALL_WEATHERS(an_ability_that_needs_a_secret_is_predicted_and_the_server_decides) {
    static const char *const ABILITIES[] = {"Roar", "Vent", "Bribe"};
    begin(sky);
    for (size_t i = 0; i < COUNT(ABILITIES); i++) {
        set_rage(hero, 0);
        assert_int_equal(ask(owner, ABILITIES[i], OWNER), 0);
        play_for(0.7);
        assert_false(sees_tag(owner, hero, "Raging") || has(hero, "Raging"));
        set_rage(hero, 99);
        assert_int_equal(ask(owner, ABILITIES[i], OWNER), 0);
        for (int frames = 0; frames < 40; frames++, frame())
            assert_true(sees_tag(owner, hero, "Raging"));
        assert_true(has(hero, "Raging"));
        play_for(1);
    }
    ask(owner, "Stumble", OWNER);
    assert_int_equal(ask(owner, "Roar", OWNER), GAS_REFUSED_MISSING_TAGS);
}

TEST(a_trigger_that_requires_a_secret_waits_for_the_server) {
    begin(FAIR);
    grant(hero, "Flinch");
    catch_up();
    ask(owner, "Stumble", OWNER);
    assert_false(sees_tag(owner, hero, "Done"));
    play_for(0.4);
    assert_true(sees_tag(owner, hero, "Done"));
}

TEST(a_filter_passes_on_a_client_whom_it_cannot_test) {
    begin(FAIR);
    ask(owner, "Taunt", OWNER);
    assert_int_equal(found_on_client, 1);
    ask(owner, "Prey", OWNER);
    assert_int_equal(found_on_client, 0);
}

IN_ALL_WEATHERS(a_wait_for_a_secret_ends_when_the_server_says) {
    begin(sky);
    set_rage(hero, 9);
    ask(owner, "AwaitCalm", OWNER);
    assert_keeps_tag("Raging");
    set_rage(hero, 1);
    catch_up();
    assert_false(sees_tag(owner, hero, "Raging"));
}

/* ---- Explanations, the game's own code, and recordings ---- */

TEST(an_explanation_on_a_client_gives_no_value_for_what_it_lacks) {
    char text[512];
    begin(FAIR);
    bond_with(orc);
    gas_explain_text(owner->world, hero, ATTRIBUTE("OfSecret"), NULL, text, sizeof text);
    assert_contains(text, "add 40 from Bond");
    assert_contains(text, "source.Rage unknown + target.Rage unknown is known only to the server");
    gas_explain_text(owner->world, orc, ATTRIBUTE("Guard"), NULL, text, sizeof text);
    assert_contains(text, "Power 10 + Gold unknown");
}

static double heard_of(const player *who, const char *formula) {
    told_formula = formula;
    assert_int_equal(activate(hero, "Tell", orc), 0);
    play_for(0.3);
    for (size_t i = who->heard_count; i--;)
        if (who->heard[i].kind == GAS_NOTICE_EVENT) return who->heard[i].amount;
    return NAN;
}

TEST(an_event_is_as_secret_as_the_formulas_that_its_sender_has_worked_out) {
    begin(FAIR);
    const player *other = join(FAIR, orc);
    apply(hero, "Bleed");
    assert_near(heard_of(other, "Gold"), 0);
    assert_near(heard_of(other, "Hoard"), 0);
    assert_near(heard_of(other, "stacks(Bleed)"), 0);
    assert_near(heard_of(other, "Power"), 10);
}

TEST(a_servers_recording_tells_again_of_each_function_that_changed) {
    begin(FAIR);
    apply(hero, "Tidal");
    assert_ok(gas_start_recording(world, NULL));
    const double before = value(hero, "Mana");
    play_for(0.5);
    assert_true(value(hero, "Mana") > before);

    gas_blob bytes;
    assert_ok(gas_save_recording(world, &bytes));
    gas_world *viewer = another_world(NULL);
    gas_replay *replay = gas_replay_open(viewer, bytes.data, bytes.size, NULL);
    while (!gas_replay_has_ended(replay))
        assert_ok(gas_replay_step(replay));
    assert_ok(gas_world_compare(viewer, world));
    gas_replay_close(replay);
    gas_blob_free(&bytes);
}

TEST(a_formula_still_sees_a_local_runs_tags_after_a_correction) {
    start("tags: Aiming\n"
          "attribute_sets: {Stats: {Mana: 100, Speed: 5}}\n"
          "effects: {Stride: {duration: infinite, active_if: 'count(Aiming) < 2',\n"
          "                   modifiers: {attribute: Speed, add: 1, if_target: '!Aiming'}}}\n"
          "abilities: {Aim: {execution: local_only, owns_tags: Aiming, steps: {wait: 9}}}\n");
    grant(hero, "Aim");
    apply(hero, "Stride");
    serve(NULL);
    player *me = join(FAIR, hero);
    assert_int_equal(ask(me, "Aim", OWNER), 0);
    gas_set_base(world, hero, ATTRIBUTE("Mana"), 50);
    play_for(1);
    assert_true(seen(me, hero, "Mana") == 50 && seen(me, hero, "Speed") == 5);
}
