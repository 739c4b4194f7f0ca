/* The files in kept/ were written by an earlier gaskit, and every later one must read them. Never
 * write them again, or change their content here: add new ones. GASKIT_KEEP names a folder to write
 * to. */
#include "saving.h"

typedef struct ledger {
    bool open;
    int8_t small;
    uint64_t large;
    float narrow;
    double wide[2];
    gas_time when;
    gas_tag tag;
    gas_effect effect;
    gas_actor actor;
    gas_active_effect instance;
    char name[5];
} ledger;

typedef struct extra {
    int32_t number;
} extra;

static void on_answer(gas_activation *act, const gas_task_result *result) {
    note("answered %g, cargo %d", result->value,
         ((const extra *)gas_context_of(act)->data)->number);
    gas_end(act);
}

static void on_weak(gas_activation *act, const gas_task_result *result) {
    (void)act;
    note("weak after %g s", gas_to_seconds(result->elapsed));
}

static void vigil(gas_activation *act) {
    gas_wait_request(act, TAG("Ask"), 3, &(gas_target){.actor = act->target}, on_answer);
    const gas_task weak =
        gas_wait_threshold(act, act->target, ATTRIBUTE("Health"), GAS_BELOW, 60, NULL);
    const gas_task bored = gas_wait_repeat(act, GAS_SECOND, 50, NULL);
    gas_wait_first(act, GAS_TASKS(weak, bored), on_weak);
    gas_wait_ticks(act, NULL);
    gas_wait_condition(act, OWNER, CONDITION("Soaked"), NULL);
    gas_wait_event(act, TAG("Ask"), NULL);
    gas_wait_confirm(act, NULL);
    gas_wait_tag_added(act, OWNER, TAG("Wet"), NULL);
    gas_wait_targets(act, &(gas_targeting){GAS_SHAPE_RAY, .range = 9}, GAS_CONFIRM_BY_GAME, NULL);
    gas_apply_for_run(act, act->target, EFFECT("Mark"));
}

static void halve(gas_rule *rule) {
    rule->changes[0].amount /= 2;
}

static void hear(gas_world *in, const gas_notice *notice, void *user) {
    (void)in, (void)notice, (void)user;
    note("heard");
}

static void pay(gas_world *in, gas_actor actor, const void *data, void *user) {
    (void)user;
    gas_set_base(in, actor, ATTRIBUTE("Power"), ((const extra *)data)->number);
}

#define FIELD(member, type) GAS_FIELD(ledger, member, type)
static void start_kept_game(void) {
    const gas_state_desc with_number = GAS_STATE_WITH(extra, GAS_FIELD(extra, number, INT));
    open_defs(&(gas_defs_desc){.context = with_number});
    gas_define_ability(defs, &(gas_ability_desc){"Vigil", .activate = vigil,
                                                 .callbacks = GAS_CALLBACKS(on_answer, on_weak)});
    gas_define_function(defs, &(gas_function_desc){"Halve", .run = halve});
    gas_define_listener(defs, &(gas_listener_desc){"Ear", GAS_ON(EVENT), .hear = hear});
    gas_define_command(defs, &(gas_command_desc){"Pay", with_number, pay, NULL});
    gas_define_store(
        defs,
        &(gas_store_desc){
            "Ledger",
            GAS_STATE_WITH(ledger, FIELD(open, BOOL), FIELD(small, INT), FIELD(large, UINT),
                           FIELD(narrow, FLOAT), GAS_ARRAY_FIELD(ledger, wide, FLOAT),
                           FIELD(when, TIME), FIELD(tag, TAG), FIELD(effect, DEFINITION),
                           FIELD(actor, ACTOR), FIELD(instance, INSTANCE), FIELD(name, BYTES)),
            true});
    start(
        "tags: [Ask, Wet, Marked, Dose, Veteran]\nclocks: Turn\nconditions: {Soaked: Wet}\n"
        "attribute_sets: {Stats: {Health: {base: 100, min: 0}, Power: 10, Speed: 8}}\neffects:\n"
        "  Poison: {duration: 10, period: 1, stacking: {limit: 3}, modifiers: {attribute: Health, add: {caller: Dose}}}\n"
        "  Bolt: {modifiers: {attribute: Health, add: {attribute: Power, snapshot: true, scale: -1}}}\n"
        "  Slow: {clock: Turn, duration: 3, tags: Wet, modifiers: {attribute: Speed, add: -4}}\n"
        "  Boots: {duration: infinite, on_incoming: {function: Halve, if: Wet}}\n  Mark: {duration: infinite, grants_tags: Marked}\n"
        "abilities:\n  Cast: {cooldown: 6, input: cast, steps: [commit, {wait: 2}, {apply: Bolt}]}\n"
        "  Dash: {native: stock.Dash, uses: Mark, numbers: [2, 30, 0.2]}\n"
        "ability_sets: {Kit: {abilities: [{ability: Cast}, {ability: Dash}], effects: Boots}}");
}

static void play_to_mid_cast(void) {
    gas_actor_destroy(world, spawn(world, 9));
    gas_grant_set(world, hero, (gas_ability_set){handle_of(GAS_KIND_ABILITY_SET, "Kit")}, NULL);
    gas_add_tag(world, hero, TAG("Veteran"));
    gas_listen(world, hero, LISTENER("Ear"));
    place(hero, 1, 2);
    gas_set_aim(world, hero, &(gas_target){.actor = orc});
    const gas_active_effect slow = apply(hero, "Slow").active_effect;
    gas_advance_clock(world, CLOCK("Turn"), GAS_SECOND);
    gas_apply(world, orc, EFFECT("Poison"),
              &(gas_apply_desc){hero, .stacks = 2, .callers = GAS_CALLERS({TAG("Dose"), -2})},
              NULL);
    gas_make_effect_spec(world, OWNER, EFFECT("Bolt"), &(gas_apply_desc){.source = hero});
    gas_set_base(world, hero, ATTRIBUTE("Power"), 20);
    grant(hero, "Vigil");
    gas_activate(world, hero, ABILITY("Vigil"),
                 &(gas_activate_desc){orc, .context = &(gas_context){.data = &(extra){42}}}, NULL);
    activate(hero, "Dash", OWNER);
    activate(hero, "Cast", orc);
    *(ledger *)gas_store_edit(world, OWNER, STORE("Ledger")) =
        (ledger){true,           -7,  UINT64_MAX, 0.25F, {-0.5, 1e300}, GAS_SECOND, TAG("Wet"),
                 EFFECT("Bolt"), orc, slow,       "abcd"};
    advance(1.5);
    gas_set_rate(world, hero, 0.5);
}

static void keep(const char *name, gas_blob *bytes) {
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", getenv("GASKIT_KEEP"), name);
    assert_ok(gas_write_file(path, bytes->data, bytes->size, NULL));
    gas_blob_free(bytes);
}

static void keep_files(void) {
    gas_blob bytes;
    play_to_mid_cast();
    gas_save_world(world, &bytes);
    keep("world-1.gsave", &bytes);
    gas_save_actor(world, orc, &bytes);
    keep("actor-1.gsave", &bytes);
    gas_start_recording(world, NULL);
    gas_submit(world, hero, gas_find_command(defs, "Pay", NULL), &(extra){30});
    send(hero, "Ask", orc);
    gas_set_position(world, orc, (gas_vec3){3, 4, 5});
    advance(1);
    gas_save_recording(world, &bytes);
    keep("replay-1.gsave", &bytes);
}

static const gas_blob *kept(const char *name) {
    start_kept_game();
    if (getenv("GASKIT_KEEP")) keep_files();
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/tests/save/kept/%s", SOURCE_ROOT, name);
    gas_blob *bytes = new_blob();
    assert_ok(gas_read_file(path, NULL, bytes, NULL));
    take_notes();
    return bytes;
}

TEST(a_world_of_format_1_loads_whole_and_plays_on) {
    const gas_blob *save = kept("world-1.gsave");
    assert_ok(load(world, save));
    assert_ok(gas_world_validate(world));
    const ledger *book = gas_store_read(world, OWNER, STORE("Ledger"));
    assert_true(book->open && book->small == -7 && book->large == UINT64_MAX &&
                book->narrow == 0.25F && book->wide[1] == 1e300 && book->when == GAS_SECOND);
    assert_true(book->tag.id == TAG("Wet").id && book->effect.id == EFFECT("Bolt").id &&
                book->actor.id == orc.id && gas_effect_exists(world, book->instance));
    assert_string_equal(book->name, "abcd");
    assert_true(has(hero, "Veteran") && has(orc, "Marked") &&
                gas_placement_of(world, hero).position.y == 2);
    assert_true(gas_dash_charges(world, gas_find_spec(world, hero, ABILITY("Dash"))) == 1 &&
                gas_time_left(world, hero, EFFECT("Slow")) == 2 * GAS_SECOND);
    gas_set_effect_level(world, book->instance, 2);
    assert_near(value(hero, "Speed"), 6);
    assert_near(value(orc, "Health"), 92);
    advance(1);
    assert_near(value(orc, "Health"), 68);
    gas_apply_effect_spec(world, orc, gas_next_effect_spec(world, OWNER, (gas_effect_spec){{0}, 0}),
                          NULL, NULL);
    send(hero, "Ask", orc);
    gas_task_info request;
    gas_read_task(world, gas_next_task(world, hero, (gas_task){{0}, 0}), &request);
    assert_ok(gas_answer_request(world, request.ticket, &(gas_answer){.value = 5}));
    assert_notes("weak after 2 s heard answered 5, cargo 42");
    assert_true(!has(orc, "Marked") &&
                gas_cooldown_of(world, hero, ABILITY("Cast")).left == 4 * GAS_SECOND);
}

TEST(an_actor_of_format_1_loads_whole_and_plays_on) {
    const gas_blob *save = kept("actor-1.gsave");
    assert_true(gas_load_actor(world, save->data, save->size, NULL).id == orc.id);
    advance(20);
    assert_near(value(orc, "Health"), 56);
}

TEST(a_replay_of_format_1_plays) {
    const gas_blob *bytes = kept("replay-1.gsave");
    gas_stop_recording(world);
    gas_replay *replay = gas_replay_open(world, bytes->data, bytes->size, NULL);
    assert_ok(gas_replay_step(replay));
    assert_true(gas_replay_has_ended(replay));
    gas_replay_close(replay);
    assert_near(value(orc, "Health"), 58);
    assert_true(gas_placement_of(world, orc).position.z == 5);
    assert_notes("heard weak after 2 s");
}
