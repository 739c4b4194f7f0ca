/* There is a level of cells for each power of two in width. A ball is filed by its centre, in the
 * finest level that its layer uses whose cells are at least as wide as the ball. So a search looks
 * at most half a cell past its own reach, in each level. */
#include "space/grid.h"

/* A cell of level n is 2^(n - UNIT_LEVEL) wide. The last level has one cell, for all that is
 * larger. */
enum { UNIT_LEVEL = 16, LAST_LEVEL = 63, FIRST_FINEST = UNIT_LEVEL + 3, FIRST_CAPACITY = 8 };

/* Whatever is farther out shares the outermost cells. */
static const double LAST_CELL = 0x1p30;
/* Of the largest number in a search: more than the exact tests can be wrong by, in floats. */
static const double ROUNDING = 0x1p-19;

const gasi_layout GASI_GRID_BYTE = {1, 0, NULL};

/* ---- Cells ---- */

static double scale_of(unsigned level) {
    return level == LAST_LEVEL ? 0 : (1 << UNIT_LEVEL) / (double)((int64_t)1 << level);
}

static unsigned level_for(double radius) {
    if (radius == 0) return 0;
    int exponent;
    const double fraction = frexp(2 * radius, &exponent);
    return (unsigned)gasi_within(exponent - (fraction == 0.5) + UNIT_LEVEL, 0, LAST_LEVEL);
}

static int32_t cell_along(double at, double scale) {
    const double exact = gasi_within(at * scale, -LAST_CELL, LAST_CELL);
    const int32_t toward_zero = (int32_t)exact;
    return toward_zero - (exact < toward_zero);
}

/* A key is a sum, so the next cell's is one addition away. Its highest bits are its bucket. */
static const uint64_t STRIDES[] = {GASI_GOLDEN, 0xD1342543DE82EF95U, 0xBF58476D1CE4E5B9U};

static uint64_t key_of(unsigned layer, unsigned level, const int32_t cell[3]) {
    return (level * GASI_LAYERS + layer) * (uint64_t)0x94D049BB133111EBU +
           (uint64_t)cell[0] * STRIDES[0] + (uint64_t)cell[1] * STRIDES[1] +
           (uint64_t)cell[2] * STRIDES[2];
}

static uint32_t *head_of(gasi_grid *grid, uint64_t key) {
    return &grid->entries[key >> grid->shift].head;
}

/* ---- Filing ---- */

static void stretch(double *low, double *high, double at) {
    if (at < *low) *low = at;
    if (at > *high) *high = at;
}

/* Its ball, layer and level are set. */
static void link_entry(gasi_grid *grid, uint32_t number) {
    gasi_grid_entry *entry = &grid->entries[number];
    gasi_grid_layer *layer = &grid->layers[entry->layer];
    const gasi_wide centre = entry->ball.centre;
    stretch(&layer->low.x, &layer->high.x, centre.x);
    stretch(&layer->low.y, &layer->high.y, centre.y);
    stretch(&layer->low.z, &layer->high.z, centre.z);
    entry->cell[0] = cell_along(centre.x, entry->scale);
    entry->cell[1] = cell_along(centre.y, entry->scale);
    entry->cell[2] = cell_along(centre.z, entry->scale);
    entry->key = key_of(entry->layer, entry->level, entry->cell);

    uint32_t *head = head_of(grid, entry->key);
    entry->next = *head;
    entry->previous = 0;
    if (*head) grid->entries[*head].previous = number;
    *head = number;
}

static void unlink_entry(gasi_grid *grid, uint32_t number) {
    const gasi_grid_entry *gone = &grid->entries[number];
    *(gone->previous ? &grid->entries[gone->previous].next : head_of(grid, gone->key)) = gone->next;
    if (gone->next) grid->entries[gone->next].previous = gone->previous;
}

void gasi_change_cell(gasi_grid *grid, uint32_t entry) {
    unlink_entry(grid, entry);
    link_entry(grid, entry);
}

/* Its ball and layer are set. */
static void link_by_size(gasi_grid *grid, uint32_t number) {
    gasi_grid_entry *entry = &grid->entries[number];
    gasi_grid_layer *layer = &grid->layers[entry->layer];
    const unsigned level = level_for(entry->ball.radius);
    entry->level = (uint8_t)(level > layer->finest ? level : layer->finest);
    entry->scale = (float)scale_of(entry->level);
    layer->levels |= (uint64_t)1 << entry->level;
    stretch(&layer->narrowest, &layer->widest, entry->ball.radius);
    link_entry(grid, number);
}

/* It also forgets the places and sizes that are no longer used. */
static void refile_all(gasi_grid *grid) {
    for (gasi_grid_layer *layer = grid->layers; layer < grid->layers + GASI_LAYERS; layer++)
        *layer = (gasi_grid_layer){.low = {HUGE_VAL, HUGE_VAL, HUGE_VAL},
                                   .high = {-HUGE_VAL, -HUGE_VAL, -HUGE_VAL},
                                   .narrowest = HUGE_VAL,
                                   .count = layer->count,
                                   .finest = layer->finest};
    for (uint32_t number = 0; number < grid->capacity; number++)
        grid->entries[number].head = 0;
    grid->first_free = 0;
    for (uint32_t number = grid->capacity - 1; number; number--) {
        if (grid->entries[number].thing) {
            link_by_size(grid, number);
        } else {
            grid->entries[number].next = grid->first_free;
            grid->first_free = number;
        }
    }
}

static size_t bytes_for(size_t capacity) {
    return sizeof(gasi_grid) + capacity * sizeof(gasi_grid_entry);
}

size_t gasi_bytes_to_file(const gas_world *world) {
    const gasi_grid *grid = gasi_grid_if_any(world);
    if (grid && grid->first_free) return 0;
    const size_t bytes = bytes_for(grid ? 2 * (size_t)grid->capacity : FIRST_CAPACITY);
    return bytes + bytes / 2; /* A list's growth and a block's size are each rounded up. */
}

static gasi_grid *grid_with_room(gas_world *world) {
    gasi_grid *grid = gasi_grid_if_any(world);
    if (grid && grid->first_free) return grid;
    const uint32_t capacity = grid ? 2 * grid->capacity : FIRST_CAPACITY;
    gasi_vec *bytes = gasi_open_list(world, gasi_actor_in(world, 0), GASI_GRID);
    if (!bytes || !gasi_vec_reserve(&world->heap, bytes, bytes_for(capacity) - bytes->count, 1)) {
        gasi_no_memory(world);
        return NULL;
    }
    grid = gasi_grid_of(world);
    memset((char *)grid + bytes->count, 0, bytes_for(capacity) - bytes->count);
    for (size_t layer = 0; !bytes->count && layer < GASI_LAYERS; layer++)
        grid->layers[layer].finest = FIRST_FINEST;
    bytes->count = (uint32_t)bytes_for(capacity);
    grid->capacity = capacity;
    grid->shift = 64 - gasi_lowest_bit(capacity);
    refile_all(grid);
    return grid;
}

void gasi_file_in_grid(gas_world *world, uint32_t *entry, gasi_layer layer, gasi_ref thing,
                       uint32_t detail, const gasi_ball *ball) {
    if (*entry && gasi_grid_of(world)->entries[*entry].ball.radius == ball->radius) {
        gasi_move_in_grid(world, *entry, ball->centre);
        return;
    }
    gasi_take_from_grid(world, entry);
    gasi_grid *grid = grid_with_room(world);
    if (!grid) return;
    *entry = grid->first_free;
    gasi_grid_entry *added = &grid->entries[*entry];
    grid->first_free = added->next;
    *added = (gasi_grid_entry){*ball, thing, detail, added->head, .layer = (uint8_t)layer};
    grid->layers[layer].count++;
    link_by_size(grid, *entry);
}

void gasi_take_from_grid(const gas_world *world, uint32_t *entry) {
    if (!*entry) return;
    gasi_grid *grid = gasi_grid_of(world);
    gasi_grid_entry *gone = &grid->entries[*entry];
    unlink_entry(grid, *entry);
    grid->layers[gone->layer].count--;
    gone->thing = 0;
    gone->next = grid->first_free;
    grid->first_free = *entry;
    *entry = 0;
}

bool gasi_is_filed(const gas_world *world, uint32_t entry, gasi_ref thing, const gasi_ball *ball) {
    const gasi_grid *grid = gasi_grid_if_any(world);
    if (!grid || !entry || entry >= grid->capacity) return false;
    const gasi_grid_entry *filed = &grid->entries[entry];
    const int32_t cell[] = {cell_along(ball->centre.x, filed->scale),
                            cell_along(ball->centre.y, filed->scale),
                            cell_along(ball->centre.z, filed->scale)};
    return filed->thing == thing && filed->ball.radius == ball->radius &&
           gasi_wide_distance(filed->ball.centre, ball->centre) == 0 &&
           filed->key == key_of(filed->layer, filed->level, cell);
}

/* ---- Searching ---- */

typedef struct search {
    gasi_grid *grid;
    gasi_layer layer;
    gasi_ball ball;
    gasi_wide travel;
    double per_length_squared; /* Of the travel; 0 if it has none. */
    gasi_grid_visitor *visit;
    void *user;
    uint64_t cells;
    uint64_t entries;
} search;

static inline bool offer(const search *along, const gasi_grid_entry *entry) {
    gasi_wide gap = gasi_wide_sub(entry->ball.centre, along->ball.centre);
    if (along->per_length_squared > 0) {
        const double share = gasi_wide_dot(gap, along->travel) * along->per_length_squared;
        gap = gasi_wide_step(gap, along->travel, -gasi_within(share, 0, 1));
    }
    const double reach = along->ball.radius + entry->ball.radius * (1 + ROUNDING);
    if (gasi_wide_dot(gap, gap) > reach * reach) return false;
    along->visit(entry, along->user);
    return true;
}

typedef struct block {
    int32_t low[3];
    int32_t high[3];
} block;

static void search_block(search *along, unsigned level, const block *cells) {
    const gasi_grid_entry *entries = along->grid->entries;
    const uint32_t shift = along->grid->shift;
    for (int32_t y = cells->low[1]; y <= cells->high[1]; y++) {
        for (int32_t z = cells->low[2]; z <= cells->high[2]; z++) {
            uint64_t key = key_of(along->layer, level, (int32_t[]){cells->low[0], y, z});
            for (int32_t x = cells->low[0]; x <= cells->high[0]; x++, key += STRIDES[0]) {
                along->cells++;
                for (uint32_t at = entries[key >> shift].head; at; at = entries[at].next) {
                    if (entries[at].key != key) continue;
                    along->entries++;
                    offer(along, &entries[at]);
                }
            }
        }
    }
}

static void search_every_entry(search *along, unsigned level) {
    const gasi_grid *grid = along->grid;
    for (const gasi_grid_entry *entry = grid->entries; entry < grid->entries + grid->capacity;
         entry++)
        if (entry->thing && entry->layer == along->layer && entry->level == level)
            along->entries += offer(along, entry);
    along->cells += grid->capacity;
}

/* A search in one level, axis by axis. */
typedef struct course {
    double from[3];
    double travel[3];
    double reach; /* To the centre of anything that it may meet. */
    double scale;
    block used; /* All the cells that may have something. */
} course;

/* The cells that it needs along one axis, between two shares of its travel. */
static void span_axis(const course *way, size_t axis, double first, double last, block *cells) {
    const double start = way->from[axis] + way->travel[axis] * first;
    const double end = way->from[axis] + way->travel[axis] * last;
    const int32_t low = cell_along((start < end ? start : end) - way->reach, way->scale);
    const int32_t high = cell_along((start < end ? end : start) + way->reach, way->scale);
    cells->low[axis] = low > way->used.low[axis] ? low : way->used.low[axis];
    cells->high[axis] = high < way->used.high[axis] ? high : way->used.high[axis];
}

static double width_of(const block *cells, size_t axis) {
    return (double)cells->high[axis] - cells->low[axis] + 1;
}

/* A long way goes one slice of cells at a time, along the axis on which it travels most. */
static void search_slices(search *along, unsigned level, const course *way, const block *whole,
                          size_t axis) {
    const double pace = 1 / way->travel[axis];
    const double width = 1 / way->scale;
    for (int32_t slice = whole->low[axis]; slice <= whole->high[axis]; slice++) {
        const double near = slice * width - way->from[axis];
        const double first = gasi_within((near - way->reach) * pace, 0, 1);
        const double last = gasi_within((near + width + way->reach) * pace, 0, 1);
        block cells;
        cells.low[axis] = cells.high[axis] = slice;
        span_axis(way, (axis + 1) % 3, first, last, &cells);
        span_axis(way, (axis + 2) % 3, first, last, &cells);
        search_block(along, level, &cells);
    }
}

static course course_in(const search *along, unsigned level) {
    const gasi_grid_layer *layer = &along->grid->layers[along->layer];
    const double scale = scale_of(level);
    const double widest = layer->widest * scale > 0.5 ? 0.5 / scale : layer->widest;
    return (course){{along->ball.centre.x, along->ball.centre.y, along->ball.centre.z},
                    {along->travel.x, along->travel.y, along->travel.z},
                    along->ball.radius + widest * (1 + ROUNDING),
                    scale,
                    {{cell_along(layer->low.x, scale), cell_along(layer->low.y, scale),
                      cell_along(layer->low.z, scale)},
                     {cell_along(layer->high.x, scale), cell_along(layer->high.y, scale),
                      cell_along(layer->high.z, scale)}}};
}

static void search_level(search *along, unsigned level) {
    enum { FEW_CELLS = 16 };
    const course way = course_in(along, level);
    block whole;
    size_t longest = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        span_axis(&way, axis, 0, 1, &whole);
        if (whole.low[axis] > whole.high[axis]) return;
        if (fabs(way.travel[axis]) > fabs(way.travel[longest])) longest = axis;
    }
    const double cells = width_of(&whole, 0) * width_of(&whole, 1) * width_of(&whole, 2);
    double sliced = HUGE_VAL;
    /* The outermost cells are endless, so they have no slices. */
    if (cells > FEW_CELLS && along->per_length_squared > 0 && whole.low[longest] > -LAST_CELL &&
        whole.high[longest] < LAST_CELL) {
        const double across = 2 + 4 * way.reach * way.scale;
        sliced = width_of(&whole, longest) * fmin(across, width_of(&whole, (longest + 1) % 3)) *
                 fmin(across, width_of(&whole, (longest + 2) % 3));
    }
    if (cells > along->grid->capacity && sliced > along->grid->capacity)
        search_every_entry(along, level);
    else if (2 * sliced < cells)
        search_slices(along, level, &way, &whole, longest);
    else
        search_block(along, level, &whole);
}

/* How many levels would bring two counts within a factor of four. One level is 8 in a volume. */
static unsigned levels_between(uint64_t more, uint64_t fewer) {
    unsigned levels = 0;
    for (fewer++; more > 4 * fewer; fewer *= 8)
        levels++;
    return levels;
}

/* Whether searches have done several times the work of filing everything again. */
static bool is_due_a_fitting(const gasi_grid *grid, const gasi_grid_layer *layer) {
    enum { PATIENCE = 8 };
    return layer->cells + layer->entries >= PATIENCE * (uint64_t)grid->capacity;
}

/* Makes the cells wider if searches mostly find them empty, and narrower if they find crowds. */
static void fit_cells(gasi_grid *grid, gasi_grid_layer *layer) {
    enum { CHEAP_SEARCH = 12 };
    const uint64_t work = layer->cells + layer->entries;
    const int used = (int)gasi_lowest_bit(layer->levels);
    const int fitting = used + (int)levels_between(layer->cells, layer->entries) -
                        (int)levels_between(layer->entries, layer->cells);
    const unsigned finest = (unsigned)gasi_within(fitting, level_for(layer->narrowest), LAST_LEVEL);
    const bool is_worth_it = work > CHEAP_SEARCH * layer->searches && (int)finest != used;
    layer->searches = layer->cells = layer->entries = 0;
    if (!is_worth_it) return;
    layer->finest = finest;
    refile_all(grid);
}

static double sum_of_sizes(gasi_wide vector) {
    return fabs(vector.x) + fabs(vector.y) + fabs(vector.z);
}

void gasi_search_grid(const gas_world *world, gasi_layer layer, const gasi_ball *ball,
                      gasi_wide travel, gasi_grid_visitor *visit, void *user) {
    gasi_grid *grid = gasi_grid_if_any(world);
    if (!grid || !grid->layers[layer].count) return;
    const double length_squared = gasi_wide_dot(travel, travel);
    search along = {grid,  layer,       *ball, travel, length_squared > 0 ? 1 / length_squared : 0,
                    visit, .user = user};
    along.ball.radius +=
        ROUNDING * (ball->radius + sum_of_sizes(ball->centre) + sum_of_sizes(travel));

    gasi_grid_layer *searched = &grid->layers[layer];
    for (uint64_t levels = searched->levels; levels; levels &= levels - 1)
        search_level(&along, gasi_lowest_bit(levels));
    searched->searches++;
    searched->cells += along.cells;
    searched->entries += along.entries;
    if (is_due_a_fitting(grid, searched)) fit_cells(grid, searched);
}

/* ---- Whether a short way is empty ---- */

/* Cells are counted from this far below zero, so that a cast rounds down. */
enum { CELL_BIAS = 1 << 24 };

typedef struct glance {
    const gasi_short_way *way;
    double radius;
    gasi_wide middle;
    double reach; /* From there to the centre of anything that it may meet. */
    double scale;
    uint64_t key;    /* Of its first cell... */
    int64_t more[3]; /* ...and how many more it has along each axis. */
} glance;

/* Finds its cells along one axis, of those that are used. False if they are all far off. Adding
 * the bias may round up, so the first is found from a little less. */
static inline bool span_keys(glance *at, size_t axis, double middle, double low, double high) {
    const double least = middle - at->reach > low ? middle - at->reach : low;
    const double most = middle + at->reach < high ? middle + at->reach : high;
    const double first = least * at->scale + (CELL_BIAS - 0x1p-26);
    const double last = most * at->scale + CELL_BIAS;
    if (first > last + 1) return false;
    at->key += (uint64_t)((int64_t)first - CELL_BIAS) * STRIDES[axis];
    at->more[axis] = (int64_t)last - (int64_t)first;
    return true;
}

GASI_COLD static bool is_near_way(const gasi_grid_entry *entry, const gasi_short_way *way,
                                  double radius) {
    const gasi_wide from = gasi_widen(way->from);
    const gasi_wide travel = gasi_wide_sub(gasi_widen(way->to), from);
    const gasi_wide out = gasi_wide_sub(entry->ball.centre, from);
    const double share =
        gasi_within(gasi_wide_dot(out, travel) / gasi_wide_dot(travel, travel), 0, 1);
    return entry->layer == GASI_OF_ACTORS &&
           gasi_wide_length(gasi_wide_step(out, travel, -share)) <= radius + entry->ball.radius;
}

/* It takes the whole bucket, whose other cells are ruled out as quickly by place as by key. */
static inline bool is_bucket_empty_along(gasi_grid *grid, uint64_t key, const glance *at) {
    const gasi_grid_entry *entries = grid->entries;
    grid->layers[GASI_OF_ACTORS].cells++;
    for (uint32_t next = entries[key >> grid->shift].head; next; next = entries[next].next) {
        const gasi_wide *centre = &entries[next].ball.centre;
        grid->layers[GASI_OF_ACTORS].entries++;
        if (fabs(centre->x - at->middle.x) <= at->reach &&
            fabs(centre->z - at->middle.z) <= at->reach &&
            is_near_way(&entries[next], at->way, at->radius))
            return false;
    }
    return true;
}

static inline bool is_block_empty_along(gasi_grid *grid, const glance *at) {
    uint64_t plane = at->key;
    for (int64_t y = at->more[1]; y >= 0; y--, plane += STRIDES[1]) {
        uint64_t row = plane;
        for (int64_t z = at->more[2]; z >= 0; z--, row += STRIDES[2]) {
            uint64_t key = row;
            for (int64_t x = at->more[0]; x >= 0; x--, key += STRIDES[0])
                if (!is_bucket_empty_along(grid, key, at)) return false;
        }
    }
    return true;
}

static inline bool is_level_empty_along(gasi_grid *grid, unsigned level, const gasi_short_way *way,
                                        double radius) {
    const gasi_grid_layer *layer = &grid->layers[GASI_OF_ACTORS];
    glance at = {way, .middle = gasi_widen(way->middle), .scale = scale_of(level),
                 .key = key_of(GASI_OF_ACTORS, level, (int32_t[3]){0})};
    const double widest = layer->widest * at.scale > 0.5 ? 0.5 / at.scale : layer->widest;
    const double extent = way->half + radius + widest;
    const double size = sum_of_sizes(at.middle) + extent;
    if (extent * at.scale > 2 || size * at.scale > CELL_BIAS >> 1) return false;
    at.radius = radius + 2 * ROUNDING * size;
    at.reach = extent + 2 * ROUNDING * size;
    return !span_keys(&at, 0, at.middle.x, layer->low.x, layer->high.x) ||
           !span_keys(&at, 1, at.middle.y, layer->low.y, layer->high.y) ||
           !span_keys(&at, 2, at.middle.z, layer->low.z, layer->high.z) ||
           is_block_empty_along(grid, &at);
}

bool gasi_is_free_of_actors(gasi_grid *grid, const gasi_short_way *way, float radius) {
    gasi_grid_layer *layer = &grid->layers[GASI_OF_ACTORS];
    for (uint64_t levels = layer->levels; levels; levels &= levels - 1)
        if (!is_level_empty_along(grid, gasi_lowest_bit(levels), way, radius)) return false;
    layer->searches++;
    if (GASI_UNLIKELY(is_due_a_fitting(grid, layer))) fit_cells(grid, layer);
    return true;
}
