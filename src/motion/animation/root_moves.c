/* At each beat a mover asks its montage for the path to the next, which is the root's travel in
 * that time, turned to the way that the actor faces.
 *
 * A warp first turns the actor, so that the travel still to come points at the goal. Then it adds
 * to each path a share of whatever that travel would miss the goal by. The share is the path's part
 * of the distance that the root has yet to cover, so the actor stands still when the root does. The
 * last path has all of it, so it ends exactly, however the goal has moved. */
#include "motion/animation/root_moves.h"

#include "math/limits.h"
#include "pose/animator/plays.h"
#include "space/placements.h"
#include "space/places.h"

/* ---- Which montage leads ---- */

static bool has_root_motion(const gas_world *world, const gasi_playing *playing) {
    const gasi_animated *animated =
        gasi_only_record(world, gasi_owner_of(world, &playing->record), GASI_ANIMATIONS);
    const gasi_montage *montage = gasi_version_of(world, animated, playing);
    for (size_t i = 0; i < montage->section_names.count; i++)
        if (montage->sections[i].clip->root.joint >= 0) return true;
    return false;
}

/* The newest that has root motion, or else the newest. */
static uint64_t find(const gas_world *world, const gasi_actor *actor) {
    uint64_t newest = 0;
    uint64_t newest_with_motion = 0;
    GASI_EACH(const gasi_playing, playing, world, actor, GASI_MONTAGES) {
        if (!gasi_is_playing(&playing->play)) continue;
        newest = playing->record.serial;
        if (has_root_motion(world, playing)) newest_with_motion = newest;
    }
    return newest_with_motion ? newest_with_motion : newest;
}

/* NULL if it is over. */
static gasi_playing *leader_of(const gas_world *world, const gasi_actor *actor,
                               const gasi_move *move) {
    gasi_playing *playing = gasi_find(world, actor, GASI_MONTAGES, move->leader);
    return playing && gasi_is_playing(&playing->play) ? playing : NULL;
}

void gasi_check_root_move(gas_world *world, gasi_actor *actor) {
    const gasi_mover *mover = gasi_mover_of(world, actor);
    if (mover && mover->move.leader && !leader_of(world, actor, &mover->move))
        gasi_halt(world, actor);
}

void gasi_start_root_move(gas_world *world, gasi_actor *actor, const gasi_playing *playing) {
    const gasi_component *component = gasi_component_of(world, actor);
    if (world->failed) return;
    if (gasi_montage_def_of(world, playing)->desc.moves && component && component->placed &&
        find(world, actor) == playing->record.serial)
        gasi_start_move(world, actor, &(gas_move_desc){.path = GAS_MOVE_ROOT_MOTION}, 0);
    else
        gasi_check_root_move(world, actor);
}

/* ---- The root's travel, in the world ---- */

/* An actor, as its montage is played ahead. */
typedef struct walker {
    const gas_animator *animator;
    gasi_forecast forecast;
    gas_vec3 up;
    gas_transform model; /* Its translation is from where the actor is now. */
} walker;

static gasi_play *open_walker(walker *into, gasi_unpacked *u, gas_world *world, gasi_actor *actor,
                              const gasi_move *move) {
    if (!leader_of(world, actor, move) || !gasi_open_animation(u, world, actor)) return NULL;
    gasi_play *play = gasi_find_play(u->animator, u->animation, gasi_play_of(u, move->leader));
    const gas_vec3 up = gas_up(world->defs);
    const gas_vec3 facing = gasi_component_of(world, actor)->placement.facing;
    *into = (walker){u->animator,
                     {*play, gasi_animation_clock(world, actor), false},
                     up,
                     gas_model_to_world(u->animator->skeleton, (gas_vec3){0, 0, 0}, facing, up)};
    return play;
}

/* From one way to another, as seen from above. It is 0 if either is not level at all. */
static float angle_about(gas_vec3 up, gas_vec3 from, gas_vec3 to) {
    from = gas_vec3_normalize(gas_vec3_reject(from, up));
    to = gas_vec3_normalize(gas_vec3_reject(to, up));
    if (gasi_is_zero_vector(from) || gasi_is_zero_vector(to)) return 0;
    return (float)gas_atan2(gas_vec3_dot(up, gas_vec3_cross(from, to)), gas_vec3_dot(from, to));
}

/* The same angle, from -pi to pi. */
static float shortest(double angle) {
    return (float)(angle - 2 * GAS_PI * floor(angle / (2 * GAS_PI) + 0.5));
}

static gas_vec3 facing_of(const walker *w) {
    const gas_quat standing = w->animator->skeleton->standing;
    return gas_quat_rotate(gas_quat_multiply(w->model.rotation, standing), (gas_vec3){0, 0, 1});
}

static void turn(walker *w, float angle) {
    if (angle == 0) return;
    w->model.rotation =
        gas_quat_multiply(gas_quat_from_axis_angle(w->up, angle), w->model.rotation);
}

/* Gives the angle that it has turned by. An actor stays upright, so only the twist about up counts.
 */
static float walk(walker *w, gas_time until) {
    const gas_transform travel = gasi_forecast_travel(w->animator, &w->forecast, until);
    const gas_quat q = travel.rotation;
    const float twist = gas_vec3_dot((gas_vec3){q.x, q.y, q.z}, w->animator->skeleton->up);
    const float angle = twist == 0 ? 0 : shortest(2 * gas_atan2(twist, q.w));
    w->model.translation = gas_transform_point(w->model, travel.translation);
    turn(w, angle);
    return angle;
}

/* Gives the distance that it covers on the way, near enough. */
static double walk_far(walker *w, gas_time until) {
    enum { CHORDS = 12 };
    const gas_time start = w->forecast.now;
    double length = 0;
    for (int chord = 1; chord <= CHORDS && start < until; chord++) {
        const gas_vec3 before = w->model.translation;
        walk(w, until - (until - start) / CHORDS * (CHORDS - chord));
        length += gas_vec3_distance(before, w->model.translation);
    }
    return length;
}

/* ---- Warps ---- */

static gas_vec3 level_direction(gas_vec3 up, gas_vec3 way) {
    return gas_vec3_normalize(gas_vec3_reject(way, up));
}

static gas_vec3 bounded(gas_vec3 point) {
    return gasi_point_between(point, point, 0);
}

static void end_warp(gas_world *world, gasi_playing *playing) {
    if (playing->warp) gasi_heap_give(&world->heap, playing->warp, sizeof(gasi_warp));
    playing->warp = 0;
}

/* False if its target has gone. Of one that is there, `gap` is between the two bodies. */
static bool find_goal(const gas_world *world, const gasi_actor *actor, const gasi_move *move,
                      const gasi_warp *warp, gas_vec3 *goal, double *gap) {
    *goal = warp->goal;
    *gap = move->gap;
    if (!move->target.id) return true;
    const gasi_actor *target = gasi_actor_of(world, move->target);
    const gasi_component *theirs = target ? gasi_component_of(world, target) : NULL;
    if (!theirs || !theirs->placed) return false;
    *goal = bounded(theirs->placement.position);
    *gap += (double)theirs->placement.radius + gasi_component_of(world, actor)->placement.radius;
    return true;
}

/* Where it is to end. If it began within the gap, that is where it began. */
static gas_vec3 landing_of(const gasi_warp *warp, gas_vec3 goal, double gap) {
    const double apart = gas_vec3_distance(warp->origin, goal);
    double length = fmax(apart - gap, 0);
    if (warp->reach > 0) length = fmin(length, warp->reach);
    return length == apart ? goal : gasi_point_between(warp->origin, goal, length / apart);
}

/* `natural` is the travel that is to come, unwarped, and `bearing` the way that this goes. */
static gasi_warp plan_warp(const gas_world *world, const gasi_actor *actor, const gasi_move *move,
                           const gas_move_desc *desc, gas_vec3 natural, gas_vec3 bearing) {
    const gas_vec3 up = gas_up(world->defs);
    gasi_warp warp = {bounded(gasi_component_of(world, actor)->placement.position),
                      .until = GAS_TIME_MAX, .has_goal = true};
    if (desc->has_goal || desc->target.id) {
        gas_vec3 goal;
        double gap;
        if (!desc->target.id) warp.goal = desc->goal;
        find_goal(world, actor, move, &warp, &goal, &gap);
        warp.aim = level_direction(up, gas_vec3_sub(goal, warp.origin));
        warp.reach = desc->distance;
    } else {
        warp.aim = level_direction(up, desc->direction);
        if (gasi_is_zero_vector(warp.aim)) warp.aim = bearing;
        if (desc->turn != 0)
            warp.aim =
                gas_vec3_normalize(gasi_turn(world->defs, warp.aim, desc->turn * (180 / GAS_PI)));
        const gas_vec3 risen = gas_vec3_add_scaled(warp.origin, up, gas_vec3_dot(natural, up));
        warp.goal = bounded(gas_vec3_add_scaled(risen, warp.aim, desc->distance));
        warp.has_goal = desc->distance > 0;
    }
    warp.turn = angle_about(up, bearing, warp.aim);
    return warp;
}

static void start_warp(gas_world *world, gasi_actor *actor, const gasi_move *move,
                       const gas_move_desc *desc, walker w) {
    const gas_vec3 facing = facing_of(&w);
    if (w.forecast.play.rate == 0) {
        /* The way that it goes is the same at any rate. */
        w.forecast.play.rate = 1;
        w.forecast.play.anchor_time = w.forecast.now;
    }
    const double length = walk_far(&w, gasi_forecast_warp_end(w.animator, w.forecast));
    if (!isfinite(length)) return;
    const gas_vec3 natural = w.model.translation;
    const bool comes_back = gas_vec3_length(gas_vec3_reject(natural, w.up)) <= length / 100;
    gasi_playing *playing = leader_of(world, actor, move);
    playing->warp = gasi_make_box(world, sizeof(gasi_warp));
    if (!playing->warp) return;
    gasi_warp *warp = gasi_at(&world->heap, playing->warp);
    *warp = plan_warp(world, actor, move, desc, natural,
                      level_direction(w.up, comes_back ? facing : natural));
    warp->glides = length == 0;
    warp->turned_at = gasi_animation_clock(world, actor);
}

/* What was owed to the host until now is still owed. */
static void begin(gas_world *world, gasi_actor *actor, gasi_move *move, const gas_move_desc *desc) {
    gasi_unpacked u;
    walker w;
    gasi_play *play = open_walker(&w, &u, world, actor, move);
    if (!play) return;
    play->drives = true;
    gasi_store_animation(&u);
    end_warp(world, leader_of(world, actor, move));
    if (desc->has_goal || desc->target.id || desc->distance > 0 || desc->turn != 0 ||
        !gasi_is_zero_vector(desc->direction))
        start_warp(world, actor, move, desc, w);
}

/* ---- Paths ---- */

static void lay_path(gasi_move *move, walker *w) {
    move->turn = walk(w, move->end);
    move->is_last = w->forecast.ended;
    /* The animation's clock stops at the last time that there is. */
    if (w->forecast.now >= move->start) move->end = w->forecast.now;
}

/* Turns the actor by as much of what it owes as there has been time for. */
static void make_turn(gas_world *world, gasi_actor *actor, const gasi_move *move, gasi_warp *warp,
                      walker *w) {
    float angle = warp->turn;
    if (move->turn_rate > 0) {
        const double seconds = fmax(gas_to_seconds(move->start - warp->turned_at), 0);
        angle = (float)copysign(fmin(fabsf(angle), move->turn_rate * seconds), angle);
    }
    warp->turned_at = w->forecast.now;
    if (angle == 0) return;
    warp->turn -= angle;
    turn(w, angle);
    gas_placement place = gasi_component_of(world, actor)->placement;
    place.facing = gasi_turn_facing(world, place.facing, angle);
    gasi_place_actor(world, actor, place);
}

/* Gives what to add to the path, for the travel to end `to_landing` away. */
static gas_vec3 correct(const gasi_warp *warp, const gasi_move *move, walker w,
                        gas_vec3 to_landing) {
    const double own = gas_vec3_length(w.model.translation);
    turn(&w, warp->turn);
    const double whole = own + walk_far(&w, warp->until);
    double share = whole > 0 ? own / whole : 0;
    if (warp->glides && move->end < warp->until)
        share = (double)(move->end - move->start) / (double)(warp->until - move->start);
    else if (warp->glides)
        share = 1;
    return gas_vec3_scale(gas_vec3_sub(to_landing, w.model.translation), (float)share);
}

/* False, having laid nothing, if the warp is over. */
static bool lay_warped_path(gas_world *world, gasi_actor *actor, gasi_move *move, gasi_warp *warp,
                            walker *w, gas_time soonest) {
    gas_vec3 goal;
    double gap;
    if (move->start >= warp->until || !find_goal(world, actor, move, warp, &goal, &gap))
        return false;
    const gas_time until = gasi_forecast_warp_end(w->animator, w->forecast);
    warp->until = until < GAS_TIME_MAX ? until : GAS_TIME_MAX;
    if (until < move->end) move->end = until > soonest ? until : soonest;
    if (move->target.id) {
        const gas_vec3 aim = level_direction(w->up, gas_vec3_sub(goal, warp->origin));
        warp->turn = shortest(warp->turn + angle_about(w->up, warp->aim, aim));
        if (!gasi_is_zero_vector(aim)) warp->aim = aim;
    }
    make_turn(world, actor, move, warp, w);
    lay_path(move, w);
    if (!warp->has_goal || until == GASI_NEVER) return true;
    const gas_vec3 to_landing = gas_vec3_sub(landing_of(warp, goal, gap), move->from);
    w->model.translation = gas_vec3_add(w->model.translation, correct(warp, move, *w, to_landing));
    return true;
}

static bool lead(gas_world *world, gasi_actor *actor, gasi_move *move, gas_time soonest) {
    gasi_unpacked u;
    walker w;
    if (!open_walker(&w, &u, world, actor, move)) return false;
    gasi_playing *playing = leader_of(world, actor, move);
    gasi_warp *warp = playing->warp ? gasi_at(&world->heap, playing->warp) : NULL;
    gasi_touch(world, actor);
    if (!warp || !lay_warped_path(world, actor, move, warp, &w, soonest)) {
        end_warp(world, playing);
        lay_path(move, &w);
    }
    const gas_vec3 to = gas_vec3_add(move->from, w.model.translation);
    if (gas_vec3_is_finite(to)) move->to = to;
    return true;
}

const gasi_leader GASI_ROOT_MOTION = {find, begin, lead};
