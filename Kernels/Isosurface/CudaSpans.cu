#include "Core/CudaExecutor.cuh"
#include "Isosurface/Passes.h"

namespace voxelcut
{
namespace
{

// A block takes a stretch of one row of bricks, with a thread for each column of samples.
constexpr int Columns = 288;
constexpr int BricksPerStretch = 32;
static_assert(BricksPerStretch * BrickCells < Columns);

template <class T>
__global__ void __launch_bounds__(Columns)
  SpansKernel(const T* __restrict__ samples, BrickGrid grid, unsigned stretches, Span* spans)
{
  __shared__ T lows[Columns];
  __shared__ T highs[Columns];
  Int3 brick = grid.Brick(blockIdx.x / stretches * grid.x.bricks);
  brick.x = static_cast<int>(blockIdx.x % stretches) * BricksPerStretch;
  const int lastBrick = min(brick.x + BricksPerStretch, grid.x.bricks) - 1;
  const int firstColumn = grid.x.StoredSamples(brick.x).first;
  const int thread = static_cast<int>(threadIdx.x);
  if (firstColumn + thread <= grid.x.StoredSamples(lastBrick).last)
  {
    const Interval ys = grid.y.StoredSamples(brick.y);
    const Interval zs = grid.z.StoredSamples(brick.z);
    const T* column = samples + grid.Offset({ firstColumn + thread, ys.first, zs.first });
    T low = Ordered(*column);
    T high = low;
    for (int z = zs.first; z <= zs.last; ++z, column += grid.SliceStep())
    {
#pragma unroll
      for (int y = 0; y < BrickSamples; ++y)
      {
        // Repeating the last row keeps the loads unconditional, and so in flight together.
        const T sample = Ordered(column[min(y, ys.last - ys.first) * grid.RowStep()]);
        low = sample < low ? sample : low;
        high = sample > high ? sample : high;
      }
    }
    lows[thread] = low;
    highs[thread] = high;
  }
  __syncthreads();
  brick.x += thread;
  if (brick.x <= lastBrick)
  {
    spans[grid.Number(brick)] = SpanOfColumns(grid, brick, lows, highs, firstColumn);
  }
}

}

void MeasureSpans(
  CudaExecutor& executor, const BrickedVolume& volume, Span* spans, const Progress& progress)
{
  const BrickGrid& grid = volume.grid;
  const unsigned stretches = (grid.x.bricks + BricksPerStretch - 1) / BricksPerStretch;
  const std::size_t blocks = std::size_t{ stretches } * grid.y.bricks * grid.z.bricks;
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      using T = decltype(zero);
      executor.Launch(SpansKernel<T>, blocks, 1, Columns, static_cast<const T*>(volume.samples),
        grid, stretches, spans);
    });
  progress.Report();
}

}
