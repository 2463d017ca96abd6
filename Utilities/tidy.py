"""Usage: tidy.py CLANG_TIDY BUILD_FOLDER. Checks every C++ and CUDA source that was built."""

import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
SOURCE_FOLDERS = ("Filters", "Kernels", "Plugin", "Testing", "Wrapping")


def clang_flags(command: str, is_cuda: bool) -> list[str]:
    """The definitions and include paths of a g++ or nvcc command, for clang."""
    words = shlex.split(command.replace("-isystem=", "-isystem").replace("-isystem ", "-isystem"))
    flags = ["-std=c++17", *(word for word in words if word.startswith(("-D", "-I", "-isystem")))]
    # One instruction set shows all of a SIMD pass.
    flags.append("-DHWY_COMPILE_ONLY_STATIC")
    # Spares the libraries' templates that a source does not use.
    flags.append("-fdelayed-template-parsing")
    if is_cuda:
        nvcc = next(Path(word) for word in words if Path(word).name == "nvcc")
        toolkit = nvcc.resolve().parents[1]
        flags += ["-xcuda", "--cuda-host-only", "-nocudalib", f"--cuda-path={toolkit}"]
        flags += ["-Wno-unknown-cuda-version", f"-isystem{toolkit}/include/cccl"]
    return flags


def main(clang_tidy: str, build: str) -> int:
    commands = {
        Path(entry["file"]): entry["command"]
        for entry in json.loads((Path(build) / "compile_commands.json").read_text())
    }
    sources = [
        source
        for source in commands
        if any(source.resolve().is_relative_to(ROOT / folder) for folder in SOURCE_FOLDERS)
    ]

    def passes(source: Path) -> bool:
        flags = clang_flags(commands[source], source.suffix == ".cu")
        result = subprocess.run(
            [clang_tidy, "--quiet", source, "--", *flags], capture_output=True, text=True
        )
        if result.returncode != 0:
            print(result.stdout, result.stderr, flush=True)
        return result.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        clean = sum(pool.map(passes, sources))
    print(f"clang-tidy: {clean} of {len(sources)} sources are clean")
    return 0 if sources and clean == len(sources) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
