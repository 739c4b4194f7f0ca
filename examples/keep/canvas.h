/* An SVG of six panels, each seen through a view. Shapes are painted from the back to the front. */
#ifndef CANVAS_H
#define CANVAS_H

#include <gaskit/gaskit.h>

#include <stdio.h>

enum { MOST_CORNERS = 24, MOST_SHAPES = 1024 };

/* In the camera's axes. It is a rod if it has a width, and otherwise a flat polygon. */
typedef struct shape {
    gas_vec3 corners[MOST_CORNERS];
    size_t count;
    float width;
    float depth;
    const char *colour;
} shape;

typedef struct canvas {
    FILE *file;
    int panels;
    gas_view view;
    shape shapes[MOST_SHAPES];
    size_t count;
    bool overflowed;
} canvas;

bool open_canvas(canvas *picture, const char *path);
/* False unless all six panels were drawn and written. */
bool close_canvas(canvas *picture);

void begin_panel(canvas *picture, const gas_view *view, const char *caption);
/* `gloom` darkens the picture, and `bars` gives it a letterbox. Both are from 0 to 1. */
void end_panel(canvas *picture, float gloom, float bars);

/* These take places in the world. What is on the ground is painted at once, beneath the rest. */
void draw_ground(canvas *picture, const gas_vec3 *corners, size_t count, const char *colour);
void draw_polygon(canvas *picture, const gas_vec3 *corners, size_t count, const char *colour);
void draw_rod(canvas *picture, gas_vec3 from, gas_vec3 to, float width, const char *colour);

#endif
