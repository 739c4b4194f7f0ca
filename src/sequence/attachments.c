#include "sequence/attachments.h"

#include "actions/places.h"
#include "actions/rows.h"
#include "math/limits.h"
#include "space/placements.h"
#include "world/journal.h"
#include "world/notices.h"
#include "world/station.h"

/* The one row of GASI_ATTACHMENT. Both vectors are along the parent's axes: ahead, right and up. */
typedef struct attachment {
    gas_actor parent;
    gas_vec3 offset;
    gas_vec3 facing;
    bool ignores_turns; /* Those axes are then the ones of an actor with no facing. */
} attachment;

#define OWN(member, type) GASI_PLAIN(attachment, member, type)
GASI_LAYOUT(GASI_ATTACHMENT_ROW, attachment, OWN(parent, ACTOR), OWN(offset.x, FLOAT),
            OWN(offset.y, FLOAT), OWN(offset.z, FLOAT), OWN(facing.x, FLOAT), OWN(facing.y, FLOAT),
            OWN(facing.z, FLOAT), OWN(ignores_turns, BOOL));

/* ---- Parents and children ---- */

static attachment *attachment_of(const gas_world *world, const gasi_actor *actor) {
    return gasi_count(world, actor, GASI_ATTACHMENT) ? gasi_rows(world, actor, GASI_ATTACHMENT)
                                                     : NULL;
}

static gasi_actor *parent_of(const gas_world *world, const gasi_actor *actor) {
    const attachment *row = attachment_of(world, actor);
    return row ? gasi_actor_of(world, row->parent) : NULL;
}

static gasi_index_row before_children(gas_actor parent) {
    return (gasi_index_row){.key = gasi_topic_key(GASI_TOPIC_CHILDREN, gasi_slot_of(parent))};
}

/* NULL after the last. An actor that had the parent's slot before may have left some behind. */
static gasi_actor *next_child(const gas_world *world, const gasi_actor *parent,
                              gasi_index_row *row) {
    const uint64_t end = before_children(parent->handle).key + 1;
    while (gasi_index_next(world, gasi_actor_in(world, 0), GASI_WATCHES, row, end)) {
        gasi_actor *child = gasi_at(&world->heap, row->record);
        if (parent_of(world, child) == parent) return child;
    }
    return NULL;
}

/* How many parents are above it. It stops past the limit, since a damaged save may hold a ring. */
static size_t depth_of(const gas_world *world, const gasi_actor *actor) {
    size_t depth = 0;
    while (depth <= GAS_MAX_ATTACHMENT_DEPTH && (actor = parent_of(world, actor)))
        depth++;
    return depth;
}

/* Whether it has more generations below it than `room`. */
/* NOLINTNEXTLINE(misc-no-recursion): `room` bounds it. */
static bool is_taller_than(const gas_world *world, const gasi_actor *actor, size_t room) {
    gasi_index_row row = before_children(actor->handle);
    for (const gasi_actor *child; (child = next_child(world, actor, &row));)
        if (!room || is_taller_than(world, child, room - 1)) return true;
    return false;
}

static void heed_moves(gas_world *world, gasi_actor *actor) {
    actor->listening |= GASI_LISTEN_MOVES;
    gasi_mark_actor(world, actor);
}

void gasi_index_attachment(gas_world *world, gasi_actor *actor, bool present) {
    gasi_index_row row = before_children(actor->handle);
    if (present && actor->handle.id && next_child(world, actor, &row)) heed_moves(world, actor);
    const attachment *own = attachment_of(world, actor);
    if (!own) return;
    row = (gasi_index_row){before_children(own->parent).key, actor->handle.id, 0, actor->self};
    gasi_set_indexed(world, gasi_actor_in(world, 0), GASI_WATCHES, row, present);
    if (!present) return;
    gasi_actor *parent = parent_of(world, actor);
    heed_moves(world, actor);
    if (parent) heed_moves(world, parent);
}

/* ---- Places ---- */

static bool is_placed(const gas_world *world, const gasi_actor *actor) {
    const gasi_component *component = gasi_component_of(world, actor);
    return component && component->placed;
}

static gasi_axes axes_of(const gas_world *world, gas_placement parent, bool ignores_turns) {
    return gasi_axes_of(ignores_turns ? (gasi_wide){0, 0, 0} : gasi_widen(parent.facing),
                        gasi_widen(gas_up(world->defs)));
}

static gasi_wide build_along(const gasi_axes *axes, gas_vec3 parts) {
    return gasi_build_along(axes, (const double[]){parts.x, parts.y, parts.z});
}

static gas_vec3 measure_along(const gasi_axes *axes, gasi_wide vector) {
    return gasi_narrow_to_finite((gasi_wide){gasi_wide_dot(vector, axes->ahead),
                                             gasi_wide_dot(vector, axes->right),
                                             gasi_wide_dot(vector, axes->up)});
}

/* Where the row puts a child that has the placement `own`. */
static gas_placement place_on(const gas_world *world, gas_placement parent, const attachment *row,
                              gas_placement own) {
    const gasi_axes axes = axes_of(world, parent, row->ignores_turns);
    own.position = gasi_narrow_to_finite(
        gasi_wide_add(gasi_widen(parent.position), build_along(&axes, row->offset)));
    own.facing = gasi_narrow_to_finite(build_along(&axes, row->facing));
    return own;
}

static void keep_place(const gas_world *world, gas_placement parent, attachment *row,
                       gas_placement own) {
    const gasi_axes axes = axes_of(world, parent, row->ignores_turns);
    row->offset =
        measure_along(&axes, gasi_wide_sub(gasi_widen(own.position), gasi_widen(parent.position)));
    row->facing = measure_along(&axes, gasi_widen(own.facing));
}

static bool is_same_place(gas_placement a, gas_placement b) {
    return gasi_is_same_point(a.position, b.position) && gasi_is_same_point(a.facing, b.facing);
}

/* An actor that has been put in place, and has yet to be told of. */
typedef struct carried {
    gasi_actor *actor;
    gas_vec3 from;
    struct carried *next;
} carried;

/* Puts all that is below the actor in place, and adds them to a list. Gives that list's new end. */
/* NOLINTNEXTLINE(misc-no-recursion): `depth` bounds it. */
static carried **carry(gas_world *world, const gasi_actor *parent, size_t depth, carried **end) {
    const gas_placement base = gasi_placement_of(world, parent);
    gasi_index_row row = before_children(parent->handle);
    for (gasi_actor *child; depth < GAS_MAX_ATTACHMENT_DEPTH && !world->failed &&
                            (child = next_child(world, parent, &row));) {
        const gas_placement before = gasi_placement_of(world, child);
        const gas_placement after = place_on(world, base, attachment_of(world, child), before);
        if (is_same_place(before, after) || !gasi_put_actor(world, child, after)) continue;
        *end = gasi_scratch_copy(world, &(carried){child, before.position, NULL}, sizeof **end);
        if (*end) end = carry(world, child, depth + 1, &(*end)->next);
    }
    return end;
}

void gasi_move_attached(gas_world *world, gasi_actor *actor, bool has_jumped) {
    const gasi_actor *parent = parent_of(world, actor);
    if (parent) {
        /* A move by its parent leaves the row alone, so that rounding cannot make it drift. */
        attachment *row = attachment_of(world, actor);
        const gas_placement own = gasi_placement_of(world, actor);
        const gas_placement base = gasi_placement_of(world, parent);
        if (!is_same_place(own, place_on(world, base, row, own))) keep_place(world, base, row, own);
    }
    carried *first = NULL;
    carry(world, actor, depth_of(world, actor), &first);
    for (const carried *each = first; each && !world->failed; each = each->next) {
        if (has_jumped)
            gasi_publish(world, each->actor,
                         &(gas_notice){GAS_NOTICE_TELEPORTED,
                                       .position = gasi_placement_of(world, each->actor).position});
        gasi_tell_of_move(world, each->actor, has_jumped ? NULL : &each->from);
    }
}

const gasi_actor *gasi_topmost_parent(const gas_world *world, const gasi_actor *actor) {
    for (size_t depth = depth_of(world, actor); depth; depth--)
        actor = parent_of(world, actor);
    return actor;
}

/* ---- Attaching and detaching ---- */

static void announce(gas_world *world, gasi_actor *actor, gas_actor parent, bool is_detached) {
    gasi_publish(world, actor, &(gas_notice){GAS_NOTICE_ATTACHED, is_detached, .source = parent});
}

static void detach(gas_world *world, gasi_actor *actor) {
    const attachment *row = attachment_of(world, actor);
    if (!row) return;
    const gas_actor parent = row->parent;
    gasi_index_attachment(world, actor, false);
    gasi_used_list(world, actor, GASI_ATTACHMENT)->count = 0;
    gasi_touch(world, actor);
    announce(world, actor, parent, true);
}

void gasi_end_attachments(gas_world *world, gasi_actor *actor) {
    gasi_index_row row = before_children(actor->handle);
    for (gasi_actor *child; (child = next_child(world, actor, &row));)
        if (!child->proxy) detach(world, child);
    detach(world, actor);
}

void gasi_adopt_attachment(gas_world *world, gasi_actor *actor) {
    if (!attachment_of(world, actor) || gasi_is_client(world)) return;
    if (!parent_of(world, actor) || depth_of(world, actor) > GAS_MAX_ATTACHMENT_DEPTH)
        detach(world, actor);
}

/* Why the actor cannot have that parent, or NULL. */
static const char *fault_of(const gas_world *world, const gasi_actor *actor,
                            const gasi_actor *parent, gas_status *status) {
    const size_t depth = depth_of(world, parent) + 1;
    *status = GAS_ERROR_INVALID;
    if (actor->dying || parent->dying) return "one of the two is being destroyed";
    if (!is_placed(world, parent)) return "the parent has no place; call gas_set_placement first";
    const gasi_actor *above = parent;
    for (size_t i = 0; above && i < depth; i++, above = parent_of(world, above))
        if (above == actor) return "the actor would be attached to itself";
    *status = GAS_ERROR_LIMIT;
    if (depth > GAS_MAX_ATTACHMENT_DEPTH ||
        is_taller_than(world, actor, GAS_MAX_ATTACHMENT_DEPTH - depth))
        return "an actor would have more than 16 parents above it";
    return NULL;
}

static void attach(gas_world *world, gasi_actor *actor, const gasi_actor *parent,
                   const gas_attach_desc *desc) {
    const bool is_new = parent_of(world, actor) != parent;
    if (is_new) detach(world, actor);
    attachment *row =
        is_new ? gasi_insert(world, gasi_open_list(world, actor, GASI_ATTACHMENT), 0, sizeof *row)
               : attachment_of(world, actor);
    if (!row) return;
    const gas_placement base = gasi_placement_of(world, parent);
    gas_placement own = gasi_placement_of(world, actor);
    const bool jumps = desc->has_offset || !is_placed(world, actor);
    *row = (attachment){parent->handle, .facing = {1, 0, 0}};
    if (desc->has_offset) row->offset = desc->offset;
    if (jumps) own = place_on(world, base, row, own);
    row->ignores_turns = desc->ignores_turns;
    if (!jumps || desc->ignores_turns) keep_place(world, base, row, own);
    gasi_touch(world, actor);
    gasi_index_attachment(world, actor, true);
    if (is_new) announce(world, actor, parent->handle, false);
    if (jumps) gasi_teleport(world, actor, own);
}

gas_status gas_attach(gas_world *world, gas_actor actor, gas_actor parent,
                      const gas_attach_desc *desc) {
    gasi_actor *child = gasi_use_actor(world, actor);
    const gasi_actor *above = child ? gasi_use_actor(world, parent) : NULL;
    if (!above) return gasi_status(world);
    desc = GASI_OR_ZEROED(gas_attach_desc, desc);
    if (!gas_vec3_is_finite(desc->offset))
        return gasi_fail(world, GAS_ERROR_BAD_NUMBER, "the offset is not finite");
    gas_status status;
    const char *fault = fault_of(world, child, above, &status);
    if (fault) return gasi_fail(world, status, "%s", fault);
    if (!gasi_begin(world, child)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_ATTACH, actor, .target = parent, .position = desc->offset,
                .flag = desc->has_offset, .loop = desc->ignores_turns);
    attach(world, child, above, desc);
    return gasi_end(world, GAS_OK);
}

gas_status gas_detach(gas_world *world, gas_actor actor) {
    gasi_actor *child = gasi_use_actor(world, actor);
    if (!child || !gasi_begin(world, child)) return gasi_status(world);
    GASI_RECORD(world, GASI_DO_DETACH, .actor = actor);
    detach(world, child);
    return gasi_end(world, GAS_OK);
}

gas_actor gas_parent_of(gas_world *world, gas_actor actor) {
    const gasi_actor *child = gasi_use_actor(world, actor);
    const gasi_actor *parent = child ? parent_of(world, child) : NULL;
    return parent ? parent->handle : (gas_actor){0};
}

/* ---- The actions ---- */

enum { PARENT, ACTORS, OFFSET, TURNS };

static gasi_result attach_to(const gasi_action_call *call) {
    const gasi_actor *parent = call->values[PARENT].actor;
    gas_placement offset = {.radius = 0};
    const bool has_offset = call->arguments[OFFSET].given;
    if (!parent || fault_of(call->world, call->actor, parent, &(gas_status){GAS_OK}) ||
        (has_offset && !gasi_place_of_option(call, OFFSET, &offset)))
        return GASI_FAILED;
    const gas_attach_desc desc = {offset.position, has_offset, call->values[TURNS].number == 0};
    return gasi_done_if(call->actor->proxy || gas_attach(call->world, call->actor->handle,
                                                         parent->handle, &desc) == GAS_OK);
}

static gasi_result detach_from_parent(const gasi_action_call *call) {
    if (!attachment_of(call->world, call->actor)) return GASI_FAILED;
    return gasi_done_if(call->actor->proxy ||
                        gas_detach(call->world, call->actor->handle) == GAS_OK);
}

ACTION_TABLE(
    GASI_ATTACHMENT_ACTIONS,
    {{"attach_to",
      OPTIONS(
          OPTION(ACTOR, "parent", ABOUT("Whom they go with.")), WHOM("actors", "target"),
          OPTION(
              VECTOR, "offset", OPTIONAL,
              ABOUT(
                  "They jump so far ahead of the parent, to its right and up, and face its way. By default they stay where they are.")),
          OPTION(BOOL, "turns", OR("true"),
                 ABOUT("They swing round with the parent as it turns."))),
      ABOUT("Attaches actors to a parent. It fails if that has no place, or is attached to them.")},
     .run = attach_to},
    {{"detach", OPTIONS(WHOM("actors", "target")),
      ABOUT("Takes actors off their parents, where they are, and fails if they have none.")},
     .run = detach_from_parent});
