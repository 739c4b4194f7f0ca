/* Guards patrol a courtyard, and a camera keeps four fighters and a boss in view. Z is up.
 *
 * guards [FOLDER]    writes patrols.svg and camera.svg there
 */
#include "../example.h"
#include "picture.h"

#include <string.h>

#define FRAME (GAS_SECOND / 60)
#define BLUE "#1f6fb2"
#define RED "#c8432b"
#define GREEN "#2e8b57"

static const gas_vec3 UP = {0, 0, 1};
static gas_error error;

static void must(bool worked) {
    if (!worked) expect(false, error.message);
}

/* ---- Patrols ---- */

typedef struct guard {
    gas_route *route;
    gas_patrol patrol;
    char visits[64]; /* A digit for each point reached. */
} guard;

static guard post_guard(const gas_route_desc *desc) {
    guard made = {.route = gas_route_create(desc, &error)};
    must(made.route && gas_patrol_start(&made.patrol, made.route,
                                        gas_spline_position(desc->path, 0), 1, &error) == GAS_OK);
    return made;
}

/* Leaves a footprint four times a second. */
static void walk(guard *walker, int seconds, picture *drawing, const char *color) {
    for (int frame = 1; frame <= 60 * seconds; frame++) {
        gas_patrol_event events[8];
        gas_patrol_log log = {.events = events, .capacity = 8};
        must(gas_patrol_advance(&walker->patrol, walker->route, FRAME, &log, &error) == GAS_OK);
        for (size_t i = 0; i < log.count; i++) {
            const size_t count = strlen(walker->visits);
            if (events[i].kind == GAS_PATROL_ARRIVED && count + 1 < sizeof walker->visits)
                walker->visits[count] = (char)('0' + events[i].point);
        }
        if (frame % 15 == 0) draw_disc(drawing, walker->patrol.position, 0.28F, color);
    }
}

static void patrol_the_wall(const gas_spline *wall, picture *drawing) {
    guard sentry = post_guard(&(gas_route_desc){.path = wall, .speed = 5});
    next_panel(drawing, "Along the curve; a chase, then the way back");
    draw_spline(drawing, wall);
    walk(&sentry, 4, drawing, BLUE);

    /* The game moves a guard who gives chase, and hands him back wherever that ends. */
    const gas_vec3 chase[] = {sentry.patrol.position, {3, 4, 0}};
    draw_outline(drawing, chase, 2, RED);
    must(gas_patrol_rejoin(&sentry.patrol, sentry.route, chase[1], &error) == GAS_OK);
    walk(&sentry, 6, drawing, GREEN);
    expect(strcmp(sentry.visits, "0145") == 0, "after a chase, the sentry rejoins where he is");
    gas_route_destroy(sentry.route);
}

static void pace_between_towers(const gas_spline *wall, picture *drawing) {
    guard captain = post_guard(&(gas_route_desc){.path = wall,
                                                 .order = GAS_ROUTE_PING_PONG,
                                                 .point_to_point = true,
                                                 .speed = 6,
                                                 .wait = GAS_SECOND});
    next_panel(drawing, "Point to point, there and back");
    draw_spline(drawing, wall);
    walk(&captain, 18, drawing, BLUE);
    walk(&captain, 17, &(picture){0}, BLUE);
    expect(strcmp(captain.visits, "01234543210") == 0, "the captain walks there and back");
    gas_route_destroy(captain.route);
}

static void wander(picture *drawing) {
    guard dog = post_guard(&(gas_route_desc){.speed = 4, .wander_radius = 11, .up = UP});
    next_panel(drawing, "No path: wandering near home");
    draw_disc(drawing, (gas_vec3){0, 0, 0}, 11, "#e6e2d6");
    walk(&dog, 25, drawing, BLUE);
    expect(gas_vec3_length(dog.patrol.position) <= 11 && dog.patrol.position.z == 0,
           "the dog stays on the ground near home");
    gas_route_destroy(dog.route);
}

/* ---- The camera ---- */

enum { FIGHTERS = 4, BOSS = FIGHTERS, CAST };
#define ASPECT (16.0F / 9)

/* The fighters circle the boss: close at 0 and 8 seconds, and furthest at 4. */
static gas_vec3 place_of(int who, float time) {
    if (who == BOSS) return (gas_vec3){4 * gas_sinf(time / 2), 0, 0};
    const float spread = 8.5F - 4.5F * gas_cosf(time * GAS_PIF / 4);
    const float angle = 0.3F * time + 1.7F * (float)who;
    const gas_vec3 offset = {1.3F * gas_cosf(angle), 0.7F * gas_sinf(angle), 0};
    return gas_vec3_add_scaled(place_of(BOSS, time), offset, spread);
}

/* What a camera that looks straight down sees of the ground. */
static void draw_frame(picture *drawing, const gas_view *view, const char *color) {
    const float high = view->position.z * gas_tanf(view->field_of_view / 2);
    gas_vec3 corners[5];
    for (int i = 0; i < 5; i++) {
        const gas_vec3 corner = {(i + 1) & 2 ? ASPECT * high : -ASPECT * high, i & 2 ? high : -high,
                                 0};
        corners[i] = gas_vec3_add(view->position, corner);
    }
    draw_outline(drawing, corners, 5, color);
}

typedef struct fight {
    gas_camera_rig *rig;
    gas_camera camera;
    gas_camera_target cast[CAST];
    int frame;
    uint32_t left_out;
} fight;

/* Draws the camera's frame each second, and the fight as it ends. Returns the camera's height. */
static float film(fight *f, int seconds, picture *drawing, const char *caption) {
    next_panel(drawing, caption);
    for (int i = 1; i <= 60 * seconds; i++) {
        const float time = (float)++f->frame / 60;
        for (int who = 0; who < CAST; who++) {
            const gas_vec3 before = place_of(who, time - 1.0F / 60);
            f->cast[who].position = place_of(who, time);
            f->cast[who].velocity = gas_vec3_scale(gas_vec3_sub(f->cast[who].position, before), 60);
        }
        const gas_camera_step step = {
            .time = FRAME, .targets = GAS_ARRAY(f->cast), .aspect = ASPECT};
        must(gas_camera_advance(&f->camera, f->rig, &step, &error) == GAS_OK);
        f->left_out += f->camera.left_out;
        if (i % 60 == 0) draw_frame(drawing, &f->camera.view, i < 60 * seconds ? "#d3cec0" : GREEN);
    }
    for (int who = 0; who < CAST; who++)
        if (!f->cast[who].dead)
            draw_disc(drawing, f->cast[who].position, f->cast[who].radius,
                      who == BOSS ? RED : BLUE);
    return f->camera.view.position.z;
}

static void film_the_fight(picture *drawing) {
    const gas_camera_settings settings = {.mode = GAS_CAMERA_GROUP,
                                          .direction = {0, 0, -1},
                                          .padding = 0.5F,
                                          .smoothing = 5,
                                          .never_lags = true,
                                          .fade = GAS_SECOND};
    fight f = {
        .rig = gas_camera_rig_create(
            &(gas_camera_rig_desc){.settings = &settings, .own_forward = {0, 0, -1}, .up = UP},
            &error)};
    must(f.rig);
    for (int who = 0; who < CAST; who++)
        f.cast[who] =
            (gas_camera_target){.key = (uint64_t)who + 1, .radius = who == BOSS ? 2 : 0.8F};

    const float spread = film(&f, 4, drawing, "They spread out");
    const float bunched = film(&f, 4, drawing, "They bunch up");
    expect(bunched < spread / 2, "the camera closes in as they bunch up");
    f.cast[0].dead = f.cast[1].dead = f.cast[2].dead = true;
    film(&f, 3, drawing, "Three fall, and the last one runs");
    expect(f.camera.main_target == 4, "the last fighter becomes the main target");
    expect(f.left_out == 0, "nobody ever leaves the picture");
    gas_camera_rig_destroy(f.rig);
}

int main(int count, char **words) {
    const char *folder = count > 1 ? words[1] : NULL;
    const gas_spline_point towers[] = {{.position = {-14, -8, 0}}, {.position = {0, -6, 0}},
                                       {.position = {14, -9, 0}},  {.position = {13, 7, 0}},
                                       {.position = {-3, 10, 0}},  {.position = {-15, 5, 0}}};
    gas_spline *wall = gas_spline_create(
        &(gas_spline_desc){.points = GAS_ARRAY(towers), .closed = true, .up = UP}, &error);
    must(wall);

    picture patrols = open_picture(folder, "patrols.svg", 19);
    patrol_the_wall(wall, &patrols);
    pace_between_towers(wall, &patrols);
    wander(&patrols);
    gas_spline_destroy(wall);

    picture camera = open_picture(folder, "camera.svg", 25);
    film_the_fight(&camera);
    const bool written = close_picture(&patrols);
    return close_picture(&camera) && written ? 0 : 1;
}
