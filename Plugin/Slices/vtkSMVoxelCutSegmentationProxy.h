/**
 * @class vtkSMVoxelCutSegmentationProxy
 * @brief The proxy of GPU Segmentation. A state gets its voxels, and not the edits that made them.
 */
#ifndef vtkSMVoxelCutSegmentationProxy_h
#define vtkSMVoxelCutSegmentationProxy_h

#include "vtkSMSourceProxy.h"
#include "vtkVoxelCutSlicesModule.h"

#include <array>
#include <string>
#include <vector>

class VTKVOXELCUTSLICES_EXPORT vtkSMVoxelCutSegmentationProxy : public vtkSMSourceProxy
{
public:
  static vtkSMVoxelCutSegmentationProxy* New();
  vtkTypeMacro(vtkSMVoxelCutSegmentationProxy, vtkSMSourceProxy);

  /// Turns the edits into stored objects, which changes no voxel.
  void Settle();

  using Superclass::SaveXMLState;
  vtkPVXMLElement* SaveXMLState(vtkPVXMLElement* root) override;

#ifndef __VTK_WRAP__
  struct Object
  {
    int Label;
    std::string Name;
    std::array<int, 3> Colour;
    bool IsVisible, IsLocked;
    double Volume, MeanGrey;
    std::array<int, 6> Box; ///< Counted from the scan's first voxel.
  };

  struct Table
  {
    std::vector<Object> Objects;
    std::string Note, Error;
  };

  /// It asks the server only if a property or the data has changed.
  const Table& GetTable();

  /// By the last table, without asking the server.
  std::string NameOf(int label) const;

  /// Carries out one edit at once, without updating the pipeline. One that fails is taken back, and
  /// its error is returned.
  std::string Edit(const std::string& edit);

  /// What a label map in a file gives as the property Objects. It is empty after an error.
  std::string ObjectsIn(const std::string& path, std::string& error);

  void SetState(const std::string& objects, const std::string& edits);
#endif

  /// It changes whenever the objects may have.
  vtkGetMacro(Revision, int);

  void MarkDirty(vtkSMProxy* modified) override;

  vtkSMVoxelCutSegmentationProxy(const vtkSMVoxelCutSegmentationProxy&) = delete;
  void operator=(const vtkSMVoxelCutSegmentationProxy&) = delete;

protected:
  vtkSMVoxelCutSegmentationProxy() = default;
  ~vtkSMVoxelCutSegmentationProxy() override = default;

  void PostUpdateData(bool usingCache) override;

private:
  std::string Ask(const char* getter);
  std::string Text(const char* property);

#ifndef __VTK_WRAP__
  Table Known;
#endif
  int Revision = 1;
  int KnownRevision = 0;
};

#endif
