// Typed, uninitialised memory on the host or the device.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>

namespace voxelcut
{

/// Goes back to its pool when the last copy dies.
using Block = std::shared_ptr<std::byte>;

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
