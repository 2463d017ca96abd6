// Outputs know their ranges and bounds. VTK's own scan of a deep copy says what those should be.
#include "Filters/Support.h"

#include "vtkConcretePhantom.h"
#include "vtkGPUGrabCut.h"
#include "vtkGPUMedian.h"
#include "vtkScanMesher.h"
#include "vtkScanReader.h"

#include <vtkCommand.h>
#include <vtkMultiObjectMassProperties.h>
#include <vtkXMLImageDataWriter.h>

#include <cmath>
#include <fstream>

namespace
{

VOXELCUT_TEST_ON_EACH_BACKEND(Descriptions);

constexpr int Types[] = { VTK_CHAR, VTK_SIGNED_CHAR, VTK_UNSIGNED_CHAR, VTK_SHORT,
  VTK_UNSIGNED_SHORT, VTK_INT, VTK_UNSIGNED_INT, VTK_LONG, VTK_UNSIGNED_LONG, VTK_LONG_LONG,
  VTK_UNSIGNED_LONG_LONG, VTK_ID_TYPE, VTK_FLOAT, VTK_DOUBLE };

std::vector<vtkDataArray*> ArraysOf(vtkDataSet* data)
{
  std::vector<vtkDataArray*> arrays;
  for (const int place : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    for (int i = 0; i < data->GetAttributes(place)->GetNumberOfArrays(); ++i)
    {
      arrays.push_back(data->GetAttributes(place)->GetArray(i));
    }
  }
  if (auto* surface = vtkPolyData::SafeDownCast(data))
  {
    arrays.push_back(surface->GetPoints()->GetData());
  }
  return arrays;
}

/// By both of VTK's ways to a range, which different ParaViews take.
std::vector<double> RangesAndBounds(vtkDataSet* data)
{
  std::vector<double> found;
  const auto next = [&](std::size_t count)
  {
    found.resize(found.size() + count);
    return &found[found.size() - count];
  };
  for (vtkDataArray* array : ArraysOf(data))
  {
    vtkNew<vtkFieldData> holder;
    holder->AddArray(array);
    for (int component = -1; component < array->GetNumberOfComponents(); ++component)
    {
      array->GetRange(next(2), component);
      array->GetFiniteRange(next(2), component);
      holder->GetRange(0, next(2), component);
      holder->GetFiniteRange(0, next(2), component);
    }
  }
  data->GetBounds(next(6));
  if (auto* surface = vtkPolyData::SafeDownCast(data))
  {
    surface->GetCellsBounds(next(6));
  }
  std::replace_if(
    found.begin(), found.end(), [](double end) { return std::isnan(end); }, -12345);
  return found;
}

std::vector<double> OfADeepCopy(vtkDataSet* data)
{
  const auto copy = vtk::TakeSmartPointer(data->NewInstance());
  copy->DeepCopy(data);
  for (vtkDataArray* array : ArraysOf(copy))
  {
    array->Modified();
  }
  return RangesAndBounds(copy);
}

/// The arrays are overwritten behind VTK's back, so that a scan would give other ranges.
void ExpectKnown(vtkDataSet* data)
{
  const std::vector<double> expected = OfADeepCopy(data);
  ASSERT_GT(data->GetNumberOfPoints(), 0);
  for (vtkDataArray* array : ArraysOf(data))
  {
    for (vtkIdType i = 0; i < array->GetNumberOfValues(); ++i)
    {
      array->SetComponent(i / array->GetNumberOfComponents(),
        static_cast<int>(i % array->GetNumberOfComponents()), 7);
    }
  }
  EXPECT_EQ(RangesAndBounds(data), expected);
}

/// Reals have patches of NaN and of both infinities.
Image RandomImage(int type, int components, unsigned seed)
{
  const Size size = { 21 + static_cast<int>(seed % 7), 18, 15 };
  const bool isReal = type == VTK_FLOAT || type == VTK_DOUBLE;
  std::vector<Field> fields;
  fields.reserve(components);
  for (int component = 0; component < components; ++component)
  {
    fields.emplace_back(
      [isReal, hills = Hills(seed + component)](int x, int y, int z)
      {
        const double odd[] = { NAN, HUGE_VAL, -HUGE_VAL };
        return isReal && x < 9 && y < 4 && z < 4 ? odd[x / 3] : hills(x, y, z);
      });
  }
  const Image image = MakeImage(size, type, fields[0]);
  image->GetPointData()->SetScalars(MakeArray(size, type, "Samples", fields));
  MakeOblique(image);
  return image;
}

TEST(SourceDescriptions, OfTheReaderAreTrueInEveryTypeAndFormat)
{
  const TemporaryFolder folder;
  unsigned seed = 0;
  for (const int type : Types)
  {
    ++seed;
    const Image image = RandomImage(type, 1 + static_cast<int>(seed % 4), seed);
    SCOPED_TRACE(seed);
    vtkNew<vtkXMLImageDataWriter> writer;
    writer->SetInputData(image);
    writer->SetFileName((folder / "a.vti").c_str());
    writer->Write();
    vtkNew<vtkScanReader> reader;
    reader->SetFileName(writer->GetFileName());
    reader->Update();
    ExpectKnown(reader->GetOutput());

    vtkDataArray* samples = image->GetPointData()->GetScalars();
    const int* size = image->GetDimensions();
    const int bits = 8 * samples->GetDataTypeSize();
    const std::string name = type == VTK_FLOAT ? "float"
      : type == VTK_DOUBLE
      ? "double"
      : (samples->GetDataTypeMin() < 0 ? "int" : "uint") + std::to_string(bits);
    std::ofstream file(folder / "a.nrrd");
    file << "NRRD0004\ntype: " << name
         << "\ndimension: 4\nsizes: " << samples->GetNumberOfComponents() << " " << size[0] << " "
         << size[1] << " " << size[2]
         << "\nkinds: vector domain domain domain\nspacings: nan 1 1 1\nendian: little\n"
         << "encoding: raw\n\n";
    file.write(
      static_cast<const char*>(image->GetScalarPointer()), samples->GetNumberOfValues() * bits / 8);
    file.close();
    reader->SetFileName((folder / "a.nrrd").c_str());
    const int part[6] = { 2, 11, 1, 9, 2, 8 };
    reader->UpdateExtent(part);
    ExpectKnown(reader->GetOutput());
    reader->Modified();
    reader->UpdateWholeExtent();
    ExpectKnown(reader->GetOutput());
  }
}

TEST(SourceDescriptions, OfThePhantomAndOfAStreamedMeshAreTrue)
{
  vtkNew<vtkConcretePhantom> phantom;
  phantom->SetDimensions(50, 47, 33);
  phantom->Update();
  vtkNew<vtkScanMesher> mesher;
  mesher->SetImage(phantom->GetOutput());
  mesher->SetIsovalue(25000);
  mesher->Update();
  ExpectKnown(mesher->GetOutput());
  ExpectKnown(phantom->GetOutput());
}

TEST_P(Descriptions, OfAMedianAndOfASurfaceAreTrueInEveryType)
{
  unsigned seed = 0;
  for (const int type : Types)
  {
    ++seed;
    const Image image = RandomImage(type, seed % 3 == 0 ? 3 : 1, seed);
    SCOPED_TRACE(seed);
    vtkNew<vtkGPUMedian> median;
    median->SetBackend(GetParam());
    median->SetInputData(image);
    median->Update();
    ExpectKnown(median->GetOutput());

    const int* size = image->GetDimensions();
    image->GetPointData()->AddArray(
      MakeArray({ size[0], size[1], size[2] }, type, "Other", { Hills(0), Hills(1) }));
    image->GetCellData()->AddArray(
      MakeArray({ size[0] - 1, size[1] - 1, size[2] - 1 }, type, "OfCells", { Hills(2) }));
    const auto filter = this->NewFilter();
    filter->SetInputData(image);
    filter->GenerateValues(3, 40, seed % 2 == 0 ? 60 : 120);
    filter->SetComputeGradients(seed % 2 == 1);
    filter->SetInterpolateAttributes(seed % 3 == 1);
    filter->SetOutputPointsPrecision(static_cast<int>(seed / 2 % 2));
    filter->SetImproveTriangles(seed % 5 == 0);
    filter->SetCloseSurface(seed % 4 == 1);
    filter->SetKeepLargest(seed % 4 == 1);
    filter->SetComputeReport(seed % 6 == 0);
    filter->Update();
    ExpectKnown(filter->GetOutput());
  }
}

TEST_P(Descriptions, OfAMaskAndItsSurfaceAreTrue)
{
  const Image ball = MakeImage({ 24, 24, 24 }, VTK_FLOAT, Sphere(24, 6));
  // A seed for the object that covers all, a box, and a seed for the background that covers all.
  for (const double label : { 1, -1, 0 })
  {
    vtkNew<vtkGPUGrabCut> cut;
    const Complaints noObject(cut, vtkCommand::WarningEvent);
    cut->SetBackend(GetParam());
    cut->SetInputData(ball);
    cut->SetBoxExtent(3, 20, 3, 20, 3, 20);
    cut->ComputeAlphaOn();
    if (label >= 0)
    {
      cut->AddSeed(12, 12, 12, 50, label);
    }
    cut->Update();
    vtkImageData* mask = cut->GetOutput();
    mask->GetPointData()->RemoveArray("Samples");
    ExpectKnown(mask);
    if (label != 0)
    {
      ExpectKnown(cut->GetSurfaceOutput());
    }
  }
}

TEST_P(Descriptions, AreVTKsOwnWhereNoValueIsOrdinary)
{
  for (const int type : { VTK_FLOAT, VTK_DOUBLE })
  {
    for (const double value : { double{ NAN }, HUGE_VAL, -HUGE_VAL, 3e38, -3e38 })
    {
      vtkNew<vtkGPUMedian> median;
      median->SetBackend(GetParam());
      median->SetInputData(MakeImage({ 5, 5, 5 }, type, [=](int, int, int) { return value; }));
      median->Update();
      EXPECT_EQ(RangesAndBounds(median->GetOutput()), OfADeepCopy(median->GetOutput())) << value;
    }
  }
}

TEST_P(Descriptions, GoWithAnyChangeAndStayWithAKeptOutput)
{
  const Image ball = MakeImage({ 16, 16, 16 }, VTK_FLOAT, Sphere(16, 6));
  const std::function<void(vtkPolyData*, vtkDataArray*)> notices[] = {
    [](vtkPolyData*, vtkDataArray* array) { array->Modified(); },
    [](vtkPolyData* surface, vtkDataArray*) { surface->Modified(); },
    [](vtkPolyData*, vtkDataArray* array) { array->InsertNextTuple3(0, 0, 0); }
  };
  double isovalue = 0;
  for (const auto& notice : notices)
  {
    vtkPolyData* surface = this->Contour(ball, isovalue += 0.1);
    vtkDataArray* normals = surface->GetPointData()->GetNormals();
    normals->SetComponent(0, 1, 99);
    notice(surface, normals);
    EXPECT_EQ(normals->GetRange(1)[1], 99);
  }
  vtkPolyData* surface = this->Contour(ball, 1);
  surface->GetPoints()->SetPoint(0, -50, 0, 0);
  surface->GetPoints()->Modified();
  EXPECT_EQ(RangesAndBounds(surface), OfADeepCopy(surface));

  vtkNew<vtkPolyData> kept;
  kept->ShallowCopy(this->Contour(ball, 2));
  this->Contour(ball, 3);
  vtkDataArray* normals = kept->GetPointData()->GetNormals();
  EXPECT_STREQ(normals->GetClassName(), "vtkFloatArray");
  const double highest = OfADeepCopy(kept)[9];
  normals->SetComponent(0, 0, 99);
  EXPECT_EQ(normals->GetRange(0)[1], highest);
}

TEST_P(Descriptions, FiltersThatNeedWideIdsMeasureOurSurface)
{
  vtkNew<vtkMultiObjectMassProperties> mass;
  mass->SetInputData(this->Contour(MakeImage({ 32, 32, 32 }, VTK_FLOAT, Sphere(32, 10)), 0));
  mass->Update();
  EXPECT_EQ(mass->GetNumberOfObjects(), 1);
  EXPECT_NEAR(mass->GetTotalVolume() / (4.0 / 3 * M_PI * 1000), 1, 0.01);
}

}
