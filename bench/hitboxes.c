/* A crowd that walks about a field: recording its hitboxes, hashing them, and shots in the past.
 * The model is a history of its own for each character, with each shot cast at every one of them.
 */
#include "bench.h"

#include <math.h>

enum { CHARACTERS = 1000, AREA_EACH = 16, HISTORY = 32, SHOTS = 64 };
static const float PACE = 4;
static const float RANGE = 100;

/* A joint, and its hitbox: a capsule along its Y axis or, with no length, a box. */
static const struct {
    const char *name, *parent;
    gas_vec3 offset;
    float length, radius;
} BONES[] = {{"Hips", NULL, {0, 0.95F, 0}, 0, 0.15F},
             {"Spine", "Hips", {0, 0.15F, 0}, 0.15F, 0.15F},
             {"Chest", "Spine", {0, 0.25F, 0}, 0, 0.17F},
             {"Head", "Chest", {0, 0.3F, 0}, 0.05F, 0.11F},
             {"ArmL", "Chest", {0.22F, 0.1F, 0}, -0.3F, 0.06F},
             {"ForearmL", "ArmL", {0, -0.3F, 0}, -0.27F, 0.05F},
             {"HandL", "ForearmL", {0, -0.3F, 0}, 0, 0.04F},
             {"ArmR", "Chest", {-0.22F, 0.1F, 0}, -0.3F, 0.06F},
             {"ForearmR", "ArmR", {0, -0.3F, 0}, -0.27F, 0.05F},
             {"HandR", "ForearmR", {0, -0.3F, 0}, 0, 0.04F},
             {"ThighL", "Hips", {0.1F, 0, 0}, -0.45F, 0.09F},
             {"ShinL", "ThighL", {0, -0.45F, 0}, -0.42F, 0.07F},
             {"FootL", "ShinL", {0, -0.45F, 0}, 0, 0.06F},
             {"ThighR", "Hips", {-0.1F, 0, 0}, -0.45F, 0.09F},
             {"ShinR", "ThighR", {0, -0.45F, 0}, -0.42F, 0.07F},
             {"FootR", "ShinR", {0, -0.45F, 0}, 0, 0.06F}};
enum { JOINTS = COUNT(BONES) };

typedef struct character {
    gas_actor actor;
    gas_transform place;
    gas_matrix joints[JOINTS];
    gas_hitbox_history *model;
} character;

typedef struct field {
    gas_defs *defs;
    gas_world *world;
    gas_hitbox_set set;
    gas_hitboxes *hitboxes; /* The model's. */
    gas_pose *pose;
    gas_time now;
    character crowd[CHARACTERS];
} field;

static float up_to(float most) {
    return most * (float)pick(1 << 24) / (1 << 24);
}

static void define(field *f) {
    gas_joint_desc joints[JOINTS];
    gas_hitbox_desc hitboxes[JOINTS];
    for (size_t i = 0; i < JOINTS; i++) {
        const float radius = BONES[i].radius;
        joints[i] =
            (gas_joint_desc){BONES[i].name, BONES[i].parent, .rest.translation = BONES[i].offset};
        hitboxes[i] = BONES[i].length != 0
                          ? (gas_hitbox_desc){BONES[i].name, GAS_HITBOX_CAPSULE, radius,
                                              .end = {0, BONES[i].length, 0}}
                          : (gas_hitbox_desc){BONES[i].name, GAS_HITBOX_BOX,
                                              .half_size = {radius, radius, radius}};
    }
    const gas_hitbox_set_desc set = {"Standing", .hitboxes = GAS_ARRAY(hitboxes)};
    f->defs = gas_defs_create(NULL, NULL);
    gas_define_skeleton(f->defs, &(gas_skeleton_desc){"Body", .joints = GAS_ARRAY(joints)});
    gas_define_hitbox_set(f->defs, &set);
    require(gas_defs_freeze(f->defs) == GAS_OK, gas_defs_error(f->defs)->message);

    const gas_skeleton *skeleton = gas_defs_skeleton(f->defs, "Body", NULL);
    f->set = gas_find_hitbox_set(f->defs, "Standing", NULL);
    f->hitboxes = gas_hitboxes_create(skeleton, &(gas_hitboxes_desc){.sets = {&set, 1, 0}}, NULL);
    f->pose = gas_pose_create(skeleton, NULL);
}

static void gather(field *f) {
    const float side = sqrtf(CHARACTERS * AREA_EACH);
    const size_t size = gas_hitbox_history_size(f->hitboxes);
    f->world = gas_world_create(f->defs, NULL, NULL);
    for (character *each = f->crowd; each < f->crowd + CHARACTERS; each++) {
        each->actor = gas_actor_create(f->world, 0);
        each->place = gas_transform_identity();
        each->place.translation.x = up_to(side);
        each->place.translation.z = up_to(side);
        each->place.rotation = gas_quat_from_axis_angle((gas_vec3){0, 1, 0}, up_to(2 * GAS_PIF));
        each->model = gas_hitbox_history_place(f->hitboxes, allocate(1, size), size, NULL);
    }
}

/* Each walks ahead, and all swing their joints alike. */
static void walk(field *f) {
    f->now += FRAME;
    gas_advance(f->world, FRAME);
    for (int joint = 0; joint < JOINTS; joint++) {
        const float swing = 0.3F * sinf(8 * (float)gas_to_seconds(f->now) + 2 * (float)joint);
        gas_transform local = gas_pose_get(f->pose, joint);
        local.rotation = gas_quat_from_axis_angle((gas_vec3){1, 0, 0}, swing);
        gas_pose_set(f->pose, joint, local, NULL);
    }
    for (character *each = f->crowd; each < f->crowd + CHARACTERS; each++) {
        each->place.translation = gas_transform_point(each->place, (gas_vec3){0, 0, PACE / HERTZ});
        const gas_matrix root = gas_matrix_from_transform(each->place);
        gas_pose_to_model(each->joints, JOINTS, f->pose, &root, NULL);
        gas_hitbox_record(each->model, f->hitboxes,
                          &(gas_hitbox_step){f->now, each->joints, .count = JOINTS}, NULL);
    }
}

/* These three give the nanoseconds that one took. */

static double record(const field *f) {
    size_t recorded = 0;
    const double start = nanoseconds();
    for (const character *each = f->crowd; each < f->crowd + CHARACTERS; each++)
        recorded += gas_record_hitboxes(f->world, each->actor, f->set, each->joints, JOINTS,
                                        false) == GAS_OK;
    const double taken = nanoseconds() - start;
    require(recorded == CHARACTERS, "record_hitboxes");
    return taken / CHARACTERS;
}

/* Of the world, when every history has a new frame. */
static double hash(const field *f) {
    const uint64_t before = gas_world_hash(f->world);
    record(f);
    const double start = nanoseconds();
    const uint64_t after = gas_world_hash(f->world);
    const double taken = nanoseconds() - start;
    require(after != before, "hash_histories");
    return taken;
}

static bool agrees_with_model(const field *f, const gas_cast_desc *desc, const gas_cast_hit *hit) {
    const gas_shot shot = {f->now - desc->ago, desc->from, desc->to, 0};
    gas_cast_hit nearest = {.distance = 0};
    for (const character *each = f->crowd; each < f->crowd + CHARACTERS; each++) {
        gas_hitbox_hit own;
        gas_hitbox_cast(each->model, f->hitboxes, &shot, &own, NULL);
        if (own.hit && each->actor.id != desc->ignored.id &&
            (!nearest.target.actor.id || own.distance < nearest.distance))
            nearest = (gas_cast_hit){{each->actor, .part = (uint32_t)own.joint},
                                     .distance = own.distance};
    }
    return hit->target.actor.id == nearest.target.actor.id &&
           hit->target.part == nearest.target.part && hit->distance == nearest.distance;
}

/* Each is fired from a character's chest, in any level direction, up to 200 ms in the past. */
static double shoot(const field *f) {
    gas_cast_desc shots[SHOTS];
    gas_cast_hit hits[SHOTS];
    for (size_t i = 0; i < SHOTS; i++) {
        const character *shooter = &f->crowd[pick(CHARACTERS)];
        const float angle = up_to(2 * GAS_PIF);
        const gas_vec3 from = gas_vec3_add(shooter->place.translation, (gas_vec3){0, 1.4F, 0});
        const gas_vec3 way = {RANGE * cosf(angle), -up_to(1), RANGE * sinf(angle)};
        shots[i] = (gas_cast_desc){pick(200) * GAS_MILLISECOND, from, gas_vec3_add(from, way),
                                   .ignored = shooter->actor};
    }
    const double start = nanoseconds();
    for (size_t i = 0; i < SHOTS; i++)
        gas_cast_shot(f->world, &shots[i], &hits[i]);
    const double taken = nanoseconds() - start;

    size_t struck = 0;
    for (size_t i = 0; i < SHOTS; i++) {
        require(agrees_with_model(f, &shots[i], &hits[i]), "shot_1k");
        struck += hits[i].target.actor.id != 0;
    }
    require(struck > SHOTS / 4, "shot_1k");
    return taken / SHOTS;
}

void bench_hitboxes(void) {
    if (!wanted("record_hitboxes") && !wanted("shot_1k") && !wanted("hash_histories")) return;
    field *f = allocate(1, sizeof *f);
    double records[BATCHES], shots[BATCHES], hashes[BATCHES];
    define(f);
    gather(f);
    for (size_t frame = 0; frame < HISTORY + BATCHES; frame++) {
        const size_t batch = frame < HISTORY ? 0 : frame - HISTORY;
        walk(f);
        records[batch] = record(f);
        if (frame >= HISTORY) shots[batch] = shoot(f);
    }
    for (size_t batch = 0; wanted("hash_histories") && batch < BATCHES; batch++) {
        walk(f);
        hashes[batch] = hash(f);
    }
    if (wanted("record_hitboxes")) report("record_hitboxes", NULL, median_of(records), "ns");
    if (wanted("shot_1k")) report("shot_1k", NULL, median_of(shots), "ns");
    if (wanted("hash_histories")) report("hash_histories", NULL, median_of(hashes) / 1000, "us");

    for (size_t i = 0; i < CHARACTERS; i++)
        free(f->crowd[i].model);
    gas_pose_destroy(f->pose);
    gas_hitboxes_destroy(f->hitboxes);
    gas_world_destroy(f->world);
    gas_defs_destroy(f->defs);
    free(f);
}
