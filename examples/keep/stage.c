#include "stage.h"

#include <math.h>
#include <string.h>

static gas_actor actor_named(const gas_world *world, const char *name) {
    return gas_actor_find(world, gas_key_named(name));
}

static gas_vec3 raised(gas_vec3 point, float by) {
    return (gas_vec3){point.x, point.y + by, point.z};
}

static bool has(gas_world *world, gas_actor actor, const char *tag) {
    return gas_has_tag(world, actor, gas_find_tag(gas_world_defs(world), tag, NULL));
}

/* ---- The ground ---- */

static void draw_flagstones(canvas *picture) {
    enum { SIDE = 2, HALF_WIDTH = 8, NEAREST = -2, FURTHEST = 30 };
    const gas_vec3 all[] = {{-HALF_WIDTH, 0, NEAREST},
                            {HALF_WIDTH, 0, NEAREST},
                            {HALF_WIDTH, 0, FURTHEST},
                            {-HALF_WIDTH, 0, FURTHEST}};
    draw_ground(picture, all, 4, "#e6e1d3");
    for (int row = NEAREST; row < FURTHEST; row += SIDE) {
        for (int column = -HALF_WIDTH + (row + 2) % (2 * SIDE); column < HALF_WIDTH;
             column += 2 * SIDE) {
            const float x = (float)column;
            const float z = (float)row;
            const gas_vec3 stone[] = {
                {x, 0, z}, {x + SIDE, 0, z}, {x + SIDE, 0, z + SIDE}, {x, 0, z + SIDE}};
            draw_ground(picture, stone, 4, "#dcd6c5");
        }
    }
}

static float value_of(gas_world *world, gas_actor actor, const char *attribute) {
    return (float)gas_value(world, actor,
                            gas_find_attribute(gas_world_defs(world), attribute, NULL));
}

/* Each slice ends at the first wall. */
static void draw_sight(canvas *picture, gas_world *world, gas_actor guard) {
    enum { SLICES = 20 };
    const gas_placement place = gas_placement_of(world, guard);
    const bool is_alert = has(world, guard, "State.Alert");
    const float angle = GAS_DEGREES(value_of(world, guard, "SightAngle"));
    gas_vec3 last = place.position;
    for (int i = 0; i <= SLICES; i++) {
        const gas_quat turn =
            gas_quat_from_axis_angle((gas_vec3){0, 1, 0}, angle * ((float)i / SLICES - 0.5F));
        const gas_vec3 way = gas_quat_rotate(turn, gas_vec3_normalize(place.facing));
        gas_vec3 end =
            gas_vec3_add_scaled(place.position, way, value_of(world, guard, "SightRange"));
        gas_contact met[4];
        const size_t count = gas_sweep(world, place.position, end, 0, met, 4);
        if (count && count <= 4 && !met[count - 1].hit.actor.id) end = met[count - 1].hit.point;
        if (i)
            draw_ground(picture, (gas_vec3[]){place.position, last, end}, 3,
                        is_alert ? "#eec3b0" : "#f2e6a6");
        last = end;
    }
}

/* ---- Walls ---- */

/* The side that faces the camera, in strips, so that each is painted at its own depth. */
static void draw_wall(canvas *picture, const gas_wall *wall, float lift,
                      const char *const *colours) {
    const gas_vec3 along = gas_vec3_direction(wall->from, wall->to);
    gas_vec3 out = {along.z, 0, -along.x};
    if (gas_vec3_dot(out, gas_vec3_sub(picture->view.position, wall->from)) < 0)
        out = gas_vec3_scale(out, -1);
    const gas_vec3 face = raised(gas_vec3_add_scaled(wall->from, out, wall->thickness / 2), lift);
    const gas_vec3 start = gas_vec3_add_scaled(face, along, -wall->thickness / 2);
    const float length = gas_vec3_distance(wall->from, wall->to) + wall->thickness;
    const int strips = (int)ceilf(length / 1.5F);
    for (int i = 0; i < strips; i++) {
        const gas_vec3 from = gas_vec3_add_scaled(start, along, length * (float)i / (float)strips);
        const gas_vec3 to = gas_vec3_add_scaled(from, along, length / (float)strips);
        const gas_vec3 strip[] = {from, to, raised(to, wall->height), raised(from, wall->height)};
        draw_polygon(picture, strip, 4, colours[fabsf(along.x) > 0.5F]);
    }
}

static void draw_walls(canvas *picture, gas_world *world) {
    enum { MOST_WALLS = 16 };
    gas_wall walls[MOST_WALLS];
    const size_t count = gas_walls_of(world, (gas_actor){0}, walls, MOST_WALLS);
    for (size_t i = 0; i < count && i < MOST_WALLS; i++)
        draw_wall(picture, &walls[i], 0, (const char *[]){"#a9a79f", "#bdbab0"});

    const gas_vec3 at = gas_placement_of(world, actor_named(world, "Door")).position;
    const gas_wall door = {{at.x - 1.5F, 0, at.z}, {at.x + 1.5F, 0, at.z}, 0.2F, 3.5F};
    draw_wall(picture, &door, at.y, (const char *[]){"#8a5f3c", "#8a5f3c"});
}

/* ---- Figures ---- */

typedef struct figure {
    const char *actor;
    const char *skeleton;
    const char *colours[2]; /* Of its left limbs, and of the rest. */
} figure;

/* A rod from a joint, along that joint's own axes. */
static const struct {
    const char *joint;
    gas_vec3 from, to;
    float width;
} LIMBS[] = {{"Hips", {-0.06F, 0, 0}, {0.06F, 0, 0}, 0.22F},
             {"Chest", {0, 0, 0}, {0, 0.2F, 0}, 0.3F},
             {"Chest", {-0.18F, 0.3F, 0}, {0.18F, 0.3F, 0}, 0.13F},
             {"Head", {0, 0.09F, 0}, {0, 0.13F, 0.01F}, 0.2F},
             {"ArmL", .to = {0, -0.3F, 0}, 0.09F},
             {"ArmR", .to = {0, -0.3F, 0}, 0.09F},
             {"ForearmL", .to = {0, -0.3F, 0}, 0.08F},
             {"ForearmR", .to = {0, -0.3F, 0}, 0.08F},
             {"ThighL", .to = {0, -0.45F, 0}, 0.14F},
             {"ThighR", .to = {0, -0.45F, 0}, 0.14F},
             {"ShinL", .to = {0, -0.45F, 0}, 0.11F},
             {"ShinR", .to = {0, -0.45F, 0}, 0.11F},
             {"FootL", {0, -0.04F, -0.02F}, {0, -0.04F, 0.15F}, 0.08F},
             {"FootR", {0, -0.04F, -0.02F}, {0, -0.04F, 0.15F}, 0.08F}};

static void draw_figure(canvas *picture, gas_world *world, const figure *who) {
    const gas_actor actor = actor_named(world, who->actor);
    const gas_skeleton *skeleton = gas_defs_skeleton(gas_world_defs(world), who->skeleton, NULL);
    gas_pose *pose = actor.id ? gas_pose_create(skeleton, NULL) : NULL;
    if (!pose) return;
    gas_pose_actor(world, actor, pose);
    const gas_transform place = gas_actor_transform(world, actor);
    const gas_matrix to_world = gas_matrix_from_transform(place);
    for (size_t i = 0; i < sizeof LIMBS / sizeof *LIMBS; i++) {
        const char *name = LIMBS[i].joint;
        const gas_matrix model = gas_pose_joint_matrix(pose, gas_find_joint(skeleton, name, NULL));
        const gas_matrix joint = gas_matrix_multiply(&to_world, &model);
        draw_rod(picture, gas_matrix_point(&joint, LIMBS[i].from),
                 gas_matrix_point(&joint, LIMBS[i].to), LIMBS[i].width * place.scale.x,
                 who->colours[name[strlen(name) - 1] != 'L']);
    }
    gas_matrix muzzle;
    if (has(world, actor, "State.Armed") &&
        gas_actor_socket(world, actor, pose, "Muzzle", &muzzle) == GAS_OK) {
        const gas_matrix hand =
            gas_pose_joint_matrix(pose, gas_find_joint(skeleton, "HandR", NULL));
        draw_rod(picture,
                 gas_matrix_point(&to_world, gas_matrix_point(&hand, (gas_vec3){0, 0.04F, 0})),
                 gas_matrix_point(&to_world, gas_matrix_position(&muzzle)), 0.06F, "#222");
    }
    gas_pose_destroy(pose);
}

void draw_stage(canvas *picture, gas_world *world) {
    static const figure FIGURES[] = {{"Hero", "Body", {"#6f9bd1", "#35609c"}},
                                     {"Guard", "Body", {"#dd8a70", "#b04a30"}},
                                     {"Boss", "Body", {"#9a74b8", "#5d3583"}}};
    draw_flagstones(picture);
    draw_sight(picture, world, actor_named(world, "Guard"));
    draw_walls(picture, world);
    for (size_t i = 0; i < sizeof FIGURES / sizeof *FIGURES; i++)
        draw_figure(picture, world, &FIGURES[i]);
}
