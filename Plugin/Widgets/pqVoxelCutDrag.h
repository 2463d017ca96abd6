// Shows a property's values while a slider is being dragged, as fast as frames can be drawn.
//
// An Apply for each would refresh menus, panels and the animation, and fill the list of undos. So
// values go straight to the filter, and only the last one is applied.
#ifndef pqVoxelCutDrag_h
#define pqVoxelCutDrag_h

#include <QTimer>

#include <optional>
#include <vector>

class pqPipelineSource;
class vtkSMProperty;

class pqVoxelCutDrag
{
public:
  pqVoxelCutDrag(pqPipelineSource* source, vtkSMProperty* property);

  /// Whether the user wants to see changes without Apply, and there is something to see.
  bool isPossible() const;

  /// Values that come while a frame is being made replace each other.
  void show(const std::vector<double>& values);

  /// The slider was released. Returns whether it has moved.
  bool stop();

  /// Puts back the values from before the drag, unseen, so that one Apply is the whole of it.
  void rewind();

private:
  void set(const std::vector<double>& values);
  void drawLatest();

  pqPipelineSource* Source;
  vtkSMProperty* Property;
  std::optional<std::vector<double>> Start;
  std::vector<double> Latest;
  QTimer Timer;
};

#endif
