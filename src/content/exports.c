/* Gives this library's inline functions an exported copy, for other languages to bind. */
#include <gaskit/gaskit.h>

#undef GAS_INLINE
#define GAS_INLINE GAS_API
#include <gaskit/content.h>
