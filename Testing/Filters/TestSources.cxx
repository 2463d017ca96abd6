#include "Filters/Support.h"

#include "vtkConcretePhantom.h"
#include "vtkScanReader.h"

#include <vtkCommand.h>
#include <vtkMatrix3x3.h>
#include <vtkXMLImageDataWriter.h>

#include <fstream>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Sources);

TEST_P(Sources, TheFullSizePhantomHas15To20MillionTriangles)
{
  vtkNew<vtkConcretePhantom> phantom;
  phantom->SetDimensions(1024, 1024, 585);
  phantom->Update();
  const vtkIdType triangles = this->Contour(phantom->GetOutput(), 25000)->GetNumberOfPolys();
  EXPECT_GT(triangles, 15000000);
  EXPECT_LT(triangles, 20000000);
}

TEST(Phantom, RefusesImpossibleSettings)
{
  vtkNew<vtkConcretePhantom> phantom;
  Complaints errors(phantom, vtkCommand::ErrorEvent);
  phantom->SetDimensions(4, 0, 4);
  phantom->Update();
  EXPECT_TRUE(Contains(errors.Take(), "4 x 0 x 4"));
  phantom->SetDimensions(100000, 100000, 100000);
  phantom->Update();
  EXPECT_TRUE(Contains(errors.Take(), "Could not allocate"));
  phantom->SetDimensions(4, 4, 4);
  phantom->Update();
  EXPECT_EQ(phantom->GetOutput()->GetNumberOfPoints(), 64);
}

TEST(ScanReader, ReadsEveryFormOfVtiAndRefusesItsTruncations)
{
  const TemporaryFolder folder;
  const std::string path = folder / "scan.vti";
  const Image image = MakeImage({ 40, 30, 20 }, VTK_FLOAT, Hills(1));
  image->SetExtent(5, 44, -10, 19, 0, 19);
  image->SetSpacing(1, 2, 3);
  MakeOblique(image);
  for (int form = 0; form < 12; ++form)
  {
    SCOPED_TRACE(form);
    vtkNew<vtkXMLImageDataWriter> writer;
    writer->SetInputData(image);
    writer->SetFileName(path.c_str());
    writer->SetDataMode(form % 3);
    writer->SetEncodeAppendedData(form / 3 % 2 == 0);
    writer->SetCompressorType(form / 6);
    writer->Write();

    vtkNew<vtkScanReader> reader;
    Complaints errors(reader, vtkCommand::ErrorEvent);
    reader->SetFileName(path.c_str());
    reader->Update();
    ASSERT_EQ(errors.Take(), "");
    vtkImageData* read = reader->GetOutput();
    EXPECT_EQ(read->GetExtent()[2], -10);
    EXPECT_EQ(read->GetSpacing()[2], 3);
    EXPECT_DOUBLE_EQ(read->GetDirectionMatrix()->GetElement(1, 0), -0.8);
    for (vtkIdType i = 0; i < image->GetNumberOfPoints(); ++i)
    {
      ASSERT_EQ(read->GetPointData()->GetScalars()->GetTuple1(i),
        image->GetPointData()->GetScalars()->GetTuple1(i));
    }

    const std::uintmax_t size = std::filesystem::file_size(path);
    for (const std::uintmax_t length : { size - 60, size / 2, std::uintmax_t{ 200 } })
    {
      std::filesystem::resize_file(path, length);
      reader->Modified();
      reader->Update();
      EXPECT_TRUE(Contains(errors.Take(), "truncated")) << length;
      EXPECT_EQ(reader->GetOutput()->GetNumberOfPoints(), 0);
    }
  }
}

TEST(ScanReader, ReadsAHandwrittenVtiOrNamesItsFault)
{
  const TemporaryFolder folder;
  const auto errorFor = [&](const std::string& image, const std::string& piece, const char* values)
  {
    std::ofstream(folder / "a.vti")
      << R"(<VTKFile type="ImageData"><ImageData )" << image << "><Piece Extent=\"" << piece
      << R"("><PointData><DataArray type="Float32" Name="s" format="ascii">)" << values
      << "</DataArray></PointData></Piece></ImageData></VTKFile>";
    vtkNew<vtkScanReader> reader;
    Complaints errors(reader, vtkCommand::ErrorEvent);
    reader->SetFileName((folder / "a.vti").c_str());
    reader->Update();
    EXPECT_EQ(reader->GetOutput()->GetNumberOfPoints(), *reader->GetLastError() ? 0 : 8);
    return errors.Take();
  };
  const std::string cube = "0 1 0 1 0 1";
  const std::string whole = "WholeExtent=\"" + cube + "\" ";
  const std::string huge = "0 99999 0 99999 0 99999";
  const char* eight = "1 2 3 4 5 6 7 8";
  EXPECT_EQ(errorFor(whole, cube, eight), "");
  EXPECT_TRUE(Contains(errorFor(whole, cube, "1 2 3 4 5 6 7 8 9"), "more values"));
  EXPECT_TRUE(Contains(errorFor(whole, cube, "1 2 3"), "truncated"));
  EXPECT_TRUE(Contains(errorFor(whole + R"(Spacing="0,5 1 1")", cube, eight), "Spacing"));
  EXPECT_TRUE(Contains(errorFor(R"(WholeExtent="0 9 0 9 0 9")", cube, eight), "cover"));
  EXPECT_TRUE(Contains(errorFor("WholeExtent=\"" + huge + "\"", huge, eight), "fewer values"));
}

TEST_P(Sources, AMissingOrTruncatedFileEmptiesTheSurfaceUntilItIsMended)
{
  const TemporaryFolder folder;
  const std::string header = "NRRD0004\ntype: uchar\ndimension: 3\nsizes: 2 2 2\nencoding: raw\n\n";
  std::ofstream(folder / "good.nrrd") << header << "azzzzzzz";
  std::ofstream(folder / "short.nrrd") << header << "azzzz";
  std::ofstream(folder / "scan.dcm") << "not a scan";
  vtkNew<vtkScanReader> reader;
  Complaints readerErrors(reader, vtkCommand::ErrorEvent);
  Complaints filterErrors(this->Filter, vtkCommand::ErrorEvent);
  this->Filter->SetInputConnection(reader->GetOutputPort());
  this->Filter->SetValue(0, 'm');
  for (const auto& [name, cause] :
    { std::pair{ "short.nrrd", "truncated" }, { "gone.nrrd", "No such file" },
      { "scan.dcm", "as DICOM does" }, { "", "no TIFF slices" } })
  {
    reader->SetFileName((folder / "good.nrrd").c_str());
    this->Filter->Update();
    EXPECT_EQ(this->Filter->GetOutput()->GetNumberOfPolys(), 1);
    EXPECT_EQ(readerErrors.Take() + filterErrors.Take(), "");
    reader->SetFileName((folder / name).c_str());
    this->Filter->Update();
    EXPECT_TRUE(Contains(readerErrors.Take(), cause));
    EXPECT_TRUE(Contains(filterErrors.Take(), "image is empty"));
    EXPECT_EQ(this->Filter->GetOutput()->GetNumberOfPolys(), 0);
  }
}

}
