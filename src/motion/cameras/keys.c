#include "motion/cameras/keys.h"

#include "schema/rows.h"

#include <gaskit/world_cameras.h>

#define DESC gas_camera_override
static const gasi_key OVERRIDE_ROWS[] = {
    {KEY(1, volume), DEFINITION(VOLUME), REQUIRED,
     .about = "The settings apply while the main target touches it."},
    GASI_VOLUME_ROWS,
    {KEY(7, added_by_game), BOOL,
     .about = "The game puts the volume in the world itself, as to give it to a boss."}};
static const gasi_keys OVERRIDE = {TABLE("a camera's volume", OVERRIDE_ROWS)};
#undef DESC

#define DESC gas_cue_shake
static const gasi_key CUE_SHAKE_ROWS[] = {
    {KEY(1, cue), TAG, REQUIRED,
     .about = "It starts when this cue, or a descendant, is executed or added."},
    GASI_NOISE_ROWS,
    {KEY(7, reach), GASI_LENGTH, .fallback = "no limit",
     .about = "It is weaker the further the cue's actor is from the player, and nothing this far."},
    {KEY(8, own), BOOL, .about = "Only a cue on the player starts it."}};
static const gasi_keys CUE_SHAKE = {TABLE("a shake", CUE_SHAKE_ROWS)};
#undef DESC

#define DESC gas_camera_desc
static const gasi_key CAMERA_ROWS[] = {
    {ENTRY_NAME(1)},
    GASI_RIGGING_ROWS(OVERRIDE),
    {KEY(3, targets), CONDITION, .about = "Actors to frame, beside the registered players."},
    {KEY(4, dead_if), CONDITION, .about = "Actors to leave out."},
    {KEY(6, shakes), LIST(CUE_SHAKE), .about = "How cues shake it."},
    {KEY(7, on_request), BOOL,
     .about = "A player who asks for it as the master gets it, if there is none."},
    {KEY(15, weight), FORMULA, .fallback = "1",
     .about = "About each target: its pull on the middle of a group's picture."},
    {KEY(16, player_field_of_view), FORMULA, .fallback = "`field_of_view`",
     .about = "About the viewer's player: degrees to use in place of the camera's own, unless it "
              "comes to 0. A mode or a volume then magnifies as much as it did."},
    {KEY(17, player_shake_strength), FORMULA, .fallback = "1",
     .about = "About the viewer's player: it multiplies every shake, the master's too."}};
const gasi_keys GASI_CAMERA_KEYS = {TABLE("a camera", CAMERA_ROWS)};
#undef DESC
