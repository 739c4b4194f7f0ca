/* All of libgaskit, by topic. Each header may also be included alone.
 *
 * Three other libraries have headers that are not included here. libgaskit-content has content.h,
 * scenario.h, simulator.h and gltf.h, libgaskit-enet has enet.h, and libgaskit-debugger has
 * debugger.h. */
#ifndef GASKIT_GASKIT_H
#define GASKIT_GASKIT_H

/* What every part shares: errors, time, handles, definitions, and describing your own structs. */
#include "base.h"
#include "declarations.h"
#include "defs.h"
#include "handles.h"
#include "state.h"

/* Tags and queries, with no world. */
#include "query.h"
#include "tags.h"

/* A world: actors, their tags, time, and the game's own state and commands. */
#include "actor_tags.h"
#include "commands.h"
#include "stores.h"
#include "world.h"

/* What happens in it: events for gameplay, and notices and cues for the host. */
#include "cues.h"
#include "events.h"
#include "notice_kinds.h"
#include "notices.h"

/* Where actors are, and who is inside what. */
#include "searches.h"
#include "shapes.h"
#include "space.h"
#include "volumes.h"
#include "walls.h"

/* Friend and foe: teams, relations and owners. */
#include "teams.h"

/* Projectiles, pools, mines and summons; dashes and knock-backs. */
#include "moves.h"
#include "templates.h"

/* Attributes, and the effects that change them. */
#include "attributes.h"
#include "curves.h"
#include "effects.h"
#include "explain.h"
#include "formulas.h"
#include "hits.h"
#include "magnitudes.h"
#include "rules.h"

/* What effects and abilities do: actions, steps and triggers. */
#include "actions.h"
#include "options.h"

/* Abilities: granting and activating them, and input. */
#include "abilities.h"
#include "component.h"
#include "input.h"
#include "numbers.h"
#include "picking.h"
#include "stock.h"

/* Writing an ability in C: its run, what it waits for, and its targets. */
#include "activation.h"
#include "routines.h"
#include "targeting.h"
#include "task_kinds.h"
#include "tasks.h"

/* What a game's interface draws: titles, tooltips, buffs, cast bars and previews. */
#include "display.h"
#include "interface.h"

/* Graphs, timelines and levels. */
#include "graphs.h"
#include "levels.h"
#include "nodes.h"
#include "timelines.h"

/* Rollback, saves, replays, fight reports and the inspector. */
#include "inspector.h"
#include "replays.h"
#include "reports.h"
#include "rollback.h"
#include "saves.h"

/* Network play, as bytes in and bytes out. */
#include "client.h"
#include "packets.h"
#include "server.h"

/* Maths that gives the same bits on every machine. */
#include "scalars.h"
#include "transforms.h"
#include "vectors.h"

/* Animation in a world, and shots at a past time. */
#include "actor_animation.h"
#include "animation_defs.h"
#include "shots.h"

/* Animation with no world: skeletons, clips, poses, state machines and IK. */
#include "animations.h"
#include "animators.h"
#include "blend_spaces.h"
#include "clips.h"
#include "hitboxes.h"
#include "ik.h"
#include "poses.h"
#include "skeletons.h"

/* Paths and patrols, in a world and with none. */
#include "actor_patrols.h"
#include "patrols.h"
#include "splines.h"

/* Cameras, in a world and with none. */
#include "camera_rigs.h"
#include "cameras.h"
#include "viewers.h"
#include "world_cameras.h"

#endif
