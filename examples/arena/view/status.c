/* What a fighter is casting, and the buffs that it has. */
#include "stage.h"

#include <stdio.h>
#include <string.h>

enum { MOST_BUFFS = 8 };

void draw_cast_bar(const struct stage *stage, gas_actor actor) {
    const struct game *game = stage->game;
    const gas_query *spells =
        gas_condition_query(game->defs, gas_find_condition(game->defs, "Spell", NULL));
    const gas_cast cast = gas_cast_of(game->world, actor, spells);
    if (!cast.run.serial) return;
    const pair head = project(stage, above(game, actor));
    const float filled = (float)(cast.channel ? 1 - cast.progress : cast.progress);
    draw_meter(stage->canvas, (struct box){head.x - 45, head.y - 13, 90, 7}, filled,
               is_foe(game, actor) ? FIRE : GOLD);
    draw_text(stage->canvas, (pair){head.x, head.y - 32}, (struct pen){SMALL, WHITE, CENTRE}, "%s",
              gas_title_of(game->defs, cast.ability.id));
}

/* Gives the height that it takes. */
static float draw_buff(const struct stage *stage, gas_active_effect buff, pair corner,
                       bool explained) {
    gas_effect_info info;
    gas_read_effect(stage->game->world, buff, &info);
    char title[64];
    const char *name = gas_title_of(stage->game->defs, info.effect.id);
    if (info.stacks > 1)
        (void)snprintf(title, sizeof title, "%s x%u", name, (unsigned)info.stacks);
    else
        (void)snprintf(title, sizeof title, "%s", name);
    const char *kind = gas_display_data(stage->game->defs, info.effect.id, "kind");
    const rgba colour = kind && strcmp(kind, "debuff") == 0 ? RED : GREEN;
    if (explained) {
        const gas_subject subject = {.running = buff};
        draw_tooltip(stage, &subject, corner, title, colour);
        return tooltip_height(stage, &subject);
    }
    const float left =
        info.duration == GAS_FOREVER ? 1 : (float)info.time_left / (float)info.duration;
    const struct box box = {corner.x, corner.y, 104, 18};
    draw_meter(stage->canvas, box, left, mixed(colour, 0x000000FF, 0.45F));
    draw_text(stage->canvas, (pair){corner.x + 6, corner.y + 1}, (struct pen){SMALL, WHITE, LEFT},
              "%s", title);
    return box.height;
}

void draw_buffs(const struct stage *stage, gas_actor actor, pair corner, bool explained) {
    gas_active_effect buffs[MOST_BUFFS];
    const size_t count = gas_list_buffs(stage->game->world, actor, NULL, buffs, MOST_BUFFS);
    for (size_t i = 0; i < count && i < MOST_BUFFS; i++)
        corner.y += 6 + draw_buff(stage, buffs[i], corner, explained);
}
