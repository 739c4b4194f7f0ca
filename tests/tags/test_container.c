#include "tables.h"

TEST(a_child_answers_for_its_parent_and_never_the_reverse) {
    const gas_tag_table *table = frozen_table("A.1,B.1,C");
    const gas_tag_container held = container_of(table, "A.1, B.1");
    const gas_tag_container ab = container_of(table, "A, B");
    const gas_tag_container ac = container_of(table, "A, C");
    const gas_tag_container nothing = {0};
    assert_true(gas_tags_has(&held, gas_tags_at(&ab, 0)));
    assert_false(gas_tags_has_exact(&held, gas_tags_at(&ab, 0)));
    assert_false(gas_tags_has(&ab, gas_tags_at(&held, 0)));
    assert_true(gas_tags_has_any(&held, &ac));
    assert_false(gas_tags_has_all(&held, &ac));
    assert_true(gas_tags_has_all(&held, &ab));
    assert_false(gas_tags_has_any_exact(&held, &ab));
    assert_false(gas_tags_has_all_exact(&held, &ab));
    assert_true(gas_tags_has_all(&held, &nothing));
    assert_false(gas_tags_has_any(&held, &nothing));
    assert_false(gas_tags_has(&held, (gas_tag){0}));
    assert_false(gas_tags_has_exact(&held, (gas_tag){0}));
}

static void check_tests(const gas_tag_table *table, const gas_tag_container *a,
                        const gas_tag_container *b) {
    size_t matches = 0;
    size_t exact = 0;
    for (size_t i = 0; i < gas_tags_count(b); i++) {
        const gas_tag tag = gas_tags_at(b, i);
        assert_int_equal(gas_tags_has(a, tag), model_has(table, a, tag, false));
        assert_int_equal(gas_tags_has_exact(a, tag), model_has(table, a, tag, true));
        matches += gas_tags_has(a, tag);
        exact += gas_tags_has_exact(a, tag);
    }
    assert_int_equal(gas_tags_has_any(a, b), matches > 0);
    assert_int_equal(gas_tags_has_all(a, b), matches == gas_tags_count(b));
    assert_int_equal(gas_tags_has_any_exact(a, b), exact > 0);
    assert_int_equal(gas_tags_has_all_exact(a, b), exact == gas_tags_count(b));
}

TEST(vector_and_scalar_tests_agree_with_the_names_at_every_size) {
    const gas_tag_table *tables[] = {wide_table(2), wide_table(5), wide_table(39)};
    uint64_t seed = 1;
    for (int round = 0; round < 6000; round++) {
        const gas_tag_table *table = tables[round % 3];
        gas_tag_container a = random_tags(table, &seed, 14);
        gas_tag_container b = random_tags(table, &seed, round % 2 ? 3 : 12);
        if (gas_tags_count(&a))
            (void)gas_tags_add(table, &b, gas_tag_parent(table, gas_tags_at(&a, 0)));
        check_tests(table, &a, &b);
        gas_tags_free(&a);
        gas_tags_free(&b);
    }
}

static void edit_both(const gas_tag_table *table, gas_tag_container *tags, bool *model,
                      uint64_t *seed) {
    gas_tag_container other = random_tags(table, seed, 12);
    const gas_tag one = random_tag(table, seed);
    const uint32_t edit = pick(seed, 12);
    if (edit == 0) assert_ok(gas_tags_union(table, tags, &other));
    if (edit == 1) assert_ok(gas_tags_copy(table, tags, &other));
    if (edit == 2) gas_tags_filter(tags, &other);
    if (edit == 3) gas_tags_filter_exact(tags, &other);
    if (edit >= 8) assert_ok(gas_tags_add(table, tags, one));
    if (edit >= 4 && edit < 8) assert_int_equal(gas_tags_remove(tags, one), model[one.id]);
    if (edit >= 4) model[one.id] = edit >= 8;
    for (size_t i = 0; edit < 4 && i < gas_tag_table_count(table); i++) {
        const gas_tag tag = gas_tag_table_at(table, i);
        bool named = false;
        for (size_t j = 0; j < gas_tags_count(&other); j++)
            named |= named_under(table, tag, gas_tags_at(&other, j), edit != 2);
        model[tag.id] = edit == 0 ? model[tag.id] || named : named && (edit == 1 || model[tag.id]);
    }
    check_tests(table, tags, &other);
    gas_tags_free(&other);
}

TEST(a_container_is_a_sorted_set_through_any_edits) {
    const gas_tag_table *table = wide_table(3);
    gas_tag_container tags = {0};
    bool model[64] = {0};
    uint64_t seed = 2;
    for (int round = 0; round < 5000; round++) {
        edit_both(table, &tags, model, &seed);
        size_t held = 0;
        for (size_t i = 0; i < gas_tag_table_count(table); i++) {
            if (!model[i + 1]) continue;
            const gas_tag both[] = {gas_tag_table_at(table, i), gas_tags_at(&tags, held++)};
            assert_memory_equal(&both[0], &both[1], sizeof(gas_tag));
        }
        assert_int_equal(gas_tags_count(&tags), held);
    }
    gas_tags_free(&tags);
}

TEST(a_printed_container_parses_back) {
    const gas_tag_table *table = frozen_table("B.x y,A");
    const gas_tag_container tags = container_of(table, "b.X Y , a,A");
    char text[16];
    assert_int_equal(gas_tags_text(table, &tags, text, 4), 8);
    assert_string_equal(text, "A, ");
    gas_tags_text(table, &tags, text, sizeof text);
    const gas_tag_container again = container_of(table, text);
    const gas_tag_container fewer = container_of(table, "A");
    assert_true(gas_tags_equal(&tags, &again));
    assert_false(gas_tags_equal(&tags, &fewer));
}

TEST(a_bad_tag_or_a_failed_spill_changes_nothing) {
    counted_memory memory = {0};
    gas_tag_table *table =
        gas_tag_table_create(&(gas_tag_table_desc){.allocator = counting(&memory)}, NULL);
    for (char name[] = "A"; name[0] <= 'J'; name[0]++)
        assert_ok(gas_tag_table_add(table, name, NULL));
    assert_ok(gas_tag_table_freeze(table));
    gas_tag_container tags = container_of(table, "A,B,C,D,E,F,G,H");
    const gas_tag_container before = tags;
    const gas_tag foreign = gas_tag_table_at(frozen_table("Other"), 0);
    assert_status(gas_tags_add(table, &tags, (gas_tag){0}), GAS_ERROR_ZERO_HANDLE);
    assert_status(gas_tags_add(table, &tags, foreign), GAS_ERROR_FOREIGN_HANDLE);
    assert_false(gas_tags_remove(&tags, foreign));
    assert_status(gas_tags_parse(table, &tags, "I, Nope", NULL), GAS_ERROR_UNKNOWN_NAME);
    memory.fail_from = 1;
    assert_status(gas_tags_parse(table, &tags, "I", NULL), GAS_ERROR_NO_MEMORY);
    assert_true(gas_tags_equal(&tags, &before));
    memory.fail_from = 0;
    assert_ok(gas_tags_parse(table, &tags, "I", NULL));
    gas_tag_table_destroy(table);
    gas_tags_free(&tags);
    assert_int_equal(memory.bytes, 0);
}
