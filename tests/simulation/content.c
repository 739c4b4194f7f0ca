/* Random tags, attributes, effects and abilities. */
#include "numbers.h"
#include "probes.h"
#include "scripts.h"
#include "space.h"
#include "spawning.h"
#include "teams.h"
#include "waits.h"

static const char *const TAGS[] = {"A",   "A.x", "A.x.deep", "A.y", "B",
                                   "B.x", "B.y", "C",        "D.x", "E"};
static const char *const TAG_LISTS[] = {
    "A.x",    "A.x.deep, B",
    "A.y",    "B.x",
    "B.y, C", "D.x",
    "E",      "Many.a, Many.b, Many.c, Many.d, Many.e, Many.f, Many.g, Many.h, Many.i"};
static const char *const QUERIES[] = {"A",    "!A.x",         "B | C", "!B & !E",
                                      "=A.x", "A & !(C | D)", "!E"};
static const char *const ATTRIBUTES[] = {"Max", "Health", "Mana", "Damage", "Power", "Speed"};
static const char *const EFFECTS[] = {"E0", "E1", "E2", "E3",  "E4",  "E5",  "E6",
                                      "E7", "E8", "E9", "E10", "E11", "E12", "E13"};
static const char *const ABILITIES[] = {"Go0", "Go1", "Go2", "Go3", "Go4", "Go5", "Go6", "Go7"};
static const char *const INPUTS[] = {"Fire", "Jump"};

typedef struct plan {
    gas_defs *defs;
    uint64_t seed;
    unsigned patch;
    size_t effects;
    size_t abilities;
} plan;

#define MAYBE(sides, array) (ONE_IN(sides) ? ONE_OF(array) : NULL)
#define EFFECT_NAME (EFFECTS[DIE(p->effects)])
#define ABILITY_NAME (ABILITIES[DIE(p->abilities)])

/* A patch leaves most definitions as they were. */
static uint64_t roll_for(const plan *p, uint64_t thing) {
    const uint64_t roll = mix(p->seed * 1000 + thing);
    return mix(roll + p->patch) % 3 ? roll : mix(roll ^ p->patch);
}

static gas_magnitude magnitude(uint64_t roll, bool of_effect) {
    static const gas_magnitude TENTH = GAS_VALUE(0.1);
    switch (DIE(of_effect ? 12 : 11)) {
    case 0:
        return (gas_magnitude)GAS_CURVE("Rank");
    case 1:
    case 2:
        return (gas_magnitude)GAS_ATTRIBUTE(ONE_OF(ATTRIBUTES), .of = DIE(2), .read = DIE(3),
                                            .snapshot = ONE_IN(2), .scale = &TENTH);
    case 3:
        return (gas_magnitude)GAS_FUNCTION("Compute");
    case 11:
        return (gas_magnitude)GAS_CALLER("C");
    default:
        return (gas_magnitude)GAS_VALUE(DIE(30) * 0.3 - 3);
    }
}

static gas_magnitude seconds(uint64_t roll) {
    return (gas_magnitude)GAS_VALUE(0.05 * (1 + DIE(24)));
}

static gas_modifier_desc modifier(uint64_t roll) {
    static const char *const GROUPS[] = {"g", "h"};
    return (gas_modifier_desc){ONE_OF(ATTRIBUTES),     ONE_IN(2) ? GAS_ADD : DIE(6),
                               magnitude(FRESH, true), (int32_t)DIE(3) - 1,
                               (int32_t)DIE(2),        MAYBE(5, GROUPS),
                               MAYBE(8, QUERIES),      MAYBE(6, QUERIES),
                               MAYBE(10, QUERIES)};
}

static gas_granted_desc granted(const plan *p, uint64_t roll) {
    return (gas_granted_desc){ABILITY_NAME,
                              ONE_IN(3) ? magnitude(FRESH, false) : (gas_magnitude){0},
                              MAYBE(3, INPUTS), DIE(3)};
}

static void make_lasting(const plan *p, gas_effect_desc *desc, uint64_t roll) {
    desc->duration = ONE_IN(4) ? (gas_magnitude)GAS_INFINITE : seconds(FRESH);
    if (ONE_IN(3)) desc->period = seconds(FRESH);
    desc->skip_first_tick = ONE_IN(2);
    desc->resume = DIE(3);
    desc->clock = ONE_IN(6) ? "Turn" : NULL;
    desc->grants_tags = MAYBE(2, TAG_LISTS);
    desc->blocks_abilities = MAYBE(8, TAGS);
    desc->active_if = MAYBE(4, QUERIES);
    desc->immune_to = MAYBE(10, QUERIES);
    desc->immune_to_source = MAYBE(20, QUERIES);
    desc->spends_stacks = DIE(2);
    desc->on_expire = ONE_IN(5) ? EFFECT_NAME : NULL;
    desc->on_early_removal = ONE_IN(8) ? EFFECT_NAME : NULL;
    if (!ONE_IN(3))
        desc->stacking = (gas_stacking_desc){
            1 + DIE(2), 1 + DIE(4), DIE(4), DIE(2), DIE(3), DIE(3), ONE_IN(8) ? EFFECT_NAME : NULL};
}

static void define_effect(const plan *p, size_t index) {
    static const char *const INTERCEPTORS[] = {"Guard", "Shield"};
    const uint64_t roll = roll_for(p, index);
    gas_modifier_desc modifiers[] = {modifier(FRESH), modifier(FRESH), modifier(FRESH)};
    gas_granted_desc grants[] = {granted(p, FRESH), granted(p, FRESH)};
    const gas_interceptor_desc guard = {ONE_OF(INTERCEPTORS), MAYBE(2, QUERIES), (int32_t)DIE(3)};
    gas_effect_desc desc = {EFFECTS[index],
                            .modifiers = {modifiers + DIE(2), DIE(3), 0},
                            .tags = MAYBE(2, TAGS),
                            .cues = MAYBE(4, TAGS),
                            .apply_if = MAYBE(10, QUERIES),
                            .remove_if = MAYBE(10, QUERIES),
                            .removes = MAYBE(10, QUERIES),
                            .requirement = ONE_IN(10) ? "Test" : NULL,
                            .on_apply = ONE_IN(10) ? EFFECT_NAME : NULL};
    if (ONE_IN(8)) desc.chance = (gas_magnitude)GAS_VALUE(0.7);
    if (!ONE_IN(4)) {
        make_lasting(p, &desc, FRESH);
        desc.grants_abilities.items = grants;
        desc.grants_abilities.count = ONE_IN(4) ? 1 + DIE(2) : 0;
        desc.on_incoming.items = desc.on_outgoing.items = &guard;
        desc.on_incoming.count = ONE_IN(6);
        desc.on_outgoing.count = ONE_IN(10);
    }
    /* Otherwise a cycle of follow-ups can breed instances faster than the host culls them. */
    if (desc.duration.kind && !desc.stacking.by) desc.on_apply = NULL;
    if ((!desc.duration.kind || desc.period.kind) && ONE_IN(3)) desc.executions = "Execute";
    script page = blank_script(p->seed);
    playbook book = {&page};
    if (has_formulas(p->seed)) {
        put_formulas_in_effect(&page, &desc, mix(roll));
        for (size_t i = 0; i < COUNT(modifiers); i++)
            put_formulas_in_modifier(&page, &modifiers[i], mix(roll + 1 + i));
        for (size_t i = 0; i < COUNT(grants); i++)
            put_formulas_in_grant(&page, &grants[i], mix(roll - 1 - i));
        put_script_in_effect(&book, &desc, index, mix(~roll), p->patch);
    }
    if (p->seed >= FIRST_SEED_WITH_NUMBERS)
        put_numbers_in_effect(&desc, modifiers, COUNT(modifiers), mix(~roll));
    if (p->seed >= FIRST_SEED_WITH_TEAMS) put_teams_in_effect(&desc, &modifiers[1], mix(roll ^ 20));
    gas_define_effect(p->defs, &desc);
}

static gas_step_desc step(const plan *p, uint64_t roll) {
    const gas_step_kind kind = DIE(GAS_STEP_CUE + 1);
    return (gas_step_desc){kind, DIE(3),
                           kind == GAS_STEP_APPLY        ? EFFECT_NAME
                           : kind >= GAS_STEP_WAIT_EVENT ? ONE_OF(TAGS)
                                                         : NULL,
                           kind == GAS_STEP_WAIT ? seconds(FRESH) : (gas_magnitude){0}};
}

static void define_ability(const plan *p, size_t index) {
    const uint64_t roll = roll_for(p, 100 + index);
    gas_step_desc steps[] = {step(p, FRESH), step(p, FRESH), step(p, FRESH), step(p, FRESH)};
    gas_cost_desc cost = {"Mana", magnitude(FRESH, false)};
    const gas_trigger_kind trigger = ONE_IN(2) ? DIE(GAS_TRIGGER_GRANTED + 1) : GAS_NO_TRIGGER;
    gas_ability_desc desc = {
        ABILITIES[index],
        DIE(3),
        ONE_IN(3),
        MAYBE(2, TAGS),
        MAYBE(2, TAG_LISTS),
        MAYBE(10, QUERIES),
        MAYBE(10, QUERIES),
        MAYBE(10, QUERIES),
        MAYBE(10, TAGS),
        MAYBE(5, TAGS),
        MAYBE(8, TAGS),
        MAYBE(5, TAGS),
        .cost = {&cost, ONE_IN(3), 0},
        .trigger = {trigger, trigger && trigger != GAS_TRIGGER_GRANTED ? ONE_OF(TAGS) : NULL},
        .input = MAYBE(2, INPUTS),
        .input_buffer = DIE(2) * 0.2};
    if (ONE_IN(3)) {
        desc.cooldown = seconds(FRESH);
        desc.cooldown_tags = MAYBE(3, TAGS);
        desc.cooldown_clock = ONE_IN(6) ? "Turn" : NULL;
    }
    if (ONE_IN(6)) {
        desc.graph = "G0";
    } else if (ONE_IN(3)) {
        desc.steps.items = steps;
        desc.steps.count = DIE(COUNT(steps) + 1);
    } else {
        desc.native = desc.instancing == GAS_NOT_INSTANCED ? "Wild" : "WildWithState";
    }
    if (keeps_secrets(p->seed)) {
        desc.execution = DIE(GAS_SERVER_ONLY + 1);
        desc.client_may = ONE_IN(2) ? DIE(GAS_CLIENT_MAY_BOTH + 1) : GAS_CLIENT_MAY_DEFAULT;
    }
    script page = blank_script(p->seed);
    playbook book = {&page, p->seed >= FIRST_SEED_WITH_WAITS};
    if (has_formulas(p->seed)) {
        put_formulas_in_ability(&page, &desc, &cost, mix(roll));
        for (size_t i = 0; i < COUNT(steps); i++)
            put_formulas_in_step(&page, &steps[i], mix(roll + 1 + i));
        put_script_in_ability(&book, &desc, index, mix(~roll), p->patch);
    }
    if (p->seed >= FIRST_SEED_WITH_NUMBERS)
        put_numbers_in_ability(&desc, steps, COUNT(steps), mix(~roll));
    if (p->seed >= FIRST_SEED_WITH_TEAMS) put_teams_in_ability(&desc, &steps[0], mix(roll ^ 20));
    if (p->seed >= FIRST_SEED_WITH_SPACE) put_space_in_ability(&desc, mix(roll ^ 40));
    gas_define_ability(p->defs, &desc);
}

bool keeps_secrets(uint64_t seed) {
    return seed % 2;
}

gas_audience audience_of_power(uint64_t seed) {
    return keeps_secrets(seed) ? (gas_audience)(seed % 3) : GAS_FOR_EVERYONE;
}

static void define_attributes(const plan *p) {
    const uint64_t roll = roll_for(p, 200);
    gas_attribute_desc vitals[] = {
        {"Max", 100 + DIE(3), .min = GAS_VALUE(1), .max = GAS_VALUE(1000)},
        {"Health", 90, GAS_VALUE(0), GAS_ATTRIBUTE("Max"), DIE(3),
         .before_change = ONE_IN(3) ? "Hook" : NULL},
        {"Mana", 50, GAS_VALUE(0), GAS_VALUE(60 + DIE(40)),
         .before_execute = ONE_IN(3) ? "Hook" : NULL},
        {"Damage", .meta = true, .after_execute = "Hook"},
        {"Added", 7, .max = GAS_ATTRIBUTE("Health")}};
    if (has_formulas(p->seed))
        put_formulas_in_bounds(&vitals[1], &vitals[2], audience_of_power(p->seed), mix(roll));
    gas_define_attribute_set(
        p->defs, &(gas_attribute_set_desc){"Vitals", {vitals, COUNT(vitals) - DIE(2), 0}});
    gas_define_attribute_set(
        p->defs,
        &(gas_attribute_set_desc){
            p->patch % 4 == 3 ? "Talents" : "Skills",
            GAS_ATTRIBUTES({"Power", .base = 10, .audience = audience_of_power(p->seed)},
                           {"Speed", 5, .min = GAS_VALUE(-50), .max = GAS_ATTRIBUTE("Max")})});
    if (p->patch % 4 == 3) gas_define_redirect(p->defs, "Skills", "Talents");
}

static void define_kit(const plan *p, const char *name, uint64_t roll) {
    const gas_granted_desc grants[] = {granted(p, FRESH), granted(p, FRESH), granted(p, FRESH)};
    gas_define_ability_set(p->defs, &(gas_ability_set_desc){name,
                                                            {grants + DIE(2), DIE(3), 0},
                                                            ONE_IN(2) ? EFFECT_NAME : NULL});
}

/* `more_tags` may be NULL. */
static gas_defs *make_defs(uint64_t seed, unsigned patch, const gas_allocator *allocator,
                           const char *more_tags) {
    const gas_defs_desc desc = {allocator ? *allocator : (gas_allocator){0},
                                .context = GAS_STATE_WITH(cargo, GAS_FIELD(cargo, weight, INT),
                                                          GAS_FIELD(cargo, owner, ACTOR))};
    const uint64_t roll = mix(seed) + patch;
    const plan p = {gas_defs_create(&desc, NULL), seed, patch, COUNT(EFFECTS) - ONE_IN(4),
                    COUNT(ABILITIES) - ONE_IN(4)};
    for (size_t i = 0; i < COUNT(TAG_LISTS); i++)
        gas_define_tags(p.defs, TAG_LISTS[i]);
    if (ONE_IN(2)) gas_define_tags(p.defs, "A.new, Aa");
    if (ONE_IN(2)) gas_define_clock(p.defs, "Round");
    if (ONE_IN(2)) gas_define_redirect(p.defs, "Aa", "B.x");
    if (more_tags) gas_define_tags(p.defs, more_tags);
    gas_define_clock(p.defs, "Turn");
    gas_define_inputs(p.defs, "Fire, Jump");
    gas_define_condition(p.defs, "Ready", ONE_OF(QUERIES));
    gas_define_curve(
        p.defs,
        &(gas_curve_desc){"Rank", GAS_LIST(gas_curve_key, {0, -2}, {2, DIE(9)}, {5, 3}), DIE(3)});
    if (has_formulas(seed)) define_formulas(p.defs, roll_for(&p, 400));
    if (has_formulas(seed)) define_tally(p.defs);
    define_attributes(&p);
    if (seed >= FIRST_SEED_WITH_TEAMS) define_teams(p.defs, roll_for(&p, 420));
    if (seed >= FIRST_SEED_WITH_SPACE) define_space(p.defs, seed);
    define_code(p.defs, seed, patch);
    define_probe(p.defs);
    define_sequences(p.defs, seed, patch);
    define_patrols(p.defs, seed, patch);
    define_animation(p.defs, seed, patch);
    if (has_templates(seed)) define_templates(p.defs, seed, patch);
    for (size_t i = 0; i < p.effects; i++)
        define_effect(&p, i);
    for (size_t i = 0; i < p.abilities; i++)
        define_ability(&p, i);
    define_kit(&p, "Kit", roll_for(&p, 300));
    if (!ONE_IN(4)) define_kit(&p, "Spare", roll_for(&p, 301));
    if (gas_defs_freeze(p.defs) == GAS_OK) return p.defs;
    (void)fprintf(stderr, "%s\n", gas_defs_error(p.defs)->message);
    gas_defs_destroy(p.defs);
    return NULL;
}

gas_defs *make_content(uint64_t seed, unsigned patch, const gas_allocator *allocator) {
    return make_defs(seed, patch, allocator, NULL);
}

gas_defs *make_idle_patch(uint64_t seed, unsigned patch) {
    return make_defs(seed, patch, NULL, "Idle");
}
