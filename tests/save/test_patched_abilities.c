/* What a patch to each key of an ability or an ability set does to a game under way. */
#include "patching.h"

#define EFFECTS                                                                                    \
    "effects: {Hit: {modifiers: {attribute: Health, add: -10}},"                                   \
    " Crush: {modifiers: {attribute: Health, add: -25}},"                                          \
    " Pay: {modifiers: {attribute: Gold, add: 1}},"                                                \
    " Glow: {duration: infinite, grants_tags: Lit},"                                               \
    " Gleam: {duration: infinite, grants_tags: Prize}}\n"
#define A(keys) EFFECTS "abilities: {A: {" keys "}}"
#define STEPS(steps) A("cost: {Mana: 30}, steps: [" steps "]")
#define HIT "{apply: Hit, to: self}"
#define CRUSH "{apply: Crush, to: self}"
#define PAY "{apply: Pay, to: self}"
#define MID_CAST "use A, wait 0.5, patch"
#define TO_THE_END MID_CAST ", wait 20"
#define PAID_AND_HIT_ONCE SHOWS, "Health 90; Mana 70; Lit 0; Prize 0; A granted 1, running 0"

TEST(a_run_goes_on_from_its_own_wait_whatever_is_added_or_removed_before_it) {
    CHECK_PATCHES(
        {STEPS("<|{wait: 1.5}, >commit, " HIT ", {wait: 1}"), MID_CAST, AS_OLD},
        {STEPS("<|{wait: 1}, >" HIT ", {wait: 1}, " PAY), MID_CAST, AS_OLD},
        {STEPS("<|{wait: 1}, {wait: 2}, " CRUSH ", >" HIT ", {wait: 1}, " PAY), MID_CAST, AS_OLD},
        {STEPS("<{wait: 0.25}, |>commit, " HIT ", {wait: 1}, " PAY ", {wait: 1}"), MID_CAST,
         AS_OLD},
        {STEPS("<|{wait: 1}, ><" HIT "|" CRUSH ">, {wait: 1}, " PAY), MID_CAST, AS_OLD},
        {STEPS("<|{wait_event: Go}, >" HIT ", {wait_event: Go}, " PAY), MID_CAST ", send Go",
         AS_OLD},
        {STEPS("<|{wait: 1}, >{do: add_tag, tag: Prize, to: $owner}, {wait: 1}"), MID_CAST,
         AS_OLD});
}

TEST(steps_that_lie_ahead_are_the_new_ones) {
    CHECK_PATCHES({STEPS("{wait: 1}, <" HIT "|" CRUSH ">"), MID_CAST, AS_NEW},
                  {STEPS("{wait: 1}, <|" PAY ", >" HIT), MID_CAST, AS_NEW},
                  {STEPS("{wait: 1}<, " HIT "|>"), MID_CAST, AS_NEW},
                  {STEPS(HIT ", {wait: 1}<|, " HIT ", {wait: 1}>"), MID_CAST, AS_NEW},
                  {STEPS("{wait: 1}, <|{wait: 2}, >" HIT), MID_CAST, AS_NEW});
}

TEST(a_wait_takes_its_new_length_or_subject) {
    CHECK_PATCHES(
        {STEPS("{wait: <1|3>}, " HIT), MID_CAST, AS_NEW},
        {STEPS("{wait: <900|1>}, " HIT), MID_CAST, AS_NEW},
        {STEPS("{wait: <1|0.25>}, " HIT), MID_CAST, AS_NEW},
        {STEPS("{wait: {attribute: Health, scale: <0.01|0.02>}}, " HIT), MID_CAST, AS_NEW},
        {STEPS("{wait: {attribute: Health, scale: 0.02}}, <|{cue: Go}, >" HIT),
         "use A, set Health 50, patch", AS_OLD},
        {STEPS("{wait_event: <Go|Stop>}, " HIT), MID_CAST ", send Go, send Stop", AS_NEW},
        {STEPS("<{wait: 1}|{wait_event: Go}>, " HIT), MID_CAST ", wait 2, send Go", AS_NEW},
        {STEPS("<{wait_event: Go}, |>" HIT), MID_CAST, AS_NEW});
}

TEST(nothing_is_paid_or_hit_twice_or_skipped_when_steps_move_past_the_wait) {
    CHECK_PATCHES(
        {STEPS("<{wait: 1.5}, |>commit, " HIT ", {wait: 1}"), TO_THE_END, PAID_AND_HIT_ONCE},
        {STEPS("{wait: 1}, <|commit, >" HIT), TO_THE_END, PAID_AND_HIT_ONCE},
        {STEPS("{wait: 1}, <commit, |>" HIT), TO_THE_END, PAID_AND_HIT_ONCE},
        {STEPS("<" HIT ", {wait: 1}|{wait: 1}, " HIT ">"), TO_THE_END, PAID_AND_HIT_ONCE},
        {STEPS("<{wait: 1}, " HIT "|" HIT ", {wait: 1}>"), TO_THE_END, PAID_AND_HIT_ONCE},
        {STEPS("<" HIT ", {wait: 1}, " PAY "|" PAY ", {wait: 1}, " HIT ">"), MID_CAST, REFUSED,
         "cannot go on from its wait 1 without perhaps repeating or skipping a step of ability 'A'"},
        {"graphs: {G: {nodes: {s: start}}}\n" A("<steps: [{wait: 1}, " HIT "]|graph: G>"), MID_CAST,
         REFUSED, "ability 'A'"});
}

enum { MOST_STEPS = 8 };

static const char *const WORDS[] = {"{wait: 1}", "{wait: 2}", "{cue: Go}", HIT, PAY};

/* Gives how often it has each of the last two words. */
static void write_steps(uint64_t *seed, sight *text, int *deeds) {
    for (size_t left = 1 + pick(seed, MOST_STEPS); left; left--) {
        const size_t word = pick(seed, COUNT(WORDS));
        add_to(text, "%s, ", WORDS[word]);
        if (word >= 3) deeds[word - 3]++;
    }
}

static bool is_between(double value, int first, int second) {
    return value >= fmin(first, second) && value <= fmax(first, second);
}

TEST(under_any_new_steps_a_run_does_each_deed_as_often_as_one_version_does_or_between) {
    uint64_t seed = 6;
    size_t resumed = 0;
    for (size_t round = 0; round < setting("GASKIT_ROUNDS", 600); round++) {
        sight content = {EFFECTS "abilities: {A: {cost: {Mana: 30}, steps: [<"};
        int old[2] = {0};
        int now[2] = {0};
        write_steps(&seed, &content, old);
        add_to(&content, "{wait: 1}, " HIT ", " PAY "|");
        write_steps(&seed, &content, now);
        add_to(&content, pick(&seed, 2) ? "commit, " HIT ", " PAY ">]}}" : PAY ", " HIT ">]}}");
        start_version(content.text, false);
        activate(hero, "A", hero);
        advance(0.5 + pick(&seed, 4));
        if (running(hero, "A") && carry_over(&(patch_row){content.text}, BY_WORLD) == GAS_OK) {
            advance(60);
            resumed++;
            if (value(hero, "Mana") != 70 || running(hero, "A") ||
                !is_between((100 - value(hero, "Health")) / 10 - 1, old[0], now[0]) ||
                !is_between(value(hero, "Gold") - 1, old[1], now[1]))
                fail_msg("%s", content.text);
        }
        clean_up_now();
    }
    assert_true(resumed > 300);
}

#define WATCH "owns_tags: Lit, steps: {wait_event: Stop}"

TEST(a_changed_trigger_reaches_abilities_that_are_granted_already) {
    CHECK_PATCHES(
        {A("<|trigger: granted, >" WATCH), "grant A, patch", AS_NEW},
        {A("<|trigger: {tag_present: Go}, >" WATCH), "grant A, tag Go, patch", AS_NEW},
        {A("<|trigger: {tag_present: Go}, >" WATCH), "grant A, patch, tag Go", AS_NEW},
        {A("trigger: {tag_present: <Go|Prize>}, " WATCH), "grant A, tag Go, patch", AS_NEW},
        {A("trigger: {tag_present: <Prize|Go>}, " WATCH), "grant A, tag Go, patch", AS_NEW},
        {A("trigger: <granted|{tag_present: Go}>, " WATCH), "grant A, patch, tag Go", AS_NEW},
        {A("<trigger: granted, |>" WATCH), "grant A, patch", AS_NEW},
        {A("trigger: {event: <Prize|Go>}, steps: " PAY), "grant A, patch, send Go", AS_NEW},
        {A("<|trigger: granted, >instancing: per_execution, " WATCH), "use A, patch", AS_OLD});
}

TEST(a_passive_that_has_finished_does_not_run_again) {
    CHECK_PATCHES({A("trigger: granted, steps: " PAY), "grant A, patch", AS_OLD},
                  {A("trigger: granted, steps: [" PAY "<|, {cue: Go}>]"), "grant A, patch", AS_OLD},
                  {A("trigger: {tag_present: Go}, steps: [" PAY "<|, {cue: Go}>]"),
                   "grant A, tag Go, patch", AS_OLD});
}

TEST(every_other_key_of_an_ability_counts_from_the_load) {
    CHECK_PATCHES(
        {A("owns_tags: <Lit|Prize>, steps: {wait: 2}"), MID_CAST, AS_NEW},
        {A("<|cancelled_by: Go, >steps: [{wait: 2}, " HIT "]"), "use A, tag Go, patch", AS_NEW},
        {A("<|blocked_by: Go, requires: Lit, >steps: [{wait: 2}, " HIT "]"), "use A, tag Go, patch",
         AS_OLD},
        {A("cost: {Mana: <30|50>}, steps: [{wait: 1}, commit]"), MID_CAST, AS_NEW},
        {A("cost: {Mana: <30|50>}, steps: {wait: 1}"), MID_CAST, AS_OLD},
        {A("<|cost: {Mana: 50}, >steps: {wait: 1}"), MID_CAST, AS_OLD},
        {A("instancing: <per_execution|per_actor>, steps: [{wait: 1}, " HIT "]"),
         "use A, use A, patch", AS_OLD},
        {A("<|retrigger: true, >steps: [{wait: 1}, " HIT "]"), MID_CAST ", use A", AS_NEW},
        {A("input: <fire|jump>, steps: " HIT), "grant A, patch, press jump", SHOWS, "Health 90"});
}

#define AURA(body, effect)                                                                         \
    "conditions: {Anyone: '!Stop'}\n" A("native: stock." body ", uses: [" effect                   \
                                        ", Anyone], numbers: [5, 1], input: fire")

TEST(a_running_body_lends_the_effect_that_it_uses_now) {
    CHECK_PATCHES(
        {AURA("Aura", "<Glow|Gleam>"), "use A, wait 1.5, patch", AS_NEW},
        {AURA("Sprint", "<Glow|Gleam>"), "grant A, press fire, patch, release fire", AS_NEW},
        {AURA("<Sprint|Aura>", "Glow"), "grant A, press fire, patch", REFUSED, "ability 'A'"});
}

#define KIT(keys)                                                                                  \
    EFFECTS "inputs: [fire, jump]\nabilities: {A: , B: , C: {trigger: granted, steps: " PAY "}}\n" \
            "ability_sets: {Kit: {" keys "}}"
#define GIVES(list) "abilities: {A: , B: }\neffects: {E: {duration: 9, grants_abilities: " list "}}"

TEST(what_a_held_tag_has_set_off_is_not_rewarded_again_under_a_new_trigger) {
    CHECK_PATCHES(
        {A("trigger: {<tag_added|tag_present>: Go}, steps: " PAY), "grant A, tag Go, patch",
         AS_NEW},
        {A("trigger: <{tag_present: Go}|granted>, steps: " PAY), "grant A, tag Go, patch", AS_NEW},
        {A("trigger: <{tag_present: Go}|granted>, steps: " PAY), "grant A, patch", AS_NEW},
        {A("trigger: {tag_present: <Go|Stop>}, steps: " PAY), "grant A, tag Go, tag Stop, patch",
         AS_NEW},
        {A("trigger: {<tag_added|tag_present>: Go}, owns_tags: Lit, steps: {wait_event: Stop}"),
         "tag Go, grant A, patch", AS_NEW});
}

TEST(a_revoked_ability_stays_revoked_and_a_new_one_is_granted) {
    CHECK_PATCHES(
        {KIT("abilities: A"), "equip Kit, revoke A, patch", AS_NEW},
        {KIT("abilities: [A<|, B>]"), "equip Kit, revoke A, patch", AS_NEW},
        {KIT("abilities: [<A, B|B, A>]"), "equip Kit, revoke A, patch, unequip Kit", AS_NEW},
        {KIT("abilities: [C<|, A>]"), "equip Kit, revoke C, patch", AS_NEW},
        {KIT("abilities: [A<|, C>]"), "equip Kit, patch", AS_NEW},
        {KIT("abilities: [A<|, A>]"), "equip Kit, patch", AS_NEW},
        {KIT("abilities: [<A, |>B]"), "equip Kit, patch", AS_NEW},
        {GIVES("A"), "apply E, revoke A, patch", AS_NEW},
        {GIVES("[<|B, >A]"), "apply E, revoke A, patch", AS_NEW},
        {"abilities: {<A|B>: }\nability_sets: {Kit: {abilities: <A|B>}}<|\nredirects: {A: B}>",
         "equip Kit, revoke A, patch", AS_OLD});
}

TEST(a_granted_level_or_input_follows_the_patch_unless_play_has_changed_it) {
    CHECK_PATCHES(
        {KIT("abilities: {ability: A, level: <2|3>}"), "equip Kit, patch", AS_NEW},
        {KIT("abilities: {ability: A<|, level: 3>}"), "equip Kit, patch", AS_NEW},
        {KIT("abilities: {ability: A, level: <2|3>}"), "equip Kit, level A 7, patch", AS_OLD},
        {"curves: {K: {keys: {1: <2|3>, 2: 9}}}\n" KIT(
             "abilities: {ability: A, level: {curve: K}}"),
         "equip Kit, patch", AS_NEW},
        {KIT("abilities: {ability: A, level: <{attribute: Mana}|4>}"), "equip Kit, patch", AS_NEW},
        {KIT("abilities: {ability: A, level: {attribute: Mana, scale: <1|2>}}"),
         "equip Kit, level A 7, patch", AS_OLD},
        {GIVES("{ability: A, level: {attribute: Mana, scale: <1|2>}}"), "apply E, patch", AS_NEW},
        {KIT("abilities: {ability: A, input: <fire|jump>}"), "equip Kit, patch", AS_NEW},
        {GIVES("{ability: A, level: <2|3>}"), "apply E, patch", AS_NEW},
        {GIVES("{ability: A, level: 2}"), "apply E, level A 7, patch", AS_OLD},
        {GIVES("{ability: A, on_removal: <cancel|keep>}"), "apply E, patch", AS_NEW});
}

TEST(a_set_gains_and_loses_lasting_effects_and_repeats_none) {
    CHECK_PATCHES({KIT("effects: <Glow|Gleam>"), "equip Kit, patch, wait 1, unequip Kit", AS_NEW},
                  {KIT("effects: [Pay<|, Glow>]"), "equip Kit, patch", AS_NEW},
                  {KIT("effects: [Glow<|, Gleam>]"), "equip Kit, remove Glow, patch", AS_NEW},
                  {KIT("effects: [Glow<|, Pay>]"), "equip Kit, patch", AS_OLD});
}
