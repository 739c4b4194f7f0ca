/* Gives every inline function of the headers an exported copy, for other languages to bind. */
#define GAS_INLINE GAS_API
#include <gaskit/gaskit.h>
