/**
 * @class vtkGPUSegmentation
 * @brief Segments several objects of one scan, with GrabCut and with exact tools.
 *
 * The result follows from the stored objects and from a list of edits in JSON, which the manual's
 * page on the editor describes. Objects never overlap, and a locked one keeps its voxels. An edit
 * that is added costs only itself. A label map at the second input is where the objects start.
 *
 * The first output is the input with the array "Labels", and with the objects' names and colours as
 * field data. The second has the surfaces of the visible objects, as vtkGPULabelSurfaces makes
 * them.
 *
 * @code
 * organs->SetInputConnection(scan->GetOutputPort());
 * organs->AddEdit(R"({"tool": "object", "label": 1, "name": "Kidney"})");
 * organs->AddEdit(R"({"tool": "box", "label": 1, "extent": [14, 50, 24, 66, 5, 42]})");
 * organs->Update();
 * @endcode
 *
 * @sa vtkVoxelCutExecution.h for Backend, Devices, MemoryLimit and the report of the last update.
 */
#ifndef vtkGPUSegmentation_h
#define vtkGPUSegmentation_h

#include "vtkImageAlgorithm.h"
#include "vtkNew.h"
#include "vtkVoxelCutExecution.h"
#include "vtkVoxelCutFiltersModule.h"

#include <memory>
#include <string>

class vtkPolyData;
class vtkStringArray;

namespace vtkVoxelCut
{
class EditorRun;
}

class VTKVOXELCUTFILTERS_EXPORT vtkGPUSegmentation : public vtkImageAlgorithm
{
public:
  static vtkGPUSegmentation* New();
  vtkTypeMacro(vtkGPUSegmentation, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;
  vtkMTimeType GetMTime() override;
  vtkTypeBool ProcessRequest(
    vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

  vtkVoxelCutExecutionMacro();

  ///@{
  /// JSON objects, one after another. AddEdit appends one.
  void SetEdits(const char* edits);
  const char* GetEdits() const;
  void AddEdit(const char* edit);
  ///@}

  ///@{
  /// What the edits start from, as GetSnapshot gave it. It takes the place of the second input.
  void SetObjects(const char* objects);
  const char* GetObjects() const;
  ///@}

  /// The objects with their voxels, compressed, as text. With that as Objects and no edits, every
  /// later VoxelCut gives the same label map. It is empty unless the last update had one image.
  const char* GetSnapshot();

  /// A JSON object. Its "objects" has a row for each, its "note" says if the last edit found
  /// nothing, and its "error" why an edit failed. Like the snapshot, it heeds edits since the last
  /// update.
  const char* GetTable();

  ///@{
  /// The strength of the surfaces' smoothing, from 0 to 10. The default is 1.
  vtkSetMacro(Smoothing, double);
  vtkGetMacro(Smoothing, double);
  ///@}

  ///@{
  /// Make the second output. On by default.
  vtkSetMacro(ComputeSurface, vtkTypeBool);
  vtkGetMacro(ComputeSurface, vtkTypeBool);
  vtkBooleanMacro(ComputeSurface, vtkTypeBool);
  ///@}

  ///@{
  /// The component to work on. The default is 0.
  vtkSetMacro(ArrayComponent, int);
  vtkGetMacro(ArrayComponent, int);
  ///@}

  vtkPolyData* GetSurfaceOutput();

  /// As that of vtkGPULabelSurfaces.
  vtkStringArray* GetLegend();

#ifndef __VTK_WRAP__
  vtkVoxelCut::EditorRun& GetRun()
  {
    return *this->Run;
  }
#endif

  vtkGPUSegmentation(const vtkGPUSegmentation&) = delete;
  void operator=(const vtkGPUSegmentation&) = delete;

protected:
  vtkGPUSegmentation();
  ~vtkGPUSegmentation() override;

  int FillInputPortInformation(int port, vtkInformation* info) override;
  int FillOutputPortInformation(int port, vtkInformation* info) override;
  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestUpdateExtent(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  void NoteEdit();

  std::unique_ptr<vtkVoxelCut::EditorRun> Run;
  vtkTimeStamp EditTime; ///< Apart from the filter's own, which says that samples may have changed.
  std::string Objects;
  std::string Answer;
  vtkNew<vtkStringArray> Legend;
  double Smoothing = 1;
  vtkTypeBool ComputeSurface = 1;
  int ArrayComponent = 0;
  vtkVoxelCutExecution Execution;
};

#endif
