/* The module's notices as the lines of a log. */
#include "sequence/variables.h"

typedef struct line {
    gasi_writer *writer;
    gas_world *world;
    const gas_notice *notice;
    const char *name; /* Of the label, volume, timeline or graph. */
} line;

static void write_actor(const line *l, const char *before, gas_actor actor) {
    if (!actor.id) return;
    gasi_write(l->writer, "%s", before);
    gasi_write_actor(l->writer, l->world, actor);
}

static void write_place(const line *l, const char *before) {
    gasi_write(l->writer, "%s", before);
    gasi_write_variant(l->writer, l->world,
                       &(gas_variant){GAS_TYPE_VECTOR, .vector = l->notice->position});
}

/* "Door's Script", or only the name for the world's. */
static void write_owned(const line *l) {
    write_actor(l, "", l->notice->actor);
    gasi_write(l->writer, "%s%s", l->notice->actor.id ? "'s " : "", l->name);
}

static void write_level(const line *l) {
    static const char *const WORDS[] = {"the level starts up", "the level is loaded",
                                        "the level begins", "the level is reset", "the game ends"};
    gasi_write(l->writer, "%s", WORDS[l->notice->reason % GASI_COUNT(WORDS)]);
}

static void write_spawn(const line *l) {
    write_actor(l, "", l->notice->actor);
    gasi_write(l->writer, " spawns%s%s",
               l->notice->reason ? " as a player"
               : *l->name        ? " as "
                                 : "",
               l->name);
    write_place(l, " at ");
}

static void write_teleport(const line *l) {
    write_actor(l, "", l->notice->actor);
    write_place(l, " is teleported to ");
}

static void write_meeting(const line *l) {
    const gas_notice_kind kind = l->notice->kind;
    write_actor(l, "", l->notice->source);
    gasi_write(l->writer, kind == GAS_NOTICE_USED      ? " uses "
                          : kind == GAS_NOTICE_TOUCHED ? " touches "
                                                       : " leaves ");
    if (*l->name)
        write_owned(l);
    else
        write_actor(l, "", l->notice->actor);
}

static void write_remote_event(const line *l) {
    gasi_write(l->writer, "remote event %s", l->name);
    write_actor(l, " from ", l->notice->source);
}

static void write_signal(const line *l) {
    const gas_wire wire = gas_read_wire(l->world->defs, l->notice);
    write_owned(l);
    gasi_write(l->writer, ": %s%s%s -> %s.%s", *wire.from ? wire.from : "...",
               *wire.output ? "." : "", wire.output, wire.to, wire.input);
    write_actor(l, ", for ", l->notice->source);
}

static void write_log(const line *l) {
    write_owned(l);
    gasi_write(l->writer, "%s: ", *l->name ? "" : "step");
    for (const char *c = l->notice->text; *c; c++)
        gasi_write(l->writer, "%c", (unsigned char)*c < ' ' ? ' ' : *c);
}

static void write_textures(const line *l) {
    gasi_write(l->writer, "textures%s%s", *l->name ? " of " : "", l->name);
    write_actor(l, " of ", l->notice->source);
    if (l->notice->reason) write_place(l, " around ");
    if (l->notice->amount > 0)
        gasi_write(l->writer, " are held for %s s", GASI_NUMBER(l->notice->amount));
    else
        gasi_write(l->writer, " are let go");
}

static void write_sound_mode(const line *l) {
    gasi_write(l->writer, "the sound mode is %s", *l->name ? l->name : "the default");
}

static void write_timeline(const line *l) {
    static const char *const WORDS[] = {"plays from", "reverses from", "pauses at",
                                        "stops at",   "turns at",      "seeks to",
                                        "skips to",   "completes at",  "is back at"};
    write_owned(l);
    gasi_write(l->writer, " %s %s s", WORDS[l->notice->reason % GASI_COUNT(WORDS)],
               gasi_format_number(l->notice->value, 6).text);
}

static void write_key(const line *l) {
    if (l->notice->reason == GAS_TRACK_EVENT)
        gasi_write(l->writer, "timeline key %s", l->name);
    else
        gasi_write(l->writer, "%s turns %s", l->name, l->notice->amount != 0 ? "on" : "off");
    write_actor(l, " for ", l->notice->source);
}

static void write_cut(const line *l) {
    write_owned(l);
    gasi_write(l->writer, l->notice->reason ? " cuts the camera" : " gives the camera back");
    write_actor(l, " to ", l->notice->source);
}

bool gasi_describe_sequence(gasi_writer *writer, gas_world *world, const gas_notice *notice) {
    static void (*const WRITERS[])(const line *) = {[GAS_NOTICE_LEVEL] = write_level,
                                                    [GAS_NOTICE_SPAWNED] = write_spawn,
                                                    [GAS_NOTICE_TELEPORTED] = write_teleport,
                                                    [GAS_NOTICE_TOUCHED] = write_meeting,
                                                    [GAS_NOTICE_UNTOUCHED] = write_meeting,
                                                    [GAS_NOTICE_USED] = write_meeting,
                                                    [GAS_NOTICE_REMOTE_EVENT] = write_remote_event,
                                                    [GAS_NOTICE_SIGNAL] = write_signal,
                                                    [GAS_NOTICE_LOGGED] = write_log,
                                                    [GAS_NOTICE_TEXTURES] = write_textures,
                                                    [GAS_NOTICE_SOUND_MODE] = write_sound_mode,
                                                    [GAS_NOTICE_TIMELINE] = write_timeline,
                                                    [GAS_NOTICE_TIMELINE_KEY] = write_key,
                                                    [GAS_NOTICE_CAMERA_CUT] = write_cut};
    if ((unsigned)notice->kind >= GASI_COUNT(WRITERS) || !WRITERS[notice->kind]) return false;
    WRITERS[notice->kind](&(line){writer, world, notice, gas_name(world->defs, notice->label.id)});
    return true;
}
