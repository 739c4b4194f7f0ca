/* Notices as bytes: a mask of the members that are not zero, and then those. */
#include "net/messages.h"
#include "world/events.h"

enum {
    SOURCE = 1 << 0,
    TAG = 1 << 1,
    EFFECT = 1 << 2,
    ABILITY = 1 << 3,
    LEVEL = 1 << 4,
    SERIAL = 1 << 5,
    REASON = 1 << 6,
    SUBJECT = 1 << 7,
    OLD_VALUE = 1 << 8,
    VALUE = 1 << 9,
    CONTEXT = 1 << 10,
    ALL_MEMBERS = (1 << 11) - 1
};

static bool is_among(const gas_notice *notice, uint64_t kinds) {
    return kinds >> notice->kind & 1;
}

static bool has_ticket(const gas_notice *notice) {
    return is_among(notice, GAS_ON(REQUEST) | GAS_ON(REQUEST_DROPPED));
}

static bool has_position(const gas_notice *notice) {
    return is_among(notice,
                    GAS_ON(SPAWNED) | GAS_ON(TELEPORTED) | GAS_ON(TEXTURES) | GAS_ON(PATROL));
}

/* Its second union is a handle of something that its actor has. */
static bool has_instance(const gas_notice *notice) {
    return !has_position(notice) &&
           !is_among(notice, GAS_ON(EVENT) | GAS_ON(ACTOR_CREATED) | GAS_ON(ACTOR_DESTROYED));
}

static unsigned members_of(const gas_notice *n) {
    return (n->source.id ? SOURCE : 0U) | (n->tag.id ? TAG : 0U) | (n->effect.id ? EFFECT : 0U) |
           (n->ability.id ? ABILITY : 0U) | (n->level != 0 ? LEVEL : 0U) |
           (has_instance(n) && n->run.serial ? SERIAL : 0U) | (n->reason ? REASON : 0U) |
           (n->attribute.id ? SUBJECT : 0U) | (n->old_value != 0 ? OLD_VALUE : 0U) |
           (n->value != 0 ? VALUE : 0U) | (n->context ? CONTEXT : 0U);
}

static void put_event(gasi_out *out, gasi_coding *coding, const gas_event *event) {
    const size_t tags = event->tags ? event->tags->count : 0;
    gasi_out_actor(out, event->target);
    gasi_out_targets(out, coding, event->targets);
    gasi_out_number(out, tags);
    for (size_t i = 0; i < tags; i++)
        gasi_out_tag(out, coding->place.world->defs, gas_tags_at(event->tags, i));
}

void gasi_out_notice_body(gasi_out *out, const gas_world *world, const gas_notice *n) {
    gasi_coding coding = {{.world = world}, .audience = GAS_FOR_EVERYONE};
    const unsigned members = members_of(n);
    gasi_out_actor(out, n->actor);
    gasi_out_number(out, members);
    if (members & SOURCE) gasi_out_actor(out, n->source);
    if (members & TAG) gasi_out_tag(out, world->defs, n->tag);
    if (members & EFFECT) gasi_out_number(out, gasi_id_of(n->effect.id));
    if (members & ABILITY) gasi_out_number(out, gasi_id_of(n->ability.id));
    if (members & LEVEL) gasi_out_double(out, n->level);
    if (members & SERIAL) gasi_out_number(out, n->run.serial);
    if (members & REASON) gasi_out_number(out, n->reason);
    if (members & SUBJECT && has_ticket(n)) gasi_out_number(out, n->ticket_check);
    if (members & SUBJECT && !has_ticket(n)) gasi_out_def(out, world->defs, n->attribute.id);
    if (members & OLD_VALUE) gasi_out_double(out, n->old_value);
    if (members & VALUE) gasi_out_double(out, n->value);
    if (members & CONTEXT) gasi_out_context(out, &coding, n->context);
    if (n->kind == GAS_NOTICE_EVENT) put_event(out, &coding, n->event);
    if (!has_position(n)) return;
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

void gasi_in_notice_body(gasi_in *in, const gas_world *world, gasi_arena *arena, gas_notice *n) {
    gasi_coding coding = {{.world = world}, .audience = GAS_FOR_EVERYONE};
    const gas_defs *defs = world->defs;
    n->actor = gasi_in_actor(in);
    const uint64_t members = gasi_in_at_most(in, ALL_MEMBERS);
    if (members & SOURCE) n->source = gasi_in_actor(in);
    if (members & TAG) n->tag = gasi_in_tag(in, defs);
    if (members & EFFECT) n->effect.id = get_handle(in, defs, GAS_KIND_EFFECT);
    if (members & ABILITY) n->ability.id = get_handle(in, defs, GAS_KIND_ABILITY);
    if (members & LEVEL) n->level = gasi_in_double(in);
    if (members & SERIAL) n->run = (gas_run){n->actor, gasi_in_number(in)};
    if (members & REASON) n->reason = (uint32_t)gasi_in_at_most(in, UINT32_MAX);
    if (members & SUBJECT)
        n->attribute.id = has_ticket(n) ? gasi_in_number(in) : gasi_in_def(in, defs);
    if (members & OLD_VALUE) n->old_value = gasi_in_double(in);
    if (members & VALUE) n->value = gasi_in_double(in);
    if (members & CONTEXT) n->context = gasi_in_context(in, &coding, arena);
    if (n->kind == GAS_NOTICE_EVENT) get_event(in, &coding, arena, n);
    if (!has_position(n)) return;
    n->position.x = gasi_in_float(in);
    n->position.y = gasi_in_float(in);
    n->position.z = gasi_in_float(in);
}
