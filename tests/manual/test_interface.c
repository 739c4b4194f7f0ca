#include "manual.h"

static void draw_panel(const char *icon, const char *title, const char *text) {
    note("%s|%s|%s", icon, title, text);
}

static void draw_bar(const char *title, double share) {
    note("%s %g", title, share);
}

static void warn(const char *message) {
    note("%s", message);
}

#include "interface-1.inc"
#include "interface-2.inc"
#include "interface-3.inc"
#include "interface-4.inc"

static void start_page(void) {
    load_block("interface-1.yaml");
    start("");
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
    gas_set_base(world, hero, ATTRIBUTE("Power"), 10);
}

TEST(the_tooltip_the_cast_bar_and_the_buff_are_drawn) {
    start_page();
    draw_tooltip(world, hero, ABILITY("Fireball"));
    assert_contains(take_notes(), "icons/fireball.png|Fireball|Deals 40 damage, and burns for 6 s. "
                                  "Costs 5% of your health.");
    activate(hero, "Fireball", orc);
    advance(0.5);
    draw_unit_frame(world, hero);
    assert_contains(take_notes(), "Fireball 0.25");
    advance(2);
    draw_unit_frame(world, orc);
    assert_contains(take_notes(), "icons/burn.png|Burning|Takes 2 damage every 2 s. 5.5 s left.");
}

TEST(a_faulty_translation_gives_way_to_the_description) {
    start_page();
    char text[100];
    describe_in_german(world, hero, ABILITY("Fireball"), "Verursacht {damage:1}", text,
                       sizeof text);
    assert_string_equal(text, "Verursacht 40,0");
    describe_in_german(world, hero, ABILITY("Fireball"), "Verursacht {schaden}", text, sizeof text);
    assert_contains(take_notes(), "ability 'Fireball', translation, character 13: ");
    assert_contains(text, "Deals 40 damage");
}

TEST(a_kill_that_needs_a_critical_is_not_sure) {
    start_page();
    gas_set_base(world, hero, ATTRIBUTE("CritChance"), 0.5);
    assert_false(is_sure_to_kill(world, orc, &(gas_hit_desc){ATTRIBUTE("Damage"), 90, hero}));
    assert_true(is_sure_to_kill(world, orc, &(gas_hit_desc){ATTRIBUTE("Damage"), 100, hero}));
}
