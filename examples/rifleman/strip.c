/* Figures side by side as SVG, seen from their right and a little in front. */
#include "rifleman.h"

#include <math.h>

enum { HEIGHT = 190, MARGIN = 24, NARROWEST_CELL = 140 };

typedef struct page {
    FILE *file;
    float scale, floor, left;
} page;

typedef struct bounds {
    float left, right, low, high;
} bounds;

static float sideways(gas_vec3 point) {
    return point.z * 0.95F + point.x * 0.3F;
}

static float across(const page *on, gas_vec3 point) {
    return on->left + sideways(point) * on->scale;
}

static float down(const page *on, gas_vec3 point) {
    return MARGIN + HEIGHT - (point.y - on->floor) * on->scale;
}

static void draw_line(const page *on, gas_vec3 from, gas_vec3 to, const char *colour, int width) {
    (void)fprintf(on->file, "<path d='M%.1f %.1fL%.1f %.1f' stroke='%s' stroke-width='%d'/>\n",
                  across(on, from), down(on, from), across(on, to), down(on, to), colour, width);
}

static void draw_dot(const page *on, gas_vec3 at, const char *colour, int radius) {
    (void)fprintf(on->file, "<circle cx='%.1f' cy='%.1f' r='%d' fill='%s'/>\n", across(on, at),
                  down(on, at), radius, colour);
}

static void draw_figure(const page *on, const body *made, const figure *one) {
    for (int joint = 0; joint < (int)gas_joint_count(made->skeleton); joint++) {
        const int parent = gas_joint_parent(made->skeleton, joint);
        const bool solved = joint == made->left.middle || joint == made->left.tip ||
                            joint == made->right.middle || joint == made->right.tip;
        if (parent >= 0)
            draw_line(on, gas_matrix_position(&one->joints[parent]),
                      gas_matrix_position(&one->joints[joint]), solved ? "#2b7bd6" : "#444", 3);
    }
    draw_dot(on, gas_matrix_position(&one->joints[made->head]), "#444", 11);
    draw_line(on, one->butt, one->muzzle, "#d9822b", 5);
    draw_dot(on, gas_matrix_position(&one->joints[made->right.tip]), "#2b7bd6", 4);
    draw_dot(on, gas_matrix_position(&one->joints[made->left.tip]), "#2b7bd6", 4);
    (void)fprintf(on->file, "<text x='%.0f' y='%d'>%s</text>\n", on->left, HEIGHT + 2 * MARGIN,
                  one->caption);
}

static void stretch(bounds *box, gas_vec3 point) {
    *box = (bounds){fminf(box->left, sideways(point)), fmaxf(box->right, sideways(point)),
                    fminf(box->low, point.y), fmaxf(box->high, point.y)};
}

bool write_strip(const char *folder, const body *made, const figure *figures, size_t count) {
    bounds box = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++) {
        stretch(&box, figures[i].muzzle);
        for (size_t joint = 0; joint < gas_joint_count(made->skeleton); joint++)
            stretch(&box, gas_matrix_position(&figures[i].joints[joint]));
    }
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/rifleman.svg", folder);
    page on = {fopen(path, "w"), HEIGHT / (box.high - box.low), box.low, 0};
    if (!on.file) return false;
    const float cell = fmaxf((box.right - box.left) * on.scale, NARROWEST_CELL);
    (void)fprintf(on.file,
                  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 %.0f %d' "
                  "stroke-linecap='round' font-family='sans-serif' font-size='16' "
                  "text-anchor='middle'>\n<rect width='100%%' height='100%%' fill='#fff'/>\n",
                  (float)count * cell + MARGIN, HEIGHT + 2 * MARGIN + 14);
    for (size_t i = 0; i < count; i++) {
        on.left = (float)i * cell + MARGIN / 2.0F - box.left * on.scale;
        draw_figure(&on, made, &figures[i]);
    }
    (void)fputs("</svg>\n", on.file);
    return fclose(on.file) == 0;
}
