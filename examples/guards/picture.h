/* An SVG of three panels that look down on the ground, where X is east and Y is north. */
#ifndef PICTURE_H
#define PICTURE_H

#include <gaskit/gaskit.h>

#include <stdio.h>

typedef struct picture {
    FILE *file;
    float half_width; /* Of the ground that a panel shows. */
    int panels;
} picture;

/* With no folder, it draws nothing. */
picture open_picture(const char *folder, const char *name, float half_width);
/* False if it could not be written. */
bool close_picture(picture *drawing);

void next_panel(picture *drawing, const char *caption);
void draw_disc(picture *drawing, gas_vec3 centre, float radius, const char *color);
void draw_outline(picture *drawing, const gas_vec3 *corners, size_t count, const char *color);
/* The curve, and its points with their numbers. */
void draw_spline(picture *drawing, const gas_spline *spline);

#endif
