#include "Denoise/Blanking.h"

namespace voxelcut
{
namespace
{

template <class T>
void MendRow(const MedianJob& job, int y, int z)
{
  const Volume& volume = job.volume;
  const auto clamped = [&](int index, int axis)
  { return std::clamp(index, 0, volume.size[axis] - 1); };
  std::vector<std::size_t> rows;
  std::vector<std::uint8_t> columnBlanks(volume.size[0]);
  ForVoxels(
    { { 0, y - job.reach[1], z - job.reach[2] }, { 0, y + job.reach[1], z + job.reach[2] } },
    [&](const Index3& row)
    {
      rows.push_back(OffsetIn(volume.size, 0, clamped(row[1], 1), clamped(row[2], 2)));
      std::transform(columnBlanks.begin(), columnBlanks.end(), volume.blanks + rows.back(),
        columnBlanks.begin(), [](auto a, auto b) { return a | (b & BlankedSample); });
    });

  const auto sample = [&](std::size_t i)
  { return static_cast<const T*>(volume.data)[i * volume.stride]; };
  std::vector<typename Keys<T>::Key> keys;
  for (int x = job.region.first[0]; x <= job.region.last[0]; ++x)
  {
    T& median = static_cast<T*>(job.output)[job.outputStride *
      OffsetIn(job.region.Size(), Within(job.region, Index3{ x, y, z }))];
    if (const std::size_t own = OffsetIn(volume.size, x, y, z); volume.IsBlanked(own))
    {
      median = sample(own);
      continue;
    }
    const std::uint8_t* blanks = columnBlanks.data();
    if (std::all_of(blanks + clamped(x - job.reach[0], 0),
          blanks + clamped(x + job.reach[0], 0) + 1, [](std::uint8_t blank) { return blank == 0; }))
    {
      continue;
    }
    keys.clear();
    for (const std::size_t row : rows)
    {
      for (int column = x - job.reach[0]; column <= x + job.reach[0]; ++column)
      {
        if (const std::size_t i = row + clamped(column, 0); !volume.IsBlanked(i))
        {
          keys.push_back(Keys<T>::FromSample(sample(i)));
        }
      }
    }
    const auto middle = keys.begin() + keys.size() / 2;
    std::nth_element(keys.begin(), middle, keys.end());
    median = Keys<T>::ToSample(*middle);
  }
}

}

void MendAroundBlanks(const MedianJob& job, const Threads& threads)
{
  const auto mendRow =
    DispatchScalarType(job.volume.type, [](auto zero) { return &MendRow<decltype(zero)>; });
  ForRows(threads, job.region.Size(),
    [&](int y, int z) { mendRow(job, job.region.first[1] + y, job.region.first[2] + z); });
}

}
