/* The program of the manual's first page. */
#include "blocks.h"

#include "first-ability-1.inc"
#include "first-ability-2.inc"
