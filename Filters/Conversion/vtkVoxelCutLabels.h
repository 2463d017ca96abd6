// The names and colours of labels as field data, and a label map's surfaces as VTK's.
#ifndef vtkVoxelCutLabels_h
#define vtkVoxelCutLabels_h

#include "LabelSurfaces/LabelMesher.h"

#include <vtkSmartPointer.h>

class vtkDataObject;
class vtkFieldData;
class vtkPolyData;
class vtkStringArray;

namespace vtkVoxelCut
{

/// Adds LabelValues, LabelNames, LabelColors and LabelLayers, unless there are no labels.
/// LabelArray then says which array they describe.
void AddLabelTables(
  const std::map<int, voxelcut::LabelTable>& layers, const char* array, vtkFieldData* fields);

/// The way back. Colours, layers and the array's name may be missing.
std::map<int, voxelcut::LabelTable> LabelTablesOf(const char* array, vtkFieldData* fields);

/// Those that a coloured surface lists in its field data.
std::vector<voxelcut::Label> ListedLabels(vtkDataObject* surface);

/// For each of the first 256, its value, its name, and its red, green and blue.
void FillLegend(const std::vector<voxelcut::Label>& labels, vtkStringArray* legend);

/// The shared walls, with the labels and their report as field data.
vtkSmartPointer<vtkPolyData> WallsOf(const voxelcut::LabelSurfaces& surfaces);

/// One label's own surface.
vtkSmartPointer<vtkPolyData> PartOf(const voxelcut::LabelSurfaces& surfaces, std::size_t number);

}

#endif
