/* Drawing the level from its world. */
#ifndef STAGE_H
#define STAGE_H

#include "canvas.h"

/* The ground, the guard's cone of sight, the walls, the door and everyone's pose. */
void draw_stage(canvas *picture, gas_world *world);

#endif
