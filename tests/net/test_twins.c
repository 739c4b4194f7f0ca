/* Two servers that differ only in what a client may not know send it the same bytes. Both play one
 * random game with one client, and each has its own secrets. The content keeps those from showing
 * in anything that the client may know: Health and Speed are at their limits, and nothing that does
 * harm ever ticks. At the end one is let out, and the bytes must then differ. */
#include "../support/stage.h"

#define FRAME (GAS_SECOND / 60)
enum { FRAMES = 150 };

#define RELAY                                                                                      \
    "hold: {kind: delay, seconds: 0.1, then: {finished: sway}}, "                                  \
    "sway: {kind: timeline, timeline: Sway, then: {completed: {to: show, delay: 0.1}}}, "          \
    "show: {kind: cue, tag: Cue.Any, on: $owner, then: pass}, "                                    \
    "pass: {kind: send, tag: Event.Taunt, to: $owner, then: mend}, "                               \
    "mend: {kind: apply, effect: Mend, to: $owner, caller: Data.Life, then: linger}, "             \
    "linger: {kind: apply, effect: Regrow, to: $owner, caller: Data.Life, then: shout}, "          \
    "shout: {kind: fire_remote_event, name: Rumour, value: $value}"

#define PASS_ON(secret)                                                                            \
    "[{cue: Cue.Any, amount: " secret "}, {send: Event.Taunt, to: self, amount: " secret "}, "     \
    "{apply: Mend, to: self, caller: {Data.Life: " secret "}}, "                                   \
    "{apply: Regrow, to: self, caller: {Data.Life: " secret "}}]"

static const char CONTENT[] =
    "tags: [Cue.Any, Data.Gold, Data.Life, Data.Rage, Event.Taunt, Event.Whisper, Ask, Never,\n"
    "       Sly]\n"
    "formulas: {Spleen: source.Rage + target.Rage}\n"
    "conditions: {Patient: 'remaining(Scar) > 1000 | Rage < 0'}\n"
    "attribute_sets:\n"
    "  Stats:\n"
    "    Health: {base: 100, max: 100}\n"
    "    Speed: {base: 5, max: 5}\n"
    "    Size: 1\n"
    "    Armour: 0\n"
    "    Power: 1\n"
    "    Gold: {base: 1, audience: owner}\n"
    "    Rage: {base: 1, audience: server}\n"
    "    Hate: {meta: true, audience: server, after_execute: Seethe}\n"
    "volumes: {Aura: {radius: 1}}\n"
    "timelines: {Sway: {tracks: {X: {kind: float, keys: {0: 0, 0.2: 1}}}}}\n"
    /* Each keeps a secret `$value` in every way that a graph can, and then passes it on. */
    "graphs:\n"
    "  Relay: {nodes: {go: {kind: start, then: [hold, show]}, " RELAY "}}\n"
    "  Overhear: {nodes: {go: {kind: gameplay_event, tag: Event.Whisper, then: hold}, " RELAY "}}\n"
    "  Pry: {nodes: {go: {kind: start, then: pry},\n"
    "                pry: {kind: read_attribute, attribute: Rage, of: $owner, then: hold}, " RELAY
    "}}\n"
    "  Gamble: {nodes: {go: {kind: start, then: roll}, roll: {kind: random, then: hold}, " RELAY
    "}}\n"
    "effects:\n"
    /* Of secret attributes. */
    "  Coins: {cues: Cue.Any, modifiers: {attribute: Gold, add: {caller: Data.Gold}},\n"
    "          on_apply: Glow}\n"
    "  Glow: {duration: 0.5}\n"
    "  Fume: {cues: Cue.Any, modifiers: {attribute: Rage, add: {attribute: Gold}}}\n"
    "  Frenzy: {duration: 1, cues: Cue.Any, modifiers: {attribute: Rage, add: {caller: Data.Rage}}}\n"
    "  Brood: {duration: 1, period: 0.2, cues: Cue.Any,\n"
    "          modifiers: {attribute: Rage, add: {attribute: Rage, of: target, scale: 0.1}}}\n"
    "  Luck: {chance: 0.5, modifiers: {attribute: Rage, add: 1}}\n"
    "  Spite: {cues: Cue.Any, modifiers: {attribute: Hate, add: {attribute: Rage}}}\n"
    /* From secret attributes, or those of a hidden actor. */
    "  Doom: {duration: 1, period: 5, tick_on_apply: false, cues: Cue.Any, modifiers: [\n"
    "    {attribute: Health, add: {attribute: Rage, scale: -1, snapshot: true}},\n"
    "    {attribute: Health, add: {attribute: Rage, scale: -1}},\n"
    "    {attribute: Health, add: {attribute: Gold, scale: -1}},\n"
    "    {attribute: Health, add: {attribute: Rage, of: target, scale: -1}},\n"
    "    {attribute: Health, add: {function: Count}}]}\n"
    "  Omen: {duration: 1, period: 5, tick_on_apply: false,\n"
    "         modifiers: {attribute: Health, add: {attribute: Power, scale: -1}}}\n"
    "  Haste: {duration: 1, cues: Cue.Any, stacking: {by: target, limit: 3},\n"
    "          modifiers: {attribute: Speed, add: {attribute: Rage}}}\n"
    "  Dormant: {duration: 1, active_if: Never, modifiers: {attribute: Armour, add: {attribute: Gold}}}\n"
    "  Shrink: {duration: 1, modifiers: [{attribute: Size, add: {attribute: Rage}},\n"
    "                                    {attribute: Size, override: 0.5}]}\n"
    "  Heal: {cues: Cue.Any, modifiers: {attribute: Health, add: {attribute: Rage}}}\n"
    "  Tithe: {cues: Cue.Any, modifiers: {attribute: Health, add: {attribute: Gold}}}\n"
    "  Taunt: {cues: Cue.Any, executions: Taunt}\n"
    "  Blessed: {duration: 1, on_incoming: Bless}\n"
    "  Bandage: {cues: Cue.Any, modifiers: {attribute: Health, add: 5}}\n"
    "  Boots: {duration: 2, modifiers: {attribute: Speed, add: 1}}\n"
    "  Mend: {cues: Cue.Any, modifiers: {attribute: Health, add: {caller: Data.Life}}}\n"
    "  Regrow: {duration: 0.5, period: 0.2, cues: Cue.Any,\n"
    "           modifiers: {attribute: Health, add: {caller: Data.Life}}}\n"
    /* By formula. Scar is on the ghost, and on the rival while its effects are not sent. */
    "  Scar: {duration: 1}\n"
    "  Sneak: {duration: 0.5, grants_tags: Sly}\n"
    "  Stalk: {duration: 1, cues: Cue.Any, numbers: {Depth: 'stacks(source, Scar)'}, modifiers: [\n"
    "    {attribute: Speed, add: 'remaining(source, Scar) + 1'},\n"
    "    {attribute: Speed, add: 'remaining(target, Glow) + 1'},\n"
    "    {attribute: Speed, add: 'Depth + snapshot(Depth) + 1'},\n"
    "    {attribute: Speed, add: 'Spleen + snapshot(Twice(Spleen))'}]}\n"
    "  Loom: {duration: 1, cues: Cue.Any, modifiers: [\n"
    "    {attribute: Speed, add: 'distance + count(source, Sly) + 1'},\n"
    "    {attribute: Speed, add: 1, if_source: Sly},\n"
    "    {attribute: Speed, add: 1, if_source: Rage > 500},\n"
    "    {attribute: Speed, add: 1, if_target: 'Rage > 500 | has(source, Sly)'}]}\n"
    "  Lurk: {duration: 1, period: 5, tick_on_apply: false, modifiers: [\n"
    "    {attribute: Health, add: -1, if_source: Gold > 500},\n"
    "    {attribute: Rage, add: caller.Data.Rage}]}\n"
    "  Wary: {duration: 1, active_if: 'caller.Data.Rage > 0 & remaining(source, Scar) < 9',\n"
    "         remove_if: source.Rage < 0}\n"
    "  Pounce: {cues: Cue.Any, modifiers: {attribute: Health, add: distance + source.Power}}\n"
    "  Lick: {cues: Cue.Any, modifiers: {attribute: Health, add: 'stacks(source, Scar) + 1'}}\n"
    /* By steps. Each keeps a secret, and passes it on in a later call. */
    "  Hoard: {duration: 1, cues: Cue.Any, variables: {heap: source.Rage, pile: 1, far: 1},\n"
    "          modifiers: {attribute: Speed, add: heap + pile + far}, triggers: [\n"
    "    {kind: applied, steps: [{set: pile, to: source.Gold}, {set: far, to: source.Power}]},\n"
    "    {kind: expired, steps: " PASS_ON(
        "heap + pile") "}]}\n"
                       "  Fester: {duration: 1, period: 0.3, cues: Cue.Any, variables: {sore: 1},\n"
                       "           modifiers: {attribute: Health, add: sore}, triggers: [\n"
                       "    {kind: event, tags: Event.Whisper, steps: {set: sore, to: event.amount + 1}},\n"
                       "    {kind: tick, steps: {cue: Cue.Any, amount: event.amount}}],\n"
                       "           finally: [{let: {last: sore + source.Rage}}, {cue: Cue.Any, amount: last}]}\n"
                       "  Simmer: {duration: 1, modifiers: {attribute: Rage, add: caller.Data.Rage},\n"
                       "           variables: {heat: 0}, triggers: [\n"
                       "    {if: Rage > 500, max: 2, steps: {let: {x: 1}}},\n"
                       "    {kind: attribute, attribute: Rage, gap: 0.1, steps: {let: {x: 1}}},\n"
                       "    {kind: moved, on: source, steps: {let: {x: 1}}},\n"
                       "    {kind: applied, steps: {set: heat, to: caller.Data.Rage}},\n"
                       "    {kind: expired, steps: " PASS_ON(
                           "caller.Data.Rage") "}]}\n"
                                               /* Of no secret. */
                                               "  Proc: {chance: 0.5, cues: Cue.Any}\n"
                                               "  Reveal: {modifiers: {attribute: Armour, add: {attribute: Rage}}}\n"
                                               "abilities:\n"
                                               "  Swing: {steps: [{apply: Doom}, {wait: 0.1}, {apply: Heal}, {apply: Proc, to: self}]}\n"
                                               "  Throw: {native: stock.Projectile, uses: [Doom, Flight]}\n"
                                               "  Flight: {native: stock.Flight, uses: Ask, numbers: [20, 0.5]}\n"
                                               "  Answer: {trigger: {event: Event.Taunt}, steps: {wait: 0.3}}\n"
                                               "  Relay: {trigger: {event: Event.Whisper}, graph: Relay}\n"
                                               "  Thanks: {trigger: {event: Event.Whisper}, native: stock.Thorns, uses: [Mend, Data.Life],\n"
                                               "           numbers: [1]}\n"
                                               "  Pry: {graph: Pry}\n"
                                               "  Gamble: {execution: server_only, graph: Gamble}\n"
                                               "  Boast: {native: Boast, numbers: [{attribute: Rage}]}\n"
                                               "  Bide: {native: Bide}\n"
                                               "  Nurse: {variables: {wrong: Rage}, steps: [\n"
                                               "    {let: {theirs: target.Gold, might: target.Power, cross: Rage > 500}}, {wait: 0.2},\n"
                                               "    {repeat: 100 + Rage, while: index < 2, every: 0.1, steps: " PASS_ON(
                                                   "wrong + theirs + 1") "}]}\n"
                                                                         "  Gossip: {native: Gossip}\n"
                                                                         "  Scheme: {execution: server_only, native: Scheme}\n";

static const char *const EFFECTS[] = {
    "Coins",   "Fume",   "Frenzy", "Brood",  "Luck",  "Spite",   "Doom",    "Omen",  "Haste",
    "Dormant", "Shrink", "Heal",   "Tithe",  "Taunt", "Blessed", "Bandage", "Boots", "Stalk",
    "Loom",    "Lurk",   "Wary",   "Pounce", "Lick",  "Hoard",   "Fester",  "Simmer"};

typedef struct purse {
    int32_t colour, gold, grudge;
} purse;

#define PURSE                                                                                      \
    GAS_STATE_WITH(purse, GAS_FIELD(purse, colour, INT),                                           \
                   GAS_FIELD_FOR(purse, gold, INT, GAS_FOR_OWNER),                                 \
                   GAS_FIELD_FOR(purse, grudge, INT, GAS_FOR_SERVER))

/* The client may own the first two. It sees the rival. The ghost is hidden and acts on the others,
 * and the lurker is hidden and only walks past them. */
enum { PET = HERO + 1, RIVAL, GHOST, LURKER };

typedef struct twin {
    gas_world *world;
    gas_server *server;
    gas_peer peer;
    uint64_t moves;   /* Dice that are the same in both twins... */
    uint64_t secrets; /* ...and dice that are not. */
} twin;

static twin twins[2];
static gas_client *client;
static bool client_owns;

/* ---- The game's code ---- */

static void seethe(gas_rule *rule) {
    gas_emit_event(rule, rule->target,
                   &(gas_event){TAG("Event.Taunt"), .magnitude = rule->changes->amount});
    gas_emit(rule, rule->target, ATTRIBUTE("Health"), GAS_ADD, rule->changes->amount);
}

static void taunt(gas_rule *rule) {
    const double rage = gas_rule_input(rule, 0);
    gas_emit(rule, rule->target, ATTRIBUTE("Health"), GAS_ADD, rage);
    gas_emit_event(rule, rule->target,
                   &(gas_event){TAG("Event.Taunt"), rule->source, .magnitude = rage,
                                .context = rule->context});
}

static void bless(gas_rule *rule) {
    if (rule->effect.id != EFFECT("Bandage").id && rule->effect.id != EFFECT("Boots").id) return;
    rule->changes->amount += gas_rule_input(rule, 0);
    gas_emit_event(rule, rule->target,
                   &(gas_event){TAG("Event.Taunt"), .magnitude = rule->changes->amount});
}

static double count_hand(gas_rule *rule) {
    return *(const int32_t *)gas_store_read(rule->world, rule->target,
                                            gas_rule_uses(rule, 0)->store);
}

static double twice(gas_rule *rule) {
    return 2 * gas_rule_input(rule, 0);
}

static void end_scheme(gas_activation *act, const gas_task_result *result) {
    (void)result;
    gas_end(act);
}

static void bide(gas_activation *act) {
    gas_with_timeout(act, gas_wait_condition(act, act->target, CONDITION("Patient"), end_scheme),
                     GAS_SECOND);
}

static void think(gas_activation *act, const gas_task_result *result) {
    (void)result;
    *(double *)act->state = gas_random(act->world, act->actor);
    gas_apply_to_self(act, EFFECT("Luck"));
}

static void gossip(gas_activation *act) {
    const purse *held = gas_store_read(act->world, act->actor, STORE("Purse"));
    gas_send_to(act, act->target, TAG("Event.Whisper"), held->grudge);
    gas_end(act);
}

static void repeat_it(gas_activation *act, const gas_task_result *heard) {
    gas_send_to(act, act->actor, TAG("Event.Taunt"), heard->value);
    gas_end(act);
}

static void boast(gas_activation *act) {
    gas_send_to(act, act->target, TAG("Event.Whisper"), gas_number(act, 0));
    gas_wait_event(act, TAG("Event.Whisper"), repeat_it);
}

static void listen_in(gas_world *in, const gas_notice *notice, void *user) {
    (void)user;
    const double rage = gas_value(in, notice->actor, ATTRIBUTE("Rage"));
    gas_send_event(in, notice->actor, &(gas_event){TAG("Event.Whisper"), .magnitude = rage});
}

static void scheme(gas_activation *act) {
    const double luck = *(double *)act->state = gas_random(act->world, act->actor);
    const gas_target mark = {gas_actor_find(act->world, luck < 0.5 ? RIVAL : GHOST)};
    gas_set_targets(act, (gas_targets){&mark, 1});
    gas_send_to(act, act->actor, TAG("Event.Whisper"), luck);
    gas_wait_request(act, TAG("Ask"), luck, &mark, NULL);
    gas_wait_delay(act, gas_seconds(0.3 * luck), think);
    gas_wait_delay(act, GAS_SECONDS(0.4), end_scheme);
}

static void define_game(void) {
    open_defs(&(gas_defs_desc){.context = PURSE});
    gas_define_store(defs, &(gas_store_desc){"Purse", PURSE});
    gas_define_store(defs,
                     &(gas_store_desc){"Hand", GAS_STATE(int32_t), .audience = GAS_FOR_OWNER});
    gas_define_function(defs, &(gas_function_desc){"Seethe", .run = seethe});
    gas_define_function(defs, &(gas_function_desc){"Count", count_hand, .uses = "Hand"});
    gas_define_function(defs, &(gas_function_desc){"Taunt", .run = taunt,
                                                   .inputs = GAS_INPUTS(GAS_ATTRIBUTE("Rage"))});
    gas_define_function(defs, &(gas_function_desc){"Bless", .run = bless,
                                                   .inputs = GAS_INPUTS(GAS_ATTRIBUTE("Rage"))});
    gas_define_body(defs, &(gas_body_desc){.name = "Scheme",
                                           .activate = scheme,
                                           .state = GAS_STATE(double),
                                           .callbacks = GAS_CALLBACKS(think, end_scheme)});
    gas_define_function(defs, &(gas_function_desc){"Twice", twice, .parameters = "x"});
    gas_define_body(
        defs,
        &(gas_body_desc){.name = "Bide", .activate = bide, .callbacks = GAS_CALLBACKS(end_scheme)});
    gas_define_body(defs, &(gas_body_desc){.name = "Gossip", .activate = gossip});
    gas_define_body(defs, &(gas_body_desc){.name = "Boast",
                                           .activate = boast,
                                           .callbacks = GAS_CALLBACKS(repeat_it)});
    gas_define_listener(defs, &(gas_listener_desc){"Spy", GAS_ON(EFFECT_APPLIED), listen_in,
                                                   .effect = "Omen", .every_actor = true});
    start(CONTENT);
}

/* ---- The servers' host ---- */

static gas_actor any_of(twin *side, uint64_t last_key) {
    return gas_actor_find(side->world, HERO + pick(&side->moves, last_key));
}

static int32_t secret_number(twin *side) {
    return 1 + (int32_t)pick(&side->secrets, 1000);
}

/* A number that only the actor's owner may know. */
static int32_t owners_number(twin *side, gas_actor actor) {
    const int32_t known = 1 + (int32_t)pick(&side->moves, 1000);
    const int32_t unknown = secret_number(side);
    return client_owns && gas_actor_key(side->world, actor) <= PET ? known : unknown;
}

static void set_attributes(twin *side) {
    const gas_actor actor = any_of(side, GHOST);
    gas_set_base(side->world, actor, ATTRIBUTE("Rage"), secret_number(side));
    gas_set_base(side->world, actor, ATTRIBUTE("Gold"), owners_number(side, actor));
    gas_set_base(side->world, gas_actor_find(side->world, GHOST), ATTRIBUTE("Power"),
                 secret_number(side));
}

static void edit_stores(twin *side) {
    const gas_actor actor = any_of(side, GHOST);
    purse *held = gas_store_edit(side->world, actor, STORE("Purse"));
    held->colour++;
    held->gold = owners_number(side, actor);
    held->grudge = secret_number(side);
    *(int32_t *)gas_store_edit(side->world, actor, STORE("Hand")) = owners_number(side, actor);
}

/* Applies it, or leaves its spec with the target. */
static void use_effect(twin *side) {
    const gas_effect effect = EFFECT(EFFECTS[pick(&side->moves, COUNT(EFFECTS))]);
    const gas_actor source = any_of(side, GHOST);
    const gas_actor target = any_of(side, GHOST);
    const double gold = owners_number(side, target);
    const purse data = {7, owners_number(side, source), secret_number(side)};
    const gas_apply_desc desc = {
        .source = source,
        .callers = GAS_CALLERS({TAG("Data.Gold"), gold}, {TAG("Data.Rage"), secret_number(side)}),
        .context = &(gas_context){.data = &data}};
    if (pick(&side->moves, 8))
        gas_apply(side->world, target, effect, &desc, NULL);
    else
        gas_make_effect_spec(side->world, target, effect, &desc);
}

static void use_ability(twin *side) {
    static const char *const ABILITIES[] = {"Scheme", "Gossip", "Pry",  "Gamble",
                                            "Boast",  "Bide",   "Nurse"};
    const gas_ability ability = ABILITY(ABILITIES[pick(&side->moves, COUNT(ABILITIES))]);
    const gas_activate_desc at = {any_of(side, GHOST)};
    gas_activate(side->world, any_of(side, GHOST), ability, &at, NULL);
}

/* The two twins do not even make the same calls here. */
static void act_in_secret(twin *side) {
    const gas_actor lurker = gas_actor_find(side->world, LURKER);
    for (uint32_t i = pick(&side->secrets, 3); i; i--)
        gas_random(side->world, gas_actor_find(side->world, HERO + pick(&side->secrets, GHOST)));
    if (pick(&side->secrets, 2))
        gas_apply(side->world, lurker, EFFECT(EFFECTS[pick(&side->secrets, COUNT(EFFECTS))]), NULL,
                  NULL);
    if (pick(&side->secrets, 2))
        gas_activate(side->world, lurker, ABILITY("Swing"), &(gas_activate_desc){lurker}, NULL);
    gas_set_position(side->world, lurker, (gas_vec3){(float)pick(&side->secrets, 20), 0, 0});
}

static void scar(twin *side, gas_actor actor) {
    const gas_apply_desc desc = {.duration = secret_number(side) * GAS_MILLISECOND / 2};
    gas_apply(side->world, actor, EFFECT("Scar"), &desc, NULL);
}

/* The ghost keeps out of everyone's aura. */
static void haunt(twin *side) {
    const gas_actor ghost = gas_actor_find(side->world, GHOST);
    const gas_actor rival = gas_actor_find(side->world, RIVAL);
    gas_set_position(side->world, ghost, (gas_vec3){12, (float)secret_number(side), 0});
    gas_apply(side->world, ghost, EFFECT(pick(&side->secrets, 4) ? "Glow" : "Sneak"), NULL, NULL);
    scar(side, ghost);
    if (gas_server_replication_of(side->server, rival) != GAS_REPLICATE_FULL) scar(side, rival);
}

static void make_moves(twin *side) {
    static void (*const MOVES[])(twin *) = {set_attributes, edit_stores, use_effect,    use_effect,
                                            use_effect,     use_ability, act_in_secret, haunt};
    for (uint32_t i = pick(&side->moves, 4); i; i--)
        MOVES[pick(&side->moves, COUNT(MOVES))](side);
}

static void open_twin(twin *side, uint64_t seed) {
    side->world = another_world(&(gas_world_desc){.seed = seed});
    side->server = gas_server_create(side->world, &(gas_server_desc){.seed = 1});
    side->peer = gas_server_add_peer(side->server, 1);
    side->moves = seed;
    side->secrets = ~seed * (side == twins ? 3 : 5);
    for (uint64_t key = HERO; key <= LURKER; key++) {
        const gas_actor actor = spawn(side->world, key);
        static const char *const ABILITIES[] = {"Swing",  "Throw", "Answer", "Scheme",
                                                "Gossip", "Pry",   "Gamble", "Boast",
                                                "Thanks", "Bide",  "Nurse"};
        for (size_t i = 0; i < COUNT(ABILITIES); i++)
            gas_grant(side->world, actor, ABILITY(ABILITIES[i]), NULL);
        /* These two fire remote events, which everyone hears. */
        if (key != LURKER) {
            gas_grant(side->world, actor, ABILITY("Relay"), NULL);
            gas_start_graph(side->world, actor, (gas_graph){handle_of(GAS_KIND_GRAPH, "Overhear")},
                            NULL);
        }
        gas_set_position(side->world, actor, (gas_vec3){3 * (float)key, 0, 0});
        gas_add_volume(side->world, actor, (gas_volume){handle_of(GAS_KIND_VOLUME, "Aura")});
        if (client_owns && key <= PET) gas_server_set_owner(side->server, actor, side->peer);
        if (key >= GHOST) gas_server_set_relevant(side->server, actor, side->peer, false);
        if (pick(&side->moves, 2))
            gas_server_set_replication(side->server, actor, GAS_REPLICATE_FULL);
    }
}

/* ---- The client, which hears the first twin and is heard by both ---- */

static void give_input(uint64_t *choices) {
    static const char *const ABILITIES[] = {"Swing", "Throw", "Scheme"};
    gas_world *shown = gas_client_world(client);
    if (!gas_client_owned(client, NULL, 0) || pick(choices, 5)) return;
    const gas_actor own = gas_actor_find(shown, HERO + pick(choices, PET));
    const gas_activate_desc at = {gas_actor_find(shown, HERO + pick(choices, RIVAL))};
    gas_activate(shown, own, ABILITY(ABILITIES[pick(choices, COUNT(ABILITIES))]), &at, NULL);
}

/* Says whether the two sent the same. */
static bool play_frame(void) {
    gas_packet first, second;
    while (gas_client_next_packet(client, &first))
        for (twin *side = twins; side < twins + 2; side++)
            gas_server_receive(side->server, side->peer, first.bytes, first.size);
    for (twin *side = twins; side < twins + 2; side++)
        assert_ok(gas_server_advance(side->server, FRAME));
    while (gas_server_next_packet(twins[0].server, &first)) {
        if (!gas_server_next_packet(twins[1].server, &second) || first.size != second.size ||
            memcmp(first.bytes, second.bytes, first.size) != 0)
            return false;
        gas_client_receive(client, first.bytes, first.size);
    }
    gas_world *shown = gas_client_world(client);
    assert_ok(gas_client_advance(client, FRAME));
    if (gas_world_validate(shown) != GAS_OK) fail_msg("%s", gas_world_error(shown)->message);
    gas_take_notices(shown);
    return !gas_server_next_packet(twins[1].server, &second);
}

static void let_a_secret_out(void) {
    for (twin *side = twins; side < twins + 2; side++) {
        const gas_actor rival = gas_actor_find(side->world, RIVAL);
        gas_set_base(side->world, rival, ATTRIBUTE("Rage"), side == twins ? 1e6 : 2e6);
        gas_apply(side->world, rival, EFFECT("Reveal"), NULL, NULL);
    }
}

static void play_twins(uint64_t seed) {
    define_game();
    client_owns = seed % 4;
    open_twin(&twins[0], seed);
    open_twin(&twins[1], seed);
    client = gas_client_create(another_world(NULL), &(gas_client_desc){.seed = 1});
    uint64_t choices = seed;
    for (int frame = 0; frame < FRAMES; frame++) {
        make_moves(&twins[0]);
        make_moves(&twins[1]);
        give_input(&choices);
        if (!play_frame()) fail_msg("seed %d: a secret was sent in frame %d", (int)seed, frame);
    }
    assert_int_equal(gas_client_connection(client), GAS_JOINED);
    assert_string_equal(errors ? last_error.message : "", "");
    let_a_secret_out();
    assert_false(play_frame() && play_frame());
}

TEST(servers_that_differ_only_in_secrets_send_the_same_bytes) {
    const uint64_t rounds = setting("GASKIT_ROUNDS", 40);
    for (uint64_t seed = 1; seed <= rounds; seed++) {
        play_twins(seed);
        clean_up_now();
    }
}
