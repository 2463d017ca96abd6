/**
 * @class vtkConcretePhantom
 * @brief A synthetic CT scan of a concrete core, of any size.
 *
 * The output has the 16-bit point scalars "Density": a cylinder along z of paste (36000) and
 * aggregate (46000) in air (14000), with pores spread evenly through 2% of it, and Gaussian noise.
 * An isovalue of 25000 separates solid from air. The same settings give the same samples.
 */
#ifndef vtkConcretePhantom_h
#define vtkConcretePhantom_h

#include "vtkImageAlgorithm.h"
#include "vtkVoxelCutFiltersModule.h"

#include <string>

class VTKVOXELCUTFILTERS_EXPORT vtkConcretePhantom : public vtkImageAlgorithm
{
public:
  static vtkConcretePhantom* New();
  vtkTypeMacro(vtkConcretePhantom, vtkImageAlgorithm);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  ///@{
  /// Samples along each axis, 256 x 256 x 146 by default. Stones and pores keep their size in
  /// voxels, so a larger phantom has more of them.
  vtkSetVector3Macro(Dimensions, int);
  vtkGetVector3Macro(Dimensions, int);
  ///@}

  ///@{
  /// Chooses the stones, the pores and the noise. 0 by default.
  vtkSetMacro(Seed, int);
  vtkGetMacro(Seed, int);
  ///@}

  ///@{
  /// The standard deviation of the noise. 1500 by default.
  vtkSetMacro(Noise, double);
  vtkGetMacro(Noise, double);
  ///@}

  ///@{
  /// The most CPU threads. 0, the default, means every core.
  vtkSetClampMacro(NumberOfThreads, int, 0, VTK_INT_MAX);
  vtkGetMacro(NumberOfThreads, int);
  ///@}

  /// The message of the last update's error, or empty.
  const char* GetLastError() const { return this->LastError.c_str(); }

  vtkConcretePhantom(const vtkConcretePhantom&) = delete;
  void operator=(const vtkConcretePhantom&) = delete;

protected:
  vtkConcretePhantom();
  ~vtkConcretePhantom() override = default;

  int RequestInformation(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;
  int RequestData(vtkInformation*, vtkInformationVector**, vtkInformationVector*) override;

private:
  int Dimensions[3] = { 256, 256, 146 };
  int Seed = 0;
  double Noise = 1500;
  int NumberOfThreads = 0;
  std::string LastError;
};

#endif
