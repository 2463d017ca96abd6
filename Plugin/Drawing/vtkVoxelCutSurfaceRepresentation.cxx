#include "vtkVoxelCutSurfaceRepresentation.h"

#include "vtkVoxelCutSurfaceMapper.h"

#include <vtkCommand.h>
#include <vtkCompositeDataSet.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkMultiProcessController.h>
#include <vtkObjectFactory.h>
#include <vtkOpenGLVertexBufferObject.h>
#include <vtkPVGeometryFilter.h>
#include <vtkPVLODActor.h>
#include <vtkPVRenderView.h>
#include <vtkPVVersion.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkProcessModule.h>
#include <vtkProperty.h>
#include <vtkRenderWindow.h>
#include <vtkRenderer.h>
#include <vtkSelection.h>

#include <utility>

namespace
{

/// ParaView wraps a lone surface in a composite data set, and marks that as its own wrapping.
vtkPolyData* LoneSurfaceIn(vtkDataObject* wrapping)
{
  if (!wrapping || !wrapping->GetFieldData()->HasArray("vtkGeometryRepresentationMultiBlockMaker"))
  {
    return nullptr;
  }
  const auto blocks = vtkCompositeDataSet::GetDataSets<vtkPolyData>(wrapping);
  return blocks.size() == 1 && vtkVoxelCutSurfaceMapper::CanDraw(blocks[0]) ? blocks[0] : nullptr;
}

bool HasSeveralRanks()
{
  return vtkMultiProcessController::GetGlobalController()->GetNumberOfProcesses() > 1;
}

/// Otherwise the filter would only number the points and cells, as a mapper does by itself.
bool NeedsFilter(vtkPolyData* surface, vtkPVGeometryFilter* filter)
{
  // Under MPI, the ranks talk to each other in it, and mark their pieces.
  const bool needs = !vtkVoxelCutSurfaceMapper::CanDraw(surface) ||
    filter->GetGenerateCellNormals() || HasSeveralRanks();
#if PARAVIEW_VERSION_NUMBER >= PARAVIEW_VERSION_CHECK(5, 13, 0)
  return needs || (filter->GetGeneratePointNormals() && !surface->GetPointData()->GetNormals());
#else
  return needs;
#endif
}

/// Whether the display's choice of normals and the like, which the wrapping makes, is the data's.
bool WrappingChangesNothing(vtkPolyData* surface, vtkAlgorithm* wrapper)
{
  int choice = 0;
  for (const int role : { vtkDataSetAttributes::NORMALS, vtkDataSetAttributes::TCOORDS,
         vtkDataSetAttributes::TANGENTS })
  {
    const char* name =
      wrapper->GetInputArrayInformation(choice++)->Get(vtkDataObject::FIELD_NAME());
    if (name && *name &&
      surface->GetPointData()->GetArray(name) != surface->GetPointData()->GetAttribute(role))
    {
      return false;
    }
  }
  return true;
}

}

vtkStandardNewMacro(vtkVoxelCutSurfaceRepresentation);

vtkVoxelCutSurfaceRepresentation::vtkVoxelCutSurfaceRepresentation() = default;
vtkVoxelCutSurfaceRepresentation::~vtkVoxelCutSurfaceRepresentation() = default;

vtkPVRenderView* vtkVoxelCutSurfaceRepresentation::GetRenderView() const
{
  return vtkPVRenderView::SafeDownCast(this->GetView());
}

bool vtkVoxelCutSurfaceRepresentation::AddToView(vtkView* view)
{
  if (auto* renderView = vtkPVRenderView::SafeDownCast(view))
  {
    this->PassObserver = renderView->GetRenderer()->AddObserver(
      vtkCommand::StartEvent, this, &vtkVoxelCutSurfaceRepresentation::BeforeRenderPass);
  }
  return this->Superclass::AddToView(view);
}

bool vtkVoxelCutSurfaceRepresentation::RemoveFromView(vtkView* view)
{
  if (auto* renderView = vtkPVRenderView::SafeDownCast(view))
  {
    renderView->GetRenderer()->RemoveObserver(this->PassObserver);
    this->OwnMapper->ReleaseGraphicsResources(renderView->GetRenderWindow());
  }
  return this->Superclass::RemoveFromView(view);
}

const char* vtkVoxelCutSurfaceRepresentation::GetDrawnFrom()
{
  if (!this->OwnMapperDraws || this->Actor->GetEnableLOD())
  {
    return "ParaView";
  }
  return this->OwnMapper->DrewFromDevice() ? "GPU" : "Host";
}

vtkDataObject* vtkVoxelCutSurfaceRepresentation::GetRenderedDataObject(int port)
{
  return this->Taken == Route::Filtered ? this->Superclass::GetRenderedDataObject(port)
                                        : this->Surface;
}

/// If so, it needs no coarse copy for a moving camera, which would take seconds for each isovalue.
bool vtkVoxelCutSurfaceRepresentation::IsQuickToDraw()
{
  constexpr double SecondsForAFrame = 0.1;
  return this->OwnMapperDraws && this->OwnMapper->DrewFromDevice() &&
    this->OwnMapper->GetTimeToDraw() < SecondsForAFrame &&
    !this->GetRenderView()->GetUseOutlineForLODRendering();
}

/// The view sends surfaces to other processes, keeps them for an animation, and asks for coarse
/// copies of large ones.
bool vtkVoxelCutSurfaceRepresentation::ViewNeedsSurface()
{
  vtkPVRenderView* view = this->GetRenderView();
  const bool isLarge = static_cast<double>(this->Surface->GetActualMemorySize()) >=
    1024 * view->GetLODRenderingThreshold();
  const auto process = vtkProcessModule::GetProcessType();
  const bool serves =
    process != vtkProcessModule::PROCESS_CLIENT && process != vtkProcessModule::PROCESS_BATCH;
  return serves || view->GetUseCache() || this->GetForceUseCache() ||
    (isLarge && !this->IsQuickToDraw());
}

int vtkVoxelCutSurfaceRepresentation::RequestData(
  vtkInformation* request, vtkInformationVector** inputVector, vtkInformationVector* outputVector)
{
  vtkPolyData* input = vtkPolyData::GetData(inputVector[0]);
  if (NeedsFilter(input, vtkPVGeometryFilter::SafeDownCast(this->GeometryFilter)))
  {
    this->Taken = Route::Filtered;
    // A new one, because our mapper is asked for the bounds of the old one until the next frame.
    this->Surface = vtkSmartPointer<vtkPolyData>::New();
    this->MultiBlockMaker->SetInputConnection(this->GeometryFilter->GetOutputPort());
    return this->Superclass::RequestData(request, inputVector, outputVector);
  }
  this->Surface->ShallowCopy(input);
  this->MultiBlockMaker->SetInputDataObject(this->Surface);
  if (this->ViewNeedsSurface() || !WrappingChangesNothing(input, this->MultiBlockMaker))
  {
    this->Wrap();
  }
  else if (std::exchange(this->Taken, Route::Direct) != Route::Direct)
  {
    // No newer surface will take the old one's place in these.
    for (vtkDataObject* copy : { this->MultiBlockMaker->GetOutputDataObject(0),
           this->Mapper->GetInputDataObject(0, 0), this->LODMapper->GetInputDataObject(0, 0) })
    {
      if (copy)
      {
        copy->Initialize();
      }
    }
  }
  // NOLINTNEXTLINE(bugprone-parent-virtual-call): the parent would run its geometry filter.
  return this->vtkPVDataRepresentation::RequestData(request, inputVector, outputVector);
}

void vtkVoxelCutSurfaceRepresentation::Wrap()
{
  this->Taken = Route::Delivered;
  this->MultiBlockMaker->Update();
}

void vtkVoxelCutSurfaceRepresentation::UpdateView(vtkInformation* inInfo, vtkInformation* outInfo)
{
  if (this->Taken != Route::Filtered)
  {
    // With current bounds, the base scans no cells for them.
    this->Surface->GetBounds(this->VisibleDataBounds);
    this->VisibleDataBoundsTime.Modified();
  }
  if (this->Taken == Route::Direct)
  {
    vtkPVRenderView::SetGeometryBounds(
      inInfo, this, this->VisibleDataBounds, this->Actor->GetMatrix());
  }
  else
  {
    this->Superclass::ProcessViewRequest(vtkPVView::REQUEST_UPDATE(), inInfo, outInfo);
  }
}

void vtkVoxelCutSurfaceRepresentation::CatchUp()
{
  vtkNew<vtkInformation> inInfo;
  vtkNew<vtkInformation> unused;
  inInfo->Set(vtkPVView::VIEW(), this->GetRenderView());
  this->Wrap();
  this->UpdateView(inInfo, unused);
  unsigned int idAndPort[2] = { this->GetUniqueIdentifier(), 0 };
  this->GetRenderView()->Deliver(0, 2, idAndPort);
  this->Superclass::ProcessViewRequest(vtkPVView::REQUEST_RENDER(), inInfo, unused);
}

int vtkVoxelCutSurfaceRepresentation::ProcessViewRequest(
  vtkInformationRequestKey* request, vtkInformation* inInfo, vtkInformation* outInfo)
{
  if (request == vtkPVView::REQUEST_UPDATE())
  {
    // NOLINTNEXTLINE(bugprone-parent-virtual-call): this runs the pipeline, and no more.
    this->vtkPVDataRepresentation::ProcessViewRequest(request, inInfo, outInfo);
    if (this->Taken == Route::Direct && this->ViewNeedsSurface())
    {
      this->Wrap();
    }
    this->UpdateView(inInfo, outInfo);
  }
  else if (request == vtkPVView::REQUEST_RENDER() && this->Taken == Route::Direct)
  {
    this->Actor->SetEnableLOD(0);
    this->UpdateColoringParameters();
    this->ChooseMapper(this->Surface);
  }
  else if (request == vtkPVView::REQUEST_RENDER())
  {
    this->Superclass::ProcessViewRequest(request, inInfo, outInfo);
    this->ChooseMapper(LoneSurfaceIn(vtkPVView::GetDeliveredPiece(inInfo, this)));
    if (this->OwnMapperDraws && LoneSurfaceIn(vtkPVView::GetDeliveredPieceLOD(inInfo, this)))
    {
      this->Actor->SetEnableLOD(0);
    }
  }
  else if (request == vtkPVView::REQUEST_UPDATE_LOD() && this->Taken == Route::Delivered &&
    !this->SuppressLOD && this->IsQuickToDraw())
  {
    // A client waits for a piece, so the surface stands in for its own coarse copy.
    vtkPVView::SetPieceLOD(inInfo, this, vtkPVView::GetPiece(inInfo, this));
  }
  else
  {
    return this->Superclass::ProcessViewRequest(request, inInfo, outInfo);
  }
  return 1;
}

bool vtkVoxelCutSurfaceRepresentation::NeedsParaView(vtkPolyData* surface)
{
  vtkMapper* stock = this->Mapper;
  int onCells = 0;
  const bool oddColours = stock->GetScalarVisibility() &&
    (stock->GetScalarMode() == VTK_SCALAR_MODE_USE_FIELD_DATA ||
      !vtkMapper::GetAbstractScalars(
        surface, stock->GetScalarMode(), VTK_GET_ARRAY_BY_NAME, 0, stock->GetArrayName(), onCells));
  const bool highlights = stock->GetSelection() && stock->GetSelection()->GetNumberOfNodes() > 0;
  const bool textured = this->Actor->GetTexture() || this->Property->GetNumberOfTextures() > 0;
  const int shift = this->GetCoordinateShiftScaleMethod();
  const bool shiftFollowsCamera = shift == vtkOpenGLVertexBufferObject::NEAR_PLANE_SHIFT_SCALE ||
    shift == vtkOpenGLVertexBufferObject::FOCAL_POINT_SHIFT_SCALE;
  return oddColours || highlights || textured || shiftFollowsCamera ||
    this->UseShaderReplacements || this->BackfaceActor->GetVisibility() ||
    this->GetRenderView()->GetEnableOSPRay() || HasSeveralRanks();
}

/// Each mapper keeps its buffers while the other draws, but not those of an older surface.
void vtkVoxelCutSurfaceRepresentation::ChooseMapper(vtkPolyData* surface)
{
  vtkRenderWindow* window = this->GetRenderView()->GetRenderWindow();
  if (!surface || this->NeedsParaView(surface))
  {
    if (this->OwnMapper->GetInput() && !this->OwnMapper->HasBuffersFor(surface))
    {
      this->OwnMapper->ReleaseGraphicsResources(window);
      this->OwnMapper->RemoveAllInputs();
    }
    this->HandOver();
    return;
  }
  if (this->DrawnByParaView != 0 && this->DrawnByParaView != this->GetPipelineDataTime())
  {
    // It deletes some buffers in whichever context is current, which may be another view's.
    window->MakeCurrent();
    this->Mapper->ReleaseGraphicsResources(window);
    this->DrawnByParaView = 0;
  }
  this->UseOwnMapper(surface);
}

void vtkVoxelCutSurfaceRepresentation::UseOwnMapper(vtkPolyData* surface)
{
  vtkMapper* stock = this->Mapper;
  vtkVoxelCutSurfaceMapper* own = this->OwnMapper;
  own->SetInputDataObject(surface);
  own->SetVBOShiftScaleMethod(this->GetCoordinateShiftScaleMethod());
  own->SetScalarVisibility(stock->GetScalarVisibility());
  if (stock->GetScalarVisibility())
  {
    own->SetLookupTable(stock->GetLookupTable());
    own->SetUseLookupTableScalarRange(stock->GetUseLookupTableScalarRange());
    own->SetInterpolateScalarsBeforeMapping(stock->GetInterpolateScalarsBeforeMapping());
    own->SetColorMode(stock->GetColorMode());
    own->SetScalarMode(stock->GetScalarMode());
    own->SelectColorArray(stock->GetArrayName());
  }
  this->Actor->SetMapper(own);
  this->OwnMapperDraws = true;
}

void vtkVoxelCutSurfaceRepresentation::HandOver()
{
  if (this->Taken == Route::Direct)
  {
    this->CatchUp();
  }
  this->Actor->SetMapper(this->Mapper);
  this->OwnMapperDraws = false;
  this->DrawnByParaView = this->GetPipelineDataTime();
}

/// A selection draws passes of its own, of which the view tells nobody.
void vtkVoxelCutSurfaceRepresentation::BeforeRenderPass(
  vtkObject* renderer, unsigned long /*event*/, void* /*data*/)
{
  if (static_cast<vtkRenderer*>(renderer)->GetSelector() && this->GetVisibility())
  {
    this->HandOver();
  }
}
