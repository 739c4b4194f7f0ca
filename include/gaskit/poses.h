#ifndef GASKIT_POSES_H
#define GASKIT_POSES_H

#include "vectors.h"

#endif
