"""Writes DICOM series through pydicom."""

from pathlib import Path

import numpy as np
from pydicom import uid
from pydicom.dataset import Dataset, FileMetaDataset

CT = "1.2.840.10008.5.1.4.1.1.2"
PATIENT = "Zyxwv^Qponm"
PATIENT_ID = "ID77113355"


def decimals(numbers):
    return [f"{number:.10g}" for number in numbers]


def dataset(values, syntax=uid.ExplicitVRLittleEndian, **elements):
    """An element that is None is left out."""
    data = Dataset()
    data.file_meta = FileMetaDataset()
    data.file_meta.TransferSyntaxUID = syntax
    data.is_little_endian, data.is_implicit_VR = syntax.is_little_endian, syntax.is_implicit_VR
    usual = {
        "SOPClassUID": CT,
        "SOPInstanceUID": uid.generate_uid(),
        "ImageType": ["ORIGINAL", "PRIMARY", "AXIAL"],
        "Modality": "CT",
        "PatientName": PATIENT,
        "PatientID": PATIENT_ID,
        "SeriesInstanceUID": "1.2.3",
        "SeriesNumber": 2,
        "ImageOrientationPatient": [1, 0, 0, 0, 1, 0],
        "PixelSpacing": [1, 1],
        "SliceThickness": 9,
        "SamplesPerPixel": 1,
        "PhotometricInterpretation": "MONOCHROME2",
        "Rows": values.shape[-2],
        "Columns": values.shape[-1],
        "BitsAllocated": 8 * values.itemsize,
        "BitsStored": 8 * values.itemsize,
        "HighBit": elements.get("BitsStored", 8 * values.itemsize) - 1,
        "PixelRepresentation": int(values.dtype.kind == "i"),
        "PixelData": values.astype(
            values.dtype.newbyteorder("<" if syntax.is_little_endian else ">")
        ).tobytes(),
    }
    for name, value in (usual | elements).items():
        if value is not None:
            setattr(data, name, value)
    data.file_meta.MediaStorageSOPClassUID = data.SOPClassUID
    data.file_meta.MediaStorageSOPInstanceUID = data.SOPInstanceUID
    return data


def save(path, values, **elements):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    dataset(values, **elements).save_as(path, write_like_original=False)


def save_series(folder, volume, positions=None, each=lambda z: {}, **elements):
    """Under names that say nothing of the order. Returns them."""
    if positions is None:
        positions = [(0, 0, 2 * z) for z in range(len(volume))]
    names = [f"{folder}/I{n}" for n in np.random.default_rng(0).permutation(len(volume))]
    for z, (name, values, position) in enumerate(zip(names, volume, positions, strict=True)):
        own = {"InstanceNumber": z + 1, "ImagePositionPatient": decimals(position)}
        save(name, values, **own | elements | each(z))
    return names


def item(**elements):
    data = Dataset()
    for name, value in elements.items():
        setattr(data, name, value)
    return [data]
