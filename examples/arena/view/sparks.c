#include "sparks.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* ---- From notices to sparks ---- */

static struct spark *add(struct sparks *sparks, const gas_notice *cause, enum spark_kind kind,
                         rgba colour) {
    struct spark *spark = &sparks->items[sparks->next++ % MOST_SPARKS];
    *spark = (struct spark){kind, cause->time, cause->key, .colour = colour, .size = 1};
    if (gas_actor_exists(sparks->game->world, cause->actor)) {
        spark->place = position_of(sparks->game, cause->actor);
        if (kind == LABEL) spark->place.y += 0.5F + size_of(sparks->game, cause->actor);
    }
    return spark;
}

static void add_word(struct sparks *sparks, const gas_notice *cause, struct pen pen,
                     const char *word) {
    struct spark *label = add(sparks, cause, LABEL, pen.colour);
    label->lettering = pen.size;
    (void)snprintf(label->text, sizeof label->text, "%s", word);
}

static bool is_tag(const struct sparks *sparks, const gas_notice *notice, const char *name) {
    return notice->tag.id == gas_find_tag(sparks->game->defs, name, NULL).id;
}

/* The router gives it every cue under Cue.Hit. */
static bool on_hit(const gas_notice *cue, void *user) {
    static const struct {
        const char *cue;
        rgba colour;
        float size;
    } STYLES[] = {{"Cue.Hit.Steel", WHITE, 1},  {"Cue.Hit.Heavy", GOLD, 1.8F},
                  {"Cue.Hit.Frost", ICE, 1.1F}, {"Cue.Hit.Light", GOLD, 0.5F},
                  {"Cue.Hit.Curse", VIOLET, 1}, {"Cue.Hit.Fire", FIRE, 1.6F}};
    for (size_t i = 0; i < COUNT_OF(STYLES); i++)
        if (is_tag(user, cue, STYLES[i].cue))
            add(user, cue, BURST, STYLES[i].colour)->size = STYLES[i].size;
    return false;
}

static bool on_stomp(const gas_notice *cue, void *user) {
    add(user, cue, QUAKE, 0xD9C3A8FF)->size = 5;
    return false;
}

static bool on_alarm(const gas_notice *cue, void *user) {
    add_word(user, cue, (struct pen){LARGE, GOLD, CENTRE}, "!");
    return false;
}

static bool on_dodge(const gas_notice *cue, void *user) {
    add_word(user, cue, (struct pen){MEDIUM, ICE, CENTRE}, "Dodged");
    return false;
}

static void hear_event(struct sparks *sparks, const gas_notice *event) {
    const struct game *game = sparks->game;
    if (!gas_actor_exists(game->world, event->actor)) return;
    if (is_tag(sparks, event, "Event.Critical")) sparks->critical = true;
    if (is_tag(sparks, event, "Event.Hit")) {
        const rgba colour = is_foe(game, event->actor) ? WHITE : RED;
        struct spark *label = add(sparks, event, LABEL, sparks->critical ? GOLD : colour);
        (void)snprintf(label->text, sizeof label->text, "%.0f%s", event->amount,
                       sparks->critical ? "!" : "");
        label->lettering = event->amount < 6 ? SMALL : MEDIUM;
        sparks->critical = false;
    }
    if (is_tag(sparks, event, "Event.Death") && has(game, event->actor, KIND_WISP))
        add(sparks, event, BURST, VIOLET)->size = 2.5F;
}

const char *logged_text(const struct game *game, const gas_notice *notice, char *buffer,
                        size_t size) {
    gas_notice_text(game->world, notice, buffer, size);
    const char *after_graph = strstr(buffer, ": ");
    return after_graph ? after_graph + 2 : buffer;
}

static void hear(struct sparks *sparks, const gas_notice *notice) {
    const struct game *game = sparks->game;
    gas_target aim;
    char line[200];
    if (notice->kind == GAS_NOTICE_EVENT) hear_event(sparks, notice);
    if (notice->kind == GAS_NOTICE_ABILITY_COMMITTED &&
        notice->ability.id == gas_find_ability(game->defs, "Meteor", NULL).id &&
        gas_aim_of(game->world, notice->actor, &aim))
        add(sparks, notice, METEOR, FIRE)->place = aim.point;
    if (notice->kind == GAS_NOTICE_LOGGED) {
        struct spark *caption = add(sparks, notice, CAPTION, GOLD);
        (void)snprintf(caption->text, sizeof caption->text, "%.63s",
                       logged_text(game, notice, line, sizeof line));
    }
}

void sparks_hear(struct sparks *sparks, gas_notices notices) {
    for (size_t i = 0; i < notices.count; i++)
        if (!gas_route_cue(sparks->router, gas_notice_at(notices, i)))
            hear(sparks, gas_notice_at(notices, i));
}

bool sparks_open(struct sparks *sparks, const struct game *game, gas_error *error) {
    *sparks = (struct sparks){game, .router = gas_cue_router_create(game->defs, error)};
    return sparks->router &&
           gas_cue_router_set(sparks->router, "Cue.Hit", on_hit, sparks, error) == GAS_OK &&
           gas_cue_router_set(sparks->router, "Cue.Stomp", on_stomp, sparks, error) == GAS_OK &&
           gas_cue_router_set(sparks->router, "Cue.Dodge", on_dodge, sparks, error) == GAS_OK &&
           gas_cue_router_set(sparks->router, "Cue.Alarm", on_alarm, sparks, error) == GAS_OK;
}

void sparks_close(struct sparks *sparks) {
    gas_cue_router_destroy(sparks->router);
}

void sparks_forget_after(struct sparks *sparks, gas_time time) {
    for (size_t i = 0; i < MOST_SPARKS; i++)
        if (sparks->items[i].born >= time) sparks->items[i].kind = NO_SPARK;
}

/* ---- Drawing. `age` is from 0 to 1. ---- */

static void draw_burst(const struct stage *stage, const struct spark *spark, float size,
                       float age) {
    const float spread = size * (1 - (1 - age) * (1 - age));
    paint_glow(stage, spark->place, size * 0.8F, faded(spark->colour, 0.8F - 2 * age));
    for (int i = 0; i < 12; i++) {
        const float angle = 2 * GAS_PIF * noise(spark->seed, i);
        const float far = spread * (0.5F + 0.8F * noise(spark->seed, i + 12));
        const gas_vec3 tip =
            moved(spark->place, far * cosf(angle), far * sinf(angle) - age * age / 2);
        paint_rod(stage, tip, gas_vec3_lerp(spark->place, tip, 0.5F + age / 2),
                  (pair){0.04F * sqrtf(size) * (1 - age), 0}, spark->colour);
    }
}

static void draw_quake(const struct stage *stage, const struct spark *spark, float age) {
    const float spread = spark->size * sqrtf(age);
    paint_pool(stage, spark->place, spread, faded(spark->colour, 0),
               faded(spark->colour, 0.7F - age));
    for (int i = 0; i < 14; i++) {
        const float x = spark->place.x + spread * (2 * noise(spark->seed, i) - 1);
        const gas_vec3 puff = {x, ground_at(x) + 0.2F + age * noise(spark->seed, i + 14), 0};
        paint_glow(stage, puff, 0.4F + 0.7F * age, faded(spark->colour, 0.6F * (1 - age)));
    }
}

static void draw_meteor(const struct stage *stage, const struct spark *spark, float age) {
    const gas_vec3 sky = moved(spark->place, -3, 11);
    paint_rod(stage, spark->place, sky, (pair){0.8F * (1 - age), 0.1F}, faded(FIRE, 0.7F - age));
    paint_rod(stage, spark->place, sky, (pair){0.3F * (1 - age), 0}, faded(WHITE, 1 - 2 * age));
    paint_glow(stage, spark->place, 2 + 2 * age, faded(GOLD, 1 - age));
    draw_burst(stage, spark, 3.2F, age);
}

static void draw_label(const struct stage *stage, const struct spark *spark, float age) {
    const bool loud = spark->lettering == LARGE;
    const float drift = loud ? 0 : (noise(spark->seed, 0) - 0.5F) * (1.5F + age);
    const float rise = 0.5F + sqrtf(age) * (loud ? 0.7F : 0.3F + noise(spark->seed, 1));
    const struct pen pen = {spark->lettering, faded(spark->colour, 3 * (1 - age)), CENTRE};
    draw_text(stage->canvas, project(stage, moved(spark->place, drift, rise)), pen, "%s",
              spark->text);
}

static void draw_caption(const struct stage *stage, const struct spark *spark, int line,
                         float age) {
    const pair at = {WIDTH / 2.0F, 112 + 30 * (float)line};
    const float opacity = 5 * (1 - age);
    draw_box(stage->canvas, (struct box){at.x - 160, at.y - 3, 320, 28},
             faded(0x0D101CA0, opacity));
    draw_text(stage->canvas, at, (struct pen){MEDIUM, faded(spark->colour, opacity), CENTRE}, "%s",
              spark->text);
}

void draw_sparks(const struct stage *stage, const struct sparks *sparks) {
    static const float SECONDS[] = {[NO_SPARK] = 1,  [BURST] = 0.35F, [QUAKE] = 0.7F,
                                    [METEOR] = 0.6F, [LABEL] = 0.8F,  [CAPTION] = 3};
    int captions = 0;
    for (size_t i = 0; i < MOST_SPARKS; i++) {
        const struct spark *spark = &sparks->items[(sparks->next + i) % MOST_SPARKS];
        const float age =
            (float)gas_to_seconds(gas_now(stage->game->world) - spark->born) / SECONDS[spark->kind];
        if (age >= 1) continue;
        if (spark->kind == BURST) draw_burst(stage, spark, spark->size, age);
        if (spark->kind == QUAKE) draw_quake(stage, spark, age);
        if (spark->kind == METEOR) draw_meteor(stage, spark, age);
        if (spark->kind == LABEL) draw_label(stage, spark, age);
        if (spark->kind == CAPTION) draw_caption(stage, spark, captions++, age);
    }
}
