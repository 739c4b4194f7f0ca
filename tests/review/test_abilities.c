/* The audit of abilities, their steps, stock bodies and sets. */
#include "audit.h"

#define AN_ABILITY(text) "abilities: {A: {" text "}}"
#define STEPS(text) "abilities: {A: {steps: [" text "]}}"

TEST(an_ability_that_can_never_start_is_futile) {
    static const finding ROWS[] = {
        {AN_ABILITY("requires: Wet & !<Wet~Oiled>"), "requires", "no set of tags can meet"},
        {AN_ABILITY("source_requires: Wet & !<Wet~Oiled>"), "source_requires",
         "no set of tags can meet"},
        {AN_ABILITY("target_requires: Wet | !<Wet~Oiled>"), "target_requires",
         "every set of tags meets"},
        {AN_ABILITY("requires: Hurt.Badly, blocked_by: <Hurt~Wet>"), "requires", "can never start"},
        {AN_ABILITY("requires: Wet | Oiled, blocked_by: Wet, cancelled_by: <Oiled~Hurt>"),
         "requires", "can never start"},
        {AN_ABILITY("requires: Wet, cooldown: {duration: 1, tags: <Wet~Oiled>}"), "requires",
         "can never start"},
        {AN_ABILITY("trigger: {tag_added: <Hurt.Badly~Hurt>}, blocked_by: Hurt.Badly"), "trigger",
         "always refused"},
        {AN_ABILITY("trigger: {<tag_present~event>: Wet}, requires: '!Wet'"), "trigger",
         "always refused"},
        {AN_ABILITY("cost: {Mana: <101~100>}"), "cost", "can never be paid"},
        {AN_ABILITY("cost: {Mana: {curve: Rising, post: <101~1>}}"), "cost", "can never be paid"},
        {AN_ABILITY("cost: {<Damage~Health>: 1}"), "cost", "not meta"}};
    assert_futile(ROWS);
}

TEST(a_key_that_the_ability_has_no_use_for_is_futile) {
    static const finding ROWS[] = {
        {AN_ABILITY("retrigger: true, instancing: <none~per_actor>"), "retrigger",
         "only a per-actor"},
        {AN_ABILITY("retrigger: true, owns_tags: Hurt.Badly, blocked_by: <Hurt~Wet>"), "retrigger",
         "blocks the next"},
        {AN_ABILITY("retrigger: true, tags: Wet, blocks: <Wet~Oiled>"), "retrigger",
         "blocks the next"},
        {AN_ABILITY("cooldown: {<~duration: 2, >clock: Turn}"), "cooldown.clock", "no `duration`"},
        {AN_ABILITY("cooldown: {attribute: Speed<, of: target~>}"), "cooldown", "only the owner"},
        {AN_ABILITY("cost: {Mana: {attribute: Speed<, of: target~>}}"), "cost", "only the owner"},
        {AN_ABILITY("execution: <local_only~server_only>, client_may: neither"), "client_may",
         "local_only"},
        {AN_ABILITY("uses: Hit<~, native: Mine>"), "uses", "only C code"},
        {"abilities: {A: {graph: G}}, graphs: {G: {nodes: {in: <entry~start>}}}", "graph",
         "no `start`"}};
    assert_futile(ROWS);
}

TEST(content_that_applies_an_effect_without_what_it_needs_is_futile) {
    static const finding ROWS[] = {
        {STEPS("apply: <Scaled~Hit>"), "steps[0].apply", "caller value for Data.Amount"},
        {STEPS("{do: apply, effect: Scaled<~, caller: Data.Amount, amount: 1>}"), "steps[0].effect",
         "Data.Amount"},
        {STEPS("{do: apply, effect: Scaled, caller: Data.<Other~Amount>}"), "steps[0].effect",
         "Data.Amount"},
        {STEPS("{do: apply_for_run, effect: <Scaled~Slow>}"), "steps[0].effect", "Data.Amount"},
        {STEPS("{do: spawn, effects: [Hit, <Scaled~Slow>]}"), "steps[0].effects[1]", "Data.Amount"},
        {"effects: {E: {duration: 1, on_expire: F}, F: {on_apply: <Scaled~Hit>}}, abilities: "
         "{A: {steps: {apply: E}}}",
         "steps[0].apply", "its follow-up 'Scaled'"},
        {"effects: {E: {chance: {caller: Data.<Other~Amount>}, on_apply: Scaled}}, abilities: "
         "{A: {steps: {do: apply, effect: E, caller: Data.<Other~Amount>}}}",
         "steps[0].effect", "Data.Amount"},
        {"ability_sets: {S: {effects: [Slow, <Scaled~Hit>]}}", "effects[1]", "Data.Amount"},
        {AN_ABILITY("native: stock.Blast, uses: [<Scaled~Hit>, Foes], numbers: [5, 2]"), "uses[0]",
         "Data.Amount"},
        {AN_ABILITY("native: stock.Combo, uses: [Hit, Hit, <Scaled~Hit>], numbers: [1, 1]"),
         "uses[2]", "Data.Amount"},
        {AN_ABILITY("native: stock.ChargedShot, uses: [Scaled, Data.<Other~Amount>], numbers: 1"),
         "uses[0]", "Data.Amount"}};
    assert_futile(ROWS);
}

TEST(a_step_that_can_never_work_is_futile) {
    static const finding ROWS[] = {
        {AN_ABILITY("cooldown: 1, steps: [commit, <~wait: 1, >commit]"), "steps[1]",
         "always fails"},
        {STEPS("{do: <random~end_game>}"), "steps[0].do", "no wires"},
        {"effects: {E: {apply_if: '!Wet'}}, abilities: {A: {owns_tags: <Wet~Oiled>, steps: "
         "{apply: E, to: self}}}",
         "steps[0].apply", "owns_tags"}};
    assert_futile(ROWS);
}

TEST(uses_and_numbers_that_a_stock_body_cannot_work_with_are_futile) {
    static const finding ROWS[] = {
        {AN_ABILITY("native: stock.Sprint, uses: [Slow<, Hit~>], numbers: 1"), "uses[1]",
         "takes only: effect"},
        {AN_ABILITY("native: stock.Jump, uses: [Wet, Oiled<, Hit~>], numbers: 1"), "uses[2]",
         "takes only: request (a tag), airborne (a tag)"},
        {AN_ABILITY("native: stock.Sprint, uses: Slow, numbers: <0~1>"), "numbers[0]",
         "1 ms or more"},
        {AN_ABILITY("native: stock.Dash, uses: Slow, numbers: [<0~1>, 1, 1]"), "numbers[0]",
         "one charge"},
        {AN_ABILITY("native: stock.Dash, uses: Slow, numbers: [1, 1, <-~>1]"), "numbers[2]",
         "seconds"},
        {AN_ABILITY("native: stock.Combo, uses: [Hit, Hit, Hit], numbers: [1, <-~>1]"),
         "numbers[1]", "seconds"},
        {AN_ABILITY("native: stock.ChargedShot, uses: [Scaled, Data.Amount], numbers: <-~>1"),
         "numbers[0]", "seconds"},
        {AN_ABILITY("native: stock.Beam, uses: [Hit, Foes], numbers: [<0~1>, 9]"), "numbers[0]",
         "1 ms or more"},
        {AN_ABILITY("native: stock.Blast, uses: [Hit, Foes], numbers: [9, <-~>1]"), "numbers[1]",
         "a distance"},
        {AN_ABILITY("native: stock.Aura, uses: [Slow, Foes], numbers: [9, <0~1>]"), "numbers[1]",
         "1 ms or more"},
        {AN_ABILITY(
             "native: stock.Thorns, uses: [Scaled, Data.Amount], numbers: 1<~, trigger: {event: "
             "Event.Hit}>"),
         "native", "only from an event"},
        {AN_ABILITY("native: stock.Flight, uses: Wet, numbers: [1, 1]<, cooldown: 1~>"), "cooldown",
         "never commits"},
        {"abilities: {A: {native: stock.Projectile, uses: [Hit, B]}, B: {<~native: "
         "stock.Flight, uses: Wet, numbers: [1, 1]>}}",
         "uses[1]", "never delivers"},
        {"abilities: {A: {native: stock.Projectile, uses: [Hit, B]}, B: {native: "
         "stock.Flight, uses: Wet, numbers: [1, 1]<, cost: {Mana: 1}~>}}",
         "uses[1]", "no attributes"}};
    assert_futile(ROWS);
}

TEST(what_a_game_can_make_work_is_a_doubt) {
    static const finding ROWS[] = {
        {AN_ABILITY("trigger: granted, steps: {apply: Slow<~, to: self>}"), "steps[0]",
         "`to: self`"},
        {AN_ABILITY(
             "trigger: granted, steps: [{find: sphere, radius: 1<~, into: target>}, {apply: Slow}]"),
         "steps[1]", "`to: self`"},
        {AN_ABILITY(
             "trigger: granted, steps: {find: sphere, radius: 1, <then~each>: {apply: Slow}}"),
         "then[0]", "`to: self`"},
        {AN_ABILITY("trigger: granted, steps: [<~wait_targets, >{apply: Slow}]"), "steps[0]",
         "`to: self`"},
        {AN_ABILITY("numbers: 1<~, native: Mine>"), "numbers", "no C code"},
        {AN_ABILITY("native: stock.Sprint, uses: Slow, numbers: [1<, 2~>]"), "numbers[1]",
         "reads only 1"},
        {STEPS("{do: apply, effect: <Hit~Scaled>, caller: Data.Amount}"), "steps[0].effect",
         "never reads"}};
    assert_doubtful(ROWS);
}

TEST(an_ability_that_can_work_passes_in_silence) {
    assert_sound(AN_ABILITY("input_buffer: 0.2, steps: wait_release"));
    assert_sound(AN_ABILITY("cooldown: {tags: Wet}"));
    assert_sound(AN_ABILITY("cost: {Health: 500, Speed: 1000}"));
    assert_sound(AN_ABILITY("owns_tags: Wet, cancelled_by: Wet, tags: Oiled, blocks: Oiled"));
    assert_sound(AN_ABILITY("uses: Hit, steps: {do: mine}"));
    assert_sound("effects: {E: {executions: stock.damage}}, abilities: {A: {steps: {do: apply, "
                 "effect: E, caller: Data.Damage, amount: 5}}}");
}

TEST(a_trigger_that_can_never_fire_or_apply_its_effect_is_futile) {
    static const finding ROWS[] = {
        {"effects: {E: {duration: 3, <~period: 1, >triggers: [{kind: tick, steps: end}]}}",
         "triggers[0]", "has no `period`"},
        {AN_ABILITY("triggers: [{kind: event, tags: Wet & !<Wet~Oiled>, steps: end}]"),
         "triggers[0].tags", "no set of tags can meet"},
        {AN_ABILITY("triggers: [{kind: event, chance: <0~0.1>, steps: end}]"), "triggers[0].chance",
         "can never fire"},
        {"effects: {E: {modifiers: {attribute: Health, add: caller.Wet}}}, " AN_ABILITY(
             "finally: [{apply: E, level: 2<~, caller: {Wet: 1}>}]"),
         "finally[0].apply", "needs a caller value"}};
    assert_futile(ROWS);
}

#define AN_EFFECT_WITH(text) "effects: {E: {duration: 3, " text "}, F: {tags: Oiled}}"

TEST(a_step_that_is_never_taken_and_a_hit_that_never_comes_are_futile) {
    static const finding ROWS[] = {
        {AN_ABILITY("steps: [<stay~{wait: 1}>, {damage: 1}]"), "steps[1]", "follows `stay`"},
        {AN_EFFECT_WITH("on_incoming: {steps: [{<~if: Wet, >end: }, block]}"), "steps[1]",
         "follows `end`"},
        {"rules: {R: {stage: avoid, steps: [<stop, ~>block]}}", "steps[1]", "follows `stop`"},
        {AN_EFFECT_WITH("until: {kind: damaged, attribute: <Health~Damage>}"), "attribute",
         "`damages`"},
        {AN_EFFECT_WITH("until: {kind: healed, attribute: <Damage~Health>}"), "attribute",
         "`heals`"}};
    assert_futile(ROWS);
}

TEST(the_holders_actor_where_the_events_was_probably_meant_is_a_doubt) {
    static const finding ROWS[] = {
        {AN_EFFECT_WITH("triggers: [{kind: dealt, steps: [{damage: 1<~, to: self>}]}]"), "steps[0]",
         "`to: event.target`"},
        {AN_EFFECT_WITH(
             "on_outgoing: [{stage: bonus, if: <~event.>target.Health == 1, steps: [block]}]"),
         "steps[0]", "write event.target"},
        {AN_EFFECT_WITH("until: [{kind: damaged, if: <~event.>Oiled}]"), "until[0]",
         "write event.Oiled"},
        {AN_EFFECT_WITH("on_incoming: {steps: [{if: <Oiled~Wet>, block: }]}"), "steps[0]",
         "nothing grants it"}};
    assert_doubtful(ROWS);
}
