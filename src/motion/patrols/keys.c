#include "motion/patrols/keys.h"

#include "schema/rows.h"

#include <gaskit/actor_patrols.h>

#define DESC gas_path_desc
static const gasi_key PATH_ROWS[] = {{ENTRY_NAME(1)}, GASI_CURVE_ROWS};
const gasi_keys GASI_PATH_KEYS = {TABLE("a path", PATH_ROWS)};
#undef DESC

#define DESC gas_patrol_desc
static const gasi_key PATROL_ROWS[] = {
    {ENTRY_NAME(1)},
    {KEY(2, path), DEFINITION(PATH),
     .about = "What it walks. With none, or an empty one, it wanders near where it started."},
    {KEY(3, paused_if), CONDITION, .about = "It pauses while the actor meets this."},
    {KEY(4, request), TAG,
     .about = "With one, the host moves the actor: each move is a request with this tag."},
    GASI_WALKING_ROWS};
const gasi_keys GASI_PATROL_KEYS = {TABLE("a patrol", PATROL_ROWS)};
#undef DESC
