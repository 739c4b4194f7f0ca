/* Drawing the world, as the camera sees it. Nothing here changes the game. */
#ifndef ARENA_STAGE_H
#define ARENA_STAGE_H

#include "canvas.h"

#include "game/game.h"

#define WHITE 0xF4F1EAFF
#define GREY 0x9AA3BDFF
#define GOLD 0xFFCB57FF
#define RED 0xF0524DFF
#define GREEN 0x6FDC8CFF
#define BLUE 0x58A6FFFF
#define ICE 0x9BE8FFFF
#define FIRE 0xFF8A33FF
#define VIOLET 0xCB7BFFFF
#define PANEL 0x0D101CD8

struct stage {
    struct canvas *canvas;
    const struct game *game;
    float seconds; /* Of the world, so that whatever flickers rewinds too. */
    gas_vec3 eye;
    float focal_length; /* In pixels. */
    float shift;        /* Pixels by which the whole scene is moved right. */
    float projection[16];
};

/* How a kind of fighter is shown. */
struct look {
    enum tag tag;
    const char *name;
    rgba armour, cloak, trim;
    float girth;
};

/* ---- stage.c. Lengths are metres. ---- */

struct stage set_stage(struct canvas *canvas, const struct game *game, const gas_view *view);
pair project(const struct stage *stage, gas_vec3 place);
/* The pixels that a length takes there. */
float pixels(const struct stage *stage, gas_vec3 place, float length);
gas_vec3 moved(gas_vec3 place, float right, float up);
/* Where its bars go, over its head. */
gas_vec3 above(const struct game *game, gas_actor actor);

void paint_face(const struct stage *stage, const gas_vec3 *corners, int count, rgba colour);
/* An upright rectangle, from its lower left corner. */
void paint_panel(const struct stage *stage, gas_vec3 corner, pair size, rgba top, rgba bottom);
void paint_disc(const struct stage *stage, gas_vec3 centre, float radius, rgba colour);
void paint_glow(const struct stage *stage, gas_vec3 centre, float radius, rgba colour);
void paint_rod(const struct stage *stage, gas_vec3 from, gas_vec3 to, pair radii, rgba colour);
/* A circle that lies on the ground below `centre`. */
void paint_pool(const struct stage *stage, gas_vec3 centre, float radius, rgba middle, rgba edge);

/* ---- A file each ---- */

void draw_scenery(const struct stage *stage);
/* The part of the gate that is nearer than the fighters. */
void draw_foreground(const struct stage *stage);

/* NULL for an actor that is no fighter. */
const struct look *look_of(const struct game *game, gas_actor actor);
void draw_fighters(const struct stage *stage);

void draw_ground_marks(const struct stage *stage);
void draw_spells(const struct stage *stage);

/* Above its head, unless it is casting nothing. */
void draw_cast_bar(const struct stage *stage, gas_actor actor);
/* A column of them, from its upper left corner. `explained` gives each its tooltip. */
void draw_buffs(const struct stage *stage, gas_actor actor, pair corner, bool explained);

#define TOOLTIP_WIDTH 244.0F
/* Its height is that of its text. */
float tooltip_height(const struct stage *stage, const gas_subject *subject);
void draw_tooltip(const struct stage *stage, const gas_subject *subject, pair corner,
                  const char *title, rgba colour);

/* While the game is paused, it has tooltips. */
void draw_hud(const struct stage *stage, bool gamepad, bool paused);
void draw_inspector(const struct stage *stage, gas_actor actor);

#endif
