/**
 * @class vtkPVGreyLevelsInformation
 * @brief Brings samples of one array from every rank of the server to the client.
 */
#ifndef vtkPVGreyLevelsInformation_h
#define vtkPVGreyLevelsInformation_h

#include "vtkGreyLevels.h"
#include "vtkNew.h"
#include "vtkPVInformation.h"
#include "vtkVoxelCutDomainsModule.h"

#include <string>

class VTKVOXELCUTDOMAINS_EXPORT vtkPVGreyLevelsInformation : public vtkPVInformation
{
public:
  static vtkPVGreyLevelsInformation* New();
  vtkTypeMacro(vtkPVGreyLevelsInformation, vtkPVInformation);

  /// The array is on an output port of the algorithm that is asked. No name means its scalars.
  void SelectArray(int port, int association, const char* name, int component);

  vtkGreyLevels* GetLevels() { return this->Levels; }

  void CopyFromObject(vtkObject* object) override;
  void AddInformation(vtkPVInformation* other) override;
  void CopyToStream(vtkClientServerStream* stream) override;
  void CopyFromStream(const vtkClientServerStream* stream) override;
  void CopyParametersToStream(vtkMultiProcessStream& stream) override;
  void CopyParametersFromStream(vtkMultiProcessStream& stream) override;

  vtkPVGreyLevelsInformation(const vtkPVGreyLevelsInformation&) = delete;
  void operator=(const vtkPVGreyLevelsInformation&) = delete;

protected:
  vtkPVGreyLevelsInformation() = default;
  ~vtkPVGreyLevelsInformation() override = default;

private:
  int Port = 0;
  int Association = 0;
  std::string Name;
  int Component = 0;
  vtkNew<vtkGreyLevels> Levels;
};

#endif
