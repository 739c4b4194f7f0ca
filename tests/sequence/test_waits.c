/* Each kind of task as a step, as a node in an ability's graph, and as a node in a level's. */
#include "level.h"

#define WAITING_GAME                                                                                       \
    "tags: [Ping, Wet, Dry, Magic, Barred]\n"                                                              \
    "clocks: Turn\ninputs: [Fire, Jump]\n"                                                                 \
    "conditions: {Spent: Mana < 10}\n"                                                                     \
    "attribute_sets: {Stats: {Health: 100, Mana: 50}}\n"                                                   \
    "effects: {Hex: {tags: Magic}, Curse: {tags: Barred}, Ward: {duration: infinite, immune_to: Barred}, " \
    "Pile: {duration: infinite, stacking: {by: target, limit: 9}}}\n"                                      \
    "timelines: {Fuse: {length: 1, tracks: {T: {kind: event, keys: {0.5: Half}}}}}\n"

static bool note_step(gas_action *action) {
    note("%s=%g", gas_action_read(action, 0).text, gas_action_read(action, 1).number);
    return true;
}

/* The game's own kind: it fires at each second, with those that are left, and then completes. */
typedef struct count {
    int32_t left;
} count;

static gas_status start_count(gas_task_call *task, gas_action *action) {
    ((count *)task->state)->left = (int32_t)gas_action_read(action, 0).number;
    return gas_task_sleep(task, (gas_clock){0}, GAS_SECOND);
}

static void wake_count(gas_task_call *task) {
    const int32_t left = --((count *)task->state)->left;
    gas_task_sleep(task, (gas_clock){0}, GAS_SECOND);
    gas_task_report(task,
                    &(gas_task_result){left ? GAS_TASK_FIRED : GAS_TASK_COMPLETED, .value = left});
}

static size_t cleaned_up;

static void clean_up_count(gas_task_call *task, gas_task_status status) {
    (void)task, (void)status;
    cleaned_up++;
}

static void open_waiting_game(void) {
    open_defs(NULL);
    cleaned_up = 0;
    assert_ok(gas_define_action(
        defs, &(gas_action_desc){"note",
                                 GAS_ACTION_OPTIONS({"word", GAS_TYPE_STRING},
                                                    {"n", GAS_TYPE_FLOAT, .fallback = "0"}),
                                 note_step}));
    assert_ok(gas_define_task_kind(
        defs, &(gas_task_kind_desc){
                  "count_down", GAS_STATE_WITH(count, GAS_FIELD(count, left, INT)),
                  .wake = wake_count, .clean_up = clean_up_count, .start_action = start_count,
                  .options = GAS_ACTION_OPTIONS({"from", GAS_TYPE_INT})}));
}

#define play_waits(content) (open_waiting_game(), start(WAITING_GAME content))

/* ---- What ends each wait ---- */

static void pass_time(void) {
    advance(3);
}
static void pass_turns(void) {
    assert_ok(gas_advance_clock(world, CLOCK("Turn"), 2 * GAS_SECOND));
}
static void ping(void) {
    assert_ok(gas_send_event(world, hero, &(gas_event){TAG("Ping"), orc, .magnitude = 7}));
}
static void ping_twice_and_pass_time(void) {
    ping();
    ping();
    pass_time();
}
static void wet(void) {
    assert_ok(gas_add_tag(world, hero, TAG("Wet")));
}
static void undry(void) {
    assert_ok(gas_remove_tag(world, hero, TAG("Dry")));
}
static void drain(void) {
    assert_ok(gas_set_base(world, hero, ATTRIBUTE("Mana"), 5));
}
static void be_hexed(void) {
    apply_from(orc, hero, "Hex");
}
static void hex(void) {
    apply_from(hero, orc, "Hex");
}
static void be_cursed(void) {
    apply(hero, "Curse");
}
static void unpile(void) {
    assert_ok(gas_remove_effects(world, hero, &(gas_effect_filter){EFFECT("Pile")}));
}
static void pile_and_unpile(void) {
    apply(hero, "Pile");
    unpile();
}
static void cast(void) {
    activate(hero, "Other", orc);
}
static void let_go(void) {
    advance(2);
    release(hero, "Fire");
}
static void press_again(void) {
    release(hero, "Fire");
    press(hero, "Fire");
}
static void jump(void) {
    press(hero, "Jump");
}
static void confirm(void) {
    press(hero, "Confirm");
}
static void cancel(void) {
    press(hero, "Cancel");
}
static void answer(void) {
    gas_task task = {{0}, 0};
    gas_task_info info = {.amount = 0};
    while (!info.request.id) {
        task = gas_next_task(world, hero, task);
        assert_ok(gas_read_task(world, task, &info));
    }
    assert_ok(gas_answer_request(world, info.ticket, &(gas_answer){.value = info.amount + 1}));
}

typedef struct wait_case {
    const char *action;
    const char *first;  /* The name of its first option... */
    const char *values; /* ...its value, and any other options. */
    void (*end)(void);
    const char *notes;
    unsigned flags;
} wait_case;

enum { FIRES = 1, WATCHES = 2, NEEDS_RUN = 4 };

static const wait_case CASES[] = {
    {"wait", "seconds", "2", pass_time, "done=0"},
    {"wait_clock", "seconds", "2, clock: Turn", pass_turns, "done=0"},
    {"wait_repeat", "every", "1, count: 2", pass_time, "each=0 each=1 done=1", FIRES},
    {"wait_ticks", "timeout", "4", pass_time, "each=3", FIRES},
    {"wait_event", "tag", "Ping", ping, "done=7", WATCHES},
    {"wait_event", "tag", "Ping, timeout: 1", pass_time, "failed=0", WATCHES},
    {"wait_tag_added", "tag", "Wet", wet, "done=0", WATCHES},
    {"wait_tag_removed", "tag", "Dry", undry, "done=0", WATCHES},
    {"wait_tag_count", "tag", "Wet", wet, "done=1", WATCHES},
    {"wait_condition", "condition", "Spent", drain, "done=0", WATCHES},
    {"wait_attribute_change", "attribute", "Mana", drain, "done=5", WATCHES},
    {"wait_threshold", "attribute", "Mana, is: below, limit: 9", drain, "done=5", WATCHES},
    {"wait_threshold", "attribute", "Mana, over: Health, is: below, limit: 10%", drain, "done=0.05",
     WATCHES},
    {"wait_effect_received", "tag", "Magic", be_hexed, "done=0", WATCHES},
    {"wait_effect_dealt", "tag", "Magic", hex, "done=0", WATCHES},
    {"wait_immunity", "tag", "Barred", be_cursed, "done=0", WATCHES},
    {"wait_effect_removed", "effect", "Pile", unpile, "done=0", WATCHES},
    {"wait_stack_change", "effect", "Pile", pile_and_unpile, "each=2 done=0", WATCHES | FIRES},
    {"wait_ability_activated", "tag", "Magic", cast, "done=0", WATCHES},
    {"wait_ability_committed", "tag", "Magic", cast, "done=0", WATCHES},
    {"wait_ability_ended", "tag", "Magic", cast, "done=0", WATCHES},
    {"wait_notice", "notice", "event, repeats: true, timeout: 1", ping_twice_and_pass_time,
     "each=7 each=7 failed=0", WATCHES | FIRES},
    {"wait_timeline", "timeline", "Fuse", pass_time, "each=0.5 done=1", FIRES},
    {"count_down", "from", "3", pass_time, "each=2 each=1 done=0", FIRES},
    {"wait_release", "timeout", "9", let_go, "done=2", NEEDS_RUN},
    {"wait_press", "timeout", "9", press_again, "done=0", NEEDS_RUN},
    {"wait_input", "input", "Jump", jump, "done=0", NEEDS_RUN},
    {"wait_confirm", "timeout", "9", confirm, "done=0", NEEDS_RUN},
    {"wait_cancel", "timeout", "9", cancel, "done=0", NEEDS_RUN},
    {"wait_targets", "shape", "aim", confirm, "done=0", NEEDS_RUN},
    {"wait_targets", "shape", "aim", cancel, "failed=0", NEEDS_RUN},
    {"wait_request", "tag", "Ping, amount: 4", answer, "done=5", NEEDS_RUN},
    {"wait_graph", "graph", "Inner", pass_time, "done=6", NEEDS_RUN}};

typedef enum front_end { AS_STEP, IN_ABILITYS_GRAPH, IN_LEVEL } front_end;

static void load_case(const wait_case *wait, front_end front) {
    char step[300];
    char whole[3000];
    (void)snprintf(
        step, sizeof step,
        "steps: {%s: %s, %s then: {note: done, n: event.value}, else: {note: failed, n: event.value}}",
        wait->action, wait->values,
        wait->flags & FIRES ? "steps: {note: each, n: event.value}," : "");
    (void)snprintf(
        whole, sizeof whole,
        WAITING_GAME
        "abilities: {Other: {tags: Magic, cooldown: 1}, Go: {input: Fire, %s}}\n"
        "graphs: {Inner: {nodes: {s: {kind: start, then: {to: m, delay: 1}}, m: {kind: math, a: 6, then: x}, x: exit}},\n"
        "  G: {nodes: {s: {kind: start, then: w}, w: {kind: %s, %s: %s, %s then: {done: d, failed: f%s}},\n"
        "  d: {kind: note, word: done, n: $value}, f: {kind: note, word: failed, n: $value}%s}}}",
        front == AS_STEP ? step : "graph: G", wait->action, wait->first, wait->values,
        front == IN_LEVEL && wait->flags & WATCHES ? "of: 1," : "",
        wait->flags & FIRES ? ", each: e" : "",
        wait->flags & FIRES ? ", e: {kind: note, word: each, n: $value}" : "");
    clean_up_now();
    open_waiting_game();
    start(whole);
}

static void play_case(const wait_case *wait, front_end front) {
    load_case(wait, front);
    assert_ok(gas_add_tag(world, hero, TAG("Dry")));
    apply(hero, "Ward");
    apply(hero, "Pile");
    grant(hero, "Go");
    if (front == IN_LEVEL)
        level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    else
        press(hero, "Fire");
    const bool can_wait = front != IN_LEVEL || !(wait->flags & NEEDS_RUN);
    if (can_wait) {
        assert_notes("");
        move_through_save();
        wait->end();
    }
    const char *notes = take_notes();
    if (strcmp(notes, can_wait ? wait->notes : "failed=0") != 0 || errors)
        fail_msg("%s: %s gave '%s' %s", wait->action, wait->values, notes,
                 errors ? last_error.message : "");
    assert_ok(gas_world_validate(world));
}

TEST(each_wait_is_a_step_that_goes_on_after_a_save) {
    for (size_t i = 0; i < COUNT(CASES); i++)
        play_case(&CASES[i], AS_STEP);
}

TEST(each_wait_is_a_node_of_an_abilitys_graph) {
    for (size_t i = 0; i < COUNT(CASES); i++)
        play_case(&CASES[i], IN_ABILITYS_GRAPH);
}

TEST(each_wait_is_a_node_of_a_level_where_it_fails_if_it_needs_a_run) {
    for (size_t i = 0; i < COUNT(CASES); i++)
        play_case(&CASES[i], IN_LEVEL);
}

/* ---- Steps ---- */

#define GO(steps) "abilities: {Go: {steps: " steps "}}"
#define EITHER(which)                                                                              \
    GO("{wait_for: " which ", timeout: 5, steps: [{wait: 2}, {wait_event: Ping}], "                \
       "then: {note: ended, n: event.value}, else: {note: late}}")

TEST(wait_for_first_says_which_has_ended_and_stops_the_rest) {
    play_waits(EITHER("first"));
    activate(hero, "Go", orc);
    move_through_save();
    ping();
    assert_int_equal(gas_next_task(world, hero, (gas_task){{0}, 0}).serial, 0);
    activate(hero, "Go", orc);
    pass_time();
    assert_notes("ended=1 ended=0");
}

TEST(wait_for_all_ends_with_the_last_or_times_out) {
    play_waits(EITHER("all"));
    activate(hero, "Go", orc);
    ping();
    assert_notes("");
    pass_time();
    activate(hero, "Go", orc);
    advance(6);
    assert_notes("ended=0 late=0");
    assert_int_equal(running(hero, "Go"), 0);
}

TEST(a_wait_on_an_actor_that_is_gone_fails_and_with_no_else_cancels_the_run) {
    play_waits(GO(
        "[{wait_for: first, steps: [{wait: 1}, {wait_tag_added: Wet, of: target}]}, {note: on}]"));
    activate(hero, "Go", NOBODY);
    assert_string_equal(take_log(GAS_ON(ABILITY_ENDED)), "hero's Go ends: cancelled");
    pass_time();
    assert_notes("");
    assert_ok(gas_world_validate(world));
}

TEST(stop_in_the_steps_of_a_wait_finishes_the_run) {
    play_waits(GO(
        "[{count_down: 9, steps: [{note: at, n: event.value}, {if: event.value == 7, then: stop}]}, {note: after}]"));
    activate(hero, "Go", orc);
    advance(20);
    assert_notes("at=8 at=7");
    assert_string_equal(take_log(GAS_ON(ABILITY_ENDED)), "hero's Go ends: finished");
    assert_int_equal(cleaned_up, 1);
}

TEST(targets_that_are_confirmed_are_those_of_the_steps_that_follow) {
    play_waits(GO("[{wait_targets: sphere_at_owner, radius: 3}, {apply: Pile}]"));
    place(hero, 0, 0);
    place(orc, 2, 0);
    activate(hero, "Go", NOBODY);
    confirm();
    assert_int_equal(stacks(orc, "Pile"), 1);
}

/* ---- A node's task ends with its wait ---- */

#define COUNTING(more)                                                                             \
    G(IN(i, "w") IN(x, "w.stop") "w: {kind: count_down, from: 2" more                              \
                                 ", then: d}, d: {kind: note, word: done}")

TEST(a_stop_a_restart_and_the_end_of_the_graph_each_end_the_task_once) {
    play_waits(COUNTING(", again: restart"));
    level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    enter("ixii");
    assert_int_equal(cleaned_up, 2);
    pass_time();
    enter("i");
    assert_ok(gas_stop_graph(world, level));
    pass_time();
    assert_notes("done=0");
    assert_int_equal(cleaned_up, 4);
    assert_ok(gas_world_validate(world));
}

TEST(destroying_the_owner_ends_its_nodes_tasks) {
    play_waits(COUNTING(""));
    level = gas_start_graph(world, orc, GRAPH("G"), NULL);
    enter("ii");
    assert_ok(gas_actor_destroy(world, orc));
    pass_time();
    assert_notes("");
    assert_int_equal(cleaned_up, 2);
    assert_ok(gas_world_validate(world));
}

TEST(a_node_whose_actor_is_destroyed_fires_failed) {
    play_waits(G(IN(
        i,
        "w") "w: {kind: wait_tag_added, tag: Wet, of: $instigator, then: {failed: f}}, f: {kind: note, word: lost}"));
    level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    enter_with("i", orc, 0);
    assert_ok(gas_actor_destroy(world, orc));
    enter_with("i", orc, 0);
    assert_notes("lost=0 lost=0");
}

TEST(a_patch_that_removes_the_node_ends_its_task) {
    play_waits(COUNTING(""));
    level = gas_start_graph(world, NOBODY, GRAPH("G"), NULL);
    enter("i");
    gas_blob save;
    assert_ok(gas_save_world(world, &save));
    char bytes[4000];
    const size_t size = save.size;
    assert_true(size <= sizeof bytes);
    memcpy(bytes, save.data, size);
    gas_blob_free(&save);
    clean_up_now();

    play_waits(G("i: entry"));
    assert_int_not_equal(gas_load_world(world, bytes, size, NULL), GAS_OK);
    assert_ok(gas_load_world(world, bytes, size, &(gas_load_desc){.drop_unknown = true}));
    assert_int_equal(cleaned_up, 1);
    assert_ok(gas_world_validate(world));
}
