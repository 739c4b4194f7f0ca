#include "level.h"

#include <math.h>

static void stand(gas_actor actor, gas_vec3 position, gas_vec3 facing) {
    assert_ok(gas_set_placement(world, actor, (gas_placement){position, facing}));
}

/* Expected places are from a turn about y, in the C library's trigonometry. */
TEST(a_child_swings_round_its_parent_and_never_drifts) {
    play("");
    stand(hero, (gas_vec3){10, 0, 0}, (gas_vec3){1, 0, 0});
    stand(orc, (gas_vec3){12, 1, 3}, (gas_vec3){0, 0, 1});
    assert_ok(gas_attach(world, orc, hero, NULL));
    for (int i = 1; i <= 2000; i++) {
        const float c = cosf((float)i * 0.37F);
        const float s = sinf((float)i * 0.37F);
        stand(hero, (gas_vec3){(float)(i % 50), 5, 0}, (gas_vec3){3 * c, 0, 3 * s});
        assert_at(orc, (float)(i % 50) + 2 * c - 3 * s, 6, 2 * s + 3 * c);
        assert_facing(orc, -s, 0, c);
    }
    stand(hero, (gas_vec3){10, 0, 0}, (gas_vec3){1, 0, 0});
    assert_true(gas_vec3_distance(gas_placement_of(world, orc).position, (gas_vec3){12, 1, 3}) ==
                0);
}

TEST(a_rider_that_is_moved_keeps_its_new_place_on_its_parent) {
    play("");
    place(hero, 0, 0);
    place(orc, 1, 0);
    assert_ok(gas_attach(world, orc, hero, &(gas_attach_desc){.ignores_turns = true}));
    place(orc, 2, 0);
    move_through_save();
    stand(hero, (gas_vec3){0, 5, 0}, (gas_vec3){0, 0, 1});
    assert_at(orc, 2, 5, 0);
    assert_ok(gas_detach(world, orc));
    place(hero, 9, 9);
    assert_at(orc, 2, 5, 0);
}

TEST(nodes_attach_at_an_offset_and_a_parents_end_detaches) {
    play("up: z\n" G(IN(a, "t") IN(d, "u") SAY(
        no) "t: {kind: attach_to, parent: 1, offset: [2, 1, 3], then: {failed: no}}, u: {kind: detach, then: {failed: no}}"));
    enter_with("a", orc, 0);
    enter_with("d", orc, 0);
    assert_notes("no@2 no@2");
    stand(hero, (gas_vec3){0, 0, 0}, (gas_vec3){0, 1, 0});
    enter_with("a", orc, 0);
    assert_at(orc, 1, 2, 3);
    assert_facing(orc, 0, 1, 0);
    assert_true(gas_parent_of(world, orc).id == hero.id);
    assert_string_equal(take_log(GAS_ON(ATTACHED)), "orc is attached to hero");
    assert_ok(gas_actor_destroy(world, hero));
    assert_contains(take_log(GAS_ON(ATTACHED)), "orc is detached from");
    assert_false(gas_parent_of(world, orc).id);
    assert_ok(gas_world_validate(world));
}

TEST(a_chain_follows_its_root_and_cannot_close_or_pass_the_limit) {
    play("");
    gas_actor links[GAS_MAX_ATTACHMENT_DEPTH + 1] = {hero};
    place(hero, 0, 0);
    for (size_t i = 1; i < COUNT(links); i++) {
        links[i] = gas_actor_create(world, 0);
        assert_ok(gas_attach(world, links[i], links[i - 1], &(gas_attach_desc){{1, 0, 0}, true}));
    }
    const gas_actor last = links[GAS_MAX_ATTACHMENT_DEPTH];
    stand(hero, (gas_vec3){0, 1, 0}, (gas_vec3){0, 0, -1});
    assert_at(last, 0, 1, -16);
    assert_rejected(gas_attach(world, hero, orc, NULL), GAS_ERROR_INVALID, "has no place");
    place(orc, 0, 0);
    assert_rejected(gas_attach(world, hero, last, NULL), GAS_ERROR_INVALID, "to itself");
    assert_rejected(gas_attach(world, orc, orc, NULL), GAS_ERROR_INVALID, "to itself");
    assert_rejected(gas_attach(world, orc, last, NULL), GAS_ERROR_LIMIT, "16 parents");
    assert_rejected(gas_attach(world, hero, orc, NULL), GAS_ERROR_LIMIT, "16 parents");
    assert_rejected(gas_attach(world, orc, hero, &(gas_attach_desc){{NAN, 0, 0}, true}),
                    GAS_ERROR_BAD_NUMBER, "offset");
}

TEST(a_parent_with_a_degenerate_placement_leaves_its_child_finite) {
    play("");
    place(hero, 0, 0);
    assert_ok(gas_attach(world, orc, hero, &(gas_attach_desc){{3e38F, 1, 1}, true}));
    const gas_vec3 facings[] = {
        {0, 0, 0}, {0, 1, 0}, {0, -1, 0}, {1e-40F, 0, 0}, {3e38F, 3e38F, 0}};
    for (size_t i = 0; i < COUNT(facings); i++) {
        stand(hero, (gas_vec3){3e38F, 0, 0}, facings[i]);
        const gas_placement child = gas_placement_of(world, orc);
        assert_true(gas_vec3_is_finite(child.position) && gas_vec3_is_finite(child.facing));
    }
}

TEST(a_child_that_is_loaded_without_its_parent_is_free) {
    play("");
    place(hero, 0, 0);
    assert_ok(gas_attach(world, orc, hero, NULL));
    gas_blob save;
    assert_ok(gas_save_actor(world, orc, &save));
    world = another_world(NULL);
    const gas_actor alone = gas_load_actor(world, save.data, save.size, NULL);
    gas_blob_free(&save);
    place(gas_actor_create(world, HERO), 5, 5);
    assert_false(gas_parent_of(world, alone).id);
    assert_at(alone, 0, 0, 0);
    assert_ok(gas_world_validate(world));
}
