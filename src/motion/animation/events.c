/* An animation's events, as notices and gameplay events. They come one at a time, so that a
 * reaction to a notify can still steer what follows it at the same instant. */
#include "world/events.h"
#include "motion/animation/packing.h"
#include "pose/animator/plays.h"
#include "world/notices.h"
#include "world/queue.h"

gas_tag gasi_tag_of_notify(const gas_world *world, const char *name,
                           gas_animation_event_kind kind) {
    const gasi_notify_name whole = gasi_name_notify(name, kind);
    return gasi_table_find(world->defs->tags, gasi_slice_of(whole.text), false, NULL);
}

static void announce_montage(gas_world *world, gasi_actor *actor, const gasi_playing *playing,
                             gas_animation_event_kind kind, gas_tag tag) {
    const gasi_montage_def *def = gasi_montage_def_of(world, playing);
    gas_notice *notice = gasi_notice(world, actor, GAS_NOTICE_MONTAGE);
    if (!notice) return;
    notice->reason = kind;
    notice->tag = tag;
    notice->montage.id = def ? def->def.handle : 0;
    notice->active_montage = (gas_active_montage){actor->handle, playing->record.serial};
    notice->value = playing->play.section;
    notice->amount = def ? gasi_given_rate(&playing->play, def->built) : 0;
    gasi_announce(world, actor, notice, def ? &def->def : NULL);
}

static void announce_machine(gas_world *world, gasi_actor *actor, const gasi_animated *animated,
                             gas_animation_event_kind kind, gas_tag tag) {
    const gasi_fade_row *states = gasi_vec_items(&world->heap, &animated->states);
    gas_notice *notice = gasi_notice(world, actor, GAS_NOTICE_ANIMATION);
    if (!notice) return;
    notice->reason = kind;
    notice->tag = tag;
    notice->animator.id = gasi_handle_at(world->defs, GAS_KIND_ANIMATOR, animated->record.def);
    notice->value = animated->states.count ? states[animated->states.count - 1].index : 0;
    gasi_announce(world, actor, notice, NULL);
}

/* A montage tells of its start only now, so that the one which it interrupts has gone first. */
static void announce(gas_world *world, gasi_actor *actor, const gasi_animated *animated,
                     gasi_playing *playing, gas_animation_event_kind kind, gas_tag tag) {
    if (playing) {
        if (playing->unannounced)
            announce_montage(world, actor, playing, GAS_MONTAGE_STARTED, (gas_tag){0});
        playing->unannounced = false;
        announce_montage(world, actor, playing, kind, tag);
        if (kind >= GAS_MONTAGE_COMPLETED)
            gasi_answer_node(world, playing, kind == GAS_MONTAGE_COMPLETED);
    } else {
        announce_machine(world, actor, animated, kind, tag);
    }
    if (tag.id)
        gasi_send_event(world, actor, &(gas_event){.tag = tag, .instigator = actor->handle});
}

void gasi_end_window(gas_world *world, gasi_actor *actor, gasi_animated *animated,
                     gasi_playing *playing, size_t place) {
    gasi_vec *rows = playing ? &playing->windows : &animated->windows;
    const uint16_t id = ((uint16_t *)gasi_vec_items(&world->heap, rows))[place];
    gasi_vec_remove(&world->heap, rows, place, sizeof id);
    announce(world, actor, animated, playing, GAS_ANIMATION_WINDOW_END, gasi_tag_at(world, id));
}

static void tell(const gasi_unpacked *u, gasi_playing *playing, const gas_animation_event *event) {
    gas_world *world = u->world;
    const gas_animation_event_kind kind = event->kind;
    const bool is_window = kind == GAS_ANIMATION_WINDOW_BEGIN || kind == GAS_ANIMATION_WINDOW_END;
    const uint16_t end =
        is_window ? gasi_tag_of_notify(world, event->name, GAS_ANIMATION_WINDOW_END).id : 0;
    gasi_vec *rows = playing ? &playing->windows : &u->animated->windows;
    if (kind == GAS_ANIMATION_WINDOW_END) {
        size_t place = 0;
        while (place < rows->count &&
               ((uint16_t *)gasi_vec_items(&world->heap, rows))[place] != end)
            place++;
        if (place < rows->count) gasi_end_window(world, u->actor, u->animated, playing, place);
        return;
    }
    uint16_t *row = is_window ? gasi_insert(world, rows, rows->count, sizeof *row) : NULL;
    if (row) *row = end;
    announce(world, u->actor, u->animated, playing, kind,
             is_window || kind == GAS_ANIMATION_NOTIFY
                 ? gasi_tag_of_notify(world, event->name, kind)
                 : (gas_tag){0});
}

static bool is_due(const gas_world *world, const gasi_actor *actor, const gasi_animated *animated) {
    return animated->timer.phase != GASI_STOPPED &&
           animated->timer.due <= gasi_clock_now(world, actor, 0);
}

static void pack_and_wait(const gasi_unpacked *u) {
    gas_world *world = u->world;
    gasi_timer *timer = &u->animated->timer;
    if (u->def->drive) gasi_drive_animation(u, false);
    const gas_time next = gasi_animation_due(u);
    if (!gasi_pack(u))
        gasi_no_memory(world);
    else if (next == GAS_FOREVER)
        gasi_timer_stop(world, timer);
    else if (timer->phase == GASI_STOPPED || timer->due != next)
        gasi_timer_set(world, u->actor, timer, next, GASI_PHASE_TASK, ++world->root.order);
}

bool gasi_deliver_animation_event(gas_world *world, gasi_actor *actor) {
    gasi_unpacked u;
    gas_animation_event event;
    if (!gasi_open_animation(&u, world, actor)) return false;
    const bool any = gas_animation_advance(GASI_BOTH(&u), gasi_animation_clock(world, actor),
                                           &event, u.def->has_root_motion ? &u.motion : NULL);
    const gasi_entry *entries = gasi_rows(world, actor, GASI_MONTAGES);
    gasi_playing *playing = any && event.play.serial
                                ? gasi_at(&world->heap, entries[event.play.serial - 1].record)
                                : NULL;
    pack_and_wait(&u);
    if (any && !world->failed) tell(&u, playing, &event);
    return any;
}

/* Once a chain is cut, the events still come, though nothing reacts. Left to the timer, each would
 * start the chain again. */
static void deliver_in_turn(gas_world *world, const gasi_reaction *reaction) {
    gasi_animated *animated = reaction->subject;
    animated->queued = false;
    if (!gasi_is_live(&animated->record)) return;
    bool more = is_due(world, reaction->actor, animated);
    while (more)
        more = gasi_deliver_animation_event(world, reaction->actor) && world->chain.over;
    gasi_queue_animation_events(world, reaction->actor, animated);
}

void gasi_queue_animation_events(gas_world *world, gasi_actor *actor, gasi_animated *animated) {
    static const gasi_reaction_kind DELIVER = {.run = deliver_in_turn, .drop = deliver_in_turn};
    if (animated->queued || world->failed || !is_due(world, actor, animated)) return;
    animated->queued = true;
    gasi_queue(world, &DELIVER, &gasi_animator_def_of(world, animated)->def, actor, animated, NULL);
}

void gasi_store_animation(const gasi_unpacked *u) {
    pack_and_wait(u);
    gasi_queue_animation_events(u->world, u->actor, u->animated);
}

gas_status gasi_leave_animation(const gasi_unpacked *u, gas_status status) {
    gasi_done_reading(u->world);
    if (status == GAS_REFUSED)
        return gasi_decline(u->world, "the montage is blending out; play it again");
    return status == GAS_OK ? GAS_OK : gasi_fail_with(u->world, &u->error);
}

bool gasi_begin_animation(const gasi_unpacked *u, gas_status status) {
    if (status == GAS_OK) return gasi_begin(u->world, u->actor);
    gasi_leave_animation(u, status);
    return false;
}

gas_status gasi_end_animation(const gasi_unpacked *u) {
    gasi_store_animation(u);
    return gasi_end(u->world, GAS_OK);
}

void gasi_abandon_montage(gas_world *world, gasi_actor *actor, gasi_playing *playing) {
    const gasi_play *play = &playing->play;
    while (playing->windows.count)
        gasi_end_window(world, actor, NULL, playing, 0);
    if (play->stage != GASI_PLAY_FADING)
        announce(world, actor, NULL, playing,
                 play->stage == GASI_PLAY_ENDED ? (gas_animation_event_kind)play->outcome
                                                : GAS_MONTAGE_CANCELLED,
                 (gas_tag){0});
}

void gasi_abandon_machine(gas_world *world, gasi_actor *actor, gasi_animated *animated) {
    while (animated->windows.count)
        gasi_end_window(world, actor, animated, NULL, 0);
}

void gasi_remove_animation(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_playing, playing, world, actor, GASI_MONTAGES) {
        gasi_abandon_montage(world, actor, playing);
        gasi_record_end(world, actor, GASI_MONTAGES, &playing->record);
    }
    GASI_EACH(gasi_animated, animated, world, actor, GASI_ANIMATIONS) {
        gasi_abandon_machine(world, actor, animated);
        gasi_timer_stop(world, &animated->timer);
        gasi_follow_inputs(world, animated, false);
        gasi_record_end(world, actor, GASI_ANIMATIONS, &animated->record);
    }
}

const char *gasi_name_state_or_section(const gas_defs *defs, const gas_notice *notice) {
    /* A notice may have been made by hand, so its number may be any. */
    if (!(notice->value >= 0 && notice->value < GAS_MAX_ANIMATOR_ITEMS)) return NULL;
    const gasi_montage_def *montage = gasi_def_of(defs, GAS_KIND_MONTAGE, notice->montage.id);
    const gasi_animator_def *animator = gasi_def_of(defs, GAS_KIND_ANIMATOR, notice->animator.id);
    if (montage) return gasi_roster_name(&montage->built->section_names, (int)notice->value);
    if (animator) return gasi_roster_name(GASI_LISTED(animator->built, STATES), (int)notice->value);
    return NULL;
}
