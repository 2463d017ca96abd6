/**
 * @class vtkPVVoxelCutSectionInformation
 * @brief Brings one slice of a filter's scan or labels to the client, or the facts about its scan.
 */
#ifndef vtkPVVoxelCutSectionInformation_h
#define vtkPVVoxelCutSectionInformation_h

#include "vtkPVInformation.h"
#include "vtkVoxelCutSlicesModule.h"

#ifndef __VTK_WRAP__
#include "Conversion/vtkVoxelCutSections.h"
#endif

class vtkSMProxy;

class VTKVOXELCUTSLICES_EXPORT vtkPVVoxelCutSectionInformation : public vtkPVInformation
{
public:
  static vtkPVVoxelCutSectionInformation* New();
  vtkTypeMacro(vtkPVVoxelCutSectionInformation, vtkPVInformation);

  void CopyFromObject(vtkObject* object) override;
  void AddInformation(vtkPVInformation* other) override;
  void CopyToStream(vtkClientServerStream* stream) override;
  void CopyFromStream(const vtkClientServerStream* stream) override;
  void CopyParametersToStream(vtkMultiProcessStream& stream) override;
  void CopyParametersFromStream(vtkMultiProcessStream& stream) override;

#ifndef __VTK_WRAP__
  /// The filter may be null.
  static vtkVoxelCut::ScanFacts FactsOf(vtkSMProxy* filter, bool withGreys);

  voxelcut::Region Wanted = voxelcut::Nothing; ///< If it is empty, the facts are.
  bool WantsGreys = false;

  vtkVoxelCut::ScanFacts Facts;
  std::vector<vtkVoxelCut::Tile<float>> Greys;
  std::vector<vtkVoxelCut::Tile<std::uint16_t>> Labels;
#endif

  vtkPVVoxelCutSectionInformation(const vtkPVVoxelCutSectionInformation&) = delete;
  void operator=(const vtkPVVoxelCutSectionInformation&) = delete;

protected:
  vtkPVVoxelCutSectionInformation() = default;
  ~vtkPVVoxelCutSectionInformation() override = default;
};

#endif
