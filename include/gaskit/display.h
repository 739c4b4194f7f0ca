/* What a player is shown of an ability, an effect, an attribute or a template. interface.h fills in
 * the numbers of a description.
 *
 * Play never reads any of it, and it is in no fingerprint. So saves, replays, servers and clients
 * all take reworded content for the same content. */
#ifndef GASKIT_DISPLAY_H
#define GASKIT_DISPLAY_H

#include "defs.h"

#ifdef __cplusplus
extern "C" {
#endif

#define GAS_MAX_DESCRIPTION_BYTES 16384 /* Of a description or a translation. */
#define GAS_MAX_DISPLAY_DATA 256        /* Entries of one definition. */

/* One entry of the game's own, such as {"rarity", "epic"}. */
typedef struct gas_display_datum {
    const char *name;
    const char *value;
} gas_display_datum;

/* The list of what a definition carries for the game's interface. */
#define GAS_DISPLAY_DATA(...) GAS_LIST(gas_display_datum, __VA_ARGS__)

/* Files give these four keys among the definition's own. */
typedef struct gas_display_desc {
    const char *title;
    const char *description; /* With formulas in braces: "Deals {damage} over {duration} s". */
    const char *icon;        /* Any text that the game can find a picture by. */
    GAS_LIST_OF(gas_display_datum) data;
} gas_display_desc;

/* These take frozen definitions, and the `id` of any handle. What they give lasts as long as the
 * definitions, and has what is inherited. */

/* Never NULL, though its members may be. They all are for a bad handle, or one of another kind. */
GAS_API const gas_display_desc *gas_display_of(const gas_defs *defs, uint64_t id);
/* Its title or, with none, its name. An attribute's is that of gas_attribute_name. */
GAS_API const char *gas_title_of(const gas_defs *defs, uint64_t id);
/* The value of that entry of its `data`, or NULL. */
GAS_API const char *gas_display_data(const gas_defs *defs, uint64_t id, const char *name);

#ifdef __cplusplus
}
#endif
#endif
