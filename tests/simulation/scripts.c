/* Random steps and triggers. Nothing here avoids loops of triggers, actors that are gone or numbers
 * with no answer: the world must bear them. */
#include "scripts.h"

#include "space.h"
#include "spawning.h"
#include "waits.h"

static const char *const TAGS[] = {"A", "A.x", "A.y", "B", "B.x", "C", "E"};
static const char *const ATTRIBUTES[] = {"Health", "Mana", "Power", "Speed"};
static const char *const EFFECTS[] = {"E0", "E1", "E2", "E3", "E4", "E5", "E6", "E7", "E8", "E9"};
static const char *const ABILITIES[] = {"Go0", "Go1", "Go2", "Go3", "Go4", "Go5"};
static const char *const ACTORS[] = {"self",         "source",       "target",
                                     "event.source", "event.target", "self"};

typedef struct author {
    playbook *book;
    bool of_run;
    bool may_wait;
    unsigned edits;
} author;

/* ---- `finally` runs exactly once ---- */

/* Every second lasting effect and ability has one, under every patch. */
static bool has_finally(size_t place) {
    return place % 2;
}

static bool tally(gas_action *action) {
    referee *judge = gas_world_user(action->world);
    judge->tallied_twice = judge->tallied_twice || gas_action_read(action, 0).number != 0;
    judge->tally += action->world == judge->tallied;
    return true;
}

void define_tally(gas_defs *defs) {
    gas_define_action(
        defs, &(gas_action_desc){"tally", GAS_ACTION_OPTIONS({"before", GAS_TYPE_FLOAT}), tally});
}

static bool ends_a_holder(const gas_defs *defs, const gas_notice *notice) {
    if (notice->kind != GAS_NOTICE_EFFECT_REMOVED && notice->kind != GAS_NOTICE_ABILITY_ENDED)
        return false;
    const bool of_run = notice->kind == GAS_NOTICE_ABILITY_ENDED;
    const char *name = gas_name(defs, of_run ? notice->ability.id : notice->effect.id);
    const char *start = of_run ? "Go" : "E";
    if (strncmp(name, start, strlen(start)) != 0) return false;
    char *end;
    const unsigned long place = strtoul(name + strlen(start), &end, 10);
    return !*end && has_finally(place);
}

bool settle_tally(referee *judge, gas_notices notices) {
    uint64_t ends = 0;
    for (size_t i = 0; judge->tallied && i < notices.count; i++)
        ends += ends_a_holder(gas_world_defs(judge->tallied), gas_notice_at(notices, i));
    const bool agrees = ends == judge->tally && !judge->tallied_twice;
    judge->tally = 0;
    return agrees;
}

/* ---- Steps ---- */

static const char *text(author by, const char *form, uint64_t roll) {
    return write_for_steps(by.book->page, by.of_run, form, roll);
}

static void give(author by, gas_step_desc *step, const char *name, const char *value) {
    playbook *book = by.book;
    if (book->option_count == COUNT(book->options)) abort();
    if (!step->options.count) step->options.items = &book->options[book->option_count];
    book->options[book->option_count++] = (gas_option){name, value};
    step->options.count++;
}

static gas_step_desc action(author by, const char *name, const char *value) {
    gas_step_desc step = {GAS_STEP_ACTION, .name = name};
    give(by, &step, name, value);
    return step;
}

static gas_step_desc action_on(author by, const char *name, const char *value, const char *option,
                               uint64_t roll) {
    gas_step_desc step = action(by, name, value);
    give(by, &step, option, ONE_OF(ACTORS));
    return step;
}

static gas_step_desc apply(author by, uint64_t roll) {
    gas_step_desc step = action_on(by, "apply", ONE_OF(EFFECTS), "to", FRESH);
    if (!ONE_IN(4)) give(by, &step, "caller.C", text(by, "$N", FRESH));
    if (ONE_IN(6)) give(by, &step, "level", text(by, "clamp($N, 0, 5)", FRESH));
    if (by.of_run && ONE_IN(4)) give(by, &step, "for_run", "true");
    return step;
}

static gas_step_desc signal(author by, uint64_t roll) {
    gas_step_desc step = action_on(by, ONE_IN(2) ? "send" : "cue", ONE_OF(TAGS), "to", FRESH);
    give(by, &step, "amount", text(by, "$N", FRESH));
    return step;
}

static gas_step_desc set(author by, uint64_t roll) {
    gas_step_desc step = action(by, "set", ONE_IN(2) ? "first" : "second");
    give(by, &step, "to", text(by, ONE_IN(2) ? "first + 1" : "$N", FRESH));
    return step;
}

static gas_step_desc let(author by, uint64_t roll) {
    static const char *const NAMES[] = {"let.number", "let.truth", "let.whom"};
    const char *const values[] = {text(by, "$N", FRESH), text(by, "$Q", FRESH), ONE_OF(ACTORS)};
    const uint32_t which = DIE(COUNT(NAMES));
    gas_step_desc step = {GAS_STEP_ACTION, .name = "let"};
    give(by, &step, NAMES[which], values[which]);
    return step;
}

static gas_step_desc random_number(author by, uint64_t roll) {
    gas_step_desc step = action(by, "random", ONE_IN(2) ? "first" : "second");
    give(by, &step, "to", text(by, "Mana / 9 + clamp($N, -2, 2)", FRESH));
    if (ONE_IN(2)) give(by, &step, "whole", "true");
    return step;
}

static gas_step_desc change(author by, uint64_t roll) {
    if (ONE_IN(4)) return random_number(by, FRESH);
    gas_step_desc step = action(by, "change", ONE_OF(ATTRIBUTES));
    give(by, &step, ONE_IN(5) ? "to" : "by", text(by, "clamp($N, -9, 9)", FRESH));
    return step;
}

static gas_step_desc rare_deed(author by, uint64_t roll) {
    switch (DIE(9)) {
    case 0:
        return action_on(by, "activate", ONE_OF(ABILITIES), "target", FRESH);
    case 1:
        return action_on(by, "cancel", ONE_IN(2) ? ONE_OF(ABILITIES) : "any", "of", FRESH);
    case 2:
        return action_on(by, "grant", ONE_OF(ABILITIES), "to", FRESH);
    case 3:
        return action_on(by, "revoke", ONE_OF(ABILITIES), "from", FRESH);
    case 4:
        return action(by, ONE_IN(2) ? "stop" : "end", "");
    case 5:
        return ONE_IN(3) ? action(by, "destroy", ONE_OF(ACTORS)) : action(by, "roll", "0.5");
    case 6:
        return by.of_run ? action(by, "commit", ONE_IN(2) ? "cost" : "cooldown") : let(by, FRESH);
    default:
        return ONE_IN(2) ? action_on(by, "add_tag", ONE_OF(TAGS), "to", FRESH)
                         : action_on(by, "remove_tag", ONE_OF(TAGS), "from", FRESH);
    }
}

static gas_step_desc edit(author by, uint64_t roll) {
    static const char *const EDITS[][2] = {{"remove", "from"},
                                           {"copy", "from"},
                                           {"transfer", "from"},
                                           {"change_stacks", "of"},
                                           {"change_time", "of"}};
    const uint32_t which = DIE(COUNT(EDITS));
    gas_step_desc step = action_on(by, EDITS[which][0], "any", EDITS[which][1], FRESH);
    if (ONE_IN(4)) give(by, &step, "tags", ONE_OF(TAGS));
    give(by, &step, "limit", ONE_IN(2) ? "1" : "2");
    if (strcmp(EDITS[which][1], "of") == 0)
        give(by, &step, "by", text(by, "round(clamp($N, -2, 2))", FRESH));
    if (ONE_IN(3)) give(by, &step, "into", "second");
    return step;
}

static const char *seconds(author by, uint64_t roll) {
    return text(by, ONE_IN(2) ? "0.3" : "0.05 + min(abs($N), 12) / 10", FRESH);
}

static gas_step_desc wait(author by, uint64_t roll) {
    const uint32_t which = DIE(8);
    if (which == 0) return action(by, "stay", "");
    if (which <= 2) return action(by, which == 1 ? "wait_press" : "wait_release", "0.4");
    if (which > 3) return action(by, "wait", seconds(by, FRESH + by.edits));
    gas_step_desc step = action(by, "wait_event", ONE_OF(TAGS));
    give(by, &step, "timeout", seconds(by, FRESH));
    return step;
}

static gas_step_desc repeat(author by, uint64_t roll) {
    const bool waits = by.may_wait && !ONE_IN(4);
    gas_step_desc step =
        action(by, "repeat", waits && ONE_IN(3) ? "forever" : text(by, "clamp($N, 0, 3)", FRESH));
    if (waits) give(by, &step, "every", seconds(by, FRESH));
    if (ONE_IN(3)) give(by, &step, "while", text(by, "index < 2 | $Q", FRESH));
    return step;
}

static gas_step_desc plain_step(author by, uint64_t roll) {
    if (by.may_wait && ONE_IN(3)) return wait(by, FRESH);
    static gas_step_desc (*const KINDS[])(author, uint64_t) = {
        apply, apply, signal, set, set, let, rare_deed, rare_deed, edit, change};
    return ONE_OF(KINDS)(by, FRESH);
}

typedef struct step_list {
    gas_step_desc *items;
    size_t count;
} step_list;

#define PUT(list, made)                                                                            \
    do {                                                                                           \
        const step_list steps_made = made;                                                         \
        (list).items = steps_made.items;                                                           \
        (list).count = steps_made.count;                                                           \
    } while (0)

static step_list take_steps(author by, size_t count) {
    playbook *book = by.book;
    book->step_count += count;
    if (book->step_count > COUNT(book->steps)) abort();
    return (step_list){&book->steps[book->step_count - count], count};
}

static step_list some_steps(author by, unsigned depth, uint64_t roll);

/* Goes back to where it has been, so that the local is always made first. */
static gas_step_desc blink(author by, uint64_t roll) {
    gas_step_desc step = action_on(by, "note_place", "place", "of", FRESH);
    const step_list then = take_steps(by, 2);
    then.items[0] = plain_step(by, FRESH);
    then.items[1] = action(by, "teleport", "place");
    PUT(step.then, then);
    return step;
}

static gas_step_desc any_wait(author by, unsigned depth, uint64_t roll);

static gas_step_desc any_step(author by, unsigned depth, uint64_t roll) {
    if (by.book->page->spawns && mix(~roll) % 4 == 0) return spawning_step(mix(roll), by.of_run);
    if (by.may_wait && by.book->has_all_waits && mix(roll) % 3 == 0)
        return any_wait(by, depth, roll);
    if (by.book->page->finds && mix(roll ^ 40) % 3 == 0)
        return finding_step(by.of_run, by.may_wait, mix(roll));
    if (ONE_IN(30)) return blink(by, FRESH);
    if (!depth || ONE_IN(2)) return plain_step(by, FRESH);
    gas_step_desc step;
    if (ONE_IN(2)) {
        step = repeat(by, FRESH);
        PUT(step.steps, some_steps(by, depth - 1, FRESH));
        return step;
    }
    if (ONE_IN(2)) {
        step = action(by, "if", text(by, "$Q", FRESH));
    } else {
        step = plain_step(by, FRESH);
        if (ONE_IN(2)) give(by, &step, "if", text(by, "$Q", FRESH));
    }
    PUT(step.then, some_steps(by, depth - 1, FRESH));
    if (ONE_IN(2)) PUT(step.otherwise, some_steps(by, depth - 1, FRESH));
    return step;
}

/* A patch may replace a step, or add one at the end. */
static step_list some_steps(author by, unsigned depth, uint64_t roll) {
    const uint64_t edit = mix(roll + by.edits);
    const step_list list = take_steps(by, 1 + DIE(2) + (edit % 5 == 0));
    for (size_t i = 0; i < list.count; i++)
        list.items[i] = any_step(by, depth, mix(FRESH + i + (mix(edit + i) % 8 == 0)));
    return list;
}

/* ---- Triggers ---- */

static void filter(gas_trigger *trigger, uint64_t roll) {
    const char *kind = trigger->kind;
    if (strstr(kind, "tag_") || (ONE_IN(3) && !strcmp(kind, "event"))) trigger->tags = ONE_OF(TAGS);
    if (!strcmp(kind, "attribute") && !ONE_IN(4)) trigger->attribute = ONE_OF(ATTRIBUTES);
    if (strstr(kind, "effect_") && ONE_IN(2)) trigger->effect = ONE_OF(EFFECTS);
    if (!strcmp(kind, "activated") && ONE_IN(2)) trigger->ability = ONE_OF(ABILITIES);
}

static gas_trigger any_trigger(author by, uint64_t roll) {
    static const char *const ON_ACTORS[] = {
        "moved",        "event",           "sent",      "tag_added",
        "tag_removed",  "attribute",       "destroyed", "activated",
        "effect_dealt", "effect_received", "committed", "effect_removed",
        "ended",        "touched",         "untouched", "used"};
    static const char *const ON_ITSELF[] = {"applied", "stacks", "tick", "expired", "removed"};
    static const char *const OF_MOVERS[] = {"touch", "touch",  "leave", "arrived",
                                            "wall",  "halted", "turned"};
    gas_trigger trigger = {.max = ONE_IN(3) ? 1 + DIE(3) : 0};
    if (ONE_IN(4)) {
        trigger.condition = write_awaited_condition(by.book->page, FRESH);
    } else if (!by.of_run && ONE_IN(3)) {
        trigger.kind = ONE_OF(ON_ITSELF);
    } else if (by.of_run && ONE_IN(5)) {
        trigger.kind = ONE_IN(2) ? "pressed" : "released";
    } else {
        trigger.kind = ONE_OF(ON_ACTORS);
        trigger.on = ACTORS[DIE(3)];
        filter(&trigger, FRESH);
    }
    if (by.book->page->spawns && mix(~roll) % 2)
        trigger = (gas_trigger){OF_MOVERS[mix(roll) % COUNT(OF_MOVERS)], .max = trigger.max};
    if (trigger.kind && ONE_IN(4)) trigger.condition = text(by, "$Q", FRESH);
    if (ONE_IN(4)) trigger.chance = text(by, "0.5 + $a / 300", FRESH);
    if (ONE_IN(2)) trigger.gap = seconds(by, FRESH);
    PUT(trigger.steps, some_steps(by, DIE(2), FRESH));
    return trigger;
}

static void put_finally(author by, gas_script_desc *desc, uint64_t roll) {
    const step_list steps = take_steps(by, 2 + DIE(2));
    steps.items[0] = action(by, "tally", "done");
    steps.items[1] = action(by, "set", "done");
    give(by, &steps.items[1], "to", "1");
    if (steps.count > 2) steps.items[2] = any_step(by, 1, FRESH);
    PUT(desc->finally, steps);
}

/* A patch may drop the first trigger, which moves the others up. */
static void put_script(author by, gas_script_desc *desc, size_t place, uint64_t roll) {
    playbook *book = by.book;
    book->variables[0] =
        (gas_named_number){"first", write_first_value(book->page, by.of_run, FRESH)};
    book->variables[1] = (gas_named_number){"second", GAS_VALUE(DIE(3))};
    book->variables[2] = (gas_named_number){"done", GAS_VALUE(0)};
    desc->variables.items = book->variables;
    desc->variables.count = 2 + has_finally(place);
    for (size_t i = 0; i < COUNT(book->triggers); i++)
        book->triggers[i] = any_trigger(by, mix(FRESH + i));
    desc->triggers.items = book->triggers + (mix(roll + by.edits) % 3 == 0);
    desc->triggers.count = DIE(3);
    desc->until.items = &book->triggers[3];
    desc->until.count = ONE_IN(4);
    if (has_finally(place)) put_finally(by, desc, FRESH);
}

/* It keeps count of the changes that it sees, and edits or blocks each, or spends itself. */
static void put_interceptor(author by, gas_effect_desc *desc, uint64_t roll) {
    const step_list steps = take_steps(by, 2);
    steps.items[0] = set(by, FRESH);
    if (ONE_IN(2)) {
        steps.items[1] = action(by, "set", "event.amount");
        give(by, &steps.items[1], "to", text(by, "event.amount / 2 + clamp($N, -3, 3)", FRESH));
    } else {
        steps.items[1] = ONE_IN(2) ? action(by, "block", "") : action(by, "spend", "1");
        give(by, &steps.items[1], "if", text(by, "$Q", FRESH));
    }
    by.book->interceptor = (gas_interceptor_desc){.attribute = ONE_OF(ATTRIBUTES)};
    PUT(by.book->interceptor.steps, steps);
    desc->on_incoming.items = &by.book->interceptor;
    desc->on_incoming.count = 1;
}

void put_script_in_effect(playbook *book, gas_effect_desc *desc, size_t place, uint64_t roll,
                          unsigned edits) {
    if (!desc->duration.kind || (!has_finally(place) && ONE_IN(2))) return;
    put_script((author){book, .edits = edits}, &desc->script, place, FRESH);
    if (ONE_IN(3)) put_interceptor((author){book, .edits = edits}, desc, FRESH);
    if (desc->modifiers.count && ONE_IN(2))
        ((gas_modifier_desc *)desc->modifiers.items)->magnitude =
            (gas_magnitude)GAS_FORMULA("clamp(first + second, -9, 9)");
}

void put_script_in_ability(playbook *book, gas_ability_desc *desc, size_t place, uint64_t roll,
                           unsigned edits) {
    if (!has_finally(place) && ONE_IN(3)) return;
    author by = {book, true, .edits = edits};
    put_script(by, &desc->script, place, FRESH);
    if (ONE_IN(3)) return;
    desc->native = desc->graph = NULL;
    by.may_wait = true;
    PUT(desc->steps, some_steps(by, 2, FRESH));
    if (ONE_IN(8)) desc->steps.count = 0;
}

/* ---- Every kind of wait. It is last, so that it moves no other roll. ---- */

static gas_step_desc lone_wait(author by, const pattern *wait, uint64_t roll) {
    gas_step_desc step = {GAS_STEP_ACTION, .name = wait->kind};
    for (size_t i = 0; i < COUNT(wait->options) && wait->options[i].name; i++) {
        const char *value = wait->options[i].value;
        give(by, &step, wait->options[i].name, *value == '$' ? ONE_OF(ACTORS) : value);
    }
    return step;
}

static gas_step_desc any_wait(author by, unsigned depth, uint64_t roll) {
    const bool gathers = ONE_IN(5);
    const pattern *wait = any_wait_node(FRESH);
    gas_step_desc step =
        gathers ? action(by, "wait_for", ONE_IN(2) ? "first" : "all") : lone_wait(by, wait, FRESH);
    if (depth && ONE_IN(2)) PUT(step.otherwise, some_steps(by, depth - 1, FRESH));
    if (!gathers && !wait->outputs[2]) return step;
    const step_list steps = take_steps(by, 1 + DIE(2));
    by.may_wait = false;
    for (size_t i = 0; i < steps.count; i++)
        steps.items[i] = gathers ? lone_wait(by, any_wait_node(mix(FRESH + i)), FRESH)
                                 : plain_step(by, mix(FRESH + i));
    PUT(step.steps, steps);
    return step;
}
