/* The keys of cameras as definitions. */
#ifndef GASI_MOTION_CAMERAS_KEYS_H
#define GASI_MOTION_CAMERAS_KEYS_H

#include "camera/keys.h"

extern const gasi_keys GASI_CAMERA_KEYS;

#endif
