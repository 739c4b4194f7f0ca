/* Hits in a network game: what is predicted, and who learns what. */
#include "match.h"

static const char CONTENT[] =
    "stock: combat\n"
    "attribute_sets: {Hidden: {Cunning: {base: 70, audience: server}}}\n"
    "effects:\n"
    "  Barrier: {duration: 9, modifiers: {attribute: Shield, add: 30}}\n"
    "  Secret: {duration: 9, on_incoming: {stage: last_stand, steps: {set: event.amount, to: Cunning}}}\n"
    "  Stagger: {duration: 9, variables: {owed: 0}, on_incoming: {stage: defer, steps: [\n"
    "    {set: owed, to: owed + event.amount / 2}, {set: event.amount, to: event.amount / 2}]}}\n"
    "abilities:\n"
    "  Strike: {steps: {damage: 40, then: {change: Power, by: 1, of: self}}}\n"
    "  Flail: {steps: [{apply: Barrier, to: self}, {damage: 80, to: self}]}\n";

static player *begin(weather sky) {
    start(CONTENT);
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
    grant(hero, "Strike");
    grant(hero, "Flail");
    apply(hero, "Stagger");
    serve(NULL);
    return join(sky, hero);
}

static const gas_notice *last_heard(const player *me, gas_notice_kind kind) {
    for (size_t i = me->heard_count; i--;)
        if (me->heard[i].kind == kind) return &me->heard[i];
    fail_msg("no %s was heard", gas_notice_kind_name(kind));
    return NULL;
}

IN_ALL_WEATHERS(a_hit_on_ones_own_actor_is_predicted_through_its_interceptors_and_pools) {
    player *me = begin(sky);
    ask(me, "Flail", hero);
    assert_true(seen(me, hero, "Health") == 90 && seen(me, hero, "Shield") == 0);
    play_for(2);
    assert_int_equal(times_heard(me, GAS_NOTICE_HIT), 1);
    assert_int_equal(times_heard(me, GAS_NOTICE_CANCELLED), 0);
    assert_agrees(me);
}

TEST(the_attacker_is_told_what_it_has_dealt_and_not_what_a_secret_made_of_it) {
    player *me = begin(FAIR);
    gas_add_attributes(world, orc, SET("Hidden"));
    apply(orc, "Secret");
    gas_set_base(world, orc, ATTRIBUTE("Health"), 25);
    ask(me, "Strike", orc);
    assert_true(seen(me, hero, "Power") == 11);
    play_for(1);
    const gas_notice *hit = last_heard(me, GAS_NOTICE_HIT);
    assert_true(hit->amount == 25 && hit->reason == GAS_HIT_KILLED && hit->source.id == hero.id);
    assert_true(last_heard(me, GAS_NOTICE_EXECUTED)->amount == -25);
    assert_true(sees_tag(me, orc, "State.Dead"));
}
