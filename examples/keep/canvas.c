#include "canvas.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 448, HEIGHT = 252, GAP = 10, CAPTION = 26, COLUMNS = 2, ROWS = 3 };

#define NEAR_PLANE 0.1F
#define WRITE(picture, ...) (void)fprintf((picture)->file, __VA_ARGS__)

bool open_canvas(canvas *picture, const char *path) {
    picture->file = fopen(path, "w");
    if (!picture->file) {
        perror(path);
        return false;
    }
    WRITE(picture,
          "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
          "font-size='13' stroke-linecap='round' stroke-linejoin='round'>\n"
          "<rect width='100%%' height='100%%' fill='white'/>\n",
          COLUMNS * (WIDTH + GAP) + GAP, ROWS * (HEIGHT + CAPTION) + GAP);
    return true;
}

bool close_canvas(canvas *picture) {
    if (!picture->file) return false;
    WRITE(picture, "</svg>\n");
    const bool is_whole = !ferror(picture->file) && !picture->overflowed;
    return fclose(picture->file) == 0 && is_whole && picture->panels == COLUMNS * ROWS;
}

/* ---- From the world to the page. The level's camera looks along its own -z, as in glTF. ---- */

static gas_vec3 to_camera(const canvas *picture, gas_vec3 point) {
    const gas_view *view = &picture->view;
    const gas_vec3 local = gas_quat_unrotate(view->rotation, gas_vec3_sub(point, view->position));
    return (gas_vec3){local.x, local.y, -local.z};
}

/* The pixels that one world unit covers at that depth. */
static double scale_at(const canvas *picture, float depth) {
    return HEIGHT / 2.0 / (depth * gas_tan(picture->view.field_of_view / 2.0));
}

/* Keeps what is beyond the near plane. It must have fewer than MOST_CORNERS, and be convex. */
static shape shape_of(const canvas *picture, const gas_vec3 *corners, size_t count,
                      const char *colour) {
    shape made = {.colour = colour};
    for (size_t i = 0; i < count; i++) {
        const gas_vec3 here = to_camera(picture, corners[i]);
        const gas_vec3 next = to_camera(picture, corners[(i + 1) % count]);
        if (here.z >= NEAR_PLANE) made.corners[made.count++] = here;
        if ((here.z >= NEAR_PLANE) != (next.z >= NEAR_PLANE))
            made.corners[made.count++] =
                gas_vec3_lerp(here, next, (NEAR_PLANE - here.z) / (next.z - here.z));
        made.depth += hypotf(corners[i].x - picture->view.position.x,
                             corners[i].z - picture->view.position.z) /
                      (float)count;
    }
    return made;
}

static bool is_off_the_page(const canvas *picture, const shape *each) {
    size_t left = 0;
    size_t right = 0;
    for (size_t i = 0; i < each->count; i++) {
        const double x = each->corners[i].x * scale_at(picture, each->corners[i].z);
        left += x < -WIDTH * 0.6;
        right += x > WIDTH * 0.6;
    }
    return left == each->count || right == each->count;
}

static void paint(const canvas *picture, const shape *each) {
    if (is_off_the_page(picture, each)) return;
    WRITE(picture, "<path d='M");
    for (size_t i = 0; i < each->count; i++) {
        const double scale = scale_at(picture, each->corners[i].z);
        WRITE(picture, "%s%.1f %.1f", i ? " " : "", WIDTH / 2.0 + each->corners[i].x * scale,
              HEIGHT / 2.0 - each->corners[i].y * scale);
    }
    if (each->width > 0)
        WRITE(picture, "' stroke='%s' stroke-width='%.1f'/>\n", each->colour,
              each->width * scale_at(picture, each->corners->z));
    else
        WRITE(picture, "Z' fill='%s' stroke='%s'/>\n", each->colour, each->colour);
}

static void keep(canvas *picture, const shape *each) {
    if (picture->count == MOST_SHAPES)
        picture->overflowed = true;
    else
        picture->shapes[picture->count++] = *each;
}

void draw_ground(canvas *picture, const gas_vec3 *corners, size_t count, const char *colour) {
    const shape made = shape_of(picture, corners, count, colour);
    paint(picture, &made);
}

void draw_polygon(canvas *picture, const gas_vec3 *corners, size_t count, const char *colour) {
    const shape made = shape_of(picture, corners, count, colour);
    keep(picture, &made);
}

void draw_rod(canvas *picture, gas_vec3 from, gas_vec3 to, float width, const char *colour) {
    shape made = shape_of(picture, (gas_vec3[]){from, to}, 2, colour);
    made.width = width;
    keep(picture, &made);
}

/* ---- Panels ---- */

void begin_panel(canvas *picture, const gas_view *view, const char *caption) {
    const int left = GAP + picture->panels % COLUMNS * (WIDTH + GAP);
    const int top = GAP + picture->panels / COLUMNS * (HEIGHT + CAPTION);
    picture->panels++;
    picture->view = *view;
    picture->count = 0;
    WRITE(picture, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", left + WIDTH / 2,
          top + HEIGHT + 17, caption);
    WRITE(picture,
          "<svg x='%d' y='%d' width='%d' height='%d'>\n"
          "<rect width='100%%' height='100%%' fill='#dfe8ee'/>\n",
          left, top, WIDTH, HEIGHT);
}

static int furthest_first(const void *a, const void *b) {
    const float first = ((const shape *)a)->depth;
    const float second = ((const shape *)b)->depth;
    return (first < second) - (first > second);
}

void end_panel(canvas *picture, float gloom, float bars) {
    qsort(picture->shapes, picture->count, sizeof *picture->shapes, furthest_first);
    for (size_t i = 0; i < picture->count; i++)
        paint(picture, &picture->shapes[i]);
    const double bar = bars * HEIGHT / 9.0;
    WRITE(picture, "<rect width='100%%' height='100%%' fill='#201030' opacity='%.2f'/>\n",
          gloom * 0.3);
    WRITE(picture, "<path d='M0 0h%dv%.1fH0ZM0 %dh%dv-%.1fH0Z'/>\n</svg>\n", WIDTH, bar, HEIGHT,
          WIDTH, bar);
}
