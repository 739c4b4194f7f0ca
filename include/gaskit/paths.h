/* Splines, and patrols along them. */
#ifndef GASKIT_PATHS_H
#define GASKIT_PATHS_H

#include "patrols.h"
#include "splines.h"

#endif
