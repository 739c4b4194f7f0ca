/* The space module: placements, walls, and the grid that holds both. */
#ifndef GASI_SPACE_MODULE_H
#define GASI_SPACE_MODULE_H

#include "world/module.h"

extern const gasi_module GASI_SPACE_MODULE;

#endif
