// The passes of a BoxEngine over the greys, which both back ends run alike, on its cut's executor.
#pragma once

#include "Segmentation/BoxEngine.h"
#include "Segmentation/Cut/TiledCut.h"

namespace voxelcut
{
inline namespace VOXELCUT_PER_COMPILER
{

/// On the host a worker has its counts to itself. A GPU's workers share them.
VOXELCUT_HD void CountOne(std::uint64_t& count)
{
#ifdef __CUDA_ARCH__
  AtomicAdd(count, 1);
#else
  ++count;
#endif
}

/// Whether a voxel of a mask has a neighbour on the other side.
VOXELCUT_HD bool IsOnBorder(const std::uint8_t* mask, const Index3& size, const Index3& voxel)
{
  const std::uint8_t* side = mask + OffsetIn(size, voxel);
  bool differs = false;
  std::ptrdiff_t step = 1;
  for (int axis = 0; axis < 3; step *= size[axis++])
  {
    differs |= side[voxel[axis] > 0 ? -step : 0] != *side;
    differs |= side[voxel[axis] + 1 < size[axis] ? step : 0] != *side;
  }
  return differs;
}

// Members that hold a VOXELCUT_LAMBDA are public because nvcc demands it.
template <class Executor>
class BoxPasses : public BoxEngine
{
public:
  /// The most voxels of a part.
  static constexpr int Width = Executor::Lanes == 1 ? 256 : 4;

  explicit BoxPasses(const ExecutionOptions& options)
    : cut_(options)
    , executor_(cut_.GetExecutor())
  {
  }

  MemoryPeaks Peaks() const override { return cut_.Peaks(); }

  Coded Encode(const Coding& coding, const Progress& progress) override
  {
    const typename Executor::Scope scope(executor_);
    Coded coded = { executor_.template Scratch<Code>(VoxelCount(coding.kept.Size())),
      Histogram(coding.coder.missing + 1U) };
    const Index3 size = coding.context.Size();
    const int planes = Coding::PlanesAtOnce(size);
    const int halo = coding.coder.blur[2] > 0 ? 1 : 0;
    // One size for all slabs, so that they share their buffers.
    const std::size_t most = VoxelCount({ size[0], size[1], std::min(planes + 2 * halo, size[2]) });
    const auto values = executor_.template Scratch<float>(most * coding.coder.Digits());
    for (int done = 0; done < size[2]; done += planes)
    {
      Region slab = coding.context;
      slab.first[2] += done;
      slab.last[2] = slab.first[2] + std::min(planes, size[2] - done) - 1;
      const Region read = Shared(Grown(slab, { 0, 0, halo }, coding.volume.size), coding.context);
      DispatchScalarType(coding.volume.type,
        [&](auto zero) { this->ReadSlab<decltype(zero)>(coding, read, most, values.Data()); });
      Accumulate(
        coded.surroundings, WriteSlab(coding, slab, read, values.Data(), coded.codes.Data()));
      progress.Report(done + slab.Size()[2], size[2]);
    }
    return coded;
  }

  std::vector<Code> CodesAt(const CodedBox& box, const Picks& picks) override
  {
    return Pick<Code>(picks, [=] VOXELCUT_LAMBDA(const Index3& voxel) { return *box.At(voxel); });
  }

  Histogram Count(const CodedBox& box, std::size_t codes, const Mask& mask, bool borders) override
  {
    const typename Executor::Scope scope(executor_);
    const auto lent = mask.empty() ? MaskOfCut(box.size) : executor_.Lent(mask.data(), mask.size());
    const std::uint8_t* sides = lent.Data();
    return CountParts(box.size, (borders ? 4 : 2) * codes,
      [=] VOXELCUT_LAMBDA(const RowPart& part, std::uint64_t* counts)
      {
        const Code* row = box.At(part.first);
        const std::uint8_t* side = sides + OffsetIn(box.size, part.first);
        for (int x = 0; x < part.count; ++x)
        {
          CountOne(counts[side[x] * codes + row[x]]);
        }
        Index3 voxel = part.first;
        for (int x = 0; borders && x < part.count; ++x, ++voxel[0])
        {
          IsOnBorder(sides, box.size, voxel) ? CountOne(counts[(2 + side[x]) * codes + row[x]])
                                             : void();
        }
      });
  }

  prior::Field Average(
    const CodedBox& box, const prior::Sampling& sampling, const std::vector<float>& greys) override
  {
    const typename Executor::Scope scope(executor_);
    std::vector<prior::Weighed> weighed(greys.size());
    std::transform(greys.begin(), greys.end(), weighed.begin(), prior::Weighed::Of);
    Loans loans(executor_);
    const prior::Averager averager = { box, loans(weighed), loans(sampling.Footprints()),
      loans(sampling.Shares()) };
    return Collect<float>(VoxelCount(prior::Samples), 4 * prior::Side,
      [=] VOXELCUT_LAMBDA(std::size_t i) { return averager.MeanOf(static_cast<int>(i)); });
  }

  template <class T, class ValueAt>
  std::vector<T> Pick(const Picks& picks, const ValueAt& valueAt)
  {
    const typename Executor::Scope scope(executor_);
    Loans loans(executor_);
    const Index3* rows = loans(picks.rows);
    const int* columns = loans(picks.columns);
    const std::size_t width = picks.columns.size();
    return Collect<T>(picks.rows.size() * width, 8192,
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const Index3& row = rows[i / width];
        return valueAt(Index3{ row[0] + columns[i % width], row[1], row[2] });
      });
  }

  Buffer<const std::uint8_t> MaskOfCut(const Index3& size)
  {
    const auto memory = executor_.template Scratch<std::uint8_t>(VoxelCount(size));
    std::uint8_t* mask = memory.Data();
    const SourceSide side = cut_.Side();
    const RowParts parts(size);
    executor_.ForEach(
      parts.Count(),
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const RowPart part = parts[i];
        side.WriteBytes(part.first, part.count, mask + OffsetIn(size, part.first));
      },
      128);
    return Buffer<const std::uint8_t>(memory.Share());
  }

  template <class T>
  void ReadSlab(const Coding& coding, const Region& read, std::size_t most, float* values)
  {
    const Coder coder = coding.coder;
    const Volume& volume = coding.volume;
    const Rows<T> samples = Reach(
      static_cast<const T*>(volume.data), volume.size, volume.stride, coder.channels, read, most);
    const Rows<std::uint8_t> blanks = Reach(volume.blanks, volume.size, 1, 1, read, most);
    const Place<T> from = samples.place;
    const Place<std::uint8_t> blanked = blanks.place;
    const RowParts parts(read.Size());
    executor_.ForEach(
      parts.Count(),
      [=] VOXELCUT_LAMBDA(std::size_t i)
      {
        const RowPart part = parts[i];
        const Index3& size = parts.size;
        for (int digit = 0; digit < coder.Digits(); ++digit)
        {
          coder.Read<Width>(from.RowOf(part), from.stride, blanked.RowOf(part), size[0], digit,
            part, values + OffsetIn(size, 0, 0, digit * size[2]) + OffsetIn(size, part.first));
        }
      },
      128);
  }

  /// Returns the counts of the slab's codes around the box.
  Histogram WriteSlab(
    const Coding& coding, const Region& slab, const Region& read, const float* values, Code* codes)
  {
    const Coder coder = coding.coder;
    const Index3 size = read.Size();
    const int halo = slab.first[2] - read.first[2];
    const Region box = Within(read, coding.box);
    const Region kept = Within(read, coding.kept);
    const Index3 keptSize = kept.Size();
    return CountParts(slab.Size(), coder.missing + 1U,
      [=] VOXELCUT_LAMBDA(RowPart part, std::uint64_t * counts)
      {
        part.first[2] += halo;
        Code made[Width];
        coder.Write<Width>(values, size, part, made);
        const std::array<int, 2> inBox = part.Within(box);
        for (int x = 0; x < inBox[0]; ++x)
        {
          CountOne(counts[made[x]]);
        }
        for (int x = inBox[1]; x < part.count; ++x)
        {
          CountOne(counts[made[x]]);
        }
        if (const std::array<int, 2> ends = part.Within(kept); ends[0] < ends[1])
        {
          const std::size_t at = OffsetIn(keptSize, part.first[0] + ends[0] - kept.first[0],
            part.first[1] - kept.first[1], part.first[2] - kept.first[2]);
          std::memcpy(codes + at, made + ends[0], (ends[1] - ends[0]) * sizeof(Code));
        }
      });
  }

  /// Calls visit(part, counts) for all of a block, and returns the sums of the counts.
  template <class Visit>
  Histogram CountParts(const Index3& size, std::size_t bins, const Visit& visit)
  {
    const RowParts parts(size);
    const std::size_t copies = std::clamp<std::size_t>(VoxelCount(size) / bins / 4, 1, 64);
    const auto memory = ScratchZeros<std::uint64_t>(executor_, copies * bins);
    std::uint64_t* counts = memory.Data();
    const std::size_t workers = Executor::Lanes == 1 ? copies : parts.Count();
    const std::size_t share = (parts.Count() + workers - 1) / workers;
    executor_.ForEach(
      workers,
      [=] VOXELCUT_LAMBDA(std::size_t worker)
      {
        for (std::size_t i = worker * share; i < (worker + 1) * share && i < parts.Count(); ++i)
        {
          visit(parts[i], counts + worker % copies * bins);
        }
      },
      1);
    return Collect<double>(bins, 2048,
      [=] VOXELCUT_LAMBDA(std::size_t bin)
      {
        std::uint64_t sum = 0;
        for (std::size_t copy = 0; copy < copies; ++copy)
        {
          sum += counts[copy * bins + bin];
        }
        return static_cast<double>(sum);
      });
  }

  /// What valueOf(i) gives for all i below `count`, in main memory.
  template <class T, class ValueOf>
  std::vector<T> Collect(std::size_t count, std::size_t grain, const ValueOf& valueOf)
  {
    const auto memory = executor_.template Scratch<T>(count);
    T* values = memory.Data();
    executor_.ForEach(
      count, [=] VOXELCUT_LAMBDA(std::size_t i) { values[i] = valueOf(i); }, grain);
    std::vector<T> collected(count);
    executor_.Read(values, count, collected.data());
    return collected;
  }

  /// The rows of a block, cut into parts.
  struct RowParts
  {
    Index3 size;
    std::size_t perRow;

    explicit RowParts(const Index3& block)
      : size(block)
      , perRow((block[0] - 1) / Width + 1)
    {
    }

    VOXELCUT_HD std::size_t Count() const { return perRow * size[1] * size[2]; }

    VOXELCUT_HD RowPart operator[](std::size_t i) const
    {
      const int x = static_cast<int>(i % perRow) * Width;
      const std::size_t row = i / perRow;
      return { { x, static_cast<int>(row % size[1]), static_cast<int>(row / size[1]) },
        size[0] - x < Width ? size[0] - x : Width };
    }
  };

  /// A region of an array, which may be null.
  template <class T>
  struct Place
  {
    const T* first;
    Index3 arraySize;
    std::ptrdiff_t stride;

    VOXELCUT_HD const T* RowOf(const RowPart& part) const
    {
      return first != nullptr
        ? first + OffsetIn(arraySize, 0, part.first[1], part.first[2]) * stride
        : nullptr;
    }
  };

protected:
  TiledCut<Executor> cut_;
  Executor& executor_;

private:
  template <class T>
  struct Rows
  {
    Place<T> place;
    Block copy;
  };

  /// A region of an array in main memory, where the passes can read its first `channels`. A copy
  /// has room for `most` voxels.
  template <class T>
  Rows<T> Reach(const T* array, const Index3& arraySize, int stride, int channels,
    const Region& region, std::size_t most)
  {
    const Place<T> given = { array != nullptr ? array + OffsetIn(arraySize, region.first) * stride
                                              : nullptr,
      arraySize, stride };
    if (array == nullptr || executor_.Device() == OnHost)
    {
      return { given, nullptr };
    }
    const Index3 size = region.Size();
    const std::size_t rowValues = std::size_t{ 1 } * size[0] * channels;
    const auto pack = [&](std::size_t begin, std::size_t end, void* target)
    {
      T* to = static_cast<T*>(target);
      for (std::size_t row = begin; row < end; ++row)
      {
        const T* from = given.RowOf(
          { { 0, static_cast<int>(row % size[1]), static_cast<int>(row / size[1]) }, size[0] });
        for (int x = 0, step = stride == channels ? size[0] : 1; x < size[0]; x += step)
        {
          to = std::copy_n(
            from + std::ptrdiff_t{ x } * stride, std::size_t{ 1 } * step * channels, to);
        }
      }
    };
    const Buffer<T> copy = executor_.template Scratch<T>(most * channels);
    executor_.Upload(
      copy.Data(), VoxelCount({ 1, size[1], size[2] }), rowValues * sizeof(T), pack, {});
    return { { copy.Data(), size, channels }, copy.Share() };
  }
};

}
}
