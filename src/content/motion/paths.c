/* Paths and patrols in content files. */
#include "content/animation/parts.h"

static GASI_CONTENT_MAP(POINT, "a point", GASI_KEY_OF(gas_spline_point, position, gasi_read_vector),
                        GASI_KEY_OF(gas_spline_point, arrive, gasi_read_vector),
                        GASI_KEY_OF(gas_spline_point, leave, gasi_read_vector));

static void read_point(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (node->type != GASI_MAP)
        gasi_read_vector(reading, node, &((gas_spline_point *)field)->position);
    else if (gasi_read_map(reading, node, &POINT, field) && !gasi_member(node, "position"))
        gasi_complain(reading, node, GAS_ERROR_MISSING, "a point needs a position");
}

/* One point may stand alone, though it is itself a list. */
static void read_points(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_yaml list = *node;
    if (node->type == GASI_LIST && node->count && node->items[0]->type == GASI_SCALAR) {
        list.items = &node;
        list.count = 1;
    }
    gasi_read_list(reading, &list, sizeof(gas_spline_point), read_point, field);
}

static GASI_CONTENT_MAP(PLACEMENT, "a placement",
                        GASI_KEY_OF(gas_transform, translation, gasi_read_vector),
                        GASI_KEY_OF(gas_transform, rotation, gasi_read_turn),
                        GASI_KEY_OF(gas_transform, scale, gasi_read_vector));

static void read_placement(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gas_transform *placement = gasi_take(reading, 1, sizeof *placement);
    if (!placement) return;
    *placement = gas_transform_identity();
    gasi_read_map(reading, node, &PLACEMENT, placement);
    *(const gas_transform **)field = placement;
}

static GASI_CONTENT_MAP(PATH, "a path", GASI_KEY_OF(gas_path_desc, points, read_points),
                        GASI_CHOICE(gas_path_desc, kind, "catmull_rom, linear, bezier, hermite"),
                        GASI_CHOICE(gas_path_desc, knots, "centripetal, uniform, chordal"),
                        GASI_KEY_OF(gas_path_desc, closed, gasi_read_bool),
                        GASI_KEY_OF(gas_path_desc, rolls, gasi_read_bool),
                        GASI_KEY_OF(gas_path_desc, up, gasi_read_vector),
                        GASI_KEY_OF(gas_path_desc, placement, read_placement));

void gasi_read_path(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gas_path_desc path = {.name = name};
    const size_t before = loader->reading.problems.count;
    gasi_read_map(&loader->reading, value, &PATH, &path);
    /* Its patrols would be blamed for the points that could not be read. */
    if (loader->reading.problems.count > before) loader->incomplete = true;
    gasi_note_place(loader, GAS_KIND_PATH, name, key, value, false);
    gas_define_path(loader->defs, &path);
}

static void read_index(gasi_reading *reading, const gasi_yaml *node, void *field) {
    uint32_t index = 0;
    gasi_read_count(reading, node, &index);
    *(size_t *)field = index;
}

static GASI_CONTENT_MAP(WAIT, "a wait", GASI_KEY_OF(gas_route_wait, point, read_index),
                        GASI_KEY_OF(gas_route_wait, wait, gasi_read_span));

static void read_wait(gasi_reading *reading, const gasi_yaml *node, void *field) {
    if (gasi_read_map(reading, node, &WAIT, field) &&
        !(gasi_member(node, "point") && gasi_member(node, "wait")))
        gasi_complain(reading, node, GAS_ERROR_MISSING, "a wait is {point: 2, wait: 1.5}");
}

static void read_waits(gasi_reading *reading, const gasi_yaml *node, void *field) {
    gasi_read_list(reading, node, sizeof(gas_route_wait), read_wait, field);
}

#define KEY(member, reader) GASI_KEY_OF(gas_patrol_desc, member, reader)
static GASI_CONTENT_MAP(PATROL, "a patrol", KEY(path, gasi_read_name),
                        KEY(paused_if, gasi_read_condition), KEY(request, gasi_read_name),
                        GASI_CHOICE(gas_patrol_desc, order, "loop, ping_pong, once"),
                        KEY(reversed, gasi_read_bool), KEY(point_to_point, gasi_read_bool),
                        KEY(speed, gasi_read_float), KEY(arrival_radius, gasi_read_float),
                        KEY(wait, gasi_read_span), KEY(waits, read_waits),
                        KEY(extra_wait, gasi_read_span), KEY(wander_radius, gasi_read_float),
                        KEY(up, gasi_read_vector), KEY(move_spacing, gasi_read_float),
                        KEY(retries, gasi_read_count), KEY(retry_delay, gasi_read_span),
                        KEY(timeout, gasi_read_span));

/* In a descriptor 0 is the default, which is not what a file that says 0 means. */
static void refuse_zero(gasi_reading *reading, const gasi_yaml *map, const char *key, bool zero) {
    const gasi_yaml *node = gasi_member(map, key);
    if (node && zero)
        gasi_complain(reading, node, GAS_ERROR_BAD_NUMBER, "%s must be above 0, or left out", key);
}

void gasi_read_patrol(gasi_loader *loader, const gasi_entry *entry) {
    const char *name = entry->name;
    const gasi_yaml *key = entry->key;
    const gasi_yaml *value = entry->value;
    gasi_reading *reading = &loader->reading;
    gas_patrol_desc patrol = {.name = name};
    const size_t before = reading->problems.count;
    gasi_read_map(reading, value, &PATROL, &patrol);
    if (reading->problems.count == before) {
        refuse_zero(reading, value, "speed", patrol.speed == 0);
        refuse_zero(reading, value, "wander_radius", patrol.wander_radius == 0);
        refuse_zero(reading, value, "retry_delay", !patrol.retry_delay);
    } else {
        /* A wait that could not be read would be blamed again, as one for point 0. */
        patrol.waits.count = 0;
    }
    gasi_note_place(loader, GAS_KIND_PATROL, name, key, value, false);
    gas_define_patrol(loader->defs, &patrol);
}
