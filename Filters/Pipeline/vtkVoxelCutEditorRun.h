// What vtkGPUSegmentation keeps between updates. An edit can be carried out on the last update's
// scan at once, so that a view need not wait for the pipeline and for the surfaces.
#ifndef vtkVoxelCutEditorRun_h
#define vtkVoxelCutEditorRun_h

#include "Pipeline/vtkVoxelCutFetcher.h"
#include "Pipeline/vtkVoxelCutPiece.h"

#include "Segmentation/Editor/Editor.h"

class vtkGPUSegmentation;

namespace vtkVoxelCut
{

class EditorRun
{
public:
  explicit EditorRun(vtkGPUSegmentation* filter)
    : Filter(filter)
  {
  }

  void Start(const voxelcut::ExecutionOptions& options);

  /// `labelMap` is the second input, or null. Throws on all ranks or on none.
  void Edit(const SplitImage& image, vtkInformation* labelMap, const Piece& piece,
    const voxelcut::Progress& progress);

  /// Carries out the edits since the last update. It is null on a rank that holds no scan, and
  /// after a failure.
  const voxelcut::editing::ObjectMap* CatchUp();

  /// As vtkGPUSegmentation describes them, but the first is not yet text.
  std::string Snapshot();
  std::string Table();

  std::string Stored;
  std::string Edits;
  voxelcut::ExecutionReport Report;
  std::vector<voxelcut::Label> Labels; ///< Of the surfaces.

private:
  /// A volume that stays valid while its source makes a new one.
  struct HeldInput : ImageInput
  {
    Fetcher Gatherer;
    vtkSmartPointer<vtkDataArray> Array;
  };

  std::optional<voxelcut::editing::GivenLabels> FetchLabelMap(
    const SplitImage& image, vtkInformation* info, const Piece& piece);
  vtkSmartPointer<vtkDataObject> MakeSurfaces(const voxelcut::Progress& progress);

  vtkGPUSegmentation* Filter;
  voxelcut::Editor Editor;
  HeldInput Scan, LabelMap;
  int Images = 0;
  bool HasScan = false;
  std::string Failure;
  voxelcut::Block SurfaceOnDevice;
};

}

#endif
