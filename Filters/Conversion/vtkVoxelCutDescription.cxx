#include "Conversion/vtkVoxelCutDescription.h"

#include "Conversion/vtkVoxelCutArrays.h"

#include <vtkCellArray.h>
#include <vtkCharArray.h>
#include <vtkCommand.h>
#include <vtkDataSetAttributes.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkIdTypeArray.h>
#include <vtkInformation.h>
#include <vtkIntArray.h>
#include <vtkLongArray.h>
#include <vtkLongLongArray.h>
#include <vtkPolyData.h>
#include <vtkShortArray.h>
#include <vtkSignedCharArray.h>
#include <vtkTypeInt32Array.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnsignedCharArray.h>
#include <vtkUnsignedIntArray.h>
#include <vtkUnsignedLongArray.h>
#include <vtkUnsignedLongLongArray.h>
#include <vtkUnsignedShortArray.h>

#include <atomic>

namespace vtkVoxelCut
{
namespace
{

/// People write through a pointer, and then call Modified() on the data set and not on the array.
class EditWatch : public vtkCommand
{
public:
  static EditWatch* New() { return new EditWatch; }

  void Execute(vtkObject* output, unsigned long /*event*/, void* /*data*/) override
  {
    // An output that was emptied for the next update has lost this key. Its old arrays still hold.
    *this->Edited = static_cast<vtkDataObject*>(output)->GetInformation()->Has(
                      vtkDataObject::DATA_PIECE_NUMBER()) != 0;
    output->RemoveObserver(this);
  }

  const std::shared_ptr<std::atomic<bool>> Edited = std::make_shared<std::atomic<bool>>(false);
};

/// The part of an array that does not depend on its type.
class Knowledge
{
public:
  Description Known;

  bool IsPublished() const { return this->OutputEdited != nullptr; }

  void Publish(vtkDataArray* array, std::shared_ptr<const std::atomic<bool>> outputEdited)
  {
    this->OutputEdited = std::move(outputEdited);
    this->Published = StateOf(array);
  }

  bool Holds(vtkDataArray* array) const
  {
    return this->IsPublished() && !*this->OutputEdited && this->Published == StateOf(array);
  }

protected:
  ~Knowledge() = default;

  using Kind = voxelcut::Range voxelcut::Extremes::*;

  bool GiveComponents(vtkDataArray* array, Kind kind, double* ends) const
  {
    return this->Holds(array) && this->Known.Ranges &&
      std::all_of(this->Known.Ranges->components.begin(), this->Known.Ranges->components.end(),
        [&](const voxelcut::Extremes& component)
        { return Give(component.*kind, std::exchange(ends, ends + 2)); });
  }

  bool GiveLength(vtkDataArray* array, Kind kind, double* ends) const
  {
    if (!this->Holds(array) || !this->Known.Ranges ||
      !Give(this->Known.Ranges->squaredLength.*kind, ends))
    {
      return false;
    }
    std::transform(ends, ends + 2, ends, [](double square) { return std::sqrt(square); });
    return true;
  }

private:
  /// Resizing an array does not change its time.
  using State = std::tuple<vtkMTimeType, const void*, vtkIdType>;
  static State StateOf(vtkDataArray* array)
  {
    return { array->GetMTime(), Values(array), array->GetNumberOfValues() };
  }

  /// VTK starts its search from large numbers of its own, and reports those where no value passes
  /// them, as in an array of NaN. Such a range is left to it.
  static bool Give(const voxelcut::Range& range, double* ends)
  {
    ends[0] = range.low;
    ends[1] = range.high;
    return range.low <= VTK_FLOAT_MAX && range.high >= VTK_FLOAT_MIN;
  }

  std::shared_ptr<const std::atomic<bool>> OutputEdited;
  State Published;
};

/// It has no vtkTypeMacro, so that it goes by its base's name, and its copies are plain arrays.
template <class Base>
class DescribedArray final
  : public Base
  , public Knowledge
{
public:
  static vtkSmartPointer<vtkDataArray> Make()
  {
    auto* array = new DescribedArray;
    array->InitializeObjectBase();
    return vtk::TakeSmartPointer<vtkDataArray>(array);
  }

protected:
  using Base::ComputeFiniteScalarRange;
  using Base::ComputeFiniteVectorRange;
  using Base::ComputeScalarRange;
  using Base::ComputeVectorRange;

  bool ComputeScalarRange(double* ends, const unsigned char* ghosts, unsigned char skip) override
  {
    return (!ghosts && this->GiveComponents(this, &voxelcut::Extremes::all, ends)) ||
      Base::ComputeScalarRange(ends, ghosts, skip);
  }

  bool ComputeFiniteScalarRange(
    double* ends, const unsigned char* ghosts, unsigned char skip) override
  {
    return (!ghosts && this->GiveComponents(this, &voxelcut::Extremes::finite, ends)) ||
      Base::ComputeFiniteScalarRange(ends, ghosts, skip);
  }

  bool ComputeVectorRange(double ends[2], const unsigned char* ghosts, unsigned char skip) override
  {
    return (!ghosts && this->GiveLength(this, &voxelcut::Extremes::all, ends)) ||
      Base::ComputeVectorRange(ends, ghosts, skip);
  }

  bool ComputeFiniteVectorRange(
    double ends[2], const unsigned char* ghosts, unsigned char skip) override
  {
    return (!ghosts && this->GiveLength(this, &voxelcut::Extremes::finite, ends)) ||
      Base::ComputeFiniteVectorRange(ends, ghosts, skip);
  }
};

template <class... Arrays>
vtkSmartPointer<vtkDataArray> MakeOneOf(int vtkType)
{
  for (const auto& [type, make] :
    { std::pair{ int{ vtkTypeTraits<typename Arrays::ValueType>::VTK_TYPE_ID },
      &DescribedArray<Arrays>::Make }... })
  {
    if (type == vtkType)
    {
      return make();
    }
  }
  return nullptr;
}

/// vtkPolyData has no setter for the bounds that mappers ask it for.
struct CellBounds : vtkPolyData
{
  /// Every point of our surfaces belongs to a triangle.
  static void SetToThoseOfThePoints(vtkPolyData* surface)
  {
    surface->GetPoints()->GetBounds(surface->*&CellBounds::CellsBounds);
    (surface->*&CellBounds::CellsBoundsTime).Modified();
  }
};

}

vtkSmartPointer<vtkDataArray> NewArray(int vtkType)
{
  ToScalarType(vtkType);
  return vtkType == VTK_ID_TYPE
    ? DescribedArray<vtkIdTypeArray>::Make()
    : MakeOneOf<vtkCharArray, vtkSignedCharArray, vtkUnsignedCharArray, vtkShortArray,
        vtkUnsignedShortArray, vtkIntArray, vtkUnsignedIntArray, vtkLongArray, vtkUnsignedLongArray,
        vtkLongLongArray, vtkUnsignedLongLongArray, vtkFloatArray, vtkDoubleArray>(vtkType);
}

vtkSmartPointer<vtkDataArray> NewIdArray(bool wide)
{
  return wide ? DescribedArray<vtkTypeInt64Array>::Make()
              : DescribedArray<vtkTypeInt32Array>::Make();
}

void Describe(vtkDataArray* array, Description description)
{
  dynamic_cast<Knowledge&>(*array).Known = std::move(description);
}

void Publish(vtkDataSet* output, const voxelcut::Threads& threads)
{
  const vtkNew<EditWatch> watch;
  const auto publish = [&](vtkDataArray* array, bool needsRanges)
  {
    auto* knowledge = dynamic_cast<Knowledge*>(array);
    if (!knowledge || knowledge->IsPublished())
    {
      return;
    }
    if (needsRanges && !knowledge->Known.Ranges)
    {
      knowledge->Known.Ranges = FindRanges(Values(array), array->GetNumberOfTuples(),
        ToScalarType(array->GetDataType()), array->GetNumberOfComponents(), threads);
    }
    knowledge->Publish(array, watch->Edited);
  };
  for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    vtkDataSetAttributes* arrays = output->GetAttributes(place);
    for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
    {
      publish(arrays->GetArray(i), true);
    }
  }
  if (auto* surface = vtkPolyData::SafeDownCast(output); surface && surface->GetNumberOfCells() > 0)
  {
    publish(surface->GetPoints()->GetData(), true);
    publish(surface->GetPolys()->GetConnectivityArray(), false);
    if (DescriptionOf(surface->GetPoints()->GetData())) // Then it is a mesh, with no unused points.
    {
      CellBounds::SetToThoseOfThePoints(surface);
    }
  }
  output->AddObserver(vtkCommand::ModifiedEvent, watch);
}

const Description* DescriptionOf(vtkDataArray* array)
{
  const auto* knowledge = dynamic_cast<const Knowledge*>(array);
  return knowledge && knowledge->Holds(array) ? &knowledge->Known : nullptr;
}

}
