#include "spawning/keys.h"

#include "math/limits.h"
#include "schema/rows.h"

#include <gaskit/templates.h>

#define DESC gas_touch_desc
static const gasi_key TOUCH_ROWS[] = {
    {KEY(1, shape), CHOICE("sphere, cone, box, line, ring"),
     .about = "It stands where the actor does, and turns with it. Only a sphere can fly."},
    {KEY(2, radius), GASI_MAGNITUDE, WORLD_UNITS, .about = "Of a sphere, a cone or a ring."},
    {KEY(3, inner_radius), GASI_MAGNITUDE, WORLD_UNITS, .about = "Of a ring."},
    {KEY(4, angle), GASI_MAGNITUDE, .unit = "degrees", .about = "Of a cone, from side to side."},
    {KEY(5, length), GASI_MAGNITUDE, WORLD_UNITS, .about = "Of a box or a line."},
    {KEY(6, width), GASI_MAGNITUDE, WORLD_UNITS, .about = "Of a box or a line."},
    {KEY(7, height), GASI_MAGNITUDE, WORLD_UNITS, .fallback = "the greater of those",
     .about = "Of a box."},
    {KEY(8, whom), CHOICE(", non_allies, enemies, allies, anyone"), .fallback = "non_allies",
     .about = "Whom it touches. It never touches the dead."},
    {KEY(9, where), CONDITION,
     .about = "It touches only those who meet this. In it, the other actor is `target`."},
    {KEY(10, once), CHOICE("entry, ever, volley"),
     .about =
         "One actor is touched each time that it comes in, only once, or only once by a whole volley."},
    {KEY(11, max), GASI_MAGNITUDE, .fallback = "no limit",
     .about = "Its life ends after this many touches."},
    {KEY(12, after), GASI_MAGNITUDE, .unit = "seconds",
     .about = "It touches nothing until it is this old."},
    {KEY(13, applies), DEFINITIONS(EFFECT),
     .about =
         "Each touch applies these, before its triggers run. They keep their snapshots of the owner from the spawn."}};
static const gasi_keys TOUCH = {TABLE("a touch", TOUCH_ROWS),
                                .example = "{radius: 2, whom: enemies}"};
#undef DESC

/* Those of its life are spelled as an effect's are, since that effect reports their mistakes. */
#define DESC gas_template_desc
static const gasi_key TEMPLATE_ROWS[] = {
    {ENTRY_NAME(1)},
    GASI_EXTENDING_ROWS(TEMPLATE),
    {KEY(2, duration), GASI_MAGNITUDE, .unit = "seconds", .fallback = "no end",
     .about = "How long the actor lasts."},
    {KEY(3, period), GASI_MAGNITUDE, .unit = "seconds",
     .about = "The time between the firings of its `tick` triggers."},
    {KEY_AS(4, "tick_on_apply", skip_first_tick), BOOL, .opposite = true,
     .about = "Whether it also ticks as it is spawned."},
    {KEY(5, clock), DEFINITION(CLOCK), .fallback = "its own",
     .about = "The clock that times its duration and its period."},
    {KEY(13, touch), POINTER(TOUCH), .about = "What it touches, for `touch` and `leave` triggers."},
    {KEY(14, body), GASI_LENGTH, .fallback = "none",
     .about = "Its radius. With no body, nothing can find it, and it sets off no volume."},
    {KEY(15, stays), BOOL,
     .about = "Whether one that has no body outlasts its flight, as a thrown mine does."},
    {KEY(16, limit), GASI_MAGNITUDE, .fallback = "no limit",
     .about = "How many one owner may have. One more ends the oldest."},
    {KEY(17, sets), DEFINITIONS(ATTRIBUTE_SET), .about = "Its sets of attributes."},
    {KEY(18, attributes), GASI_NAMED_NUMBERS,
     .about = "The bases that its attributes start with. Each adds its set too."},
    {KEY(6, tags), TAGS, .about = "What it is. Its hits have these."},
    {KEY(7, grants_tags), TAGS, .about = "Tags that the actor holds."},
    {KEY(8, cues), TAGS, .about = "Cues that the host plays while it lasts."},
    {KEY(9, grants_abilities), LIST(GASI_GRANTED_KEYS), .about = "Abilities that the actor has."},
    {KEY(10, on_apply), DEFINITIONS(EFFECT), .about = "Effects that it starts with."},
    {KEY_AS(11, "numbers", named_numbers), GASI_NAMED_NUMBERS,
     .about = "Numbers that its formulas can use by name."},
    {KEY(12, script), GASI_SCRIPT},
    {KEY(0, display), GASI_DISPLAY}};
const gasi_keys GASI_TEMPLATE_KEYS = {TABLE("a template", TEMPLATE_ROWS)};
#undef DESC
