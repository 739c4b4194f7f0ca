/* Random formulas, put in place of numbers and conditions in the content of later seeds.
 *
 * Nothing here avoids cycles, division by zero or missing attributes: the world must bear them. */
#include "formulas.h"

#include "numbers.h"
#include "space.h"
#include "spawning.h"

/* What a place offers, beside current values. */
enum {
    SOURCE = 1,
    TARGET = 2,
    BARE = 4, /* A name with no actor in front. */
    STILL_STATE = 8,
    TIME = 128,
    STATE = STILL_STATE | TIME,
    VARIABLES = 256,
    EVENT = 512,
    LEVEL = 16,
    EFFECT = 32, /* Stacks, caller values and snapshots. */
    NUMBERS = 64,
    IN_CONDITION = SOURCE | TARGET | BARE | STATE,
    IN_EFFECT = SOURCE | TARGET | STATE | LEVEL | EFFECT | NUMBERS,
    IN_PAYMENT = SOURCE | BARE | STATE | LEVEL | NUMBERS,
    IN_RUN = IN_PAYMENT | TARGET
};

typedef struct pen {
    script *page;
    unsigned offers;
} pen;

static const char *const ATTRIBUTES[] = {"Max", "Health", "Mana", "Power", "Speed"};
static const char *const TAGS[] = {"A", "A.x", "=A.x", "B", "B.y", "C", "E"};
static const char *const EFFECTS[] = {"E0", "E1", "E2", "E3", "E4", "E5"};

bool has_formulas(uint64_t seed) {
    return seed >= FIRST_SEED_WITH_FORMULAS;
}

bool hides_inputs(uint64_t seed) {
    return has_formulas(seed) && (seed % 4 || seed >= FIRST_SEED_WITH_NUMBERS);
}

script blank_script(uint64_t seed) {
    return (script){hides_inputs(seed), .spawns = has_templates(seed),
                    .finds = seed >= FIRST_SEED_WITH_SPACE};
}

/* ---- Writing one ---- */

static void put(script *page, const char *text) {
    const size_t length = strlen(text);
    if (page->length + length >= sizeof page->text) abort();
    memcpy(page->text + page->length, text, length + 1);
    page->length += length;
}

static void put_side(pen at, const char *after, uint64_t roll) {
    const bool sided = at.offers & (SOURCE | TARGET);
    if (!sided || (at.offers & BARE && ONE_IN(2))) return;
    const bool of_source = at.offers & SOURCE && (!(at.offers & TARGET) || ONE_IN(2));
    put(at.page, of_source ? "source" : "target");
    put(at.page, after);
}

static void put_number(pen at, unsigned depth, uint64_t roll);
static void put_condition(pen at, unsigned depth, uint64_t roll);

/* In a form, N is a number, Q a condition, and each small letter after $ a kind of name. */
static void put_form(pen at, const char *form, unsigned depth, uint64_t roll) {
    static const char *const LITERALS[] = {"0", "1", "2", "0.5", "3", "10", "0.3", "40"};
    for (; *form; form++, roll = mix(roll)) {
        if (*form != '$') {
            put(at.page, (const char[]){*form, '\0'});
            continue;
        }
        form++;
        if (*form == 'N') put_number(at, depth, FRESH);
        if (*form == 'Q') put_condition(at, depth, FRESH);
        if (*form == 'e' && at.offers & EFFECT && !at.page->hides)
            put(at.page, "target, ");
        else if (*form == 'a' || *form == 't' || *form == 'e')
            put_side(at, *form == 'a' ? "." : ", ", FRESH);
        if (*form == 'a') put(at.page, ONE_OF(ATTRIBUTES));
        if (*form == 't') put(at.page, ONE_OF(TAGS));
        if (*form == 'e') put(at.page, ONE_OF(EFFECTS));
        if (*form == 'n') put(at.page, ONE_OF(LITERALS));
    }
}

typedef struct form {
    const char *text;
    unsigned needs;
} form;

static void put_any_form(pen at, const form *forms, size_t count, unsigned depth, uint64_t roll) {
    size_t place = DIE(count);
    while (forms[place].needs & ~at.offers)
        place = (place + 1) % count;
    put_form(at, forms[place].text, depth, FRESH);
}

static void put_number(pen at, unsigned depth, uint64_t roll) {
    static const form INPUTS[] = {{"$n"},
                                  {"$a / 10"},
                                  {"$a"},
                                  {"Knob"},
                                  {"base($a) / 10", STILL_STATE},
                                  {"bonus($a)", STILL_STATE},
                                  {"count($t)", STILL_STATE},
                                  {"stacks($e)", STILL_STATE},
                                  {"min(remaining($e), 9)", STATE},
                                  {"remaining($e)", STATE},
                                  {"distance", STILL_STATE | SOURCE | TARGET},
                                  {"Tide(source, $n)", STILL_STATE | SOURCE},
                                  {"Share", STATE | SOURCE},
                                  {"level", LEVEL},
                                  {"curve(Rank, level)", LEVEL},
                                  {"stacks", EFFECT},
                                  {"caller.C", EFFECT},
                                  {"edge", NUMBERS},
                                  {"first", VARIABLES},
                                  {"second", VARIABLES},
                                  {"event.amount", EVENT},
                                  {"event.source.Power", EVENT}};
    /* Each has an input that is never constant, or the freeze could find that it has no answer. */
    static const form OPERATIONS[] = {
        {"($N + $N)"},         {"($N - $N)"},         {"$N * $N"},
        {"$N / ($a - $n)"},    {"30% of ($N)"},       {"min($N, $N)"},
        {"max($N, $N)"},       {"clamp($N, -3, $N)"}, {"abs($N)"},
        {"round($N)"},         {"floor($N)"},         {"ceil($N)"},
        {"mod($a, $N + $a)"},  {"sqrt($a + $N)"},     {"pow(abs($a) / 7, clamp($N, -2, 2) + 0.37)"},
        {"lerp($N, $N, 0.3)"}, {"if($Q, $N, $N)"},    {"snapshot($N)", EFFECT}};
    if (depth && !ONE_IN(4))
        put_any_form(at, OPERATIONS, COUNT(OPERATIONS), depth - 1, FRESH);
    else
        put_any_form(at, INPUTS, COUNT(INPUTS), 0, FRESH);
}

static void put_condition(pen at, unsigned depth, uint64_t roll) {
    static const form TESTS[] = {{"$a > $N"},
                                 {"$N < $N + $a / 50"},
                                 {"$N >= $n"},
                                 {"has($t)", STILL_STATE},
                                 {"!has($t)", STILL_STATE}};
    static const form JOINS[] = {{"($Q & $Q)"}, {"($Q | $Q)"}, {"!($Q)"}};
    if (depth && ONE_IN(2))
        put_any_form(at, JOINS, COUNT(JOINS), depth - 1, FRESH);
    else
        put_any_form(at, TESTS, COUNT(TESTS), depth ? depth - 1 : 0, FRESH);
}

static const char *compose(script *page, unsigned offers, const char *text, uint64_t roll) {
    const char *start = page->text + page->length;
    put_form((pen){page, offers}, text, DIE(3), FRESH);
    page->length++;
    return start;
}

static gas_magnitude formula(script *page, unsigned offers, const char *text, uint64_t roll) {
    return (gas_magnitude)GAS_FORMULA(compose(page, offers, text, roll));
}

static gas_magnitude seconds(script *page, unsigned offers, uint64_t roll) {
    return formula(page, offers, "0.05 + min(abs($N), 12) / 10", roll);
}

/* ---- The places ---- */

static void name_a_number(script *page, unsigned offers, uint64_t roll) {
    page->number = (gas_named_number){"edge", formula(page, offers, "$N", FRESH)};
}

void put_formulas_in_modifier(script *page, gas_modifier_desc *desc, uint64_t roll) {
    if (ONE_IN(2)) desc->magnitude = formula(page, IN_EFFECT, "$N", FRESH);
    if (ONE_IN(6)) desc->if_target = compose(page, IN_EFFECT | BARE, "$Q", FRESH);
    const unsigned on_source = SOURCE | BARE | LEVEL | (page->hides ? STATE : 0);
    if (ONE_IN(12)) desc->if_source = compose(page, on_source, "$Q", FRESH);
}

void put_formulas_in_grant(script *page, gas_granted_desc *desc, uint64_t roll) {
    if (ONE_IN(2)) desc->level = formula(page, IN_EFFECT, "$N", FRESH);
}

void put_formulas_in_effect(script *page, gas_effect_desc *desc, uint64_t roll) {
    const unsigned on_target = IN_EFFECT | BARE;
    name_a_number(page, IN_EFFECT & ~NUMBERS, FRESH);
    desc->named_numbers.items = &page->number;
    desc->named_numbers.count = 1;
    if (ONE_IN(12)) desc->apply_if = compose(page, on_target, "$Q", FRESH);
    if (ONE_IN(10)) desc->remove_if = compose(page, on_target, "$Q & $Q", FRESH);
    if (ONE_IN(12)) desc->chance = formula(page, IN_EFFECT, "0.5 + $N + $a / 100", FRESH);
    if (ONE_IN(20)) desc->removes = compose(page, IN_EFFECT, "A & $Q", FRESH);
    if (!desc->duration.kind) return;
    if (ONE_IN(4)) desc->duration = seconds(page, IN_EFFECT, FRESH);
    if (desc->period.kind && ONE_IN(3)) desc->period = seconds(page, IN_EFFECT, FRESH);
    if (ONE_IN(3)) desc->active_if = compose(page, on_target, "$Q", FRESH);
    if (ONE_IN(20)) desc->immune_to = compose(page, IN_EFFECT, "B & $Q", FRESH);
}

void put_formulas_in_step(script *page, gas_step_desc *desc, uint64_t roll) {
    if (desc->kind == GAS_STEP_WAIT && ONE_IN(2)) desc->seconds = seconds(page, IN_RUN, FRESH);
}

void put_formulas_in_ability(script *page, gas_ability_desc *desc, gas_cost_desc *cost,
                             uint64_t roll) {
    name_a_number(page, SOURCE | BARE | STATE | LEVEL, FRESH);
    desc->named_numbers.items = &page->number;
    desc->named_numbers.count = 1;
    if (ONE_IN(2)) cost->amount = formula(page, IN_PAYMENT, "min($N, 5)", FRESH);
    if (desc->cooldown.kind && ONE_IN(2)) desc->cooldown = seconds(page, IN_PAYMENT, FRESH);
    if (ONE_IN(8)) desc->required = compose(page, IN_PAYMENT, "$Q | $Q", FRESH);
    if (ONE_IN(12)) desc->target_required = compose(page, IN_RUN, "$Q | $Q", FRESH);
}

const char *write_for_steps(script *page, bool of_run, const char *text, uint64_t roll) {
    /* A snapshot of what a step alone has would be taken before there is any. */
    const unsigned offers = (of_run ? IN_RUN : (IN_EFFECT | BARE) & ~EFFECT) | VARIABLES | EVENT;
    return compose(page, offers, text, roll);
}

const char *write_awaited_condition(script *page, uint64_t roll) {
    return compose(page, (IN_CONDITION & ~TIME) | LEVEL | VARIABLES, "$Q", roll);
}

gas_magnitude write_first_value(script *page, bool of_run, uint64_t roll) {
    return formula(page, of_run ? IN_RUN : IN_EFFECT, "$N", roll);
}

/* Each reads only what comes before it, since bounds may not form a cycle. */
void put_formulas_in_bounds(gas_attribute_desc *health, gas_attribute_desc *mana,
                            gas_audience power, uint64_t roll) {
    static const char *const HEALTH[] = {"Max * Knob", "pow(Max, 1.03)", "Max + Power"};
    static const char *const MANA[] = {"20 + Health / 2", "max(Speed * 12, 5)", "6000 / Health",
                                       "if(Power > 10, Max, 70)"};
    /* The last of each reads Power, and a bound may not be a secret from its owner. */
    const size_t barred = power == GAS_FOR_SERVER;
    if (ONE_IN(2)) health->max = (gas_magnitude)GAS_FORMULA(HEALTH[DIE(COUNT(HEALTH) - barred)]);
    if (ONE_IN(2)) mana->max = (gas_magnitude)GAS_FORMULA(MANA[DIE(COUNT(MANA) - barred)]);
    if (ONE_IN(4)) mana->min = (gas_magnitude)GAS_FORMULA("Speed - 5");
    mana->follows_max = DIE(3);
}

/* ---- A function that varies, and the call that changes it ---- */

typedef struct sea {
    int32_t height;
} sea;

static gas_store sea_store(gas_world *world) {
    return gas_find_store(gas_world_defs(world), "Sea", NULL);
}

static double tide(gas_rule *rule) {
    const sea *now = gas_store_read(rule->world, (gas_actor){0}, sea_store(rule->world));
    return (now ? now->height : 0) + gas_rule_input(rule, 1);
}

bool change_tide(gas_world *world, uint64_t roll) {
    if (!ONE_IN(24) || !sea_store(world).id) return false;
    const gas_function function = gas_find_function(gas_world_defs(world), "Tide", NULL);
    sea *now = gas_store_edit(world, (gas_actor){0}, sea_store(world));
    if (now) now->height = (int32_t)DIE(5) - 2;
    if (ONE_IN(2)) gas_function_changed(world, function, ANY_ACTOR);
    gas_function_changed(world, function, (gas_actor){0});
    return true;
}

void define_formulas(gas_defs *defs, uint64_t roll) {
    script page = {.length = 0};
    gas_define_constant(defs, "Knob", 0.5 + DIE(4) * 0.25);
    gas_define_formula(defs, "Share", compose(&page, SOURCE, "$N", FRESH));
    gas_define_condition(defs, "Poised", compose(&page, IN_CONDITION, "$Q & $Q", FRESH));
    gas_define_condition(defs, "Spent", compose(&page, IN_CONDITION, "$Q", FRESH));
    gas_define_store(defs,
                     &(gas_store_desc){"Sea", GAS_STATE_WITH(sea, GAS_FIELD(sea, height, INT)),
                                       .per_world = true});
    gas_define_function(
        defs, &(gas_function_desc){"Tide", tide, .parameters = "actor, offset", .varies = true});
}
