/* Steps and triggers that the freeze refuses, each with its place. */
#include "actions.h"

typedef struct mistake {
    const char *content;
    const char *at; /* The problem is placed where this first stands. */
    const char *message;
} mistake;

static void assert_refused(const mistake *wrong) {
    char content[1024];
    (void)snprintf(content, sizeof content, GAME "%s", wrong->content);
    clean_up_now();
    open_game();
    gas_read_content(defs, content, strlen(content), "game.yaml", NULL, NULL);
    char place[64];
    (void)snprintf(place, sizeof place, "game.yaml:3:%d: ",
                   (int)(strstr(wrong->content, wrong->at) - wrong->content) + 1);
    if (problems.errors != 1 || !strstr(problems.text, place) ||
        !strstr(problems.text, wrong->message))
        fail_msg("%s\nwants %s%s\nnot %s", wrong->content, place, wrong->message, problems.text);
}

static void assert_all_refused(const mistake *mistakes, size_t count) {
    for (size_t i = 0; i < count; i++)
        assert_refused(&mistakes[i]);
}

#define assert_each(...)                                                                           \
    assert_all_refused((const mistake[]){__VA_ARGS__}, COUNT(((const mistake[]){__VA_ARGS__})))

#define ABILITY_WITH(text) "abilities: {A: {" text "}}"
#define IN_ABILITY(text) ABILITY_WITH("steps: " text)
#define EFFECT_WITH(text) "effects: {Hit: {}, E: {duration: 1, " text "}}"
#define IN_TRIGGER(text) EFFECT_WITH("triggers: {kind: event, steps: " text "}")

TEST(an_action_or_an_option_that_is_misspelt_or_missing) {
    assert_each({IN_TRIGGER("{aply: Hit}"), "aply", "did you mean 'apply'?"},
                {IN_TRIGGER("{apply: Hit, levle: 2}"), "levle", "did you mean 'level'?"},
                {IN_TRIGGER("{apply: Hot, level: 2}"), "Hot", "did you mean 'Hit'?"},
                {IN_TRIGGER("[apply]"), "apply", "apply needs a value"},
                {IN_TRIGGER("{stop: now}"), "stop", "stop takes no value"},
                {IN_TRIGGER("{end: soon}"), "soon", "expected one of finished, cancelled"},
                {IN_TRIGGER("{then: stop}"), "{then", "a step needs an action"},
                {IN_TRIGGER("{if: State.Wet}"), "{if", "`if` needs `then` or `else`"},
                {IN_TRIGGER("{say: x, steps: stop}"), "stop", "write `then`"},
                {IN_TRIGGER("{apply: Hit, duration: 2}"), "2}", "the effect is instant"},
                {IN_TRIGGER("{apply: Hit, stacks: 2}"), "2}", "does not stack"},
                {IN_TRIGGER("{roll: 20}"), "20", "it is above 1"});
}

TEST(a_map_or_a_list_stands_only_where_its_option_takes_one) {
    assert_each({IN_TRIGGER("{transfer: any, tags: { }}"), "{ }", "expected text, not a map"},
                {IN_TRIGGER("{apply: Hit, level: { }}"), "{ }", "a number or a formula, not a map"},
                {IN_TRIGGER("{apply: Hit, to: {a: 1}}"), "{a:", "expected an actor, not a map"},
                {IN_TRIGGER("{end: { }}"), "{ }", "expected a name, not a map"},
                {IN_TRIGGER("{stop: { }}"), "stop", "stop takes no value"},
                {IN_TRIGGER("{apply: Hit, levle: { }}"), "levle", "did you mean 'level'?"},
                {IN_TRIGGER("{roll: [0.5]}"), "[", "a number or a formula, not a list"},
                {IN_TRIGGER("{apply: Hit, level: []}"), "[", "a number or a formula, not a list"},
                {IN_TRIGGER("{apply: Hit, caller: 5}"), "5", "expected a map, not '5'"});
    clean_up_now();
    play(IN_TRIGGER("[{apply: Hit, caller: {}, tags: []}, {copy: this, fresh: [time, stacks]}]"));
}

TEST(a_mistake_inside_a_formula_has_its_column) {
    assert_each(
        {IN_TRIGGER("{say: x, n: 2 * event.amont}"), "event.amont", "did you mean 'event.amount'?"},
        {IN_TRIGGER("{if: 1 < 2, then: {let: {x: 1 + Helth}}}"), "Helth", "did you mean 'Health'?"},
        {IN_TRIGGER("{apply: Hit, caller: {Data.Amount: 1 + Helth}}"), "Helth",
         "did you mean 'Health'?"},
        {IN_TRIGGER("{apply: Hit, to: 5}"), "5", "actor"},
        {IN_TRIGGER("{say: x, n: index}"), "index", "index"},
        {ABILITY_WITH("until: [Helth < 5]"), "Helth", "did you mean 'Health'?"});
}

TEST(locals_and_variables_keep_their_names_and_kinds) {
    assert_each(
        {EFFECT_WITH("variables: {left: 1}, finally: {set: lfet, to: 1}"), "lfet",
         "did you mean 'left'?"},
        {EFFECT_WITH("variables: {level: 7}"), "7", "a word of formulas"},
        {EFFECT_WITH("numbers: {n: 1}, variables: {N: 7}"), "7", "another variable or number"},
        {IN_TRIGGER("[{let: {x: 1}}, {let: {x: source}}]"), "source", "another kind of thing"},
        {IN_TRIGGER("[{let: {x: 1}}, {teleport: x}]"), "x}]", "a number, where a place belongs"},
        {EFFECT_WITH("triggers: {kind: event, steps: {let: {x: 1}}}, finally: {say: w, n: x }"),
         "x }", "'x'"});
}

TEST(what_a_list_of_steps_cannot_do) {
    assert_each(
        {IN_TRIGGER("{wait: 1}"), "{wait", "only an ability's own steps can wait"},
        {IN_TRIGGER("[commit]"), "commit", "only for an ability"},
        {IN_TRIGGER("{repeat: 2, every: 3, steps: stop}"), "3",
         "only an ability's own steps can wait"},
        {IN_TRIGGER("{apply: Hit, for_run: true}"), "true", "only an ability has a run"},
        {ABILITY_WITH("finally: [stay]"), "stay", "`finally` cannot `stay`"},
        {IN_ABILITY("[{repeat: forever, steps: {say: x}}]"), "{repeat", "for ever in no time"});
}

TEST(a_trigger_needs_a_kind_that_suits_it) {
    assert_each(
        {EFFECT_WITH("triggers: {kind: tik, steps: stop}"), "tik", "did you mean 'tick'?"},
        {ABILITY_WITH("triggers: {kind: tick, steps: stop}"), "tick", "a trigger only of effects"},
        {EFFECT_WITH("until: pressed"), "pressed", "a trigger only of abilities"},
        {ABILITY_WITH("until: [{kind: pressed, on: target}]"), "{kind", "has no such filter"},
        {EFFECT_WITH("triggers: [{steps: stop}]"), "{steps", "needs a `kind`"},
        {EFFECT_WITH("triggers: [{kind: event}]"), "{kind", "has no `steps`"},
        {EFFECT_WITH("triggers: {kind: event, on: me, steps: stop}"), "me,",
         "self, source or target"},
        {EFFECT_WITH("triggers: {kind: event, chance: 20, steps: stop}"), "20", "write 20% or 0.2"},
        {"effects: {E: {finally: [stop]}}", "finally", "an instant effect cannot"});
}

#define IN_COMBAT(text) "effects: {E: {duration: 1, " text "}}\nstock: combat"
#define AT_STAGE(stage, condition)                                                                 \
    IN_COMBAT("on_incoming: {stage: " stage ", if: " condition ", steps: block}")

TEST(a_part_of_the_event_that_is_never_there_is_refused) {
    assert_each(
        {IN_TRIGGER("{say: x, n: event.dealt}"), "event.dealt", "only a hit has that"},
        {IN_TRIGGER("{if: event.cancelled, say: x}"), "event.can", "only an end has that"},
        {IN_TRIGGER("{say: x, n: event.duration}"), "event.dur", "read remaining("},
        {EFFECT_WITH("finally: {say: x, n: event.asked}"), "event.asked", "only a hit"},
        {EFFECT_WITH("on_incoming: {if: event.bare, steps: block}"), "event.b", "a `stage`"},
        {AT_STAGE("last_stand", "event.killed"), "event.killed", "is not done yet"},
        {AT_STAGE("defer", "event.landed > 0"), "event.landed", "has yet to land"},
        {IN_TRIGGER("{if: event.ability.Spel, say: x}"), "event.ab", "did you mean 'Spell'?"},
        {IN_TRIGGER("{if: event.source.Spell, say: x}"), "Spell", "has(event.source, Spell)"});
}

TEST(a_filter_that_nothing_could_pass_is_refused) {
    assert_each({EFFECT_WITH("until: {kind: activated, attribute: Mana}"), "Mana", "never fire"},
                {EFFECT_WITH("until: {kind: event, effect: Hit}"), "Hit}", "never fire"},
                {EFFECT_WITH("until: {kind: destroyed, tags: Spell}"), "Spell", "never fire"});
}

TEST(what_a_designer_writes_by_analogy_gets_its_cure) {
    assert_each({EFFECT_WITH("until: {kind: hit}"), "hit", "the kinds are condition, moved, event"},
                {EFFECT_WITH("until: {on: moved}"), "moved", "give it as the `kind`"},
                {EFFECT_WITH("until: {kind: moved, gap: -1}"), "-1", "it is negative"},
                {EFFECT_WITH("triggers: {kind: moved, cooldown: 1, steps: end}"), "cooldown",
                 "write `gap`"},
                {EFFECT_WITH("steps: end"), "steps", "they go in `triggers`"},
                {EFFECT_WITH("on_incoming: {chance: 0.2, steps: block}"), "chance",
                 "in the `then` of a `roll`"},
                {"effects: {E: {finally: {say: x}}}", "finally", "`until: {kind: applied"},
                {ABILITY_WITH("trigger: {kind: dealt}"), "kind", "write `triggers`"},
                {ABILITY_WITH("modifiers: []"), "modifiers", "`for_run`"},
                {IN_TRIGGER("{set: Mana, to: 0}"), "Mana", "write `change`"},
                {IN_TRIGGER("{change: Mana}"), "{change", "exactly one of `by` and `to`"},
                {IN_TRIGGER("{remove: E, to: self}"), "to:", "`from` says whom"},
                {IN_TRIGGER("{apply: Hit, chance: 0.2}"), "chance", "the `then` of a `roll`"},
                {IN_TRIGGER("{apply: Hit, say: x}"), "say", "a step has one action"},
                {IN_TRIGGER("{remove: Spell}"), "Spell", "write `any`, and `tags: Spell`"},
                {IN_TRIGGER("{remove: any, tags: [Spell, State]}"), "[", "write a query"},
                {IN_TRIGGER("{random: n, from: 2}"), "{random", "`from` is above `to`"},
                {IN_COMBAT("finally: {damage: 10-20}"), "{damage", "for a range, use `random`"});
}
