#include "Mesh/DrawingPasses.h"

namespace voxelcut
{

std::size_t DrawnBytes(const DrawnArray& array)
{
  std::size_t words = 0;
  WithDrawnWriter(array, nullptr, [&](const auto& writer) { words = writer.WordsPerTuple(); });
  return 4 * words * array.tuples;
}

void WriteDrawn(const DrawnArray& array, void* target, const Threads& threads)
{
  WithDrawnWriter(
    array, target, [&](const auto& writer) { threads.ForEach(array.tuples, 32768, writer); });
}

#ifndef VOXELCUT_HAS_CUDA
std::unique_ptr<SharedBuffers> SharedBuffers::On(int /*device*/)
{
  return nullptr;
}
#endif

}
