#include "Mesh/Packing.h"

namespace voxelcut
{
namespace
{

/// Calls place(attribute, offset) for each array that has values, and returns the end of the last.
template <class Visit>
std::size_t Pack(const Mesh& mesh, int device, const Visit& place)
{
  std::size_t end = 0;
  const auto align = [&](std::size_t bytes) { end = (end + bytes - 1) / bytes * bytes; };
  for (const Attribute attribute : AllAttributes)
  {
    const MeshArray& array = mesh[attribute];
    const std::size_t valueBytes = SizeOf(device == OnHost ? array.type : array.deviceType);
    const std::size_t values = mesh.Tuples(attribute) * array.components;
    if (values > 0 && (device == OnHost || attribute != Attribute::Offsets))
    {
      align(valueBytes);
      place(attribute, end);
      end += values * valueBytes;
    }
    align(attribute == Attribute::Triangles ? sizeof(double) : 1);
  }
  return end;
}

}

std::size_t PackedBytes(const Mesh& mesh, int device)
{
  return Pack(mesh, device, [](Attribute, std::size_t) {});
}

void Place(Mesh& mesh, Block block, int device)
{
  const bool onHost = device == OnHost;
  const std::size_t bytes = Pack(mesh, device,
    [&](Attribute attribute, std::size_t offset)
    { (onHost ? mesh[attribute].host : mesh[attribute].device) = block.get() + offset; });
  (onHost ? mesh.hostStorage : mesh.deviceStorage) = std::move(block);
  mesh.device = onHost ? mesh.device : device;
  mesh.storageBytes = std::max(mesh.storageBytes, bytes);
}

}
