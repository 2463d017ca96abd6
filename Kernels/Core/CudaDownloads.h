// Copies to the host that run beside a context's kernels, while the host does work of its own.
#pragma once

#include "Core/CudaContext.h"

namespace voxelcut
{

using CudaEvent = std::unique_ptr<CUevent_st, cudaError_t (*)(cudaEvent_t)>;

/// Its destructor waits for the copies, so that their memory is not reused under them.
class CudaDownloads
{
public:
  /// Takes a block of pinned memory for the copies to land in.
  CudaDownloads(const CudaContext& context, std::size_t bytes);
  ~CudaDownloads();
  CudaDownloads(const CudaDownloads&) = delete;
  CudaDownloads& operator=(const CudaDownloads&) = delete;

  const Block& Host() const { return host_; }

  /// Later copies start once the kernels launched so far are done.
  void FollowKernels() const;

  void Copy(std::byte* to, const std::byte* from, std::size_t bytes) const;

  /// Rows that lie end to end on the device land `pitch` bytes apart.
  void CopyRows(std::byte* to, std::size_t pitch, const std::byte* from, std::size_t rowBytes,
    std::size_t rows) const;

  /// Stands for the copies so far.
  CudaEvent Mark() const;
  static void Await(const CudaEvent& mark);

  void Wait() const;

private:
  cudaStream_t kernels_;
  cudaStream_t copies_;
  CudaEvent computed_;
  Block host_;
};

}
