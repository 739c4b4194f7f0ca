/* An ability's range, targets and sight, and the standing rules of targets. */
#include "../actions/actions.h"

#define A(keys) "abilities: {A: {cost: {Mana: 1}, " keys "}}\n"
#define NOBODY ((gas_actor){0})

static gas_actor friend;
static gas_actor crate;

static void begin(const char *content) {
    defs = NULL;
    open_game();
    start(content);
    friend = spawn(world, 3);
    crate = spawn(world, 4);
    const gas_actor all[] = {hero, orc, friend, crate};
    const uint32_t teams[] = {1, 2, 1, 0};
    for (size_t i = 0; i < COUNT(all); i++) {
        gas_set_team(world, all[i], (gas_team){teams[i]});
        place(all[i], (float)i, 0);
    }
    grant(hero, "A");
}

/* A check agrees with the activation, and a refusal changes nothing. */
static uint32_t try_with(gas_activate_desc desc) {
    gas_check check;
    gas_attempt attempt;
    const uint64_t before = gas_world_hash(world);
    assert_ok(gas_check_activation(world, gas_find_spec(world, hero, ABILITY("A")), &desc, &check));
    gas_activate(world, hero, ABILITY("A"), &desc, &attempt);
    assert_int_equal(check.refusals, attempt.refusals);
    assert_true(!attempt.refusals || gas_world_hash(world) == before);
    return attempt.refusals;
}

static uint32_t try_on(gas_actor target) {
    return try_with((gas_activate_desc){target});
}

static uint32_t try_at(float x) {
    const gas_target point = {.kind = GAS_TARGET_LOCATION, .point = {x, 0, 0}};
    return try_with((gas_activate_desc){.targets = {&point, 1}});
}

static const char *why_not(gas_actor target) {
    static char text[400];
    gas_explain_activation(world, gas_find_spec(world, hero, ABILITY("A")),
                           &(gas_activate_desc){target}, text, sizeof text);
    return text;
}

TEST(each_word_of_targets_allows_what_it_says) {
    /* For the owner, an enemy, an ally, a neutral, a point and nothing. */
    static const char *const ROWS[][2] = {{GAME A("targets: enemies"), "w.wwwn"},
                                          {GAME A("targets: allies"), ".w.wwn"},
                                          {GAME A("targets: [self, neutrals]"), ".ww.wn"},
                                          {GAME A("targets: anyone"), "....wn"},
                                          {GAME A("targets: points"), ".....n"},
                                          {GAME A("targets: [enemies, points]"), "w.ww.n"},
                                          {GAME A("targets: [enemies, nothing]"), "w.www."},
                                          {GAME A("targets: nothing"), "wwwww."},
                                          {GAME A("range: 9"), ".....n"},
                                          {GAME A("needs_sight: true"), ".....n"},
                                          {GAME A("tags: Spell.Fire"), "......"}};
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        begin(ROWS[i][0]);
        const uint32_t got[] = {try_on(hero),  try_on(orc), try_on(friend),
                                try_on(crate), try_at(1),   try_on(NOBODY)};
        for (size_t k = 0; k < COUNT(got); k++) {
            const char wanted = ROWS[i][1][k];
            assert_int_equal(got[k], (wanted == 'w') * GAS_REFUSED_WRONG_TARGET +
                                         (wanted == 'n') * GAS_REFUSED_NO_TARGET);
        }
    }
}

TEST(a_refusal_gives_every_reason_with_its_figures) {
    begin(GAME A("range: 1.5, targets: enemies, needs_sight: true"));
    assert_ok(gas_add_wall(world, NOBODY, &(gas_wall){{1.5F, 0, -1}, {1.5F, 0, 1}}));
    assert_int_equal(try_on(orc), 0);
    assert_int_equal(try_on(friend),
                     GAS_REFUSED_WRONG_TARGET | GAS_REFUSED_RANGE | GAS_REFUSED_SIGHT);
    assert_string_equal(why_not(friend),
                        "wrong_target: the target is an ally, and its `targets` are enemies\n"
                        "range: the target is 2 away, and its range is 1.5\n"
                        "sight: the owner cannot see the target\n");
    assert_contains(why_not(NOBODY), "no_target: it needs a target");
    const gas_target both[] = {{orc}, {crate}};
    gas_check check;
    gas_check_activation(world, gas_find_spec(world, hero, ABILITY("A")),
                         &(gas_activate_desc){.targets = {both, 2}}, &check);
    assert_true(check.target.id == crate.id && check.distance == 3 && check.range == 1.5);
    assert_int_equal(check.unsteady, GAS_REFUSED_RANGE | GAS_REFUSED_SIGHT);
}

TEST(range_is_a_number_that_formulas_read_and_effects_modify) {
    begin(GAME A(
        "range: Power / 10, numbers: {half: range / 2}, steps: {say: half, n: half}") "effects: {Reach: {duration: 1, modifiers: {number: range, add: 2}}}");
    assert_true(!try_on(orc) && !try_at(1) && try_at(1.01F) && try_on(crate) == GAS_REFUSED_RANGE);
    apply(hero, "Reach");
    assert_int_equal(try_on(crate), 0);
    assert_notes("half=0.5 half=0.5 half=1.5");
}

TEST(odd_ranges_and_places_have_defined_results) {
    begin(GAME A("range: 1 / Zero"));
    assert_int_equal(try_on(orc), GAS_REFUSED_RANGE);
    assert_contains(why_not(orc), "no finite answer");
    begin(GAME A("range: 0, needs_sight: true"));
    assert_true(!try_on(hero) && !try_at(0) && try_on(orc) && try_at(3e38F) == GAS_REFUSED_RANGE);
    assert_int_equal(try_on(spawn(world, 0)), GAS_REFUSED_RANGE | GAS_REFUSED_SIGHT);
    hero = spawn(world, 0);
    grant(hero, "A");
    assert_int_equal(try_on(spawn(world, 0)), 0);
    assert_contains(why_not(orc), "only one of");
}

TEST(with_no_target_it_takes_the_aim) {
    begin(GAME A("input: fire, range: 2, targets: enemies, steps: {change: Health, by: -1}"));
    gas_set_aim(world, hero, &(gas_target){.kind = GAS_TARGET_LOCATION});
    assert_int_equal(try_on(NOBODY), GAS_REFUSED_NO_TARGET);
    gas_set_aim(world, hero, &(gas_target){orc, GAS_TARGET_HIT});
    press(hero, "fire");
    assert_ok(gas_activate_once(world, hero, ABILITY("A"), 1, NULL, NULL));
    assert_near(value(orc, "Health"), 98);
    assert_int_equal(try_on(friend), GAS_REFUSED_WRONG_TARGET);
    gas_actor_destroy(world, orc);
    assert_int_equal(try_on(NOBODY), GAS_REFUSED_NO_TARGET);

    begin(GAME A("targets: [enemies, nothing]"));
    gas_set_aim(world, hero, &(gas_target){friend});
    assert_int_equal(try_on(NOBODY), 0);
}

TEST(the_dead_are_targets_only_if_it_says_so) {
    static const char *const ROWS[] = {GAME "stock: combat\n" A("targets: enemies"),
                                       GAME "stock: combat\n" A("targets: [enemies, dead]")};
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        begin(ROWS[i]);
        gas_add_attributes(world, orc, SET("Combat"));
        gas_deal_hit(world, orc, &(gas_hit_desc){ATTRIBUTE("Damage"), .amount = 999}, NULL);
        assert_int_equal(try_on(orc), i ? 0 : GAS_REFUSED_WRONG_TARGET);
    }
}

TEST(a_rule_holds_for_the_abilities_that_it_names_and_not_for_an_events_instigator) {
    begin(
        GAME
        "abilities: {A: {}, Flare: {tags: Spell.Fire},\n"
        "  Answer: {trigger: {event: Event.Hit}, steps: {say: answered}}}\n"
        "target_rules: {Mist: {abilities: '!Spell.Fire', if: State.Wet, requires: distance < 1}}");
    assert_int_equal(try_on(orc), 0);
    gas_add_tag(world, orc, TAG("State.Wet"));
    assert_int_equal(try_on(orc), GAS_REFUSED_WRONG_TARGET);
    assert_string_equal(why_not(orc), "wrong_target: rule 'Mist' requires distance 1 < 1\n");
    assert_true(!activate(hero, "Flare", orc) && !try_on(NOBODY));
    grant(hero, "Answer");
    hit(hero, orc, 1);
    assert_notes("answered");
}

TEST(a_redirect_goes_only_to_one_whom_it_may_pick_and_comes_before_the_checks) {
    begin(GAME A(
        "range: 2, targets: [enemies, neutrals], steps: {change: Health, by: -1}") "effects: {Covered: {duration: 9}}\n"
                                                                                   "target_rules: {Cover: {redirect: 'source_of(target, Covered)'}, Calm: '!State.Calm'}");
    apply_from(orc, crate, "Covered");
    assert_true(!try_on(crate) && value(orc, "Health") == 99);
    gas_add_tag(world, orc, TAG("State.Calm"));
    assert_int_equal(try_on(crate), GAS_REFUSED_RANGE);
    gas_remove_tag(world, orc, TAG("State.Calm"));
    apply_from(friend, orc, "Covered");
    assert_true(!try_on(orc) && value(orc, "Health") == 98 && value(friend, "Health") == 100);
}

#define TAUNT                                                                                      \
    "effects: {Taunt: {duration: 9}}\n"                                                            \
    "target_rules: {Taunt: {redirect: 'source_of(source, Taunt)'}}"

TEST(a_list_of_targets_is_no_way_round_a_taunt) {
    begin(GAME A("targets: [anyone, points], steps: {change: Health, by: -1}") TAUNT);
    apply_from(orc, hero, "Taunt");
    const gas_target lists[][2] = {{{orc}, {friend}}, {{.kind = GAS_TARGET_LOCATION}, {friend}}};
    for (size_t i = 0; i < COUNT(lists); i++)
        assert_ok(gas_activate(world, hero, ABILITY("A"),
                               &(gas_activate_desc){.targets = {lists[i], 2}}, NULL));
    assert_true(value(orc, "Health") == 98 && value(friend, "Health") == 100);
}

TEST(where_an_interceptor_redirects_it_is_checked_again) {
    begin(GAME A(
        "range: 2") "effects: {Lure: {duration: 9, on_activation: {steps: {redirect: source}}}}");
    apply_from(crate, hero, "Lure");
    assert_int_equal(activate(hero, "A", orc), GAS_REFUSED_RANGE);
    assert_near(value(hero, "Mana"), 50);
}

static void count_found(gas_activation *act) {
    const gas_targeting aim = {GAS_SHAPE_AIM};
    const gas_targeting area = {GAS_SHAPE_SPHERE_AT_OWNER, .radius = 1};
    note("%zu %zu", gas_find_targets(act, &aim).count, gas_find_targets(act, &area).count);
    gas_end(act);
}

TEST(a_run_cannot_pick_by_its_aim_whom_a_rule_forbids_but_its_areas_still_find_them) {
    open_game();
    gas_define_ability(defs, &(gas_ability_desc){"A", .activate = count_found});
    assert_ok(gas_define_target_rule(defs, &(gas_target_rule_desc){"Mist", "!State.Wet"}));
    start(GAME);
    place(hero, 0, 0);
    place(orc, 1, 0);
    gas_set_aim(world, hero, &(gas_target){orc});
    activate(hero, "A", NOBODY);
    gas_add_tag(world, orc, TAG("State.Wet"));
    activate(hero, "A", NOBODY);
    assert_notes("1 1 0 1");
}

TEST(bad_content_is_refused) {
    static const char *const ROWS[][2] = {
        {GAME A("targets: enemys"), "'enemys' is not one of enemies"},
        {GAME A("targets: dead"), "say whose dead"},
        {GAME A("range: -1"), "negative"},
        {GAME A("range: range + 1"), "from itself"},
        {GAME A("range: 1, numbers: {Range: 2}"), "has that name"},
        {GAME A("until: distance > range"), "range"},
        {GAME "target_rules: {R: {if: State.Wet}}", "needs `requires` or `redirect`"},
        {GAME "target_rules: {R: {redirect: Health}}", "actor"}};
    for (size_t i = 0; i < COUNT(ROWS); i++) {
        open_defs(NULL);
        gas_read_content(defs, ROWS[i][0], strlen(ROWS[i][0]), "test.yaml", NULL, NULL);
        assert_contains(problems.text, ROWS[i][1]);
    }
}
