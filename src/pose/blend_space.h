#ifndef GASI_POSE_BLEND_SPACE_H
#define GASI_POSE_BLEND_SPACE_H

#include "pose/builder.h"

#include <gaskit/blend_spaces.h>

/* One that is a part of the object being built. `desc` is within the ranges of its rows. */
gas_blend_space *gasi_build_blend_space(gasi_builder *builder, const gas_blend_space_desc *desc);

#endif
