/* A game must not be able to tell whether animation, patrols and cameras have joined its
 * definitions. A module stays once it has joined, so reverting the definitions that brought it in
 * gives the same content with the module: most tests here compare the two. */
#include "../save/saving.h"

#define PATROL "patrols: {Round: {speed: 2, wander_radius: 5, request: Walk}}\n"
#define CAMERA "cameras: {Near: {}}\n"
#define ANIMATION                                                                                  \
    "skeletons: {Body: {joints: [Hips]}}\n"                                                        \
    "clips: {Idle: {duration: 2, notifies: {name: Sway, time: 0.1, duration: 1}},\n"               \
    "        Swing: {duration: 2}}\n"                                                              \
    "animators: {Fighter: {states: Idle, layers: Idle, overlays: {slot: Action}}}\n"               \
    "montages: {Swing: {notifies: {name: Trail, time: 0.1, duration: 1}}}\n"

static const char GAME[] =
    "tags: [Walk, Sway.Begin, Sway.End, Trail.Begin, Trail.End]\n"
    "abilities:\n"
    "  Wait: {steps: [{wait_event: Trail.End}]}\n"
    "  Guard: {native: Guard}\n"
    "  Slash: {native: Slash}\n"
    "graphs:\n"
    "  Scene: {nodes: {go: {kind: start, then: [hold.off, widen, rest]},\n"
    "                  hold: automatic_camera, widen: {kind: camera_mode, mode: group},\n"
    "                  rest: {kind: delay, seconds: 5}}}\n";

static void read_text(const char *text) {
    if (gas_read_content(defs, text, strlen(text), "more.yaml", NULL, NULL) != GAS_OK)
        fail_msg("%s", problems.text);
}

static void hear(gas_activation *act, const gas_task_result *result) {
    note("status %d, index %d, notice %s;", (int)result->status, (int)result->index,
         result->notice ? gas_notice_kind_name(result->notice->kind) : "none");
    if (result->status != GAS_TASK_FIRED) gas_end(act);
}

static void guard(gas_activation *act) {
    gas_wait_patrol(act, gas_find_patrol(defs, "Round", NULL), hear);
}

static void slash(gas_activation *act) {
    gas_wait_montage(act, gas_find_montage(defs, "Swing", NULL),
                     &(gas_start_montage_desc){.hear_notifies = true}, hear);
}

static void open_game(bool joined) {
    static const gas_callback HEAR[] = {hear};
    const gas_callbacks callbacks = {"hear", GAS_ARRAY(HEAR)};
    open_defs(NULL);
    if (joined) {
        const gas_defs_mark mark = gas_defs_mark_now(defs);
        read_text("tags: Walk\n" PATROL CAMERA ANIMATION);
        assert_ok(gas_defs_revert(defs, mark));
    }
    gas_define_body(defs, &(gas_body_desc){"Guard", .activate = guard, .callbacks = callbacks});
    gas_define_body(defs, &(gas_body_desc){"Slash", .activate = slash, .callbacks = callbacks});
}

/* Makes every call of the three modules that succeeds with none of their definitions. */
static gas_blob *record_a_game(void) {
    assert_ok(gas_start_recording(world, NULL));
    assert_ok(gas_set_animator(world, hero, (gas_animator_kind){0}));
    assert_ok(gas_forget_hitboxes(world, orc));
    assert_ok(gas_register_player(world, hero, (gas_camera_kind){0}));
    assert_ok(gas_set_master_camera(world, (gas_master_camera){.subject = orc}));
    assert_ok(gas_suggest_camera_mode(world, hero, GAS_CAMERA_FOLLOW, 0));
    gas_start_graph(world, hero, gas_find_graph(defs, "Scene", NULL), NULL);
    activate(hero, "Wait", orc);
    advance(1);
    gas_blob *replay = new_blob();
    assert_ok(gas_save_recording(world, replay));
    assert_int_equal(errors, 0);
    return replay;
}

static void assert_same_bytes(const gas_blob *one, const gas_blob *other) {
    assert_int_equal(one->size, other->size);
    assert_memory_equal(one->data, other->data, one->size);
}

TEST(handles_hashes_saves_and_replays_are_the_same_with_and_without_the_modules) {
    uint64_t numbers[2][3];
    gas_blob *saves[2];
    gas_blob *replays[2];
    for (int joined = 0; joined < 2; joined++) {
        open_game(joined);
        start(GAME);
        replays[joined] = record_a_game();
        saves[joined] = save_of(world);
        numbers[joined][0] = gas_world_hash(world);
        numbers[joined][1] = gas_defs_fingerprint(defs);
        numbers[joined][2] = handle_of(GAS_KIND_TASK, "gas.request");
    }
    assert_memory_equal(numbers[0], numbers[1], sizeof numbers[0]);
    assert_same_bytes(saves[0], saves[1]);
    assert_same_bytes(replays[0], replays[1]);
}

TEST(a_game_without_the_modules_replays_their_calls_that_need_no_definition) {
    open_game(false);
    start(GAME);
    const gas_blob *recorded = record_a_game();
    gas_world *other = another_world(NULL);
    gas_replay *replay = gas_replay_open(other, recorded->data, recorded->size, NULL);
    const gas_status status = gas_replay_step(replay);
    gas_replay_close(replay);
    assert_ok(status);
    assert_true(gas_world_hash(other) == gas_world_hash(world));
}

TEST(the_cameras_switches_work_with_no_camera_defined) {
    open_game(false);
    start(GAME);
    gas_start_graph(world, hero, gas_find_graph(defs, "Scene", NULL), NULL);
    assert_string_equal(take_log(GAS_ON(CAMERA)),
                        "the automatic camera is off; everyone's camera goes to group mode");
    gas_world *other = another_world(NULL);
    assert_ok(load(other, save_of(world)));
    assert_false(gas_is_camera_automatic(other));
}

TEST(the_order_in_which_modules_join_changes_nothing) {
    static const char *const PARTS[] = {"tags: Walk\n" PATROL, CAMERA, ANIMATION};
    gas_blob *saves[2];
    uint64_t hashes[2];
    for (size_t reversed = 0; reversed < 2; reversed++) {
        open_game(false);
        for (size_t i = 0; i < COUNT(PARTS); i++)
            read_text(PARTS[reversed ? COUNT(PARTS) - 1 - i : i]);
        start(GAME);
        gas_set_animator(world, hero, gas_find_animator(defs, "Fighter", NULL));
        gas_register_player(world, hero, gas_find_camera(defs, "Near", NULL));
        activate(hero, "Guard", orc);
        activate(hero, "Slash", orc);
        advance(0.5);
        assert_int_equal(errors, 0);
        saves[reversed] = save_of(world);
        hashes[reversed] = gas_world_hash(world);
    }
    assert_true(hashes[0] == hashes[1]);
    assert_same_bytes(saves[0], saves[1]);
}

#define NODE(options) "graphs: {G: {nodes: {go: {kind: start, then: a}, a: {kind: " options "}}}}"

TEST(content_that_needs_a_module_says_which_definition_it_lacks) {
    static const char *const CASES[][2] = {
        {NODE("patrol, patrol: Round"), "patrol 'Round' is not defined"},
        {NODE("patrol"), "patrol needs the option `patrol`"},
        {NODE("play_montage, montage: Swing"), "montage 'Swing' is not defined"},
        {NODE("master_camera, camera: Near"), "camera 'Near' is not defined"},
        {NODE("register_player, camera: Near"), "camera 'Near' is not defined"},
        {"abilities: {A: {native: stock.Patrol}}", "needs `patrol`"},
        {"abilities: {A: {native: stock.Montage}}", "needs `montage`"},
        {"abilities: {A: {native: stock.Animate}}", "needs `animator`"},
        {"abilities: {A: {native: stock.Equip}}", "needs `clip_set`"}};
    for (size_t i = 0; i < COUNT(CASES); i++) {
        open_defs(NULL);
        gas_read_content(defs, CASES[i][0], strlen(CASES[i][0]), "bad.yaml", NULL, NULL);
        assert_int_equal(problems.errors, 1);
        assert_contains(problems.text, CASES[i][1]);
    }
}

TEST(a_wait_for_a_patrol_or_a_montage_that_is_not_defined_fails_its_run) {
    open_game(false);
    start(GAME);
    activate(hero, "Guard", orc);
    assert_contains(last_error.message, "the patrol handle is zero");
    activate(hero, "Slash", orc);
    assert_contains(last_error.message, "the montage handle is zero");
    assert_int_equal(gas_running(world, hero, (gas_ability){0}), 0);
}

/* The text of every notice, and the members that the text leaves out. */
static void note_notices(void) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        note("%s %u %s %g %g %g;", gas_notice_kind_name(notice->kind), (unsigned)notice->reason,
             gas_tag_name(gas_defs_tags(defs), notice->tag), notice->value, notice->amount,
             notice->context ? notice->context->hit->point.x : 0);
    }
}

TEST(a_patch_that_removes_the_last_of_their_definitions_ends_what_was_under_way) {
    open_game(false);
    read_text("tags: Walk\n" PATROL CAMERA ANIMATION);
    start(GAME);
    gas_set_animator(world, hero, gas_find_animator(defs, "Fighter", NULL));
    gas_register_player(world, hero, gas_find_camera(defs, "Near", NULL));
    activate(hero, "Guard", orc);
    activate(hero, "Slash", orc);
    activate(hero, "Wait", orc);
    advance(0.5);
    assert_int_equal(gas_running(world, hero, (gas_ability){0}), 3);
    const gas_blob *save = save_of(world);

    char stories[2][4096];
    uint64_t hashes[2];
    for (int joined = 0; joined < 2; joined++) {
        open_game(joined);
        start(GAME);
        assert_int_not_equal(load(world, save), GAS_OK);
        note("%s", gas_world_error(world)->message);
        assert_ok(
            gas_load_world(world, save->data, save->size, &(gas_load_desc){.drop_unknown = true}));
        assert_ok(gas_world_validate(world));
        assert_int_equal(gas_running(world, hero, (gas_ability){0}), 0);
        note_notices();
        (void)snprintf(stories[joined], sizeof stories[joined], "%s", take_notes());
        hashes[joined] = gas_world_hash(world);
    }
    assert_contains(stories[0], "is not defined");
    assert_contains(stories[0], "request_dropped");
    assert_contains(stories[0], "Sway.End");
    assert_string_equal(stories[0], stories[1]);
    assert_true(hashes[0] == hashes[1]);
}
