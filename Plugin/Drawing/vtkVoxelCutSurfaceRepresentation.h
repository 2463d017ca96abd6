/**
 * @class vtkVoxelCutSurfaceRepresentation
 * @brief Draws our surfaces without preparing them first, from the GPU where they still are.
 *
 * It is ParaView's representation of surfaces with a second mapper. Before each frame it decides
 * which of the two draws. ParaView's own gets all that ours does not do: selection, textures, ray
 * tracing, composite data, and a surface that has come from another process.
 *
 * ParaView takes a surface through a geometry filter, wraps it, and has the view deliver it. Our
 * surfaces need no geometry filter. Where one process does everything, a surface that is quick to
 * draw also skips the other two steps, until ParaView's mapper is needed.
 */
#ifndef vtkVoxelCutSurfaceRepresentation_h
#define vtkVoxelCutSurfaceRepresentation_h

#include "vtkGeometryRepresentationWithFaces.h"
#include "vtkNew.h"
#include "vtkPolyData.h"
#include "vtkSmartPointer.h"
#include "vtkVoxelCutDrawingModule.h"

class vtkPVRenderView;
class vtkVoxelCutSurfaceMapper;

class VTKVOXELCUTDRAWING_EXPORT vtkVoxelCutSurfaceRepresentation
  : public vtkGeometryRepresentationWithFaces
{
public:
  static vtkVoxelCutSurfaceRepresentation* New();
  vtkTypeMacro(vtkVoxelCutSurfaceRepresentation, vtkGeometryRepresentationWithFaces);

  int ProcessViewRequest(
    vtkInformationRequestKey* request, vtkInformation* inInfo, vtkInformation* outInfo) override;

  vtkDataObject* GetRenderedDataObject(int port) override;

  /// Where the last frame's triangles came from: "GPU", "Host" for main memory, or "ParaView".
  const char* GetDrawnFrom();

  vtkVoxelCutSurfaceRepresentation(const vtkVoxelCutSurfaceRepresentation&) = delete;
  void operator=(const vtkVoxelCutSurfaceRepresentation&) = delete;

protected:
  vtkVoxelCutSurfaceRepresentation();
  ~vtkVoxelCutSurfaceRepresentation() override;

  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  bool AddToView(vtkView* view) override;
  bool RemoveFromView(vtkView* view) override;

private:
  enum class Route
  {
    Filtered,  ///< All of ParaView's steps.
    Delivered, ///< All but the geometry filter.
    Direct     ///< None.
  };

  bool IsQuickToDraw();
  bool ViewNeedsSurface();
  void UpdateView(vtkInformation* inInfo, vtkInformation* outInfo);
  void Wrap();
  /// Takes the steps that the direct route has left out.
  void CatchUp();

  bool NeedsParaView(vtkPolyData* surface);
  void ChooseMapper(vtkPolyData* surface);
  void UseOwnMapper(vtkPolyData* surface);
  void HandOver();
  void BeforeRenderPass(vtkObject* renderer, unsigned long event, void* data);
  vtkPVRenderView* GetRenderView() const;

  Route Taken = Route::Filtered;
  // The input, unless it is filtered.
  vtkSmartPointer<vtkPolyData> Surface = vtkSmartPointer<vtkPolyData>::New();
  vtkNew<vtkVoxelCutSurfaceMapper> OwnMapper;
  bool OwnMapperDraws = false;
  vtkMTimeType DrawnByParaView = 0; // The time of the data in its mapper's buffers, or 0.
  unsigned long PassObserver = 0;
};

#endif
