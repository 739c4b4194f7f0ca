/* Keeping a playback between the same events, when a patch has moved them. */
#include "sequence/timelines/timeline.h"
#include "world/outlines.h"
#include "world/redirects.h"

void gasi_outline_timeline(gasi_writer *writer, const gasi_timeline_def *def) {
    gasi_write_fact(writer, "length", (uint64_t)def->length, def->def.fingerprint, NULL);
    for (const gasi_event_key *key = def->events; key < def->events + def->event_count; key++)
        gasi_write_fact(writer, "event", (uint64_t)key->time, 0,
                        def->event_names.names[key->output]);
}

/* The memo of a timeline's outline. Events go by their labels. */
typedef struct event_lists {
    uint64_t *old;
    uint64_t *old_times;
    uint64_t *now;
    size_t old_count;
} event_lists;

/* NULL when out of memory. */
static const event_lists *list_events(gasi_loading *loading, const gasi_timeline_def *def,
                                      gasi_outline *was) {
    if (was->memo) return was->memo;
    event_lists *lists = gasi_take_for_load(loading, 1, sizeof *lists);
    if (!lists) return NULL;
    lists->old = gasi_take_for_load(loading, was->count, sizeof *lists->old);
    lists->old_times = gasi_take_for_load(loading, was->count, sizeof *lists->old_times);
    lists->now = gasi_take_for_load(loading, def->event_count, sizeof *lists->now);
    if (loading->out_of_memory) return NULL;
    for (const gasi_fact *fact = NULL; (fact = gasi_next_fact(was, "event", fact));) {
        const gasi_def *label =
            gasi_find_saved_def(loading->world->defs, GAS_KIND_LABEL, fact->name);
        lists->old[lists->old_count] = label ? label->handle : 0;
        lists->old_times[lists->old_count++] = fact->first;
    }
    for (size_t i = 0; i < def->event_count; i++)
        lists->now[i] = def->events[i].label.id;
    was->memo = lists;
    return lists;
}

/* Any time that it has already played past that position still counts. */
static void move_anchor(gas_time now, gasi_playback *playback, gas_time position) {
    const gas_time ahead = playback->backward ? playback->at - position : position - playback->at;
    const double needed = (double)ahead / playback->rate;
    const bool passed = ahead >= 0 && needed < (double)(now - playback->since);
    playback->since = passed ? playback->since + (gas_time)needed : now;
    playback->at = position;
}

bool gasi_keep_between_events(gasi_loading *loading, const gasi_actor *actor,
                              gasi_playback *playback) {
    const gasi_timeline_def *def = gasi_timeline_of(loading->world, playback);
    gasi_outline *was = gasi_saved_outline(loading, &def->def);
    if (!was || was->same) return true;
    if (!playback->motion) {
        if (playback->at && (uint64_t)playback->at == gasi_fact_of(was, "length").first)
            playback->at = def->length;
        return true;
    }
    const event_lists *lists = list_events(loading, def, was);
    if (!lists) return true;
    /* An event at its very position has fired, whichever way it plays. */
    const gas_time edge = playback->backward;
    size_t place = 0;
    while (place < lists->old_count &&
           lists->old_times[place] + (uint64_t)edge <= (uint64_t)playback->at)
        place++;
    const gasi_places fair = gasi_fair_places(loading, (gasi_deeds){lists->old, lists->old_count},
                                              place, (gasi_deeds){lists->now, def->event_count});
    const gas_time earliest = fair.first ? def->events[fair.first - 1].time + edge : 0;
    const gas_time latest =
        fair.last < def->event_count ? def->events[fair.last].time - 1 + edge : def->length;
    if (earliest > latest) {
        gasi_note_loss(loading, "set drop_unknown to stop it",
                       "a playback would repeat or skip an event of timeline '%s'", def->def.name);
        return false;
    }
    const gas_time now = gasi_clock_now(loading->world, actor, 0);
    if (playback->at < earliest) move_anchor(now, playback, earliest);
    if (playback->at > latest) move_anchor(now, playback, latest);
    return true;
}
