// Arrays that know their own ranges, so that neither VTK nor ParaView has to scan them.
//
// They are VTK's ordinary arrays in every other way, also by name. A filter notes what its passes
// found, and publishes its output last of all. What an array knows is dropped once it, or that
// output, is marked as modified.
#ifndef vtkVoxelCutDescription_h
#define vtkVoxelCutDescription_h

#include "Core/Buffer.h"
#include "Core/Ranges.h"

#include <vtkDataArray.h>
#include <vtkSmartPointer.h>

#include <optional>

class vtkDataSet;

namespace vtkVoxelCut
{

struct Description
{
  std::optional<voxelcut::Ranges> Ranges;
  /// The same values on a GPU, for as long as their filter keeps them.
  std::weak_ptr<std::byte> OnDevice = {};
  voxelcut::ScalarType DeviceType = {};
  int Device = voxelcut::OnHost;
};

/// Empty. Throws InvalidInput for a type that holds no numbers.
vtkSmartPointer<vtkDataArray> NewArray(int vtkType);

/// The same in a class that vtkCellArray takes.
vtkSmartPointer<vtkDataArray> NewIdArray(bool wide);

/// For an array from one of those two, before it is published.
void Describe(vtkDataArray* array, Description description);

/// Has the new arrays of a finished output answer from their descriptions, and gives a surface its
/// bounds. Ranges that no pass has found are found here.
void Publish(vtkDataSet* output, const voxelcut::Threads& threads);

/// Null unless the array is published and unchanged.
const Description* DescriptionOf(vtkDataArray* array);

}

#endif
