/* Hints that only some compilers take. */
#ifndef GASI_COMPILER_H
#define GASI_COMPILER_H

#include <stdint.h>
#include <string.h>

/* In C11, MinGW has a printf of its own, but gcc would check against Microsoft's. */
#if defined(__MINGW32__) && !defined(__clang__)
#define GASI_FORMAT gnu_printf
#else
#define GASI_FORMAT printf
#endif

#if defined(__GNUC__)
#define GASI_PRINTF(text, first) __attribute__((format(GASI_FORMAT, text, first)))
#define GASI_COLD __attribute__((cold, noinline))
#define GASI_NOINLINE __attribute__((noinline))
#define GASI_PURE __attribute__((pure))
#define GASI_ALWAYS_INLINE static inline __attribute__((always_inline))
#define GASI_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define GASI_PREFETCH(address) __builtin_prefetch(address)
#define GASI_UNROLLED _Pragma("GCC unroll 16")
#define GASI_ASSUME(condition) ((condition) ? (void)0 : __builtin_unreachable())
#else
#define GASI_PRINTF(text, first)
#define GASI_COLD
#define GASI_NOINLINE
#define GASI_PURE
#define GASI_ALWAYS_INLINE static inline
#define GASI_UNLIKELY(condition) (condition)
#define GASI_PREFETCH(address) ((void)(address))
#define GASI_UNROLLED
#define GASI_ASSUME(condition) ((void)0)
#endif

/* Compilers that do not say are those for Windows. */
#if defined(__BYTE_ORDER__)
#define GASI_LITTLE_ENDIAN (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)
#else
#define GASI_LITTLE_ENDIAN 1
#endif

#define GASI_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* For a struct of known size on a hot path. Given more than 64 bytes at once, gcc uses a string
 * instruction that takes longer to start than these stores take. */
GASI_ALWAYS_INLINE void gasi_zero(void *bytes, size_t size) {
    for (size_t done = 0; done < size; done += 64)
        memset((char *)bytes + done, 0, size - done < 64 ? size - done : 64);
}

/* The place of the lowest set bit. `bits` is not 0. */
static inline unsigned gasi_lowest_bit(uint64_t bits) {
#if defined(__GNUC__)
    return (unsigned)__builtin_ctzll(bits);
#else
    unsigned place = 0;
    while (!(bits >> place & 1))
        place++;
    return place;
#endif
}

#endif
