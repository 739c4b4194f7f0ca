/* The broad phase of shots, the digest of histories, and those that 1.0.0 saved. */
#include "../../math/close.h"
#include "../patching.h"
#include "rig.h"

/* ---- Against brute force. The model gives each actor a history with no world, and casts each shot
 * at all of them. ---- */

enum { MOST_ACTORS = 200 };

static const gas_hitbox_desc SHAPES[] = {{"Head", GAS_HITBOX_SPHERE, 0.3F, {0.2F, 0, 0}},
                                         {"Root", GAS_HITBOX_CAPSULE, 0.1F, .end = {0, 1, 0}},
                                         {"Head", GAS_HITBOX_BOX, .half_size = {0.1F, 0.4F, 0.2F}}};
static const gas_hitbox_set_desc SETS[] = {{"All", {SHAPES, 3}, .steps = 6},
                                           {"One", {SHAPES, 1}, .steps = 6}};

typedef struct member {
    gas_actor actor;
    gas_vec3 at;
    _Alignas(8) char history[2048];
} member;

typedef struct crowd {
    uint64_t seed;
    gas_hitboxes *hitboxes;
    gas_vec3 middle;
    float spread;
    gas_time now;
    size_t count;
    member members[MOST_ACTORS];
} crowd;

static void end_hitboxes(void *hitboxes) {
    gas_hitboxes_destroy(hitboxes);
}

static void empty_history(const crowd *c, member *m) {
    assert_non_null(gas_hitbox_history_place(c->hitboxes, m->history, sizeof m->history, NULL));
}

static gas_vec3 any_place(crowd *c) {
    return gas_vec3_add(c->middle, any_vector(&c->seed, -c->spread, c->spread));
}

static void start_crowd(crowd *c, gas_lanes lanes) {
    static const gas_joint_desc JOINTS[] = {{"Root"}, {"Head", "Root"}};
    open_defs(NULL);
    assert_ok(gas_define_skeleton(defs, &(gas_skeleton_desc){"Rig", {JOINTS, 2}, .lanes = lanes}));
    assert_ok(gas_define_hitbox_set(defs, &SETS[0]));
    assert_ok(gas_define_hitbox_set(defs, &SETS[1]));
    start("{}");
    c->hitboxes = gas_hitboxes_create(gas_defs_skeleton(defs, "Rig", NULL),
                                      &(gas_hitboxes_desc){.sets = {SETS, 2}, .steps = 6}, NULL);
    after_test(end_hitboxes, c->hitboxes);
    for (member *m = c->members; m < c->members + c->count; m++) {
        m->actor = gas_actor_create(world, 0);
        m->at = any_place(c);
        empty_history(c, m);
    }
}

/* With no spread, all stand alike, so that every hit is a tie. */
static void record_member(crowd *c, member *m) {
    const bool teleported = !pick(&c->seed, 20);
    const int set = !pick(&c->seed, 8);
    gas_matrix joints[2];
    m->at = teleported ? any_place(c) : gas_vec3_add(m->at, any_vector(&c->seed, -0.5F, 0.5F));
    for (size_t i = 0; i < 2; i++) {
        gas_transform joint = c->spread > 0 ? any_transform(&c->seed) : gas_transform_identity();
        joint.translation = gas_vec3_add(joint.translation, c->spread > 0 ? m->at : c->middle);
        if (!pick(&c->seed, 10)) joint.scale.y *= -3;
        joints[i] = gas_matrix_from_transform(joint);
    }
    assert_ok(
        gas_record_hitboxes(world, m->actor, HITBOXES(SETS[set].name), joints, 2, teleported));
    assert_ok(gas_hitbox_record((void *)m->history, c->hitboxes,
                                &(gas_hitbox_step){c->now, joints, 2, set, teleported}, NULL));
}

static void step_crowd(crowd *c) {
    const gas_time step = pick(&c->seed, 4) * GAS_SECOND / 20;
    gas_advance(world, step);
    c->now += step;
    for (member *m = c->members; m < c->members + c->count; m++) {
        const uint32_t roll = pick(&c->seed, 40);
        if (roll > 6) record_member(c, m);
        if (roll > 1) continue;
        empty_history(c, m);
        assert_ok(roll ? gas_forget_hitboxes(world, m->actor) : gas_actor_destroy(world, m->actor));
        if (!roll) m->actor = gas_actor_create(world, 0);
    }
}

static gas_cast_hit cast_at_each(const crowd *c, const gas_cast_desc *desc) {
    const gas_shot shot = {c->now - desc->ago, desc->from, desc->to, desc->radius};
    gas_cast_hit nearest = {.distance = 0};
    for (gas_actor actor = {0}; (actor = gas_actor_next(world, actor)).id;) {
        const member *m = c->members;
        while (m < c->members + c->count && m->actor.id != actor.id)
            m++;
        if (m == c->members + c->count || actor.id == desc->ignored.id) continue;
        gas_hitbox_hit hit;
        assert_ok(gas_hitbox_cast((const void *)m->history, c->hitboxes, &shot, &hit, NULL));
        if (hit.hit && (!nearest.target.actor.id || hit.distance < nearest.distance))
            nearest = (gas_cast_hit){{actor, .point = hit.point}, .distance = hit.distance};
    }
    return nearest;
}

/* Rays along an axis, points, sweeps and very long rays are among them. Says whether it hit. */
static bool check_a_shot(crowd *c) {
    const member *near = &c->members[pick(&c->seed, c->count)];
    const gas_vec3 through =
        gas_vec3_add(c->spread > 0 ? near->at : c->middle, any_vector(&c->seed, -1, 1));
    gas_vec3 way = any_vector(&c->seed, -20, 20);
    if (!pick(&c->seed, 4)) way.x = 0;
    if (!pick(&c->seed, 4)) way.y = 0;
    if (!pick(&c->seed, 4)) way.z = 0;
    if (!pick(&c->seed, 8)) way = gas_vec3_scale(way, 1e5F);
    const gas_time ago = pick(&c->seed, GAS_SECOND / 2);
    const float radius = pick(&c->seed, 3) ? 0 : between(&c->seed, 0, 2);
    const gas_cast_desc desc = {ago, gas_vec3_sub(through, way), gas_vec3_add(through, way), radius,
                                pick(&c->seed, 4) ? (gas_actor){0} : near->actor};
    const gas_cast_hit expected = cast_at_each(c, &desc);
    gas_cast_hit hit;
    assert_ok(gas_cast_shot(world, &desc, &hit));
    assert_int_equal(hit.target.actor.id, expected.target.actor.id);
    assert_true(hit.distance == expected.distance);
    assert_at(hit.target.point, expected.target.point, 0);
    return hit.target.actor.id;
}

static void roll_back_a_detour(crowd *c) {
    static crowd before;
    gas_snapshot *snapshot = gas_snapshot_create(world);
    before = *c;
    step_crowd(c);
    assert_ok(gas_restore(world, snapshot));
    gas_snapshot_destroy(snapshot);
    before.seed = c->seed;
    *c = before;
}

static void save_and_load(void) {
    const uint64_t hash = gas_world_hash(world);
    const gas_blob *save = save_of(world);
    assert_ok(gas_load_world(world, save->data, save->size, NULL));
    assert_true(gas_world_hash(world) == hash);
}

TEST(a_shot_hits_what_casting_at_every_actor_would) {
    static const float SPREADS[] = {0, 3, 30};
    static const float DISTANCES[] = {0, 0, 1e4F, 3e6F};
    static const gas_lanes LANES[] = {GAS_LANES_WIDEST, GAS_LANES_FOUR, GAS_LANES_SCALAR};
    static crowd c;
    size_t hits = 0;
    size_t shots = 0;
    for (uint64_t round = 0; round < setting("GASKIT_ROUNDS", 12); round++) {
        const float far = DISTANCES[round % 4];
        c = (crowd){round + 1, .middle = {far, -far, 0}, .spread = SPREADS[round % 3]};
        c.count = round % 2 ? MOST_ACTORS : 1 + pick(&c.seed, 70);
        start_crowd(&c, LANES[round / 4 % 3]);
        for (int step = 0; step < 16; step++) {
            step_crowd(&c);
            if (step % 5 == 3) roll_back_a_detour(&c);
            if (step == 11) save_and_load();
            assert_sound();
            for (int i = 0; i < 12; i++, shots++)
                hits += check_a_shot(&c);
        }
        clean_up_now();
    }
    assert_true(hits > shots / 3 && hits < shots * 9 / 10);
}

/* ---- The ring and its digest ---- */

TEST(a_ring_keeps_its_order_as_sets_of_other_lengths_take_turns) {
    start_rig();
    static const char *const TURNS[] = {"Tall", "Low", "Tall"};
    int step = 0;
    for (size_t turn = 0; turn < COUNT(TURNS); turn++) {
        for (int i = 0; i < 7; i++) {
            advance(0.125);
            record_at(orc, TURNS[turn], (gas_vec3){(float)++step, 0, 0}, false);
            assert_sound();
        }
        const int kept = turn == 1 ? 11 : 4;
        for (int age = 0; age <= kept; age++)
            assert_int_equal(shoot_through(world, (float)(step - age), age / 8.0).target.actor.id,
                             age < kept ? orc.id : 0);
    }
}

TEST(every_number_of_a_recording_is_in_the_hash_for_as_long_as_it_is_kept) {
    uint64_t hashes[13];
    uint64_t later = 0;
    for (size_t changed = 0; changed < COUNT(hashes); changed++) {
        gas_matrix joints[] = {gas_matrix_identity(), gas_matrix_identity()};
        if (changed) joints[1].m[(changed - 1) / 3 * 4 + (changed - 1) % 3] += 0x1p-20F;
        start_rig();
        assert_ok(gas_record_hitboxes(world, orc, HITBOXES("Tall"), joints, 2, false));
        for (int step = 0; step < 4; step++) {
            hashes[changed] = gas_world_hash(world);
            advance(0.1);
            record_at(orc, "Tall", (gas_vec3){1, 2, 3}, false);
        }
        for (size_t other = 0; other < changed; other++)
            assert_true(hashes[other] != hashes[changed]);
        assert_true(!changed || gas_world_hash(world) == later);
        later = gas_world_hash(world);
        clean_up_now();
    }
}

TEST(a_copied_actor_is_shot_in_its_new_world_and_leaves_nothing_when_replaced) {
    start_rig();
    gas_world *other = another_world(NULL);
    for (int x = 1; x <= 2; x++) {
        record_at(orc, "Tall", (gas_vec3){(float)x, 0, 0}, false);
        const gas_actor copy = gas_actor_copy(other, world, orc);
        assert_int_equal(shoot_through(other, (float)x, 0).target.actor.id, copy.id);
        assert_false(shoot_through(other, (float)x - 1, 0).target.actor.id);
        assert_ok(gas_world_validate(other));
    }
}

/* ---- A save that 1.0.0 made of this scene, after six steps ---- */

static const char OLD_CONTENT[] =
    "skeletons: {Rig: {joints: [Root, {name: Head, parent: Root}]}}\n"
    "hitbox_sets:\n"
    "  Tall: {steps: 4, hitboxes: [{joint: Head, radius: 0.3, centre: [0.5, 0, 0]},\n"
    "                              {joint: Root, shape: box, half_size: [0.2, 0.4, 0.6]}]}\n";

static void play_old_step(gas_world *in, gas_hitbox_set set, int step) {
    gas_advance(in, GAS_SECOND / 10);
    for (int key = 1; key <= 2; key++) {
        const float at = (float)step / 4;
        const gas_quat turn = gas_quat_from_axis_angle((gas_vec3){1, (float)key, 2}, at);
        const gas_matrix joints[] = {
            gas_matrix_from_transform((gas_transform){{at, 0, (float)key}, turn, {1, 2, 1}}),
            gas_matrix_from_transform((gas_transform){{-at, 1, (float)key}, turn, {-1, 1, 1}})};
        gas_record_hitboxes(in, gas_actor_find(in, (uint64_t)key), set, joints, 2, step == 4);
    }
}

static size_t count_same_hits(gas_world *loaded) {
    uint64_t seed = 1;
    size_t count = 0;
    for (int i = 0; i < 400; i++) {
        const gas_vec3 at = gas_vec3_multiply(any_vector(&seed, -1, 1), VEC(2, 1.5F, 0));
        const gas_cast_desc shot = {pick(&seed, GAS_SECOND / 2), at,
                                    gas_vec3_add(at, VEC(0, 0, 9))};
        gas_cast_hit expected;
        gas_cast_hit hit;
        assert_ok(gas_cast_shot(world, &shot, &expected));
        assert_ok(gas_cast_shot(loaded, &shot, &hit));
        assert_int_equal(hit.target.actor.id, expected.target.actor.id);
        assert_string_equal(hit.name, expected.name);
        assert_int_equal(hit.ago, expected.ago);
        assert_within(hit.distance, expected.distance, 1e-4);
        count += hit.target.actor.id != 0;
    }
    return count;
}

TEST(the_histories_of_a_save_of_1_0_0_open_whole_and_go_on) {
    start(OLD_CONTENT);
    gas_world *loaded = another_world(NULL);
    assert_ok(gas_load_from_path(
        loaded, SOURCE_ROOT "/tests/save/released/1.0.0/hitboxes.world.gsave", NULL));
    for (int step = 0; step < 8; step++) {
        play_old_step(world, HITBOXES("Tall"), step);
        if (step > 5) play_old_step(loaded, HITBOXES("Tall"), step);
        if (step < 5) continue;
        assert_ok(gas_world_validate(loaded));
        assert_true(count_same_hits(loaded) > 20);
    }
}
