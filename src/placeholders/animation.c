/* Animation, in a game that defines no skeleton, clip, animator, clip set, montage or hitbox set.
 */
#include "pose/animator/animation.h"
#include "abilities/waiting.h"
#include "placeholders/placeholders.h"
#include "spawning/movers.h"
#include "world/events.h"
#include "world/journal.h"
#include "world/notices.h"

#include <gaskit/actor_animation.h>

static gas_status start_task(gas_task_call *task, const void *arguments) {
    return gasi_refuse_task(task, GAS_KIND_MONTAGE, arguments);
}

/* It is here, and not in the module, to hear that a load has ended its montage. */
static void hear(gas_task_call *task, const gas_notice *notice) {
    const gasi_montage_wait *wait = task->state;
    const uint32_t kind = notice->reason;
    if (notice->kind != GAS_NOTICE_MONTAGE || notice->active_montage.serial != wait->montage)
        return;
    const bool failed = kind == GAS_MONTAGE_INTERRUPTED || kind == GAS_MONTAGE_CANCELLED;
    const bool fires =
        notice->tag.id ? wait->notifies : kind == GAS_MONTAGE_BLEND_OUT && wait->blend_out;
    if (!fires && !failed && kind != GAS_MONTAGE_COMPLETED) return;
    const gas_task_status status = fires    ? GAS_TASK_FIRED
                                   : failed ? GAS_TASK_FAILED
                                            : GAS_TASK_COMPLETED;
    gas_task_report(task, &(gas_task_result){status, .index = kind, .notice = notice});
}

static const gas_task_kind_desc TASK = {
    .name = GASI_MONTAGE_TASK,
    .start = start_task,
    .hear = hear,
    .state = GAS_STATE_WITH(gasi_montage_wait, GAS_FIELD(gasi_montage_wait, montage, UINT),
                            GAS_FIELD(gasi_montage_wait, blend_out, BOOL),
                            GAS_FIELD(gasi_montage_wait, notifies, BOOL))};

enum { MONTAGE, RATE, SECTION, TO, GAP };

static void link_section(gasi_step_linker *in, const gasi_site *site,
                         const gas_montage_desc *montage, const char *name) {
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    for (size_t i = 0; !i || i < montage->sections.count; i++) {
        const char *own = montage->sections.count ? montage->sections.items[i].name : "Default";
        if (!own || gasi_slice_is(gasi_slice_of(name), own)) return;
        gasi_nearest_offer(&nearest, own);
    }
    gasi_link_error(in->linker, site, GAS_ERROR_UNKNOWN_NAME, "montage '%s' has no section '%s'%s",
                    montage->name, name, gasi_nearest_hint(&nearest).text);
}

void gasi_link_montage_start(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    const gasi_def *def = step->arguments[MONTAGE].def;
    if (!def) return;
    const gas_montage_desc *montage = (const void *)(def + 1);
    const gasi_argument *section = &step->arguments[SECTION];
    if (section->given && section->text)
        link_section(in, GASI_BELOW(site, "section"), montage, section->text);

    const gasi_term *rate = step->arguments[RATE].term;
    if (!rate || !rate->constant) return;
    gasi_link_require(in->linker, GASI_BELOW(site, step->action->desc.options.items[RATE].name),
                      gasi_is_rate(fabs(rate->value * (montage->rate == 0 ? 1 : montage->rate))),
                      "with the montage's own, the rate must be from 0.001 to 100, or minus that");
}

static void link_wait_montage(gasi_step_linker *in, const gasi_site *site, gasi_step *step) {
    gasi_link_montage_start(in, site, step);
    gasi_link_require(in->linker, GASI_BELOW(site, "gap"),
                      !step->arguments[GAP].given || step->arguments[TO].given, "it needs a `to`");
}

static gasi_result wait_montage(const gasi_action_call *call) {
    const gas_start_montage_desc desc = {gasi_steps_rate(call->values[RATE].number),
                                         call->arguments[SECTION].text, .hear_notifies = true};
    gas_move_desc move = {GAS_MOVE_ROOT_MOTION, .gap = gasi_amount_of_option(call, GAP)};
    const bool warps = call->arguments[TO].given && gasi_read_goal(call, TO, &move);
    const gasi_montage_arguments arguments = {
        {gasi_handle_in(call, MONTAGE)}, &desc, false, warps ? &move : NULL};
    return gasi_await_on_actor(call, GASI_MONTAGE_TASK, &arguments);
}

static ACTION_TABLE(
    ACTIONS,
    {{"wait_montage",
      OPTIONS(
          DEFINITION(MONTAGE, "montage", ABOUT("What to play.")),
          OPTION(FLOAT, "rate", OR("1"), ABOUT("Multiplies the montage's own rate.")),
          OPTION(STRING, "section", OPTIONAL, ABOUT("The section to start in, if not the first.")),
          OPTION(
              VECTOR, "to", OPTIONAL,
              ABOUT(
                  "Its root motion moves the owner, and is warped to end here, unless this is nowhere.")),
          OPTION(FLOAT, "gap", OPTIONAL, ABOUT("How far short of that it stops.")), TIMEOUT),
      ABOUT(
          "Plays a montage on the owner, and fires at each notify, whose tag `event` has. It fails if the montage is interrupted. Ending it early cancels the montage.")},
     wait_montage,
     .link = link_wait_montage,
     .traits = FIRES});

static const gas_body_desc BODIES[] = {
    {.name = "stock.Montage",
     .description =
         "Plays a montage. As a list, `uses` may go on with tags, each followed by the effects that this notify applies to the run's targets. With a `reach`, it finds the targets within that at each such notify.",
     .needs = GAS_NEEDS_OF(gasi_montage_needs),
     .activate = gasi_absent_activate,
     .callbacks = {"follow", GAS_LIST(gas_callback, gasi_absent_callback)}},
    {.name = "stock.Animate",
     .description = "Gives its owner an animator.",
     .needs = GAS_NEEDS_OF(gasi_animate_needs),
     .activate = gasi_absent_activate},
    {.name = "stock.Equip",
     .description = "Links a clip set to its owner's animator. The `fade` is in seconds.",
     .needs = GAS_NEEDS_OF(gasi_equip_needs),
     .activate = gasi_absent_activate}};

static const gas_option_desc NODE_OPTIONS[] = {
    [GASI_MONTAGE_OPTION_MONTAGE] = {.name = "montage",
                                     .type = GAS_TYPE_DEFINITION,
                                     .kind = GAS_KIND_MONTAGE,
                                     .description = "What to play."},
    [GASI_MONTAGE_OPTION_ACTOR] = {.name = "actor",
                                   .type = GAS_TYPE_ACTOR,
                                   .fallback = "$owner",
                                   .description = "Who plays it."},
    [GASI_MONTAGE_OPTION_RATE] = {.name = "rate",
                                  .type = GAS_TYPE_FLOAT,
                                  .fallback = "1",
                                  .description = "Multiplies the montage's own rate."},
    [GASI_MONTAGE_OPTION_SECTION] = {.name = "section",
                                     .type = GAS_TYPE_STRING,
                                     .fallback = "",
                                     .description =
                                         "The section to start in. By default, the first."}};

static const gas_node_kind_desc NODE = {
    .name = "play_montage",
    .category = "Animation",
    .description =
        "Plays a montage. It fires `out` as the montage starts, and then `completed` or `interrupted`; if it cannot start, only `interrupted`. Stopping the graph cancels the montage.",
    .outputs = "out, completed, interrupted",
    .options = GAS_ARRAY(NODE_OPTIONS),
    .run = gasi_absent_run,
    .resume = gasi_absent_resume};

static gas_status define(gas_defs *defs) {
    gas_status status = gas_define_task_kind(defs, &TASK);
    if (status == GAS_OK) status = gasi_define_actions(defs, &ACTIONS);
    if (status == GAS_OK) status = gasi_define_animation_actions(defs);
    if (status == GAS_OK) status = gas_define_node_kind(defs, &NODE);
    for (size_t i = 0; i < GASI_COUNT(BODIES) && status == GAS_OK; i++)
        status = gas_define_body(defs, &BODIES[i]);
    return status;
}

/* What it takes to end a saved animation or montage. The names are those of their own tables. */
typedef struct lost_record {
    gasi_record record;
    gasi_vec windows; /* The tag that ends each notify window that was open. */
    struct {
        uint8_t stage;
    } play;
} lost_record;

static GASI_LAYOUT(WINDOW, uint16_t,
                   {.name = "end",
                    .size = sizeof(uint16_t),
                    .type = GASI_FIELD_TAG_ID,
                    .flags = GASI_VITAL | GASI_DERIVED});
static GASI_LAYOUT(LOST_RECORD, lost_record, GASI_ROWS(lost_record, windows, &WINDOW),
                   GASI_PLAIN(lost_record, play.stage, UINT));

static const gasi_list_kind LISTS[] = {{GASI_ANIMATIONS_LIST, .row = &LOST_RECORD},
                                       {GASI_MONTAGES_LIST, .row = &LOST_RECORD},
                                       {GASI_HISTORIES_LIST, .row = &LOST_RECORD},
                                       {GASI_SHOT_BOUNDS_LIST, .row = &LOST_RECORD}};

static void end_lost_record(gas_world *world, gasi_actor *actor, unsigned list,
                            gasi_record *record) {
    if (list != GASI_ANIMATIONS && list != GASI_MONTAGES) return;
    const lost_record *lost = (lost_record *)record;
    gas_notice notice = {.kind = GAS_NOTICE_ANIMATION};
    if (list == GASI_MONTAGES) {
        notice.kind = GAS_NOTICE_MONTAGE;
        notice.active_montage = (gas_active_montage){actor->handle, record->serial};
    }

    const uint16_t *ends = gasi_vec_items(&world->heap, &lost->windows);
    for (size_t i = 0; i < lost->windows.count; i++) {
        notice.reason = GAS_ANIMATION_WINDOW_END;
        notice.tag = gasi_tag_at(world, ends[i]);
        gasi_publish(world, actor, &notice);
        gasi_send_event(world, actor, &(gas_event){.tag = notice.tag, .instigator = actor->handle});
    }
    if (list != GASI_MONTAGES || lost->play.stage == GASI_PLAY_FADING) return;

    notice.reason = GAS_MONTAGE_CANCELLED;
    notice.tag = (gas_tag){0};
    gasi_publish(world, actor, &notice);
}

/* Taking away an animator or a hitbox history that is not there is no error. */
static void perform(gas_world *world, const gasi_command *command) {
    const bool takes_away =
        command->kind == GASI_DO_SET_ANIMATOR || command->kind == GASI_DO_FORGET_HITBOXES;
    if (!takes_away || command->what) {
        gasi_refuse_command(world, GAS_KIND_ANIMATOR);
        return;
    }
    gasi_actor *actor = gasi_use_actor(world, command->actor);
    if (actor) gasi_perform_nothing(world, command, actor);
}

const gasi_module GASI_ANIMATION_PLACEHOLDER = {.place = GASI_MODULE_ANIMATION,
                                                .lists = LISTS,
                                                .list_count = GASI_COUNT(LISTS),
                                                .define = define,
                                                .perform = perform,
                                                .orphaned = end_lost_record};
