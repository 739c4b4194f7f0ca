/* A matched joint turns, in model space, as its source joint has turned from rest. So the two
 * skeletons' own axes, and any joints that only one of them has, do not matter. First, though, the
 * target's bones are swung to lie as the source's do at rest, which takes an A-pose to a T-pose.
 *
 * Bones keep their lengths. What a clip does translate, such as the hips, is scaled by the ratio of
 * the legs, so that a planted foot stays planted. */
#include "pose/retarget.h"

#include "pose/doubles.h"

typedef enum placing {
    KEEPS_PLACE,
    SHIFTS, /* As far as its source has been translated, times the size. */
    /* The source has it on a limb, and the target does not, as for a foot that is an IK control. */
    FOLLOWS
} placing;

/* One for each joint of the target. */
typedef struct match {
    int source;  /* Or GAS_NO_INDEX, and then the rest is unused. */
    int carrier; /* The matched joint at the other end of its bone, or GAS_NO_INDEX. */
    int child;   /* One that it carries... */
    size_t children;
    placing placing;
    gas_vec3 translation; /* Before any shift. For one that follows, in its carrier's space. */
    turn swing;           /* In model space, from its own rest to the source's. */
    turn offset;          /* Takes its axes to those of its source. */
} match;

/* A pose in model space. A joint's axes are its turn, after the mirror that its signs make. */
typedef struct figure {
    const gas_skeleton *skeleton;
    gas_matrix *matrices;
    turn *turns;
    vector *signs;
} figure;

struct gasi_retarget {
    figure target, source, source_rest;
    match *matches;
    int *targets; /* For each joint of the source, the first that it is matched to. */
    turn align;   /* From the source's model space to the target's. */
    double size;
};

/* ---- Figures ---- */

static bool make_figure(gasi_builder *builder, figure *made, const gas_skeleton *skeleton) {
    const size_t count = skeleton->joints.count;
    *made = (figure){skeleton, gasi_build_borrow(builder, count, sizeof(gas_matrix)),
                     gasi_build_borrow(builder, count, sizeof(turn)),
                     gasi_build_borrow(builder, count, sizeof(vector))};
    if (!made->matrices || !made->turns || !made->signs) return false;
    for (size_t joint = 0; joint < count; joint++) {
        const gas_vec3 scale = gasi_local_of(skeleton->rest, joint).scale;
        const vector signs = {scale.x < 0 ? -1 : 1, scale.y < 0 ? -1 : 1, scale.z < 0 ? -1 : 1};
        const int parent = skeleton->parents[joint];
        made->signs[joint] = parent < 0 ? signs : each_times(made->signs[parent], signs);
    }
    return true;
}

/* Its parent has been placed. */
static void place_joint(const figure *body, size_t joint, gas_transform local) {
    const int parent = body->skeleton->parents[joint];
    const gas_matrix matrix = gas_matrix_from_transform(local);
    body->matrices[joint] =
        parent < 0 ? matrix : gas_matrix_multiply(&body->matrices[parent], &matrix);
    if (!gas_matrix_is_finite(&body->matrices[joint])) body->matrices[joint] = matrix;
    turn own = widen_turn(local.rotation);
    if (parent >= 0) own = after(body->turns[parent], mirrored(own, body->signs[parent]));
    body->turns[joint] = unit_turn(own);
}

static void place_figure(const figure *body, const gasi_block *blocks) {
    for (size_t joint = 0; joint < body->skeleton->joints.count; joint++)
        place_joint(body, joint, gasi_local_of(blocks, joint));
}

static vector position_of(const figure *body, int joint) {
    return widen(gas_matrix_position(&body->matrices[joint]));
}

static double height_of(const figure *body, int joint) {
    return dot(position_of(body, joint), widen(body->skeleton->up));
}

static gas_vec3 bounded(vector v) {
    const double most = GAS_MAX_POSE_VALUE;
    return (gas_vec3){(float)clamp(v.x, -most, most), (float)clamp(v.y, -most, most),
                      (float)clamp(v.z, -most, most)};
}

/* A way in model space, in the space of a joint, or of the model. Zero if that has collapsed. */
static vector way_in(const figure *body, int joint, vector way) {
    gas_matrix inverse;
    if (joint < 0) return way;
    if (!gas_matrix_invert(&body->matrices[joint], &inverse)) return (vector){0, 0, 0};
    const gas_vec3 own = gas_matrix_vector(&inverse, bounded(way));
    return gas_vec3_is_finite(own) ? widen(own) : (vector){0, 0, 0};
}

static bool is_under(const gas_skeleton *skeleton, int joint, int ancestor) {
    while (joint > ancestor)
        joint = skeleton->parents[joint];
    return joint == ancestor;
}

/* ---- A pose ---- */

/* How far translation has taken a joint, relative to the nearest above it that is matched. With
 * none, all that moves it counts. */
static vector shift_of(const gasi_retarget *plan, const gasi_block *blocks, const match *of) {
    const figure *source = &plan->source;
    if (of->carrier < 0)
        return minus(position_of(source, of->source), position_of(&plan->source_rest, of->source));
    vector shift = {0, 0, 0};
    for (int joint = of->source; joint != plan->matches[of->carrier].source;) {
        const gas_vec3 own =
            gas_vec3_sub(gasi_local_of(blocks, (size_t)joint).translation,
                         gasi_local_of(source->skeleton->rest, (size_t)joint).translation);
        joint = source->skeleton->parents[joint];
        shift =
            plus(shift, widen(bounded(widen(gas_matrix_vector(&source->matrices[joint], own)))));
    }
    return shift;
}

static double ratio_of(float value, float rest) {
    return rest == 0 ? 1 : (double)value / rest;
}

/* Along each of its own axes, it is stretched as its source is that way. */
static gas_vec3 scale_of(const gasi_retarget *plan, const gasi_block *blocks, const match *of,
                         gas_vec3 own) {
    const gas_vec3 now = gasi_local_of(blocks, (size_t)of->source).scale;
    const gas_vec3 rest = gasi_local_of(plan->source.skeleton->rest, (size_t)of->source).scale;
    const vector by = {ratio_of(now.x, rest.x), ratio_of(now.y, rest.y), ratio_of(now.z, rest.z)};
    if (by.x == 1 && by.y == 1 && by.z == 1) return own;
    return bounded(
        (vector){own.x * length_of(each_times(by, turned(of->offset, (vector){1, 0, 0}))),
                 own.y * length_of(each_times(by, turned(of->offset, (vector){0, 1, 0}))),
                 own.z * length_of(each_times(by, turned(of->offset, (vector){0, 0, 1})))});
}

static gas_transform local_of(const gasi_retarget *plan, const gasi_block *source, size_t joint) {
    const figure *target = &plan->target;
    const match *own = &plan->matches[joint];
    const int parent = target->skeleton->parents[joint];
    gas_transform local = gasi_local_of(target->skeleton->rest, joint);
    if (own->source < 0) return local;

    turn rotation = after(plan->align, after(plan->source.turns[own->source], own->offset));
    if (parent >= 0)
        rotation = mirrored(after(undone(target->turns[parent]), rotation), target->signs[parent]);
    local.rotation = narrow_turn(rotation);
    local.scale = scale_of(plan, source, own, local.scale);
    if (own->placing == FOLLOWS) return local;
    vector shift = {0, 0, 0};
    if (own->placing == SHIFTS)
        shift = times(turned(plan->align, shift_of(plan, source, own)), plan->size);
    local.translation = bounded(plus(widen(own->translation), way_in(target, parent, shift)));
    return local;
}

/* Its carrier may come later in the skeleton, so this is done last. */
static void place_follower(const gasi_retarget *plan, gasi_block *blocks, size_t joint) {
    const figure *target = &plan->target;
    const match *own = &plan->matches[joint];
    const gas_vec3 wanted = gas_matrix_point(&target->matrices[own->carrier], own->translation);
    if (!gas_vec3_is_finite(wanted)) return;
    gas_transform local = gasi_local_of(blocks, joint);
    const vector way = minus(widen(wanted), position_of(target, (int)joint));
    local.translation = bounded(
        plus(widen(local.translation), way_in(target, target->skeleton->parents[joint], way)));
    gasi_set_local(blocks, joint, local);
    place_figure(target, blocks);
}

void gasi_retarget_pose(gasi_retarget *plan, gasi_block *target, const gasi_block *source) {
    place_figure(&plan->source, source);
    for (size_t joint = 0; joint < plan->target.skeleton->joints.count; joint++) {
        const gas_transform local = local_of(plan, source, joint);
        gasi_set_local(target, joint, local);
        place_joint(&plan->target, joint, local);
    }
    for (size_t i = 0; i < plan->source.skeleton->joints.count; i++) {
        const int joint = plan->targets[i];
        if (joint >= 0 && plan->matches[joint].placing == FOLLOWS)
            place_follower(plan, target, (size_t)joint);
    }
}

/* ---- Matching joints ---- */

static void pair(gasi_retarget *plan, int joint, int source) {
    plan->matches[joint].source = source;
    if (source >= 0 && (plan->targets[source] < 0 || joint < plan->targets[source]))
        plan->targets[source] = joint;
}

/* A joint that the map names, on either side, is not matched by its name as well. */
static bool match_names(gasi_builder *builder, gasi_retarget *plan, const gas_retarget_desc *desc) {
    const gasi_roster *own = &plan->target.skeleton->joints;
    const gasi_roster *theirs = &plan->source.skeleton->joints;
    bool *listed = gasi_build_borrow(builder, own->count, sizeof *listed);
    if (!listed) return false;
    for (size_t i = 0; i < theirs->count; i++)
        plan->targets[i] = GAS_NO_INDEX;
    for (size_t i = 0; i < desc->joints.count; i++) {
        const gas_joint_match *given = &desc->joints.items[i];
        int joint;
        int source = GAS_NO_INDEX;
        GASI_BUILD_AT(builder, *given);
        if (!gasi_roster_need(builder, own, given->joint, &joint) ||
            (given->source && !gasi_roster_need(builder, theirs, given->source, &source)))
            return false;
        if (listed[joint])
            return GASI_REFUSE(builder, GAS_ERROR_DUPLICATE, "joint '%s' is listed twice",
                               given->joint);
        listed[joint] = true;
        pair(plan, joint, source);
    }
    bool any = false;
    for (size_t joint = 0; joint < own->count; joint++) {
        const int namesake = gasi_roster_find(theirs, gasi_slice_of(own->names[joint]), NULL);
        const bool is_free = namesake >= 0 && plan->targets[namesake] < 0;
        if (!listed[joint]) pair(plan, (int)joint, is_free ? namesake : GAS_NO_INDEX);
        any = any || plan->matches[joint].source >= 0;
    }
    GASI_BUILD_AT(builder, desc->joints);
    return any || GASI_REFUSE(builder, GAS_ERROR_MISMATCH,
                              "no joint of the one skeleton has the name of one of the other; "
                              "say which follows which in `joints`");
}

/* Both figures are at rest. */
static void find_carrier(gasi_retarget *plan, int joint) {
    const gas_skeleton *target = plan->target.skeleton;
    const gas_skeleton *source = plan->source.skeleton;
    match *own = &plan->matches[joint];
    int above = target->parents[joint];
    while (above >= 0 && plan->matches[above].source < 0)
        above = target->parents[above];
    int source_above = source->parents[own->source];
    while (source_above >= 0 && plan->targets[source_above] < 0)
        source_above = source->parents[source_above];

    const int expected = above < 0 ? GAS_NO_INDEX : plan->matches[above].source;
    const int limb = source_above < 0 ? GAS_NO_INDEX : plan->targets[source_above];
    own->carrier = above;
    own->placing = source_above == expected ? SHIFTS : KEEPS_PLACE;
    own->translation = gasi_local_of(target->rest, (size_t)joint).translation;
    if (source_above == expected || !is_under(source, source_above, expected) ||
        is_under(target, limb, joint) || plan->targets[own->source] != joint)
        return;
    own->carrier = limb;
    own->placing = FOLLOWS;
    const vector bone = minus(position_of(&plan->target, joint), position_of(&plan->target, limb));
    own->translation = bounded(way_in(&plan->target, limb, bone));
}

/* ---- Allowing for rest poses and sizes ---- */

/* What is known of the target's build. */
typedef struct anatomy {
    int hips;   /* The first joint that carries several, or GAS_NO_INDEX. */
    int lowest; /* Of the matched joints. */
} anatomy;

static anatomy find_anatomy(gasi_retarget *plan) {
    const int count = (int)plan->target.skeleton->joints.count;
    anatomy found = {GAS_NO_INDEX, GAS_NO_INDEX};
    for (int joint = 0; joint < count; joint++) {
        if (plan->matches[joint].source < 0) continue;
        find_carrier(plan, joint);
        if (plan->matches[joint].carrier < 0) continue;
        plan->matches[plan->matches[joint].carrier].child = joint;
        plan->matches[plan->matches[joint].carrier].children++;
    }
    for (int joint = count; joint--;)
        if (plan->matches[joint].children > 1) found.hips = joint;
    for (int joint = 0; found.hips >= 0 && joint < count; joint++) {
        if (plan->matches[joint].source < 0 || is_under(plan->target.skeleton, found.hips, joint))
            continue;
        const int lower = found.lowest >= 0 ? found.lowest : found.hips;
        if (height_of(&plan->target, joint) < height_of(&plan->target, lower)) found.lowest = joint;
    }
    return found;
}

/* The bone that ends at a joint, in the target; and its source's, in the target's model space. */
static vector bone_to(const gasi_retarget *plan, int joint) {
    return minus(position_of(&plan->target, joint),
                 position_of(&plan->target, plan->matches[joint].carrier));
}

static vector source_bone_to(const gasi_retarget *plan, int joint) {
    const match *own = &plan->matches[joint];
    return turned(plan->align,
                  minus(position_of(&plan->source_rest, own->source),
                        position_of(&plan->source_rest, plan->matches[own->carrier].source)));
}

/* In any rest pose the hips are upright and the feet are flat. */
static bool is_level(const gasi_retarget *plan, anatomy build, int joint) {
    const figure *target = &plan->target;
    if (build.hips >= 0 && is_under(target->skeleton, build.hips, joint)) return true;
    if (build.lowest < 0) return false;
    const double ground = height_of(target, build.lowest);
    return height_of(target, joint) - ground < (height_of(target, build.hips) - ground) / 5;
}

/* So are the chest and the head, however the spine curves up to them. */
static bool is_upright(const gasi_retarget *plan, int joint) {
    const vector up = widen(plan->target.skeleton->up);
    return dot(unit(bone_to(plan, joint)), up) > 0.5 &&
           dot(unit(source_bone_to(plan, joint)), up) > 0.5;
}

/* One that has no single bone, such as a hand, goes with the bone that leads to it. */
static turn swing_of(const gasi_retarget *plan, anatomy build, int joint) {
    const match *own = &plan->matches[joint];
    if (is_level(plan, build, joint)) return NO_TURN;
    const bool inherits = own->carrier >= 0 && !is_upright(plan, joint);
    const turn inherited = inherits ? plan->matches[own->carrier].swing : NO_TURN;
    if (own->children != 1) return inherited;
    const vector from = turned(inherited, bone_to(plan, own->child));
    const vector to = source_bone_to(plan, own->child);
    const vector ahead = turned(widen_turn(plan->target.skeleton->standing), (vector){0, 0, 1});
    return unit_turn(after(swing(from, to, length_of(from) * length_of(to), ahead), inherited));
}

static void find_offsets(gasi_retarget *plan, anatomy build, bool keeps_posture) {
    const size_t count = plan->target.skeleton->joints.count;
    for (size_t joint = 0; joint < count; joint++)
        plan->matches[joint].swing = NO_TURN;
    for (size_t joint = 0; joint < count; joint++) {
        match *own = &plan->matches[joint];
        if (own->source < 0) continue;
        if (!keeps_posture) own->swing = swing_of(plan, build, (int)joint);
        const turn source = after(plan->align, plan->source_rest.turns[own->source]);
        own->offset =
            unit_turn(after(undone(source), after(own->swing, plan->target.turns[joint])));
    }
}

/* For a figure that has no legs. */
static double ratio_of_bones(const gasi_retarget *plan) {
    double own = 0;
    double theirs = 0;
    for (size_t joint = 0; joint < plan->target.skeleton->joints.count; joint++) {
        if (plan->matches[joint].source < 0 || plan->matches[joint].carrier < 0) continue;
        own += length_of(bone_to(plan, (int)joint));
        theirs += length_of(source_bone_to(plan, (int)joint));
    }
    if (own > 0 && theirs > 0) return own / theirs;
    return (double)plan->source.skeleton->scale / plan->target.skeleton->scale;
}

/* Swinging its legs may have taken its feet off the ground, so the hips go up or down to suit. */
static void fit_legs(gasi_retarget *plan, anatomy build, gasi_block *room) {
    const figure *target = &plan->target;
    match *hips = &plan->matches[build.hips];
    const double ground = height_of(target, build.lowest);
    gasi_retarget_pose(plan, room, plan->source.skeleton->rest);
    const double own = height_of(target, build.hips) - height_of(target, build.lowest);
    const double theirs = height_of(&plan->source_rest, hips->source) -
                          height_of(&plan->source_rest, plan->matches[build.lowest].source);
    if (!(own > 0 && theirs > 0) || hips->placing == FOLLOWS) return;
    plan->size = own / theirs;
    const vector lift =
        times(widen(target->skeleton->up), ground - height_of(target, build.lowest));
    hips->translation = bounded(plus(widen(hips->translation),
                                     way_in(target, target->skeleton->parents[build.hips], lift)));
}

gasi_retarget *gasi_plan_retarget(gasi_builder *builder, const gas_skeleton *target,
                                  const gas_skeleton *source, const gas_retarget_desc *desc) {
    gasi_retarget *plan = gasi_build_borrow(builder, 1, sizeof *plan);
    gasi_block *room = gasi_build_borrow(builder, target->block_count, sizeof *room);
    if (!plan || !room) return NULL;
    plan->matches = gasi_build_borrow(builder, target->joints.count, sizeof(match));
    plan->targets = gasi_build_borrow(builder, source->joints.count, sizeof(int));
    if (!plan->matches || !plan->targets || !make_figure(builder, &plan->target, target) ||
        !make_figure(builder, &plan->source, source) ||
        !make_figure(builder, &plan->source_rest, source) || !match_names(builder, plan, desc))
        return NULL;

    plan->align =
        unit_turn(after(widen_turn(target->standing), undone(widen_turn(source->standing))));
    place_figure(&plan->target, target->rest);
    place_figure(&plan->source_rest, source->rest);
    const anatomy build = find_anatomy(plan);
    find_offsets(plan, build, desc->keeps_posture);
    plan->size = ratio_of_bones(plan);
    if (build.lowest >= 0) fit_legs(plan, build, room);
    if (desc->size > 0) plan->size = desc->size;
    return plan;
}

/* ---- Reading a plan ---- */

bool gasi_is_retargeted(const gasi_retarget *plan, size_t joint) {
    return plan->matches[joint].source >= 0;
}

int gasi_retarget_root(const gasi_retarget *plan, int joint) {
    const gas_skeleton *source = plan->source.skeleton;
    for (int below = joint; (size_t)below < source->joints.count; below++)
        if (plan->targets[below] >= 0 && is_under(source, below, joint))
            return plan->targets[below];
    return GAS_NO_INDEX;
}

gas_vec3 gasi_retarget_direction(const gasi_retarget *plan, gas_vec3 direction) {
    return bounded(turned(plan->align, widen(direction)));
}
