// Adding an object to a label map in a file.
#include "Bindings.h"
#include "Image.h"

#include "Core/LabelJudge.h"
#include "Formats/ScanWriter.h"
#include "Segmentation/Editor/Editor.h"

namespace voxelcut::python
{
namespace
{

void Load(Scan& file, bool isReplaced, editing::ObjectMap& map, const Progress& progress)
{
  const ScanLayout& layout = file.Layout();
  if (layout.timeSteps > 1)
  {
    throw InvalidInput("The label map has several time steps. Save one alone.");
  }
  const Block values = HostBlock(BytesToRead(layout, AllOf(layout.size)));
  file.Read(AllOf(layout.size), 0, { values.get() }, Threads(), progress);
  const Volume volume = { values.get(), layout.type, layout.size, layout.components };
  editing::Import(
    { volume, layout.geometry, layout.labels.count(0) != 0 ? layout.labels.at(0) : LabelTable() },
    map);
  if (!isReplaced || !layout.labels.empty())
  {
    return;
  }
  LabelJudge judge(volume.SampleCount());
  judge.Include(volume);
  if (!judge.IsLabelMap())
  {
    throw InvalidInput("What was given as the label map looks like a grey scan, so it is not "
                       "replaced. Give its segmentation, or another file for the result.");
  }
}

/// `mask` lies on the scan, and `former` is the label map so far, or None. Returns the label and
/// the voxels that it has got. With none, nothing is written.
std::tuple<int, std::uint64_t> AddObject(const Image& mask, Scan* former,
  std::optional<double> wanted, const std::optional<std::string>& name, const nb::bytes& path,
  const nb::bytes& stated, const nb::dict& given)
{
  std::tuple<int, std::uint64_t> added;
  Job(given).Run(
    [&, file = PathOf(path), provenance = ProvenanceOf(stated)](const Progress& progress)
    {
      editing::ObjectMap map(mask.volume, mask.geometry);
      former ? Load(*former, former->Uses(file), map, progress.Part(0, 0.3)) : void();
      const editing::ObjectLabel label = PutMask(map, wanted, name);
      added = { label, map.objects.at(label).voxels };
      if (std::get<1>(added) > 0)
      {
        const PaintedLabels painted = PaintLabels(map);
        WriteScan(file, { painted.values.get(), painted.type, mask.volume.size }, mask.geometry,
          provenance, progress.Part(0.3, 1), { { 0, map.Table() } });
      }
    });
  return added;
}

}

void BindObjects(nb::module_& module)
{
  module.def("add_object", AddObject, nb::arg(), nb::arg().none(), nb::arg().none(),
    nb::arg().none(), nb::arg(), nb::arg(), nb::arg());
}

}
