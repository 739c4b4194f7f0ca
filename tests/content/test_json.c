#include "loading.h"

TEST(a_string_may_hold_any_character_that_json_allows) {
    /* Controls that YAML bars, what YAML takes for line breaks, and a noncharacter. */
    static const char *const TEXTS[] = {"it\xC2\x92s",      "a\x7F!",        "a \xC2\x85 b",
                                        "a \xE2\x80\xA8 b", "a\xEF\xBF\xBE", "a\xEF\xBB\xBF!"};
    for (size_t i = 0; i < COUNT(TEXTS); i++) {
        char table[128];
        (void)snprintf(table, sizeof table, "[{\"Tag\": \"A\", \"DevComment\": \"%s\"}]", TEXTS[i]);
        assert_ok(LOAD("t.json", table));
        assert_string_equal(gas_tag_comment(gas_defs_tags(defs), TAG("A")), TEXTS[i]);
    }
}

TEST(a_key_may_be_of_any_length) {
    char table[2100];
    (void)snprintf(table, sizeof table, "[{\"%02000d\": 1, \"Tag\": \"A\"}]", 0);
    assert_ok(LOAD("t.json", table));
    assert_true(TAG("A").id);
}

TEST(a_problem_has_its_line_and_column_whatever_comes_before_it) {
    assert_status(LOAD("a.json", "{\"tags\": [\"é\\\\\", 1.10, \"x[y]\\/\", true],\n"
                                 "\t\"clocks\": [], \"curves\": {}, \"inputs\": null,\n"
                                 "  \"effects\"\n"
                                 "  : {\"é\\u00e9\": {\"chance\":1e0,\"durration\": 3},\n"
                                 "     \"B\": {\"tags\": [\"1.10\", \"Gone\"]}}}"),
                  GAS_ERROR_UNKNOWN_NAME);
    assert_contains(problems.text, "a.json:4:31: an effect has no key 'durration'");
    assert_contains(problems.text, "a.json:5:29: effect 'B', tags: tag 'Gone' is not declared");
    assert_int_equal(problems.errors, 2);
}

TEST(a_repeated_key_is_refused_in_any_case) {
    assert_status(LOAD("a.json", "{\"effects\": {\"A\": {},\n\"A\": {}}}"), GAS_ERROR_DUPLICATE);
    assert_contains(problems.text, "a.json:2:3: a key is repeated");
    assert_status(LOAD("a.json", "{\"effects\": {\"A\": {},\n\"a\": {}}}"), GAS_ERROR_DUPLICATE);
    assert_contains(problems.text, "a.json:2:1: 'a' is repeated; it is first on line 1");
}

TEST(a_zero_character_and_another_encoding_are_refused_with_the_cause) {
    assert_status(LOAD("a.json", "{\"tags\": \"A\\u0000B\"}"), GAS_ERROR_SYNTAX);
    assert_contains(problems.text, "zero character");
    assert_status(LOAD("a.json", "{\"tags\": \"caf\xE9\"}"), GAS_ERROR_SYNTAX);
    assert_contains(problems.text, "save the file as UTF-8");
}

TEST(running_out_of_memory_anywhere_in_json_leaks_nothing) {
    static const char TEXT[] =
        "{\"tags\": [\"A\", \"B\"], \"effects\": {\"E\": {\"tags\": \"A\"}}}";
    gas_status status = GAS_ERROR_NO_MEMORY;
    for (size_t fail_from = 1; status != GAS_OK; fail_from++) {
        counted_memory memory = {.fail_from = fail_from};
        gas_defs *frail = gas_defs_create(NULL, NULL);
        status = gas_read_content(frail, TEXT, strlen(TEXT), "a.json",
                                  &(gas_content_desc){counting(&memory)}, NULL);
        assert_true(status == GAS_OK || status == GAS_ERROR_NO_MEMORY);
        gas_defs_destroy(frail);
        assert_int_equal(memory.bytes, 0);
    }
}
