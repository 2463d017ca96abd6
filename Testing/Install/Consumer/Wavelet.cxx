// A program written for flying edges. The test changes the class's name, and nothing else.
#include <vtkFlyingEdges3D.h>
#include <vtkMassProperties.h>
#include <vtkNew.h>
#include <vtkPolyData.h>
#include <vtkRTAnalyticSource.h>

#include <iostream>

int main()
{
  vtkNew<vtkRTAnalyticSource> wavelet;
  vtkNew<vtkFlyingEdges3D> surface;
  surface->SetInputConnection(wavelet->GetOutputPort());
  surface->GenerateValues(2, 150, 220);
  surface->ComputeNormalsOn();
  surface->ComputeGradientsOff();
  surface->InterpolateAttributesOn();
  vtkNew<vtkMassProperties> mass;
  mass->SetInputConnection(surface->GetOutputPort());
  mass->Update();
  std::cout << surface->GetClassName() << " " << surface->GetOutput()->GetNumberOfPolys() << " "
            << mass->GetSurfaceArea() << "\n";
}
