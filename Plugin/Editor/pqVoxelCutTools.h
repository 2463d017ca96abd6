// The part of a panel that chooses what the mouse does in a filter's slice views. GPU Segmentation
// and GPU GrabCut each decide what a box or a stroke means.
#ifndef pqVoxelCutTools_h
#define pqVoxelCutTools_h

#include "Conversion/vtkVoxelCutSections.h"

#include <vtkVector.h>

#include <QColor>
#include <QPointer>
#include <QWidget>

class QButtonGroup;
class QComboBox;
class QDoubleSpinBox;
class pqPipelineSource;
class vtkSMProxy;

/// Continuous indices, as VTK's extent counts them.
using pqVoxelCutPoint = std::array<double, 3>;

struct pqVoxelCutStroke
{
  std::vector<pqVoxelCutPoint> Points;
  double Radius;
  int Normal;                    ///< The axis across its slice.
  std::array<double, 2> Greys{}; ///< For a threshold: the least and the greatest under it.
};

struct pqVoxelCutMark
{
  pqVoxelCutPoint Centre;
  double Radius;
  bool IsObject;
};

class pqVoxelCutTools : public QWidget
{
  Q_OBJECT

public:
  enum class Tool
  {
    Navigate,
    Box,
    Include,
    Exclude,
    Paint,
    Erase,
    Threshold,
    Fill,
    Largest
  };

  /// It offers the tools up to `last`.
  pqVoxelCutTools(pqPipelineSource* filter, Tool last, QWidget* parent);
  ~pqVoxelCutTools() override;

  /// Null unless that filter is the active one.
  static pqVoxelCutTools* of(vtkSMProxy* filter);

  Tool tool() const { return this->Current; }
  bool isBrush() const { return this->Current >= Tool::Include; }
  double radius() const;
  const vtkVoxelCut::ScanFacts& facts() const { return this->Facts; }
  vtkVector3d toWorld(const pqVoxelCutPoint& point) const;
  pqVoxelCutPoint toPoint(const vtkVector3d& world) const;

  /// Also applies a new filter, and shows its views if it has none.
  void choose(Tool tool);
  void showViews();

  /// Returns whether the key has a use here, and acts on it if it is pressed.
  bool useKey(int key, bool isPressed);

  // What the views draw.
  voxelcut::Region Box = voxelcut::Nothing;
  std::vector<pqVoxelCutMark> Marks;
  QColor Colour = Qt::white;

Q_SIGNALS:
  void chosen(pqVoxelCutTools::Tool tool);
  void boxed(const voxelcut::Region& box);
  void stroked(const pqVoxelCutStroke& stroke);
  void handMoved();
  /// The filter has run, and the facts are those of its scan.
  void updated();

private:
  QComboBox* newPresets();
  void fitScan();

  QPointer<pqPipelineSource> Filter;
  QButtonGroup* Buttons;
  QDoubleSpinBox* Radius;
  Tool Current = Tool::Navigate;
  vtkVoxelCut::ScanFacts Facts;
  double ScanLength = 0;
};

#endif
