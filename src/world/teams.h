/* Teams and owners (teams.c), relations (relations.c), and what formulas read of them
 * (formulas/team_inputs.c).
 *
 * An actor keeps the team that it is on now, so reading that is one load, and a client has it
 * without the effect or the owner that it comes from. Whatever changes it passes the change down to
 * what the actor owns. The world's own actor has the index of who owns whom. */
#ifndef GASI_WORLD_TEAMS_H
#define GASI_WORLD_TEAMS_H

#include "world/formulas/inputs.h"
#include "world/link.h"

#include <gaskit/teams.h>

/* The one row of GASI_ALLEGIANCE, which is made when first needed. */
typedef struct gasi_allegiance {
    gas_actor owner;
    uint32_t team; /* That it is on now. */
    uint32_t own;
    uint32_t inherited; /* The last that its owner was on. */
    bool is_imposed;    /* An effect has given it `team`. */
} gasi_allegiance;

extern const gasi_layout GASI_ALLEGIANCE_ROW, GASI_RELATION_ROW;

static inline const gasi_allegiance *gasi_allegiance_of(const gas_world *world,
                                                        const gasi_actor *actor) {
    static const gasi_allegiance NONE;
    return gasi_count(world, actor, GASI_ALLEGIANCE) ? gasi_rows(world, actor, GASI_ALLEGIANCE)
                                                     : &NONE;
}

static inline gas_team gasi_team_of(const gas_world *world, const gasi_actor *actor) {
    return (gas_team){gasi_allegiance_of(world, actor)->team};
}

/* Its owner, or NULL. */
static inline gasi_actor *gasi_master_of(const gas_world *world, const gasi_actor *actor) {
    gasi_actor *owner = gasi_actor_of(world, gasi_allegiance_of(world, actor)->owner);
    return owner && !owner->dying ? owner : NULL;
}

/* The last of its chain of owners, or itself. */
const gasi_actor *gasi_credit_for(const gas_world *world, const gasi_actor *actor);
/* Whether `owner` is anywhere in its chain of owners. */
bool gasi_is_owned_by(const gas_world *world, const gasi_actor *actor, const gasi_actor *owner);
/* Start from slot 0. NULL after the last. */
gasi_actor *gasi_next_owned(const gas_world *world, const gasi_actor *owner, uint32_t after_slot);
gas_relation gasi_relation_of(const gas_world *world, const gasi_actor *actor,
                              const gasi_actor *other);

/* `owner` may be NULL. False, with no error and no change, if that would make a circle. */
bool gasi_give_owner(gas_world *world, gasi_actor *actor, gasi_actor *owner);
/* For effects. NULL gives it back the team that it would have without them. */
void gasi_impose_team(gas_world *world, gasi_actor *actor, const gas_team *team);

/* ---- Parts of the world's module ---- */

void gasi_link_teams(gasi_linker *linker);
void gasi_mend_allegiance(gas_world *world, gasi_actor *actor);
void gasi_mend_relations(gas_world *world, gasi_actor *actor);
void gasi_index_owner(gas_world *world, gasi_actor *actor, bool present);
/* Brings it, and all that it owns, up to date with its owner. */
void gasi_follow_owner(gas_world *world, gasi_actor *actor);
/* If a load or a copy has left it among its own owners, it loses its owner. */
void gasi_break_circle_of_owners(gas_world *world, gasi_actor *actor);
void gasi_leave_owned(gas_world *world, gasi_actor *dying);
const char *gasi_validate_allegiance(const gas_world *world, const gasi_actor *actor);

/* ---- In content ---- */

/* What a key or an option says in place of a team. */
typedef struct gasi_named_team {
    gas_team team;
    bool is_sources;
} gasi_named_team;

/* `name` is a team's, `source` or `none`. */
gasi_named_team gasi_link_team(gasi_linker *linker, const gasi_site *site, const char *name);

/* The first has no name in formulas: it is an actor's team, as a number. */
extern const gasi_input GASI_TEAM_INPUT, GASI_ON_TEAM_INPUT, GASI_OWNER_OF_INPUT, GASI_OWNS_INPUT,
    GASI_ALLIES_INPUT, GASI_ENEMIES_INPUT;

#endif
