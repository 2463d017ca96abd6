#include "Core/CpuExecutor.h"
#include "Isosurface/Passes.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Isosurface/CpuSpans.cxx"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace voxelcut::HWY_NAMESPACE
{
namespace hn = hwy::HWY_NAMESPACE;

template <class Tag, class T>
HWY_INLINE auto LoadOrdered(Tag tag, const T* samples)
{
  const auto values = hn::LoadU(tag, samples);
  if constexpr (std::is_floating_point_v<T>)
  {
    return hn::IfThenElse(hn::IsNaN(values), hn::Set(tag, static_cast<T>(-Infinity)), values);
  }
  else
  {
    return values;
  }
}

/// Widens the extremes of `width` columns by `rows` rows of samples.
template <class T>
void WidenColumns(const T* samples, int width, int rows, std::int64_t rowStep, T* lows, T* highs)
{
  const hn::ScalableTag<T> tag;
  const int lanes = static_cast<int>(hn::Lanes(tag));
  for (int x = 0; width >= lanes && x < width; x += lanes)
  {
    // The last vector overlaps the one before it, which does an extreme no harm.
    const int at = std::min(x, width - lanes);
    auto low = hn::LoadU(tag, lows + at);
    auto high = hn::LoadU(tag, highs + at);
    for (int row = 0; row < rows; ++row)
    {
      const auto values = LoadOrdered(tag, samples + row * rowStep + at);
      low = hn::Min(low, values);
      high = hn::Max(high, values);
    }
    hn::StoreU(low, tag, lows + at);
    hn::StoreU(high, tag, highs + at);
  }
  for (int x = 0; width < lanes && x < width; ++x)
  {
    for (int row = 0; row < rows; ++row)
    {
      lows[x] = std::min(lows[x], Ordered(samples[row * rowStep + x]));
      highs[x] = std::max(highs[x], Ordered(samples[row * rowStep + x]));
    }
  }
}

template <class T>
void MeasureTypedRows(
  const T* samples, const BrickGrid& grid, std::size_t begin, std::size_t end, Span* spans)
{
  using Limits = std::numeric_limits<T>;
  const T top = Limits::has_infinity ? Limits::infinity() : Limits::max();
  const T bottom = Limits::has_infinity ? static_cast<T>(-top) : Limits::lowest();
  const int firstColumn = grid.x.StoredSamples(0).first;
  const int width = grid.x.StoredSamples(grid.x.bricks - 1).last - firstColumn + 1;
  std::vector<T> lows;
  std::vector<T> highs;
  for (std::size_t row = begin; row < end; ++row)
  {
    Int3 brick = grid.Brick(static_cast<std::uint32_t>(row * grid.x.bricks));
    const Interval ys = grid.y.StoredSamples(brick.y);
    const Interval zs = grid.z.StoredSamples(brick.z);
    lows.assign(width, top);
    highs.assign(width, bottom);
    for (int z = zs.first; z <= zs.last; ++z)
    {
      WidenColumns(samples + grid.Offset({ firstColumn, ys.first, z }), width,
        ys.last - ys.first + 1, grid.RowStep(), lows.data(), highs.data());
    }
    for (; brick.x < grid.x.bricks; ++brick.x)
    {
      spans[grid.Number(brick)] =
        SpanOfColumns(grid, brick, lows.data(), highs.data(), firstColumn);
    }
  }
}

/// Measures whole rows of bricks, so that the samples are read in the order they are stored.
void MeasureRows(const BrickedVolume& volume, std::size_t begin, std::size_t end, Span* spans)
{
  DispatchScalarType(volume.type,
    [&](auto zero)
    {
      const auto* samples = static_cast<const decltype(zero)*>(volume.samples);
      MeasureTypedRows(samples, volume.grid, begin, end, spans);
    });
}

}
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace voxelcut
{

HWY_EXPORT(MeasureRows);

void MeasureSpans(
  CpuExecutor& executor, const BrickedVolume& volume, Span* spans, const Progress& progress)
{
  const auto bricksPerRow = static_cast<std::size_t>(volume.grid.x.bricks);
  executor.HostThreads().ForRanges(
    volume.grid.Count() / bricksPerRow, 1 + 128 / bricksPerRow,
    [&](std::size_t begin, std::size_t end) {
      HWY_DYNAMIC_DISPATCH(MeasureRows)(volume, begin, end, spans);
    },
    progress);
}

}
#endif
