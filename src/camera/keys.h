/* The keys of rigs and shakes. A definition has the same members as the stand-alone descriptor
 * that it is built into, so the rows that they share are macros, with the definition's numbers. */
#ifndef GASI_CAMERA_KEYS_H
#define GASI_CAMERA_KEYS_H

#include "math/limits.h"
#include "schema/keys.h"

extern const gasi_keys GASI_CAMERA_SETTINGS_KEYS, GASI_CAMERA_NUMBER_KEYS, GASI_CAMERA_MODE_KEYS;
/* Of the stand-alone objects. */
extern const gasi_keys GASI_RIG_KEYS, GASI_SHAKE_KEYS;

/* clang-format off */
#define GASI_OVERRIDING_ROWS(place_of_numbers)                                                     \
    {KEY(2, settings), POINTER(GASI_CAMERA_SETTINGS_KEYS),                                         \
     .about = "Those that it gives take the place of the camera's, even if they are 0."},          \
    {C_KEY(3, zeroes), TEXT},                                                                      \
    {KEY(place_of_numbers, numbers), LIST(GASI_CAMERA_NUMBER_KEYS),                                \
     .about = "Each takes the place of the camera's number of that name."}

#define GASI_VOLUME_ROWS                                                                           \
    GASI_OVERRIDING_ROWS(8),                                                                       \
    {KEY(4, blend), GASI_SPAN,                                                                     \
     .about = "How long the change takes, on entering and on leaving. 0 is a cut."},               \
    {KEY(5, priority), ANY_INTEGER,                                                                \
     .about = "Where volumes overlap the highest wins, and among equals the one entered last."},   \
    {KEY(6, stays), BOOL,                                                                          \
     .about = "Leaving does not undo it: its settings become that viewer's base."}

#define GASI_NOISE_ROWS                                                                            \
    {KEY(2, intensity), GASI_LENGTH,                                                               \
     .about = "The furthest that it moves the camera, across and up the picture."},                \
    {KEY(3, duration), GASI_SPAN, .above_least = true, REQUIRED, .about = "How long it lasts."},   \
    {KEY(4, falloff), CHOICE("linear, quadratic, steady"),                                         \
     .about = "How it dies away. quadratic is sharper, and steady keeps its strength."},           \
    {KEY(5, angle), ANGLE(0, 180),                                                                 \
     .about = "The most that it turns the camera about each of its axes."},                        \
    {KEY(6, frequency), NUMBER, RANGE(0, 1000), .unit = "hertz", .fallback = "25",            \
     .about = "How often it changes direction."}

#define GASI_RIGGING_ROWS(volume_keys)                                                             \
    {KEY(2, settings), POINTER(GASI_CAMERA_SETTINGS_KEYS),                                         \
     .about = "How it follows and frames, outside its volumes."},                                  \
    {KEY(5, volumes), LIST(volume_keys), .most = GAS_MAX_CAMERA_VOLUMES,                           \
     .about = "Places in which it has other settings."},                                           \
    {KEY(8, orthographic), BOOL,                                                                   \
     .about = "It gives a size, half the picture's height, in place of a field of view."},         \
    {KEY(9, horizontal_field), BOOL,                                                               \
     .about = "The field of view is across the picture, not up it."},                              \
    {KEY(10, own_forward), GASI_POINT, .fallback = "[0, 0, 1]",                                    \
     .about = "Where your engine's camera looks when it is not rotated."},                         \
    {KEY(11, own_up), GASI_POINT, .fallback = "[0, 1, 0]",                                         \
     .about = "Where the top of that camera points."},                                             \
    {KEY(12, up), GASI_POINT, .fallback = "`own_up`", .about = "Which way is up in the world."},     \
    {KEY(13, modes), LIST(GASI_CAMERA_MODE_KEYS),                                                  \
     .about = "What it has in place of its settings and numbers in `follow`, or in `group`."},     \
    {KEY(14, numbers), LIST(GASI_CAMERA_NUMBER_KEYS),                                              \
     .about = "Named numbers, such as a blur, that it blends and gives with each view."}
/* clang-format on */

#endif
