#include "actions/sets.h"

#include "actions/rows.h"

typedef struct member {
    gas_actor actor;
} member;

GASI_LAYOUT(GASI_SET_ROW, member, GASI_PLAIN(member, actor, ACTOR));

/* What a pass has in the cell. */
typedef struct members {
    member *items;
    uint32_t count;
    uint32_t capacity;
} members;

_Static_assert(sizeof(members) <= GASI_SET_BYTES && sizeof(gasi_vec) <= GASI_SET_BYTES,
               "a set fits its cell");

static members members_of(const gasi_frame *frame, const gasi_cell *set) {
    if (!set->in_record) return *(members *)gasi_cell_in(frame, set);
    const gasi_vec *rows = gasi_cell_in(frame, set);
    return (members){gasi_vec_items(&frame->scope.world->heap, rows), rows->count, rows->capacity};
}

static uint32_t *count_of(const gasi_frame *frame, const gasi_cell *set) {
    void *kept = gasi_cell_in(frame, set);
    return set->in_record ? &((gasi_vec *)kept)->count : &((members *)kept)->count;
}

bool gasi_is_in_set(const gasi_frame *frame, const gasi_cell *set, const gasi_actor *actor) {
    const members all = members_of(frame, set);
    for (uint32_t i = 0; i < all.count; i++)
        if (all.items[i].actor.id == actor->handle.id) return true;
    return false;
}

static bool make_room(const gasi_frame *frame, const gasi_cell *set) {
    gas_world *world = frame->scope.world;
    if (set->in_record) return gasi_make_room(world, gasi_cell_in(frame, set), sizeof(member));
    members *all = gasi_cell_in(frame, set);
    if (all->count < all->capacity) return true;
    const uint32_t capacity = 2 * all->count + 8;
    member *larger = gasi_scratch(world, capacity * sizeof *larger);
    if (!larger) return false;
    if (all->count) memcpy(larger, all->items, all->count * sizeof *larger);
    *all = (members){larger, all->count, capacity};
    return true;
}

/* At each doubling it drops those that have been destroyed, so that a run with no end does not grow
 * for ever. */
void gasi_put_in_set(const gasi_frame *frame, const gasi_cell *set, const gasi_actor *actor) {
    if (gasi_is_in_set(frame, set, actor) || !make_room(frame, set)) return;
    const members all = members_of(frame, set);
    uint32_t kept = all.count & (all.count - 1) ? all.count : 0;
    for (uint32_t i = kept; i < all.count; i++)
        if (gasi_actor_of(frame->scope.world, all.items[i].actor)) all.items[kept++] = all.items[i];
    all.items[kept++].actor = actor->handle;
    *count_of(frame, set) = kept;
    gasi_tell_cell_changed(frame, set);
}

/* With no room to spare, it is copied before anything is added. */
void gasi_start_set(const gasi_frame *frame, const gasi_cell *set, const gas_actor *actors,
                    size_t count) {
    *(members *)gasi_cell_in(frame, set) =
        (members){(member *)actors, (uint32_t)count, (uint32_t)count};
}

void gasi_empty_sets(gas_world *world, const gasi_cells *cells, gasi_record *record) {
    for (const gasi_cell *cell = cells->newest; cell; cell = cell->next) {
        if (cell->type != GASI_SET_CELL) continue;
        ((gasi_vec *)(void *)((char *)record + cell->offset))->count = 0;
        gasi_touch(world, gasi_owner_of(world, record));
    }
}

/* ---- In formulas. The set is the last operand. ---- */

static const gasi_cell *set_of(const gasi_term *term) {
    const gasi_term *last = term->operands->next ? term->operands->next : term->operands;
    return last->details;
}

static double read_among(const gasi_scope *scope, const gasi_term *term) {
    const gasi_actor *actor = gasi_actor_read_by(scope, term);
    return actor && gasi_is_in_set(scope->host, set_of(term), actor);
}

static double read_size(const gasi_scope *scope, const gasi_term *term) {
    const members all = members_of(scope->host, set_of(term));
    uint32_t size = 0;
    for (uint32_t i = 0; i < all.count; i++)
        size += gasi_actor_of(scope->world, all.items[i].actor) != NULL;
    return size;
}

static const gasi_input AMONG = {"among", "actor, set", GASI_CONDITION_TERM, .read = read_among};
static const gasi_input SIZE = {"size", "set", GASI_NUMBER_TERM, .read = read_size};
static const gasi_input *const INPUTS[] = {&AMONG, &SIZE};
const gasi_inputs GASI_SET_INPUTS = {INPUTS, GASI_COUNT(INPUTS)};

/* ---- forget ---- */

static gasi_result forget(const gasi_action_call *call) {
    *count_of(call->frame, call->step->linked) = 0;
    gasi_tell_cell_changed(call->frame, call->step->linked);
    return GASI_DONE;
}

static void link_forget(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    step->linked = gasi_declare_local(in, site, step->arguments->text, GASI_SET_CELL);
}

ACTION_TABLE(GASI_SET_ACTIONS,
             {{"forget",
               OPTIONS(OPTION(STRING, "set", ABOUT("The name that `remember` gives it."))),
               ABOUT("Empties a set of actors, or starts an empty one.")},
              forget,
              GASI_ONLY_STEERS | GASI_NEEDS_LIST,
              .link = link_forget});
