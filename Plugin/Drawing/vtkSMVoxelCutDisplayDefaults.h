/**
 * @class vtkSMVoxelCutDisplayDefaults
 * @brief Gives our surfaces the display settings that a user has saved for all surfaces.
 *
 * ParaView files such defaults under the name of a representation, and ours has another name.
 * Label surfaces also get their own colours, and a legend with their names.
 */
#ifndef vtkSMVoxelCutDisplayDefaults_h
#define vtkSMVoxelCutDisplayDefaults_h

#include "vtkSMProxyInitializationHelper.h"
#include "vtkVoxelCutDrawingModule.h"

class VTKVOXELCUTDRAWING_EXPORT vtkSMVoxelCutDisplayDefaults : public vtkSMProxyInitializationHelper
{
public:
  static vtkSMVoxelCutDisplayDefaults* New();
  vtkTypeMacro(vtkSMVoxelCutDisplayDefaults, vtkSMProxyInitializationHelper);

  /// For a display that came from a state, and whose labels are about to change.
  static void FollowLabels(vtkSMProxy* display);

  void PostInitializeProxy(vtkSMProxy* proxy, vtkPVXMLElement* hint, vtkMTimeType time) override;

  vtkSMVoxelCutDisplayDefaults(const vtkSMVoxelCutDisplayDefaults&) = delete;
  void operator=(const vtkSMVoxelCutDisplayDefaults&) = delete;

protected:
  vtkSMVoxelCutDisplayDefaults() = default;
  ~vtkSMVoxelCutDisplayDefaults() override = default;
};

#endif
