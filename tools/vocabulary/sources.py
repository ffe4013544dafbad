"""The list of packages, and how each is downloaded and unpacked."""

import shutil
import subprocess
import sys
import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Source:
    """One entry of sources.toml, which explains the fields."""

    client: str
    package: str
    version: str
    licence: str
    family: str = ""
    only: str = ""

    @property
    def slug(self) -> str:
        return f"{self.client}-{self.package}-{self.version}".replace("/", "-").replace(":", "-")


def load_sources() -> list[Source]:
    with Path(__file__).with_name("sources.toml").open("rb") as file:
        return [Source(**entry) for entry in tomllib.load(file)["source"]]


def unpacked(source: Source, cache: Path) -> Path:
    """The folder with the package's files, downloaded if the cache lacks it."""
    home = cache / "packages" / source.slug
    files, finished = home / "files", home / "finished"
    if not finished.exists():
        shutil.rmtree(home, ignore_errors=True)
        home.mkdir(parents=True)
        _download(source, home, files)
        finished.touch()
    return files


def _download(source: Source, home: Path, files: Path) -> None:
    def run(*command: str | Path) -> str:
        return subprocess.run(command, cwd=home, check=True, stdout=subprocess.PIPE, text=True).stdout

    package, version = source.package, source.version
    match source.client:
        case "apt":
            run("apt-get", "download", f"{package}={version}")
            run("dpkg-deb", "--extract", next(home.glob("*.deb")), files)
        case "apt-names":
            files.mkdir()
            (files / "packages").write_text(run("apt-cache", "pkgnames"))
        case "conda":
            run("micromamba", "create", "-qy", "--no-deps", "-p", files, "-c", "conda-forge", f"{package}=={version}")
            shutil.rmtree(files / "conda-meta")
        case "npm":
            run("npm", "pack", "--silent", f"{package}@{version}")
            shutil.unpack_archive(next(home.glob("*.tgz")), files, filter="data")
        case "pip":
            # The files are only read, so they need not suit the Python that runs this.
            options = ["--no-deps", "--python-version=3.13", "--disable-pip-version-check"]
            run(sys.executable, "-m", "pip", "download", *options, f"{package}=={version}")
            archive = next(home.iterdir())
            if archive.suffix == ".whl":
                shutil.unpack_archive(archive, files, "zip")
            else:
                shutil.unpack_archive(archive, files, filter="data")
        case _:
            raise ValueError(f"{package}: unknown client {source.client!r}; sources.toml lists the clients")
