// One stream on one GPU, with its memory and its transfers. Launching is CudaExecutor's part.
#pragma once

#include "Core/BlockPool.h"
#include "Core/CudaDevice.h"
#include "Core/Execution.h"
#include "Core/Threads.h"

namespace voxelcut
{

/// The members shared with CpuExecutor are described there. Device memory is freed with the
/// context, or with the last block of it. Blocks are reused without waiting, which is safe because
/// all kernels use one stream.
class CudaContext
{
public:
  explicit CudaContext(const ExecutionOptions& options);
  ~CudaContext();
  CudaContext(const CudaContext&) = delete;
  CudaContext& operator=(const CudaContext&) = delete;

  struct Scope : CudaDevice::Scope
  {
    explicit Scope(const CudaContext& context)
      : CudaDevice::Scope(context.device_)
    {
    }
  };

  const Threads& HostThreads() const { return threads_; }
  int Device() const { return device_.Number(); }
  const CudaDevice& Primary() const { return device_; }
  cudaStream_t Stream() const { return stream_; }
  cudaStream_t DownloadStream() const { return downloads_; }

  std::shared_ptr<const void> Load(const Volume& volume, const Progress& progress);

  /// Goes through a ring of pinned buffers: a copy from pageable memory is 15 times slower.
  void Upload(void* target, std::size_t count, std::size_t itemBytes,
    const Threads::FillFunction& fill, const Progress& progress) const;

  void Upload(
    void* target, const void* values, std::size_t bytes, const Progress& progress = {}) const;

  template <class T>
  Buffer<const T> Lent(const T* values, std::size_t count)
  {
    if (values == nullptr)
    {
      return {};
    }
    const Buffer<T> copy = Scratch<T>(count);
    Upload(copy.Data(), values, count * sizeof(T));
    return Buffer<const T>(copy.Share());
  }

  /// The way back: has `drain` take items from pinned buffers, some at a time.
  void Download(const void* source, std::size_t count, std::size_t itemBytes,
    const Threads::FillFunction& drain) const;

  template <class T>
  Buffer<T> Resident(std::size_t count)
  {
    return Buffer<T>(Acquire(*volume_, count * sizeof(T)));
  }

  template <class T>
  Buffer<T> Scratch(std::size_t count)
  {
    return Buffer<T>(Acquire(*scratch_, count * sizeof(T)));
  }

  template <class T>
  Buffer<T> ScratchCopy(const T& value)
  {
    Buffer<T> copy = Scratch<T>(1);
    Copy(copy.Data(), &value, sizeof(T));
    return copy;
  }

  void TrimResident() { volume_->Trim(); }
  void TrimScratch() { scratch_->Trim(); }

  Block Result(std::size_t bytes) { return Acquire(*result_, bytes); }

  template <class T>
  T Read(const T* value) const
  {
    Copy(Mailbox<T>(), value, sizeof(T));
    return Collect<T>();
  }

  template <class T>
  void Read(const T* values, std::size_t count, T* host) const
  {
    Copy(host, values, count * sizeof(T));
    Wait();
  }

  void Wait() const;

  MemoryPeaks Peaks() const;

  /// Host memory for one value. A kernel that writes here spares the copy after it.
  template <class T>
  T* Mailbox() const
  {
    static_assert(sizeof(T) <= MailboxBytes);
    return reinterpret_cast<T*>(mailbox_.get());
  }

  /// Queues a copy in any direction.
  void Copy(void* to, const void* from, std::size_t bytes) const;

  void Fill(void* target, std::uint8_t byte, std::size_t bytes) const;

protected:
  template <class T>
  T Collect() const
  {
    Wait();
    return *Mailbox<T>();
  }

private:
  static constexpr std::size_t MailboxBytes = 8192;

  Block Acquire(BlockPool& pool, std::size_t bytes);

  CudaDevice device_;
  Threads threads_;
  cudaStream_t stream_ = nullptr;
  cudaStream_t downloads_ = nullptr;
  Block mailbox_;
  std::shared_ptr<BlockPool> volume_;
  std::shared_ptr<BlockPool> scratch_;
  std::shared_ptr<BlockPool> result_;
};

}
