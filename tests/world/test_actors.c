#include "../support/stage.h"

TEST(actors_are_found_by_key_and_listed_and_a_reused_slot_is_a_new_actor) {
    start("");
    for (uint64_t key = 3; key <= 500; key++)
        spawn(world, key);
    for (uint64_t key = 2; key <= 500; key += 2)
        assert_ok(gas_actor_destroy(world, gas_actor_find(world, key)));
    size_t listed = 0;
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id; listed++)
        assert_true(gas_actor_find(world, gas_actor_key(world, actor)).id == actor.id &&
                    gas_actor_key(world, actor) % 2);
    assert_int_equal(listed, 250);
    assert_int_equal(gas_actor_count(world), 250);
    for (size_t i = 0; i < 250; i++)
        spawn(world, 0);
    assert_false(gas_actor_exists(world, orc));
    assert_rejected(gas_actor_create(world, HERO), GAS_ERROR_DUPLICATE, "key 1");
}

TEST(counts_and_queries_agree_with_a_plain_model_past_the_vector_lanes) {
    enum { ROOTS = 6, LEAVES = 5 };
    open_defs(NULL);
    char names[ROOTS * LEAVES][8];
    for (int i = 0; i < ROOTS * LEAVES; i++) {
        (void)snprintf(names[i], sizeof names[i], "%c.%d", 'A' + i / LEAVES, i % LEAVES);
        gas_define_tags(defs, names[i]);
    }
    start("");
    const gas_query *query = QUERY("(A | B.1) & !=C.2 & !(D & E)");
    unsigned counts[ROOTS * LEAVES] = {0};
    uint64_t seed = 7;
    for (int round = 0; round < 6000; round++) {
        const uint32_t leaf = pick(&seed, COUNT(counts));
        const bool add = pick(&seed, 10) < (round / 600 % 2 ? 1U : 6U);
        assert_ok((add ? gas_add_tag : gas_remove_tag)(world, hero, TAG(names[leaf])));
        counts[leaf] = add ? counts[leaf] + 1 : counts[leaf] - (counts[leaf] > 0);
        unsigned sums[ROOTS] = {0};
        for (size_t i = 0; i < COUNT(counts); i++)
            sums[i / LEAVES] += counts[i];
        const gas_tag root = gas_tag_parent(gas_defs_tags(defs), TAG(names[leaf]));
        assert_int_equal(gas_tag_count(world, hero, root), sums[leaf / LEAVES]);
        assert_int_equal(gas_has_tag(world, hero, root), sums[leaf / LEAVES] > 0);
        assert_int_equal(gas_has_tag_exact(world, hero, TAG(names[leaf])), counts[leaf] > 0);
        assert_false(gas_has_tag_exact(world, hero, root));
        assert_int_equal(gas_matches(world, hero, query),
                         (sums[0] || counts[6]) && !counts[12] && !(sums[3] && sums[4]));
    }
}

static void check_selection(const gas_query *query) {
    static gas_actor selected[20000];
    uint64_t words[400];
    const size_t count = gas_select(world, query, selected, COUNT(selected));
    assert_true(gas_select_bits(world, query, words, COUNT(words)) <= COUNT(words));
    size_t expected = 0;
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        const bool matches = gas_matches(world, actor, query);
        assert_int_equal(words[gas_actor_index(actor) / 64] >> gas_actor_index(actor) % 64 & 1,
                         matches);
        if (matches) assert_true(selected[expected++].id == actor.id);
    }
    assert_int_equal(count, expected);
}

TEST(selection_follows_tags_births_deaths_and_restores) {
    start("tags: [A.X, A.Y, B, C]");
    const gas_query *queries[] = {QUERY("A & !B"), QUERY("!(=A.X | C & !(B | A.Y))"), QUERY("!C"),
                                  QUERY("")};
    const char *tags[] = {"A.X", "A.Y", "B", "C"};
    gas_snapshot *snapshot = gas_snapshot_create(world);
    uint64_t seed = 3;
    for (int round = 0; round < 12; round++) {
        for (uint32_t i = 0; i < 2500; i++) {
            const gas_actor actor = gas_actor_at(world, pick(&seed, gas_actor_count(world) + 1));
            const uint32_t roll = pick(&seed, 10);
            if (!actor.id || roll < 4)
                spawn(world, 0);
            else if (roll == 4)
                gas_actor_destroy(world, actor);
            else
                (roll < 9 ? gas_add_tag : gas_remove_tag)(world, actor, TAG(tags[pick(&seed, 4)]));
        }
        gas_take_notices(world);
        if (round == 2) gas_snapshot_take(world, snapshot);
        if (round == 11) gas_restore(world, snapshot);
        for (size_t i = 0; i < COUNT(queries); i++)
            check_selection(queries[i]);
    }
    gas_snapshot_destroy(snapshot);
}

TEST(selection_works_with_more_tags_than_it_can_cache) {
    open_defs(NULL);
    char text[1024] = "";
    for (int i = 0; i < 80; i++) {
        const size_t length = strlen(text);
        (void)snprintf(text + length, sizeof text - length, "|T%d", i);
        gas_define_tags(defs, text + length + 1);
    }
    start("");
    gas_add_tag(world, orc, TAG("T79"));
    check_selection(QUERY(text + 1));
    check_selection(QUERY("T79"));
    assert_int_equal(gas_select(world, QUERY(text + 1), NULL, 0), 1);
}

TEST(a_store_starts_from_its_initial_value_and_rolls_back) {
    open_defs(NULL);
    const int three = 3;
    gas_define_store(defs, &(gas_store_desc){"Lives", {sizeof three, .initial = &three}});
    gas_define_store(defs, &(gas_store_desc){"Score", GAS_STATE(int), .per_world = true});
    start("");
    gas_snapshot *snapshot = gas_snapshot_create(world);
    --*(int *)gas_store_edit(world, hero, STORE("Lives"));
    ++*(int *)gas_store_edit(world, OWNER, STORE("Score"));
    assert_int_equal(*(const int *)gas_store_read(world, hero, STORE("Lives")), 2);
    assert_int_equal(*(const int *)gas_store_read(world, orc, STORE("Lives")), 3);
    assert_rejected(gas_store_edit(world, hero, STORE("Score")), GAS_ERROR_INVALID,
                    "pass a zero actor");
    gas_restore(world, snapshot);
    assert_int_equal(*(const int *)gas_store_read(world, OWNER, STORE("Score")), 0);
    gas_snapshot_destroy(snapshot);
}

TEST(each_actor_has_its_own_random_stream_which_follows_the_seed) {
    start("");
    gas_world *same = another_world(NULL);
    gas_world *reseeded = another_world(&(gas_world_desc){.seed = 1});
    gas_random(world, orc);
    const double roll = gas_random(world, hero);
    assert_true(roll == gas_random(same, spawn(same, HERO)));
    assert_true(roll != gas_random(reseeded, spawn(reseeded, HERO)));
    int faces[6] = {0};
    for (int i = 0; i < 6000; i++)
        faces[gas_random_below(world, hero, 6)]++;
    for (int i = 0; i < 6; i++)
        assert_in_range(faces[i], 900, 1100);
}

TEST(a_stamp_tells_which_actors_have_changed) {
    start("tags: A");
    const uint32_t stamp = gas_world_stamp(world);
    advance(1);
    gas_add_tag(world, orc, TAG("A"));
    assert_false(gas_actor_changed_since(world, hero, stamp));
    assert_true(gas_actor_changed_since(world, orc, stamp));
}
