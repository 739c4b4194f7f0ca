/* The graph node play_montage. */
#include "../../save/saving.h"
#include "rig.h"

#define LOG(word)                                                                                  \
    { word, "log", GAS_LIST(gas_option, {"text", word}) }

/* The world's graph has the hero, who is its instigator, play the montage at twice its speed. */
static gas_graph_instance direct(gas_actor *performer) {
    open_defs(NULL);
    assert_ok(gas_define_graph(
        defs, &(gas_graph_desc){
                  "Scene",
                  GAS_NODES({"go", "start", .then = GAS_WIRES({"act"})},
                            {"act", "play_montage",
                             GAS_LIST(gas_option, {"montage", "Plain"}, {"actor", "$instigator"},
                                      {"rate", "2"}),
                             GAS_WIRES({"began"}, {"done", "completed"}, {"cut", "interrupted"})},
                            LOG("began"), LOG("done"), LOG("cut"))}));
    start_rig();
    return gas_start_graph(world, OWNER, gas_find_graph(defs, "Scene", NULL),
                           &(gas_start_graph_desc){*performer});
}

static const char *take_words(void) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (notice->kind == GAS_NOTICE_LOGGED)
            note("%s@%g", notice->text, gas_to_seconds(notice->time));
    }
    return take_notes();
}

TEST(the_node_goes_on_at_once_and_again_when_its_montage_completes_even_through_a_save) {
    direct(&hero);
    assert_string_equal(take_words(), "began@0");
    advance(0.5);
    assert_ok(load(world, save_of(world)));
    advance(2);
    assert_string_equal(take_words(), "done@1");
}

TEST(the_node_is_interrupted_by_another_montage_or_the_end_of_its_actor) {
    for (int destroy = 0; destroy < 2; destroy++) {
        direct(&hero);
        advance(0.5);
        if (destroy)
            gas_actor_destroy(world, hero);
        else
            play("Quick");
        advance(2);
        assert_string_equal(take_words(), "began@0 cut@0.5");
        clean_up_now();
    }
}

TEST(the_node_is_interrupted_at_once_if_its_actor_cannot_play_the_montage) {
    direct(&orc);
    assert_string_equal(take_words(), "cut@0");
}

TEST(stopping_the_graph_cancels_its_montage) {
    const gas_graph_instance scene = direct(&hero);
    advance(0.5);
    gas_take_notices(world);
    assert_ok(gas_stop_graph(world, scene));
    assert_montages("0.5 Plain is cancelled");
    assert_ok(gas_world_validate(world));
}

static void load_hero(const gas_blob *save) {
    assert_true(gas_load_actor(world, save->data, save->size, NULL).id);
}

TEST(a_montage_that_is_loaded_after_its_graph_has_stopped_is_cancelled) {
    const gas_graph_instance scene = direct(&hero);
    advance(0.5);
    gas_blob *save = new_blob();
    assert_ok(gas_save_actor(world, hero, save));
    assert_ok(gas_stop_graph(world, scene));
    load_hero(save);
    gas_take_notices(world);
    advance(0);
    assert_montages("0.5 Plain is cancelled");
}

TEST(the_node_is_interrupted_when_its_actor_is_replaced_by_one_at_rest) {
    const gas_graph_instance first = direct(&hero);
    assert_ok(gas_stop_graph(world, first));
    advance(1);
    gas_blob *save = new_blob();
    assert_ok(gas_save_actor(world, hero, save));
    gas_start_graph(world, OWNER, gas_find_graph(defs, "Scene", NULL),
                    &(gas_start_graph_desc){hero});
    advance(0.5);
    load_hero(save);
    advance(2);
    assert_string_equal(take_words(), "began@0 began@1 cut@1.5");
}
