/* From the camera's view to pixels, and shapes that are placed in the world. */
#include "stage.h"

#include <cglm/cam.h>
#include <cglm/mat4.h>
#include <cglm/quat.h>

#include <string.h>

#define NEAR_PLANE 1.0F
#define FAR_PLANE 500.0F

struct stage set_stage(struct canvas *canvas, const struct game *game, const gas_view *view) {
    struct stage stage = {.canvas = canvas,
                          .game = game,
                          .seconds = (float)gas_to_seconds(gas_now(game->world)),
                          .eye = view->position,
                          .focal_length = HEIGHT / (2 * tanf(view->field_of_view / 2))};
    vec3 eye = {view->position.x, view->position.y, view->position.z};
    versor turn = {view->rotation.x, view->rotation.y, view->rotation.z, view->rotation.w};
    mat4 look, lens, both;
    glm_quat_look(eye, turn, look);
    glm_perspective(view->field_of_view, (float)WIDTH / HEIGHT, NEAR_PLANE, FAR_PLANE, lens);
    glm_mat4_mul(lens, look, both);
    memcpy(stage.projection, both, sizeof both);
    return stage;
}

/* The picture's x and y from -1 to 1, and the depth. */
static gas_vec3 seen(const struct stage *stage, gas_vec3 place) {
    mat4 projection;
    vec4 clip;
    memcpy(projection, stage->projection, sizeof projection);
    glm_mat4_mulv(projection, (vec4){place.x, place.y, place.z, 1}, clip);
    const float depth = fmaxf(clip[3], NEAR_PLANE);
    return (gas_vec3){clip[0] / depth, clip[1] / depth, depth};
}

pair project(const struct stage *stage, gas_vec3 place) {
    const gas_vec3 at = seen(stage, place);
    return (pair){(1 + at.x) * WIDTH / 2 + stage->shift, (1 - at.y) * HEIGHT / 2};
}

float pixels(const struct stage *stage, gas_vec3 place, float length) {
    return length * stage->focal_length / seen(stage, place).z;
}

gas_vec3 moved(gas_vec3 place, float right, float up) {
    return (gas_vec3){place.x + right, place.y + up, place.z};
}

gas_vec3 above(const struct game *game, gas_actor actor) {
    return moved(position_of(game, actor), 0, 0.4F + size_of(game, actor));
}

void paint_face(const struct stage *stage, const gas_vec3 *corners, int count, rgba colour) {
    pair points[MOST_CORNERS];
    for (int i = 0; i < count; i++)
        points[i] = project(stage, corners[i]);
    draw_polygon(stage->canvas, points, count, colour);
}

void paint_panel(const struct stage *stage, gas_vec3 corner, pair size, rgba top, rgba bottom) {
    const pair corners[] = {project(stage, corner), project(stage, moved(corner, size.x, 0)),
                            project(stage, moved(corner, size.x, size.y)),
                            project(stage, moved(corner, 0, size.y))};
    draw_fan(stage->canvas, corners, (rgba[]){bottom, bottom, top, top}, 4);
}

static void paint_ball(const struct stage *stage, gas_vec3 centre, float radius, rgba middle,
                       rgba edge) {
    const float size = pixels(stage, centre, radius);
    draw_oval(stage->canvas, project(stage, centre), (pair){size, size}, middle, edge);
}

void paint_disc(const struct stage *stage, gas_vec3 centre, float radius, rgba colour) {
    paint_ball(stage, centre, radius, colour, colour);
}

void paint_glow(const struct stage *stage, gas_vec3 centre, float radius, rgba colour) {
    paint_ball(stage, centre, radius, colour, faded(colour, 0));
}

void paint_rod(const struct stage *stage, gas_vec3 from, gas_vec3 to, pair radii, rgba colour) {
    draw_stroke(stage->canvas, project(stage, from), project(stage, to),
                (pair){pixels(stage, from, radii.x), pixels(stage, to, radii.y)}, colour);
}

void paint_pool(const struct stage *stage, gas_vec3 centre, float radius, rgba middle, rgba edge) {
    enum { SIDES = 32 };
    pair corners[SIDES + 2];
    rgba colours[SIDES + 2];
    for (int i = 0; i < SIDES + 2; i++) {
        const float angle = 2 * GAS_PIF * (float)(i % SIDES) / SIDES, out = i ? radius : 0;
        const float x = centre.x + out * cosf(angle);
        const float z = centre.z + fminf(out, 1.8F) * sinf(angle);
        corners[i] = project(stage, (gas_vec3){x, ground_at(x), z});
        colours[i] = i ? edge : middle;
    }
    draw_fan(stage->canvas, corners, colours, SIDES + 2);
}
