/**
 * @class vtkSMVoxelCutSourceFiles
 * @brief Tells a new writer which files its input was read from, whichever readers those are.
 */
#ifndef vtkSMVoxelCutSourceFiles_h
#define vtkSMVoxelCutSourceFiles_h

#include "vtkSMProxyInitializationHelper.h"
#include "vtkVoxelCutDomainsModule.h"

class VTKVOXELCUTDOMAINS_EXPORT vtkSMVoxelCutSourceFiles : public vtkSMProxyInitializationHelper
{
public:
  static vtkSMVoxelCutSourceFiles* New();
  vtkTypeMacro(vtkSMVoxelCutSourceFiles, vtkSMProxyInitializationHelper);

  void PostInitializeProxy(vtkSMProxy* writer, vtkPVXMLElement* xml, vtkMTimeType time) override;

  vtkSMVoxelCutSourceFiles(const vtkSMVoxelCutSourceFiles&) = delete;
  void operator=(const vtkSMVoxelCutSourceFiles&) = delete;

protected:
  vtkSMVoxelCutSourceFiles() = default;
  ~vtkSMVoxelCutSourceFiles() override = default;
};

#endif
