/* Random formulas and random calls, held after each call against formula_model.h.
 * GASKIT_ROUNDS is how many games, and GASKIT_FIRST_ROUND which one to start from. */
#include "formula_model.h"

enum { CALLS = 90 };

static term_pool pool;
static game_rules rules;
static page content;
static page history;
static model game;

static unsigned die(size_t sides) {
    return pick(&pool.seed, sides);
}

/* ---- Content ---- */

static double tide(gas_rule *rule) {
    return gas_rule_input(rule, 0) + game.tide;
}

static void start_watching(gas_activation *act) {
    const gas_condition condition = {gas_defs_at(defs, GAS_KIND_CONDITION, (size_t)act->level - 1)};
    gas_wait_condition(act, act->target, condition, GAS_THEN_END);
}

/* A removal, a last answer and a base that follows its bound cannot be taken back. So what decides
 * those reads only the lowest layer, which never passes through a value on its way to another. */
static effect_rules random_effect(unsigned layer, const term *shared) {
    const reach lowest = {0, true, shared};
    effect_rules made = {{layer, true, shared, NULL, die(SIDES), layer ? die(layer) : EFFECTS}};
    made.reach.number = random_number(&pool, &made.reach, 1);
    made.magnitude =
        die(6) ? random_number(&pool, &made.reach, 1 + die(3)) : random_quotient(&pool, &lowest);
    made.duration = die(3) ? (1 + die(8)) * GAS_SECOND / 4 : NEVER;
    made.stacks = die(2);
    if (!die(3)) made.granted_level = random_number(&pool, &made.reach, 1);
    if (MODIFIED_BY[layer] == CAP) return made;
    if (!die(4)) made.period = (1 + die(3)) * GAS_SECOND / 4;
    if (!die(3)) made.if_target = random_condition(&pool, &made.reach, 1);
    if (!die(3)) made.active_if = random_condition(&pool, &made.reach, 1);
    if (!die(5)) made.remove_if = random_condition(&pool, &lowest, 1);
    return made;
}

static void write_effect(unsigned layer, const effect_rules *effect) {
    write_text(&content, "  E%u: {grants_tags: G%u, numbers: {", layer, layer);
    write_key(&content, "edge", effect->reach.number);
    write_text(&content, "}, modifiers: {attribute: %s, ",
               ATTRIBUTE_NAMES[effect->period ? TALLY : MODIFIED_BY[layer]]);
    write_key(&content, "add", effect->magnitude);
    write_key(&content, "if_target", effect->if_target);
    write_text(&content, "}, ");
    write_key(&content, "active_if", effect->active_if);
    write_key(&content, "remove_if", effect->remove_if);
    if (effect->granted_level) {
        write_text(&content, "grants_abilities: {ability: Gift, ");
        write_key(&content, "level", effect->granted_level);
        write_text(&content, "}, ");
    }
    if (effect->stacks) write_text(&content, "stacking: {by: target, limit: %d}, ", STACK_LIMIT);
    if (effect->period) write_text(&content, "period: %g, ", gas_to_seconds(effect->period));
    if (effect->duration == NEVER)
        write_text(&content, "duration: infinite}\n");
    else
        write_text(&content, "duration: %g}\n", gas_to_seconds(effect->duration));
}

static void write_content(void) {
    static const char *const FOLLOWS[] = {"clamp", "ratio", "distance"};
    const term *shared = random_number(&pool, &(reach){0}, 1);
    rules.follows_max = die(COUNT(FOLLOWS));
    rules.max_adds = die(POOL);
    content.length = 0;
    write_text(&content,
               "tags: [Wet.Deep, Lit, G0, G1, G2, G3, G4, G5]\n"
               "constants: {Knob: %g}\n"
               "curves: {Ramp: {keys: {0: 0, 4: 8}}}\n"
               "abilities: {Gift: {}, Watch: {native: Watching}}\n"
               "attribute_sets:\n"
               "  Core: {Might: 3, Wits: 1}\n"
               "  Gear: {Guard: 2, Speed: 4}\n"
               "  Body: {Cap: 8, Tally: 0,\n"
               "         Pool: {base: 6, min: Might - 4, max: 2 * Cap + %s, follows_max: %s}}\n"
               "formulas: {",
               KNOB, ATTRIBUTE_NAMES[rules.max_adds], FOLLOWS[rules.follows_max]);
    write_key(&content, "Shared", shared);
    write_text(&content, "}\nconditions: {");
    for (size_t i = 0; i < CONDITIONS; i++) {
        rules.conditions[i] = random_condition(&pool, &(reach){EFFECTS, .formula = shared}, 2);
        write_key(&content, (const char[]){'C', (char)('0' + i), '\0'}, rules.conditions[i]);
    }
    write_text(&content, "}\neffects:\n");
    for (unsigned layer = 0; layer < EFFECTS; layer++) {
        rules.effects[layer] = random_effect(layer, shared);
        write_effect(layer, &rules.effects[layer]);
    }
}

/* ---- Comparing ---- */

static gas_actor handle_for(const model_actor *actor) {
    return gas_actor_find(world, (uint64_t)(actor - game.actors) + 1);
}

static void expect(const model_actor *actor, const char *what, double found, double expected) {
    if (found == expected) return;
    (void)fprintf(stderr, "%s%s\n", content.text, history.text);
    fail_msg("%s of actor %d is %.17g, and not %.17g", what, (int)(actor - game.actors), found,
             expected);
}

static size_t gifts_at_level(gas_actor actor, double level) {
    size_t count = 0;
    for (gas_ability_spec spec = {{0}, 0};
         (spec = gas_next_spec(world, actor, ABILITY("Gift"), spec)).serial;) {
        gas_spec_info info;
        assert_ok(gas_read_spec(world, spec, &info));
        count += info.level == level;
    }
    return count;
}

static void compare_gifts(model_actor *actor) {
    double gifts = 0;
    EACH_INSTANCE(each, actor) {
        const term *level = rules.effects[each->effect].granted_level;
        if (!level || each->inhibited) continue;
        gifts++;
        expect(actor, "having a gift at the right level",
               gifts_at_level(handle_for(actor), number_for(level, each)) > 0, true);
    }
    expect(actor, "the number of gifts",
           (double)gas_granted(world, handle_for(actor), ABILITY("Gift")), gifts);
}

static void compare_actor(model_actor *actor) {
    const gas_actor handle = handle_for(actor);
    const actor_view view = view_of(&game, actor);
    for (size_t i = 0; i < EFFECTS; i++) {
        const char *tag = TAG_NAMES[LOOSE_TAGS + i];
        expect(actor, EFFECT_NAMES[i], (double)stacks(handle, EFFECT_NAMES[i]), view.stacks[i]);
        expect(actor, tag, (double)gas_tag_count(world, handle, TAG(tag)),
               view.tags[LOOSE_TAGS + i]);
    }
    for (size_t i = 0; i < ATTRIBUTES; i++) {
        if (!actor->sets[SET_OF[i]]) continue;
        expect(actor, ATTRIBUTE_NAMES[i], base(handle, ATTRIBUTE_NAMES[i]), view.base[i]);
        expect(actor, ATTRIBUTE_NAMES[i], value(handle, ATTRIBUTE_NAMES[i]), view.current[i]);
    }
    compare_gifts(actor);
    expect(actor, "waiting", (double)running(handle, "Watch"), actor->awaited != NULL);
}

static void settle_and_compare(void) {
    settle(&game);
    for (size_t i = 0; i < ACTORS; i++)
        if (game.actors[i].alive) compare_actor(&game.actors[i]);
    if (gas_world_validate(world) != GAS_OK)
        fail_msg("%s%s\n%s", content.text, history.text, last_error.message);
    gas_take_notices(world);
}

/* ---- Calls that take no time. Each is made on the model and on the world. ---- */

static model_actor *any_actor(void) {
    for (;;) {
        model_actor *actor = &game.actors[die(ACTORS)];
        if (actor->alive) return actor;
    }
}

static instance any_spec(gas_apply_desc *desc, gas_caller_value *caller) {
    const model_actor *source = any_actor();
    const unsigned effect = die(EFFECTS);
    *caller = (gas_caller_value){TAG("Lit"), die(5)};
    *desc = (gas_apply_desc){handle_for(source), 1 + die(3), .callers = {caller, 1}};
    write_text(&history, " E%u from %d", effect, (int)(source - game.actors));
    return make_spec(&game, effect, (unsigned)(source - game.actors), desc->level, caller->value);
}

static void note_outcome(const model_actor *actor, instance *landed, const gas_outcome *outcome) {
    expect(actor, "accepting an effect", outcome->refusal == GAS_EFFECT_ACCEPTED, landed != NULL);
    if (landed) landed->serial = outcome->active_effect.serial;
}

static void apply_an_effect(model_actor *actor) {
    if (actor->count == MOST_INSTANCES) return;
    gas_apply_desc desc;
    gas_caller_value caller;
    gas_outcome outcome;
    const instance spec = any_spec(&desc, &caller);
    gas_apply(world, handle_for(actor), EFFECT(EFFECT_NAMES[spec.effect]), &desc, &outcome);
    note_outcome(actor, apply_spec(&game, actor, spec), &outcome);
}

static void use_a_kept_spec(model_actor *actor) {
    instance *kept = &game.specs[die(KEPT_SPECS)];
    const gas_effect_spec handle = {OWNER, kept->serial};
    if (kept->serial && die(4) && actor->count < MOST_INSTANCES) {
        gas_outcome outcome;
        gas_apply_effect_spec(world, handle_for(actor), handle, NULL, &outcome);
        note_outcome(actor, apply_spec(&game, actor, *kept), &outcome);
        return;
    }
    gas_apply_desc desc;
    gas_caller_value caller;
    if (kept->serial) assert_ok(gas_release_effect_spec(world, handle));
    *kept = any_spec(&desc, &caller);
    kept->serial =
        gas_make_effect_spec(world, OWNER, EFFECT(EFFECT_NAMES[kept->effect]), &desc).serial;
}

static void change_an_effect(model_actor *actor) {
    if (!actor->count) return;
    instance *effect = &actor->effects[die(actor->count)];
    const gas_active_effect handle = {handle_for(actor), effect->serial};
    const unsigned change = die(3);
    write_text(&history, " E%u way %u", effect->effect, change);
    if (change == 0) {
        effect->live.level = 1 + die(4);
        gas_set_effect_level(world, handle, effect->live.level);
    } else if (change == 1) {
        const gas_time left = die(5) ? (1 + die(30)) * GAS_SECOND / 20 : GAS_FOREVER;
        effect->expiry = left == GAS_FOREVER ? NEVER : game.now + left;
        gas_set_time_left(world, handle, left);
        note_retimed(&game, actor, effect->effect);
    } else {
        gas_remove_stacks(world, handle, 1);
        note_retimed(&game, actor, effect->effect);
        if (--effect->live.stacks == 0) remove_instance(&game, actor, effect);
    }
}

static void set_a_base(model_actor *actor) {
    const unsigned attribute = die(2) ? die(CAP) : die(TALLY);
    const double wanted = die(7);
    if (!actor->sets[SET_OF[attribute]]) return;
    write_text(&history, " %s %g", ATTRIBUTE_NAMES[attribute], wanted);
    gas_set_base(world, handle_for(actor), ATTRIBUTE(ATTRIBUTE_NAMES[attribute]), wanted);
    actor->base[attribute] = within_bounds(&game, actor, attribute, wanted);
}

static void change_a_tag(model_actor *actor) {
    const unsigned tag = die(LOOSE_TAGS);
    const bool adds = !actor->loose[tag] || !die(3);
    (adds ? gas_add_tag : gas_remove_tag)(world, handle_for(actor), TAG(TAG_NAMES[tag]));
    actor->loose[tag] = adds ? actor->loose[tag] + 1 : actor->loose[tag] - 1;
}

static void add_set(model_actor *actor, unsigned set) {
    gas_add_attributes(world, handle_for(actor), SET(SET_NAMES[set]));
    actor->sets[set] = true;
    for (size_t i = 0; i < ATTRIBUTES; i++)
        if (SET_OF[i] == set) actor->base[i] = FIRST_BASES[i];
}

static void change_a_set(model_actor *actor) {
    const unsigned set = die(SETS);
    write_text(&history, " %s", SET_NAMES[set]);
    if (!actor->sets[set]) {
        add_set(actor, set);
    } else if (!die(3)) {
        gas_remove_attributes(world, handle_for(actor), SET(SET_NAMES[set]));
        actor->sets[set] = false;
    }
}

static void move(model_actor *actor) {
    actor->x = die(6);
    gas_set_position(world, handle_for(actor), (gas_vec3){(float)actor->x, 0, 0});
}

static void turn_the_tide(model_actor *actor) {
    (void)actor;
    game.tide = die(5) - 2.0;
    gas_function_changed(world, gas_find_function(defs, "Tide", NULL), OWNER);
}

static void wait_for_a_condition(model_actor *actor) {
    if (actor->awaited) return;
    const unsigned condition = die(CONDITIONS);
    const model_actor *watched = any_actor();
    actor->awaited = rules.conditions[condition];
    actor->watched = (unsigned)(watched - game.actors);
    write_text(&history, " C%u of %u", condition, actor->watched);
    gas_activate_once(world, handle_for(actor), ABILITY("Watch"), 1 + condition,
                      &(gas_activate_desc){.target = handle_for(watched)}, NULL);
}

static void destroy(model_actor *actor) {
    if (actor == game.actors || die(4)) return;
    write_text(&history, " does");
    gas_actor_destroy(world, handle_for(actor));
    *actor = (model_actor){.alive = false};
    check_sources(&game);
}

static void make_instant_call(void) {
#define CALL(name)                                                                                 \
    { #name, name }
    static const struct {
        const char *name;
        void (*make)(model_actor *actor);
    } CHOICES[] = {CALL(apply_an_effect),
                   CALL(apply_an_effect),
                   CALL(apply_an_effect),
                   CALL(use_a_kept_spec),
                   CALL(change_an_effect),
                   CALL(change_an_effect),
                   CALL(set_a_base),
                   CALL(set_a_base),
                   CALL(change_a_tag),
                   CALL(change_a_set),
                   CALL(move),
                   CALL(turn_the_tide),
                   CALL(destroy),
                   CALL(wait_for_a_condition)};
    model_actor *actor = any_actor();
    const unsigned choice = die(COUNT(CHOICES));
    write_text(&history, "\n%s %d", CHOICES[choice].name, (int)(actor - game.actors));
    CHOICES[choice].make(actor);
    settle_and_compare();
}

/* ---- Time, rollback, saves and copies ---- */

static void let_time_pass(void) {
    const gas_time step = (1 + die(10)) * GAS_SECOND / 20;
    write_text(&history, "\nadvance %g", gas_to_seconds(step));
    gas_advance(world, step);
    pass_time(&game, step);
}

static void roll_back(void) {
    const model before = game;
    gas_snapshot *snapshot = gas_snapshot_create(world);
    write_text(&history, "\nsnapshot");
    make_instant_call();
    let_time_pass();
    make_instant_call();
    write_text(&history, "\nrestore");
    game = before;
    assert_ok(gas_restore(world, snapshot));
    gas_snapshot_destroy(snapshot);
}

static void go_through_a_save(void) {
    gas_blob save;
    write_text(&history, "\nsave and load");
    assert_ok(gas_save_world(world, &save));
    world = another_world(NULL);
    assert_ok(gas_load_world(world, save.data, save.size, NULL));
    gas_blob_free(&save);
}

/* One actor comes back as it was, into a world that has changed since. */
static void bring_an_actor_back(void) {
    model_actor *actor = any_actor();
    const model_actor before = *actor;
    const gas_actor handle = handle_for(actor);
    gas_world *earlier = another_world(NULL);
    gas_snapshot *snapshot = gas_snapshot_create(world);
    assert_ok(gas_restore(earlier, snapshot));
    gas_snapshot_destroy(snapshot);
    write_text(&history, "\nkeep %d", (int)(actor - game.actors));
    for (unsigned calls = 1 + die(4); calls; calls--)
        make_instant_call();
    write_text(&history, "\nbring it back");
    assert_true(gas_actor_copy(world, earlier, handle).id);
    *actor = before;
    check_sources(&game);
}

static void start_game(uint64_t round) {
    pool.seed = round;
    pool.count = 0;
    history.length = 0;
    write_text(&history, "round %u", (unsigned)round);
    write_content();
    open_defs(NULL);
    gas_define_function(defs,
                        &(gas_function_desc){"Tide", tide, .parameters = "x", .varies = true});
    gas_define_body(defs, &(gas_body_desc){"Watching", .activate = start_watching});
    start(content.text);
    spawn(world, ACTORS);
    game = (model){&rules};
    for (model_actor *actor = game.actors; actor < game.actors + ACTORS; actor++) {
        *actor = (model_actor){.alive = true, .max = INFINITY, .x = NAN};
        for (unsigned set = 0; set < SETS; set++)
            add_set(actor, set);
    }
    settle_and_compare();
}

TEST(live_formulas_agree_with_a_model_that_works_everything_out_again) {
    const uint64_t first = setting("GASKIT_FIRST_ROUND", 1);
    for (uint64_t round = first; round < first + setting("GASKIT_ROUNDS", 40); round++) {
        start_game(round);
        for (size_t i = 0; i < CALLS; i++) {
            static void (*const UPHEAVALS[])(void) = {let_time_pass,     let_time_pass,
                                                      let_time_pass,     roll_back,
                                                      go_through_a_save, bring_an_actor_back};
            const unsigned choice = die(4 * COUNT(UPHEAVALS));
            (choice < COUNT(UPHEAVALS) ? UPHEAVALS[choice] : make_instant_call)();
            settle_and_compare();
        }
        clean_up_now();
    }
}
