#include "content/schema.h"
#include "core/rounding.h"
#include "scenario/play.h"

#include <gaskit/actor_animation.h>

#include <math.h>

/* ---- Reading ---- */

static const gasi_key POINT = {"point", .type = GASI_KEY_VECTOR, .size = sizeof(gas_vec3)};
static const gasi_key JOINT = {"joint", .type = GASI_KEY_TEXT, .size = sizeof(char *)};

static void read_place(gasi_reading *reading, const gasi_key *key, const gasi_yaml *node,
                       void *into) {
    (void)key;
    gasi_joint_place *place = into;
    if (node->type == GASI_LIST)
        gasi_read_plain_value(reading, &POINT, node, &place->point);
    else
        gasi_read_plain_value(reading, &JOINT, node, (void *)&place->other);
}

static void describe_place(gasi_schema *schema, const gasi_keys *keys) {
    (void)keys;
    gasi_begin_alternatives(schema);
    gasi_describe_value(schema, &POINT);
    gasi_next_alternative(schema);
    gasi_describe_value(schema, &JOINT);
    gasi_end_alternatives(schema);
}

const gasi_form GASI_JOINT_PLACE_FORM = {&GASI_JOINT_PLACE_KEYS, false, read_place, describe_place};

/* `none` is no gasi_word, as those ignore case, and a clip set may be named None. */
static void look_up_unless_none(const gasi_script_reader *reader, gasi_named *name, gas_kind kind) {
    if (name->node && strcmp(name->node->text, "none") != 0)
        *name = gasi_look_up_name(reader, name->node, kind);
}

void gasi_finish_expect_pose(const gasi_script_reader *reader, gasi_line *line, bool is_sound) {
    gasi_expected_pose *pose = &line->pose;
    look_up_unless_none(reader, &pose->clip_set, GAS_KIND_CLIP_SET);
    look_up_unless_none(reader, &pose->montage, GAS_KIND_MONTAGE);
    if (!gasi_member(line->node, "within")) pose->within = 0.001;
    if (is_sound && !pose->state.node && !pose->clip_set.node && !pose->montage.node &&
        !pose->parameters.count && !pose->joints.count)
        gasi_call_futile(
            reader->reading, line->node,
            "this `expect_pose` checks nothing; give it `state`, `joints` or the like");
}

/* ---- Checking ---- */

typedef struct inspection {
    gasi_play *play;
    const gasi_expected_pose *expected;
    const char *who;
    gas_actor actor;
    gas_animation_info info;
} inspection;

GASI_PRINTF(4, 5)
static void check(const inspection *in, bool holds, const gasi_yaml *node, const char *format,
                  ...) {
    in->play->result.checks++;
    if (holds) return;
    char finding[600];
    gasi_writer writer = gasi_writer_on(finding, sizeof finding);
    va_list arguments;
    va_start(arguments, format);
    gasi_write_list(&writer, format, arguments);
    va_end(arguments);
    in->play->result.failures++;
    gasi_complain(&in->play->reading, node, GAS_ERROR_MISMATCH, "%s: %s", in->who, finding);
}

/* Counts the error of the calls just made, if they gave one, as a check that has failed. */
static bool went_wrong(const inspection *in, const gasi_yaml *node) {
    const gas_error error = in->play->pending;
    in->play->pending.status = GAS_OK;
    if (error.status != GAS_OK) check(in, false, node, "%s", error.message);
    return error.status != GAS_OK;
}

static const char *name_or_none(const inspection *in, uint64_t id) {
    return id ? gas_name(gas_world_defs(in->play->world), id) : "none";
}

static void check_montage(const inspection *in) {
    gas_world *world = in->play->world;
    const gasi_named *wanted = &in->expected->montage;
    uint64_t found = 0;
    gas_montage_info info;
    for (gas_active_montage next = {{0}, 0};
         (next = gas_next_montage(world, in->actor, next)).serial;)
        if (gas_read_montage(world, next, &info) == GAS_OK && info.playing &&
            (!found || info.montage.id == wanted->id))
            found = info.montage.id;
    check(in, found == wanted->id, wanted->node, "expected the montage %s, but found %s",
          wanted->node->text, name_or_none(in, found));
}

static void check_parameter(const inspection *in, const gasi_amount *expected) {
    const gasi_yaml *name = expected->name.node;
    const float found = gas_parameter_of(in->play->world, in->actor, name->text);
    if (went_wrong(in, name)) return;
    check(in, fabs(found - expected->number) <= in->expected->within + 1e-6 * fabsf(found), name,
          "expected parameter %s to be %s, but found %s", name->text, GASI_NUMBER(expected->number),
          gasi_format_number(found, 7).text);
}

/* False, having counted a failure, if there is no joint or socket of that name. */
static bool locate(const inspection *in, const gas_pose *pose, const gasi_yaml *node,
                   const char *name, gas_vec3 *point) {
    gas_error error;
    gas_world *world = in->play->world;
    const int joint = gas_find_joint(in->info.skeleton, name, &error);
    gas_matrix matrix = gas_pose_joint_matrix(pose, joint);
    const gas_status status =
        joint >= 0 ? GAS_OK : gas_actor_socket(world, in->actor, pose, name, &matrix);
    in->play->pending.status = GAS_OK;
    if (status == GAS_REFUSED)
        check(in, false, node, "no clip set that is linked has socket '%s'", name);
    else if (status != GAS_OK)
        check(in, false, node, "%s\n%s", error.message, gas_world_error(world)->message);
    if (status != GAS_OK) return false;
    *point = gas_matrix_position(&matrix);
    if (in->expected->space == GASI_IN_WORLD)
        *point = gas_transform_point(gas_actor_transform(world, in->actor), *point);
    return true;
}

typedef struct point_text {
    char text[120];
} point_text;

/* To five decimal places, so that rounding does not show as 1e-08. */
static point_text text_of(gas_vec3 point) {
    point_text whole;
    const float parts[] = {point.x, point.y, point.z};
    gasi_writer writer = gasi_writer_on(whole.text, sizeof whole.text);
    for (size_t i = 0; i < 3; i++)
        gasi_write(&writer, "%s%s", i ? ", " : "[",
                   gasi_format_number(gasi_nearest_whole(parts[i] * 1e5) / 1e5 + 0.0, 7).text);
    gasi_write(&writer, "]");
    return whole;
}

static void check_joint(const inspection *in, const gas_pose *pose,
                        const gasi_expected_joint *joint) {
    const gasi_yaml *name = joint->name.node;
    const char *other = joint->place.other;
    gas_vec3 found;
    gas_vec3 wanted = joint->place.point;
    if (!locate(in, pose, name, name->text, &found) ||
        (other && !locate(in, pose, name, other, &wanted)))
        return;
    const float gap = gas_vec3_distance(found, wanted);
    check(in, gap <= in->expected->within + 1e-6 * gas_vec3_length(wanted), name,
          "expected %s to be at %s%s%s, but it is %s away, at %s", name->text, other ? other : "",
          other ? " " : "", text_of(wanted).text, gasi_format_number(gap, 4).text,
          text_of(found).text);
}

static void check_joints(const inspection *in, const gasi_yaml *line) {
    gas_pose *pose = gas_pose_create(in->info.skeleton, NULL);
    if (!pose) {
        gasi_out_of_memory(&in->play->reading);
        return;
    }
    gas_pose_actor(in->play->world, in->actor, pose);
    const bool is_posed = !went_wrong(in, line);
    for (size_t i = 0; is_posed && i < in->expected->joints.count; i++)
        check_joint(in, pose, &in->expected->joints.items[i]);
    gas_pose_destroy(pose);
}

void gasi_check_pose(gasi_play *play, const gasi_line *line) {
    const gasi_expected_pose *expected = &line->pose;
    inspection in = {play, expected, line->actor->name, .actor = gasi_actor_for(play, line->actor)};
    if (!gas_animator_of(play->world, in.actor).id) {
        check(&in, false, line->node, "it has no animator; give it one with `set_animator`");
        return;
    }
    gas_read_animation(play->world, in.actor, &in.info);
    if (went_wrong(&in, line->node)) return;

    const gasi_yaml *state = expected->state.node;
    const gasi_yaml *set = expected->clip_set.node;
    if (state)
        check(&in, gasi_slice_is(gasi_slice_of(state->text), in.info.state), state,
              "expected the state %s, but found %s", state->text,
              *in.info.state ? in.info.state : "none");
    if (set)
        check(&in, in.info.linked.id == expected->clip_set.id, set,
              "expected the clip set %s, but found %s", set->text,
              name_or_none(&in, in.info.linked.id));
    if (expected->montage.node) check_montage(&in);
    for (size_t i = 0; i < expected->parameters.count; i++)
        check_parameter(&in, &expected->parameters.items[i]);
    if (expected->joints.count) check_joints(&in, line->node);
}
