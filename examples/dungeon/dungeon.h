#ifndef DUNGEON_H
#define DUNGEON_H

#include <gaskit/gaskit.h>

/* ---- game.c ---- */

/* Prints the claim and exits unless it holds. */
void check(bool holds, const char *claim);
/* A world with definitions of its own, from the content at `path`. Any error in it exits. */
gas_world *open_game(const char *path);
void close_game(gas_world *world);

/* Handles belong to one release's definitions, so these go by name. An unknown name exits. */
gas_actor actor_named(gas_world *world, const char *name);
gas_tag tag_named(gas_world *world, const char *name);
uint64_t id_named(gas_world *world, gas_kind kind, const char *name);
#define NAMED(world, type, kind, name) ((type){id_named(world, GAS_KIND_##kind, name)})

/* The first actor that has the tag, or zero. */
gas_actor first_with(gas_world *world, const char *tag);

/* ---- damage.c ---- */

/* The execution `weapon_damage`. */
gas_status define_damage(gas_defs *defs);

/* ---- items.c ---- */

/* The node `drop_item`, which makes an actor that has the tag Item until it is picked up. */
gas_status define_items(gas_defs *defs);
/* Takes an item off the floor, or gives zero. */
gas_actor pick_up(gas_world *world);
void equip(gas_world *world, gas_actor wearer, gas_actor item);
void unequip(gas_world *world, gas_actor wearer, gas_actor item);
/* From 1 to 100, or 0 if the item lacks the affix. */
double roll_of(gas_world *world, gas_actor item, const char *affix);
/* Prints its affixes, and gives how many there are. */
size_t describe(gas_world *world, gas_actor item, const char *title);

#endif
