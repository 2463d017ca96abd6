// The few primitives that are spelled differently on the host and on the device.
#pragma once

#include <cstdint>
#include <cstring>

// Forced inline so that shared logic takes on the instruction set of the SIMD pass that calls it.
// What is large and seldom needed stays out of line, and so out of the instruction cache.
#ifdef __CUDACC__
#define VOXELCUT_HD __host__ __device__ __forceinline__
#define VOXELCUT_COLD __host__ __device__ __noinline__
#define VOXELCUT_LAMBDA __host__ __device__
#else
#define VOXELCUT_HD inline __attribute__((always_inline))
#define VOXELCUT_COLD
#define VOXELCUT_LAMBDA
#endif

// Names an inline namespace around shared logic. The two compilers lay out what a lambda captures
// differently, so the linker must never take one's copy of it for the other's.
#ifdef __CUDACC__
#define VOXELCUT_PER_COMPILER for_cuda
#else
#define VOXELCUT_PER_COMPILER for_cpu
#endif

// Before a short loop whose counter should be a constant in its body.
#if defined(__CUDA_ARCH__)
#define VOXELCUT_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define VOXELCUT_UNROLL
#else
#define VOXELCUT_UNROLL _Pragma("GCC unroll 8")
#endif

// Before a short loop that the host should run in one vector, and so not unroll first.
#ifdef __CUDACC__
#define VOXELCUT_VECTORISE
#else
#define VOXELCUT_VECTORISE _Pragma("GCC unroll 1")
#endif

namespace voxelcut
{

/// Those of numbers that are not negative are in the numbers' order.
VOXELCUT_HD std::uint64_t BitsOf(double value)
{
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(bits));
  return bits;
}

VOXELCUT_HD double RealOf(std::uint64_t bits)
{
  double value = 0;
  std::memcpy(&value, &bits, sizeof(value));
  return value;
}

VOXELCUT_HD int PopCount(std::uint64_t bits)
{
#ifdef __CUDA_ARCH__
  return __popcll(bits);
#else
  return __builtin_popcountll(bits);
#endif
}

/// The position of the lowest set bit. `bits` must not be zero.
VOXELCUT_HD int LowestBit(std::uint64_t bits)
{
#ifdef __CUDA_ARCH__
  return __ffsll(static_cast<long long>(bits)) - 1;
#else
  return __builtin_ctzll(bits);
#endif
}

/// Writes the positions of the set bits of the word that has this number in an array of words.
VOXELCUT_HD void ListBitsOfWord(std::uint32_t word, std::uint32_t number, std::uint32_t* list)
{
  for (; word != 0; word &= word - 1)
  {
    *list++ = 32 * number + LowestBit(word);
  }
}

VOXELCUT_HD std::uint64_t BitsBelow(int position)
{
  return (std::uint64_t{ 1 } << position) - 1;
}

/// Moves bit i of a byte to the top of byte i.
VOXELCUT_HD std::uint64_t SpreadBits(unsigned bits)
{
  const std::uint64_t oneBitPerByte = ((bits & 0xffU) * 0x0101010101010101U) & 0x8040201008040201U;
  return (oneBitPerByte + 0x7f7f7f7f7f7f7f7fU) & 0x8080808080808080U;
}

/// Returns the former value.
VOXELCUT_HD std::uint32_t AtomicOr(std::uint32_t& word, std::uint32_t bits)
{
#ifdef __CUDA_ARCH__
  return atomicOr(&word, bits);
#else
  return __atomic_fetch_or(&word, bits, __ATOMIC_RELAXED);
#endif
}

/// Returns the former value.
VOXELCUT_HD std::int32_t AtomicAdd(std::int32_t& sum, std::int32_t value)
{
#ifdef __CUDA_ARCH__
  return atomicAdd(&sum, value);
#else
  return __atomic_fetch_add(&sum, value, __ATOMIC_RELAXED);
#endif
}

VOXELCUT_HD void AtomicAdd(std::uint64_t& sum, std::uint64_t value)
{
#ifdef __CUDA_ARCH__
  atomicAdd(reinterpret_cast<unsigned long long*>(&sum), value);
#else
  __atomic_fetch_add(&sum, value, __ATOMIC_RELAXED);
#endif
}

/// Returns the former value.
VOXELCUT_HD std::uint32_t AtomicExchange(std::uint32_t& word, std::uint32_t value)
{
#ifdef __CUDA_ARCH__
  return atomicExch(&word, value);
#else
  return __atomic_exchange_n(&word, value, __ATOMIC_RELAXED);
#endif
}

VOXELCUT_HD void AtomicMin(std::uint64_t& least, std::uint64_t value)
{
#ifdef __CUDA_ARCH__
  atomicMin(reinterpret_cast<unsigned long long*>(&least), value);
#else
  std::uint64_t seen = __atomic_load_n(&least, __ATOMIC_RELAXED);
  while (value < seen &&
    !__atomic_compare_exchange_n(&least, &seen, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
  {
  }
#endif
}

/// Of a word that other threads change.
template <class Word>
VOXELCUT_HD Word AtomicLoad(const Word& word)
{
#ifdef __CUDA_ARCH__
  return *static_cast<const volatile Word*>(&word);
#else
  Word value{};
  __atomic_load(&word, &value, __ATOMIC_RELAXED);
  return value;
#endif
}

/// Returns whether the word was `from`. On the device it must be of 32 bits.
template <class Word>
VOXELCUT_HD bool AtomicReplace(Word& word, Word from, Word to)
{
#ifdef __CUDA_ARCH__
  return atomicCAS(&word, from, to) == from;
#else
  return __atomic_compare_exchange_n(&word, &from, to, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
#endif
}

struct Int3
{
  int x, y, z;
};

}
