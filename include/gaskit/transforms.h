#ifndef GASKIT_TRANSFORMS_H
#define GASKIT_TRANSFORMS_H

#include "vectors.h"

#endif
