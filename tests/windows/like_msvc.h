/* Read before each source by test_like_msvc.sh. It takes in the only system headers that a source
 * may use, which MSVC has too, and then takes away what gcc and clang have and MSVC lacks. The
 * headers are MinGW's, since Microsoft's cannot be had here. */
#define _CRT_RAND_S

/* Some of them turn warnings off for good. */
#pragma GCC diagnostic push

#include <_mingw.h>
#define __MINGW_IMPORT extern

#include <assert.h>
#include <ctype.h>
#include <emmintrin.h>
#include <errno.h>
#include <float.h>
#include <inttypes.h>
#include <limits.h>
#include <locale.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdalign.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>

#include <civetweb.h>
#include <jansson.h>
#include <simde/x86/sse2.h>
#include <sodium.h>
#include <utf8proc.h>
#include <yaml.h>

#if defined(WITH_WINDOWS)
#include <enet/enet.h>
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <windows.h>

#include <bcrypt.h>
#include <shellapi.h>

/* The sources include gaskit's headers first, and one of those has such a member. */
#undef far
#endif

#pragma GCC diagnostic pop

#undef __BYTE_ORDER__
#undef __GNUC__
#undef __MINGW32__
#undef __MINGW64__
#undef __SIZEOF_INT128__
#undef __SSE2__
#undef __clang__
#undef __x86_64__

#undef M_PI
#undef PATH_MAX
#undef alloca
#undef strcasecmp
#undef strncasecmp

#pragma GCC poison __asm__ __attribute__ __auto_type __extension__ __int128 __restrict__ __thread
#pragma GCC poison __typeof__ __PRETTY_FUNCTION__ _Atomic _Complex _Thread_local max_align_t
#pragma GCC poison aligned_alloc alloca clock_gettime mode_t nanosleep pid_t sincos ssize_t
#pragma GCC poison strcasecmp strncasecmp strndup strtok_r
