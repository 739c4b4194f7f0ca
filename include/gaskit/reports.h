/* A fight as one HTML page that needs nothing else: a lane for each actor, plots of its attributes,
 * its refusals, why any value was what it was, and a map. A report only reads the world. */
#ifndef GASKIT_REPORTS_H
#define GASKIT_REPORTS_H

#include "notices.h"
#include "saves.h"
#include "teams.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The notices that a report shows: GAS_NOTICES_ALL, and the signals of graphs. */
#define GAS_NOTICES_REPORT (GAS_NOTICES_ALL | GAS_ON(SIGNAL))

/* What has been recorded for one page. */
typedef struct gas_report gas_report;

/* For gas_report_create. */
typedef struct gas_report_desc {
    const char *title;
    gas_allocator allocator;
    /* Of what it records: 128 MB, which is over a million notices. The map ends once it has taken a
     * quarter. */
    size_t max_bytes;
} gas_report_desc;

/* `desc` may be NULL. Returns NULL on failure. */
GAS_API gas_report *gas_report_create(const gas_report_desc *desc, gas_error *error);
/* Takes NULL too. */
GAS_API void gas_report_destroy(gas_report *report);
/* Why the last call that failed did. */
GAS_API const gas_error *gas_report_error(const gas_report *report);

/* Records notices that have just been taken, and then explains each attribute that has changed. So
 * call it after every step, with GAS_NOTICES_REPORT on. It may start in mid-game. Actors get the
 * names that the world's `name_actor` gives. Not allowed inside a callback.
 *
 * Past max_bytes, or out of memory, it gives that error from then on. The page then has all that
 * came before, and says that it was cut short. */
GAS_API gas_status gas_report_add(gas_report *report, gas_world *world, gas_notices notices);
/* Call it after a restore. It forgets what was added later than the world's time now. */
GAS_API gas_status gas_report_rewind(gas_report *report, const gas_world *world);
/* Puts a line of the game's own in the log, and a flag on the time line, after the last add. */
GAS_API gas_status gas_report_note(gas_report *report, const char *text);
/* The same, about an actor that has been in an add. Choosing the line then shows that actor. */
GAS_API gas_status gas_report_note_actor(gas_report *report, gas_actor actor, const char *text);
/* Gives the map a name for a team that has not been defined. */
GAS_API gas_status gas_report_name_team(gas_report *report, gas_team team, const char *name);

/* The page so far, in UTF-8. The report can be added to afterwards. `page` is empty on failure. */
GAS_API gas_status gas_report_page(gas_report *report, gas_blob *page);
/* The same, written as gas_write_file does. */
GAS_API gas_status gas_report_write(gas_report *report, const char *path);
/* Only the page's data, as one line of JSON, for a tool that has the views of this same version of
 * gaskit. Its form may change in any release. `json` is empty on failure. */
GAS_API gas_status gas_report_json(gas_report *report, gas_blob *json);

#ifdef __cplusplus
}
#endif
#endif
