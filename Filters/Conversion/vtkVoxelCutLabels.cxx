#include "Conversion/vtkVoxelCutLabels.h"

#include "Conversion/vtkVoxelCutMeshOutput.h"
#include "Conversion/vtkVoxelCutMeshReport.h"

#include <vtkDataSetAttributes.h>
#include <vtkIntArray.h>
#include <vtkPolyData.h>
#include <vtkStringArray.h>
#include <vtkTypeInt64Array.h>
#include <vtkUnsignedCharArray.h>

namespace vtkVoxelCut
{
namespace
{

template <class Array>
Array* AddColumn(vtkFieldData* fields, const char* name, int components = 1)
{
  const vtkNew<Array> array;
  array->SetName(name);
  array->SetNumberOfComponents(components);
  fields->AddArray(array);
  return array;
}

void AddLabels(const std::vector<voxelcut::Label>& labels, vtkFieldData* fields)
{
  auto* values = AddColumn<vtkTypeInt64Array>(fields, "LabelValues");
  auto* names = AddColumn<vtkStringArray>(fields, "LabelNames");
  auto* colours = AddColumn<vtkUnsignedCharArray>(fields, "LabelColors", 3);
  for (const voxelcut::Label& label : labels)
  {
    values->InsertNextValue(label.value);
    names->InsertNextValue(label.name);
    colours->InsertNextTypedTuple(label.colour.data());
  }
}

}

void AddLabelTables(
  const std::map<int, voxelcut::LabelTable>& layers, const char* array, vtkFieldData* fields)
{
  if (layers.empty())
  {
    return;
  }
  AddColumn<vtkStringArray>(fields, "LabelArray")->InsertNextValue(array);
  auto* numbers = AddColumn<vtkIntArray>(fields, "LabelLayers");
  std::vector<voxelcut::Label> labels;
  for (const auto& [layer, table] : layers)
  {
    for (const auto& [value, entry] : table)
    {
      numbers->InsertNextValue(layer);
      labels.push_back(
        { value, entry.name, entry.colour.value_or(voxelcut::ColourOfLabel(value)), 0 });
    }
  }
  AddLabels(labels, fields);
}

std::map<int, voxelcut::LabelTable> LabelTablesOf(const char* array, vtkFieldData* fields)
{
  std::map<int, voxelcut::LabelTable> layers;
  vtkDataArray* values = fields->GetArray("LabelValues");
  auto* described = vtkStringArray::SafeDownCast(fields->GetAbstractArray("LabelArray"));
  const bool applies = !described || (array && described->LookupValue(array) >= 0);
  const vtkIdType count = values && applies ? values->GetNumberOfTuples() : 0;
  const auto column = [&](const char* name, int components)
  {
    vtkAbstractArray* found = fields->GetAbstractArray(name);
    return found && found->GetNumberOfValues() == count * components ? found : nullptr;
  };
  auto* names = vtkStringArray::SafeDownCast(column("LabelNames", 1));
  auto* colours = vtkUnsignedCharArray::SafeDownCast(column("LabelColors", 3));
  vtkAbstractArray* numbers = column("LabelLayers", 1);
  for (vtkIdType i = 0; i < count; ++i)
  {
    voxelcut::LabelEntry& entry = layers[numbers ? numbers->GetVariantValue(i).ToInt() : 0]
                                        [voxelcut::labels::LabelValue(values->GetComponent(i, 0))];
    entry.name = names ? names->GetValue(i) : "";
    if (colours)
    {
      std::copy_n(colours->GetPointer(3 * i), 3, entry.colour.emplace().begin());
    }
  }
  return layers;
}

std::vector<voxelcut::Label> ListedLabels(vtkDataObject* surface)
{
  std::vector<voxelcut::Label> labels;
  vtkFieldData* cells = surface ? surface->GetAttributes(vtkDataObject::CELL) : nullptr;
  if (cells && cells->HasArray("Colors"))
  {
    auto layers = LabelTablesOf(nullptr, surface->GetFieldData());
    for (const auto& [value, entry] : layers[0])
    {
      labels.push_back(
        { value, entry.name, entry.colour.value_or(voxelcut::ColourOfLabel(value)), 0 });
    }
  }
  return labels;
}

void FillLegend(const std::vector<voxelcut::Label>& labels, vtkStringArray* legend)
{
  legend->Reset();
  for (std::size_t i = 0; i < std::min<std::size_t>(labels.size(), 256); ++i)
  {
    legend->InsertNextValue(std::to_string(labels[i].value));
    legend->InsertNextValue(labels[i].name);
    for (const int channel : labels[i].colour)
    {
      legend->InsertNextValue(std::to_string(channel));
    }
  }
}

vtkSmartPointer<vtkPolyData> WallsOf(const voxelcut::LabelSurfaces& surfaces)
{
  auto walls = vtkSmartPointer<vtkPolyData>::New();
  SetMesh(surfaces.mesh, walls);
  AddLabels(surfaces.labels, walls->GetFieldData());
  if (!surfaces.reports.empty())
  {
    AddColumns(ReportTable(surfaces.labels, surfaces.reports), walls->GetFieldData());
  }
  return walls;
}

vtkSmartPointer<vtkPolyData> PartOf(const voxelcut::LabelSurfaces& surfaces, std::size_t number)
{
  auto part = vtkSmartPointer<vtkPolyData>::New();
  SetMesh(surfaces.parts[number], part);
  AddLabels({ surfaces.labels[number] }, part->GetFieldData());
  return part;
}

}
