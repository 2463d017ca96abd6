// Typed, uninitialised memory on the host or the device.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace voxelcut
{

/// Goes back to its pool when the last copy dies.
using Block = std::shared_ptr<std::byte>;

/// The parts of a result's block, each named by where it ends. The early one can travel to the host
/// while the late one is computed, and the host fills the rest.
struct ResultParts
{
  std::size_t early = 0;
  std::size_t padding = 0;
  std::size_t late = 0;
  std::size_t rest = 0;
};

template <class T>
class Buffer
{
public:
  Buffer() = default;
  explicit Buffer(Block block)
    : block_(std::move(block))
  {
  }

  T* Data() const { return reinterpret_cast<T*>(block_.get()); }
  Block Share() const { return block_; }

private:
  Block block_;
};

}
