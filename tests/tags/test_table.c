#include "tables.h"

static const char *found(const gas_tag_table *table, const char *name) {
    return gas_tag_name(table, gas_tag_table_find(table, name, NULL));
}

TEST(declaring_a_tag_declares_its_parents) {
    const gas_tag_table *table = frozen_table("A.B.C");
    assert_string_equal(all_names(table), "A, A.B, A.B.C");
    const gas_tag leaf = gas_tag_table_at(table, 2);
    assert_string_equal(gas_tag_name(table, gas_tag_parent(table, leaf)), "A.B");
    assert_int_equal(gas_tag_parent(table, gas_tag_table_at(table, 0)).id, 0);
}

TEST(ids_follow_from_names_segment_by_segment_whatever_the_order) {
    const gas_tag_table *one = frozen_table("a-b,A.z,a b,B,A+,ab");
    const gas_tag_table *other = frozen_table("ab,B,A+,a b,A.z,a-b");
    assert_string_equal(all_names(one), "A, A.z, a b, A+, a-b, ab, B");
    for (size_t i = 0; i < 7; i++) {
        const gas_tag tags[] = {gas_tag_table_at(one, i), gas_tag_table_at(other, i)};
        assert_memory_equal(&tags[0], &tags[1], sizeof(gas_tag));
    }
    assert_false(gas_tag_matches(gas_tag_table_at(one, 5), gas_tag_table_at(one, 0)));
}

TEST(case_and_spaces_around_segments_do_not_matter_and_one_spelling_is_kept) {
    const gas_tag_table *table = frozen_table("State.Stun, STATE . on fire ,state.STUN,État.é1");
    assert_string_equal(all_names(table), "State, State.on fire, State.Stun, État, État.é1");
    assert_string_equal(found(table, " sTaTe.On Fire"), "State.on fire");
    assert_string_equal(found(table, "état"), "");
}

TEST(a_malformed_name_is_refused_with_its_cause_and_adds_nothing) {
    static const char *const CASES[][2] = {
        {"", "empty"},       {"A..B", "empty segment"}, {"A. ", "empty segment"},
        {".A", "empty"},     {"A.\"B", "quote"},        {"A'", "quote"},
        {"A.B,C", "comma"},  {"A\tB", "control"},       {"A\xC2\x85", "control"},
        {"A.\xE9", "UTF-8"}, {"A\xED\xA0\x80", "UTF-8"}};
    gas_tag_table *table = new_table(NULL);
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_status(gas_tag_table_add(table, CASES[i][0], NULL), GAS_ERROR_BAD_NAME);
        assert_contains(gas_tag_table_error(table)->message, CASES[i][1]);
    }
    assert_status(gas_tag_table_add(table, NULL, NULL), GAS_ERROR_NULL);
    assert_status(gas_tag_table_add(NULL, "A", NULL), GAS_ERROR_NULL);
    assert_ok(gas_tag_table_freeze(table));
    assert_int_equal(gas_tag_table_count(table), 0);
}

TEST(the_limits_on_depth_length_and_count_are_refused_by_name) {
    gas_tag_table *table = new_table(NULL);
    char name[2048] = "a";
    for (size_t level = 1; level < GAS_MAX_TAG_DEPTH; level++)
        memcpy(name + level * 2 - 1, ".a", 3);
    assert_ok(gas_tag_table_add(table, name, NULL));
    memcpy(name + strlen(name), ".a", 3);
    assert_status(gas_tag_table_add(table, name, NULL), GAS_ERROR_LIMIT);
    assert_contains(gas_tag_table_error(table)->message, "32 levels");
    memset(name, 'x', 1024);
    assert_status(gas_tag_table_add(table, name, NULL), GAS_ERROR_LIMIT);
    for (int i = GAS_MAX_TAG_DEPTH; i < GAS_MAX_TAGS - 1; i++) {
        (void)snprintf(name, sizeof name, "a.n%d", i);
        assert_ok(gas_tag_table_add(table, name, NULL));
    }
    assert_status(gas_tag_table_add(table, "Two.More", NULL), GAS_ERROR_LIMIT);
    assert_contains(gas_tag_table_error(table)->message, "65,000");
    assert_ok(gas_tag_table_add(table, "Z", NULL));
    assert_ok(gas_tag_table_freeze(table));
    const gas_tag_container far = container_of(table, "a.n9999");
    assert_true(gas_tags_has(&far, gas_tag_table_find(table, "a", NULL)));
    assert_false(gas_tags_has(&far, gas_tag_table_find(table, "Z", NULL)));
}

TEST(an_unknown_name_gets_the_nearest_one) {
    const gas_tag_table *table = frozen_table("State.Stunned,State.Wet");
    gas_error error;
    assert_int_equal(gas_tag_table_find(table, "State.Stuned", &error).id, 0);
    assert_status(error.status, GAS_ERROR_UNKNOWN_NAME);
    assert_contains(error.message, "did you mean 'State.Stunned'");
    gas_tag_table_find(table, "Wet", &error);
    assert_contains(error.message, "did you mean 'State.Wet'");
}

TEST(a_table_is_written_before_the_freeze_and_read_after_it) {
    gas_tag_table *table = new_table(NULL);
    gas_error error;
    assert_ok(gas_tag_table_add(table, "A", "first"));
    assert_ok(gas_tag_table_add(table, "a", "second"));
    gas_tag_table_find(table, "A", &error);
    assert_status(error.status, GAS_ERROR_NOT_FROZEN);
    assert_ok(gas_tag_table_freeze(table));
    assert_status(gas_tag_table_add(table, "B", NULL), GAS_ERROR_FROZEN);
    assert_string_equal(gas_tag_comment(table, gas_tag_table_at(table, 0)), "first");
}

TEST(redirects_chain_but_never_hide_a_declared_name) {
    problem_log log = {0};
    gas_tag_table *table = new_table(&log);
    assert_ok(gas_tag_table_add(table, "New", NULL));
    assert_ok(gas_tag_table_add(table, "Kept", NULL));
    static const char *const PAIRS[][2] = {
        {"Oldest", "Old"}, {"Old", "New"}, {"New", "Old"}, {"Kept", "New"}, {"Lost", "Nowhere"}};
    for (size_t i = 0; i < COUNT(PAIRS); i++)
        assert_ok(gas_tag_table_redirect(table, PAIRS[i][0], PAIRS[i][1]));
    assert_ok(gas_tag_table_freeze(table));
    assert_string_equal(found(table, "oldest"), "New");
    assert_string_equal(found(table, "Kept"), "Kept");
    assert_string_equal(found(table, "Lost"), "");
    assert_int_equal(log.warnings, 1);
    assert_contains(log.text, "'Nowhere' is not declared");
    const char *new_name = NULL;
    assert_true(gas_tag_table_redirect_at(table, 4, NULL, &new_name));
    assert_string_equal(new_name, "Nowhere");
}

TEST(a_cycle_of_redirects_is_refused_and_can_be_mended) {
    gas_tag_table *table = new_table(NULL);
    assert_ok(gas_tag_table_redirect(table, "A", "B"));
    assert_ok(gas_tag_table_redirect(table, "B", "A"));
    assert_status(gas_tag_table_redirect(table, "a", "C"), GAS_ERROR_DUPLICATE);
    assert_status(gas_tag_table_freeze(table), GAS_ERROR_INVALID);
    assert_contains(gas_tag_table_error(table)->message, "cycle");
    assert_ok(gas_tag_table_add(table, "B", NULL));
    assert_ok(gas_tag_table_freeze(table));
    assert_string_equal(found(table, "A"), "B");
}
