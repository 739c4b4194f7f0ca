/* The keep at dusk, painted from the back to the front. Perspective gives the parallax. */
#include "stage.h"

#include <math.h>

#define WALL_Z (-2.6F)
#define EDGE_Z 2.4F
#define MORTAR 0x1B1B30FF
#define IRON 0x15151FFF

enum { FIRST_METRE = -14, HALL_METRE = 39, LAST_METRE = 76 };

static bool in_sight(const struct stage *stage, float x) {
    return fabsf(x - stage->eye.x) < 0.6F * stage->eye.z + 7;
}

static void draw_sky(const struct stage *stage) {
    struct canvas *canvas = stage->canvas;
    draw_gradient(canvas, (struct box){0, 0, WIDTH, 190}, 0x111434FF, 0x3B2F63FF);
    draw_gradient(canvas, (struct box){0, 190, WIDTH, 170}, 0x3B2F63FF, 0xC2667AFF);
    draw_box(canvas, (struct box){0, 360, WIDTH, HEIGHT - 360}, 0xC2667AFF);
    for (int i = 0; i < 70; i++) {
        const pair star = {noise(1, i) * WIDTH, noise(2, i) * noise(3, i) * 230};
        const float twinkle = 0.55F + 0.3F * sinf(stage->seconds * 2 + (float)i);
        draw_box(canvas, (struct box){star.x, star.y, 1.6F, 1.6F}, faded(WHITE, twinkle));
    }
    const pair moon = {930 - stage->eye.x * 2, 105};
    draw_oval(canvas, moon, (pair){120, 120}, 0xFFE9C855, 0xFFE9C800);
    draw_oval(canvas, moon, (pair){34, 34}, 0xFFF6E0FF, 0xFFE9C8FF);
}

static void draw_ridge(const struct stage *stage, float z, float height, rgba colour) {
    const float span = -z / 11;
    const int middle = (int)(stage->eye.x / span);
    for (int i = middle - 11; i <= middle + 11; i++) {
        const float x = (float)i * span;
        const float left = height * noise((uint64_t)-z, i),
                    right = height * noise((uint64_t)-z, i + 1);
        paint_face(
            stage,
            (gas_vec3[]){{x, -20, z}, {x, left, z}, {x + span, right, z}, {x + span, -20, z}}, 4,
            colour);
    }
}

static void draw_towers(const struct stage *stage) {
    const rgba stone = 0x292648FF;
    for (int i = -2; i < 7; i++) {
        const gas_vec3 foot = {(float)i * 11 + 5 * noise(4, i), -4, -24};
        const float height = 7 + 3 * noise(5, i);
        const gas_vec3 eaves = moved(foot, 0, height);
        paint_panel(stage, foot, (pair){2.2F, height}, stone, stone);
        paint_face(
            stage,
            (gas_vec3[]){moved(eaves, -0.4F, 0), moved(eaves, 1.1F, 2.2F), moved(eaves, 2.6F, 0)},
            3, 0x211E3CFF);
        paint_panel(stage, moved(eaves, 0.9F, -1.3F), (pair){0.4F, 0.7F}, GOLD, FIRE);
    }
}

/* One metre of wall. */
static void draw_masonry(const struct stage *stage, int metre, int courses, rgba stone) {
    const float course = 0.55F;
    for (int row = 0; row < courses; row++) {
        const gas_vec3 corner = {(float)metre + (row % 2 ? 0.5F : 0), (float)row * course, WALL_Z};
        const rgba shade =
            mixed(stone, MORTAR, 0.3F * noise((uint64_t)row, metre) + (float)row / 45);
        paint_panel(stage, corner, (pair){0.95F, course - 0.05F}, shade, shade);
    }
}

static void draw_torch(const struct stage *stage, float x, float y) {
    const gas_vec3 flame = {x, y, WALL_Z};
    const float flicker =
        1 + 0.08F * sinf(stage->seconds * 13 + x) + 0.05F * sinf(stage->seconds * 29);
    paint_glow(stage, flame, 1.7F * flicker, 0xFF9A4050);
    paint_rod(stage, moved(flame, 0, -0.55F), moved(flame, 0, -0.1F), (pair){0.03F, 0.07F}, IRON);
    paint_rod(stage, flame, moved(flame, flicker - 1, 0.38F * flicker), (pair){0.13F, 0.01F}, FIRE);
    paint_rod(stage, flame, moved(flame, 0, 0.18F), (pair){0.07F, 0.01F}, GOLD);
}

static void draw_bay(const struct stage *stage, float x) {
    const gas_vec3 sill = {x + 2.3F, 2.8F, WALL_Z}, pole = {x - 0.45F, 6.6F, WALL_Z};
    paint_panel(stage, moved(sill, -0.15F, -0.15F), (pair){1.7F, 2.9F}, IRON, IRON);
    paint_disc(stage, moved(sill, 0.7F, 2.7F), 0.85F, IRON);
    paint_disc(stage, moved(sill, 0.7F, 2.7F), 0.7F, 0x3B2F63FF);
    paint_panel(stage, sill, (pair){1.4F, 2.7F}, 0x3B2F63FF, 0xA85C78FF);
    paint_panel(stage, moved(sill, 0.66F, 0), (pair){0.08F, 3.45F}, IRON, IRON);
    paint_panel(stage, moved(sill, 0, 1.7F), (pair){1.4F, 0.08F}, IRON, IRON);

    paint_panel(stage, (gas_vec3){x - 0.65F, 0, WALL_Z}, (pair){1.3F, 12}, 0x201D33FF, 0x463C58FF);
    paint_panel(stage, (gas_vec3){x - 0.8F, 0, WALL_Z}, (pair){1.6F, 0.5F}, 0x544968FF, 0x3A324CFF);
    paint_face(stage,
               (gas_vec3[]){pole, moved(pole, 0.9F, 0), moved(pole, 0.9F, -2.4F),
                            moved(pole, 0.45F, -2.9F), moved(pole, 0, -2.4F)},
               5, 0x7C2236FF);
    paint_disc(stage, moved(pole, 0.45F, -1.3F), 0.2F, 0xC8963EFF);
    draw_torch(stage, x, 2.5F);
}

static void draw_walls(const struct stage *stage) {
    for (int metre = FIRST_METRE; metre < LAST_METRE; metre++) {
        const float height = metre < HALL_METRE ? 2.2F : 12;
        const gas_vec3 foot = {(float)metre, 0, WALL_Z};
        if (!in_sight(stage, foot.x)) continue;
        paint_panel(stage, foot, (pair){1, height}, MORTAR, MORTAR);
        if (metre < HALL_METRE && metre % 2)
            paint_panel(stage, moved(foot, 0, height), (pair){1, 0.55F}, 0x433F66FF, 0x353254FF);
    }
    for (int metre = FIRST_METRE; metre < LAST_METRE; metre++) {
        if (!in_sight(stage, (float)metre)) continue;
        draw_masonry(stage, metre, metre < HALL_METRE ? 4 : 21,
                     metre < HALL_METRE ? 0x3D3A60FF : 0x383048FF);
    }
    for (int x = -6; x < LAST_METRE; x += 6) {
        if (!in_sight(stage, (float)x)) continue;
        if (x > HALL_METRE)
            draw_bay(stage, (float)x + 1);
        else
            draw_torch(stage, (float)x - 0.5F, 1.6F);
    }
}

/* One metre of flagstones, and the rock under them. */
static void draw_flagstones(const struct stage *stage, int metre) {
    enum { ROWS = 4 };
    const float left = (float)metre, right = left + 1;
    const float low = ground_at(left), high = ground_at(right), depth = (EDGE_Z - WALL_Z) / ROWS;
    const rgba stone = metre < HALL_METRE ? 0x6A668CFF : 0x6B5A70FF;
    for (int row = 0; row < ROWS; row++) {
        const float back = WALL_Z + (float)row * depth, front = back + depth;
        const float shade = 0.35F - 0.08F * (float)row + 0.1F * (float)((metre + row) & 1);
        paint_face(
            stage,
            (gas_vec3[]){
                {left, low, back}, {right, high, back}, {right, high, front}, {left, low, front}},
            4, mixed(stone, MORTAR, shade + 0.06F * noise((uint64_t)row, metre)));
    }
    const pair rock[] = {project(stage, (gas_vec3){left, low, EDGE_Z}),
                         project(stage, (gas_vec3){right, high, EDGE_Z}),
                         project(stage, (gas_vec3){right, -6, EDGE_Z}),
                         project(stage, (gas_vec3){left, -6, EDGE_Z})};
    draw_fan(stage->canvas, rock, (rgba[]){0x1E1D33FF, 0x1E1D33FF, 0x040409FF, 0x040409FF}, 4);
    paint_face(stage,
               (gas_vec3[]){{left, low, EDGE_Z},
                            {right - 0.04F, high, EDGE_Z},
                            {right - 0.04F, high - 0.3F, EDGE_Z},
                            {left, low - 0.3F, EDGE_Z}},
               4, mixed(stone, MORTAR, 0.55F + 0.15F * noise(9, metre)));
}

/* `across` is from 0, at the back wall, to 1. */
static gas_vec3 on_gate(float across, float height) {
    return (gas_vec3){GATE_X, height, gas_lerpf(WALL_Z, EDGE_Z, across)};
}

static void draw_bars(const struct stage *stage, float from) {
    const float lift =
        position_of(stage->game, gas_actor_find(stage->game->world, gas_key_named("Gate"))).y;
    const rgba steel = 0x7C819CFF;
    for (int bar = 1; bar <= 4; bar++) {
        const float across = from + (float)bar / 9;
        paint_rod(stage, on_gate(across, lift), on_gate(across, 4.6F), (pair){0.02F, 0.04F}, steel);
    }
    for (int rail = 0; rail < 4 && lift + (float)rail < 3.9F; rail++) {
        const float height = lift + 0.6F + (float)rail;
        paint_rod(stage, on_gate(from, height), on_gate(from + 0.5F, height), (pair){0.04F, 0.04F},
                  steel);
    }
}

/* The walls at the level's ends. `outward` is -1 or 1. */
static void draw_end(const struct stage *stage, float x, float outward) {
    if (!in_sight(stage, x)) return;
    const gas_vec3 side[] = {{x, 0, WALL_Z}, {x, 0, EDGE_Z}, {x, 12, EDGE_Z}, {x, 12, WALL_Z}};
    paint_face(stage, side, 4, 0x24213AFF);
    paint_panel(stage, side[1], (pair){10 * outward, 12}, 0x100F1CFF, 0x1E1D33FF);
}

void draw_scenery(const struct stage *stage) {
    draw_sky(stage);
    draw_ridge(stage, -150, 11, 0x5A4474FF);
    draw_ridge(stage, -70, 5, 0x3E335FFF);
    draw_towers(stage);
    draw_walls(stage);
    for (int metre = FIRST_METRE; metre < LAST_METRE; metre++)
        if (in_sight(stage, (float)metre)) draw_flagstones(stage, metre);
    draw_end(stage, LEVEL_START - 0.6F, -1);
    draw_end(stage, LEVEL_END + 0.6F, 1);
    if (!in_sight(stage, GATE_X)) return;
    paint_panel(stage, moved(on_gate(0, 0), -0.7F, 0), (pair){1.4F, 12}, 0x2A2742FF, 0x504A70FF);
    draw_bars(stage, 0);
}

void draw_foreground(const struct stage *stage) {
    if (!in_sight(stage, GATE_X)) return;
    draw_bars(stage, 0.5F);
    const gas_vec3 back = on_gate(0, 4.5F), front = on_gate(1, 4.5F);
    for (int side = -1; side <= 1; side += 2) {
        const float out = 0.6F * (float)side;
        paint_face(stage,
                   (gas_vec3[]){moved(back, out, 0), moved(front, out, 0), moved(front, out, 8),
                                moved(back, out, 8)},
                   4, 0x2A2742FF);
    }
    paint_panel(stage, moved(front, -0.6F, 0), (pair){1.2F, 8}, 0x2A2742FF, 0x453F63FF);
}
