/* What lasts: shots, beams, warnings, and the cues of lasting effects. All of it is read from the
 * world each frame, so it is right after a rewind or a load. */
#include "stage.h"

#include "game/figure.h"

#include <math.h>
#include <string.h>

enum { MOST_CUES = 16 };

/* One of an ability's `numbers`. */
static float number_of(const struct game *game, gas_actor actor, const char *ability,
                       const char *name) {
    const gas_number_query query = {actor, gas_find_ability(game->defs, ability, NULL),
                                    .name = name};
    return (float)gas_read_number(game->world, &query);
}

static void draw_meteor_mark(const struct stage *stage, gas_actor actor) {
    gas_target aim;
    if (!gas_aim_of(stage->game->world, actor, &aim)) return;
    const float radius = number_of(stage->game, actor, "Meteor", "radius");
    const float pulse = 0.7F + 0.2F * sinf(stage->seconds * 14);
    paint_pool(stage, aim.point, radius, faded(FIRE, 0.1F), faded(FIRE, pulse));
    const gas_vec3 foot = {aim.point.x - radius, ground_at(aim.point.x), aim.point.z};
    paint_panel(stage, foot, (pair){2 * radius, 6}, faded(FIRE, 0), faded(FIRE, 0.2F * pulse));
}

void draw_ground_marks(const struct stage *stage) {
    const struct game *game = stage->game;
    EACH_ACTOR(actor, game->world) {
        if (!has(game, actor, KIND) || has(game, actor, STATE_DEAD)) continue;
        const gas_vec3 feet = feet_of(game, actor);
        paint_pool(stage, feet, 0.8F * size_of(game, actor), 0x05050FA0, 0x05050F10);
        if (spec_of(game, actor, "Sanctuary").serial)
            paint_pool(stage, feet, number_of(game, actor, "Sanctuary", "radius"), faded(GREEN, 0),
                       faded(GREEN, 0.2F));
        if (has(game, actor, STATE_CASTING_METEOR)) draw_meteor_mark(stage, actor);
        if (has(game, actor, STATE_WINDING_UP) && is_foe(game, actor)) {
            const float half = attribute_of(game, actor, "Reach") / 2;
            paint_pool(stage, moved(feet, half * facing_of(game, actor), 0), half,
                       faded(RED, 0.25F), faded(RED, 0.8F));
        }
    }
}

/* Specks that rise through a body. */
static void draw_motes(const struct stage *stage, gas_actor actor, int count, float speed,
                       rgba colour) {
    const float size = size_of(stage->game, actor);
    for (int i = 0; i < count; i++) {
        const float rise = fmodf(stage->seconds * speed + noise(colour, i), 1);
        const gas_vec3 at = moved(feet_of(stage->game, actor), (noise(actor.id, i) - 0.5F) * size,
                                  (0.2F + 1.9F * rise) * size);
        paint_rod(stage, at, moved(at, 0, 0.16F * speed * (1 - rise)),
                  (pair){0.03F + 0.04F * speed * (1 - rise), 0.01F}, faded(colour, 1.2F - rise));
    }
}

static void draw_stars(const struct stage *stage, gas_actor actor) {
    const gas_vec3 crown =
        moved(feet_of(stage->game, actor), 0, 1.95F * size_of(stage->game, actor));
    for (int i = 0; i < 3; i++) {
        const float angle = stage->seconds * 8 + 2.1F * (float)i;
        paint_disc(stage, moved(crown, 0.35F * cosf(angle), 0.08F * sinf(angle)), 0.07F, GOLD);
    }
}

static void draw_streaks(const struct stage *stage, gas_actor actor) {
    const float behind = -facing_of(stage->game, actor);
    for (int i = 0; i < 5; i++) {
        const gas_vec3 at =
            moved(feet_of(stage->game, actor), 0.4F * behind, 0.2F + 0.27F * (float)i);
        paint_rod(stage, at, moved(at, behind * (1 + 1.5F * noise(6, i)), 0), (pair){0.04F, 0},
                  faded(ICE, 0.6F));
    }
}

static void draw_lasting_cues(const struct stage *stage, gas_actor actor) {
    gas_cue cues[MOST_CUES];
    const size_t count = gas_active_cues(stage->game->world, actor, cues, MOST_CUES);
    for (size_t i = 0; i < count && i < MOST_CUES; i++) {
        const char *cue = gas_tag_name(gas_defs_tags(stage->game->defs), cues[i].tag);
        if (strcmp(cue, "Cue.Burning") == 0) draw_motes(stage, actor, 8, 1.3F, FIRE);
        if (strcmp(cue, "Cue.Chilled") == 0) draw_motes(stage, actor, 6, 0.3F, ICE);
        if (strcmp(cue, "Cue.Mending") == 0) draw_motes(stage, actor, 3, 0.5F, GREEN);
        if (strcmp(cue, "Cue.Enraged") == 0) draw_motes(stage, actor, 16, 1.1F, RED);
        if (strcmp(cue, "Cue.Stunned") == 0) draw_stars(stage, actor);
        if (strcmp(cue, "Cue.Dashing") == 0) draw_streaks(stage, actor);
    }
}

static void draw_casting(const struct stage *stage, gas_actor actor) {
    struct figure figure;
    gas_target aim;
    pose_figure(stage->game, actor, &figure);
    const gas_vec3 hand = gas_matrix_position(&figure.joints[BACK_HAND]);
    const bool beam = has(stage->game, actor, STATE_CASTING_BEAM);
    paint_glow(stage, hand, 0.6F, beam ? GOLD : FIRE);
    if (!beam || !gas_aim_of(stage->game->world, actor, &aim)) return;
    const float range =
        number_of(stage->game, actor, "Beam", "length") * facing_of(stage->game, actor);
    const gas_vec3 end =
        aim.actor.id ? aim.point : moved(hand, room_for(stage->game, actor, range), 0);
    const float width = 0.05F + 0.015F * sinf(stage->seconds * 50);
    paint_rod(stage, hand, end, (pair){2 * width, 3.5F * width}, faded(GOLD, 0.35F));
    paint_rod(stage, hand, end, (pair){0.6F * width, width}, 0xFFF8E0FF);
    paint_glow(stage, end, 0.45F, faded(GOLD, 0.6F));
}

static void draw_shot(const struct stage *stage, gas_actor shot) {
    gas_motion motion;
    gas_motion_of(stage->game->world, shot, &motion);
    const gas_vec3 at = motion.position;
    if (!has(stage->game, shot, SHOT_WAVE)) {
        const rgba colour = has(stage->game, shot, SHOT_BOLT) ? ICE : VIOLET;
        paint_glow(stage, at, 0.7F, faded(colour, 0.6F));
        paint_rod(stage, at, gas_vec3_add_scaled(at, motion.velocity, -0.07F), (pair){0.15F, 0},
                  colour);
        paint_disc(stage, at, 0.1F, WHITE);
        return;
    }
    paint_glow(stage, at, 1.5F, faded(FIRE, 0.55F));
    for (int i = 5; i >= 0; i--) {
        const gas_vec3 root = moved(at, motion.velocity.x * -0.03F * (float)i, -0.15F);
        const float height =
            (1 - 0.14F * (float)i) * (0.85F + 0.15F * sinf(stage->seconds * 30 + (float)i));
        paint_rod(stage, root, moved(root, motion.velocity.x * -0.02F, height), (pair){0.16F, 0},
                  mixed(GOLD, RED, (float)i / 5));
    }
}

void draw_spells(const struct stage *stage) {
    EACH_ACTOR(actor, stage->game->world) {
        draw_lasting_cues(stage, actor);
        if (has(stage->game, actor, STATE_CASTING)) draw_casting(stage, actor);
        if (has(stage->game, actor, SHOT)) draw_shot(stage, actor);
    }
}
