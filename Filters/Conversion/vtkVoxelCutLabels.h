// The names and colours of labels as field data, and a label map's surfaces as VTK's.
#ifndef vtkVoxelCutLabels_h
#define vtkVoxelCutLabels_h

#include "LabelSurfaces/LabelMesher.h"

#include <vtkSmartPointer.h>

class vtkFieldData;
class vtkPolyData;

namespace vtkVoxelCut
{

/// Adds LabelValues, LabelNames, LabelColors and LabelLayers, unless there are no labels.
/// LabelArray then says which array they describe.
void AddLabelTables(
  const std::map<int, voxelcut::LabelTable>& layers, const char* array, vtkFieldData* fields);

/// The way back. Colours, layers and the array's name may be missing.
std::map<int, voxelcut::LabelTable> LabelTablesOf(const char* array, vtkFieldData* fields);

/// Adds what an output needs to the settings, as for an isosurface.
void PrepareForOutput(voxelcut::LabelSettings& settings);

/// The shared walls, with the labels and their report as field data.
vtkSmartPointer<vtkPolyData> WallsOf(const voxelcut::LabelSurfaces& surfaces);

/// One label's own surface.
vtkSmartPointer<vtkPolyData> PartOf(const voxelcut::LabelSurfaces& surfaces, std::size_t number);

}

#endif
