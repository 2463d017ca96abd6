"""Makes a Python class into a ParaView proxy, with the compiled plugin's XML for that name."""

from collections.abc import Callable
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from paraview.util.vtkAlgorithm import smhint, smproperty, smproxy

# These need code that only the compiled plugin has.
_LEFT_OUT = ("ColorFunction", "OpacityFunction", "InterpolateAttributes", "Legend")


def _adapt(proxy: ElementTree.Element) -> None:
    """Puts ParaView's own widgets and domains in the place of ours."""
    for element in list(proxy):
        if element.get("name") in _LEFT_OUT or element.get("label") in ("Brush", "Last Update"):
            proxy.remove(element)
        if element.get("information_only"):
            element.set("panel_visibility", "never")
        if element.attrib.pop("panel_widget", "") == "VoxelCutBox":
            element.set("panel_widget", "InteractiveBox")
            ElementTree.SubElement(element, "Property", name="Input", function="Input")
        if (domain := element.find("VoxelCutIsovalueDomain")) is not None:
            element.remove(domain)
            element.set("information_property", "SuggestedIsovalue")
    for domain in proxy.iter("VoxelCutLabelArrayDomain"):
        domain.tag = "ArrayListDomain"
    for domain in proxy.iter("DataTypeDomain"):
        domain.set("composite_data_supported", "0")
    for hints in proxy.iterfind("Hints"):
        for hint in hints.findall("Representation"):
            hints.remove(hint)
        for hint in hints.iterfind("ShowInMenu"):
            del hint.attrib["icon"]


def _add_accessors(algorithm: type, element: ElementTree.Element) -> None:
    name, command = element.get("name"), element.get("command", "")
    if command == f"Set{name}" and not hasattr(algorithm, command):
        setattr(algorithm, command, lambda self, *values: self.store(name, *values))
    if command == f"Get{name}" and not hasattr(algorithm, command):
        blank = "" if element.tag.startswith("String") else 0
        setattr(algorithm, command, lambda self: self.figures.get(name, blank))


def _text(elements: list[ElementTree.Element]) -> str:
    return "".join(ElementTree.tostring(element, "unicode") for element in elements)


def _load(name: str) -> ElementTree.Element:
    """The group with that proxy, which then has the properties of its base as its own."""
    group = ElementTree.parse(Path(__file__).with_name(f"{name}.xml")).getroot()[0]
    if base := group[0].get("base_proxyname"):
        own = {(child.tag, child.get("name")) for child in group[0]}
        group[0].extend([c for c in _load(base)[0] if (c.tag, c.get("name")) not in own])
    return group


def proxy(extra_xml: str = "") -> Callable[[Any], Any]:
    """For a subclass of Algorithm. Its setters and getters are made from the XML."""

    def decorate(algorithm: Any) -> Any:
        group = _load(algorithm.__name__)
        element = group[0]
        _adapt(element)
        for child in element:
            _add_accessors(algorithm, child)
        properties = [child for child in element if child.tag != "Hints"]
        smproperty.xml(extra_xml + _text(properties))(algorithm)
        smhint.xml(_text(element.findall("Hints/*")))(algorithm)
        names = {key: element.get(key) for key in ("name", "label")}
        return smproxy.source(group=group.get("name"), support_reload=False, **names)(algorithm)

    return decorate
