/* Friend and foe: teams, the relations between them, and which actor owns which; see
 * docs/teams.md. All of it is state, and a server sends it to every client that has the actor. */
#ifndef GASKIT_TEAMS_H
#define GASKIT_TEAMS_H

#include "world.h"

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Teams ---- */

/* Any number is a team, with no defining, so a game can make parties as it goes. 0 is none. */
typedef struct gas_team {
    uint32_t id;
} gas_team;

/* The team that content knows by this name. It ignores ASCII case. A name of up to nine digits is
 * that number, any other gives one from 2^31 up, and NULL or "" gives none. */
GAS_API gas_team gas_team_named(const char *name);

/* Gives the actor a team of its own. With none, it is on its owner's. */
GAS_API gas_status gas_set_team(gas_world *world, gas_actor actor, gas_team team);
/* The team that it is on now: that of its newest active effect which has a `team`, or else its own,
 * or else its owner's. Each change is a GAS_NOTICE_TEAM_CHANGED. */
GAS_API gas_team gas_team_of(gas_world *world, gas_actor actor);

/* ---- Relations. Each is the same from both sides. ---- */

/* What one team, or one actor, is to another. */
typedef enum gas_relation { GAS_NEUTRAL, GAS_ALLY, GAS_ENEMY } gas_relation;

/* Unless something says otherwise, the members of a team are allies, and other teams are their
 * enemies. An actor with no team is neutral. Whatever their team is to itself, and even with none,
 * an actor is an ally of itself, of its owners, and of all that they own on its team. */
GAS_API gas_relation gas_relation_of(gas_world *world, gas_actor actor, gas_actor other);
/* Neutral if either is none. */
GAS_API gas_relation gas_team_relation(gas_world *world, gas_team team, gas_team other);
/* Changes it in this world, whatever the definitions say. The two may be the same team, for a
 * free-for-all. Neither may be none. */
GAS_API gas_status gas_set_relation(gas_world *world, gas_team team, gas_team other,
                                    gas_relation relation);

/* A team that content can name, and the relations that each world starts with. It is enough for one
 * of two teams to name the other, and an error for them to disagree. */
typedef struct gas_team_desc {
    const char *name;
    const char *allies; /* These three are names of teams, and may have its own. */
    const char *neutrals;
    const char *enemies;
    bool peaceful; /* Any other team is neutral to it, and not an enemy. */
} gas_team_desc;

/* Copies the descriptor. gas_team_named gives the team. */
GAS_API gas_status gas_define_team(gas_defs *defs, const gas_team_desc *desc);

/* ---- Owners. These are actors; server.h has which player controls an actor. ---- */

/* The actor then follows its owner's team, unless it has its own, and keeps the last one if the
 * owner is destroyed or is set to zero. Owning in a circle is GAS_ERROR_INVALID. */
GAS_API gas_status gas_set_owner(gas_world *world, gas_actor actor, gas_actor owner);
/* Zero if it has none, or that has been destroyed. */
GAS_API gas_actor gas_owner_of(gas_world *world, gas_actor actor);
/* Lists what it owns directly, in the order of gas_actor_next: start from zero, and stop at zero.
 * `after` may have been destroyed since. */
GAS_API gas_actor gas_next_owned(gas_world *world, gas_actor owner, gas_actor after);
/* Who answers for what the actor does: the last of its chain of owners or, with none, itself. A
 * zero or destroyed actor is given back as it is, with no error. */
GAS_API gas_actor gas_credit_for(const gas_world *world, gas_actor actor);

#ifdef __cplusplus
}
#endif
#endif
