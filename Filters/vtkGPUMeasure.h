/**
 * @class vtkGPUMeasure
 * @brief Measures the porosity of a specimen, and each of its pores, particles or labels.
 *
 * There are three outputs:
 *
 * 0. The input, with the array "Number", which has each voxel's row in the table or 0, and with the
 *    column that is chosen by ColorColumn. The figures are its field data.
 * 1. The smooth surface of the table's objects, with the same two arrays on its triangles.
 * 2. The table, the largest first. Its field data has the curves, such as the porosity by depth.
 *
 * @code
 * measure->SetInputConnection(scan->GetOutputPort());
 * measure->Update();
 * double porosity = measure->GetFigure("TotalPorosity");
 * @endcode
 *
 * @sa vtkVoxelCutSpecimenFilter for the threshold and the specimen, and vtkGPUThickness.
 */
#ifndef vtkGPUMeasure_h
#define vtkGPUMeasure_h

#include "vtkVoxelCutSpecimenFilter.h"

class vtkPolyData;
class vtkTable;

class VTKVOXELCUTFILTERS_EXPORT vtkGPUMeasure : public vtkVoxelCutSpecimenFilter
{
public:
  static vtkGPUMeasure* New();
  vtkTypeMacro(vtkGPUMeasure, vtkVoxelCutSpecimenFilter);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  enum Tables
  {
    TABLE_AUTOMATIC,
    TABLE_PORES,
    TABLE_PARTICLES,
    TABLE_LABELS
  };

  ///@{
  /// What the table lists. Automatic, the default, is the labels of a label map, and else the
  /// pores.
  vtkSetMacro(TableOf, int);
  vtkGetMacro(TableOf, int);
  ///@}

  ///@{
  /// Smaller objects get no row, but still count in the porosity. The default is 1.
  vtkSetMacro(MinimumVoxels, int);
  vtkGetMacro(MinimumVoxels, int);
  ///@}

  ///@{
  /// The name of an array that gives the mean greys, for a mask or a label map.
  vtkSetStringMacro(GreyArray);
  vtkGetStringMacro(GreyArray);
  ///@}

  enum ColorColumns
  {
    COLOR_EQUIVALENT_DIAMETER,
    COLOR_VOXELS,
    COLOR_VOLUME,
    COLOR_AREA,
    COLOR_SPHERICITY,
    COLOR_MAJOR_LENGTH,
    COLOR_MIDDLE_LENGTH,
    COLOR_MINOR_LENGTH,
    COLOR_MEAN_GREY,
    COLOR_TOUCHES_BORDER
  };

  ///@{
  /// The column that the volume and the surface carry. The default is the equivalent diameter.
  vtkSetMacro(ColorColumn, int);
  vtkGetMacro(ColorColumn, int);
  ///@}

  ///@{
  /// Find the mean thickness of the solid and of the pores, which takes the longest. On by default.
  vtkSetMacro(ComputeThickness, vtkTypeBool);
  vtkGetMacro(ComputeThickness, vtkTypeBool);
  vtkBooleanMacro(ComputeThickness, vtkTypeBool);
  ///@}

  ///@{
  /// Make the second output. On by default.
  vtkSetMacro(ComputeSurface, vtkTypeBool);
  vtkGetMacro(ComputeSurface, vtkTypeBool);
  vtkBooleanMacro(ComputeSurface, vtkTypeBool);
  ///@}

  vtkPolyData* GetSurfaceOutput();
  vtkTable* GetTableOutput();

  vtkGPUMeasure(const vtkGPUMeasure&) = delete;
  void operator=(const vtkGPUMeasure&) = delete;

protected:
  vtkGPUMeasure();
  ~vtkGPUMeasure() override;

private:
  int TableOf = TABLE_AUTOMATIC;
  int MinimumVoxels = 1;
  char* GreyArray = nullptr;
  int ColorColumn = COLOR_EQUIVALENT_DIAMETER;
  vtkTypeBool ComputeThickness = 1;
  vtkTypeBool ComputeSurface = 1;
};

#endif
