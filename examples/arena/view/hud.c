/* Health bars, ability slots, the controls, and the intro's titles. */
#include "stage.h"

#include <math.h>
#include <stdio.h>

#define MIDDLE (WIDTH / 2.0F)

static const struct slot {
    const char *ability, *key, *button;
    rgba colour;
    bool has_charges;
} SLOTS[] = {{"Slash", "J", "X", WHITE, false},
             {"Bolt", "K", "Y", ICE, false},
             {"Dash", "L", "B", BLUE, true},
             {"Beam", "hold U", "hold RB", GOLD, false},
             {"Meteor", "hold I", "hold RT", FIRE, false}};

static float health_share(const struct game *game, gas_actor actor) {
    return attribute_of(game, actor, "Health") / attribute_of(game, actor, "MaxHealth");
}

static void draw_overhead_bars(const struct stage *stage) {
    const struct game *game = stage->game;
    EACH_ACTOR(actor, game->world) {
        if (!has(game, actor, KIND) || has(game, actor, STATE_DEAD)) continue;
        draw_cast_bar(stage, actor);
        if (has(game, actor, KIND_HERO) || has(game, actor, KIND_BOSS)) continue;
        const pair top = project(stage, above(game, actor));
        draw_meter(stage->canvas, (struct box){top.x - 24, top.y, 48, 4}, health_share(game, actor),
                   is_foe(game, actor) ? RED : GREEN);
    }
}

static void draw_gauge(const struct stage *stage, struct box box, const char *name, float value,
                       float most, rgba colour) {
    const float y = box.y + box.height / 2 - 8;
    draw_meter(stage->canvas, box, value / most, mixed(colour, 0x000000FF, 0.2F));
    draw_text(stage->canvas, (pair){box.x + 6, y}, (struct pen){SMALL, WHITE, LEFT}, "%s", name);
    draw_text(stage->canvas, (pair){box.x + box.width - 6, y}, (struct pen){SMALL, WHITE, RIGHT},
              "%.0f / %.0f", ceilf(value), most);
}

static void draw_health(const struct stage *stage, struct box box, gas_actor actor,
                        const char *name, rgba colour) {
    draw_gauge(stage, box, name, attribute_of(stage->game, actor, "Health"),
               attribute_of(stage->game, actor, "MaxHealth"), colour);
}

/* gas_check_activation says why an ability would be refused, so the slot holds no rule of its own.
 */
static void draw_slot(const struct stage *stage, const struct slot *slot, struct box box,
                      const char *control) {
    gas_world *world = stage->game->world;
    const gas_actor hero = hero_of(stage->game);
    const gas_ability_spec spec = spec_of(stage->game, hero, slot->ability);
    const gas_ability ability = gas_find_ability(stage->game->defs, slot->ability, NULL);
    const gas_cooldown cooldown = gas_cooldown_of(world, hero, ability);
    gas_check check;
    gas_check_activation(world, spec, NULL, &check);
    const bool running = check.refusals & GAS_REFUSED_ALREADY_RUNNING;
    const bool ready = running || !(check.refusals & (GAS_REFUSED_COOLDOWN | GAS_REFUSED_COST));

    const float middle = box.x + box.width / 2;
    const rgba colour = ready ? slot->colour : 0x727A96FF;
    draw_box(stage->canvas, box, running ? mixed(PANEL, colour, 0.35F) : 0x1C2136F0);
    draw_text(stage->canvas, (pair){middle, box.y + 5}, (struct pen){MEDIUM, colour, CENTRE}, "%s",
              gas_title_of(stage->game->defs, ability.id));
    char status[32] = "";
    float waiting = cooldown.left > 0 ? (float)cooldown.left / (float)cooldown.duration : 0;
    if (slot->has_charges) {
        const gas_charges charges = gas_charges_of(world, hero, ability);
        (void)snprintf(status, sizeof status, "x%u", (unsigned)charges.left);
        if (charges.next) waiting = (float)charges.next / (float)charges.recharge;
    } else if (cooldown.left > 0) {
        (void)snprintf(status, sizeof status, "%.1f", gas_to_seconds(cooldown.left));
    } else if (check.short_of.id) {
        (void)snprintf(status, sizeof status, "mana");
    }
    draw_text(stage->canvas, (pair){box.x + 8, box.y + 29}, (struct pen){SMALL, WHITE, LEFT}, "%s",
              control);
    draw_text(stage->canvas, (pair){box.x + box.width - 8, box.y + 29},
              (struct pen){SMALL, GREY, RIGHT}, "%s", status);
    draw_meter(stage->canvas, (struct box){box.x + 2, box.y + box.height - 6, box.width - 4, 4},
               1 - waiting, colour);
}

static void draw_controls(const struct stage *stage, bool gamepad) {
    static const char *const HELP[][3] = {{"move", "A D", "Stick"},
                                          {"jump", "Space", "A"},
                                          {"rewind", "hold R", "hold LB"},
                                          {"save", "F5", "L3"},
                                          {"load", "F9", "R3"},
                                          {"inspect", "Tab", "Back"},
                                          {"autopilot", "B", "LT"},
                                          {"pause, tooltips", "Enter", "Start"}};
    draw_box(stage->canvas, (struct box){0, HEIGHT - 28, WIDTH, 28}, PANEL);
    pair at = {185, HEIGHT - 22};
    for (size_t i = 0; i < COUNT_OF(HELP); i++) {
        at.x += 7 + draw_text(stage->canvas, at, (struct pen){SMALL, GOLD, LEFT}, "%s",
                              HELP[i][gamepad ? 2 : 1]);
        at.x +=
            26 + draw_text(stage->canvas, at, (struct pen){SMALL, WHITE, LEFT}, "%s", HELP[i][0]);
    }
    for (size_t i = 0; i < COUNT_OF(SLOTS); i++)
        draw_slot(stage, &SLOTS[i],
                  (struct box){MIDDLE - 316 + 128 * (float)i, HEIGHT - 94, 120, 56},
                  gamepad ? SLOTS[i].button : SLOTS[i].key);
}

static void explain_slots(const struct stage *stage) {
    const gas_defs *defs = stage->game->defs;
    for (size_t i = 0; i < COUNT_OF(SLOTS); i++) {
        const gas_subject subject = {gas_find_ability(defs, SLOTS[i].ability, NULL),
                                     .owner = hero_of(stage->game)};
        const pair corner = {14 + (TOOLTIP_WIDTH + 8) * (float)i,
                             HEIGHT - 102 - tooltip_height(stage, &subject)};
        draw_tooltip(stage, &subject, corner, gas_title_of(defs, subject.ability.id),
                     SLOTS[i].colour);
    }
}

static float read_track(const struct game *game, gas_playback intro, const char *name) {
    const size_t track =
        gas_find_track(game->defs, gas_find_timeline(game->defs, "Intro", NULL), name, NULL);
    return (float)gas_read_track(game->world, intro, track).value;
}

static void draw_intro(const struct stage *stage, gas_playback intro, bool gamepad) {
    const float bar = 80 * read_track(stage->game, intro, "Bars");
    const float title = read_track(stage->game, intro, "Title");
    draw_box(stage->canvas, (struct box){0, 0, WIDTH, bar}, 0x000000FF);
    draw_box(stage->canvas, (struct box){0, HEIGHT - bar, WIDTH, bar}, 0x000000FF);
    draw_fan(stage->canvas, (pair[]){{0, 236}, {720, 236}, {720, 354}, {0, 354}},
             (rgba[]){faded(0x05050FFF, title), 0x05050F00, 0x05050F00, faded(0x05050FFF, title)},
             4);
    draw_text(stage->canvas, (pair){90, 250}, (struct pen){LARGE, faded(WHITE, title), LEFT},
              "THE WARDEN");
    draw_text(stage->canvas, (pair){94, 315}, (struct pen){MEDIUM, faded(GOLD, title), LEFT},
              "Jump his fire. Dash through his hammer.");
    draw_text(stage->canvas, (pair){WIDTH - 24, HEIGHT - bar + 32},
              (struct pen){SMALL, GREY, RIGHT}, "%s skips", gamepad ? "Start" : "Enter");
}

void draw_hud(const struct stage *stage, bool gamepad, bool paused) {
    const struct game *game = stage->game;
    const gas_playback intro = intro_of(game);
    if (intro.serial) {
        draw_intro(stage, intro, gamepad);
        return;
    }
    const gas_actor hero = hero_of(game),
                    boss = gas_actor_find(game->world, gas_key_named("Warden"));
    draw_overhead_bars(stage);
    draw_health(stage, (struct box){22, 22, 280, 22}, hero, "Health", GREEN);
    draw_gauge(stage, (struct box){22, 50, 280, 18}, "Mana", attribute_of(game, hero, "Mana"),
               attribute_of(game, hero, "MaxMana"), BLUE);
    draw_text(stage->canvas, (pair){MIDDLE, 18}, (struct pen){MEDIUM, WHITE, CENTRE}, "%s",
              level_variable(game, "objective").text);
    draw_buffs(stage, hero, (pair){22, 118}, paused);
    if (boss.id) {
        draw_health(stage, (struct box){MIDDLE - 250, 50, 500, 18}, boss, "The Warden", RED);
        const pair beside = {MIDDLE + 260, 50}, below = {MIDDLE + 146, 76};
        draw_buffs(stage, boss, paused ? beside : below, paused);
    }
    draw_controls(stage, gamepad);
    if (paused) explain_slots(stage);
}
