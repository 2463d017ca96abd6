/**
 * @class vtkSMVoxelCutIsovalueDomain
 * @brief An array's range, whose default value comes from the array's histogram.
 */
#ifndef vtkSMVoxelCutIsovalueDomain_h
#define vtkSMVoxelCutIsovalueDomain_h

#include "vtkSMArrayRangeDomain.h"
#include "vtkVoxelCutDomainsModule.h"

class VTKVOXELCUTDOMAINS_EXPORT vtkSMVoxelCutIsovalueDomain : public vtkSMArrayRangeDomain
{
public:
  static vtkSMVoxelCutIsovalueDomain* New();
  vtkTypeMacro(vtkSMVoxelCutIsovalueDomain, vtkSMArrayRangeDomain);

  int SetDefaultValues(vtkSMProperty* property, bool useUnchecked) override;

  vtkSMVoxelCutIsovalueDomain(const vtkSMVoxelCutIsovalueDomain&) = delete;
  void operator=(const vtkSMVoxelCutIsovalueDomain&) = delete;

protected:
  vtkSMVoxelCutIsovalueDomain() = default;
  ~vtkSMVoxelCutIsovalueDomain() override = default;
};

#endif
