/**
 * @class vtkPVImageAxesInformation
 * @brief Brings an image's way from indices to the world to the client.
 *
 * ParaView's own information has only bounds, which say nothing of an oblique image's direction.
 */
#ifndef vtkPVImageAxesInformation_h
#define vtkPVImageAxesInformation_h

#include "vtkPVInformation.h"
#include "vtkVoxelCutDomainsModule.h"

class VTKVOXELCUTDOMAINS_EXPORT vtkPVImageAxesInformation : public vtkPVInformation
{
public:
  static vtkPVImageAxesInformation* New();
  vtkTypeMacro(vtkPVImageAxesInformation, vtkPVInformation);

  /// The output port of the algorithm that is asked.
  vtkSetMacro(Port, int);

  /// A 4 x 4 matrix, row by row. All zero if there is no image.
  vtkGetVectorMacro(IndexToWorld, double, 16);

  void CopyFromObject(vtkObject* object) override;
  void AddInformation(vtkPVInformation* other) override;
  void CopyToStream(vtkClientServerStream* stream) override;
  void CopyFromStream(const vtkClientServerStream* stream) override;
  void CopyParametersToStream(vtkMultiProcessStream& stream) override;
  void CopyParametersFromStream(vtkMultiProcessStream& stream) override;

  vtkPVImageAxesInformation(const vtkPVImageAxesInformation&) = delete;
  void operator=(const vtkPVImageAxesInformation&) = delete;

protected:
  vtkPVImageAxesInformation() = default;
  ~vtkPVImageAxesInformation() override = default;

private:
  int Port = 0;
  double IndexToWorld[16] = {};
};

#endif
