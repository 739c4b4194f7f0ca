#include "space/places.h"

#include "space/placements.h"
#include "space/sweeps.h"
#include "world/formulas/link.h"

#include <gaskit/scalars.h>

static bool place_of_actor(const gas_world *world, const gasi_actor *actor, gas_placement *place) {
    const gasi_component *component = actor ? gasi_component_of(world, actor) : NULL;
    if (!component || !component->placed) return false;
    *place = component->placement;
    return true;
}

bool gasi_locate(const gasi_scope *scope, const gasi_term *term, gas_placement *place) {
    /* It may have been destroyed in this call, as for a `finally`. It is then where it last was. */
    if (term->input == &GASI_SIDE_INPUT)
        return place_of_actor(scope->world, scope->actors[term->side], place);
    gasi_scope asking = *scope;
    asking.place = place;
    const double answer = gasi_evaluate_in(&asking, term);
    if (answer > 0)
        return place_of_actor(scope->world, gasi_actor_in(scope->world, (uint32_t)answer), place);
    return answer == GASI_A_PLACE;
}

double gasi_give_place(const gasi_scope *scope, gas_placement place) {
    if (!gas_vec3_is_finite(place.position) || !gas_vec3_is_finite(place.facing)) return NAN;
    if (scope->place) *scope->place = place;
    return GASI_A_PLACE;
}

static gasi_wide way_between(gas_vec3 from, gas_vec3 to) {
    return gasi_wide_sub(gasi_widen(to), gasi_widen(from));
}

gas_placement gasi_facing_toward(gas_placement place, gas_vec3 point) {
    const gasi_wide way = way_between(place.position, point);
    if (!gasi_wide_is_zero(way)) place.facing = gasi_narrow(gasi_wide_unit(way));
    return place;
}

static gasi_axes axes_of(const gas_defs *defs, gas_vec3 facing) {
    return gasi_axes_of(gasi_widen(facing), gasi_widen(gas_up(defs)));
}

gas_vec3 gasi_turn(const gas_defs *defs, gas_vec3 facing, double degrees) {
    const double angle = fmod(degrees, 360) * (GAS_PI / 180);
    const gasi_wide up = gasi_widen(gas_up(defs));
    const gasi_wide ahead = axes_of(defs, facing).ahead;
    const gasi_wide rise = gasi_wide_scale(up, gasi_wide_dot(ahead, up));
    const gasi_wide kept = gasi_wide_step(rise, gasi_wide_sub(ahead, rise), gas_cos(angle));
    return gasi_narrow(gasi_wide_step(kept, gasi_wide_cross(ahead, up), gas_sin(angle)));
}

/* ---- Aims ---- */

const gas_target *gasi_aim_of(const gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = actor ? gasi_component_of(world, actor) : NULL;
    return component && component->aim ? gasi_at(&world->heap, component->aim) : NULL;
}

double gasi_give_aim(const gasi_scope *scope, const gasi_actor *looker, const gas_target *aim) {
    const gas_world *world = scope->world;
    if (!aim) return NAN;
    gas_placement seen = {.position = aim->point};
    if (aim->kind == GAS_TARGET_ACTOR &&
        !place_of_actor(world, gasi_actor_of(world, aim->actor), &seen))
        return NAN;
    gas_placement from = {.position = seen.position};
    place_of_actor(world, looker, &from);
    return gasi_give_place(
        scope,
        (gas_placement){seen.position, .facing = gasi_facing_toward(from, seen.position).facing});
}

static double read_aim(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    return gasi_give_aim(scope, actor, gasi_aim_of(scope->world, actor));
}

/* ---- Places that are made from others ---- */

/* Works out a term and those after it. Those that are left out are 0. */
static void read_numbers(const gasi_scope *scope, const gasi_term *first, double numbers[3]) {
    for (size_t i = 0; i < 3; i++, first = first ? first->next : NULL)
        numbers[i] = first ? gasi_evaluate_in(scope, first) : 0;
}

static double read_point(const gasi_scope *scope, const gasi_term *term) {
    double at[3];
    read_numbers(scope, term->operands, at);
    return gasi_give_place(
        scope, (gas_placement){.position = gasi_narrow((gasi_wide){at[0], at[1], at[2]})});
}

static double read_offset(const gasi_scope *scope, const gasi_term *term) {
    gas_placement place;
    double by[3];
    if (!gasi_locate(scope, term->operands, &place)) return NAN;
    read_numbers(scope, term->operands->next, by);
    const gasi_axes axes = axes_of(scope->world->defs, place.facing);
    place.position =
        gasi_narrow(gasi_wide_add(gasi_widen(place.position), gasi_build_along(&axes, by)));
    return gasi_give_place(scope, place);
}

static bool locate_pair(const gasi_scope *scope, const gasi_term *term, gas_placement pair[2]) {
    return gasi_locate(scope, term->operands, &pair[0]) &&
           gasi_locate(scope, term->operands->next, &pair[1]);
}

static double read_toward(const gasi_scope *scope, const gasi_term *term) {
    gas_placement pair[2];
    if (!locate_pair(scope, term, pair)) return NAN;
    const gasi_term *given = term->operands->next->next;
    const double most = given ? gasi_evaluate_in(scope, given) : 0;
    const gasi_wide way = way_between(pair[0].position, pair[1].position);
    gas_placement place = gasi_facing_toward(pair[0], pair[1].position);
    place.position =
        most >= gasi_wide_length(way)
            ? pair[1].position
            : gasi_narrow(gasi_wide_step(gasi_widen(place.position), gasi_wide_unit(way), most));
    return gasi_give_place(scope, place);
}

static double read_turned(const gasi_scope *scope, const gasi_term *term) {
    gas_placement place;
    const double degrees = gasi_evaluate_in(scope, term->operands->next);
    if (!isfinite(degrees) || !gasi_locate(scope, term->operands, &place)) return NAN;
    place.facing = gasi_turn(scope->world->defs, place.facing, degrees);
    return gasi_give_place(scope, place);
}

/* ---- Measures ---- */

static double read_distance_of_sides(const gasi_scope *scope, const gasi_term *term) {
    gas_placement source;
    gas_placement target;
    if (!place_of_actor(scope->world, scope->actors[GASI_SOURCE_SIDE], &source) ||
        !place_of_actor(scope->world, scope->actors[GASI_TARGET_SIDE], &target))
        return gasi_missing(term);
    return gasi_wide_length(way_between(target.position, source.position));
}

static double read_distance(const gasi_scope *scope, const gasi_term *term) {
    gas_placement pair[2];
    if (!locate_pair(scope, term, pair)) return gasi_missing(term);
    return gasi_wide_length(way_between(pair[0].position, pair[1].position));
}

/* It is rounded to a float, so that a right angle is 90. */
static double read_angle(const gasi_scope *scope, const gasi_term *term) {
    gas_placement pair[2];
    if (!locate_pair(scope, term, pair)) return gasi_missing(term);
    const gasi_wide ahead = axes_of(scope->world->defs, pair[0].facing).ahead;
    const gasi_wide way = way_between(pair[0].position, pair[1].position);
    const double aside = gasi_wide_length(gasi_wide_cross(ahead, way));
    return (float)(gas_atan2(aside, gasi_wide_dot(ahead, way)) * (180 / GAS_PI));
}

static double read_sees(const gasi_scope *scope, const gasi_term *term) {
    gas_placement pair[2] = {{.radius = 0}};
    return locate_pair(scope, term, pair) && gasi_may_run_rules(scope->world) &&
           gasi_can_see(scope->world, pair[0].position, pair[1].position);
}

/* ---- The rows ---- */

static bool is_another_actor(const gasi_term *term, void *user) {
    (void)user;
    return term->op == GASI_OP_INPUT && term->type == GASI_ACTOR_TERM &&
           term->input != &GASI_SIDE_INPUT;
}

/* Only the moves of the source and the target are followed. */
static void bind_measure(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                         gasi_term_type wanted) {
    (void)wanted;
    if (binder->setting->lasts && gasi_find_term(term, is_another_actor, NULL))
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "%s follows '%.*s', so that can name no actor but source and target",
                            binder->setting->what, GASI_SHOW(term->text));
    else
        gasi_bind_input(binder, term, input);
}

void gasi_bind_unfollowed(gasi_binder *binder, gasi_term *term, const gasi_input *input,
                          gasi_term_type wanted) {
    (void)wanted;
    if (binder->setting->lasts && !binder->compiler.in_snapshot)
        gasi_refuse_formula(&binder->compiler, term->text, GAS_ERROR_INVALID,
                            "%s would not hear when '%.*s' changes; read that in a step",
                            binder->setting->what, GASI_SHOW(term->text));
    else
        gasi_bind_input(binder, term, input);
}

static const gasi_input DISTANCE_OF_SIDES = {
    "distance", .type = GASI_NUMBER_TERM, .read = read_distance_of_sides,
    .changes = GASI_CHANGES_WITH_PLACES,
    .needs = GASI_NEEDS_SOURCE | GASI_NEEDS_TARGET | GASI_NEEDS_STATE};

#define OF_PAIR(name, type, read, binder)                                                          \
    {                                                                                              \
        name, "from_place, to_place", GASI_##type##_TERM, read, GASI_CHANGES_WITH_PLACES,          \
            GASI_NEEDS_STATE, .bind = (binder)                                                     \
    }
static const gasi_input DISTANCE = OF_PAIR("distance", NUMBER, read_distance, bind_measure);
static const gasi_input ANGLE = OF_PAIR("angle", NUMBER, read_angle, bind_measure);
static const gasi_input SEES = OF_PAIR("sees", CONDITION, read_sees, gasi_bind_unfollowed);

static const gasi_input AIM = {"aim",
                               "actor",
                               GASI_PLACE_TERM,
                               read_aim,
                               .needs = GASI_NEEDS_STATE,
                               .bind = gasi_bind_unfollowed};
static const gasi_input POINT = {"point", "x, y, z", GASI_PLACE_TERM, .read = read_point};
static const gasi_input OFFSET = {"offset", "place, ahead, right, up", GASI_PLACE_TERM, read_offset,
                                  .optional = 2};
static const gasi_input TOWARD = {"toward", "from_place, to_place, most", GASI_PLACE_TERM,
                                  read_toward, .optional = 1};
static const gasi_input TURNED = {"turned", "place, degrees", GASI_PLACE_TERM, .read = read_turned};

static const gasi_input *const INPUTS[] = {
    &DISTANCE_OF_SIDES, &DISTANCE, &ANGLE, &SEES, &AIM, &POINT, &OFFSET, &TOWARD, &TURNED};
const gasi_inputs GASI_SPACE_INPUTS = {INPUTS, GASI_COUNT(INPUTS)};
