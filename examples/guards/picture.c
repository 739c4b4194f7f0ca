#include "picture.h"

#include <stdlib.h>

enum { WIDTH = 300, HEIGHT = 220, GAP = 10, CAPTION = 24, PANELS = 3 };

#define WRITE(drawing, ...)                                                                        \
    ((drawing)->file ? (void)fprintf((drawing)->file, __VA_ARGS__) : (void)0)

picture open_picture(const char *folder, const char *name, float half_width) {
    picture drawing = {.half_width = half_width};
    if (!folder) return drawing;
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/%s", folder, name);
    drawing.file = fopen(path, "w");
    if (!drawing.file) {
        perror(path);
        exit(1);
    }
    WRITE(&drawing,
          "<svg xmlns='http://www.w3.org/2000/svg' width='%d' height='%d' font-family='sans-serif' "
          "font-size='12'>\n<rect width='100%%' height='100%%' fill='white'/>\n",
          PANELS * (WIDTH + GAP) + GAP, GAP + HEIGHT + CAPTION);
    return drawing;
}

bool close_picture(picture *drawing) {
    WRITE(drawing, "%s</svg>\n", drawing->panels ? "</svg>\n" : "");
    if (!drawing->file) return true;
    const bool written = !ferror(drawing->file);
    return fclose(drawing->file) == 0 && written;
}

void next_panel(picture *drawing, const char *caption) {
    const int left = GAP + drawing->panels * (WIDTH + GAP);
    if (drawing->panels++) WRITE(drawing, "</svg>\n");
    WRITE(drawing, "<text x='%d' y='%d' text-anchor='middle'>%s</text>\n", left + WIDTH / 2,
          GAP + HEIGHT + 16, caption);
    WRITE(drawing,
          "<svg x='%d' y='%d' width='%d' height='%d'>\n"
          "<rect width='100%%' height='100%%' fill='#f4f2ec'/>\n",
          left, GAP, WIDTH, HEIGHT);
}

static double pixels(const picture *drawing, float length) {
    return length * WIDTH / (2.0 * drawing->half_width);
}

static double across(const picture *drawing, gas_vec3 point) {
    return WIDTH / 2.0 + pixels(drawing, point.x);
}

static double down(const picture *drawing, gas_vec3 point) {
    return HEIGHT / 2.0 - pixels(drawing, point.y);
}

void draw_disc(picture *drawing, gas_vec3 centre, float radius, const char *color) {
    WRITE(drawing, "<circle cx='%.1f' cy='%.1f' r='%.1f' fill='%s'/>\n", across(drawing, centre),
          down(drawing, centre), pixels(drawing, radius), color);
}

void draw_outline(picture *drawing, const gas_vec3 *corners, size_t count, const char *color) {
    WRITE(drawing, "<polyline fill='none' stroke='%s' stroke-width='1.5' points='", color);
    for (size_t i = 0; i < count; i++)
        WRITE(drawing, "%.1f,%.1f ", across(drawing, corners[i]), down(drawing, corners[i]));
    WRITE(drawing, "'/>\n");
}

void draw_spline(picture *drawing, const gas_spline *spline) {
    enum { SLICES = 100 };
    gas_vec3 corners[SLICES + 1];
    for (int i = 0; i <= SLICES; i++)
        corners[i] = gas_spline_position(spline, gas_spline_length(spline) * i / SLICES);
    draw_outline(drawing, corners, SLICES + 1, "#c9c4b6");
    for (size_t i = 0; i < gas_spline_point_count(spline); i++) {
        const gas_spline_sample point = gas_spline_at_point(spline, i);
        const gas_vec3 label = gas_vec3_add_scaled(point.position, point.binormal, -1.7F);
        draw_disc(drawing, point.position, 0.5F, "#444");
        WRITE(drawing, "<text x='%.1f' y='%.1f' text-anchor='middle'>%zu</text>\n",
              across(drawing, label), down(drawing, label) + 4, i);
    }
}
