"""Times opening a DICOM folder beside SimpleITK. Usage: dicom_benchmark.py CT_SLICE

It makes the series from copies of that slice. It needs the Python packages voxelcut, SimpleITK,
pydicom 3 and pylibjpeg-openjpeg.
"""

import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pydicom
import SimpleITK

import voxelcut


def write_series(folder, data, count):
    for number in range(count):
        data.SOPInstanceUID = pydicom.uid.generate_uid()
        data.InstanceNumber, data.ImagePositionPatient = number + 1, [0, 0, number]
        data.save_as(Path(folder, f"{number}.dcm"))


def with_simpleitk(folder):
    return SimpleITK.ReadImage(SimpleITK.ImageSeriesReader.GetGDCMSeriesFileNames(folder))


def compare(title, data, count):
    with TemporaryDirectory() as folder:
        write_series(folder, data, count)
        seconds, results = {voxelcut.read: [], with_simpleitk: []}, {}
        for _ in range(3):
            for reader, times in seconds.items():
                start = time.perf_counter()
                results[reader] = reader(folder)
                times.append(time.perf_counter() - start)
    theirs = SimpleITK.GetArrayViewFromImage(results[with_simpleitk])
    assert np.array_equal(results[voxelcut.read].array, theirs)
    ours, peer = map(statistics.median, seconds.values())
    print(f"{title}: VoxelCut {ours:.2f} s, SimpleITK {peer:.2f} s", flush=True)


def main(path):
    data = pydicom.dcmread(path)
    data.ImageOrientationPatient = [1, 0, 0, 0, 1, 0]
    pixels = data.pixel_array
    compare(f"500 slices of {data.Columns} x {data.Rows}, plain", data, 500)
    data.compress(pydicom.uid.JPEG2000Lossless, pixels)
    compare("The same as JPEG 2000", data, 500)
    data = pydicom.dcmread(path)
    data.set_pixel_data(pixels[:16, :16], "MONOCHROME2", data.BitsStored)
    for count in 500, 5000:
        compare(f"{count} slices of 16 x 16", data, count)


if __name__ == "__main__":
    main(*sys.argv[1:])
