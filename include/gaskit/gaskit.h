/* All of libgaskit. Content files and scenarios are in libgaskit-content: see content.h. */
#ifndef GASKIT_GASKIT_H
#define GASKIT_GASKIT_H

#include "abilities.h"
#include "activation.h"
#include "attributes.h"
#include "base.h"
#include "cameras.h"
#include "component.h"
#include "cues.h"
#include "defs.h"
#include "effects.h"
#include "events.h"
#include "explain.h"
#include "handles.h"
#include "magnitudes.h"
#include "notices.h"
#include "paths.h"
#include "poses.h"
#include "query.h"
#include "rollback.h"
#include "rules.h"
#include "state.h"
#include "stock.h"
#include "tags.h"
#include "targeting.h"
#include "task_kinds.h"
#include "tasks.h"
#include "transforms.h"
#include "vectors.h"
#include "world.h"

#endif
