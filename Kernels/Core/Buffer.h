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

template <class T, class Executor>
Buffer<T> ScratchZeros(Executor& executor, std::size_t count)
{
  const Buffer<T> zeros = executor.template Scratch<T>(count);
  executor.Fill(zeros.Data(), 0, count * sizeof(T));
  return zeros;
}

/// Arrays of the host and working memory, which an executor's passes can use while this lasts.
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
    return Hold(executor_.Lent(values, count));
  }

  template <class Vector>
  const typename Vector::value_type* operator()(const Vector& values)
  {
    return (*this)(values.data(), values.size());
  }

  template <class T>
  T* Scratch(std::size_t count)
  {
    return Hold(executor_.template Scratch<T>(count));
  }

  void End() { held_.clear(); }

private:
  template <class T>
  T* Hold(const Buffer<T>& buffer)
  {
    held_.push_back(buffer.Share());
    return buffer.Data();
  }

  Executor& executor_;
  std::vector<Block> held_;
};

}
