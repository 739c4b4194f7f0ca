/* Flat shapes and text, in a window or in memory. Coordinates are those of a picture of WIDTH by
 * HEIGHT, whatever its real size. */
#ifndef ARENA_CANVAS_H
#define ARENA_CANVAS_H

#include <gaskit/base.h>

#define WIDTH 1280
#define HEIGHT 720
#define MOST_CORNERS 48

#if defined(__GNUC__)
#define FORMATS(text) __attribute__((format(printf, text, (text) + 1)))
#else
#define FORMATS(text)
#endif

typedef uint32_t rgba; /* 0xRRGGBBAA */

/* A place, a size, or two radii. */
typedef struct pair {
    float x, y;
} pair;

struct box {
    float x, y, width, height;
};

enum type_size { SMALL, MEDIUM, LARGE, TYPE_SIZES };
enum alignment { LEFT, CENTRE, RIGHT };

struct pen {
    enum type_size size;
    rgba colour;
    enum alignment alignment;
};

struct canvas;

/* ---- canvas.c ---- */

/* `font` is a TrueType file, or NULL for the system's DejaVu Sans. NULL on failure. */
struct canvas *canvas_open(bool in_window, const char *font, gas_error *error);
void canvas_close(struct canvas *canvas);
void canvas_begin(struct canvas *canvas);
void canvas_show(struct canvas *canvas);
/* What has been drawn since canvas_begin, as WIDTH * HEIGHT * 3 bytes of RGB. Free it. */
uint8_t *canvas_pixels(struct canvas *canvas);

/* A fan of triangles from the first corner, with a colour for each corner. */
void draw_fan(struct canvas *canvas, const pair *corners, const rgba *colours, int count);
float letter_width(const struct canvas *canvas, enum type_size size, char code);
/* ASCII, with `at` at the top. Returns its width. */
FORMATS(4) float draw_text(struct canvas *canvas, pair at, struct pen pen, const char *format, ...);

/* ---- shapes.c ---- */

rgba faded(rgba colour, float opacity);
rgba mixed(rgba from, rgba to, float amount);
/* From 0 to 1, and always the same for the same arguments. */
float noise(uint64_t seed, int index);

void draw_polygon(struct canvas *canvas, const pair *corners, int count, rgba colour);
void draw_box(struct canvas *canvas, struct box box, rgba colour);
void draw_gradient(struct canvas *canvas, struct box box, rgba top, rgba bottom);
void draw_oval(struct canvas *canvas, pair centre, pair radii, rgba middle, rgba edge);
/* With round ends, each of its own radius. */
void draw_stroke(struct canvas *canvas, pair from, pair to, pair radii, rgba colour);
/* A bar that is filled to `share`, from 0 to 1. */
void draw_meter(struct canvas *canvas, struct box box, float share, rgba colour);

/* ---- screenshot.c ---- */

bool write_screenshot(struct canvas *canvas, const char *path, gas_error *error);

#endif
