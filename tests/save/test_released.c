/* What players stored with a release opens in every later one, and plays on as it did then.
 *
 * Each folder of released/ was written by the gaskit of that version. For each scene below it has
 * the world and its hero in mid-action, a replay of what followed, and a story of what followed for
 * each. Those files, the scenes and play_on never change. For a new release, copy game.yaml into a
 * new folder, list it here, and run this once with GASKIT_WRITE_RELEASE set to its version. */
#include "saving.h"

typedef struct release_pin {
    const char *version;
    uint64_t fingerprint; /* Of its game.yaml. */
} release_pin;

static const release_pin RELEASES[] = {{"1.0.0", 0x35e42f54a3433697}};

#define HANDLE(type, kind, name) ((type){handle_of(GAS_KIND_##kind, name)})
#define FRAME GAS_SECONDS(0.25)

/* ---- Scenes: each stops in the middle of something ---- */

static void wait_a_moment(void) {
    advance(0.1);
}

static void leave_the_ground(void) {
    gas_add_tag(world, hero, TAG("Airborne"));
    advance(0.1);
}

static void befriend_the_orc(void) {
    gas_add_tag(world, orc, TAG("Friend"));
    advance(0.3);
}

static void stop_between_two_timers(void) {
    assert_ok(gas_advance_timers(world, GAS_SECONDS(0.3)));
}

static void let_go(void) {
    advance(0.1);
    release(hero, "go");
}

static void wait_for_the_request(void) {
    advance(0.7);
}

static void open_the_door(void) {
    gas_start_level(world, HANDLE(gas_graph, GRAPH, "Level"));
    gas_register_player(world, hero, HANDLE(gas_camera_kind, CAMERA, "Arena"));
    assert_ok(gas_fire_remote_event(world, HANDLE(gas_label, LABEL, "open"), hero, 0));
    advance(0.5);
}

static void enter_the_subgraph(void) {
    open_the_door();
    advance(0.5);
}

static void pile_up_effects(void) {
    gas_grant_set(world, hero, HANDLE(gas_ability_set, ABILITY_SET, "Kit"), NULL);
    apply(hero, "Haste");
    apply(hero, "Chill");
    apply_from(orc, hero, "Burn");
    apply_from(orc, hero, "Burn");
    gas_set_base(world, hero, ATTRIBUTE("Power"), 2);
    gas_set_base(world, hero, ATTRIBUTE("CritChance"), 0.5);
    apply(hero, "Gamble");
    apply(orc, "Ward");
    gas_set_rate(world, hero, 0.75);
    advance(0.8);
}

typedef struct scene {
    const char *name;
    const char *ability; /* The hero has it, and presses "go" at the orc. May be NULL. */
    void (*go_on)(void);
} scene;

static const scene SCENES[] = {
    {"jump", "Jump", leave_the_ground},
    {"sprint", "Sprint", wait_a_moment},
    {"dash", "Dash", wait_a_moment},
    {"combo", "Combo", wait_a_moment},
    {"charged-shot", "Shot", wait_a_moment},
    {"beam", "Beam", wait_a_moment},
    {"projectile", "Throw", wait_a_moment},
    {"blast", "Blast", wait_a_moment},
    {"aura", "Aura", befriend_the_orc},
    {"thorns", "Thorns", wait_a_moment},
    {"patrol", "Duty", wait_for_the_request},
    {"montage", "Slash", wait_a_moment},
    {"equip", "Draw", wait_a_moment},
    {"steps-wait", "Bolt", wait_a_moment},
    {"steps-between-timers", "Bolt", stop_between_two_timers},
    {"steps-wait-release", "Vigil", wait_a_moment},
    {"steps-wait-event", "Vigil", let_go},
    {"graph-delay", "Ritual", wait_a_moment},
    {"graph-request", "Ritual", wait_for_the_request},
    {"level-timeline", NULL, open_the_door},
    {"level-subgraph", NULL, enter_the_subgraph},
    {"effects", NULL, pile_up_effects},
};

/* ---- The story: what a player would see, with a line for each change ---- */

typedef struct words {
    char text[16384];
    size_t length;
} words;

static words story;
static words last_seen;

static void add(words *to, const char *format, ...) FORMATS(2);
static void add(words *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    to->length +=
        (size_t)vsnprintf(to->text + to->length, sizeof to->text - to->length, format, arguments);
    va_end(arguments);
    assert_true(to->length < sizeof to->text);
}

static void describe(words *seen, const char *name, gas_actor actor) {
    static const char *const ATTRIBUTES[] = {"Health", "Stamina", "Speed", "Gold"};
    static const char *const TAGS[] = {"Busy", "Buffed", "Prize", "Cooldown.Bolt", "State.Dead"};
    const gas_vec3 at = gas_placement_of(world, actor).position;
    add(seen, " | %s at %.2f %.2f", name, at.x, at.y);
    for (size_t i = 0; i < COUNT(ATTRIBUTES); i++)
        add(seen, ", %s %.6g", ATTRIBUTES[i], value(actor, ATTRIBUTES[i]));
    for (size_t i = 0; i < COUNT(TAGS); i++)
        if (has(actor, TAGS[i])) add(seen, ", %s", TAGS[i]);
    if (gas_granted(world, actor, ABILITY("Dash")))
        add(seen, ", %zu dashes",
            gas_dash_charges(world, gas_find_spec(world, actor, ABILITY("Dash"))));
    if (gas_animator_of(world, actor).id)
        add(seen, ", sword %.2f",
            gas_clip_set_weight(world, actor, HANDLE(gas_clip_set, CLIP_SET, "Sword")));
}

static void look(void) {
    words seen = {0};
    add(&seen, "%zu actors", gas_actor_count(world));
    describe(&seen, "hero", gas_actor_find(world, HERO));
    describe(&seen, "orc", gas_actor_find(world, ORC));
    if (strcmp(seen.text, last_seen.text) != 0)
        add(&story, "%.2f s: %s\n", gas_to_seconds(gas_now(world)), seen.text);
    last_seen = seen;
}

static void begin_story(void) {
    story = (words){0};
    last_seen = (words){0};
    hero = gas_actor_find(world, HERO);
    orc = gas_actor_find(world, ORC);
    assert_ok(gas_world_validate(world));
    look();
}

/* ---- What the host does after each scene ---- */

static void answer_requests(void) {
    const gas_answer hit = {.targets = {&(gas_target){.actor = orc}, 1}};
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        const gas_ticket of_node = gas_next_node_request(world, actor, (gas_ticket){0}).ticket;
        if (of_node.task.serial) gas_answer_request(world, of_node, &hit);
        const gas_task task = gas_next_task(world, actor, (gas_task){{0}, 0});
        gas_task_info info;
        if (task.serial && gas_read_task(world, task, &info) == GAS_OK && info.ticket.check)
            gas_answer_request(world, info.ticket, &hit);
    }
}

static void act_in_frame(int frame) {
    if (frame == 0) gas_press(world, hero, INPUT("go"), &(gas_activate_desc){orc});
    if (frame == 2) press(hero, "Confirm");
    if (frame == 3) release(hero, "go");
    if (frame == 4) gas_remove_tag(world, hero, TAG("Airborne"));
    if (frame == 5) send(hero, "Ping", orc);
    if (frame == 6) answer_requests();
    if (frame == 7) gas_fire_remote_event(world, HANDLE(gas_label, LABEL, "open"), hero, 0);
    if (frame == 8) apply_from(orc, hero, "Heavy");
    if (frame == 12) place(orc, 9, 0);
}

static void play_on(void) {
    begin_story();
    for (int frame = 0; frame < 40; frame++) {
        act_in_frame(frame);
        assert_ok(gas_advance(world, FRAME));
        look();
        if (frame != 10) continue;
        assert_ok(gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND));
        look();
    }
}

/* ---- Files ---- */

static const char *path_of(const char *version, const char *name, const char *ending) {
    static char path[1024];
    (void)snprintf(path, sizeof path, "%s/tests/save/released/%s/%s%s", SOURCE_ROOT, version, name,
                   ending);
    return path;
}

static const gas_blob *read_pin(const char *version, const char *name, const char *ending) {
    gas_blob *bytes = new_blob();
    assert_ok(gas_read_file(path_of(version, name, ending), NULL, bytes, NULL));
    return bytes;
}

static void write_pin(const char *version, const char *name, const char *ending, const void *data,
                      size_t size) {
    assert_ok(gas_write_file(path_of(version, name, ending), data, size, NULL));
}

static void assert_story(const char *version, const char *name, const char *ending) {
    const gas_blob *told = read_pin(version, name, ending);
    if (told->size != story.length || memcmp(told->data, story.text, story.length) != 0)
        fail_msg("%s now goes:\n%s", path_of(version, name, ending), story.text);
    assert_int_equal(errors, 0);
}

static void start_patched(const char *version, const char *patch) {
    clean_up_now();
    open_defs(NULL);
    assert_ok(gas_load_content(defs, path_of(version, "game", ".yaml"), NULL, NULL));
    start(patch);
}

static void start_game(const char *version) {
    start_patched(version, "");
    gas_add_attributes(world, hero, SET("Combat"));
    gas_add_attributes(world, orc, SET("Combat"));
    place(hero, 0, 0);
    place(orc, 2, 0);
}

static void play_scene(const char *version, const scene *s) {
    start_game(version);
    gas_set_aim(world, hero, &(gas_target){orc});
    if (strcmp(s->name, "montage") == 0 || strcmp(s->name, "equip") == 0) grant(hero, "Animate");
    if (s->ability) grant(hero, s->ability);
    gas_press(world, hero, INPUT("go"), &(gas_activate_desc){orc});
    s->go_on();
}

static void load_hero(const char *version, const scene *s) {
    start_game(version);
    const gas_blob *save = read_pin(version, s->name, ".actor.gsave");
    if (!gas_load_actor(world, save->data, save->size, NULL).id)
        fail_msg("%s: %s", s->name, gas_world_error(world)->message);
}

static void write_scene(const char *version, const scene *s) {
    play_scene(version, s);
    gas_blob *bytes = save_of(world);
    write_pin(version, s->name, ".world.gsave", bytes->data, bytes->size);
    assert_ok(gas_save_actor(world, hero, bytes = new_blob()));
    write_pin(version, s->name, ".actor.gsave", bytes->data, bytes->size);

    assert_ok(gas_start_recording(world, NULL));
    play_on();
    assert_ok(gas_save_recording(world, bytes = new_blob()));
    write_pin(version, s->name, ".replay.gsave", bytes->data, bytes->size);
    write_pin(version, s->name, ".world.txt", story.text, story.length);

    load_hero(version, s);
    play_on();
    write_pin(version, s->name, ".actor.txt", story.text, story.length);
}

static void for_each_scene(void (*check)(const char *version, const scene *s)) {
    for (size_t r = 0; r < COUNT(RELEASES); r++)
        for (size_t i = 0; i < COUNT(SCENES); i++)
            check(RELEASES[r].version, &SCENES[i]);
}

TEST(released_content_keeps_its_fingerprint) {
    const char *new_version = getenv("GASKIT_WRITE_RELEASE");
    for (size_t i = 0; new_version && i < COUNT(SCENES); i++)
        write_scene(new_version, &SCENES[i]);
    for (size_t r = 0; r < COUNT(RELEASES); r++) {
        start_game(RELEASES[r].version);
        assert_int_equal(gas_defs_fingerprint(defs), RELEASES[r].fingerprint);
    }
}

static void check_world(const char *version, const scene *s) {
    start_game(version);
    if (load(world, read_pin(version, s->name, ".world.gsave")) != GAS_OK)
        fail_msg("%s: %s", s->name, gas_world_error(world)->message);
    play_on();
    assert_story(version, s->name, ".world.txt");
}

TEST(a_released_world_plays_on_as_it_did) {
    for_each_scene(check_world);
}

static void check_saved_again(const char *version, const scene *s) {
    start_game(version);
    assert_ok(load(world, read_pin(version, s->name, ".world.gsave")));
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    start_patched(version, "tags: Added");
    const gas_status status = load(world, &save);
    gas_blob_free(&save);
    if (status != GAS_OK) fail_msg("%s: %s", s->name, gas_world_error(world)->message);
    play_on();
    assert_story(version, s->name, ".world.txt");
}

TEST(a_released_world_can_be_saved_again_before_it_has_played_on) {
    for_each_scene(check_saved_again);
}

static void check_under_idle_patch(const char *version, const scene *s) {
    for (int saved_today = 0; saved_today <= 1; saved_today++) {
        gas_blob save;
        play_scene(version, s);
        assert_ok(saved_today ? gas_save_world(world, &save)
                              : gas_read_file(path_of(version, s->name, ".world.gsave"), NULL,
                                              &save, NULL));
        start_patched(version, "tags: Added\neffects: {Added: {duration: 1}}");
        const gas_status status = load(world, &save);
        gas_blob_free(&save);
        if (status != GAS_OK) fail_msg("%s: %s", s->name, gas_world_error(world)->message);
        play_on();
        assert_story(version, s->name, ".world.txt");
    }
}

TEST(a_patch_that_only_adds_names_changes_no_story) {
    for_each_scene(check_under_idle_patch);
}

static void check_actor(const char *version, const scene *s) {
    load_hero(version, s);
    play_on();
    assert_story(version, s->name, ".actor.txt");
}

TEST(a_released_actor_plays_on_as_it_did) {
    for_each_scene(check_actor);
}

static void close_replay(void *replay) {
    gas_replay_close(replay);
}

static void check_replay(const char *version, const scene *s) {
    start_game(version);
    const gas_blob *bytes = read_pin(version, s->name, ".replay.gsave");
    gas_replay *replay = gas_replay_open(world, bytes->data, bytes->size, NULL);
    if (!replay) fail_msg("%s: %s", s->name, gas_world_error(world)->message);
    after_test(close_replay, replay);
    begin_story();
    while (!gas_replay_has_ended(replay)) {
        assert_ok(gas_replay_step(replay));
        look();
    }
    assert_story(version, s->name, ".world.txt");
}

TEST(a_released_replay_shows_the_same_game) {
    for_each_scene(check_replay);
}
