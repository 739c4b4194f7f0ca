#ifndef GASKIT_CAMERAS_H
#define GASKIT_CAMERAS_H

#include "vectors.h"

#endif
