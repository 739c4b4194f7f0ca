/* Linking triggers, `until` and `finally`. */
#include "actions/triggers.h"

#include "core/random.h"

#define ON_NOTICE(kind) .notice = GAS_NOTICE_##kind
static const gasi_trigger_kind BASIC_KINDS[] = {
    {"condition", "Its `if` has come true, or is true at the start.", .cause = GASI_BY_CONDITION},
    {"moved", "The actor's position has changed.", .cause = GASI_BY_MOVING},
    {"event", "The actor has been sent an event.", ON_NOTICE(EVENT)},
    {"sent", "The actor has sent an event.", ON_NOTICE(EVENT), .as_source = true},
    {"tag_added", "The actor has gained the tag.", ON_NOTICE(TAG_ADDED)},
    {"tag_removed", "The actor has lost the tag.", ON_NOTICE(TAG_REMOVED)},
    {"attribute", "One of the actor's attributes has changed.", ON_NOTICE(ATTRIBUTE_CHANGED)},
    {"team_changed", "The actor is now on another team.", ON_NOTICE(TEAM_CHANGED)},
    {"destroyed", "The actor has been destroyed.", ON_NOTICE(ACTOR_DESTROYED),
     .outlives_holder = true},
    {"effect_received", "An effect has landed on the actor.", ON_NOTICE(EFFECT_APPLIED)},
    {"effect_dealt", "An effect of the actor's has landed.", ON_NOTICE(EFFECT_APPLIED),
     .as_source = true},
    {"effect_removed", "An effect on the actor has ended.", ON_NOTICE(EFFECT_REMOVED)},
    {"activated", "The actor has activated an ability.", ON_NOTICE(ABILITY_ACTIVATED)},
    {"committed", "The actor has committed an ability.", ON_NOTICE(ABILITY_COMMITTED)},
    {"ended", "A run of the actor's has ended.", ON_NOTICE(ABILITY_ENDED)},
    {"touched", "Something has touched the actor or its volume.", ON_NOTICE(TOUCHED)},
    {"untouched", "Something has left the actor or its volume.", ON_NOTICE(UNTOUCHED)},
    {"used", "Something has used the actor.", ON_NOTICE(USED)},
    {"applied", "This effect has landed, or been applied again.", GASI_BY_LANDING,
     .traits = GASI_NEEDS_EFFECT},
    {"stacks", "This effect's stacks have changed, or it has landed.", GASI_BY_STACKS,
     .traits = GASI_NEEDS_EFFECT},
    {"tick", "This effect has ticked.", GASI_BY_TICK, .traits = GASI_NEEDS_EFFECT},
    {"expired", "This effect's time has run out.", GASI_BY_EXPIRY, GASI_NEEDS_EFFECT,
     .outlives_holder = true},
    {"removed", "This effect has been removed early.", GASI_BY_REMOVAL, GASI_NEEDS_EFFECT,
     .outlives_holder = true}};
const gasi_trigger_kinds GASI_BASIC_TRIGGER_KINDS = {BASIC_KINDS, GASI_COUNT(BASIC_KINDS)};

static const gasi_trigger_kind *find_kind(const gas_defs *defs, const char *name) {
    const gasi_slice wanted = gasi_slice_of(name);
    for (size_t place = 0; place < GASI_MODULE_COUNT; place++) {
        const gasi_trigger_kinds *kinds = defs->modules[place]->trigger_kinds;
        for (size_t i = 0; kinds && i < kinds->count; i++)
            if (gasi_slice_is(wanted, kinds->items[i].name)) return &kinds->items[i];
    }
    return NULL;
}

/* In `until`, a word alone is read as a condition, though it may be a kind. */
static bool is_only_a_kind(const gas_defs *defs, const gas_trigger *desc) {
    return !desc->kind && find_kind(defs, desc->condition);
}

static void refuse_kind(const gasi_step_linker *in, const gas_trigger *desc, const char *name) {
    gasi_nearest nearest = gasi_nearest_to(gasi_slice_of(name));
    char known[600];
    gasi_writer writer = gasi_writer_on(known, sizeof known);
    for (size_t place = 0; place < GASI_MODULE_COUNT; place++) {
        const gasi_trigger_kinds *kinds = in->linker->defs->modules[place]->trigger_kinds;
        for (size_t i = 0; kinds && i < kinds->count; i++) {
            gasi_nearest_offer(&nearest, kinds->items[i].name);
            if (!(kinds->items[i].traits & in->refuses))
                gasi_write(&writer, "%s%s", writer.length ? ", " : "; the kinds are ",
                           kinds->items[i].name);
        }
    }
    const gasi_hint hint = gasi_nearest_hint(&nearest);
    gasi_link_error(in->linker, GASI_AT(desc->kind), GAS_ERROR_UNKNOWN_NAME,
                    "no kind of trigger is named '%.*s'%s", GASI_SHOW(nearest.wanted),
                    *hint.text ? hint.text : known);
}

static const gasi_trigger_kind *link_kind(const gasi_step_linker *in, const gas_trigger *desc) {
    gasi_linker *linker = in->linker;
    if (!gasi_link_require(linker, GASI_AT(desc->on), !find_kind(linker->defs, desc->on),
                           "that is what happens, so give it as the `kind`; `on` says to whom"))
        return NULL;
    const char *name = desc->kind ? desc->kind : "condition";
    if (is_only_a_kind(linker->defs, desc)) name = desc->condition;
    const gasi_trigger_kind *kind = find_kind(linker->defs, name);
    if (!kind) refuse_kind(in, desc, name);
    if (!kind || !(kind->traits & in->refuses)) return kind;
    gasi_link_error(linker, GASI_AT(desc->kind), GAS_ERROR_INVALID, "`%s` is a trigger only of %s",
                    kind->name, kind->traits & GASI_NEEDS_EFFECT ? "effects" : "abilities");
    return NULL;
}

static gasi_scope_side link_side(const gasi_step_linker *in, const gas_trigger *desc) {
    const gasi_slice on = gasi_slice_of(desc->on);
    if (gasi_slice_is(on, "source")) return GASI_SOURCE_SIDE;
    if (gasi_slice_is(on, "target")) return GASI_TARGET_SIDE;
    gasi_link_require(in->linker, GASI_AT(desc->on), !desc->on || gasi_slice_is(on, "self"),
                      "expected self, source or target");
    return in->outer.bare;
}

/* A filter on what its notices do not hold would let none of them pass. */
static void check_filter(gasi_linker *linker, const gasi_trigger *trigger) {
    const gas_trigger *desc = trigger->desc;
    const uint32_t holds = gasi_row_of(trigger->kind->notice)->holds;
    const struct {
        const char *const *given;
        uint32_t needs;
    } filters[] = {{&desc->tags, GASI_HOLDS_TAG | GASI_HOLDS_EFFECT | GASI_HOLDS_ABILITY},
                   {&desc->attribute, GASI_HOLDS_ATTRIBUTE},
                   {&desc->effect, GASI_HOLDS_EFFECT},
                   {&desc->ability, GASI_HOLDS_ABILITY}};
    for (size_t i = 0; i < GASI_COUNT(filters); i++)
        if (*filters[i].given && !(holds & filters[i].needs))
            gasi_link_error(linker, GASI_AT(*filters[i].given), GAS_ERROR_INVALID,
                            "`%s` has no such filter, so it would never fire; say it in `if`",
                            trigger->kind->name);
}

static void link_filter(gasi_linker *linker, gasi_trigger *trigger) {
    const gas_trigger *desc = trigger->desc;
    const gasi_trigger_kind *kind = trigger->kind;
    gasi_filter *filter = &trigger->filter;
    gasi_link_require(linker, GASI_AT(desc->secondary),
                      !desc->secondary || kind->notice == GAS_NOTICE_HIT,
                      "only a hit is secondary; use a kind such as `damaged`");
    if (kind->cause != GASI_BY_NOTICE) {
        gasi_link_require(linker, GASI_AT(*desc),
                          !desc->tags && !desc->attribute && !desc->effect && !desc->ability &&
                              (!desc->on || kind->cause == GASI_BY_MOVING),
                          "this kind of trigger has no such filter; say it in `if`");
        return;
    }
    check_filter(linker, trigger);
    gasi_add_to_set(&filter->kinds, kind->notice);
    filter->as_source = kind->as_source;
    filter->attribute = gasi_link_id(linker, GAS_KIND_ATTRIBUTE, &desc->attribute);
    filter->effect = gasi_link_id(linker, GAS_KIND_EFFECT, &desc->effect);
    filter->ability = gasi_link_id(linker, GAS_KIND_ABILITY, &desc->ability);
    /* A tag comes and goes with its descendants counted, which only the filter can say. */
    if (gasi_mask_has(GASI_TAG_NOTICES, kind->notice))
        filter->tag = gasi_link_tag(linker, &desc->tags);
    else
        trigger->tags = gasi_link_query(linker, &desc->tags);
}

static const gasi_input_watch *watch_of(gasi_linker *linker, uint32_t topic, gasi_scope_side side) {
    gasi_input_watch *watch = gasi_link_take(linker, 1, sizeof *watch);
    if (watch) *watch = (gasi_input_watch){.topic = topic, .side = (uint8_t)side};
    return watch;
}

/* A condition that is waited for is followed, with watches of its own. */
static void link_condition(gasi_step_linker in, gasi_trigger *trigger) {
    const gas_trigger *desc = trigger->desc;
    const bool is_awaited = trigger->kind->cause == GASI_BY_CONDITION;
    gasi_needs needs = {0};
    if (is_awaited) {
        gasi_link_require(in.linker, GASI_AT(*desc), desc->condition,
                          "a trigger needs a `kind`, or an `if` to wait for");
        in.outer.what = "a condition that is waited for";
        in.outer.lacks |= GASI_NEEDS_TIME;
        in.outer.capturing = GASI_CAPTURES_NOTHING;
        in.outer.lasts = true;
        in.outer.needs = &needs;
    }
    if (!is_only_a_kind(in.linker->defs, desc))
        trigger->condition = gasi_link_step_formula(&in, GASI_AT(desc->condition), desc->condition,
                                                    GASI_CONDITION_TERM);
    trigger->watches = needs.watches;
}

static uint64_t digest_texts(uint64_t digest, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++)
        digest = gasi_hash_text(digest + i, texts[i] ? texts[i] : "");
    return digest;
}

static uint64_t digest_steps(uint64_t digest, gasi_step_descs steps) {
    for (size_t i = 0; i < steps.count; i++) {
        const gas_step_desc *step = &steps.items[i];
        digest = digest_texts(digest + step->kind, &step->name, 1);
        for (size_t k = 0; k < step->options.count; k++)
            digest = digest_texts(digest, &step->options.items[k].value, 1);
        digest = digest_steps(digest, GASI_STEP_DESCS(step->steps));
        digest = digest_steps(digest, GASI_STEP_DESCS(step->then));
        digest = digest_steps(digest, GASI_STEP_DESCS(step->otherwise));
    }
    return digest;
}

/* A save knows it by its trigger's kind, and by either what that waits for or what it does. So a
 * patch may edit one of those, and add, remove or reorder the other triggers. */
static const gasi_cell *add_cell(gasi_linker *linker, gasi_script *script,
                                 const gasi_trigger *trigger, const char *what,
                                 gasi_cell_type type) {
    const gas_trigger *desc = trigger->desc;
    const char *const awaited[] = {desc->tags, desc->attribute, desc->effect, desc->ability,
                                   desc->condition};
    const uint64_t when = digest_texts(trigger->on, awaited, GASI_COUNT(awaited));
    const uint64_t deeds = digest_steps(trigger->ends_holder, GASI_STEP_DESCS(desc->steps));
    const char *name = gasi_link_text(linker, "%s of %s on %u#%08x#%08x", what, trigger->kind->name,
                                      (unsigned)trigger->on, (unsigned)when, (unsigned)deeds);
    gasi_cell *cell = gasi_add_cell(linker, &script->cells, name, type);
    if (cell) cell->hidden = true;
    return cell;
}

static unsigned event_parts_of(const gasi_trigger_kind *kind) {
    if (kind->cause != GASI_BY_NOTICE) return kind->cause >= GASI_BY_EXPIRY ? GASI_EVENT_END : 0;
    if (kind->notice == GAS_NOTICE_HIT) return GASI_EVENT_WHOLE_HIT;
    const bool is_end =
        kind->notice == GAS_NOTICE_ABILITY_ENDED || kind->notice == GAS_NOTICE_EFFECT_REMOVED;
    return is_end ? GASI_EVENT_END : 0;
}

/* A patch that changes the clock starts it afresh. */
static const char *name_of_gap(gasi_linker *linker, uint32_t clock) {
    if (!clock) return "gap";
    return gasi_link_text(
        linker, "gap by %s",
        ((const gasi_def *)gasi_def_at(linker->defs, GAS_KIND_CLOCK, clock))->name);
}

static void link_trigger(gasi_step_linker in, gasi_script *script, gasi_trigger *trigger) {
    gasi_linker *linker = in.linker;
    const gas_trigger *desc = trigger->desc;
    const gasi_trigger_cause cause = trigger->kind->cause;
    in.event_lacks = ~event_parts_of(trigger->kind);
    trigger->on = link_side(&in, desc);
    trigger->clock = script->clock;
    link_filter(linker, trigger);
    link_condition(in, trigger);
    trigger->chance =
        gasi_link_step_formula(&in, GASI_AT(desc->chance), desc->chance, GASI_NUMBER_TERM);
    trigger->gap = gasi_link_step_formula(&in, GASI_AT(desc->gap), desc->gap, GASI_NUMBER_TERM);
    const gasi_term *chance = trigger->chance;
    gasi_link_require(linker, GASI_AT(desc->chance),
                      !chance || !chance->constant || (chance->value >= 0 && chance->value <= 1),
                      "it is not between 0 and 1; write 20% or 0.2");
    gasi_link_require(linker, GASI_AT(desc->gap),
                      !trigger->gap || !trigger->gap->constant || trigger->gap->value >= 0,
                      "it is negative");
    gasi_link_require(linker, GASI_AT(*desc), desc->steps.count || trigger->ends_holder,
                      "the trigger has no `steps`");

    if (desc->max) trigger->fired = add_cell(linker, script, trigger, "count", GASI_NUMBER_CELL);
    if (desc->gap)
        trigger->ready_at =
            add_cell(linker, script, trigger, name_of_gap(linker, script->clock), GASI_TIME_CELL);
    if (cause == GASI_BY_CONDITION)
        trigger->last = add_cell(linker, script, trigger, "answer", GASI_CONDITION_CELL);
    if (cause == GASI_BY_MOVING) {
        trigger->last = add_cell(linker, script, trigger, "place", GASI_POINT_CELL);
        trigger->watches =
            watch_of(linker, gasi_input_topic(GASI_CHANGES_WITH_PLACES, 0), trigger->on);
    }
    if (cause == GASI_BY_NOTICE)
        trigger->watches = watch_of(linker, GASI_NOTICE_TOPIC, trigger->on);
    trigger->steps = gasi_link_pass(in, GASI_STEP_DESCS(desc->steps));
}

void gasi_link_triggers(const gasi_step_linker *in, const gas_script_desc *desc,
                        gasi_script *script) {
    static const gasi_trigger_kind FINALLY = {"finally", .cause = GASI_BY_ANY_END,
                                              .outlives_holder = true};
    script->variables = in->variables;
    const size_t written = desc->triggers.count + desc->until.count;
    if (!written && !desc->finally.count) return;
    gasi_trigger *triggers = gasi_link_take(in->linker, written + 1, sizeof *triggers);
    if (!triggers) return;
    script->triggers = triggers;
    gasi_step_linker each = *in;
    each.what = "a trigger";
    for (size_t i = 0; i < written; i++) {
        const bool ends = i >= desc->triggers.count;
        const gas_trigger *given =
            ends ? &desc->until.items[i - desc->triggers.count] : &desc->triggers.items[i];
        gasi_trigger *trigger = &triggers[script->trigger_count];
        *trigger = (gasi_trigger){given, link_kind(in, given), .ends_holder = ends};
        if (!trigger->kind) continue;
        link_trigger(each, script, trigger);
        script->trigger_count++;
    }
    each.what = "`finally`";
    each.event_lacks = ~event_parts_of(&FINALLY);
    if (desc->finally.count)
        triggers[script->trigger_count++] = (gasi_trigger){
            .kind = &FINALLY, .steps = gasi_link_pass(each, GASI_STEP_DESCS(desc->finally))};
    for (uint32_t i = 0; i < script->trigger_count; i++)
        script->causes |= 1U << triggers[i].kind->cause;
}
