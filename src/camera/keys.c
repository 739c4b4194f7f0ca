#include "camera/keys.h"

#include "schema/rows.h"

#include <gaskit/cameras.h>

#define DESC gas_camera_bounds
static const gasi_key BOUNDS_ROWS[] = {
    {KEY(1, low), GASI_POINT, WORLD_UNITS, .about = "The corner with the least x, y and z."},
    {KEY(2, high), GASI_POINT, WORLD_UNITS, .about = "The opposite corner."}};
static const gasi_keys BOUNDS = {TABLE("a camera's bounds", BOUNDS_ROWS)};
#undef DESC

#define DESC gas_camera_axes
static const gasi_key AXES_ROWS[] = {
    {KEY(1, across), GASI_AMOUNT, .about = "Sideways."},
    {KEY(2, up), GASI_AMOUNT, .about = "Along the world's up."},
    {KEY(3, ahead), GASI_AMOUNT, .about = "Over the ground, away from the camera."}};
static const gasi_keys AXES = {TABLE("a number for each axis", AXES_ROWS),
                               .example = "{across: 1, up: 2}"};
#undef DESC

#define RATE GASI_AMOUNT, .unit = "inverse seconds"

/* A camera saves the places of these rows, so the table grows only at its end. */
#define DESC gas_camera_settings
static const gasi_key SETTINGS_ROWS[] = {
    {KEY(1, mode), CHOICE("default, follow, group"),
     .about = "Whether it follows the main target or frames them all. `default` is whatever lies "
              "beneath, and in the end follow."},
    {KEY(2, direction), GASI_POINT, .fallback = "`own_forward`", .about = "Which way it looks."},
    /* The range just holds GASI_MIN_FIELD and GASI_MAX_FIELD, to which a view is clamped. */
    {KEY(3, field_of_view), ANGLE(0.057, 179.91), .or_zero = true, .fallback = "60",
     .about = "The angle of a perspective picture, from bottom to top unless the camera has "
              "`horizontal_field`."},
    {KEY(4, distance), GASI_LENGTH,
     .about = "How far back it follows from. Give one to any perspective camera that will follow. "
              "An orthographic camera keeps at least this far from a group, too."},
    {KEY(5, size), GASI_LENGTH, .fallback = "1",
     .about = "Half the height of an orthographic picture, while it follows."},
    {KEY(6, height), NUMBER, GASI_SIGNED, WORLD_UNITS,
     .about = "How far the focus is above the target that it follows."},
    {KEY(7, lead), GASI_SPAN,
     .about = "The focus is where the target that it follows will be after this long."},
    {KEY(8, max_lead), GASI_LENGTH, .fallback = "no limit",
     .about = "The furthest that `lead` puts the focus ahead."},
    {KEY(9, padding), GASI_LENGTH, .about = "Added to the radius of each member of a group."},
    {KEY(10, margin), NUMBER, RANGE(0, 0.9),
     .about = "The share of the picture to leave as a border round a group."},
    {KEY(11, clearance), GASI_LENGTH,
     .about = "The least depth of a member of a group. Give at least your near plane."},
    {KEY(12, fade), GASI_SPAN,
     .about = "How long a member takes to come or go, and the main target to change."},
    {KEY(13, refit_interval), GASI_SPAN, .fallback = "every step",
     .about = "How often the picture is fitted to a group."},
    {KEY(14, follows_one), BOOL, .about = "A group of one is followed."},
    {KEY(15, never_lags), BOOL,
     .about = "It backs away at once if smoothing or `refit_interval` would lose a member."},
    {KEY(16, min_distance), GASI_LENGTH,
     .about = "The nearest that a perspective camera comes to its focus, in either mode."},
    {KEY(17, max_distance), GASI_LENGTH, .fallback = "no limit",
     .about = "The furthest that a perspective camera goes from its focus."},
    {KEY(18, min_size), GASI_LENGTH,
     .about = "The least size of an orthographic picture, in either mode."},
    {KEY(19, max_size), GASI_LENGTH, .fallback = "no limit",
     .about = "The greatest size of an orthographic picture."},
    {KEY(20, bounds), STRUCT(BOUNDS), .spread = true, .about = "A box for the focus to stay in."},
    {KEY(22, smoothing), RATE, .fallback = "no smoothing",
     .about = "How fast it closes on its goal: a gap shrinks by exp(-smoothing * seconds)."},
    {KEY(23, zoom_smoothing), RATE, .fallback = "`smoothing`", .about = "The same, for its zoom."},
    {KEY(24, turn_smoothing), RATE, .fallback = "`smoothing`",
     .about = "The same, for its rotation."},
    {KEY(25, axis_smoothing), STRUCT(AXES), .fallback = "`smoothing`",
     .about = "The same, for its focus along each axis that is given."},
    {KEY(26, offset), GASI_POINT, WORLD_UNITS,
     .about = "Moves a camera that follows along its own axes, as over a shoulder."},
    {KEY(27, dead_zone), STRUCT(AXES),
     .about = "How far the target that it follows may go each way before the focus does."},
    {KEY(28, turns_with_target), BOOL,
     .about = "`direction` is that for a target which faces `own_forward`, and turns about `up` "
              "with the target that it follows."},
    {KEY(29, turn_dead_zone), ANGLE(0, 180),
     .about = "How far that target may turn each way before the camera does."},
    {KEY(30, arm_radius), GASI_LENGTH, .fallback = "no arm",
     .about = "A sphere this large is swept from the main target to the camera, which comes in at "
              "once to where scenery stops it."},
    {KEY(31, arm_recovery), RATE, .fallback = "4",
     .about = "How fast the arm goes back out, as `smoothing` is counted."}};
const gasi_keys GASI_CAMERA_SETTINGS_KEYS = {TABLE("a camera's settings", SETTINGS_ROWS)};
_Static_assert(GASI_COUNT(SETTINGS_ROWS) <= 32, "a set has a bit, and a camera a slot, for each");
#undef DESC

#define DESC gas_camera_number
static const gasi_key NUMBER_ROWS[] = {{ENTRY_NAME(1), REQUIRED},
                                       {C_KEY(2, value), NUMBER, GASI_SIGNED, SHORTHAND}};
const gasi_keys GASI_CAMERA_NUMBER_KEYS = {TABLE("a number for the renderer", NUMBER_ROWS),
                                           .example = "{blur: 0.5}"};
#undef DESC

#define DESC gas_mode_override
static const gasi_key MODE_ROWS[] = {{C_KEY(1, mode), CHOICE(", follow, group"), .map_key = true},
                                     GASI_OVERRIDING_ROWS(4)};
const gasi_keys GASI_CAMERA_MODE_KEYS = {TABLE("a camera's mode", MODE_ROWS),
                                         .example = "{follow: {settings: {smoothing: 10}}}"};
#undef DESC

#define DESC gas_camera_volume
static const gasi_key RIG_VOLUME_ROWS[] = {{CODE(key), REQUIRED},
                                           GASI_VOLUME_ROWS,
                                           {C_KEY(0, shape), ENUM(GAS_VOLUME_SPHERE)},
                                           {C_KEY(0, centre), GASI_POINT},
                                           {C_KEY(0, half_size), VECTOR, RANGE(0, GASI_FARTHEST)},
                                           {C_KEY(0, rotation), ROTATION, GASI_SIGNED},
                                           {C_KEY(0, radius), GASI_LENGTH}};
static const gasi_keys RIG_VOLUME = {TABLE("a rig's volume", RIG_VOLUME_ROWS)};
#undef DESC

#define DESC gas_shake_desc
static const gasi_key SHAKE_ROWS[] = {GASI_NOISE_ROWS, {C_KEY(0, seed)}};
const gasi_keys GASI_SHAKE_KEYS = {TABLE("a shake with no cue", SHAKE_ROWS)};
#undef DESC

#define DESC gas_camera_rig_desc
static const gasi_key RIG_ROWS[] = {GASI_RIGGING_ROWS(RIG_VOLUME), {CODE(allocator)}};
const gasi_keys GASI_RIG_KEYS = {TABLE("a rig", RIG_ROWS)};
#undef DESC
