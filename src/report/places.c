/* Where actors are, as records for the map.
 *
 * A record for every move would soon fill a report. So each is a course, with a velocity, and the
 * next is written only when the actor has left that. It says when the actor last moved along it,
 * and the page follows it no further. Moves that come at an exact interval are shown as strides. */
#include "report/report.h"

#include "space/placements.h"

/* An actor has strayed if it is further off than it goes in this many seconds, which is a little
 * over one beat of a move. That suits any unit of length. */
#define SLACK 0.02
#define COSINE_OF_SMALL_TURN 0.985F /* 10 degrees. */

static bool are_same(gas_vec3 a, gas_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static bool has_strayed(const gasi_course_kept *course, gas_vec3 position, gas_time now) {
    if (course->stride && course->moved <= now && are_same(position, course->last))
        return now - course->moved > course->stride;
    const gasi_wide expected = gasi_wide_step(gasi_widen(course->from), course->velocity,
                                              gas_to_seconds(now - course->since));
    return gasi_wide_distance(expected, gasi_widen(position)) >
           SLACK * gasi_wide_length(course->velocity);
}

/* A small turn is written only for an actor that stands, and not at every frame. */
static bool has_turned(const gasi_course_kept *course, gas_vec3 facing, gas_time now) {
    if (are_same(facing, course->facing)) return false;
    return gas_vec3_dot(facing, course->facing) < COSINE_OF_SMALL_TURN ||
           (gasi_wide_is_zero(course->velocity) && now - course->since >= GAS_SECOND / 2);
}

/* Since its last move. Zero if it has not moved again. */
static gasi_wide velocity_of(const gasi_course_kept *course, gas_vec3 position, gas_time now) {
    if (!course->is_placed || now <= course->moved) return (gasi_wide){0, 0, 0};
    const gasi_wide way = gasi_wide_step(gasi_widen(position), gasi_widen(course->last), -1);
    return gasi_wide_scale(way, 1 / gas_to_seconds(now - course->moved));
}

/* A jump, or the first move after a rest, says nothing of where the actor goes next. */
static bool is_steady(gasi_wide velocity, gasi_wide before) {
    return gasi_wide_distance(velocity, before) < gasi_wide_length(before) / 2;
}

static void open_place(gas_report *report, gasi_lane *lane, gas_time now) {
    const gas_time moved = lane->course.moved;
    gasi_reach_time(report, now);
    lane->course.offset = report->records.bytes.count;
    gasi_open_record(report, "place");
    gasi_log_actor(report, lane->actor);
    gasi_log_number(report, gas_to_seconds(moved < report->now ? moved : report->now));
}

static void put_course(gas_report *report, gasi_lane *lane, gas_placement place, gas_time now) {
    gasi_course_kept *course = &lane->course;
    const gasi_wide velocity = velocity_of(course, place.position, now);
    const bool goes_on = is_steady(velocity, course->last_velocity);
    course->velocity = goes_on ? velocity : (gasi_wide){0, 0, 0};
    course->stride = goes_on && now - course->moved == course->interval ? course->interval : 0;
    course->from = place.position;
    course->facing = place.facing;
    course->since = now;
    course->is_forgotten = false;
    open_place(report, lane, now);
    gasi_log_vector(report, gasi_widen(place.position), GASI_DIGITS_OF_FLOAT);
    gasi_log_vector(report, gasi_widen(place.facing), 3);
    if (goes_on) gasi_log_vector(report, course->velocity, 6);
    if (course->stride) gasi_log_number(report, gas_to_seconds(course->stride));
    gasi_close_record(report);
}

void gasi_record_place(gas_report *report, gas_world *world, gasi_lane *lane) {
    const gasi_actor *actor = gasi_actor_of(world, lane->actor);
    const gasi_component *component = actor ? gasi_component_of(world, actor) : NULL;
    gasi_course_kept *course = &lane->course;
    const gas_time now = world->now;
    if (!component || !component->placed) {
        if (!course->is_placed) return;
        open_place(report, lane, now);
        gasi_close_record(report);
        course->is_placed = false;
        return;
    }
    gas_placement place = component->placement;
    place.facing = gas_vec3_normalize(place.facing);
    const bool is_new = !course->is_placed || course->is_forgotten;
    const bool has_moved = is_new || !are_same(place.position, course->last);
    const bool is_out_of_step =
        has_moved && course->stride && now - course->moved != course->stride;
    if (is_new || is_out_of_step || has_strayed(course, place.position, now) ||
        has_turned(course, place.facing, now))
        put_course(report, lane, place, now);
    if (has_moved) {
        course->last_velocity = velocity_of(course, place.position, now);
        course->interval = course->moved < now ? now - course->moved : 0;
        course->moved = now;
    }
    course->last = place.position;
    course->is_placed = true;
}

/* What it had before that offset is not known here, so it is taken to have had a place. */
void gasi_forget_place(gasi_course_kept *course, size_t offset) {
    course->moved = GAS_FOREVER;
    if (course->offset && course->offset >= offset) course->is_placed = course->is_forgotten = true;
}
