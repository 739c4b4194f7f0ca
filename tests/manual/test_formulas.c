#include "manual.h"

#include "formulas-1.inc"

TEST(the_opening_example_mitigates_doubles_and_finishes) {
    load_block("formulas-1.yaml");
    start("");
    assert_int_not_equal(activate(hero, "Finisher", orc), 0);
    apply_from(hero, orc, "Shock");
    assert_near(value(orc, "Health"), 50);
    assert_ok(gas_add_tag(world, orc, TAG("State.Wet")));
    assert_int_equal(activate(hero, "Finisher", orc), 0);
    assert_near(value(orc, "Health"), -50);
}

TEST(the_blast_falls_off_with_distance) {
    open_defs(NULL);
    define_blast(defs);
    start(STATS);
    place(hero, 0, 0);
    place(orc, 6, 0);
    apply_from(hero, orc, "Blast");
    assert_near(value(orc, "Health"), 80);
}

TEST(the_tooltip_reads_as_it_is_printed) {
    load_block("formulas-1.yaml");
    start("");
#include "formulas-2.inc"
    assert_near(amount, -50);
    char printed[200] = "";
    FILE *file = fopen("formulas-1.text", "rb");
    assert_non_null(file);
    assert_non_null(fgets(printed, sizeof printed, file));
    assert_int_equal(fclose(file), 0);
    printed[strcspn(printed, "\r\n")] = '\0';
    assert_string_equal(why, printed);
}
