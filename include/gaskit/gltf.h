#ifndef GASKIT_GLTF_H
#define GASKIT_GLTF_H

#include "poses.h"

#endif
