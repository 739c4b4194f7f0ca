#include "../support/check.h"

#include <stdio.h>

/* Plans give what the general way gives. Two worlds have the same random definitions and get the
 * same random calls. One explains its formulas, and so follows no plan. Each notice, each answer
 * and the hash must be the same. GASKIT_ROUNDS sets how many games. */

enum { ACTORS = 3, EFFECTS = 10, ABILITIES = 5, CALLS = 150, MOST_MODIFIERS = 3, NEARBY = 8 };

static uint64_t dice;

static uint32_t roll(size_t limit) {
    dice = dice * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)((dice >> 32) * limit >> 32);
}

#define ANY_OF(array) (array)[roll(COUNT(array))]

static const char *const EFFECT_NAMES[EFFECTS] = {"E0", "E1", "E2", "E3", "E4",
                                                  "E5", "E6", "E7", "E8", "E9"};
static const char *const ABILITY_NAMES[ABILITIES] = {"A0", "A1", "A2", "A3", "A4"};
static const char *const ATTRIBUTES[] = {"Health", "MaxHealth", "Mana", "Power", "Rage"};
static const char *const GRANTS[] = {NULL, "State.A", "State.B", "State.A, State.C", "Zone"};

static gas_magnitude any_magnitude(void) {
    static const char *const FORMULAS[] = {"-(2 * source.Power + 10)",
                                           "target.Mana * 0.1 - 3",
                                           "source.Rage",
                                           "-4 * level",
                                           "(source.Power + 1) * 0.3 + 2",
                                           "source.Power - target.Power / 3",
                                           "source.Power * 1e308",
                                           "10 / (level - 2)",
                                           "caller.Amount",
                                           "2 * stacks"};
    static const double NUMBERS[] = {-30, -2.5, 0.5, 1.5, 7};
    return roll(2) ? (gas_magnitude)GAS_VALUE(ANY_OF(NUMBERS))
                   : (gas_magnitude)GAS_FORMULA(ANY_OF(FORMULAS));
}

static void make_it_last(gas_effect_desc *effect) {
    const gas_magnitude durations[] = {GAS_VALUE(1), GAS_VALUE(3), GAS_VALUE(0.7), GAS_INFINITE,
                                       GAS_FORMULA("level - 1")};
    const gas_magnitude periods[] = {GAS_VALUE(0.5), GAS_VALUE(1), GAS_FORMULA("0.25 * level")};
    effect->duration = ANY_OF(durations);
    effect->grants_tags = ANY_OF(GRANTS);
    if (roll(2)) {
        effect->period = ANY_OF(periods);
        effect->skip_first_tick = roll(2);
    }
    if (!roll(3))
        effect->stacking =
            (gas_stacking_desc){(gas_stack_by)(1 + roll(2)), 2 + roll(3),
                                (gas_stack_duration)roll(4), .expiry = (gas_stack_expiry)roll(2)};
    /* These have no plan, and answer to those that do. */
    if (!roll(8)) effect->active_if = "!State.B";
    if (!roll(8)) effect->remove_if = "Zone";
    if (!roll(12)) effect->immune_to = "Harm";
}

static void define_effect(gas_defs *in, const char *name) {
    gas_modifier_desc modifiers[MOST_MODIFIERS];
    gas_effect_desc effect = {name, .modifiers = {modifiers, 1 + roll(MOST_MODIFIERS), 0}};
    for (size_t i = 0; i < MOST_MODIFIERS; i++) {
        modifiers[i] = (gas_modifier_desc){ANY_OF(ATTRIBUTES)};
        modifiers[i].op = roll(2) ? GAS_ADD : (gas_op)roll(GAS_OVERRIDE + 1);
        modifiers[i].magnitude = any_magnitude();
    }
    if (roll(2)) effect.cues = roll(2) ? "Cue.A" : "Cue.A, Cue.B";
    if (roll(2)) effect.tags = "Harm";
    if (roll(3)) make_it_last(&effect);
    gas_define_effect(in, &effect);
}

static void cast(gas_activation *act) {
    if (gas_commit(act) == GAS_OK) {
        gas_apply_to_targets(act, gas_uses(act, 0)->effect);
        gas_apply_to_self(act, gas_uses(act, 1)->effect);
    }
    gas_end(act);
}

enum { MOST_ACTS = 5 };

/* `steps` and `options` have room for MOST_ACTS. Gives how many there are. */
static size_t write_steps(gas_step_desc *steps, gas_option (*options)[2]) {
    static const char *const WHOM[] = {"targets", "target", "self", "source"};
    const size_t count = 1 + roll(MOST_ACTS);
    const size_t commit = roll(count + 1);
    for (size_t i = 0; i < count; i++) {
        options[i][0] = (gas_option){"apply", ANY_OF(EFFECT_NAMES)};
        options[i][1] = (gas_option){"to", ANY_OF(WHOM)};
        if (!roll(8)) options[i][1] = (gas_option){"level", "2"};
        steps[i] = (gas_step_desc){GAS_STEP_ACTION, .name = "apply",
                                   .options = {options[i], 1 + roll(2), 0}};
        if (!roll(4)) steps[i] = (gas_step_desc){GAS_STEP_WAIT, .seconds = GAS_VALUE(0.25)};
        if (i == commit) steps[i] = (gas_step_desc){.kind = GAS_STEP_COMMIT};
    }
    return count;
}

/* A row of nodes. An event sets off the last ability, whose body then comes between two nodes. */
static void define_graph(gas_defs *in, const char *name, bool may_send) {
    static const char *const NAMES[] = {"n0", "n1", "n2", "n3", "n4", "n5"};
    static const char *const WHOM[] = {"$instigator", "$owner", "$targets", "$originator"};
    gas_node_desc nodes[MOST_ACTS + 1] = {{NAMES[0], "start"}};
    gas_option options[MOST_ACTS + 1][2];
    gas_wire_desc wires[MOST_ACTS];
    const size_t count = 2 + roll(MOST_ACTS);
    const size_t commit = roll(2 * count);
    for (size_t i = 1; i < count; i++) {
        wires[i - 1] = (gas_wire_desc){.to = NAMES[i], .delay = roll(8) ? 0 : 0.25};
        nodes[i - 1].then.items = &wires[i - 1];
        nodes[i - 1].then.count = 1;
        const bool sends = may_send && !roll(4);
        options[i][0] =
            sends ? (gas_option){"tag", "Poke"} : (gas_option){"effect", ANY_OF(EFFECT_NAMES)};
        options[i][1] = (gas_option){"to", ANY_OF(WHOM)};
        nodes[i] = (gas_node_desc){NAMES[i], sends ? "send" : "apply", {options[i], 2, 0}};
        if (i == commit) nodes[i] = (gas_node_desc){NAMES[i], "commit"};
        if (i + 1 == count && !roll(3)) nodes[i] = (gas_node_desc){NAMES[i], "exit"};
    }
    gas_define_graph(in, &(gas_graph_desc){name, .nodes = {nodes, count, 0}});
}

static void define_ability(gas_defs *in, size_t place) {
    const gas_magnitude amounts[] = {GAS_VALUE(5), GAS_FORMULA("0.5 * Power"), GAS_FORMULA("Rage"),
                                     GAS_FORMULA("4 + level"), GAS_FORMULA("Power / level")};
    const gas_magnitude cooldowns[] = {GAS_VALUE(1), GAS_FORMULA("3 - level"),
                                       GAS_FORMULA("Power * 0.05")};
    gas_cost_desc cost[] = {{"Mana"}, {"Health"}};
    cost[0].amount = ANY_OF(amounts);
    cost[1].amount = ANY_OF(amounts);
    char uses[16];
    (void)snprintf(uses, sizeof uses, "%s, %s", EFFECT_NAMES[2 * place],
                   EFFECT_NAMES[2 * place + 1]);
    gas_ability_desc ability = {ABILITY_NAMES[place]};
    gas_step_desc steps[MOST_ACTS];
    gas_option options[MOST_ACTS][2];
    const bool is_last = place + 1 == ABILITIES;
    const uint32_t body = roll(3);
    if (body == 0) {
        ability.uses = uses;
        ability.activate = cast;
    } else if (body == 1) {
        ability.steps.items = steps;
        ability.steps.count = write_steps(steps, options);
    } else {
        ability.graph = ability.name;
        define_graph(in, ability.name, !is_last);
    }
    if (is_last) ability.trigger = (gas_trigger_desc){GAS_TRIGGER_EVENT, "Poke"};
    if (!roll(3)) ability.cancelled_by = "Zone";
    ability.cost.items = cost;
    ability.cost.count = roll(3);
    ability.owns_tags = ANY_OF(GRANTS);
    if (roll(3)) ability.cooldown = ANY_OF(cooldowns);
    if (ability.cooldown.kind && roll(2)) ability.cooldown_tags = "Cooling";
    gas_define_ability(in, &ability);
}

static gas_defs *define_game(void) {
    gas_defs *made = gas_defs_create(NULL, NULL);
    gas_define_tags(made,
                    "Amount, Cooling, Cue.A, Cue.B, Harm, Poke, State.A, State.B, State.C, Zone");
    gas_define_attribute_set(
        made, &(gas_attribute_set_desc){
                  "Stats", GAS_ATTRIBUTES({"Health", 80, .min = GAS_VALUE(0),
                                           .max = GAS_ATTRIBUTE("MaxHealth")},
                                          {"MaxHealth", .base = 100},
                                          {"Mana", 200, .min = GAS_VALUE(0), .max = GAS_VALUE(300)},
                                          {"Power", .base = 10})});
    gas_define_attribute_set(
        made, &(gas_attribute_set_desc){"Fury", GAS_ATTRIBUTES({"Rage", .base = 4})});
    for (size_t i = 0; i < EFFECTS; i++)
        define_effect(made, EFFECT_NAMES[i]);
    for (size_t i = 0; i < ABILITIES; i++)
        define_ability(made, i);
    if (gas_defs_freeze(made) != GAS_OK) fail_msg("%s", gas_defs_error(made)->message);
    return made;
}

/* The last actor has no Rage. */
static gas_world *start_game(const gas_defs *of, bool explains) {
    gas_world *made = gas_world_create(
        of, &(gas_world_desc){.notices = GAS_NOTICES_ALL, .explain_formulas = explains}, NULL);
    for (uint64_t key = 1; key <= ACTORS; key++) {
        const gas_actor actor = gas_actor_create(made, key);
        gas_add_attributes(made, actor, gas_find_attribute_set(of, "Stats", NULL));
        if (key < ACTORS) gas_add_attributes(made, actor, gas_find_attribute_set(of, "Fury", NULL));
        for (size_t i = 0; i < ABILITIES; i++)
            gas_grant(made, actor, gas_find_ability(of, ABILITY_NAMES[i], NULL),
                      &(gas_grant_desc){.level = (double)key});
    }
    return made;
}

static gas_status apply_any(gas_world *in, gas_actor source, const gas_target *hit,
                            gas_outcome *outcome) {
    const gas_defs *of = gas_world_defs(in);
    const gas_caller_value amount = {gas_find_tag(of, "Amount", NULL), -6};
    const gas_context context = {source, 7, hit};
    gas_apply_desc desc = {source};
    desc.level = roll(4);
    desc.stacks = roll(3);
    desc.callers.items = &amount;
    desc.callers.count = roll(2);
    desc.context = roll(2) ? &context : NULL;
    if (!roll(8)) desc.duration = GAS_SECOND;
    return gas_apply(in, hit->actor, gas_find_effect(of, ANY_OF(EFFECT_NAMES), NULL), &desc,
                     outcome);
}

static gas_status make_any_call(gas_world *in, gas_outcome *outcome) {
    const gas_defs *of = gas_world_defs(in);
    const gas_actor actor = gas_actor_find(in, 1 + roll(ACTORS));
    gas_target targets[2] = {{.kind = GAS_TARGET_HIT}, {actor}};
    targets[0].actor = gas_actor_find(in, 1 + roll(ACTORS));
    targets[0].point.x = (float)roll(9);
    const gas_active_effect oldest = gas_next_effect(in, actor, NULL, (gas_active_effect){0});
    const uint32_t call = roll(12);
    if (call < 4) return apply_any(in, actor, targets, outcome);
    if (call < 7) {
        gas_activate_desc desc = {.targets = {targets, roll(3)}};
        if (!desc.targets.count) desc.target = targets[0].actor;
        return gas_activate(in, actor, gas_find_ability(of, ANY_OF(ABILITY_NAMES), NULL), &desc,
                            NULL);
    }
    if (call < 9) return gas_advance(in, (gas_time)roll(5) * (GAS_SECOND / 4));
    if (call == 9) return gas_remove_effect(in, oldest);
    if (call == 10) return gas_set_rate(in, actor, roll(4) ? 1 : 0.5);
    return gas_set_base(in, actor, gas_find_attribute(of, ANY_OF(ATTRIBUTES), NULL), roll(100));
}

static void assert_same_context(const gas_context *ours, const gas_context *theirs) {
    assert_int_equal(!ours, !theirs);
    if (!ours || !theirs) return;
    assert_int_equal(ours->causer, theirs->causer);
    assert_int_equal(!ours->hit, !theirs->hit);
    if (ours->hit && theirs->hit) assert_true(ours->hit->point.x == theirs->hit->point.x);
}

/* Gives how many there were. Only one world's have workings. */
static size_t compare_notices(gas_world *planned, gas_world *general) {
    const gas_notices ours = gas_take_notices(planned);
    const gas_notices theirs = gas_take_notices(general);
    assert_int_equal(ours.count, theirs.count);
    for (size_t i = 0; i < ours.count; i++) {
        const gas_notice *one = gas_notice_at(ours, i);
        const gas_notice *other = gas_notice_at(theirs, i);
        assert_memory_equal(one, other, offsetof(gas_notice, context));
        assert_memory_equal(&one->old_value, &other->old_value, 4 * sizeof(double));
        assert_same_context(one->context, other->context);
        if (one->kind != GAS_NOTICE_EXECUTED && one->kind != GAS_NOTICE_EFFECT_REFUSED)
            assert_int_equal(one->active_effect.serial, other->active_effect.serial);
        for (size_t earlier = i > NEARBY ? i - NEARBY : 0; earlier < i; earlier++)
            assert_int_not_equal(one->key, gas_notice_at(ours, earlier)->key);
    }
    return ours.count;
}

static void assert_same_outcome(const gas_outcome *ours, const gas_outcome *theirs) {
    assert_int_equal(ours->refusal, theirs->refusal);
    assert_int_equal(ours->target.id, theirs->target.id);
    assert_int_equal(ours->active_effect.serial, theirs->active_effect.serial);
    assert_int_equal(ours->attribute_count, theirs->attribute_count);
    for (size_t i = 0; i < ours->attribute_count; i++)
        assert_memory_equal(&ours->attributes[i].made, &theirs->attributes[i].made, sizeof(double));
}

static size_t play_both_ways(uint64_t seed) {
    dice = seed;
    gas_defs *game = define_game();
    gas_world *planned = start_game(game, false);
    gas_world *general = start_game(game, true);
    size_t notices = compare_notices(planned, general);
    for (size_t call = 0; call < CALLS; call++) {
        const uint64_t before = dice;
        gas_outcome outcomes[2] = {0};
        const gas_status status = make_any_call(planned, &outcomes[0]);
        dice = before;
        assert_int_equal(status, make_any_call(general, &outcomes[1]));
        assert_same_outcome(&outcomes[0], &outcomes[1]);
        notices += compare_notices(planned, general);
        assert_int_equal(gas_world_hash(planned), gas_world_hash(general));
    }
    assert_int_equal(gas_world_validate(planned), GAS_OK);
    gas_world_destroy(planned);
    gas_world_destroy(general);
    gas_defs_destroy(game);
    return notices;
}

TEST(plans_give_what_the_general_way_gives) {
    const char *asked = getenv("GASKIT_ROUNDS");
    const size_t games = asked ? (size_t)strtoul(asked, NULL, 10) : 120;
    size_t notices = 0;
    for (uint64_t seed = 1; seed <= games; seed++)
        notices += play_both_ways(seed);
    assert_true(notices > games * CALLS);
}
