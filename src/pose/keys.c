#include "pose/keys.h"

#include "schema/rows.h"

#include <gaskit/hitboxes.h>

/* Unlike an ENTRY_NAME, it is no step of a path: in C, an item of these lists goes by its index. */
#define OWN_NAME C_KEY(1, name), NAME, .map_key = true
#define POSE_VECTOR VECTOR, RANGE(-GAS_MAX_POSE_VALUE, GAS_MAX_POSE_VALUE)
#define CLIP_TIME TIME(GAS_MAX_CLIP_SECONDS)
#define ANY_TIME TIME((double)GAS_TIME_MAX / GAS_SECOND)
#define PERIOD NUMBER, AT_LEAST(0)
#define RATE                                                                                       \
    NUMBER, RANGE(GASI_LEAST_PLAY_RATE, GAS_MAX_PLAY_RATE), .or_zero = true, .fallback = "1"
#define STEPS INTEGER(1, GAS_MAX_HITBOX_STEPS), .most_is_limit = true
#define THE_ONLY_ONE .fallback = "the only one"

/* ---- Skeletons and masks ---- */

#define DESC gas_transform
static const gasi_key TRANSFORM_ROWS[] = {
    {KEY(1, translation), POSE_VECTOR, WORLD_UNITS,
     .about = "Its position, in the space of the joint that carries it."},
    {KEY(2, rotation), ROTATION, .about = "Its rotation, in that space."},
    {KEY(3, scale), POSE_VECTOR, .fallback = "[1, 1, 1]",
     .about = "Its scale, in that space. All zeroes means the default."}};
static const gasi_keys TRANSFORM = {TABLE("a transform", TRANSFORM_ROWS)};
#undef DESC

#define DESC gas_joint_desc
static const gasi_key JOINT_ROWS[] = {
    {KEY(1, name), TEXT, DECLARES, REQUIRED, SHORTHAND,
     .about = "What tracks, sockets, masks and hitboxes call it."},
    {KEY(2, parent), TEXT, .about = "A joint that is listed before it. A root has none."},
    {KEY(3, rest), STRUCT(TRANSFORM), .inlined = true},
    {KEY(4, collapsed), BOOL, .about = "A `scale` of all zeroes is meant as it stands."}};
static const gasi_keys JOINT = {TABLE("a joint", JOINT_ROWS)};
#undef DESC

#define DESC gas_socket_desc
static const gasi_key SOCKET_ROWS[] = {
    {KEY(1, name), TEXT, DECLARES, REQUIRED, .about = "What the game finds it by."},
    {KEY(2, joint), TEXT, REQUIRED, .about = "The joint that carries it."},
    {KEY(3, offset), STRUCT(TRANSFORM), .inlined = true}};
static const gasi_keys SOCKET = {TABLE("a socket", SOCKET_ROWS)};
#undef DESC

#define DESC gas_joint_match
static const gasi_key MATCH_ROWS[] = {{C_KEY(1, joint), TEXT, REQUIRED, .map_key = true},
                                      {C_KEY(2, source), TEXT, SHORTHAND, .may_be_blank = true}};
static const gasi_keys MATCH = {TABLE("the joint that another follows", MATCH_ROWS),
                                .example = "{pelvis: Hips}"};
#undef DESC

#define DESC gas_retarget_desc
static const gasi_key RETARGET_ROWS[] = {
    {KEY(1, skeleton), DEFINITION(SKELETON), SHORTHAND,
     .about = "The skeleton whose clips it plays."},
    {KEY(2, joints), LIST(MATCH), .most = GAS_MAX_JOINTS, .fallback = "those of the same name",
     .about =
         "For its own joints, the lender's that they follow, as {pelvis: Hips}. A blank leaves one at rest."},
    {KEY(3, size), NUMBER, RANGE(1e-6, 1e6), .fallback = "the ratio of their legs",
     .about = "Multiplies how far the hips and the root travel."},
    {KEY(4, keeps_posture), BOOL,
     .about =
         "The two rest poses count as one stance. Otherwise each bone points where the lender's does."},
    {CODE(reporter)}};
const gasi_keys GASI_RETARGET_KEYS = {TABLE("a loan of clips", RETARGET_ROWS)};
#undef DESC

#define DESC gas_skeleton_desc
static const gasi_key SKELETON_ROWS[] = {
    {OWN_NAME},
    {FILE_KEY("gltf"), TEXT,
     .about = "A .gltf or .glb file that gives the joints, by its path from this file."},
    {KEY(2, joints), LIST(JOINT), .most = GAS_MAX_JOINTS,
     .about = "Its joints in their rest pose, in place of `gltf`."},
    {KEY(3, sockets), LIST(SOCKET), .most = GAS_MAX_JOINTS,
     .about = "Named places on joints, such as a weapon's grip."},
    {KEY(4, up), VECTOR, .fallback = "[0, 1, 0]", .about = "Which way is up, in model space."},
    {KEY(5, forward), VECTOR, .fallback = "[0, 0, 1]",
     .about = "The way that the model faces. In a world, that is turned to its actor's facing."},
    {KEY(6, scale), NUMBER, RANGE(1e-6, 1e6), .fallback = "1",
     .about = "World units for one of the model's, as 0.01 for centimetres in a world of metres."},
    {KEY(7, borrows), LIST(GASI_RETARGET_KEYS), .most = GAS_MAX_ANIMATOR_ITEMS,
     .about = "Other skeletons whose clips its animators have too, under the same names."},
    {C_KEY(0, lanes)},
    {CODE(allocator)},
    {CODE(reporter)}};
const gasi_keys GASI_SKELETON_KEYS = {TABLE("a skeleton", SKELETON_ROWS)};
#undef DESC

#define DESC gas_mask_branch
static const gasi_key BRANCH_ROWS[] = {{C_KEY(1, joint), TEXT, REQUIRED, .map_key = true},
                                       {C_KEY(2, weight), NUMBER, RANGE(0, 1), SHORTHAND}};
static const gasi_keys BRANCH = {TABLE("a joint's weight", BRANCH_ROWS), .example = "{Chest: 1}"};
#undef DESC

#define DESC gasi_mask_desc
static const gasi_key MASK_ROWS[] = {{C_KEY(0, branches), LIST(BRANCH), .most = GAS_MAX_JOINTS}};
const gasi_keys GASI_MASK_KEYS = {TABLE("a mask", MASK_ROWS)};
#undef DESC

/* ---- Clips ---- */

/* One key of a track, as files give it. In C, times and values are two arrays of floats. */
typedef struct track_key {
    float time;
    gas_vec3 vector;
    gas_quat rotation;
} track_key;

#define DESC track_key
#define KEY_TIME C_KEY(0, time), SECONDS, RANGE(0, GAS_MAX_CLIP_SECONDS), .map_key = true
static const gasi_key VECTOR_KEY_ROWS[] = {
    {KEY_TIME}, {C_KEY(0, vector), POSE_VECTOR, .several = true, SHORTHAND}};
static const gasi_keys VECTOR_KEY = {TABLE("a vector at a time", VECTOR_KEY_ROWS)};
static const gasi_key ROTATION_KEY_ROWS[] = {
    {KEY_TIME}, {C_KEY(0, rotation), ROTATION, .several = true, SHORTHAND}};
static const gasi_keys ROTATION_KEY = {TABLE("a rotation at a time", ROTATION_KEY_ROWS)};
#undef DESC

/* No row reaches into `times` and `values`. The builder checks them, and gas_define_clip copies and
 * hashes them. */
#define DESC gas_joint_track_desc
static const gasi_key TRACK_ROWS[] = {
    {KEY(1, joint), TEXT, REQUIRED, .about = "The joint that it moves."},
    {C_KEY(2, part), CHOICE("translation, rotation, scale"), .selector = true, REQUIRED},
    {FILE_KEY("translation"), LIST(VECTOR_KEY), ONE_OF(GAS_JOINT_TRANSLATION),
     .about = "The joint's position at each time, as {seconds: [x, y, z]}."},
    {FILE_KEY("rotation"), LIST(ROTATION_KEY), ONE_OF(GAS_JOINT_ROTATION),
     .about = "Its rotation at each time."},
    {FILE_KEY("scale"), LIST(VECTOR_KEY), ONE_OF(GAS_JOINT_SCALE),
     .about = "Its scale at each time."},
    {KEY(3, interpolation), INTERPOLATION,
     .about = "How it goes from one key to the next. A cubic key is [arriving tangent, value, "
              "leaving tangent], with tangents per second."},
    {C_KEY(4, count)},
    {CODE(times)},
    {CODE(values)}};
const gasi_keys GASI_JOINT_TRACK_KEYS = {TABLE("a joint track", TRACK_ROWS)};
#undef DESC

#define DESC gas_notify_desc
static const gasi_key NOTIFY_ROWS[] = {
    {KEY(1, name), TAG, REQUIRED, SHORTHAND,
     .about = "The gameplay event that it sends. This declares the tag."},
    {KEY(2, time), CLIP_TIME, .about = "When it comes, from the start of the clip."},
    {KEY(3, duration), CLIP_TIME,
     .about = "Above 0 makes it a window: `Trail` then sends `Trail.Begin` and `Trail.End`."}};
static const gasi_keys NOTIFY = {TABLE("a notify", NOTIFY_ROWS)};
#undef DESC

#define DESC gas_marker_desc
static const gasi_key MARKER_ROWS[] = {
    {KEY(1, name), NAME, DECLARES, REQUIRED, SHORTHAND,
     .about = "What the clips that it blends with call the same moment."},
    {KEY(2, time), CLIP_TIME, .about = "When it is, from the start of the clip."}};
static const gasi_keys MARKER = {TABLE("a marker", MARKER_ROWS)};
#undef DESC

#define DESC gas_clip_desc
static const gasi_key CLIP_ROWS[] = {
    {OWN_NAME},
    {KEY(9, skeleton), DEFINITION(SKELETON), THE_ONLY_ONE, .about = "The skeleton that it moves."},
    {FILE_KEY("gltf"), TEXT,
     .about = "A .gltf or .glb file that gives the tracks, by its path from this file."},
    {FILE_KEY("animation"), TEXT, .only_with = "gltf", .fallback = "the clip's name",
     .about = "Which of that file's animations to take."},
    {KEY(2, tracks), LIST(GASI_JOINT_TRACK_KEYS), .most = 3 * GAS_MAX_JOINTS,
     .about = "Its keys, in place of `gltf`. A part of a joint that has no track is at rest."},
    {KEY(3, duration), CLIP_TIME, .fallback = "the time of the last key",
     .about = "How long it is."},
    {KEY(4, notifies), LIST(NOTIFY), .most = GAS_MAX_NOTIFIES,
     .about = "Events at times in the clip, such as footsteps."},
    {KEY(11, markers), LIST(MARKER), .most = GAS_MAX_MARKERS,
     .about = "Moments of its gait, in order. Clips that blend in a layer pass theirs together."},
    {KEY(5, additive), CHOICE("none, local, mesh"),
     .about = "Makes it a difference, to add to another pose. `local` turns each joint about its "
              "own axes, as for a flinch, and `mesh` about the model's, as for aiming."},
    {KEY_AS(10, "reference", reference_name), DEFINITION(CLIP), .fallback = "the rest pose",
     .about = "An additive clip is the difference from the start of this one."},
    {KEY(6, root_joint), TEXT,
     .about = "Takes this joint's travel out of the pose, to move the actor as root motion."},
    {KEY(7, root_up), VECTOR,
     .about = "A direction in model space. The root's travel along it, and tilting from it, stay "
              "in the pose."},
    {KEY(8, root_turns), BOOL, .about = "Takes the root's turning out of the pose too."},
    {CODE(reference)},
    {CODE(reporter)}};
const gasi_keys GASI_CLIP_KEYS = {TABLE("a clip", CLIP_ROWS)};
#undef DESC

/* ---- Blend spaces, layers and clip sets ---- */

#define DESC gas_blend_point
static const gasi_key POINT_ROWS[] = {{C_KEY(0, x), NUMBER}, {C_KEY(0, y), NUMBER}};
static const gasi_keys POINT = {TABLE("a blend point", POINT_ROWS)};
#undef DESC

#define DESC gas_blend_space_desc
static const gasi_key BLEND_SPACE_ROWS[] = {
    {C_KEY(0, samples), LIST(POINT), REQUIRED, .most = GAS_MAX_BLEND_SAMPLES},
    {C_KEY(0, x_period), PERIOD},
    {C_KEY(0, y_period), PERIOD},
    {CODE(allocator)}};
const gasi_keys GASI_BLEND_SPACE_KEYS = {TABLE("a blend space", BLEND_SPACE_ROWS)};
#undef DESC

#define DESC gas_layer_sample
static const gasi_key SAMPLE_ROWS[] = {
    {KEY(1, role), NAME, DECLARES, REQUIRED, SHORTHAND,
     .about = "What it plays: the clip that a clip set binds to this name, or else the clip of "
              "this name."},
    {KEY(2, x), NUMBER, .about = "The value of the layer's `x` at which it has its full weight."},
    {KEY(3, y), NUMBER, .about = "The same for the layer's `y`."},
    {KEY(4, rate), RATE, .about = "How fast its clip plays."},
    {KEY(5, speed), NUMBER, RANGE(0, GAS_MAX_POSE_VALUE), .unit = "world units a second",
     .fallback = "its place on the axis of `match_speed`, or else its distance from [0, 0]",
     .about = "For `match_speed`: how fast its feet pass over the ground, at that rate."}};
static const gasi_keys SAMPLE = {TABLE("a layer sample", SAMPLE_ROWS)};
#undef DESC

#define DESC gas_layer_desc
static const gasi_key LAYER_ROWS[] = {
    {KEY(1, name), NAME, DECLARES, REQUIRED, SHORTHAND,
     .about = "What states and overlays call it."},
    {KEY(2, samples), LIST(SAMPLE), .most = GAS_MAX_BLEND_SAMPLES,
     .fallback = "the role of the layer's name",
     .about = "What it blends. They share one phase, and the heaviest one's notifies are sent."},
    {KEY(3, x), NAME, .about = "The parameter that blends them along the first axis."},
    {KEY(4, y), NAME, .about = "The parameter of the second axis."},
    {KEY(5, x_period), PERIOD,
     .about = "Makes the first axis wrap, as 360 does for degrees. Only one axis may wrap."},
    {KEY(6, y_period), PERIOD, .about = "The same for the second axis."},
    {KEY(7, once), BOOL, .about = "It holds its last frame, and does not loop."},
    {KEY(8, match_speed), NAME,
     .about = "The parameter that is the character's speed. The layer then plays as fast as keeps "
              "its feet from sliding."}};
static const gasi_keys LAYER = {TABLE("a layer", LAYER_ROWS)};
#undef DESC

#define DESC gas_clip_binding
static const gasi_key BINDING_ROWS[] = {{C_KEY(1, role), NAME, DECLARES, REQUIRED, .map_key = true},
                                        {C_KEY(2, clip), DEFINITION(CLIP), REQUIRED, SHORTHAND}};
static const gasi_keys BINDING = {TABLE("a role's clip", BINDING_ROWS),
                                  .example = "{Jog: PistolJog}"};
#undef DESC

#define DESC gas_clip_set_desc
static const gasi_key CLIP_SET_ROWS[] = {
    {OWN_NAME},
    {KEY(4, animators), DEFINITIONS(ANIMATOR), THE_ONLY_ONE,
     .about = "The animators that can link it."},
    {KEY(2, bindings), LIST(BINDING), .most = GASI_MANY_ANIMATOR_ITEMS,
     .about = "The clip for each role, as {Jog: PistolJog}."},
    {KEY(3, inherits), DEFINITION(CLIP_SET), .fallback = "the animator's `clip_set`",
     .about = "The set that fills the roles which this one leaves."},
    {KEY(5, sockets), LIST(SOCKET), .most = GAS_MAX_ANIMATOR_ITEMS,
     .about =
         "Places on its weapon, such as a grip. Each hides the skeleton's of that name. It has "
         "another set's only if it names that in `inherits`."}};
const gasi_keys GASI_CLIP_SET_KEYS = {TABLE("a clip set", CLIP_SET_ROWS)};
#undef DESC

/* ---- Montages ---- */

#define DESC gas_section_desc
static const gasi_key SECTION_ROWS[] = {
    {KEY(1, name), NAME, DECLARES, REQUIRED, SHORTHAND,
     .about = "What `next`, and a jump, call it."},
    {KEY(2, start), CLIP_TIME, .about = "Where it starts in its clip."},
    {KEY(4, end), CLIP_TIME,
     .fallback = "the start of the section listed next, if that is later in the same clip, or else "
                 "the clip's end",
     .about = "Where it ends in its clip, at least a millisecond later."},
    {KEY(3, next), NAME, .about = "The section that plays after it. With none, the montage ends."},
    {KEY(5, clip), DEFINITION(CLIP), .fallback = "the montage's `clip`",
     .about = "The clip that it is a piece of."}};
static const gasi_keys SECTION = {TABLE("a montage section", SECTION_ROWS)};
#undef DESC

#define DESC gas_montage_desc
static const gasi_key MONTAGE_ROWS[] = {
    {OWN_NAME},
    {KEY(9, animators), DEFINITIONS(ANIMATOR), THE_ONLY_ONE,
     .about = "The animators that can play it."},
    {KEY(2, clip), DEFINITION(CLIP), .fallback = "the montage's name",
     .about = "The clip that it plays, unless a clip set binds another to this name."},
    {KEY(3, slot), NAME, DECLARES, .fallback = "the first",
     .about = "The overlay's slot that it plays in."},
    {KEY(4, sections), LIST(SECTION), .most = GAS_MAX_MONTAGE_SECTIONS,
     .fallback = "the whole clip, named Default",
     .about = "Pieces of clips. It starts with the first."},
    {KEY(5, notifies), LIST(NOTIFY), .most = GAS_MAX_NOTIFIES,
     .about = "Events at times in `clip`, beside those that the clips have."},
    {KEY(6, blend_in), ANY_TIME, .about = "How long it takes to fade in, whatever the rate."},
    {KEY(7, blend_out), ANY_TIME, .about = "How long it takes to fade out, whatever the rate."},
    {KEY(8, rate), RATE, .about = "How fast it plays."},
    {KEY(10, reverse), BOOL, .about = "It plays from its end to its start."},
    {KEY(11, moves), BOOL,
     .about = "Its root motion moves its actor, as a forced move, and is not given to the host."},
    {KEY(12, warp_until), NAME, .fallback = "its end",
     .about = "The notify by which a warp has brought the actor to its goal."},
    {KEY(13, frees), NAME, .several = true,
     .about = "The IK that fades out as it fades in, as for a reload: `hands`, `look` or `feet`."}};
const gasi_keys GASI_MONTAGE_KEYS = {TABLE("a montage", MONTAGE_ROWS)};
#undef DESC

/* ---- Animators ---- */

#define DESC gas_parameter_desc
static const gasi_key PARAMETER_ROWS[] = {
    {KEY(1, name), NAME, DECLARES, REQUIRED, SHORTHAND, .about = "What the game sets it by."},
    {KEY(2, initial), NUMBER, .about = "The value that it starts with."},
    {KEY(4, value), FORMULA,
     .about = "What it follows, from its actor's tags, attributes and speed. Nothing else can then "
              "set it."},
    {KEY(3, half_life), TIME((double)GAS_MAX_HALF_LIFE / GAS_SECOND),
     .about =
         "Damps it: in this time it goes half of the way to a new value. Usually 0.05 to 0.2."}};
static const gasi_keys PARAMETER = {TABLE("a parameter", PARAMETER_ROWS)};
#undef DESC

#define DESC gas_machine_state_desc
static const gasi_key MACHINE_STATE_ROWS[] = {
    {KEY(1, name), NAME, DECLARES, REQUIRED, SHORTHAND, .about = "What transitions call it."},
    {KEY(2, layer), NAME, .fallback = "the state's name",
     .about = "The layer that it plays, which cannot be additive."}};
static const gasi_keys MACHINE_STATE = {TABLE("an animator state", MACHINE_STATE_ROWS)};
#undef DESC

#define DESC gas_parameter_condition
#define TEST(spelling, comparison) KEY_AS(3, spelling, value), NUMBER, ONE_OF(comparison)
static const gasi_key TEST_ROWS[] = {
    {KEY(1, parameter), NAME, REQUIRED, SHORTHAND,
     .about = "The parameter to test. With no test given, it must be above 0."},
    {C_KEY(2, test), CHOICE("above, at_least, below, at_most, equals, differs_from"),
     .selector = true},
    {TEST("above", GAS_ABOVE), .about = "It must be more than this."},
    {TEST("at_least", GAS_AT_LEAST), .about = "It must be this or more."},
    {TEST("below", GAS_BELOW), .about = "It must be less than this."},
    {TEST("at_most", GAS_AT_MOST), .about = "It must be this or less."},
    {TEST("equals", GAS_EQUAL), .about = "It must be exactly this."},
    {TEST("differs_from", GAS_NOT_EQUAL), .about = "It must be anything but this."}};
static const gasi_keys PARAMETER_TEST = {TABLE("a parameter test", TEST_ROWS)};
#undef DESC

#define DESC gas_transition_desc
static const gasi_key TRANSITION_ROWS[] = {
    {KEY(2, to), NAME, REQUIRED, SHORTHAND, .about = "The state that it enters."},
    {KEY(1, from), NAME, .several = true, .fallback = "all but `to`",
     .about = "The states that it can leave."},
    {KEY_AS(9, "if", condition), CONDITION,
     .about = "What must hold, of the parameters and of its actor's tags, attributes and speed."},
    {KEY(3, when), LIST(PARAMETER_TEST), .most = GAS_MAX_ANIMATOR_ITEMS,
     .about = "Tests of parameters, all of which must pass. Unlike `if`, these need no world."},
    {KEY(4, fade), ANY_TIME, .about = "How long the old state takes to fade into the new one."},
    {KEY(8, inertial), BOOL,
     .about = "In place of a cross-fade, the new state shows at once, and the joints keep their "
              "places and velocities. That difference dies away over `fade`."},
    {KEY(5, after), ANY_TIME, .about = "The least time in the old state before it can be taken."},
    {KEY(6, at_end), BOOL,
     .about = "It waits until the old state's layer has played through once."},
    {KEY(7, keep_phase), BOOL,
     .about = "The new state starts as far through its cycle as the old one was, as from jogging "
              "to crouching."}};
static const gasi_keys TRANSITION = {TABLE("a transition", TRANSITION_ROWS)};
#undef DESC

#define DESC gas_overlay_desc
static const gasi_key OVERLAY_ROWS[] = {
    {KEY(1, layer), NAME, SHORTHAND,
     .about = "The layer that it plays, such as an aim offset. Its notifies are not sent."},
    {KEY(2, slot), NAME, DECLARES,
     .about = "In place of `layer`, declares a slot, in which one montage plays at a time."},
    {KEY(3, mask), LIST(BRANCH), .most = GAS_MAX_JOINTS, .fallback = "the whole body",
     .about = "Weights from 0 to 1, as {Chest: 1}. Each holds for a joint and those below it, "
              "until a deeper one gives another. Other joints have 0."},
    {KEY(4, weight), NAME, .fallback = "a weight of 1",
     .about = "The parameter that says how much of it shows."},
    {KEY(5, in_step), BOOL, .about = "The layer takes its phase from the current state."}};
static const gasi_keys OVERLAY = {TABLE("an overlay", OVERLAY_ROWS)};
#undef DESC

#define IK_WEIGHT                                                                                  \
    NAME, .fallback = "a weight of 1", .about = "The parameter that says how much of it applies."

#define DESC gas_limb_desc
static const gasi_key LIMB_ROWS[] = {
    {KEY(1, joint), TEXT, REQUIRED, SHORTHAND, .about = "The hand or the foot."},
    {KEY(2, middle), TEXT, .fallback = "the parent of `joint`", .about = "The elbow or the knee."},
    {KEY(3, first), TEXT, .fallback = "the parent of `middle`",
     .about = "The shoulder or the hip."},
    {KEY(4, pole), POSE_VECTOR, .fallback = "a straight knee bends forward, and an elbow back",
     .about = "The way that the middle joint points, in model space. An arm is rolled to it."}};
static const gasi_keys LIMB = {TABLE("a limb", LIMB_ROWS)};
#undef DESC

#define DESC gas_hand_desc
static const gasi_key HAND_ROWS[] = {
    {KEY(1, arm), STRUCT(LIMB), .inlined = true},
    {KEY(2, socket), TEXT, REQUIRED,
     .about = "What it holds: a socket of the linked clip set, or else of the skeleton. With "
              "neither, it lets go."},
    {KEY(3, weight), IK_WEIGHT},
    {KEY(4, keep_rotation), BOOL, .about = "Leaves the wrist as it was animated."}};
static const gasi_keys HAND = {TABLE("a hand", HAND_ROWS)};
#undef DESC

#define DESC gas_gaze_desc
static const gasi_key GAZE_ROWS[] = {
    {KEY(1, joints), LIST(BRANCH), .most = GAS_MAX_IK_ITEMS,
     .about = "Parents first, as {Chest: 0.3, Head: 1}. Each takes that share of the turn that is "
              "left, until the last faces the target."},
    {KEY(2, max_angle), ANGLE(0, 180), .above_least = true, .fallback = "70",
     .about = "The most that it turns from where the animation has it face."},
    {KEY(3, weight), IK_WEIGHT}};
static const gasi_keys GAZE = {TABLE("a gaze", GAZE_ROWS)};
#undef DESC

#define DESC gas_feet_desc
static const gasi_key FEET_ROWS[] = {
    {KEY(1, joints), LIST(LIMB), .most = GAS_MAX_IK_ITEMS, .about = "The feet."},
    {KEY(2, pelvis), TEXT, .about = "The joint that goes down, or up, with the lowest foot."},
    {KEY(3, reach), NUMBER, RANGE(0, GAS_MAX_POSE_VALUE), .above_least = true, WORLD_UNITS,
     .fallback = "0.5",
     .about = "How far above and below the actor's position the ground is sought."},
    {KEY(4, max_tilt), ANGLE(0, 90), .above_least = true, .fallback = "45",
     .about = "The most that a foot tilts to a slope."},
    {KEY(5, weight), IK_WEIGHT}};
static const gasi_keys FEET = {TABLE("foot placement", FEET_ROWS)};
#undef DESC

static const gasi_key CLIP_POINTER_ROWS[] = {
    {.name = "clip", .size = sizeof(gas_clip_pointer), .only_in_c = true}};
#define DESC gas_clip_pointer
static const gasi_keys CLIP_POINTER = {TABLE("a pointer to a clip", CLIP_POINTER_ROWS)};
#undef DESC

#define DESC gas_animator_desc
static const gasi_key ANIMATOR_ROWS[] = {
    {OWN_NAME},
    {KEY(7, skeleton), DEFINITION(SKELETON), THE_ONLY_ONE,
     .about = "The skeleton that it poses. It has all of that skeleton's clips."},
    {KEY(2, parameters), LIST(PARAMETER), .most = GAS_MAX_ANIMATOR_ITEMS,
     .about = "Numbers that drive transitions and blends. Formulas, actions or the game set them."},
    {KEY(3, states), LIST(MACHINE_STATE), .most = GAS_MAX_ANIMATOR_ITEMS,
     .about = "It is in one at a time, and starts in the first."},
    {KEY(4, transitions), LIST(TRANSITION), .most = GASI_MANY_ANIMATOR_ITEMS,
     .about = "Ways from state to state. Of those that are due at one instant, the first listed "
              "is taken."},
    {KEY(6, layers), LIST(LAYER), .most = GAS_MAX_ANIMATOR_ITEMS,
     .about = "Blends of clips, for states and overlays to play."},
    {KEY(5, overlays), LIST(OVERLAY), .most = GAS_MAX_ANIMATOR_ITEMS,
     .about = "What goes over the state's pose, in order. Additive clips are added, and others "
              "are blended in."},
    {KEY(8, clip_set), DEFINITION(CLIP_SET), .fallback = "one that binds nothing",
     .about = "The clip set that it starts with."},
    {KEY(9, hands), LIST(HAND), .most = GAS_MAX_IK_ITEMS,
     .about = "Hands that IK keeps on sockets, in order."},
    {KEY(10, look), STRUCT(GAZE), .about = "The joints that `look_at` turns."},
    {KEY(11, feet), STRUCT(FEET), .about = "Feet that IK keeps on the ground."},
    {C_KEY(0, clips), LIST(CLIP_POINTER), .most = GASI_MANY_ANIMATOR_ITEMS},
    {C_KEY(0, clip_sets), LIST(GASI_CLIP_SET_KEYS), .most = GAS_MAX_ANIMATOR_ITEMS},
    {C_KEY(0, montages), LIST(GASI_MONTAGE_KEYS), .most = GAS_MAX_ANIMATOR_ITEMS},
    {CODE(reporter)}};
const gasi_keys GASI_ANIMATOR_KEYS = {TABLE("an animator", ANIMATOR_ROWS)};
#undef DESC

/* ---- Hitboxes ---- */

#define DESC gas_hitbox_desc
static const gasi_key HITBOX_ROWS[] = {
    {KEY(1, joint), TEXT, REQUIRED,
     .about = "The joint that carries it, in whose space it is measured."},
    {KEY(8, name), TEXT, DECLARES, .fallback = "the joint's name",
     .about = "What a hit on it is called."},
    {KEY(2, shape), CHOICE("sphere, capsule, box"),
     .about = "A sphere or a capsule needs `radius`, and a box `half_size` or `radius`."},
    {KEY(3, radius), NUMBER, RANGE(0, GAS_MAX_POSE_VALUE), WORLD_UNITS,
     .about = "It grows with the joint's largest scale. On a box, it rounds the edges and adds to "
              "the size."},
    {KEY(4, centre), POSE_VECTOR, WORLD_UNITS,
     .about = "Its middle, or one end of a capsule's axis."},
    {KEY(5, end), POSE_VECTOR, WORLD_UNITS, .about = "The other end of a capsule's axis."},
    {KEY(6, half_size), POSE_VECTOR, WORLD_UNITS,
     .about = "How far a box reaches from its centre on each axis."},
    {KEY(7, rotation), ROTATION, .about = "How a box is turned."}};
static const gasi_keys HITBOX = {TABLE("a hitbox", HITBOX_ROWS)};
#undef DESC

#define DESC gas_hitbox_set_desc
static const gasi_key HITBOX_SET_ROWS[] = {
    {OWN_NAME},
    {KEY(3, skeleton), DEFINITION(SKELETON), THE_ONLY_ONE,
     .about = "The skeleton whose joints carry the hitboxes."},
    {KEY(2, hitboxes), LIST(HITBOX), .most = GAS_MAX_HITBOXES,
     .about = "The shapes that a shot can hit, in one stance or form."},
    {KEY(4, steps), STEPS, .unit = "steps", .fallback = "32",
     .about = "How many recordings of them an actor's history keeps."}};
const gasi_keys GASI_HITBOX_SET_KEYS = {TABLE("a hitbox set", HITBOX_SET_ROWS)};
#undef DESC

#define DESC gas_hitboxes_desc
static const gasi_key HITBOXES_ROWS[] = {
    {OWN_NAME},
    {C_KEY(0, sets), LIST(GASI_HITBOX_SET_KEYS), REQUIRED, .most = GAS_MAX_HITBOXES},
    {C_KEY(0, steps), STEPS},
    {CODE(reporter)}};
const gasi_keys GASI_HITBOXES_KEYS = {TABLE("hitboxes", HITBOXES_ROWS)};
#undef DESC
