/* The program of the manual's page on going multiplayer. */
#include "blocks.h"

#include "multiplayer-1.inc"
#include "multiplayer-2.inc"
#include "multiplayer-3.inc"
