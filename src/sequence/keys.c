#include "sequence/keys.h"

#include "schema/rows.h"

#include <gaskit/graphs.h>
#include <gaskit/timelines.h>
#include <gaskit/volumes.h>

/* ---- Graphs ---- */

#define DESC gas_wire_desc
static const gasi_key WIRE_ROWS[] = {
    {KEY(1, to), NAME, REQUIRED, SHORTHAND,
     .about = "A node, for its first input, or `node.input`."},
    {C_KEY(2, from), NAME},
    {KEY(3, delay), SECONDS, AT_LEAST(0),
     .about = "How long the signal takes. One above 0 is at least 1 ms."}};
const gasi_keys GASI_WIRE_KEYS = {TABLE("a wire", WIRE_ROWS)};
#undef DESC

#define DESC gas_node_desc
static const gasi_key NODE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, kind), DEFINITION(NODE), SHORTHAND,
     .about = "What it does. The node's other keys are the options of this kind."},
    {C_KEY(3, options), LIST(GASI_OPTION_KEYS)},
    {KEY(4, then), LIST(GASI_WIRE_KEYS),
     .about = "The wires from its first output, or a map from each output to its wires."}};
const gasi_keys GASI_NODE_KEYS = {TABLE("a node", NODE_ROWS),
                                  .example = "{begin: {kind: start, then: door}}"};
#undef DESC

#define DESC gas_variable_desc
static const gasi_key VARIABLE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(3, type), CHOICE("float, int, bool, vector, string, tag, actor, actors"), REQUIRED,
     SHORTHAND, .about = "What it holds."},
    {KEY(2, value), LITERAL, .fallback = "zero",
     .about = "What it starts as. An actor's name is looked up once, when the graph starts."},
    {KEY(4, external), BOOL, .about = "A graph that uses this one may bind it, under `with`."}};
static const gasi_keys VARIABLE = {TABLE("a variable", VARIABLE_ROWS), .example = "{kills: int}"};
#undef DESC

#define DESC gas_graph_desc
static const gasi_key GRAPH_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, nodes), LIST(GASI_NODE_KEYS),
     .about = "Its events, conditions and actions, by name. Saves go by these names."},
    {KEY(3, variables), LIST(VARIABLE),
     .about = "What each instance keeps. An option reads one as `$name`."},
    {KEY(4, actors), NAME, DECLARES, .several = true, .fallback = "",
     .about =
         "The names of the actors that it expects the host to make. With these, a check objects to any other that no graph spawns."}};
const gasi_keys GASI_GRAPH_KEYS = {TABLE("a graph", GRAPH_ROWS)};
#undef DESC

/* ---- Volumes ---- */

#define DESC gas_volume_desc
static const gasi_key VOLUME_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, centre), VECTOR, WORLD_UNITS, .spread = true,
     .about = "Its place in the world, or from the position of the actor that holds it."},
    {KEY(5, radius), NUMBER, RANGE(0, 1e12), WORLD_UNITS, .fallback = "",
     .about = "Makes it a sphere. It needs this or a `size`, and not both."},
    {KEY(6, size), VECTOR, RANGE(0, 1e12), WORLD_UNITS, .spread = true, .fallback = "",
     .about = "Makes it a box, with sides of these whole lengths. Each must be above 0."},
    {KEY(9, rotation), ROTATION, .spread = true, .unit_axis = true,
     .about = "Turns a box about its centre."},
    {KEY(13, ignores_turns), BOOL,
     .about =
         "It does not turn with its holder. Otherwise its x is the way that the holder faces."},
    {KEY(14, ignores_crossings), BOOL,
     .about = "An actor that passes right through it in one move does not touch it."}};
const gasi_keys GASI_VOLUME_KEYS = {TABLE("a volume", VOLUME_ROWS)};
#undef DESC

/* ---- Timelines ---- */

#define A_POSITION SECONDS, RANGE(0, (double)GAS_TIME_MAX / (double)GAS_SECOND)
#define BOUNDED RANGE(-GASI_LARGEST_KEYED, GASI_LARGEST_KEYED)

/* The track's kind says which member a file's `value` is; see src/content/tracks.c. */
#define DESC gas_timeline_key
static const gasi_key TRACK_KEY_ROWS[] = {
    {C_KEY(1, name), NAME},
    {C_KEY(2, time), A_POSITION, .map_key = true},
    {C_KEY(3, value), NUMBER, BOUNDED},
    {C_KEY(4, vector), VECTOR, BOUNDED, .spread = true},
    {FILE_KEY("value"), LITERAL,
     .about = "What the track's `kind` takes. A cut, a look-at or an animation may leave it out."},
    {KEY(10, interpolation), INTERPOLATION, .fallback = "the track's",
     .about = "From this key to the next."},
    {KEY(7, facing), VECTOR, BOUNDED, .spread = true, .fallback = "that of the key before",
     .about =
         "Of a movement or a rail: the direction that the actor faces. If no key has one, it keeps its own, or faces along the rail."},
    {KEY(11, blend), A_POSITION, .about = "Of a cut or a look-at: how long the change takes."},
    {FILE_KEY("offset"), VECTOR, .size = sizeof(gas_vec3), BOUNDED, WORLD_UNITS,
     .about = "Of a look-at: from its target's position to the point that is looked at."},
    {KEY(12, section), NAME, .fallback = "the first",
     .about = "Of an animation: the section that its montage starts in."},
    {FILE_KEY("rate"), NUMBER, .size = sizeof(double), RANGE(0.001, 100), .fallback = "1",
     .about = "Of an animation: multiplies its montage's own rate."},
    {FILE_KEY("field_of_view"), NUMBER, .size = sizeof(double), RANGE(0, 180), .unit = "degrees",
     .about = "Of a cut. It must be below 180, and 0 keeps the camera's own."}};
const gasi_keys GASI_TRACK_KEY_KEYS = {TABLE("a timeline key", TRACK_KEY_ROWS)};
#undef DESC

#define DESC gas_timeline_track
static const gasi_key TRACK_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(3, kind),
     CHOICE("float, vector, colour, movement, toggle, event, camera, rail, look_at, animation"),
     REQUIRED, .about = "What its keys hold. A timeline has one camera track at most."},
    {KEY(2, group), NAME,
     .about =
         "The group whose actor it is about. A movement, a rail, a look-at and an animation need one."},
    {KEY(4, relative), BOOL,
     .about =
         "A movement or a rail counts from where its actor stood when the timeline first played. It does not turn with that actor."},
    {KEY(5, fires_on_seek), BOOL,
     .about = "Its events also fire when a seek or a skip jumps forward over them."},
    {KEY(10, path), DEFINITION(PATH), .fallback = "", .about = "What a rail runs along."},
    {KEY(11, keeps_facing), BOOL, .about = "A rail's actor does not turn to face along the path."},
    {KEY(12, material), NAME, DECLARES, .fallback = "all of the actor's",
     .about = "The material whose parameter a float, a vector or a colour sets."},
    {KEY(13, parameter), NAME, DECLARES, .fallback = "the track's name",
     .about = "The parameter that it sets, if it has this or `material`."},
    {KEY(14, head), BOOL,
     .about = "A look-at turns the joints of the animator's `look`, and not the whole actor."},
    {FILE_KEY("interpolation"), INTERPOLATION,
     .about = "For keys that give none. Cubic is level at the first and last keys."},
    {C_KEY(6, keys), LIST(GASI_TRACK_KEY_KEYS), REQUIRED},
    {FILE_KEY("keys"), LIST(GASI_TRACK_KEY_KEYS), REQUIRED,
     .about = "By their times in seconds, in rising order, as `{0: 1, 2.5: 0}`."},
    {KEY(20, viewer), NAME, .fallback = "everyone",
     .about = "Of a camera track: the group whose actor alone sees its cuts."}};
const gasi_keys GASI_TRACK_KEYS = {TABLE("a track", TRACK_ROWS)};
#undef DESC

#define DESC gas_timeline_group
static const gasi_key GROUP_ROWS[] = {
    {ENTRY_NAME(1)}, {C_KEY(2, actor), NAME, DECLARES, SHORTHAND, .may_be_blank = true}};
static const gasi_keys TIMELINE_GROUP = {TABLE("a group's actor", GROUP_ROWS),
                                         .example = "{Door: ExitDoor, Lens: }"};
#undef DESC

#define DESC gas_timeline_desc
static const gasi_key TIMELINE_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, length), A_POSITION, .fallback = "the time of the last key",
     .about = "How long it lasts, which must be 1 ms or more."},
    {KEY(4, groups), LIST(TIMELINE_GROUP),
     .about =
         "The roles that tracks act on, each with an actor (a name, `$owner` or none) that `with` can replace. That actor may be spawned after the start."},
    {KEY(3, tracks), LIST(GASI_TRACK_KEYS), .about = "What changes as it plays, by name."}};
const gasi_keys GASI_TIMELINE_KEYS = {TABLE("a timeline", TIMELINE_ROWS)};
#undef DESC

/* ---- Kinds of node ---- */

#define DESC gas_node_kind_desc
static const gasi_key NODE_KIND_ROWS[] = {{ENTRY_NAME(1)},
                                          {C_KEY(2, inputs), TEXT},
                                          {C_KEY(3, outputs), TEXT},
                                          {C_KEY(4, options), LIST(GASI_OPTION_DESC_KEYS)},
                                          {C_KEY(5, state), STATE},
                                          {CODE(run), REQUIRED},
                                          {CODE(resume)},
                                          {CODE(user)},
                                          {C_KEY(0, stand_in), BOOL},
                                          {C_KEY(0, description), TEXT},
                                          {C_KEY(0, only_in_graphs), BOOL},
                                          {C_KEY(0, category), TEXT}};
const gasi_keys GASI_NODE_KIND_KEYS = {TABLE("a kind of node", NODE_KIND_ROWS)};
#undef DESC

const gas_option_desc GASI_AGAIN_OPTION = {
    "again", GAS_TYPE_CHOICE, .fallback = "beside", .choices = "beside, restart, ignore",
    .description = "What a signal on its first input does while it waits."};
