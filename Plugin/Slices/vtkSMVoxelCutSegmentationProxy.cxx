#include "vtkSMVoxelCutSegmentationProxy.h"

#include <nlohmann/json.hpp>
#include <vtkClientServerStream.h>
#include <vtkObjectFactory.h>
#include <vtkPVSession.h>
#include <vtkSMProperty.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMSessionProxyManager.h>

#include <algorithm>
#include <cmath>
#include <utility>

vtkStandardNewMacro(vtkSMVoxelCutSegmentationProxy);

std::string vtkSMVoxelCutSegmentationProxy::Ask(const char* getter)
{
  vtkClientServerStream stream;
  stream << vtkClientServerStream::Invoke << VTKOBJECT(this) << getter
         << vtkClientServerStream::End;
  this->ExecuteStream(stream, false, vtkPVSession::DATA_SERVER_ROOT);
  const char* answer = nullptr;
  this->GetLastResult(vtkPVSession::DATA_SERVER_ROOT).GetArgument(0, 0, &answer);
  return answer ? answer : "";
}

std::string vtkSMVoxelCutSegmentationProxy::Text(const char* property)
{
  const char* text = vtkSMPropertyHelper(this, property).GetAsString();
  return text ? text : "";
}

void vtkSMVoxelCutSegmentationProxy::SetState(const std::string& objects, const std::string& edits)
{
  vtkSMPropertyHelper(this, "Objects").Set(objects.c_str());
  vtkSMPropertyHelper(this, "Edits").Set(edits.c_str());
  this->UpdateVTKObjects();
}

std::string vtkSMVoxelCutSegmentationProxy::ObjectsIn(const std::string& path, std::string& error)
{
  const auto reader =
    vtk::TakeSmartPointer(this->GetSessionProxyManager()->NewProxy("sources", "ScanReader"));
  vtkSMPropertyHelper(reader, "FileName").Set(path.c_str());
  reader->UpdateVTKObjects();
  const auto twin = vtk::TakeSmartPointer(
    SafeDownCast(this->GetSessionProxyManager()->NewProxy("filters", "GPUSegmentation")));
  for (const char* name : { "Input", "Scalars" })
  {
    twin->GetProperty(name)->Copy(this->GetProperty(name));
  }
  vtkSMPropertyHelper(twin, "LabelMap").Set(reader);
  vtkSMPropertyHelper(twin, "ComputeSurface").Set(0);
  twin->UpdateVTKObjects();
  twin->UpdatePipeline();
  error = twin->Ask("GetLastError");
  return error.empty() ? twin->Ask("GetSnapshot") : "";
}

void vtkSMVoxelCutSegmentationProxy::Settle()
{
  if (const std::string snapshot = this->Text("Edits").empty() ? "" : this->Ask("GetSnapshot");
      !snapshot.empty())
  {
    this->SetState(snapshot, "");
  }
}

vtkPVXMLElement* vtkSMVoxelCutSegmentationProxy::SaveXMLState(vtkPVXMLElement* root)
{
  const std::string objects = this->Text("Objects");
  const std::string edits = this->Text("Edits");
  const bool followsAMap =
    objects.empty() && vtkSMPropertyHelper(this, "LabelMap").GetNumberOfElements() > 0;
  if (!this->ObjectsCreated || (edits.empty() && !followsAMap))
  {
    return this->Superclass::SaveXMLState(root);
  }
  this->UpdateVTKObjects();
  this->UpdatePipeline();
  // Only the state gets the voxels, since a script may go on to use its edits on another scan.
  if (const std::string snapshot = this->Ask("GetSnapshot"); !snapshot.empty())
  {
    vtkSMPropertyHelper(this, "Objects").Set(snapshot.c_str());
    vtkSMPropertyHelper(this, "Edits").Set("");
  }
  vtkPVXMLElement* state = this->Superclass::SaveXMLState(root);
  vtkSMPropertyHelper(this, "Objects").Set(objects.c_str());
  vtkSMPropertyHelper(this, "Edits").Set(edits.c_str());
  return state;
}

const vtkSMVoxelCutSegmentationProxy::Table& vtkSMVoxelCutSegmentationProxy::GetTable()
{
  if (std::exchange(this->KnownRevision, this->Revision) == this->Revision)
  {
    return this->Known;
  }
  const auto table = nlohmann::json::parse(this->Ask("GetTable"), nullptr, false);
  this->Known = {};
  if (table.is_object())
  {
    this->Known = { {}, table["note"], table["error"] };
    for (const nlohmann::json& row : table["objects"])
    {
      const nlohmann::json& grey = row["mean_grey"];
      this->Known.Objects.push_back({ row["label"], row["name"], row["color"], row["visible"],
        row["locked"], row["volume"], grey.is_null() ? NAN : grey.get<double>(), row["box"] });
    }
  }
  return this->Known;
}

std::string vtkSMVoxelCutSegmentationProxy::NameOf(int label) const
{
  const std::vector<Object>& objects = this->Known.Objects;
  const auto found = std::find_if(
    objects.begin(), objects.end(), [=](const Object& object) { return object.Label == label; });
  return found != objects.end() ? found->Name : "";
}

std::string vtkSMVoxelCutSegmentationProxy::Edit(const std::string& edit)
{
  const auto set = [this](const std::string& edits)
  {
    vtkSMPropertyHelper(this, "Edits").Set(edits.c_str());
    this->UpdateVTKObjects();
  };
  const std::string before = this->Text("Edits");
  set(before + edit + "\n");
  std::string error = this->GetTable().Error;
  if (!error.empty())
  {
    set(before);
  }
  return error;
}

void vtkSMVoxelCutSegmentationProxy::MarkDirty(vtkSMProxy* modified)
{
  ++this->Revision;
  this->Superclass::MarkDirty(modified);
}

void vtkSMVoxelCutSegmentationProxy::PostUpdateData(bool usingCache)
{
  this->Revision += this->NeedsUpdate ? 1 : 0;
  this->Superclass::PostUpdateData(usingCache);
}
