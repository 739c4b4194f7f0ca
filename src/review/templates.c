/* Rules for templates. Their lives are reviewed as effects. */
#include "review/review.h"

#include "spawning/templates.h"

static bool hears_contacts(const gasi_trigger *trigger) {
    return trigger->kind->cause == GASI_BY_NOTICE && trigger->kind->notice == GAS_NOTICE_CONTACT &&
           trigger->on == GASI_TARGET_SIDE;
}

/* In a template, `target` is the spawned actor itself. */
static void review_recipients(const gasi_review *review, const gasi_steps *steps) {
    for (const gasi_step *step = steps->items; step < steps->items + steps->count; step++) {
        const char *name = step->action ? step->action->desc.name : "";
        const bool is_hit = strcmp(name, "damage") == 0 || strcmp(name, "heal") == 0;
        if (is_hit)
            gasi_doubt_if(review, !step->arguments[step->recipients].term, GASI_AT(*step->desc),
                          "this hits the spawned actor itself, which has no attributes; say whom "
                          "with `to`, as `to: event.target`");
    }
}

void gasi_review_template(const gasi_review *review, const void *def) {
    const gasi_template_def *from = def;
    const gas_template_desc *desc = &from->desc;
    const gasi_script *script = &from->life->script;
    for (uint32_t i = 0; i < script->trigger_count; i++) {
        const gasi_trigger *trigger = &script->triggers[i];
        if (trigger->desc)
            gasi_doubt_if(review, !desc->touch && desc->body == 0 && hears_contacts(trigger),
                          GASI_AT(*trigger->desc),
                          "the template touches nothing, as it has no `touch`; give it one, such "
                          "as {radius: 0.5}");
        if (!from->sets.count && !desc->attributes.count)
            review_recipients(review, &trigger->steps);
    }
    gasi_futile_if(review, desc->stays && desc->body > 0, GASI_AT(desc->stays),
                   "it is ignored, since an actor that has a body always outlasts its moves");
}
