#include "../support/stage.h"

static const char CONTENT[] = "tags: [Cue.Fire.Big, Cue.Ice, Other]\n"
                              "attribute_sets: {Stats: {Health: 100}}\n"
                              "effects:\n"
                              "  Burn: {duration: 1, period: 1, stacking: {}, cues: Cue.Fire.Big, "
                              "modifiers: {attribute: Health, add: -3}}\n"
                              "  Chill: {cues: [Cue.Ice, Other]}";

TEST(cues_carry_source_level_and_magnitude_and_each_add_gets_one_remove) {
    start(CONTENT);
    gas_apply(world, hero, EFFECT("Burn"), &(gas_apply_desc){orc, 4}, NULL);
    gas_apply(world, hero, EFFECT("Burn"), &(gas_apply_desc){orc, 5}, NULL);
    gas_cue cue;
    assert_int_equal(gas_active_cues(world, hero, &cue, 1), 1);
    assert_true(cue.tag.id == TAG("Cue.Fire.Big").id && cue.source.id == orc.id && cue.level == 5 &&
                cue.magnitude == -6);
    gas_actor_destroy(world, hero);
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (GAS_NOTICES_CUES >> notice->kind & 1)
            note("%s/%g/%g/%d", gas_notice_kind_name(notice->kind), notice->level, notice->amount,
                 notice->source.id == orc.id);
    }
    assert_notes("cue_added/4/-3/1 cue_executed/4/-3/1 cue_removed/5/-6/1");
}

static bool handle(const gas_notice *cue, void *user) {
    (void)cue;
    note("%s", (const char *)user);
    return strchr(user, '+');
}

TEST(a_router_gives_a_cue_to_the_nearest_handler_and_onward_if_it_asks) {
    start(CONTENT);
    gas_cue_router *router = gas_cue_router_create(defs, NULL);
    gas_cue_router_set(router, "Cue", handle, "any", NULL);
    gas_cue_router_set(router, "Cue.Fire", handle, "fire+", NULL);
    gas_cue_router_set(router, "Cue.Ice", handle, "ice", NULL);
    assert_status(gas_cue_router_set(router, "Cue.Mud", handle, NULL, NULL),
                  GAS_ERROR_UNKNOWN_NAME);
    gas_execute_cue(world, hero, &(gas_cue){TAG("Cue.Fire.Big")}, NULL);
    apply(hero, "Chill");
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++)
        if (!gas_route_cue(router, gas_notice_at(notices, i))) note("-");
    assert_notes("fire+ any - ice -");
    gas_cue_router_destroy(router);
}
