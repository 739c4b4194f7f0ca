/* A report is the JSON that its page reads: a table of strings, and a stream of records that only
 * grows, so that a rewind just shortens it. page/model.js describes each kind of record. */
#ifndef GASI_REPORT_REPORT_H
#define GASI_REPORT_REPORT_H

#include "core/json_writer.h"
#include "space/shapes.h"

#include <gaskit/gaskit.h>

/* Each string is stored once. Number 0 is the empty one. */
typedef struct gasi_strings {
    gasi_buffer json; /* The others, each after a comma. */
    gasi_array table;
    uint32_t count;
} gasi_strings;

/* The last explanation that was recorded of an attribute, or the last look of an actor. */
typedef struct gasi_explained {
    uint64_t hash;
    size_t offset;
} gasi_explained;

/* The last course that was recorded of an actor, and how it was last seen. See places.c. */
typedef struct gasi_course_kept {
    size_t offset;
    bool is_placed;
    bool is_forgotten; /* A rewind has taken its record. */
    gas_time since;
    gas_vec3 from;
    gas_vec3 facing;
    gasi_wide velocity;
    gas_time stride; /* 0 if it glides. */
    gas_time moved;  /* When it came to `last`, or GAS_FOREVER if that is not known. */
    gas_vec3 last;
    gasi_wide last_velocity; /* Of that move... */
    gas_time interval;       /* ...and how long after the one before it came. */
} gasi_course_kept;

/* What has been recorded of the actor of one index. */
typedef struct gasi_lane {
    gas_actor actor;
    size_t offset;        /* Of the record that names it. */
    bool counted;         /* What it holds has been listed, and notices keep that up to date. */
    gasi_array explained; /* In the order of its attributes. */
    gasi_explained look;
    gasi_course_kept course;
} gasi_lane;

typedef struct gasi_team_name {
    uint32_t team;
    uint32_t name;
} gasi_team_name;

/* How long the stream was after an add. */
typedef struct gasi_add_mark {
    gas_time time;
    size_t length;
    size_t map_bytes;
} gasi_add_mark;

struct gas_report {
    gasi_memory memory;
    gasi_strings strings;
    gasi_buffer records;     /* Each after a comma, to follow the page's first. */
    gasi_json_writer stream; /* Onto those. */
    gasi_array lanes;
    gasi_array marks;
    gasi_array teams; /* Their names, which no rewind takes back. */
    size_t max_bytes;
    size_t map_bytes; /* Of the records. */
    bool is_z_up;
    bool lacks_signals; /* The game has graphs, and its world does not tell of their signals. */
    uint32_t title;
    gas_time now;           /* Of the last add. */
    gas_time written;       /* The time that the stream has reached, or GAS_FOREVER. */
    const gas_world *world; /* Only compared: it may have been destroyed. */
    uint32_t stamp;
    gas_error stopped; /* Why it records no more. */
    gas_error error;
};

/* Zeroes if there is none. */
static inline gasi_add_mark gasi_last_mark(const gas_report *report) {
    const gasi_add_mark *marks = report->marks.items;
    return report->marks.count ? marks[report->marks.count - 1] : (gasi_add_mark){0};
}

/* Out of memory, it gives 0 and the strings' buffer has failed. */
uint32_t gasi_string_number(gasi_strings *strings, const char *text);
void gasi_strings_free(gasi_strings *strings);

/* ---- Writing a record: open it, log its fields, close it ---- */

void gasi_open_record(gas_report *report, const char *kind);
void gasi_log_count(gas_report *report, uint64_t count);
void gasi_log_number(gas_report *report, double number);
enum { GASI_DIGITS_OF_FLOAT = 7 };
void gasi_log_digits(gas_report *report, double number, int digits);
void gasi_log_vector(gas_report *report, gasi_wide vector, int digits);
void gasi_log_string(gas_report *report, const char *text);
void gasi_log_actor(gas_report *report, gas_actor actor);
void gasi_close_record(gas_report *report);
/* The records that follow are at this time. */
void gasi_reach_time(gas_report *report, gas_time time);

/* As the page's explanations know it. */
const char *gasi_reason_kind_name(gas_reason_kind kind);
/* Names the actor if it is new. NULL when out of memory, and the stream has then failed. */
gasi_lane *gasi_lane_of(gas_report *report, gas_world *world, gas_actor actor);
/* Forgets what was recorded of actors from this offset on. */
void gasi_forget_lanes(gas_report *report, size_t offset);
/* `is_latest` if no notice after it tells of a change. */
void gasi_record_notice(gas_report *report, gas_world *world, const gas_notice *notice,
                        bool is_latest);
/* Records what notices do not say, of the actors that have changed. */
void gasi_record_actors(gas_report *report, gas_world *world);
/* The same, for the map. With `all`, any actor may have changed. */
void gasi_record_map(gas_report *report, gas_world *world, bool all);
void gasi_record_place(gas_report *report, gas_world *world, gasi_lane *lane);
void gasi_forget_place(gasi_course_kept *course, size_t offset);

#endif
