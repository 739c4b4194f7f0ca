/* A character runs and aims with a rifle, and then draws a pistol. Its left hand stays on the grip.
 *
 *     rifleman [FOLDER [MODEL]]
 *
 * It writes rifleman.svg in the folder. MODEL is a glTF character to use in place of its own.
 */
#include "rifleman.h"

#include <math.h>

/* All that there is to a weapon. Another is one more row. */
static const weapon WEAPON_TABLE[WEAPONS] = {{"Rifle",
                                              "HoldRifle",
                                              {-0.12F, -0.14F, 0.38F},
                                              {-0.08F, -0.12F, 0.75F},
                                              {-0.15F, -0.08F, 0},
                                              {-0.04F, -0.08F, 1.3F}},
                                             {"Pistol",
                                              "HoldPistol",
                                              {-0.03F, 0, 0.82F},
                                              {0.02F, -0.06F, 0.78F},
                                              {-0.03F, 0.07F, 0.8F},
                                              {-0.03F, 0.07F, 1.1F}}};

/* A beat lasts 50 frames. The parameters ease toward its numbers, and its last frame is drawn. */
typedef struct beat {
    const char *caption;
    float wishes[3];
    int weapon;
    bool fires;
} beat;

static const beat BEATS[] = {
    {"idle", {0, 0, 0}, 0, false},          {"walk", {1.5F, 0, 0}, 0, false},
    {"jog, aim up", {4, 35, 10}, 0, false}, {"aim down, fire", {4, -20, -10}, 0, true},
    {"pistol linked", {4, 5, 0}, 1, false}, {"aim up, fire", {2, 20, 0}, 1, true},
    {"idle", {0, 0, 0}, 1, false}};

enum { BEAT_COUNT = sizeof BEATS / sizeof *BEATS, BEAT_FRAMES = 50 };

typedef struct soldier {
    body body;
    fitting fittings[WEAPONS];
    gas_animator *animator;
    gas_animation *animation;
    gas_pose *pose, *scratch[2];
    float worst_before, worst_after; /* From the left hand to the grip, without IK and with it. */
} soldier;

static void update(soldier *one, const beat *now, int frame) {
    for (int parameter = SPEED; parameter <= YAW; parameter++) {
        const float value = gas_animation_get(one->animator, one->animation, parameter);
        gas_animation_set(one->animator, one->animation, parameter,
                          gas_lerpf(value, now->wishes[parameter], 0.15F), NULL);
    }
    gas_animation_link(one->animator, one->animation, now->weapon, GAS_SECONDS(0.3), NULL);
    if (now->fires && frame == BEAT_FRAMES - 5)
        gas_play_montage(one->animator, one->animation, RECOIL, NULL, NULL);
    const gas_time until = gas_animation_now(one->animation) + GAS_SECOND / 60;
    gas_animation_event event;
    while (gas_animation_advance(one->animator, one->animation, until, &event, NULL))
        if (event.kind == GAS_ANIMATION_STATE || event.kind == GAS_ANIMATION_NOTIFY)
            printf("%6.3f  %s\n", gas_to_seconds(event.time), event.name);
}

/* While one weapon fades into another, so does its grip. */
static fitting current_fitting(const soldier *one) {
    fitting fit = one->fittings[0];
    float total = 0;
    for (int i = 0; i < WEAPONS; i++) {
        const float weight = gas_animation_link_weight(one->animation, i);
        const fitting *next = &one->fittings[i];
        if (weight == 0) continue;
        total += weight;
        fit = (fitting){gas_transform_lerp(fit.grip, next->grip, weight / total),
                        gas_vec3_lerp(fit.butt, next->butt, weight / total),
                        gas_vec3_lerp(fit.muzzle, next->muzzle, weight / total)};
    }
    return fit;
}

static float gap_to_grip(const soldier *one, const fitting *fit, figure *drawn) {
    gas_error error;
    need(gas_pose_to_model(drawn->joints, MOST_JOINTS, one->pose, NULL, &error) == GAS_OK, &error);
    const gas_matrix *right = &drawn->joints[one->body.right.tip];
    drawn->butt = gas_matrix_point(right, fit->butt);
    drawn->muzzle = gas_matrix_point(right, fit->muzzle);
    return gas_vec3_distance(gas_matrix_point(right, fit->grip.translation),
                             gas_matrix_position(&drawn->joints[one->body.left.tip]));
}

static void pose(soldier *one, figure *drawn) {
    gas_error error;
    const fitting fit = current_fitting(one);
    const gas_grip_desc grip = grip_for(&one->body, fit.grip);
    need(gas_animation_evaluate(one->pose, one->animator, one->animation, one->scratch, &error) ==
             GAS_OK,
         &error);
    one->worst_before = fmaxf(one->worst_before, gap_to_grip(one, &fit, drawn));
    need(gas_pose_grip(one->pose, &grip, 1, NULL, &error) == GAS_OK, &error);
    one->worst_after = fmaxf(one->worst_after, gap_to_grip(one, &fit, drawn));
}

static void equip(soldier *one) {
    gas_error error;
    find_arms(&one->body);
    add_aim_poses(&one->body);
    for (size_t i = 0; i < WEAPONS; i++)
        one->fittings[i] = add_hold_pose(&one->body, &WEAPON_TABLE[i]);
    one->animator = make_animator(&one->body, WEAPON_TABLE);
    const size_t size = gas_animation_size(one->animator);
    one->animation = malloc(size);
    one->pose = gas_pose_create(one->body.skeleton, &error);
    one->scratch[0] = gas_pose_create(one->body.skeleton, &error);
    one->scratch[1] = gas_pose_create(one->body.skeleton, &error);
    need(gas_animation_place(one->animator, one->animation, size, 0, &error), &error);
}

int main(int count, char **words) {
    static figure figures[BEAT_COUNT];
    static soldier one;
    if (count > 2)
        import_body(&one.body, words[2]);
    else
        make_body(&one.body);
    equip(&one);

    for (size_t i = 0; i < BEAT_COUNT; i++) {
        figures[i].caption = BEATS[i].caption;
        for (int frame = 0; frame < BEAT_FRAMES; frame++) {
            update(&one, &BEATS[i], frame);
            pose(&one, &figures[i]);
        }
    }
    printf("The left hand strays %.1f mm from the grip, and %.4f mm with IK.\n",
           one.worst_before * 1000, one.worst_after * 1000);
    if (count > 1)
        expect(write_strip(words[1], &one.body, figures, BEAT_COUNT), "the strip is written");
    expect(one.worst_after < 0.001F, "the left hand is within 1 mm of the grip on every frame");
    expect(gas_animation_link_weight(one.animation, 1) == 1, "the pistol's layers are linked");

    gas_pose_destroy(one.pose);
    gas_pose_destroy(one.scratch[0]);
    gas_pose_destroy(one.scratch[1]);
    free(one.animation);
    gas_animator_destroy(one.animator);
    free_body(&one.body);
    return 0;
}
