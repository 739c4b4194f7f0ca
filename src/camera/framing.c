/* The goal: following one target, or the exact fit of a group.
 *
 * With k the tangent of half the field of view, a ball is inside the right-hand plane of a camera
 * at (X, Z) when x - k z + m <= X - k Z, where m = radius * sqrt(1 + k^2). Only the greatest
 * left-hand side matters, so one pass finds both planes, and the camera sits where they meet. An
 * orthographic camera is the case k = 0.
 */
#include "camera/camera.h"

/* In the camera's axes, from an origin near the group, so that far-off levels lose no digits. */
typedef struct ball {
    gasi_wide centre;
    double radius;
} ball;

typedef struct group {
    gasi_lens lens;
    gasi_wide origin;
    ball balls[GAS_MAX_CAMERA_TARGETS];
    size_t count;
    gasi_wide pull; /* How far the weights move the middle. */
} group;

gasi_lens gasi_lens_of(const gasi_scene *scene, const gas_camera_shot *shot, double margin) {
    const gas_camera_rig_desc *rig = &scene->rig->desc;
    gasi_lens lens = {.orthographic = rig->orthographic, .height = 1 - margin};
    lens.forward = gasi_wide_unit(gasi_widen(gas_quat_rotate(shot->rotation, rig->own_forward)));
    lens.up =
        gasi_wide_square_to(lens.forward, gasi_widen(gas_quat_rotate(shot->rotation, rig->own_up)));
    lens.across = gasi_wide_cross(lens.up, lens.forward);
    if (!rig->orthographic)
        lens.height *=
            gas_tan(shot->values[GASI_ANGLE] / 2) / (rig->horizontal_field ? scene->aspect : 1);
    lens.width = lens.height * scene->aspect;
    return lens;
}

gasi_wide gasi_eye_of(const gas_camera_shot *shot, const gasi_lens *lens) {
    return gasi_wide_step(gasi_focus_of(shot), lens->forward, -shot->values[GASI_DISTANCE]);
}

float gasi_widen_field(const gas_camera_rig *rig, float field, float players) {
    const float own = rig->base.field_of_view > 0 ? rig->base.field_of_view : GASI_DEFAULT_FIELD;
    if (players == 0) return field;
    if (field == 0 || field == own) return players;
    const double half =
        gas_atan2(gas_tan(field / 2.0) * gas_tan(players / 2.0), gas_tan(own / 2.0));
    return (float)gasi_within(2 * half, GASI_MIN_FIELD, GASI_MAX_FIELD);
}

static gasi_wide to_lens(const gasi_lens *lens, gasi_wide origin, gasi_wide point) {
    const gasi_wide offset = gasi_wide_sub(point, origin);
    return (gasi_wide){gasi_wide_dot(offset, lens->across), gasi_wide_dot(offset, lens->up),
                       gasi_wide_dot(offset, lens->forward)};
}

static gasi_wide to_world(const group *members, gasi_wide point) {
    gasi_wide world = gasi_wide_step(members->origin, members->lens.across, point.x);
    world = gasi_wide_step(world, members->lens.up, point.y);
    return gasi_wide_step(world, members->lens.forward, point.z);
}

static double larger(double a, double b) {
    return a > b ? a : b;
}

/* A member that is fading is drawn in toward the middle of the rest, where it changes nothing. */
static void gather(group *members, const gas_camera *camera, const gasi_scene *scene,
                   gas_time ago) {
    double shares[GAS_MAX_CAMERA_TARGETS];
    double greatest = 0;
    members->count = camera->member_count;
    members->origin = gasi_member_position(camera, 0, ago);
    for (size_t i = 0; i < members->count; i++) {
        /* Never quite nothing, so that the sums below have something to divide by. */
        shares[i] = larger(gasi_ease(camera->member_presences[i]), 1e-12);
        greatest = larger(greatest, shares[i]);
    }
    gasi_wide middle = {0, 0, 0};
    gasi_wide weighted = {0, 0, 0};
    double total = 0;
    double total_weight = 0;
    for (size_t i = 0; i < members->count; i++) {
        const gasi_wide centre =
            to_lens(&members->lens, members->origin, gasi_member_position(camera, i, ago));
        const double weight = shares[i] * camera->member_weights[i];
        members->balls[i].centre = centre;
        middle = gasi_wide_step(middle, centre, shares[i]);
        weighted = gasi_wide_step(weighted, centre, weight);
        total += shares[i];
        total_weight += weight;
    }
    middle = gasi_wide_scale(middle, 1 / total);
    members->pull = gasi_wide_sub(gasi_wide_scale(weighted, 1 / total_weight), middle);
    for (size_t i = 0; i < members->count; i++) {
        ball *member = &members->balls[i];
        const double share = shares[i] / greatest;
        member->centre =
            gasi_wide_step(member->centre, gasi_wide_sub(middle, member->centre), 1 - share);
        member->radius = share * camera->member_radii[i] + scene->intent.settings.padding;
    }
}

/* How much a side plane opens with depth. */
static double slope_of(const gasi_lens *lens, double half) {
    return lens->orthographic ? 0 : half;
}

/* How far a ball reaches toward a side plane, measured across the picture. */
static double reach_of(const gasi_lens *lens, double half, double radius) {
    const double slope = slope_of(lens, half);
    return radius * sqrt(1 + slope * slope);
}

static double middle_along(const group *members, bool upward) {
    const double half = upward ? members->lens.height : members->lens.width;
    double high = -HUGE_VAL;
    double low = -HUGE_VAL;
    for (const ball *member = members->balls; member < members->balls + members->count; member++) {
        const double side = upward ? member->centre.y : member->centre.x;
        const double rest = reach_of(&members->lens, half, member->radius) -
                            slope_of(&members->lens, half) * member->centre.z;
        high = larger(high, rest + side);
        low = larger(low, rest - side);
    }
    return (high - low) / 2;
}

static double middle_depth(const group *members) {
    double furthest = -HUGE_VAL;
    double nearest = -HUGE_VAL;
    for (size_t i = 0; i < members->count; i++) {
        furthest = larger(furthest, members->balls[i].centre.z);
        nearest = larger(nearest, -members->balls[i].centre.z);
    }
    return (furthest - nearest) / 2;
}

/* The distance, or the size, at which a camera on this focus just holds the ball. */
static double zoom_to_hold(const gasi_lens *lens, gasi_wide focus, ball member) {
    const gasi_wide offset = gasi_wide_sub(member.centre, focus);
    const double across = fabs(offset.x) + reach_of(lens, lens->width, member.radius);
    const double upward = fabs(offset.y) + reach_of(lens, lens->height, member.radius);
    return larger(across / lens->width, upward / lens->height) -
           (lens->orthographic ? 0 : offset.z);
}

static size_t zoom_index(const gasi_scene *scene) {
    return scene->rig->desc.orthographic ? GASI_SIZE : GASI_DISTANCE;
}

/* Raises the shot's distance and size until it holds everyone. */
static void zoom_out(const group *members, const gasi_scene *scene, gas_camera_shot *shot) {
    const gasi_wide focus = to_lens(&members->lens, members->origin, gasi_focus_of(shot));
    double *zoom = &shot->values[zoom_index(scene)];
    double *distance = &shot->values[GASI_DISTANCE];
    for (const ball *member = members->balls; member < members->balls + members->count; member++) {
        *zoom = larger(*zoom, zoom_to_hold(&members->lens, focus, *member));
        *distance = larger(*distance, focus.z - member->centre.z + member->radius +
                                          scene->intent.settings.clearance);
    }
}

static uint32_t limit_zoom(const gasi_scene *scene, gas_camera_shot *shot) {
    const gas_camera_settings *settings = &scene->intent.settings;
    const bool orthographic = scene->rig->desc.orthographic;
    const double least = orthographic ? settings->min_size : settings->min_distance;
    const double most = orthographic ? settings->max_size : settings->max_distance;
    double *zoom = &shot->values[zoom_index(scene)];
    const double wanted = *zoom;
    *zoom = gasi_within(larger(wanted, least), 0, most > 0 ? most : HUGE_VAL);
    return *zoom < wanted ? GAS_CAMERA_AT_MAX : *zoom > wanted ? GAS_CAMERA_AT_MIN : 0;
}

static uint32_t place_focus(const gasi_scene *scene, gasi_wide focus, gas_camera_shot *shot) {
    const gasi_wide low = gasi_widen(scene->intent.settings.bounds.low);
    const gasi_wide high = gasi_widen(scene->intent.settings.bounds.high);
    gasi_wide kept = focus;
    if (!gasi_wide_is_zero(low) || !gasi_wide_is_zero(high))
        kept = (gasi_wide){gasi_within(focus.x, low.x, high.x), gasi_within(focus.y, low.y, high.y),
                           gasi_within(focus.z, low.z, high.z)};
    gasi_set_focus(shot, kept);
    return gasi_wide_is_zero(gasi_wide_sub(kept, focus)) ? 0 : GAS_CAMERA_AT_BOUNDS;
}

/* When not everyone fits, the picture slides just far enough to keep the main target. `lack` is how
 * much further the camera wanted to zoom out. */
static gasi_wide slide_to(const gasi_lens *lens, ball kept, gasi_wide focus, double zoom,
                          double lack) {
    if (!lens->orthographic) {
        focus.z -= gasi_within(focus.z - kept.centre.z - zoom / 2, 0, lack);
        zoom += kept.centre.z - focus.z;
    }
    const double across = larger(0, zoom * lens->width - reach_of(lens, lens->width, kept.radius));
    const double upward =
        larger(0, zoom * lens->height - reach_of(lens, lens->height, kept.radius));
    focus.x = gasi_within(focus.x, kept.centre.x - across, kept.centre.x + across);
    focus.y = gasi_within(focus.y, kept.centre.y - upward, kept.centre.y + upward);
    return focus;
}

static uint32_t fit(const gas_camera *camera, const gasi_scene *scene, gas_time ago, size_t leader,
                    gas_camera_shot *shot) {
    const gas_camera_settings *settings = &scene->intent.settings;
    group members;
    members.lens = gasi_lens_of(scene, shot, settings->margin);
    gather(&members, camera, scene, ago);
    gasi_wide focus = {middle_along(&members, false) + members.pull.x,
                       middle_along(&members, true) + members.pull.y, middle_depth(&members)};
    uint32_t limits = place_focus(scene, to_world(&members, focus), shot);

    double *zoom = &shot->values[zoom_index(scene)];
    shot->values[GASI_DISTANCE] = settings->distance;
    *zoom = 0;
    zoom_out(&members, scene, shot);
    const double wanted = *zoom;
    limits |= limit_zoom(scene, shot);
    /* A picture of no size cannot be drawn. */
    if (members.lens.orthographic && *zoom == 0) {
        *zoom = settings->size;
        limit_zoom(scene, shot);
    }
    if (!(limits & GAS_CAMERA_AT_MAX) || leader >= members.count) return limits;
    focus = to_lens(&members.lens, members.origin, gasi_focus_of(shot));
    focus = slide_to(&members.lens, members.balls[leader], focus, *zoom, wanted - *zoom);
    return limits | place_focus(scene, to_world(&members, focus), shot);
}

static uint32_t follow(gas_camera *camera, const gasi_scene *scene, gasi_wide target,
                       gasi_wide velocity) {
    gas_camera_shot *shot = &camera->goal;
    const gas_camera_settings *settings = &scene->intent.settings;
    gasi_wide lead = gasi_wide_scale(velocity, gas_to_seconds(settings->lead));
    if (settings->max_lead > 0 && gasi_wide_length(lead) > settings->max_lead)
        lead = gasi_wide_scale(gasi_wide_unit(lead), settings->max_lead);
    const gasi_wide focus = gasi_wide_step(gasi_wide_add(target, lead),
                                           gasi_widen(scene->rig->desc.up), settings->height);
    shot->values[GASI_DISTANCE] = settings->distance;
    shot->values[GASI_SIZE] = settings->size;
    shot->values[zoom_index(scene)] *= scene->zoom;
    gasi_put_wide(&shot->values[GASI_OFFSET], gasi_widen(settings->offset));
    return place_focus(scene, gasi_track_focus(camera, scene, focus), shot) |
           limit_zoom(scene, shot);
}

void gasi_aim(gas_camera *camera, const gasi_scene *scene, gas_time ago) {
    const size_t leader = gasi_member_index(camera, camera->main_target);
    const bool has_target = leader < camera->member_count;
    if (!has_target && camera->has_framed) return;
    gas_camera_shot *goal = &camera->goal;
    *goal = (gas_camera_shot){.rotation = gasi_track_heading(camera, scene, ago)};
    if (!scene->followed) camera->has_zone = false;
    goal->values[GASI_ANGLE] = scene->intent.settings.field_of_view;
    if (!has_target)
        camera->goal_limits = follow(camera, scene, (gasi_wide){0, 0, 0}, (gasi_wide){0, 0, 0});
    else if (scene->intent.groups)
        camera->goal_limits = fit(camera, scene, ago, leader, goal);
    else
        camera->goal_limits = follow(camera, scene, gasi_member_position(camera, leader, ago),
                                     gasi_widen(camera->member_velocities[leader]));
}

bool gasi_hold_members(const gas_camera *camera, const gasi_scene *scene, gas_time ago,
                       gas_camera_shot *shot) {
    group members;
    members.lens = gasi_lens_of(scene, shot, scene->intent.settings.margin);
    gather(&members, camera, scene, ago);
    zoom_out(&members, scene, shot);
    return limit_zoom(scene, shot) != GAS_CAMERA_AT_MAX;
}

void gasi_find_left_out(gas_camera *camera, const gasi_scene *scene, const gas_camera_shot *shot) {
    const gasi_lens lens = gasi_lens_of(scene, shot, 0);
    /* The exact fit puts members on the very edge, where rounding must not count against them. */
    const double slack = 1 + 1e-5;
    const double zoom = shot->values[zoom_index(scene)] * slack;
    camera->left_out = 0;
    for (size_t i = 0; i < camera->member_count; i++) {
        const ball member = {
            to_lens(&lens, gasi_focus_of(shot), gasi_member_position(camera, i, 0)),
            camera->member_radii[i]};
        const bool outside = zoom_to_hold(&lens, (gasi_wide){0, 0, 0}, member) > zoom ||
                             member.radius - member.centre.z > shot->values[GASI_DISTANCE] * slack;
        camera->member_left_out[i] = outside && !camera->member_leaving[i];
        camera->left_out += camera->member_left_out[i];
    }
}
