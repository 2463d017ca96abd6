#include "Filters/Support.h"

#include "vtkGPUMedian.h"
#include "vtkScanReader.h"
#include "vtkScanWriter.h"

#include <vtkCommand.h>
#include <vtkImageMedian3D.h>
#include <vtkXMLImageDataWriter.h>

#include <random>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Median);

/// Over an extent, and all components.
int CountDifferences(vtkImageData* a, vtkImageData* b, const std::array<int, 6>& extent)
{
  int count = 0;
  for (int z = extent[4]; z <= extent[5]; ++z)
  {
    for (int y = extent[2]; y <= extent[3]; ++y)
    {
      for (int x = extent[0]; x <= extent[1]; ++x)
      {
        for (int i = 0; i < a->GetNumberOfScalarComponents(); ++i)
        {
          count +=
            a->GetScalarComponentAsDouble(x, y, z, i) != b->GetScalarComponentAsDouble(x, y, z, i);
        }
      }
    }
  }
  return count;
}

TEST_P(Median, EqualsVtksAwayFromTheBorderAndInAnyExtent)
{
  std::mt19937 random(1);
  const Field noise = [&](int, int, int) { return static_cast<double>(random() % 2000) - 1000; };
  const Image image = MakeImage({ 20, 18, 16 }, VTK_SHORT, noise);
  image->GetPointData()->SetScalars(MakeArray({ 20, 18, 16 }, VTK_SHORT, "Pair", { noise, noise }));
  image->GetCellData()->AddArray(MakeArray({ 19, 17, 15 }, VTK_INT, "Other", { Hills(1) }));
  image->SetExtent(-5, 14, 0, 17, 100, 115);
  MakeOblique(image);
  for (int form = 0; form < 6; ++form)
  {
    const int size = 3 + form / 2 * 2;
    vtkNew<vtkImageMedian3D> peer;
    peer->SetInputData(image);
    peer->SetKernelSize(size, size, form % 2 == 0 ? size : 1);
    peer->Update();
    vtkNew<vtkGPUMedian> median;
    median->SetBackend(GetParam());
    median->SetInputData(image);
    median->SetKernelSize(size);
    median->SetPerSlice(form % 2);
    const std::array<int, 6> part = { 0, 3, 4, 9, 105, 105 };
    median->UpdateExtent(part.data());
    vtkImageData* output = median->GetOutput();
    ASSERT_EQ(output->GetNumberOfPoints(), 24);
    EXPECT_EQ(CountDifferences(output, peer->GetOutput(), part), 0);
    median->UpdateWholeExtent();
    EXPECT_EQ(CountDifferences(output, peer->GetOutput(), { -2, 11, 3, 14, 103, 112 }), 0);
    EXPECT_STREQ(output->GetPointData()->GetScalars()->GetName(), "Pair");
    EXPECT_TRUE(output->GetCellData()->HasArray("Other"));
    EXPECT_EQ(output->GetBounds()[1], image->GetBounds()[1]);
    EXPECT_GT(CountDifferences(output, image, part), 0);
  }
}

TEST_P(Median, FiltersCellDataAndRefusesOtherSizes)
{
  vtkNew<vtkImageData> cells;
  cells->SetDimensions(6, 6, 6);
  cells->GetCellData()->SetScalars(MakeArray(
    { 5, 5, 5 }, VTK_FLOAT, "Speck", { [](int x, int y, int z) { return x * y * z == 27; } }));
  vtkNew<vtkGPUMedian> median;
  median->SetBackend(GetParam());
  median->SetInputData(cells);
  median->Update();
  EXPECT_EQ(median->GetOutput()->GetCellData()->GetScalars()->GetRange()[1], 0);
  EXPECT_EQ(cells->GetCellData()->GetScalars()->GetRange()[1], 1);
  Complaints errors(median, vtkCommand::ErrorEvent);
  median->SetKernelSize(4);
  median->Update();
  EXPECT_TRUE(Contains(errors.Take(), "is 4. Give 3, 5 or 7"));
  EXPECT_EQ(median->GetOutput()->GetNumberOfPoints(), 0);
}

TEST_P(Median, PiecesOfAReaderAMedianAndASurfaceShareOutTheSerialTriangles)
{
  const TemporaryFolder folder;
  for (const auto& [name, slices] :
    { std::pair{ "a.tif", 23 }, { "b.nii.gz", 3 }, { "c.vti", 11 } })
  {
    const Image image = MakeImage({ 21, 17, slices }, VTK_SHORT, Hills(3));
    MakeOblique(image);
    const auto save = [&, path = folder / name](auto* writer)
    {
      writer->SetInputData(image);
      writer->SetFileName(path.c_str());
      ASSERT_EQ(writer->Write(), 1);
    };
    *name == 'c' ? save(vtkNew<vtkXMLImageDataWriter>().Get())
                 : save(vtkNew<vtkScanWriter>().Get());
    vtkNew<vtkScanReader> reader;
    reader->SetFileName((folder / name).c_str());
    vtkNew<vtkGPUMedian> median;
    median->SetBackend(GetParam());
    median->SetKernelSize(5);
    median->SetInputConnection(reader->GetOutputPort());
    this->Filter->SetInputConnection(median->GetOutputPort());
    this->Filter->SetValue(0, image->GetScalarComponentAsDouble(10, 8, 1, 0));
    this->Filter->CloseSurfaceOn();
    std::vector<std::vector<double>> serial;
    for (const int pieces : { 1, 2, 3, 5, 30 })
    {
      std::vector<std::vector<double>> triangles;
      for (int piece = 0; piece < pieces; ++piece)
      {
        reader->Modified();
        this->Filter->UpdatePiece(piece, pieces, 0);
        ASSERT_STREQ(this->Filter->GetLastError(), "");
        AddTriangles(this->Filter->GetOutput(), triangles);
        const vtkMTimeType made = this->Filter->GetOutput()->GetMTime();
        this->Filter->UpdatePiece(piece, pieces, 0);
        EXPECT_EQ(this->Filter->GetOutput()->GetMTime(), made);
      }
      if (pieces == 3 && slices == 23)
      {
        EXPECT_EQ(reader->GetOutput()->GetDimensions()[0], 21);
        // The last third, and the margins of the surface and the median.
        EXPECT_EQ(reader->GetOutput()->GetDimensions()[2], 9 + 2 + 3);
      }
      std::sort(triangles.begin(), triangles.end());
      serial = pieces == 1 ? triangles : serial;
      EXPECT_TRUE(triangles == serial) << name << " in " << pieces;
    }
    EXPECT_GT(serial.size(), 100U);
  }
}

}
