"""Lays the NuGet package's files out as a Unity package: pack_unity.py NUPKG TGZ.

Unity ignores a file of a package unless a .meta file stands beside it, so each gets one.
"""

from __future__ import annotations

import hashlib
import io
import json
import sys
import tarfile
import zipfile
from pathlib import PurePosixPath
from xml.etree import ElementTree

NAME = "org.gaskit.gaskit"
PLUGINS = "Runtime/Plugins/x86_64"

# Each file's place in the Unity package, and in the NuGet one.
FILES = {
    "README.md": "README.md",
    "LICENSE.md": "LICENSE",
    "Third Party Notices.md": "THIRD-PARTY-NOTICES.txt",
    "Runtime/Gaskit.dll": "lib/netstandard2.1/Gaskit.dll",
    "Runtime/Gaskit.xml": "lib/netstandard2.1/Gaskit.xml",
    f"{PLUGINS}/libgaskit_native.so": "runtimes/linux-x64/native/libgaskit_native.so",
    f"{PLUGINS}/gaskit_native.dll": "runtimes/win-x64/native/gaskit_native.dll",
}

PLUGIN = """PluginImporter:
  serializedVersion: 2
  isPreloaded: 0
  isExplicitlyReferenced: 0
  validateReferences: 1
  platformData:
  - first:
      Any:
    second:
      enabled: {everywhere}
      settings: {{}}
"""
NATIVE_PLATFORMS = """  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: x86_64
        DefaultValueInitialized: true
        OS: {editor}
  - first:
      Standalone: {player}
    second:
      enabled: 1
      settings:
        CPU: x86_64
"""


def importer_of(path: PurePosixPath) -> str:
    if str(path.parent) == PLUGINS:
        editor, player = ("Linux", "Linux64") if path.suffix == ".so" else ("Windows", "Win64")
        return PLUGIN.format(everywhere=0) + NATIVE_PLATFORMS.format(editor=editor, player=player)
    if path.suffix == ".dll":
        return PLUGIN.format(everywhere=1)
    if not path.suffix:
        return "folderAsset: yes\nDefaultImporter:\n  userData:\n"
    kind = "PackageManifest" if path.name == "package.json" else "TextScript"
    return f"{kind}Importer:\n  userData:\n"


def meta_of(path: PurePosixPath) -> bytes:
    """The GUID comes from the path, so that an upgrade keeps a project's references."""
    guid = hashlib.sha256(f"{NAME}/{path}".encode()).hexdigest()[:32]
    return f"fileFormatVersion: 2\nguid: {guid}\n{importer_of(path)}".encode()


def manifest_of(package: zipfile.ZipFile) -> bytes:
    nuspec = ElementTree.fromstring(package.read("Gaskit.nuspec"))
    manifest = {
        "name": NAME,
        "version": nuspec.findtext(".//{*}version"),
        "displayName": "Gaskit",
        "description": nuspec.findtext(".//{*}description"),
        "unity": "2021.3",
        "license": "MIT",
    }
    return json.dumps(manifest, indent=2).encode() + b"\n"


def main(nupkg: str, tgz: str) -> None:
    with zipfile.ZipFile(nupkg) as package:
        files = {PurePosixPath(path): package.read(source) for path, source in FILES.items()}
        files[PurePosixPath("package.json")] = manifest_of(package)
    folders = {folder for path in files for folder in path.parents if folder.name}
    files |= {PurePosixPath(f"{path}.meta"): meta_of(path) for path in [*files, *folders]}

    with tarfile.open(tgz, "w:gz") as archive:
        for path, content in sorted(files.items()):
            entry = tarfile.TarInfo(f"package/{path}")
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


if __name__ == "__main__":
    main(*sys.argv[1:])
