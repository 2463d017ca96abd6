#include "Allocations.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <mutex>
#include <new>
#include <utility>
#include <vector>

#ifdef VOXELCUT_HAS_CUDA
#include <cuda_runtime_api.h>
#endif

namespace allocations
{
namespace
{

/// A map that does not allocate.
template <class Value>
struct Table
{
  using Entry = std::pair<const void*, Value>;

  Entry* Find(const void* key)
  {
    return std::find_if(
      entries.data(), End(), [=](const Entry& entry) { return entry.first == key; });
  }

  Value& operator[](const void* key)
  {
    Entry* found = Find(key);
    if (found == End())
    {
      entries.at(size++) = { key, {} };
    }
    return found->second;
  }

  Value Take(const void* key)
  {
    Entry* found = Find(key);
    return found == End() ? Value() : std::exchange(*found, entries[--size]).second;
  }

  Entry* End() { return entries.data() + size; }

  std::array<Entry, 4096> entries{};
  std::size_t size = 0;
};

struct Turns
{
  std::size_t seen = 0; // Since Arm.
  std::size_t failed = 0;
};

std::mutex mutex;
Table<Turns> callers;
Table<std::size_t> blocks;
Live live;
std::atomic<std::size_t> objects = 0;
std::atomic<bool> armed = false;
std::size_t turnsOfNew = 0;
std::atomic<Refusal> refusing = Refusal::None;
std::atomic<int> refused = 0;

bool MustFail(const void* caller, std::size_t turns = SIZE_MAX)
{
  if (!armed)
  {
    return false;
  }
  const std::lock_guard lock(mutex);
  Turns& had = callers[caller];
  if (++had.seen > had.failed && had.failed < turns && armed.exchange(false))
  {
    ++had.failed;
    return true;
  }
  return false;
}

void Book(std::size_t& total, const void* block, std::size_t bytes)
{
  const std::lock_guard lock(mutex);
  total += blocks[block] = bytes;
}

void Unbook(std::size_t& total, const void* block)
{
  const std::lock_guard lock(mutex);
  total -= blocks.Take(block);
}

}

Live Now()
{
  const std::lock_guard lock(mutex);
  return { objects, live.hostBytes, live.deviceBytes };
}

int RefuseOnDevice(Refusal refusal)
{
  refusing = refusal;
  return refused.exchange(0);
}

void StartSeries(std::size_t failuresPerCall)
{
  callers.size = 0;
  turnsOfNew = failuresPerCall;
}

void Arm()
{
  std::for_each(callers.entries.data(), callers.End(), [](auto& entry) { entry.second.seen = 0; });
  armed = true;
}

bool Disarm()
{
  return !armed.exchange(false);
}

}

// The linker's --wrap sends calls of each function here, and names the original __real_.
// NOLINTBEGIN(bugprone-reserved-identifier)
extern "C"
{
  int __real_posix_memalign(void** data, std::size_t alignment, std::size_t bytes);
  void __real_free(void* data);

  int __wrap_posix_memalign(void** data, std::size_t alignment, std::size_t bytes)
  {
    if (allocations::MustFail(__builtin_return_address(0)) ||
      __real_posix_memalign(data, alignment, bytes) != 0)
    {
      return ENOMEM;
    }
    allocations::Book(allocations::live.hostBytes, *data, bytes);
    return 0;
  }

  void __wrap_free(void* data)
  {
    allocations::Unbook(allocations::live.hostBytes, data);
    __real_free(data);
  }

#ifdef VOXELCUT_HAS_CUDA
  cudaError_t __real_cudaMalloc(void** data, std::size_t bytes);
  cudaError_t __real_cudaFree(void* data);
  cudaError_t __real_cudaHostRegister(void* data, std::size_t bytes, unsigned flags);

  cudaError_t __wrap_cudaMalloc(void** data, std::size_t bytes)
  {
    if (allocations::refusing != allocations::Refusal::None)
    {
      ++allocations::refused;
      return allocations::refusing == allocations::Refusal::NoRoom ? cudaErrorMemoryAllocation
                                                                   : cudaErrorLaunchFailure;
    }
    // A real failure, so that the runtime remembers it as it would.
    const bool fails = allocations::MustFail(__builtin_return_address(0));
    const cudaError_t status = __real_cudaMalloc(data, fails ? std::size_t{ 1 } << 50 : bytes);
    if (status == cudaSuccess)
    {
      allocations::Book(allocations::live.deviceBytes, *data, bytes);
    }
    return status;
  }

  cudaError_t __wrap_cudaFree(void* data)
  {
    allocations::Unbook(allocations::live.deviceBytes, data);
    return __real_cudaFree(data);
  }

  cudaError_t __wrap_cudaHostRegister(void* data, std::size_t bytes, unsigned flags)
  {
    return allocations::MustFail(__builtin_return_address(0))
      ? cudaErrorMemoryAllocation
      : __real_cudaHostRegister(data, bytes, flags);
  }
#endif
}
// NOLINTEND(bugprone-reserved-identifier)

void* operator new(std::size_t bytes)
{
  const bool fails = allocations::MustFail(__builtin_return_address(0), allocations::turnsOfNew);
  void* data = fails ? nullptr : std::malloc(std::max<std::size_t>(bytes, 1));
  if (data == nullptr)
  {
    throw std::bad_alloc();
  }
  ++allocations::objects;
  return data;
}

// The address sanitizer has its own, which would not call the one above.
void* operator new(std::size_t bytes, const std::nothrow_t& /*tag*/) noexcept
try
{
  return operator new(bytes);
}
catch (const std::bad_alloc&)
{
  return nullptr;
}

void operator delete(void* data) noexcept
{
  allocations::objects -= data != nullptr ? 1 : 0;
  __real_free(data);
}

void operator delete(void* data, std::size_t /*bytes*/) noexcept
{
  operator delete(data);
}

std::shared_ptr<void> allocations::FillDevice([[maybe_unused]] std::size_t spare)
{
  auto held = std::make_shared<std::vector<std::shared_ptr<void>>>();
#ifdef VOXELCUT_HAS_CUDA
  void* data = nullptr;
  __real_cudaMalloc(&data, spare);
  const std::shared_ptr<void> spared(data, __real_cudaFree);
  for (std::size_t bytes = std::size_t{ 1 } << 38; bytes >= 512; bytes /= 2)
  {
    while (__real_cudaMalloc(&data, bytes) == cudaSuccess)
    {
      held->emplace_back(data, __real_cudaFree);
    }
  }
  cudaGetLastError();
#endif
  return held;
}
