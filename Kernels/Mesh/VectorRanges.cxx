#include "Mesh/VectorRanges.h"

namespace voxelcut
{

HostVectorRanges::HostVectorRanges(Mesh& mesh)
{
  for (const Attribute attribute : VectorAttributes)
  {
    if (MeshArray& array = mesh[attribute]; array.host != nullptr)
    {
      finders_.emplace_back(
        std::piecewise_construct, std::tuple(&array), std::tuple(array.type, array.components));
    }
  }
}

void HostVectorRanges::Include(std::size_t firstPoint, std::size_t endPoint)
{
  for (auto& [array, finder] : finders_)
  {
    finder.Include(array->host + firstPoint * array->TupleBytes(), endPoint - firstPoint);
  }
}

void HostVectorRanges::Finish()
{
  for (auto& [array, finder] : finders_)
  {
    array->ranges = finder.Found();
  }
}

}
