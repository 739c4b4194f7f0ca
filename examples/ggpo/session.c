#include "session.h"

static int least(int a, int b) {
    return a < b ? a : b;
}

/* A replay gives a happening the key that it had before, even if it now falls in another frame. */
static bool is_news(session *s, uint64_t key) {
    struct told *place = s->told;
    for (struct told *told = s->told; told < s->told + MOST_TOLD; told++) {
        if (told->key == key && told->forget_at > s->frame) return false;
        if (told->forget_at < place->forget_at) place = told;
    }
    *place = (struct told){key, s->frame + RING};
    return true;
}

static void tell_news(session *s) {
    const gas_notices notices = gas_take_notices(s->world);
    for (size_t i = 0; i < notices.count; i++) {
        const gas_notice *notice = gas_notice_at(notices, i);
        if (is_news(s, notice->key))
            s->tell(notice, s->frame, s->user);
        else
            s->repeats_skipped++;
    }
}

static void play_frame(session *s, int frame) {
    struct moment *now = &s->ring[frame % RING];
    if (now->start)
        gas_snapshot_take(s->world, now->start);
    else
        now->start = gas_snapshot_create(s->world);
    now->hash = gas_world_hash(s->world);
    /* The guess is that the other player still holds what they last did. */
    if (frame >= s->known)
        now->inputs[!s->side] = s->known ? s->ring[(s->known - 1) % RING].inputs[!s->side] : 0;
    s->step(s->world, now->inputs);
    tell_news(s);
}

bool session_advance(session *s, buttons input) {
    if (s->frame - s->known >= MOST_GUESSED) return false;
    s->ring[s->frame % RING].inputs[s->side] = input;
    play_frame(s, s->frame);
    s->frame++;
    return true;
}

static uint64_t hash_at(const session *s, int frame) {
    return frame == s->frame ? gas_world_hash(s->world) : s->ring[frame % RING].hash;
}

message session_message(const session *s) {
    message news = {.frame = s->frame, .confirmed = least(s->frame, s->known)};
    for (int frame = s->frame - least(s->frame, INPUTS_A_MESSAGE); frame < s->frame; frame++)
        news.inputs[frame % INPUTS_A_MESSAGE] = s->ring[frame % RING].inputs[s->side];
    news.hash = hash_at(s, news.confirmed);
    return news;
}

/* Gives the first frame that was played on a wrong guess, or the next to play. */
static int learn_inputs(session *s, const message *news) {
    int wrong = s->frame;
    for (; s->known < news->frame; s->known++) {
        buttons *guess = &s->ring[s->known % RING].inputs[!s->side];
        const buttons truth = news->inputs[s->known % INPUTS_A_MESSAGE];
        if (*guess != truth) wrong = least(wrong, s->known);
        *guess = truth;
    }
    return wrong;
}

static void roll_back(session *s, int to) {
    gas_restore(s->world, s->ring[to % RING].start);
    for (int frame = to; frame < s->frame; frame++)
        play_frame(s, frame);
    s->rollbacks++;
    s->frames_replayed += s->frame - to;
}

/* Whether a side that keeps these rules could have sent it. Its numbers index the ring. */
static bool is_possible(const session *s, const message *news) {
    return news->frame <= s->frame + MOST_GUESSED && news->confirmed >= 0 &&
           news->confirmed >= news->frame - MOST_GUESSED &&
           news->confirmed <= least(news->frame, s->frame);
}

bool session_receive(session *s, const message *news) {
    if (news->frame < s->known) return true;
    if (!is_possible(s, news)) return false;
    const int wrong = learn_inputs(s, news);
    if (wrong < s->frame) roll_back(s, wrong);
    if (hash_at(s, news->confirmed) != news->hash) return false;
    if (news->confirmed > s->agreed) s->agreed = news->confirmed;
    return true;
}

void session_close(session *s) {
    for (int i = 0; i < RING; i++)
        gas_snapshot_destroy(s->ring[i].start);
}
