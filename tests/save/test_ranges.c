#include "folder.h"

#include "saving.h"

typedef struct gun {
    int32_t ammo;
    uint8_t mode;
    float heat[2];
    double spread;
    gas_time reload;
    double anything;
} gun;

static const gas_field FIELDS[] = {
    GAS_FIELD_WITHIN(gun, ammo, INT, 0, 30),
    GAS_FIELD_WITHIN(gun, mode, UINT, 0, 2),
    {"heat", GAS_FIELD_FLOAT, .offset = offsetof(gun, heat), sizeof(float), 2, 0, 1},
    GAS_FIELD_WITHIN(gun, spread, FLOAT, -1, 1),
    GAS_FIELD_WITHIN(gun, reload, TIME, 0, GAS_SECOND),
    GAS_FIELD(gun, anything, FLOAT)};
static const gas_state_desc GUN = {sizeof(gun), {FIELDS, COUNT(FIELDS), 0}, NULL};

static void jam(gas_activation *act) {
    ((gun *)act->state)->ammo = -1;
}

static void start_game(void) {
    open_defs(&(gas_defs_desc){.context = GUN});
    gas_define_store(defs, &(gas_store_desc){"Gun", GUN});
    gas_define_ability(defs, &(gas_ability_desc){"Jam", .state = GUN, .activate = jam});
    start("effects: {Mark: {duration: infinite}}");
}

static gun *gun_of(gas_actor actor) {
    return gas_store_edit(world, actor, STORE("Gun"));
}

TEST(a_number_that_a_load_would_refuse_fails_the_save_by_name_and_the_old_file_stays) {
    static const struct {
        gun value;
        const char *words;
    } CASES[] = {{{.ammo = 31},
                  "actor 1: store 'Gun': field 'state.ammo' is 31, outside its range of 0 to 30"},
                 {{.mode = 3}, "field 'state.mode' is 3"},
                 {{.heat = {0, 1.5F}}, "field 'state.heat' is 1.5"},
                 {{.spread = NAN}, "field 'state.spread' is NaN"},
                 {{.reload = GAS_FOREVER}, "field 'state.reload' is -1"}};
    enter_folder();
    start_game();
    assert_ok(gas_save_to_path(world, "slot"));
    for (size_t i = 0; i < COUNT(CASES); i++) {
        *gun_of(hero) = CASES[i].value;
        assert_rejected(gas_save_to_path(world, "slot"), GAS_ERROR_BAD_NUMBER, CASES[i].words);
        assert_rejected(gas_save_actor(world, hero, new_blob()), GAS_ERROR_BAD_NUMBER,
                        CASES[i].words);
        assert_ok(gas_save_actor(world, orc, new_blob()));
        assert_ok(gas_load_from_path(world, "slot", NULL));
    }
}

TEST(the_ends_of_a_range_and_anything_in_a_field_with_none_are_saved_and_loaded) {
    start_game();
    *gun_of(hero) = (gun){30, 2, {0, 1}, -1, GAS_SECOND, NAN};
    gas_world *other = another_world(NULL);
    assert_ok(load(other, save_of(world)));
    assert_ok(gas_world_compare(world, other));
}

TEST(the_state_of_an_ability_and_the_data_of_a_context_are_checked_too) {
    start_game();
    activate(hero, "Jam", hero);
    assert_rejected(gas_save_world(world, new_blob()), GAS_ERROR_BAD_NUMBER,
                    "ability 'Jam': field 'state.ammo' is -1");
    gas_actor_destroy(world, hero);
    const gas_context context = {.data = &(gun){.mode = 9}};
    assert_ok(gas_apply(world, orc, EFFECT("Mark"), &(gas_apply_desc){.context = &context}, NULL));
    assert_rejected(gas_save_world(world, new_blob()), GAS_ERROR_BAD_NUMBER,
                    "actor 2: effect 'Mark': field 'state.mode' is 9");
}

GAS_DECLARE_STATE(larger_gun, GAS_MEMBER_WITHIN(int32_t, ammo, 0, 40));

TEST(a_hot_reload_goes_by_the_ranges_of_the_new_definitions) {
    start_game();
    gun_of(hero)->ammo = 31;
    gas_world *running_world = world;
    const gas_defs *older = defs;
    open_defs(NULL);
    gas_define_store(defs, &(gas_store_desc){"Gun", GAS_STATE_OF(larger_gun)});
    start("");
    assert_ok(gas_reload(running_world, defs, NULL));
    assert_int_equal(((const larger_gun *)gas_store_read(running_world, hero, STORE("Gun")))->ammo,
                     31);
    /* The world outlives the newer definitions. */
    assert_ok(gas_reload(running_world, older, &(gas_load_desc){.drop_unknown = true}));
}

TEST(clocks_at_their_limits_are_saved_and_loaded) {
    start_game();
    gas_set_rate(world, hero, GAS_MAX_RATE);
    gas_hold(world, orc, GAS_TIME_MAX);
    for (int half = 0; half < 2; half++) {
        assert_ok(gas_advance(world, GAS_TIME_MAX / 2));
        gas_apply(world, hero, EFFECT("Mark"), &(gas_apply_desc){.duration = GAS_TIME_MAX}, NULL);
        gas_set_rate(world, hero, half ? 1 : GAS_MAX_RATE - 1);
        gas_hold(world, orc, GAS_TIME_MAX);
        assert_ok(load(another_world(NULL), save_of(world)));
    }
}

typedef struct potion {
    gas_effect cures;
} potion;

TEST(a_failed_look_up_that_a_store_holds_does_not_load_as_all) {
    open_defs(NULL);
    gas_define_store(
        defs,
        &(gas_store_desc){"Potion", GAS_STATE_WITH(potion, GAS_FIELD(potion, cures, DEFINITION))});
    start("effects: {Poison: {duration: 5}}");
    potion *held = gas_store_edit(world, hero, STORE("Potion"));
    held->cures = gas_find_effect(defs, "Poisson", NULL);
    gas_world *loaded = another_world(NULL);
    assert_ok(load(loaded, save_of(world)));
    const potion *kept = gas_store_read(loaded, hero, STORE("Potion"));
    assert_int_equal(kept->cures.id, GAS_NOT_FOUND);
    assert_ok(gas_world_compare(world, loaded));
}
