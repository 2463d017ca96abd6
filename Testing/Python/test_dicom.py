"""DICOM, against each slice's own position and pydicom's values."""

import shutil
from pathlib import Path

import numpy as np
import pydicom
import pytest
from commands import report, run
from dicom_files import PATIENT, PATIENT_ID, dataset, decimals, item, save, save_series
from nibabel.affines import apply_affine
from pydicom import uid
from pydicom.data import get_testdata_file
from pydicom.fileset import FileSet

import voxelcut


def noise(shape=(6, 5, 7), kind="i2", top=2000):
    return np.random.default_rng(1).integers(0, top, shape).astype(kind)


def failure(path, **options):
    with pytest.raises(OSError) as caught:
        voxelcut.read(path, **options)
    return str(caught.value)


def frames_of(path):
    """Each as its values, and a function that finds an element."""
    data = pydicom.dcmread(path)
    values = data.pixel_array.reshape(-1, data.Rows, data.Columns)
    for number, frame in enumerate(values):
        holders = [data]
        if "PerFrameFunctionalGroupsSequence" in data:
            groups = data.SharedFunctionalGroupsSequence[0], data[0x52009230][number]
            public = [e for group in groups for e in group if e.VR == "SQ" and not e.is_private]
            holders += [element[0] for element in public if element.value]
        yield frame, lambda name, among=holders: next(h.get(name) for h in among[::-1] if name in h)


def assert_holds(scans, paths):
    """Each frame is a slice of one of the scans, in its own place and with its own values."""
    frames = [frame for path in paths for frame in frames_of(path)]
    assert len(frames) == sum(len(scan.array) for scan in scans)
    for stored, find in frames:
        position = np.array(find("ImagePositionPatient"), float)
        across, down = np.array(find("ImageOrientationPatient"), float).reshape(2, 3)
        steps = np.array([down, across]) * np.array(find("PixelSpacing"), float)[:, None]
        z = round(apply_affine(np.linalg.inv(scans[0].affine), position)[0])
        for corner in np.array([(0, 0), (0, 1), (1, 0), (1, 1)]) * (np.array(stored.shape) - 1):
            found = apply_affine(scans[0].affine, (z, *corner))
            assert np.linalg.norm(found - position - corner @ steps) < 0.01
        values = stored * float(find("RescaleSlope")) + float(find("RescaleIntercept"))
        assert any(np.allclose(scan.array[z], values, 1e-6, 0) for scan in scans)


@pytest.mark.parametrize(
    "name",
    [
        "ct_tilt_minus",
        "ct_study_with_scout/S2010",
        "ct_study_with_scout/S3010",
        "ct_syntaxes/explicit",
        "enhanced_ct",
    ],
)
def test_real_series_lie_where_their_slices_say(real_data, name):
    paths = sorted((real_data / "dicom" / name).iterdir())
    for entry in paths[0].parent, paths[-1]:
        scan = voxelcut.read(entry)
        assert scan.notes == ()
        assert_holds([scan], paths)


def test_two_volumes_in_one_file_are_time_steps(real_data):
    (path,) = (real_data / "dicom/enhanced_mr_philips").iterdir()
    scans = [voxelcut.read(path, time=time) for time in range(2)]
    assert_holds(scans, [path])
    first = next(frames_of(path))
    assert np.allclose(scans[0].array[0], first[0] * float(first[1]("RescaleSlope")))


def test_every_codec_gives_the_plain_values(real_data):
    plain = voxelcut.read(real_data / "dicom/ct_syntaxes/explicit")
    assert plain.array.sum() == -37802176 and plain.padding == (-1500, -1500)
    for folder in (real_data / "dicom/ct_syntaxes").iterdir():
        scan = voxelcut.read(folder)
        assert np.array_equal(scan.array, plain.array) and np.array_equal(scan.affine, plain.affine)
    frames = pydicom.dcmread(real_data / "dicom/multiframe_syntaxes/emri_small.dcm").pixel_array
    for path in (real_data / "dicom/multiframe_syntaxes").iterdir():
        assert np.array_equal(voxelcut.read(path).array, frames), path


@pytest.mark.parametrize(
    "name",
    [
        "MR_small_RLE.dcm",
        "MR_small_bigendian.dcm",
        "MR_small_padded.dcm",
        "SC_rgb_rle_16bit_2frame.dcm",
        "SC_rgb_small_odd.dcm",
        "ExplVR_BigEnd.dcm",
        "image_dfl.dcm",
        "rtdose.dcm",
    ],
)
def test_pydicoms_own_samples(name):
    data = pydicom.dcmread(shutil.copy(get_testdata_file(name, download=False), "."))
    expected = data.pixel_array * float(data.get("DoseGridScaling", 1))
    assert np.allclose(voxelcut.read(name).array.reshape(expected.shape), expected)


@pytest.mark.parametrize("seed", range(12))
def test_any_direction_shear_scale_and_syntax(seed):
    random = np.random.default_rng(seed)
    axes = np.linalg.qr(random.normal(size=(3, 3)))[0]
    step = axes[2] * random.choice([-2.5, 0.04]) + axes[1] * random.choice([0, 0.9])
    syntaxes = uid.ImplicitVRLittleEndian, uid.ExplicitVRBigEndian, uid.ExplicitVRLittleEndian
    kind, bits = [("u2", 12), ("i2", 16), ("u1", 8), ("i2", 12)][seed % 4]
    volume = noise(kind=kind) - np.array(900 if kind == "i2" else 0, kind)
    paths = save_series(
        "scan/deep/down",
        volume,
        random.normal(0, 300, 3) + np.arange(6)[:, None] * step,
        lambda z: {"RescaleSlope": 1 + z * (seed % 5 == 0) / 4, "InstanceNumber": 3 * z % 7},
        syntax=[*syntaxes, uid.DeflatedExplicitVRLittleEndian][seed // 3],
        ImageOrientationPatient=decimals(axes[:2].ravel()),
        PixelSpacing=[0.7, 0.3],
        BitsStored=bits,
        RescaleIntercept=-1024,
    )
    Path("scan/deep/down/notes.txt").write_text("no slice")
    Path("scan/deep/up").symlink_to("..")
    assert_holds([voxelcut.read("scan")], paths)


def test_bits_beside_the_stored_ones_are_no_value():
    volume = noise(top=4096)
    save_series("scan", volume | np.int16(0x4000), BitsStored=12)
    assert np.array_equal(voxelcut.read("scan").array, (volume ^ 2048) - 2048)


def test_a_file_without_a_preamble_and_a_dicomdir():
    volume = noise()
    study = {"StudyDate": "20200101", "StudyTime": "1200", "StudyID": "1", "StudyInstanceUID": "1"}
    files = FileSet()
    for path in save_series("scan", volume, **study):
        data = pydicom.dcmread(path)
        files.add(pydicom.dcmread(path))
        data.preamble, data.is_implicit_VR = None, True
        del data.file_meta
        data.save_as(path)
    files.write("disc")
    for entry in "scan", "scan/I0", "disc", "disc/DICOMDIR":
        assert np.array_equal(voxelcut.read(entry).array, volume)


@pytest.mark.parametrize("gaps", [(1, 2.5), (4.22, 1.14, 3, 3, 3), (2, 2, 2, 2, 2, 2, 0.7, 3.3)])
def test_a_ball_keeps_its_volume_over_uneven_gaps(gaps):
    depths = np.cumsum(np.resize(gaps, round(90 / np.mean(gaps))))
    positions = np.outer(depths, (0, 0.3, 1)) + np.outer(np.sin(depths), (1, 0, 0))
    points = positions[:, None, None] + np.stack(np.meshgrid(range(90), range(100), 0), -1)[:, :, 0]
    field = 30 * (35 - np.linalg.norm(points - (45, 62, 45), axis=-1))
    save_series("scan", field.round().astype("i2"), positions)
    assert "resampled" in voxelcut.read("scan").notes[0]
    volume = report("mesh", "scan", "--iso", 0, "-o", "ball.ply")["volume"]
    assert volume == pytest.approx(4 / 3 * np.pi * 35**3, rel=0.01)
    vertices = voxelcut.isosurface((s := voxelcut.read("scan")).array, 0, affine=s.affine).vertices
    assert np.abs(np.linalg.norm(vertices - (45, 62, 45), axis=1) - 35).max() < 0.3


def test_padding_is_never_blended_and_steers_no_isovalue():
    volume = np.full((5, 8, 8), 1000, "u2")
    volume[:, :2], volume[:2, 4:] = 1300, 60000
    positions = [(0, 0, z) for z in (0, 1, 4, 5, 6)]
    for path in save_series("scan", volume, positions):
        data = pydicom.dcmread(path)
        data.add_new("PixelPaddingValue", "US", 60000)
        data.save_as(path)
    assert set(np.unique(voxelcut.read("scan").array)) == {1000, 1300, 60000}
    assert "--iso 1150\n" in run("mesh", "scan", "--iso", 70000, "-o", "a.stl").stderr
    assert "Padding: 60000" in run("info", "scan").stdout


def test_the_tilted_uneven_head_is_a_closed_skull(real_data):
    folder = real_data / "dicom/ct_tilt_uneven"
    found = report("mesh", folder, "--iso", 400, "-o", "skull.stl")
    slices = [pydicom.dcmread(path) for path in sorted(folder.iterdir())]
    depths = [0.9483237 * data.ImagePositionPatient[2] for data in slices]
    expected = np.trapz([np.sum(data.pixel_array >= 400) for data in slices], depths) * 0.97656**2
    assert found["closed"] and found["volume"] == pytest.approx(expected, rel=0.05)
    limited = report("mesh", folder, "--iso", 400, "--memory-limit", 64, "-o", "limited.stl")
    assert Path("limited.stl").read_bytes() == Path("skull.stl").read_bytes(), limited


@pytest.mark.parametrize("lost", [[1], [4], [7], [3, 4], [2, 4]])
def test_a_missing_slice_is_an_error_that_says_where(lost):
    paths = save_series("scan", noise((9, 4, 4)))
    for z in lost:
        Path(paths[z]).unlink()
    assert f'missing between "{paths[lost[0] - 1]}" and' in failure("scan")


def test_a_jump_in_the_numbers_or_the_gaps_alone_is_no_loss():
    save_series("numbers", noise(), each=lambda z: {"InstanceNumber": z + 50 * (z > 2)})
    assert voxelcut.read("numbers").notes == ()
    save_series("gaps", noise(), [(0, 0, z) for z in (0, 1, 2, 4, 5, 6)])
    assert np.array_equal(voxelcut.read("gaps").array[[0, 1, 2, 4, 5, 6]], noise())


@pytest.mark.parametrize("element", ["EchoNumbers", "TemporalPositionIdentifier", "TriggerTime"])
def test_echoes_and_phases_are_time_steps(element):
    volumes = noise((3, 4, 5, 6))
    for time, volume in enumerate(volumes):
        paths = save_series(f"scan/{2 - time}", volume, InstanceNumber=1, **{element: time + 1})
    shutil.copytree("scan/1", "scan/copy")
    for time, volume in enumerate(volumes):
        assert np.array_equal(voxelcut.read("scan", time=time).array, volume)
    Path(paths[1]).unlink()
    assert "only 2 at (0, 0, 2) mm" in failure("scan", time=0)


@pytest.mark.parametrize(
    ("element", "shift"),
    [("AcquisitionNumber", 0.3), ("TriggerTime", 0.3), ("TemporalPositionIdentifier", 1)],
)
def test_phases_at_other_positions_are_series_and_never_depth(element, shift):
    for phase in range(2):
        positions = [(0, 0, 2 * z + shift * phase) for z in range(6)]
        save_series(f"scan/{phase}", noise() + phase, positions, **{element: phase})
    assert np.array_equal(voxelcut.read("scan", series="2-2").array, noise() + 1)


def test_time_steps_follow_the_clock_past_midnight_and_not_their_numbers():
    volumes = noise((3, 4, 5, 6))
    for time, moment in enumerate(("20200101 235800", "20200101 235900", "20200102 000000")):
        when = dict(zip(("AcquisitionDate", "AcquisitionTime"), moment.split(), strict=True))
        save_series(f"scan/{time}", volumes[time], InstanceNumber=3 - time, **when)
    for time, volume in enumerate(volumes):
        assert np.array_equal(voxelcut.read("scan", time=time).array, volume)


def test_a_missing_orientation_is_noted():
    save_series("scan", noise(), ImageOrientationPatient=None)
    assert "taken to be axial" in voxelcut.read("scan").notes[0]


def test_a_volume_of_interleaved_passes_in_two_folders_is_whole():
    paths = []
    for start in range(2):
        for z in range(start, 8, 2):
            paths.append(f"scan/000{start}/{z}")
            own = {"AcquisitionNumber": start, "InstanceNumber": len(paths)}
            save(paths[-1], noise((8, 4, 4))[z], ImagePositionPatient=[0, 0, z], **own)
    assert np.array_equal(voxelcut.read(paths[0]).array, noise((8, 4, 4)))
    Path(paths[5]).unlink()
    assert f'missing between "{paths[1]}" and "{paths[2]}"' in failure("scan")


def test_a_gated_nuclear_scan_and_bytes_in_big_endian_words():
    volumes = noise((3, 3, 5, 7), "u1")
    place = {"ImagePositionPatient": [0, 0, 0], "SpacingBetweenSlices": 2}
    data = dataset(volumes, uid.ExplicitVRBigEndian, NumberOfFrames=9, NumberOfSlices=3, **place)
    data.add_new(
        "PixelData", "OW", np.frombuffer(data.PixelData + b"\0", "u2").byteswap().tobytes()
    )
    data.save_as("a.dcm", write_like_original=False)
    assert np.array_equal(voxelcut.read("a.dcm", time=1).array, volumes[1])


def test_an_enhanced_file_with_its_frames_in_any_order():
    volumes = noise((2, 4, 5, 6))
    order = np.random.default_rng(2).permutation(8)
    groups = [
        item(
            PlanePositionSequence=item(ImagePositionPatient=[1, 2, 3 * int(n % 4)]),
            FrameContentSequence=item(TemporalPositionIndex=int(n // 4) + 1),
            PixelValueTransformationSequence=item(RescaleSlope=1, RescaleIntercept=int(n)),
        )[0]
        for n in order
    ]
    for syntax in uid.ImplicitVRLittleEndian, uid.ExplicitVRBigEndian:
        save(
            "a.dcm",
            volumes.reshape(8, 5, 6)[order],
            syntax=syntax,
            NumberOfFrames=8,
            PerFrameFunctionalGroupsSequence=groups,
        )
        expected = volumes[1] + np.arange(4, 8)[:, None, None]
        assert np.array_equal(voxelcut.read("a.dcm", time=1).array, expected)


def test_the_command_lists_series_and_guesses_none(real_data):
    study = real_data / "dicom/ct_study_with_scout"
    assert [each["series"] for each in report("info", study)["series"]] == ["201", "301"]
    assert "301: STEREOTAXIS, CT, 3 slices of 512 x 512, voxel 0.406" in run("info", study).stdout
    refused = run("mesh", study, "--iso", 300, "-o", "a.stl")
    assert refused.returncode == 1 and "--series" in refused.stderr and "201: " in refused.stderr
    assert report("info", study, "--series", 301)["origin"][0] == -104
    assert "does not name one" in failure(study, series=1)
    assert report("info", real_data / "dicom/ct_tiny_with_scouts")["size"] == [16, 16, 5]


def test_scouts_screenshots_and_reports_are_left_out():
    save_series("scan", noise(), SpecificCharacterSet="ISO_IR 100", SeriesDescription="Schädel")
    place = {"ImagePositionPatient": [0, 0, 12]}
    save("scan/scout", noise()[0], ImageType=["ORIGINAL", "PRIMARY", "LOCALIZER"], **place)
    for number in range(3):
        other = {"SOPClassUID": uid.SecondaryCaptureImageStorage, "SeriesInstanceUID": "1.9"}
        save(f"scan/shot{number}", noise()[0], **other)
    shutil.copy(get_testdata_file("test-SR.dcm", download=False), "scan")
    assert np.array_equal(voxelcut.read("scan").array, noise())
    assert [each["description"] for each in report("info", "scan")["series"]] == ["Schädel"]
    assert "without a picture" in failure("scan/test-SR.dcm")


def test_slices_without_positions_are_stacked_only_when_asked():
    save_series("scan", noise(), ImagePositionPatient=None)
    assert "no positions" in failure("scan")
    assert np.array_equal(voxelcut.read("scan", spacing=(2, 0, 0)).array, noise())


@pytest.mark.parametrize("last", [0, 3, 5])
def test_a_truncated_slice_is_named_wherever_it_breaks_off(last):
    path = Path(save_series("scan", noise())[last])
    whole = path.read_bytes()
    for length in range(len(whole)):
        path.write_bytes(whole[:length])
        assert str(path) in failure("scan"), length


def test_no_name_or_id_reaches_an_output_or_a_message():
    distance = np.linalg.norm(np.indices((16,) * 3) - 8, axis=0)
    path = Path(save_series("scan", 500 * (distance < 5).astype("i2"), SeriesDescription="a")[0])
    results = [run("info", "scan"), run("mesh", "scan", "--iso", 9, "-o", "a.ply")]
    results += [run("segment", "scan", "--box", *[1, 14] * 3, "-o", "a.nii")]
    assert [result.returncode for result in results] == [0] * 3
    said = [result.stdout + result.stderr for result in results]
    said += [Path(name).read_text("latin-1") for name in ("a.ply", "a.nii")]
    save("other/a.dcm", noise()[0], SeriesInstanceUID="1.4", SeriesDescription="b")
    whole = path.read_bytes()
    # Each element in turn gets a length that swallows those after it.
    for at in range(140, whole.index(PATIENT.encode()), 2):
        for length in range(2, 120, 2):
            Path("other/a.dcm").write_bytes(whole[:at] + bytes([length]) + whole[at + 1 :])
            said.append(failure("other", series="none"))
    assert not any(secret in text for text in said for secret in (PATIENT[:5], PATIENT_ID))


def test_what_cannot_be_read_rightly_is_refused():
    save("a.dcm", noise()[0], ImageType=["ORIGINAL", "PRIMARY", "M", "MOSAIC"])
    assert "mosaic" in failure("a.dcm")
    dataset(noise()[0], Rows=60000, Columns=60000).save_as("a.dcm", write_like_original=False)
    assert "60000 x 60000" in failure("a.dcm")
