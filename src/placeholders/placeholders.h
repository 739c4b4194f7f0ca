/* Placeholders for the optional modules: animation, patrols and cameras.
 *
 * A game links one of those only if it calls into it, and the module joins the definitions when
 * something of its own is first defined. Until then a placeholder has its place. Hashes, saves and
 * packets must not show which of the two is there, so a placeholder:
 *
 * - has the module's lists, which stay empty;
 * - defines the module's nodes, actions, bodies and kinds of task, in full but for their code. So
 * the ids of all definitions are the same, and content that uses one gets the usual errors. No such
 * content passes a check, since each needs a definition that would have brought the module in;
 * - ends what a save had under way, when a patch has removed the module's last definition;
 * - replays the few commands that succeed with no definition.
 *
 * Nothing here may call into src/motion, src/pose, src/path or src/camera. */
#ifndef GASI_PLACEHOLDERS_PLACEHOLDERS_H
#define GASI_PLACEHOLDERS_PLACEHOLDERS_H

#include "sequence/state.h"

extern const gasi_module GASI_PATROLS_PLACEHOLDER, GASI_CAMERAS_PLACEHOLDER,
    GASI_ANIMATION_PLACEHOLDER;

/* ---- What a module and its placeholder agree on ---- */

#define GASI_RECORDS_OF(of) .type = GASI_LIST_RECORDS, .kind = GAS_KIND_##of
#define GASI_PATROLS_LIST GASI_PATROLS, "patrol", GASI_RECORDS_OF(PATROL)
#define GASI_ANIMATIONS_LIST GASI_ANIMATIONS, "animation", GASI_RECORDS_OF(ANIMATOR)
#define GASI_MONTAGES_LIST GASI_MONTAGES, "montages", GASI_RECORDS_OF(MONTAGE)
#define GASI_HISTORIES_LIST GASI_HISTORIES, "hitbox_history", GASI_RECORDS_OF(SKELETON)
#define GASI_SHOT_BOUNDS_LIST                                                                      \
    GASI_SHOT_BOUNDS, "shot_bounds", .type = GASI_LIST_INBOUND, .rare = true

#define GASI_PATROL_TASK "gas.patrol"
#define GASI_MONTAGE_TASK "gas.montage"

/* The arguments of those tasks. Each starts with its handle, for gasi_refuse_task. */
typedef struct gasi_patrol_arguments {
    gas_patrol_kind patrol;
    bool fires;
} gasi_patrol_arguments;

typedef struct gasi_montage_arguments {
    gas_montage montage;
    const struct gas_start_montage_desc *desc;
    bool fires;
    const struct gas_move_desc *move; /* That it is to make, or NULL. */
} gasi_montage_arguments;

/* The `link` of an action whose first options are a montage, a rate and a section. */
struct gasi_step_linker;
struct gasi_step;
void gasi_link_montage_start(struct gasi_step_linker *in, const gasi_site *site,
                             struct gasi_step *step);

/* To C a montage's rate of 0 is the usual one. In a step it is too slow, and is refused as that. */
static inline double gasi_steps_rate(double rate) {
    return rate == 0 ? 1e-30 : rate;
}

/* The state of a montage's task. */
typedef struct gasi_montage_wait {
    uint64_t montage; /* The serial of its record. */
    bool blend_out;
    bool notifies;
} gasi_montage_wait;

/* Animation's actions that do not wait, as its `act` knows them. */
enum {
    GASI_SET_ANIMATOR,
    GASI_SET_PARAMETER,
    GASI_ENTER_STATE,
    GASI_LINK_CLIP_SET,
    GASI_START_MONTAGE,
    GASI_LOOK_AT,
    GASI_LOOK_AWAY
};
gas_status gasi_define_animation_actions(gas_defs *defs);

/* The options of the nodes. */
enum { GASI_PATROL_OPTION_PATROL, GASI_PATROL_OPTION_ACTOR };
enum {
    GASI_MONTAGE_OPTION_MONTAGE,
    GASI_MONTAGE_OPTION_ACTOR,
    GASI_MONTAGE_OPTION_RATE,
    GASI_MONTAGE_OPTION_SECTION
};
enum { GASI_CAMERA_OPTION_CAMERA, GASI_CAMERA_OPTION_ACTOR, GASI_CAMERA_OPTION_BLEND };

/* A move that a patrol asks of the host. */
typedef struct gasi_move_request {
    uint64_t patrol; /* The serial of its record. */
    uint64_t check;  /* Of its ticket. */
    double speed;
    gas_vec3 goal;
    uint16_t tag;
} gasi_move_request;

/* `kind` is GAS_NOTICE_REQUEST or GAS_NOTICE_REQUEST_DROPPED. */
void gasi_announce_move(gas_world *world, gasi_actor *actor, gas_notice_kind kind,
                        const gasi_move_request *move);

/* ---- For a module's `join`. Each gives code to the definition that has the same name. ---- */

/* Takes `run` and `resume`. */
void gasi_give_node_code(gas_defs *defs, const gas_node_kind_desc *code);
GAS_DECLARE_NEEDS(gasi_montage_needs, (gas_montage, montage), (gas_number_id, rate, "1"),
                  (gas_number_id, reach, "0"));
GAS_DECLARE_NEEDS(gasi_animate_needs, (gas_animator_kind, animator));
GAS_DECLARE_NEEDS(gasi_equip_needs, (gas_clip_set, clip_set), (gas_number_id, fade, "0"));
GAS_DECLARE_NEEDS(gasi_patrol_needs, (gas_patrol_kind, patrol));

/* Takes `activate`, and the functions of `callbacks`, which must last and match their names. */
void gasi_give_body_code(gas_defs *defs, const gas_body_desc *code);
/* Takes `start` and `clean_up`. */
void gasi_give_task_code(gas_defs *defs, const gas_task_kind_desc *code);

/* ---- For a placeholder ---- */

/* These fill the places of code until the module joins, and are never called. */
void gasi_absent_run(gas_node *node);
void gasi_absent_resume(gas_node *node, const gas_task_result *result);
void gasi_absent_activate(gas_activation *act);
void gasi_absent_callback(gas_activation *act, const gas_task_result *result);

/* The `start` of a task whose arguments begin with a handle of `kind`, which cannot be good. */
gas_status gasi_refuse_task(gas_task_call *task, gas_kind kind, const void *arguments);

/* For a command that has nothing to change. It still counts as a call of `origin`'s, or of the
 * world's for NULL. */
void gasi_perform_nothing(gas_world *world, const struct gasi_command *command, gasi_actor *origin);
/* For a command that needs a definition of this kind. */
void gasi_refuse_command(gas_world *world, gas_kind kind);

#endif
