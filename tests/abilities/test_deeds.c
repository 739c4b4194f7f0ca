/* What a run's C code does in the run's name: hits, searches, spawning, and remembering actors. */
#include "../support/stage.h"

#define GAME                                                                                       \
    "stock: rpg\ntags: Spell\n"                                                                    \
    "abilities: {A: {native: Code, tags: Spell}}\n"

static gas_actor imp;

static void cast(void (*function)(gas_activation *), const char *content) {
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){"Code", .activate = function});
    start(content);
    imp = spawn(world, 3);
    const gas_actor all[] = {hero, orc, imp};
    for (size_t i = 0; i < COUNT(all); i++) {
        if (gas_defs_has(defs, GAS_KIND_ATTRIBUTE_SET, "Combat"))
            gas_add_attributes(world, all[i], SET("Combat"));
        place(all[i], (float)i, 0);
    }
    gas_grant(world, hero, ABILITY("A"), &(gas_grant_desc){.level = 3});
    activate(hero, "A", orc);
}

static void hurt_and_mend(gas_activation *act) {
    note("%g", gas_damage(act, act->target, 10, TAG("Damage.True")));
    note("%g", gas_damage(act, act->target, 10, (gas_tag){0}));
    note("%g", gas_heal(act, act->target, 500, (gas_tag){0}));
    gas_actor_destroy(act->world, imp);
    note("%g", gas_damage(act, imp, 10, (gas_tag){0}));
}

TEST(a_hit_has_its_type_and_the_runs_tags_and_level_and_gives_what_it_dealt) {
    cast(
        hurt_and_mend, GAME
        "rules: {Boost: {stage: bonus, if: Spell & Damage.True, steps: {set: event.amount, to: event.amount * event.level}}}");
    assert_notes("30 10 40 0");
    assert_int_equal(errors, 0);
}

static void hurt(gas_activation *act) {
    gas_damage(act, act->target, 10, (gas_tag){0});
}

TEST(a_hit_in_a_game_with_no_damage_says_what_is_missing) {
    cast(hurt, "abilities: {A: {native: Code}}");
    assert_contains(last_error.message, "no attribute, or more than one, `damages` a pool");
}

static void sweep(gas_activation *act) {
    gas_search near = {
        {GAS_SHAPE_SPHERE, 9}, gas_placement_of(act->world, hero), .except = &hero, 1};
    note("%zu", gas_retarget(act, &near));
    assert_true(act->target.id == orc.id && gas_targets_of(act).items[1].actor.id == imp.id);
    assert_true(gas_remember(act, orc) && !gas_remember(act, orc) && !gas_remember(act, OWNER));
    note("%zu", gas_retarget(act, &near));
    assert_true(act->target.id == imp.id && gas_remember(act, imp));
    note("%zu", gas_retarget(act, &near));
    assert_true(!act->target.id && gas_remembered(act).items[1].id == imp.id);
    assert_ok(gas_forget(act));
    note("%zu", gas_retarget(act, &near));
}

TEST(a_search_sets_the_targets_and_passes_over_those_that_are_remembered) {
    cast(sweep, GAME);
    assert_notes("2 1 0 2");
}

static void note_new(gas_activation *act) {
    note("%d", gas_remember(act, act->target));
    gas_echo(act->world, act->run, 1);
    gas_end(act);
}

TEST(an_echo_remembers_nobody) {
    cast(note_new, GAME);
    assert_notes("1 1");
}

static void launch(gas_activation *act) {
    gas_launch(act, (gas_template){handle_of(GAS_KIND_TEMPLATE, "Dart")},
               &(gas_move_desc){.speed = 10, .target = act->target});
}

TEST(what_is_launched_is_the_owners_and_has_the_runs_level) {
    cast(
        launch, GAME
        "templates: {Dart: {touch: {radius: 0.1, max: 1}, triggers: {kind: touch, steps: {damage: level, to: event.target}}}}");
    advance(1);
    assert_true(value(orc, "Health") == 97 && value(hero, "Health") == 100);
}

static void heard(gas_activation *act, const gas_task_result *hit) {
    (void)act;
    note("%s=%g", hit->continuation_name, hit->value);
}

static void watch_hits(gas_activation *act) {
    for (gas_hit_role role = GAS_DAMAGED; role <= GAS_DIED; role++)
        gas_continue_at(act, gas_wait_hit(act, OWNER, role, NULL), role);
}

TEST(a_wait_for_hits_hears_its_role_and_no_secondary_hit_but_one_that_kills) {
    static const gas_callback FIVE[] = {heard, heard, heard, heard, heard};
    open_defs(NULL);
    gas_define_body(defs, &(gas_body_desc){"Code", .activate = watch_hits,
                                           .callbacks = {"damaged, dealt, healed, healing, died",
                                                         GAS_ARRAY(FIVE)}});
    start(GAME);
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
    activate(hero, "A", orc);
    assert_ok(gas_deal_hit(world, hero, &(gas_hit_desc){.amount = 5, orc}, NULL));
    assert_ok(gas_deal_hit(world, orc, &(gas_hit_desc){.amount = 6, hero}, NULL));
    assert_ok(gas_deal_hit(world, hero, &(gas_hit_desc){ATTRIBUTE("Health"), 2, orc}, NULL));
    assert_ok(gas_deal_hit(world, orc, &(gas_hit_desc){ATTRIBUTE("Health"), 3, hero}, NULL));
    assert_notes("damaged=5 dealt=6 healed=2 healing=3");
    assert_ok(
        gas_deal_hit(world, hero, &(gas_hit_desc){.amount = 7, orc, .secondary = true}, NULL));
    assert_ok(
        gas_deal_hit(world, hero, &(gas_hit_desc){.amount = 500, orc, .secondary = true}, NULL));
    assert_notes("died=90");
}

TEST(a_power_is_the_formulas_and_is_always_finite) {
    assert_true(gas_pow(0.5, 3) == 0.125 && gas_pow(9, -0.5) == 1.0 / 3);
    assert_true(gas_pow(-8, 0.3) == 0 && gas_pow(NAN, 2) == 0 && isfinite(gas_pow(10, 400)));
}
