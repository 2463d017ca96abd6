// The entries of the VoxelCut menu.
#ifndef pqVoxelCutActions_h
#define pqVoxelCutActions_h

#include <QActionGroup>

class pqVoxelCutActions : public QActionGroup
{
public:
  explicit pqVoxelCutActions(QObject* parent);

  /// Asks for a file or a folder. It is empty if the user cancels.
  static QString chooseScan(const QString& title);

private:
  QAction* add(const QString& name, const QString& text, const QString& help);
  void addFilter(const char* name, const QString& text, const QString& help);
};

#endif
