/**
 * @class vtkSMVoxelCutWriterDefaults
 * @brief Has a new writer prefer the mask, and tells it which files its input was read from.
 */
#ifndef vtkSMVoxelCutWriterDefaults_h
#define vtkSMVoxelCutWriterDefaults_h

#include "vtkSMProxyInitializationHelper.h"
#include "vtkVoxelCutDomainsModule.h"

class VTKVOXELCUTDOMAINS_EXPORT vtkSMVoxelCutWriterDefaults : public vtkSMProxyInitializationHelper
{
public:
  static vtkSMVoxelCutWriterDefaults* New();
  vtkTypeMacro(vtkSMVoxelCutWriterDefaults, vtkSMProxyInitializationHelper);

  void PostInitializeProxy(vtkSMProxy* writer, vtkPVXMLElement* xml, vtkMTimeType time) override;

  vtkSMVoxelCutWriterDefaults(const vtkSMVoxelCutWriterDefaults&) = delete;
  void operator=(const vtkSMVoxelCutWriterDefaults&) = delete;

protected:
  vtkSMVoxelCutWriterDefaults() = default;
  ~vtkSMVoxelCutWriterDefaults() override = default;
};

#endif
