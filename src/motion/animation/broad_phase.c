/* The broad phase of shots: one box for each history, which holds its hitboxes at every time that
 * it has. The boxes lie side by side in a list of the world's own actor, so a recording updates one
 * in place, and a shot tests several with each instruction. It is an index: it only offers
 * candidates, and their order changes no result. */
#include "motion/animation/history.h"

#include <float.h>

enum { BLOCK = GASI_BOXES_IN_BLOCK, LOW = 0, HIGH = 3 };

/* All blocks but the last are full. */
typedef struct gasi_bounds_block {
    gasi_boxes boxes;
    uint32_t slots[BLOCK];
    uint32_t count;
} block;

const gasi_layout GASI_BOUNDS_BLOCK = {sizeof(block), 0, NULL};

static block *block_of(const gas_world *world, size_t place) {
    return (block *)gasi_rows(world, gasi_actor_in(world, 0), GASI_SHOT_BOUNDS) + place / BLOCK;
}

static size_t count_blocks(const gas_world *world) {
    return gasi_count(world, gasi_actor_in(world, 0), GASI_SHOT_BOUNDS);
}

/* More than rounding can move a number of this size, on its way through a shot. */
static float slack_for(float size) {
    return 4e-6F * size;
}

static float size_of(gas_vec3 point) {
    return fabsf(point.x) + fabsf(point.y) + fabsf(point.z);
}

/* ---- Filing ---- */

static void write_sides(block *into, size_t lane, const gasi_bounds *bounds) {
    const float slack = slack_for(size_of(bounds->low) + size_of(bounds->high));
    into->boxes.sides[LOW + 0][lane] = bounds->low.x - slack;
    into->boxes.sides[LOW + 1][lane] = bounds->low.y - slack;
    into->boxes.sides[LOW + 2][lane] = bounds->low.z - slack;
    into->boxes.sides[HIGH + 0][lane] = bounds->high.x + slack;
    into->boxes.sides[HIGH + 1][lane] = bounds->high.y + slack;
    into->boxes.sides[HIGH + 2][lane] = bounds->high.z + slack;
}

/* Gives its place from 1, or 0 when out of memory. */
static uint32_t add_lane(gas_world *world, const gasi_actor *actor) {
    size_t blocks = count_blocks(world);
    if (!blocks || block_of(world, (blocks - 1) * BLOCK)->count == BLOCK) {
        gasi_vec *list = gasi_open_list(world, gasi_actor_in(world, 0), GASI_SHOT_BOUNDS);
        block *added = gasi_insert(world, list, blocks++, sizeof *added);
        if (!added) return 0;
        memset(added, 0, sizeof *added);
    }
    block *last = block_of(world, (blocks - 1) * BLOCK);
    last->slots[last->count++] = gasi_slot_of(actor->handle);
    return (uint32_t)(blocks - 1) * BLOCK + last->count;
}

size_t gasi_bytes_to_file_history(const gas_world *world) {
    return GASI_FAR_BYTES + 3 * (count_blocks(world) + 4) * sizeof(block);
}

void gasi_file_history(gas_world *world, const gasi_actor *actor, gasi_history *history) {
    gasi_mark_actor(world, gasi_actor_in(world, 0));
    if (!history->filed) history->filed = add_lane(world, actor);
    if (!history->filed) return;
    const size_t place = history->filed - 1;
    write_sides(block_of(world, place), place % BLOCK, &history->bounds);
}

/* The last of all takes its place. */
void gasi_unfile_history(gas_world *world, gasi_actor *actor) {
    gasi_history *history = gasi_history_of(world, actor);
    if (!history || !history->filed) return;
    block *last = block_of(world, (count_blocks(world) - 1) * BLOCK);
    gasi_actor *moved = gasi_actor_in(world, last->slots[--last->count]);
    gasi_history *other = gasi_history_of(world, moved);
    const size_t place = history->filed - 1;
    block_of(world, place)->slots[place % BLOCK] = gasi_slot_of(moved->handle);
    other->filed = history->filed;
    gasi_mark_actor(world, moved);
    gasi_file_history(world, moved, other);

    history->filed = 0;
    gasi_mark_actor(world, actor);
    if (!last->count) gasi_used_list(world, gasi_actor_in(world, 0), GASI_SHOT_BOUNDS)->count--;
}

bool gasi_is_history_filed(const gas_world *world, const gasi_actor *actor,
                           const gasi_history *history) {
    const size_t place = history->filed - 1;
    const size_t lane = place % BLOCK;
    if (!history->filed || place / BLOCK >= count_blocks(world)) return false;
    const block *found = block_of(world, place);
    block wanted;
    write_sides(&wanted, lane, &history->bounds);
    for (size_t side = 0; side < 6; side++)
        if (found->boxes.sides[side][lane] != wanted.boxes.sides[side][lane]) return false;
    return lane < found->count && found->slots[lane] == gasi_slot_of(actor->handle);
}

/* ---- Searching ---- */

/* `girth` is how far from its line the shot can touch. */
static gasi_shot_axis axis_of(unsigned index, float from, float to, float girth) {
    /* With this least way, no product of a share is NaN. */
    const float least = 1e-20F;
    const float per_unit = 1 / gasi_greater(fabsf(to - from), least);
    girth += least;
    if (to >= from)
        return (gasi_shot_axis){from + girth, from - girth, per_unit, LOW + index, HIGH + index};
    return (gasi_shot_axis){from - girth, from + girth, -per_unit, HIGH + index, LOW + index};
}

void gasi_begin_broad_search(gasi_broad_search *search, const gas_world *world, gas_vec3 from,
                             gas_vec3 to, float radius) {
    const float girth = radius + slack_for(radius + size_of(from) + size_of(to));
    /* There are no boxes unless there is a skeleton, and the kernels of any will do. */
    const gasi_registry *skeletons = &world->defs->kinds[GAS_KIND_SKELETON];
    search->kernels =
        skeletons->count ? ((const gasi_skeleton_def *)skeletons->by_id[1])->built->kernels : NULL;
    search->block = block_of(world, 0);
    search->end = search->block + count_blocks(world);
    search->axes[0] = axis_of(0, from.x, to.x, girth);
    search->axes[1] = axis_of(1, from.y, to.y, girth);
    search->axes[2] = axis_of(2, from.z, to.z, girth);
    search->length = gas_vec3_distance(from, to);
    search->count = 0;
}

static float entry_into(const gasi_shot_axis *axes, const block *in, size_t lane) {
    float entry = 0;
    for (const gasi_shot_axis *axis = axes; axis < axes + 3; axis++)
        entry = gasi_greater((in->boxes.sides[axis->entering_side][lane] - axis->entering_start) *
                                 axis->per_unit,
                             entry);
    return entry;
}

static void gather(gasi_broad_search *search, float share) {
    size_t count = 0;
    const block *in = search->block;
    for (; in < search->end && count + BLOCK <= GASI_MOST_CANDIDATES; in++) {
        const uint32_t entered = search->kernels->enter_boxes(&in->boxes, search->axes, share);
        for (uint32_t left = entered & UINT32_MAX >> (BLOCK - in->count); left; left &= left - 1) {
            const size_t lane = gasi_lowest_bit(left);
            search->entries[count] = entry_into(search->axes, in, lane);
            search->slots[count++] = in->slots[lane];
        }
    }
    search->block = in;
    search->count = count;
}

/* Takes the nearest candidate. If that is past the share then so are the rest, and it gives 0. */
static uint32_t take_nearest(gasi_broad_search *search, float share) {
    size_t nearest = 0;
    for (size_t i = 1; i < search->count; i++)
        if (search->entries[i] < search->entries[nearest]) nearest = i;
    if (!search->count || search->entries[nearest] > share) return 0;
    const uint32_t slot = search->slots[nearest];
    search->count--;
    search->entries[nearest] = search->entries[search->count];
    search->slots[nearest] = search->slots[search->count];
    return slot;
}

uint32_t gasi_next_in_line(gasi_broad_search *search, double limit) {
    const float share = limit < search->length ? (float)(limit / search->length) + FLT_EPSILON : 1;
    for (;;) {
        const uint32_t slot = take_nearest(search, share);
        if (slot || search->block == search->end) return slot;
        gather(search, share);
    }
}
