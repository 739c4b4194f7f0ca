/* Playing montages: their events, and the commands that steer them. */
#include "pose/animator/plays.h"

float gasi_play_weight(const gasi_play *play, gas_time time) {
    return gas_lerpf(play->fade_from, play->fade_to,
                     gasi_fade_share(play->fade_start, play->fade_length, time));
}

static void fade_out(gasi_play *play, gas_time now, gas_time length) {
    play->fade_from = gasi_play_weight(play, now);
    play->fade_to = 0;
    play->fade_start = now;
    play->fade_length = length;
}

/* So that the weight comes to 0 just as the section ends; while it is paused, the weight stays. */
static void fade_to_end(const gas_animator *animator, gasi_play *play, gas_time now) {
    const gas_time end = gasi_section_end_time(animator, play, now);
    fade_out(play, now, end == GASI_NEVER ? 0 : end - now);
    if (end == GASI_NEVER) play->fade_to = play->fade_from;
}

static void end_play(gasi_play *play, gas_animation_event_kind outcome, gas_time now,
                     gas_time fade) {
    const gas_time left = play->fade_start + play->fade_length - now;
    const bool sooner = play->stage == GASI_PLAY_LEAVING && play->fade_to == 0 && left < fade;
    fade_out(play, now, sooner && left >= 0 ? left : fade);
    play->stage = GASI_PLAY_ENDED;
    play->outcome = (uint8_t)outcome;
    play->announce = 0;
}

/* ---- Events ---- */

static gas_time next_mark_time(const gas_animator *animator, const gasi_play *play, gas_time now) {
    const gasi_mark *mark = gasi_mark_ahead(animator, play);
    return mark ? gasi_time_of_position(play, mark->time, now) : GASI_NEVER;
}

/* In reverse a window begins at its end, since passing either of its marks toggles it. */
static void pass_mark(const gasi_marks *marks, gasi_play *play, gas_animation_event *event) {
    uint32_t mark = play->reversed ? --play->next_mark : play->next_mark++;
    gasi_pass_mark(marks, &mark, &play->open, event);
}

static bool owes_blend_out(const gas_animator *animator, const gasi_play *play) {
    return play->stage == GASI_PLAY_RUNNING && gasi_following_section(animator, play) < 0;
}

gas_time gasi_play_due(const gas_animator *animator, const gasi_play *play, gas_time now) {
    if (play->stage == GASI_PLAY_FREE) return GASI_NEVER;
    const gasi_montage *montage = gasi_montage_of(animator, play);
    gas_time due = play->fade_start + play->fade_length;
    if (play->stage != GASI_PLAY_FADING) {
        if (play->stage == GASI_PLAY_ENDED || play->announce ||
            play->open != gasi_marks_open(&montage->marks, play->next_mark))
            return now;
        due = gasi_section_end_time(animator, play, now);
        if (due != GASI_NEVER && owes_blend_out(animator, play)) due -= montage->blend_out;
        const gas_time mark = next_mark_time(animator, play, now);
        if (mark < due) due = mark;
    }
    return due > now ? due : now;
}

static bool step_playing(const gas_animator *animator, gasi_play *play, gas_time now,
                         gas_animation_event *event) {
    const gasi_montage *montage = gasi_montage_of(animator, play);
    const uint64_t wanted = gasi_marks_open(&montage->marks, play->next_mark);
    if (play->open & ~wanted) {
        gasi_toggle_window(&montage->marks, &play->open, play->open & ~wanted, event);
    } else if (play->announce) {
        play->announce = 0;
        event->kind = GAS_MONTAGE_SECTION;
        event->name = montage->section_names.names[play->section];
    } else if (wanted & ~play->open) {
        gasi_toggle_window(&montage->marks, &play->open, wanted & ~play->open, event);
    } else if (next_mark_time(animator, play, now) == now) {
        pass_mark(&montage->marks, play, event);
    } else if (owes_blend_out(animator, play)) {
        fade_to_end(animator, play, now);
        play->stage = GASI_PLAY_LEAVING;
        event->kind = GAS_MONTAGE_BLEND_OUT;
    } else {
        if (play->stage == GASI_PLAY_LEAVING)
            end_play(play, GAS_MONTAGE_COMPLETED, now, 0);
        else
            gasi_start_section(animator, play, gasi_following_section(animator, play), 0, now);
        return false;
    }
    return true;
}

bool gasi_play_step(const gas_animator *animator, gasi_play *play, gas_time now,
                    gas_animation_event *event) {
    event->play.serial = play->serial;
    event->montage = play->montage;
    event->name = GASI_LISTED(animator, MONTAGES)->names[play->montage];
    if (gasi_is_playing(play)) return step_playing(animator, play, now, event);
    if (play->stage == GASI_PLAY_FADING) {
        *play = (gasi_play){0};
        return false;
    }
    if (play->open) {
        gasi_toggle_window(&gasi_montage_of(animator, play)->marks, &play->open, play->open, event);
    } else {
        event->kind = (gas_animation_event_kind)play->outcome;
        play->stage = GASI_PLAY_FADING;
    }
    return true;
}

/* ---- Commands ---- */

/* A free place, or else that of the faintest play that owes nothing. */
static gasi_play *room_in(gasi_play *plays, gas_time now) {
    gasi_play *room = NULL;
    for (gasi_play *play = plays; play < plays + GASI_PLAYS_PER_SLOT; play++) {
        if (play->stage == GASI_PLAY_FREE) return play;
        if (play->stage == GASI_PLAY_FADING &&
            (!room || gasi_play_weight(play, now) < gasi_play_weight(room, now)))
            room = play;
    }
    return room;
}

static gas_status check_section(const gas_animator *animator, int montage, int section,
                                gas_error *error) {
    if (gasi_roster_has(&animator->montages[montage].section_names, section)) return GAS_OK;
    return gasi_set_error(error, GAS_ERROR_INVALID, "montage '%s' has no section %d",
                          GASI_LISTED(animator, MONTAGES)->names[montage], section);
}

/* Gives the descriptor its defaults, and the montage's own rate. */
static gas_status check_play(const gas_animator *animator, int index, uint32_t set,
                             gas_montage_play_desc *desc, gas_error *error) {
    const gasi_montage *montage = gasi_montage_in(animator, index, set);
    desc->rate = (desc->rate == 0 ? 1 : desc->rate) * montage->rate;
    if (desc->rate < 0 && !desc->section && !desc->has_section)
        desc->section = gasi_last_section(montage);
    const gas_status status = check_section(animator, index, desc->section, error);
    if (status != GAS_OK) return status;
    const gasi_section *section = &montage->sections[desc->section];
    const gas_time latest = section->end - section->start - (desc->rate < 0 ? 0 : 1);
    if (desc->start < 0 || desc->start > latest)
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, "the start must lie within section '%s'",
                              montage->section_names.names[desc->section]);
    return gasi_is_rate(fabs(desc->rate))
               ? GAS_OK
               : gasi_set_error(error, GAS_ERROR_BAD_NUMBER, GASI_BAD_RATE ", or minus that");
}

gas_montage_play gas_montage_start(gas_animation *animation, const gas_animator *animator,
                                   int montage, const gas_montage_play_desc *desc,
                                   gas_error *error) {
    const gas_montage_play none = {0};
    gas_montage_play_desc own = *GASI_OR_ZEROED(gas_montage_play_desc, desc);
    if (gasi_check_listed(animator, animation, GAS_ANIMATOR_MONTAGES, montage, error) != GAS_OK)
        return none;
    const uint32_t set = (uint32_t)GASI_LAST(animation->sets).index;
    if (check_play(animator, montage, set, &own, error) != GAS_OK) return none;
    const gasi_montage *defined = gasi_montage_in(animator, montage, set);
    const gas_time now = animation->now;
    gasi_play *plays = gasi_slot_plays(animation, defined->slot);
    gasi_play *play = room_in(plays, now);
    if (!play) {
        gasi_set_error(error, GAS_ERROR_LIMIT,
                       "slot '%s' has four plays whose events are waiting; advance first",
                       GASI_LISTED(animator, SLOTS)->names[defined->slot]);
        return none;
    }
    for (size_t i = 0; i < GASI_PLAYS_PER_SLOT; i++)
        if (gasi_is_playing(&plays[i]))
            end_play(&plays[i], GAS_MONTAGE_INTERRUPTED, now, defined->blend_in);
    animation->last_serial = animation->last_serial % UINT32_MAX + 1;
    *play = (gasi_play){.rate = fabs(own.rate),
                        .fade_start = now,
                        .fade_length = defined->blend_in,
                        .fade_to = 1,
                        .serial = animation->last_serial,
                        .montage = (uint8_t)montage,
                        .stage = GASI_PLAY_RUNNING,
                        .reversed = own.rate < 0,
                        .set = defined == &animator->montages[montage] ? 0 : (uint8_t)set};
    for (size_t i = 0; i < defined->section_names.count; i++)
        play->successors[i] = (int8_t)defined->sections[i].next;
    gasi_start_section(animator, play, own.section, own.start, now);
    return (gas_montage_play){play->serial};
}

gasi_play *gasi_find_play(const gas_animator *animator, const gas_animation *animation,
                          gas_montage_play handle) {
    if (!handle.serial || !gasi_belongs(animator, animation)) return NULL;
    for (size_t i = 0; i < gasi_play_count(animator); i++)
        if (gasi_plays(animation)[i].serial == handle.serial) return &gasi_plays(animation)[i];
    return NULL;
}

static gasi_play *need_play(const gas_animator *animator, gas_animation *animation,
                            gas_montage_play handle, gas_status *status, gas_error *error) {
    gasi_play *play = gasi_find_play(animator, animation, handle);
    *status = gasi_check_animation(animator, animation, error);
    if (*status != GAS_OK) return NULL;
    if (play && gasi_is_playing(play)) return play;
    *status = handle.serial ? gasi_set_error(error, GAS_ERROR_STALE_HANDLE,
                                             "that play of the montage has ended")
                            : gasi_set_error(error, GAS_ERROR_ZERO_HANDLE, "the play is zero");
    return NULL;
}

static gas_status refuse_late(const gas_animator *animator, const gasi_play *play,
                              gas_error *error) {
    return gasi_set_error(error, GAS_REFUSED, "montage '%s' is blending out; play it again",
                          GASI_LISTED(animator, MONTAGES)->names[play->montage]);
}

static gasi_play *need_steerable(const gas_animator *animator, gas_animation *animation,
                                 gas_montage_play handle, int section, gas_status *status,
                                 gas_error *error) {
    gasi_play *play = need_play(animator, animation, handle, status, error);
    if (!play) return NULL;
    *status = check_section(animator, play->montage, section, error);
    if (*status == GAS_OK && play->stage == GASI_PLAY_LEAVING)
        *status = refuse_late(animator, play, error);
    return *status == GAS_OK ? play : NULL;
}

gas_status gas_montage_cancel(gas_animation *animation, const gas_animator *animator,
                              gas_montage_play play, gas_time fade, gas_error *error) {
    gas_status status;
    gasi_play *found = need_play(animator, animation, play, &status, error);
    if (!found) return status;
    if (fade == GAS_OWN_FADE) fade = gasi_montage_of(animator, found)->blend_out;
    if (!gasi_is_span(fade)) return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, GASI_BAD_SPAN);
    end_play(found, GAS_MONTAGE_CANCELLED, animation->now, fade);
    return GAS_OK;
}

gas_status gas_montage_set_rate(gas_animation *animation, const gas_animator *animator,
                                gas_montage_play play, double rate, gas_error *error) {
    gas_status status;
    gasi_play *found = need_play(animator, animation, play, &status, error);
    if (!found) return status;
    rate *= gasi_montage_of(animator, found)->rate;
    if (rate != 0 && !gasi_is_rate(fabs(rate)))
        return gasi_set_error(error, GAS_ERROR_BAD_NUMBER, GASI_BAD_RATE ", minus that, or 0");
    const bool turns = rate != 0 && (rate < 0) != (found->reversed != 0);
    if (turns && found->stage == GASI_PLAY_LEAVING) return refuse_late(animator, found, error);
    if (!turns && fabs(rate) == found->rate) return GAS_OK;
    found->anchor_position = gasi_play_position(animator, found, animation->now);
    found->anchor_time = animation->now;
    found->rate = fabs(rate);
    if (turns) gasi_turn_play(animator, found);
    if (found->stage == GASI_PLAY_LEAVING) fade_to_end(animator, found, animation->now);
    return GAS_OK;
}

gas_status gas_montage_jump(gas_animation *animation, const gas_animator *animator,
                            gas_montage_play play, int section, gas_error *error) {
    gas_status status;
    gasi_play *found = need_steerable(animator, animation, play, section, &status, error);
    if (found) gasi_start_section(animator, found, section, 0, animation->now);
    return status;
}

gas_status gas_montage_set_next(gas_animation *animation, const gas_animator *animator,
                                gas_montage_play play, int section, int next, gas_error *error) {
    gas_status status;
    gasi_play *found = need_steerable(animator, animation, play, section, &status, error);
    if (found && next != GAS_NO_INDEX)
        status = check_section(animator, found->montage, next, error);
    if (found && status == GAS_OK) found->successors[section] = (int8_t)next;
    return status;
}

gas_montage_view gas_montage_read(const gas_animation *animation, const gas_animator *animator,
                                  gas_montage_play play) {
    const gasi_play *found = gasi_find_play(animator, animation, play);
    if (!found) return (gas_montage_view){.montage = GAS_NO_INDEX, .section = GAS_NO_INDEX};
    return (gas_montage_view){found->montage,
                              found->section,
                              gasi_play_position(animator, found, animation->now),
                              gasi_given_rate(found, gasi_montage_of(animator, found)),
                              gasi_play_weight(found, animation->now),
                              gasi_is_playing(found)};
}

gas_montage_play gas_montage_in_slot(const gas_animation *animation, const gas_animator *animator,
                                     int slot) {
    if (gasi_check_listed(animator, animation, GAS_ANIMATOR_SLOTS, slot, NULL) != GAS_OK)
        return (gas_montage_play){0};
    const gasi_play *plays = gasi_slot_plays(animation, slot);
    for (size_t i = 0; i < GASI_PLAYS_PER_SLOT; i++)
        if (gasi_is_playing(&plays[i])) return (gas_montage_play){plays[i].serial};
    return (gas_montage_play){0};
}
