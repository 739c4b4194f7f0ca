/* The points, actors, targets and dictionaries of options that scripts give and get. */
#include "nodes.h"

#define RADIANS_A_DEGREE (3.14159265358979323846 / 180)

/* ---- Vectors ---- */

value of_direction(const gd_world *world, gas_vec3 direction) {
    return of_raw(world->is_2d ? TYPE(VECTOR2) : TYPE(VECTOR3), &direction);
}

value of_point(const gd_world *world, gas_vec3 point) {
    return of_direction(world, gas_vec3_scale(point, (float)world->settings.unit_size));
}

gas_vec3 as_direction(value vector) {
    gas_vec3 read = {0};
    const value_type type = type_of(vector);
    if (type == TYPE(VECTOR2) || type == TYPE(VECTOR3)) godot.unbox[type](&read, (void *)vector);
    return read;
}

gas_vec3 as_point(const gd_world *world, value vector) {
    const gas_vec3 read = as_direction(vector);
    const float unit = (float)world->settings.unit_size;
    return (gas_vec3){read.x / unit, read.y / unit, read.z / unit};
}

static bool is_vector(value given) {
    return type_of(given) == TYPE(VECTOR2) || type_of(given) == TYPE(VECTOR3);
}

bool read_direction(gd_world *world, value given, gas_vec3 *direction) {
    *direction = as_direction(given);
    if (type_of(given) == (world->is_2d ? TYPE(VECTOR2) : TYPE(VECTOR3))) return true;
    return fail(world, format("expected a %s, as the GasWorld is %s, and got %s",
                              world->is_2d ? "Vector2" : "Vector3", world->is_2d ? "2D" : "3D",
                              type_name_of(given)));
}

bool read_point(gd_world *world, value given, gas_vec3 *point) {
    if (type_of(given) != TYPE(OBJECT)) {
        if (!read_direction(world, given, point)) return false;
        *point = as_point(world, given);
        return true;
    }
    gas_actor actor;
    if (!read_actor(world, given, &actor)) return false;
    *point = gas_placement_of(world->state, actor).position;
    return true;
}

/* ---- Actors and targets ---- */

gd_actor *actor_in(value node) {
    gd_actor *actor = instance_in(node, &ACTOR_CLASS);
    if (actor || !IS_A(Node, node)) return actor;
    const value children = CALL(get_children, node);
    for (size_t i = 0, count = count_of(children); i < count && !actor; i++)
        actor = instance_in(item_of(children, i), &ACTOR_CLASS);
    return actor;
}

/* An Object variant that holds nothing, as a typed variable that was never set does. */
static bool is_null(value given) {
    return type_of(given) == TYPE(NIL) ||
           (type_of(given) == TYPE(OBJECT) && !godot.variant_get_object_instance_id(given));
}

bool read_actor(gd_world *world, value given, gas_actor *actor) {
    *actor = (gas_actor){0};
    gd_actor *node = actor_in(given);
    if (!node)
        return is_null(given) || fail(world, format("expected a GasActor or its parent, and got %s",
                                                    type_name_of(given)));
    if (!use_actor(node)) return false;
    if (node->world != world)
        return fail(world, format("'%s' is an actor of another GasWorld",
                                  as_text(actor_get_display_name(node))));
    follow_body(node);
    *actor = node->handle;
    /* Moving it may have run an ability, which may have freed anything. */
    return actor->id;
}

/* What intersect_ray gives. */
static bool read_hit(gd_world *world, value hit, gas_target *target) {
    const gd_actor *struck = actor_of_collider(world, AT(collider, hit));
    target->kind = GAS_TARGET_HIT;
    if (struck) target->actor = struck->handle;
    target->normal = as_direction(AT(normal, hit));
    return read_point(world, AT(position, hit), &target->point);
}

bool read_target(gd_world *world, value given, gas_target *target) {
    *target = (gas_target){.kind = GAS_TARGET_ACTOR};
    if (type_of(given) == TYPE(DICTIONARY)) return read_hit(world, given, target);
    if (!is_vector(given)) return read_actor(world, given, &target->actor);
    target->kind = GAS_TARGET_LOCATION;
    return read_point(world, given, &target->point);
}

bool read_targets(gd_world *world, value given, gas_targets *targets) {
    const bool is_list = type_of(given) == TYPE(ARRAY);
    const size_t count = is_list ? count_of(given) : 1;
    gas_target *items = scratch(count, sizeof *items);
    *targets = (gas_targets){items, 0};
    for (size_t i = 0; i < count; i++) {
        const value one = is_list ? item_of(given, i) : given;
        /* A ray that has missed gives an empty dictionary. */
        if (is_null(one) || (type_of(one) == TYPE(DICTIONARY) && !count_of(one))) continue;
        if (!read_target(world, one, &items[targets->count++])) return false;
    }
    return true;
}

bool read_aim(gd_world *world, value given, gas_activate_desc *desc) {
    *desc = (gas_activate_desc){0};
    const value_type type = type_of(given);
    if (type == TYPE(NIL) || type == TYPE(OBJECT)) return read_actor(world, given, &desc->target);
    return read_targets(world, given, &desc->targets);
}

value of_targets(gd_world *world, gas_targets targets) {
    const value list = empty(TYPE(ARRAY));
    for (size_t i = 0; i < targets.count; i++) {
        const value actor = of_actor(world, targets.items[i].actor);
        if (as_object(actor)) append(list, actor);
    }
    return list;
}

value point_of_first(gd_world *world, gas_targets targets) {
    if (!targets.count) return NIL;
    const gas_target *first = targets.items;
    if (first->kind != GAS_TARGET_ACTOR) return of_point(world, first->point);
    if (!gas_actor_exists(world->state, first->actor)) return NIL;
    return of_point(world, gas_placement_of(world->state, first->actor).position);
}

/* ---- Options ---- */

typedef struct options {
    gd_world *world;
    value given;
    const char *known; /* The keys that have been asked for, each after a comma and a space. */
    size_t found;
    bool are_good;
} options;

static options open_options(gd_world *world, value given) {
    return (options){world, given, "", 0, true};
}

/* NULL if it is left out. */
static value option(options *all, const char *key) {
    all->known = format("%s, %s", all->known, key);
    if (!as_bool(CALL(has, all->given, of_text(key)))) return NULL;
    all->found++;
    return at(all->given, of_text(key));
}

static double number_option(options *all, const char *key) {
    const value given = option(all, key);
    if (!given) return 0;
    if (type_of(given) == TYPE(BOOL)) return as_bool(given);
    const double number = as_real(given);
    if ((type_of(given) == TYPE(INT) || type_of(given) == TYPE(FLOAT)) && number >= -1e9 &&
        number <= 1e9)
        return number;
    all->are_good = fail(all->world, format("the option '%s' must be a number within a billion of "
                                            "0, and is %s",
                                            key, as_text(given)));
    return 0;
}

static uint32_t count_option(options *all, const char *key) {
    const double number = number_option(all, key);
    if (number >= 0) return (uint32_t)number;
    all->are_good = fail(all->world, format("the option '%s' must not be negative", key));
    return 0;
}

static gas_actor actor_option(options *all, const char *key) {
    const value given = option(all, key);
    gas_actor actor = {0};
    if (given) all->are_good &= read_actor(all->world, given, &actor);
    return actor;
}

static bool close_options(const options *all) {
    if (all->found == count_of(all->given)) return all->are_good;
    const value keys = CALL(keys, all->given);
    const char *known = format("%s,", all->known);
    size_t unknown = 0;
    while (unknown + 1 < count_of(keys) &&
           strstr(known, format(", %s,", as_text(item_of(keys, unknown)))))
        unknown++;
    return fail(all->world, format("'%s' is no option here; they are %s",
                                   as_text(item_of(keys, unknown)), all->known + 2));
}

static void read_callers(options *all, value callers, gas_apply_desc *desc) {
    if (type_of(callers) != TYPE(DICTIONARY)) {
        all->are_good = fail(all->world, "the option 'callers' must be a Dictionary");
        return;
    }
    const value tags = CALL(keys, callers);
    const size_t count = count_of(tags);
    gas_caller_value *values = scratch(count, sizeof *values);
    options inner = open_options(all->world, callers);
    for (size_t i = 0; i < count; i++) {
        const value tag = item_of(tags, i);
        values[i] = (gas_caller_value){find_tag(all->world, as_name(tag)),
                                       number_option(&inner, as_text(tag))};
        all->are_good &= values[i].tag.id && inner.are_good;
    }
    desc->callers.items = values;
    desc->callers.count = count;
}

bool read_application(gd_world *world, value given, gas_apply_desc *desc) {
    *desc = (gas_apply_desc){0};
    if (!as_bool(given)) return true;
    options all = open_options(world, given);
    desc->level = number_option(&all, "level");
    desc->zero_level = all.found && desc->level == 0;
    desc->stacks = count_option(&all, "stacks");
    desc->duration = gas_seconds(number_option(&all, "duration"));
    const value callers = option(&all, "callers");
    if (callers) read_callers(&all, callers, desc);
    return close_options(&all);
}

bool read_move(gd_world *world, value given, gas_move_desc *move) {
    options all = open_options(world, given);
    *move = (gas_move_desc){0};
    move->speed = (float)number_option(&all, "speed");
    move->distance = (float)number_option(&all, "distance");
    move->time = gas_seconds(number_option(&all, "time"));
    move->path = (gas_move_path)count_option(&all, "path");
    move->height = (float)number_option(&all, "height");
    move->through_walls = number_option(&all, "through_walls") != 0;
    const value direction = option(&all, "direction");
    if (direction) all.are_good &= read_direction(world, direction, &move->direction);
    const value goal = option(&all, "to");
    move->has_goal = goal && is_vector(goal);
    if (goal)
        all.are_good &= move->has_goal ? read_point(world, goal, &move->goal)
                                       : read_actor(world, goal, &move->target);
    const value effect = option(&all, "effect");
    if (effect) move->effect.id = find_id(world, GAS_KIND_EFFECT, as_name(effect));
    return close_options(&all) && (!effect || move->effect.id);
}

static gas_shape read_shape(options *all) {
    gas_shape shape = {.kind = GAS_SHAPE_SPHERE};
    shape.radius = (float)number_option(all, "radius");
    shape.angle = (float)(number_option(all, "angle") * RADIANS_A_DEGREE);
    shape.inner_radius = (float)number_option(all, "inner_radius");
    shape.length = (float)number_option(all, "length");
    shape.width = (float)number_option(all, "width");
    if (shape.angle != 0) shape.kind = GAS_SHAPE_CONE;
    if (shape.inner_radius != 0) shape.kind = GAS_SHAPE_RING;
    if (shape.length != 0) shape.kind = GAS_SHAPE_LINE;
    return shape;
}

bool read_search(gd_world *world, value given, gas_actor around, gas_search *search) {
    options all = open_options(world, given);
    *search = (gas_search){.shape = read_shape(&all)};
    if (gas_actor_exists(world->state, around))
        search->place = gas_placement_of(world->state, around);
    const value place = option(&all, "at");
    if (place) all.are_good &= read_point(world, place, &search->place.position);
    const value facing = option(&all, "facing");
    if (facing) all.are_good &= read_direction(world, facing, &search->place.facing);
    search->enemies_of = actor_option(&all, "enemies_of");
    search->allies_of = actor_option(&all, "allies_of");
    search->limit = count_option(&all, "limit");
    search->needs_sight = number_option(&all, "needs_sight") != 0;
    search->includes_dead = number_option(&all, "includes_dead") != 0;
    const value condition = option(&all, "condition");
    const gas_condition found = {condition ? find_id(world, GAS_KIND_CONDITION, as_name(condition))
                                           : 0};
    if (found.id) search->condition = gas_condition_query(world->content->defs, found);
    return close_options(&all) && (!condition || found.id);
}
