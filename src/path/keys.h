/* The keys of splines and routes. A definition has the same members as the stand-alone descriptor
 * that it is built into, so the rows that they share are macros, with the definition's numbers. */
#ifndef GASI_PATH_KEYS_H
#define GASI_PATH_KEYS_H

#include "math/limits.h"
#include "schema/keys.h"

extern const gasi_keys GASI_SPLINE_POINT_KEYS, GASI_SPLINE_PLACEMENT_KEYS, GASI_ROUTE_WAIT_KEYS;
/* These only check. The stand-alone objects make their own copies. */
extern const gasi_keys GASI_SPLINE_KEYS, GASI_ROUTE_KEYS;

/* clang-format off */
#define GASI_CURVE_ROWS                                                                            \
    {KEY(2, points), LIST(GASI_SPLINE_POINT_KEYS), .most = GAS_MAX_SPLINE_POINTS,                  \
     .about = "The points that it joins, in order."},                                              \
    {KEY(3, kind), CHOICE("catmull_rom, linear, bezier, hermite"),                                 \
     .about = "How they are joined. catmull_rom is smooth, from the positions alone, and a "       \
              "repeated point makes a corner. bezier and hermite use `arrive` and `leave`."},      \
    {KEY(4, knots), CHOICE("centripetal, uniform, chordal"),                                       \
     .about = "How a catmull_rom path spaces its knots. centripetal makes no loop or cusp "        \
              "between two points."},                                                              \
    {KEY(5, closed), BOOL, .about = "The last point is joined to the first."},                     \
    {KEY(7, up), GASI_POINT, .fallback = "none",                                                   \
     .about = "Normals lean toward it, as a road's do. With none, they are carried along with "    \
              "the least twist, and meet again on a closed path."},                                \
    {KEY(6, rolls), BOOL,                                                                          \
     .about = "Normals are carried along with the least twist, as a roller coaster's are, and "    \
              "`up` sets only the first."},                                                        \
    {KEY(8, placement), POINTER(GASI_SPLINE_PLACEMENT_KEYS),                                       \
     .about = "Makes the points and `up` local to it. Lengths are still the world's."}

#define GASI_WALKING_ROWS                                                                          \
    {KEY(5, order), CHOICE("loop, ping_pong, once"),                                               \
     .about = "At the last point it goes on to the first, turns back, or finishes."},              \
    {KEY(6, reversed), BOOL, .about = "It takes the points in the opposite order."},               \
    {KEY(7, point_to_point), BOOL, .about = "It goes in straight lines, not along the curve."},    \
    {KEY(8, speed), GASI_AMOUNT, .above_least = true, .unit = "world units a second",              \
     .fallback = "1", .about = "How fast it moves."},                                              \
    {KEY(9, arrival_radius), GASI_LENGTH,                                                          \
     .about = "Going point to point, it stops this far short. It is also how far the actor can "   \
              "be pushed without having to rejoin, and how near a host must bring it."},           \
    {KEY(10, wait), GASI_SPAN, .about = "How long it waits at each stop."},                        \
    {KEY(11, waits), LIST(GASI_ROUTE_WAIT_KEYS), .most = GAS_MAX_SPLINE_POINTS,                    \
     .about = "Points that have a wait of their own."},                                            \
    {KEY(12, extra_wait), GASI_SPAN, .about = "It waits up to this much longer, at random."},      \
    {KEY(13, wander_radius), GASI_LENGTH, .above_least = true, .fallback = "five seconds' travel", \
     .about = "How far a wanderer strays from where it started."},                                 \
    {KEY(14, up), GASI_POINT, .fallback = "none",                                                  \
     .about = "A wanderer keeps to the plane square to it. With none, it flies."},                 \
    {KEY(15, move_spacing), GASI_LENGTH, .fallback = "a quarter of a leg",                         \
     .about = "The longest move along a curve that the host is asked for."},                       \
    {KEY(16, retries), INTEGER(0, GAS_MAX_PATROL_RETRIES),                                         \
     .about = "How often a failed move is asked for again, before it tries the next point."},      \
    {KEY(17, retry_delay), GASI_SPAN, .above_least = true, .fallback = "1",                        \
     .about = "How long it waits after a move has failed."},                                       \
    {KEY(18, timeout), GASI_SPAN, .fallback = "never",                                             \
     .about = "A move that the host has not answered for this long fails."}
/* clang-format on */

#endif
