/* Colours, and shapes that are made of fans. */
#include "canvas.h"

#include <gaskit/scalars.h>

#include <math.h>

rgba faded(rgba colour, float opacity) {
    return mixed(colour & 0xFFFFFF00, colour, opacity);
}

rgba mixed(rgba from, rgba to, float amount) {
    rgba result = 0;
    for (int shift = 0; shift < 32; shift += 8) {
        const float channel = gas_lerpf((float)(from >> shift & 0xFF), (float)(to >> shift & 0xFF),
                                        gas_clampf(amount, 0, 1));
        result |= (rgba)lroundf(channel) << shift;
    }
    return result;
}

float noise(uint64_t seed, int index) {
    uint64_t bits = (seed * 7919 + (uint64_t)index + 1) * 0x9E3779B97F4A7C15;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 29) * 0x9E3779B97F4A7C15;
    return (float)(bits >> 48) / 65535;
}

void draw_polygon(struct canvas *canvas, const pair *corners, int count, rgba colour) {
    rgba colours[MOST_CORNERS];
    for (int i = 0; i < count; i++)
        colours[i] = colour;
    draw_fan(canvas, corners, colours, count);
}

void draw_gradient(struct canvas *canvas, struct box box, rgba top, rgba bottom) {
    const float right = box.x + box.width, foot = box.y + box.height;
    draw_fan(canvas, (pair[]){{box.x, box.y}, {right, box.y}, {right, foot}, {box.x, foot}},
             (rgba[]){top, top, bottom, bottom}, 4);
}

void draw_box(struct canvas *canvas, struct box box, rgba colour) {
    draw_gradient(canvas, box, colour, colour);
}

void draw_oval(struct canvas *canvas, pair centre, pair radii, rgba middle, rgba edge) {
    const int sides = (int)gas_clampf(radii.x + 6, 6, MOST_CORNERS - 2);
    pair corners[MOST_CORNERS] = {centre};
    rgba colours[MOST_CORNERS] = {middle};
    for (int i = 0; i <= sides; i++) {
        const float angle = 2 * GAS_PIF * (float)(i % sides) / (float)sides;
        corners[i + 1] = (pair){centre.x + radii.x * cosf(angle), centre.y + radii.y * sinf(angle)};
        colours[i + 1] = edge;
    }
    draw_fan(canvas, corners, colours, sides + 2);
}

void draw_stroke(struct canvas *canvas, pair from, pair to, pair radii, rgba colour) {
    enum { END = 7 };
    const float along = atan2f(to.y - from.y, to.x - from.x);
    pair corners[2 * END];
    for (int i = 0; i < END; i++) {
        const float angle = along + GAS_PIF * ((float)i / (END - 1) - 0.5F);
        const float x = cosf(angle), y = sinf(angle);
        corners[i] = (pair){to.x + radii.y * x, to.y + radii.y * y};
        corners[END + i] = (pair){from.x - radii.x * x, from.y - radii.x * y};
    }
    draw_polygon(canvas, corners, 2 * END, colour);
}

void draw_meter(struct canvas *canvas, struct box box, float share, rgba colour) {
    draw_box(canvas, (struct box){box.x - 2, box.y - 2, box.width + 4, box.height + 4}, 0x0A0C16E0);
    draw_box(canvas, box, mixed(0x141826FF, colour, 0.15F));
    box.width *= gas_clampf(share, 0, 1);
    draw_gradient(canvas, box, colour, mixed(colour, 0x000000FF, 0.25F));
}
