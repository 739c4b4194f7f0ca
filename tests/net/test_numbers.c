/* Modified numbers, charges and echoes on a client. */
#include "match.h"

static const char CONTENT[] =
    "tags: [Spell]\n"
    "attribute_sets: {Stats: {Mana: 100, Gold: 0, Rage: {base: 7, audience: server}}}\n"
    "effects:\n"
    "  Thrift: {duration: infinite, modifiers: [{number: cost, if_spec: Spell, multiply: 0.5},\n"
    "                                           {number: recharge_rate, add: 1}]}\n"
    "  Twice: {duration: infinite, triggers: {kind: activated, tags: Spell, steps: [echo, end]}}\n"
    "  Boost: {duration: infinite, spends_stacks: 1, modifiers: {number: coins, add: 10}}\n"
    "  Wrath: {duration: infinite, spends_stacks: 1, modifiers: {number: fury, add: target.Rage}}\n"
    "  Deep: {duration: infinite, modifiers: {number: charges, add: 2}}\n"
    "  Toll: {duration: infinite, period: 0.5, modifiers: {attribute: Gold, add: 'snapshot(charges(target, Mint))'}}\n"
    "  Earn: {modifiers: {attribute: Gold, add: 1}}\n"
    "abilities:\n"
    "  Mint:\n"
    "    tags: Spell\n"
    "    cost: {Mana: 20}\n"
    "    charges: {count: 2, recharge: 20}\n"
    "    numbers: {coins: spent(Mana)}\n"
    "    steps: [{wait: 0.3}, {repeat: coins, steps: {apply: Earn, to: self}}]\n";

static double fury_on_server;
static double fury_on_client;

static void read_fury(gas_activation *act, const gas_task_result *result) {
    (void)result;
    *(act->world == world ? &fury_on_server : &fury_on_client) = gas_number(act, 0);
}

static void seethe(gas_activation *act) {
    gas_wait_delay(act, GAS_SECOND, read_fury);
}

static player *begin(weather sky) {
    open_defs(NULL);
    gas_define_ability(
        defs,
        &(gas_ability_desc){"Seethe", .activate = seethe, .callbacks = GAS_CALLBACKS(read_fury),
                            .named_numbers = GAS_NAMED_NUMBERS({"fury", GAS_VALUE(1)})});
    start(CONTENT);
    grant(hero, "Mint");
    grant(hero, "Seethe");
    apply(hero, "Thrift");
    apply(hero, "Twice");
    apply(hero, "Boost");
    serve(NULL);
    player *me = add_player(sky, hero, &(gas_client_desc){.margin = sky.loss ? GAS_SECOND / 8 : 0});
    play_for(3);
    told(me, 0);
    return me;
}

IN_ALL_WEATHERS(modified_numbers_charges_and_echoes_are_predicted) {
    player *me = begin(sky);
    assert_int_equal(ask(me, "Mint", OWNER), 0);
    const gas_charges charges = gas_charges_of(me->world, hero, ABILITY("Mint"));
    assert_true(seen(me, hero, "Mana") == 90 && charges.left == 1 &&
                charges.next == 10 * GAS_SECOND);
    play_for(1);
    assert_int_equal(ask(me, "Mint", OWNER), 0);
    play_for(1);
    assert_int_equal(ask(me, "Mint", OWNER), GAS_REFUSED_COST);
    play_for(1);
    assert_near(value(hero, "Gold"), 2 * 20 + 10);
    assert_agrees(me);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
}

TEST(what_a_run_has_taken_of_a_secret_stays_on_the_server) {
    player *me = begin(FAIR);
    apply(hero, "Wrath");
    activate(hero, "Seethe", OWNER);
    play_for(0.5);
    assert_int_equal(gas_running(me->world, hero, ABILITY("Seethe")), 1);
    play_for(1);
    assert_true(fury_on_server == 8 && fury_on_client == 1);
}

TEST(an_owner_has_what_anothers_effect_has_read_of_its_charges) {
    player *me = begin(FAIR);
    apply_from(orc, hero, "Toll");
    apply(hero, "Deep");
    assert_ok(gas_add_charges(world, hero, ABILITY("Mint"), -1));
    for (int i = 0; i < 120; i++) {
        frame();
        assert_true(fmod(seen(me, hero, "Gold"), 2) == 0);
    }
    assert_true(seen(me, hero, "Gold") >= 8);
}
