/* A lock with a condition to wait for, and a steady clock. C11's are missing from MinGW and macOS.
 */
#ifndef GASI_DEBUGGER_MONITOR_H
#define GASI_DEBUGGER_MONITOR_H

#include <stdint.h>

typedef struct gasi_monitor gasi_monitor;

/* NULL when out of memory. */
gasi_monitor *gasi_monitor_create(void);
/* Takes NULL too. */
void gasi_monitor_destroy(gasi_monitor *monitor);
void gasi_monitor_enter(gasi_monitor *monitor);
void gasi_monitor_leave(gasi_monitor *monitor);
/* Leaves it until it is woken, or for about that long, or for no reason. */
void gasi_monitor_wait(gasi_monitor *monitor, unsigned milliseconds);
void gasi_monitor_wake_all(gasi_monitor *monitor);

/* From any start. It never goes back. */
uint64_t gasi_milliseconds(void);

#endif
