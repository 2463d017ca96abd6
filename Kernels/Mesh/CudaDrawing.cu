#include "Core/CudaExecutor.cuh"
#include "Mesh/DrawingPasses.h"

#include <map>

// The two functions of cuda_gl_interop.h that are needed. That header wants OpenGL's, which a build
// of the kernels alone should not.
extern "C" cudaError_t cudaGLGetDevices(unsigned* count, int* devices, unsigned most, int list);
extern "C" cudaError_t cudaGraphicsGLRegisterBuffer(
  cudaGraphicsResource** resource, unsigned buffer, unsigned flags);

namespace voxelcut
{
namespace
{

constexpr int AllDevicesOfTheContext = 1;

class CudaSharedBuffers : public SharedBuffers
{
public:
  explicit CudaSharedBuffers(int device)
    : executor_({ Backend::Cuda, device })
  {
  }

  void Write(const std::vector<Transfer>& transfers) override
  {
    const CudaExecutor::Scope scope(executor_);
    std::vector<cudaGraphicsResource*> resources;
    resources.reserve(transfers.size());
    for (const Transfer& transfer : transfers)
    {
      resources.push_back(Registered(transfer.buffer));
    }
    {
      const Mapping mapping(resources, executor_.Stream());
      for (std::size_t i = 0; i < transfers.size(); ++i)
      {
        void* target = nullptr;
        std::size_t bytes = 0;
        CheckCuda(cudaGraphicsResourceGetMappedPointer(&target, &bytes, resources[i]), Action);
        const DrawnArray& array = transfers[i].array;
        WithDrawnWriter(
          array, target, [&](const auto& writer) { executor_.ForEach(array.tuples, writer); });
      }
    }
    executor_.Wait();
  }

  void Forget(unsigned buffer) override { registered_.erase(buffer); }

private:
  static constexpr const char* Action = "writing to OpenGL's buffers";

  struct Unregister
  {
    void operator()(cudaGraphicsResource* resource) const
    {
      device.IfAlive([=] { Tolerate(cudaGraphicsUnregisterResource(resource)); });
    }

    CudaDevice device;
  };

  /// All at once, because each mapping waits for OpenGL.
  class Mapping
  {
  public:
    Mapping(std::vector<cudaGraphicsResource*>& resources, cudaStream_t stream)
      : count_(static_cast<int>(resources.size()))
      , resources_(resources.data())
      , stream_(stream)
    {
      CheckCuda(cudaGraphicsMapResources(count_, resources_, stream_), Action);
    }
    ~Mapping() { Tolerate(cudaGraphicsUnmapResources(count_, resources_, stream_)); }
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;

  private:
    int count_;
    cudaGraphicsResource** resources_;
    cudaStream_t stream_;
  };

  /// Registering takes milliseconds, so it is kept for the next surface.
  cudaGraphicsResource* Registered(unsigned buffer)
  {
    auto& resource = registered_[buffer];
    if (!resource)
    {
      cudaGraphicsResource* fresh = nullptr;
      CheckCuda(cudaGraphicsGLRegisterBuffer(&fresh, buffer, cudaGraphicsRegisterFlagsWriteDiscard),
        Action);
      resource = { fresh, Unregister{ executor_.Primary() } };
    }
    return resource.get();
  }

  CudaExecutor executor_;
  std::map<unsigned, std::unique_ptr<cudaGraphicsResource, Unregister>> registered_;
};

}

std::unique_ptr<SharedBuffers> SharedBuffers::On(int device)
{
  const CudaDevice::Scope scope{ CudaDevice(device) };
  constexpr unsigned Most = 16;
  int devices[Most];
  unsigned count = 0;
  const cudaError_t status = cudaGLGetDevices(&count, devices, Most, AllDevicesOfTheContext);
  Tolerate(status);
  const bool drawsThere =
    status == cudaSuccess && std::count(devices, devices + std::min(count, Most), device) > 0;
  return drawsThere ? std::make_unique<CudaSharedBuffers>(device) : nullptr;
}

}
