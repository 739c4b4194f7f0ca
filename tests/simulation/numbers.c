#include "numbers.h"

/* This ability is in every patch, and always has charges. */
#define CHARGED "Go0"

static const gas_trigger ECHO = {"activated", .steps = GAS_STEPS(GAS_DO("echo", "1"))};
static const gas_trigger WAIVE = {"activated", .steps = GAS_STEPS(GAS_DO("waive", NULL))};
static const gas_step_desc STEPS[] = {GAS_DO("refund", "50%"), GAS_DO("echo", "2"),
                                      GAS_DO("waive", NULL), GAS_DO("add_charges", CHARGED),
                                      GAS_DO("add_charges", CHARGED, {"count", "-2"})};
static const gas_step_desc SCALED = GAS_DO("wait", "abs(spent(Mana)) / 20");

/* Every effect and ability has a number named `edge`. */
static void modify_a_number(gas_modifier_desc *desc, uint64_t roll) {
    static const char *const NAMES[] = {"cost",          "cost",    "cooldown",
                                        "cooldown_rate", "charges", "recharge",
                                        "recharge_rate", "edge",    "duration"};
    static const char *const HOLDERS[] = {"Go0", "Go1, Go2", "E0, Go3"};
    desc->number = ONE_OF(NAMES);
    desc->attribute = strcmp(desc->number, "cost") == 0 && ONE_IN(2) ? "Mana" : NULL;
    desc->of = ONE_IN(4) ? ONE_OF(HOLDERS) : NULL;
    if (ONE_IN(2)) desc->magnitude = (gas_magnitude)GAS_VALUE(0.5 * DIE(5));
}

void put_numbers_in_effect(gas_effect_desc *desc, gas_modifier_desc *modifiers, size_t count,
                           uint64_t roll) {
    const bool modifiers_last = desc->duration.kind && !desc->period.kind;
    for (size_t i = 0; i < count; i++, roll = mix(roll)) {
        if (ONE_IN(8))
            modifiers[i].magnitude = (gas_magnitude)GAS_FORMULA("charges(target, " CHARGED ")");
        else if (modifiers_last && !ONE_IN(3))
            modify_a_number(&modifiers[i], FRESH);
    }
    if (!desc->duration.kind || desc->script.triggers.count || !ONE_IN(4)) return;
    desc->script.triggers.items = ONE_IN(2) ? &ECHO : &WAIVE;
    desc->script.triggers.count = 1;
}

static void give_charges(gas_charges_desc *desc, uint64_t roll) {
    static const gas_magnitude COUNTS[] = {GAS_VALUE(1), GAS_VALUE(3), GAS_FORMULA("1 + level"),
                                           GAS_FORMULA("Power / 4")};
    static const gas_magnitude TIMES[] = {GAS_VALUE(0.3), GAS_VALUE(1.1), GAS_INFINITE,
                                          GAS_FORMULA("0.2 + abs(Speed) / 10")};
    *desc = (gas_charges_desc){ONE_OF(COUNTS), ONE_OF(TIMES), ONE_IN(6) ? "Turn" : NULL};
}

void put_numbers_in_ability(gas_ability_desc *desc, gas_step_desc *steps, size_t count,
                            uint64_t roll) {
    if (strcmp(desc->name, CHARGED) == 0 || ONE_IN(3)) give_charges(&desc->charges, FRESH);
    for (size_t i = 0; i < count; i++, roll = mix(roll))
        if (ONE_IN(3)) steps[i] = desc->cost.count && ONE_IN(3) ? SCALED : ONE_OF(STEPS);
}
