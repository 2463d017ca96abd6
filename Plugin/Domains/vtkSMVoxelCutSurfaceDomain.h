/**
 * @class vtkSMVoxelCutSurfaceDomain
 * @brief The surfaces of our filters, which are known to be triangles.
 */
#ifndef vtkSMVoxelCutSurfaceDomain_h
#define vtkSMVoxelCutSurfaceDomain_h

#include "vtkSMDomain.h"
#include "vtkVoxelCutDomainsModule.h"

class VTKVOXELCUTDOMAINS_EXPORT vtkSMVoxelCutSurfaceDomain : public vtkSMDomain
{
public:
  static vtkSMVoxelCutSurfaceDomain* New();
  vtkTypeMacro(vtkSMVoxelCutSurfaceDomain, vtkSMDomain);

  int IsInDomain(vtkSMProperty* property) override;

  vtkSMVoxelCutSurfaceDomain(const vtkSMVoxelCutSurfaceDomain&) = delete;
  void operator=(const vtkSMVoxelCutSurfaceDomain&) = delete;

protected:
  vtkSMVoxelCutSurfaceDomain() = default;
  ~vtkSMVoxelCutSurfaceDomain() override = default;
};

#endif
