/* A character runs and aims with a rifle, bashes a rival, draws a pistol, and shoots where the
 * rival's head was 100 ms ago. Its hands stay on the weapon.
 *
 *     rifleman [FOLDER [MODEL]]
 *
 * It writes rifleman.svg in the folder. MODEL is a glTF character to use in place of its own.
 */
#include "rifleman.h"

#include <gaskit/content.h>

#include <string.h>

/* A beat lasts 50 frames. The parameters ease toward its numbers, and its last frame is drawn. */
typedef struct beat {
    const char *caption;
    const char *ability;
    int frame; /* On which that is used. */
    float wishes[3];
    float rival_speed;
} beat;

static const beat BEATS[] = {{"idle", NULL, 0, {0, 0, 0}, 0},
                             {"walk", NULL, 0, {1.5F, 0, 0}, 0},
                             {"jog, aim up", NULL, 0, {4, 35, 10}, 0},
                             {"bash", "Bash", 34, {1.5F, 0, 0}, 0},
                             {"pistol linked", "DrawPistol", 20, {4, -15, 0}, 0},
                             {"fire", "Fire", 45, {2, 5, 0}, 4},
                             {"idle", NULL, 0, {0, 0, 0}, 0}};

enum { BEAT_COUNT = sizeof BEATS / sizeof *BEATS, BEAT_FRAMES = 50 };
enum { RECOIL, WOUND, HEADSHOT };
enum { LAG, MUZZLE_HEIGHT };

/* The server's side of a shot: the player aimed at what the screen showed a moment ago. */
static void shoot(gas_activation *act) {
    gas_target aim;
    gas_cast_hit now, then;
    gas_aim_of(act->world, act->actor, &aim);
    gas_cast_desc shot = {.from = gas_placement_of(act->world, act->actor).position,
                          .ignored = act->actor};
    shot.from.y += (float)gas_number(act, MUZZLE_HEIGHT);
    shot.to = gas_vec3_lerp(shot.from, aim.point, 2);
    gas_cast_shot(act->world, &shot, &now);
    shot.ago = gas_number_as_time(act, LAG);
    gas_cast_shot(act->world, &shot, &then);
    printf("        the shot hits '%s' now, and '%s' 100 ms ago\n", now.name, then.name);
    gas_set_targets(act, (gas_targets){&then.target, then.target.actor.id != 0});
    gas_apply_to_targets(act, gas_uses(act, strcmp(then.name, "Head") ? WOUND : HEADSHOT)->effect);
    gas_wait_montage(act, gas_uses(act, RECOIL)->montage, NULL, GAS_THEN_END);
}

static gas_world *make_world(body *made, const char *model) {
    gas_error error;
    made->defs = gas_defs_create(NULL, NULL);
    if (model)
        import_body(made, model);
    else
        make_body(made);
    add_aim_poses(made);
    gas_define_body(made->defs, &(gas_body_desc){.name = "Shoot", .activate = shoot});
    need(gas_load_content(made->defs, EXAMPLES_FOLDER "/rifleman/soldier.yaml", NULL, &error) ==
             GAS_OK,
         &error);
    return start_world(made->defs);
}

static void print_log(gas_world *world) {
    const gas_notices notices = gas_take_notices(world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        char line[200];
        gas_notice_text(world, notice, line, sizeof line);
        if ((GAS_ON(ANIMATION) | GAS_ON(MONTAGE) | GAS_ON(EXECUTED)) & gas_notice_bit(notice->kind))
            printf("%6.3f  %s\n", gas_to_seconds(notice->time), line);
    }
}

static void steer(gas_world *world, gas_actor hero, gas_actor rival, const beat *now, int frame) {
    static const char *const PARAMETERS[] = {"Speed", "Pitch", "Yaw"};
    for (size_t i = 0; i < 3; i++)
        gas_set_parameter(world, hero, PARAMETERS[i], now->wishes[i]);
    if (now->ability && frame == now->frame) {
        gas_transform head = gas_transform_identity();
        gas_past_hitbox(world, rival, GAS_SECONDS(0.1), 0, &head);
        gas_set_aim(world, hero,
                    &(gas_target){.kind = GAS_TARGET_LOCATION, .point = head.translation});
        gas_activate_spec(world, gas_grant(world, hero, ability_named(world, now->ability), NULL),
                          NULL, NULL);
    }
    /* The rival backs away and to one side. */
    const gas_vec3 away = {frame < 25 ? 0.0F : 1.0F, 0, frame < 25 ? 1.0F : 0.0F};
    gas_set_parameter(world, rival, "Speed", now->rival_speed);
    gas_set_position(
        world, rival,
        gas_vec3_add_scaled(gas_placement_of(world, rival).position, away, now->rival_speed / 60));
}

int main(int count, char **words) {
    static figure figures[BEAT_COUNT], unseen;
    static body made;
    double health[BEAT_COUNT];
    gas_world *world = make_world(&made, count > 2 ? words[2] : NULL);
    soldier hero = enlist(world, 1, (gas_vec3){0, 0, 0});
    soldier rival = enlist(world, 2, (gas_vec3){0, 0, 1.2F});

    for (size_t i = 0; i < BEAT_COUNT; i++) {
        figures[i].caption = BEATS[i].caption;
        for (int frame = 0; frame < BEAT_FRAMES; frame++) {
            steer(world, hero.actor, rival.actor, &BEATS[i], frame);
            gas_advance(world, GAS_SECOND / 60);
            pose_soldier(world, &made, &hero, &figures[i]);
            pose_soldier(world, &made, &rival, &unseen);
            print_log(world);
        }
        health[i] = value_of(world, rival.actor, "Health");
    }
    printf("The hands stray %.4f mm from the weapon.\n", hero.worst_gap * 1000);
    if (count > 1)
        expect(write_strip(words[1], &made, figures, BEAT_COUNT), "the strip is written");
    expect(hero.worst_gap < 0.001F, "each hand is within 1 mm of its socket on every frame");
    expect(health[2] - health[3] == 15, "the melee montage's notify deals damage");
    expect(gas_clip_set_weight(world, hero.actor, gas_find_clip_set(made.defs, "Pistol", NULL)) ==
               1,
           "the pistol's layers are linked");
    expect(health[4] - health[5] == 60, "the shot fired 100 ms in the past hits the head");

    gas_pose_destroy(hero.pose);
    gas_pose_destroy(rival.pose);
    free_body(&made);
    return finish(world, made.defs);
}
