/* The calls that a scenario's lines stand for. */
#include "scenario/network/network.h"

#include <gaskit/targeting.h>
#include <gaskit/teams.h>
#include <gaskit/templates.h>
#include <gaskit/world_cameras.h>

enum { MOST_SLICES = 100000000 };

/* A chain that was cut has been reported, and the world goes on. */
static bool going(gas_status status) {
    return status == GAS_OK || status == GAS_ERROR_RUNAWAY;
}

/* Of a call that gives a handle with this serial. */
static gas_status status_of(gas_world *world, uint64_t serial) {
    return serial ? GAS_OK : gas_world_error(world)->status;
}

static gas_status add_set(gasi_play *play, const gasi_cast_member *member, gas_attribute_set set) {
    gas_attribute_value *values = gasi_take(&play->reading, member->base.count, sizeof *values);
    if (!values) return GAS_ERROR_NO_MEMORY;
    size_t count = 0;
    for (size_t i = 0; i < member->base.count; i++) {
        const gas_attribute_value value = {{member->base.items[i].name.id},
                                           member->base.items[i].number};
        if (gas_set_of(gas_world_defs(play->world), value.attribute).id == set.id)
            values[count++] = value;
    }
    return gas_add_attributes_with(play->world, gasi_actor_for(play, member), set, values, count);
}

gas_status gasi_enlist(gasi_play *play, const gasi_cast_member *member) {
    const gas_actor actor = gasi_actor_for(play, member);
    const gas_actor owner = gasi_actor_for(play, member->owner);
    const gas_status status =
        gas_actor_exists(play->world, owner) ? gas_set_owner(play->world, actor, owner) : GAS_OK;
    const gasi_yaml *name = gasi_team_name_of(member);
    if (!name || !going(status) ||
        (member->owner && !member->fighter.team_name.node && gas_team_of(play->world, actor).id))
        return status;
    /* A file may number its teams from 0. */
    const gas_team team = gas_team_named(gas_team_named(name->text).id ? name->text : "team 0");
    if (play->desc.report) gas_report_name_team(play->desc.report, team, name->text);
    return gas_set_team(play->world, actor, team);
}

static gas_actor create(gasi_play *play, const gasi_cast_member *member) {
    if (!member->spawned_from.id) return gas_actor_create(play->world, member->key);
    const gas_actor owner = gasi_actor_for(play, member->owner);
    const gas_spawn_desc desc = {.life.source =
                                     gas_actor_exists(play->world, owner) ? owner : (gas_actor){0},
                                 .position = member->place.position,
                                 .facing = member->place.facing,
                                 .key = member->key};
    return gas_spawn(play->world, (gas_template){member->spawned_from.id}, &desc);
}

gas_status gasi_make_cast_member(gasi_play *play, const gasi_cast_member *member) {
    gas_world *world = play->world;
    const gas_actor actor = play->actors[member - play->script.cast] = create(play, member);
    if (actor.id && !gas_actor_exists(world, actor)) return GAS_OK;
    gas_status status = actor.id ? gasi_enlist(play, member) : gas_world_error(world)->status;
    for (size_t i = 0; i < member->sets.count && going(status); i++)
        status = add_set(play, member, (gas_attribute_set){member->sets.items[i].id});
    for (size_t i = 0; i < member->tags.count && going(status); i++)
        status = gas_add_tag(world, actor, member->tags.items[i].tag);
    for (size_t i = 0; i < member->abilities.count && going(status); i++)
        status = status_of(
            world,
            gas_grant(world, actor, (gas_ability){member->abilities.items[i].id}, NULL).serial);
    if (member->camera.id && going(status))
        status = gas_register_player(world, actor, (gas_camera_kind){member->camera.id});
    const bool needs_place = member->placed && !member->spawned_from.id;
    return needs_place && going(status) ? gas_set_placement(world, actor, member->place) : status;
}

/* A report can explain only the states that it is shown, so it is shown each instant. The sync test
 * compares a line's notices, which must stay in the world until it has. */
static gas_status advance_world(gasi_play *play, gas_time step) {
    gas_world *world = play->world;
    const gas_time end = gas_now(world) + step;
    for (gas_time next; play->desc.report && !play->desc.sync_test && end <= GAS_TIME_MAX &&
                        (next = gas_next_timer(world)) != GAS_FOREVER && next < end;) {
        const gas_status status = gas_advance_timers(world, next - gas_now(world));
        if (!going(status)) return status;
        gasi_conclude(play, status);
    }
    return gas_advance(world, end - gas_now(world));
}

static gas_status advance(gasi_play *play, const gasi_line *line) {
    const gas_clock clock = {line->clock.id};
    if (play->network && !clock.id) {
        gasi_advance_network(play, play->passing);
        return GAS_OK;
    }
    const gas_time step = play->desc.step ? play->desc.step : GAS_TIME_MAX;
    if (play->passing / step > MOST_SLICES) {
        gasi_complain(&play->reading, line->node, GAS_ERROR_LIMIT,
                      "the step would cut this advance into more than 100,000,000 slices");
        play->reading.stopped = true;
        return GAS_OK;
    }
    gas_status status = GAS_OK;
    gas_time left = play->passing;
    do {
        const gas_time slice = left < step ? left : step;
        left -= slice;
        if (!clock.id)
            status = advance_world(play, slice);
        else if (!line->actor)
            status = gas_advance_clock(play->world, clock, slice);
        else
            status = gas_advance_actor_clock(play->world, gasi_actor_for(play, line->actor), clock,
                                             slice);
        if (left && going(status) && (play->desc.report || play->script.listens) &&
            !play->desc.sync_test)
            gasi_conclude(play, status);
    } while (left && going(status));
    return status;
}

static gas_status set_bases(gas_world *world, const gasi_line *line, gas_actor actor) {
    gas_status status = GAS_OK;
    for (size_t i = 0; i < line->values.count && going(status); i++)
        status = gas_set_base(world, actor, (gas_attribute){line->values.items[i].name.id},
                              line->values.items[i].number);
    return status;
}

static gas_status skip(gas_world *world, gas_actor owner, gas_timeline timeline) {
    gas_playback_info info;
    gas_status status = GAS_OK;
    for (gas_playback next = {{0}, 0}; status == GAS_OK &&
                                       (!owner.id || gas_actor_exists(world, owner)) &&
                                       (next = gas_next_playback(world, owner, next)).serial;)
        if (gas_read_playback(world, next, &info) == GAS_OK && info.timeline.id == timeline.id)
            status = gas_control_timeline(world, next, GAS_TIMELINE_SKIP, 0);
    return status;
}

static gas_status spawn(gasi_play *play, const gasi_line *line) {
    gas_world *world = play->world;
    const gas_status status = gas_actor_find(world, line->actor->key).id
                                  ? GAS_OK
                                  : gasi_make_cast_member(play, line->actor);
    if (!going(status) || line->actor->spawned_from.id) return status;
    return gas_player_spawned(world, gas_actor_find(world, line->actor->key),
                              gasi_actor_for(play, line->source));
}

gas_status gasi_face(gas_world *world, gas_actor actor, gas_vec3 point) {
    gas_placement place = gas_placement_of(world, actor);
    const gas_vec3 way = gas_vec3_direction(place.position, point);
    if (gas_vec3_dot(way, way) > 0) place.facing = way;
    return gas_set_placement(world, actor, place);
}

static gas_status perform_level_line(gasi_play *play, const gasi_line *line, gas_actor actor) {
    gas_world *world = play->world;
    const gas_graph graph = {line->subject.id};
    const gas_actor source = gasi_actor_for(play, line->source);
    const gas_actor target = gasi_actor_for(play, line->target);
    switch (line->verb) {
    case GASI_START_LEVEL:
        return status_of(world, gas_start_level(world, graph).serial);
    case GASI_START_GRAPH: {
        const gas_start_graph_desc start = {.instigator = source};
        return status_of(world, gas_start_graph(world, actor, graph, &start).serial);
    }
    case GASI_LEVEL_EVENT:
        return gas_raise_level_event(world, line->event);
    case GASI_SPAWN:
        return spawn(play, line);
    case GASI_MOVE:
        return gas_set_position(world, actor, line->place);
    case GASI_FACE:
        return gasi_face(world, actor,
                         line->spot.is_point ? line->spot.point
                                             : gas_placement_of(world, target).position);
    case GASI_USE:
        return gas_actor_used(world, target, actor);
    case GASI_TOUCH:
    case GASI_UNTOUCH:
        return gas_set_touching(world, actor, target, line->verb == GASI_TOUCH);
    case GASI_REMOTE:
        return gas_fire_remote_event(world, (gas_label){line->subject.id}, source, line->number);
    case GASI_SKIP:
        return skip(world, actor, (gas_timeline){line->subject.id});
    default: /* An expectation makes no call. */
        return GAS_OK;
    }
}

gas_status gasi_give_command(gas_world *world, const gasi_line *line, gas_actor actor,
                             const gas_activate_desc *desc, uint32_t *refusals) {
    const gas_target target = {desc->target,
                               line->spot.is_point ? GAS_TARGET_LOCATION : GAS_TARGET_ACTOR,
                               .point = line->spot.point};
    switch (line->verb) {
    case GASI_ACTIVATE: {
        gas_attempt attempt;
        const gas_status status =
            gas_activate(world, actor, (gas_ability){line->subject.id}, desc, &attempt);
        *refusals = attempt.refusals;
        return status;
    }
    case GASI_PRESS:
        return gas_press(world, actor, (gas_input){line->subject.id}, desc);
    case GASI_RELEASE:
        return gas_release(world, actor, (gas_input){line->subject.id});
    case GASI_AIM:
        return gas_set_aim(world, actor, line->target || line->spot.is_point ? &target : NULL);
    default:
        return gas_confirm_targets(world, actor, line->target ? &(gas_targets){&target, 1} : NULL);
    }
}

gas_status gasi_perform(gasi_play *play, const gasi_line *line) {
    gas_world *world = play->world;
    const gas_actor actor = gasi_actor_for(play, line->actor);
    const gas_activate_desc activation = {.target = gasi_actor_for(play, line->target),
                                          .source = gasi_actor_for(play, line->source)};
    gas_status status;
    if (play->network && gasi_obey_client(play, &status)) return status;
    if (gasi_is_command(line))
        return gasi_give_command(world, line, actor, &activation, &play->refusals);
    switch (line->verb) {
    case GASI_ACTION_LINE:
        return gas_take_step(
            world, line->step,
            &(gas_step_scope){actor, activation.source, activation.target, line->needs_no_source});
    case GASI_ADVANCE:
        return advance(play, line);
    case GASI_RATE:
        return gas_set_rate(world, actor, line->number);
    case GASI_FIX_ROLL:
        if (line->number < 0) return gas_free_rolls(world, actor);
        return gas_fix_roll(
            world, actor,
            &(gas_fixed_roll){line->number, line->times, {line->subject.id}, {line->ability.id}});
    case GASI_SET_BASE:
        return set_bases(world, line, actor);
    default:
        return perform_level_line(play, line, actor);
    }
}
