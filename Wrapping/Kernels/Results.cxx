#include "Results.h"

#include "Core/Arrays.h"
#include "Mesh/MeshSurvey.h"

namespace voxelcut::python
{

Block MovedHome(const Block& block, std::size_t bytes, int place, int home)
{
  return place == home ? block : Transferred(block.get(), bytes, place, home);
}

void MoveHome(Mesh& mesh, int home)
{
  if (mesh.device != OnHost || home == OnHost)
  {
    return;
  }
  mesh.deviceStorage = Transferred(mesh.hostStorage.get(), mesh.storageBytes, OnHost, home);
  mesh.device = home;
  for (const Attribute attribute : AllAttributes)
  {
    MeshArray& array = mesh[attribute];
    array.device =
      mesh.deviceStorage.get() + (mesh.Has(attribute) ? array.host - mesh.hostStorage.get() : 0);
  }
  mesh.hostStorage.reset();
}

nb::object Export(const Block& storage, void* data, const std::vector<std::size_t>& shape,
  nb::dlpack::dtype type, int device)
{
  const nb::capsule owner(
    new Block(storage), [](void* block) noexcept { delete static_cast<Block*>(block); });
  return nb::cast(nb::ndarray<nb::array_api>(data, shape.size(), shape.data(), owner, nullptr, type,
    device == OnHost ? nb::device::cpu::value : nb::device::cuda::value, std::max(device, 0)));
}

nb::object ExportVolume(
  const Block& storage, const Index3& size, int components, nb::dlpack::dtype type, int device)
{
  std::vector<std::size_t> shape(size.rbegin(), size.rend());
  shape.resize(components == 1 ? 3 : 4, components);
  return Export(storage, storage.get(), shape, type, device);
}

nb::object ExportRanges(const Ranges& ranges)
{
  std::vector<Extremes> all = ranges.components;
  all.push_back(ranges.squaredLength);
  nb::list rows;
  for (const auto& [any, finite] : all)
  {
    rows.append(nb::make_tuple(any.low, any.high, finite.low, finite.high));
  }
  return std::move(rows);
}

nb::dict ExportMesh(const Mesh& mesh)
{
  const bool onHost = mesh.hostStorage || mesh.device == OnHost;
  nb::dict arrays;
  for (const auto& [attribute, name] : NamedAttributes)
  {
    if (const MeshArray& array = mesh[attribute]; mesh.Has(attribute))
    {
      arrays[name] = nb::make_tuple(
        Export(onHost ? mesh.hostStorage : mesh.deviceStorage, onHost ? array.host : array.device,
          { mesh.Tuples(attribute), static_cast<std::size_t>(array.components) },
          DtypeOf(array.type), onHost ? OnHost : mesh.device),
        array.ranges ? ExportRanges(*array.ranges) : nb::none());
    }
  }
  return arrays;
}

Block MeasuredRatios(const Mesh& mesh)
{
  Block ratios = AllocateOn(OnHost, sizeof(float) * mesh.counts.triangles);
  MeasureRatios(mesh, reinterpret_cast<float*>(ratios.get()), Threads());
  return ratios;
}

void AddRatios(const Block& ratios, const Mesh& mesh, nb::dict& arrays)
{
  arrays["RadiiRatio"] = nb::make_tuple(
    Export(ratios, ratios.get(), { mesh.counts.triangles, 1 }, nb::dtype<float>()), nb::none());
}

void AddFigures(const std::optional<SimplifyFigures>& figures, const Job& job, nb::dict& result)
{
  if (figures)
  {
    result["input_triangles"] = figures->inputTriangles;
    result["distance"] = figures->distance;
    nb::cast<nb::list>(result["warnings"]).extend(job.Worded(std::vector{ figures->warning }));
  }
}

nb::list ExportColumns(const std::vector<ReportColumn>& table)
{
  nb::list columns;
  for (const auto& [name, key, kind, components, values] : table)
  {
    columns.append(nb::make_tuple(name, key, static_cast<int>(kind), components, values));
  }
  return columns;
}

}
