// A GPU's primary context, which VoxelCut shares with the program around it.
#pragma once

#include "Core/Buffer.h"

#include <cuda_runtime_api.h>

namespace voxelcut
{

/// Throws OutOfMemory or DeviceError unless `status` is a success.
void CheckCuda(cudaError_t status, const char* action);

/// Keeps a failure that was handled from being blamed on the next launch.
void Tolerate(cudaError_t status);

/// A GPU until its next reset. The host program's cudaDeviceReset frees all that was made there,
/// and the same addresses may then be given to somebody else.
class CudaDevice
{
public:
  CudaDevice() = default;
  /// Starts the context if it is not up.
  explicit CudaDevice(int number);

  /// The one in use on this thread. Only within a Scope.
  static CudaDevice Current();

  int Number() const { return number_; }

  /// Makes the device current, and afterwards gives the thread the context that it had, or none.
  /// Asking the runtime for its former device instead would start a context on GPU 0.
  class Scope
  {
  public:
    /// Throws DeviceWasReset.
    explicit Scope(const CudaDevice& device);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

  private:
    void* former_;
  };

  /// For destructors: calls `release` on the device, unless a reset has done its work already.
  template <class Release>
  void IfAlive(const Release& release) const noexcept
  {
    void* former = CurrentContext();
    if (Enter())
    {
      release();
    }
    Restore(former);
  }

  /// Host memory that kernels can write to. Only within a Scope.
  Block AcquireMailbox(std::size_t bytes) const;

private:
  static void* CurrentContext();
  static void Restore(void* context);
  bool Enter() const;

  int number_ = 0;
  unsigned long long contextId_ = 0;
};

}
