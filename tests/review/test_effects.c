/* The audit of attributes, magnitudes and effects. */
#include "audit.h"

#define AN_EFFECT(text) "effects: {E: {" text "}}"
#define LASTING(text) "effects: {E: {duration: 5, " text "}}"
#define AN_ATTRIBUTE(text) "attribute_sets: {S: {A: {" text "}}}"

TEST(an_attribute_whose_bounds_undo_a_key_is_futile) {
    static const finding ROWS[] = {{AN_ATTRIBUTE("min: <9~1>, max: 5"), "max", "min is above it"},
                                   {AN_ATTRIBUTE("max: <5~Mana>, follows_max: ratio"),
                                    "follows_max", "max is not an attribute"}};
    assert_futile(ROWS);
}

TEST(a_modifier_that_never_counts_or_has_an_ignored_key_is_futile) {
    static const finding ROWS[] = {
        {LASTING("<~period: 1, >modifiers: {attribute: Damage, add: 10}"), "modifiers[0].attribute",
         "give the effect a `period`"},
        {AN_EFFECT("<duration: infinite, ~>modifiers: {attribute: Damage, multiply: 2}"),
         "modifiers[0].attribute", "meta attribute"},
        {AN_EFFECT("<~duration: 1, >modifiers: {attribute: Speed, add: 1, channel: 1}"), "channel",
         "is executed"},
        {LASTING("<period: 1, ~>modifiers: {attribute: Speed, add: 1, group: slow}"), "group",
         "is executed"},
        {AN_EFFECT("<~duration: 1, >modifiers: {attribute: Speed, add: 1, if_spec: Wet}"),
         "if_spec", "is executed"},
        {AN_EFFECT("<~duration: 1, >modifiers: {attribute: Speed, override: 1, priority: 1}"),
         "priority", "is executed"},
        {LASTING("modifiers: {attribute: Speed, <override~add>: 1, group: slow}"), "group",
         "go by priority"},
        {LASTING("modifiers: {attribute: Speed, <add~override>: 1, priority: 2}"), "priority",
         "only overrides"},
        {AN_EFFECT("modifiers: {attribute: Speed, divide: <0~2>}"), "divide", "divisor"},
        {LASTING(
             "modifiers: [{attribute: Speed, override: 1}, {attribute: Speed, add: 1<~, channel: "
             "1>}]"),
         "modifiers[1]", "modifiers[0] overrides"},
        {LASTING("modifiers: [{attribute: Speed, override: 1}, {attribute: Speed, override: 2<~, "
                 "if_target: Wet>}]"),
         "modifiers[0]", "modifiers[1] overrides"},
        {AN_EFFECT("modifiers: {attribute: Speed, add: 1, if_source: Wet <&~|> !Oiled & !Wet}"),
         "if_source", "no set of tags can meet"},
        {AN_EFFECT("modifiers: {attribute: Speed, add: 1, if_target: Wet | !<Wet~Oiled>}"),
         "if_target", "every set of tags meets"},
        {LASTING("modifiers: {attribute: Speed, add: 1, if_spec: Wet & !<Wet~Oiled>}"), "if_spec",
         "no set of tags can meet"},
        {AN_EFFECT(
             "apply_if: '!<Wet~Oiled>', modifiers: {attribute: Speed, add: 1, if_target: Wet}"),
         "if_target", "never counts"},
        {LASTING(
             "<active_if~apply_if>: '!Wet', modifiers: {attribute: Speed, add: 1, if_target: Wet}"),
         "if_target", "never counts"},
        {LASTING("remove_if: <Wet~Oiled>, modifiers: {attribute: Speed, add: 1, if_target: Wet}"),
         "if_target", "never counts"}};
    assert_futile(ROWS);
}

TEST(a_key_about_time_that_the_effect_has_no_use_for_is_futile) {
    static const finding ROWS[] = {
        {AN_EFFECT("<~duration: 1, >clock: Turn"), "clock", "no duration"},
        {AN_EFFECT("<~duration: 1, >on_expire: Hit"), "on_expire", "no duration"},
        {AN_EFFECT("<~duration: 1, >on_early_removal: Hit"), "on_early_removal", "no duration"},
        {LASTING("cues: Cue.Hit, <~period: 1, >tick_on_apply: false"), "tick_on_apply",
         "no period"},
        {LASTING("cues: Cue.Hit, active_if: Wet, <~period: 1, >resume: tick"), "resume",
         "no period"},
        {LASTING("cues: Cue.Hit, period: 1, <~active_if: Wet, >resume: reset"), "resume",
         "nothing inhibits"},
        {LASTING("cues: Cue.Hit, <~period: 1, >stacking: {period: reset}"), "stacking.period",
         "no period"},
        {LASTING("cues: Cue.Hit, period: <0.0001~0.001>"), "period", "under 1 ms"},
        {LASTING("cues: Cue.Hit, period: {curve: <Sinking~Rising>}"), "period", "under 1 ms"}};
    assert_futile(ROWS);
}

TEST(stacking_that_never_comes_about_is_futile) {
    static const finding ROWS[] = {
        {LASTING("stacking: {<~limit: 2, >overflow: deny}"), "stacking", "never overflows"},
        {LASTING("stacking: {<~limit: 2, >on_overflow: Hit}"), "stacking", "never overflows"},
        {LASTING("stacking: {limit: <1~2>, overflow: deny, duration: extend}"), "stacking.duration",
         "is denied"},
        {LASTING(
             "cues: Cue.Hit, period: 1, stacking: {limit: 1, <overflow: clear, ~>period: reset}"),
         "stacking.period", "is denied"},
        {LASTING("stacking: {expiry: <refresh~drop_one>}, on_expire: Hit"), "on_expire",
         "never expires"},
        {LASTING("<~immune_to: Wet, >spends_stacks: 1"), "spends_stacks", "no immunity"}};
    assert_futile(ROWS);
}

TEST(an_effect_that_can_never_land_or_be_active_is_futile) {
    static const finding ROWS[] = {
        {AN_EFFECT("chance: <0~0.1>"), "chance", "can never land"},
        {AN_EFFECT("chance: {attribute: Speed, scale: <0~0.1>}"), "chance", "can never land"},
        {AN_EFFECT("apply_if: Wet & !<Wet~Oiled>"), "apply_if", "no set of tags can meet"},
        {AN_EFFECT("apply_if: <Hurt.Badly & !Hurt~Hurt & !Hurt.Badly>"), "apply_if",
         "no set of tags can meet"},
        {AN_EFFECT("apply_if: {all: Wet, none: <Wet~Oiled>}"), "apply_if",
         "no set of tags can meet"},
        {AN_EFFECT("apply_if: Wet | !<Wet~Oiled>"), "apply_if", "every set of tags meets"},
        {LASTING("active_if: Wet & !<Wet~Oiled>"), "active_if", "no set of tags can meet"},
        {LASTING("remove_if: Wet & !<Wet~Oiled>"), "remove_if", "no set of tags can meet"},
        {LASTING("remove_if: Wet | !<Wet~Oiled>"), "remove_if", "can never land"},
        {LASTING("apply_if: Hurt.Badly, remove_if: <Hurt~Wet>"), "remove_if",
         "whenever apply_if does"},
        {LASTING("active_if: Wet, remove_if: Wet <|~&> Oiled"), "remove_if",
         "whenever active_if does"},
        {AN_EFFECT("removes: Wet <&~|> !Wet"), "removes", "no set of tags can meet"},
        {LASTING("immune_to: Wet <&~|> !Wet"), "immune_to", "no set of tags can meet"},
        {LASTING("immune_to_source: Wet <&~|> !Wet"), "immune_to_source",
         "no set of tags can meet"},
        {LASTING("on_outgoing: f, on_incoming: {function: f, if: Wet <&~|> !Wet}"),
         "on_incoming[0].if", "no set of tags can meet"},
        {LASTING("on_outgoing: {function: f, if: Wet <&~|> !Wet}"), "on_outgoing[0].if",
         "no set of tags can meet"},
        {"conditions: {C: Wet <&~|> !Wet}", "condition 'C'", "no set of tags can meet"}};
    assert_futile(ROWS);
}

TEST(what_works_only_with_help_from_c_is_a_doubt) {
    static const finding ROWS[] = {
        {LASTING("<~cues: Cue.Hit, >period: 1, on_apply: Hit"), "period", "ticks do nothing"},
        {AN_EFFECT("duration: <0~1>"), "duration", "zero or less"},
        {AN_EFFECT("duration: {curve: <Sinking~Rising>}"), "duration", "zero or less"},
        {AN_EFFECT("duration: <infinite~9>, on_expire: Hit"), "on_expire", "is infinite"},
        {AN_EFFECT("duration: <infinite~9>, clock: Turn"), "clock", "is infinite"},
        {AN_EFFECT("duration: <infinite~9>, stacking: {expiry: drop_one}"), "stacking.expiry",
         "is infinite"},
        {AN_EFFECT("duration: <infinite~9>, stacking: {duration: extend}"), "stacking.duration",
         "is infinite"},
        {LASTING("cues: Cue.Hit, tick_on_apply: false, period: <6~5>"), "period",
         "before its first tick"},
        {LASTING("modifiers: {attribute: Speed, divide: <0~2>}"), "divide", "counts as 1"},
        {AN_EFFECT("modifiers: {attribute: Speed, add: {attribute: <Damage~Power>}}"),
         "add.attribute", "zero outside"}};
    assert_doubtful(ROWS);
}

TEST(an_effect_that_can_work_passes_in_silence) {
    assert_sound(LASTING("grants_tags: Wet, remove_if: Wet, active_if: Oiled"));
    assert_sound(LASTING("grants_tags: Wet, active_if: Wet"));
    assert_sound(LASTING("tags: Wet, immune_to: Wet, removes: Wet"));
    assert_sound(AN_EFFECT("duration: {caller: Data.Other}, on_expire: Scaled"));
    assert_sound(LASTING("on_expire: E"));
    assert_sound(LASTING("stacking: {limit: 3, overflow: deny}, on_apply: E"));
    assert_sound(AN_ATTRIBUTE("min: 1"));
    assert_sound(AN_ATTRIBUTE("base: 500, max: Mana"));
}

TEST(an_interceptor_that_can_never_see_what_it_waits_for_is_doubted) {
    static const finding ROWS[] = {
        {"effects: {E: {duration: 5, on_incoming: {stage: avoid, if: Hurt, steps: block}}<~, F: {tags: Hurt.Badly}>}",
         "on_incoming[0].if", "no effect, ability or step has the tag Hurt"},
        {"rules: {R: {stage: avoid, if: Oiled, function: Dodge}}<~, abilities: {A: {steps: {damage: 1, tags: Oiled}}}>",
         "if", "has the tag Oiled"},
        {"attribute_sets: {S: {Hull: 9, Dents: {meta: true, damages: Hull}}}, "
         "effects: {E: {duration: 5, on_incoming: {attribute: <Hull~Dents>, steps: block}}}",
         "attribute", "those are changes of S.Dents"},
        {LASTING(
             "on_incoming: {attribute: Speed, steps: block}") "<~, abilities: {A: {steps: {change: Speed, by: 1}}}>",
         "attribute", "only lasting modifiers change Stats.Speed"}};
    assert_doubtful(ROWS);
}

static void absorb(gas_rule *rule) {
    (void)rule;
}

TEST(a_function_that_waits_for_damage_among_modifiers_is_told_where_damage_is) {
    for (int each_change = 0; each_change <= 1; each_change++) {
        defs = NULL;
        open_defs(NULL);
        gas_define_function(defs, &(gas_function_desc){"Absorb", .run = absorb, .uses = "Damage",
                                                       .each_change = each_change});
        start("stock: combat\n" LASTING("on_incoming: {function: Absorb}"));
        assert_int_equal(problems.warnings, !each_change);
        if (!each_change)
            assert_contains(problems.text, "give the interceptor `attribute: Combat.Damage`");
    }
}
