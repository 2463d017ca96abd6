#include "vtkVoxelCutImageInput.h"

#include "vtkVoxelCutArrays.h"

#include <vtkAlgorithm.h>
#include <vtkCellData.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkMatrix3x3.h>
#include <vtkPointData.h>

#include <algorithm>
#include <cmath>

namespace vtkVoxelCut
{
namespace
{

using voxelcut::InvalidInput;
using voxelcut::Message;

std::string Describe(vtkAbstractArray* array)
{
  return array->GetName() ? Message("\"", array->GetName(), "\"") : "(unnamed)";
}

/// ParaView puts a vtkPVPostFilter before every filter, which makes a new shallow copy on every
/// update. The time that says whether the samples changed is that of the image it copies.
vtkMTimeType ImageTime(vtkAlgorithm* filter, int port, vtkImageData* image)
{
  vtkAlgorithm* producer =
    port < filter->GetNumberOfInputPorts() ? filter->GetInputAlgorithm(port, 0) : nullptr;
  vtkImageData* original = producer && producer->IsA("vtkPVPostFilter")
    ? vtkImageData::SafeDownCast(producer->GetInputDataObject(0, 0))
    : nullptr;
  return (original ? original : image)->GetMTime();
}

int PlaceOfScalars(vtkImageData* image)
{
  return image->GetPointData()->GetScalars() ? vtkDataObject::FIELD_ASSOCIATION_POINTS
                                             : vtkDataObject::FIELD_ASSOCIATION_CELLS;
}

InvalidInput MissingArray(const std::string& wanted, vtkImageData* image)
{
  std::string present;
  for (const int association : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    vtkDataSetAttributes* arrays = image->GetAttributes(association);
    for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
    {
      present += Message(present.empty() ? "" : ", ", Describe(arrays->GetAbstractArray(i)),
        association == vtkDataObject::POINT ? " on points" : " on cells");
    }
  }
  if (present.empty())
  {
    return InvalidInput("The input has no point or cell array. Give it scalars to work on.");
  }
  return InvalidInput(Message("The input has no ",
    wanted.empty() ? "active scalar array" : Message("array \"", wanted, "\" where it was sought"),
    ". Choose one with SetInputArrayToProcess: ", present, "."));
}

}

void ImageInput::SetScalars(vtkAlgorithm* filter, vtkImageData* image, int component)
{
  const int place = PlaceOfScalars(image);
  this->Set(filter, image, image->GetAttributes(place)->GetScalars(), place, component);
}

voxelcut::Region ImageInput::SamplesOf(voxelcut::Region points) const
{
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    points.first[axis] -= static_cast<int>(std::floor(this->Geometry.firstIndex[axis]));
    points.last[axis] -= static_cast<int>(std::ceil(this->Geometry.firstIndex[axis]));
  }
  return points;
}

void ImageInput::Set(vtkAlgorithm* filter, vtkImageData* image, vtkAbstractArray* array,
  int association, int component, int port)
{
  const int* extent = image->GetExtent();
  if (extent[0] > extent[1] || extent[2] > extent[3] || extent[4] > extent[5])
  {
    throw InvalidInput("The input image is empty. Check that its file exists and was read whole.");
  }
  const char* name = filter->GetInputArrayInformation(0)->Get(vtkDataObject::FIELD_NAME());
  if (!array && name && !*name)
  {
    // ParaView leaves the name empty when a script adds a filter to a source that has not run.
    association = PlaceOfScalars(image);
    array = image->GetAttributes(association)->GetScalars();
  }
  if (!array)
  {
    throw MissingArray(name ? name : "", image);
  }
  this->Array = array;
  this->OnCells = association == vtkDataObject::FIELD_ASSOCIATION_CELLS;
  vtkDataArray* data = vtkDataArray::SafeDownCast(array);
  if (!data || !(this->OnCells || association == vtkDataObject::FIELD_ASSOCIATION_POINTS))
  {
    throw InvalidInput(Message(
      "The array ", Describe(array), " is not numbers on points or cells. Choose another array."));
  }
  const int components = data->GetNumberOfComponents();
  if (component < 0 || component >= components)
  {
    throw InvalidInput(Message("ArrayComponent is ", component, ", but the array ", Describe(data),
      " has ", components, components == 1 ? " component" : " components", ". Choose from 0 to ",
      components - 1, "."));
  }

  voxelcut::Volume volume;
  for (std::size_t axis = 0; axis < 3; ++axis)
  {
    const int cells = extent[2 * axis + 1] - extent[2 * axis];
    const bool centred = this->OnCells && cells > 0;
    volume.size[axis] = centred ? cells : cells + 1;
    this->Geometry.firstIndex[axis] = extent[2 * axis] + (centred ? 0.5 : 0);
  }
  image->GetOrigin(this->Geometry.origin.data());
  image->GetSpacing(this->Geometry.spacing.data());
  std::copy_n(image->GetDirectionMatrix()->GetData(), 9, this->Geometry.direction.begin());
  if (static_cast<std::size_t>(data->GetNumberOfTuples()) != volume.SampleCount())
  {
    throw InvalidInput(Message("The array ", Describe(data), " has ", data->GetNumberOfTuples(),
      " tuples, but the image has ", volume.SampleCount(), this->OnCells ? " cells" : " points",
      ". Correct the image's extent, or the array."));
  }

  // People write through a pointer, and then call Modified() on either one.
  volume.revision = { data->GetMTime(), ImageTime(filter, port, image) };
  if (Values(data))
  {
    this->Converted = nullptr;
  }
  else
  {
    if (!this->Converted || volume.revision != this->Volume.revision)
    {
      this->Converted = nullptr;
      this->Converted = Contiguous(data);
    }
    data = this->Converted;
  }
  this->VTKType = data->GetDataType();
  volume.type = ToScalarType(this->VTKType);
  volume.stride = components;
  volume.data = static_cast<const char*>(Values(data)) + component * SizeOf(volume.type);
  this->Volume = volume;
}

}
