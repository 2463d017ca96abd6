// The menu's entries as buttons.
#ifndef pqVoxelCutToolbar_h
#define pqVoxelCutToolbar_h

#include <QToolBar>

class pqVoxelCutToolbar : public QToolBar
{
public:
  explicit pqVoxelCutToolbar(QWidget* parent = nullptr);
};

#endif
