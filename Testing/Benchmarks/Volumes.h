// The volumes that the benchmarks run on.
#pragma once

#include <vtkImageData.h>
#include <vtkSmartPointer.h>

#include <string>

/// Between the Concrete Phantom's air and its solids.
constexpr double PhantomIsovalue = 25000;

vtkSmartPointer<vtkImageData> Phantom(int width, int height, int depth, int seed = 0);

/// Floats from -1.5 to 1.5. At the default period, its surface passes through every brick.
vtkSmartPointer<vtkImageData> Gyroid(int side, double period = 16);

/// Independent, evenly spread bytes.
vtkSmartPointer<vtkImageData> Noise(int side);

vtkSmartPointer<vtkImageData> AsFloat(vtkImageData* image);

/// Throws if the file cannot be read.
vtkSmartPointer<vtkImageData> ReadScan(const std::string& path);
