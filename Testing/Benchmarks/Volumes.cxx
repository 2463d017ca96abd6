#include "Volumes.h"

#include "vtkConcretePhantom.h"
#include "vtkScanReader.h"

#include <vtkFloatArray.h>
#include <vtkMath.h>
#include <vtkPointData.h>

#include <algorithm>
#include <random>
#include <stdexcept>

namespace
{

template <class Source>
vtkSmartPointer<vtkImageData> OutputOf(Source* source)
{
  source->Update();
  if (*source->GetLastError())
  {
    throw std::runtime_error(source->GetLastError());
  }
  return source->GetOutput();
}

vtkSmartPointer<vtkImageData> Cube(int side, int type)
{
  auto image = vtkSmartPointer<vtkImageData>::New();
  image->SetDimensions(side, side, side);
  image->AllocateScalars(type, 1);
  return image;
}

}

vtkSmartPointer<vtkImageData> Phantom(int width, int height, int depth, int seed)
{
  vtkNew<vtkConcretePhantom> phantom;
  phantom->SetDimensions(width, height, depth);
  phantom->SetSeed(seed);
  return OutputOf(phantom.Get());
}

vtkSmartPointer<vtkImageData> Gyroid(int side, double period)
{
  std::vector<double> sines;
  std::vector<double> cosines;
  for (int i = 0; i < side; ++i)
  {
    sines.push_back(std::sin(2 * vtkMath::Pi() * (i + 0.3) / period));
    cosines.push_back(std::cos(2 * vtkMath::Pi() * (i + 0.3) / period));
  }
  auto image = Cube(side, VTK_FLOAT);
  auto* sample = static_cast<float*>(image->GetScalarPointer());
  for (int z = 0; z < side; ++z)
  {
    for (int y = 0; y < side; ++y)
    {
      for (int x = 0; x < side; ++x)
      {
        *sample++ =
          static_cast<float>(sines[x] * cosines[y] + sines[y] * cosines[z] + sines[z] * cosines[x]);
      }
    }
  }
  return image;
}

vtkSmartPointer<vtkImageData> Noise(int side)
{
  auto image = Cube(side, VTK_UNSIGNED_CHAR);
  std::mt19937 random(1);
  std::generate_n(static_cast<unsigned char*>(image->GetScalarPointer()),
    image->GetNumberOfPoints(), [&] { return static_cast<unsigned char>(random()); });
  return image;
}

vtkSmartPointer<vtkImageData> AsFloat(vtkImageData* image)
{
  vtkNew<vtkFloatArray> samples;
  samples->DeepCopy(image->GetPointData()->GetScalars());
  auto copy = vtkSmartPointer<vtkImageData>::New();
  copy->CopyStructure(image);
  copy->GetPointData()->SetScalars(samples);
  return copy;
}

vtkSmartPointer<vtkImageData> ReadScan(const std::string& path)
{
  vtkNew<vtkScanReader> reader;
  reader->SetFileName(path.c_str());
  return OutputOf(reader.Get());
}
