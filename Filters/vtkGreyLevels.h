/**
 * @class vtkGreyLevels
 * @brief Suggests an isovalue from the histogram of one or more arrays.
 */
#ifndef vtkGreyLevels_h
#define vtkGreyLevels_h

#include "vtkDoubleArray.h"
#include "vtkNew.h"
#include "vtkObject.h"
#include "vtkVoxelCutFiltersModule.h"

class vtkDataSet;

class VTKVOXELCUTFILTERS_EXPORT vtkGreyLevels : public vtkObject
{
public:
  static vtkGreyLevels* New();
  vtkTypeMacro(vtkGreyLevels, vtkObject);

  /// Takes up to 200,000 samples of a component, and its extremes, so that a small object is not
  /// missed. An array that lacks the component adds nothing.
  void AddArray(vtkDataArray* array, int component = 0);

  /// The same for an array of a data set's points or cells, less those that are blanked. For a
  /// piece of an image, give the whole extent: all pieces together then add what the whole image
  /// would.
  void AddVisible(vtkDataSet* data, int association, vtkDataArray* array, int component = 0,
    const int wholeExtent[6] = nullptr);

  void Merge(vtkGreyLevels* other);

  /// The first two are the extremes. Padding that the reader has declared is NaN.
  vtkDoubleArray* GetSamples() { return this->Samples; }

  ///@{
  /// Bits for what the visible samples of images have looked like.
  enum Looks
  {
    LIKE_LABELS = 1,
    LIKE_GREYS = 2
  };
  vtkSetMacro(Look, int);
  vtkGetMacro(Look, int);
  ///@}

  /// A short number midway between the means of the two classes of Otsu's method, or for a map of
  /// several labels one that takes them all in. NaN unless there
  /// are two different finite samples.
  double GetIsovalue();

  /// The least and the greatest sample, but for the filler around a CT's field of view. NaN for
  /// none.
  void GetRange(double range[2]);

  vtkGreyLevels(const vtkGreyLevels&) = delete;
  void operator=(const vtkGreyLevels&) = delete;

protected:
  vtkGreyLevels();
  ~vtkGreyLevels() override = default;

private:
  void Widen(double low, double high);
  void DropPadding(vtkDataArray* array);

  vtkNew<vtkDoubleArray> Samples;
  int Look = 0;
};

#endif
