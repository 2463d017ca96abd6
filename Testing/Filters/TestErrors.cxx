#include "Filters/Support.h"

#include "vtkVoxelCutRuntime.h"

#include <vtkCommand.h>
#include <vtkTriangleFilter.h>

#include <cmath>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(BadInput);

Image GoodImage()
{
  return MakeImage({ 10, 10, 10 }, VTK_FLOAT, Hills(1));
}

using Spoiler = std::function<void(vtkGPUMarchingCubes*, vtkImageData*)>;

/// Between two good updates, a spoiled one must name its cause and leave no surface behind.
void ExpectError(int backend, const std::string& cause, const Spoiler& spoil)
{
  SCOPED_TRACE(cause);
  vtkNew<vtkGPUMarchingCubes> filter;
  Complaints errors(filter, vtkCommand::ErrorEvent);
  const auto makeGood = [&]
  {
    filter->SetInputData(GoodImage());
    filter->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, "Samples");
    filter->SetArrayComponent(0);
    filter->SetBackend(backend);
    filter->RemoveAllDevices();
    filter->SetMemoryLimit(0);
    filter->SetValue(0, 60);
    filter->Update();
    EXPECT_EQ(errors.Take() + filter->GetLastError(), "");
    return Contents(filter->GetOutput());
  };
  const auto before = makeGood();
  ASSERT_GT(before.size(), 100U);

  vtkNew<vtkTriangleFilter> downstream;
  downstream->SetInputConnection(filter->GetOutputPort());
  downstream->Update();
  spoil(filter, vtkImageData::SafeDownCast(filter->GetInput()));
  downstream->Update();
  EXPECT_EQ(downstream->GetOutput()->GetNumberOfCells(), 0);
  EXPECT_NE(filter->GetErrorCode(), 0U);
  EXPECT_TRUE(Contains(errors.Take(), cause));
  EXPECT_TRUE(Contains(filter->GetLastError(), cause));
  EXPECT_EQ(filter->GetOutput()->GetNumberOfPoints(), 0);
  EXPECT_EQ(filter->GetOutput()->GetNumberOfCells(), 0);
  EXPECT_STREQ(filter->GetLastBackend(), "");

  EXPECT_TRUE(makeGood() == before);
}

TEST_P(BadInput, IsNamedAndLeavesAWorkingFilter)
{
  const int backend = GetParam();
  ExpectError(backend, "no point or cell array",
    [](auto*, auto* image) { image->GetPointData()->RemoveArray("Samples"); });
  ExpectError(backend, "no array \"Other\"",
    [](auto* filter, auto*) { filter->SetInputArrayToProcess(0, 0, 0, 0, "Other"); });
  ExpectError(backend, "image is empty", [](auto*, auto* image) { image->Initialize(); });
  ExpectError(backend, "no component 1", [](auto* f, auto*) { f->SetArrayComponent(1); });
  ExpectError(backend, "no component -1", [](auto* f, auto*) { f->SetArrayComponent(-1); });
  ExpectError(backend, "isovalue is NaN", [](auto* filter, auto*) { filter->SetValue(0, NAN); });
  ExpectError(backend, "is infinite", [](auto* filter, auto*) { filter->SetValue(0, INFINITY); });
  ExpectError(backend, "spacing is (1, 0, 1)", [](auto*, auto* i) { i->SetSpacing(1, 0, 1); });
  ExpectError(
    backend, "origin is (0, 0, inf)", [](auto*, auto* i) { i->SetOrigin(0, 0, INFINITY); });
  ExpectError(backend, "Move its origin", [](auto*, auto* i) { i->SetOrigin(1e15, 0, 0); });
  ExpectError(backend, "determinant 0",
    [](auto*, auto* image) { image->SetDirectionMatrix(1, 1, 0, 1, 1, 0, 0, 0, 1); });
  ExpectError(backend, "has 1000 tuples, but the image has 1100 points",
    [](auto*, auto* image) { image->SetDimensions(10, 10, 11); });
  ExpectError(
    backend, "single slice along y", [](auto*, auto* image) { image->SetDimensions(100, 1, 10); });
}

TEST_P(BadInput, AGpuThatIsNotThereIsAnErrorOnlyWhenCudaIsDemanded)
{
  const std::string problem = vtkVoxelCutRuntime::GetCUDAProblem();
  const std::string reason = problem.empty() ? "There is no GPU 99" : problem;
  ExpectError(GetParam(), reason,
    [](auto* filter, auto*)
    {
      filter->SetBackendToCUDA();
      filter->AddDevice(99);
    });

  const auto expected = Contents(this->Contour(GoodImage(), 60));
  Complaints warnings(this->Filter, vtkCommand::WarningEvent);
  this->Filter->SetBackendToAutomatic();
  this->Filter->SetDevices({ 99 });
  for (int update = 0; update < 2; ++update)
  {
    warnings.Take();
    this->Filter->Modified();
    this->Filter->Update();
    EXPECT_STREQ(this->Filter->GetLastBackend(), "CPU");
    EXPECT_TRUE(Contains(this->Filter->GetFallbackReason(), reason));
    EXPECT_TRUE(Contents(this->Filter->GetOutput()) == expected);
  }
  EXPECT_EQ(warnings.Take(), "");
}

TEST_P(BadInput, AMemoryLimitMeansSlabsUntilNotEvenOneFits)
{
  const Image large = MakeImage({ 100, 100, 120 }, VTK_FLOAT, Hills(2));
  const auto expected = Contents(this->Contour(large, 50));
  this->Filter->SetMemoryLimit(4);
  EXPECT_TRUE(Contents(this->Contour(large, 50)) == expected);
  // The CPU reads the volume where it lies, which takes nothing of the limit.
  if (GetParam() == vtkGPUMarchingCubes::BACKEND_CUDA)
  {
    EXPECT_STREQ(this->Filter->GetStageName(0), "slabs");
    ExpectError(GetParam(), "only 1 MiB. Raise MemoryLimit",
      [&](auto* filter, auto*)
      {
        filter->SetInputData(large);
        filter->SetMemoryLimit(1);
      });
    Complaints warnings(this->Filter, vtkCommand::WarningEvent);
    this->Filter->SetBackendToAutomatic();
    this->Filter->SetMemoryLimit(1);
    this->Filter->Update();
    EXPECT_STREQ(this->Filter->GetLastBackend(), "CPU");
    EXPECT_TRUE(Contains(warnings.Take(), "MemoryLimit"));
    EXPECT_TRUE(Contents(this->Filter->GetOutput()) == expected);
  }
}

}
