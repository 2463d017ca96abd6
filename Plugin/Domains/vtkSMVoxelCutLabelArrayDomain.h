/**
 * @class vtkSMVoxelCutLabelArrayDomain
 * @brief The arrays of an input, with GrabCut's mask as the default where there is one.
 */
#ifndef vtkSMVoxelCutLabelArrayDomain_h
#define vtkSMVoxelCutLabelArrayDomain_h

#include "vtkSMArrayListDomain.h"
#include "vtkVoxelCutDomainsModule.h"

class VTKVOXELCUTDOMAINS_EXPORT vtkSMVoxelCutLabelArrayDomain : public vtkSMArrayListDomain
{
public:
  static vtkSMVoxelCutLabelArrayDomain* New();
  vtkTypeMacro(vtkSMVoxelCutLabelArrayDomain, vtkSMArrayListDomain);

  int SetDefaultValues(vtkSMProperty* property, bool useUnchecked) override;

  vtkSMVoxelCutLabelArrayDomain(const vtkSMVoxelCutLabelArrayDomain&) = delete;
  void operator=(const vtkSMVoxelCutLabelArrayDomain&) = delete;

protected:
  vtkSMVoxelCutLabelArrayDomain() = default;
  ~vtkSMVoxelCutLabelArrayDomain() override = default;
};

#endif
