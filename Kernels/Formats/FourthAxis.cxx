#include "Formats/FourthAxis.h"

#include "Core/HostMemory.h"

#include <cmath>

namespace voxelcut
{
namespace
{

class Recast : public Scan
{
public:
  explicit Recast(std::unique_ptr<Scan> inner)
    : inner_(std::move(inner))
  {
    layout_ = inner_->Layout();
  }

  std::string Warning() const override { return inner_->Warning(); }
  bool Uses(const std::string& path) const override { return inner_->Uses(path); }

protected:
  /// Of the region's part of the stored slice `z`.
  Block ReadStored(Region region, int z, int time, const Threads& threads) const
  {
    region.first[2] = region.last[2] = z;
    Block values = HostBlock(VoxelCount(region.Size()) * inner_->Layout().VoxelBytes());
    inner_->Read(region, time, { values.get() }, threads, {});
    return values;
  }

  /// Writes slice `z` of the region from one component of such a part, or from all with -1.
  void Deliver(const Block& stored, int component, const Region& region, int z,
    const Destination& destination, const Progress& progress) const
  {
    const Index3 size = region.Size();
    const std::size_t count = VoxelCount({ size[0], size[1], 1 });
    std::byte* target = static_cast<std::byte*>(destination.values) +
      (z - region.first[2]) * count * layout_.VoxelBytes();
    if (component < 0)
    {
      std::memcpy(target, stored.get(), count * layout_.VoxelBytes());
    }
    else
    {
      PackSamples({ stored.get() + component * SizeOf(layout_.type), layout_.type,
                    { size[0], size[1], 1 }, inner_->Layout().components },
        0, count, target);
    }
    destination.Report(target, count);
    progress.Report(z - region.first[2] + 1, size[2]);
  }

  std::unique_ptr<Scan> inner_;
};

class ComponentsAsTimes : public Recast
{
public:
  explicit ComponentsAsTimes(std::unique_ptr<Scan> inner)
    : Recast(std::move(inner))
  {
    std::swap(layout_.components, layout_.timeSteps);
  }

  void Read(const Region& region, int time, const Destination& destination, const Threads& threads,
    const Progress& progress) override
  {
    for (int z = region.first[2]; z <= region.last[2]; ++z)
    {
      Deliver(ReadStored(region, z, 0, threads), time, region, z, destination, progress);
    }
  }
};

class FourthAxisAsSlices : public Recast
{
public:
  explicit FourthAxisAsSlices(std::unique_ptr<Scan> inner)
    : Recast(std::move(inner))
    , fromTimes_(layout_.timeSteps > 1)
  {
    std::swap(layout_.size[2], fromTimes_ ? layout_.timeSteps : layout_.components);
  }

  void Read(const Region& region, int /*time*/, const Destination& destination,
    const Threads& threads, const Progress& progress) override
  {
    Block stored;
    for (int z = region.first[2]; z <= region.last[2]; ++z)
    {
      stored = fromTimes_ || !stored ? ReadStored(region, 0, fromTimes_ ? z : 0, threads) : stored;
      Deliver(stored, fromTimes_ ? -1 : z, region, z, destination, progress);
    }
  }

private:
  bool fromTimes_;
};

bool LieAlike(const ScanLayout& a, const ScanLayout& b)
{
  const WorldMap one = MakeWorldMap(a.geometry);
  const WorldMap other = MakeWorldMap(b.geometry);
  for (int corner = 0; corner < 4; ++corner)
  {
    const auto end = [&](int axis) { return corner == axis ? 1.0 * a.size[axis] : 0.0; };
    const Vector3 index = { end(0), end(1), end(2) };
    const Vector3 offset = other.SampleIndex(one.Position(index)) - index;
    if (Dot(offset, offset) > 1e-4)
    {
      return false;
    }
  }
  return true;
}

class FilesAsTimes : public Recast
{
public:
  FilesAsTimes(std::unique_ptr<Scan> first, std::vector<std::string> paths, ScanOptions options)
    : Recast(std::move(first))
    , paths_(std::move(paths))
    , options_(std::move(options))
  {
    options_.offered = nullptr;
    Check(*inner_, paths_[0]);
    layout_.timeSteps = static_cast<int>(paths_.size());
    layout_.timeInterval = 1;
  }

  void Read(const Region& region, int time, const Destination& destination, const Threads& threads,
    const Progress& progress) override
  {
    if (time != time_)
    {
      std::unique_ptr<Scan> next = OpenScan(paths_[time], options_);
      Check(*next, paths_[time]);
      inner_ = std::move(next);
      time_ = time;
    }
    inner_->Read(region, 0, destination, threads, progress);
  }

  bool Uses(const std::string& path) const override
  {
    return std::any_of(paths_.begin(), paths_.end(),
      [&](const std::string& own) { return OpenScan(own, options_)->Uses(path); });
  }

private:
  void Check(const Scan& scan, const std::string& path) const
  {
    const ScanLayout& own = scan.Layout();
    const char* fault = own.timeSteps > 1 ? "has time steps of its own"
      : own.size != layout_.size          ? "has another size than the first"
      : own.type != layout_.type || own.components != layout_.components
      ? "has another type of sample than the first"
      : !LieAlike(own, layout_) ? "lies in another place than the first"
                                : nullptr;
    if (fault != nullptr)
    {
      throw FileError(Message("Files that are opened together are time steps, but \"", path, "\" ",
        fault, ". Open it alone."));
    }
  }

  std::vector<std::string> paths_;
  ScanOptions options_;
  int time_ = 0; // That of inner_.
};

}

std::unique_ptr<Scan> WithComponentsAsTimes(std::unique_ptr<Scan> scan)
{
  return std::make_unique<ComponentsAsTimes>(std::move(scan));
}

std::unique_ptr<Scan> WithFourthAxisAsSlices(std::unique_ptr<Scan> scan)
{
  return scan->Layout().size[2] > 1 ? std::move(scan)
                                    : std::make_unique<FourthAxisAsSlices>(std::move(scan));
}

std::unique_ptr<Scan> WithFilesAsTimes(
  std::unique_ptr<Scan> first, std::vector<std::string> paths, const ScanOptions& options)
{
  return std::make_unique<FilesAsTimes>(std::move(first), std::move(paths), options);
}

}
