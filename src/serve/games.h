/* How `gaskit edit` finds the games that are running.
 *
 * Each game keeps a *listing*, a file with its port and its token, in a folder that only its user
 * can read. The system ties the file to the process, so a game that has crashed is never listed,
 * and nothing is sent to whatever has its port now. */
#ifndef GASI_SERVE_GAMES_H
#define GASI_SERVE_GAMES_H

#include "core/paths.h"
#include "core/text.h"

enum { GASI_LONGEST_LISTING = 8192 };

typedef struct gasi_game_listing gasi_game_listing;

/* Lists this process's game until the listing is closed. `port` tells it from the process's others.
 * NULL on failure. */
gasi_game_listing *gasi_list_game(unsigned port, gasi_slice text, gas_error *error);
/* Takes NULL too. */
void gasi_unlist_game(gasi_game_listing *listing);

/* False if the environment names none. */
bool gasi_find_games_folder(char folder[GASI_LONGEST_PATH]);
/* `id` is a name in that folder. Gives the length of the listing, or 0 if it is no running game's.
 */
size_t gasi_read_game_listing(const char *id, char text[GASI_LONGEST_LISTING]);

#endif
