#include "Filters/Support.h"

#include "vtkConcretePhantom.h"

#include <vtkCallbackCommand.h>
#include <vtkFloatArray.h>
#include <vtkIdList.h>
#include <vtkPointDataToCellData.h>
#include <vtkSOADataArrayTemplate.h>

#include <thread>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Pipeline);

const Size Small = { 30, 25, 20 };

std::vector<double> FreshSurface(vtkImageData* image, double isovalue)
{
  vtkNew<vtkGPUMarchingCubes> filter;
  filter->SetBackendToCPU();
  filter->SetInputData(image);
  filter->SetValue(0, isovalue);
  filter->Update();
  return Contents(filter->GetOutput());
}

TEST_P(Pipeline, ModifiedOnTheArrayOrTheImageAloneGivesTheNewSurface)
{
  const Image image = MakeImage(Small, VTK_FLOAT, Sphere(10, 3));
  vtkNew<vtkFloatArray> interleaved;
  vtkNew<vtkSOADataArrayTemplate<float>> planar;
  interleaved->DeepCopy(image->GetPointData()->GetScalars());
  planar->DeepCopy(interleaved);
  int side = 10;
  const auto check = [&](auto* array)
  {
    image->GetPointData()->SetScalars(array);
    for (int structure = 0; structure <= vtkGPUMarchingCubes::STRUCTURE_OCTREE; ++structure)
    {
      this->Filter->SetAccelerationStructure(structure);
      this->Contour(image, 0);
      for (vtkObject* changed : std::vector<vtkObject*>{ array, image })
      {
        side = side == 10 ? 36 : 10;
        const Image moved = MakeImage(Small, VTK_FLOAT, Sphere(side, 3));
        for (vtkIdType i = 0; i < array->GetNumberOfValues(); ++i)
        {
          array->SetValue(i, static_cast<float>(moved->GetPointData()->GetScalars()->GetTuple1(i)));
        }
        changed->Modified();
        this->Filter->Update();
        EXPECT_TRUE(Contents(this->Filter->GetOutput()) == FreshSurface(moved, 0));
      }
    }
  };
  check(interleaved.Get());
  check(planar.Get());
}

TEST_P(Pipeline, FollowsTheChosenArrayAndAnInputThatGrows)
{
  const Image image = MakeImage(Small, VTK_FLOAT, Hills(1));
  image->GetPointData()->AddArray(MakeArray(Small, VTK_FLOAT, "Other", { Hills(2) }));
  this->Contour(image, 50);
  this->Filter->SetInputArrayToProcess(0, 0, 0, vtkDataObject::FIELD_ASSOCIATION_POINTS, "Other");
  EXPECT_TRUE(
    Contents(this->Contour(image, 50)) == FreshSurface(MakeImage(Small, VTK_FLOAT, Hills(2)), 50));

  vtkNew<vtkConcretePhantom> phantom;
  const auto filter = this->NewFilter();
  filter->SetInputConnection(phantom->GetOutputPort());
  filter->SetValue(0, 25000);
  for (const int side : { 20, 50, 30 })
  {
    phantom->SetDimensions(side, side, side);
    filter->Update();
    EXPECT_EQ(filter->GetOutput()->GetBounds()[5], side - 1);
  }
}

TEST_P(Pipeline, ANewIsovalueReusesTheVolumeAndItsIndex)
{
  const Image image = MakeImage(Small, VTK_FLOAT, Hills(3));
  this->Contour(image, 50);
  EXPECT_STREQ(this->Filter->GetStageName(0), "load");
  EXPECT_GT(this->Filter->GetStageSeconds("index"), 0);
  EXPECT_TRUE(Contents(this->Contour(image, 60)) == FreshSurface(image, 60));
  EXPECT_STREQ(this->Filter->GetStageName(0), "search");
  EXPECT_EQ(this->Filter->GetStageSeconds("index"), 0);
  EXPECT_TRUE(Contains(this->Filter->GetExecutionSummary(), " ms (search "));
}

TEST_P(Pipeline, AKeptOutputSurvivesLaterUpdatesAndTheFilter)
{
  const Image image = MakeImage(Small, VTK_FLOAT, Hills(4));
  vtkNew<vtkPolyData> kept;
  kept->ShallowCopy(this->Contour(image, 50));
  const vtkSmartPointer<vtkDataArray> normals =
    this->Contour(image, 51)->GetPointData()->GetNormals();
  const double normal = normals->GetComponent(7, 0);
  for (const double isovalue : { 52, 49, 48 })
  {
    this->Contour(image, isovalue);
  }
  this->Filter = this->NewFilter();
  this->Contour(image, 47);
  EXPECT_TRUE(Contents(kept) == FreshSurface(image, 50));
  EXPECT_EQ(normals->GetComponent(7, 0), normal);
}

TEST_P(Pipeline, OutputArraysCanBeGrownAndReused)
{
  vtkPolyData* mesh = this->Contour(MakeImage(Small, VTK_FLOAT, Hills(5)), 50);
  const vtkIdType cells = mesh->GetNumberOfPolys();
  const double x = mesh->GetPoint(3)[0];
  const vtkIdType added = mesh->GetPoints()->InsertNextPoint(1, 2, 3);
  mesh->GetPolys()->InsertNextCell({ 0, 1, added });
  EXPECT_EQ(mesh->GetPoint(3)[0], x);
  EXPECT_EQ(mesh->GetNumberOfPolys(), cells + 1);
  vtkDataArray* normals = mesh->GetPointData()->GetNormals();
  normals->Initialize();
  normals->SetNumberOfTuples(5);
  normals->Fill(2);
  EXPECT_EQ(normals->GetComponent(4, 2), 2);
}

TEST_P(Pipeline, NoIsovalueOrNoCrossingGivesAnEmptyMesh)
{
  const Image image = MakeImage(Small, VTK_FLOAT, Hills(6));
  image->GetCellData()->AddArray(MakeArray({ 29, 24, 19 }, VTK_INT, "Cells", { Hills(7) }));
  image->GetPointData()->AddArray(MakeArray(Small, VTK_INT, "Points", { Hills(7) }));
  this->Filter->InterpolateAttributesOn();
  EXPECT_EQ(this->Contour(image, 500)->GetNumberOfPoints(), 0);
  EXPECT_GT(this->Contour(image, 50)->GetNumberOfPoints(), 0);
  this->Filter->SetNumberOfContours(0);
  this->Filter->Update();
  EXPECT_EQ(this->Filter->GetOutput()->GetNumberOfCells(), 0);
  EXPECT_STREQ(this->Filter->GetLastError(), "");
}

TEST_P(Pipeline, TwoFiltersRunAtOnce)
{
  std::vector<double> surfaces[2][20];
  const auto run = [&](unsigned which)
  {
    const auto filter = this->NewFilter();
    filter->SetInputData(MakeImage({ 60, 50, 40 }, VTK_SHORT, Hills(which)));
    for (int i = 0; i < 20; ++i)
    {
      filter->SetAccelerationStructure(i / 3);
      filter->SetValue(0, 40 + i);
      filter->Update();
      surfaces[which][i] = Contents(filter->GetOutput());
    }
  };
  std::thread other(run, 1);
  run(0);
  other.join();
  for (unsigned which = 0; which < 2; ++which)
  {
    const Image image = MakeImage({ 60, 50, 40 }, VTK_SHORT, Hills(which));
    for (int i = 0; i < 20; ++i)
    {
      EXPECT_TRUE(surfaces[which][i] == FreshSurface(image, 40 + i));
    }
  }
}

TEST_P(Pipeline, ReportsProgressAndStopsWhenAborted)
{
  struct Watch
  {
    std::vector<double> Seen;
    double AbortAt = 2;
  } watch;
  vtkNew<vtkCallbackCommand> observer;
  observer->SetClientData(&watch);
  observer->SetCallback(
    [](vtkObject* filter, unsigned long, void* data, void* progress)
    {
      auto* state = static_cast<Watch*>(data);
      state->Seen.push_back(*static_cast<double*>(progress));
      if (state->Seen.back() > state->AbortAt)
      {
        vtkAlgorithm::SafeDownCast(filter)->AbortExecuteOn();
      }
    });
  this->Filter->AddObserver(vtkCommand::ProgressEvent, observer);
  const Image image = MakeImage(Small, VTK_FLOAT, Hills(8));
  this->Contour(image, 50);
  EXPECT_GT(watch.Seen.size(), 4U);
  EXPECT_TRUE(std::is_sorted(watch.Seen.begin(), watch.Seen.end()));

  watch = { {}, 0.4 };
  this->Filter->SetValue(0, 55);
  this->Filter->Update();
  EXPECT_EQ(this->Filter->GetOutput()->GetNumberOfPoints(), 0);
  EXPECT_STREQ(this->Filter->GetLastError(), "");

  watch = {};
  this->Filter->AbortExecuteOff();
  EXPECT_TRUE(Contents(this->Contour(image, 55)) == FreshSurface(image, 55));
}

/// Each triangle's points and normals, in an order of their own.
void CollectTriangles(vtkPolyData* mesh, std::vector<std::vector<double>>& triangles)
{
  vtkNew<vtkIdList> ids;
  for (vtkIdType cell = 0; cell < mesh->GetNumberOfPolys(); ++cell)
  {
    mesh->GetPolys()->GetCellAtId(cell, ids);
    std::vector<double>& triangle = triangles.emplace_back();
    for (const vtkIdType id : *ids)
    {
      std::copy_n(mesh->GetPoint(id), 3, std::back_inserter(triangle));
      std::copy_n(
        mesh->GetPointData()->GetNormals()->GetTuple3(id), 3, std::back_inserter(triangle));
    }
  }
  std::sort(triangles.begin(), triangles.end());
}

TEST_P(Pipeline, PiecesShareOutTheSerialTrianglesAndNormals)
{
  vtkNew<vtkConcretePhantom> phantom;
  phantom->SetDimensions(30, 25, 35);
  vtkNew<vtkPointDataToCellData> cells;
  cells->SetInputConnection(phantom->GetOutputPort());
  this->Filter->SetValue(0, 25000);
  for (int variant = 0; variant < 4; ++variant)
  {
    this->Filter->SetInputConnection(
      variant < 2 ? phantom->GetOutputPort() : cells->GetOutputPort());
    this->Filter->SetCloseSurface(variant % 2);
    std::vector<std::vector<double>> serial;
    this->Filter->UpdatePiece(0, 1, 0);
    CollectTriangles(this->Filter->GetOutput(), serial);
    ASSERT_FALSE(serial.empty());
    for (const int pieces : { 2, 5 })
    {
      std::vector<std::vector<double>> shared;
      for (int piece = 0; piece < pieces; ++piece)
      {
        this->Filter->UpdatePiece(piece, pieces, piece % 2);
        CollectTriangles(this->Filter->GetOutput(), shared);
      }
      EXPECT_TRUE(shared == serial) << variant << " " << pieces;
    }
  }
}

TEST(CpuPipeline, SamplesChangedWithoutModifiedGiveAnErrorRatherThanATornMesh)
{
  const Image image = MakeImage({ 64, 64, 64 }, VTK_FLOAT, Sphere(64, 20));
  vtkNew<vtkGPUMarchingCubes> filter;
  Complaints errors(filter, vtkCommand::ErrorEvent);
  filter->SetBackendToCPU();
  filter->SetInputData(image);
  filter->Update();
  float* samples = vtkFloatArray::SafeDownCast(image->GetPointData()->GetScalars())->GetPointer(0);
  std::for_each_n(samples, image->GetNumberOfPoints(), [](float& sample) { sample += 2; });
  filter->SetValue(0, 0.01);
  filter->Update();
  EXPECT_TRUE(Contains(errors.Take(), "Modified()"));
}

}
