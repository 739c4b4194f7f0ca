/* One actor's tags, attributes, effects, tasks and bones, as the listing calls give them. */
#include "stage.h"

#include "game/figure.h"

#include <stdio.h>

#define PANEL_X (WIDTH - 342.0F)
#define PANEL_TOP 12.0F
#define PANEL_FOOT (HEIGHT - 100.0F)
#define LINE 16.0F
#define BONE 0xFF4FD8FF

struct sheet {
    struct canvas *canvas;
    gas_world *world;
    const gas_defs *defs;
    gas_actor actor;
    float y;
};

/* In one of two columns, or for -1 across both. */
static void write_cell(struct sheet *sheet, int column, rgba colour, const char *name,
                       const char *value) {
    const float left = PANEL_X + (column == 1 ? 172.0F : 12.0F);
    const float right = PANEL_X + (column == 0 ? 158.0F : 318.0F);
    if (column != 1) sheet->y += LINE;
    if (!sheet->canvas || sheet->y + LINE > PANEL_FOOT) return;
    draw_text(sheet->canvas, (pair){left, sheet->y}, (struct pen){SMALL, colour, LEFT}, "%s", name);
    draw_text(sheet->canvas, (pair){right, sheet->y},
              (struct pen){SMALL, colour == WHITE ? GREY : colour, RIGHT}, "%s", value);
}

static void write_heading(struct sheet *sheet, const char *heading) {
    sheet->y += 6;
    write_cell(sheet, -1, GOLD, heading, "");
}

static void list_attributes(struct sheet *sheet) {
    write_heading(sheet, "ATTRIBUTES");
    gas_attribute attribute;
    for (size_t i = 0; (attribute = gas_attribute_at(sheet->world, sheet->actor, i)).id; i++) {
        const double value = gas_value(sheet->world, sheet->actor, attribute);
        const double base = gas_base(sheet->world, sheet->actor, attribute);
        const rgba changed = value > base ? GREEN : RED;
        char text[32];
        (void)snprintf(text, sizeof text, value < 10 ? "%.2g" : "%.0f", value);
        write_cell(sheet, (int)(i % 2), value == base ? WHITE : changed,
                   gas_attribute_name(sheet->defs, attribute), text);
    }
}

static void list_tags(struct sheet *sheet) {
    write_heading(sheet, "TAGS");
    gas_tag_container tags = {0};
    gas_actor_tags(sheet->world, sheet->actor, &tags);
    for (size_t i = 0; i < gas_tags_count(&tags); i++)
        write_cell(sheet, (int)(i % 2), WHITE,
                   gas_tag_name(gas_defs_tags(sheet->defs), gas_tags_at(&tags, i)), "");
    gas_tags_free(&tags);
}

static void list_effects(struct sheet *sheet) {
    write_heading(sheet, "EFFECTS");
    gas_active_effect effect = {{0}, 0};
    while ((effect = gas_next_effect(sheet->world, sheet->actor, NULL, effect)).serial) {
        gas_effect_info info;
        gas_read_effect(sheet->world, effect, &info);
        char stacks[16] = "", time[32] = "", text[64];
        if (info.stacks > 1) (void)snprintf(stacks, sizeof stacks, "x%u  ", (unsigned)info.stacks);
        if (info.time_left != GAS_FOREVER)
            (void)snprintf(time, sizeof time, "%.1f s", gas_to_seconds(info.time_left));
        (void)snprintf(text, sizeof text, "%s%s", stacks, info.inhibited ? "inhibited" : time);
        write_cell(sheet, -1, info.inhibited ? GREY : WHITE, gas_name(sheet->defs, info.effect.id),
                   text);
    }
}

static void list_tasks(struct sheet *sheet) {
    write_heading(sheet, "ABILITIES AND THEIR TASKS");
    gas_task task = {{0}, 0};
    while ((task = gas_next_task(sheet->world, sheet->actor, task)).serial) {
        gas_task_info info;
        gas_run_info run;
        gas_read_task(sheet->world, task, &info);
        gas_read_run(sheet->world, info.run, &run);
        const gas_time wait = info.wakes_in != GAS_FOREVER ? info.wakes_in : info.times_out_in;
        char text[96];
        const char *kind = gas_name(sheet->defs, info.kind.id);
        if (wait == GAS_FOREVER)
            (void)snprintf(text, sizeof text, "%s", kind);
        else
            (void)snprintf(text, sizeof text, "%s, %.2f s", kind, gas_to_seconds(wait));
        write_cell(sheet, -1, WHITE, gas_name(sheet->defs, run.ability.id), text);
    }
}

static void list_motion(struct sheet *sheet) {
    write_heading(sheet, "MOTION");
    gas_patrol_info patrol;
    gas_read_patrol(sheet->world, sheet->actor, &patrol);
    if (patrol.patrol.id)
        write_cell(sheet, -1, patrol.paused ? GREY : WHITE, gas_name(sheet->defs, patrol.patrol.id),
                   patrol.paused ? "patrol, paused" : "patrol");
    if (!gas_animator_of(sheet->world, sheet->actor).id) return;
    gas_animation_info animation;
    gas_read_animation(sheet->world, sheet->actor, &animation);
    write_cell(sheet, -1, WHITE, animation.state, "state");
    gas_active_montage montage = {{0}, 0};
    while ((montage = gas_next_montage(sheet->world, sheet->actor, montage)).serial) {
        gas_montage_info info;
        gas_read_montage(sheet->world, montage, &info);
        char text[32];
        (void)snprintf(text, sizeof text, "montage, at %.2f s", gas_to_seconds(info.position));
        write_cell(sheet, -1, WHITE, gas_name(sheet->defs, info.montage.id), text);
    }
}

/* Returns where it ends. With no canvas it only measures. */
static float write_sheet(struct canvas *canvas, const struct game *game, gas_actor actor) {
    struct sheet sheet = {canvas, game->world, game->defs, actor, PANEL_TOP + 14};
    list_attributes(&sheet);
    list_tags(&sheet);
    list_effects(&sheet);
    list_tasks(&sheet);
    list_motion(&sheet);
    return sheet.y + LINE;
}

static void draw_bones(const struct stage *stage, gas_actor actor) {
    if (!gas_animator_of(stage->game->world, actor).id) return;
    struct figure figure;
    pose_figure(stage->game, actor, &figure);
    for (int joint = CHEST; joint < JOINT_COUNT; joint++) {
        const int parent = gas_joint_parent(gas_pose_skeleton(stage->game->pose), joint);
        const gas_vec3 at = gas_matrix_position(&figure.joints[joint]);
        paint_rod(stage, gas_matrix_position(&figure.joints[parent]), at, (pair){0.018F, 0.008F},
                  BONE);
        paint_disc(stage, at, 0.028F, BONE);
    }
}

void draw_inspector(const struct stage *stage, gas_actor actor) {
    const struct game *game = stage->game;
    const struct look *look = look_of(game, actor);
    if (!look) return;
    draw_bones(stage, actor);
    const pair tip =
        project(stage, moved(position_of(game, actor), 0, 0.55F + size_of(game, actor)));
    draw_polygon(stage->canvas, (pair[]){tip, {tip.x - 9, tip.y - 13}, {tip.x + 9, tip.y - 13}}, 3,
                 GOLD);

    const float foot = gas_clampf(write_sheet(NULL, game, actor) + 10, 0, PANEL_FOOT);
    draw_box(stage->canvas, (struct box){PANEL_X, PANEL_TOP, 330, foot - PANEL_TOP}, 0x0D101CE8);
    write_sheet(stage->canvas, game, actor);
    draw_text(stage->canvas, (pair){PANEL_X + 12, PANEL_TOP + 8}, (struct pen){MEDIUM, WHITE, LEFT},
              "%s", look->name);
}
