// Typed, uninitialised memory on the host or the device.
#pragma once

#include <cstddef>
#include <memory>
#include <utility>
#include <vector>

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

/// Arrays of the host, which an executor's passes can read for as long as this lasts.
template <class Executor>
class Loans
{
public:
  explicit Loans(Executor& executor)
    : executor_(executor)
  {
  }

  template <class T>
  const T* operator()(const T* values, std::size_t count)
  {
    const Buffer<const T> lent = executor_.Lent(values, count);
    held_.push_back(lent.Share());
    return lent.Data();
  }

  template <class Vector>
  const typename Vector::value_type* operator()(const Vector& values)
  {
    return (*this)(values.data(), values.size());
  }

  void End() { held_.clear(); }

private:
  Executor& executor_;
  std::vector<Block> held_;
};

}
