/* Building the module's indexes for an actor that has been loaded or copied, and checking them. */
#include "abilities/tasks/tasks.h"
#include "sequence/attachments.h"
#include "sequence/events.h"
#include "sequence/loading.h"
#include "sequence/timelines/timeline.h"
#include "sequence/volumes/volumes.h"

static gasi_replacement *replacement_of(const gas_world *world) {
    return world->module_scratch[GASI_MODULE_SEQUENCE];
}

/* The volume is 0 unless the wait is a touch that listens to one. */
static gasi_touch_row volume_of(const gas_world *world, const gasi_wait *wait) {
    const gasi_graph_node *node = gasi_node_of(world, wait);
    const bool touch =
        wait->type == GASI_WAIT_EVENT && node->kind->built->topic == GASI_TOPIC_TOUCH;
    return (gasi_touch_row){wait->watched, touch ? gasi_subject_of(node) : 0};
}

void gasi_forget_sequences(gas_world *world, gasi_actor *actor) {
    const size_t count = gasi_count(world, actor, GASI_TOUCHES);
    const gasi_touch_row *touches = gasi_rows(world, actor, GASI_TOUCHES);
    gasi_touch_row *volumes =
        gasi_scratch(world, (gasi_count(world, actor, GASI_WAITS) + 1) * sizeof *volumes);
    gasi_replacement *old = replacement_of(world);
    *old = (gasi_replacement){count ? gasi_scratch_copy(world, touches, count * sizeof *touches)
                                    : NULL,
                              volumes, count, 0};
    for (size_t i = 0; i < count; i++)
        gasi_index_touch(world, actor, touches[i], false);
    GASI_EACH(gasi_wait, wait, world, actor, GASI_WAITS) {
        if (wait->type == GASI_WAIT_EVENT) gasi_index_event(world, wait, false);
        volumes[old->volume_count++] = volume_of(world, wait);
    }
    GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS)
        gasi_index_names(world, instance, false);
    GASI_EACH(gasi_volume, volume, world, actor, GASI_VOLUMES)
        gasi_index_volume(world, actor, volume, false);
    GASI_EACH(gasi_playback, playback, world, actor, GASI_PLAYBACKS)
        gasi_index_cut(world, playback, false);
    gasi_index_attachment(world, actor, false);
}

/* Leaves out those with what is gone, and repeats. */
static void index_touches(gas_world *world, gasi_actor *actor) {
    uint32_t kept = 0;
    gasi_touch_row *rows = gasi_rows(world, actor, GASI_TOUCHES);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_TOUCHES); i++) {
        const gasi_actor *holder = gasi_actor_or_world(world, rows[i].actor);
        if (!holder || holder == actor || holder->handle.id != rows[i].actor.id) continue;
        if (gasi_index_touch(world, actor, rows[i], true)) rows[kept++] = rows[i];
    }
    if (actor->far) gasi_used_list(world, actor, GASI_TOUCHES)->count = kept;
}

static void index_graphs(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS) {
        const gasi_node_list waiters = gasi_graph_def_of(world, &instance->record)->waiters;
        instance->delayed = instance->waiting = 0;
        instance->rounds = NULL;
        gasi_index_names(world, instance, true);
        for (size_t i = 0; i < waiters.count; i++)
            memset((char *)instance + waiters.items[i]->waits, 0, sizeof(gasi_ref));
    }
    GASI_EACH(gasi_playback, playback, world, actor, GASI_PLAYBACKS) {
        gasi_graph *instance = gasi_find(world, actor, GASI_GRAPHS, playback->instance);
        if (instance && playback->motion) instance->waiting++;
        gasi_index_cut(world, playback, true);
    }
    GASI_EACH(gasi_wait, wait, world, actor, GASI_WAITS) {
        wait->graph = ((gasi_record *)gasi_find(world, actor, GASI_GRAPHS, wait->instance))->self;
        gasi_link_wait(world, wait);
    }
    GASI_EACH(gasi_wait, wait, world, actor, GASI_WAITS) {
        if (wait->type != GASI_WAIT_EVENT) continue;
        gasi_index_event(world, wait, true);
        if (!gasi_has_lost_watched(world, &wait->record, wait->watched)) continue;
        gasi_untouch_leavers(world, wait);
        gasi_end_wait(world, wait);
    }
}

void gasi_index_sequences(gas_world *world, gasi_actor *actor) {
    GASI_EACH(gasi_volume, volume, world, actor, GASI_VOLUMES) {
        volume->filed = 0;
        if (gasi_held_volume(world, actor, volume->record.def))
            gasi_record_end(world, actor, GASI_VOLUMES, &volume->record);
        else
            gasi_index_volume(world, actor, volume, true);
    }
    index_touches(world, actor);
    index_graphs(world, actor);
    gasi_index_attachment(world, actor, true);
}

static void update_listed_volume(gas_world *world, gasi_touch_row volume) {
    gasi_actor *holder = gasi_actor_or_world(world, volume.actor);
    if (holder) gasi_update_volume(world, holder, volume.volume);
}

/* Others hear of the touches that its new self has and its old one had not, and the reverse. */
static void announce_changes(gas_world *world, gasi_actor *actor, const gasi_replacement *old) {
    const gasi_touch_row *rows = gasi_rows(world, actor, GASI_TOUCHES);
    for (size_t i = 0; i < old->touch_count; i++)
        if (!gasi_is_touching(world, actor, old->touches[i]))
            gasi_announce_touch(world, actor, old->touches[i], false);
    for (size_t i = 0; i < gasi_count(world, actor, GASI_TOUCHES); i++) {
        bool had = false;
        for (size_t j = 0; j < old->touch_count && !had; j++)
            had = old->touches[j].actor.id == rows[i].actor.id &&
                  old->touches[j].volume == rows[i].volume;
        if (!had) gasi_announce_touch(world, actor, rows[i], true);
    }
    for (size_t i = 0; i < old->volume_count; i++)
        update_listed_volume(world, old->volumes[i]);
}

void gasi_adopt_sequences(gas_world *world, gasi_actor *actor) {
    const gasi_replacement old = *replacement_of(world);
    *replacement_of(world) = (gasi_replacement){0};
    if (old.volumes) announce_changes(world, actor, &old);
    GASI_EACH(gasi_wait, wait, world, actor, GASI_WAITS)
        update_listed_volume(world, volume_of(world, wait));
    GASI_EACH(gasi_record, volume, world, actor, GASI_VOLUMES)
        gasi_update_volume(world, actor, volume->def);
    for (gasi_index_row row = {.key = gasi_topic_key(GASI_TOPIC_TOUCH, 1)};
         gasi_index_next(world, actor, GASI_WATCHES, &row, gasi_topic_key(GASI_TOPIC_USE, 0));)
        gasi_update_volume(world, actor, (uint32_t)row.key);
    for (gasi_index_row row = {.key = gasi_topic_key(GASI_TOPIC_TOUCHERS, 1)};
         gasi_index_next(world, actor, GASI_WATCHES, &row, gasi_topic_key(GASI_TOPIC_VOLUME, 0));)
        gasi_update_toucher(world, gasi_at(&world->heap, row.record), NULL);
    gasi_adopt_attachment(world, actor);
    if (actor->handle.id) gasi_move_volumes(world, actor, NULL);
    GASI_EACH(gasi_wait, wait, world, actor, GASI_WAITS)
        if (wait->type == GASI_WAIT_EVENT &&
            gasi_node_of(world, wait)->kind->built->topic == GASI_TOPIC_TOUCH)
            gasi_untouch_leavers(world, wait);
}

static const char *check_watches(const gas_world *world, const gasi_actor *actor) {
    for (gasi_index_row row = {0}; gasi_index_next(world, actor, GASI_WATCHES, &row, UINT64_MAX);) {
        const void *thing = gasi_at(&world->heap, row.record);
        if (row.key >> 32 == GASI_TOPIC_TOUCHERS) {
            if (gasi_actor_of(world, (gas_actor){row.serial}) != thing ||
                !gasi_is_touching(world, thing, (gasi_touch_row){actor->handle, (uint32_t)row.key}))
                return "a touch that has ended is still in its index";
        } else if (row.key >> 32 == GASI_TOPIC_CHILDREN) {
            if (gasi_actor_of(world, (gas_actor){row.serial}) != thing ||
                !gasi_count(world, thing, GASI_ATTACHMENT))
                return "an actor that has been detached is still in its index";
        } else if (((const gasi_record *)thing)->self != row.record) {
            return "a graph, an event, a volume or a cut that has ended is still in its index";
        }
    }
    return NULL;
}

const char *gasi_validate_sequences(gas_world *world, gasi_actor *actor) {
    size_t waiting = 0;
    GASI_EACH(gasi_graph, instance, world, actor, GASI_GRAPHS) {
        if (instance->queued || instance->rounds) return "a graph was left in mid-change";
        if (instance->task && !gasi_find(world, actor, GASI_TASKS, instance->task))
            return "a graph has outlived its task";
        waiting += instance->waiting;
    }
    GASI_EACH(gasi_wait, wait, world, actor, GASI_WAITS) {
        if (gasi_find(world, actor, GASI_GRAPHS, wait->instance) != gasi_graph_of_wait(world, wait))
            return "a wait has outlived its graph";
        if (wait->type == GASI_WAIT_EVENT &&
            gasi_has_lost_watched(world, &wait->record, wait->watched))
            return "an event is attached to a destroyed actor";
        waiting--;
    }
    GASI_EACH(gasi_playback, playback, world, actor, GASI_PLAYBACKS) {
        if (actor->proxy) continue;
        if (playback->instance
                ? !gasi_find(world, actor, GASI_GRAPHS, playback->instance)
                : !playback->motion ||
                      (playback->task && !gasi_find(world, actor, GASI_TASKS, playback->task)))
            return "a playback has outlived its use";
        waiting -= playback->instance && playback->motion;
    }
    return waiting ? "what its graphs wait for is miscounted" : check_watches(world, actor);
}
