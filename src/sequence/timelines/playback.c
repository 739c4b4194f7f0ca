/* A playback's travel. Its timer is due at the next mark, and its position between marks is worked
 * out from the clock, so no result depends on the length of a step. */
#include "sequence/actor_names.h"
#include "sequence/timelines/timeline.h"

#include <math.h>

static gasi_actor *owner_of(const gas_world *world, const gasi_playback *playback) {
    return gasi_owner_of(world, &playback->record);
}

static gas_time end_ahead(const gasi_timeline_def *def, const gasi_playback *playback) {
    return playback->backward ? 0 : def->length;
}

static gas_time next_mark(const gasi_timeline_def *def, const gasi_playback *playback) {
    const size_t passed = gasi_count_before(def->marks, def->mark_count, sizeof(gas_time),
                                            playback->at, !playback->backward);
    if (playback->backward) return passed ? def->marks[passed - 1] : 0;
    return passed < def->mark_count ? def->marks[passed] : def->length;
}

/* It stays short of the next mark until that has fired. */
gas_time gasi_position_of(const gas_world *world, const gasi_playback *playback) {
    const gas_time elapsed = gasi_clock_now(world, owner_of(world, playback), 0) - playback->since;
    if (playback->motion != GASI_PLAYING || elapsed <= 0) return playback->at;
    const gas_time mark = next_mark(gasi_timeline_of(world, playback), playback);
    const gas_time room = (playback->backward ? playback->at - mark : mark - playback->at) - 1;
    const double scaled = (double)elapsed * playback->rate;
    const gas_time gone = room <= 0                ? 0
                          : scaled >= (double)room ? room
                          : playback->rate == 1    ? elapsed
                                                   : (gas_time)scaled;
    return playback->backward ? playback->at - gone : playback->at + gone;
}

gasi_playback *gasi_make_playback(gas_world *world, gasi_actor *owner,
                                  const gasi_timeline_def *def) {
    gasi_playback *playback =
        gasi_record_create(world, owner, GASI_PLAYBACKS, &def->def, def->def.layouts);
    if (!playback) return NULL;
    gasi_timer_init(&playback->timer, GASI_PLAYBACKS, &playback->record, 0);
    gasi_timer_init(&playback->step, GASI_PLAYBACKS, &playback->record, GASI_STEP_CLOCK);
    playback->rate = 1;
    return playback;
}

static gas_vec3 position_of(const gas_world *world, gas_actor actor) {
    const gasi_actor *body = gasi_actor_of(world, actor);
    const gasi_component *component = body ? gasi_component_of(world, body) : NULL;
    return component ? component->placement.position : (gas_vec3){0, 0, 0};
}

/* Notes the origin of the actor that is leaving the group, and recalls that of the one that comes.
 */
static void swap_origins(gas_world *world, gasi_vec *formers, uint32_t group,
                         const gasi_group *leaving, gasi_group *coming) {
    gasi_former *rows = gasi_vec_items(&world->heap, formers);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < formers->count; i++) {
        if (rows[i].group == group && rows[i].actor.id == coming->actor.id)
            coming->origin = rows[i].origin;
        else if (gasi_actor_of(world, rows[i].actor))
            rows[kept++] = rows[i];
    }
    formers->count = kept;
    if (!gasi_actor_of(world, leaving->actor)) return;
    gasi_former *added = gasi_insert(world, formers, kept, sizeof *added);
    if (added)
        *added = (gasi_former){leaving->actor, leaving->origin, position_of(world, leaving->actor),
                               group};
}

void gasi_bind_group(gas_world *world, gasi_playback *playback, size_t group, gas_actor actor) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    const char *own = def->desc.groups.items[group].actor;
    gasi_group *bound = &gasi_groups_of(playback)[group];
    if (!actor.id && own)
        actor = own[0] == '$' ? owner_of(world, playback)->handle
                              : gas_actor_find(world, gas_key_named(own));
    if (bound->bound && bound->actor.id == actor.id) return;
    gasi_group coming = {actor, position_of(world, actor), true};
    const gasi_track *mover = def->by_group[group].mover;
    if (mover && mover->desc->relative)
        swap_origins(world, gasi_formers_of(def, playback), (uint32_t)group + 1, bound, &coming);
    *bound = coming;
}

double gasi_usable_rate(const gasi_timeline_def *def, double rate, bool loop) {
    const double most =
        loop ? fmin(gas_to_seconds(def->length) * 1000, GAS_MAX_RATE) : GAS_MAX_RATE;
    return fmin(fmax(rate, 0.001), most);
}

static void set_motion(gas_world *world, gasi_playback *playback, gasi_motion motion) {
    gasi_graph *instance =
        gasi_find(world, owner_of(world, playback), GASI_GRAPHS, playback->instance);
    if (instance && motion && !playback->motion) instance->waiting++;
    if (instance && !motion && playback->motion) gasi_stop_waiting(world, instance);
    playback->motion = (uint8_t)motion;
    if (motion == GASI_PLAYING) return;
    gasi_timer_stop(world, &playback->timer);
    gasi_timer_stop(world, &playback->step);
}

static void anchor(const gas_world *world, gasi_playback *playback, gas_time position) {
    playback->at = position;
    playback->since = gasi_clock_now(world, owner_of(world, playback), 0);
}

/* Its position is changing without any travel. */
static void jump(const gasi_timeline_def *def, gasi_playback *playback) {
    if (def->travelled) *gasi_travelled_of(def, playback) = 0;
    for (const gasi_track *track = def->tracks; track < def->tracks + def->desc.tracks.count;
         track++)
        if (track->performance) gasi_performance_of(playback, track)->has_jumped = true;
}

static void fire_keys_at(gas_world *world, gasi_playback *playback) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    const size_t first = gasi_count_before(&def->events->time, def->event_count,
                                           sizeof *def->events, playback->at, false);
    const size_t end = gasi_count_before(&def->events->time, def->event_count, sizeof *def->events,
                                         playback->at, true);
    for (size_t i = first; i < end; i++)
        gasi_fire_event_key(world, playback,
                            &def->events[playback->backward ? first + end - 1 - i : i]);
}

static void come_to_rest(gas_world *world, gasi_playback *playback, gas_timeline_change why) {
    gasi_announce_playback(world, playback, why);
    gasi_report_rest(world, playback, why);
    set_motion(world, playback, GASI_AT_REST);
    gasi_show_playback(world, playback, playback->at);
    if (!playback->instance) gasi_end_playback(world, playback);
}

static void arrive(gas_world *world, gasi_playback *playback) {
    come_to_rest(world, playback,
                 playback->backward ? GAS_TIMELINE_REVERSED : GAS_TIMELINE_COMPLETED);
}

/* From a position that has just been anchored, and whose keys have fired. */
static void go_on(gas_world *world, gasi_playback *playback) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    gasi_actor *owner = owner_of(world, playback);
    gasi_show_playback(world, playback, playback->at);
    if (playback->motion != GASI_PLAYING) return;
    if (playback->at == end_ahead(def, playback) && !playback->loop) {
        arrive(world, playback);
        return;
    }
    if (playback->at == end_ahead(def, playback)) {
        playback->at = def->length - playback->at;
        jump(def, playback);
        fire_keys_at(world, playback);
        gasi_show_playback(world, playback, playback->at);
    }
    const gas_time mark = next_mark(def, playback);
    const gas_time distance = playback->backward ? playback->at - mark : mark - playback->at;
    const gas_time delay =
        playback->rate == 1
            ? distance
            : (gas_time)fmin(ceil((double)distance / playback->rate), (double)GAS_TIME_MAX);
    gasi_timer_set(world, owner, &playback->timer, playback->since + delay, GASI_PHASE_TASK,
                   ++world->root.order);
    if (def->moves && playback->step.phase == GASI_STOPPED)
        gasi_timer_set(world, owner, &playback->step, 0, GASI_PHASE_TASK, world->root.order);
}

void gasi_fire_playback(gas_world *world, gasi_actor *actor, gasi_record *record, size_t offset) {
    gasi_playback *playback = (gasi_playback *)record;
    if (offset == offsetof(gasi_playback, step)) {
        gasi_timer_set(world, actor, &playback->step, 0, GASI_PHASE_TASK, playback->step.order);
        gasi_show_playback(world, playback, gasi_position_of(world, playback));
        return;
    }
    anchor(world, playback, next_mark(gasi_timeline_of(world, playback), playback));
    fire_keys_at(world, playback);
    go_on(world, playback);
}

static void seek(gas_world *world, gasi_playback *playback, gas_time to) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    const gas_time from = playback->at;
    jump(def, playback);
    playback->at = to < 0 ? 0 : to > def->length ? def->length : to;
    for (size_t i = gasi_count_before(&def->events->time, def->event_count, sizeof *def->events,
                                      from, true);
         i < def->event_count && def->events[i].time <= playback->at; i++)
        if (def->events[i].track->desc->fires_on_seek)
            gasi_fire_event_key(world, playback, &def->events[i]);
}

static void report_missing_actors(gas_world *world, const gasi_playback *playback) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    for (const gasi_actor_name *use = def->actor_names; use; use = use->next) {
        const ptrdiff_t group =
            (const gas_timeline_group *)use->member.member - def->desc.groups.items;
        if (!use->is_spawned && !gasi_groups_of(playback)[group].actor.id)
            gasi_report_missing_actor(world, owner_of(world, playback), &def->def, use->name);
    }
}

void gasi_control_playback(gas_world *world, gasi_playback *playback, gas_timeline_change change,
                           gas_time position) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    const gasi_motion before = playback->motion;
    const bool starts = change <= GAS_TIMELINE_REVERSE || change == GAS_TIMELINE_TURN;
    const bool backward = change == GAS_TIMELINE_TURN ? !playback->backward
                          : starts                    ? change == GAS_TIMELINE_REVERSE
                                                      : playback->backward;
    if (starts ? before == GASI_PLAYING && backward == playback->backward
               : !before && change != GAS_TIMELINE_SEEK)
        return;
    gasi_touch(world, owner_of(world, playback));
    anchor(world, playback, gasi_position_of(world, playback));
    playback->backward = backward;
    if (change == GAS_TIMELINE_STOP) {
        come_to_rest(world, playback, change);
        return;
    }
    if (change >= GAS_TIMELINE_SEEK)
        seek(world, playback, change == GAS_TIMELINE_SEEK ? position : end_ahead(def, playback));
    if (starts || change == GAS_TIMELINE_PAUSE)
        set_motion(world, playback, starts || before == GASI_PAUSED ? GASI_PLAYING : GASI_PAUSED);
    const bool resumed = change == GAS_TIMELINE_PAUSE && before == GASI_PAUSED;
    gasi_announce_playback(world, playback,
                           !resumed   ? change
                           : backward ? GAS_TIMELINE_REVERSE
                                      : GAS_TIMELINE_PLAY);
    if (starts && !before) report_missing_actors(world, playback);
    if (starts && !before && playback->at == def->length - end_ahead(def, playback))
        fire_keys_at(world, playback);
    if (change == GAS_TIMELINE_SKIP)
        arrive(world, playback);
    else
        go_on(world, playback);
}

void gasi_refresh_playback(gas_world *world, gasi_playback *playback) {
    const gasi_timeline_def *def = gasi_timeline_of(world, playback);
    for (size_t i = 0; i < def->group_names.count; i++)
        if (!gasi_groups_of(playback)[i].bound) gasi_bind_group(world, playback, i, (gas_actor){0});
    if (!playback->motion) return;
    jump(def, playback);
    anchor(world, playback, gasi_position_of(world, playback));
    go_on(world, playback);
}

void gasi_end_playback(gas_world *world, gasi_playback *playback) {
    if (!gasi_is_live(&playback->record)) return;
    if (playback->motion) {
        playback->instance = playback->task = 0;
        gasi_control_playback(world, playback, GAS_TIMELINE_STOP, 0);
    } else {
        gasi_keep_last_values(world, playback);
        gasi_index_cut(world, playback, false);
        gasi_record_end(world, owner_of(world, playback), GASI_PLAYBACKS, &playback->record);
    }
}
