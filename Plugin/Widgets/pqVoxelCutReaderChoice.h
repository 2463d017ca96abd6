// Where File > Open would ask which of several readers to take, this answers with ours. The
// dialog's list of file types still leads to any other.
#ifndef pqVoxelCutReaderChoice_h
#define pqVoxelCutReaderChoice_h

#include <QObject>

class pqVoxelCutReaderChoice : public QObject
{
public:
  explicit pqVoxelCutReaderChoice(QObject* parent);

  bool eventFilter(QObject* watched, QEvent* event) override;
};

#endif
