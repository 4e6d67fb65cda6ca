/* The few places where C23 and OpenCL C 1.2 spell the same thing differently. */
#ifndef THRONG_KERNELS_LANES_DIALECT_H
#define THRONG_KERNELS_LANES_DIALECT_H

#ifdef __OPENCL_VERSION__

#pragma OPENCL FP_CONTRACT OFF
/* Some drivers print their warnings. With -w, none could be made an error for users' kernels. */
#pragma clang diagnostic ignored "-Weverything"

typedef uint uint32_t;
typedef ulong uint64_t;

#define GLOBAL __global
/* The tile workspace is private where the host says that it fits. */
#ifdef PRIVATE_WORKSPACE_ROWS
#define SCRATCH __private
#else
#define SCRATCH __global
#endif
#define UNROLL _Pragma("unroll")

#define square_root sqrt
#define round_down floor
#define float_bits as_int
#define bits_float as_float
#define bit_count(bits) ((int)popcount(bits))
#define highest_bit(bits) (31 - (int)clz((uint)(bits)))
#define shared_add atomic_add
#define shared_or atomic_or
/* A GPU hides latency with other work-items, and OpenCL's own prefetch() does nothing on PoCL. */
#if defined(__clang__) && defined(__x86_64__)
#define fetch_early(address) __builtin_prefetch((const void *)(size_t)(address))
#define fetch_nearer(address) __builtin_prefetch((const void *)(size_t)(address), 0, 2)
#else
#define fetch_early(address)
#define fetch_nearer(address)
#endif

#else

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define GLOBAL
#define SCRATCH
#define UNROLL _Pragma("GCC unroll 64")

#define square_root sqrtf
#define round_down floorf
#define bit_count __builtin_popcount
#define fetch_early(address) __builtin_prefetch(address)
/* Only as far as the second cache, which has room for many more requests. */
#define fetch_nearer(address) __builtin_prefetch(address, 0, 2)
#define highest_bit(bits) (31 - __builtin_clz(bits))
#define shared_add(target, value) __atomic_fetch_add(target, value, __ATOMIC_RELAXED)
#define shared_or(target, value) __atomic_fetch_or(target, value, __ATOMIC_RELAXED)

static inline int float_bits(float value) {
    int bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float bits_float(int bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif

/* Inlining keeps wide values in registers. Under a sanitizer it only makes the build slow. */
#if (defined(__OPTIMIZE__) && !defined(__SANITIZE_ADDRESS__)) || defined(__OPENCL_VERSION__)
#define KERNEL static inline __attribute__((always_inline))
#else
#define KERNEL static inline
#endif

/* For long functions that a step calls rarely or never: inlined, they would take the usual path's
 * registers, and much longer to compile. A GPU's build leaves out most of them, and a call there
 * would make each work-item copy the parameters to memory. */
#ifdef NARROW_SCOPE
#define KERNEL_APART KERNEL
#else
#define KERNEL_APART static __attribute__((noinline, unused))
#endif

/* Defined by comparison, because x86, NEON and OpenCL disagree about NaN and signed zero. */
#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))

#endif
