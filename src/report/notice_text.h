/* Notices in words. */
#ifndef GASI_REPORT_NOTICE_TEXT_H
#define GASI_REPORT_NOTICE_TEXT_H

#include "world/notice_kinds.h"

#include <gaskit/teams.h>

/* A longer line of the log is cut, in JSON and in a report. */
enum { GASI_LONGEST_LINE = 5 * GAS_MAX_NAME_BYTES };

typedef struct gasi_reason_text {
    char text[160];
} gasi_reason_text;

/* Empty unless the notice's row has words for its reason. */
gasi_reason_text gasi_reason_of(const gas_notice *notice);
/* "" unless it has been defined. */
const char *gasi_name_of_team(const gas_defs *defs, gas_team team);

#endif
