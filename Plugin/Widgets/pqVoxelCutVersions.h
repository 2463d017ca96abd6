// What is spelled differently from one ParaView or Qt to the next.
#ifndef pqVoxelCutVersions_h
#define pqVoxelCutVersions_h

#include <vtkVector.h>
#include <vtkVersionMacros.h>

#if VTK_VERSION_NUMBER < VTK_VERSION_CHECK(9, 4, 0)
#include <vtkVectorOperators.h>
#endif

#if __has_include(<vtkSMColorMapEditorHelper.h>)
#include <vtkSMColorMapEditorHelper.h>
using pqVoxelCutColoring = vtkSMColorMapEditorHelper;
#else
#include <vtkSMPVRepresentationProxy.h>
using pqVoxelCutColoring = vtkSMPVRepresentationProxy;
#endif

#include <QMouseEvent>

inline QPointF pqVoxelCutPositionOf(const QMouseEvent* event)
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 0, 0)
  return event->position();
#else
  return event->localPos();
#endif
}

#endif
