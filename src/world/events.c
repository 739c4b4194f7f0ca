#include "world/events.h"
#include "world/journal.h"
#include "world/notices.h"

bool gasi_use_event(gas_world *world, const gas_event *event) {
    return gasi_use_tag(world, event->tag) &&
           gasi_use_number(world, event->magnitude, "the event's magnitude") &&
           gasi_use_container(world, event->tags) && gasi_use_targets(world, event->targets) &&
           gasi_use_context(world, event->context);
}

const gas_event *gasi_copy_event(gas_world *world, gasi_arena *arena, const gas_event *event) {
    gas_event *made = gasi_copy_in(world, arena, event, sizeof *event);
    if (!made) return NULL;
    made->context = gasi_copy_context(world, arena, event->context);
    made->targets.items =
        gasi_copy_in(world, arena, event->targets.items, event->targets.count * sizeof(gas_target));
    made->tags = event->tags ? gasi_tags_copy_in(arena, event->tags) : NULL;
    if (event->tags && !made->tags) gasi_no_memory(world);
    return world->failed ? NULL : made;
}

void gasi_send_event(gas_world *world, gasi_actor *actor, const gas_event *event) {
    if (actor->proxy) return;
    gas_notice *notice = gasi_notice_from(world, actor, GAS_NOTICE_EVENT, event->instigator);
    if (!notice) return;
    gas_event whole = *event;
    if (!whole.target.id) whole.target = actor->handle;
    notice->tag = event->tag;
    notice->amount = event->magnitude;
    notice->context = event->context;
    notice->event = &whole;
    gasi_announce(world, actor, notice, NULL);
}

gas_status gas_send_event(gas_world *world, gas_actor actor, const gas_event *event) {
    gasi_actor *owner = gasi_use_actor(world, actor);
    if (!owner || !gasi_use_pointer(world, event, "the event")) return gasi_status(world);
    if (!gasi_use_event(world, event) || !gasi_begin_even_on_proxy(world, owner))
        return gasi_status(world);
    GASI_RECORD(world, GASI_DO_SEND, actor, .value = event->magnitude, .target = event->target,
                .source = event->instigator, .tag = event->tag, .targets = event->targets,
                .tags = event->tags, .context = event->context);
    gasi_send_event(world, owner, event);
    return gasi_end(world, GAS_OK);
}
