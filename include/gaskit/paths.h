#ifndef GASKIT_PATHS_H
#define GASKIT_PATHS_H

#include "vectors.h"

#endif
