/* The keys of a scenario: its actors and their bots, the verbs of its script, and its fight. */
#include "scenario/keys.h"

#include "schema/rows.h"

/* After a type of name, for a member that is a gasi_named or gasi_names. */
#define NAMED .keys = (&GASI_NAMED_KEYS)
#define ACTOR STRUCT(GASI_CAST_NAME_KEYS)
#define FIGHT_CONDITION CONDITION, .keys = &GASI_FIGHT_CONDITION_KEYS
#define RANKING FORMULA, .keys = &GASI_RANKING_KEYS
/* The reader holds every time to what a gas_time can be. */
#define TIME_FROM(shortest) .type = GASI_KEY_TIME, .unit = "seconds", AT_LEAST(shortest)
#define ROWS(...) ((const gasi_key[]){__VA_ARGS__})

/* ---- Maps of names and their numbers ---- */

#define DESC gasi_amount
#define AMOUNT_ROWS(type)                                                                          \
    ROWS({C_KEY(0, name), type, NAMED, .map_key = true}, {C_KEY(0, number), NUMBER, SHORTHAND})
static const gasi_keys BY_ATTRIBUTE = {
    TABLE("a number for an attribute", AMOUNT_ROWS(DEFINITION(ATTRIBUTE))),
    .example = "{Health: 100}"};
static const gasi_keys BY_NAME = {TABLE("a number of a view", AMOUNT_ROWS(NAME)),
                                  .example = "{blur: 0.5}"};
#undef DESC

const gasi_keys GASI_EXPECTED_NUMBER_KEYS = {"a number or a formula",
                                             .size = sizeof(gasi_expected_number)};

#define DESC gasi_expectation
#define EXPECTATION_ROWS(type)                                                                     \
    ROWS({C_KEY(0, name), type, NAMED, .map_key = true},                                           \
         {C_KEY(0, expected), STRUCT(GASI_EXPECTED_NUMBER_KEYS), SHORTHAND})
static const gasi_keys OF_ATTRIBUTE = {
    TABLE("what is expected of an attribute", EXPECTATION_ROWS(DEFINITION(ATTRIBUTE))),
    .example = "{Health: 100}"};
static const gasi_keys OF_TAG = {TABLE("what is expected of a tag", EXPECTATION_ROWS(TAG)),
                                 .example = "{State.Wet: 1}"};
static const gasi_keys OF_EFFECT = {
    TABLE("what is expected of an effect", EXPECTATION_ROWS(DEFINITION(EFFECT))),
    .example = "{Burn: 2}"};
static const gasi_keys OF_ABILITY = {
    TABLE("what is expected of an ability", EXPECTATION_ROWS(DEFINITION(ABILITY))),
    .example = "{Dash: 1}"};
static const gasi_keys OF_FORMULA = {
    TABLE("what is expected of a formula", EXPECTATION_ROWS(FORMULA)),
    .example = "{Health / MaxHealth: 0.5}"};
static const gasi_keys OF_OWN_VARIABLE = {
    TABLE("what is expected of an effect's or a run's variable", EXPECTATION_ROWS(NAME)),
    .example = "{Barrier.left: 40}"};
const gasi_keys GASI_EXPECTED_VARIABLE_KEYS = {
    TABLE("what is expected of a variable", EXPECTATION_ROWS(NAME)), .example = "{kills: 3}"};
#undef DESC

/* ---- Bots ---- */

#define DESC gasi_pick
static const gasi_key PICK_ROWS[] = {
    {C_KEY(0, kind), .selector = true, REQUIRED},
    {KEY_AS(0, "lowest", ranking), RANKING, ONE_OF(GASI_PICK_LOWEST),
     .about = "The target that has the least of this."},
    {KEY_AS(0, "highest", ranking), RANKING, ONE_OF(GASI_PICK_HIGHEST),
     .about = "The target that has the most of this."}};
static const gasi_keys PICK_KEYS = {TABLE("a pick", PICK_ROWS),
                                    .example = "{lowest: Health} or {highest: Power}"};
#undef DESC

#define PICK                                                                                       \
    STRUCT(PICK_KEYS),                                                                             \
        WORDS(                                                                                     \
            {"first", NULL, "The first in the file."},                                             \
            {"random", &(const gasi_pick){.kind = GASI_PICK_RANDOM}, "Each is as likely."},        \
            {"nearest", &(const gasi_pick){.kind = GASI_PICK_NEAREST}, "The nearest to the bot."})

#define DESC gasi_priority
static const gasi_key PRIORITY_ROWS[] = {
    {KEY_AS(0, "use", ability), DEFINITION(ABILITY), NAMED, REQUIRED, SHORTHAND,
     .about = "What to activate. It must be granted too, and one that never is gets a warning."},
    {KEY_AS(0, "target", side), CHOICE("enemy, ally, self"),
     .about =
         "Whom to use it on, by their present relation. The bot is its own ally. Only fighters "
         "that are standing count."},
    {KEY_AS(0, "if", own), FIGHT_CONDITION, .about = "What the bot must meet."},
    {KEY_AS(0, "if_target", target), FIGHT_CONDITION, .about = "What the target must meet."},
    {KEY(0, pick), PICK, .fallback = "the actor's",
     .about = "Which target, of those that will do."},
    {KEY(0, within), NUMBER, WORLD_UNITS, AT_LEAST(0), .fallback = "the ability's range",
     .about = "How near the target must be, from centre to centre. The bot walks until it is."},
    {KEY(0, hold), TIME_FROM(0.001), .fallback = "no press",
     .about =
         "Presses the ability's input and holds it this long, as for a beam or a charged shot. "
         "A bot holds one input at a time."}};
const gasi_keys GASI_PRIORITY_KEYS = {TABLE("a priority", PRIORITY_ROWS)};
#undef DESC

#define DESC gasi_reaction_time
static const gasi_key REACTION_ROWS[] = {
    {C_KEY(0, most), TIME_FROM(0), SHORTHAND},
    {KEY_AS(0, "min", least), TIME_FROM(0), .about = "The shortest wait."},
    {KEY_AS(0, "max", most), TIME_FROM(0), REQUIRED,
     .about = "The longest. Each wait is drawn evenly from between the two."}};
const gasi_keys GASI_REACTION_KEYS = {TABLE("a reaction", REACTION_ROWS)};
#undef DESC

/* ---- Actors ---- */

#define DESC gasi_cast_member
#define OF_FIGHTERS .only_with = "team, priorities"
static const gasi_key ACTOR_ROWS[] = {
    {ENTRY_NAME(0)},
    {KEY(0, sets), DEFINITIONS(ATTRIBUTE_SET), NAMED, .about = "The attributes that it has."},
    {KEY(0, base), LIST(BY_ATTRIBUTE), .about = "Bases to start with, in place of its sets' own."},
    {KEY(0, tags), TAGS, NAMED, .about = "Tags that it starts with."},
    {KEY(0, abilities), DEFINITIONS(ABILITY), NAMED, .about = "Granted to it, at level 1."},
    {KEY_AS(0, "at", place.position), VECTOR, WORLD_UNITS, .fallback = "not placed",
     .about = "Where it is. With no `at`, `facing` or `radius`, it is not placed."},
    {KEY_AS(0, "facing", place.facing), VECTOR, .about = "The way that it looks, of any length."},
    {KEY_AS(0, "radius", place.radius), NUMBER, WORLD_UNITS,
     .about = "Of its sphere, for targeting and volumes."},
    {KEY_AS(0, "template", spawned_from), DEFINITION(TEMPLATE), NAMED,
     .about = "What it is spawned from, which gives it its attributes and its radius."},
    {KEY(0, camera), DEFINITION(CAMERA), NAMED,
     .about = "Registers it as a player, with this camera."},
    {KEY(0, absent), BOOL,
     .about =
         "It is not there until a line or a graph spawns it. With a `template`, it is also the next that anything spawns from that."},
    {KEY(0, owner), ACTOR, .about = "An actor before it in the file, which owns it."},
    {KEY_AS(0, "team", fighter.team_name), NAME, NAMED, DECLARES,
     .fallback = "its owner's or, for a bot, its own name",
     .about = "Its team, which need not be defined. In a fight, that makes it a fighter."},
    {KEY_AS(0, "priorities", fighter.priorities), LIST(GASI_PRIORITY_KEYS),
     .about = "Makes it a fighter, and a bot that uses the first of these that it can."},
    {KEY_AS(0, "reaction", fighter.reaction), STRUCT(GASI_REACTION_KEYS), .unit = "seconds",
     OF_FIGHTERS, .fallback = "0", .about = "How long a bot waits once a priority can be used."},
    {KEY_AS(0, "pick", fighter.pick), PICK, OF_FIGHTERS, .fallback = "first",
     .about = "Which target a bot takes, of those that will do."},
    {KEY_AS(0, "speed", fighter.speed), RANKING, OF_FIGHTERS, .fallback = "5",
     .about = "How far a bot walks in a second of its own clock, in world units."},
    {KEY_AS(0, "vital", fighter.vital), BOOL, OF_FIGHTERS,
     .about = "Its team is out when it falls."}};
const gasi_keys GASI_ACTOR_KEYS = {TABLE("an actor", ACTOR_ROWS)};
#undef DESC

/* ---- The script ---- */

#define LEVEL_EVENTS "startup, loaded, beginning, reset, game_ended"

#define DESC gasi_expected_event
static const gasi_key EXPECTED_EVENT_ROWS[] = {
    {C_KEY(0, event), CHOICE(LEVEL_EVENTS ", unloaded"), .map_key = true},
    {C_KEY(0, happened), BOOL, SHORTHAND}};
static const gasi_keys EXPECTED_EVENT = {TABLE("a bool for a level event", EXPECTED_EVENT_ROWS),
                                         .example = "{game_ended: true}"};
#undef DESC

#define AS_CHOICE(code, text, bit) ", " text
#define AS_CODE(code, text, bit) " `" text "`"
/* The place of each is its bit. */
static const char REFUSALS[] = GAS_REFUSAL_LIST(AS_CHOICE);

#define DESC gasi_expected_verdict
static const gasi_key VERDICT_ROWS[] = {
    {C_KEY(0, reasons), CHOICE(&REFUSALS[2]), .several = true, SHORTHAND}};
const gasi_keys GASI_VERDICT_KEYS = {TABLE("a bool or reasons", VERDICT_ROWS)};
#undef DESC

const gasi_keys GASI_SPOT_KEYS = {"an actor's name, or a point", .size = sizeof(gasi_spot)};

#define DESC gasi_amount
static const gasi_keys BY_PARAMETER = {TABLE("a number for a parameter", AMOUNT_ROWS(NAME)),
                                       .example = "{Speed: 1.5}"};
#undef DESC

const gasi_keys GASI_JOINT_PLACE_KEYS = {"a point, or another joint or socket",
                                         .size = sizeof(gasi_joint_place)};

#define DESC gasi_expected_joint
static const gasi_key EXPECTED_JOINT_ROWS[] = {
    {C_KEY(0, name), TEXT, NAMED, .map_key = true},
    {C_KEY(0, place), STRUCT(GASI_JOINT_PLACE_KEYS), SHORTHAND}};
static const gasi_keys EXPECTED_JOINT = {TABLE("a place for a joint", EXPECTED_JOINT_ROWS),
                                         .example = "{Head: [0, 1.7, 0], HandL: Grip}"};
#undef DESC

#define DESC gasi_line
#define LINE(words, ...) TABLE(words " line", ROWS(__VA_ARGS__))
#define VERB(spelling, member) KEY_AS(0, spelling, member), REQUIRED
#define WHO(words) KEY(0, actor), ACTOR, .fallback = "the only actor", .about = (words)
#define OWNER(words) KEY(0, actor), ACTOR, .fallback = "the world", .about = (words)
#define MAGNITUDE KEY_AS(0, "magnitude", number), NUMBER
#define EXPECTED(spelling, measure, table) KEY_AS(0, spelling, expected[measure]), LIST(table)
#define OF_VIEW(member) KEY_AS(0, #member, view.member)
#define UNCHECKED .fallback = "not checked"
#define NEEDS_ACTOR .needs_actor = true

/* clang-format off */
const gasi_verb_row GASI_VERBS[GASI_VERB_COUNT] = {
    [GASI_ADVANCE] = {.keys = {LINE("an advance",
        {VERB("advance", time), TIME_FROM(0), .about = "Lets time pass."},
        {KEY(0, clock), DEFINITION(CLOCK), NAMED, .about = "Advances only this named clock."},
        {KEY(0, actor), ACTOR, .only_with = "clock", .fallback = "everyone",
         .about = "Whose `clock` advances. To slow one actor, set its `rate`."})}},
    [GASI_RATE] = {.keys = {LINE("a rate",
        {VERB("rate", number), NUMBER, RANGE(0, GAS_MAX_RATE),
         .about = "Sets how fast an actor's own clock runs. 1 is the world's pace."},
        {WHO("Whose clock.")})}, NEEDS_ACTOR},
    [GASI_FIX_ROLL] = {.keys = {LINE("a fix_roll",
        {VERB("fix_roll", number), NUMBER, RANGE(0, 1),
         WORDS({"pass", NULL, "Is 0."}, {"fail", &(const double){1}, "Is 1."},
               {"random", &(const double){-1}, "Undoes every such line, or those for the actor."}),
         .about = "Decides the rolls that follow. A chance succeeds if the roll is below it."},
        {KEY(0, actor), ACTOR, .fallback = "anyone",
         .about = "Who rolls: the source of an effect with a `chance`, or the `self` of steps."},
        {KEY(0, times), INTEGER(1, INT32_MAX), .fallback = "all",
         .about = "How many rolls. Such lines queue up, and go before one for all."},
        {KEY_AS(0, "effect", subject), DEFINITION(EFFECT), NAMED,
         .about = "Only the rolls that this effect makes."},
        {KEY(0, ability), DEFINITION(ABILITY), NAMED,
         .about = "Only the rolls that this ability makes."})}},
    [GASI_SET_BASE] = {.keys = {LINE("a set_base",
        {VERB("set_base", values), LIST(BY_ATTRIBUTE), .about = "Sets bases, in order."},
        {WHO("Whose bases.")})}, NEEDS_ACTOR},
    [GASI_ACTIVATE] = {.keys = {LINE("an activate",
        {VERB("activate", subject), DEFINITION(ABILITY), NAMED, .about = "Activates an ability."},
        {WHO("Who has it.")},
        {KEY(0, target), ACTOR, .about = "Whom it is aimed at. For a place, give an `aim` line first."},
        {KEY(0, source), ACTOR, .about = "Who must meet its `source_requires`."},
        {KEY_AS(0, "refused", verdict), STRUCT(GASI_VERDICT_KEYS), .fallback = "false",
         .about = "Expects it to be refused. Any other verdict fails the scenario. `true` is for "
                  "any reasons. Otherwise list exactly those that it has, out of"
                  GAS_REFUSAL_LIST(AS_CODE) "."})}, NEEDS_ACTOR},
    [GASI_PRESS] = {.keys = {LINE("a press",
        {VERB("press", subject), DEFINITION(INPUT), NAMED, .about = "Presses an input."},
        {WHO("Who presses it.")},
        {KEY(0, target), ACTOR, .about = "The target of what it activates."})}, NEEDS_ACTOR},
    [GASI_RELEASE] = {.keys = {LINE("a release",
        {VERB("release", subject), DEFINITION(INPUT), NAMED, .about = "Releases an input."},
        {WHO("Who releases it.")})}, NEEDS_ACTOR},
    [GASI_AIM] = {.keys = {LINE("an aim",
        {VERB("aim", spot), STRUCT(GASI_SPOT_KEYS), .may_be_blank = true,
         .about = "Sets what a player points at. Left blank, that is nothing."},
        {WHO("Who aims.")})}, NEEDS_ACTOR},
    [GASI_CONFIRM] = {.keys = {LINE("a confirm",
        {VERB("confirm", actor), ACTOR, .may_be_blank = true,
         .about = "Confirms the targets that an actor's runs wait for, by its aim."},
        {KEY(0, target), ACTOR, .about = "The one target, in place of what the aim would find."},
        {KEY_AS(0, "refused", verdict.refused), BOOL,
         .about = "Expects that no run waits. The other verdict fails the scenario."})}, NEEDS_ACTOR},
    [GASI_FACE] = {.keys = {LINE("a face",
        {VERB("face", spot), STRUCT(GASI_SPOT_KEYS), .about = "Turns an actor toward that."},
        {WHO("Who turns.")})}, NEEDS_ACTOR},
    [GASI_EXPECT] = {.keys = {LINE("an expect",
        {VERB("expect", actor), ACTOR, .may_be_blank = true,
         .about = "Checks an actor, which may be left blank if there is only one."},
        {EXPECTED("value", GASI_VALUE, OF_ATTRIBUTE), .about = "Current values."},
        {EXPECTED("base", GASI_BASE, OF_ATTRIBUTE), .about = "Base values."},
        {EXPECTED("tag_count", GASI_TAG_COUNT, OF_TAG), .about = "How many times it holds each."},
        {EXPECTED("stacks", GASI_STACKS, OF_EFFECT), .about = "Stacks, over all the instances."},
        {EXPECTED("remaining", GASI_REMAINING, OF_EFFECT),
         .about = "Seconds left: 0 if it is absent, and -1 if it is infinite."},
        {EXPECTED("running", GASI_RUNNING, OF_ABILITY), .about = "How many runs it has."},
        {EXPECTED("granted", GASI_GRANTED, OF_ABILITY), .about = "How many times each ability is granted to it."},
        {EXPECTED("cooldown", GASI_COOLDOWN, OF_ABILITY),
         .about = "Seconds left: 0 if it is ready, and -1 if it has no end."},
        {EXPECTED("charges", GASI_CHARGES, OF_ABILITY), .about = "How many it has left."},
        {EXPECTED("variables", GASI_OWN_VARIABLE, OF_OWN_VARIABLE),
         .about = "Those of its oldest instance of an effect or run of an ability, as `Barrier.left`."},
        {EXPECTED("events", GASI_EVENTS, OF_TAG),
         .about = "How many it has been sent since the scenario began, with the tag's children."},
        {EXPECTED("event_amount", GASI_EVENT_AMOUNT, OF_TAG),
         .about = "The number that the last of those carried."},
        {EXPECTED("cues", GASI_CUES, OF_TAG),
         .about = "How many have played or started on it, likewise."},
        {EXPECTED("cue_amount", GASI_CUE_AMOUNT, OF_TAG),
         .about = "The number that the last of those carried."},
        {EXPECTED("formula", GASI_FORMULA, OF_FORMULA), .about = "What each works out as."},
        {KEY(0, matches), CONDITION, .about = "What it must meet."},
        {KEY_AS(0, "at", place), VECTOR, WORLD_UNITS, .fallback = "not checked",
         .about = "Where it is."},
        {KEY(0, exists), BOOL, .fallback = "it must",
         .about = "Whether it is there. If false, nothing else can be expected."})}, NEEDS_ACTOR},
    [GASI_EXPECT_POSE] = {.keys = {LINE("an expect_pose",
        {VERB("expect_pose", actor), ACTOR, .may_be_blank = true,
         .about = "Checks an actor's animation. It may be left blank if there is only one."},
        {KEY_AS(0, "state", pose.state), NAME, NAMED, .about = "The state that its animator is in."},
        {KEY_AS(0, "clip_set", pose.clip_set), NAME, NAMED,
         .about = "The clip set that it has linked, or `none`."},
        {KEY_AS(0, "montage", pose.montage), NAME, NAMED,
         .about = "A montage that it is playing, or `none`."},
        {KEY_AS(0, "parameters", pose.parameters), LIST(BY_PARAMETER),
         .about = "Their values. Of a damped one, where it has got to."},
        {KEY_AS(0, "joints", pose.joints), LIST(EXPECTED_JOINT),
         .about = "Where joints or sockets are: each at a point, or at another joint or socket."},
        {KEY_AS(0, "space", pose.space), CHOICE("world, model"), .only_with = "joints",
         .about = "What those points and their distances are measured in."},
        {KEY_AS(0, "within", pose.within), NUMBER, AT_LEAST(0), .fallback = "0.001",
         .only_with = "parameters, joints",
         .about = "How far a parameter or a joint may be from what is expected."})}, NEEDS_ACTOR},
    [GASI_START_LEVEL] = {.keys = {LINE("a start_level",
        {VERB("start_level", subject), DEFINITION(GRAPH), NAMED,
         .about = "Starts a graph for the world, as a level, which alone hears its startup, loaded and beginning."})}},
    [GASI_START_GRAPH] = {.keys = {LINE("a start_graph",
        {VERB("start_graph", subject), DEFINITION(GRAPH), NAMED, .about = "Starts a graph."},
        {OWNER("Its owner.")},
        {KEY(0, source), ACTOR, .about = "Its instigator."})}},
    [GASI_LEVEL_EVENT] = {.keys = {LINE("a level_event",
        {VERB("level_event", event), CHOICE(LEVEL_EVENTS), .about = "Raises an event for every level."})}},
    [GASI_SPAWN] = {.keys = {LINE("a spawn",
        {VERB("spawn", actor), ACTOR,
         .about = "Makes an actor if it is not there. Unless it has a `template`, graphs hear that a player has spawned."},
        {KEY_AS(0, "point", source), ACTOR, .about = "Where it spawns."})}},
    [GASI_MOVE] = {.keys = {LINE("a move",
        {VERB("move", place), VECTOR, WORLD_UNITS, .about = "Puts an actor at a position."},
        {WHO("Who moves.")})}, NEEDS_ACTOR},
    [GASI_USE] = {.keys = {LINE("a use",
        {VERB("use", target), ACTOR, .about = "Uses an actor, such as a lever."},
        {WHO("Who uses it.")})}, NEEDS_ACTOR},
    [GASI_TOUCH] = {.keys = {LINE("a touch",
        {VERB("touch", target), ACTOR, .about = "Starts touching an actor."},
        {WHO("Who touches it.")})}, NEEDS_ACTOR},
    [GASI_UNTOUCH] = {.keys = {LINE("an untouch",
        {VERB("untouch", target), ACTOR, .about = "Stops touching an actor."},
        {WHO("Who was touching it.")})}, NEEDS_ACTOR},
    [GASI_REMOTE] = {.keys = {LINE("a remote",
        {VERB("remote", subject), DEFINITION(LABEL), NAMED,
         .about = "Fires a remote event, which reaches every graph."},
        {KEY(0, source), ACTOR, .about = "Its instigator."},
        {MAGNITUDE, .about = "Its value."})}},
    [GASI_SKIP] = {.keys = {LINE("a skip",
        {VERB("skip", subject), DEFINITION(TIMELINE), NAMED,
         .about = "Skips every playback of a timeline."},
        {OWNER("Who owns them.")})}},
    [GASI_EXPECT_VIEW] = {.keys = {LINE("an expect_view",
        {VERB("expect_view", actor), ACTOR, .may_be_blank = true,
         .about = "Checks what a registered player sees. It may be left blank if there is only one actor."},
        {KEY_AS(0, "at", place), VECTOR, WORLD_UNITS, UNCHECKED, .about = "Where the camera is."},
        {OF_VIEW(facing), VECTOR, UNCHECKED, .about = "The way that it looks, of any length."},
        {OF_VIEW(field_of_view), NUMBER, RANGE(0, 180), .unit = "degrees", UNCHECKED,
         .about = "That of a perspective picture."},
        {OF_VIEW(size), NUMBER, AT_LEAST(0), WORLD_UNITS, UNCHECKED,
         .about = "Half the height of an orthographic picture."},
        {KEY_AS(0, "numbers", values), LIST(BY_NAME), .about = "Its named numbers."},
        {OF_VIEW(within), NUMBER, AT_LEAST(0), .fallback = "0.001",
         .about = "How far off each of those may be. A facing counts as having a length of 1."},
        {OF_VIEW(sees), NAME, NAMED, .several = true,
         .about = "Actors whose positions are in the picture, and behind no scenery."},
        {OF_VIEW(misses), NAME, NAMED, .several = true, .about = "Actors of which that is not so."},
        {OF_VIEW(cut), BOOL, UNCHECKED, .about = "Whether a timeline's cut has the camera."},
        {OF_VIEW(blocked), BOOL, UNCHECKED, .about = "Whether scenery is holding its arm in."},
        {OF_VIEW(shaking), BOOL, UNCHECKED, .about = "Whether a shake is under way."})}, NEEDS_ACTOR},
    [GASI_EXPECT_LEVEL] = {.keys = {LINE("an expect_level",
        {VERB("expect_level", subject), DEFINITION(GRAPH), NAMED, .may_be_blank = true,
         .about = "Checks the level. The graph may be left blank if there are no `variables`."},
        {OWNER("Who owns the graph.")},
        {KEY(0, events), LIST(EXPECTED_EVENT), .about = "Whether each has happened."},
        {KEY(0, variables), LIST(GASI_EXPECTED_VARIABLE_KEYS),
         .about = "Those of the graph's oldest instance. A list counts as its length."},
        {KEY(0, sound_mode), NAME, NAMED, .about = "The sound mode, or `default`."})}}};
/* clang-format on */

/* These stand beside an action's own options. */
static const gasi_key ACTION_LINE_ROWS[] = {
    {WHO("It is `self` in the step, and whom the action is about unless the line says otherwise.")},
    {KEY(0, source), ACTOR, .fallback = "the actor", .about = "It is `source` in the step."},
    {KEY(0, target), ACTOR, .fallback = "the actor", .about = "It is `target` in the step."},
    {KEY_AS(0, "refused", verdict.refused), BOOL,
     .fallback = "false for `apply`, and otherwise not checked",
     .about = "Expects the action to fail, or if false to succeed."}};
const gasi_keys GASI_ACTION_LINE_KEYS = {TABLE("a line of any action", ACTION_LINE_ROWS)};

/* Its keys are those of its verb. */
const gasi_keys GASI_LINE_KEYS = {"a script line", .size = sizeof(DESC)};
#undef DESC

/* ---- The fight ---- */

#define DESC gasi_limit_rule
static const gasi_key LIMIT_RULE_ROWS[] = {
    {KEY(0, winner), NAME, NAMED, REQUIRED, .about = "The team that wins, if it is still in."}};
static const gasi_keys LIMIT_RULE = {TABLE("a winner", LIMIT_RULE_ROWS),
                                     .example = "{winner: TEAM}"};
#undef DESC

#define DESC gasi_fight_clock
static const gasi_key FIGHT_CLOCK_ROWS[] = {
    {C_KEY(0, clock), DEFINITION(CLOCK), NAMED, .map_key = true},
    {C_KEY(0, length), TIME_FROM(0.001), SHORTHAND}};
static const gasi_keys FIGHT_CLOCK = {TABLE("a time for a clock", FIGHT_CLOCK_ROWS),
                                      .example = "{Turn: 6}"};
#undef DESC

#define DESC gasi_fight_plan
static const gasi_key FIGHT_ROWS[] = {
    {KEY(0, health), DEFINITIONS(ATTRIBUTE), NAMED, .fallback = "Health",
     .about = "The attributes whose loss is damage and whose gain is healing."},
    {KEY(0, defeated_if), FIGHT_CONDITION, .fallback = "the first of `health` is 0 or less",
     .about = "What puts a fighter out."},
    {KEY(0, time_limit), TIME_FROM(0.001), .fallback = "600",
     .about = "The longest that the fight can last."},
    {KEY(0, at_limit), STRUCT(LIMIT_RULE),
     WORDS({"draw", NULL, "Nobody."},
           {"most_health", &(const gasi_limit_rule){.by_health = true},
            "The team with the largest share of the health that it began with."}),
     .fallback = "draw", .about = "Who wins at the time limit."},
    {KEY(0, step), TIME_FROM(0.001), .fallback = "1/60", .about = "The length of a frame."},
    {KEY(0, clocks), LIST(FIGHT_CLOCK),
     .about = "`{Turn: 6}` advances that named clock by one every 6 seconds."}};
const gasi_keys GASI_FIGHT_KEYS = {TABLE("a fight", FIGHT_ROWS)};
#undef DESC

/* ---- The whole ---- */

/* script.c reads them in this order, whatever the file's, since the others name actors. */
static const gasi_key SCENARIO_ROWS[] = {
    {FILE_KEY("actors"), LIST(GASI_ACTOR_KEYS),
     .about = "Who is there, by name. They are made in order."},
    {FILE_KEY("script"), LIST(GASI_LINE_KEYS), .about = "What to do and to expect, in order."},
    {FILE_KEY("fight"), STRUCT(GASI_FIGHT_KEYS),
     .about =
         "The rules of the fight that follows the script. Without this key there is one if an actor has `priorities`, or if actors have teams and the script expects nothing."}};
const gasi_keys GASI_SCENARIO_KEYS = {"a scenario", .rows = SCENARIO_ROWS,
                                      .count = GASI_COUNT(SCENARIO_ROWS)};
