#include "pose/animator/plays.h"

static const gasi_section *section_of(const gas_animator *animator, const gasi_play *play) {
    return &gasi_montage_of(animator, play)->sections[play->section];
}

/* How far one position is past another, the way that the play is going. */
static gas_time lead_of(const gasi_play *play, gas_time position, gas_time other) {
    return play->reversed ? other - position : position - other;
}

/* Where it leaves the section. */
static gas_time edge_of(const gasi_play *play, const gasi_section *section) {
    return play->reversed ? section->start : section->end;
}

/* ---- Sections ---- */

int gasi_last_section(const gasi_montage *montage) {
    uint64_t seen = 0;
    for (int section = 0;; section = montage->sections[section].next) {
        seen |= (uint64_t)1 << section;
        const int next = montage->sections[section].next;
        if (next < 0 || seen >> next & 1) return section;
    }
}

/* On a forward play from `section`, the one that comes just before the play's own; or none. */
static int find_predecessor(const gasi_play *play, int section, size_t count) {
    for (; count && section >= 0; count--) {
        if ((uint8_t)play->successors[section] == play->section) return section;
        section = (int)play->successors[section];
    }
    return GAS_NO_INDEX;
}

/* In reverse it stays in a loop that it is in. Otherwise it goes back along the way from the first
 * section that has one. */
int gasi_following_section(const gas_animator *animator, const gasi_play *play) {
    if (!play->reversed) return play->successors[play->section];
    const size_t count = gasi_montage_of(animator, play)->section_names.count;
    int found = find_predecessor(play, play->section, count);
    for (int first = 0; found < 0 && (size_t)first < count; first++)
        found = find_predecessor(play, first, count);
    return found;
}

void gasi_start_section(const gas_animator *animator, gasi_play *play, int index, gas_time into,
                        gas_time now) {
    const gasi_montage *montage = gasi_montage_of(animator, play);
    const gasi_section *section = &montage->sections[index];
    const gas_time position = play->reversed && !into ? section->end : section->start + into;
    play->section = (uint8_t)index;
    play->announce = 1;
    play->anchor_time = now;
    play->anchor_position = position;
    play->next_mark =
        gasi_mark_at(&montage->marks, section->first_mark, section->end_mark, position);
    /* An instant at that very position is still to come, either way. */
    while (play->reversed && play->next_mark < section->end_mark &&
           montage->marks.items[play->next_mark].time == position &&
           montage->marks.items[play->next_mark].kind == GASI_MARK_INSTANT)
        play->next_mark++;
}

/* ---- Positions and times ---- */

/* A play that has ended changes section no more, but goes on looping as it fades. */
gas_time gasi_play_position(const gas_animator *animator, const gasi_play *play, gas_time time) {
    const gasi_section *section = section_of(animator, play);
    const gas_time gone = gasi_scale_time(time - play->anchor_time, play->rate);
    const gas_time position = play->anchor_position + (play->reversed ? -gone : gone);
    const gas_time past = lead_of(play, position, edge_of(play, section));
    if (past <= 0) return position;
    if (gasi_is_playing(play) || (uint8_t)play->successors[play->section] != play->section)
        return edge_of(play, section);
    const gas_time into_lap = past % (section->end - section->start);
    return play->reversed ? section->end - into_lap : section->start + into_lap;
}

gas_time gasi_time_of_position(const gasi_play *play, gas_time position, gas_time now) {
    const gas_time ahead = lead_of(play, position, play->anchor_position);
    if (ahead <= 0) return now;
    if (play->rate == 0) return GASI_NEVER;
    const gas_time time = play->anchor_time + gasi_scale_time(ahead, 1 / play->rate);
    return time > now ? time : now;
}

gas_time gasi_section_end_time(const gas_animator *animator, const gasi_play *play, gas_time now) {
    return gasi_time_of_position(play, edge_of(play, section_of(animator, play)), now);
}

/* ---- Marks ---- */

const gasi_mark *gasi_mark_ahead(const gas_animator *animator, const gasi_play *play) {
    const gasi_section *section = section_of(animator, play);
    const gasi_mark *marks = gasi_montage_of(animator, play)->marks.items;
    if (play->reversed)
        return play->next_mark > section->first_mark ? &marks[play->next_mark - 1] : NULL;
    return play->next_mark < section->end_mark ? &marks[play->next_mark] : NULL;
}

static void skip_mark(gasi_play *play) {
    play->next_mark = play->reversed ? play->next_mark - 1 : play->next_mark + 1;
}

void gasi_skip_marks(const gas_animator *animator, gasi_play *play, gas_time position) {
    for (const gasi_mark *mark;
         (mark = gasi_mark_ahead(animator, play)) && lead_of(play, mark->time, position) <= 0;)
        skip_mark(play);
}

void gasi_turn_play(const gas_animator *animator, gasi_play *play) {
    /* A mark's time is rounded, so at that time the position may miss it by up to the rate. */
    const gas_time rounding = (gas_time)GAS_MAX_PLAY_RATE;
    play->reversed = !play->reversed;
    gasi_skip_marks(animator, play,
                    play->anchor_position + (play->reversed ? -rounding : rounding));
}

/* ---- Looking ahead ---- */

/* At the end of its section. */
static void go_to_next_section(const gas_animator *animator, gasi_forecast *forecast) {
    gasi_play *play = &forecast->play;
    const int next = gasi_following_section(animator, play);
    forecast->now = gasi_section_end_time(animator, play, forecast->now);
    forecast->ended = next < 0;
    if (next >= 0) gasi_start_section(animator, play, next, 0, forecast->now);
}

gas_transform gasi_forecast_travel(const gas_animator *animator, gasi_forecast *forecast,
                                   gas_time until) {
    const gasi_play *play = &forecast->play;
    gas_transform motion = gas_transform_identity();
    for (bool leaves = true; leaves && !forecast->ended;) {
        const gasi_section *section = section_of(animator, play);
        leaves = gasi_section_end_time(animator, play, forecast->now) <= until;
        const gas_time from = gasi_play_position(animator, play, forecast->now);
        const gas_time to =
            leaves ? edge_of(play, section) : gasi_play_position(animator, play, until);
        motion = gas_transform_compose(motion, gas_clip_root_motion(section->clip, from, to));
        motion.rotation = gas_quat_normalize(motion.rotation);
        if (leaves)
            go_to_next_section(animator, forecast);
        else
            forecast->now = until;
    }
    return gas_transform_is_finite(motion) ? motion : gas_transform_identity();
}

/* When it next comes to that notify in this section, or 0. */
static gas_time find_notify(const gas_animator *animator, gasi_forecast *forecast,
                            const char *name) {
    gasi_play *play = &forecast->play;
    for (const gasi_mark *mark; (mark = gasi_mark_ahead(animator, play)); skip_mark(play)) {
        const gas_time time = gasi_time_of_position(play, mark->time, forecast->now);
        if (time > forecast->now && gasi_compare_names(mark->name, name) == 0) return time;
    }
    return 0;
}

gas_time gasi_forecast_warp_end(const gas_animator *animator, gasi_forecast forecast) {
    const char *notify = gasi_montage_of(animator, &forecast.play)->warp_until;
    gas_time left_at[GAS_MAX_MONTAGE_SECTIONS];
    uint64_t seen = 0;
    if (forecast.play.rate == 0) return GASI_NEVER;
    while (!forecast.ended) {
        const size_t section = forecast.play.section;
        if (seen >> section & 1) return left_at[section];
        const gas_time found = notify ? find_notify(animator, &forecast, notify) : 0;
        if (found) return found;
        go_to_next_section(animator, &forecast);
        seen |= (uint64_t)1 << section;
        left_at[section] = forecast.now;
    }
    return forecast.now;
}
