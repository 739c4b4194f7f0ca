/* Notices as bytes: a mask of the members that are not zero, and then those. */
#include "net/messages.h"
#include "world/contexts.h"

#include <gaskit/hits.h>

/* The amount is sent apart from these. */
enum { BODY_MEMBERS = GASI_HOLDS_AMOUNT - 1 };

/* A hit's flags, as bits. */
enum { BARE = 1, SECONDARY = 2 };

static void put_tags(gasi_out *out, const gasi_coding *coding, const gas_tag_container *tags) {
    const size_t count = tags ? tags->count : 0;
    gasi_out_number(out, count);
    for (size_t i = 0; i < count; i++)
        gasi_out_tag(out, coding->place.world->defs, gas_tags_at(tags, i));
}

static void put_event(gasi_out *out, gasi_coding *coding, const gas_event *event) {
    gasi_out_actor(out, event->target);
    gasi_out_targets(out, coding, event->targets);
    put_tags(out, coding, event->tags);
}

/* Of its amounts, only the notice's own is sent. The others may be made from secrets. */
static void put_hit(gasi_out *out, const gasi_coding *coding, const gas_hit *hit) {
    gasi_out_number(out, gasi_id_of(hit->pool.id));
    gasi_out_number(out, (hit->bare ? BARE : 0U) | (hit->secondary ? SECONDARY : 0U));
    put_tags(out, coding, hit->tags);
}

static void put_first_union(gasi_out *out, const gas_defs *defs, const gas_notice *n) {
    if (gasi_holds(n, GASI_HOLDS_TICKET))
        gasi_out_number(out, n->ticket_check);
    else
        gasi_out_def(out, defs, n->attribute.id);
}

void gasi_out_notice_body(gasi_out *out, const gas_world *world, const gas_notice *n) {
    gasi_coding coding = {{.world = world}, .audience = GAS_FOR_EVERYONE};
    const uint32_t members = gasi_members_set_in(n) & BODY_MEMBERS;
    gasi_out_actor(out, n->actor);
    gasi_out_number(out, members);
    if (members & GASI_HOLDS_SOURCE) gasi_out_actor(out, n->source);
    if (members & GASI_HOLDS_TAG) gasi_out_tag(out, world->defs, n->tag);
    if (members & GASI_HOLDS_EFFECT) gasi_out_number(out, gasi_id_of(n->effect.id));
    if (members & GASI_HOLDS_ABILITY) gasi_out_number(out, gasi_id_of(n->ability.id));
    if (members & GASI_HOLDS_LEVEL) gasi_out_double(out, n->level);
    if (members & GASI_HOLDS_INSTANCE) gasi_out_number(out, n->run.serial);
    if (members & GASI_HOLDS_REASON) gasi_out_number(out, n->reason);
    if (members & GASI_HOLDS_DEFINITION) put_first_union(out, world->defs, n);
    if (members & GASI_HOLDS_OLD_VALUE) gasi_out_double(out, n->old_value);
    if (members & GASI_HOLDS_VALUE) gasi_out_double(out, n->value);
    if (members & GASI_HOLDS_CONTEXT) gasi_out_context(out, &coding, n->context);
    if (gasi_holds(n, GASI_HOLDS_EVENT)) put_event(out, &coding, n->event);
    if (gasi_holds(n, GASI_HOLDS_HIT)) put_hit(out, &coding, n->hit);
    if (!gasi_holds(n, GASI_HOLDS_POSITION)) return;
    gasi_out_float(out, n->position.x);
    gasi_out_float(out, n->position.y);
    gasi_out_float(out, n->position.z);
}

static const gas_tag_container *get_tags(gasi_in *in, gasi_coding *coding, gasi_arena *arena) {
    const gas_world *world = coding->place.world;
    const size_t count = (size_t)gasi_in_at_most(in, GAS_MAX_TAGS);
    if (!count || !gasi_in_require(in, count <= gasi_in_left(in))) return NULL;
    gas_tag *tags = gasi_in_take(in, coding, arena, count, sizeof *tags);
    void *view = gasi_in_take(in, coding, arena, 1, gasi_tag_view_bytes(count));
    for (size_t i = 0; view && i < count; i++)
        tags[i] = gasi_in_tag(in, world->defs);
    return view ? gasi_make_tag_view(world, view, tags, count) : NULL;
}

static void get_event(gasi_in *in, gasi_coding *coding, gasi_arena *arena, gas_notice *n) {
    gas_event *event = gasi_in_take(in, coding, arena, 1, sizeof *event);
    if (!event) return;
    *event = (gas_event){n->tag, n->source, gasi_in_actor(in), n->amount, .context = n->context};
    event->targets = gasi_in_targets(in, coding, arena, SIZE_MAX);
    event->tags = get_tags(in, coding, arena);
    n->event = event;
}

static uint64_t get_handle(gasi_in *in, const gas_defs *defs, gas_kind kind) {
    return gasi_handle_at(defs, kind, gasi_in_id(in, defs, kind));
}

static void get_hit(gasi_in *in, gasi_coding *coding, gasi_arena *arena, gas_notice *n) {
    static const gas_tag_container NO_TAGS;
    gas_hit *hit = gasi_in_take(in, coding, arena, 1, sizeof *hit);
    if (!hit) return;
    const gas_attribute pool = {get_handle(in, coding->place.world->defs, GAS_KIND_ATTRIBUTE)};
    const uint64_t flags = gasi_in_at_most(in, BARE | SECONDARY);
    const gas_tag_container *tags = get_tags(in, coding, arena);
    *hit = (gas_hit){n->attribute,
                     pool,
                     n->source,
                     n->actor,
                     n->effect,
                     n->ability,
                     tags ? tags : &NO_TAGS,
                     .dealt = n->amount,
                     .heals = n->reason == GAS_HIT_HEALED,
                     .bare = flags & BARE,
                     .secondary = flags & SECONDARY,
                     .killed = n->reason == GAS_HIT_KILLED};
    n->hit = hit;
}

void gasi_in_notice_body(gasi_in *in, const gas_world *world, gasi_arena *arena, gas_notice *n) {
    gasi_coding coding = {{.world = world}, .audience = GAS_FOR_EVERYONE};
    const gas_defs *defs = world->defs;
    n->actor = gasi_in_actor(in);
    const uint64_t members = gasi_in_at_most(in, BODY_MEMBERS);
    if (members & GASI_HOLDS_SOURCE) n->source = gasi_in_actor(in);
    if (members & GASI_HOLDS_TAG) n->tag = gasi_in_tag(in, defs);
    if (members & GASI_HOLDS_EFFECT) n->effect.id = get_handle(in, defs, GAS_KIND_EFFECT);
    if (members & GASI_HOLDS_ABILITY) n->ability.id = get_handle(in, defs, GAS_KIND_ABILITY);
    if (members & GASI_HOLDS_LEVEL) n->level = gasi_in_double(in);
    if (members & GASI_HOLDS_INSTANCE) n->run = (gas_run){n->actor, gasi_in_number(in)};
    if (members & GASI_HOLDS_REASON) n->reason = (uint32_t)gasi_in_at_most(in, UINT32_MAX);
    if (members & GASI_HOLDS_DEFINITION)
        n->attribute.id =
            gasi_holds(n, GASI_HOLDS_TICKET) ? gasi_in_number(in) : gasi_in_def(in, defs);
    if (members & GASI_HOLDS_OLD_VALUE) n->old_value = gasi_in_double(in);
    if (members & GASI_HOLDS_VALUE) n->value = gasi_in_double(in);
    if (members & GASI_HOLDS_CONTEXT) n->context = gasi_in_context(in, &coding, arena);
    if (gasi_holds(n, GASI_HOLDS_EVENT)) get_event(in, &coding, arena, n);
    if (gasi_holds(n, GASI_HOLDS_HIT)) get_hit(in, &coding, arena, n);
    if (!gasi_holds(n, GASI_HOLDS_POSITION)) return;
    n->position.x = gasi_in_float(in);
    n->position.y = gasi_in_float(in);
    n->position.z = gasi_in_float(in);
}
