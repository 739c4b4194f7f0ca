/* The kinds of trigger that hear of contacts and moves. In each, the mover is `event.source`. */
#include "spawning/movers.h"

static bool is_about(const gas_notice *notice, gasi_passing *event, unsigned reason) {
    event->source = notice->actor;
    event->target = notice->source.id ? notice->source : notice->actor;
    return notice->reason == reason;
}

#define JUDGE(name, reason)                                                                        \
    static bool name(const gasi_trigger *trigger, const gas_notice *notice, gasi_passing *event) { \
        (void)trigger;                                                                             \
        return is_about(notice, event, reason);                                                    \
    }
JUDGE(has_begun, GAS_CONTACT_BEGAN)
JUDGE(has_ended, GAS_CONTACT_ENDED)
JUDGE(has_turned, GAS_MOTION_TURNED)
JUDGE(has_arrived, GAS_MOTION_ARRIVED)
JUDGE(is_blocked, GAS_MOTION_BLOCKED)
JUDGE(is_halted, GAS_MOTION_HALTED)

/* A run or an effect that starts a move is not told that the older one has given way to it. */
static bool was_there_first(gas_world *world, gasi_record *holder, const gas_notice *notice) {
    const gasi_actor *actor = gasi_actor_of(world, notice->actor);
    const gasi_mover *mover = gasi_mover_of(world, actor);
    return !mover || gasi_owner_of(world, holder) != actor || holder->serial <= mover->move.newest;
}

#define OF_CONTACT .notice = GAS_NOTICE_CONTACT
#define OF_MOTION .notice = GAS_NOTICE_MOTION, .outlives_holder = true
static const gasi_trigger_kind KINDS[] = {
    {"touch", "The actor has touched another, which is `event.target`.", OF_CONTACT,
     .judge = has_begun},
    {"leave", "It has stopped touching one, for whatever reason.", OF_CONTACT,
     .outlives_holder = true, .judge = has_ended},
    {"arrived", "Its move has run its course. `event.target` is whom it was going to.", OF_MOTION,
     .judge = has_arrived},
    {"wall", "A wall has stopped its move. `event.amount` is the speed.", OF_MOTION,
     .judge = is_blocked},
    {"halted", "Its move has been cut short in any other way.", OF_MOTION, .judge = is_halted,
     .takes = was_there_first},
    {"turned", "It has set out on the way back.", OF_MOTION, .judge = has_turned}};
const gasi_trigger_kinds GASI_MOVER_TRIGGER_KINDS = {KINDS, GASI_COUNT(KINDS)};
