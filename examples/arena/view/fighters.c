/* The fighters' bodies and weapons, hung on their skeletons. */
#include "stage.h"

#include "game/figure.h"

#include <math.h>

#define STEEL 0xDDE4F0FF
#define WOOD 0x8A5E3CFF
#define SHADE 0x14142AFF

enum { HERO, MAGE, GUARD, WISP, BOSS, KINDS };

static const struct look LOOKS[KINDS] = {
    [HERO] = {KIND_HERO, "Hero", 0xD5DEEEFF, 0x2F7FE0FF, GOLD, 1},
    [MAGE] = {KIND_MAGE, "Mage", 0x4FC9A4FF, 0x1F7A6EFF, ICE, 0.9F},
    [GUARD] = {KIND_GUARD, "Guard", 0xD2604FFF, 0x8E2A3EFF, 0xFFD9A0FF, 1.05F},
    [WISP] = {KIND_WISP, "Wisp", VIOLET, 0x6B3AA8FF, WHITE, 1},
    [BOSS] = {KIND_BOSS, "Warden", 0x8C84A8FF, 0xA3263CFF, FIRE, 1.3F}};

struct puppet {
    const struct stage *stage;
    struct look look;
    ptrdiff_t kind;
    struct figure figure;
    float size, facing;
};

const struct look *look_of(const struct game *game, gas_actor actor) {
    for (size_t i = 0; i < KINDS; i++)
        if (has(game, actor, LOOKS[i].tag)) return &LOOKS[i];
    return NULL;
}

/* A place in a joint's own space. */
static gas_vec3 on(const struct puppet *puppet, int joint, float x, float y) {
    return gas_matrix_point(&puppet->figure.joints[joint], (gas_vec3){x, y, 0});
}

/* Outlined, to stand clear of the limb behind it. */
static void part(const struct puppet *puppet, gas_vec3 from, gas_vec3 to, pair radii, rgba colour) {
    const float scale = puppet->size * puppet->look.girth, line = 0.018F;
    radii = (pair){radii.x * scale, radii.y * scale};
    paint_rod(puppet->stage, from, to, (pair){radii.x + line, radii.y + line}, SHADE);
    paint_rod(puppet->stage, from, to, radii, colour);
}

/* A part that is fixed to one joint. */
static void piece(const struct puppet *puppet, int joint, pair from, pair to, pair radii,
                  rgba colour) {
    part(puppet, on(puppet, joint, from.x, from.y), on(puppet, joint, to.x, to.y), radii, colour);
}

static void draw_limb(const struct puppet *puppet, int first, float shade) {
    const bool leg = first >= BACK_THIGH;
    const float thick = leg ? 0.095F : 0.068F;
    const rgba armour = mixed(puppet->look.armour, SHADE, shade);
    const rgba leather = mixed(armour, SHADE, 0.45F);
    const gas_vec3 middle = on(puppet, first + 1, 0, 0), tip = on(puppet, first + 2, 0, 0);
    part(puppet, middle, tip, (pair){0.8F * thick, 0.6F * thick}, armour);
    part(puppet, on(puppet, first, 0, 0), middle, (pair){thick, 0.8F * thick},
         leg ? leather : armour);
    if (leg) {
        const float toe = 0.15F * puppet->facing;
        part(puppet, tip, moved(tip, toe * puppet->size, -0.02F), (pair){0.06F, 0.04F}, leather);
    } else {
        part(puppet, tip, tip, (pair){0.055F, 0.055F}, leather);
        piece(puppet, first, (pair){0, 0}, (pair){0, -0.06F}, (pair){0.1F, 0.085F}, armour);
    }
}

static void draw_cloak(const struct puppet *puppet) {
    for (int joint = CLOAK; joint < CLOAK_HEM; joint++) {
        const float down = (float)(joint - CLOAK);
        const float near = 0.06F + 0.055F * down, far = near + 0.055F;
        paint_face(puppet->stage,
                   (gas_vec3[]){on(puppet, joint, -0.04F, 0), on(puppet, joint, near, -near / 2),
                                on(puppet, joint + 1, far, -far / 2),
                                on(puppet, joint + 1, -0.04F, 0)},
                   4, mixed(puppet->look.cloak, SHADE, 0.07F * down));
    }
}

static void draw_head(const struct puppet *puppet) {
    const struct look *look = &puppet->look;
    if (puppet->kind == HERO)
        piece(puppet, HEAD, (pair){-0.04F, 0.17F}, (pair){-0.3F, 0.08F}, (pair){0.07F, 0.02F},
              look->trim);
    if (puppet->kind == BOSS) {
        piece(puppet, HEAD, (pair){-0.08F, 0.1F}, (pair){-0.2F, 0.38F}, (pair){0.045F, 0}, WHITE);
        piece(puppet, HEAD, (pair){0.08F, 0.1F}, (pair){0.2F, 0.38F}, (pair){0.045F, 0}, WHITE);
    }
    const float skull = 0.15F / look->girth;
    piece(puppet, HEAD, (pair){0, 0.02F}, (pair){0.02F, -0.02F}, (pair){skull, skull},
          puppet->kind == MAGE ? 0xF2C9A4FF : look->armour);
    if (puppet->kind == MAGE)
        piece(puppet, HEAD, (pair){0, 0.2F}, (pair){-0.16F, 0.5F}, (pair){0.13F, 0}, look->armour);
    if (puppet->kind == MAGE || puppet->kind == GUARD)
        piece(puppet, HEAD, (pair){-0.23F, 0.08F}, (pair){0.23F, 0.11F}, (pair){0.025F, 0.025F},
              look->cloak);
    const bool visor = puppet->kind != MAGE;
    piece(puppet, HEAD, (pair){visor ? 0.04F : 0.1F, 0}, (pair){visor ? 0.14F : 0.1F, 0},
          (pair){0.012F, 0.012F}, puppet->kind == BOSS ? look->trim : SHADE);
}

static void draw_weapon(const struct puppet *puppet) {
    static const struct {
        ptrdiff_t kind;
        pair from, to, radii;
        rgba colour;
    } PIECES[] = {{HERO, {0.1F, 0}, {1.1F, 0}, {0.045F, 0.02F}, STEEL},
                  {HERO, {-0.12F, 0}, {0.1F, 0}, {0.025F, 0.025F}, WOOD},
                  {HERO, {0.1F, -0.12F}, {0.1F, 0.12F}, {0.025F, 0.025F}, GOLD},
                  {MAGE, {-0.8F, 0}, {0.7F, 0}, {0.02F, 0.03F}, WOOD},
                  {MAGE, {0.76F, 0}, {0.9F, 0}, {0.08F, 0.02F}, ICE},
                  {GUARD, {-0.5F, 0}, {1.2F, 0}, {0.022F, 0.022F}, WOOD},
                  {GUARD, {1.2F, 0}, {1.55F, 0}, {0.055F, 0}, STEEL},
                  {BOSS, {-0.3F, 0}, {1.1F, 0}, {0.025F, 0.025F}, WOOD},
                  {BOSS, {1.05F, -0.17F}, {1.05F, 0.17F}, {0.14F, 0.14F}, 0x55506EFF},
                  {BOSS, {1.05F, -0.12F}, {1.05F, 0.12F}, {0.025F, 0.025F}, FIRE}};
    for (size_t i = 0; i < COUNT_OF(PIECES); i++)
        if (PIECES[i].kind == puppet->kind)
            piece(puppet, FRONT_HAND, PIECES[i].from, PIECES[i].to, PIECES[i].radii,
                  PIECES[i].colour);
}

/* The history of the hand's hitbox says where it has been. */
static void draw_trail(const struct puppet *puppet, gas_actor actor) {
    enum { SLICES = 10 };
    const struct stage *stage = puppet->stage;
    pair inner = {0}, outer = {0};
    for (int i = 0; i <= SLICES; i++) {
        gas_transform hand;
        if (!gas_past_hitbox(stage->game->world, actor, STEP * i / 2, 0, &hand).id) return;
        const float age = (float)i / SLICES;
        const pair hilt =
            project(stage, gas_transform_point(hand, (gas_vec3){0.5F + age / 2, 0, 0}));
        const pair tip = project(stage, gas_transform_point(hand, (gas_vec3){1.18F, 0, 0}));
        const rgba bright = faded(puppet->kind == HERO ? ICE : FIRE, 0.8F * (1 - age));
        if (i)
            draw_fan(stage->canvas, (pair[]){inner, outer, tip, hilt},
                     (rgba[]){faded(bright, 0.1F), bright, bright, faded(bright, 0.1F)}, 4);
        inner = hilt;
        outer = tip;
    }
}

static void draw_body(const struct puppet *puppet) {
    draw_cloak(puppet);
    draw_limb(puppet, BACK_ARM, 0.3F);
    draw_limb(puppet, BACK_THIGH, 0.3F);
    draw_limb(puppet, FRONT_THIGH, 0);
    const float waist = 0.125F * puppet->look.girth;
    paint_face(puppet->stage,
               (gas_vec3[]){on(puppet, HIPS, -waist, 0.12F), on(puppet, HIPS, waist, 0.12F),
                            on(puppet, HIPS, waist + 0.07F, -0.17F),
                            on(puppet, HIPS, 0.03F, -0.26F),
                            on(puppet, HIPS, -waist - 0.06F, -0.17F)},
               5, puppet->look.cloak);
    piece(puppet, CHEST, (pair){0, 0.08F}, (pair){0.01F, 0.26F}, (pair){0.12F, 0.16F},
          mixed(puppet->look.armour, SHADE, 0.12F));
    piece(puppet, CHEST, (pair){-0.12F, -0.01F}, (pair){0.12F, -0.01F}, (pair){0.025F, 0.025F},
          puppet->look.trim);
    draw_head(puppet);
    draw_weapon(puppet);
    draw_limb(puppet, FRONT_ARM, 0);
}

static void draw_wisp(const struct stage *stage, gas_actor actor, const struct look *look) {
    if (has(stage->game, actor, STATE_DEAD)) return;
    const gas_placement place = gas_placement_of(stage->game->world, actor);
    const gas_vec3 at = place.position;
    paint_glow(stage, at, 1.2F, faded(look->armour, 0.45F));
    const float flap = 0.3F * sinf(stage->seconds * 11 + at.x);
    for (int side = -1; side <= 1; side += 2) {
        const float out = (float)side;
        paint_face(stage,
                   (gas_vec3[]){at, moved(at, 0.45F * out, 0.35F + flap / 2),
                                moved(at, 0.9F * out, 0.15F + flap),
                                moved(at, 0.35F * out, -0.12F)},
                   4, look->cloak);
    }
    paint_rod(stage, at, gas_vec3_add_scaled(moved(at, 0, -0.35F), place.facing, -0.4F),
              (pair){0.27F, 0.02F}, look->armour);
    paint_disc(stage, at, 0.16F, look->trim);
    paint_disc(stage, at, 0.08F, has(stage->game, actor, STATE_ALERT) ? RED : SHADE);
}

static void draw_fighter(const struct stage *stage, gas_actor actor, const struct look *look) {
    const struct game *game = stage->game;
    struct puppet puppet = {stage, *look, look - LOOKS, .size = size_of(game, actor),
                            .facing = facing_of(game, actor)};
    if (puppet.kind == WISP) {
        draw_wisp(stage, actor, look);
        return;
    }
    const gas_montage flinch = gas_find_montage(game->defs, "Flinch", NULL);
    if (gas_stacks(game->world, actor, gas_find_effect(game->defs, "Chill", NULL)))
        puppet.look.armour = mixed(puppet.look.armour, ICE, 0.3F);
    if (gas_playing_montage(game->world, actor, flinch).serial && gas_hold_left(game->world, actor))
        puppet.look.armour = puppet.look.cloak = WHITE;
    if (has(game, actor, STATE_DEAD)) puppet.look.armour = mixed(look->armour, SHADE, 0.4F);
    pose_figure(game, actor, &puppet.figure);
    const bool has_struck = has(game, actor, STATE_BUSY) && !has(game, actor, STATE_WINDING_UP) &&
                            !has(game, actor, STATE_CASTING);
    if (has_struck && puppet.kind != GUARD) draw_trail(&puppet, actor);
    draw_body(&puppet);
}

/* The hero is drawn last, so as never to be hidden. */
void draw_fighters(const struct stage *stage) {
    for (int kind = KINDS - 1; kind >= 0; kind--) {
        EACH_ACTOR(actor, stage->game->world) {
            if (has(stage->game, actor, LOOKS[kind].tag)) draw_fighter(stage, actor, &LOOKS[kind]);
        }
    }
}
