#include "tables.h"

static bool matches(const gas_tag_table *table, const char *text, const char *held) {
    gas_query *query = gas_query_parse(table, text, NULL);
    assert_non_null(query);
    const gas_tag_container tags = container_of(table, held);
    const bool answer = gas_query_matches(query, &tags);
    gas_query_destroy(query);
    return answer;
}

TEST(not_binds_tightest_then_and_then_or) {
    const gas_tag_table *table = frozen_table("Wet.Rain,Oiled,Immune");
    assert_true(matches(table, "(Wet | Oiled) & !Immune", "Wet.Rain"));
    assert_false(matches(table, "(Wet | Oiled) & !Immune", "Wet.Rain, Immune"));
    assert_true(matches(table, "Wet | Oiled & !Immune", "Wet.Rain, Immune"));
    assert_false(matches(table, "!Wet && Oiled", ""));
    assert_true(matches(table, "!=Wet & =wet.rain & !!Wet", "Wet.Rain"));
}

TEST(an_empty_query_matches_nothing) {
    const gas_tag_table *table = frozen_table("A");
    assert_false(matches(table, "", "A"));
    assert_false(matches(table, " () ", ""));
    assert_true(matches(table, "!()", ""));
}

TEST(printing_quotes_odd_names_and_drops_needless_brackets) {
    const gas_tag_table *table = frozen_table("On Fire,R&D,C++,A");
    gas_query *query = gas_query_parse(table, "((\"on fire\"|(=\"R&D\"&c++)))&!(a|a)", NULL);
    char text[96];
    gas_query_text(table, query, text, sizeof text);
    assert_string_equal(text, "(\"On Fire\" | =\"R&D\" & C++) & !(A | A)");
    gas_query_destroy(query);
}

TEST(bad_text_says_where_and_what_was_expected) {
    static const char *const CASES[][2] = {
        {"A &", "a tag at character 4"}, {"(A", "&, | or ) at character 3"},
        {"A A", "double quotes"},        {"\"A", "closing quote"},
        {"A)", "character 2"},           {"A | Wte", "did you mean 'Wet'"}};
    const gas_tag_table *table = frozen_table("A,Wet");
    gas_error error;
    for (size_t i = 0; i < COUNT(CASES); i++) {
        assert_null(gas_query_parse(table, CASES[i][0], &error));
        assert_contains(error.message, CASES[i][1]);
    }
    assert_null(gas_query_parse(table, NULL, &error));
    assert_status(error.status, GAS_ERROR_NULL);
}

TEST(nesting_stops_at_sixty_four_levels) {
    const gas_tag_table *table = frozen_table("A");
    for (size_t depth = GAS_MAX_NESTING; depth <= GAS_MAX_NESTING + 1; depth++) {
        char text[256] = {0};
        memset(text, '(', depth);
        text[depth] = 'A';
        memset(text + depth + 1, ')', depth);
        gas_error error = {0};
        gas_query_destroy(gas_query_parse(table, text, &error));
        assert_int_equal(error.status, depth > GAS_MAX_NESTING ? GAS_ERROR_LIMIT : GAS_OK);
    }
}

/* Builds a random query, and works out its answer for `held` from the names. */
static gas_query *random_query(const gas_tag_table *table, const gas_tag_container *held,
                               uint64_t *seed, int depth, bool *answer) {
    gas_tag_container tags = random_tags(table, seed, 3);
    gas_query *operands[2];
    gas_query_desc desc = {.tags = &tags, .queries = (const gas_query *const *)operands};
    desc.op = (gas_query_op)pick(seed, 3);
    desc.exact = pick(seed, 4) == 0;
    desc.query_count = depth ? pick(seed, 3) : 0;
    size_t trues = 0;
    for (size_t i = 0; i < gas_tags_count(&tags); i++)
        trues += model_has(table, held, gas_tags_at(&tags, i), desc.exact);
    for (size_t i = 0; i < desc.query_count; i++) {
        operands[i] = random_query(table, held, seed, depth - 1, answer);
        trues += *answer;
    }
    *answer = desc.op == GAS_QUERY_ALL ? trues == gas_tags_count(&tags) + desc.query_count
                                       : (trues > 0) == (desc.op == GAS_QUERY_ANY);
    gas_query *query = gas_query_create(table, &desc, NULL);
    assert_non_null(query);
    for (size_t i = 0; i < desc.query_count; i++)
        gas_query_destroy(operands[i]);
    return query;
}

TEST(built_scalar_and_reparsed_queries_agree_with_the_names) {
    const gas_tag_table *table = wide_table(3);
    uint64_t seed = 3;
    for (int round = 0; round < 20000; round++) {
        gas_tag_container held = random_tags(table, &seed, 11);
        bool answer = false;
        gas_query *query = random_query(table, &held, &seed, 3, &answer);
        char text[2048];
        gas_query_text(table, query, text, sizeof text);
        gas_query *again = gas_query_parse(table, text, NULL);
        assert_int_equal(gas_query_matches(query, &held), answer);
        assert_int_equal(gas_query_matches(again, &held), answer);
        gas_query_destroy(query);
        gas_query_destroy(again);
        gas_tags_free(&held);
    }
}
